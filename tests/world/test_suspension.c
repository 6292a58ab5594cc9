/* Stopping a far body, or the whole world, and letting it go on. */
#include "world/harbour.h"

#include "base/scalar.h"

static const double STEP = 1.0 / 60.0;
static const double FAR = 5000; /* m: past every level. */

static double height_of(const harbour *place, brine_body body)
{
    return state_of(place, body).motion.position[1];
}

static double water_height(const harbour *place, const double position[3])
{
    float height = NAN;
    assert_ok(brine_surface_update(place->surface, place->time));
    assert_ok(brine_query_heights(
        place->surface, NULL, (const float[]){(float)position[0], (float)position[2]}, 1, &height));
    return height;
}

/* It is left on a crest or in a trough, and woken half a period later. */
START_TEST(a_raft_holds_still_and_goes_back_to_the_surface_without_a_jump)
{
    brine_sea_desc sea = small_sea(0);
    sea.regular_wave_count = 1;
    sea.regular_waves[0] = (brine_regular_wave){.height = 3, .period = 10, .direction = 0};
    harbour place = open_harbour_on(sea, NULL);
    const brine_body raft = add_body(&place, make_box(&place, 2, 0.5f, 2), 410, 0, 1.55, 0);
    run_for(&place, _i % 2 == 0 ? 10 : 15, STEP);
    look_from(&place, FAR);
    run_for(&place, 1, STEP);
    const brine_motion left = state_of(&place, raft).motion;
    run_for(&place, 4, STEP);
    ck_assert_int_eq(state_of(&place, raft).level, BRINE_SUSPENDED);
    ck_assert_double_eq(height_of(&place, raft), left.position[1]);
    ck_assert_double_gt(fabs(water_height(&place, left.position) - left.position[1]), 2);

    look_from(&place, _i < 2 ? 0 : 1500);
    double fastest = 0;
    for (int step = 0; step * STEP < 8; step++) {
        const double before = height_of(&place, raft);
        run_for(&place, STEP, STEP);
        fastest = fmax(fastest, fabs(height_of(&place, raft) - before) / STEP);
    }
    /* The gap of 3 m closes by its own size in a second, on water that moves at up to 0.94 m/s. */
    ck_assert_double_lt(fastest, 4);
    const brine_motion now = state_of(&place, raft).motion;
    assert_near(now.position[1], water_height(&place, now.position) + 0.05, 0.05);
    close_harbour(&place);
}
END_TEST

START_TEST(a_submarine_resumes_at_its_depth)
{
    const double depth = 3 * pow(3, _i);
    harbour place = open_harbour(0);
    const brine_body boat =
        add_body(&place, make_box(&place, 8, 1, 1), WATER_DENSITY, 0, -depth, 0);
    run_for(&place, _i % 2, STEP);
    look_from(&place, FAR);
    run_for(&place, 1, STEP);
    ck_assert_int_eq(state_of(&place, boat).level, BRINE_SUSPENDED);
    look_from(&place, 0);
    run_for(&place, 5, STEP);
    ck_assert_int_eq(state_of(&place, boat).level, 0);
    assert_near(height_of(&place, boat), -depth, 1e-3);
    close_harbour(&place);
}
END_TEST

START_TEST(a_body_in_the_air_is_not_suspended_until_it_has_come_down)
{
    harbour place = open_harbour(0);
    const brine_body crate = add_body(&place, make_box(&place, 1, 1, 1), 500, FAR, 30, 0);
    look_from(&place, 0);
    run_for(&place, 1, STEP);
    assert_near(height_of(&place, crate), 30 - BRINE_GRAVITY / 2, 0.3);
    run_for(&place, 10, STEP);
    ck_assert_int_eq(state_of(&place, crate).level, BRINE_SUSPENDED);
    ck_assert_double_lt(height_of(&place, crate), 1);
    close_harbour(&place);
}
END_TEST

/* By its own thrust, or by a force that the game applies each step. */
START_TEST(a_body_under_power_goes_as_far_unwatched)
{
    double travels[2];
    for (int watched = 0; watched < 2; watched++) {
        harbour place = open_harbour(0);
        const brine_body boat = add_body(&place, make_box(&place, 6, 1, 2), 400, 0, 0.11, 0);
        SET_BODY(&place, boat, thrust[0], _i == 0 ? 1000.0f : 0.0f);
        look_from(&place, watched ? 0 : -FAR);
        for (int step = 0; step * STEP < 20; step++) {
            if (_i == 1) {
                assert_ok(brine_body_apply_force(place.world, boat, (float[3]){1000}, NULL, NULL));
            }
            run_for(&place, STEP, STEP);
        }
        travels[watched] = state_of(&place, boat).motion.position[0];
        close_harbour(&place);
    }
    ck_assert_double_gt(travels[1], 10);
    assert_near(travels[0] / travels[1], 1, 0.05);
}
END_TEST

START_TEST(a_suspended_body_that_is_moved_to_a_viewer_goes_on_from_there)
{
    harbour place = open_harbour(0);
    const brine_body crate = add_body(&place, make_box(&place, 2, 0.5f, 2), 410, FAR, 0, 0);
    look_from(&place, 0);
    run_for(&place, STEP, STEP);
    ck_assert_int_eq(state_of(&place, crate).level, BRINE_SUSPENDED);
    const brine_motion dropped = {.position = {9, 30, 0}, .rotation = {0, 0, 0, 1}};
    assert_ok(brine_body_set_motion(place.world, crate, &dropped, NULL));
    run_for(&place, STEP, STEP);
    ck_assert_int_eq(state_of(&place, crate).level, 0);
    assert_near(height_of(&place, crate), 30, 0.01);
    close_harbour(&place);
}
END_TEST

START_TEST(a_pause_changes_nothing_even_while_the_game_pushes)
{
    harbour places[2] = {open_harbour(6), open_harbour(6)};
    brine_motion motions[2];
    for (int paused = 0; paused < 2; paused++) {
        harbour *place = &places[paused];
        const brine_body crate = add_body(place, make_box(place, 2, 0.5f, 1), 410, 0, 1, 0);
        run_for(place, 1, STEP);
        for (int frame = 0; frame < 100 * paused; frame++) {
            assert_ok(brine_body_apply_force(place->world, crate, (float[3]){1e4f}, NULL, NULL));
            assert_ok(brine_world_step(place->world, place->surface, 0, NULL));
        }
        run_for(place, 1, STEP);
        motions[paused] = state_of(place, crate).motion;
        close_harbour(place);
    }
    ck_assert(same_motion(&motions[0], &motions[1]));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_raft_holds_still_and_goes_back_to_the_surface_without_a_jump, 0,
                        4);
    tcase_add_loop_test(tests, a_submarine_resumes_at_its_depth, 0, 4);
    tcase_add_test(tests, a_body_in_the_air_is_not_suspended_until_it_has_come_down);
    tcase_add_loop_test(tests, a_body_under_power_goes_as_far_unwatched, 0, 2);
    tcase_add_test(tests, a_suspended_body_that_is_moved_to_a_viewer_goes_on_from_there);
    tcase_add_test(tests, a_pause_changes_nothing_even_while_the_game_pushes);
}
