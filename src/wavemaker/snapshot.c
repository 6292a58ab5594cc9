/* Snapshots of wakes. After the header of base/stream.h, with the magic "BRINEWAK", come
 *
 *   the budget and the megabytes, the clock, the viewers, the splashes on order and the sources
 *   for each page up to the last in use: its kind, and then its tile or its window
 *
 * One set of functions measures, writes, checks and reads it. */
#include "wavemaker/wavemaker.h"

#include "base/float_mode.h"
#include "base/stream.h"
#include "wake/pages.h"
#include "wake/windows.h"

static const brine_snapshot_format FORMAT = {"BRINEWAK", BRINE_WAKES_SNAPSHOT_VERSION, "wakes"};

/* Within these, nothing that a step works out can overflow. */
static const float LARGEST = 1e20f;
static const float LONGEST = 2e6f;
static const float FASTEST = 2e4f;
static const double FURTHEST = 2.5e9;
static const double LATEST = 4e9;
static const int64_t FURTHEST_TEXEL = INT64_C(1) << 36;

/* What a snapshot holds of the wakes as a whole. */
typedef struct wakes_record {
    float budget;
    uint32_t megabytes;
    brine_wake_clock clock;
    uint32_t floaters;
    float crowd;
    uint32_t viewer_count;
    uint32_t splash_count;
    uint32_t source_count;
    uint32_t page_limit;
} wakes_record;

static void require(brine_stream *stream, bool condition)
{
    stream->damaged |= stream->from != NULL && !condition;
}

static void serialize_count(brine_stream *stream, uint32_t *count, uint32_t most)
{
    const uint32_t value = brine_serialize_bounded(stream, *count, most);
    if (stream->from != NULL) {
        *count = value;
    }
}

static void serialize_long_within(brine_stream *stream, int64_t *value, int64_t least, int64_t most)
{
    brine_serialize_long(stream, value);
    require(stream, *value >= least && *value <= most);
}

static void serialize_record(brine_stream *stream, wakes_record *record)
{
    brine_wake_clock *clock = &record->clock;
    brine_serialize_floats(stream, &record->budget, 1);
    brine_serialize_words(stream, &record->megabytes, 1);
    brine_serialize_doubles_within(stream, &clock->uptime, 1, 0.0, LATEST);
    brine_serialize_doubles_within(stream, &clock->time, 1, -2 * BRINE_MAX_TIME,
                                   2 * BRINE_MAX_TIME);
    brine_serialize_doubles_within(stream, &clock->surface_time, 1, -BRINE_MAX_TIME,
                                   BRINE_MAX_TIME);
    brine_serialize_doubles_within(stream, &clock->foam_epoch, 1, clock->uptime - 1e3,
                                   clock->uptime);
    brine_serialize_doubles_within(stream, clock->drift, 2, -BRINE_FURTHEST_DRIFT,
                                   BRINE_FURTHEST_DRIFT);
    for (brine_wake_flow *flow = clock->flows + 1; flow < clock->flows + BRINE_MAX_FLOWS; flow++) {
        brine_serialize_doubles_within(stream, flow->offset, 2, -BRINE_FURTHEST_DRIFT,
                                       BRINE_FURTHEST_DRIFT);
        brine_serialize_floats_within(stream, flow->velocity, 2, -FASTEST, FASTEST);
    }
    brine_serialize_floats_within(stream, clock->current, 2, -FASTEST, FASTEST);
    brine_serialize_floats_within(stream, &clock->depth, 1, 0.0f, LARGEST);
    brine_serialize_floats_within(stream, &clock->time_scale, 1, 0.0f, 10.0f);
    brine_serialize_floats_within(stream, &clock->foam_falloff, 1, 0.0f, 10.0f);
    brine_serialize_floats_within(stream, &clock->cutoff, 1, 0.0f, LARGEST);
    brine_serialize_words(stream, &record->floaters, 1);
    brine_serialize_floats_within(stream, &record->crowd, 1, 0.0f, BRINE_MAX_WAKE_SOURCES);
    serialize_count(stream, &record->viewer_count, BRINE_MAX_VIEWERS);
    serialize_count(stream, &record->splash_count, BRINE_MAX_SPLASHES);
    serialize_count(stream, &record->source_count, BRINE_MAX_WAKE_SOURCES);
    serialize_count(stream, &record->page_limit, BRINE_MAX_PAGES);
    const bool started = clock->depth >= 1e-3f && clock->foam_falloff >= 0.09f &&
                         clock->time_scale >= BRINE_LEAST_TIME_SCALE;
    require(stream, started || (clock->depth == 0.0f && record->page_limit <= 1 &&
                                record->source_count == 0));
}

static void serialize_stacks(brine_stream *stream, brine_stacks *stacks)
{
    serialize_count(stream, &stacks->along, 2);
    serialize_count(stream, &stacks->up, 2);
    serialize_count(stream, &stacks->inverted, 1);
    serialize_count(stream, &stacks->counts[0], BRINE_MOST_STATIONS);
    serialize_count(stream, &stacks->counts[1], BRINE_MOST_STATIONS);
    const uint32_t count = brine_stack_count(stacks);
    require(stream, stacks->along != stacks->up && count > 0 && count <= BRINE_MAX_STACKS);
    brine_serialize_floats_within(stream, stacks->lowest, 2, -LONGEST, LONGEST);
    brine_serialize_floats_within(stream, stacks->cell, 2, 1e-6f, LONGEST / BRINE_MOST_STATIONS);
    brine_serialize_floats_within(stream, stacks->volume, BRINE_MAX_STACKS, 0.0f, LARGEST);
    for (int axis = 0; axis < 2; axis++) {
        brine_serialize_floats_within(stream, stacks->place[axis], BRINE_MAX_STACKS, -LONGEST,
                                      LONGEST);
    }
    for (int border = 0; border <= BRINE_SLABS; border++) {
        brine_serialize_floats_within(stream, stacks->borders[border], BRINE_MAX_STACKS, -LONGEST,
                                      LONGEST);
    }
}

static void serialize_source(brine_stream *stream, brine_wake_source *source, double uptime)
{
    brine_wake_pose *pose = &source->pose;
    serialize_count(stream, &source->id, BRINE_NO_SOURCE - 1);
    serialize_count(stream, &source->level, BRINE_NO_LEVEL);
    serialize_count(stream, &source->slow, 1);
    serialize_count(stream, &source->segmented, 1);
    require(stream, !source->segmented || source->level >= BRINE_LEVELS_PER_BAND);
    serialize_count(stream, &source->flow, BRINE_MAX_FLOWS - 1);
    serialize_count(stream, &source->jumped, 1);
    brine_serialize_long(stream, &source->shape_hash);
    brine_serialize_doubles_within(stream, &source->posed_at, 1, uptime - 2.0, uptime);
    brine_serialize_doubles_within(stream, &source->opened_at, 1, -LATEST, uptime);
    brine_serialize_doubles_within(stream, &source->foam_due, 1, 0.0, uptime + 1.0);
    brine_serialize_doubles_within(stream, pose->position, 3, -0.5 * FURTHEST, 0.5 * FURTHEST);
    brine_serialize_floats_within(stream, pose->rotation, 4, -1.1f, 1.1f);
    require(stream, fabsf(rotation_length_squared(pose->rotation) - 1.0f) < 1e-3f);
    brine_serialize_floats_within(stream, pose->velocity, 3, -FASTEST, FASTEST);
    brine_serialize_floats_within(stream, pose->spin, 3, -FASTEST, FASTEST);
    brine_serialize_floats_within(stream, pose->center, 3, -LONGEST, LONGEST);
    brine_serialize_floats_within(stream, &source->mass, 1, 0.0f, LARGEST);
    brine_serialize_floats_within(stream, &source->heave_mass, 1, 0.0f, LARGEST);
    brine_serialize_floats_within(stream, &source->vigor, 1, 0.0f, LARGEST);
    brine_serialize_floats_within(stream, &source->rocking, 1, 0.0f, LARGEST);
    brine_serialize_floats_within(stream, source->creep, 2, -2 * FASTEST, 2 * FASTEST);
    for (int index = 0; index < BRINE_MAX_PROPELLERS; index++) {
        brine_wake_propeller *propeller = &source->propellers[index];
        brine_serialize_floats_within(stream, propeller->position, 3, -LONGEST, LONGEST);
        brine_serialize_floats_within(stream, propeller->wash, 3, -1.1f, 1.1f);
        brine_serialize_floats_within(stream, &propeller->diameter, 1, 0.0f, LONGEST);
        brine_serialize_floats_within(stream, &propeller->power, 1, 0.0f, LARGEST);
    }
    serialize_stacks(stream, &source->whole);
    for (uint32_t segment = 0; segment < brine_kept_segments(source); segment++) {
        serialize_stacks(stream, &source->segments[segment]);
    }
}

/* Large arrays are checked where they lie in the stream, so they may be NULL. */
static void serialize_values(brine_stream *stream, float *values, size_t count)
{
    brine_serialize_floats_within(stream, values, count, -LARGEST, LARGEST);
}

static void serialize_tile(brine_stream *stream, brine_page *tile, float *texels)
{
    brine_serialize_words(stream, tile->at, 2);
    const int64_t furthest = FURTHEST_TEXEL / BRINE_TILE;
    require(stream, llabs(tile->at[0]) < furthest && llabs(tile->at[1]) < furthest);
    if (tile->kind == BRINE_PAGE_FOAM) {
        serialize_values(stream, &tile->expiry, 1);
        serialize_values(stream, texels, BRINE_PAGE_FLOATS);
        return;
    }
    serialize_count(stream, &tile->missing, (1U << 9) - 1);
    serialize_count(stream, &tile->due, 1);
    brine_serialize_floats_within(stream, tile->peaks, BRINE_TILE_PLANES, 0.0f, LARGEST);
    for (int row = 0; row < 3; row++) {
        serialize_values(stream, tile->zones[row], 3);
    }
    brine_serialize_floats_within(stream, &tile->loss, 1, 0.0f, 1.0f);
    brine_serialize_floats_within(stream, tile->corner_losses[0], 2, 0.0f, 1.0f);
    brine_serialize_floats_within(stream, tile->corner_losses[1], 2, 0.0f, 1.0f);
    serialize_values(stream, &tile->worth, 1);
    serialize_values(stream, texels, (size_t)BRINE_TILE_PLANES * BRINE_PLANE_FLOATS);
}

static void serialize_splats(brine_stream *stream, brine_splats *splats)
{
    brine_serialize_doubles_within(stream, splats->origin, 2, -FURTHEST, FURTHEST);
    serialize_count(stream, &splats->count, BRINE_MAX_SPLATS);
    serialize_values(stream, &splats->depth, 1);
    brine_serialize_floats_within(stream, &splats->yielding, 1, 0.0f, 1.0f);
    serialize_values(stream, splats->place[0], splats->count);
    serialize_values(stream, splats->place[1], splats->count);
    serialize_values(stream, splats->volume, splats->count);
}

/* `tick` is its level's last. With NULL `texels`, its own arrays are left alone too. */
static void serialize_window(brine_stream *stream, brine_window *window, int64_t tick,
                             float *texels)
{
    brine_serialize_words(stream, &window->owner, 1);
    serialize_count(stream, &window->segment, BRINE_SEGMENTS);
    serialize_count(stream, &window->ticks_left, BRINE_RETIRING_TICKS);
    serialize_count(stream, &window->newest, 1);
    serialize_count(stream, &window->lossy, 1);
    serialize_long_within(stream, &window->corner[0], -FURTHEST_TEXEL, FURTHEST_TEXEL);
    serialize_long_within(stream, &window->corner[1], -FURTHEST_TEXEL, FURTHEST_TEXEL);
    const int64_t start = tick * BRINE_TICK_UNITS;
    serialize_long_within(stream, &window->times[0], start, start + BRINE_TICK_UNITS - 1);
    serialize_long_within(stream, &window->times[1], stream->damaged ? start : window->times[0] + 1,
                          start + BRINE_TICK_UNITS);
    brine_serialize_doubles_within(stream, window->aim, 2, -FURTHEST, FURTHEST);
    serialize_values(stream, window->peaks, 2);
    serialize_splats(stream, &window->splats);
    serialize_values(stream, texels != NULL ? window->spectrum : NULL, BRINE_GRID_FLOATS);
    brine_serialize_floats_within(stream, texels != NULL ? window->losses : NULL,
                                  window->lossy ? BRINE_PAGE_TEXELS : 0, 0.0f, 1.0f);
    serialize_values(stream, texels, BRINE_PAGE_FLOATS);
}

/* Where the pages of a snapshot go to or come from. */
typedef struct page_walk {
    const brine_wake_field *field; /* NULL if they are only checked. */
    int64_t ticks[BRINE_WAKE_LEVELS];
    uint32_t counts[BRINE_PAGE_WINDOW + 1];
    bool window_taken[BRINE_MAX_WINDOWS];
    brine_window *spare_window; /* For checking. */
} page_walk;

static void serialize_window_of(brine_stream *stream, page_walk *walk, uint32_t page,
                                const brine_page *record)
{
    const brine_wake_field *field = walk->field;
    uint32_t index = 0;
    while (stream->from == NULL && field->windows[index].page != page) {
        index++;
    }
    serialize_count(stream, &index, BRINE_MAX_WINDOWS - 1);
    require(stream, !walk->window_taken[index]);
    walk->window_taken[index] = true;
    brine_window *window = field != NULL ? &field->windows[index] : walk->spare_window;
    if (stream->from != NULL) {
        window->page = page;
        window->level = record->level;
        window->flow = record->flow;
    }
    serialize_window(stream, window, walk->ticks[record->level],
                     field != NULL ? brine_page_texels(field, page) : NULL);
}

static void serialize_page(brine_stream *stream, page_walk *walk, uint32_t page)
{
    const brine_wake_field *field = walk->field;
    brine_page tile = stream->from == NULL ? field->pages[page] : (brine_page){0};
    serialize_count(stream, &tile.kind, BRINE_PAGE_WINDOW);
    walk->counts[tile.kind]++;
    if (tile.kind != BRINE_PAGE_FREE) {
        serialize_count(stream, &tile.level, BRINE_WAKE_LEVELS - 1);
        serialize_count(stream, &tile.flow, BRINE_MAX_FLOWS - 1);
        brine_serialize_floats_within(stream, &tile.depth, 1, 0.0f, LARGEST);
        serialize_count(stream, &tile.propagator, BRINE_DEEP_PROPAGATOR);
    }
    if (tile.kind == BRINE_PAGE_WINDOW) {
        serialize_window_of(stream, walk, page, &tile);
    } else if (tile.kind != BRINE_PAGE_FREE) {
        serialize_tile(stream, &tile, field != NULL ? brine_page_texels(field, page) : NULL);
    }
    if (stream->from != NULL && field != NULL) {
        field->pages[page] = tile;
        field->versions[page]++;
    }
}

/* The viewers, the splashes and the sources. They are written from `from` or read into `to`; with
 * neither, they are only checked. */
static void serialize_lists(brine_stream *stream, const wakes_record *record,
                            const brine_wakes *from, brine_wakes *to)
{
    for (uint32_t index = 0; index < record->viewer_count; index++) {
        double viewer[3] = {0};
        if (from != NULL) {
            memcpy(viewer, from->viewers[index], sizeof viewer);
        }
        brine_serialize_doubles_within(stream, to != NULL ? to->viewers[index] : viewer, 3,
                                       -BRINE_MAX_DISTANCE, BRINE_MAX_DISTANCE);
    }
    for (uint32_t index = 0; index < record->splash_count; index++) {
        brine_splash_order copy = from != NULL ? from->splashes[index] : (brine_splash_order){0};
        brine_splash_order *order = to != NULL ? &to->splashes[index] : &copy;
        brine_serialize_doubles_within(stream, order->place, 2, -BRINE_MAX_DISTANCE,
                                       BRINE_MAX_DISTANCE);
        brine_serialize_doubles_within(stream, &order->energy, 1, 0.0, BRINE_MAX_SPLASH_ENERGY);
        brine_serialize_words(stream, &order->source, 1);
    }
    for (uint32_t index = 0; index < record->source_count && !stream->damaged; index++) {
        brine_wake_source copy = from != NULL ? from->sources[index] : (brine_wake_source){0};
        serialize_source(stream, to != NULL ? &to->sources[index] : &copy, record->clock.uptime);
    }
}

static void serialize_pages(brine_stream *stream, const wakes_record *record, page_walk *walk)
{
    for (uint32_t level = 0; level < BRINE_WAKE_LEVELS && record->page_limit > 1; level++) {
        walk->ticks[level] = brine_tick_at(&record->clock, level);
    }
    for (uint32_t page = 1; page < record->page_limit && !stream->damaged; page++) {
        serialize_page(stream, walk, page);
    }
}

static void write_wakes(brine_stream *stream, const brine_wakes *wakes)
{
    const brine_wake_field *field = &wakes->field;
    wakes_record record = {wakes->desc.budget,  wakes->desc.megabytes, field->clock,
                           wakes->floaters,     wakes->crowd,          field->viewer_count,
                           wakes->splash_count, wakes->source_count,   field->page_limit};
    while (record.page_limit > 1 && field->pages[record.page_limit - 1].kind == BRINE_PAGE_FREE) {
        record.page_limit--;
    }
    serialize_record(stream, &record);
    serialize_lists(stream, &record, wakes, NULL);
    serialize_pages(stream, &record, &(page_walk){.field = field});
}

size_t brine_wakes_snapshot_size(const brine_wakes *wakes)
{
    if (wakes == NULL) {
        return 0;
    }
    brine_stream stream = {.at = HEADER_SIZE + CHECKSUM_SIZE};
    write_wakes(&stream, wakes);
    return stream.at;
}

brine_status brine_wakes_save(const brine_wakes *wakes, void *bytes, size_t size,
                              brine_error *error)
{
    BRINE_IN_DEFAULT_MODE(brine_status, brine_wakes_save(wakes, bytes, size, error));
    BRINE_REQUIRE(wakes, error);
    if (wakes->newcomer_count > 0) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "floaters have been added: call brine_wakes_step first");
    }
    brine_stream out;
    BRINE_TRY(
        brine_begin_snapshot(&FORMAT, bytes, size, brine_wakes_snapshot_size(wakes), &out, error));
    write_wakes(&out, wakes);
    brine_end_snapshot(&out);
    return BRINE_OK;
}

/* Leaves `in` after the record. */
static brine_status open_checked(const brine_wakes *wakes, const void *bytes, size_t size,
                                 brine_stream *in, wakes_record *record, brine_error *error)
{
    BRINE_TRY(brine_open_snapshot(&FORMAT, bytes, size, in, error));
    serialize_record(in, record);
    if (!in->damaged &&
        (record->budget != wakes->desc.budget || record->megabytes != wakes->desc.megabytes)) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "the snapshot's wakes have a budget of %g and %lu megabytes; these have "
                          "%g and %lu",
                          (double)record->budget, (unsigned long)record->megabytes,
                          (double)wakes->desc.budget, (unsigned long)wakes->desc.megabytes);
    }
    brine_stream rest = *in;
    page_walk walk = {.spare_window = wakes->spare_window};
    if (!rest.damaged) {
        serialize_lists(&rest, record, NULL, NULL);
        serialize_pages(&rest, record, &walk);
    }
    for (brine_page_kind kind = BRINE_PAGE_WAVES; kind <= BRINE_PAGE_WINDOW; kind++) {
        require(&rest, walk.counts[kind] <= brine_most_pages(&wakes->field, kind));
    }
    if (rest.damaged || rest.at != rest.size || record->page_limit > wakes->field.page_count) {
        return BRINE_FAIL(error, BRINE_ERROR_FORMAT,
                          "the snapshot is damaged: it holds what no wakes could");
    }
    return BRINE_OK;
}

brine_status brine_wakes_restore(brine_wakes *wakes, const void *bytes, size_t size,
                                 brine_error *error)
{
    BRINE_IN_DEFAULT_MODE(brine_status, brine_wakes_restore(wakes, bytes, size, error));
    BRINE_REQUIRE(wakes, error);
    brine_stream in;
    wakes_record record = {0};
    BRINE_TRY(open_checked(wakes, bytes, size, &in, &record, error));
    brine_wake_field *field = &wakes->field;
    (void)brine_wakes_clear(wakes, NULL);
    wakes->world_uptime = -INFINITY;
    field->clock = record.clock;
    field->viewer_count = record.viewer_count;
    wakes->floaters = record.floaters;
    wakes->crowd = record.crowd;
    wakes->splash_count = record.splash_count;
    wakes->source_count = record.source_count;
    if (record.clock.depth > 0.0f) {
        brine_time_levels(field);
    }
    serialize_lists(&in, &record, NULL, wakes);
    serialize_pages(&in, &record, &(page_walk){.field = field});
    brine_list_pages(field);
    for (uint32_t page = 1; page < field->page_limit; page++) {
        const brine_page *tile = &field->pages[page];
        if (tile->kind == BRINE_PAGE_WAVES || tile->kind == BRINE_PAGE_WINDOW) {
            brine_prepare_propagator(field, tile->propagator, wakes->workspaces);
        }
    }
    brine_publish_wakes(wakes);
    return BRINE_OK;
}
