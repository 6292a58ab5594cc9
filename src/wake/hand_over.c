/* What windows do at a tick of their level: give their far waves to the tiles, and break the rest.
 */
#include "wake/windows.h"

#include "wake/kernels.h"
#include "wake/pages.h"
#include "wake/tiles.h"

enum {
    KEPT_RADIUS = 15 /* A window keeps everything this near its centre, texels. */
};

/* Waves start to break at the first of these slopes. At the second, which is that of Stokes's
 * highest wave, they lose half of BREAKING_LOSS of their height in a tick. */
static const float BREAKING_SLOPES[2] = {0.25f, 0.44f};
static const float BREAKING_LOSS = 0.5f;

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

/* Waves that are too steep to stand lose energy in the next tick. `plane` has them now. */
static void break_waves(const brine_wake_field *field, brine_window *window, const float *plane)
{
    const float texel = (float)field->levels[window->level].texel;
    if (!window->lossy) {
        memset(window->losses, 0, sizeof window->losses);
    }
    const float scale = (float)(1.0 / brine_square(2.0f * texel * BREAKING_SLOPES[0]));
    const float span = (float)brine_square(BREAKING_SLOPES[1] / BREAKING_SLOPES[0]) - 1.0f;
    int any = 0;
    for (ptrdiff_t at = BRINE_WAKE_GRID + 1; at < BRINE_PAGE_TEXELS - BRINE_WAKE_GRID - 1; at++) {
        const float *here = plane + 2 * at;
        const float rises[4] = {here[2] - here[-2], here[3] - here[-1],
                                here[BRINE_GRID_ROW] - here[-BRINE_GRID_ROW],
                                here[BRINE_GRID_ROW + 1] - here[1 - BRINE_GRID_ROW]};
        const float square = (rises[0] * rises[0] + rises[1] * rises[1]) +
                             (rises[2] * rises[2] + rises[3] * rises[3]);
        const float excess = BRINE_MAX(square * scale - 1.0f, 0.0f);
        const float loss = BREAKING_LOSS * excess / (excess + span);
        window->losses[at] = BRINE_MAX(window->losses[at], loss);
        any |= excess > 0.0f;
    }
    window->lossy |= (uint32_t)any;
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

/* The texels that two windows share. */
typedef struct shared_texels {
    int shift[2]; /* From the first window's corner to the second's. */
    int first[2]; /* These two are in the first window. */
    int end[2];
    float *from; /* The second's newest plane. */
    int offset;  /* How many floats earlier a texel is there. */
} shared_texels;

static shared_texels find_shared(const brine_wake_field *field, const brine_window *window,
                                 const brine_window *other)
{
    shared_texels shared = {.from = brine_window_plane(field, other, other->newest)};
    for (int axis = 0; axis < 2; axis++) {
        const int64_t shift = other->corner[axis] - window->corner[axis];
        shared.shift[axis] = (int)BRINE_MIN(BRINE_MAX(shift, -BRINE_WAKE_GRID), BRINE_WAKE_GRID);
        shared.first[axis] = BRINE_MAX(shared.shift[axis], 0);
        shared.end[axis] = BRINE_MIN(shared.shift[axis], 0) + BRINE_WAKE_GRID;
    }
    shared.offset = shared.shift[1] * BRINE_GRID_ROW + 2 * shared.shift[0];
    return shared;
}

/* The waves of each texel that two windows share go to the one whose aim is nearer. So a hull's
 * waves pass from window to window along it, and it never meets them in the tiles. */
static void pool_waves(const brine_wake_field *field, const brine_window *window,
                       const brine_window *other)
{
    const shared_texels shared = find_shared(field, window, other);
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

/* Writes the sum of the waves of `count` windows, at the texels of `window`. */
static void sum_waves(const brine_wake_field *field, const brine_window *window,
                      brine_window *const *windows, int count, float *restrict sum)
{
    memset(sum, 0, BRINE_GRID_FLOATS * sizeof *sum);
    for (int index = 0; index < count; index++) {
        const shared_texels shared = find_shared(field, window, windows[index]);
        for (int row = shared.first[1]; row < shared.end[1]; row++) {
            for (int part = 2 * shared.first[0]; part < 2 * shared.end[0]; part++) {
                const int at = row * BRINE_GRID_ROW + part;
                sum[at] += shared.from[at - shared.offset];
            }
        }
    }
}

/* The cuts between segments cancel only if all their windows have one depth and the same losses. */
void brine_hand_over(brine_wake_field *field, const brine_wake_shore *shore,
                     brine_window *const *windows, int count, brine_wake_workspace *workspace)
{
    double site[2] = {0};
    float peak = 0.0f;
    for (int index = 0; index < count; index++) {
        const brine_window *window = windows[index];
        site[0] += window->aim[0] / count;
        site[1] += window->aim[1] / count;
        peak = BRINE_MAX(peak, window->peaks[window->newest]);
        for (int other = 0; other < index; other++) {
            pool_waves(field, window, windows[other]);
        }
    }
    for (int index = 0; index < count; index++) {
        hand_over(field, shore, windows[index], site, workspace);
    }
    const bool steep =
        peak >= 0.5f * BREAKING_SLOPES[0] * (float)field->levels[windows[0]->level].texel;
    for (int index = 0; index < count && steep && windows[index]->page != 0; index++) {
        const float *waves = brine_window_plane(field, windows[index], windows[index]->newest);
        if (count > 1) {
            sum_waves(field, windows[index], windows, count, workspace->grids[0]);
            waves = workspace->grids[0];
        }
        break_waves(field, windows[index], waves);
    }
}
