/* Stacks are measured by upright rays through the hull. */
#include "wavemaker/stacks.h"

enum {
    RAYS = 4, /* Along each side of a stack. */
    /* Across a segment's. A waterline widens by a ray at a time, and each such step makes short
     * waves. */
    FINE_RAYS = 16,
    FEWEST_ACROSS = 3
};

/* The least side of a shape that is stacked, m. */
static const double THINNEST = 1e-3;

/* Which of the shape's axes is across. */
static uint32_t across_of(const brine_stacks *stacks)
{
    return 3 - stacks->along - stacks->up;
}

void brine_stack_axes(const brine_stacks *stacks, const float rotation[4], float3 axes[3])
{
    const uint32_t own[3] = {stacks->along, across_of(stacks), stacks->up};
    for (int axis = 0; axis < 3; axis++) {
        float unit[3] = {0};
        unit[own[axis]] = axis == 2 && stacks->inverted ? -1.0f : 1.0f;
        axes[axis] = to_world(rotation, float3_load(unit));
    }
}

/* From the shape's axes to rays and bins. Ray n is at n + ½. */
typedef struct ray_grid {
    uint32_t axes[3];
    double lowest[3];
    double per_metre[3];
    double sign; /* 1 if the axes are right-handed. */
    int counts[2];
    int per_stack[2];
} ray_grid;

static vec3 in_grid(const ray_grid *grid, const float point[3])
{
    vec3 placed;
    for (int axis = 0; axis < 3; axis++) {
        placed.at[axis] = (point[grid->axes[axis]] - grid->lowest[axis]) * grid->per_metre[axis];
    }
    return placed;
}

static double size_of(const brine_shape_info *shape, uint32_t axis)
{
    return brine_max(shape->highest[axis] - shape->lowest[axis], THINNEST);
}

static double aspect_of(const brine_shape_info *shape, const brine_stacks *stacks)
{
    return size_of(shape, stacks->along) / size_of(shape, across_of(stacks));
}

/* Spreads the cells of `stacks`, which have their axes and counts, over a shape's width and over
 * `length` from `start` past its lowest end (m). */
static void lay_out(const brine_shape_info *shape, double start, double length,
                    brine_stacks *stacks)
{
    stacks->lowest[0] = (float)(shape->lowest[stacks->along] + start);
    stacks->lowest[1] = shape->lowest[across_of(stacks)];
    stacks->cell[0] = (float)(length / stacks->counts[0]);
    stacks->cell[1] = (float)(size_of(shape, across_of(stacks)) / stacks->counts[1]);
}

static ray_grid grid_of(const brine_shape_info *shape, const brine_stacks *stacks, int rays_across)
{
    const bool swapped = stacks->along != (stacks->up + 1) % 3;
    ray_grid grid = {.axes = {stacks->along, across_of(stacks), stacks->up},
                     .per_stack = {RAYS, rays_across},
                     .sign = swapped == (stacks->inverted != 0) ? 1.0 : -1.0};
    for (int axis = 0; axis < 2; axis++) {
        grid.lowest[axis] = stacks->lowest[axis];
        grid.per_metre[axis] = grid.per_stack[axis] / (double)stacks->cell[axis];
        grid.counts[axis] = grid.per_stack[axis] * (int)stacks->counts[axis];
    }
    grid.lowest[2] = (stacks->inverted ? shape->highest : shape->lowest)[stacks->up];
    grid.per_metre[2] =
        (stacks->inverted ? -BRINE_STACK_BINS : BRINE_STACK_BINS) / size_of(shape, stacks->up);
    return grid;
}

/* A ray that stands for `area` rays enters the solid at the level `bin`, or leaves if that is
 * negative. */
static void add_crossing(const ray_grid *grid, const int ray[2], double bin, double area,
                         brine_stacking *work)
{
    const int stack = (ray[0] / RAYS * grid->counts[1] + ray[1]) / grid->per_stack[1];
    const double level = brine_clamp(bin, 0.0, BRINE_STACK_BINS);
    const int below = (int)level;
    work->bins[stack][below] += area * (below + 1 - level);
    work->bins[stack][below + 1] += area * (level - below);
    for (int axis = 0; axis < 2; axis++) {
        work->moments[stack][axis] -= area * level * (ray[axis] + 0.5);
    }
}

/* The first ray at or past `place`. */
static int first_ray(double place, int count)
{
    return (int)brine_clamp(ceil(place - 0.5), 0.0, count);
}

/* Where the edge from `a` to `b` is at `along`. Triangles that share it get the same bits. */
static vec3 edge_at(vec3 a, vec3 b, double along)
{
    return vec3_lerp(a, b, (along - a.at[0]) / (b.at[0] - a.at[0]));
}

static void add_triangle(const ray_grid *grid, vec3 corners[3], brine_stacking *work)
{
    const vec3 normal =
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    const double entering = normal.at[2] * grid->sign < 0.0 ? 1.0 : -1.0;
    for (int pair = 0; pair < 3; pair++) {
        vec3 *first = &corners[pair % 2];
        if (first[1].at[0] < first[0].at[0]) {
            const vec3 later = first[0];
            first[0] = first[1];
            first[1] = later;
        }
    }
    const int middle = first_ray(corners[1].at[0], grid->counts[0]);
    const int end = first_ray(corners[2].at[0], grid->counts[0]);
    for (int station = first_ray(corners[0].at[0], grid->counts[0]); station < end; station++) {
        const vec3 *shorter = &corners[station >= middle];
        const vec3 ends[2] = {edge_at(corners[0], corners[2], station + 0.5),
                              edge_at(shorter[0], shorter[1], station + 0.5)};
        const vec3 left = ends[ends[1].at[1] < ends[0].at[1]];
        const vec3 right = ends[!(ends[1].at[1] < ends[0].at[1])];
        const int last = first_ray(right.at[1], grid->counts[1]);
        for (int ray = first_ray(left.at[1], grid->counts[1]); ray < last; ray++) {
            const double part = (ray + 0.5 - left.at[1]) / (right.at[1] - left.at[1]);
            add_crossing(grid, (const int[2]){station, ray},
                         brine_lerp(left.at[2], right.at[2], part), entering, work);
        }
    }
}

/* A placed point is a box, which each ray meets over some part of its area. */
static void add_point(const ray_grid *grid, const brine_point *point, brine_stacking *work)
{
    float corners[2][3];
    double volume = 1.0;
    for (int axis = 0; axis < 3; axis++) {
        const float size =
            point->sizes[axis] > 0.0f ? point->sizes[axis] : (float)brine_cbrt(point->volume);
        corners[0][axis] = point->position[axis] - 0.5f * size;
        corners[1][axis] = point->position[axis] + 0.5f * size;
        volume *= size;
    }
    const vec3 from = in_grid(grid, corners[0]);
    const vec3 to = in_grid(grid, corners[1]);
    for (int station = 0; station < grid->counts[0]; station++) {
        const double length = brine_min(to.at[0], station + 1) - brine_max(from.at[0], station);
        for (int ray = 0; length > 0.0 && ray < grid->counts[1]; ray++) {
            const double width = brine_min(to.at[1], ray + 1) - brine_max(from.at[1], ray);
            const double area = length * width * point->volume / volume;
            if (area > 0.0) {
                const int place[2] = {station, ray};
                add_crossing(grid, place, brine_min(from.at[2], to.at[2]), area, work);
                add_crossing(grid, place, brine_max(from.at[2], to.at[2]), -area, work);
            }
        }
    }
}

static void cut_slabs(const ray_grid *grid, const brine_stacking *work, uint32_t stack,
                      brine_stacks *stacks)
{
    static const float BORDERS[] = BRINE_SLAB_BORDERS;
    double under[BRINE_STACK_BINS + 1] = {0};
    double area = 0.0;
    for (int bin = 0; bin < BRINE_STACK_BINS; bin++) {
        area += work->bins[stack][bin];
        under[bin + 1] = under[bin] + brine_max(area, 0.0);
    }
    const double whole = under[BRINE_STACK_BINS];
    const double bin_height = 1.0 / fabs(grid->per_metre[2]);
    const bool empty = whole < 1e-6;
    stacks->volume[stack] =
        empty ? 0.0f : (float)(whole * bin_height / (grid->per_metre[0] * grid->per_metre[1]));
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t cell = axis == 0 ? stack / stacks->counts[1] : stack % stacks->counts[1];
        const double rays = grid->per_stack[axis];
        const double ray = empty ? rays * (cell + 0.5) : work->moments[stack][axis] / whole;
        stacks->place[axis][stack] =
            (float)(grid->lowest[axis] +
                    brine_clamp(ray, rays * cell, rays * (cell + 1)) / grid->per_metre[axis]);
    }
    const double foot = stacks->inverted ? -grid->lowest[2] : grid->lowest[2];
    int bin = 0;
    for (int border = 0; border <= BRINE_SLABS && !empty; border++) {
        const double wanted = whole * brine_clamp(BORDERS[border], 1e-6, 1.0 - 1e-6);
        while (under[bin + 1] < wanted) {
            bin++;
        }
        const double level = bin + (wanted - under[bin]) / (under[bin + 1] - under[bin]);
        stacks->borders[border][stack] = (float)(foot + level * bin_height);
    }
}

/* Fills in the rest of `stacks`, which are laid out. */
static void measure(const brine_shape_info *shape, int rays_across, brine_stacks *stacks,
                    brine_stacking *work)
{
    memset(work, 0, sizeof *work);
    const ray_grid grid = grid_of(shape, stacks, rays_across);
    for (size_t triangle = 0; triangle < shape->triangle_count; triangle++) {
        vec3 corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t vertex = shape->indices[3 * triangle + corner];
            corners[corner] = in_grid(&grid, shape->vertices + 3 * vertex);
        }
        add_triangle(&grid, corners, work);
    }
    for (size_t point = 0; shape->triangle_count == 0 && point < shape->point_count; point++) {
        add_point(&grid, &shape->points[point], work);
    }
    for (uint32_t stack = 0; stack < brine_stack_count(stacks); stack++) {
        cut_slabs(&grid, work, stack, stacks);
    }
}

void brine_stack_whole(const brine_shape_info *shape, const float rotation[4], brine_stacks *whole,
                       brine_stacking *work)
{
    float upright[3];
    float3_store(upright, to_body(rotation, FLOAT3_UP));
    uint32_t up = fabsf(upright[0]) > fabsf(upright[1]) ? 0 : 1;
    up = fabsf(upright[2]) > fabsf(upright[up]) ? 2 : up;
    const uint32_t others[2] = {(up + 1) % 3, (up + 2) % 3};
    *whole = (brine_stacks){.along = others[size_of(shape, others[1]) > size_of(shape, others[0])],
                            .up = up,
                            .inverted = upright[up] < 0.0f};

    /* An odd number across has one on the keel. */
    const double aspect = aspect_of(shape, whole);
    const uint32_t across = aspect > 12.0 ? FEWEST_ACROSS : aspect > 2.5 ? 5 : aspect > 1.6 ? 7 : 9;
    const uint32_t stations = (uint32_t)brine_min(1.6 * aspect * across, BRINE_MOST_STATIONS);
    whole->counts[0] = BRINE_MIN(stations, BRINE_MAX_STACKS / across);
    whole->counts[1] = across;
    lay_out(shape, 0.0, size_of(shape, whole->along), whole);
    measure(shape, RAYS, whole, work);
}

/* A segment shares the stations at each end with its neighbour, as a sharp cut would make waves so
 * high that what is left of them, once they cancel, would show. All the segments' stations are on
 * one lattice, or the error of lumping them would not cancel. */
void brine_stack_segment(const brine_shape_info *shape, const brine_stacks *whole, uint32_t segment,
                         brine_stacks *stacks, brine_stacking *work)
{
    const uint32_t across = aspect_of(shape, whole) > 5.0 ? 5 : 7;
    const uint32_t stations = BRINE_MAX_STACKS / across;
    *stacks = (brine_stacks){.along = whole->along,
                             .up = whole->up,
                             .inverted = whole->inverted,
                             .counts = {stations, across}};
    const uint32_t overlap = stations / 6; /* Past each end of its own length. */
    const double own = stations - 2 * overlap;
    const double cell = size_of(shape, whole->along) / (BRINE_SEGMENTS * own);
    lay_out(shape, cell * (segment * own - overlap), cell * stations, stacks);
    measure(shape, FINE_RAYS, stacks, work);
    for (uint32_t stack = 0; stack < brine_stack_count(stacks); stack++) {
        const uint32_t station = stack / across;
        const uint32_t from_cut =
            BRINE_MIN(segment == 0 ? stations : station,
                      segment == BRINE_SEGMENTS - 1 ? stations : stations - 1 - station);
        stacks->volume[stack] *= brine_minf(((float)from_cut + 0.5f) / (float)(2 * overlap), 1.0f);
    }
}
