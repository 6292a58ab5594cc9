#include "laws/specimen.h"

#include "base/scalar.h"
#include "hull/shapes.h"

#include <stdio.h>

enum {
    STATIONS = 10,
    ROWS = 3,
    MOST_DRAWS = 1000
};

static const double SEA_WATER = 1025.0;
/* Twice the least length that a shape may have, m. */
static const double THINNEST = 2.0 * BRINE_MIN_LENGTH;

static const struct {
    const char *name;
    double longest; /* m. */
} KINDS[KIND_COUNT] = {
    [KIND_BOX] = {"box", 150},
    [KIND_WIGLEY] = {"Wigley hull", 150},
    [KIND_BALL] = {"ball", 30},
    [KIND_PLANK] = {"plank", 20},
    [KIND_CATAMARAN] = {"catamaran, each hull", 100},
    [KIND_UPRIGHT_CYLINDER] = {"upright cylinder", 60},
    [KIND_SHEET] = {"sheet", 10},
    [KIND_DECKHOUSE] = {"hull with a deckhouse", 150},
    [KIND_LYING_CYLINDER] = {"lying cylinder", 100},
};

double random_scale(uint64_t *seed, double lowest, double highest)
{
    return lowest * pow(highest / lowest, random_between(seed, 0, 1));
}

static specimen_kind kind_in_turn(unsigned kinds, int number)
{
    unsigned kind = KIND_COUNT - 1;
    for (int passed = 0; passed <= number; passed += (int)(kinds >> kind & 1)) {
        kind = (kind + 1) % KIND_COUNT;
    }
    return (specimen_kind)kind;
}

static void draw_sizes(uint64_t *seed, specimen *body)
{
    double length = body->length;
    double beam = length;
    double height = length;
    switch (body->kind) {
    case KIND_BOX:
        beam *= random_scale(seed, 0.12, body->foils ? 0.35 : 1);
        height = beam * random_scale(seed, 0.3, 1);
        break;
    case KIND_PLANK:
        beam *= random_scale(seed, 0.05, 0.25);
        height = beam * random_scale(seed, 0.08, 0.3);
        break;
    case KIND_SHEET:
        beam *= random_scale(seed, 0.5, 1);
        height *= random_scale(seed, 0.001, 0.02);
        break;
    case KIND_UPRIGHT_CYLINDER: {
        const double tallness = random_scale(seed, 0.2, 5);
        height *= fmin(tallness, 1);
        length = beam = height / tallness;
        break;
    }
    case KIND_LYING_CYLINDER:
        height = beam = length * random_scale(seed, 0.05, 0.5);
        break;
    case KIND_CATAMARAN:
        beam *= random_scale(seed, 0.07, 0.12);
        height = beam * random_scale(seed, 1, 1.5);
        body->spacing = (float)(length * random_scale(seed, 0.25, 0.45));
        break;
    case KIND_WIGLEY:
    case KIND_DECKHOUSE:
        beam *= random_scale(seed, 0.1, 0.3);
        height = beam * random_scale(seed, 0.55, 0.95);
        break;
    default:
        break;
    }
    body->sizes[0] = (float)length;
    body->sizes[1] = (float)fmax(height, THINNEST);
    body->sizes[2] = (float)beam;
    if (body->kind == KIND_DECKHOUSE) {
        body->house[0] = (float)(length * random_scale(seed, 0.12, 0.3));
        body->house[1] = (float)(height * random_scale(seed, 0.4, 0.9));
        body->house[2] = (float)(beam * random_scale(seed, 0.4, 0.7));
    }
}

static bool is_ship(const specimen *body)
{
    return (ONLY(body->kind) & SHIP_KINDS) != 0;
}

/* The y of the top of the solid or the bare hull. */
static float deck_of(const specimen *body)
{
    return body->sizes[1] / (is_ship(body) ? 3.0f : 2.0f);
}

/* A catamaran's bridge and a deckhouse are let a little into the deck. */
static size_t list_ship_parts(const specimen *body, brine_part parts[3])
{
    const float length = body->sizes[0];
    const float deck = deck_of(body);
    parts[0] = wigley_hull(length, body->sizes[2], 2 * deck, STATIONS, ROWS);
    if (body->kind == KIND_CATAMARAN) {
        parts[1] = placed(parts[0], 0, 0, body->spacing / 2);
        parts[0] = placed(parts[0], 0, 0, -body->spacing / 2);
        parts[2] =
            placed(brine_part_box(length / 2, 0.3f * deck, body->spacing), 0, 1.1f * deck, 0);
        return 3;
    }
    if (body->kind == KIND_DECKHOUSE) {
        const float *house = body->house;
        parts[1] = placed(brine_part_box(house[0], house[1], house[2]), -0.08f * length,
                          deck + 0.49f * house[1], 0);
        return 2;
    }
    return 1;
}

static brine_part solid_part(const specimen *body)
{
    const float *sizes = body->sizes;
    if (body->kind == KIND_BALL) {
        return brine_part_sphere(sizes[0] / 2);
    }
    if (body->kind == KIND_UPRIGHT_CYLINDER) {
        return brine_part_cylinder(sizes[0] / 2, sizes[1]);
    }
    if (body->kind == KIND_LYING_CYLINDER) {
        brine_part log = brine_part_cylinder(sizes[1] / 2, sizes[0]);
        turn_about(log.rotation, 2, 90);
        return log;
    }
    return brine_part_box(sizes[0], sizes[1], sizes[2]);
}

static void build_shape(specimen *body)
{
    brine_part parts[3] = {solid_part(body)};
    brine_shape_desc desc = describe_parts(parts, is_ship(body) ? list_ship_parts(body, parts) : 1);
    /* Both hang below the keel, and the skeg is large enough to hold a straight course. */
    const float length = body->sizes[0];
    const float span = 0.5f * body->sizes[1];
    const float middle = deck_of(body) - body->sizes[1] - span / 2;
    const brine_foil foils[] = {
        {{-0.47f * length, middle, 0}, {0, -span, 0}, {-0.04f * length, 0, 0}},
        {{-0.35f * length, middle, 0}, {0, -span, 0}, {-0.1f * length, 0, 0}}};
    desc.foils = body->foils ? foils : NULL;
    desc.foil_count = body->foils ? BRINE_COUNT_OF(foils) : 0;
    body->shape = make_shape(desc);
}

static void draw_mass(uint64_t *seed, const specimen_range *range, specimen *body)
{
    const brine_shape_info *info = brine_shape_get_info(body->shape);
    const double ballast = random_between(seed, range->ballast[0], range->ballast[1]);
    brine_mass_desc desc;
    brine_mass_desc_init(&desc);
    desc.density = (float)random_scale(seed, range->density[0], range->density[1]);
    /* Whatever stands on deck, the immersed part of each kind is balanced about x = 0. */
    desc.center_of_mass[0] = range->upright ? 0.0f : (float)info->centroid[0];
    desc.center_of_mass[1] = (float)(info->centroid[1] - ballast * body->sizes[1]);
    desc.center_of_mass[2] = 0.0f;
    assert_ok(brine_shape_mass(body->shape, &desc, &body->mass, NULL));
}

static double righting_arm(const specimen *body, double heel)
{
    const float *center = body->mass.center;
    double arm = 0.0;
    assert_ok(brine_shape_righting_arm(body->shape, body->mass.mass / SEA_WATER,
                                       (const double[]){center[0], center[1], center[2]}, heel,
                                       &arm, NULL));
    return arm;
}

/* Finds the body's waterline and hydrostatics, and whether it has freeboard and stability to spare.
 */
static bool floats_upright(specimen *body)
{
    const float *center = body->mass.center;
    assert_ok(
        brine_shape_waterline(body->shape, body->mass.mass / SEA_WATER, &body->waterline, NULL));
    assert_ok(brine_shape_hydrostatics(body->shape, body->waterline,
                                       (const double[]){center[0], center[1], center[2]},
                                       &body->afloat, NULL));
    const double least = 0.05 * body->sizes[2];
    const double freeboard = deck_of(body) - body->waterline;
    return freeboard > (is_ship(body) ? 0.25 : 0.02) * body->sizes[1] &&
           body->afloat.metacentric_height > least &&
           body->afloat.longitudinal_metacentric_height > least && righting_arm(body, 30) > 0.0 &&
           righting_arm(body, 60) > 0.0;
}

/* To a tenth of a micrometre, which hides the rounding in a centroid. */
static double rounded(double length)
{
    return round(length * 1e7) / 1e7 + 0.0;
}

static void write_name(specimen *body)
{
    const float *center = body->mass.center;
    (void)snprintf(body->name, sizeof body->name,
                   "%s %.4g x %.4g x %.4g m, %.5g kg/m³, centre of mass (%.3g, %.3g, %.3g)",
                   KINDS[body->kind].name, body->sizes[0], body->sizes[1], body->sizes[2],
                   body->mass.mass / brine_shape_get_info(body->shape)->volume, rounded(center[0]),
                   rounded(center[1]), rounded(center[2]));
}

specimen draw_specimen(uint64_t *seed, const specimen_range *range, int number)
{
    const specimen_kind kind = kind_in_turn(range->kinds, number);
    const double longest = fmin(range->length[1], KINDS[kind].longest);
    /* The length is kept through the draws, and `seed` moves on alike however many they take. */
    const double length = random_scale(seed, fmin(range->length[0], longest), longest);
    uint64_t own_seed = ~*seed;
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        specimen body = {.kind = kind, .length = length, .foils = range->foils};
        draw_sizes(&own_seed, &body);
        build_shape(&body);
        draw_mass(&own_seed, range, &body);
        if (!range->upright || floats_upright(&body)) {
            write_name(&body);
            return body;
        }
        discard_specimen(&body);
    }
    ck_abort_msg("no %s of this range floats upright", KINDS[kind].name);
    return (specimen){0};
}

specimen without_deckhouse(const specimen *ship)
{
    specimen bare = *ship;
    bare.kind = KIND_WIGLEY;
    build_shape(&bare);
    write_name(&bare);
    return bare;
}

bool load_to_heel(specimen *body, double heel)
{
    /* Let go level, it swings to about twice its heel. */
    const double arm = righting_arm(body, heel);
    if (righting_arm(body, 2 * heel) < 1.4 * arm || righting_arm(body, 3 * heel) < arm) {
        return false;
    }
    body->mass.center[2] = (float)(arm / cos(brine_radians(heel)));
    write_name(body);
    return true;
}

void discard_specimen(specimen *body)
{
    brine_shape_destroy(body->shape);
    body->shape = NULL;
}
