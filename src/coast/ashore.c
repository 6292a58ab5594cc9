/* Carrying a chart on from the shore over the land, for the swash to run up.
 *
 * One chart's depth serves all the trains at a place, so it is always that of the way from the
 * nearest water. A swash that comes from further off has lost more, and has the rest taken from its
 * gain. */
#include "coast/stages.h"

#include "base/elementary.h"

/* The chart's depth falls ashore no faster than this, so that waves keep their height up to a wall.
 */
static const float STEEPEST_ASHORE = 0.1f;

/* Friction stops a run-up R on level ground after 0.06 R^(4/3) / n² (Hills and Mader 1997,
 * recalled). With Manning's n of 0.025, for bare land, and an R near 1 m, that is as far as it
 * would run up this slope. A steeper beach's friction is already in its run-up. */
#define FRICTION_SLOPE 0.0104f

/* Over level ground, friction and the waves' push hold the mean level at about this slope. */
static const float LEVEL_SLOPE = 0.03f;

/* That level is this part of the height that arrives: SETUP in coast.glsl, over the shore's gain.
 */
static const float LEVEL_PER_HEIGHT = 0.17f / BRINE_SHORE_GAIN;

/* Waves end where the chart's depth has fallen by about this many times their run-up. */
static const float DEPTH_PER_RUN_UP = 4.6f;

/* Where the phase climbs this many times too fast, the two sides of a wall or a spit have met. */
static const float TORN = 3.0f;

/* Bores that run into another shore's swash slow by this factor, until the two are in step. */
static const float SLOWING = 2.5f;

/* On a beach of 1 in 20, waves run up this part of the root of their height times their length in
 * deep water (Stockdon and others 2006, recalled). */
static const double USUAL_RUN_UP = 0.06;
/* That is about this part of their height, whatever their length. */
static const double RUN_UP_PER_HEIGHT = 0.5;
/* Nothing goes on from ground that is this many times as high, such as the top of a wall. */
static const double HIGHEST_RUN_UP = 2.0;

/* No swash runs on once the chart's depth has fallen by this many times its waves' height, as in
 * `reached` in coast.glsl. */
static const float FURTHEST_FALL = 1.25f;

/* The heap is a queue of the land. Each node's `heap_place` is 1 in the water, one more for each
 * step from the nearest water, and 0 until it is known. */

/* Sides 0 to 3 are toward the least x, the greatest x, the least z and the greatest z. */
static ptrdiff_t on_side(const brine_shelf *shelf, brine_node node, int side)
{
    return brine_beside(shelf, node, side / 2, side % 2 * 2 - 1);
}

/* What friction takes from the chart's depth (m), on a step of `length` inland. */
static float friction_over(const brine_shelf *shelf, ptrdiff_t from, ptrdiff_t to, float length)
{
    const float rise = brine_maxf(shelf->depth[from] - shelf->depth[to], 0.0f);
    return shelf->depth[to] <= 0.0f
               ? DEPTH_PER_RUN_UP * brine_maxf(FRICTION_SLOPE * length - rise, 0.0f)
               : 0.0f;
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

/* The waves that would come to a node from its neighbour, which is on `side` of it. */
static brine_chart_texel waves_from(const brine_charting *work, ptrdiff_t from, ptrdiff_t to,
                                    int side)
{
    const brine_shelf *shelf = work->shelf;
    brine_chart_texel waves = work->texels[from];
    const float length = (float)shelf->spacing[side / 2];
    const float advance = waves.wave_vector[side / 2] * (side % 2 ? -length : length);
    waves.phase += advance / (float)BRINE_TAU;
    waves.delay += advance / (work->wavenumber[from] * work->group_speed[from]);

    const double run_up = work->run_up * sqrtf(waves.gain);
    const bool too_high = -shelf->depth[from] > HIGHEST_RUN_UP * run_up;
    waves.gain *= too_high ? 0.0f : height_kept(shelf, from, to, run_up);

    /* Waves end at a depth that goes as their height, so what friction has taken shrinks with them.
     * The depth is every train's, so it goes by the whole sea's height. */
    const float depth = (float)brine_clamp(shelf->depth[to], waves.depth - STEEPEST_ASHORE * length,
                                           waves.depth - friction_over(shelf, from, to, length));
    const float shrunk = depth * height_kept(shelf, from, to, RUN_UP_PER_HEIGHT * work->sea_height);
    waves.depth = brine_maxf(depth, brine_minf(shrunk, shelf->depth[to]));
    return waves;
}

static void take_waves(const brine_charting *work, ptrdiff_t from, ptrdiff_t to,
                       brine_chart_texel waves)
{
    work->texels[to] = waves;
    work->wavenumber[to] = work->wavenumber[from];
    work->group_speed[to] = work->group_speed[from];
}

static bool measure_sea(brine_charting *work, int step)
{
    (void)step;
    const double length = BRINE_TAU * BRINE_GRAVITY / brine_square(work->carrier.frequency);
    work->sea_height = 4.0 * sqrt(work->carrier.variance);
    work->run_up = USUAL_RUN_UP * sqrt(work->sea_height * length);
    return false;
}

static void mark_water(brine_charting *work, brine_node node)
{
    work->heap_place[node.index] = brine_is_water(work->shelf, node.index);
}

static void queue_neighbours(brine_charting *work, brine_node node)
{
    for (int side = 0; side < 4; side++) {
        const ptrdiff_t other = on_side(work->shelf, node, side);
        if (other >= 0 && work->heap_place[other] == 0) {
            work->heap_place[other] = work->heap_place[node.index] + 1;
            work->heap[work->heap_count++] = (uint64_t)other;
        }
    }
}

static void queue_shore(brine_charting *work, brine_node node)
{
    if (brine_is_water(work->shelf, node.index)) {
        queue_neighbours(work, node);
    }
}

/* Continues the waves of the neighbour nearer the water that has the highest. */
static void continue_waves(const brine_charting *work, brine_node node)
{
    ptrdiff_t from = -1;
    int from_side = 0;
    for (int side = 0; side < 4; side++) {
        const ptrdiff_t other = on_side(work->shelf, node, side);
        if (other >= 0 && work->heap_place[other] + 1 == work->heap_place[node.index] &&
            (from < 0 || work->texels[other].gain > work->texels[from].gain)) {
            from = other;
            from_side = side;
        }
    }
    take_waves(work, from, node.index, waves_from(work, from, node.index, from_side));
}

static bool spread_inland(brine_charting *work, int step)
{
    const size_t length = (size_t)work->shelf->counts[0];
    const size_t end = ((size_t)step + 1) * length;
    for (size_t next = end - length; next < end && next < work->heap_count; next++) {
        const brine_node node = brine_node_of(work->shelf, (ptrdiff_t)work->heap[next]);
        continue_waves(work, node);
        queue_neighbours(work, node);
    }
    return end < work->heap_count;
}

/* Whether the swash from a neighbour on `side` runs toward a node's own water, and not along its
 * shore. */
static bool comes_from_inland(const brine_charting *work, brine_node node, ptrdiff_t from, int side)
{
    const uint32_t *steps = work->heap_place;
    if (steps[from] != steps[node.index]) {
        return steps[from] > steps[node.index];
    }
    const ptrdiff_t behind = on_side(work->shelf, brine_node_of(work->shelf, from), side);
    return behind >= 0 && steps[behind] < steps[from];
}

/* Whether a node has any swash to pass on. */
static bool is_awash(const brine_charting *work, ptrdiff_t index)
{
    const brine_chart_texel *texel = &work->texels[index];
    return FURTHEST_FALL * texel->gain * work->carrier.height > brine_maxf(-texel->depth, 0.0f);
}

/* Gives a node the swash from its neighbour on `side`, if that is higher than its own. Waves end
 * where the depth has fallen by about their height, so a fall is worth as much of that. */
static void overrun(const brine_charting *work, ptrdiff_t from, ptrdiff_t to, int side)
{
    brine_chart_texel *own = &work->texels[to];
    brine_chart_texel waves = waves_from(work, from, to, side);
    waves.gain -= brine_maxf(own->depth - waves.depth, 0.0f) / work->carrier.height;
    if (waves.gain <= own->gain) {
        return;
    }
    own->gain = waves.gain;
    own->crowding = waves.crowding;
    /* Later crests are left for close_up. */
    if (own->phase < waves.phase) {
        waves.depth = own->depth;
        waves.fetch = own->fetch;
        take_waves(work, from, to, waves);
    }
}

/* Goes back through the queue. */
static bool spread_seaward(brine_charting *work, int step)
{
    (void)step;
    for (int taken = 0; taken < work->shelf->counts[0] && work->heap_count > 0; taken++) {
        const brine_node node =
            brine_node_of(work->shelf, (ptrdiff_t)work->heap[--work->heap_count]);
        for (int side = 0; side < 4; side++) {
            const ptrdiff_t from = on_side(work->shelf, node, side);
            if (from >= 0 && is_awash(work, from) && comes_from_inland(work, node, from, side)) {
                overrun(work, from, node.index, side);
            }
        }
    }
    return work->heap_count > 0;
}

/* Limits a node by a neighbour, from which it is `offset` (m) along x and z, and `length` away. */
typedef void node_limiter(const brine_charting *work, ptrdiff_t from, ptrdiff_t to,
                          const float offset[2], float length);

/* One row of a chamfer transform over the land that has waves, forward and then backward. */
static bool sweep_land(const brine_charting *work, int step, node_limiter *limit)
{
    static const int BEHIND[4][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const brine_shelf *shelf = work->shelf;
    const int rows = shelf->counts[1];
    const int quadrant = step < rows ? 0 : 2;
    const int row = step % rows;
    const double back = quadrant - 1;
    for (int column = 0; column < shelf->counts[0]; column++) {
        const ptrdiff_t own = brine_swept_node(shelf, quadrant, column, row).index;
        if (brine_is_water(shelf, own) || work->texels[own].gain <= 0.0f) {
            continue;
        }
        for (int side = 0; side < 4; side++) {
            const int at[2] = {column + BEHIND[side][0], row + BEHIND[side][1]};
            const float offset[2] = {(float)(back * BEHIND[side][0] * shelf->spacing[0]),
                                     (float)(back * BEHIND[side][1] * shelf->spacing[1])};
            if (at[0] >= 0 && at[0] < shelf->counts[0] && at[1] >= 0) {
                limit(work, brine_swept_node(shelf, quadrant, at[0], at[1]).index, own, offset,
                      sqrtf(offset[0] * offset[0] + offset[1] * offset[1]));
            }
        }
    }
    return step + 1 < 2 * rows;
}

/* Where two shores' swashes meet, the earlier crests go on slowly until they are in step with the
 * later. */
static void close_up(const brine_charting *work, ptrdiff_t from, ptrdiff_t to,
                     const float offset[2], float length)
{
    const brine_chart_texel *other = &work->texels[from];
    brine_chart_texel *own = &work->texels[to];
    const float wavenumber = brine_maxf(work->wavenumber[from], work->wavenumber[to]);
    const float most = SLOWING * wavenumber * length / (float)BRINE_TAU;
    const float lag = own->phase - other->phase;
    if (lag > most && is_awash(work, from)) {
        own->phase = other->phase + most;
        own->delay = brine_lerpf(other->delay, own->delay, most / lag);
        for (int axis = 0; axis < 2; axis++) {
            own->wave_vector[axis] = SLOWING * wavenumber * offset[axis] / length;
        }
        work->wavenumber[to] = wavenumber;
    }
}

static bool sweep_closing_up(brine_charting *work, int step)
{
    return sweep_land(work, step, close_up);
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

/* A corner's land and a landward edge's go on for ever, so the swash must end there. */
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
    brine_chart_texel *texel = &work->texels[node.index];
    if (!brine_is_water(shelf, node.index) && (landward || edges == 2)) {
        texel->gain = 0.0f;
        texel->depth = brine_minf(texel->depth, shelf->depth[node.index]);
    }
}

/* Water that crosses flat land toward a pond, or toward any other place with lower waves, slopes
 * down to it. Where the ground is steeper it may follow that, so a bank hides what is behind it. */
static void draw_down(const brine_charting *work, ptrdiff_t from, ptrdiff_t to,
                      const float offset[2], float length)
{
    (void)offset;
    const float *depths = work->shelf->least_depth;
    const float rise =
        brine_maxf(LEVEL_SLOPE * length, fabsf(depths[to] - brine_minf(depths[from], 0.0f)));
    const float most = work->texels[from].gain + rise / (LEVEL_PER_HEIGHT * work->carrier.height);
    work->texels[to].gain = brine_minf(work->texels[to].gain, most);
}

static bool sweep_drawing_down(brine_charting *work, int step)
{
    return sweep_land(work, step, draw_down);
}

const brine_stage brine_ashore_stages[] = {{.advance = measure_sea},
                                           {.visit = mark_water, .effort = 1},
                                           {.visit = queue_shore, .effort = 2},
                                           {.advance = spread_inland, .effort = 12},
                                           {.advance = spread_seaward, .effort = 6},
                                           {.advance = sweep_closing_up, .effort = 2},
                                           {.visit = calm_tears, .effort = 2},
                                           {.visit = end_swash, .effort = 2},
                                           {.advance = sweep_drawing_down, .effort = 2},
                                           {0}};
