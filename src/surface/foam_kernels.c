#include "surface/foam_kernels.h"

#include "base/simd.h"

/* A filter that passes most at a `ratio` of wavenumber to the knee's near 1. Its power falls in
 * proportion above that, which leaves fine detail, and as the square below. */
V_INLINE vfloat band_pass(vfloat ratio)
{
    return v_div(ratio, v_sqrt(v_mul_add(v_mul(ratio, ratio), ratio, v_set(1.0f))));
}

static void to_compression(const brine_band *band, const float *squeeze, float knee, float least,
                           float *modes, float sums[2])
{
    vsum squares = {0};
    vsum by_radius = {0};
    for (size_t cell = 0; cell < brine_band_cells(band); cell += V_LANES) {
        const vfloat radius = v_load(band->radius + cell);
        const vfloat ratio = v_mul(radius, v_set(1.0f / knee));
        const vfloat gain = v_load(squeeze + cell);
        const vfloat amplitude = v_max(v_mul(v_mul(v_load(modes + cell), gain), band_pass(ratio)),
                                       v_select(v_less(v_zero(), gain), v_set(least), v_zero()));
        v_store(modes + cell, amplitude);
        v_add_terms(&squares, cell, v_square(amplitude));
        v_add_terms(&by_radius, cell, v_mul(v_square(amplitude), radius));
    }
    sums[0] = v_total(squares);
    sums[1] = v_total(by_radius);
}

static float find_windrows(const brine_band *band, const float *squeeze, float knee,
                           float direction, float *modes)
{
    /* How many times longer than wide a windrow is. */
    const float aspect = 7.0f;

    vsum squares = {0};
    for (size_t cell = 0; cell < brine_band_cells(band); cell += V_LANES) {
        vfloat across;
        vfloat along;
        v_sincos(v_mul(v_sub(v_load(band->heading + cell), v_set(direction)),
                       v_set((float)(1.0 / BRINE_TAU))),
                 &across, &along);
        const vfloat narrowing =
            v_exp(v_max(v_mul(v_mul(along, along), v_set(-0.5f * aspect * aspect)), v_set(-15.0f)));
        /* Over the radius, every octave would have the same variance. */
        const vfloat radius = v_load(band->radius + cell);
        const vfloat fading =
            v_div(band_pass(v_mul(radius, v_set(1.0f / knee))), v_max(radius, v_set(1.0f)));
        const vfloat amplitude =
            v_select(v_less(v_zero(), v_load(squeeze + cell)), v_mul(narrowing, fading), v_zero());
        v_store(modes + cell, amplitude);
        v_add_terms(&squares, cell, v_square(amplitude));
    }
    return 0.5f * v_total(squares);
}

V_INLINE void lower(float *trail, float decay)
{
    v_store(trail, v_max(v_sub(v_load(trail), v_set(decay)), v_zero()));
}

static void fade(const brine_trails *trails, float decay, brine_rows rows)
{
    float *slow = trails->slow;
    float *fast = trails->fast;
    const size_t end = brine_trail_row(trails, rows.end) - BRINE_MAX_LANES;
    for (size_t at = brine_trail_row(trails, rows.first) - BRINE_MAX_LANES; at < end;
         at += V_LANES) {
        lower(slow + at, decay);
        lower(fast + at, 2.0f * decay);
    }
}

/* Gives each of the channels of a vector's worth of texels. */
V_INLINE void load_channels(const float *texels, vfloat channels[4])
{
    const float *from[V_LANES];
    V_UNROLL
    for (size_t lane = 0; lane < V_LANES; lane++) {
        from[lane] = texels + 4 * lane;
    }
    V_UNROLL
    for (size_t quad = 0; quad < 4; quad++) {
        channels[quad] = v_gather_quads(from + quad, 0);
    }
    v_transpose_quads(channels);
}

/* Most water is not breaking, and most of the foam of an old tick has faded away since. */
static void raise_trails(const brine_trails *given, const float *strip, int first, float floor,
                         float decay)
{
    const brine_trails trails = *given;
    const size_t width = (size_t)trails.resolution;
    const vfloat shift = v_set(BRINE_TRAIL_ROUNDING - floor);
    const vfloat faded = v_set(BRINE_TRAIL_ROUNDING + decay);
    const vfloat full = v_set(BRINE_TRAIL_ROUNDING + (float)BRINE_TRAIL_RANGE);
    for (int odd = 0; odd < 2; odd++, strip += brine_grid_pitch(trails.resolution)) {
        for (size_t column = 0; column < width; column += V_LANES) {
            const float *texels = strip + 4 * column;
            const vfloat most = v_max(
                v_max(v_load(texels), v_load(texels + V_LANES)),
                v_max(v_load(texels + 2 * (size_t)V_LANES), v_load(texels + 3 * (size_t)V_LANES)));
            if (v_mask_bits(v_less(faded, v_add(most, shift))) == 0) {
                continue;
            }
            vfloat rows[4];
            load_channels(texels, rows);
            V_UNROLL
            for (int row = 0; row < 4; row++) {
                const size_t at = brine_trail_row(&trails, first + 2 * row + odd) + column;
                const vfloat left = v_sub(v_min(v_add(rows[row], shift), full), faded);
                v_store(trails.slow + at, v_max(left, v_load(trails.slow + at)));
                v_store(trails.fast + at,
                        v_max(v_sub(left, v_set(decay)), v_load(trails.fast + at)));
            }
        }
    }
}

static void unpack(const float *strip, int resolution, float *rows)
{
    const size_t width = (size_t)resolution;
    for (size_t odd = 0; odd < 2; odd++) {
        for (size_t column = 0; column < width; column += V_LANES) {
            vfloat channels[4];
            load_channels(strip + odd * brine_grid_pitch(resolution) + 4 * column, channels);
            V_UNROLL
            for (size_t row = 0; row < 4; row++) {
                v_store(rows + (2 * row + odd) * width + column, channels[row]);
            }
        }
    }
}

V_INLINE vfloat up_ramp(vfloat value, vfloat shut, brine_ramp ramp)
{
    return v_mul_add(value, v_set(ramp.gain),
                     v_mul_add(shut, v_set(ramp.gate), v_set(ramp.offset)));
}

static void write_frame(const brine_trails *trails, const float *compression, const float *windrows,
                        const brine_whitecap_rule *rule, const brine_spreading *spreading,
                        float *restrict frame, brine_rows rows)
{
    const size_t width = (size_t)trails->resolution;

    const ptrdiff_t down = (ptrdiff_t)brine_trail_pitch(trails);
    const ptrdiff_t neighbours[8] = {1, down + 1, down, down - 1, -1, -down - 1, -down, 1 - down};
    for (int row = rows.first; row < rows.end; row++) {
        for (size_t column = 0; column < width; column += V_LANES) {
            const float *slow = trails->slow + brine_trail_row(trails, row) + column;
            const float *fast = trails->fast + brine_trail_row(trails, row) + column;
            const vfloat own = v_load(slow);
            vfloat white = v_zero();
            vfloat churn = v_zero();
            for (int side = 0; side < 8; side++) {
                const vfloat theirs = v_load(slow + neighbours[side]);
                const vfloat age = v_sub(theirs, v_load(fast + neighbours[side]));
                const vfloat progress = v_min(v_mul(age, v_set(spreading->pace)), v_set(1.0f));
                const vfloat rise = v_mul(v_sub(theirs, own), v_set(spreading->reach[side % 4]));
                white = v_max(white, v_mul(rise, progress));
                churn = v_max(churn, rise);
            }
            const size_t texel = (size_t)row * width + column;
            const vfloat shut = v_min(v_sub(own, v_set(rule->open)), v_zero());
            v_store(frame + 3 * texel, up_ramp(v_load(compression + texel), shut, rule->crest));
            const vfloat windrow = v_load(windrows + texel);
            v_store(frame + 3 * texel + V_LANES,
                    v_mul_add(windrow, v_set(rule->white_windrow),
                              up_ramp(v_add(own, white), shut, rule->white)));
            v_store(frame + 3 * texel + 2 * (size_t)V_LANES,
                    v_mul_add(windrow, v_set(rule->churn_windrow),
                              up_ramp(v_add(own, churn), shut, rule->churn)));
        }
    }
}

/* Ends a row with its first four texels again. */
V_INLINE void repeat_start(float *texels, size_t width)
{
    memcpy(texels + 4 * width, texels, BRINE_MAX_LANES * sizeof *texels);
}

static void blend(const float *earlier, const float *later, float fraction, float offset,
                  const brine_grid *grid, brine_rows rows)
{
    const size_t width = (size_t)grid->resolution;
    for (size_t row = (size_t)rows.first; row < (size_t)rows.end; row++) {
        float *texels = grid->texels + row * brine_grid_pitch((int)width);
        for (size_t column = 0; column < width; column += V_LANES) {
            vfloat channels[4];
            for (size_t channel = 0; channel < 3; channel++) {
                const size_t at = 3 * (row * width + column) + channel * V_LANES;
                channels[channel] =
                    v_add(v_lerp(v_load(earlier + at), v_load(later + at), v_set(fraction)),
                          v_set(offset));
            }
            channels[3] = v_mul(channels[1], channels[1]);
            v_transpose_quads(channels);
            v_store_quads(texels + 4 * column, channels);
        }
        repeat_start(texels, width);
    }
}

V_INLINE vfloat weigh_taps(const float *const taps[4], size_t at, const float weights[4])
{
    vfloat sum = v_scale(v_load(taps[0] + at), weights[0]);
    V_UNROLL
    for (int tap = 1; tap < 4; tap++) {
        sum = v_mul_add(v_load(taps[tap] + at), v_set(weights[tap]), sum);
    }
    return sum;
}

/* Each row is shifted along z into its place, and then along x where it lies. */
static void shift(const brine_grid *from, const brine_foam_shift shifts[2], const brine_grid *grid,
                  brine_rows rows)
{
    const size_t width = (size_t)grid->resolution;
    const size_t pitch = brine_grid_pitch(grid->resolution);
    const brine_foam_shift x = shifts[0];
    const brine_foam_shift z = shifts[1];
    for (size_t row = (size_t)rows.first; row < (size_t)rows.end; row++) {
        float *texels = grid->texels + row * pitch;
        const float *down[4];
        const float *across[4];
        for (size_t tap = 0; tap < 4; tap++) {
            down[tap] = from->texels + ((row + z.first + tap) & (width - 1)) * pitch;
            across[tap] = texels + 4 * tap;
        }
        for (size_t at = 0; at < pitch; at += V_LANES) {
            v_store(texels + at, weigh_taps(down, (at + 4 * x.first) & (4 * width - 1), z.weights));
        }
        for (size_t at = 0; at < 4 * width; at += V_LANES) {
            v_store(texels + at, weigh_taps(across, at, x.weights));
        }
        for (size_t at = 0; at < 4 * width; at += 4) {
            texels[at + 3] = texels[at + 1] * texels[at + 1];
        }
        repeat_start(texels, width);
    }
}

const brine_foam_kernels BRINE_KERNELS(brine_foam_kernels_for) = {
    to_compression, find_windrows, fade, raise_trails, unpack, write_frame, blend, shift};
