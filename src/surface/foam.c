#include "surface/foam.h"

#include "base/elementary.h"

/* Seconds of sea time between ticks; a loop stretches it to fit. */
static const double USUAL_INTERVAL = 0.1;

/* A short loop has this many ticks, so as not to miss its crests, if each gets half that time. */
static const double FEWEST_TICKS_IN_LOOP = 20.0;

/* The same crest is back one loop later, and its foam must be gone by then. So a trail decays by at
 * least this many deviations in a loop, which empties the fullest in three quarters of it. */
static const double LEAST_DECAY_IN_LOOP = BRINE_TRAIL_RANGE / 0.75;

/* Whitecaps come mostly from waves this many times shorter than the peak's, which run at under
 * half its speed. Longer waves seldom break, and shorter ones only fray the edges. */
static const double BREAKING_KNEE = 5.5;

/* The first cascade gates the others' foam, so it needs waves even in a sea too short to give it
 * any. Its compression is at least this part of theirs. */
static const double LEAST_GATE_DEVIATION = 0.1;

/* Seconds that foam takes to finish spreading, at a dissipation of 1. */
static const double SPREADING_TIME = 4.0;

/* How far it spreads across the wind, as a part of how far along it. */
static const double CROSSWIND_REACH = 0.3;

/* While it catches up, foam fades in over this many ticks. */
static const double FADE_IN_TICKS = 30.0;

enum {
    SMALLEST_SHARED_RESOLUTION = 256,
    MOST_SHARES = 32
};

typedef struct foam_work {
    brine_foam *foam;
    const brine_sea *sea;
    const brine_foam_loan *lent;
    brine_foam_ticks ticks;
    brine_foam_blend blend;
} foam_work;

static int history_length(const brine_foam *foam)
{
    return foam->memory + foam->frame_count;
}

/* `tick` modulo `count`, for ticks before 0 too. */
static int64_t wrapped(int64_t tick, int64_t count)
{
    return (tick % count + count) % count;
}

static void fit_to_loop(brine_foam *foam, double period)
{
    const double shortest = 0.5 * USUAL_INTERVAL;
    const double fewest = brine_max(brine_min(floor(period / shortest), FEWEST_TICKS_IN_LOOP), 1.0);
    const double ticks = brine_max(round(period / USUAL_INTERVAL), fewest);
    foam->ticks_per_loop = (int64_t)ticks;
    foam->interval = brine_max(period / ticks, shortest);
    foam->usual_decay =
        brine_max(BRINE_TRAIL_DECAY, LEAST_DECAY_IN_LOOP / (ticks * foam->interval));
}

/* In a loop with a current, foam drifts by as small a part of each tile as is whole texels. */
static int count_parts(const brine_sea *sea)
{
    int parts = sea->desc.current_speed > 0.0f ? sea->bands[0].common_resolution : 1;
    for (int index = 1; index < sea->band_count; index++) {
        parts = BRINE_MIN(parts, sea->bands[index].common_resolution);
    }
    while (parts > 1 && parts * sea->clock.period > BRINE_LONG_PERIOD) {
        parts /= 2;
    }
    return parts;
}

/* The intervals from tick 0 to `tick`. There is none between a seam's two. */
static int64_t intervals_to(const brine_foam *foam, int64_t tick)
{
    const int64_t count = foam->ticks_per_loop;
    return foam->parts > 1 ? tick - (tick - wrapped(tick, count)) / count : tick;
}

/* The most ticks that so many `intervals` can take. */
static int ticks_for(const brine_foam *foam, int intervals)
{
    return intervals + (foam->parts > 1 ? (int)(intervals / (foam->ticks_per_loop - 1)) + 1 : 0);
}

void brine_foam_carve(brine_foam *foam, const brine_sea *sea, const brine_surface_desc *desc,
                      brine_arena *arena)
{
    foam->interval = USUAL_INTERVAL;
    foam->usual_decay = BRINE_TRAIL_DECAY;
    if (sea->clock.loop > 0.0) {
        fit_to_loop(foam, sea->clock.period);
    }
    foam->parts = foam->ticks_per_loop > 1 ? count_parts(sea) : 1;
    foam->ticks_per_loop += foam->parts > 1;
    const double decay = foam->usual_decay * sea->desc.foam.falloff * foam->interval;
    foam->decay = (float)(BRINE_TRAIL_STEP * round(decay / BRINE_TRAIL_STEP));
    foam->memory = ticks_for(foam, (int)(1.001 * BRINE_TRAIL_RANGE / foam->decay) + 2);
    foam->frame_count =
        2 + ticks_for(foam, (int)ceil(desc->foam_rollback * sea->clock.scale / foam->interval));
    foam->tick_limit = desc->foam_tick_limit;
    foam->history = brine_arena_take(arena, (size_t)history_length(foam), sizeof *foam->history);
    brine_waves_carve(&foam->waves, sea, arena);
    for (int index = 0; index < sea->band_count; index++) {
        brine_foam_cascade_carve(&foam->cascades[index], sea, index, foam->frame_count, foam->parts,
                                 arena);
        foam->scratch_floats = BRINE_MAX(foam->scratch_floats,
                                         brine_foam_scratch(sea->bands[index].common_resolution));
    }
    foam->share_count = 1;
    while (foam->share_count < BRINE_MIN(desc->jobs.threads, MOST_SHARES)) {
        foam->share_count *= 2;
    }
    foam->scratch =
        brine_arena_take(arena, (size_t)foam->share_count * foam->scratch_floats, sizeof(float));
}

void brine_foam_fill(brine_foam *foam, const brine_sea *sea)
{
    for (int index = 0; index < sea->band_count; index++) {
        brine_foam_cascade_fill(&foam->cascades[index], sea);
    }
}

/* Ticks run one ahead of the surface's time, so each takes the weather of the tick before: a change
 * from now on then leaves those already run as they are. */
static brine_weather weather_at(const brine_foam *foam, const brine_sea *sea, int64_t tick)
{
    const double scale = sea->clock.scale;
    return brine_timeline_at(&sea->timeline, scale > 0.0 ? (double)(intervals_to(foam, tick) - 1) *
                                                               foam->interval / scale
                                                         : 0.0);
}

/* Whether the timeline still gives the weather that the remembered ticks had. */
static bool history_holds(const brine_foam *foam, const brine_sea *sea)
{
    /* A change splits a stretch of the timeline in two, which rounds it a little differently. */
    const float rounding = 1e-3f;

    for (int64_t tick = BRINE_MAX(foam->first, foam->last - history_length(foam) + 1);
         tick <= foam->last; tick++) {
        const brine_weather weather = weather_at(foam, sea, tick);
        if (!brine_same_weather(&weather, &foam->history[wrapped(tick, history_length(foam))],
                                rounding)) {
            return false;
        }
    }
    return true;
}

static void follow_weather(brine_foam *foam, const brine_sea *sea, const brine_weather *weather,
                           brine_isa isa)
{
    if (!brine_waves_update(&foam->waves, sea, weather, isa)) {
        return;
    }
    const double knee =
        BREAKING_KNEE * brine_wavenumber(foam->waves.wind_sea.peak, sea->desc.depth);
    brine_compression compression[BRINE_MAX_CASCADES];
    double variance = 0.0;
    for (int index = sea->band_count - 1; index >= 0; index--) {
        const brine_foam_weighting weighting = {
            .knee = knee,
            .wind_direction = weather->wind_direction,
            .least_deviation = index == 0 ? LEAST_GATE_DEVIATION * sqrt(variance) : 0.0};
        compression[index] = brine_foam_cascade_set_modes(
            &foam->cascades[index], sea, foam->waves.bands[index].amplitude, &weighting, isa);
        variance += brine_square(compression[index].deviation);
    }
    foam->new_windrows = true;
    foam->breaking =
        brine_whitecap_rules(compression, sea->band_count, brine_weather_cover(weather),
                             foam->usual_decay, &sea->desc.foam, foam->rules);
}

/* Foam spreads to an ellipse that is long in the wind, which draws it out into streaks. */
static brine_spreading spreading_in(const brine_weather *weather, const brine_foam_desc *controls)
{
    brine_spreading spreading = {
        .pace = (float)(controls->dissipation /
                        (SPREADING_TIME * BRINE_TRAIL_DECAY * controls->falloff))};
    for (int side = 0; side < 4; side++) {
        const double angle = brine_radians(45.0 * side - weather->wind_direction);
        const double distance = side % 2 == 0 ? 1.0 : sqrt(2.0);
        spreading.reach[side] =
            (float)(1.0 /
                    (distance * brine_hypot(brine_cos(angle), brine_sin(angle) / CROSSWIND_REACH)));
    }
    return spreading;
}

/* Threads take a cascade each. A lone cascade that is large enough has them all to itself. */
static brine_foam_workers workers_for(const foam_work *work, int share)
{
    const brine_foam *foam = work->foam;
    const brine_foam_loan *lent = work->lent;
    float *scratch = foam->scratch + (size_t)share * foam->scratch_floats;
    if (work->sea->band_count == 1 && lent->jobs->threads > 1 &&
        foam->cascades[0].grid.resolution >= SMALLEST_SHARED_RESOLUTION) {
        return (brine_foam_workers){*lent, scratch, foam->share_count};
    }
    return (brine_foam_workers){{NULL, lent->transforms, &lent->workspaces[share], 1}, scratch, 1};
}

static void tick_cascades(void *context, int share)
{
    const foam_work *work = context;
    const brine_foam_workers workers = workers_for(work, share);
    for (int index = share; index < work->sea->band_count; index += work->lent->workspace_count) {
        brine_foam_cascade_tick(&work->foam->cascades[index], &work->ticks,
                                &work->foam->rules[index], &workers);
    }
}

static float decay_over(const brine_foam *foam, int64_t from, int64_t to)
{
    return (float)((double)foam->decay *
                   (double)(intervals_to(foam, to) - intervals_to(foam, from)));
}

static bool is_past_seam(const brine_foam *foam, int64_t tick)
{
    return foam->parts > 1 && wrapped(tick, foam->ticks_per_loop) == 0;
}

/* Runs the next tick, with as many after it as there are workspaces for, while the weather holds
 * and up to a seam. It stops at the first whose frame is kept: those from `first_kept` on. */
static void run_ticks(foam_work *work, int64_t first_kept)
{
    brine_foam *foam = work->foam;
    const brine_sea *sea = work->sea;
    const int most = BRINE_MIN(workers_for(work, 0).lent.workspace_count, BRINE_MOST_TICKS_AT_ONCE);
    const int64_t shown = BRINE_MAX(first_kept, foam->last + 1);
    const brine_weather first_weather = weather_at(foam, sea, foam->last + 1);
    follow_weather(foam, sea, &first_weather, work->lent->transforms->isa);
    brine_foam_ticks *ticks = &work->ticks;
    *ticks = (brine_foam_ticks){.breaking = foam->breaking,
                                .past_seam = is_past_seam(foam, foam->last + 1),
                                .decay = decay_over(foam, foam->faded, shown),
                                .spreading = spreading_in(&first_weather, &sea->desc.foam),
                                .frame = -1};
    foam->faded = shown;
    brine_weather weather = first_weather;
    while (ticks->count == 0 || brine_same_weather(&weather, &first_weather, 0.0f)) {
        const int64_t tick = ++foam->last;
        const int64_t within =
            foam->ticks_per_loop > 0 ? wrapped(tick, foam->ticks_per_loop) : tick;
        foam->history[wrapped(tick, history_length(foam))] = weather;
        ticks->decays[ticks->count] = decay_over(foam, tick, shown);
        ticks->instants[ticks->count++] =
            brine_instant_at(&sea->clock, (double)within * foam->interval / foam->parts);
        if (tick >= first_kept) {
            ticks->frame = (int)wrapped(tick, foam->frame_count);
            ticks->new_windrows = foam->new_windrows;
            foam->new_windrows = false;
            break;
        }
        foam->first_frame = tick + 1;
        if (ticks->count == most || is_past_seam(foam, tick + 1)) {
            break;
        }
        weather = weather_at(foam, sea, tick + 1);
    }
    brine_parallel_for(work->lent->jobs, tick_cascades, work,
                       BRINE_MIN(work->lent->workspace_count, sea->band_count));
}

/* Whether the frames of `tick` and the one after are kept, or are nearer by going on than afresh.
 */
static bool within_reach(const brine_foam *foam, int64_t tick)
{
    const int64_t oldest_frame = BRINE_MAX(foam->first_frame, foam->last - foam->frame_count + 1);
    return foam->running && tick >= oldest_frame && tick >= foam->first + foam->memory &&
           foam->last >= tick - history_length(foam);
}

static void restart(brine_foam *foam, const brine_sea *sea, int64_t first)
{
    for (int index = 0; index < sea->band_count; index++) {
        brine_foam_cascade_clear(&foam->cascades[index]);
    }
    foam->running = true;
    foam->first = first;
    foam->first_frame = first;
    foam->last = foam->faded = first - 1;
}

/* The tick at or before `time`, and how far `time` is toward the next. */
static int64_t tick_at(const brine_foam *foam, const brine_clock *clock, double time,
                       float *fraction)
{
    const double sea_time = brine_sea_time(clock, time);
    const double ticks = sea_time / foam->interval;
    *fraction = (float)brine_fraction(ticks);
    const double loops =
        clock->loop > 0.0 ? round((time * clock->scale - sea_time) / clock->period) : 0.0;
    return (int64_t)loops * foam->ticks_per_loop + (int64_t)floor(ticks);
}

static void blend_cascade(void *context, int index)
{
    const foam_work *work = context;
    const brine_foam_workers workers = workers_for(work, 0);
    brine_foam_cascade_blend(&work->foam->cascades[index], &work->blend, &workers);
}

int brine_foam_update(brine_foam *foam, const brine_sea *sea, const brine_foam_loan *lent,
                      double time)
{
    foam_work work = {.foam = foam, .sea = sea, .lent = lent};
    const int64_t tick = tick_at(foam, &sea->clock, time, &work.blend.fraction);
    const int64_t oldest_wanted = tick + 2 - foam->frame_count;
    if (foam->running && foam->revision != sea->timeline.revision) {
        foam->running = history_holds(foam, sea);
    }
    foam->revision = sea->timeline.revision;
    if (!within_reach(foam, tick)) {
        restart(foam, sea, oldest_wanted - foam->memory);
    }
    const int64_t target = BRINE_MIN(tick + 1, foam->last + foam->tick_limit);
    while (foam->last < target) {
        run_ticks(&work, BRINE_MIN(oldest_wanted, target));
    }

    const int owed = (int)(tick + 1 - target);
    work.blend.instant =
        brine_instant_at(&sea->clock, brine_sea_time(&sea->clock, time) / foam->parts);
    work.blend.earlier = (int)wrapped(owed > 0 ? target : tick, foam->frame_count);
    work.blend.later = (int)wrapped(target, foam->frame_count);
    work.blend.offset = (float)(-sea->desc.foam.amount * (double)owed / FADE_IN_TICKS);
    brine_parallel_for(lent->jobs, blend_cascade, &work, sea->band_count);
    return owed;
}
