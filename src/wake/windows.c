#include "wake/windows.h"

#include "base/elementary.h"
#include "wake/kernels.h"
#include "wake/pages.h"
#include "wake/shore.h"

enum {
    BLANK_RIM = 3 /* Texels at each edge that are 0, so that the spline ends there. */
};

/* A current carries a window's waves by no more than this in a step, texels. */
static const float FURTHEST_SHIFT = 0.7f;

/* A window is flat where its waves are under this part of the faintest that its level keeps. */
static const float FLAT = 0.25f;

static void survey_plane(brine_wake_field *field, const brine_window *window, uint32_t which)
{
    brine_window_survey *survey = &field->surveys[window->page];
    field->kernels->survey_window(brine_window_plane(field, window, which),
                                  FLAT * field->levels[window->level].faintest,
                                  survey->planes[which]);
    for (int stripe = 0; stripe < BRINE_WINDOW_STRIPES; stripe++) {
        survey->wavy[stripe] = survey->planes[0][stripe] | survey->planes[1][stripe];
    }
    survey->version = field->versions[window->page];
}

void brine_survey_window(brine_wake_field *field, const brine_window *window)
{
    if (field->surveys[window->page].version != field->versions[window->page]) {
        survey_plane(field, window, 0);
        survey_plane(field, window, 1);
    }
}

void brine_place_window(brine_wake_field *field, const brine_wake_shore *shore,
                        brine_window *window, const double site[2], brine_wake_workspace *workspace)
{
    for (int axis = 0; axis < 2; axis++) {
        window->corner[axis] =
            (int64_t)floor(window->aim[axis] / field->levels[window->level].texel + 0.5) -
            BRINE_WINDOW_CENTRE;
    }
    brine_page *page = &field->pages[window->page];
    page->depth = brine_depth_in_flow(field, shore, window->flow, site);
    brine_choose_propagator(field, page, window->times[1] / BRINE_TICK_UNITS, workspace);
    window->lossy = brine_find_shore_losses(field, shore, page, window->corner, BRINE_WAKE_GRID,
                                            window->losses, workspace);
}

brine_window *brine_open_window(brine_wake_field *field, const brine_wake_shore *shore,
                                uint32_t level, uint32_t flow, const double centre[2],
                                const double site[2], double uptime,
                                brine_wake_workspace *workspace)
{
    const uint32_t page = brine_take_page(
        field, &(brine_page){.kind = BRINE_PAGE_WINDOW, .level = level, .flow = flow});
    if (page == 0) {
        return NULL;
    }
    brine_window *window = field->windows;
    while (window->page != 0) {
        window++;
    }
    const int64_t wanted = (int64_t)(brine_level_clock(field, level, uptime) * BRINE_TICK_UNITS);
    const int64_t time = BRINE_MAX(wanted, brine_last_tick(field, level) * BRINE_TICK_UNITS);
    memset(window, 0, offsetof(brine_window, losses));
    window->page = page;
    window->level = level;
    window->flow = flow;
    window->owner = BRINE_NO_OWNER;
    window->times[0] = time - 1;
    window->times[1] = time;
    memcpy(window->aim, centre, sizeof window->aim);
    brine_place_window(field, shore, window, site, workspace);
    return window;
}

/* Where the origin of `splats` is in `window`, texels. */
static void find_offset(const brine_wake_field *field, const brine_window *window,
                        const brine_splats *splats, float offset[2])
{
    for (int axis = 0; axis < 2; axis++) {
        offset[axis] = (float)(splats->origin[axis] / field->levels[window->level].texel -
                               (double)window->corner[axis]);
    }
}

bool brine_window_holds(const brine_wake_field *field, const brine_window *window,
                        const brine_splats *splats)
{
    float offset[2];
    find_offset(field, window, splats, offset);
    const float per_metre = (float)(1.0 / field->levels[window->level].texel);
    int outside = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t index = 0; index < splats->count; index++) {
            const float texel = splats->place[axis][index] * per_metre + offset[axis];
            outside |= (splats->volume[index] > 0.0f) &
                       !(fabsf(texel - BRINE_WINDOW_CENTRE) < BRINE_WINDOW_RADIUS);
        }
    }
    return !outside;
}

static void spline_weights(float t, float weights[4])
{
    const float rest = 1.0f - t;
    weights[0] = rest * rest * rest * (1.0f / 6.0f);
    weights[3] = t * t * t * (1.0f / 6.0f);
    weights[1] = 2.0f / 3.0f - t * t + 3.0f * weights[3];
    weights[2] = 1.0f - weights[0] - weights[1] - weights[3];
}

/* Adds each of `splats`, moved by `shift` texels, times the complex `factor`. */
static void add_splats(const brine_wake_field *field, const brine_window *window,
                       const brine_splats *splats, const float shift[2], const float factor[2],
                       float *grid)
{
    float offset[2];
    find_offset(field, window, splats, offset);
    const float per_metre = (float)(1.0 / field->levels[window->level].texel);
    for (uint32_t index = 0; index < splats->count; index++) {
        const float x = splats->place[0][index] * per_metre + (offset[0] + shift[0]);
        const float z = splats->place[1][index] * per_metre + (offset[1] + shift[1]);
        const float height = splats->volume[index] * per_metre * per_metre;
        if (!(height > 0.0f && fabsf(x - BRINE_WINDOW_CENTRE) < BRINE_WINDOW_CENTRE - 2 &&
              fabsf(z - BRINE_WINDOW_CENTRE) < BRINE_WINDOW_CENTRE - 2)) {
            continue;
        }
        float across[4];
        float down[4];
        float line[8];
        spline_weights(x - (float)(int)x, across);
        spline_weights(z - (float)(int)z, down);
        for (int at = 0; at < 8; at++) {
            line[at] = height * across[at / 2] * factor[at % 2];
        }
        float *first = grid + ((size_t)z - 1) * BRINE_GRID_PITCH + 2 * ((size_t)x - 1);
        for (size_t row = 0; row < 4; row++) {
            for (size_t at = 0; at < 8; at++) {
                first[row * BRINE_GRID_PITCH + at] += line[at] * down[row];
            }
        }
    }
}

/* The conjugate of what takes the carrier out of a source, halfway to `time`. */
static void find_carrier(const brine_wake_field *field, const brine_window *window, int64_t time,
                         float factor[2])
{
    const double ticks = 0.5 * (double)(window->times[1] + time) / BRINE_TICK_UNITS;
    const double angle = BRINE_TAU * brine_fraction(ticks * field->levels[window->level].carrier);
    factor[0] = (float)brine_cos(angle);
    factor[1] = (float)-brine_sin(angle);
}

/* Takes a step whose source has been transformed into the first grid, and shows the result. */
static void finish_step(brine_wake_field *field, brine_window *window, int64_t time,
                        const brine_window_step *step, brine_wake_workspace *workspace)
{
    field->kernels->stir(field->modes, brine_propagator_of(field, window->page), step,
                         window->spectrum, workspace->grids[0]);
    brine_transform_grid(field, workspace);
    float taper[BRINE_GRID_ROW];
    for (int at = 0; at < BRINE_GRID_ROW; at++) {
        const int from_edge = BRINE_MIN(at / 2, BRINE_WAKE_GRID - 1 - at / 2);
        taper[at] = (float)BRINE_MIN(BRINE_MAX(from_edge + 1 - BLANK_RIM, 0), 3) / 3.0f;
    }
    window->newest ^= 1;
    window->times[0] = window->times[1];
    window->times[1] = time;
    float *plane = brine_window_plane(field, window, window->newest);
    window->peaks[window->newest] = field->kernels->write_window(workspace->grids[0], taper, plane);
    if (window->lossy) {
        /* The spectrum gets the whole of this loss at the hand-over. */
        const float part = (float)((time - 1) % BRINE_TICK_UNITS + 1) / BRINE_TICK_UNITS;
        brine_take_losses(window->losses, part, BRINE_WAKE_GRID, plane);
    }
    /* Surveying it now, while it is in the cache, is several times as fast as later. */
    const bool surveyed = field->surveys[window->page].version == field->versions[window->page];
    field->versions[window->page]++;
    if (surveyed) {
        survey_plane(field, window, window->newest);
    }
    brine_survey_window(field, window);
}

void brine_advance_window(brine_wake_field *field, brine_window *window, int64_t time,
                          const brine_splats *splats, const float current[2],
                          brine_wake_workspace *workspace)
{
    const brine_wake_level *level = &field->levels[window->level];
    brine_window_step step = {.ticks = (float)(time - window->times[1]) / BRINE_TICK_UNITS};
    for (int axis = 0; axis < 2; axis++) {
        step.shift[axis] =
            (float)brine_clamp(current[axis] * step.ticks * level->tick / level->texel,
                               -FURTHEST_SHIFT, FURTHEST_SHIFT);
    }
    memset(workspace->grids[0], 0, sizeof workspace->grids[0]);
    if (splats != NULL) {
        float factor[2];
        find_carrier(field, window, time, factor);
        brine_splats later = *splats;
        for (uint32_t index = 0; index < BRINE_MIN(later.count, window->splats.count); index++) {
            later.volume[index] =
                brine_lerpf(window->splats.volume[index], later.volume[index], later.yielding);
        }
        add_splats(field, window, &later, (const float[2]){0}, factor, workspace->grids[0]);
        add_splats(field, window, &window->splats, step.shift,
                   (const float[2]){-factor[0], -factor[1]}, workspace->grids[0]);
        brine_transform_grid(field, workspace);
        step.depth = (float)(splats->depth / level->texel);
        window->splats = *splats;
    }
    finish_step(field, window, time, &step, workspace);
}

void brine_strike_window(brine_wake_field *field, brine_window *window, double intensity,
                         brine_wake_workspace *workspace)
{
    const double texel = field->levels[window->level].texel;
    const brine_splats point = {
        .origin = {window->aim[0], window->aim[1]},
        .count = 1,
        .volume = {(float)(texel * sqrt(intensity / field->modes->strike))}};
    const int64_t time = window->times[1] + 1;
    float factor[2];
    find_carrier(field, window, time, factor);
    memset(workspace->grids[0], 0, sizeof workspace->grids[0]);
    /* A quarter turn on, it is a downward push on level water. */
    add_splats(field, window, &point, (const float[2]){0}, (const float[2]){-factor[1], factor[0]},
               workspace->grids[0]);
    brine_transform_grid(field, workspace);
    finish_step(field, window, time,
                &(brine_window_step){.ticks = 1.0f / BRINE_TICK_UNITS, .depth = BRINE_STRIKE_DEPTH},
                workspace);
}
