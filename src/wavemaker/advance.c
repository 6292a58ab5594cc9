/* Moving the waves on through a step. Windows run ahead to their levels' next ticks, where they
 * hand over to the tiles. The tiles' own work is spread over the steps between ticks. */
#include "wavemaker/wavemaker.h"

#include "wake/windows.h"

typedef struct wave_step {
    brine_wakes *wakes;
    double seconds;
    uint32_t levels;                  /* Those that have any waves, as bits. */
    int64_t ticks[BRINE_WAKE_LEVELS]; /* The last that each has had. */
    double ends[BRINE_WAKE_LEVELS];   /* Its clock at the end of the step. */
    int sources[BRINE_MAX_WINDOWS];   /* The index of each window's; −1 if it has none. */

    /* The windows or pages that tasks are working on. */
    int item_count;
    int task_count;
    uint16_t items[BRINE_MAX_PAGES];
} wave_step;

/* How far into the step a `time` of `window` is, s. */
static double seconds_to(const brine_wake_field *field, const brine_window *window, int64_t time)
{
    return brine_uptime_of(field, window->level, time) - field->clock.uptime;
}

static bool is_behind(const wave_step *step, const brine_window *window)
{
    return (double)window->times[1] <= step->ends[window->level] * BRINE_TICK_UNITS &&
           window->times[1] < (step->ticks[window->level] + 1) * BRINE_TICK_UNITS;
}

static brine_window_band band_of(const brine_wake_source *source, const brine_window *window)
{
    if (brine_is_for_segment(window)) {
        return BRINE_BAND_SEGMENTS;
    }
    return window->level == source->level ? BRINE_BAND_FINER : BRINE_BAND_COARSER;
}

/* How far along its source it is centred. */
static float middle_of(const brine_window *window)
{
    return brine_is_for_segment(window) ? brine_segment_middle(window->segment - 1)
                                        : BRINE_AMIDSHIPS;
}

static void immerse_for(const wave_step *step, const brine_window *window, int source, int64_t time,
                        brine_stack_immersion *immersion)
{
    const brine_wake_field *field = &step->wakes->field;
    const double seconds = seconds_to(field, window, time);
    const float wavenumber = brine_splat_wavenumber(field->levels[window->level].texel);
    if (brine_is_for_segment(window)) {
        brine_immerse_segment(step->wakes, source, window->segment - 1, seconds, wavenumber,
                              immersion);
    } else {
        brine_immerse_whole(step->wakes, source, seconds, wavenumber, immersion);
    }
    brine_move_into_flow(field, window->flow, seconds, immersion->splats.origin);
}

static void step_window(const wave_step *step, int index, brine_wake_workspace *workspace)
{
    brine_wakes *wakes = step->wakes;
    brine_window *window = &wakes->field.windows[index];
    const int source = step->sources[index];
    int64_t time = brine_time_after(window, BRINE_LONGEST_STRIDE);
    brine_stack_immersion immersion;
    if (window->ticks_left == 0) {
        const brine_window_band band = band_of(&wakes->sources[source], window);
        time = brine_time_after(window, wakes->steps[source].strides[band]);
        immerse_for(step, window, source, time, &immersion);
        const double seconds = seconds_to(&wakes->field, window, time) -
                               seconds_to(&wakes->field, window, window->times[1]);
        for (int axis = 0; axis < 2; axis++) {
            window->splats.origin[axis] += seconds * wakes->sources[source].creep[axis];
        }
        if (!brine_window_holds(&wakes->field, window, &immersion.splats)) {
            window->ticks_left = BRINE_RETIRING_TICKS;
        }
    }
    float current[2] = {0};
    for (int axis = 0; axis < 2 && source >= 0; axis++) {
        current[axis] = wakes->steps[source].current[axis] -
                        wakes->field.clock.flows[window->flow].velocity[axis];
    }
    brine_advance_window(&wakes->field, window, time,
                         window->ticks_left == 0 ? &immersion.splats : NULL, current, workspace);
}

static void run_windows(void *context, int task)
{
    const wave_step *step = context;
    for (int item = task; item < step->item_count; item += step->task_count) {
        while (is_behind(step, &step->wakes->field.windows[step->items[item]])) {
            step_window(step, step->items[item], &step->wakes->workspaces[task]);
        }
    }
}

static void run_tiles(void *context, int task)
{
    const wave_step *step = context;
    brine_wakes *wakes = step->wakes;
    for (int item = task; item < step->item_count; item += step->task_count) {
        const uint32_t page = step->items[item];
        brine_advance_tile(&wakes->field, &wakes->shore, page,
                           step->ticks[wakes->field.pages[page].level], &wakes->workspaces[task]);
    }
}

/* Runs `task` on the items that are listed, and empties the list. */
static void run_items(wave_step *step, brine_task *task)
{
    step->task_count = BRINE_MIN(step->item_count, step->wakes->workspace_count);
    if (step->task_count > 0) {
        brine_parallel_for(&step->wakes->desc.jobs, task, step, step->task_count);
    }
    step->item_count = 0;
}

/* Lists `part` of the tiles of `level` that are due, rounded up. */
static void list_due_tiles(wave_step *step, uint32_t level, double part)
{
    const brine_wake_field *field = &step->wakes->field;
    int due = 0;
    for (uint32_t page = 1; page < field->page_limit; page++) {
        if (field->pages[page].due && field->pages[page].level == level) {
            step->items[step->item_count + due++] = (uint16_t)page;
        }
    }
    step->item_count += (int)ceil(part * due);
}

/* Aims the windows of `level`, and has them hand over at its `tick`. */
static void hand_over_level(const wave_step *step, uint32_t level, int64_t tick)
{
    brine_wakes *wakes = step->wakes;
    brine_wake_field *field = &wakes->field;
    brine_window *windows[BRINE_MAX_WINDOWS];
    int count = 0;
    for (int index = 0; index < BRINE_MAX_WINDOWS; index++) {
        brine_window *window = &field->windows[index];
        if (window->page == 0 || window->level != level) {
            continue;
        }
        if (step->sources[index] >= 0) {
            const double halfway =
                seconds_to(field, window, tick * BRINE_TICK_UNITS + BRINE_TICK_UNITS / 2);
            brine_find_source_place(wakes, step->sources[index], middle_of(window), halfway,
                                    window->aim);
            brine_move_into_flow(field, window->flow, halfway, window->aim);
        }
        windows[count++] = window;
    }
    /* Those of one hull's segments are brought together. */
    for (int first = 0, end = 1; first < count; first = end++) {
        const brine_window *one = windows[first];
        for (int index = end; index < count && brine_is_for_segment(one); index++) {
            brine_window *other = windows[index];
            if (brine_is_for_segment(other) && other->owner == one->owner &&
                other->flow == one->flow && other->ticks_left == one->ticks_left) {
                windows[index] = windows[end];
                windows[end++] = other;
            }
        }
        brine_hand_over(field, &wakes->shore, windows + first, end - first, wakes->workspaces);
    }
}

static void tick_level(wave_step *step, uint32_t level, brine_tile_allowance allowance)
{
    brine_wakes *wakes = step->wakes;
    brine_wake_field *field = &wakes->field;
    list_due_tiles(step, level, 1.0);
    run_items(step, run_tiles);
    if (wakes->shore.summits != NULL) {
        brine_join_tiles(field, level, step->ticks[level]);
    }
    const int64_t tick = ++step->ticks[level];
    hand_over_level(step, level, tick);
    brine_plan_tiles(field, level, tick, allowance, wakes->workspaces);
}

/* A source that has jumped is taken to have been where its new pose would have put it. */
static void begin_step(wave_step *step)
{
    brine_wakes *wakes = step->wakes;
    brine_wake_field *field = &wakes->field;
    for (uint32_t page = 1; page < field->page_limit; page++) {
        const brine_page_kind kind = field->pages[page].kind;
        step->levels |= (uint32_t)(kind == BRINE_PAGE_WAVES || kind == BRINE_PAGE_WINDOW)
                        << field->pages[page].level;
    }
    for (uint32_t level = 0; level < BRINE_WAKE_LEVELS; level++) {
        step->ticks[level] = brine_last_tick(field, level);
        step->ends[level] = brine_level_clock(field, level, field->clock.uptime + step->seconds);
    }
    for (int index = 0; index < BRINE_MAX_WINDOWS; index++) {
        brine_window *window = &field->windows[index];
        const int source = window->page != 0 ? brine_find_source(wakes, window->owner) : -1;
        step->sources[index] = source;
        if (source < 0 ||
            (brine_is_for_segment(window) && brine_kept_segments(&wakes->sources[source]) == 0)) {
            window->ticks_left =
                window->ticks_left != 0 ? window->ticks_left : BRINE_RETIRING_TICKS;
        } else if (window->ticks_left == 0 && wakes->sources[source].jumped) {
            brine_stack_immersion immersion;
            immerse_for(step, window, source, window->times[1], &immersion);
            window->splats = immersion.splats;
        }
    }
    for (uint32_t source = 0; source < wakes->source_count; source++) {
        wakes->sources[source].jumped = false;
    }
}

/* Brings the windows to the end of the step or to their next ticks, and takes those ticks. Returns
 * whether there were any. */
static bool run_to_next_ticks(wave_step *step, brine_tile_allowance allowance)
{
    const brine_wake_field *field = &step->wakes->field;
    for (int index = 0; index < BRINE_MAX_WINDOWS; index++) {
        if (field->windows[index].page != 0 && is_behind(step, &field->windows[index])) {
            step->items[step->item_count++] = (uint16_t)index;
        }
    }
    run_items(step, run_windows);
    bool any = false;
    for (uint32_t level = 0; level < BRINE_WAKE_LEVELS; level++) {
        if ((step->levels >> level & 1) && step->ticks[level] < (int64_t)step->ends[level]) {
            tick_level(step, level, allowance);
            any = true;
        }
    }
    return any;
}

void brine_advance_waves(brine_wakes *wakes, double seconds, brine_tile_allowance allowance)
{
    wave_step step;
    step.wakes = wakes;
    step.seconds = seconds;
    step.levels = 0;
    step.item_count = 0;
    begin_step(&step);
    while (run_to_next_ticks(&step, allowance)) {
    }
    for (uint32_t level = 0; level < BRINE_WAKE_LEVELS; level++) {
        if (step.levels >> level & 1) {
            const double left = ((double)(step.ticks[level] + 1) - step.ends[level]) *
                                wakes->field.levels[level].tick;
            list_due_tiles(&step, level, seconds / (seconds + left));
        }
    }
    run_items(&step, run_tiles);
}
