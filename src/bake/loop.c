#include "bake/loop.h"

/* Each wave's cycles in a loop are rounded to a whole number. With fewer than the first of these,
 * its speed may be off by more than a quarter. */
static const double FEWEST_LOOP_CYCLES = 1.6;
static const double ADVISED_LOOP_CYCLES = 2.0;
/* The share of the sea's variance that may be in waves too long for a loop. */
static const double SHARE_TOO_LONG = 0.1;
/* An advised loop moves no regular wave's frequency by more than this part. */
static const double REGULAR_TOLERANCE = 0.03;

static double variance_below(double wavenumber, const brine_mode *modes, size_t count)
{
    double variance = 0.0;
    for (const brine_mode *mode = modes; mode < modes + count; mode++) {
        const double squared =
            brine_square(mode->wave_vector[0]) + brine_square(mode->wave_vector[1]);
        variance += squared < brine_square(wavenumber) ? 0.5 * brine_square(mode->amplitude) : 0.0;
    }
    return variance;
}

/* However low a swell or a regular wave is, it was asked for by its period. */
static double longest_period_given(const brine_sea_desc *sea)
{
    double longest = 0.0;
    for (const brine_swell *swell = sea->swells; swell < sea->swells + sea->swell_count; swell++) {
        longest = fmax(longest, swell->height * sea->amplitude > 0.0f ? swell->period : 0.0);
    }
    for (int index = 0; index < sea->regular_wave_count; index++) {
        const brine_regular_wave *wave = &sea->regular_waves[index];
        longest = fmax(longest, wave->height > 0.0f ? wave->period : 0.0);
    }
    return longest;
}

/* The period that a loop must allow for, in the loop's seconds; 0 if nothing moves. */
static double long_period(const brine_sea_desc *sea, const brine_mode *modes, size_t count)
{
    const double allowed = SHARE_TOO_LONG * variance_below(INFINITY, modes, count);
    if (allowed == 0.0 || sea->time_scale == 0.0) {
        return 0.0;
    }
    double low = 1e-6;
    double high = 1e4;
    while (high > 1.001 * low) {
        const double middle = sqrt(low * high);
        *(variance_below(middle, modes, count) > allowed ? &high : &low) = middle;
    }
    return fmax(BRINE_TAU / brine_dispersion(high, sea->depth), longest_period_given(sea)) /
           sea->time_scale;
}

/* The largest part by which a loop of `length` (s) moves a regular wave's frequency. It is the
 * cycles that pass a fixed point that must be whole, and the current changes those. */
static double regular_error(const brine_sea_desc *sea, const brine_mode *regular, double length)
{
    const double flow = brine_radians(sea->current_direction);
    const double seconds = length * sea->time_scale;
    double worst = 0.0;
    for (int index = 0; index < sea->regular_wave_count; index++) {
        const double *vector = regular[index].wave_vector;
        const double doppler = sea->current_speed * (vector[0] * cos(flow) + vector[1] * sin(flow));
        const double own = seconds / sea->regular_waves[index].period;
        const double passing = fabs(own + seconds * doppler / BRINE_TAU);
        if (regular[index].amplitude > 0.0) {
            worst = fmax(worst, fabs(fmax(round(passing), 1.0) - passing) / own);
        }
    }
    return worst;
}

/* The first length from `shortest` (s) that suits the regular waves, to the frame. */
static double fit_regular_waves(const brine_sea_desc *sea, const brine_mode *regular,
                                double shortest, double fps)
{
    int frames = (int)fmin(ceil(shortest * fps), BRINE_MAX_BAKE_FRAMES);
    for (; frames < BRINE_MAX_BAKE_FRAMES; frames++) {
        const double error = regular_error(sea, regular, frames / fps);
        if (error <= REGULAR_TOLERANCE &&
            error <= regular_error(sea, regular, (frames + 1) / fps)) {
            break;
        }
    }
    return frames / fps;
}

void brine_loop_describe(brine_bake *bake, const brine_mode *modes, size_t count)
{
    const brine_sea_desc *sea = brine_sea_description(bake->sea);
    if (sea->loop_period <= 0.0) {
        return;
    }
    brine_bake_info *info = &bake->info;
    const double repeats = bake->desc.frames / bake->desc.fps / sea->loop_period;
    info->loops = !info->has_wakes && fabs(repeats - round(repeats)) < 1e-12 * repeats;
    const double period = long_period(sea, modes, count);
    info->loop_is_short = sea->loop_period < FEWEST_LOOP_CYCLES * period;
    const double shortest = ADVISED_LOOP_CYCLES * period;
    info->advised_loop = sea->regular_wave_count > 0 && period > 0.0
                             ? fit_regular_waves(sea, modes + count - sea->regular_wave_count,
                                                 fmax(shortest, sea->loop_period), bake->desc.fps)
                             : ceil(shortest);
}
