/* A body whose centre of mass and principal axes are not its shape's. */
#include "engines/scenarios.h"

static const double DENSITY = 350; /* kg/m³. */
static const vec3 HULL = {{3, 0.8, 2.4}};
static const vec3 HOUSE = {{1, 0.8, 0.8}};
static const vec3 HOUSE_CENTER = {{1, 0.8, 0.8}};

static double volume_of(vec3 sizes)
{
    return sizes.at[0] * sizes.at[1] * sizes.at[2];
}

static brine_part box_at(vec3 sizes, vec3 center)
{
    brine_part part = brine_part_box((float)sizes.at[0], (float)sizes.at[1], (float)sizes.at[2]);
    vec3_store(part.position, center);
    return part;
}

static double mean_draft(void)
{
    return DENSITY * (volume_of(HULL) + volume_of(HOUSE)) / (WATER * HULL.at[0] * HULL.at[2]);
}

int add_lopsided_barge(trial *run, brine_detail detail)
{
    const brine_part parts[2] = {box_at(HULL, vec3_of(0, 0, 0)), box_at(HOUSE, HOUSE_CENTER)};
    brine_shape *shape = make_shape(describe_parts(parts, 2));
    const body_desc desc = {.mass = mass_of_density(shape, (float)DENSITY),
                            .detail = detail,
                            .position = {0, HULL.at[1] / 2 - mean_draft(), 0}};
    return add_shape(run, shape, desc);
}

/* The world's up in the barge's axes, when its centre of buoyancy is under its centre of mass. The
 * water meets only the hull's upright sides, so the wall-sided formula is exact. */
static vec3 resting_up(void)
{
    const vec3 center =
        vec3_scale(HOUSE_CENTER, volume_of(HOUSE) / (volume_of(HULL) + volume_of(HOUSE)));
    const double draft = mean_draft();
    const double radius_x = brine_square(HULL.at[0]) / (12 * draft); /* BM. */
    const double radius_z = brine_square(HULL.at[2]) / (12 * draft);
    double slope_x = 0;
    double slope_z = 0;
    for (int pass = 0; pass < 20; pass++) {
        const double rise = (radius_x * slope_x * slope_x + radius_z * slope_z * slope_z) / 2;
        const double above_buoyancy = center.at[1] - ((draft - HULL.at[1]) / 2 + rise);
        slope_x = center.at[0] / (radius_x - above_buoyancy);
        slope_z = center.at[2] / (radius_z - above_buoyancy);
    }
    return vec3_unit(vec3_of(-slope_x, 1, -slope_z));
}

START_TEST(a_lopsided_barge_rests_at_its_wall_sided_heel_and_trim)
{
    trial run = begin_trial(_i, 0);
    const int barge = add_lopsided_barge(&run, BRINE_DETAIL_POINTS);
    run_trial(&run, 12);
    vec3 up = {{0}};
    for (int tick = 0; tick < 4 * run.rate; tick++) {
        step_trial(&run);
        up = vec3_add(up, up_of(&run, barge));
    }
    up = vec3_unit(up);
    expect_within(&run, "sine of trim", -up.at[0], -resting_up().at[0], 0.03);
    expect_within(&run, "sine of heel", -up.at[2], -resting_up().at[2], 0.03);
    end_trial(&run);
}
END_TEST

void add_lopsided_scenarios(TCase *tests)
{
    tcase_add_loop_test(tests, a_lopsided_barge_rests_at_its_wall_sided_heel_and_trim, 0,
                        RATE_COUNT);
}
