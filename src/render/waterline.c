/* A model's waterline: where its edges cross the surface, wrapped in polygons of fixed sides. */
#include <brine/query.h>
#include <brine/render.h>

#include "render/model.h"
#include "render/plan.h"

enum {
    SIDES = BRINE_WATERLINE_SIDES,
    BLOCK_TRIANGLES = 128,
    BLOCK_VERTICES = 3 * BLOCK_TRIANGLES,
    /* Past this many stretches, only those that reach a new cell of the plan are kept. */
    PLENTY_OF_STRETCHES = 1024,
    MOST_STRETCHES = PLENTY_OF_STRETCHES + BRINE_PLAN_CELLS * BRINE_PLAN_CELLS
};

/* A piece takes in the waterline this far past its box, so that it overlaps the next, in cells. */
static const float OVERLAP = 0.5f;

/** A convex part of the waterline. */
typedef struct piece {
    float3 normals[SIDES];
    float distances[SIDES];
} piece;

/** Positions here are relative to the model's origin, in the world's axes. */
typedef struct measurements {
    float heading;
    float3 axes[2];  /* Of the plan, which are level. */
    float lowest[2]; /* Along those. */
    bool may_part;   /* If not, the plan is left empty. */
    brine_plan plan;
    piece whole;
    float dry_area; /* Seen from the side. */
    float dry_height_sum;
    float3 dry_color_sum;
    size_t stretch_count;
    float2 stretches[MOST_STRETCHES][2]; /* The (x, z) of their ends. */
} measurements;

/** Lays the plan over the model, with a cell to spare all round. */
static void lay_plan(const brine_model *model, measurements *found)
{
    const float3 ahead = to_world(model->rotation, (float3){1.0f, 0.0f, 0.0f});
    found->heading = atan2f(ahead.z, ahead.x);
    found->axes[0] = (float3){cosf(found->heading), 0.0f, sinf(found->heading)};
    found->axes[1] = (float3){-found->axes[0].z, 0.0f, found->axes[0].x};
    for (int axis = 0; axis < 2; axis++) {
        const float3 own = to_body(model->rotation, found->axes[axis]);
        float lowest = INFINITY;
        float highest = -INFINITY;
        for (size_t i = 0; i < 3 * model->triangle_count; i++) {
            const float along = float3_dot(own, float3_load(model->vertices[i].position));
            lowest = BRINE_MIN(lowest, along);
            highest = BRINE_MAX(highest, along);
        }
        found->lowest[axis] = lowest;
        found->plan.cell[axis] = BRINE_MAX(highest - lowest, 1e-3f) / (BRINE_PLAN_CELLS - 3);
    }
}

static float2 in_plan(const measurements *found, float3 point)
{
    float cells[2];
    for (int axis = 0; axis < 2; axis++) {
        const float along =
            (float3_dot(found->axes[axis], point) - found->lowest[axis]) / found->plan.cell[axis];
        cells[axis] = 1.5f + (BRINE_PLAN_CELLS - 3) * saturate(along / (BRINE_PLAN_CELLS - 3));
    }
    return (float2){cells[0], cells[1]};
}

/** Spaces the sides' normals as a circle's would be if it were stretched over the piece's box, so
 *  that a long hull gets its sides where it needs them. */
static void start_piece(const measurements *found, const brine_plan_box *box, piece *own)
{
    const float length = found->plan.cell[0] * (float)(box->last[0] + 1 - box->first[0]);
    const float width = found->plan.cell[1] * (float)(box->last[1] + 1 - box->first[1]);
    for (int side = 0; side < SIDES; side++) {
        const float around = 2.0f * PI * (float)side / SIDES;
        const float angle = found->heading + atan2f(sinf(around) * length, cosf(around) * width);
        own->normals[side] = (float3){cosf(angle), 0.0f, sinf(angle)};
        own->distances[side] = -INFINITY;
    }
}

static void add_point(piece *own, float3 point)
{
    for (int side = 0; side < SIDES; side++) {
        own->distances[side] =
            BRINE_MAX(own->distances[side], float3_dot(own->normals[side], point));
    }
}

/** Adds the stretch of the waterline that crosses one triangle. */
static void add_stretch(measurements *found, const float3 ends[2])
{
    const bool kept = found->may_part && (brine_plan_add_wall(&found->plan, in_plan(found, ends[0]),
                                                              in_plan(found, ends[1])) ||
                                          found->stretch_count < PLENTY_OF_STRETCHES);
    for (int end = 0; end < 2; end++) {
        add_point(&found->whole, ends[end]);
        found->stretches[found->stretch_count][end] = (float2){ends[end].x, ends[end].z};
    }
    found->stretch_count += kept;
}

/** Wraps the part of the waterline that is in `box`. */
static void wrap_piece(const measurements *found, const brine_plan_box *box, piece *own)
{
    start_piece(found, box, own);
    for (size_t index = 0; index < found->stretch_count; index++) {
        const float2 *ends = found->stretches[index];
        const float3 from = {ends[0].x, 0.0f, ends[0].y};
        const float3 to = {ends[1].x, 0.0f, ends[1].y};
        const int steps = brine_plan_steps(in_plan(found, from), in_plan(found, to));
        for (int step = 0; step <= steps; step++) {
            const float3 point = float3_lerp(from, to, (float)step / (float)steps);
            const float2 place = in_plan(found, point);
            if (place.x > (float)box->first[0] - OVERLAP &&
                place.x < (float)box->last[0] + 1.0f + OVERLAP &&
                place.y > (float)box->first[1] - OVERLAP &&
                place.y < (float)box->last[1] + 1.0f + OVERLAP) {
                add_point(own, point);
            }
        }
    }
}

static void measure_triangle(measurements *found, const float3 corners[3], const float water[3],
                             float3 color)
{
    float clearance = 0.0f;
    int dry_corners = 0;
    float3 crossings[2];
    int crossing_count = 0;
    for (int from = 0; from < 3; from++) {
        const int to = (from + 1) % 3;
        const float start = corners[from].y - water[from];
        const float end = corners[to].y - water[to];
        if (start > 0.0f) {
            clearance += corners[from].y;
            dry_corners++;
        }
        if ((start > 0.0f) != (end > 0.0f)) {
            crossings[crossing_count++] =
                float3_lerp(corners[from], corners[to], start / (start - end));
        }
    }
    if (crossing_count == 2) {
        add_stretch(found, crossings);
    }
    if (found->may_part && dry_corners < 3) {
        brine_plan_add_floor(&found->plan, (const float2[3]){in_plan(found, corners[0]),
                                                             in_plan(found, corners[1]),
                                                             in_plan(found, corners[2])});
    }
    const float3 facing =
        float3_cross(float3_sub(corners[1], corners[0]), float3_sub(corners[2], corners[0]));
    const float area = sqrtf(facing.x * facing.x + facing.z * facing.z);
    found->dry_area += area * (float)dry_corners;
    found->dry_height_sum += area * clearance;
    found->dry_color_sum =
        float3_add_scaled(found->dry_color_sum, color, area * (float)dry_corners);
}

static brine_status measure_model(measurements *found, const brine_model *model,
                                  const brine_surface *surface, const brine_query_options *options)
{
    start_piece(found, &BRINE_WHOLE_PLAN, &found->whole);
    for (size_t first = 0; first < model->triangle_count; first += BLOCK_TRIANGLES) {
        const brine_model_vertex *vertices = model->vertices + 3 * first;
        const size_t count = 3 * BRINE_MIN(model->triangle_count - first, (size_t)BLOCK_TRIANGLES);
        float3 corners[BLOCK_VERTICES];
        float xz[2 * BLOCK_VERTICES];
        float water[BLOCK_VERTICES];
        for (size_t i = 0; i < count; i++) {
            corners[i] = to_world(model->rotation, float3_load(vertices[i].position));
            xz[2 * i] = corners[i].x;
            xz[2 * i + 1] = corners[i].z;
        }
        const brine_status status = brine_query_heights(surface, options, xz, count, water);
        if (status != BRINE_OK && status != BRINE_MISSED_TOLERANCE) {
            return status;
        }
        for (size_t i = 0; i + 2 < count; i += 3) {
            measure_triangle(found, corners + i, water + i, float3_load(vertices[i].color));
        }
    }
    return BRINE_OK;
}

static brine_waterline outline(const measurements *found, const piece *own, float3 offset,
                               float water)
{
    brine_waterline waterline = {.width = INFINITY};
    /* The sides a quarter turn apart are at right angles, and box the outline in. */
    float3 center = {0};
    float3 corner = {0};
    for (int side = 0; side < SIDES / 2; side += SIDES / 4) {
        const float back = own->distances[side + SIDES / 2];
        center =
            float3_add_scaled(center, own->normals[side], 0.5f * (own->distances[side] - back));
        corner =
            float3_add_scaled(corner, own->normals[side], 0.5f * (own->distances[side] + back));
    }
    for (int side = 0; side < SIDES; side++) {
        const float3 normal = own->normals[side];
        waterline.sides[side][0] = normal.x;
        waterline.sides[side][1] = normal.z;
        waterline.sides[side][2] = own->distances[side] - float3_dot(normal, center);
        const float across = own->distances[side] + own->distances[(side + SIDES / 2) % SIDES];
        waterline.width = BRINE_MIN(waterline.width, across);
    }
    waterline.center[0] = offset.x + center.x;
    waterline.center[1] = offset.z + center.z;
    waterline.radius = float3_length(corner);
    /* A wall's corners that are dry are its top ones; a finely cut one's are halfway up. */
    const float mean_height = found->dry_height_sum / found->dry_area;
    waterline.top = offset.y + water + 1.5f * BRINE_MAX(mean_height - water, 0.0f);
    float3_store(waterline.color, float3_scale(found->dry_color_sum, 1.0f / found->dry_area));
    return waterline;
}

brine_status brine_model_waterlines(const brine_model *model, const brine_surface *surface,
                                    const double origin[3], brine_waterline *waterlines,
                                    size_t capacity, size_t *count, brine_error *error)
{
    BRINE_REQUIRE(model, error);
    BRINE_REQUIRE(surface, error);
    BRINE_REQUIRE(origin, error);
    BRINE_REQUIRE(waterlines, error);
    BRINE_REQUIRE(count, error);
    BRINE_TRY(brine_check_range("capacity", (double)capacity, 1, INFINITY, error));
    BRINE_TRY(brine_model_check(model, error));
    brine_query_options options;
    brine_query_options_init(&options);
    options.solver = brine_solver_preset(BRINE_SOLVER_MEDIUM);
    for (int axis = 0; axis < 3; axis++) {
        BRINE_TRY(brine_check_range("origin", origin[axis], -2 * BRINE_MAX_DISTANCE,
                                    2 * BRINE_MAX_DISTANCE, error));
        options.origin[axis] = model->position[axis];
    }

    measurements found = {.may_part = capacity > 1};
    lay_plan(model, &found);
    const float middle[2] = {0.0f, 0.0f};
    float water = 0.0f;
    brine_status status = brine_query_heights(surface, &options, middle, 1, &water);
    if (status == BRINE_OK || status == BRINE_MISSED_TOLERANCE) {
        status = measure_model(&found, model, surface, &options);
    }
    if (status != BRINE_OK) {
        return BRINE_FAIL(error, status, "the model has no waterline: %s",
                          brine_status_message(status));
    }
    brine_plan_box boxes[BRINE_MAX_WATERLINES];
    const size_t pieces =
        brine_plan_part(&found.plan, boxes, BRINE_MIN(capacity, BRINE_MAX_WATERLINES));
    *count = 0;
    for (size_t index = 0; index < pieces; index++) {
        piece own = found.whole;
        if (pieces > 1) {
            wrap_piece(&found, &boxes[index], &own);
        }
        if (isfinite(own.distances[0]) && found.dry_area > 0.0f) {
            waterlines[(*count)++] =
                outline(&found, &own, brine_model_offset(model, origin), water);
        }
    }
    return BRINE_OK;
}

brine_status brine_model_waterline(const brine_model *model, const brine_surface *surface,
                                   const double origin[3], brine_waterline *waterline,
                                   brine_error *error)
{
    BRINE_REQUIRE(waterline, error);
    size_t count;
    BRINE_TRY(brine_model_waterlines(model, surface, origin, waterline, 1, &count, error));
    if (count == 0) {
        *waterline = (brine_waterline){0};
    }
    return BRINE_OK;
}
