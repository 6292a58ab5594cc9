/* Bodies that make wakes and feel them. */
#include "wake/pond.h"

#include <stdio.h>

static brine_shape *make_box(float x, float y, float z)
{
    brine_shape *shape;
    assert_ok(brine_shape_from_part(brine_part_box(x, y, z), &shape, NULL));
    return shape;
}

START_TEST(a_body_at_rest_makes_nothing_even_in_a_current)
{
    brine_sea_desc sea = still_water();
    sea.current_speed = 2.0f * (float)_i;
    sea.current_direction = 0;
    pond tank = open_pond(sea, NULL);
    brine_shape *crate = make_box(2, 1, 2);
    const brine_body body = drop_body(&tank, crate, 1025 / 2.0f, 0, 0, 0);
    brine_motion motion = body_state(&tank, body).motion;
    motion.velocity[0] = sea.current_speed;
    assert_ok(brine_body_set_motion(tank.world, body, &motion, NULL));
    for (int second = 0; second < 5; second++) {
        run_pond(&tank, 1);
        ck_assert_uint_eq(brine_wakes_get_report(tank.wakes)->memory_used, 0);
    }
    close_pond(&tank);
    brine_shape_destroy(crate);
}
END_TEST

/* The same crate, as a box and as points. */
START_TEST(a_falling_body_slams_and_makes_rings)
{
    const brine_point point = {{0, 0, 0}, 0.6f, {1, 0.6f, 1}};
    brine_shape_desc desc;
    brine_shape_desc_init(&desc);
    desc.points = &point;
    desc.point_count = 1;
    brine_shape *shapes[2] = {make_box(1, 0.6f, 1)};
    assert_ok(brine_shape_create(&desc, &shapes[1], NULL));
    double heights[2];
    for (int which = 0; which < 2; which++) {
        pond tank = open_pond(still_water(), NULL);
        drop_body(&tank, shapes[which], 500, 7, 2.3, -4);
        const brine_wakes_report *report = brine_wakes_get_report(tank.wakes);
        /* Its plunge makes a splash too, which is listed first. */
        while (tank.time < 1 &&
               (report->spray_count == 0 ||
                report->sprays[report->spray_count - 1].kind == BRINE_SPRAY_SPLASH)) {
            step_pond(&tank, NULL, 1.0 / 60);
        }
        const double fall = sqrt(2 * 2 / BRINE_GRAVITY);
        assert_near(tank.time, fall + 0.025, 0.03);
        const brine_spray *slam = &report->sprays[report->spray_count - 1];
        ck_assert_int_eq(slam->kind, BRINE_SPRAY_SLAM);
        ck_assert_uint_eq(slam->source, 0);
        assert_near(hypot(slam->position[0] - 7, slam->position[2] + 4), 0.6, 0.15);
        ck_assert(slam->impact > 2 && slam->impact <= BRINE_GRAVITY * fall + 0.2);
        ck_assert(slam->velocity[1] > 0 && slam->rate > 0);
        run_pond(&tank, 4);
        heights[which] = highest_along(&tank, 9, -4, 0.05, 0, 200);
        close_pond(&tank);
        brine_shape_destroy(shapes[which]);
    }
    ck_assert_double_gt(heights[0], 0.01);
    assert_near(heights[1] / heights[0], 1, 0.3);
}
END_TEST

/* It is through the surface within a step. The second is a host's, whose engine is Euler's. */
START_TEST(a_thrown_stone_splashes)
{
    boat stone = {0};
    assert_ok(brine_shape_from_part(brine_part_sphere(0.15f), &stone.shape, NULL));
    stone = load_to_waterline(stone.shape, 0.14, 0);
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(&stone);
    floater.position[1] = 20;
    if (_i == 0) {
        drop_body(&tank, stone.shape, 2600, 0, 20, 0);
    }
    const brine_wakes_report *report = brine_wakes_get_report(tank.wakes);
    int splashes = 0;
    for (int step = 0; step < 150; step++) {
        step_pond(&tank, _i == 1 ? &floater : NULL, 1.0 / 30);
        floater.velocity[1] -= (float)BRINE_GRAVITY / 30;
        floater.position[1] += floater.velocity[1] / 30;
        splashes += report->spray_count > 0 && report->sprays[0].kind == BRINE_SPRAY_SPLASH &&
                    report->sprays[0].source == floater.wake_id;
    }
    ck_assert_int_eq(splashes, 1);
    ck_assert_double_gt(highest_along(&tank, 1, 0, 0.05, 0, 200), 0.02);
    close_pond(&tank);
    brine_shape_destroy(stone.shape);
}
END_TEST

/* At 1 m/s its waves are 0.64 m long, which is far too short to be kept. It goes sideways, on a
 * slant and ahead. */
START_TEST(a_drifting_barge_leaves_no_waves_of_the_wrong_length)
{
    const brine_part box = brine_part_box(50, 5, 8);
    const boat barge = join_parts(&box, 1, NULL, 50);
    const double way[2] = {sin(_i * BRINE_PI / 4), cos(_i * BRINE_PI / 4)};
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(&barge);
    floater.velocity[0] = (float)way[0];
    floater.velocity[2] = (float)way[1];
    for (int step = -300; step < 0; step++) {
        floater.position[0] = 0.1 * step * way[0];
        floater.position[2] = 0.1 * step * way[1];
        step_pond(&tank, &floater, 0.1);
    }
    ck_assert_uint_eq(brine_wakes_get_report(tank.wakes)->sources, 1);
    ck_assert_double_lt(highest_along(&tank, -30 * way[0], -30 * way[1], -way[0], -way[1], 30),
                        1e-4);
    close_pond(&tank);
    brine_shape_destroy(barge.shape);
}
END_TEST

/* It drifts along its own length, which leaves the waves abeam as they would be. */
START_TEST(a_drifting_hull_that_sways_makes_the_waves_of_its_sway)
{
    const brine_part box = brine_part_box(100, 1, 2);
    const boat hull = join_parts(&box, 1, NULL, 100);
    const double frequency = 1.5;
    const double reach = 0.3;
    pond tank = open_pond(still_water(), NULL);
    brine_floater floater = floater_of(&hull);
    floater.velocity[0] = 1;
    double highest = 0;
    for (int step = 0; step < 400; step++) {
        floater.position[0] = tank.time;
        floater.position[2] = reach * cos(frequency * tank.time);
        floater.velocity[2] = (float)(-reach * frequency * sin(frequency * tank.time));
        step_pond(&tank, &floater, 0.1);
        highest = step > 350 ? fmax(highest, height_at(&tank, tank.time, 25)) : 0;
    }
    /* Each wall is a wavemaker, 1 m from the centre line and 0.5 m deep, through which the other's
     * waves pass. One alone makes 2(1 − e^−kd) of its stroke to one side, or half that to each
     * (Havelock 1929, recalled). */
    const double k = frequency * frequency / BRINE_GRAVITY;
    const double expected = 2 * sin(k) * reach * (1 - exp(-0.5 * k));
    printf("Swaying as it drifts, a hull makes %.2f of theory's waves\n", highest / expected);
    assert_near(highest / expected, 1, 0.2);
    close_pond(&tank);
    brine_shape_destroy(hull.shape);
}
END_TEST

/* A dinghy is far shorter than these waves, so it rises and falls as the water does. */
START_TEST(a_ships_wash_rocks_a_dinghy_unless_it_is_for_looks)
{
    brine_wakes_desc desc;
    brine_wakes_desc_init(&desc);
    desc.for_looks = _i == 2;
    pond tank = open_pond(still_water(), &desc);
    const boat ship = wigley_hull(100);
    brine_shape *shape = make_box(3, 0.4f, 1.4f);
    const brine_body dinghy = drop_body(&tank, shape, 1025 / 2.0f, 0, 0, 150);
    brine_body_settings settings;
    brine_body_settings_init(&settings);
    settings.detail = _i == 1 ? BRINE_DETAIL_POINTS : BRINE_DETAIL_HULL;
    assert_ok(brine_body_set_settings(tank.world, dinghy, &settings, NULL));
    brine_floater floater = floater_of(&ship);
    floater.velocity[0] = 10;
    double wash = 0;
    double heave = 0;
    double miss = 0;
    while (tank.time < 110) {
        floater.position[0] = 10 * tank.time - 500;
        step_pond(&tank, &floater, 0.05);
        const double *position = body_state(&tank, dinghy).motion.position;
        const double height = height_at(&tank, position[0], position[2]);
        wash = fmax(wash, fabs(height));
        heave = fmax(heave, fabs(position[1]));
        miss = fmax(miss, fabs(position[1] - height));
    }
    printf("A wash of %.3f m lifts a dinghy by %.3f m, within %.3f m\n", wash, heave, miss);
    ck_assert_double_gt(wash, 0.1);
    ck_assert_double_lt(desc.for_looks ? heave : miss, desc.for_looks ? 1e-3 : 0.15 * wash);
    close_pond(&tank);
    brine_shape_destroy(shape);
    brine_shape_destroy(ship.shape);
}
END_TEST

/* The barge has too many vertices for one query. It is held still while rings pass under it. */
START_TEST(a_large_floater_feels_the_same_wakes_on_its_hull_and_its_points)
{
    pond tank = open_pond(still_water(), NULL);
    const boat hull = wigley_hull(12);
    brine_part parts[4];
    const brine_shape_info *lines = brine_shape_get_info(hull.shape);
    for (int part = 0; part < 4; part++) {
        parts[part] = brine_part_mesh(lines->vertices, lines->vertex_count, lines->indices,
                                      lines->triangle_count);
        parts[part].position[2] = 1.5f * (float)part;
    }
    const boat barge = join_parts(parts, 4, NULL, 12);
    ck_assert_uint_gt(brine_shape_get_info(barge.shape)->vertex_count,
                      (size_t)2 * BRINE_MAX_POINTS);
    assert_ok(brine_wakes_add_splash(tank.wakes, -40, -20, 1e7, NULL));
    run_pond(&tank, 8);
    double squares[2] = {0};
    for (int round = 0; round < 10; round++) {
        run_pond(&tank, 0.5);
        double volumes[2];
        for (int detail = 0; detail < 2; detail++) {
            brine_floater floater = floater_of(&barge);
            floater.detail = (brine_detail)detail;
            brine_forces forces;
            assert_ok(brine_buoyancy(tank.surface, NULL, &floater, 0.01f, &forces, NULL));
            volumes[detail] = forces.submerged_volume;
        }
        squares[0] += brine_square(volumes[1] - barge.mass.mass / 1025);
        squares[1] += brine_square(volumes[0] - volumes[1]);
    }
    ck_assert_double_gt(sqrt(squares[0] / 10), 0.1 * barge.mass.mass / 1025);
    ck_assert_double_lt(sqrt(squares[1] / squares[0]), 0.15);
    close_pond(&tank);
    brine_shape_destroy(barge.shape);
    brine_shape_destroy(hull.shape);
}
END_TEST

typedef struct voyage {
    double speed;
    double jolts[2]; /* The greatest speed of heave, in the first half turn and once it is coming
                        round. */
} voyage;

static voyage sail(const boat *hull, float rudder, bool with_wakes)
{
    pond tank = open_pond(still_water(), NULL);
    assert_ok(brine_world_set_wakes(tank.world, with_wakes ? tank.wakes : NULL, NULL));
    brine_body_desc desc;
    brine_body_desc_init(&desc);
    desc.shape = hull->shape;
    desc.mass = hull->mass;
    desc.motion.position[1] = -hull->waterline;
    brine_body body;
    assert_ok(brine_world_add_body(tank.world, &desc, &body, NULL));
    brine_body_settings settings;
    brine_body_settings_init(&settings);
    settings.throttle = 1;
    assert_ok(brine_body_set_settings(tank.world, body, &settings, NULL));
    run_pond(&tank, 20);
    settings.foil_angles[0] = settings.propeller_angles[0] = rudder;
    assert_ok(brine_body_set_settings(tank.world, body, &settings, NULL));
    voyage made = {0};
    double turned = 0;
    for (int step = 0; step < (rudder != 0 ? 1500 : 300); step++) {
        step_pond(&tank, NULL, 1.0 / 30);
        const brine_motion motion = body_state(&tank, body).motion;
        turned += fabsf(motion.angular_velocity[1]) / 30;
        made.speed = hypotf(motion.velocity[0], motion.velocity[2]);
        double *jolt = turned > 4 ? &made.jolts[1] : &made.jolts[0];
        *jolt =
            turned > 4 || fabs(turned - 2.5) < 0.5 ? fmax(*jolt, fabsf(motion.velocity[1])) : *jolt;
    }
    close_pond(&tank);
    return made;
}

/* Up to 3 kW it is a displacement boat, with 20 it is at the hump, and with 70 it planes. */
static boat make_launch(float power)
{
    const prism_lines lines = {.length = 6, .beam = 2, .depth = 1, .deadrise = 18, .bow = 2};
    brine_shape_desc desc;
    brine_shape_desc_init(&desc);
    desc.foil_count = desc.propeller_count = 1;
    desc.foils = &(brine_foil){{-3.2f, -0.25f, 0}, {0, -0.5f, 0}, {-0.3f, 0, 0}};
    desc.propellers = &(brine_propeller){{-3.3f, -0.3f, 0}, {1, 0, 0}, power, 0.35f, false};
    return load_boat(make_boat_shape(prism_hull(&lines), &desc), 1200, -0.8, 0.35);
}

START_TEST(wakes_do_not_change_a_boats_speed)
{
    const boat hull = make_launch((const float[]){300, 3e3f, 2e4f, 7e4f, 60}[_i]);
    const double without = sail(&hull, 0, false).speed;
    const double with = sail(&hull, 0, true).speed;
    printf("At %.1f m/s, wakes change the speed by %+.2f%%\n", without, 100 * (with / without - 1));
    assert_near(with / without, 1, 0.02);
    brine_shape_destroy(hull.shape);
}
END_TEST

/* From a Froude number of 0.05 to 0.17, so its segments get windows on the way. No wave that they
 * keep is under 0.03 of its length, which bounds how fast the surface can change. */
START_TEST(a_hull_that_gathers_way_makes_waves_smoothly_and_does_not_feel_them)
{
    const double length = 28;
    const double step = 1.0 / 30;
    const boat hull = wigley_hull(length);
    pond tanks[2] = {open_pond(still_water(), NULL), open_pond(still_water(), NULL)};
    brine_floater floaters[2] = {floater_of(&hull), floater_of(&hull)};
    double heights[20] = {0};
    double highest = 0;
    double change = 0;
    double felt = 0;
    for (int count = 0; count < 900; count++) {
        const double speed = (0.05 + 0.12 * count / 900) * sqrt(BRINE_GRAVITY * length);
        brine_forces forces[2];
        for (int which = 0; which < 2; which++) {
            floaters[which].velocity[0] = (float)speed;
            floaters[which].position[0] += speed * step;
            brine_buoyancy(tanks[which].surface, NULL, &floaters[which], (float)step,
                           &forces[which], NULL);
        }
        brine_wakes_add_floater(tanks[0].wakes, &floaters[0], NULL);
        step_pond(&tanks[0], NULL, step);
        felt = fmax(felt, fabsf(forces[0].force[1] - forces[1].force[1]));
        for (int place = 0; place < 20; place++) {
            const double height = height_at(&tanks[0], 0.03 * place * length, 0.06 * length);
            change = count > 0 ? fmax(change, fabs(height - heights[place])) : 0;
            highest = fmax(highest, fabs(heights[place] = height));
        }
    }
    const double fastest = sqrt(BRINE_GRAVITY * BRINE_TAU / (0.03 * length));
    printf("Gathering way, a hull feels %.2f%% of its weight\n",
           100 * felt / (hull.mass.mass * BRINE_GRAVITY));
    ck_assert_double_gt(highest, 0.005);
    ck_assert_double_lt(change, highest * fastest * step);
    /* What it feels would lift it by less than a tenth of those waves' height. */
    const double waterplane = 2.0 / 3 * length * length / 10;
    ck_assert_double_lt(felt / (1025 * BRINE_GRAVITY * waterplane), 0.1 * highest);
    close_pond(&tanks[0]);
    close_pond(&tanks[1]);
    brine_shape_destroy(hull.shape);
}
END_TEST

START_TEST(a_circling_boat_meets_its_own_wake)
{
    const boat hull = make_launch(5e4f);
    const voyage without = sail(&hull, 10, false);
    const voyage with = sail(&hull, 10, true);
    printf("Circling, it heaves at %.3f and then %.3f m/s; without wakes, at %.3f\n", with.jolts[0],
           with.jolts[1], without.jolts[1]);
    ck_assert_double_gt(with.jolts[1], 3 * fmax(without.jolts[1], with.jolts[0]));
    brine_shape_destroy(hull.shape);
}
END_TEST

/* They may even overlap, as a world's bodies don't collide. */
START_TEST(a_raft_of_bodies_comes_to_rest)
{
    pond tank = open_pond(still_water(), NULL);
    brine_shape *crate = make_box(1, 0.6f, 1);
    uint64_t seed = 3 + _i;
    for (int body = 0; body < 8; body++) {
        drop_body(&tank, crate, (float)random_between(&seed, 200, 700), random_between(&seed, 0, 3),
                  random_between(&seed, 0, 0.5), random_between(&seed, 0, 3));
    }
    const brine_wakes_report *report = brine_wakes_get_report(tank.wakes);
    run_pond(&tank, 2);
    ck_assert_uint_eq(report->sources, 8);
    while (report->sources > 0 && tank.time < 90) {
        run_pond(&tank, 1);
    }
    ck_assert_uint_eq(report->sources, 0);
    close_pond(&tank);
    brine_shape_destroy(crate);
}
END_TEST

START_TEST(a_teleported_hull_makes_no_waves_on_its_way)
{
    pond tank = open_pond(still_water(), NULL);
    const boat hull = wigley_hull(10);
    brine_floater floater = floater_of(&hull);
    floater.velocity[0] = 3;
    double steady = 0;
    for (int step = 0; step < 600; step++) {
        floater.position[0] += 0.1;
        floater.position[2] += step != 300 ? 0 : (const double[]){1.5, 12, 300}[_i];
        step_pond(&tank, &floater, 1.0 / 30);
        const double height =
            highest_along(&tank, floater.position[0] - 20, floater.position[2], 0.5, 0, 60);
        steady = step < 300 ? fmax(steady, height) : steady;
        ck_assert_double_le(height, 1.5 * steady);
    }
    ck_assert_double_gt(
        highest_along(&tank, floater.position[0] - 20, floater.position[2], 0.2, 0, 50),
        0.1 * steady);
    close_pond(&tank);
    brine_shape_destroy(hull.shape);
}
END_TEST

START_TEST(past_the_budget_the_furthest_sources_lose_their_waves)
{
    brine_wakes_desc desc;
    brine_wakes_desc_init(&desc);
    desc.budget = 6;
    pond tank = open_pond(still_water(), &desc);
    const boat hull = wigley_hull(4);
    brine_floater floaters[12];
    for (int index = 0; index < 12; index++) {
        floaters[index] = floater_of(&hull);
        floaters[index].velocity[0] = 2.2f;
        floaters[index].position[2] = 200.0 * index;
    }
    const brine_wakes_report *report = brine_wakes_get_report(tank.wakes);
    for (int viewed = 0; viewed < 12; viewed += 11) {
        assert_ok(brine_world_set_viewers(tank.world, (double[]){0, 5, 200.0 * viewed}, 1, NULL));
        for (int step = 0; step < 600; step++) {
            for (int index = 0; index < 12; index++) {
                brine_forces forces;
                floaters[index].position[0] = 2.2 * tank.time;
                brine_buoyancy(tank.surface, NULL, &floaters[index], 1.0f / 30, &forces, NULL);
                brine_wakes_add_floater(tank.wakes, &floaters[index], NULL);
            }
            step_pond(&tank, NULL, 1.0 / 30);
        }
        const double astern = 2.2 * tank.time - 12;
        ck_assert_double_gt(highest_along(&tank, astern, 200.0 * viewed, 0.1, 0, 60), 0.005);
        ck_assert_double_lt(highest_along(&tank, astern, 200.0 * (11 - viewed), 0.1, 0, 60), 0.001);
        ck_assert_float_le(report->work, 1.1f * desc.budget);
    }
    close_pond(&tank);
    brine_shape_destroy(hull.shape);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_body_at_rest_makes_nothing_even_in_a_current, 0, 2);
    tcase_add_test(tests, a_falling_body_slams_and_makes_rings);
    tcase_add_loop_test(tests, a_thrown_stone_splashes, 0, 2);
    tcase_add_loop_test(tests, a_drifting_barge_leaves_no_waves_of_the_wrong_length, 0, 3);
    tcase_add_test(tests, a_drifting_hull_that_sways_makes_the_waves_of_its_sway);
    tcase_add_loop_test(tests, a_ships_wash_rocks_a_dinghy_unless_it_is_for_looks, 0, 3);
    tcase_add_test(tests, a_large_floater_feels_the_same_wakes_on_its_hull_and_its_points);
    tcase_add_loop_test(tests, wakes_do_not_change_a_boats_speed, 0, 5);
    tcase_add_test(tests, a_hull_that_gathers_way_makes_waves_smoothly_and_does_not_feel_them);
    tcase_add_test(tests, a_circling_boat_meets_its_own_wake);
    tcase_add_loop_test(tests, a_raft_of_bodies_comes_to_rest, 0, 2);
    tcase_add_loop_test(tests, a_teleported_hull_makes_no_waves_on_its_way, 0, 3);
    tcase_add_test(tests, past_the_budget_the_furthest_sources_lose_their_waves);
}
