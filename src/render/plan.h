/* A model's waterline seen from above on a coarse grid, to part it into convex pieces. */
#ifndef BRINE_RENDER_PLAN_H
#define BRINE_RENDER_PLAN_H

#include "render/shading.h"

/** Along each side. Places are in cells, and keep out of those at the edges. */
#define BRINE_PLAN_CELLS 32

/** Each row has a bit for each cell. */
typedef struct brine_plan {
    uint32_t walls[BRINE_PLAN_CELLS];  /**< The waterline passes through these. */
    uint32_t floors[BRINE_PLAN_CELLS]; /**< Some of the model is under the water in these. */
    float cell[2];                     /**< m. */
} brine_plan;

/** The columns, and the rows, from `first` to `last`. */
typedef struct brine_plan_box {
    int first[2];
    int last[2];
} brine_plan_box;

#define BRINE_WHOLE_PLAN ((brine_plan_box){{0, 0}, {BRINE_PLAN_CELLS - 1, BRINE_PLAN_CELLS - 1}})

/** How many steps from `from` to `to` miss no cell. */
static inline int brine_plan_steps(float2 from, float2 to)
{
    return 1 + (int)(fabsf(to.x - from.x) + fabsf(to.y - from.y));
}

/** Returns whether the wall reaches a cell that had none. */
bool brine_plan_add_wall(brine_plan *plan, float2 from, float2 to);
void brine_plan_add_floor(brine_plan *plan, const float2 corners[3]);

/** Writes up to `capacity` boxes, in each of which the waterline is nearly convex, and returns how
 *  many. `capacity` is from 1 to BRINE_MAX_WATERLINES. */
size_t brine_plan_part(const brine_plan *plan, brine_plan_box *boxes, size_t capacity);

#endif
