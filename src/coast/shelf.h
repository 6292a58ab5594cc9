/* The shelf: the seabed as the waves feel it, on the grid that charts are worked out on. Its
 * outermost nodes lie on the map's edges. */
#ifndef BRINE_COAST_SHELF_H
#define BRINE_COAST_SHELF_H

#include <brine/sea.h>

#include "base/memory.h"
#include "base/outland.h"

/** What a node is, as bits. Waves come in from the open sea across any edge but a side. A side is
 *  one that runs up a beach, which is taken to go on beyond it. */
typedef enum brine_node_flag {
    BRINE_NODE_LAND = 1 << 0,      /**< Some of the ground round it is dry, and stops waves. */
    BRINE_NODE_SIDE_OF_X = 1 << 1, /**< It is on a side at the least or the greatest x. */
    BRINE_NODE_SIDE_OF_Z = 1 << 2,
    BRINE_NODE_SEAWARD_IS_UP = 1 << 3 /**< Its side deepens toward the greater x or z. */
} brine_node_flag;

/** No wash from the land reaches further than this, m. */
#define BRINE_SHORE_REACH 32.0f

typedef struct brine_shelf {
    int counts[2];     /**< Of nodes, along x and z. */
    double spacing[2]; /**< m. */
    float *depth;      /**< The mean round each node, m. Below 0 on land. */
    float *least_depth;
    float *shore;      /**< How far the land is, over BRINE_SHORE_REACH, up to 1. */
    float *full_reach; /**< As brine_full_reach. */
    uint8_t *flags;
    uint8_t *exposure; /**< On the edges: the part of the open sea's height beyond, in 255ths. */
    uint32_t mainland; /**< The edges that go on for ever with their waves, for brine_has_edge. */
} brine_shelf;

static inline size_t brine_shelf_nodes(const brine_shelf *shelf)
{
    return (size_t)shelf->counts[0] * (size_t)shelf->counts[1];
}

static inline ptrdiff_t brine_shelf_stride(const brine_shelf *shelf, int axis)
{
    return axis == 0 ? 1 : shelf->counts[0];
}

/** A node, by its place in the arrays and by its column and row. */
typedef struct brine_node {
    ptrdiff_t index;
    int at[2];
} brine_node;

static inline brine_node brine_node_at(const brine_shelf *shelf, int column, int row)
{
    return (brine_node){(ptrdiff_t)row * shelf->counts[0] + column, {column, row}};
}

static inline brine_node brine_node_of(const brine_shelf *shelf, ptrdiff_t index)
{
    return (brine_node){index, {(int)(index % shelf->counts[0]), (int)(index / shelf->counts[0])}};
}

/** The index of the node that is `along` the least (0) or the greatest (1) edge of `axis`. */
static inline ptrdiff_t brine_edge_node(const brine_shelf *shelf, int end, int axis, int along)
{
    return (ptrdiff_t)end * (shelf->counts[axis] - 1) * brine_shelf_stride(shelf, axis) +
           along * brine_shelf_stride(shelf, 1 - axis);
}

/** The index of the node one `step` (±1) along `axis`, or −1 beyond the edge. */
static inline ptrdiff_t brine_beside(const brine_shelf *shelf, brine_node node, int axis, int step)
{
    const int at = node.at[axis] + step;
    return at >= 0 && at < shelf->counts[axis] ? node.index + step * brine_shelf_stride(shelf, axis)
                                               : -1;
}

static inline bool brine_is_water(const brine_shelf *shelf, ptrdiff_t index)
{
    return index >= 0 && !(shelf->flags[index] & BRINE_NODE_LAND);
}

static inline bool brine_is_side(const brine_shelf *shelf, brine_node node, int axis)
{
    return shelf->flags[node.index] & BRINE_NODE_SIDE_OF_X << axis;
}

/** The change of `values`, which are `stride` floats apart, for each metre along `axis`. In the
 *  water it takes no value from the land. */
static inline float brine_shelf_gradient(const brine_shelf *shelf, const float *values,
                                         ptrdiff_t stride, brine_node node, int axis)
{
    const bool in_water = brine_is_water(shelf, node.index);
    ptrdiff_t ends[2];
    double length = 0.0;
    for (int end = 0; end < 2; end++) {
        const ptrdiff_t other = brine_beside(shelf, node, axis, 2 * end - 1);
        const bool counts = in_water ? brine_is_water(shelf, other) : other >= 0;
        ends[end] = counts ? other : node.index;
        length += counts ? shelf->spacing[axis] : 0.0;
    }
    return length > 0.0 ? (values[stride * ends[1]] - values[stride * ends[0]]) / (float)length
                        : 0.0f;
}

/** The most that a `depth` (m) lets the wind's fetch count for, m. */
float brine_full_reach(float depth);

/** Chooses the grid for a map. */
void brine_shelf_choose(brine_shelf *shelf, const brine_map_extent *extent);

void brine_shelf_carve(brine_shelf *shelf, brine_arena *arena);

/** Tells the open sea from rivers and inlets among the water on the edges, and finds the mainland.
 */
void brine_shelf_find_exposure(brine_shelf *shelf);

/** From the seabed of `desc`, which has no gaps. */
void brine_shelf_fill(brine_shelf *shelf, const brine_sea_desc *desc);

/** Lowers `values`, of which each node has one, until they rise by at most `slope` in a metre along
 *  each axis. It does a row for each `step` from 0, and returns whether there is more. */
bool brine_limit_slope(const brine_shelf *shelf, float *values, float slope, int step);

#endif
