/* The list of benchmarks, and what they share to set up and run. */
#include "bench/bench.h"

#define BUOYANCY_AND_FOAM .layers = (BRINE_BUOYANCY_LAYERS | BRINE_LAYER_FOAM)
#define FULL_STEP BUOYANCY_AND_FOAM, .depth = 1
#define FLOATING .layers = BRINE_BUOYANCY_LAYERS
#define BAKING .yardstick = 1024, .beaufort = 7
#define SWEEP .sweep = true
#define BOATING SWEEP, FLOATING, .beaufort = 2
#define STEEP .sweep = true, .beaufort = 8, .choppiness = 1.5f, .count = 10000

const bench_case bench_cases[] = {
    {"frame", bench_frame, .beaufort = 3},
    {"step", bench_step, .layers = BRINE_LAYER_DISPLACEMENT},
    {"step/turning-wind", bench_step, .turning = true},
    {"step/buoyancy-and-foam", bench_step, FULL_STEP},
    {"step/tile-256", bench_step, .yardstick = 256, .resolution = 256},
    {"create", bench_create, .layers = BRINE_LAYER_DISPLACEMENT},
    {"heights", bench_heights, .count = 100000},
    {"hull", bench_hull, FLOATING, .yardstick = 256, .count = 10},
    {"bodies", bench_bodies, FLOATING, .count = 10000},
    {"bake", bench_bake, BAKING},
    {"baseline/step", bench_baseline_step, .layers = BRINE_LAYER_DISPLACEMENT},
    {"baseline/heights", bench_baseline_heights, .count = 10000, .iterations = 4},

    {"frame/lean", bench_frame, SWEEP, .beaufort = 3, .lean = true},

    {"step/high", bench_step, SWEEP, .quality = BRINE_QUALITY_HIGH},
    {"step/extreme", bench_step, SWEEP, .quality = BRINE_QUALITY_EXTREME},
    {"step/foam", bench_step, SWEEP, .layers = BRINE_LAYER_FOAM},
    {"step/motion", bench_step, SWEEP, .layers = BRINE_LAYER_MOTION, .depth = 1},
    {"step/buoyancy-and-foam/unread", bench_step, SWEEP, BUOYANCY_AND_FOAM},
    {"step/buoyancy-and-foam/deep", bench_step, SWEEP, BUOYANCY_AND_FOAM, .depth = 300},
    {"step/buoyancy-and-foam/turning-wind", bench_step, SWEEP, FULL_STEP, .turning = true},
    {"step/buoyancy-and-foam/error-0.1", bench_step, SWEEP, FULL_STEP, .max_error = 0.1f},
    {"step/buoyancy-and-foam/threads-2", bench_step, SWEEP, FULL_STEP, .threads = 2},

    {"heights/count-1", bench_heights, SWEEP, .count = 1},
    {"heights/count-100", bench_heights, SWEEP, .count = 100},
    {"heights/count-10000", bench_heights, SWEEP, .count = 10000},
    {"heights/count-1000000", bench_heights, SWEEP, .count = 1000000},
    {"heights/threads-2", bench_heights, SWEEP, .count = 100000, .threads = 2},
    {"heights/warm", bench_heights, SWEEP, .count = 100000, .warm = true},
    {"heights/high", bench_heights, SWEEP, .count = 100000, .quality = BRINE_QUALITY_HIGH},
    {"heights/extreme", bench_heights, SWEEP, .count = 100000, .quality = BRINE_QUALITY_EXTREME},
    {"heights/medium", bench_heights, SWEEP, .count = 100000, .level = BRINE_SOLVER_MEDIUM},
    {"heights/coarse", bench_heights, SWEEP, .count = 100000, .level = BRINE_SOLVER_COARSE},
    {"heights/force-8", bench_heights, SWEEP, .count = 100000, .beaufort = 8},
    {"heights/force-8/error-0.05", bench_heights, SWEEP, .count = 100000, .beaufort = 8,
     .max_error = 0.05f},
    {"heights/force-8/error-0.5", bench_heights, SWEEP, .count = 100000, .beaufort = 8,
     .max_error = 0.5f},
    {"heights/force-8/error-2", bench_heights, SWEEP, .count = 100000, .beaufort = 8,
     .max_error = 2},
    {"heights/folding", bench_heights, SWEEP, .count = 10000, .beaufort = 9, .choppiness = 2.5f},

    {"solver/auto", bench_heights, STEEP},
    {"solver/newton", bench_heights, STEEP, .method = BRINE_SOLVER_NEWTON},
    {"solver/search-stretched", bench_heights, STEEP, .method = BRINE_SOLVER_SEARCH},
    {"solver/search-square", bench_heights, STEEP, .method = BRINE_SOLVER_SEARCH, .stretch = 1},
    {"solver/search-stretched/coarse", bench_heights, STEEP, .method = BRINE_SOLVER_SEARCH,
     .level = BRINE_SOLVER_COARSE},
    {"solver/search-square/coarse", bench_heights, STEEP, .method = BRINE_SOLVER_SEARCH,
     .stretch = 1, .level = BRINE_SOLVER_COARSE},
    {"solver/fixed-point-4", bench_fixed_point, STEEP, .iterations = 4},
    {"solver/fixed-point-8", bench_fixed_point, STEEP, .iterations = 8},
    {"solver/fixed-point-16", bench_fixed_point, STEEP, .iterations = 16},

    {"hull/count-100", bench_hull, SWEEP, FLOATING, .yardstick = 256, .count = 100},
    {"bodies/count-1000", bench_bodies, SWEEP, FLOATING, .count = 1000},
    {"bodies/count-100000", bench_bodies, SWEEP, FLOATING, .count = 100000},
    {"bodies/threads-2", bench_bodies, SWEEP, FLOATING, .count = 10000, .threads = 2},
    {"bodies/one-viewer", bench_bodies, SWEEP, FLOATING, .count = 10000, .viewer = true},
    {"bake/threads-2", bench_bake, SWEEP, BAKING, .threads = 2},

    {"coast/step", bench_coast, SWEEP},
    {"coast/step/turning-wind", bench_coast, SWEEP, .turning = true},
    {"coast/heights", bench_coast, SWEEP, .count = 20000},
    {"coast/heights/warm", bench_coast, SWEEP, .count = 20000, .warm = true},
    {"coast/heights/beside", bench_coast, SWEEP, .count = 20000, .beside = true},
    {"coast/step/new-weather", bench_coast_change, SWEEP},
    {"coast/create", bench_coast_create, SWEEP},

    {"wakes/boats-0", bench_wakes, BOATING},
    {"wakes/boats-1", bench_wakes, BOATING, .count = 1},
    {"wakes/boats-16", bench_wakes, BOATING, .count = 16},
    {"wakes/heights", bench_wake_heights, BOATING, .count = 1},
    {"wakes/heights/beside", bench_wake_heights, BOATING, .count = 1, .beside = true},
    {0}};

void *bench_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL) {
        cli_note("out of memory");
        exit(CLI_EXIT_FAILED);
    }
    return memory;
}

void bench_scatter(float *xz, size_t count, double side)
{
    unsigned short seed[3] = {1, 2, 3};
    for (size_t index = 0; index < 2 * count; index++) {
        xz[index] = (float)(side * (erand48(seed) - 0.5));
    }
}

brine_batch bench_batch(const float *xz, size_t count)
{
    brine_batch batch;
    brine_batch_init(&batch);
    batch.count = count;
    batch.x = (brine_input){xz, 2 * sizeof *xz};
    batch.z = (brine_input){xz + 1, 2 * sizeof *xz};
    return batch;
}

static brine_status make_fixture(bench_fixture *fixture, brine_error *error)
{
    const bench_case *benchmark = fixture->benchmark;
    /* A quarter turn, slow enough to outlast any run. */
    brine_weather turned = brine_weather_keyframe(1e4);
    turned.wind_direction = 120.0f;

    brine_sea_desc sea;
    brine_sea_desc_init(&sea);
    sea.beaufort = benchmark->beaufort > 0.0f ? benchmark->beaufort : 6.0f;
    sea.wind_direction = 30.0f;
    sea.choppiness = benchmark->choppiness > 0.0f ? benchmark->choppiness : sea.choppiness;
    sea.quality = benchmark->quality;
    sea.resolution = benchmark->resolution > 0 ? benchmark->resolution : sea.resolution;
    sea.weather = &turned;
    sea.weather_count = benchmark->turning ? 1 : 0;
    CLI_TRY(brine_sea_create(&sea, &fixture->sea, error));

    brine_surface_desc surface;
    brine_surface_desc_init(&surface);
    surface.layers = benchmark->layers;
    surface.jobs = fixture->jobs;
    surface.max_error = benchmark->run == bench_step ? benchmark->max_error : 0.0f;
    CLI_TRY(brine_surface_create(fixture->sea, &surface, &fixture->surface, error));
    return brine_surface_update(fixture->surface, 0.0);
}

brine_status bench_run(const bench_case *benchmark, double seconds, bench_result *result,
                       brine_error *error)
{
    bench_fixture fixture = {.benchmark = benchmark,
                             .seconds = seconds,
                             .jobs.threads = benchmark->threads > 0 ? benchmark->threads : 1};
    *result = (bench_result){.benchmark = benchmark};
    brine_status status = make_fixture(&fixture, error);
    if (status == BRINE_OK) {
        status = benchmark->run(&fixture, result, error);
    }
    brine_surface_destroy(fixture.surface);
    brine_sea_destroy(fixture.sea);
    return status;
}
