/* A game's whole frame. Sixteen boats race round a course off an island, through debris, while the
 * wind rises and turns. The first is the player's, and is the only viewer. */
#include "bench/bench.h"

enum {
    BOATS = 16,
    DEBRIS = 500,
    QUERIES = 200,
    SETTLING_FRAMES = 1200, /* The wakes are then full grown. */
    TIMED_FRAMES = 2400
};

static const double STEP = 1.0 / 60.0;

/* The course is round this place on the x axis. Its outer lane comes into 2 m of water. These are
 * all in metres. */
static const double COURSE_MIDDLE = 560.0;
static const double INNER_LANE = 120.0;
static const double LANE_WIDTH = 6.0;
static const double DEBRIS_SQUARE = 500.0;
static const double QUERY_SQUARE = 100.0; /* Round the player. */

/* A lean game saves where a player would notice least. */
static const float LEAN_IMPORTANCE = 0.25f; /* Of debris. */
static const float LEAN_BUDGET = 14.0f;     /* Of wakes. */

typedef struct game {
    bool lean;
    brine_sea *sea;
    brine_surface *surface;
    brine_wakes *wakes;
    brine_world *world;
    brine_shape *runabout;
    brine_shape *debris[3];
    brine_body boats[BOATS];
    float probes[QUERIES][2];
    int frame;
} game;

static brine_status launch_boats(game *state, brine_error *error)
{
    CLI_TRY(bench_make_runabout(&state->runabout, error));
    for (int boat = 0; boat < BOATS; boat++) {
        const double angle = 2.4 * boat;
        const double lane = INNER_LANE + LANE_WIDTH * boat;
        const double half_heading = 0.5 * angle + 0.25 * BRINE_PI;
        const brine_motion start = {
            .position = {COURSE_MIDDLE + lane * cos(angle), -0.3, lane * sin(angle)},
            .rotation = {0.0f, (float)-sin(half_heading), 0.0f, (float)cos(half_heading)}};
        CLI_TRY(bench_launch_runabout(state->world, state->runabout, &start, &state->boats[boat],
                                      error));
    }
    return BRINE_OK;
}

/* Crates, buoys and planks, at the detail that the manual gives debris. */
static brine_status scatter_debris(game *state, brine_error *error)
{
    CLI_TRY(brine_shape_from_part(brine_part_box(1.0f, 1.0f, 1.0f), &state->debris[0], error));
    CLI_TRY(brine_shape_from_part(brine_part_sphere(0.4f), &state->debris[1], error));
    CLI_TRY(brine_shape_from_part(brine_part_box(2.0f, 0.1f, 0.4f), &state->debris[2], error));
    float xz[DEBRIS][2];
    bench_scatter(xz[0], DEBRIS, DEBRIS_SQUARE);
    brine_body_desc desc;
    brine_body_desc_init(&desc);
    desc.density = 500.0f;
    brine_body_settings settings;
    brine_body_settings_init(&settings);
    settings.detail = BRINE_DETAIL_POINTS;
    settings.importance = state->lean ? LEAN_IMPORTANCE : settings.importance;
    for (size_t piece = 0; piece < DEBRIS; piece++) {
        desc.shape = state->debris[piece % BRINE_COUNT_OF(state->debris)];
        desc.motion.position[0] = COURSE_MIDDLE + xz[piece][0];
        desc.motion.position[2] = xz[piece][1];
        brine_body body;
        CLI_TRY(brine_world_add_body(state->world, &desc, &body, error));
        CLI_TRY(brine_body_set_settings(state->world, body, &settings, error));
    }
    return BRINE_OK;
}

static brine_status open_game(game *state, const brine_sea_desc *sea, brine_error *error)
{
    brine_surface_desc surface;
    brine_surface_desc_init(&surface);
    surface.layers = BRINE_LAYER_ALL;
    brine_wakes_desc wakes;
    brine_wakes_desc_init(&wakes);
    wakes.budget = state->lean ? LEAN_BUDGET : wakes.budget;
    CLI_TRY(brine_sea_create(sea, &state->sea, error));
    CLI_TRY(brine_surface_create(state->sea, &surface, &state->surface, error));
    CLI_TRY(brine_wakes_create(&wakes, &state->wakes, error));
    CLI_TRY(brine_world_create(NULL, &state->world, error));
    CLI_TRY(brine_surface_set_wakes(state->surface, state->wakes, error));
    CLI_TRY(brine_world_set_wakes(state->world, state->wakes, error));
    CLI_TRY(launch_boats(state, error));
    CLI_TRY(scatter_debris(state, error));
    bench_scatter(state->probes[0], QUERIES, QUERY_SQUARE);

    brine_weather later = brine_weather_keyframe((SETTLING_FRAMES + TIMED_FRAMES) * STEP);
    later.beaufort = sea->beaufort + 2.0f;
    later.wind_direction = sea->wind_direction + 45.0f;
    return brine_sea_change_weather(state->sea, 0.0, &later, error);
}

static void close_game(game *state)
{
    brine_world_destroy(state->world);
    brine_surface_destroy(state->surface);
    brine_wakes_destroy(state->wakes);
    brine_shape_destroy(state->runabout);
    for (size_t index = 0; index < BRINE_COUNT_OF(state->debris); index++) {
        brine_shape_destroy(state->debris[index]);
    }
    brine_sea_destroy(state->sea);
}

/* Heads for a place in the boat's lane, a little way ahead. */
static brine_motion steer(const game *state, int boat)
{
    brine_body_state body;
    brine_body_settings settings;
    brine_body_settings_init(&settings);
    brine_body_get_state(state->world, state->boats[boat], &body, NULL);
    brine_body_get_settings(state->world, state->boats[boat], &settings, NULL);
    const double x = body.motion.position[0] - COURSE_MIDDLE;
    const double z = body.motion.position[2];
    const double lane = INNER_LANE + LANE_WIDTH * boat;
    const double ahead = atan2(z, x) + 0.3;
    const float3 bow = to_world(body.motion.rotation, (float3){1.0f, 0.0f, 0.0f});
    const double turn = remainder(
        atan2(lane * sin(ahead) - z, lane * cos(ahead) - x) - atan2f(bow.z, bow.x), BRINE_TAU);
    settings.foil_angles[0] = (float)brine_clamp(-15.0 * turn, -8.0, 8.0);
    brine_body_set_settings(state->world, state->boats[boat], &settings, NULL);
    return body.motion;
}

static double take_frame(void *context)
{
    game *state = context;
    const double start = cli_seconds();
    const brine_motion player = steer(state, 0);
    for (int boat = 1; boat < BOATS; boat++) {
        (void)steer(state, boat);
    }
    brine_world_set_viewers(state->world, player.position, 1, NULL);
    brine_surface_update(state->surface, STEP * state->frame++);
    brine_world_step(state->world, state->surface, STEP, NULL);
    for (int probe = 0; probe < QUERIES; probe++) {
        const float xz[2] = {(float)player.position[0] + state->probes[probe][0],
                             (float)player.position[2] + state->probes[probe][1]};
        float height;
        brine_query_heights(state->surface, NULL, xz, 1, &height);
    }
    return cli_seconds() - start;
}

static void time_frames(const bench_fixture *fixture, game *state, bench_result *result)
{
    /* A trial run, which is too short to time, need not go the whole way. */
    const double part = brine_min(fixture->seconds / 0.1, 1.0);
    while (state->frame < part * SETTLING_FRAMES) {
        (void)take_frame(state);
    }
    bench_time_frames(fixture, take_frame, state, (int)(part * TIMED_FRAMES), result);
}

brine_status bench_frame(const bench_fixture *fixture, bench_result *result, brine_error *error)
{
    brine_sea_desc sea = *brine_sea_description(fixture->sea);
    float *heights = bench_lay_island(&sea);
    game state = {.lean = fixture->benchmark->lean};
    const brine_status status = open_game(&state, &sea, error);
    if (status == BRINE_OK) {
        time_frames(fixture, &state, result);
    }
    close_game(&state);
    free(heights);
    return status;
}
