/* What wakes add to a world's step. Two worlds have the same boats, and take turns. */
#include "bench/bench.h"

enum {
    SETTLING_FRAMES = 1800, /* By then a wake is as long as it gets. */
    FRAMES_PER_UPDATE = 6,
    POINTS = 20000
};

static const double STEP = 1.0 / 60.0;

typedef struct regatta {
    const bench_fixture *fixture;
    brine_shape *shape;
    brine_wakes *wakes;
    brine_world *worlds[2]; /* The second has the wakes. */
    int frame;
    float xz[POINTS][2];
    float heights[POINTS];
} regatta;

/* They start 60 m apart on a grid, and plane. */
static brine_status launch(const regatta *state, brine_world *world, brine_error *error)
{
    for (int boat = 0; boat < state->fixture->benchmark->count; boat++) {
        const int row = boat / 4;
        const brine_motion start = {
            .position = {60.0 * (boat % 4), -0.3, 60.0 * row + 15.0 * (boat % 4)},
            .rotation = {0, 0, 0, 1}};
        brine_body body;
        CLI_TRY(bench_launch_runabout(world, state->shape, &start, &body, error));
    }
    return BRINE_OK;
}

/* Returns how much longer the step with wakes took, s. */
static double take_frame(void *context)
{
    regatta *state = context;
    brine_surface *surface = state->fixture->surface;
    if (state->frame % FRAMES_PER_UPDATE == 0) {
        brine_surface_update(surface, state->frame * STEP);
    }
    double seconds[2] = {0};
    for (int turn = 0; turn < 2; turn++) {
        const int which = (turn + state->frame) % 2;
        brine_surface_set_wakes(surface, which == 1 ? state->wakes : NULL, NULL);
        const double start = cli_seconds();
        brine_world_step(state->worlds[which], surface, STEP, NULL);
        seconds[which] = cli_seconds() - start;
    }
    state->frame++;
    return seconds[1] - seconds[0];
}

static brine_motion motion_of(const brine_world *world, brine_body body)
{
    brine_body_state state;
    brine_body_get_state(world, body, &state, NULL);
    return state.motion;
}

/* How far the boats have gone, in all, m. */
static double distance_run(const brine_world *world)
{
    double sum = 0.0;
    for (brine_body body = {0}; brine_world_next_body(world, &body);) {
        sum += motion_of(world, body).position[0] - 60.0 * (body.index % 4);
    }
    return sum;
}

static void time_frames(regatta *state, bench_result *result)
{
    const int count = (int)brine_clamp(state->fixture->seconds * 1200.0, 10.0, 1e4);
    bench_time_frames(state->fixture, take_frame, state, count, result);
    if (state->fixture->benchmark->count > 0) {
        const double ratio = distance_run(state->worlds[1]) / distance_run(state->worlds[0]);
        result->error = (bench_figure){"% in the boats' speed", 100.0 * fabs(ratio - 1.0)};
    }
}

static void query(void *context)
{
    regatta *state = context;
    brine_query_heights(state->fixture->surface, NULL, state->xz[0], POINTS, state->heights);
}

/* In a square of 60 m behind the first boat, or one well to the side. */
static void time_heights(regatta *state, bench_result *result)
{
    const bench_fixture *fixture = state->fixture;
    brine_body boat = {0};
    brine_world_next_body(state->worlds[1], &boat);
    const brine_motion motion = motion_of(state->worlds[1], boat);
    bench_scatter(state->xz[0], POINTS, 60.0);
    for (size_t point = 0; point < POINTS; point++) {
        state->xz[point][0] += (float)motion.position[0] - 30.0f;
        state->xz[point][1] +=
            (float)motion.position[2] + (fixture->benchmark->beside ? 500.0f : 0.0f);
    }
    bench_result without = *result;
    brine_surface_set_wakes(fixture->surface, NULL, NULL);
    bench_time(fixture, (bench_work){NULL, query, state}, &without);
    brine_surface_set_wakes(fixture->surface, state->wakes, NULL);
    bench_time(fixture, (bench_work){NULL, query, state}, result);
    result->items = POINTS;
    result->note =
        (bench_figure){"times the cost without wakes",
                       result->median / result->yardstick * without.yardstick / without.median};
}

static brine_status prepare(regatta *state, brine_error *error)
{
    CLI_TRY(bench_make_runabout(&state->shape, error));
    CLI_TRY(brine_wakes_create(NULL, &state->wakes, error));
    for (int which = 0; which < 2; which++) {
        CLI_TRY(brine_world_create(NULL, &state->worlds[which], error));
        CLI_TRY(launch(state, state->worlds[which], error));
    }
    CLI_TRY(brine_world_set_wakes(state->worlds[1], state->wakes, error));
    /* A trial run, which is too short to time, need not wait. */
    const double settling = brine_min(state->fixture->seconds / 0.1, 1.0) * SETTLING_FRAMES;
    while (state->frame < settling) {
        take_frame(state);
    }
    return BRINE_OK;
}

static brine_status run_regatta(const bench_fixture *fixture, bench_result *result,
                                brine_error *error,
                                void (*measure)(regatta *state, bench_result *result))
{
    regatta *state = bench_allocate(1, sizeof *state);
    state->fixture = fixture;
    const brine_status status = prepare(state, error);
    if (status == BRINE_OK) {
        measure(state, result);
    }
    brine_surface_set_wakes(fixture->surface, NULL, NULL);
    brine_world_destroy(state->worlds[0]);
    brine_world_destroy(state->worlds[1]);
    brine_wakes_destroy(state->wakes);
    brine_shape_destroy(state->shape);
    free(state);
    return status;
}

brine_status bench_wakes(const bench_fixture *fixture, bench_result *result, brine_error *error)
{
    return run_regatta(fixture, result, error, time_frames);
}

brine_status bench_wake_heights(const bench_fixture *fixture, bench_result *result,
                                brine_error *error)
{
    return run_regatta(fixture, result, error, time_heights);
}
