/* Random bodies, each made from a seed. They head along +x, and are symmetric about z = 0. */
#ifndef BRINE_TESTS_LAWS_SPECIMEN_H
#define BRINE_TESTS_LAWS_SPECIMEN_H

#include "support/support.h"

#include <brine/hull.h>

typedef enum specimen_kind {
    KIND_BOX, /**< From a cube to a barge. */
    KIND_WIGLEY,
    KIND_BALL,
    KIND_PLANK,
    KIND_CATAMARAN,
    KIND_UPRIGHT_CYLINDER,
    KIND_SHEET,
    KIND_DECKHOUSE, /**< A Wigley hull that carries one. */
    KIND_LYING_CYLINDER,
    KIND_COUNT
} specimen_kind;

#define ONLY(kind) (1U << (kind))
#define ALL_KINDS (ONLY(KIND_COUNT) - 1)
#define SHIP_KINDS (ONLY(KIND_WIGLEY) | ONLY(KIND_CATAMARAN) | ONLY(KIND_DECKHOUSE))

/** What to draw from. Each pair is the least and the most. */
typedef struct specimen_range {
    unsigned kinds;
    double length[2];  /**< The longest side, m. Sheets, planks and the like stop short of it. */
    double density[2]; /**< kg/m³. */
    double ballast[2]; /**< The centre of mass's depth below the centroid, over the height. */
    bool upright;      /**< Only bodies that float level, and right themselves from 60°. */
    bool foils;        /**< Slender bodies, with a rudder as their first foil and a skeg. */
} specimen_range;

typedef struct specimen {
    specimen_kind kind;
    double length;  /**< The longest side, m. */
    float sizes[3]; /**< Of the solid, or of one bare hull, m. */
    float spacing;  /**< Between a catamaran's centre lines, m. */
    float house[3]; /**< A deckhouse's sizes, m. */
    bool foils;
    brine_shape *shape;
    brine_mass mass;
    double waterline;          /**< If drawn `upright`: its y in the shape, m. */
    brine_hydrostatics afloat; /**< If drawn `upright`. */
    char name[160];            /**< Its kind, sizes, density and centre of mass. */
} specimen;

/** A number whose logarithm is uniform between those of `lowest` and `highest`. */
double random_scale(uint64_t *seed, double lowest, double highest);

/** Successive `number`s take the range's kinds in turn, so that a few bodies cover them all. */
specimen draw_specimen(uint64_t *seed, const specimen_range *range, int number);

/** The same hull, foils and mass. It is a specimen of its own, to be discarded too. */
specimen without_deckhouse(const specimen *ship);

/** Moves the centre of mass sideways so that an `upright` body rests at `heel` degrees. False, with
 *  no change, if the swing from level could capsize it. */
bool load_to_heel(specimen *body, double heel);

void discard_specimen(specimen *body);

#endif
