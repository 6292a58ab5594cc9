/* Hulls drawn from their proportions. They head along +x, with the middle of their length at x = 0.
 */
#ifndef BRINE_TESTS_BOATS_LINES_H
#define BRINE_TESTS_BOATS_LINES_H

#include "support/support.h"

/** A round-bilged hull, with upright sides over its waterline, y = 0. Pairs are aft and forward. */
typedef struct displacement_lines {
    double length; /**< m. */
    double beam;
    double draft;
    double freeboard;
    double midship;       /**< The greatest section's area, over beam × draft. */
    double prismatic[2];  /**< Each half's volume, over that section × its length. */
    double waterplane[2]; /**< Each half's, over beam × its length. */
    bool rockered;        /**< Its keel rises to the ends, as a yacht's does. A ship's is level. */
} displacement_lines;

/** A vee of one deadrise with upright sides and transom. Its keel is at y = 0. */
typedef struct prism_lines {
    double length;
    double beam;
    double depth;    /**< From keel to deck. */
    double deadrise; /**< Degrees. */
    double bow;      /**< The length over which it rounds to a point; 0 for a flat end. */
} prism_lines;

/** A box whose flat bottom, at y = 0, slopes straight up to the deck at each end. */
typedef struct barge_lines {
    double length;
    double beam;
    double depth;
    double rakes[2]; /**< The slopes aft and forward, degrees from level. 90 is a square end. */
} barge_lines;

/** The arrays of these last until the next call of any. */
brine_part displacement_hull(const displacement_lines *lines);
brine_part prism_hull(const prism_lines *lines);
brine_part barge_hull(const barge_lines *lines);

/** Lines of these sizes with that `volume` (m³), and its centre `forward` by that part of the
 * length. */
displacement_lines ship_lines(double length, double beam, double draft, double volume,
                              double forward);
displacement_lines yacht_lines(double length, double beam, double draft, double volume,
                               double prismatic, double forward);

typedef struct boat {
    brine_shape *shape;
    brine_mass mass;
    double length;    /**< m. */
    double waterline; /**< Its y at rest, m. */
} boat;

/** Any of these may be NULL. */
brine_shape_desc fitted_with(const brine_foil *foils, size_t foil_count,
                             const brine_propeller *propeller);

/** `desc` with `hull` as its one part; with no fittings if `desc` is NULL. */
brine_shape *make_boat_shape(brine_part hull, const brine_shape_desc *desc);

/** Takes over `shape`, and gives it `mass` (kg) at (x, y) with a boat's usual gyradii. */
boat load_boat(brine_shape *shape, double mass, double x, double y);

/** The same, to float level with the water at `waterline`. */
boat load_to_waterline(brine_shape *shape, double waterline, double center_y);

brine_hydrostatics hydrostatics_of(const boat *hull);

#endif
