/* A body as wakes see it: a grid of upright stacks, each cut into slabs by its volume. */
#ifndef BRINE_WAVEMAKER_STACKS_H
#define BRINE_WAVEMAKER_STACKS_H

#include <brine/hull.h>

#include "base/vector.h"
#include "wake/field.h"

enum {
    BRINE_MAX_STACKS = BRINE_MAX_SPLATS,
    BRINE_MOST_STATIONS = 25,
    BRINE_SLABS = 6,
    BRINE_STACK_BINS = 128 /**< Levels at which a stack's volume is measured. */
};

/** The part of a stack's volume that is under each slab. Boats float on the lowest. */
#define BRINE_SLAB_BORDERS                                     \
    {                                                          \
        0.0f, 1.0f / 24, 1.0f / 8, 1.0f / 4, 0.45f, 0.7f, 1.0f \
    }

/** Its axes are along, across and up. Each is one of the shape's, and up may be reversed. Stacks
 *  go across, station after station. */
typedef struct brine_stacks {
    uint32_t along; /**< Which of the shape's axes each is. */
    uint32_t up;
    uint32_t inverted;
    uint32_t counts[2];                               /**< Along, and across. */
    float lowest[2];                                  /**< The grid's corner, m. */
    float cell[2];                                    /**< m. */
    float volume[BRINE_MAX_STACKS];                   /**< m³. */
    float place[2][BRINE_MAX_STACKS];                 /**< Of each one's centroid, m. */
    float borders[BRINE_SLABS + 1][BRINE_MAX_STACKS]; /**< How far up each slab starts, m. */
} brine_stacks;

/** The memory that stacking works in. */
typedef struct brine_stacking {
    /** The second differences of the volume under each level. */
    double bins[BRINE_MAX_STACKS][BRINE_STACK_BINS + 2];
    double moments[BRINE_MAX_STACKS][2];
} brine_stacking;

static inline uint32_t brine_stack_count(const brine_stacks *stacks)
{
    return stacks->counts[0] * stacks->counts[1];
}

static inline float brine_stacks_size(const brine_stacks *stacks, int axis)
{
    return stacks->cell[axis] * (float)stacks->counts[axis];
}

/** Writes the directions of along, across and up in the world, for a body at `rotation`. */
void brine_stack_axes(const brine_stacks *stacks, const float rotation[4], float3 axes[3]);

/** Stacks all of a shape, along the axis that is most nearly upright at `rotation`. */
void brine_stack_whole(const brine_shape_info *shape, const float rotation[4], brine_stacks *whole,
                       brine_stacking *work);

/** Stacks one `segment` of its length more finely, with the axes of the `whole`. */
void brine_stack_segment(const brine_shape_info *shape, const brine_stacks *whole, uint32_t segment,
                         brine_stacks *stacks, brine_stacking *work);

#endif
