#include "scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STEPS_PER_SECOND = 16,
    STEPS_PER_UPDATE = 3,
    STEPS = 60 * STEPS_PER_SECOND,
    STEPS_PER_READING = 15 * STEPS_PER_SECOND
};

uint64_t hashes[SUBJECT_COUNT];
brine_error error;

/* FNV-1a, four bytes at a time. */
void hash_bytes(subject of, const void *bytes, size_t size)
{
    uint64_t hash = hashes[of];
    for (size_t at = 0; at + 4 <= size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x100000001b3);
        hash ^= hash >> 32;
    }
    hashes[of] = hash;
}

void require_ok(brine_status status, const char *call)
{
    if (status != BRINE_OK) {
        fprintf(stderr, "%s: %s (%s)\n", call, brine_status_message(status), error.message);
        exit(EXIT_FAILURE);
    }
}

static brine_sea *make_sea(const brine_sea_desc *desc)
{
    brine_sea *sea;
    REQUIRE(brine_sea_create(desc, &sea, &error));
    brine_sea_info info;
    REQUIRE(brine_sea_get_info(sea, 20, &info, &error));
    const double figures[] = {info.significant_height, info.peak_period, info.whitecap_cover};
    const uint64_t hash = brine_sea_hash(sea);
    HASH(SUBJECT_SEA, figures);
    HASH(SUBJECT_SEA, hash);
    return sea;
}

static brine_surface *make_surface(const brine_sea *sea, unsigned layers, const brine_jobs *jobs)
{
    brine_surface_desc desc;
    brine_surface_desc_init(&desc);
    desc.layers = layers;
    desc.jobs = *jobs;
    brine_surface *surface;
    REQUIRE(brine_surface_create(sea, &desc, &surface, &error));
    return surface;
}

enum {
    BED_COLUMNS = 200,
    BED_ROWS = 12
};

/* Some of the fleet starts off a beach, with a bar and a gap in its survey. A calm and a storm pass
 * by. */
static void add_coast(brine_sea_desc *desc)
{
    static float heights[BED_ROWS][BED_COLUMNS];
    static const float FLOW[] = {0.25f, 0, -0.5f, 0.5f, 0, 0.125f, 0.75f, -0.25f};
    for (int row = 0; row < BED_ROWS; row++) {
        for (int column = 0; column < BED_COLUMNS; column++) {
            const int bar = abs(column - 140 - row) < 4 ? 12 : 0;
            heights[row][column] = (float)(2 * (column - 162) + row + bar) / 16;
        }
    }
    heights[5][100] = NAN;
    desc->seabed = (brine_seabed){heights[0], {{-600, -40}, {800, 96}, BED_COLUMNS, BED_ROWS}};
    desc->flow = (brine_flow_map){FLOW, {{-100, -100}, {200, 200}, 2, 2}};
    desc->regions[0] = brine_region_at(-60, 90, 50);
    desc->regions[0].beaufort = 1;
    desc->regions[0].current_speed = 1.5f;
    desc->regions[1] = brine_region_at(-200, -90, 60);
    desc->regions[1].beaufort = 7;
    desc->regions[1].velocity[0] = 6;
    desc->region_count = 2;
}

/* It rises from a flat calm to a storm that folds, and the wind goes round. */
static brine_sea *make_changing_sea(void)
{
    brine_weather weather[] = {brine_weather_keyframe(2), brine_weather_keyframe(20)};
    weather[1].wind_speed = 9.5f;
    weather[1].wind_direction = 110;
    brine_sea_desc desc;
    brine_sea_desc_init(&desc);
    desc.beaufort = 0;
    desc.depth = 40;
    desc.current_speed = 0.4f;
    desc.current_direction = 70;
    desc.cascades[desc.cascade_count++] = (brine_cascade){600, 64};
    desc.cascades[desc.cascade_count++] = (brine_cascade){110, 64};
    desc.cascades[desc.cascade_count++] = (brine_cascade){23, 32};
    desc.swells[desc.swell_count++] = (brine_swell){0.4f, 11, 200, 12};
    desc.regular_waves[desc.regular_wave_count++] = (brine_regular_wave){0.1f, 4, 300, 25};
    add_coast(&desc);
    desc.weather = weather;
    desc.weather_count = 2;
    return make_sea(&desc);
}

/* A host's floater shadows the world's body, which spares the scene an integrator. */
static void hash_forces(const brine_world *world, brine_body body, const brine_surface *surface,
                        brine_wakes *wakes, brine_floater *floater)
{
    brine_body_state state;
    brine_body_settings settings;
    REQUIRE(brine_body_get_state(world, body, &state, &error));
    REQUIRE(brine_body_get_settings(world, body, &settings, &error));
    floater->shape = state.shape;
    floater->mass = state.mass;
    floater->detail = settings.detail;
    floater->throttle = settings.throttle;
    memcpy(floater->position, state.motion.position, sizeof floater->position);
    memcpy(floater->rotation, state.motion.rotation, sizeof floater->rotation);
    memcpy(floater->velocity, state.motion.velocity, sizeof floater->velocity);
    memcpy(floater->angular_velocity, state.motion.angular_velocity, sizeof(float[3]));
    brine_forces forces;
    REQUIRE(brine_buoyancy(surface, NULL, floater, 1.0f / STEPS_PER_SECOND, &forces, &error));
    REQUIRE(brine_wakes_add_floater(wakes, floater, &error));
    hash_bytes(SUBJECT_FORCES, forces.force, sizeof(float[7]));
    hash_bytes(SUBJECT_FORCES, forces.center_of_buoyancy,
               sizeof forces - offsetof(brine_forces, center_of_buoyancy));
}

/* The world goes on from its snapshot. */
static void hash_snapshot(brine_world *world)
{
    const size_t size = brine_world_snapshot_size(world);
    void *bytes = malloc(size);
    REQUIRE(brine_world_save(world, bytes, size, &error));
    hash_bytes(SUBJECT_WORLD, bytes, size);
    REQUIRE(brine_world_restore(world, bytes, size, NULL, 0, &error));
    free(bytes);
}

/* A small budget keeps the scene quick, and makes its sources compete. */
static brine_wakes *make_wakes(brine_world *world, const brine_jobs *jobs)
{
    brine_wakes_desc desc;
    brine_wakes_desc_init(&desc);
    desc.jobs = *jobs;
    desc.budget = 4;
    desc.megabytes = 3;
    brine_wakes *wakes;
    REQUIRE(brine_wakes_create(&desc, &wakes, &error));
    REQUIRE(brine_world_set_wakes(world, wakes, &error));
    return wakes;
}

static void step_world(brine_world *world, const brine_surface *surface, brine_wakes *wakes,
                       int step, brine_floater *floater)
{
    const double viewer[3] = {step / 2.0, 5, 1000};
    const float push[3] = {300, 0, (float)(step % 64 - 32)};
    REQUIRE(brine_world_set_viewers(world, viewer, 1, &error));
    int number = 0;
    for (brine_body body = {0}; brine_world_next_body(world, &body); number++) {
        brine_body_state state;
        REQUIRE(brine_body_get_state(world, body, &state, &error));
        HASH(SUBJECT_WORLD, state.motion);
        if (number == step / STEPS_PER_SECOND % 37) {
            hash_forces(world, body, surface, wakes, floater);
            REQUIRE(brine_body_apply_force(world, body, push, state.motion.position, &error));
        }
    }
    /* Off the beach, a little before each reading. */
    if (step % STEPS_PER_READING == STEPS_PER_READING - 2 * STEPS_PER_SECOND) {
        REQUIRE(brine_wakes_add_splash(wakes, -40, 8, 1e6 * step, &error));
    }
    REQUIRE(brine_world_step(world, surface, 1.0 / STEPS_PER_SECOND, &error));
    const brine_world_report *report = brine_world_get_report(world);
    hash_bytes(SUBJECT_WORLD, report->events, report->event_count * sizeof *report->events);
    const brine_wakes_report *wash = brine_wakes_get_report(wakes);
    hash_bytes(SUBJECT_WORLD, wash->sprays, wash->spray_count * sizeof *wash->sprays);
}

static void run_minute(const brine_jobs *jobs)
{
    brine_sea *sea = make_changing_sea();
    brine_surface *surface = make_surface(sea, BRINE_LAYER_ALL, jobs);
    brine_surface *earlier = make_surface(sea, BRINE_LAYER_ALL, jobs);
    brine_world_desc desc;
    brine_world_desc_init(&desc);
    desc.jobs = *jobs;
    brine_world *world;
    REQUIRE(brine_world_create(&desc, &world, &error));
    brine_wakes *wakes = make_wakes(world, jobs);
    REQUIRE(brine_surface_set_wakes(surface, wakes, &error));
    REQUIRE(brine_surface_set_wakes(earlier, wakes, &error));
    brine_shape *shapes[SHAPE_COUNT];
    launch_fleet(world, shapes);
    brine_floater floater;
    brine_floater_init(&floater);

    for (int step = 0; step <= STEPS; step++) {
        const double time = (double)step / STEPS_PER_SECOND;
        if (step == STEPS / 2) {
            brine_weather storm = brine_weather_keyframe(55);
            storm.beaufort = 9;
            storm.wind_direction = -100;
            storm.choppiness = 2.5f;
            REQUIRE(brine_sea_change_weather(sea, time, &storm, &error));
        }
        if (step % STEPS_PER_UPDATE == 0) {
            REQUIRE(brine_surface_update(surface, time));
        }
        if (step % STEPS_PER_READING == 0) {
            REQUIRE(brine_surface_update(earlier, time - 0.125));
            hash_maps(surface);
            hash_readings(earlier, surface, jobs);
            hash_snapshot(world);
        }
        step_world(world, surface, wakes, step, &floater);
    }

    brine_world_destroy(world);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        brine_shape_destroy(shapes[shape]);
    }
    brine_surface_destroy(earlier);
    brine_surface_destroy(surface);
    brine_wakes_destroy(wakes);
    brine_sea_destroy(sea);
}

static void hash_other_sea(const brine_sea_desc *desc, unsigned layers, const brine_jobs *jobs)
{
    brine_sea *sea = make_sea(desc);
    brine_surface *surface = make_surface(sea, layers, jobs);
    REQUIRE(brine_surface_update(surface, 3e7));
    hash_maps(surface);
    brine_surface_destroy(surface);
    brine_sea_destroy(sea);
}

/* The default sea, and one tile of each size, with each spectrum. */
static void run_other_seas(const brine_jobs *jobs)
{
    static const brine_spectrum_point MEASURED[] = {{0.06, 0.1}, {0.1, 4}, {0.2, 0.6}, {0.4, 0.02}};
    brine_sea_desc desc;
    brine_sea_desc_init(&desc);
    desc.beaufort = 6.5f;
    hash_other_sea(&desc, BRINE_LAYER_ALL, jobs);
    for (int size = 0; size < 8; size++) {
        desc.resolution = 8 << size;
        desc.spectrum = (brine_spectrum)(size % 4);
        desc.depth = size % 4 == 2 ? 9.0f : BRINE_UNSET;
        desc.fetch = size == 1 ? 2e4f : BRINE_UNSET;
        desc.loop_period = size == 3 ? 12 : 0;
        desc.current_speed = size == 3 ? 1.5f : 0;
        desc.amplitude = size == 4 ? 0 : 1;
        desc.measured = MEASURED;
        desc.measured_count = size == 5 ? 4 : 0;
        hash_other_sea(&desc, size < 4 ? BRINE_LAYER_ALL : BRINE_LAYER_DISPLACEMENT, jobs);
    }
}

/* A regular wave peaks and breaks differently when it is alone. */
static void run_lone_wave(const brine_jobs *jobs)
{
    brine_sea_desc desc;
    brine_sea_desc_init(&desc);
    desc.beaufort = 2;
    desc.depth = 40;
    desc.resolution = 16;
    desc.regular_waves[desc.regular_wave_count++] = (brine_regular_wave){1.5f, 12, 10, 0};
    add_coast(&desc);
    desc.region_count = 0;
    brine_sea *sea = make_sea(&desc);
    brine_surface *surface = make_surface(sea, BRINE_LAYER_ALL, jobs);
    brine_surface *earlier = make_surface(sea, BRINE_LAYER_ALL, jobs);
    REQUIRE(brine_surface_update(surface, 15));
    REQUIRE(brine_surface_update(earlier, 14.875));
    hash_readings(earlier, surface, jobs);
    brine_surface_destroy(earlier);
    brine_surface_destroy(surface);
    brine_sea_destroy(sea);
}

/* The caller destroys `shape`. */
static brine_floater make_floater(brine_part part, float mass, brine_shape **shape)
{
    REQUIRE(brine_shape_from_part(part, shape, &error));
    brine_mass_desc weight;
    brine_mass_desc_init(&weight);
    weight.mass = mass;
    brine_floater floater;
    brine_floater_init(&floater);
    floater.shape = *shape;
    REQUIRE(brine_shape_mass(*shape, &weight, &floater.mass, &error));
    return floater;
}

/* A host that moves a light raft only up and down, under cargo that it does not declare. */
static void run_laden_raft(const brine_jobs *jobs)
{
    const float step = 1.0f / 32;
    brine_sea_desc desc;
    brine_sea_desc_init(&desc);
    desc.beaufort = 2;
    desc.resolution = 16;
    brine_sea *sea = make_sea(&desc);
    brine_surface *surface = make_surface(sea, BRINE_BUOYANCY_LAYERS, jobs);
    brine_shape *raft;
    brine_floater floater = make_floater(brine_part_box(2, 0.125f, 1.5f), 16, &raft);
    for (int number = 0; number < 64; number++) {
        brine_forces forces;
        REQUIRE(brine_surface_update(surface, number * step));
        REQUIRE(brine_buoyancy(surface, NULL, &floater, step, &forces, &error));
        HASH(SUBJECT_FORCES, forces.force);
        /* The host keeps to whole 1/1024ths, so that its own sums are exact in any mode. */
        const int mass = number < 16 ? 16 : 128;
        const int change = (int)(32 * forces.force[1]) / mass - (int)(32 * floater.gravity);
        floater.velocity[1] += (float)change / 1024;
        floater.position[1] += floater.velocity[1] * step;
    }
    brine_shape_destroy(raft);
    brine_surface_destroy(surface);
    brine_sea_destroy(sea);
}

/* A slow hull's segments make waves of their own, for which the fleet's wakes have no room. */
static void run_slow_barge(const brine_jobs *jobs)
{
    brine_sea_desc desc;
    brine_sea_desc_init(&desc);
    desc.beaufort = 0;
    desc.resolution = 8;
    brine_sea *sea = make_sea(&desc);
    brine_surface *surface = make_surface(sea, BRINE_BUOYANCY_LAYERS, jobs);
    brine_wakes *wakes;
    REQUIRE(brine_wakes_create(NULL, &wakes, &error));
    REQUIRE(brine_surface_set_wakes(surface, wakes, &error));
    brine_shape *barge;
    brine_floater floater = make_floater(brine_part_box(8, 1, 2), 8192, &barge);
    floater.velocity[0] = 1.25f;
    for (int number = 0; number < 40; number++) {
        brine_forces forces;
        float height;
        floater.position[0] = 1.25 * number / 16;
        REQUIRE(brine_surface_update(surface, number / 16.0));
        REQUIRE(brine_buoyancy(surface, NULL, &floater, 1.0f / 16, &forces, &error));
        REQUIRE(brine_wakes_add_floater(wakes, &floater, &error));
        REQUIRE(brine_wakes_step(wakes, surface, 1.0 / 16, &error));
        REQUIRE(brine_query_heights(surface, NULL, (const float[]){-3, 1.25f}, 1, &height));
        HASH(SUBJECT_WORLD, height);
    }
    brine_surface_destroy(surface);
    brine_wakes_destroy(wakes);
    brine_shape_destroy(barge);
    brine_sea_destroy(sea);
}

void run_scene(const brine_jobs *jobs)
{
    memset(hashes, 1, sizeof hashes);
    run_minute(jobs);
    run_other_seas(jobs);
    run_lone_wave(jobs);
    run_laden_raft(jobs);
    run_slow_barge(jobs);
}
