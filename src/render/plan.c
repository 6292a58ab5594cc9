#include "render/plan.h"

#include <brine/render.h>

enum {
    CELLS = BRINE_PLAN_CELLS,
    SIDES = BRINE_WATERLINE_SIDES
};

/* Open water that reaches into an outline is a bay. One can be told from this many cells deep, and
 * shows through the contact foam from this many times the root of the model's width, m^½. */
static const float LEAST_BAY = 2.5f;
static const float HIDDEN_BAY = 0.25f;
/* A waterline that has such a bay is parted until none is this part as deep. */
static const float BAY_LEFT = 0.3f;

/* Returns whether it marked a new cell. */
static bool draw_line(uint32_t rows[CELLS], float2 from, float2 to)
{
    const int steps = brine_plan_steps(from, to);
    uint32_t fresh = 0;
    for (int step = 0; step <= steps; step++) {
        const float part = (float)step / (float)steps;
        uint32_t *row = &rows[(int)mix(from.y, to.y, part)];
        const uint32_t cell = 1U << (int)mix(from.x, to.x, part);
        fresh |= cell & ~*row;
        *row |= cell;
    }
    return fresh != 0;
}

bool brine_plan_add_wall(brine_plan *plan, float2 from, float2 to)
{
    return draw_line(plan->walls, from, to);
}

void brine_plan_add_floor(brine_plan *plan, const float2 corners[3])
{
    uint32_t edges[CELLS] = {0};
    for (int corner = 0; corner < 3; corner++) {
        (void)draw_line(edges, corners[corner], corners[(corner + 1) % 3]);
    }
    for (int row = 0; row < CELLS; row++) {
        uint32_t to_last = edges[row];
        for (int shift = 1; shift < CELLS; shift *= 2) {
            to_last |= to_last >> shift;
        }
        const uint32_t from_first = edges[row] | (0U - edges[row]);
        plan->floors[row] |= to_last & from_first;
    }
}

/* Open water is what no wall parts from water with no floor. So a ring's hole is open, and so is
 * the water over a sunken pontoon, but not that in an open boat. */
static void find_open_water(const brine_plan *plan, uint32_t open[CELLS])
{
    for (int row = 0; row < CELLS; row++) {
        open[row] = ~(plan->floors[row] | plan->walls[row]);
    }
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (int row = 1; row < CELLS - 1; row++) {
            const uint32_t beside = open[row] << 1 | open[row] >> 1 | open[row - 1] | open[row + 1];
            const uint32_t reached = beside & ~(plan->walls[row] | open[row]);
            open[row] |= reached;
            spreading |= reached != 0;
        }
    }
}

/* Shrinks `box` to its walls. Returns the depth of their deepest bay, over the least that shows. */
static float fit_box(const brine_plan *plan, const uint32_t open[CELLS], brine_plan_box *box)
{
    const float hidden = HIDDEN_BAY * sqrtf(CELLS * BRINE_MIN(plan->cell[0], plan->cell[1]));
    const float2 least = {BRINE_MAX(hidden / plan->cell[0], LEAST_BAY),
                          BRINE_MAX(hidden / plan->cell[1], LEAST_BAY)};
    float2 normals[SIDES];
    float distances[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const float angle = 2.0f * PI * (float)side / SIDES;
        normals[side] = (float2){cosf(angle) / least.x, sinf(angle) / least.y};
        distances[side] = -INFINITY;
    }
    brine_plan_box fitted = {{CELLS, CELLS}, {0, 0}};
    for (int row = box->first[1]; row <= box->last[1]; row++) {
        for (int column = box->first[0]; column <= box->last[0]; column++) {
            if (plan->walls[row] >> column & 1) {
                fitted = (brine_plan_box){
                    {BRINE_MIN(fitted.first[0], column), BRINE_MIN(fitted.first[1], row)},
                    {BRINE_MAX(fitted.last[0], column), row}};
                for (int side = 0; side < SIDES; side++) {
                    const float along =
                        normals[side].x * (float)column + normals[side].y * (float)row;
                    distances[side] = BRINE_MAX(distances[side], along);
                }
            }
        }
    }
    *box = fitted;
    float deepest = 0.0f;
    for (int row = box->first[1]; row <= box->last[1]; row++) {
        for (int column = box->first[0]; column <= box->last[0]; column++) {
            float depth = open[row] >> column & 1 ? INFINITY : 0.0f;
            for (int side = 0; side < SIDES && depth > deepest; side++) {
                const float along = normals[side].x * (float)column + normals[side].y * (float)row;
                depth = BRINE_MIN(depth, distances[side] - along);
            }
            deepest = BRINE_MAX(deepest, depth);
        }
    }
    return deepest;
}

/* Cuts `box` along a column or a row with no wall, or else halves its longer side. Returns the part
 * that it no longer has. */
static brine_plan_box cut_box(const brine_plan *plan, brine_plan_box *box)
{
    const uint32_t columns = (2U << box->last[0]) - (1U << box->first[0]);
    uint32_t walled[2] = {0, 0};
    for (int row = box->first[1]; row <= box->last[1]; row++) {
        walled[0] |= plan->walls[row];
        walled[1] |= (uint32_t)((plan->walls[row] & columns) != 0) << row;
    }
    int across = box->last[1] - box->first[1] > box->last[0] - box->first[0];
    int cut = (box->first[across] + box->last[across]) / 2;
    for (int axis = 0; axis < 2; axis++) {
        for (int line = box->first[axis]; line < box->last[axis]; line++) {
            if ((walled[axis] >> line & 1) == 0) {
                across = axis;
                cut = line;
            }
        }
    }
    brine_plan_box rest = *box;
    box->last[across] = cut;
    rest.first[across] = cut + 1;
    return rest;
}

size_t brine_plan_part(const brine_plan *plan, brine_plan_box *boxes, size_t capacity)
{
    uint32_t open[CELLS];
    find_open_water(plan, open);
    boxes[0] = BRINE_WHOLE_PLAN;
    float bays[BRINE_MAX_WATERLINES] = {fit_box(plan, open, boxes)};
    size_t count = 1;
    for (; count < capacity; count++) {
        size_t worst = 0;
        for (size_t index = 1; index < count; index++) {
            worst = bays[index] > bays[worst] ? index : worst;
        }
        if (bays[worst] < (count == 1 ? 1.0f : BAY_LEFT)) {
            break;
        }
        boxes[count] = cut_box(plan, &boxes[worst]);
        bays[worst] = fit_box(plan, open, &boxes[worst]);
        bays[count] = fit_box(plan, open, &boxes[count]);
    }
    return count;
}
