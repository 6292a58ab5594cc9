#include "coast/shelf.h"

#include "coast/ground.h"

/* The grid has at least this many cells along the map's longer side. It has more if they would be
 * wider than USUAL_SPACING (m), up to twice as many, or to half of the map's texels. */
static const double FEWEST_CELLS = 256.0;
static const double USUAL_SPACING = 8.0;

void brine_shelf_choose(brine_shelf *shelf, const brine_map_extent *extent)
{
    const double longer = BRINE_MAX(extent->size[0], extent->size[1]);
    const double most =
        BRINE_MAX(2.0 * FEWEST_CELLS, 0.5 * BRINE_MAX(extent->columns, extent->rows));
    const double spacing = longer / brine_clamp(longer / USUAL_SPACING, FEWEST_CELLS, most);
    for (int axis = 0; axis < 2; axis++) {
        shelf->counts[axis] = 1 + BRINE_MAX((int)round(extent->size[axis] / spacing), 2);
        shelf->spacing[axis] = extent->size[axis] / (shelf->counts[axis] - 1);
    }
}

void brine_shelf_carve(brine_shelf *shelf, brine_arena *arena)
{
    shelf->depth = brine_arena_take(arena, brine_shelf_nodes(shelf), sizeof(float));
    shelf->least_depth = brine_arena_take(arena, brine_shelf_nodes(shelf), sizeof(float));
    shelf->shore = brine_arena_take(arena, brine_shelf_nodes(shelf), sizeof(float));
    shelf->full_reach = brine_arena_take(arena, brine_shelf_nodes(shelf), sizeof(float));
    shelf->flags = brine_arena_take(arena, brine_shelf_nodes(shelf), 1);
    shelf->exposure = brine_arena_take(arena, brine_shelf_nodes(shelf), 1);
}

/* The texels that are nearest to a node along one axis. One that is half way between two nodes
 * belongs to both, or the bed would be shifted. */
typedef struct texel_span {
    int first;
    int count;
} texel_span;

/* `cell` at the texel `number` of `span`, along `axis`. With an empty span it stays between texels.
 */
static brine_map_cell move_along(brine_map_cell cell, const brine_map_extent *extent, int axis,
                                 texel_span span, int number)
{
    if (span.count > 0) {
        const size_t columns = (size_t)extent->columns;
        const size_t at = (size_t)span.first + (size_t)number;
        cell.first =
            axis == 0 ? cell.first / columns * columns + at : at * columns + cell.first % columns;
        cell.step[axis] = 0;
    }
    return cell;
}

/* A node has the ground under it, and the texels that are nearest to it. So a wall that is thinner
 * than the grid still stops waves. */
static void gather_depths(brine_shelf *shelf, const brine_sea_desc *desc, brine_node node)
{
    const brine_map_extent *extent = &desc->seabed.extent;
    const int texels[2] = {extent->columns, extent->rows};
    double place[2];
    texel_span spans[2];
    for (int axis = 0; axis < 2; axis++) {
        const double cells = shelf->counts[axis] - 1.0;
        const double from = (node.at[axis] - 0.5) * texels[axis] / cells - 0.5;
        const double to = (node.at[axis] + 0.5) * texels[axis] / cells - 0.5;
        const int first = BRINE_MAX((int)ceil(from), 0);
        const int end = BRINE_MIN((int)floor(to) + 1, texels[axis]);
        place[axis] = extent->origin[axis] + node.at[axis] * shelf->spacing[axis];
        spans[axis] = (texel_span){first, end - first};
    }
    const brine_map_cell centre = brine_map_cell_at(extent, place[0], place[1]);
    const float under = brine_map_sample(desc->seabed.heights, 1, centre);
    float highest = under;
    double sum = 0.0;
    const brine_map_cell start = move_along(centre, extent, 0, spans[0], 0);
    for (int row = 0; row < BRINE_MAX(spans[1].count, 1); row++) {
        brine_map_cell cell = move_along(start, extent, 1, spans[1], row);
        for (int column = 0; column < BRINE_MAX(spans[0].count, 1); column++, cell.first++) {
            const float height = brine_map_sample(desc->seabed.heights, 1, cell);
            highest = BRINE_MAX(highest, height);
            sum += height;
        }
    }
    /* A few texels need not lie evenly round the node. */
    const bool many = spans[0].count > 2 && spans[1].count > 2;
    shelf->depth[node.index] =
        desc->sea_level - (many ? (float)(sum / (spans[0].count * spans[1].count)) : under);
    shelf->least_depth[node.index] = desc->sea_level - highest;
    shelf->flags[node.index] = highest >= desc->sea_level ? BRINE_NODE_LAND : 0;
}

/* Marks the water along an edge from a corner, if it is about at its deepest there and shoals to
 * under half of that. The edge has `count` nodes, `step` apart. */
static void mark_side(brine_shelf *shelf, ptrdiff_t corner, ptrdiff_t step, int count, int across)
{
    int length = 0;
    float deepest = 0.0f;
    while (length < count && brine_is_water(shelf, corner + length * step)) {
        deepest = BRINE_MAX(deepest, shelf->depth[corner + length * step]);
        length++;
    }
    if (length > 1 && shelf->depth[corner] > 0.7f * deepest &&
        shelf->depth[corner + (length - 1) * step] < 0.5f * deepest) {
        for (int along = 0; along < length; along++) {
            shelf->flags[corner + along * step] |=
                (uint8_t)(BRINE_NODE_SIDE_OF_X << across |
                          (step < 0 ? BRINE_NODE_SEAWARD_IS_UP : 0));
        }
    }
}

/* By way of a neighbour that is `step` away. Its land may begin half way there. */
static float shore_through(const brine_shelf *shelf, ptrdiff_t neighbour, float step)
{
    return brine_is_water(shelf, neighbour) ? shelf->shore[neighbour] + step : 0.5f * step;
}

/* One of the two passes of a chamfer transform, forward (1) or back (−1) through the nodes. */
static void spread_shore(brine_shelf *shelf, int way)
{
    const float steps[2] = {(float)shelf->spacing[0] / BRINE_SHORE_REACH,
                            (float)shelf->spacing[1] / BRINE_SHORE_REACH};
    const float diagonal = sqrtf(steps[0] * steps[0] + steps[1] * steps[1]);
    const ptrdiff_t count = (ptrdiff_t)brine_shelf_nodes(shelf);
    for (ptrdiff_t done = 0; done < count; done++) {
        const brine_node node = brine_node_of(shelf, way > 0 ? done : count - 1 - done);
        float nearest = !brine_is_water(shelf, node.index) ? 0.0f
                        : way > 0                          ? 1.0f
                                                           : shelf->shore[node.index];
        const ptrdiff_t before = brine_beside(shelf, node, 0, -way);
        nearest =
            before >= 0 ? brine_minf(nearest, shore_through(shelf, before, steps[0])) : nearest;
        const ptrdiff_t above = brine_beside(shelf, node, 1, -way);
        for (int side = -1; above >= 0 && side <= 1; side++) {
            if (brine_beside(shelf, node, 0, side) >= 0) {
                nearest = brine_minf(
                    nearest, shore_through(shelf, above + side, side == 0 ? steps[1] : diagonal));
            }
        }
        shelf->shore[node.index] = nearest;
    }
}

void brine_shelf_fill(brine_shelf *shelf, const brine_sea_desc *desc)
{
    for (ptrdiff_t index = 0; index < (ptrdiff_t)brine_shelf_nodes(shelf); index++) {
        gather_depths(shelf, desc, brine_node_of(shelf, index));
        shelf->full_reach[index] = brine_full_reach(shelf->depth[index]);
    }
    spread_shore(shelf, 1);
    spread_shore(shelf, -1);
    brine_shelf_find_exposure(shelf);
    for (int corner = 0; corner < 4; corner++) {
        const int far[2] = {corner & 1, corner >> 1};
        const ptrdiff_t index =
            brine_node_at(shelf, far[0] * (shelf->counts[0] - 1), far[1] * (shelf->counts[1] - 1))
                .index;
        for (int along = 0; along < 2; along++) {
            mark_side(shelf, index, (1 - 2 * far[along]) * brine_shelf_stride(shelf, along),
                      shelf->counts[along], 1 - along);
        }
        /* Between two sides, the corner is all that the open sea has. */
        const uint8_t both = BRINE_NODE_SIDE_OF_X | BRINE_NODE_SIDE_OF_Z;
        if ((shelf->flags[index] & both) == both) {
            shelf->flags[index] &= (uint8_t)~both;
        }
    }
}

bool brine_limit_slope(const brine_shelf *shelf, float *values, float slope, int step)
{
    const ptrdiff_t columns = shelf->counts[0];
    const ptrdiff_t way = step < shelf->counts[1] ? 1 : -1;
    const ptrdiff_t row = step % shelf->counts[1];
    float *line = values + (way > 0 ? 0 : brine_shelf_nodes(shelf) - 1) + way * row * columns;
    const ptrdiff_t last_row = row > 0 ? -way * columns : 0;
    const float rises[2] = {slope * (float)shelf->spacing[0], slope * (float)shelf->spacing[1]};
    float last = INFINITY;
    for (ptrdiff_t at = 0; at != way * columns; at += way) {
        line[at] = last =
            brine_minf(brine_minf(line[at], line[at + last_row] + rises[1]), last + rises[0]);
    }
    return step + 1 < 2 * shelf->counts[1];
}
