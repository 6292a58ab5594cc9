/* Carrying a chart on from the shore over the land, for the swash to run up. */
#include "coast/stages.h"

#include "base/elementary.h"

/* The chart's depth falls ashore no faster than this, so that waves keep their height up to a wall.
 */
static const float STEEPEST_ASHORE = 0.1f;

/* Friction stops a run-up R on level ground after 0.06 R^(4/3) / n² (Hills and Mader 1997,
 * recalled). With Manning's n of 0.025, for bare land, and an R near 1 m, that is as far as it
 * would run up this slope. A steeper beach's friction is already in its run-up. */
#define FRICTION_SLOPE 0.0104f

/* A metre of water runs out over this much level ground, m. */
static const float DRAWDOWN = 1.0f / FRICTION_SLOPE;

/* Waves end where the chart's depth has fallen by about this many times their run-up. */
static const float DEPTH_PER_RUN_UP = 4.6f;

/* Where the phase climbs this many times too fast, the two sides of a wall or a spit have met. */
static const float TORN = 3.0f;

/* On a beach of 1 in 20, waves run up this part of the root of their height times their length in
 * deep water (Stockdon and others 2006, recalled). */
static const double USUAL_RUN_UP = 0.06;
/* That is about this part of their height, whatever their length. */
static const double RUN_UP_PER_HEIGHT = 0.5;
/* Nothing goes on from ground that is this many times as high, such as the top of a wall. */
static const double HIGHEST_RUN_UP = 2.0;

/* No swash runs on once the chart's depth has fallen by this many deviations of its waves. That is
 * twice as far as it goes in the chart's own weather, as the chart serves rougher weather too. */
static const float FURTHEST_FALL = 10.0f;

/* Land takes its waves from the nearest water whose swash can reach it, or else from the nearest.
 * Each node's `heap_place` is 1 in the water, one more for each step from its own water, and 0
 * until it is known. */

/* What friction takes from the chart's depth (m), on a step of `length` inland. */
static float friction_over(const brine_shelf *shelf, ptrdiff_t from, ptrdiff_t to, float length)
{
    const float rise = brine_maxf(shelf->depth[from] - shelf->depth[to], 0.0f);
    return shelf->depth[to] <= 0.0f
               ? DEPTH_PER_RUN_UP * brine_maxf(FRICTION_SLOPE * length - rise, 0.0f)
               : 0.0f;
}

/* The chart's depth (m) at a node, for waves that come from its neighbour along `axis`. */
static float depth_after(const brine_charting *work, ptrdiff_t from, ptrdiff_t to, int axis)
{
    const brine_shelf *shelf = work->shelf;
    const float length = (float)shelf->spacing[axis];
    const float before = work->texels[from].depth;
    return (float)brine_clamp(shelf->depth[to], before - STEEPEST_ASHORE * length,
                              before - friction_over(shelf, from, to, length));
}

/* The part of their height that waves with a `run_up` (m) keep on a step. What gets over a ridge or
 * a thin wall runs down behind it as a sheet, so its run-up falls as the ground does. Part of a
 * run-up goes as the waves' height, and part as the root of that. */
static float height_kept(const brine_shelf *shelf, ptrdiff_t from, ptrdiff_t to, double run_up)
{
    const double fall = shelf->least_depth[to] - shelf->least_depth[from];
    if (fall <= 0.0) {
        return 1.0f;
    }
    const double level = brine_max(run_up, -shelf->least_depth[from]);
    const double left = fall < level ? 1.0 - fall / level : 0.0;
    return (float)(left * sqrt(left));
}

/* Writes the gain and the depth of the waves that come to a node from its neighbour along `axis`.
 */
static void run_on(const brine_charting *work, ptrdiff_t from, ptrdiff_t to, int axis)
{
    const brine_shelf *shelf = work->shelf;
    const double height = 4.0 * sqrt(work->carrier.variance);
    const double length = BRINE_TAU * BRINE_GRAVITY / brine_square(work->carrier.frequency);
    const float gain = work->texels[from].gain;
    const double run_up = USUAL_RUN_UP * sqrt(gain * height * length);
    const bool too_high = -shelf->depth[from] > HIGHEST_RUN_UP * run_up;
    work->texels[to].gain = too_high ? 0.0f : gain * height_kept(shelf, from, to, run_up);

    /* Waves end at a depth that goes as their height, so what friction has taken shrinks with them.
     * One chart's depth serves every train, so it goes by the whole sea's height. */
    const float depth = depth_after(work, from, to, axis);
    const float shrunk = depth * height_kept(shelf, from, to, RUN_UP_PER_HEIGHT * height);
    work->texels[to].depth = brine_maxf(depth, brine_minf(shrunk, shelf->depth[to]));
}

/* Continues the waves of the neighbour nearer the water that has the highest. */
static void continue_waves(const brine_charting *work, brine_node node)
{
    const brine_shelf *shelf = work->shelf;
    ptrdiff_t from = -1;
    int from_side = 0;
    for (int side = 0; side < 4; side++) {
        const ptrdiff_t other = brine_beside(shelf, node, side / 2, side % 2 * 2 - 1);
        if (other >= 0 && work->heap_place[other] + 1 == work->heap_place[node.index] &&
            (from < 0 || work->texels[other].gain > work->texels[from].gain)) {
            from = other;
            from_side = side;
        }
    }
    brine_chart_texel *texel = &work->texels[node.index];
    *texel = work->texels[from];
    const float wavenumber = work->wavenumber[node.index] = work->wavenumber[from];
    const float group_speed = work->group_speed[node.index] = work->group_speed[from];
    const float length = (float)shelf->spacing[from_side / 2];
    const float advance = texel->wave_vector[from_side / 2] * (from_side % 2 ? -length : length);
    texel->phase += advance / (float)BRINE_TAU;
    texel->delay += advance / (wavenumber * group_speed);
    run_on(work, from, node.index, from_side / 2);
}

/* The heap is a queue, which starts with the land beside the water. */
static void queue_neighbours(brine_charting *work, brine_node node, bool within_reach)
{
    const float least_depth =
        -FURTHEST_FALL * sqrtf((float)work->carrier.variance) * work->texels[node.index].gain;
    for (int side = 0; side < 4; side++) {
        const ptrdiff_t other = brine_beside(work->shelf, node, side / 2, side % 2 * 2 - 1);
        if (other >= 0 && work->heap_place[other] == 0 &&
            (!within_reach || depth_after(work, node.index, other, side / 2) > least_depth)) {
            work->heap_place[other] = work->heap_place[node.index] + 1;
            work->heap[work->heap_count++] = (uint64_t)other;
        }
    }
}

static void mark_water(brine_charting *work, brine_node node)
{
    work->heap_place[node.index] = brine_is_water(work->shelf, node.index);
}

static void queue_shore(brine_charting *work, brine_node node)
{
    if (brine_is_water(work->shelf, node.index)) {
        queue_neighbours(work, node, false);
    }
}

static bool spread_within_reach(brine_charting *work, int step)
{
    const size_t length = (size_t)work->shelf->counts[0];
    const size_t end = ((size_t)step + 1) * length;
    for (size_t next = end - length; next < end && next < work->heap_count; next++) {
        const brine_node node = brine_node_of(work->shelf, (ptrdiff_t)work->heap[next]);
        continue_waves(work, node);
        queue_neighbours(work, node, true);
    }
    work->revisited = 0;
    work->reached_count = work->continued = work->heap_count;
    return end < work->heap_count;
}

/* The queue's nodes that are within reach, and the new ones after them, are each in order of their
 * steps from the water. So it goes on from whichever is nearer. */
static bool spread_beyond_reach(brine_charting *work, int step)
{
    (void)step;
    for (int column = 0; column < work->shelf->counts[0]; column++) {
        const bool has_old = work->revisited < work->reached_count;
        const bool has_new = work->continued < work->heap_count;
        if (!has_old && !has_new) {
            return false;
        }
        const bool is_new =
            has_new && (!has_old || work->heap_place[work->heap[work->continued]] <=
                                        work->heap_place[work->heap[work->revisited]]);
        const uint32_t next = is_new ? work->continued++ : work->revisited++;
        const brine_node node = brine_node_of(work->shelf, (ptrdiff_t)work->heap[next]);
        if (is_new) {
            continue_waves(work, node);
        }
        queue_neighbours(work, node, false);
    }
    return true;
}

/* Between nodes whose phases have nothing to do with each other there would be false ripples. */
static void calm_tears(brine_charting *work, brine_node node)
{
    brine_chart_texel *texel = &work->texels[node.index];
    for (int axis = 0; axis < 2; axis++) {
        const ptrdiff_t other = brine_beside(work->shelf, node, axis, 1);
        if (other >= 0 && fabsf(work->texels[other].phase - texel->phase) * (float)BRINE_TAU >
                              TORN *
                                  BRINE_MAX(work->wavenumber[node.index], work->wavenumber[other]) *
                                  (float)work->shelf->spacing[axis]) {
            texel->gain = work->texels[other].gain = 0.0f;
        }
    }
}

/* Whether the edge at the least (0) or the greatest (1) `end` of `axis` has land at both its ends.
 */
static bool is_landward(const brine_shelf *shelf, int end, int axis)
{
    const int last = shelf->counts[1 - axis] - 1;
    return brine_has_edge(shelf->mainland, end, axis) &&
           !brine_is_water(shelf, brine_edge_node(shelf, end, axis, 0)) &&
           !brine_is_water(shelf, brine_edge_node(shelf, end, axis, last));
}

/* A corner's land and a landward edge's go on for ever, so the swash must end there. Land
 * that is left with no waves is where measure_to_calm starts from. */
static void end_swash(brine_charting *work, brine_node node)
{
    const brine_shelf *shelf = work->shelf;
    int edges = 0;
    bool landward = false;
    for (int axis = 0; axis < 2; axis++) {
        if (node.at[axis] == 0 || node.at[axis] == shelf->counts[axis] - 1) {
            edges++;
            landward |= is_landward(shelf, node.at[axis] > 0, axis);
        }
    }
    const bool is_land = !brine_is_water(shelf, node.index);
    brine_chart_texel *texel = &work->texels[node.index];
    if (is_land && (landward || edges == 2)) {
        texel->gain = 0.0f;
        texel->depth = brine_minf(texel->depth, shelf->depth[node.index]);
    }
    work->to_calm[node.index] = is_land && texel->gain <= 0.0f ? 0.0f : DRAWDOWN;
}

/* One row of a chamfer transform over the land, forward and then backward. Ground that is steeper
 * than FRICTION_SLOPE counts as longer, so a bank hides what is behind it. */
static bool measure_to_calm(brine_charting *work, int step)
{
    static const int BEHIND[4][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const brine_shelf *shelf = work->shelf;
    const int rows = shelf->counts[1];
    const int quadrant = step < rows ? 0 : 2;
    const int row = step % rows;
    const float diagonal = (float)brine_hypot(shelf->spacing[0], shelf->spacing[1]);
    const float lengths[4] = {(float)shelf->spacing[0], diagonal, (float)shelf->spacing[1],
                              diagonal};
    for (int column = 0; column < shelf->counts[0]; column++) {
        const ptrdiff_t own = brine_swept_node(shelf, quadrant, column, row).index;
        for (int side = 0; side < 4 && !brine_is_water(shelf, own); side++) {
            const int at[2] = {column + BEHIND[side][0], row + BEHIND[side][1]};
            if (at[0] >= 0 && at[0] < shelf->counts[0] && at[1] >= 0) {
                const ptrdiff_t other = brine_swept_node(shelf, quadrant, at[0], at[1]).index;
                const float climb = fabsf(shelf->least_depth[own] - shelf->least_depth[other]);
                const float length = brine_maxf(lengths[side], climb / FRICTION_SLOPE);
                work->to_calm[own] = brine_minf(work->to_calm[own], work->to_calm[other] + length);
            }
        }
    }
    return step + 1 < 2 * rows;
}

/* Water that crosses flat land toward a pond, or toward any other place that has none of its waves,
 * slopes down to it. It still has its whole height at its own shore. */
static void draw_down(brine_charting *work, brine_node node)
{
    const float ahead = work->to_calm[node.index];
    if (ahead < DRAWDOWN && work->heap_place[node.index] > 1) {
        /* Cells are far from square only on a thin map, and then most steps are along it. */
        const float stride = (float)brine_max(work->shelf->spacing[0], work->shelf->spacing[1]);
        const float come = (float)(work->heap_place[node.index] - 1) * stride;
        work->texels[node.index].gain *= ahead / brine_minf(ahead + come, DRAWDOWN);
    }
}

const brine_stage brine_ashore_stages[] = {{.visit = mark_water, .effort = 1},
                                           {.visit = queue_shore, .effort = 2},
                                           {.advance = spread_within_reach, .effort = 16},
                                           {.advance = spread_beyond_reach, .effort = 12},
                                           {.visit = calm_tears, .effort = 2},
                                           {.visit = end_swash, .effort = 2},
                                           {.advance = measure_to_calm, .effort = 2},
                                           {.visit = draw_down, .effort = 1},
                                           {0}};
