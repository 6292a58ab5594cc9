/* What windows do at a tick of their level: give their far waves to the tiles, and move on. */
#include "wake/windows.h"

#include "wake/kernels.h"
#include "wake/pages.h"
#include "wake/shared_texels.h"
#include "wake/tiles.h"

enum {
    KEPT_RADIUS = 15 /* A window keeps everything this near its centre, texels. */
};

/* Writes how much a window keeps of each texel along an axis, once it has moved by `shift`. */
static void find_keeping(int64_t shift, bool closing, float kept[BRINE_GRID_ROW])
{
    for (int at = 0; at < BRINE_GRID_ROW; at++) {
        const int texel = at / 2;
        const double radius = fabs((double)(texel - BRINE_WINDOW_CENTRE - shift));
        const double out =
            brine_clamp((radius - KEPT_RADIUS) / (BRINE_WINDOW_RADIUS - KEPT_RADIUS), 0, 1);
        kept[at] = closing ? 0.0f : (float)brine_square(1.0 - brine_cube(out));
    }
}

/* Splits the plane `old`. What the window keeps goes to `moved`, at its new place. What it gives
 * stays in `old`, and goes to `grid`. */
static void split(float *old, const int64_t shift[2], bool closing, float *moved, float *grid)
{
    float across[BRINE_GRID_ROW];
    float down[BRINE_GRID_ROW];
    find_keeping(shift[0], closing, across);
    find_keeping(shift[1], closing, down);
    memset(moved, 0, BRINE_GRID_FLOATS * sizeof *moved);
    const int64_t first = BRINE_MIN(BRINE_MAX(2 * shift[0], 0), BRINE_GRID_ROW);
    const int64_t end = BRINE_MAX(BRINE_MIN(2 * shift[0], 0) + BRINE_GRID_ROW, first);
    for (int64_t row = 0; row < BRINE_WAKE_GRID; row++) {
        float *restrict from = old + row * BRINE_GRID_ROW;
        if (down[2 * row] > 0.0f && first < end) {
            float *restrict to = moved + (row - shift[1]) * BRINE_GRID_ROW + first - 2 * shift[0];
            for (int64_t at = first; at < end; at++) {
                to[at - first] = from[at] * across[at] * down[2 * row];
                from[at] -= to[at - first];
            }
        }
        memcpy(grid + row * BRINE_GRID_PITCH, from, BRINE_GRID_ROW * sizeof *grid);
    }
}

/* Copies rows, and multiplies their real parts by `scale` and their imaginary ones by its negative.
 */
static void copy_conjugate(const float *restrict from, size_t from_pitch, float scale,
                           float *restrict to, size_t to_pitch)
{
    for (size_t row = 0; row < BRINE_WAKE_GRID; row++) {
        for (size_t at = 0; at < BRINE_GRID_ROW; at += 2) {
            to[row * to_pitch + at] = scale * from[row * from_pitch + at];
            to[row * to_pitch + at + 1] = -scale * from[row * from_pitch + at + 1];
        }
    }
}

static void hand_over(brine_wake_field *field, const brine_wake_shore *shore, brine_window *window,
                      const double site[2], brine_wake_workspace *workspace)
{
    const int64_t corner[2] = {window->corner[0], window->corner[1]};
    const bool closing = window->ticks_left != 0 && --window->ticks_left == 0;
    brine_place_window(field, shore, window, site, workspace);
    const int64_t shift[2] = {window->corner[0] - corner[0], window->corner[1] - corner[1]};
    float *given = brine_window_plane(field, window, window->newest);
    float *kept = brine_window_plane(field, window, window->newest ^ 1);
    float *grid = workspace->grids[0];
    split(given, shift, closing, kept, grid);

    brine_transform_grid(field, workspace);
    field->kernels->propagate(brine_propagator_of(field, window->page)->factors, grid);
    brine_transform_grid(field, workspace);
    brine_add_to_tiles(field, window, corner, given, grid);
    if (closing) {
        brine_free_page(field, window->page);
        window->page = 0;
        return;
    }
    /* The plane that was given is rewritten by the step that always follows. */
    window->peaks[window->newest ^ 1] = window->peaks[window->newest];
    window->newest ^= 1;
    field->versions[window->page]++;
    copy_conjugate(kept, BRINE_GRID_ROW, 1.0f, grid, BRINE_GRID_PITCH);
    brine_transform_grid(field, workspace);
    copy_conjugate(grid, BRINE_GRID_PITCH, 1.0f / BRINE_PAGE_TEXELS, window->spectrum,
                   BRINE_GRID_ROW);
}

/* The waves of each texel that two windows share go to the one whose aim is nearer. So a hull's
 * waves pass from window to window along it, and it never meets them in the tiles. */
static void pool_waves(const brine_wake_field *field, const brine_window *window,
                       const brine_window *other)
{
    const brine_shared_texels shared = brine_find_shared_texels(field, window, other);
    const double texel = field->levels[window->level].texel;
    float toward[2];
    float border = 0.0f;
    for (int axis = 0; axis < 2; axis++) {
        const double middle = 0.5 * (window->aim[axis] + other->aim[axis]) / texel;
        toward[axis] = (float)(other->aim[axis] - window->aim[axis]);
        border += toward[axis] * (float)(middle - (double)window->corner[axis]);
    }
    float *restrict own = brine_window_plane(field, window, window->newest);
    float *restrict theirs = shared.from;
    for (int row = shared.first[1]; row < shared.end[1]; row++) {
        for (int part = 2 * shared.first[0]; part < 2 * shared.end[0]; part++) {
            const int at = row * BRINE_GRID_ROW + part;
            const float sum = own[at] + theirs[at - shared.offset];
            own[at] = (float)(part >> 1) * toward[0] + (float)row * toward[1] < border ? sum : 0.0f;
            theirs[at - shared.offset] = sum - own[at];
        }
    }
}

/* The cuts between segments cancel only if all their windows have one depth and the same losses. */
void brine_hand_over(brine_wake_field *field, const brine_wake_shore *shore,
                     brine_window *const *windows, int count, brine_wake_workspace *workspace)
{
    double site[2] = {0};
    for (int index = 0; index < count; index++) {
        const brine_window *window = windows[index];
        site[0] += window->aim[0] / count;
        site[1] += window->aim[1] / count;
        for (int other = 0; other < index; other++) {
            pool_waves(field, window, windows[other]);
        }
    }
    for (int index = 0; index < count; index++) {
        hand_over(field, shore, windows[index], site, workspace);
    }
    brine_break_waves(field, windows, count, workspace);
}
