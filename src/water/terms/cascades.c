/* The wind sea and the swells: the sum of a bilinear, wrapping sample of each cascade's maps. */
#include "glsl/cascades.h"
#include "water/terms/cascades/lone_point.h"

/* The sources' cells, for each vector of a group. */
typedef struct group_cells {
    texel_cell of[BRINE_MAX_SOURCES][BRINE_GROUP_VECTORS];
} group_cells;

/* The cache has two rows for each source: where the positions are in its tile. */
V_INLINE void fill_cache(const brine_cascades *cascades, const brine_group *group)
{
    for (size_t index = 0; index < (size_t)cascades->weighted_count; index++) {
        for (int vector = 0; vector < group->vectors; vector++) {
            const vpair tile =
                in_tile(&cascades->sources[index], &group->points, group->first + vector * V_LANES);
            group->cache[2 * index][vector] = tile.x;
            group->cache[2 * index + 1][vector] = tile.z;
        }
    }
}

/* Which of the first `count` sources have some strength in the group, as bits. */
V_INLINE unsigned find_present(const brine_cascades *cascades, int count, const brine_group *group)
{
    unsigned present = (1U << count) - 1;
    for (int index = 0; group->strengths.vary && index < count; index++) {
        const float *strength =
            strength_of(cascades, &cascades->sources[index], &group->points, group->first);
        vfloat most = v_load(strength);
        for (ptrdiff_t vector = 1; vector < group->vectors; vector++) {
            most = v_max(most, v_load(strength + vector * V_LANES));
        }
        present &= ~((unsigned)(v_mask_bits(v_less(v_zero(), most)) == 0) << index);
    }
    return present;
}

V_INLINE void find_cells(const brine_cascades *cascades, unsigned present, const brine_group *group,
                         group_cells *cells)
{
    const brine_rest_points points = group->points;
    const int first = group->first;
    const int vectors = group->vectors;
    for (; present != 0; present &= present - 1) {
        const size_t index = v_lowest_bit(present);
        const brine_source source = cascades->sources[index];
        const brine_grid grid = source.displacement;
        lane_row *tile = group->cache + 2 * index;
        for (int vector = 0; vector < vectors; vector++) {
            find_cell(&source, &grid, 0.0f, (vpair){tile[0][vector], tile[1][vector]},
                      load_offsets(&points, first + vector * V_LANES), &cells->of[index][vector]);
        }
    }
}

V_INLINE void prefetch_cells(const brine_grid *grid, const texel_cell *cells, int vectors)
{
    const float *below = grid->texels + brine_grid_pitch(grid->resolution);
    for (int vector = 0; vector < vectors; vector++) {
        for (int lane = 0; lane < V_LANES; lane++) {
            BRINE_PREFETCH(grid->texels + cells[vector].at[lane]);
            BRINE_PREFETCH(below + cells[vector].at[lane]);
        }
    }
}

/* The bilinear facet that the point is on. It is exact until a step leaves the cell. */
V_INLINE void add_facet(lane_shape *sum, const brine_source *source, const texel_cell *cell,
                        bool sway_only, const float *strength)
{
    const texel_sample sample = sample_cell(&source->displacement, cell);
    const vfloat weight = weight_at(source->weight, strength);
    const vfloat slope_weight = weight_at(source->slope_weight, strength);
    V_UNROLL
    for (int axis = 0; axis < 3; axis += sway_only ? 2 : 1) {
        sum->value[axis] = v_mul_add(sample.value[axis], weight, sum->value[axis]);
        sum->by_x[axis] = v_mul_add(sample.by_x[axis], slope_weight, sum->by_x[axis]);
        sum->by_z[axis] = v_mul_add(sample.by_z[axis], slope_weight, sum->by_z[axis]);
    }
    if (sway_only) {
        return;
    }
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        sum->by_both[axis] = v_mul_add(
            sample.by_both[axis], weight_at(source->twist_weight, strength), sum->by_both[axis]);
    }
    const vfloat texel = v_set(source->texel_size);
    const vpair back = {v_mul(cell->fraction.x, texel), v_mul(cell->fraction.z, texel)};
    vpair limits[2] = {back, {v_sub(texel, back.x), v_sub(texel, back.z)}};
    for (int way = 0; strength != NULL && way < 2; way++) {
        const vmask counts = v_less(v_zero(), v_load(strength));
        limits[way] = (vpair){v_select(counts, limits[way].x, v_set(FLT_MAX)),
                              v_select(counts, limits[way].z, v_set(FLT_MAX))};
    }
    sum->max_step_back =
        (vpair){v_min(sum->max_step_back.x, limits[0].x), v_min(sum->max_step_back.z, limits[0].z)};
    sum->max_step_ahead = (vpair){v_min(sum->max_step_ahead.x, limits[1].x),
                                  v_min(sum->max_step_ahead.z, limits[1].z)};
}

/* Adds a source to each vector of the group. The open sea has a loop of its own. */
V_INLINE void add_source(const brine_cascades *cascades, size_t index, brine_group *group,
                         const group_cells *cells, bool sway_only)
{
    const brine_source source = cascades->sources[index];
    const float *strength = strength_of(cascades, &source, &group->points, group->first);
    const int vectors = group->vectors;
    if (strength == NULL) {
        for (int vector = 0; vector < vectors; vector++) {
            add_facet(&group->shapes[vector], &source, &cells->of[index][vector], sway_only, NULL);
        }
        return;
    }
    for (int vector = 0; vector < vectors; vector++, strength += V_LANES) {
        add_facet(&group->shapes[vector], &source, &cells->of[index][vector], sway_only, strength);
    }
}

static void add_sway(const brine_cascades *cascades, brine_group *group)
{
    const int count = count_swaying(cascades, group->ignorable_sway);
    group_cells cells;
    unsigned present = find_present(cascades, count, group);
    find_cells(cascades, present, group, &cells);
    for (; present != 0; present &= present - 1) {
        add_source(cascades, v_lowest_bit(present), group, &cells, true);
    }
}

static void add_facets(const brine_cascades *cascades, brine_group *group)
{
    group_cells cells;
    unsigned present = find_present(cascades, cascades->weighted_count, group);
    find_cells(cascades, present, group, &cells);
    while (present != 0) {
        const size_t index = v_lowest_bit(present);
        present &= present - 1;
        /* An earlier pass has brought most of the texels near already. */
        if (!group->cached && present != 0) {
            const size_t next = v_lowest_bit(present);
            prefetch_cells(&cascades->sources[next].displacement, cells.of[next], group->vectors);
        }
        add_source(cascades, index, group, &cells, false);
    }
}

V_INLINE void add_sample(vfloat sum[4], const brine_source *source, const brine_grid *grid,
                         float shift, vpair tile, vpair offset, vfloat weight)
{
    texel_cell cell;
    find_cell(source, grid, shift, tile, offset, &cell);
    const texel_sample sample = sample_cell(grid, &cell);
    for (int channel = 0; channel < 4; channel++) {
        sum[channel] = v_mul_add(sample.value[channel], weight, sum[channel]);
    }
}

/* From the slope maps, and the last channel of the displacement maps. */
static void add_tangents(const brine_cascades *cascades, brine_group *group)
{
    for (int vector = 0; vector < group->vectors; vector++) {
        lane_shape *shape = &group->shapes[vector];
        const vpair offset = load_offsets(&group->points, group->first + vector * V_LANES);
        vfloat slope[4] = {shape->by_x[1], shape->by_z[1], shape->by_x[0], shape->by_z[2]};
        vfloat shear[4] = {v_zero(), v_zero(), v_zero(), v_zero()};
        for (size_t index = 0; index < (size_t)cascades->weighted_count; index++) {
            const brine_source *source = &cascades->sources[index];
            const brine_cascade_maps *maps = &source->surface->cascades[source->cascade];
            const vpair tile = {group->cache[2 * index][vector],
                                group->cache[2 * index + 1][vector]};
            const vfloat weight =
                weight_at(source->weight, strength_of(cascades, source, &group->points,
                                                      group->first + vector * V_LANES));
            add_sample(slope, source, &maps->slope, 0.0f, tile, offset, weight);
            add_sample(shear, source, &maps->displacement, 0.0f, tile, offset, weight);
        }
        shape->by_x[1] = slope[0];
        shape->by_z[1] = slope[1];
        shape->by_x[0] = slope[2];
        shape->by_z[2] = slope[3];
        shape->by_x[2] = v_add(shape->by_x[2], shear[3]);
        shape->by_z[0] = v_add(shape->by_z[0], shear[3]);
    }
}

/* Adds one of the four channels of each lane's texel. */
V_INLINE void add_channel(vfloat *sum, float texels[V_LANES][4], int channel)
{
    float lanes[V_LANES];
    for (int lane = 0; lane < V_LANES; lane++) {
        lanes[lane] = texels[lane][channel];
    }
    *sum = v_add(*sum, v_load(lanes));
}

static void add_filtered(const brine_cascades *cascades, brine_group *group)
{
    const brine_rest_points *points = &group->points;
    for (int vector = 0; vector < group->vectors; vector++) {
        const int at = group->first + vector * V_LANES;
        float displacement[V_LANES][4] = {{0}};
        float slope[V_LANES][4] = {{0}};
        for (int lane = 0; lane < BRINE_MIN(V_LANES, points->count - at); lane++) {
            const brine_footprint *footprint = &points->footprints[at + lane];
            float strengths[BRINE_MAX_CASCADES];
            for (int cascade = 0; cascade < cascades->mipmapped_count; cascade++) {
                strengths[cascade] =
                    points->strengths->vary
                        ? points->strengths->cascades[cascades->bank][cascade][at + lane]
                        : 1.0f;
            }
            brine_filter_displacement(cascades, footprint, points->filter[at + lane], strengths,
                                      displacement[lane]);
            if (group->need == BRINE_NEED_TANGENTS) {
                brine_filter_slope(cascades, footprint, strengths, slope[lane]);
            }
        }
        lane_shape *shape = &group->shapes[vector];
        for (int axis = 0; axis < 3; axis++) {
            add_channel(&shape->value[axis], displacement, axis);
        }
        add_channel(&shape->by_x[2], displacement, 3);
        add_channel(&shape->by_z[0], displacement, 3);
        add_channel(&shape->by_x[1], slope, 0);
        add_channel(&shape->by_z[1], slope, 1);
        add_channel(&shape->by_x[0], slope, 2);
        add_channel(&shape->by_z[2], slope, 3);
    }
}

/* The cache is as locate_lone_point leaves it. */
static void add_at_lone_point(const brine_cascades *cascades, brine_group *group)
{
    const brine_rest_points *points = &group->points;
    const brine_strengths *strengths = &group->strengths;
    const int at = group->first;
    float *tiles = (float *)group->cache;
    if (!group->cached) {
        locate_lone_point(cascades, points->x[at], points->z[at], tiles);
    }
    add_lone_shape(cascades, tiles,
                   (vpair){v_set(points->offset_x[at]), v_set(points->offset_z[at])},
                   strengths->vary ? strengths->cascades[cascades->bank] : NULL, at, group->need,
                   group->ignorable_sway, group->shapes);
}

void BRINE_KERNELS(brine_cascades_add_shapes)(const void *self, brine_group *group)
{
    if (group->points.footprints != NULL) {
        add_filtered(self, group);
        return;
    }
    if (group->points.count - group->first == 1 && group->need != BRINE_NEED_TANGENTS) {
        add_at_lone_point(self, group);
        return;
    }
    if (!group->cached) {
        fill_cache(self, group);
    }
    if (group->need == BRINE_NEED_SWAY) {
        add_sway(self, group);
    } else if (group->need == BRINE_NEED_TANGENTS) {
        add_tangents(self, group);
    } else {
        add_facets(self, group);
    }
}

static void add_filtered_foam(const brine_cascades *cascades, const brine_rest_points *points,
                              float shrink, const float *strengths, brine_column foam[3])
{
    for (int point = 0; point < points->count; point++) {
        const float strength = strengths != NULL ? strengths[point] : 1.0f;
        if (strength > 0.0f) {
            float sum[3];
            brine_filter_foam(cascades, &points->footprints[point], shrink, sum);
            for (int channel = 0; channel < 3; channel++) {
                foam[channel][point] += strength * sum[channel];
            }
        }
    }
}

/* The maps' foam is signed, and is clamped only when the cascades have been summed. Their tiles are
 * made a whole number of times smaller. `strengths` is NULL for all of it. */
static void add_shrunk_foam(const brine_cascades *cascades, const brine_rest_points *points,
                            float shrink, const float *strengths, brine_column foam[3])
{
    if (points->footprints != NULL) {
        add_filtered_foam(cascades, points, shrink, strengths, foam);
        return;
    }
    for (int at = 0; at < points->count; at += V_LANES) {
        const vfloat strength = weight_at(1.0f, strengths != NULL ? strengths + at : NULL);
        if (v_mask_bits(v_less(v_zero(), strength)) == 0) {
            continue;
        }
        const vpair offset = load_offsets(points, at);
        vfloat sum[4] = {v_zero(), v_zero(), v_zero(), v_zero()};
        for (int index = 0; index < cascades->source_count; index++) {
            const brine_source *source = &cascades->sources[index];
            const brine_grid *grid =
                brine_surface_grid(source->surface, source->cascade, BRINE_MAP_FOAM);
            const float shift = (float)(shrink * source->first_texel * grid->resolution - 0.5);
            const vpair tile = in_tile(source, points, at);
            add_sample(sum, source, grid, shift,
                       (vpair){v_scale(tile.x, shrink), v_scale(tile.z, shrink)},
                       (vpair){v_scale(offset.x, shrink), v_scale(offset.z, shrink)},
                       v_set(source->foam_weight));
        }
        for (int channel = 0; channel < 3; channel++) {
            add_to_column(foam[channel], at, v_mul(v_clamp(sum[channel], 0.0f, 1.0f), strength),
                          1.0f);
        }
    }
}

void BRINE_KERNELS(brine_cascades_add_foam)(const void *self, const brine_rest_points *points,
                                            brine_column foam[3])
{
    const brine_cascades *cascades = self;
    const brine_strengths *strengths = points->strengths;
    add_shrunk_foam(cascades, points, 1.0f,
                    strengths->vary ? strengths->foam[cascades->bank] : NULL, foam);
    if (strengths->vary && cascades->bank == 0) {
        add_shrunk_foam(cascades, points, CHOP_SHRINK, strengths->chop_foam, foam);
    }
}

const brine_term BRINE_KERNELS(brine_term_cascades) = {
    .size = sizeof(brine_cascades),
    .cache_rows = 2 * BRINE_MAX_SOURCES,
    .update = brine_cascades_update,
    .open = brine_cascades_open,
    .add_bounds = brine_cascades_add_bounds,
    .add_shapes = BRINE_KERNELS(brine_cascades_add_shapes),
    .add_foam = BRINE_KERNELS(brine_cascades_add_foam),
    .add_motion = BRINE_KERNELS(brine_cascades_add_motion),
    .add_local_seas = brine_cascades_add_local_seas,
    .visit_uniforms = brine_cascades_visit_uniforms};
