/* Sharing the budget: how fine each source's windows are, and how often they step. */
#include "wavemaker/wavemaker.h"

#include "wake/pages.h"
#include "wake/windows.h"

typedef enum detail {
    DETAIL_FULL,
    DETAIL_SLOW,   /* Its windows step as seldom as their waves allow. */
    DETAIL_WHOLE,  /* Nor has it any for its segments. */
    DETAIL_COARSE, /* Their texels are also twice as wide. */
    DETAIL_ROUGH,  /* Four times. */
    DETAIL_FOAM    /* It makes spray and foam, but no waves. */
} detail;

/* Texels along a hull, and across a bluff body, if those are wider. */
static const double TEXELS_PER_LENGTH = 20.0;
static const double TEXELS_PER_BEAM = 8.0;
/* A slow hull has up to this many along its waves, but with more than this along itself it would
 * feel them. */
static const double TEXELS_PER_WAVE = 7.0;
static const double MOST_TEXELS_PER_LENGTH = 29.0;
/* Past this Froude number a hull's waves are long, and its texels are twice as wide. */
static const double FAST_FROUDE = 0.75;
/* A level is kept until it would not be chosen for a source that is this many times as fast. */
static const double SPEED_SLACK = 1.35;
/* How far a source may move in a window's step, texels. Past the first the water at its hull
 * flickers, and a little past the second it makes false waves. */
static const double SMOOTH_TRAVEL = 1.0;
static const double FURTHEST_TRAVEL = 2.2;
/* At full detail, no step need be shorter than the first of these, or be longer than the second, s.
 */
static const double SHORTEST_STEP = 1.0 / 60.0;
static const double LONGEST_STEP = 0.25;
/* A source keeps windows that still work this long, and waits this long for new ones, s. */
static const double LEAST_TENURE = 4.0;
static const double LEAST_WAIT = 0.5;
/* Motion is steady if it lasts for this many times √(length / g). That keeps 95% of the longest
 * waves that a body makes by swaying. */
static const double CREEP_MEMORY = 2.0;

/* In the budget's units: feeling the water and making spray and foam. */
static const float SOURCE_WORK = 0.4f;
/* The part of the budget that sources may take; and the part of what is left of that, that one may
 * take although others must then make do with less. */
static const float SOURCES_SHARE = 0.7f;
static const float FAVOURED_SHARE = 0.12f;
/* The source of most worth may take this much more, and the next few less and less. */
static const float FIRST_SHARE = 0.6f;
/* The tiles' allowance for one source, and for each further one. */
static const brine_tile_allowance FIRST_ALLOWANCE = {3.5f, 128.0f};
static const brine_tile_allowance FURTHER_ALLOWANCE = {0.6f, 16.0f};
/* A source that has gone counts for this long, as its waves are still there, s. */
static const float CROWD_MEMORY = 30.0f;

typedef struct window_plan {
    uint32_t level; /* BRINE_NO_LEVEL for none. */
    bool segmented;
    int64_t strides[BRINE_WINDOW_BANDS];
    float work;
} window_plan;

/* The finest level whose windows have room for a source at `speed` (m/s). */
static uint32_t level_for(const brine_wakes *wakes, const brine_stacks *stacks, bool segmented,
                          double speed)
{
    const double length = brine_stacks_size(stacks, 0);
    const double beam = brine_stacks_size(stacks, 1);
    const double gravity = brine_wake_gravity(&wakes->field);
    const double wavelength = brine_wake_wavelength(wakes, speed);
    uint32_t level =
        brine_level_near(brine_min(wavelength / TEXELS_PER_WAVE, length / TEXELS_PER_LENGTH));
    if (beam / TEXELS_PER_BEAM > 1.6 * length / TEXELS_PER_LENGTH) {
        /* Debris keeps to every other level, so that more of it shares tiles. */
        level = brine_level_near(beam / TEXELS_PER_BEAM) / 2 * 2;
    } else if (speed > FAST_FROUDE * sqrt(gravity * length)) {
        level += 2;
    }
    /* A segment's diagonal, enlarged as much as its texels are. */
    const double diagonal = segmented ? brine_hypot(length, BRINE_SEGMENTS * beam) : 0.0;
    level = BRINE_MAX(level, segmented ? BRINE_LEVELS_PER_BAND : 0);
    for (; level + BRINE_LEVELS_PER_BAND < BRINE_WAKE_LEVELS; level++) {
        const brine_wake_level *own = &wakes->field.levels[level];
        if (length <= MOST_TEXELS_PER_LENGTH * own->texel &&
            0.5 * brine_max(length + speed * own->tick, diagonal) <=
                BRINE_WINDOW_ROOM * own->texel) {
            return level;
        }
    }
    return BRINE_NO_LEVEL;
}

/* A body keeps its own pace in a slowed sea, so its steps are no longer there. */
static int64_t stride_for(const brine_wake_level *level, float time_scale, double speed, detail at)
{
    int64_t stride = BRINE_LONGEST_STRIDE;
    for (; stride > 1; stride /= 2) {
        const double seconds = level->tick * (double)stride / BRINE_TICK_UNITS;
        const double travel = speed * seconds / level->texel;
        const bool smooth = travel <= SMOOTH_TRAVEL && seconds <= LONGEST_STEP;
        if (travel <= FURTHEST_TRAVEL && (float)stride <= BRINE_LONGEST_STRIDE * time_scale &&
            (at != DETAIL_FULL || smooth || seconds < 2.0 * SHORTEST_STEP)) {
            break;
        }
    }
    return stride;
}

static float window_work(const brine_wake_level *level, int64_t stride)
{
    const float steps = (float)BRINE_TICK_UNITS / (float)stride;
    return (steps * BRINE_WINDOW_WORK + BRINE_HAND_OVER_WORK) / (60.0f * (float)level->tick);
}

/* The level of a `band`, for a source whose own is `level`. */
static uint32_t level_of_band(uint32_t level, brine_window_band band)
{
    return level + band * BRINE_LEVELS_PER_BAND - BRINE_BAND_FINER * BRINE_LEVELS_PER_BAND;
}

static window_plan plan_windows(const brine_wakes *wakes, uint32_t level, bool segmented,
                                double speed, detail at)
{
    window_plan plan = {
        .level = BRINE_NO_LEVEL,
        .strides = {BRINE_LONGEST_STRIDE, BRINE_LONGEST_STRIDE, BRINE_LONGEST_STRIDE}};
    if (at != DETAIL_FOAM && level + BRINE_LEVELS_PER_BAND < BRINE_WAKE_LEVELS) {
        plan.level = level;
        plan.segmented = segmented;
        for (brine_window_band band = segmented ? BRINE_BAND_SEGMENTS : BRINE_BAND_FINER;
             band < BRINE_WINDOW_BANDS; band++) {
            const brine_wake_level *own = &wakes->field.levels[level_of_band(level, band)];
            plan.strides[band] = stride_for(own, wakes->field.clock.time_scale, speed, at);
            plan.work += (float)(band == BRINE_BAND_SEGMENTS ? BRINE_SEGMENTS : 1) *
                         window_work(own, plan.strides[band]);
        }
    }
    return plan;
}

static uint32_t count_windows(bool segmented)
{
    return segmented ? 2 + BRINE_SEGMENTS : 2;
}

/* Also finds whether they are all in the source's flow. */
static uint32_t count_stirred(const brine_wakes *wakes, const brine_wake_source *source,
                              bool *in_its_flow)
{
    uint32_t count = 0;
    *in_its_flow = true;
    for (int index = 0; index < BRINE_MAX_WINDOWS; index++) {
        const brine_window *window = &wakes->field.windows[index];
        if (window->page != 0 && window->owner == source->id && window->ticks_left == 0) {
            count++;
            *in_its_flow &= window->flow == source->flow;
        }
    }
    return count;
}

/* Moves a source's creep `part` of the way to what it now is. Steady motion makes no waves that are
 * longer than 2πU²/g, so a window with no such waves would get only false ones from it, at the rate
 * at which its splats cross the texels. */
static void follow_creep(brine_wakes *wakes, int index, float part)
{
    brine_wake_source *source = &wakes->sources[index];
    const brine_source_step *step = &wakes->steps[index];
    const bool creeps =
        source->level != BRINE_NO_LEVEL && !source->segmented &&
        brine_wake_wavelength(wakes, step->speed) < 2.0 * wakes->field.levels[source->level].texel;
    for (size_t axis = 0; axis < 2; axis++) {
        const float way = source->pose.velocity[2 * axis] - step->flow[2 * axis];
        source->creep[axis] = brine_lerpf(source->creep[axis], creeps ? way : 0.0f, part);
    }
}

/* Opens a window for source `index`, round the part `along` of its length. It starts a step of
 * `seconds` back, so that it catches a body's first touch of the water. */
static brine_window *open_window(brine_wakes *wakes, int index, uint32_t level, float along,
                                 double seconds)
{
    brine_wake_field *field = &wakes->field;
    const brine_wake_source *source = &wakes->sources[index];
    const double start = field->clock.uptime - (source->opened_at < 0.0 ? seconds : 0.0);
    const int64_t next_tick = (brine_last_tick(field, level) + 1) * BRINE_TICK_UNITS;
    const double halfway = 0.5 * (brine_uptime_of(field, level, next_tick) - field->clock.uptime);
    double centre[2];
    double site[2];
    brine_find_source_place(wakes, index, along, halfway, centre);
    brine_find_source_place(wakes, index, BRINE_AMIDSHIPS, halfway, site);
    brine_move_into_flow(field, source->flow, halfway, centre);
    brine_move_into_flow(field, source->flow, halfway, site);
    brine_window *window = brine_open_window(field, &wakes->shore, level, source->flow, centre,
                                             site, start, wakes->workspaces);
    window->owner = source->id;
    return window;
}

/* A source that still has a level gets only its segments'. */
static void open_windows(brine_wakes *wakes, int index, const window_plan *plan, double seconds)
{
    brine_wake_source *source = &wakes->sources[index];
    for (brine_window_band band = BRINE_BAND_FINER;
         source->level == BRINE_NO_LEVEL && band < BRINE_WINDOW_BANDS; band++) {
        (void)open_window(wakes, index, level_of_band(plan->level, band), BRINE_AMIDSHIPS, seconds);
    }
    for (uint32_t segment = 0; plan->segmented && segment < BRINE_SEGMENTS; segment++) {
        brine_window *window =
            open_window(wakes, index, level_of_band(plan->level, BRINE_BAND_SEGMENTS),
                        brine_segment_middle(segment), seconds);
        window->segment = segment + 1;
    }
    const bool afresh = source->level == BRINE_NO_LEVEL;
    source->level = plan->level;
    source->segmented = plan->segmented;
    if (afresh) {
        follow_creep(wakes, index, 1.0f);
    }
    source->opened_at = wakes->field.clock.uptime;
    source->jumped = true;
}

/* Moves the source to the windows of `plan`, unless it is too soon or there are none to spare. Its
 * present ones are too fine if they are under the level `least`. */
static void change_windows(brine_wakes *wakes, int index, const window_plan *plan, uint32_t least,
                           double seconds)
{
    const uint32_t level = plan->level;
    const brine_wake_field *field = &wakes->field;
    brine_wake_source *source = &wakes->sources[index];
    const double tenure = field->clock.uptime - source->opened_at;
    const bool spare = field->pages_of_kind[BRINE_PAGE_WINDOW] + count_windows(plan->segmented) <=
                       brine_most_pages(field, BRINE_PAGE_WINDOW);
    bool in_its_flow;
    const bool working =
        count_stirred(wakes, source, &in_its_flow) == count_windows(source->segmented) &&
        source->level != BRINE_NO_LEVEL;
    const bool may_open = spare && tenure >= LEAST_WAIT;
    const bool may_change =
        (tenure >= LEAST_TENURE || source->level < least) && (may_open || level == BRINE_NO_LEVEL);
    const bool stays = working && level == source->level && in_its_flow;
    if ((stays && plan->segmented == source->segmented) || (working && !may_change)) {
        return;
    }
    brine_retire_windows(wakes, source->id, stays);
    source->level = stays ? level : BRINE_NO_LEVEL;
    source->segmented = false;
    if (level != BRINE_NO_LEVEL && may_open) {
        open_windows(wakes, index, plan, seconds);
    }
}

/* Gives source `index` the best detail that takes no more than `work`, and returns what it takes.
 * Its segments get windows only if there is `room` for them. */
static float give_detail(brine_wakes *wakes, int index, float work, bool room, double seconds)
{
    const brine_wake_source *source = &wakes->sources[index];
    brine_source_step *step = &wakes->steps[index];
    detail at = step->stirs ? DETAIL_FULL : DETAIL_FOAM;
    window_plan plan;
    uint32_t least;
    for (;; at++) {
        const bool segmented = step->ripples && room && at < DETAIL_WHOLE;
        least = level_for(wakes, &source->whole, segmented, step->speed);
        const uint32_t most =
            level_for(wakes, &source->whole, segmented, SPEED_SLACK * step->speed);
        const uint32_t coarsening = at > DETAIL_WHOLE ? 2 * (at - DETAIL_WHOLE) : 0;
        const bool keeps = source->level != BRINE_NO_LEVEL && source->level >= least + coarsening &&
                           source->level <= most + coarsening;
        plan = plan_windows(wakes, keeps ? source->level : least + coarsening, segmented,
                            step->speed, at);
        if (plan.work <= work || at == DETAIL_FOAM) {
            break;
        }
    }
    change_windows(wakes, index, &plan, least, seconds);
    const double memory = CREEP_MEMORY * sqrt(brine_stacks_size(&source->whole, 0) /
                                              brine_wake_gravity(&wakes->field));
    follow_creep(wakes, index, (float)(seconds / (seconds + memory)));
    plan = plan_windows(wakes, source->level, source->segmented, step->speed,
                        BRINE_MIN(at, DETAIL_SLOW));
    memcpy(step->strides, plan.strides, sizeof step->strides);
    wakes->report.degraded += step->stirs && (at > DETAIL_SLOW || (step->ripples && !room));
    return plan.work;
}

static float retiring_work(const brine_wake_field *field)
{
    float work = 0.0f;
    for (const brine_window *window = field->windows; window < field->windows + BRINE_MAX_WINDOWS;
         window++) {
        if (window->page != 0 && window->ticks_left != 0) {
            work += window_work(&field->levels[window->level], BRINE_LONGEST_STRIDE);
        }
    }
    return work;
}

brine_tile_allowance brine_share_budget(brine_wakes *wakes, double seconds)
{
    const brine_wake_field *field = &wakes->field;
    const float budget = wakes->desc.budget;
    /* A quarter of the windows are left for splashes, and for those that are running down. */
    const uint32_t with_windows = 3 * brine_most_pages(field, BRINE_PAGE_WINDOW) / 8;
    const uint32_t count = wakes->source_count;
    float work = SOURCE_WORK * (float)count;
    uint32_t stirring = 0;
    for (uint32_t index = 0; index < count; index++) {
        stirring += wakes->steps[index].stirs;
    }
    /* Segments get only the windows that other sources leave. */
    uint32_t with_segments =
        2 * (with_windows - BRINE_MIN(stirring, with_windows)) / BRINE_SEGMENTS;
    wakes->report.degraded = 0;
    for (uint32_t place = 0, rank = 0; place < count; place++) {
        const uint32_t index = wakes->ranking[place];
        const float left = brine_maxf(SOURCES_SHARE * budget - work, 0.0f);
        const float favoured = FAVOURED_SHARE + FIRST_SHARE / (float)((rank + 1) * (rank + 1));
        const float share = brine_maxf(favoured, 1.0f / (float)BRINE_MAX(stirring - rank, 1));
        work += give_detail(wakes, (int)index, rank < with_windows ? share * left : 0.0f,
                            with_segments > 0, seconds);
        with_segments -= with_segments > 0 && wakes->sources[index].segmented;
        rank += wakes->steps[index].stirs;
    }
    work += retiring_work(field);
    wakes->report.work = work + brine_tiles_work(field);

    wakes->crowd =
        brine_maxf((float)stirring, wakes->crowd * (1.0f - (float)seconds / CROWD_MEMORY));
    const float further = brine_maxf(wakes->crowd - 1.0f, 0.0f);
    return (brine_tile_allowance){
        brine_minf(FIRST_ALLOWANCE.work + further * FURTHER_ALLOWANCE.work,
                   brine_maxf(budget - work, 0.5f * (1.0f - SOURCES_SHARE) * budget)),
        brine_minf(FIRST_ALLOWANCE.pages + further * FURTHER_ALLOWANCE.pages,
                   0.9f * (float)brine_most_pages(field, BRINE_PAGE_WAVES))};
}
