/* Carrying a chart on from the shore over the land, for the swash to run up.
 *
 * One chart's depth serves all the trains at a place, so it is always that of the way from the
 * nearest water. A swash that comes from further off has lost more, and has the rest taken from its
 * gain. */
#include "coast/land_sweep.h"

#include "base/elementary.h"

/* The chart's depth falls ashore no faster than this, so that waves keep their height up to a wall.
 */
static const float STEEPEST_ASHORE = 0.1f;

/* Friction stops a run-up R on level ground after 0.06 R^(4/3) / n² (Hills and Mader 1997,
 * recalled). With Manning's n of 0.025, for bare land, and an R near 1 m, that is as far as it
 * would run up this slope. A steeper beach's friction is already in its run-up. */
#define FRICTION_SLOPE 0.0104f

/* Waves end where the chart's depth has fallen by about this many times their run-up. */
static const float DEPTH_PER_RUN_UP = 4.6f;

/* Where the phase climbs this many times too fast, the two sides of a wall or a spit have met. */
static const float TORN = 3.0f;

/* Bores that run into another shore's swash slow by this factor, until the two are in step. It is
 * about the most that does not tear. */
static const float SLOWING = 2.5f;

/* On a beach of 1 in 20, waves run up this part of the root of their height times their length in
 * deep water (Stockdon and others 2006, recalled). */
static const double USUAL_RUN_UP = 0.06;
/* That is about this part of their height, whatever their length. */
static const double RUN_UP_PER_HEIGHT = 0.5;
/* Nothing goes on from ground that is this many times as high, such as the top of a wall. */
static const double HIGHEST_RUN_UP = 2.0;

/* A swash runs on into shallow water whose own waves are under this part of its height. */
static const float SHELTERED = 0.25f;

/* What else a node's `heap_place` may hold. */
static const uint32_t UNKNOWN = 0;
static const uint32_t OVERWASHED = UINT32_MAX; /* Water that a swash has run on into. */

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

/* The waves as they would be at the end of a step. */
static brine_chart_texel waves_after(const brine_charting *work, const brine_land_step *step)
{
    const brine_shelf *shelf = work->shelf;
    const ptrdiff_t from = step->from;
    const ptrdiff_t to = step->to;
    brine_chart_texel waves = work->texels[from];
    const float advance = brine_advance_over(&waves, step);
    waves.phase += advance / (float)BRINE_TAU;
    waves.delay += advance / (work->wavenumber[from] * work->group_speed[from]);

    const double run_up = work->run_up * sqrtf(waves.gain);
    const bool too_high = -shelf->depth[from] > HIGHEST_RUN_UP * run_up;
    waves.gain *= too_high ? 0.0f : height_kept(shelf, from, to, run_up);

    const float rise = brine_maxf(shelf->depth[from] - shelf->depth[to], 0.0f);
    const float friction =
        shelf->depth[to] <= 0.0f || brine_is_water(shelf, to)
            ? DEPTH_PER_RUN_UP * brine_maxf(FRICTION_SLOPE * step->length - rise, 0.0f)
            : 0.0f;
    const float depth = (float)brine_clamp(
        shelf->depth[to], waves.depth - STEEPEST_ASHORE * step->length, waves.depth - friction);
    /* Waves end at a depth that goes as their height, so what friction has taken shrinks with them.
     * The depth is every train's, so it goes by the whole sea's height. */
    const float shrunk = depth * height_kept(shelf, from, to, RUN_UP_PER_HEIGHT * work->sea_height);
    waves.depth = brine_maxf(depth, brine_minf(shrunk, shelf->depth[to]));
    return waves;
}

static void take_waves(const brine_charting *work, const brine_land_step *step,
                       brine_chart_texel waves)
{
    work->texels[step->to] = waves;
    work->wavenumber[step->to] = work->wavenumber[step->from];
    work->group_speed[step->to] = work->group_speed[step->from];
}

static bool measure_sea(brine_charting *work, int step)
{
    (void)step;
    const double length = BRINE_TAU * BRINE_GRAVITY / brine_square(work->carrier.frequency);
    work->sea_height = 4.0 * sqrt(work->carrier.variance);
    work->run_up = USUAL_RUN_UP * sqrt(work->sea_height * length);
    return false;
}

/* The heap is a queue of the land. */
static void mark_water(brine_charting *work, brine_node node)
{
    work->heap_place[node.index] =
        brine_is_water(work->shelf, node.index) ? BRINE_NODE_WATER : UNKNOWN;
}

/* Queues a node's new neighbours. On land, it continues the waves of the neighbour nearer the water
 * that has the highest. */
static void spread_from(brine_charting *work, brine_node node)
{
    uint32_t *steps = work->heap_place;
    float highest = -1.0f;
    int way[2] = {0, 0};
    for (int side = 0; side < 4; side++) {
        const ptrdiff_t other = brine_beside(work->shelf, node, side / 2, side % 2 * 2 - 1);
        if (other >= 0 && steps[other] == UNKNOWN) {
            steps[other] = steps[node.index] + 1;
            work->heap[work->heap_count++] = (uint64_t)other;
        } else if (other >= 0 && steps[other] < steps[node.index] &&
                   work->texels[other].gain > highest) {
            highest = work->texels[other].gain;
            way[side / 2] = side % 2 * 2 - 1;
            way[1 - side / 2] = 0;
        }
    }
    if (highest >= 0.0f) {
        const brine_land_step step = brine_step_to(work->shelf, node.index, way[0], way[1]);
        take_waves(work, &step, waves_after(work, &step));
    }
}

static void queue_shore(brine_charting *work, brine_node node)
{
    if (brine_is_water(work->shelf, node.index)) {
        spread_from(work, node);
    }
}

static bool spread_inland(brine_charting *work, int step)
{
    const size_t length = (size_t)work->shelf->counts[0];
    const size_t end = ((size_t)step + 1) * length;
    for (size_t next = end - length; next < end && next < work->heap_count; next++) {
        spread_from(work, brine_node_of(work->shelf, (ptrdiff_t)work->heap[next]));
    }
    return end < work->heap_count;
}

/* A swash runs on to land that is nearer other water, if it is the higher there, and into that
 * water if it is sheltered. It goes down to the water, or within 60° of its own way, and never
 * between two nodes of a slanting wall. */
static void overrun(const brine_charting *work, const brine_land_step *step)
{
    brine_chart_texel *own = &work->texels[step->to];
    const bool floods = !brine_is_ashore(work, step->to);
    if ((floods && (!brine_is_ashore(work, step->from) || own->depth >= work->run_up)) ||
        work->texels[step->from].gain <= own->gain || !brine_is_awash(work, step->from) ||
        step->offset[0] * step->offset[1] != 0.0f ||
        (work->heap_place[step->from] <= work->heap_place[step->to] &&
         brine_advance_over(&work->texels[step->from], step) <
             0.5f * work->wavenumber[step->from] * step->length)) {
        return;
    }
    brine_chart_texel waves = waves_after(work, step);
    /* Waves end where the depth has fallen by about their height. */
    waves.gain -= brine_maxf(own->depth - waves.depth, 0.0f) / work->carrier.height;
    if ((floods ? SHELTERED : 1.0f) * waves.gain <= own->gain) {
        return;
    }
    if (floods) {
        work->heap_place[step->to] = OVERWASHED;
    }
    own->gain = waves.gain;
    own->crowding = waves.crowding;
    own->depth = waves.depth = brine_maxf(own->depth, waves.depth);
    /* Later crests are left for close_up. */
    if (own->phase < waves.phase) {
        waves.fetch = own->fetch;
        take_waves(work, step, waves);
    }
}

static bool sweep_overruns(brine_charting *work, int step)
{
    return brine_sweep_land(work, step, overrun);
}

/* Where two shores' swashes meet, the earlier crests go on slowly until they are in step with the
 * later. Where the land is too narrow for that, they go on into the water. */
static void close_up(const brine_charting *work, const brine_land_step *step)
{
    const brine_chart_texel *other = &work->texels[step->from];
    brine_chart_texel *own = &work->texels[step->to];
    const float wavenumber = brine_maxf(work->wavenumber[step->from], work->wavenumber[step->to]);
    const float most = SLOWING * wavenumber * step->length / (float)BRINE_TAU;
    const float lag = own->phase - other->phase;
    if (lag > most && (brine_is_ashore(work, step->from) || brine_is_ashore(work, step->to)) &&
        brine_is_awash(work, step->from)) {
        if (!brine_is_ashore(work, step->to)) {
            work->heap_place[step->to] = OVERWASHED;
        }
        own->phase = other->phase + most;
        own->delay = brine_lerpf(other->delay, own->delay, most / lag);
        for (int axis = 0; axis < 2; axis++) {
            own->wave_vector[axis] = SLOWING * wavenumber * step->offset[axis] / step->length;
        }
        work->wavenumber[step->to] = wavenumber;
    }
}

static bool sweep_closing_up(brine_charting *work, int step)
{
    return brine_sweep_land(work, step, close_up);
}

static bool is_torn(const brine_charting *work, ptrdiff_t from, ptrdiff_t to, float length)
{
    return fabsf(work->texels[to].phase - work->texels[from].phase) * (float)BRINE_TAU >
           TORN * brine_maxf(work->wavenumber[from], work->wavenumber[to]) * length;
}

/* Where a swash ends in sheltered water, its crests go on for one more node, so that calm_tears
 * spares it. */
static void move_tear(const brine_charting *work, const brine_land_step *step)
{
    brine_chart_texel *own = &work->texels[step->to];
    if (own->gain < SHELTERED * work->texels[step->from].gain &&
        brine_is_ashore(work, step->from) && brine_is_awash(work, step->from) &&
        is_torn(work, step->from, step->to, step->length)) {
        brine_chart_texel waves = waves_after(work, step);
        waves.gain = 0.0f;
        waves.depth = own->depth;
        waves.fetch = own->fetch;
        take_waves(work, step, waves);
    }
}

static bool sweep_tears(brine_charting *work, int step)
{
    return brine_sweep_land(work, step, move_tear);
}

/* Between nodes whose phases have nothing to do with each other there would be false ripples. */
static void calm_tears(brine_charting *work, brine_node node)
{
    brine_chart_texel *texel = &work->texels[node.index];
    for (int axis = 0; axis < 2; axis++) {
        const ptrdiff_t other = brine_beside(work->shelf, node, axis, 1);
        if (other >= 0 && is_torn(work, node.index, other, (float)work->shelf->spacing[axis])) {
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
static void draw_down(const brine_charting *work, const brine_land_step *step)
{
    if (!brine_is_ashore(work, step->to)) {
        return;
    }
    const float *depths = work->shelf->least_depth;
    const float climb =
        fabsf(brine_minf(depths[step->to], 0.0f) - brine_minf(depths[step->from], 0.0f));
    const float rise = brine_maxf(BRINE_LEVEL_SLOPE * step->length, climb);
    float *gain = &work->texels[step->to].gain;
    *gain = brine_minf(*gain, work->texels[step->from].gain +
                                  rise / (BRINE_LEVEL_PER_HEIGHT * work->carrier.height));
}

static bool sweep_drawing_down(brine_charting *work, int step)
{
    return brine_sweep_land(work, step, draw_down);
}

const brine_stage brine_ashore_stages[] = {{.advance = measure_sea},
                                           {.visit = mark_water, .effort = 1},
                                           {.visit = queue_shore, .effort = 2},
                                           {.advance = spread_inland, .effort = 12},
                                           {.advance = sweep_overruns, .effort = 1},
                                           {.advance = sweep_closing_up, .effort = 1},
                                           {.advance = sweep_tears, .effort = 1},
                                           {.visit = calm_tears, .effort = 2},
                                           {.visit = end_swash, .effort = 2},
                                           {.advance = sweep_drawing_down, .effort = 1},
                                           {0}};
