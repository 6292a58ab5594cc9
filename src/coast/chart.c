/* Making a chart: choosing its train's modes, and taking room for its texels. */
#include "coast/stages.h"

#include "base/elementary.h"
#include "base/hash.h"
#include "sea/description.h"
#include "sea/dispersion.h"
#include "sea/sea.h"
#include "sea/spreading.h"

/* A train's modes share the energy up to this many times the peak's frequency. */
static const double HIGHEST_RATIO = 2.0;

/* A regular wave is alone if the others have less than this part of its variance. */
static const double LONE = 0.1;

/* Keeps quotients finite, m. */
static const float LEAST_HEIGHT = 1e-6f;

static brine_carrier carrier_of(double frequency, double direction, double open_depth)
{
    const double wavenumber = brine_wavenumber(frequency, open_depth);
    return (brine_carrier){
        .frequency = frequency,
        .wavenumber = wavenumber,
        .group_speed = brine_group_speed(wavenumber, open_depth),
        .heading = {brine_cos(brine_radians(direction)), brine_sin(brine_radians(direction))},
        .open_depth = brine_is_set(open_depth) ? open_depth : 1e6,
        .sharpness = INFINITY,
        .dependency = 1.0};
}

/* The frequency (rad/s) with `share` of the train's energy below it. */
static double frequency_above(const brine_wave_system *system, double share)
{
    double low = 0.3 * system->peak;
    double high = HIGHEST_RATIO * system->peak;
    const double wanted = share * brine_share_between(system, 0.0, high);
    for (int halving = 0; halving < 14; halving++) {
        const double middle = 0.5 * (low + high);
        *(brine_share_between(system, 0.0, middle) < wanted ? &low : &high) = middle;
    }
    return 0.5 * (low + high);
}

/* From 0 to 1. */
static double random_fraction(uint64_t seed, int mode, uint64_t which)
{
    return (double)(brine_hash(brine_hash(seed, (uint64_t)mode), which) >> 11) * 0x1p-53;
}

/* Each mode has an equal share of the energy, from a slice of the frequencies and one of the
 * directions. Neighbours in frequency run to opposite sides, and the two highest, which are far
 * apart, run straightest. */
static void choose_modes(brine_chart *chart, const brine_sea *sea, const brine_wave_system *system,
                         uint64_t seed)
{
    static const int SLICES[BRINE_TRAIN_MODES] = {2, 5, 7, 0, 1, 6, 4, 3};
    double frequencies[BRINE_TRAIN_MODES];
    double mean = 0.0;
    for (int mode = 0; mode < BRINE_TRAIN_MODES; mode++) {
        const double share =
            (mode + 0.25 + 0.5 * random_fraction(seed, mode, 0)) / BRINE_TRAIN_MODES;
        frequencies[mode] = frequency_above(system, share);
        mean += frequencies[mode] / BRINE_TRAIN_MODES;
    }
    brine_carrier *carrier = &chart->carrier;
    *carrier = carrier_of(mean, system->direction, sea->desc.depth);
    carrier->sharpness =
        system->sharpness > 0.0 ? system->sharpness : brine_wind_sharpness(mean / system->peak);
    carrier->dependency = system->dependency;
    chart->mode_count = BRINE_TRAIN_MODES;
    for (int mode = 0; mode < BRINE_TRAIN_MODES; mode++) {
        const double side = (SLICES[mode] + 0.25 + 0.5 * random_fraction(seed, mode, 1)) *
                                (2.0 / BRINE_TRAIN_MODES) -
                            1.0;
        const double angle = 0.5 * brine_log((1.0 + side) / (1.0 - side)) / carrier->sharpness;
        const double sine =
            brine_lerp(side, brine_sin(brine_clamp(angle, -1.2, 1.2)), system->dependency);
        chart->detuning[mode] = (float)((frequencies[mode] - mean) / BRINE_TAU);
        chart->across[mode] = (float)(sine * carrier->wavenumber / BRINE_TAU);
        /* In a short loop, modes that share a harmonic still differ from place to place. */
        chart->harmonic[mode] = brine_wrap(brine_harmonic(&sea->clock, frequencies[mode]));
        chart->start[mode] = (float)random_fraction(seed, mode, 2);
    }
}

brine_status brine_reserve(brine_arena *arena, const brine_allocator *allocator, const char *what,
                           brine_error *error)
{
    arena->memory = brine_allocate_uncleared(allocator, arena->used);
    if (arena->memory == NULL) {
        return BRINE_FAIL(error, BRINE_ERROR_MEMORY, "out of memory: %s needs %zu bytes", what,
                          arena->used);
    }
    arena->used = 0;
    return BRINE_OK;
}

static void carve_chart(brine_chart *chart, const brine_shelf *shelf)
{
    chart->texels =
        brine_arena_take(&chart->arena, brine_shelf_nodes(shelf), sizeof *chart->texels);
    chart->clearance = brine_arena_take(
        &chart->arena, (size_t)brine_chart_tiles(shelf, 0) * (size_t)brine_chart_tiles(shelf, 1),
        sizeof(float));
    for (int axis = 0; axis < 2; axis++) {
        chart->line_clearances[axis] =
            brine_arena_take(&chart->arena, (size_t)brine_chart_tiles(shelf, axis), sizeof(float));
    }
}

brine_status brine_chart_create(const brine_shelf *shelf, const brine_allocator *allocator,
                                brine_chart **chart, brine_error *error)
{
    brine_chart *made = brine_allocate(allocator, 1, sizeof *made);
    if (made == NULL) {
        return BRINE_FAIL(error, BRINE_ERROR_MEMORY, "out of memory: a chart of the waves");
    }
    carve_chart(made, shelf);
    const brine_status status =
        brine_reserve(&made->arena, allocator, "a chart of the waves on the seabed", error);
    if (status != BRINE_OK) {
        brine_chart_destroy(made, allocator);
        return status;
    }
    carve_chart(made, shelf);
    *chart = made;
    return BRINE_OK;
}

void brine_outline_system(brine_chart *chart, const brine_sea *sea, const brine_wave_system *system,
                          double variance, uint64_t seed)
{
    choose_modes(chart, sea, system, brine_hash(seed, sea->desc.seed));
    chart->carrier.variance = variance;
    chart->carrier.height = (float)(sea->desc.amplitude * system->height) + LEAST_HEIGHT;
}

void brine_outline_regular_wave(brine_chart *chart, const brine_sea *sea,
                                const brine_regular_wave *wave, double variance)
{
    const double own = brine_square(wave->height) / 8.0;
    const double others = variance - BRINE_REGULAR_CROWDING * own;
    chart->carrier = carrier_of(BRINE_TAU / wave->period, wave->direction, sea->desc.depth);
    chart->carrier.lone = others < LONE * own;
    chart->carrier.variance = chart->carrier.lone ? own : variance;
    chart->carrier.height = (float)(4.0 * sqrt(own)) + LEAST_HEIGHT;
    chart->mode_count = 1;
}

void brine_chart_destroy(brine_chart *chart, const brine_allocator *allocator)
{
    if (chart != NULL) {
        brine_release(allocator, chart->arena.memory);
        brine_release(allocator, chart);
    }
}
