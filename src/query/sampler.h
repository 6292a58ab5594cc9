/* A sampler: one or two surfaces at a level of detail, laid out for the kernels. */
#ifndef BRINE_QUERY_SAMPLER_H
#define BRINE_QUERY_SAMPLER_H

#include <brine/query.h>

#include "query/solver_level.h"
#include "surface/surface.h"

/** A cascade of one surface, and how much of it counts. */
typedef struct brine_source {
    const brine_surface *surface;
    int cascade;
    float weight;
    float foam_weight; /**< Foam is a threshold on the sum, so no cascade may fade from it. */
    double tiles_per_metre;
    double first_texel; /**< Where it is, in tiles. */
} brine_source;

/** A regular wave, with its angles in turns. */
typedef struct brine_sampled_wave {
    double turns_per_metre[2];
    double phase;
    float heading[2]; /**< A unit vector. */
    float wavenumber; /**< rad/m. */
    float frequency;  /**< rad/s. */
    float amplitude;
    float sway;
    float lift;
} brine_sampled_wave;

typedef struct brine_sampler {
    const brine_surface_state *state;
    const struct brine_query_kernels *kernels;
    double origin[3];
    float depth;      /**< Of the water, m; very large where it is deep. */
    float time_scale; /**< The sea's. */

    int source_count; /**< Those with a weight come first, longest waves first. */
    int weighted_count;
    brine_source sources[2 * BRINE_MAX_CASCADES];
    int wave_count;
    brine_sampled_wave waves[BRINE_MAX_REGULAR_WAVES];
    float lift;            /**< Of all of them together, m. */
    float stretched_layer; /**< Below this depth (m), motion is read at fixed points. */

    brine_solver_plan plan;
} brine_sampler;

/** Checks the caller's `options` (or NULL) into `checked`, and that the surfaces have `layers`. */
brine_status brine_sampler_init(brine_sampler *sampler, const brine_surface *surface,
                                const brine_query_options *options, unsigned layers,
                                brine_query_options *checked, brine_error *error);

#endif
