/* brine bake: sequences of texture maps. */
#include "cli.h"
#include "commands/bake/lists.h"
#include "commands/bake/report.h"

#include <dirent.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static struct {
    const char *out;
    const char *maps;
    const char *sizes;
    const char *shard;
    const char *area;
    double texel_size;
    int frames;
    double fps;
    double start;
    int atlas_size;
    int gutter;
    int format;
    int engine;
    int foam_alpha;
    bool loop;
    bool no_wakes;
    bool no_bodies;
    bool no_detail;
    bool per_cascade;
    bool mips;
    bool atlas;
    bool overwrite;
    bool dry_run;
} options = {.frames = 60,
             .fps = 30,
             .atlas_size = 4096,
             .gutter = 4,
             .texel_size = BRINE_UNSET,
             .format = BRINE_UNSET,
             .foam_alpha = BRINE_UNSET};

static const char *const ALPHA_MAPS[] = {"displacement", "normal", NULL};

static const cli_option OPTIONS[] = {
    {"out", "DIR", "The folder to write to. It is made if need be.", .text = &options.out},
    {"frames", "N",
     "Frames to write. If it is not given, a loop gets more where its waves need them.",
     .integer = &options.frames, .minimum = 1, .maximum = BRINE_MAX_BAKE_FRAMES},
    {"fps", "F", "Frames in a second.", .number = &options.fps, .minimum = 0.001, .maximum = 10000},
    {"start", "T", "The time of the first frame, in seconds.", .number = &options.start,
     .minimum = -BRINE_MAX_TIME, .maximum = BRINE_MAX_TIME},
    {"loop", NULL, "Make the sea, foam included, repeat exactly after frames / fps seconds.",
     .flag = &options.loop},
    {"area", "X,Z,WIDTH,LENGTH",
     "Bake this rectangle, from its least x and z, in place of a tile: with its coast, regions "
     "and wakes, and a map of the ground. Give seabed for all of the seabed.",
     .text = &options.area},
    {"texel-size", "M",
     "The most metres that a texel of the area measures. By default there are 512 along its longer "
     "side.",
     .number = &options.texel_size, .minimum = 1e-6, .maximum = 1e6},
    {"no-wakes", NULL, "Leave the scene's wakes out.", .flag = &options.no_wakes},
    {"no-bodies", NULL, "Leave the scene's bodies out, and its wakes.", .flag = &options.no_bodies},
    {"no-detail", NULL, "Leave out ripples.png and lace.png.", .flag = &options.no_detail},
    {"maps", "LIST",
     "Any of displacement, normal, foam, height, velocity and jacobian, with commas, or all. The "
     "first three by default.",
     .text = &options.maps},
    {"format", NULL,
     "16-bit PNG, dithered 8-bit PNG, half EXR or float EXR. By default png, or what the engine "
     "reads at full precision.",
     .choice = &options.format, .choices = brine_bake_format_names},
    {"engine", NULL, "Whose axes, units, green direction and row order to follow.",
     .choice = &options.engine, .choices = brine_engine_names},
    {"size", "MAP=N,...", "Make some maps smaller than the sea, as in displacement=64,normal=256.",
     .text = &options.sizes},
    {"foam-alpha", NULL, "Put the white foam in this map's alpha, in place of a foam map.",
     .choice = &options.foam_alpha, .choices = ALPHA_MAPS},
    {"cascades", NULL, "Write a set of maps for each of the sea's cascades, in place of one tile.",
     .flag = &options.per_cascade},
    {"mips", NULL, "Write each map's mip chain too.", .flag = &options.mips},
    {"atlas", NULL, "Pack the frames into flipbook pages.", .flag = &options.atlas},
    {"atlas-size", "N", "The most texels along a page's side. Implies --atlas.",
     .integer = &options.atlas_size, .minimum = 4, .maximum = BRINE_MAX_ATLAS_SIZE},
    {"gutter", "N",
     "Texels around each frame of a page. With 0, pages are powers of two. Implies --atlas.",
     .integer = &options.gutter, .minimum = 0, .maximum = BRINE_MAX_GUTTER},
    {"shard", "K/N", "Write only part K of N, counting from 1.", .text = &options.shard},
    {"overwrite", NULL, "Replace a different bake that is in the folder, even one that is running.",
     .flag = &options.overwrite},
    {"dry-run", NULL,
     "Give the sizes on disk and on the GPU, the precision, and the files in --out that are in the "
     "way. Write nothing.",
     .flag = &options.dry_run},
    {0},
};

static bool is_whole_seabed(void)
{
    return options.area != NULL && strcmp(options.area, "seabed") == 0;
}

static brine_status cover_seabed(const brine_seabed *seabed, brine_bake_desc *desc,
                                 brine_error *error)
{
    if (seabed->heights == NULL) {
        return CLI_FAIL(error, BRINE_ERROR_ARGUMENT,
                        "--area is seabed, but the sea has none; give X,Z,WIDTH,LENGTH");
    }
    memcpy(desc->area_origin, seabed->extent.origin, sizeof desc->area_origin);
    memcpy(desc->area_size, seabed->extent.size, sizeof desc->area_size);
    return BRINE_OK;
}

static brine_status describe(const cli_context *context, brine_bake_desc *desc, brine_error *error)
{
    brine_bake_desc_init(desc);
    desc->jobs = context->jobs;
    desc->frames = options.frames;
    desc->fps = options.fps;
    desc->start = options.start;
    desc->loop = options.loop;
    desc->format = options.format;
    desc->engine = (brine_engine)options.engine;
    desc->foam_alpha = options.foam_alpha;
    desc->per_cascade = options.per_cascade;
    desc->mips = options.mips;
    desc->atlas = options.atlas || cli_given(context, "atlas-size") || cli_given(context, "gutter");
    desc->atlas_size = options.atlas_size;
    desc->gutter = options.gutter;
    desc->texel_size = options.texel_size;
    desc->scene = options.no_bodies ? NULL : context->scene;
    desc->no_wakes = options.no_wakes;
    desc->no_detail = options.no_detail;
    if (options.area != NULL && !is_whole_seabed()) {
        CLI_TRY(bake_read_area(options.area, desc, error));
    }
    if (options.foam_alpha != BRINE_UNSET) {
        desc->maps &= ~(1u << BRINE_BAKE_FOAM);
    }
    if (options.maps != NULL) {
        CLI_TRY(bake_read_maps(options.maps, desc, error));
    }
    return options.sizes != NULL ? bake_read_sizes(options.sizes, desc, error) : BRINE_OK;
}

typedef struct job {
    const brine_sea_desc *sea;
    brine_bake_desc desc;
    brine_bake_options write_options;
    brine_bake *bake;
    cli_progress progress;
    int missing_frames; /* Those that this run has to write. */
} job;

/* The notes wait for the first call, when the folder has been accepted, so that a refusal is the
 * only line printed. */
static bool show_progress(void *user, int done, int total)
{
    job *work = user;
    if (done > 0) {
        cli_progress_update(&work->progress, (size_t)done);
        return true;
    }
    bake_note_changes(work->bake, &work->desc, work->sea);
    work->missing_frames = total;
    if (total > 0) {
        work->progress = cli_progress_begin("Baking", (size_t)total);
    }
    return true;
}

static brine_status write_maps(job *work, brine_error *error)
{
    work->write_options.overwrite = options.overwrite;
    work->write_options.progress = show_progress;
    work->write_options.user = work;
    const brine_status status =
        brine_bake_write(work->bake, options.out, &work->write_options, error);
    if (work->missing_frames > 0) {
        cli_progress_end(&work->progress);
    }
    if (status == BRINE_OK) {
        bake_print_outcome(work->bake, &work->desc, options.out, work->missing_frames);
    }
    return status;
}

static void print_in_the_way(void *user, const char *path)
{
    (void)user;
    printf("%-18s %s\n", options.overwrite ? "Would be lost" : "In the way", path);
}

static brine_status rehearse(const job *work, brine_error *error)
{
    bake_note_changes(work->bake, &work->desc, work->sea);
    CLI_TRY(bake_print_plan(work->bake, &work->desc, error));
    if (options.out == NULL) {
        return BRINE_OK;
    }
    const brine_status status =
        brine_bake_check_folder(work->bake, options.out, options.overwrite,
                                &(brine_file_observer){print_in_the_way, NULL}, error);
    (void)fflush(stdout); /* So that a refusal comes last. */
    return status;
}

static brine_status read_options(const cli_context *context, job *work, brine_error *error)
{
    brine_bake_options_init(&work->write_options);
    if (options.shard != NULL) {
        CLI_TRY(bake_read_shard(options.shard, &work->write_options, error));
    }
    return describe(context, &work->desc, error);
}

static void list_outputs(cli_outputs *outputs)
{
    DIR *folder = options.dry_run ? NULL : opendir(options.out);
    if (folder == NULL) {
        return;
    }
    /* A bake that resumes leaves its scene.json and meshes alone, and so may be run from them. */
    const bool keeps_scene =
        !options.overwrite && faccessat(dirfd(folder), "manifest.json", F_OK, 0) == 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const char *name = entry->d_name;
        const bool is_scene = strcmp(name, "scene.json") == 0 || strstr(name, "mesh_") == name;
        if (brine_bake_uses_name(name) && !(keeps_scene && is_scene)) {
            char path[BRINE_MAX_PATH];
            (void)snprintf(path, sizeof path, "%s/%s", options.out, name);
            cli_add_output(outputs, "out", path);
        }
    }
    (void)closedir(folder);
}

static brine_status check(const cli_context *context, brine_error *error)
{
    if (options.out == NULL && !options.dry_run) {
        return CLI_FAIL(error, BRINE_ERROR_ARGUMENT, "bake needs --out DIR, or --dry-run");
    }
    return read_options(context, &(job){0}, error);
}

static brine_status create_bake(const cli_context *context, job *work, brine_error *error)
{
    CLI_TRY(brine_bake_create(work->sea, &work->desc, &work->bake, error));
    const double advised = round(brine_bake_get_info(work->bake)->advised_loop * options.fps);
    if (!options.loop || cli_given(context, "frames") || work->desc.frames >= advised) {
        return BRINE_OK;
    }
    work->desc.frames = (int)fmin(advised, BRINE_MAX_BAKE_FRAMES);
    brine_bake_destroy(work->bake);
    return brine_bake_create(work->sea, &work->desc, &work->bake, error);
}

static brine_status run(const cli_context *context, brine_error *error)
{
    job work = {.sea = &context->sea};
    CLI_TRY(read_options(context, &work, error));
    if (is_whole_seabed()) {
        CLI_TRY(cover_seabed(&work.sea->seabed, &work.desc, error));
    }
    CLI_TRY(create_bake(context, &work, error));
    brine_status status;
    if (options.dry_run) {
        status = rehearse(&work, error);
    } else {
        status = write_maps(&work, error);
    }
    brine_bake_destroy(work.bake);
    return status;
}

const cli_command bake_command = {
    .name = "bake",
    .summary = "Write sequences of displacement, normal and foam maps",
    .description =
        "Writes displacement_0000.png, normal_0000.png, foam_0000.png and so on, with "
        "manifest.json, which says how to decode them, and scene.json, the sea that they hold. "
        "The scene's bodies go there too, and their motion on that sea into bodies.glb. "
        "Unless told otherwise the sea becomes one seamless tile of 512 texels a side, sized to "
        "suit its waves. A tile is of the open sea: --area bakes a stretch of coast, or a scene's "
        "wakes.\n\n"
        "Run the same command again to finish a bake that was stopped. Shards may run in any "
        "order, or at once, into one folder.",
    .example = "brine bake --beaufort 7 --frames 60 --out maps\n"
               "brine bake --beaufort 5 --loop --frames 300 --fps 15 --engine unreal --out maps\n"
               "brine bake island --area seabed --loop --frames 300 --fps 10 --out coast\n"
               "brine bake speedboat --area 0,-32,128,64 --start 8 --frames 90 --out wake",
    .scene = CLI_OPTIONAL_SCENE,
    .has_own_tiles = true,
    .writes_bakes = true,
    .options = OPTIONS,
    .check = check,
    .list_outputs = list_outputs,
    .run = run,
};
