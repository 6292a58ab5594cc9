/* A collision shares momentum between two bodies and the water that each carries along. */
#include "engines/scenarios.h"

/* One carries much water for its mass and the other little: were they alike, leaving added mass out
 * would give the right answer. Both float half under, so they meet centre to centre. */
static const block BODIES[2] = {{{2, 1.2, 4}, 4920}, {{8, 0.5, 2.4}, 4920}};
static const double SPEED = 0.2;     /* m/s: slow, so that drag takes little. */
static const double AFTERMATH = 0.2; /* s. */

/* The body's mass with its added mass, by Newton's second law: a declared impulse over the speed
 * that it gives. */
static double virtual_mass(trial *run, const block *box)
{
    const double impulse = box->mass * SPEED;
    const int body = add_block(run, box, vec3_of(0, floating_height(box), 0), 0);
    run_pushing(run, 1.0 / run->rate, body, vec3_of(impulse * run->rate, 0, 0));
    const double mass = impulse / velocity_of(run, body).at[0];
    clear_trial(run);
    return mass;
}

START_TEST(a_collision_keeps_momentum_with_added_mass_and_gains_no_energy)
{
    const block *striking = &BODIES[_i / RATE_COUNT];
    const block *struck = &BODIES[1 - _i / RATE_COUNT];
    trial run = begin_trial(_i, 0);
    const double masses[2] = {virtual_mass(&run, striking), virtual_mass(&run, struck)};

    /* They touch after some steps apart, and halfway through one. */
    const double approach = 0.1;
    const double gap = SPEED * (approach - 0.5 / run.rate);
    const double apart = (striking->sizes[0] + struck->sizes[0]) / 2 + gap;
    add_block(&run, striking, vec3_of(-apart, floating_height(striking), 0), SPEED);
    add_block(&run, struck, vec3_of(0, floating_height(struck), 0), 0);
    run_trial(&run, approach - 1.0 / run.rate);
    const double before = velocity_of(&run, 0).at[0];
    run_trial(&run, AFTERMATH);

    double momentum = 0;
    double energy = 0;
    for (int body = 0; body < 2; body++) {
        const vec3 velocity = velocity_of(&run, body);
        momentum += masses[body] * velocity.at[0];
        energy += masses[body] * vec3_dot(velocity, velocity) / 2;
    }
    /* The struck body leaves at the common speed if they stick, and at twice that if they bounce.
     */
    const double common = before * masses[0] / (masses[0] + masses[1]);
    expect_within(&run, "momentum (N s)", momentum, masses[0] * before, 0.1);
    expect_between(&run, "energy (J)", energy, 0, masses[0] * before * before / 2);
    expect_between(&run, "the struck body's speed (m/s)", velocity_of(&run, 1).at[0], 0.9 * common,
                   2 * common);
    end_trial(&run);
}
END_TEST

void add_collision_scenarios(TCase *tests)
{
    tcase_add_loop_test(tests, a_collision_keeps_momentum_with_added_mass_and_gains_no_energy, 0,
                        2 * RATE_COUNT);
}
