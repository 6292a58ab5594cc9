/* Taking a chart through its stages, and the first and last of those. */
#include "coast/stages.h"

#include "base/elementary.h"
#include "sea/dispersion.h"

/* The roots of the least and greatest depths in the table of speeds, √m. */
static void find_table_ends(const brine_charting *work, double ends[2])
{
    ends[0] = sqrt(brine_shallowest(work->carrier.frequency));
    ends[1] = sqrt(8.0 * BRINE_GRAVITY) / work->carrier.frequency;
}

static bool tabulate_speeds(brine_charting *work, int step)
{
    (void)step;
    double ends[2];
    find_table_ends(work, ends);
    for (int row = 0; row < BRINE_DEPTH_STEPS + 2; row++) {
        const double depth =
            brine_square(brine_lerp(ends[0], ends[1], (double)row / BRINE_DEPTH_STEPS));
        const double wavenumber = brine_wavenumber(work->carrier.frequency, depth);
        work->speeds[row][0] = (float)wavenumber;
        work->speeds[row][1] = (float)brine_log(wavenumber);
        work->speeds[row][2] = (float)brine_group_speed(wavenumber, depth);
    }
    return false;
}

static bool find_speeds(brine_charting *work, int row)
{
    const brine_shelf *shelf = work->shelf;
    double ends[2];
    find_table_ends(work, ends);
    float *const columns[3] = {work->wavenumber, work->log_wavenumber, work->group_speed};
    for (ptrdiff_t index = brine_node_at(shelf, 0, row).index;
         index < brine_node_at(shelf, 0, row + 1).index; index++) {
        const float depth = shelf->depth[index];
        const double place =
            brine_clamp((sqrtf(BRINE_MAX(depth, 0.0f)) - ends[0]) / (ends[1] - ends[0]), 0.0, 1.0) *
            BRINE_DEPTH_STEPS;
        const int step = (int)place;
        for (int column = 0; column < 3; column++) {
            columns[column][index] = brine_lerpf(
                work->speeds[step][column], work->speeds[step + 1][column], (float)(place - step));
        }
        work->texels[index] = (brine_chart_texel){.depth = depth};
    }
    return row + 1 < shelf->counts[1];
}

static void finish_node(brine_charting *work, brine_node node)
{
    brine_chart *chart = work->chart;
    brine_chart_texel *texel = &work->texels[node.index];
    texel->crowding *=
        chart->mode_count == 1 && !chart->carrier.lone ? BRINE_REGULAR_CROWDING : 1.0f;
    if (chart->mode_count > 1) {
        const float shore = 0.25f + 0.5f * work->shelf->shore[node.index];
        texel->fetch = (floorf(BRINE_FETCH_STEPS * texel->fetch) + shore) / BRINE_FETCH_STEPS;
    }
    chart->greatest_gain = BRINE_MAX(chart->greatest_gain, texel->gain);
}

static float clearance_of(const brine_charting *work, const int tile[2])
{
    const brine_shelf *shelf = work->shelf;
    int first[2];
    int last[2];
    for (int axis = 0; axis < 2; axis++) {
        const int start = BRINE_CHART_TILE * tile[axis];
        const int margin =
            (int)brine_min(ceil(BRINE_FURTHEST_SWAY / shelf->spacing[axis]), shelf->counts[axis]);
        first[axis] = BRINE_MAX(start - margin, 0);
        last[axis] = BRINE_MIN(start + BRINE_CHART_TILE + margin, shelf->counts[axis] - 1);
    }
    float depth = INFINITY;
    float crowding = 0.0f;
    for (int row = first[1]; row <= last[1] && depth > 0.0f; row++) {
        for (int column = first[0]; column <= last[0]; column++) {
            const ptrdiff_t index = brine_node_at(shelf, column, row).index;
            const brine_chart_texel *texel = &work->texels[index];
            depth = texel->gain == 1.0f ? BRINE_MIN(depth, shelf->least_depth[index]) : 0.0f;
            crowding = BRINE_MAX(crowding, texel->crowding);
        }
    }
    return depth > 0.0f ? brine_minf(depth, 4.0f / sqrtf(crowding)) : 0.0f;
}

static bool find_clearances(brine_charting *work, int row)
{
    brine_chart *chart = work->chart;
    const int columns = brine_chart_tiles(work->shelf, 0);
    for (int column = 0; column < columns; column++) {
        const int tile[2] = {column, row};
        const float clearance = chart->clearance[row * columns + column] = clearance_of(work, tile);
        for (int axis = 0; axis < 2; axis++) {
            float *line = &chart->line_clearances[axis][tile[axis]];
            *line = tile[1 - axis] == 0 ? clearance : BRINE_MIN(*line, clearance);
        }
    }
    return row + 1 < brine_chart_tiles(work->shelf, 1);
}

static const brine_stage FIRST_STAGES[] = {
    {.advance = tabulate_speeds, .effort = 20}, {.advance = find_speeds, .effort = 3}, {0}};
static const brine_stage LAST_STAGES[] = {{.visit = finish_node, .effort = 1},
                                          {.advance = find_clearances, .effort = 10},
                                          {.advance = brine_measure_lees, .effort = 8},
                                          {0}};
static const brine_stage *const LISTS[] = {
    FIRST_STAGES,         brine_action_stages, brine_gain_stages,  brine_fetch_stages,
    brine_arrival_stages, brine_ashore_stages, brine_clash_stages, LAST_STAGES};

/* Returns whether the stage has more to do. */
static bool take_step(brine_charting *work, const brine_stage *stage, int step)
{
    const brine_shelf *shelf = work->shelf;
    work->effort += (size_t)stage->effort * (size_t)shelf->counts[0];
    if (stage->advance != NULL) {
        return stage->advance(work, step);
    }
    for (int column = 0; column < shelf->counts[0]; column++) {
        stage->visit(work, brine_node_at(shelf, column, step));
    }
    return step + 1 < shelf->counts[1];
}

bool brine_charting_advance(brine_charting *work, size_t effort)
{
    while (work->list < (int)BRINE_COUNT_OF(LISTS) && work->effort < effort) {
        const brine_stage *stage = &LISTS[work->list][work->stage];
        const bool wanted = LISTS[work->list] != brine_fetch_stages || work->chart->mode_count > 1;
        if (!wanted || (stage->visit == NULL && stage->advance == NULL)) {
            work->list++;
            work->stage = 0;
        } else if (!take_step(work, stage, work->step++)) {
            work->stage++;
            work->step = 0;
        }
    }
    return work->list == (int)BRINE_COUNT_OF(LISTS);
}

void brine_charting_start(brine_charting *work, brine_chart *chart)
{
    work->chart = chart;
    work->carrier = chart->carrier;
    work->texels = chart->texels;
    work->list = work->stage = work->step = 0;
    work->effort = 0;
    chart->greatest_gain = 0.0f;
}

void brine_charting_fill(brine_charting *work, brine_chart *chart)
{
    brine_charting_start(work, chart);
    (void)brine_charting_advance(work, SIZE_MAX);
}

static void carve_work(brine_charting *work)
{
    brine_arena *arena = &work->arena;
    const size_t nodes = brine_shelf_nodes(work->shelf);
    float **const columns[] = {&work->wavenumber, &work->log_wavenumber, &work->group_speed,
                               &work->turning[0], &work->turning[1],     &work->saturated,
                               &work->loss,       &work->reach};
    for (size_t column = 0; column < BRINE_COUNT_OF(columns); column++) {
        *columns[column] = brine_arena_take(arena, nodes, sizeof(float));
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        work->flux[quadrant] = brine_arena_take(arena, nodes, BRINE_QUADRANT_BINS * sizeof(float));
    }
    work->energy = work->turning[0];
    work->gain_change = work->turning[1];
    work->forgotten = work->most_sway = work->reach;
    work->mean_reach = work->loss;
    work->stale = brine_arena_take(arena, nodes, sizeof *work->stale);
    work->heap = brine_arena_take(arena, nodes, sizeof *work->heap);
    work->heap_place = brine_arena_take(arena, nodes, sizeof *work->heap_place);
}

brine_status brine_charting_open(brine_charting *work, const brine_shelf *shelf,
                                 const brine_allocator *allocator, brine_error *error)
{
    *work = (brine_charting){.shelf = shelf};
    carve_work(work);
    BRINE_TRY(brine_reserve(&work->arena, allocator, "charting the waves on the seabed", error));
    carve_work(work);
    return BRINE_OK;
}
