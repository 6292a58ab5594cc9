/* Windows: the waves round one source. */
#ifndef BRINE_WAKE_WINDOWS_H
#define BRINE_WAKE_WINDOWS_H

#include "wake/field.h"

enum {
    BRINE_WINDOW_CENTRE = BRINE_WAKE_GRID / 2,
    BRINE_WINDOW_RADIUS = 27 /**< A hand-over leaves nothing this far from the centre, texels. */
};

/** What a window's step and its hand-over cost, in the budget's transforms. */
#define BRINE_WINDOW_WORK 0.9f
#define BRINE_HAND_OVER_WORK 1.8f

/** A source keeps within this of its window's centre, texels. Further out it feels its own waves.
 */
#define BRINE_WINDOW_ROOM 18.0

/** The longest step of a window, in its level's units. Any step is a power of two. */
#define BRINE_LONGEST_STRIDE 8

static inline float *brine_window_plane(const brine_wake_field *field, const brine_window *window,
                                        uint32_t which)
{
    return brine_page_texels(field, window->page) + (size_t)which * BRINE_GRID_FLOATS;
}

/** Moves a window's corner to suit its aim, and gives its water the depth at `site`. */
void brine_place_window(brine_wake_field *field, const brine_wake_shore *shore,
                        brine_window *window, const double site[2],
                        brine_wake_workspace *workspace);

/** Opens a window on `level` round `centre` in `flow`, from `uptime` or its level's last tick. Its
 * water has the depth at `site`. It has no splats yet. NULL if there is no room. */
brine_window *brine_open_window(brine_wake_field *field, const brine_wake_shore *shore,
                                uint32_t level, uint32_t flow, const double centre[2],
                                const double site[2], double uptime,
                                brine_wake_workspace *workspace);

/** The time that a window has after a step of `stride` units or less. */
static inline int64_t brine_time_after(const brine_window *window, int64_t stride)
{
    return (window->times[1] / stride + 1) * stride;
}

/** The uptime (s) of a `time` in the units of `level`. */
static inline double brine_uptime_of(const brine_wake_field *field, uint32_t level, int64_t time)
{
    return ((double)time / BRINE_TICK_UNITS - brine_level_clock(field, level, 0.0)) *
           field->levels[level].tick;
}

/** Whether a window has room for `splats`. */
bool brine_window_holds(const brine_wake_field *field, const brine_window *window,
                        const brine_splats *splats);

/** Moves a window on to `time`, which is not past its level's next tick. Its source then displaces
 *  `splats`; NULL if it has none. `current` (m/s) is the water's, less its flow's. Tasks may
 *  move different windows at once. */
void brine_advance_window(brine_wake_field *field, brine_window *window, int64_t time,
                          const brine_splats *splats, const float current[2],
                          brine_wake_workspace *workspace);

/** Strikes the water at the centre of a new window, which gets waves with ∫|ψ|² = `intensity` (m⁴)
 *  and moves on by a unit. */
void brine_strike_window(brine_wake_field *field, brine_window *window, double intensity,
                         brine_wake_workspace *workspace);

/** Brings its survey up to date with its page. */
void brine_survey_window(brine_wake_field *field, const brine_window *window);

/* breaking.c */

/** Sets the losses of `count` windows that have just been handed over, from the sum of their waves.
 */
void brine_break_waves(const brine_wake_field *field, brine_window *const *windows, int count,
                       brine_wake_workspace *workspace);

/* hand_over.c */

/** At a tick of their level: each of `count` windows gives the tiles the waves that are far from
 * its aim, and moves there. At the last of their `ticks_left` they give them all, and close. They
 * are a lone window or those of one hull's segments, whose waves are moved and broken as one. */
void brine_hand_over(brine_wake_field *field, const brine_wake_shore *shore,
                     brine_window *const *windows, int count, brine_wake_workspace *workspace);

#endif
