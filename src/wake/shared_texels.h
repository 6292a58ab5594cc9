/* Where two windows of one level overlap. */
#ifndef BRINE_WAKE_SHARED_TEXELS_H
#define BRINE_WAKE_SHARED_TEXELS_H

#include "wake/windows.h"

typedef struct brine_shared_texels {
    int shift[2]; /**< From the first window's corner to the second's. */
    int first[2]; /**< These two are in the first window. */
    int end[2];
    float *from; /**< The second's newest plane. */
    int offset;  /**< How many floats earlier a texel is there. */
} brine_shared_texels;

static inline brine_shared_texels brine_find_shared_texels(const brine_wake_field *field,
                                                           const brine_window *window,
                                                           const brine_window *other)
{
    brine_shared_texels shared = {.from = brine_window_plane(field, other, other->newest)};
    for (int axis = 0; axis < 2; axis++) {
        const int64_t shift = other->corner[axis] - window->corner[axis];
        shared.shift[axis] = (int)BRINE_MIN(BRINE_MAX(shift, -BRINE_WAKE_GRID), BRINE_WAKE_GRID);
        shared.first[axis] = BRINE_MAX(shared.shift[axis], 0);
        shared.end[axis] = BRINE_MIN(shared.shift[axis], 0) + BRINE_WAKE_GRID;
    }
    shared.offset = shared.shift[1] * BRINE_GRID_ROW + 2 * shared.shift[0];
    return shared;
}

#endif
