/* Foam, on its own clock. Its memory ends outright, so running that many ticks up to a time gives
 * the very foam of a run that has been stepping for ever. */
#ifndef BRINE_SURFACE_FOAM_H
#define BRINE_SURFACE_FOAM_H

#include <brine/surface.h>

#include "sea/waves.h"
#include "surface/foam_cascade.h"

typedef struct brine_foam {
    double interval;        /**< Between ticks, in seconds of sea time. */
    int64_t ticks_per_loop; /**< 0 without a loop. It counts the two at a seam. */
    int parts;              /**< As in brine_foam_cascade. If it is over 1, the loop has a seam. */
    double usual_decay;     /**< Of a trail at a falloff of 1, in deviations a second. */
    float decay;            /**< Of a trail in one tick, in deviations. */
    int memory;             /**< Ticks after which a trail has forgotten everything. */
    int frame_count;        /**< Ticks whose frames are kept, for going back. */
    int tick_limit;

    bool running;
    int64_t first;          /**< The tick that the trails were last cleared for. */
    int64_t last;           /**< The latest tick that they have had. */
    int64_t faded;          /**< The tick that they have decayed to. */
    int64_t first_frame;    /**< Every tick from this to the last had its frame written. */
    brine_weather *history; /**< The weather of the last `memory` + `frame_count` ticks. */
    uint64_t revision;      /**< Of the timeline that the history is from. */

    brine_waves waves; /**< Their amplitudes are turned into compression in place. */
    bool breaking;
    bool new_windrows;
    float *scratch;
    size_t scratch_floats; /**< For each of `share_count` threads. */
    int share_count;
    brine_whitecap_rule rules[BRINE_MAX_CASCADES];
    brine_foam_cascade cascades[BRINE_MAX_CASCADES];
} brine_foam;

void brine_foam_carve(brine_foam *foam, const brine_sea *sea, const brine_surface_desc *desc,
                      brine_arena *arena);

void brine_foam_fill(brine_foam *foam, const brine_sea *sea);

/** Brings the cascades' grids to `time`, and returns the ticks still owed under the limit. */
int brine_foam_update(brine_foam *foam, const brine_sea *sea, const brine_foam_loan *lent,
                      double time);

#endif
