/* Where a chart's swash goes, once it has been carried over the land. */
#ifndef BRINE_COAST_ASHORE_H
#define BRINE_COAST_ASHORE_H

#include "coast/stages.h"

/** No swash runs on once the chart's depth has fallen by this many times its waves' height. That is
 *  nearly twice as far as it goes in the chart's own weather, as the chart serves rougher too. */
#define BRINE_FURTHEST_FALL 2.0f

/** What a node's `heap_place` holds in the water. On land it is one more for each step from the
 *  nearest water. */
#define BRINE_NODE_WATER 1u

/** Whether waves with a `gain` may get as far as a node. */
static inline bool brine_can_reach(const brine_charting *work, ptrdiff_t index, float gain)
{
    return BRINE_FURTHEST_FALL * gain * work->carrier.height >
           brine_maxf(-work->texels[index].depth, 0.0f);
}

/** Whether a node's swash gets there, and over the highest of its ground. */
static inline bool brine_is_awash(const brine_charting *work, ptrdiff_t index)
{
    const float gain = work->texels[index].gain;
    return brine_can_reach(work, index, gain) &&
           -work->shelf->least_depth[index] < work->run_up * sqrtf(gain);
}

/** Water that a swash has run on into counts as ashore. */
static inline bool brine_is_ashore(const brine_charting *work, ptrdiff_t index)
{
    return work->heap_place[index] != BRINE_NODE_WATER;
}

#endif
