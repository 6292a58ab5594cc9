/* Water with wakes on it, and a carriage that moves a host's floater through that. */
#ifndef BRINE_TESTS_WAKE_POND_H
#define BRINE_TESTS_WAKE_POND_H

#include "boats/lines.h"
#include "support/water.h"

typedef struct pond {
    brine_sea *sea;
    brine_surface *surface;
    brine_wakes *wakes;
    brine_world *world; /**< Its bodies make the wakes too. */
    double time;
} pond;

/** With no wind, and maps so small that an update costs nothing. */
brine_sea_desc still_water(void);

/** `wakes` may be NULL, for the defaults. */
pond open_pond(brine_sea_desc sea, const brine_wakes_desc *wakes);
void close_pond(pond *tank);

/** Takes one step with `floater`, which may be NULL, where it is. */
void step_pond(pond *tank, brine_floater *floater, double step);

/** Steps of a thirtieth of a second, with no floater. */
void run_pond(pond *tank, double seconds);

double height_at(const pond *tank, double x, double z);

/** The greatest size of the height at `count` places from (x, z), `dx` and `dz` apart. */
double highest_along(const pond *tank, double x, double z, double dx, double dz, int count);

/** Wigley's parabolic hull, a tenth as wide as it is long and a sixteenth as deep, loaded to y = 0.
 */
boat wigley_hull(double length);

/** One hull of `parts`, loaded to y = 0. `propeller` may be NULL. */
boat join_parts(const brine_part *parts, size_t count, const brine_propeller *propeller,
                double length);

/** A floater of `hull`, at rest on its waterline. */
brine_floater floater_of(const boat *hull);

/** Tows it at `speed` for `distance` on a `heading` (rad, from x toward z), to end at (x, z). */
void tow_to(pond *tank, const boat *hull, double speed, double heading, double distance, double x,
            double z);

brine_body drop_body(pond *tank, const brine_shape *shape, float density, double x, double y,
                     double z);

brine_body_state body_state(const pond *tank, brine_body body);

#endif
