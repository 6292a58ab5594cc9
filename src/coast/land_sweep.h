/* Going from node to node over the ground that may have a swash. */
#ifndef BRINE_COAST_LAND_SWEEP_H
#define BRINE_COAST_LAND_SWEEP_H

#include "coast/ashore.h"

/** A swash's crests run on into water that is up to this many run-ups deep, to meet the waves
 * there. */
#define BRINE_DEEPEST_BORE 2.0

enum {
    BRINE_SWEEPING_EFFORT = 3 /**< For a node that is within reach. */
};

/** From a node to its neighbour. */
typedef struct brine_land_step {
    ptrdiff_t from;
    ptrdiff_t to;
    float offset[2]; /**< Along x and z, m. */
    float length;
} brine_land_step;

/** The step to a node from the one that is `x` columns and `z` rows on from it. */
static inline brine_land_step brine_step_to(const brine_shelf *shelf, ptrdiff_t to, int x, int z)
{
    const float offset[2] = {(float)(-x * shelf->spacing[0]), (float)(-z * shelf->spacing[1])};
    return (brine_land_step){to + brine_node_at(shelf, x, z).index,
                             to,
                             {offset[0], offset[1]},
                             sqrtf(offset[0] * offset[0] + offset[1] * offset[1])};
}

/** How far the phase of `waves` goes on over a step, rad. */
static inline float brine_advance_over(const brine_chart_texel *waves, const brine_land_step *step)
{
    return waves->wave_vector[0] * step->offset[0] + waves->wave_vector[1] * step->offset[1];
}

static inline bool brine_may_have_swash(const brine_charting *work, ptrdiff_t index)
{
    return brine_is_ashore(work, index)
               ? brine_can_reach(work, index, BRINE_SHORE_GAIN)
               : work->shelf->depth[index] < BRINE_DEEPEST_BORE * work->run_up;
}

typedef void brine_step_visitor(const brine_charting *work, const brine_land_step *step);

/** One row of a chamfer transform over the nodes that may have a swash, forward and then back. */
static inline bool brine_sweep_land(brine_charting *work, int step, brine_step_visitor *visit)
{
    static const int BEHIND[4][2] = {{-1, 0}, {0, -1}, {-1, -1}, {1, -1}};
    const brine_shelf *shelf = work->shelf;
    const int columns = shelf->counts[0];
    const int way = step < shelf->counts[1] ? 1 : -1;
    const int row = step % shelf->counts[1];
    const ptrdiff_t first = brine_swept_node(shelf, 1 - way, 0, row).index;
    brine_land_step from_behind[4];
    for (int side = 0; side < 4; side++) {
        from_behind[side] = brine_step_to(shelf, 0, way * BEHIND[side][0], way * BEHIND[side][1]);
    }
    for (int column = 0; column < columns; column++) {
        const ptrdiff_t own = first + (ptrdiff_t)way * column;
        if (!brine_may_have_swash(work, own)) {
            continue;
        }
        work->effort += BRINE_SWEEPING_EFFORT;
        for (int side = 0; side < 4; side++) {
            const int at = column + BEHIND[side][0];
            if (at >= 0 && at < columns && row + BEHIND[side][1] >= 0) {
                from_behind[side].from += own - from_behind[side].to;
                from_behind[side].to = own;
                visit(work, &from_behind[side]);
            }
        }
    }
    return step + 1 < 2 * shelf->counts[1];
}

#endif
