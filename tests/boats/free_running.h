/* Boats that run free in a world, and a helmsman for them. Angles are in degrees, and headings go
 * as a sea's directions do. */
#ifndef BRINE_TESTS_BOATS_FREE_RUNNING_H
#define BRINE_TESTS_BOATS_FREE_RUNNING_H

#include "boats/lines.h"
#include "laws/tally.h"
#include "world/fixture.h"

#define KNOT (1852.0 / 3600)

/** KVLCC2's proportions at 320 m, a canoe body of 11 m and 12 t, and a deep vee of 6 m and 1.1 t.
 */
boat make_tanker(const brine_shape_desc *fittings);
boat make_yacht(const brine_shape_desc *fittings);
boat make_speedboat(const brine_shape_desc *fittings);

/** A sea with no wind, and with one regular wave if `height` is above 0. */
brine_sea_desc still_sea(double height, double period, double direction);

/** Level at its draft at the origin, and moving ahead at `speed`. */
brine_body launch_boat(const world_fixture *fixture, const boat *hull, double heading, double speed,
                       brine_detail detail);

typedef struct attitude {
    double heading; /**< From -180 to 180. */
    double trim;    /**< With the bow up. */
    double heel;    /**< With its +z side down. */
    double ahead;   /**< Its speed along its length, m/s. */
    double speed;   /**< Over the ground. */
    double turn;    /**< How fast its heading grows, degrees a second. */
} attitude;

attitude attitude_of(const world_fixture *fixture, brine_body body);

/** Sets the rudder to come to `heading`. `response` is about how long the boat takes to answer, s.
 */
void steer(const world_fixture *fixture, brine_body body, double heading, double response);

#endif
