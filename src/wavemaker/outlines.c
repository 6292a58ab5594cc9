/* The stacks that the surface cuts are parted into pieces with no open water in them: a catamaran's
 * hulls, a platform's columns, or the arcs of a ring. Each piece has an outline. */
#include "wavemaker/outlines.h"

enum {
    CORNERS = BRINE_OUTLINE_CORNERS
};
_Static_assert(BRINE_MOST_STATIONS < 31, "a line of stacks has a bit for each");

/* A stack that is solid under the water and over it, with air between, has some waterplane from the
 * slab that spans the gap. That is under this part of its lowest slab's. */
static const float GAP_WATERPLANE = 1.0f / 3;

/* Each station, and then each row, has a bit for each of its stacks that the surface cuts. */
typedef struct wet_lines {
    uint32_t of[2][BRINE_MOST_STATIONS];
} wet_lines;

/* Each pair has a bit for each station, and for each row. */
typedef struct piece {
    uint32_t spans[2];
    uint32_t ring[2]; /* The spans of the ring or horseshoe that it is part of, or 0. */
} piece;

static void find_wet_lines(const brine_stacks *stacks, const brine_stack_immersion *immersion,
                           wet_lines *lines)
{
    static const float BORDERS[] = BRINE_SLAB_BORDERS;
    float greatest = 0.0f;
    for (uint32_t stack = 0; stack < brine_stack_count(stacks); stack++) {
        greatest = BRINE_MAX(greatest, immersion->waterplanes[stack]);
    }
    for (uint32_t station = 0, stack = 0; station < stacks->counts[0]; station++) {
        for (uint32_t row = 0; row < stacks->counts[1]; row++, stack++) {
            const float area = immersion->waterplanes[stack] / GAP_WATERPLANE;
            const float height = stacks->borders[1][stack] - stacks->borders[0][stack];
            const uint32_t wet =
                area > greatest || area * height > BORDERS[1] * stacks->volume[stack];
            lines->of[0][station] |= wet << row;
            lines->of[1][row] |= wet << station;
        }
    }
}

/* The lowest run of set bits. */
static uint32_t first_run(uint32_t bits)
{
    return bits & ~((bits | (bits - 1)) + 1);
}

/* Shrinks `own` to its wet lines, and gives some of those to `rest`. It is cut where open water
 * runs right through it, or else at the ends of a hole or a bay of two stacks by two. Returns false
 * if it has neither. */
static bool cut_piece(const wet_lines *lines, piece *own, piece *rest)
{
    uint32_t kept[4] = {0}; /* By each of those cuts, on each axis. */
    for (int axis = 0; axis < 2; axis++) {
        uint32_t hollow = 0;
        for (uint32_t line = 0; own->spans[axis] >> line != 0; line++) {
            const uint32_t wet = lines->of[axis][line] & own->spans[1 - axis];
            const uint32_t widened = wet | wet << 1;
            kept[axis] |= (uint32_t)(wet != 0) << line;
            hollow |= (uint32_t)(first_run(widened) != widened) << line;
        }
        kept[axis] &= own->spans[axis];
        hollow &= kept[axis];
        own->spans[axis] = kept[axis];
        kept[2 + axis] = hollow & (hollow << 1 | hollow >> 1);
    }
    for (int cut = 0; cut < 4; cut++) {
        const uint32_t run = first_run(kept[cut]);
        if (run != 0 && run != own->spans[cut % 2]) {
            if (cut >= 2 && own->ring[0] == 0) {
                memcpy(own->ring, own->spans, sizeof own->ring);
            }
            *rest = *own;
            own->spans[cut % 2] = run;
            rest->spans[cut % 2] ^= run;
            return true;
        }
    }
    return false;
}

/* The sides of a piece that lies `along` an axis, and that face the rest of its ring. */
static uint32_t find_sheltered(const piece *own, int along)
{
    /* The sides at its near and far ends, and then those along each of its flanks. */
    static const uint8_t SIDES[2][2] = {{0x80, 0x08}, {0x70, 0x07}};
    uint32_t sheltered = 0;
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t others = own->ring[axis] & ~own->spans[axis];
        sheltered |= (others & (own->spans[axis] - 1)) != 0 ? SIDES[axis != along][0] : 0;
        sheltered |= others > own->spans[axis] ? SIDES[axis != along][1] : 0;
    }
    return sheltered;
}

/* Its corners are on both sides of four stations, from one end to the other. One piece of several
 * may lie across the stacks, as the hulls of a catamaran that is wider than it is long do. */
static void trace_piece(const brine_stacks *stacks, const brine_stack_immersion *immersion,
                        const piece *own, bool alone, const float3 axes[3], float height,
                        brine_outline *line)
{
    uint32_t first[2] = {0};
    uint32_t counts[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t bits = own->spans[axis]; bits != 0; bits >>= 1) {
            first[axis] += ~bits & 1;
            counts[axis] += bits & 1;
        }
    }
    const int length =
        !alone && (float)counts[1] * stacks->cell[1] > (float)counts[0] * stacks->cell[0];
    const int beam = 1 - length;
    const uint32_t strides[2] = {stacks->counts[1], 1};
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        const uint32_t third = corner < CORNERS / 2 ? corner : CORNERS - 1 - corner;
        const uint32_t station = first[length] + (third * (counts[length] - 1) + 1) / 3;
        float area = 0.0f;
        float moment = 0.0f;
        for (uint32_t row = first[beam]; row < first[beam] + counts[beam]; row++) {
            const uint32_t stack = station * strides[length] + row * strides[beam];
            area += immersion->waterplanes[stack];
            moment += immersion->waterplanes[stack] * stacks->place[beam][stack];
        }
        const float half =
            0.5f * brine_minf(area / stacks->cell[length], brine_stacks_size(stacks, beam));
        const float along =
            stacks->lowest[length] +
            stacks->cell[length] * ((float)first[length] + (float)(third * counts[length]) / 3.0f);
        const float across = moment / area + (corner < CORNERS / 2 ? half : -half);
        const float3 foot =
            float3_add_scaled(float3_scale(axes[length], along), axes[beam], across);
        line->corners[corner] =
            float3_add_scaled(foot, axes[2], (height - foot.y) / brine_maxf(axes[2].y, 0.5f));
        line->middle = float3_add_scaled(line->middle, line->corners[corner], 1.0f / CORNERS);
        line->half_width = BRINE_MAX(line->half_width, half);
    }
    line->draft = immersion->volume / immersion->waterplane;
    line->sheltered = find_sheltered(own, length);
}

brine_outlines brine_trace_outlines(const brine_stacks *stacks,
                                    const brine_stack_immersion *immersion, const float rotation[4],
                                    float height)
{
    wet_lines lines = {0};
    find_wet_lines(stacks, immersion, &lines);
    /* The last takes what there is no room for. */
    piece pieces[BRINE_MOST_WATERLINES + 1] = {
        {.spans = {(1U << stacks->counts[0]) - 1, (1U << stacks->counts[1]) - 1}}};
    brine_outlines outlines = {.count = immersion->waterplane > 0.0f};
    float3 axes[3];
    brine_stack_axes(stacks, rotation, axes);
    for (int index = 0; index < outlines.count; index++) {
        while (cut_piece(&lines, &pieces[index], &pieces[outlines.count])) {
            outlines.count += outlines.count < BRINE_MOST_WATERLINES;
        }
        trace_piece(stacks, immersion, &pieces[index], outlines.count == 1, axes, height,
                    &outlines.of[index]);
    }
    return outlines;
}
