/* One cascade's foam. It lives in a frame that drifts with the current.
 *
 * In a loop that frame ends up some whole texels from where it began. So the loop has a seam: its
 * last tick is at its end, and the next is at the same time, with the trails moved to the first
 * frame. */
#ifndef BRINE_SURFACE_FOAM_CASCADE_H
#define BRINE_SURFACE_FOAM_CASCADE_H

#include "sea/sea.h"
#include "surface/foam_kernels.h"
#include "surface/transform.h"

typedef struct brine_foam_cascade {
    const brine_band *band;
    float *squeeze; /**< Each mode's compression for a metre of the maps' amplitude. */
    int32_t *phase; /**< As the band's, for this frame and resolution. */
    int32_t *harmonic;
    int32_t *windrow_harmonic; /**< Only with a seam; without, they drift with the frame. */
    /** It drifts by whole such parts of its tile, and its instants are of a period that is this
     *  many times the clock's. */
    int parts;
    int32_t drift[2]; /**< Those parts, along x and z in the clock's period. */

    float *amplitude;     /**< Of compression; set by brine_foam_cascade_set_modes. */
    float scale;          /**< Turns compression into standard deviations, the unit of trails. */
    float *windrow_modes; /**< Their amplitudes, set likewise. */
    float *windrows;      /**< As rows of texels. */
    brine_trails trails;
    float *frames;        /**< The crest, white foam and churn of the last few ticks. */
    brine_grid grid;      /**< Those at the surface's time. */
    brine_grid unshifted; /**< The same before the current's shift, if there is one. */
} brine_foam_cascade;

void brine_foam_cascade_carve(brine_foam_cascade *cascade, const brine_sea *sea, int index,
                              int frame_count, int parts, brine_arena *arena);

void brine_foam_cascade_fill(brine_foam_cascade *cascade, const brine_sea *sea);

/** How much each mode counts toward foam. */
typedef struct brine_foam_weighting {
    double knee;            /**< The wavenumber (rad/m) either side of which waves fade. */
    double wind_direction;  /**< Degrees. */
    double least_deviation; /**< Of compression; no mode has less than an even share of it. */
} brine_foam_weighting;

/** Takes over `amplitude`, which holds the maps' amplitudes, and turns it into compression. Sets
 *  the windrows' modes too. */
brine_compression brine_foam_cascade_set_modes(brine_foam_cascade *cascade, const brine_sea *sea,
                                               float *amplitude,
                                               const brine_foam_weighting *weighting,
                                               brine_isa isa);

/** Forgets all foam. */
void brine_foam_cascade_clear(const brine_foam_cascade *cascade);

/** Floats in which a thread makes strips of compression. */
static inline size_t brine_foam_scratch(int resolution)
{
    return brine_field_scratch(resolution) + BRINE_FFT_ROWS * brine_grid_pitch(resolution);
}

/** The threads, plans and working memory that a surface lends its foam. */
typedef struct brine_foam_loan {
    const brine_jobs *jobs;
    const brine_transforms *transforms;
    const brine_workspace *workspaces;
    int workspace_count;
} brine_foam_loan;

/** What a cascade works with. */
typedef struct brine_foam_workers {
    brine_foam_loan lent;
    float *scratch; /**< brine_foam_scratch for each of `share_count` threads. */
    int share_count;
} brine_foam_workers;

enum {
    BRINE_MOST_TICKS_AT_ONCE = 8
};

/** Steps of the foam's clock in one weather. */
typedef struct brine_foam_ticks {
    int count;
    brine_instant instants[BRINE_MOST_TICKS_AT_ONCE];
    /** Trails are kept as they will be at the next frame. They fade by `decay` before these ticks,
     * and each tick's foam has faded by its own of `decays` by then. Both are in deviations. */
    float decay;
    float decays[BRINE_MOST_TICKS_AT_ONCE];
    bool past_seam; /**< Whether the first is the second of a seam's two. */
    bool breaking;  /**< Whether any foam is born. */
    brine_spreading spreading;
    int frame;         /**< The one to write after the last tick, or −1 for none. */
    bool new_windrows; /**< Whether their modes have changed since a frame was last written. */
} brine_foam_ticks;

void brine_foam_cascade_tick(const brine_foam_cascade *cascade, const brine_foam_ticks *ticks,
                             const brine_whitecap_rule *rule, const brine_foam_workers *workers);

/** A time between two ticks. */
typedef struct brine_foam_blend {
    brine_instant instant;
    int earlier; /**< Frames. */
    int later;
    float fraction;
    float offset; /**< Added to every value. */
} brine_foam_blend;

/** Fills the cascade's grid. */
void brine_foam_cascade_blend(const brine_foam_cascade *cascade, const brine_foam_blend *blend,
                              const brine_foam_workers *workers);

#endif
