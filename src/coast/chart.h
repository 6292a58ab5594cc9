/* A chart: what the seabed does to waves of one frequency and direction.
 *
 * The waves are a train of a few modes round that carrier. Mode j has the phase, in turns,
 *
 *     phase(x) + detuning[j] × delay(x) + across[j] × (x · sideways) − frequency[j] × time,
 *
 * which follows the dispersion relation to first order, so sets travel at the group's speed. */
#ifndef BRINE_COAST_CHART_H
#define BRINE_COAST_CHART_H

#include "coast/shelf.h"
#include "sea/spectrum.h"

enum {
    BRINE_TRAIN_MODES = 8,
    BRINE_CHART_TILE = 8 /**< Cells along the side of a tile. */
};

/** No rest point that matters is further than this from its position, m. */
#define BRINE_FURTHEST_SWAY 40.0f

/** Further beyond the map than this (m), a float no longer places a wave to a few millimetres. No
 *  lee reaches further, and the surf on a mainland is then the same all along its shore. */
#define BRINE_CHART_REACH 30000.0f

/** A regular wave breaks as a random sea would with this part of its variance, having no high
 * waves. */
#define BRINE_REGULAR_CROWDING 0.3f

/** Shaders have no texture to spare for the shelf's `shore`. So a fetch is rounded to this many
 *  steps in each unit, and the middle half of a step holds that. */
#define BRINE_FETCH_STEPS 64.0f

/** A sharper crest than this would fall between the vertices of a mesh. */
#define BRINE_MOST_PEAKED 0.75f

/** What a chart has at each node. On land it is carried on from the shore. */
typedef struct brine_chart_texel {
    float gain; /**< Of height, by shoaling, refraction and shelter, with no breaking. */
    /** Of waves with a variance V offshore, breaking on the way leaves (1 + (crowding V)⁴)^−¼ of
     * the energy. It is fitted to the carrier's own variance. In 1/m². */
    float crowding;
    float phase;          /**< Turns. It is 0 where an undisturbed wave is at the map's centre. */
    float delay;          /**< Of a set, from there, s. */
    float wave_vector[2]; /**< rad/m. */
    /** m. Ashore it falls no faster than on a steep beach, but friction and ridges lower it. */
    float depth;
    /** The root of the metres from land or the map's edge. A regular wave has
     * its peakedness here, as in lone_wave.h. */
    float fetch;
} brine_chart_texel;

/** The waves that a chart is for, as they are in the open sea. */
typedef struct brine_carrier {
    double frequency;   /**< rad/s. */
    double wavenumber;  /**< rad/m. */
    double group_speed; /**< m/s. */
    double heading[2];  /**< A unit vector. */
    double sharpness;   /**< As in sea/spreading.h; INFINITY for a regular wave. */
    double dependency;  /**< As in brine_wave_system. */
    double open_depth;  /**< m. Very large if that is deep. */
    bool lone;          /**< As in lone_wave.h. */
    double variance;    /**< That breaking is worked out for, m². */
    float height;       /**< Significant, of these waves alone, m. It is above 0. */
} brine_carrier;

/** How a lee goes on past an edge of the map. */
typedef struct brine_lee {
    float length; /**< Straight out, m. */
    float slant;  /**< How far it moves along the edge, for each metre out. */
} brine_lee;

typedef struct brine_chart {
    brine_carrier carrier;
    int mode_count;
    float detuning[BRINE_TRAIN_MODES];   /**< From the carrier's frequency, Hz. */
    float across[BRINE_TRAIN_MODES];     /**< Turns to a metre, toward the heading turned to +z. */
    int32_t harmonic[BRINE_TRAIN_MODES]; /**< On the sea's clock. */
    float start[BRINE_TRAIN_MODES];      /**< Turns, at time 0. */

    brine_chart_texel *texels;
    /** For each tile, and as far round it as water sways: 0 if the gain is not 1. Otherwise it is
     * the least depth, or the significant height at which waves are crowded if that is less, m. */
    float *clearance;
    float *line_clearances[2]; /**< The least in each column of tiles, and in each row. */
    float greatest_gain;
    brine_lee lees[2][2]; /**< Past the least and the greatest edge, along x and z. */
    brine_arena arena;
} brine_chart;

static inline int brine_chart_tiles(const brine_shelf *shelf, int axis)
{
    return (shelf->counts[axis] - 1) / BRINE_CHART_TILE + 1;
}

/** Waves of `frequency` (rad/s) take no water to be shallower than this (m). There they have
 * shoaled to BRINE_SHORE_GAIN times their height in deep water. */
static inline double brine_shallowest(double frequency)
{
    return 0.02 * BRINE_GRAVITY / (frequency * frequency);
}

#define BRINE_SHORE_GAIN 1.88f

/** The deviation (m) of the waves that a wind of `speed` (m/s) raises, over a texel's `fetch`. */
double brine_growth_rate(double speed);

struct brine_sea;

/** Takes the room for a chart, which can be outlined and filled in any number of times. */
brine_status brine_chart_create(const brine_shelf *shelf, const brine_allocator *allocator,
                                brine_chart **chart, brine_error *error);

/** Makes `chart` that of a wind sea or a swell, for a brine_charting to fill in. Its `variance`
 * (m²) is that of all the waves that break with it. Charts with different `seed`s have unrelated
 * waves.
 */
void brine_outline_system(brine_chart *chart, const struct brine_sea *sea,
                          const brine_wave_system *system, double variance, uint64_t seed);

void brine_outline_regular_wave(brine_chart *chart, const struct brine_sea *sea,
                                const brine_regular_wave *wave, double variance);

/** NULL is ignored. */
void brine_chart_destroy(brine_chart *chart, const brine_allocator *allocator);

#endif
