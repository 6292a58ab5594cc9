/* Spending the bores that run into each other, or into still water.
 *
 * Waves sway by several metres in a swash, so those that converge within a cell would fold the
 * surface. Real ones break there. Breaking leaves the set-up and its beat as they are, so the land
 * stays as wet. */
#include "coast/land_sweep.h"

#include "base/elementary.h"

/* Two neighbours clash if a metre of sway would bring them this much nearer (m) than it does in one
 * wave. Less than this is the grid's own unevenness. */
static const float LEAST_CLASH = 0.6f;

/* They may be brought nearer by this part of their distance. */
static const float CLASH_SQUEEZE = 0.5f;

/* Away from there the sway grows at this slope, which is what coast.glsl's HARDEST_SQUEEZE leaves.
 */
static const float SWAY_SLOPE = 0.15f;

/* Along its own way a bore loses sway at this slope. That squeezes the water a quarter of a cycle
 * apart from the wave's own squeeze, so the two add as squares. The value was chosen by trial. */
static const float SPILLING_SLOPE = 0.6f;

/* The highest breaker's sway over g k / w² times the deviation of height: the root of 2, times
 * coast.glsl's HIGHEST_BREAKER and 1 + STEEPENING. */
static const float SWAY_PER_DEVIATION = 3.7f;

/* On steeper ground than this, bores that clash keep their height, so that the surf reaches the
 * rocks. */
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

/* The highest breaker's sway at a node, over the open sea's deviation, if nothing broke. */
static float unbroken_sway(const brine_charting *work, const brine_chart_texel *texel)
{
    const float orbit = (float)(BRINE_GRAVITY / brine_square(work->carrier.frequency));
    return SWAY_PER_DEVIATION * orbit * wavenumber_of(texel) * texel->gain;
}

/* However high the sea is, breaking leaves a variance of at most gain² / crowding. */
static void break_down_to(const brine_charting *work, brine_chart_texel *texel, float sway)
{
    const float root = unbroken_sway(work, texel) / sway;
    texel->crowding = brine_maxf(texel->crowding, root * root);
}

static void spend_bores(brine_charting *work, brine_node node)
{
    if (is_shallow(work, node.index)) {
        break_down_to(work, &work->texels[node.index], work->most_sway[node.index]);
    }
}

/* In the chart's own weather, m. */
static float sway_of(const brine_charting *work, const brine_chart_texel *texel)
{
    const float variance = (float)work->carrier.variance;
    const float crowded = texel->crowding * variance;
    const float square = crowded * crowded;
    return unbroken_sway(work, texel) * sqrtf(variance / sqrtf(sqrtf(1.0f + square * square)));
}

/* A bore that runs over low ground into lower waves, or into waves that come the other way, spills
 * its height on the way there. The step is back from those, within 60° of the bore's own way. */
static void spill(const brine_charting *work, const brine_land_step *step)
{
    brine_chart_texel *own = &work->texels[step->to];
    const brine_chart_texel *next = &work->texels[step->from];
    const float ahead = -brine_advance_over(own, step) / wavenumber_of(own);
    if (ahead < 0.5f * step->length || !brine_is_awash(work, step->to) ||
        -work->shelf->least_depth[step->from] > work->run_up * sqrtf(own->gain)) {
        return;
    }
    const float onward = brine_advance_over(next, step) < 0.0f ? sway_of(work, next) : 0.0f;
    const float most = onward + SPILLING_SLOPE * step->length * step->length / ahead;
    if (sway_of(work, own) > most) {
        break_down_to(work, own, most);
    }
}

static bool sweep_spills(brine_charting *work, int step)
{
    return brine_sweep_land(work, step, spill);
}

const brine_stage brine_clash_stages[] = {{.visit = find_clashes, .effort = 2},
                                          {.advance = sweep_sways, .effort = 1},
                                          {.visit = spend_bores, .effort = 1},
                                          {.advance = sweep_spills, .effort = 1},
                                          {0}};
