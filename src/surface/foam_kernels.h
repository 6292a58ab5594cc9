/* The vector work of a foam tick. whitecaps.h explains trails. */
#ifndef BRINE_SURFACE_FOAM_KERNELS_H
#define BRINE_SURFACE_FOAM_KERNELS_H

#include "sea/band.h"
#include "surface/kernels.h"
#include "surface/whitecaps.h"

/** A cascade's trails, as rows of texels with room round them for the far edges' to repeat. */
typedef struct brine_trails {
    int resolution;

    float *slow;
    float *fast; /**< Decays twice as fast, so the difference tells the foam's age. */
} brine_trails;

static inline size_t brine_trail_pitch(const brine_trails *trails)
{
    return (size_t)trails->resolution + 2 * (size_t)BRINE_MAX_LANES;
}

static inline size_t brine_trail_floats(const brine_trails *trails)
{
    return (size_t)(trails->resolution + 2) * brine_trail_pitch(trails);
}

/** Where the texels of `row` start, from −1 to the resolution. */
static inline size_t brine_trail_row(const brine_trails *trails, int row)
{
    return (size_t)(row + 1) * brine_trail_pitch(trails) + BRINE_MAX_LANES;
}

/** Trails are whole multiples of this, so that they decay exactly: by many ticks at once as by
 *  each in turn. It is the spacing of floats from BRINE_TRAIL_ROUNDING to twice that. */
#define BRINE_TRAIL_STEP 0x1p-21
#define BRINE_TRAIL_ROUNDING 4.0f

/** A strip of compression has this many rows. It comes from the transform as two rows of texels:
 *  one with the even rows in its four channels, and one with the odd. */
enum {
    BRINE_STRIP_ROWS = 8
};

/** How foam spreads toward its neighbours along x, the diagonal, z and the other diagonal. */
typedef struct brine_spreading {
    float reach[4]; /**< The part of the way that it gets in the end. */
    float pace;     /**< The part of that covered for each deviation between the two trails. */
} brine_spreading;

/** From `first` up to but not including `end`. */
typedef struct brine_rows {
    int first;
    int end;
} brine_rows;

/** Along one axis, texel n is made of the four from n + `first`, which wraps. */
typedef struct brine_foam_shift {
    size_t first;
    float weights[4];
} brine_foam_shift;

typedef struct brine_foam_kernels {
    /** Turns `modes` from the maps' amplitudes into those of compression: times `squeeze`, and
     * fading either side of the radius `knee`, but at least `least`. Returns the sums of their
     * squares, plain and times the radius. */
    void (*to_compression)(const brine_band *band, const float *squeeze, float knee, float least,
                           float *modes, float sums[2]);
    /** Writes the amplitudes of windrows along `direction` (rad), which fade likewise about
     * `knee`, and returns their variance. */
    float (*find_windrows)(const brine_band *band, const float *squeeze, float knee,
                           float direction, float *modes);
    /** Lowers the trails by `decay`, and the fast one by twice that. */
    void (*fade)(const brine_trails *trails, float decay, brine_rows rows);
    /** Raises them to the compression in `strip`, less `floor` and less what they `fade` by since.
     * `first` is its row. */
    void (*raise)(const brine_trails *trails, const float *strip, int first, float floor,
                  float decay);
    /** Writes a `strip` as plain `rows`. */
    void (*unpack)(const float *strip, int resolution, float *rows);
    /** Writes `frame`: a vector each of crest, white foam and churn, and then the next three. */
    void (*write_frame)(const brine_trails *trails, const float *compression, const float *windrows,
                        const brine_whitecap_rule *rule, const brine_spreading *spreading,
                        float *frame, brine_rows rows);
    /** Fills `grid` with the blend of two frames, plus `offset`, and the white foam's square. Each
     * row ends with its first four texels again. */
    void (*blend)(const float *earlier, const float *later, float fraction, float offset,
                  const brine_grid *grid, brine_rows rows);
    /** Fills `grid` with a blended one that is shifted along x and z. */
    void (*shift)(const brine_grid *from, const brine_foam_shift shifts[2], const brine_grid *grid,
                  brine_rows rows);
} brine_foam_kernels;

BRINE_DEFINE_KERNEL_CHOICE(brine_foam_kernels, brine_foam_kernels_for)

#endif
