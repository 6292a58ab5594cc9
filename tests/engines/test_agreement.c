/* ODE takes a full inertia, and Bullet its principal axes. A wrong inertia would leave the attitude
 * at rest as it is, so the two are compared all the way there. */
#include "engines/scenarios.h"

START_TEST(a_lopsided_barge_swings_to_its_attitude_alike_in_both_engines)
{
    const brine_detail detail = _i < RATE_COUNT ? BRINE_DETAIL_POINTS : BRINE_DETAIL_HULL;
    trial ode = begin_trial_in(&ODE_ENGINE, _i, 0);
    trial bullet = begin_trial_in(&BULLET_ENGINE, _i, 0);
    add_lopsided_barge(&ode, detail);
    add_lopsided_barge(&bullet, detail);
    double angle = 0;
    double distance = 0;
    for (int tick = 0; tick < 5 * ode.rate; tick++) {
        step_trial(&ode);
        step_trial(&bullet);
        angle = fmax(angle, vec3_length(vec3_sub(up_of(&ode, 0), up_of(&bullet, 0))));
        distance = fmax(distance, vec3_length(vec3_sub(center_of(&ode, 0), center_of(&bullet, 0))));
    }
    expect_between(&bullet, "the most tilt from ODE's (degrees)", angle / brine_radians(1), 0,
                   0.05);
    expect_between(&bullet, "the most distance from ODE's (m)", distance, 0, 0.002);
    end_trial(&ode);
    end_trial(&bullet);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_lopsided_barge_swings_to_its_attitude_alike_in_both_engines, 0,
                        2 * RATE_COUNT);
}
