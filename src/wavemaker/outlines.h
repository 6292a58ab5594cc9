/* Where a source meets the surface, traced from its immersed stacks. */
#ifndef BRINE_WAVEMAKER_OUTLINES_H
#define BRINE_WAVEMAKER_OUTLINES_H

#include "wavemaker/wavemaker.h"

/** Of one piece of a waterline. Places are from its shape's origin, in the world's axes. */
typedef struct brine_outline {
    float3 corners[BRINE_OUTLINE_CORNERS];
    float3 middle;
    float draft; /**< The mean, m. */
    float half_width;
    /** A bit for each side, from its corner to the next, that faces into a ring or a bay. The water
     *  there goes along with the body. */
    uint32_t sheltered;
} brine_outline;

typedef struct brine_outlines {
    int count;
    brine_outline of[BRINE_MOST_WATERLINES]; /**< The first is zeroed if there are none. */
} brine_outlines;

/** For a body at `rotation`, whose water is at `height` over its origin (m). */
brine_outlines brine_trace_outlines(const brine_stacks *stacks,
                                    const brine_stack_immersion *immersion, const float rotation[4],
                                    float height);

#endif
