#include "surface/foam_cascade.h"

/* Windrows are this many times narrower than the waves that break are long. */
static const float WINDROW_KNEE = 5.0f;

enum {
    SHARE_TEXELS = 1 << 15 /* Fewer are not worth handing to another thread. */
};

static size_t frame_floats(const brine_foam_cascade *cascade)
{
    return 3 * (size_t)cascade->grid.resolution * (size_t)cascade->grid.resolution;
}

/* The slope of Keys's (1981) cubic at its first zero. With this, waves of four texels or more keep
 * their height to 3%. */
static const float SHARPNESS = -0.75f;

static const brine_foam_kernels *kernels_for(const brine_foam_cascade *cascade, brine_isa isa)
{
    return brine_foam_kernels_for(brine_isa_for_rows(isa, cascade->grid.resolution));
}

void brine_foam_cascade_carve(brine_foam_cascade *cascade, const brine_sea *sea, int index,
                              int frame_count, int parts, brine_arena *arena)
{
    const brine_band *band = &sea->bands[index];
    const int resolution = band->common_resolution;
    cascade->band = band;
    cascade->squeeze = brine_arena_take(arena, brine_band_slots(band), sizeof(float));
    cascade->phase = brine_arena_take(arena, brine_band_slots(band), sizeof(int32_t));
    cascade->harmonic = brine_arena_take(arena, brine_band_slots(band), sizeof(int32_t));
    cascade->parts = parts;
    cascade->windrow_harmonic =
        parts > 1 ? brine_arena_take(arena, brine_band_slots(band), sizeof(int32_t))
                  : cascade->harmonic;
    cascade->windrow_modes = brine_arena_take(arena, brine_band_slots(band), sizeof(float));
    cascade->windrows =
        brine_arena_take(arena, (size_t)resolution * (size_t)resolution, sizeof(float));

    brine_trails *trails = &cascade->trails;
    trails->resolution = resolution;

    trails->slow = brine_arena_take(arena, brine_trail_floats(trails), sizeof(float));
    trails->fast = brine_arena_take(arena, brine_trail_floats(trails), sizeof(float));
    brine_grid_carve(&cascade->grid, resolution, arena);
    cascade->frames =
        brine_arena_take(arena, (size_t)frame_count * frame_floats(cascade), sizeof(float));
    if (sea->desc.current_speed > 0.0f) {
        brine_grid_carve(&cascade->unshifted, resolution, arena);
    }
}

void brine_foam_cascade_fill(brine_foam_cascade *cascade, const brine_sea *sea)
{
    const brine_band *band = cascade->band;
    for (int axis = 0; axis < 2; axis++) {
        cascade->drift[axis] = brine_wrap(
            rint(sea->current[axis] * sea->clock.period * cascade->parts / band->tile_size));
    }
    const int parts = cascade->parts;
    const double to_own_texel = 0x1p31 * (1.0 / band->common_resolution - 1.0 / band->resolution);
    size_t cell = 0;
    for (int nz = -band->side / 2; nz < band->side / 2; nz++) {
        for (int nx = -band->side / 2; nx < band->side / 2; nx++, cell++) {
            /* Foam uses only the waves that every quality has, and so is the same at each. */
            if (band->gain[cell] > 0.0f &&
                4.0f * band->radius[cell] < (float)band->common_resolution) {
                const double wavenumber = brine_band_step(band) * band->radius[cell];
                const double drift =
                    (double)nx * cascade->drift[0] + (double)nz * cascade->drift[1];
                cascade->squeeze[cell] =
                    (float)(band->sway_gain[cell] * brine_square(wavenumber) / band->gain[cell]);
                cascade->phase[cell] = brine_wrap(band->phase[cell] + to_own_texel * (nx + nz));
                cascade->harmonic[cell] = brine_wrap((double)band->harmonic[cell] * parts - drift);
                if (parts > 1) {
                    /* Like a wave, each passes a fixed place a whole number of times in a loop. */
                    cascade->windrow_harmonic[cell] =
                        brine_wrap(rint(drift / parts) * parts - drift);
                }
            }
        }
    }
}

brine_compression brine_foam_cascade_set_modes(brine_foam_cascade *cascade, const brine_sea *sea,
                                               float *amplitude,
                                               const brine_foam_weighting *weighting, brine_isa isa)
{
    /* Less than this is rounding error, which must not be scaled up into foam. */
    const float negligible = 1e-16f;

    const double step = brine_band_step(cascade->band);
    const brine_foam_kernels *kernels = kernels_for(cascade, isa);
    const float direction = (float)brine_radians(weighting->wind_direction);
    const float knee = (float)(weighting->knee / step);
    brine_compression compression = {.windrow_variance = kernels->find_windrows(
                                         cascade->band, cascade->squeeze, WINDROW_KNEE * knee,
                                         direction, cascade->windrow_modes)};
    const double least =
        weighting->least_deviation * sqrt(2.0 / (double)BRINE_MAX(cascade->band->mode_count, 1));
    float sums[2];
    kernels->to_compression(cascade->band, cascade->squeeze, knee, (float)least, amplitude, sums);
    cascade->amplitude = amplitude;
    cascade->scale = 0.0f;
    if (sums[0] > negligible) {
        compression.deviation = sqrt(0.5 * sums[0]);
        /* A loop hurries the waves that are slower than it is. */
        compression.hertz =
            brine_max(brine_dispersion(step * sums[1] / sums[0], sea->desc.depth) / BRINE_TAU,
                      1.0 / sea->clock.period);
        cascade->scale = (float)(1.0 / compression.deviation);
    }
    return compression;
}

void brine_foam_cascade_clear(const brine_foam_cascade *cascade)
{
    const size_t bytes = brine_trail_floats(&cascade->trails) * sizeof(float);
    memset(cascade->trails.slow, 0, bytes);
    memset(cascade->trails.fast, 0, bytes);
}

static void wrap_trail(const brine_trails *trails, float *trail)
{
    const int resolution = trails->resolution;
    for (int row = 0; row < resolution; row++) {
        float *texels = trail + brine_trail_row(trails, row);
        texels[resolution] = texels[0];
        texels[-1] = texels[resolution - 1];
    }
    const size_t pitch = brine_trail_pitch(trails);
    const size_t whole = (size_t)resolution * pitch;
    memcpy(trail, trail + whole, pitch * sizeof *trail);
    memcpy(trail + pitch + whole, trail + pitch, pitch * sizeof *trail);
}

/* Moves a trail on by a loop's drift. `spare` has room for its texels. */
static void move_trail(const brine_foam_cascade *cascade, float *trail, float *spare)
{
    const brine_trails *trails = &cascade->trails;
    const size_t width = (size_t)trails->resolution;
    const size_t part = width / (size_t)cascade->parts;
    const size_t x = (size_t)cascade->drift[0] * part % width;
    const size_t z = (size_t)cascade->drift[1] * part % width;
    for (size_t row = 0; row < width; row++) {
        memcpy(spare + (row + z) % width * width, trail + brine_trail_row(trails, (int)row),
               width * sizeof *trail);
    }
    for (size_t row = 0; row < width; row++) {
        float *texels = trail + brine_trail_row(trails, (int)row);
        memcpy(texels + x, spare + row * width, (width - x) * sizeof *trail);
        memcpy(texels, spare + row * width + width - x, x * sizeof *trail);
    }
}

/* Leaves a field's pass along z in the workspace's first halfway. Its second holds the phasors. */
static void start_field(const brine_foam_cascade *cascade, const float *amplitude,
                        const int32_t *harmonic, float scale, brine_instant instant,
                        const brine_transforms *transforms, const brine_workspace *workspace)
{
    const int side = cascade->band->side;
    const brine_mode_arrays modes = {side, amplitude, cascade->phase, harmonic, NULL};
    brine_surface_kernels_for(brine_isa_for_rows(transforms->isa, side))
        ->find_phasors(&modes, instant, 0, &workspace->halfways[1]);
    const brine_wave_field field = {
        .phasors = workspace->halfways[1], .side = side, .scale = scale};
    brine_fft_along_z(brine_transform_for(transforms, cascade->grid.resolution), &field,
                      workspace->halfways[0], workspace->scratch);
}

/* A cascade's ticks or its blend, and the workers that share them out. */
typedef struct cascade_work {
    const brine_foam_cascade *cascade;
    const brine_foam_workers *workers;
    const brine_foam_ticks *ticks;
    const brine_whitecap_rule *rule;
    const brine_foam_blend *blend;
} cascade_work;

static int share_count(const cascade_work *work)
{
    const int resolution = work->cascade->grid.resolution;
    return BRINE_MIN(BRINE_MAX(resolution * resolution / SHARE_TEXELS, 1),
                     work->workers->share_count);
}

static brine_rows share_of_rows(const cascade_work *work, int share)
{
    const int rows = work->cascade->grid.resolution / share_count(work);
    return (brine_rows){share * rows, (share + 1) * rows};
}

static void run_on_rows(cascade_work *work, brine_task *task)
{
    brine_parallel_for(work->workers->lent.jobs, task, work, share_count(work));
}

/* Finishes the rows of a share from the field in `workspace`. They raise the trails, unless `decay`
 * is NULL, and are written to `plane`, unless that is. */
static void finish_field(const cascade_work *work, int share, const brine_workspace *workspace,
                         const float *decay, float *plane)
{
    const brine_foam_cascade *cascade = work->cascade;
    const int resolution = cascade->grid.resolution;
    const size_t width = (size_t)resolution;
    const brine_field_fft *fft = brine_transform_for(work->workers->lent.transforms, resolution);
    const brine_foam_kernels *kernels = kernels_for(cascade, fft->isa);
    const size_t pitch = brine_split_pitch(fft->length);
    float *scratch = work->workers->scratch + (size_t)share * brine_foam_scratch(resolution);
    float *strips = scratch + brine_field_scratch(resolution);
    const brine_rows rows = share_of_rows(work, share);
    /* They come two at a time, so the smallest map's one strip is made twice. */
    const int count = resolution > BRINE_STRIP_ROWS ? 2 : 1;
    for (int first = rows.first; first < rows.end; first += count * BRINE_STRIP_ROWS) {
        const float *from = workspace->halfways[0] + (size_t)first / 2 * pitch;
        const brine_fft_rows pairs = {{from, from + pitch, from + 2 * pitch, from + 3 * pitch},
                                      .apart = count > 1 ? 4 * pitch : 0,
                                      .ahead = strips};
        brine_fft_along_x(fft, &pairs, strips, scratch);
        for (int which = 0; which < count; which++) {
            const float *strip = strips + (size_t)which * 2 * brine_grid_pitch(resolution);
            const int row = first + which * BRINE_STRIP_ROWS;
            if (decay != NULL) {
                kernels->raise(&cascade->trails, strip, row, work->rule->floor, *decay);
            }
            if (plane != NULL) {
                kernels->unpack(strip, resolution, plane + (size_t)row * width);
            }
        }
    }
}

static void finish_windrows(void *context, int share)
{
    const cascade_work *work = context;
    finish_field(work, share, work->workers->lent.workspaces, NULL, work->cascade->windrows);
}

static void start_compression(void *context, int tick)
{
    const cascade_work *work = context;
    const brine_foam_cascade *cascade = work->cascade;
    start_field(cascade, cascade->amplitude, cascade->harmonic, cascade->scale,
                work->ticks->instants[tick], work->workers->lent.transforms,
                &work->workers->lent.workspaces[tick]);
}

/* The last tick's, as plain rows. */
static float *compression_of(const cascade_work *work)
{
    return work->workers->lent.workspaces->halfways[2];
}

static void advance_rows(void *context, int share)
{
    const cascade_work *work = context;
    const brine_foam_ticks *ticks = work->ticks;
    if (ticks->decay > 0.0f) {
        kernels_for(work->cascade, work->workers->lent.transforms->isa)
            ->fade(&work->cascade->trails, ticks->decay, share_of_rows(work, share));
    }
    for (int tick = 0; ticks->breaking && tick < ticks->count; tick++) {
        const bool shown = ticks->frame >= 0 && tick == ticks->count - 1;
        finish_field(work, share, &work->workers->lent.workspaces[tick], &ticks->decays[tick],
                     shown ? compression_of(work) : NULL);
    }
}

static float *frame_at(const brine_foam_cascade *cascade, int frame)
{
    return cascade->frames + (size_t)frame * frame_floats(cascade);
}

static void write_frame_rows(void *context, int share)
{
    const cascade_work *work = context;
    const brine_foam_cascade *cascade = work->cascade;
    kernels_for(cascade, work->workers->lent.transforms->isa)
        ->write_frame(&cascade->trails, compression_of(work), cascade->windrows, work->rule,
                      &work->ticks->spreading, frame_at(cascade, work->ticks->frame),
                      share_of_rows(work, share));
}

void brine_foam_cascade_tick(const brine_foam_cascade *cascade, const brine_foam_ticks *ticks,
                             const brine_whitecap_rule *rule, const brine_foam_workers *workers)
{
    cascade_work work = {.cascade = cascade, .workers = workers, .ticks = ticks, .rule = rule};
    if (ticks->past_seam) {
        move_trail(cascade, cascade->trails.slow, compression_of(&work));
        move_trail(cascade, cascade->trails.fast, compression_of(&work));
    }
    const bool has_seam = cascade->parts > 1;
    if (has_seam ? ticks->frame >= 0 && ticks->breaking : ticks->new_windrows) {
        start_field(cascade, cascade->windrow_modes, cascade->windrow_harmonic, 1.0f,
                    has_seam ? ticks->instants[ticks->count - 1] : (brine_instant){0},
                    workers->lent.transforms, workers->lent.workspaces);
        run_on_rows(&work, finish_windrows);
    }
    if (ticks->breaking) {
        brine_parallel_for(workers->lent.jobs, start_compression, &work, ticks->count);
    }
    run_on_rows(&work, advance_rows);
    if (ticks->frame < 0) {
        return;
    }
    if (!ticks->breaking) {
        memset(frame_at(cascade, ticks->frame), 0, frame_floats(cascade) * sizeof(float));
        return;
    }
    wrap_trail(&cascade->trails, cascade->trails.slow);
    wrap_trail(&cascade->trails, cascade->trails.fast);
    run_on_rows(&work, write_frame_rows);
}

/* Keys's cubic, for the texels from one before a `place` to two after. A straight line would dull
 * the peaks between texels, so that the whole sea's foam would throb as the current crossed them.
 */
static brine_foam_shift shift_to(double place)
{
    const float t = (float)brine_fraction(place);
    const float rest = 1.0f - t;
    const float outer[2] = {SHARPNESS * t * rest * rest, SHARPNESS * t * t * rest};
    const float smooth = t * t * (3.0f - 2.0f * t);
    return (brine_foam_shift){(size_t)place - 1,
                              {outer[0], 1.0f - smooth - outer[1], smooth - outer[0], outer[1]}};
}

/* Resamples the drifting grid at the fixed one's texels. */
static void shift_by_current(void *context, int share)
{
    const cascade_work *work = context;
    const brine_foam_cascade *cascade = work->cascade;
    brine_foam_shift shifts[2];
    for (int axis = 0; axis < 2; axis++) {
        const double turns = brine_turns_at(work->blend->instant, cascade->drift[axis]);
        shifts[axis] = shift_to(brine_fraction(-turns) * cascade->grid.resolution);
    }
    kernels_for(cascade, work->workers->lent.transforms->isa)
        ->shift(&cascade->unshifted, shifts, &cascade->grid, share_of_rows(work, share));
}

static bool drifts(const brine_foam_cascade *cascade)
{
    return cascade->drift[0] != 0 || cascade->drift[1] != 0;
}

static void blend_rows(void *context, int share)
{
    const cascade_work *work = context;
    const brine_foam_cascade *cascade = work->cascade;
    const brine_foam_blend *blend = work->blend;
    kernels_for(cascade, work->workers->lent.transforms->isa)
        ->blend(frame_at(cascade, blend->earlier), frame_at(cascade, blend->later), blend->fraction,
                blend->offset, drifts(cascade) ? &cascade->unshifted : &cascade->grid,
                share_of_rows(work, share));
}

void brine_foam_cascade_blend(const brine_foam_cascade *cascade, const brine_foam_blend *blend,
                              const brine_foam_workers *workers)
{
    cascade_work work = {.cascade = cascade, .workers = workers, .blend = blend};
    run_on_rows(&work, blend_rows);
    if (drifts(cascade)) {
        run_on_rows(&work, shift_by_current);
    }
    brine_grid_wrap(&cascade->grid);
}
