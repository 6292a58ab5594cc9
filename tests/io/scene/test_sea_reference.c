/* Makes the scene schema and the settings page from the tables of settings, and checks that the
 * stored ones are the same. The build target update_reference stores them instead. */
#include "base/scalar.h"
#include "io/json/setting_keys.h"
#include "io/scratch.h"

#include <brine/scene.h>

typedef struct list {
    const char *key;
    brine_setting_group group;
    int limit;
    const char *help;
} list;

static const list LISTS[] = {
    {"swells", BRINE_SETTINGS_SWELL, BRINE_MAX_SWELLS,
     "Waves from distant storms, independent of the wind"},
    {"regular_waves", BRINE_SETTINGS_REGULAR_WAVE, BRINE_MAX_REGULAR_WAVES,
     "Gerstner wave trains of the stated size, if the depth allows it"},
    {"cascades", BRINE_SETTINGS_CASCADE, BRINE_MAX_CASCADES,
     "Tiles in place of those that quality picks, largest first"},
    {"weather", BRINE_SETTINGS_WEATHER, BRINE_MAX_KEYFRAMES,
     "Keyframes in order of time; what one leaves out stays as it was"},
    {"regions", BRINE_SETTINGS_REGION, BRINE_MAX_REGIONS,
     "Discs with a wind or a current of their own; where they overlap, the later one wins"},
};

/* A key that no table of settings has. An array is of two numbers. */
typedef struct other_key {
    const char *name; /* NULL ends a list. */
    const char *type;
    const char *if_absent;
    const char *help;
} other_key;

static const other_key REGION_KEYS[] = {
    {"center", "array", "required", "Its [x, z] at time 0 (m)"},
    {"velocity", "array", "[0, 0]", "How the disc itself travels, as [x, z] (m/s)"},
    {0}};

static const other_key SEABED_KEYS[] = {
    {"heights", "array", "none", "The y of black and of white, for a picture (m)"},
    {"scale", "number", "the file's",
     "The y that a value of 1 stands for, instead of heights: -1 for depths, 0.3048 for feet (m)"},
    {0}};

static const other_key FLOW_KEYS[] = {
    {"speed", "number", "none", "Of full red or green, for a picture; 0 to 20 (m/s)"},
    {"flip_green", "boolean", "false", "Whether green flows toward -z, up the picture"},
    {0}};

static const other_key FILE_KEYS[] = {
    {"file", "string", "required", "A PNG, EXR, GeoTIFF, ESRI ASCII or raw file"},
    {"origin", "array", "the file's", "The map's least [x, z] (m)"},
    {"size", "array", "the file's", "Its lengths along [x, z] (m)"},
    {0}};

static const other_key LAYOUT_KEYS[] = {
    {"no_data", "number", "none", "A value that marks a texel as unknown, besides the file's own"},
    {"flip_rows", "boolean", "false", "Whether the top row has the greatest z"},
    {"resolution", "array", "the file's",
     "[columns, rows], for a raw file that is not square, and for packed"},
    {"packed", "string", "none", "The map itself, instead of file, as a resolved scene holds it"},
    {0}};

static const struct {
    const char *key;
    const other_key *keys[3];
    const char *help;
} MAPS[] = {
    {"seabed",
     {FILE_KEYS, SEABED_KEYS, LAYOUT_KEYS},
     "A height map of the ground, whose edges are mainland or open sea"},
    {"flow",
     {FILE_KEYS, FLOW_KEYS, LAYOUT_KEYS},
     "A map of a steady current that adds to the sea's, with x in red and z in green"},
};

static const char FILE_HELP[] = "A NOAA buoy file or a table of frequency and density, in place "
                                "of the wind sea's spectrum";
static const char TIME_HELP[] = "The buoy's record, in ISO 8601; its latest good one if not given";
static const char MEASURED_HELP[] = "A spectrum spelled out, instead of spectrum_file";

static bool has_default(const brine_setting *setting)
{
    return !isnan(setting->default_value) && setting->default_value != BRINE_UNSET;
}

static void begin_property(brine_json_writer *json, const char *key, const char *type,
                           const char *help)
{
    brine_json_begin_object(json, key);
    if (help != NULL) {
        brine_json_write_text(json, "description", help);
    }
    brine_json_write_text(json, "type", type);
}

static void write_text_property(brine_json_writer *json, const char *key, const char *help)
{
    begin_property(json, key, "string", help);
    brine_json_end_object(json);
}

static void begin_members(brine_json_writer *json)
{
    brine_json_write_bool(json, "additionalProperties", false);
    brine_json_begin_object(json, "properties");
}

static void write_names(brine_json_writer *json, const char *key, const char *const *names,
                        size_t count)
{
    brine_json_begin_array(json, key);
    for (size_t index = 0; index < count; index++) {
        brine_json_write_text(json, NULL, names[index]);
    }
    brine_json_end_array(json);
}

static void write_setting(brine_json_writer *json, const brine_setting *setting)
{
    static const char *const TYPES[] = {"number", "number", "integer", "integer", "string"};
    char help[256];
    snprintf(help, sizeof help, setting->unit[0] != '\0' ? "%s (%s)" : "%s%s", setting->help,
             setting->unit);
    begin_property(json, brine_setting_leaf(setting), TYPES[setting->type], help);
    if (setting->type == BRINE_SETTING_CHOICE) {
        write_names(json, "enum", setting->choices, (size_t)setting->maximum + 1);
        brine_json_write_text(json, "default", setting->choices[(int)setting->default_value]);
    } else if (setting->type == BRINE_SETTING_POWER_OF_TWO) {
        double powers[32];
        size_t count = 0;
        for (long power = (long)setting->minimum; power <= (long)setting->maximum; power *= 2) {
            powers[count++] = (double)power;
        }
        brine_json_write_doubles(json, "enum", powers, count);
    } else {
        brine_json_write_double(json, "minimum", setting->minimum);
        brine_json_write_double(json, "maximum", setting->maximum);
    }
    if (setting->type != BRINE_SETTING_CHOICE && has_default(setting)) {
        brine_json_write_double(json, "default", setting->default_value);
    }
    brine_json_end_object(json);
}

static void write_other_keys(brine_json_writer *json, const other_key *keys)
{
    for (const other_key *key = keys; key->name != NULL; key++) {
        begin_property(json, key->name, key->type, key->help);
        if (strcmp(key->type, "array") == 0) {
            brine_json_write_double(json, "minItems", 2);
            brine_json_write_double(json, "maxItems", 2);
            begin_property(json, "items", "number", NULL);
            brine_json_end_object(json);
        }
        brine_json_end_object(json);
    }
}

/* Leaves "properties" open, for more. */
static void begin_group(brine_json_writer *json, brine_setting_group group)
{
    const brine_any_table table = brine_sea_table(group);
    const char *required[8] = {REGION_KEYS[0].name};
    size_t count = group == BRINE_SETTINGS_REGION ? 1 : 0;
    for (size_t index = 0; index < table.count; index++) {
        if (isnan(table.settings[index].default_value)) {
            required[count++] = table.settings[index].name;
        }
    }
    if (count > 0) {
        write_names(json, "required", required, count);
    }
    if (group == BRINE_SETTINGS_SEA || group == BRINE_SETTINGS_WEATHER) {
        brine_json_begin_object(json, "not");
        write_names(json, "required", (const char *const[]){"beaufort", "wind_speed"}, 2);
        brine_json_end_object(json);
    }
    begin_members(json);
    if (group == BRINE_SETTINGS_REGION) {
        write_other_keys(json, REGION_KEYS);
    }
    for (brine_setting_key key = {0}; brine_next_key(table, &key);) {
        if (key.is_object) {
            begin_property(json, key.name, "object", NULL);
            begin_members(json);
        }
        for (size_t row = key.first; row < key.end; row++) {
            write_setting(json, &table.settings[row]);
        }
        if (key.is_object) {
            brine_json_end_object(json);
            brine_json_end_object(json);
        }
    }
}

static void end_objects(brine_json_writer *json, int count)
{
    for (int index = 0; index < count; index++) {
        brine_json_end_object(json);
    }
}

static void write_measured(brine_json_writer *json)
{
    begin_property(json, "measured", "array", MEASURED_HELP);
    brine_json_write_double(json, "minItems", 2);
    brine_json_write_double(json, "maxItems", BRINE_MAX_SPECTRUM_POINTS);
    begin_property(json, "items", "object", NULL);
    write_names(json, "required", (const char *const[]){"frequency", "density"}, 2);
    begin_members(json);
    begin_property(json, "frequency", "number", "Rising from point to point (Hz)");
    brine_json_end_object(json);
    begin_property(json, "density", "number", "Variance density (m^2/Hz)");
    end_objects(json, 4);
}

static void write_sea(brine_json_writer *json)
{
    begin_property(json, "sea", "object", NULL);
    begin_group(json, BRINE_SETTINGS_SEA);
    write_text_property(json, "spectrum_file", FILE_HELP);
    write_text_property(json, "spectrum_time", TIME_HELP);
    write_measured(json);
    for (size_t index = 0; index < BRINE_COUNT_OF(LISTS); index++) {
        begin_property(json, LISTS[index].key, "array", LISTS[index].help);
        brine_json_write_double(json, "maxItems", LISTS[index].limit);
        begin_property(json, "items", "object", NULL);
        begin_group(json, LISTS[index].group);
        end_objects(json, 3);
    }
    for (size_t index = 0; index < BRINE_COUNT_OF(MAPS); index++) {
        begin_property(json, MAPS[index].key, "object", MAPS[index].help);
        begin_members(json);
        for (size_t part = 0; part < BRINE_COUNT_OF(MAPS[index].keys); part++) {
            write_other_keys(json, MAPS[index].keys[part]);
        }
        end_objects(json, 2);
    }
    end_objects(json, 2);
}

static void write_schema(FILE *stream)
{
    brine_json_writer json = {.stream = stream};
    brine_json_begin_object(&json, NULL);
    brine_json_write_text(&json, "$schema", "http://json-schema.org/draft-07/schema#");
    brine_json_write_text(&json, "title", "Brine scene");
    brine_json_write_text(&json, "type", "object");
    begin_members(&json);
    write_text_property(&json, "$schema", "Where an editor finds this schema");
    write_text_property(&json, "description", "A note for people");
    begin_property(&json, "version", "integer", "The version of the format");
    brine_json_write_double(&json, "minimum", 1);
    brine_json_write_double(&json, "maximum", BRINE_SCENE_VERSION);
    brine_json_end_object(&json);
    write_sea(&json);
    begin_property(&json, "bodies", "array", "What floats on the sea");
    brine_json_begin_object(&json, "items");
    brine_json_write_text(&json, "$ref", "body.schema.json");
    end_objects(&json, 2);
    brine_json_begin_object(&json, "world");
    brine_json_write_text(&json, "$ref", "world.schema.json");
    brine_json_end_object(&json);
    brine_json_begin_object(&json, "wakes");
    brine_json_write_text(&json, "$ref", "wakes.schema.json");
    end_objects(&json, 3);
}

static void write_row(FILE *page, const brine_setting *setting)
{
    fprintf(page, "| `%s` | ", setting->name);
    if (setting->type == BRINE_SETTING_CHOICE) {
        for (int index = 0; index <= (int)setting->maximum; index++) {
            fprintf(page, "%s`%s`", index > 0 ? ", " : "", setting->choices[index]);
        }
        fprintf(page, " | `%s`", setting->choices[(int)setting->default_value]);
    } else {
        fprintf(page, "%.10g to %.10g%s%s%s | ", setting->minimum, setting->maximum,
                setting->unit[0] != '\0' ? " " : "", setting->unit,
                setting->type == BRINE_SETTING_POWER_OF_TWO ? ", a power of two" : "");
        if (has_default(setting)) {
            fprintf(page, "%.10g", setting->default_value);
        } else {
            fputs(isnan(setting->default_value) ? "required" : "none", page);
        }
    }
    fprintf(page, " | %s |\n", setting->help);
}

static void write_other_rows(FILE *page, const other_key *keys)
{
    for (const other_key *key = keys; key->name != NULL; key++) {
        fprintf(page, "| `%s` | %s | %s | %s |\n", key->name,
                strcmp(key->type, "array") == 0 ? "two numbers" : key->type, key->if_absent,
                key->help);
    }
}

static void write_table(FILE *page, brine_setting_group group)
{
    fputs("| Key | Range | Default | Meaning |\n|---|---|---|---|\n", page);
    if (group == BRINE_SETTINGS_REGION) {
        write_other_rows(page, REGION_KEYS);
    }
    const brine_setting_table table = brine_settings(group);
    for (size_t index = 0; index < table.count; index++) {
        write_row(page, &table.settings[index]);
    }
}

static void write_page(FILE *page)
{
    fputs("<!-- Made from src/sea/settings.c by the build target update_reference. -->\n"
          "# Settings\n\n"
          "Each is a key in a [scene](scenes.md). Those of `sea` are also flags of the tool, with "
          "dashes for\nunderscores and dots: `--wind-direction`, `--foam-threshold`. The fields "
          "of `brine_sea_desc` have\nthe same names, and a program can read these tables through "
          "`<brine/settings.h>`.\n\n"
          "## `sea`\n\n",
          page);
    write_table(page, BRINE_SETTINGS_SEA);
    fprintf(page,
            "\nScenes and flags also take these, for [measured seas](scenes.md#measured-seas):\n\n"
            "| Key | Meaning |\n|---|---|\n| `spectrum_file` | %s |\n| `spectrum_time` | %s |\n",
            FILE_HELP, TIME_HELP);
    for (size_t index = 0; index < BRINE_COUNT_OF(LISTS); index++) {
        fprintf(page, "\n## `sea.%s`\n\n%s. An array of up to %d objects.\n\n", LISTS[index].key,
                LISTS[index].help, LISTS[index].limit);
        write_table(page, LISTS[index].group);
    }
    for (size_t index = 0; index < BRINE_COUNT_OF(MAPS); index++) {
        fprintf(page,
                "\n## `sea.%s`\n\n%s. [Scenes](scenes.md#seabeds) says how files are read.\n\n"
                "| Key | Type | Default | Meaning |\n|---|---|---|---|\n",
                MAPS[index].key, MAPS[index].help);
        for (size_t part = 0; part < BRINE_COUNT_OF(MAPS[index].keys); part++) {
            write_other_rows(page, MAPS[index].keys[part]);
        }
    }
}

static void assert_current(const char *path, void (*write)(FILE *stream))
{
    const char *made = getenv("BRINE_UPDATE_REFERENCE") != NULL ? path : "made";
    FILE *stream = fopen(made, "wb");
    ck_assert_ptr_nonnull(stream);
    write(stream);
    ck_assert_int_eq(fclose(stream), 0);
    ck_assert_msg(strcmp(read_text(made), read_text(path)) == 0,
                  "%s is out of date: build the target update_reference", path);
}

START_TEST(the_schema_is_current)
{
    assert_current(BRINE_SOURCE_DIR "/data/schema/scene.schema.json", write_schema);
}
END_TEST

START_TEST(the_settings_page_is_current)
{
    assert_current(BRINE_SOURCE_DIR "/docs/settings.md", write_page);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_test(tests, the_schema_is_current);
    tcase_add_test(tests, the_settings_page_is_current);
}
