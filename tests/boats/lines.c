#include "boats/lines.h"

#include "base/scalar.h"
#include "world/fixture.h"

enum {
    MOST_STATIONS = 33,
    MOST_POINTS = 10 /* Of half a section, from the keel to the sheer. */
};

typedef struct offsets {
    int stations;
    int points;
    double x[MOST_STATIONS];
    double y[MOST_STATIONS][MOST_POINTS];
    double z[MOST_STATIONS][MOST_POINTS];
} offsets;

/* Each half section is closed through the middle of the deck, and mirrored. */
static brine_part loft(const offsets *table)
{
    static float vertices[2 * MOST_STATIONS * (MOST_POINTS + 1)][3];
    static uint32_t indices[4 * (MOST_STATIONS + 1) * MOST_POINTS][3];
    const uint32_t ring = (uint32_t)table->points + 1;
    const uint32_t half = ring * (uint32_t)table->stations;
    for (uint32_t at = 0; at < 2 * half; at++) {
        const uint32_t station = at % half / ring;
        const uint32_t point = at % ring;
        vertices[at][0] = (float)table->x[station];
        vertices[at][1] = (float)table->y[station][point < ring - 1 ? point : point - 1];
        vertices[at][2] =
            point < ring - 1 ? (float)table->z[station][point] * (at < half ? 1.0f : -1.0f) : 0.0f;
    }
    size_t count = 0;
    for (uint32_t at = 0; at < half; at++) {
        if (at % ring == ring - 1) {
            continue;
        }
        if (at + ring < half) {
            memcpy(indices[count++], (uint32_t[]){at, at + ring, at + ring + 1}, sizeof *indices);
            memcpy(indices[count++], (uint32_t[]){at, at + ring + 1, at + 1}, sizeof *indices);
        }
        if (at < ring - 2) {
            memcpy(indices[count++], (uint32_t[]){ring - 1, at, at + 1}, sizeof *indices);
            const uint32_t last = half - ring + at;
            memcpy(indices[count++], (uint32_t[]){half - 1, last + 1, last}, sizeof *indices);
        }
    }
    for (size_t face = 0; face < count; face++) {
        for (size_t corner = 0; corner < 3; corner++) {
            indices[count + face][corner] = half + indices[face][2 - corner];
        }
    }
    return brine_part_mesh(*vertices, 2 * (size_t)half, *indices, 2 * count);
}

/* A curve from 1 at the middle to 0 at the end (`along` = 1), with the mean `fullness`. The mean of
 * (1 − x²)^k is within 0.005 of 1/√(1 + 1.26k). */
static double taper(double along, double fullness)
{
    if (fullness > 2.0 / 3) {
        return 1 - pow(along, fullness / (1 - fullness));
    }
    return pow(1 - along * along, (1 / (fullness * fullness) - 1) / 1.26);
}

brine_part displacement_hull(const displacement_lines *lines)
{
    offsets table = {.stations = MOST_STATIONS, .points = MOST_POINTS};
    for (int station = 0; station < table.stations; station++) {
        const double even = 2.0 * station / (table.stations - 1) - 1;
        const double along = 0.5 * (even + sin(0.5 * M_PI * even));
        const double inside = fmin(fabs(along), 0.999);
        const double breadth = taper(inside, lines->waterplane[along > 0]);
        const double depth = fmin(taper(inside, lines->prismatic[along > 0]) / breadth, 1);
        const double draft = lines->draft * (lines->rockered ? depth : 1);
        const double fullness = lines->midship * (lines->rockered ? 1 : depth);
        /* The section is y = −draft (1 − z^power), which is read evenly in y and z together. */
        const double power = fullness / (1 - fullness);
        table.x[station] = 0.5 * lines->length * along;
        for (int point = 0; point < table.points; point++) {
            const double part = fmin(point / (table.points - 2.0), 1);
            const double out = 0.5 * (pow(part, 1 / power) + pow(part, fmin(1, 2 / power)));
            table.z[station][point] = 0.5 * lines->beam * breadth * out;
            table.y[station][point] =
                point + 1 < table.points ? -draft * (1 - pow(out, power)) : lines->freeboard;
        }
    }
    return loft(&table);
}

brine_part prism_hull(const prism_lines *lines)
{
    offsets table = {.stations = lines->bow > 0 ? 10 : 2, .points = 3};
    const double chine = 0.5 * lines->beam * tan(brine_radians(lines->deadrise));
    for (int station = 0; station < table.stations; station++) {
        const double round = lines->bow > 0 && station > 0 ? 1.55 * (station - 1) / 8 : 0;
        const double keel = 0.8 * lines->depth * (1 - cos(round));
        const double side = 0.5 * lines->beam * cos(round);
        table.x[station] = station == 0 ? -0.5 * lines->length
                                        : 0.5 * lines->length - lines->bow * (1 - sin(round));
        memcpy(table.y[station], (double[]){keel, keel + chine * cos(round), lines->depth},
               3 * sizeof(double));
        memcpy(table.z[station], (double[]){0, side, side}, 3 * sizeof(double));
    }
    return loft(&table);
}

brine_part barge_hull(const barge_lines *lines)
{
    offsets table = {.stations = 4, .points = 3};
    for (int station = 0; station < table.stations; station++) {
        const int end = station / 2;
        const double keel = station % 3 == 0 ? 0.99 * lines->depth : 0;
        const double run = (0.99 * lines->depth - keel) / tan(brine_radians(lines->rakes[end]));
        table.x[station] = (2 * end - 1) * (0.5 * lines->length - run);
        memcpy(table.y[station], (double[]){keel, keel, lines->depth}, 3 * sizeof(double));
        table.z[station][1] = table.z[station][2] = 0.5 * lines->beam;
    }
    return loft(&table);
}

/* The centre of volume moves forward by about a fifth of the difference between the halves. */
static void share_volume(displacement_lines *lines, double prismatic, double forward)
{
    lines->prismatic[0] = prismatic - 2.2 * forward;
    lines->prismatic[1] = prismatic + 2.2 * forward;
}

displacement_lines ship_lines(double length, double beam, double draft, double volume,
                              double forward)
{
    displacement_lines lines = {length, beam, draft, 0.5 * draft, .midship = 0.98};
    const double prismatic = volume / (length * beam * draft * lines.midship);
    share_volume(&lines, prismatic, forward);
    /* Schneekluth's rule for the waterplane. */
    lines.waterplane[0] = (1 + 2 * prismatic) / 3;
    lines.waterplane[1] = fmax(lines.waterplane[0], lines.prismatic[1] + 0.01);
    return lines;
}

displacement_lines yacht_lines(double length, double beam, double draft, double volume,
                               double prismatic, double forward)
{
    displacement_lines lines = {length, beam, draft, 0.1 * length, .rockered = true};
    lines.midship = volume / (length * beam * draft * prismatic);
    share_volume(&lines, prismatic, forward);
    for (int half = 0; half < 2; half++) {
        lines.waterplane[half] = lines.prismatic[half] + 0.12;
    }
    return lines;
}

brine_shape_desc fitted_with(const brine_foil *foils, size_t foil_count,
                             const brine_propeller *propeller)
{
    brine_shape_desc desc;
    brine_shape_desc_init(&desc);
    desc.foils = foils;
    desc.foil_count = foil_count;
    desc.propellers = propeller;
    desc.propeller_count = propeller != NULL;
    return desc;
}

brine_shape *make_boat_shape(brine_part hull, const brine_shape_desc *desc)
{
    brine_shape_desc whole;
    brine_shape_desc_init(&whole);
    whole = desc != NULL ? *desc : whole;
    whole.parts = &hull;
    whole.part_count = 1;
    brine_shape *shape = NULL;
    brine_error error;
    ck_assert_msg(brine_shape_create(&whole, &shape, &error) == BRINE_OK, "%s", error.message);
    return shape;
}

boat load_boat(brine_shape *shape, double mass, double x, double y)
{
    const brine_shape_info *info = brine_shape_get_info(shape);
    boat made = {shape, .length = info->highest[0] - info->lowest[0]};
    brine_mass_desc desc;
    brine_mass_desc_init(&desc);
    desc.mass = (float)mass;
    memcpy(desc.center_of_mass, (float[]){(float)x, (float)y, 0}, sizeof desc.center_of_mass);
    desc.gyradius[0] = 0.35f * (info->highest[2] - info->lowest[2]);
    desc.gyradius[1] = desc.gyradius[2] = 0.25f * (float)made.length;
    brine_error error;
    ck_assert_msg(brine_shape_mass(shape, &desc, &made.mass, &error) == BRINE_OK, "%s",
                  error.message);
    assert_ok(brine_shape_waterline(shape, mass / WATER_DENSITY, &made.waterline, NULL));
    return made;
}

boat load_to_waterline(brine_shape *shape, double waterline, double center_y)
{
    brine_hydrostatics level;
    assert_ok(brine_shape_hydrostatics(shape, waterline, NULL, &level, NULL));
    return load_boat(shape, WATER_DENSITY * level.displaced_volume, level.center_of_buoyancy[0],
                     center_y);
}

brine_hydrostatics hydrostatics_of(const boat *hull)
{
    const double center[3] = {hull->mass.center[0], hull->mass.center[1], hull->mass.center[2]};
    brine_hydrostatics level;
    assert_ok(brine_shape_hydrostatics(hull->shape, hull->waterline, center, &level, NULL));
    return level;
}
