/* Where hulls and propellers leave foam and throw spray. */
#include "wake/pond.h"

#include <stdlib.h>

static float foam_at(const pond *tank, float x, float z)
{
    float foam;
    const float place[2] = {x, z};
    brine_batch batch = batch_on(place, 1);
    batch.foam.data = &foam;
    assert_ok(brine_query(tank->surface, NULL, &batch, NULL));
    return foam;
}

/* The second is wider than it is long. */
START_TEST(a_catamaran_leaves_two_trails)
{
    const float length = _i == 0 ? 12 : 7;
    brine_part pontoons[2] = {brine_part_box(length, 1, 0.8f), brine_part_box(length, 1, 0.8f)};
    pontoons[0].position[2] = -4;
    pontoons[1].position[2] = 4;
    const boat hull = join_parts(pontoons, 2, NULL, length);
    pond tank = open_pond(still_water(), NULL);
    tow_to(&tank, &hull, 5, 0, 60, 0, 0);
    ck_assert_float_gt(foam_at(&tank, -15, -4), 0.2f);
    ck_assert_float_eq(foam_at(&tank, -15, 0), 0);
    ck_assert_float_gt(foam_at(&tank, -15, 4), 0.2f);
    close_pond(&tank);
    brine_shape_destroy(hull.shape);
}
END_TEST

/* A square frame, 9 m across and 1 m thick; or a round one of 16 timbers. */
static boat make_ring(bool round)
{
    brine_part sides[16];
    const int count = round ? 16 : 4;
    for (int side = 0; side < count; side++) {
        const double around = BRINE_TAU * side / count;
        sides[side] = brine_part_box(1, 1, round ? 1.8f : 9);
        sides[side].position[0] = (float)(4 * cos(around));
        sides[side].position[2] = (float)(-4 * sin(around));
        sides[side].rotation[1] = (float)sin(around / 2);
        sides[side].rotation[3] = (float)cos(around / 2);
    }
    return join_parts(sides, count, NULL, 9);
}

/* Still water, one step after `hull` has fallen into it at 3 m/s. */
static pond pond_struck_by(const boat *hull)
{
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(hull);
    floater.velocity[1] = -3;
    step_pond(&tank, &floater, 1.0 / 60);
    return tank;
}

START_TEST(a_ring_throws_spray_from_its_rim_and_not_from_its_hole)
{
    const boat ring = make_ring(false);
    pond tank = pond_struck_by(&ring);
    const brine_wakes_report *report = brine_wakes_get_report(tank.wakes);
    ck_assert_uint_gt(report->spray_count, 3);
    for (size_t spray = 0; spray < report->spray_count; spray++) {
        const double *place = report->sprays[spray].position;
        assert_near(fmax(fabs(place[0]), fabs(place[2])), 4.5, 0.5);
    }
    close_pond(&tank);
    brine_shape_destroy(ring.shape);
}
END_TEST

/* The most and the least foam on a circle round the origin. */
static void find_foam_round(const pond *tank, double radius, float *least, float *most)
{
    *least = INFINITY;
    *most = 0;
    for (int place = 0; place < 24; place++) {
        const double around = BRINE_TAU * place / 24;
        const float foam =
            foam_at(tank, (float)(radius * cos(around)), (float)(radius * sin(around)));
        *least = fminf(*least, foam);
        *most = fmaxf(*most, foam);
    }
}

START_TEST(a_falling_ring_foams_all_round_its_rim_and_not_in_its_middle)
{
    const boat ring = make_ring(true);
    pond tank = pond_struck_by(&ring);
    run_pond(&tank, 1.5);
    float least;
    float most;
    find_foam_round(&tank, 4, &least, &most);
    ck_assert_float_gt(least, 0.2f);
    find_foam_round(&tank, 0.5, &least, &most);
    ck_assert_float_eq(most, 0);
    close_pond(&tank);
    brine_shape_destroy(ring.shape);
}
END_TEST

/* Each kind is towed ahead, sideways and on a slant. */
START_TEST(a_towed_ring_leaves_a_trail_and_has_no_white_water_in_its_hole)
{
    const boat ring = make_ring(_i >= 3);
    const double course = (const double[]){0, BRINE_PI / 2, 0.6}[_i % 3];
    const double way[2] = {cos(course), sin(course)};
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(&ring);
    floater.velocity[0] = (float)(4 * way[0]);
    floater.velocity[2] = (float)(4 * way[1]);
    for (int step = -50; step < 0; step++) {
        floater.position[0] = 0.4 * step * way[0];
        floater.position[2] = 0.4 * step * way[1];
        step_pond(&tank, &floater, 0.1);
    }
    for (int radius = 0; radius < 3; radius++) {
        float least;
        float most;
        find_foam_round(&tank, radius, &least, &most);
        ck_assert_float_eq(most, 0);
    }
    for (int abeam = -4; abeam <= 4; abeam += 4) {
        ck_assert_float_gt(foam_at(&tank, (float)(-10 * way[0] + abeam * way[1]),
                                   (float)(-10 * way[1] - abeam * way[0])),
                           0.2f);
    }
    const brine_wakes_report *report = brine_wakes_get_report(tank.wakes);
    ck_assert_uint_gt(report->spray_count, 0);
    for (size_t spray = 0; spray < report->spray_count; spray++) {
        const double *place = report->sprays[spray].position;
        ck_assert_double_gt(hypot(place[0], place[2]), 4);
    }
    close_pond(&tank);
    brine_shape_destroy(ring.shape);
}
END_TEST

/* Two rows of columns, 3 m square, join sunken pontoons to a deck. Each throws spray from its
 * front. */
START_TEST(each_column_of_a_platform_has_its_own_bow)
{
    const int columns = 4 + 2 * _i;
    const float spacing = 12;
    const float length = spacing * (float)(_i + 1) + 6;
    brine_part parts[11] = {brine_part_box(length, 2, 4), brine_part_box(length, 2, 4),
                            brine_part_box(length, 1, 16)};
    memcpy(parts[0].position, (float[]){0, -4, -6}, sizeof parts[0].position);
    memcpy(parts[1].position, (float[]){0, -4, 6}, sizeof parts[1].position);
    parts[2].position[1] = 3.5f;
    for (int column = 0; column < columns; column++) {
        const div_t place = div(column, 2);
        parts[3 + column] = brine_part_box(3, 6.2f, 3);
        parts[3 + column].position[0] = spacing * (float)place.quot + 3 - length / 2;
        parts[3 + column].position[2] = place.rem == 0 ? -6 : 6;
    }
    const boat platform = join_parts(parts, 3 + columns, NULL, length);
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(&platform);
    floater.velocity[0] = 3;
    step_pond(&tank, &floater, 0.01);
    const brine_wakes_report *report = brine_wakes_get_report(tank.wakes);
    const double stack = 2.4; /* A waterline is known to within one, m. */
    size_t found = 0;
    for (int column = 0; column < columns; column++) {
        const float *middle = parts[3 + column].position;
        double width = 0;
        for (const brine_spray *spray = report->sprays;
             spray < report->sprays + report->spray_count; spray++) {
            if (fabs(spray->position[0] - middle[0] - 1.5) < stack &&
                fabs(spray->position[2] - middle[2]) < 2) {
                width += fabsf(spray->span[2]);
                found++;
            }
        }
        assert_near(width, 3, stack);
    }
    ck_assert_uint_eq(found, report->spray_count);
    close_pond(&tank);
    brine_shape_destroy(platform.shape);
}
END_TEST

/* A boat of 14 by 4 m, whose propeller is 1 m from its stern. */
static boat make_tug(void)
{
    const brine_part box = brine_part_box(14, 1, 4);
    return join_parts(&box, 1, &(brine_propeller){{-6, -1, 0}, {2, 0, 0}, 1e5f, 1, false}, 14);
}

START_TEST(a_propellers_wash_runs_aft_or_when_going_astern_forward_along_both_sides)
{
    const boat hull = make_tug();
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(&hull);
    const bool astern = _i == 1;
    floater.throttle = astern ? -1 : 1;
    for (int step = 0; step < 30; step++) {
        step_pond(&tank, &floater, 0.1);
    }
    const float foam[3] = {foam_at(&tank, -11, 0), foam_at(&tank, -1, -2.5f),
                           foam_at(&tank, -1, 2.5f)};
    for (int place = 0; place < 3; place++) {
        ck_assert(astern == (place > 0) ? foam[place] > 0.2f : foam[place] == 0);
    }
    close_pond(&tank);
    brine_shape_destroy(hull.shape);
}
END_TEST

START_TEST(a_steered_propellers_wash_runs_against_its_thrust)
{
    const boat hull = make_tug();
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(&hull);
    floater.throttle = 1;
    floater.propeller_angles[0] = _i == 0 ? 60 : -60;
    brine_forces forces;
    for (int step = 0; step < 30; step++) {
        step_pond(&tank, &floater, 0.1);
    }
    assert_ok(brine_buoyancy(tank.surface, NULL, &floater, 0.1f, &forces, NULL));
    const float *thrust = forces.breakdown.loads[BRINE_CAUSE_PROPELLERS];
    const float way = -5 / hypotf(thrust[0], thrust[2]);
    ck_assert_float_gt(foam_at(&tank, -6 + way * thrust[0], way * thrust[2]), 0.2f);
    ck_assert_float_eq(foam_at(&tank, -6 + way * thrust[0], -way * thrust[2]), 0);
    close_pond(&tank);
    brine_shape_destroy(hull.shape);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_catamaran_leaves_two_trails, 0, 2);
    tcase_add_test(tests, a_ring_throws_spray_from_its_rim_and_not_from_its_hole);
    tcase_add_test(tests, a_falling_ring_foams_all_round_its_rim_and_not_in_its_middle);
    tcase_add_loop_test(tests, a_towed_ring_leaves_a_trail_and_has_no_white_water_in_its_hole, 0,
                        6);
    tcase_add_loop_test(tests, each_column_of_a_platform_has_its_own_bow, 0, 3);
    tcase_add_loop_test(
        tests, a_propellers_wash_runs_aft_or_when_going_astern_forward_along_both_sides, 0, 2);
    tcase_add_loop_test(tests, a_steered_propellers_wash_runs_against_its_thrust, 0, 2);
}
