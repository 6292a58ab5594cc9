/* The stages of working out a chart. */
#ifndef BRINE_COAST_STAGES_H
#define BRINE_COAST_STAGES_H

#include "coast/chart.h"

enum {
    BRINE_QUADRANT_BINS = 9,
    BRINE_DIRECTION_BINS = 4 * BRINE_QUADRANT_BINS,
    BRINE_TEXEL_FLOATS = sizeof(brine_chart_texel) / sizeof(float),
    BRINE_DEPTH_STEPS = 256 /**< In the table of speeds. */
};

/** Over level ground, friction and the waves' push hold the mean level at about this slope. It is
 *  that of the set-up on a steep beach, and was chosen by eye. */
#define BRINE_LEVEL_SLOPE 0.03f

/** That level is this part of the height that waves have lost: SETUP in coast.glsl, over the
 * shore's gain. */
#define BRINE_LEVEL_PER_HEIGHT (0.17f / BRINE_SHORE_GAIN)

/** The middles of a quadrant's bins, and the faces between them. */
typedef struct brine_quadrant_angles {
    float speed[2]
               [BRINE_QUADRANT_BINS]; /**< Cells crossed along each axis, for a metre of travel. */
    float part[2][BRINE_QUADRANT_BINS]; /**< Each of those over their sum. */
    float face_cosine[BRINE_QUADRANT_BINS + 1];
    float face_sine[BRINE_QUADRANT_BINS + 1];
} brine_quadrant_angles;

/** The making of one chart, which can be put down and taken up again. Each array has something for
 *  every node. */
typedef struct brine_charting {
    const brine_shelf *shelf;
    brine_arena arena; /**< With the arrays. */
    brine_chart *chart;
    brine_carrier carrier; /**< These two are the chart's. */
    brine_chart_texel *texels;
    int list; /**< These three say what comes next: a list of stages, one of those, and its step. */
    int stage;
    int step;
    size_t effort; /**< So far, in about the time that the simplest stage takes over a node. */

    float speeds[BRINE_DEPTH_STEPS + 2][3]; /**< The next three, by the root of the depth. */
    float *wavenumber;                      /**< rad/m. */
    float *log_wavenumber;
    float *group_speed;                  /**< m/s. */
    double shares[BRINE_DIRECTION_BINS]; /**< Of the open sea's energy. */
    /** Energy flux over the open sea's, for BRINE_QUADRANT_BINS directions in each quadrant. */
    float *flux[4];
    brine_quadrant_angles angles; /**< Of the quadrant that is being swept. */
    float *turning[2];            /**< The gradient of the wavenumber's logarithm, 1/m. */
    float *saturated;             /**< As brine_saturated_variance. */
    float *loss;                  /**< The part of the energy that breaks in each metre. */
    uint8_t *stale;    /**< A bit for each quadrant whose inflow has changed since it was solved. */
    float *reach;      /**< The fetch along one direction, m. */
    float *mean_reach; /**< Its mean over a fan of directions. It has the room of `loss`. */
    float *forgotten;  /**< As in gains.c. It is done with before `reach`, whose room it has. */
    float *most_sway;  /**< As in clashes.c, m. It comes after `reach`, and has its room. */
    float *gain_change; /**< As in gains.c. It has the other half of `turning`'s room. */
    float *energy;  /**< Over the open sea's, once waves have broken. It has `turning`'s room. */
    uint64_t *heap; /**< These three are the march's, and then the spreading ashore's. */
    uint32_t *heap_place;
    uint32_t heap_count;
    double sea_height; /**< Significant, of all the waves that break together, m. */
    double run_up;     /**< Of those, at a gain of 1, m. */
} brine_charting;

/** A stage has one of the two functions. A list of stages ends with one that has neither. */
typedef struct brine_stage {
    /** Is called for each node, a row to a step. */
    void (*visit)(brine_charting *work, brine_node node);
    /** Does about a row's work, and returns whether there is more. `step` counts from 0. */
    bool (*advance)(brine_charting *work, int step);
    int effort; /**< For each node of a step's row. A stage may add more itself. */
} brine_stage;

/* In their order. */
extern const brine_stage brine_action_stages[]; /**< They find the flux. */
extern const brine_stage brine_gain_stages[];   /**< The gains and the crowding. */
extern const brine_stage brine_fetch_stages[];
extern const brine_stage brine_arrival_stages[]; /**< The phases, delays and wave vectors. */
extern const brine_stage brine_ashore_stages[];  /**< They fill in the land. */
extern const brine_stage brine_clash_stages[];

/** Fills in the chart's `lees`, from its finished texels. */
bool brine_measure_lees(brine_charting *work, int step);

/** As brine_arena_open, but leaves the memory untouched. Clearing it at once would hold up a frame,
 *  so the stages write all that they read. */
brine_status brine_reserve(brine_arena *arena, const brine_allocator *allocator, const char *what,
                           brine_error *error);

/** Takes the room to make charts on `shelf`, one after another. Release the arena's memory after.
 */
brine_status brine_charting_open(brine_charting *work, const brine_shelf *shelf,
                                 const brine_allocator *allocator, brine_error *error);

/** Begins `chart`, and drops any other. */
void brine_charting_start(brine_charting *work, brine_chart *chart);

/** Goes on until the chart is ready, or its effort has reached `effort`. Returns whether it is
 *  ready. The chart is the same however its making is cut up. */
bool brine_charting_advance(brine_charting *work, size_t effort);

/** Does both, to the end. */
void brine_charting_fill(brine_charting *work, brine_chart *chart);

/** The way (±1) along `axis` of the directions in `quadrant`, which count from +x toward +z. */
static inline int brine_quadrant_sign(int quadrant, int axis)
{
    return (axis == 0 ? quadrant == 0 || quadrant == 3 : quadrant < 2) ? 1 : -1;
}

/** The node at `column` and `row`, counted the way that `quadrant` goes. */
static inline brine_node brine_swept_node(const brine_shelf *shelf, int quadrant, int column,
                                          int row)
{
    return brine_node_at(
        shelf, brine_quadrant_sign(quadrant, 0) > 0 ? column : shelf->counts[0] - 1 - column,
        brine_quadrant_sign(quadrant, 1) > 0 ? row : shelf->counts[1] - 1 - row);
}

static inline int brine_quadrant_of(const double heading[2])
{
    return heading[1] >= 0.0 ? (heading[0] >= 0.0 ? 0 : 1) : (heading[0] >= 0.0 ? 3 : 2);
}

#endif
