/* The benchmarks. Each times one piece of work through the public API, and then measures the error
 * of what it timed. Times are given in yardsticks: Y(n) is the time of one FFTW transform of n²,
 * measured in the same run. */
#ifndef BRINE_BENCH_BENCH_H
#define BRINE_BENCH_BENCH_H

#include "base/vector.h"
#include "cli.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

typedef struct bench_case bench_case;

/** A measured number. */
typedef struct bench_figure {
    const char *unit; /**< As "mm RMS in height"; NULL if there is no figure. */
    double value;
} bench_figure;

typedef struct bench_result {
    const bench_case *benchmark;
    int runs;
    double median;        /**< s. */
    double percentile_99; /**< s. */
    double yardstick;     /**< s. */
    double items;         /**< Done in a run, for a case that is given as a rate; else 0. */
    bench_figure error;
    bench_figure note;
} bench_result;

/** What a case runs on. bench_run makes the sea, and a surface at time 0. */
typedef struct bench_fixture {
    const bench_case *benchmark;
    double seconds; /**< How long to time it for. */
    brine_jobs jobs;
    brine_sea *sea;
    brine_surface *surface;
} bench_fixture;

typedef brine_status bench_function(const bench_fixture *fixture, bench_result *result,
                                    brine_error *error);

/** Fields left 0 take the library's defaults; the wind is force 6, and the yardstick Y(128). */
struct bench_case {
    const char *name;
    bench_function *run;
    bool sweep;    /**< Run only on request. */
    int yardstick; /**< The n of Y(n). */
    int threads;

    float beaufort;
    float choppiness;
    brine_quality quality;
    int resolution;
    bool turning; /**< Whether the wind is turning. */
    unsigned layers;
    float depth; /**< Down to which each step's motion is read, m. */

    int count; /**< Points in a batch, hulls or bodies. */
    float max_error;
    brine_solver_level level;
    brine_solver_method method;
    float stretch;
    int iterations;
    bool warm;   /**< Whether queries start from the last frame's answers. */
    bool viewer; /**< Whether the world has a viewer, so that far bodies tick less often. */
    bool beside; /**< Whether points are in the open water beside a seabed or a wake. */
    bool lean;   /**< Whether a game spends less on its debris and its wakes. */
};

/** Ended by a case with no name. */
extern const bench_case bench_cases[];

bench_function bench_step, bench_create, bench_heights, bench_fixed_point, bench_hull, bench_bodies,
    bench_bake;
bench_function bench_coast, bench_coast_change, bench_coast_create;
bench_function bench_wakes, bench_wake_heights;
bench_function bench_frame;
bench_function bench_baseline_step, bench_baseline_heights;

brine_status bench_run(const bench_case *benchmark, double seconds, bench_result *result,
                       brine_error *error);

/** The side of the transform that a case is measured against. */
static inline int bench_yardstick_size(const bench_case *benchmark)
{
    return benchmark->yardstick > 0 ? benchmark->yardstick : 128;
}

/** Gives `count` zeroed elements, or ends the program. */
void *bench_allocate(size_t count, size_t size);

/** Fills `xz` with `count` points scattered at random over a square of `side` metres. */
void bench_scatter(float *xz, size_t count, double side);

/** A batch on packed (x, z) pairs, with no outputs yet. */
brine_batch bench_batch(const float *xz, size_t count);

/** The error of the first 10,000 `heights` at `xz`, against an exact solve on the maps of
 * `surface`. */
bench_figure bench_height_error(const brine_surface *surface, const float *xz,
                                const float *heights);

/* ---- props.c ---- */

#define BENCH_MAP_SIZE 4096.0     /**< m. */
#define BENCH_ISLAND_RADIUS 300.0 /**< m. */
#define BENCH_ISLAND_SLOPE 0.04

/** Gives `desc` a conical island on a bed 60 m deep. Returns its heights, to be freed. */
float *bench_lay_island(brine_sea_desc *desc);

/** A boat of 6 m with a vee bottom, a rudder and a propeller. */
brine_status bench_make_runabout(brine_shape **shape, brine_error *error);

/** Adds one at full throttle. */
brine_status bench_launch_runabout(brine_world *world, const brine_shape *shape,
                                   const brine_motion *start, brine_body *body, brine_error *error);

/* ---- timing.c ---- */

/** Work to time. `prepare`, if any, goes before each run and is not timed. */
typedef struct bench_work {
    void (*prepare)(void *context);
    void (*run)(void *context);
    void *context;
} bench_work;

/** Times `work` and the yardstick by turns, and fills in their part of `result`. */
void bench_time(const bench_fixture *fixture, bench_work work, bench_result *result);

/** The same, for `count` frames that differ. `take` takes one, and returns its time (s). The note
 * is their mean. */
void bench_time_frames(const bench_fixture *fixture, double (*take)(void *context), void *context,
                       int count, bench_result *result);

/** For runs that could not be interrupted, so the yardstick follows them. Sorts `seconds`. */
void bench_record_times(const bench_fixture *fixture, double *seconds, int count,
                        bench_result *result);

/* ---- reference.c ---- */

/** A sea's modes at one time, to sum in double precision. */
typedef struct bench_modes {
    brine_mode *modes; /**< To be freed. */
    size_t count;
} bench_modes;

brine_status bench_modes_at(const brine_sea *sea, double time, bench_modes *modes,
                            brine_error *error);

/** Where the modes move the rest point (x, z). `as_mapped` gives what a texel there holds. */
vec3 bench_sum_displacement(bench_modes modes, double x, double z, bool as_mapped);

/** The velocity at (x, y, z) in deep water, by linear theory. */
vec3 bench_sum_velocity(bench_modes modes, double x, double y, double z);

/** The height of the surface's maps above (x, z), solved in double precision from `rest`. */
double bench_exact_height(const brine_surface *surface, double x, double z, const float rest[2]);

/* ---- report.c ---- */

typedef struct bench_report {
    const bench_result *results;
    /** Each result's ratio to the yardstick in a saved run, or NaN; NULL with no saved run. */
    const double *earlier;
    size_t count;
} bench_report;

/** `json` is the caller's to delete. */
brine_status bench_read_json(const char *path, cJSON **json, brine_error *error);

/** Reads the ratios of the cases in `results` from the JSON of a saved run. */
brine_status bench_read_saved(const char *path, const bench_result *results, size_t count,
                              double *ratios, brine_error *error);

void bench_print_table(const bench_report *report);
void bench_print_json(const bench_report *report);

#endif
