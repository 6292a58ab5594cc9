#include "engines/scenarios.h"

#include <stdio.h>

static const int RATES[RATE_COUNT] = {30, 60, 240};

/* Check passes a test nothing but an index. */
static const physics_engine *suite_engine;

void add_scenarios(TCase *tests, const physics_engine *engine)
{
    suite_engine = engine;
    add_cargo_scenarios(tests);
    add_line_scenarios(tests);
    add_collision_scenarios(tests);
    add_lopsided_scenarios(tests);
}

static void create_world(trial *run)
{
    run->world = run->engine->create(run->water.surface, 1.0 / run->rate);
    ck_assert_ptr_nonnull(run->world);
}

static void destroy_world(trial *run)
{
    run->engine->destroy(run->world);
    while (run->body_count > 0) {
        brine_shape_destroy(run->shapes[--run->body_count]);
    }
}

trial begin_trial_in(const physics_engine *engine, int index, double current)
{
    brine_sea_desc sea = calm_sea();
    sea.current_speed = (float)current;
    sea.current_direction = 180;
    trial run = {.engine = engine, .rate = RATES[index % RATE_COUNT], .water = open_tank(sea)};
    create_world(&run);
    return run;
}

trial begin_trial(int index, double current)
{
    return begin_trial_in(suite_engine, index, current);
}

void clear_trial(trial *run)
{
    destroy_world(run);
    create_world(run);
}

void end_trial(trial *run)
{
    destroy_world(run);
    close_tank(&run->water);
    ck_assert_msg(!run->failed, "%s at %d Hz%s", run->engine->name, run->rate, run->figures);
    const char *verbosity = getenv("CK_VERBOSITY");
    if (verbosity != NULL && strcmp(verbosity, "verbose") == 0) {
        printf("%s: %s at %d Hz%s\n", tcase_name(), run->engine->name, run->rate, run->figures);
        (void)fflush(stdout);
    }
}

int add_shape(trial *run, brine_shape *shape, body_desc desc)
{
    ck_assert_int_lt(run->body_count, MAX_BODIES);
    desc.shape = shape;
    brine_error error;
    ck_assert_msg(run->engine->add_body(run->world, &desc, &error) == BRINE_OK, "%s",
                  error.message);
    run->shapes[run->body_count] = shape;
    return run->body_count++;
}

int add_block(trial *run, const block *box, vec3 position, double speed)
{
    const double *sizes = box->sizes;
    brine_shape *shape =
        make_solid(brine_part_box((float)sizes[0], (float)sizes[1], (float)sizes[2]));
    const double density = box->mass / (sizes[0] * sizes[1] * sizes[2]);
    const body_desc desc = {.mass = mass_of_density(shape, (float)density),
                            .detail = BRINE_DETAIL_POINTS,
                            .position = {position.at[0], position.at[1], position.at[2]},
                            .velocity = {speed, 0, 0}};
    return add_shape(run, shape, desc);
}

void step_trial(trial *run)
{
    brine_error error;
    if (run->engine->step(run->world, &error) != BRINE_OK) {
        ck_abort_msg("%s at %d Hz: %s", run->engine->name, run->rate, error.message);
    }
    run->water.time += 1.0 / run->rate;
    if (brine_surface_update(run->water.surface, run->water.time) != BRINE_OK) {
        ck_abort_msg("the surface was not updated");
    }
}

void run_trial(trial *run, double duration)
{
    for (long steps = lround(duration * run->rate); steps > 0; steps--) {
        step_trial(run);
    }
}

void run_pushing(trial *run, double duration, int body, vec3 force)
{
    for (long steps = lround(duration * run->rate); steps > 0; steps--) {
        run->engine->push(run->world, body, force.at);
        step_trial(run);
    }
}

vec3 center_of(const trial *run, int body)
{
    const body_state state = run->engine->state(run->world, body);
    return vec3_of(state.center[0], state.center[1], state.center[2]);
}

vec3 velocity_of(const trial *run, int body)
{
    const body_state state = run->engine->state(run->world, body);
    return vec3_of(state.velocity[0], state.velocity[1], state.velocity[2]);
}

vec3 up_of(const trial *run, int body)
{
    const body_state state = run->engine->state(run->world, body);
    return mat3_of_quaternion(state.rotation).row[1];
}

void expect_between(trial *run, const char *name, double value, double lowest, double highest)
{
    const bool in_range = value >= lowest && value <= highest;
    const size_t used = strlen(run->figures);
    (void)snprintf(run->figures + used, sizeof run->figures - used,
                   "\n    %s is %.4g, %s %.4g to %.4g", name, value,
                   in_range ? "within" : "OUTSIDE", lowest, highest);
    run->failed = run->failed || !in_range;
}

void expect_within(trial *run, const char *name, double value, double expected, double fraction)
{
    const double margin = fraction * fabs(expected);
    expect_between(run, name, value, expected - margin, expected + margin);
}
