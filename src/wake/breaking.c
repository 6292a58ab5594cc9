/* Waves in a window that are too steep to stand lose energy in its next tick. */
#include "wake/windows.h"

#include "wake/shared_texels.h"

/* Waves start to break at the first of these slopes. At the second, which is that of Stokes's
 * highest wave, they lose half of BREAKING_LOSS of their height in a tick. */
static const float BREAKING_SLOPES[2] = {0.25f, 0.44f};
static const float BREAKING_LOSS = 0.5f;

/* Raises a window's losses where the waves in `plane` are steep. */
static void add_losses(const brine_wake_field *field, brine_window *window, const float *plane)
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

/* Writes the sum of the waves of `count` windows, at the texels of `window`. */
static void sum_waves(const brine_wake_field *field, const brine_window *window,
                      brine_window *const *windows, int count, float *restrict sum)
{
    memset(sum, 0, BRINE_GRID_FLOATS * sizeof *sum);
    for (int index = 0; index < count; index++) {
        const brine_shared_texels shared = brine_find_shared_texels(field, window, windows[index]);
        for (int row = shared.first[1]; row < shared.end[1]; row++) {
            for (int part = 2 * shared.first[0]; part < 2 * shared.end[0]; part++) {
                const int at = row * BRINE_GRID_ROW + part;
                sum[at] += shared.from[at - shared.offset];
            }
        }
    }
}

void brine_break_waves(const brine_wake_field *field, brine_window *const *windows, int count,
                       brine_wake_workspace *workspace)
{
    float peak = 0.0f;
    for (int index = 0; index < count; index++) {
        peak = BRINE_MAX(peak, windows[index]->peaks[windows[index]->newest]);
    }
    const bool steep =
        peak >= 0.5f * BREAKING_SLOPES[0] * (float)field->levels[windows[0]->level].texel;
    for (int index = 0; index < count && steep && windows[index]->page != 0; index++) {
        const float *waves = brine_window_plane(field, windows[index], windows[index]->newest);
        if (count > 1) {
            sum_waves(field, windows[index], windows, count, workspace->grids[0]);
            waves = workspace->grids[0];
        }
        add_losses(field, windows[index], waves);
    }
}
