#include "wavemaker/outlines.h"

enum {
    CORNERS = BRINE_OUTLINE_CORNERS
};

/* A row of stacks with less than this part of the waterplane is open water. */
static const float LEAST_HULL = 0.02f;
/* A catamaran is no more than this many times as wide as it is long. */
static const float WIDEST = 2.5f;

/* How open water parts a body's stacks into hulls that lie side by side. */
typedef struct parting {
    int along; /* The stacks' axis that they lie along. */
    int count;
    uint32_t borders[BRINE_MOST_WATERLINES + 1]; /* Where each starts, and the last ends. */
} parting;

static uint32_t stack_at(const brine_stacks *stacks, int along, uint32_t station, uint32_t row)
{
    return along == 0 ? station * stacks->counts[1] + row : row * stacks->counts[1] + station;
}

static parting part_along(const brine_stacks *stacks, const brine_stack_immersion *immersion,
                          int along)
{
    parting hulls = {.along = along};
    bool was_wet = false;
    for (uint32_t row = 0; row < stacks->counts[1 - along]; row++) {
        float area = 0.0f;
        for (uint32_t station = 0; station < stacks->counts[along]; station++) {
            area += immersion->waterplanes[stack_at(stacks, along, station, row)];
        }
        const bool wet = area > LEAST_HULL * immersion->waterplane;
        if (wet && !was_wet && hulls.count < BRINE_MOST_WATERLINES) {
            hulls.borders[hulls.count] = hulls.count == 0 ? 0 : row;
            hulls.count++;
        }
        was_wet = wet;
    }
    hulls.borders[hulls.count] = stacks->counts[1 - along];
    return hulls;
}

/* A catamaran that is wider than it is long has its hulls across the stacks. */
static parting find_hulls(const brine_stacks *stacks, const brine_stack_immersion *immersion)
{
    const parting lengthwise = part_along(stacks, immersion, 0);
    if (lengthwise.count > 1 ||
        brine_stacks_size(stacks, 0) > WIDEST * brine_stacks_size(stacks, 1)) {
        return lengthwise;
    }
    const parting crosswise = part_along(stacks, immersion, 1);
    return crosswise.count > 1 ? crosswise : lengthwise;
}

/* Of one `hull`, with any water that it encloses, as a ring does. Its corners are on both sides of
 * four stations, from one end of the wet length to the other. */
static void trace_hull(const brine_stacks *stacks, const brine_stack_immersion *immersion,
                       const parting *hulls, int hull, float height, brine_outline *line)
{
    const int length = hulls->along;
    const int beam = 1 - length;
    float widths[BRINE_MOST_STATIONS] = {0};
    float middles[BRINE_MOST_STATIONS] = {0};
    int ends[2] = {BRINE_MOST_STATIONS, -1};
    for (uint32_t station = 0; station < stacks->counts[length]; station++) {
        float area = 0.0f;
        float moment = 0.0f;
        float gap = 0.0f;
        for (uint32_t row = hulls->borders[hull]; row < hulls->borders[hull + 1]; row++) {
            const uint32_t stack = stack_at(stacks, length, station, row);
            if (immersion->waterplanes[stack] > 0.0f) {
                widths[station] += area > 0.0f ? gap : 0.0f;
                gap = 0.0f;
                area += immersion->waterplanes[stack];
                moment += immersion->waterplanes[stack] * stacks->place[beam][stack];
                ends[0] = BRINE_MIN(ends[0], (int)station);
                ends[1] = (int)station;
            } else {
                gap += stacks->cell[beam];
            }
        }
        widths[station] += area / stacks->cell[length];
        middles[station] = moment / (area + 1e-20f);
    }
    float3 axes[3];
    brine_stack_axes(stacks, line->pose.rotation, axes);
    const int wet = ends[1] - ends[0] + 1;
    for (int corner = 0; corner < CORNERS && wet > 0; corner++) {
        const int third = corner < CORNERS / 2 ? corner : CORNERS - 1 - corner;
        const int station = ends[0] + (third * (wet - 1) + 1) / 3;
        const float half = 0.5f * brine_minf(widths[station], brine_stacks_size(stacks, beam));
        const float along = stacks->lowest[length] +
                            stacks->cell[length] * ((float)ends[0] + (float)(third * wet) / 3.0f);
        const float across = middles[station] + (corner < CORNERS / 2 ? half : -half);
        const float3 foot =
            float3_add_scaled(float3_scale(axes[length], along), axes[beam], across);
        line->corners[corner] =
            float3_add_scaled(foot, axes[2], (height - foot.y) / brine_maxf(axes[2].y, 0.5f));
        line->middle = float3_add_scaled(line->middle, line->corners[corner], 1.0f / CORNERS);
        line->half_width = BRINE_MAX(line->half_width, half);
    }
    line->draft = immersion->volume / (immersion->waterplane + 1e-20f);
}

brine_outlines brine_trace_outlines(const brine_stacks *stacks,
                                    const brine_stack_immersion *immersion,
                                    const brine_wake_pose *pose, float height)
{
    const parting hulls = find_hulls(stacks, immersion);
    brine_outlines outlines = {.count = hulls.count,
                               .beam = brine_stacks_size(stacks, 1 - hulls.along) /
                                       (hulls.count > 1 ? 2.0f : 1.0f),
                               .of = {{.pose = *pose}}};
    for (int hull = 0; hull < hulls.count; hull++) {
        outlines.of[hull].pose = *pose;
        trace_hull(stacks, immersion, &hulls, hull, height, &outlines.of[hull]);
    }
    return outlines;
}
