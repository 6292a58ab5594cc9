/* A sea over a seabed, timed beside the same sea without it. */
#include "bench/bench.h"

enum {
    POINTS = 20000
};

/* Seconds that a change of weather takes, and that the coast then takes to follow it. */
static const double CHANGE_TIME = 30.0;
static const double SETTLING_TIME = 9.0;

typedef struct coast_run {
    const bench_fixture *fixture;
    brine_sea_desc desc;
    brine_sea *sea;
    brine_surface *surface; /* The one that is being timed. */
    int frame;
    double worst; /* The longest that a frame has taken, s. */
    float xz[POINTS][2];
    float heights[POINTS];
    float displacements[POINTS][3];
} coast_run;

/* All round the island in 0.5 to 10 m of water, or in a square beside the map. */
static void place_points(coast_run *state)
{
    bench_scatter(state->xz[0], POINTS, 2.0);
    for (float *xz = state->xz[0]; xz < state->xz[0] + (ptrdiff_t)2 * POINTS; xz += 2) {
        const double radius = BENCH_ISLAND_RADIUS + (5.25 + 4.75 * xz[1]) / BENCH_ISLAND_SLOPE;
        const double angle = BRINE_PI * xz[0];
        const bool beside = state->fixture->benchmark->beside;
        xz[0] = (float)(beside ? 1000.0 * xz[0] - BENCH_MAP_SIZE : radius * cos(angle));
        xz[1] = (float)(beside ? 1000.0 * xz[1] : radius * sin(angle));
    }
}

static void step(void *context)
{
    coast_run *state = context;
    brine_surface_update(state->surface, ++state->frame / 60.0);
}

static void query(void *context)
{
    coast_run *state = context;
    brine_batch batch = bench_batch(state->xz[0], POINTS);
    batch.height.data = state->heights;
    if (state->fixture->benchmark->warm) {
        batch.guess.data = batch.displacement.data = state->displacements;
    }
    brine_query(state->surface, NULL, &batch, NULL);
}

static void create(void *context)
{
    coast_run *state = context;
    brine_sea_destroy(state->sea);
    brine_sea_create(&state->desc, &state->sea, NULL);
}

/* The worst distance (mm) from a height to that of the surface at the rest point that was found. */
static bench_figure solver_error(coast_run *state)
{
    float(*rests)[2] = bench_allocate(POINTS, sizeof *rests);
    brine_batch batch = bench_batch(state->xz[0], POINTS);
    batch.rest.data = rests;
    batch.displacement.data = state->displacements;
    brine_query(state->surface, NULL, &batch, NULL);
    for (size_t point = 0; point < POINTS; point++) {
        state->heights[point] = state->displacements[point][1];
    }
    batch = bench_batch(rests[0], POINTS);
    batch.displacement.data = state->displacements;
    brine_query_rest_points(state->surface, NULL, &batch, NULL);
    double worst = 0.0;
    for (size_t point = 0; point < POINTS; point++) {
        worst = fmax(worst, fabsf(state->heights[point] - state->displacements[point][1]));
    }
    free(rests);
    return (bench_figure){"mm in height at the worst", 1e3 * worst};
}

static brine_status compare(coast_run *state, bench_result *result, brine_error *error)
{
    const bench_fixture *fixture = state->fixture;
    const bool stepping = fixture->benchmark->count == 0;
    const bench_work work = {fixture->benchmark->warm ? step : NULL, stepping ? step : query,
                             state};
    bench_result open = *result;
    state->surface = fixture->surface;
    bench_time(fixture, work, &open);

    brine_surface_desc desc;
    brine_surface_desc_init(&desc);
    CLI_TRY(brine_surface_create(state->sea, &desc, &state->surface, error));
    step(state);
    bench_time(fixture, work, result);
    result->items = stepping ? 0 : POINTS;
    result->error = solver_error(state);
    result->note = (bench_figure){"times the open sea's cost", result->median / result->yardstick *
                                                                   open.yardstick / open.median};
    brine_surface_destroy(state->surface);
    return BRINE_OK;
}

static brine_status time_making(coast_run *state, bench_result *result, brine_error *error)
{
    bench_time(state->fixture, (bench_work){NULL, create, state}, result);
    brine_sea_info info;
    CLI_TRY(brine_sea_get_info(state->sea, 0.0, &info, error));
    result->note = (bench_figure){"MB kept", 1e-6 * (double)info.memory};
    return BRINE_OK;
}

static double take_frame(void *context)
{
    coast_run *state = context;
    const double start = cli_seconds();
    step(state);
    const double seconds = cli_seconds() - start;
    state->worst = fmax(state->worst, seconds);
    return seconds;
}

/* A game's frames, through a change of weather that no chart has been made for. */
static brine_status time_change(coast_run *state, bench_result *result, brine_error *error)
{
    brine_weather target = brine_weather_keyframe(CHANGE_TIME);
    target.beaufort = state->desc.beaufort + 2.0f;
    target.wind_direction = state->desc.wind_direction + 45.0f;
    CLI_TRY(brine_surface_create(state->sea, NULL, &state->surface, error));
    step(state);
    const double start = cli_seconds();
    const brine_status status = brine_sea_change_weather(state->sea, 0.0, &target, error);
    const double ordering = cli_seconds() - start;
    bench_time_frames(state->fixture, take_frame, state,
                      (int)(60.0 * (CHANGE_TIME + SETTLING_TIME)), result);
    result->note = (bench_figure){"ms in the worst frame", 1e3 * (state->worst + ordering)};
    brine_surface_destroy(state->surface);
    return status;
}

static brine_status
run_on_island(const bench_fixture *fixture, bench_result *result, brine_error *error,
              brine_status (*measure)(coast_run *state, bench_result *result, brine_error *error))
{
    coast_run *state = bench_allocate(1, sizeof *state);
    state->fixture = fixture;
    state->desc = *brine_sea_description(fixture->sea);
    float *heights = bench_lay_island(&state->desc);
    place_points(state);
    brine_status status = brine_sea_create(&state->desc, &state->sea, error);
    if (status == BRINE_OK) {
        status = measure(state, result, error);
    }
    brine_sea_destroy(state->sea);
    free(heights);
    free(state);
    return status;
}

brine_status bench_coast(const bench_fixture *fixture, bench_result *result, brine_error *error)
{
    return run_on_island(fixture, result, error, compare);
}

brine_status bench_coast_create(const bench_fixture *fixture, bench_result *result,
                                brine_error *error)
{
    return run_on_island(fixture, result, error, time_making);
}

brine_status bench_coast_change(const bench_fixture *fixture, bench_result *result,
                                brine_error *error)
{
    return run_on_island(fixture, result, error, time_change);
}
