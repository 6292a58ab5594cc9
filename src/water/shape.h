/* The shape of the surface round a few vectors of rest points. For kernel files only. */
#ifndef BRINE_WATER_SHAPE_H
#define BRINE_WATER_SHAPE_H

#include "base/simd.h"
#include "water/term.h"

#include <float.h>

/* A group has enough points to hide the wait for memory, and few enough that their texels are
 * still in the nearest cache for the solver's next pass. */
enum {
    BRINE_GROUP_VECTORS = 4,
    BRINE_GROUP = BRINE_GROUP_VECTORS * V_LANES
};

/** A horizontal vector for each lane. */
typedef struct vpair {
    vfloat x;
    vfloat z;
} vpair;

/** The surface round a rest point. A step (dx, dz) that stays within the two limits changes the
 * displaced point by by_x dx + by_z dz + by_both dx dz, give or take unevenness × its length and
 * ½ curvature × the square of that.
 *
 *  The solver trusts that for its last step. So a term whose strength changes from place to place
 *  must put that change in its derivatives, or what it leaves out in those two. */
typedef struct lane_shape {
    vfloat value[3]; /**< Displacement, m. */
    vfloat by_x[3];  /**< These two are the tangents. They start as the flat sea's. */
    vfloat by_z[3];
    vfloat by_both[3];
    vfloat curvature; /**< 1/m. Each term adds its own to these two. */
    vfloat unevenness;
    vpair max_step_back; /**< m. Each term may lower these. */
    vpair max_step_ahead;
} lane_shape;

/** What will be read of a shape. A term may add more than that. */
typedef enum brine_shape_need {
    BRINE_NEED_SWAY,         /**< x and z of the value and of the tangents, roughly. */
    BRINE_NEED_ALL,          /**< Everything, exactly. */
    BRINE_NEED_DISPLACEMENT, /**< The value. */
    /** The tangents for shading: smooth across the edges of texels. It is a group's only sum. */
    BRINE_NEED_TANGENTS
} brine_shape_need;

/** A float for each point of a group. */
typedef vfloat lane_row[BRINE_GROUP_VECTORS];

typedef struct brine_group {
    lane_shape shapes[BRINE_GROUP_VECTORS];
    lane_row rows[BRINE_CACHE_ROWS];

    brine_strengths strengths;

    brine_rest_points points; /**< The offsets may change from one sum to the next. */
    int first;                /**< The group's first point among them. */
    int vectors;
    brine_shape_need need;
    float ignorable_sway; /**< With BRINE_NEED_SWAY: a variance (m²) that a term may leave out. */
    lane_row *cache;      /**< The term's own rows. */
    bool cached;          /**< Whether they hold what it left there for these positions. */
} brine_group;

V_INLINE vpair load_offsets(const brine_rest_points *points, int at)
{
    return (vpair){v_load(points->offset_x + at), v_load(points->offset_z + at)};
}

/** `turns` less the nearest whole number, which is small enough for a float to hold finely. */
V_INLINE float wrap_turns(double turns)
{
    const double no_fraction = 0x1.8p52;
    return (float)(turns - ((turns + no_fraction) - no_fraction));
}

/** Makes `group` the points from `first` on. */
V_INLINE void open_group(brine_group *group, const brine_rest_points *points, int first)
{
    group->points = *points;
    group->points.strengths = &group->strengths;
    group->strengths.vary = false;
    group->first = first;
    group->vectors = (BRINE_MIN(points->count - first, BRINE_GROUP) + V_LANES - 1) / V_LANES;
    group->cached = false;
}

/** The shape of a sea with no waves. */
V_INLINE lane_shape flat_shape(void)
{
    const vfloat zero = v_zero();
    const vfloat one = v_set(1.0f);
    const vpair boundless = {v_set(FLT_MAX), v_set(FLT_MAX)};
    return (lane_shape){
        {zero, zero, zero}, {one, zero, zero}, {zero, zero, one}, {zero, zero, zero}, zero, zero,
        boundless,          boundless};
}

/** Sums the terms into the group's shapes. */
V_INLINE void sum_shapes(const brine_water *water, brine_group *group, brine_shape_need need,
                         float ignorable_sway)
{
    for (int vector = 0; vector < group->vectors; vector++) {
        group->shapes[vector] = flat_shape();
    }
    group->need = need;
    group->ignorable_sway = ignorable_sway;
    for (int index = 0; index < water->term_count; index++) {
        const brine_open_term *open = &water->terms[index];
        group->cache = group->rows + open->first_cached;
        open->term->add_shapes(open->state, group);
    }
    group->cached = true;
}

/** Stores the shape's unit normal. Before it is made that long, its y is at least `least_rise`, so
 *  that the top of a fold still faces the sky. */
V_INLINE void store_normal(const lane_shape *shape, float least_rise, brine_column normal[3],
                           int at)
{
    const vfloat *by_x = shape->by_x;
    const vfloat *by_z = shape->by_z;
    const vfloat x = v_mul_sub(by_z[1], by_x[2], v_mul(by_z[2], by_x[1]));
    const vfloat z = v_mul_sub(by_z[0], by_x[1], v_mul(by_z[1], by_x[0]));
    const vfloat y = v_max(v_mul_sub(by_z[2], by_x[0], v_mul(by_z[0], by_x[2])), v_set(least_rise));
    const vfloat length = v_sqrt(v_mul_add(x, x, v_mul_add(z, z, v_mul(y, y))));
    v_store(normal[0] + at, v_div(x, length));
    v_store(normal[1] + at, v_div(y, length));
    v_store(normal[2] + at, v_div(z, length));
}

/** Adds `value` × `factor` to a column from `at`. */
V_INLINE void add_to_column(brine_column sum, int at, vfloat value, float factor)
{
    v_store(sum + at, v_mul_add(value, v_set(factor), v_load(sum + at)));
}

#endif
