/* Turning the energy at each node, with and without breaking, into its gain and its crowding. */
#include "coast/flux.h"

#include "base/elementary.h"
#include "coast/lone_wave.h"

enum {
    FORGETTING_ROUNDS = 4
};

/* Higher waves than the carrier's, which it tells nothing of, are crowded at this part of the
 * saturated variance. */
static const float CROWDED = 0.45f;
/* The carrier's own waves lose under 0.5% at this crowding times their variance. */
static const float HARDLY_CROWDED = 0.37f;

/* Beyond this, a loss to breaking is all put down to crowding. */
static const double SLIGHT_LOSS = 0.2;

/* Waves have left the surf once their variance is well under this part of the saturated one. They
 * then keep only so many times their energy as what they would have had unbroken, which is enough
 * to hold their height as the sea outside rises and falls. */
static const float REFORMED = 0.1f;
static const float REMEMBERED = 4.0f;
/* Waves forget nothing until they would have had this many times their energy. */
static const float WELL_BROKEN = 1.1f;

/* Set-up follows what the waves have lost, so those that leave one surf must not bring its loss to
 * the next. `forgotten` is what a node's unbroken energy is divided by for that. */
static float most_forgotten(const brine_charting *work, ptrdiff_t index, float energy)
{
    return brine_maxf(work->texels[index].gain / (REMEMBERED * (energy + SETTLED)), 1.0f);
}

static void start_forgetting(brine_charting *work, brine_node node)
{
    const float energy = work->energy[node.index] = energy_at(work, node.index);
    const float most = most_forgotten(work, node.index, energy);
    const double surf = energy * work->carrier.variance / work->saturated[node.index] / REFORMED;
    const float forgotten =
        most > 1.0f ? (float)brine_pow(most, brine_smoothstep(1.0 - surf)) : 1.0f;
    work->forgotten[node.index] = forgotten;
    work->stale[node.index] = most > 1.0f
                                  ? forgotten < 0.95f * most
                                  : work->texels[node.index].gain > WELL_BROKEN * energy + SETTLED;
}

/* Whether waves come in from the open sea at a node, and have not begun to break. */
static bool is_offshore_edge(const brine_charting *work, brine_node node)
{
    for (int axis = 0; axis < 2; axis++) {
        const double heading = work->carrier.heading[axis];
        if (fabs(heading) > 0.5 &&
            brine_beside(work->shelf, node, axis, heading > 0.0 ? -1 : 1) < 0 &&
            !brine_is_side(work->shelf, node, axis)) {
            return work->loss[node.index] * work->shelf->spacing[axis] < SETTLED;
        }
    }
    return false;
}

/* Unbroken waves would gather on a reef, which traps them, where these break and do not. So waves
 * remember no more flux than they did upwind, unless they have gathered too.
 * Those that have forgotten one surf remember only what they have lost since: the square of the
 * factor upwind is a limit on that which leaves waves in their first surf as they are. */
static void forget_as_upwind(brine_charting *work, brine_node node)
{
    float factor = 0.0f;
    float flux = 0.0f;
    float left = 0.0f; /* The part of the remembered energy that has not broken. */
    float inflows = NEGLIGIBLE;
    for (int side = 0; side < 8; side++) {
        float inflow = 0.0f;
        const ptrdiff_t upwind = upwind_of(work, node, side, &inflow);
        if (inflow > 0.0f) {
            const float remembered =
                (work->texels[upwind].gain + SETTLED) / work->forgotten[upwind];
            factor += inflow * work->forgotten[upwind];
            flux += inflow * remembered * work->group_speed[upwind];
            left += inflow * (work->energy[upwind] + SETTLED) / remembered;
            inflows += inflow;
        }
    }
    const float energy = work->energy[node.index];
    const float unbroken = work->texels[node.index].gain;
    if (is_offshore_edge(work, node)) {
        work->forgotten[node.index] = unbroken / (energy + SETTLED);
        return;
    }
    const float as_upwind = left / inflows * unbroken / (energy + SETTLED);
    const float by_flux = brine_minf(
        unbroken * work->group_speed[node.index] * inflows / (flux + NEGLIGIBLE), as_upwind);
    const float by_loss =
        brine_minf(as_upwind / (1.0f + work->loss[node.index] * (float)work->shelf->spacing[0]),
                   brine_minf((float)brine_square(factor / inflows),
                              most_forgotten(work, node.index, energy)));
    work->forgotten[node.index] =
        brine_maxf(work->forgotten[node.index], brine_maxf(by_flux, by_loss));
}

/* Each round has a sweep for each quadrant. Waves that turn back on a reef need several. */
static bool sweep_forgetting(brine_charting *work, int step)
{
    const brine_shelf *shelf = work->shelf;
    const int quadrant = (brine_quadrant_of(work->carrier.heading) + step / shelf->counts[1]) % 4;
    const int row = step % shelf->counts[1];
    const int columns = stale_in_row(work, quadrant, row) != 0 ? shelf->counts[0] : 0;
    for (int column = 0; column < columns; column++) {
        const brine_node node = brine_swept_node(shelf, quadrant, column, row);
        if (work->stale[node.index]) {
            forget_as_upwind(work, node);
            work->effort += (size_t)3 * SOLVING_EFFORT;
        }
    }
    work->effort += (size_t)(columns / 4 + shelf->counts[0] / 32);
    return step + 1 < 4 * FORGETTING_ROUNDS * shelf->counts[1];
}

/* Where a reef ends, the set-up on it slopes down to the lagoon, so waves forget no faster than
 * that. `gain_change` is what the breaking that they remember has done to their gain. */
static void measure_loss(brine_charting *work, brine_node node)
{
    const ptrdiff_t index = node.index;
    work->gain_change[index] =
        sqrtf(work->energy[index]) - sqrtf(work->texels[index].gain / work->forgotten[index]);
}

static bool sweep_losses(brine_charting *work, int step)
{
    const float slope = BRINE_LEVEL_SLOPE / (BRINE_LEVEL_PER_HEIGHT * work->carrier.height);
    return brine_limit_slope(work->shelf, work->gain_change, slope, step);
}

static void remember_loss(brine_charting *work, brine_node node)
{
    const ptrdiff_t index = node.index;
    const float gain = sqrtf(work->energy[index]) - work->gain_change[index];
    work->forgotten[index] =
        brine_minf(work->forgotten[index],
                   brine_maxf(work->texels[index].gain / (gain * gain + NEGLIGIBLE), 1.0f));
}

/* Turns the energy that a texel has in place of its gain into that and its crowding. */
static void finish_texel(brine_charting *work, brine_node node)
{
    const ptrdiff_t index = node.index;
    brine_chart_texel *texel = &work->texels[index];
    const float energy = work->energy[index];
    texel->gain /= work->forgotten[index];
    if (work->carrier.lone) {
        texel->fetch = brine_peakedness(work, index, energy * (float)work->carrier.variance);
    }
    const float loss = (texel->gain + SETTLED) / (energy + SETTLED) - 1.0f;
    /* A slight loss comes of a few rays that broke far off, and hardly grows with the waves'
     * height. */
    const float slight = 1.0f + loss * (float)brine_smoothstep(1.0 - loss / SLIGHT_LOSS);
    const float unbroken = texel->gain / slight;
    const float ratio = (1.0f + loss) / slight;
    const float fitted = sqrtf(sqrtf(BRINE_MAX(ratio * ratio * ratio * ratio - 1.02f, 0.0f)));
    const float variance = BRINE_MAX((float)work->carrier.variance, 1e-12f);
    const float local =
        BRINE_MIN(unbroken / (CROWDED * work->saturated[index]), HARDLY_CROWDED / variance);
    texel->crowding = BRINE_MAX(fitted / variance, local);
    /* A gain within 1% of 1 is 1, so that water which is all but open can be read as open. */
    const float gain = sqrtf(unbroken);
    texel->gain = 1.0f + (gain - 1.0f) * (float)brine_smoothstep(fabsf(gain - 1.0f) / 0.015 - 0.67);
}

const brine_stage brine_gain_stages[] = {{.visit = start_forgetting, .effort = 4},
                                         {.advance = sweep_forgetting},
                                         {.visit = measure_loss, .effort = 1},
                                         {.advance = sweep_losses, .effort = 1},
                                         {.visit = remember_loss, .effort = 1},
                                         {.visit = finish_texel, .effort = 8},
                                         {0}};
