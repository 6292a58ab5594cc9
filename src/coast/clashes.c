/* Spending the bores that run into each other ashore.
 *
 * Waves sway by several metres in a swash, so those that converge within a cell would fold the
 * surface. Real ones break there. Breaking leaves the set-up and its beat as they are, so the land
 * stays as wet. */
#include "coast/ashore.h"

#include "base/elementary.h"

/* Two neighbours clash if a metre of sway would bring them this much nearer (m) than it does in one
 * wave. Less than this is the grid's own unevenness. */
static const float LEAST_CLASH = 0.6f;

/* They may be brought nearer by this part of their distance. */
static const float CLASH_SQUEEZE = 0.5f;

/* Away from there the sway grows at this slope, which is what coast.glsl's HARDEST_SQUEEZE leaves.
 */
static const float SWAY_SLOPE = 0.15f;

/* The highest breaker's sway over g k / w² times the deviation of height: the root of 2, times
 * coast.glsl's HIGHEST_BREAKER and 1 + STEEPENING. */
static const float SWAY_PER_DEVIATION = 3.7f;

/* On steeper ground than this, bores keep their height, so that the surf reaches the rocks. */
static const float STEEPEST_GROUND = 0.1f;

static bool is_shallow(const brine_charting *work, ptrdiff_t index)
{
    return brine_is_ashore(work, index) || work->shelf->depth[index] < work->run_up;
}

static bool is_in_swash(const brine_charting *work, ptrdiff_t index)
{
    return is_shallow(work, index) && brine_is_awash(work, index);
}

static float wavenumber_of(const brine_chart_texel *texel)
{
    const float *vector = texel->wave_vector;
    return sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + 1e-12f);
}

/* They head different ways along `axis`, or their crests are closer than their wavelength. */
static float clash_between(const brine_chart_texel *own, const brine_chart_texel *other, int axis,
                           float spacing)
{
    const float wavenumbers[2] = {wavenumber_of(own), wavenumber_of(other)};
    const float lag = fabsf(own->phase - other->phase) * (float)BRINE_TAU;
    return fabsf(own->wave_vector[axis] / wavenumbers[0] -
                 other->wave_vector[axis] / wavenumbers[1]) +
           brine_maxf(lag - brine_minf(wavenumbers[0], wavenumbers[1]) * spacing, 0.0f);
}

/* The sway that a node's own clashes allow, m. */
static float sway_allowed(const brine_charting *work, brine_node node)
{
    const brine_shelf *shelf = work->shelf;
    float most = INFINITY;
    for (int side = 0; side < 4; side++) {
        const ptrdiff_t other = brine_beside(shelf, node, side / 2, side % 2 * 2 - 1);
        const float spacing = (float)shelf->spacing[side / 2];
        if (other < 0) {
            continue;
        }
        if (fabsf(shelf->depth[other] - shelf->depth[node.index]) > STEEPEST_GROUND * spacing) {
            return INFINITY;
        }
        if (is_in_swash(work, other) &&
            (brine_is_ashore(work, node.index) || brine_is_ashore(work, other))) {
            const float clash =
                clash_between(&work->texels[node.index], &work->texels[other], side / 2, spacing);
            most = clash > LEAST_CLASH ? brine_minf(most, CLASH_SQUEEZE * spacing / clash) : most;
        }
    }
    return most;
}

static void find_clashes(brine_charting *work, brine_node node)
{
    work->most_sway[node.index] =
        is_in_swash(work, node.index) ? sway_allowed(work, node) : INFINITY;
}

static bool sweep_sways(brine_charting *work, int step)
{
    return brine_limit_slope(work->shelf, work->most_sway, SWAY_SLOPE, step);
}

/* However high the sea is, breaking leaves a variance of at most gain² / crowding. */
static void spend_bores(brine_charting *work, brine_node node)
{
    if (!is_shallow(work, node.index)) {
        return;
    }
    brine_chart_texel *texel = &work->texels[node.index];
    const float orbit = (float)(BRINE_GRAVITY / brine_square(work->carrier.frequency));
    const float root = SWAY_PER_DEVIATION * orbit * wavenumber_of(texel) * texel->gain /
                       work->most_sway[node.index];
    texel->crowding = brine_maxf(texel->crowding, root * root);
}

const brine_stage brine_clash_stages[] = {{.visit = find_clashes, .effort = 2},
                                          {.advance = sweep_sways, .effort = 1},
                                          {.visit = spend_bores, .effort = 1},
                                          {0}};
