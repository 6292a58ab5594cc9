/* The cascades at one point, as gameplay code mostly asks. The lanes hold a texel's channels, so
 * nothing is gathered. The arithmetic is that of a vector of points, and so are the bits. */
#ifndef BRINE_WATER_TERMS_CASCADES_LONE_POINT_H
#define BRINE_WATER_TERMS_CASCADES_LONE_POINT_H

#include "water/terms/cascades/lookup.h"

/* Each has x, y and z in its first lanes. */
typedef struct lone_facet {
    vfloat value;
    vfloat by_x;
    vfloat by_z;
    vfloat by_both;
} lone_facet;

V_INLINE vfloat join_axes(const vfloat spread[3])
{
    float lanes[3][V_LANES];
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        v_store(lanes[axis], spread[axis]);
    }
    return v_repeating(lanes[0][0], lanes[1][0], lanes[2][0], 0.0f);
}

V_INLINE void spread_axes(vfloat axes, vfloat spread[3])
{
    float lanes[V_LANES];
    v_store(lanes, axes);
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        spread[axis] = v_set(lanes[axis]);
    }
}

/* The point's cell in each source, laid out as brine_source_lanes is. */
typedef struct lone_cells {
    int32_t at[2 * BRINE_MAX_SOURCES]; /* The two add up to the first texel's first float. */
    float fractions[2 * BRINE_MAX_SOURCES];
} lone_cells;

V_INLINE vmask is_x_lane(void)
{
    return v_less(v_repeating(0, 1, 0, 1), v_set(0.5f));
}

V_INLINE void find_lone_cells(const brine_source_lanes *lanes, int count, const float *tiles,
                              vpair offset, lone_cells *cells)
{
    const vfloat offsets = v_select(is_x_lane(), offset.x, offset.z);
    for (int first = 0; first < count; first += V_LANES / 2) {
        const size_t at = 2 * (size_t)first;
        const vfloat resolution = v_load(lanes->resolution + at);
        const vfloat place = v_mul_add(offsets, v_load(lanes->per_metre + at),
                                       v_fused_mul_add(v_load(tiles + at), resolution, v_zero()));
        const vfloat whole = v_floor(place);
        const vint wrap = vi_add(v_truncate(resolution), vi_set(-1));
        vi_store(cells->at + at,
                 vi_mul(vi_and(v_truncate(whole), wrap), vi_load(lanes->stride + at)));
        v_store(cells->fractions + at, v_sub(place, whole));
    }
}

V_INLINE void add_lone_facet(lone_facet *sum, const brine_source *source, const int32_t at[2],
                             vpair fraction, float strength)
{
    const float *upper = source->displacement.texels + at[0] + at[1];
    const float *lower = upper + brine_grid_pitch(source->displacement.resolution);
    const vfloat corner = v_load(upper);
    const vfloat along_top = v_sub(v_load(upper + 4), corner);
    const vfloat by_both = v_sub(v_sub(v_load(lower + 4), v_load(lower)), along_top);
    const vfloat by_x = v_mul_add(by_both, fraction.z, along_top);
    const vfloat by_z = v_mul_add(by_both, fraction.x, v_sub(v_load(lower), corner));
    const vfloat value = v_mul_add(by_z, fraction.z, v_mul_add(along_top, fraction.x, corner));
    sum->value = v_mul_add(value, v_set(strength * source->weight), sum->value);
    sum->by_x = v_mul_add(by_x, v_set(strength * source->slope_weight), sum->by_x);
    sum->by_z = v_mul_add(by_z, v_set(strength * source->slope_weight), sum->by_z);
    sum->by_both = v_mul_add(by_both, v_set(strength * source->twist_weight), sum->by_both);
}

/** Writes where the point is in each source's tile, laid out as brine_source_lanes is. */
V_INLINE void locate_lone_point(const brine_cascades *cascades, double x, double z, float *tiles)
{
    for (int at = 0; at < 2 * cascades->weighted_count; at += V_LANES) {
        /* Whole vectors are stored, since a load can't take its lanes from several stores. */
        vfloat places = v_zero();
        for (int lane = 0; lane < V_LANES && at + lane < 2 * cascades->weighted_count; lane += 2) {
            const brine_source *source = &cascades->sources[(at + lane) / 2];
            const vfloat both =
                v_select(is_x_lane(), v_set(along_tile(source, x)), v_set(along_tile(source, z)));
            places = v_select(v_less(v_lane_numbers(), v_set((float)lane)), places, both);
        }
        v_store(tiles + at, places);
    }
}

/** For any need but smooth tangents. `tiles` is as locate_lone_point leaves it. `strengths` is
 * NULL, or has a column for each cascade, in which the point is `at`. */
V_INLINE void add_lone_shape(const brine_cascades *cascades, const float *tiles, vpair offset,
                             const brine_column *strengths, int at, brine_shape_need need,
                             float ignorable_sway, lane_shape *shape)
{
    const bool sway_only = need == BRINE_NEED_SWAY;
    const int count =
        sway_only ? count_swaying(cascades, ignorable_sway) : cascades->weighted_count;
    lone_cells cells;
    find_lone_cells(&cascades->lanes, count, tiles, offset, &cells);
    vpair back = shape->max_step_back;
    vpair ahead = shape->max_step_ahead;
    lone_facet sum = {join_axes(shape->value), join_axes(shape->by_x), join_axes(shape->by_z),
                      join_axes(shape->by_both)};
    for (ptrdiff_t index = 0; index < count; index++) {
        const brine_source *source = &cascades->sources[index];
        const float strength = strengths != NULL ? strengths[source->cascade][at] : 1.0f;
        if (strength <= 0.0f) {
            continue;
        }
        const vpair fraction = {v_set(cells.fractions[2 * index]),
                                v_set(cells.fractions[2 * index + 1])};
        add_lone_facet(&sum, source, cells.at + 2 * index, fraction, strength);
        const vfloat texel = v_set(source->texel_size);
        const vpair past = {v_mul(fraction.x, texel), v_mul(fraction.z, texel)};
        back = (vpair){v_min(back.x, past.x), v_min(back.z, past.z)};
        ahead = (vpair){v_min(ahead.x, v_sub(texel, past.x)), v_min(ahead.z, v_sub(texel, past.z))};
    }
    spread_axes(sum.value, shape->value);
    spread_axes(sum.by_x, shape->by_x);
    spread_axes(sum.by_z, shape->by_z);
    if (!sway_only) {
        spread_axes(sum.by_both, shape->by_both);
        shape->max_step_back = back;
        shape->max_step_ahead = ahead;
    }
}

#endif
