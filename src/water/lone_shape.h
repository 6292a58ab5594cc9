/* The shape of plain water at one point, with no group and no calls. For kernel files only. */
#ifndef BRINE_WATER_LONE_SHAPE_H
#define BRINE_WATER_LONE_SHAPE_H

#include "water/terms/cascades/lone_point.h"

typedef struct lone_point {
    const brine_cascades *cascades;
    float tiles[2 * BRINE_MAX_SOURCES];
} lone_point;

/** The water must be plain. */
V_INLINE void open_lone_point(lone_point *point, const brine_water *water, double x, double z)
{
    point->cascades = water->terms[0].state;
    locate_lone_point(point->cascades, x, z, point->tiles);
}

/** As sum_shapes would give it, bit for bit, in every lane. */
V_INLINE lane_shape lone_shape(const lone_point *point, vpair offset, brine_shape_need need,
                               float ignorable_sway)
{
    lane_shape shape = flat_shape();
    add_lone_shape(point->cascades, point->tiles, offset, NULL, 0, need, ignorable_sway, &shape);
    return shape;
}

#endif
