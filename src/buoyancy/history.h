/* What a floater carries from one call to the next: the water's past, and what it takes to find
 * the loads that the host's contacts and joints add after each call. */
#ifndef BRINE_BUOYANCY_HISTORY_H
#define BRINE_BUOYANCY_HISTORY_H

#include "base/vector.h"
#include "buoyancy/reaction.h"

/** One call of brine_buoyancy. Six-vectors are as in brine_forces. It has no padding. */
typedef struct brine_call {
    uint64_t shape_hash;
    double time;
    double position[3]; /**< From the world's origin. */
    float rotation[4];
    float velocity[6];
    float step; /**< 0 if there was no such call. */

    float pace; /**< The longest of the recent steps, s. */

    float found_load[6];    /**< What the host added unseen in the step before. */
    float expected_load[6]; /**< What it is taken to add in this one. */
    float recoil[6];        /**< What the water takes back of the velocity that surprises gave. */

    /* At the end of this step. */
    float expected_velocity[6];
    float carried[21]; /**< The water's resistance to a blow, kg and kg m²: a lower triangle by
                          rows. */
    brine_past past;
    float padding;
} brine_call;

/** The inside of a brine_floater_history. */
typedef struct brine_history {
    brine_call latest;
    brine_call earlier; /**< In case the latest is made again. */
} brine_history;

/** Whether a body that is `shift` (m) and a turn from one rotation to the other away from where it
 *  should be has only been nudged, as by an engine's correction of an overlap. `reach` (m) and
 *  `turn` (rad) are allowed besides. */
bool brine_is_nudge(const brine_shape *shape, vec3 shift, const float from[4], const float to[4],
                    double reach, double turn);

/** Starts `history->latest` for a call on `floater`, whose position is from the world's origin, and
 *  gives it the past if the pose follows from the last call's. */
void brine_history_open(brine_history *history, const brine_floater *floater, double time,
                        float step);

/** Finishes it, with the `loads` that came of its recoil and its expected load in water of
 * `density`. */
void brine_history_close(brine_history *history, const brine_loads *loads, float density);

#endif
