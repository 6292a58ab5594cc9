/* A step knows only the waterplane that a body has now. One that is light and thin could cross the
 * surface before the next, and be found under water with more energy than it came with. So the step
 * looks ahead, and slows such a body until it has paid for the buoyancy that it did not foresee. At
 * a step that can follow the body's entry, there is nothing to pay. */
#include "buoyancy/forces/forces.h"

enum {
    BISECTIONS = 8
};

/* What may go unpaid: this part of the energy of motion, and the body's fall by this height (m). */
static const float ENERGY_SLACK = 0.005f;
static const float HEIGHT_SLACK = 3e-4f;
/* A slab is a rough stand-in for a hull, so the stiffness that the step has counts this much more.
 */
static const float STIFFNESS_SLACK = 1.5f;

/* A body as the level slab with its volume and its spread in y, and its move in the coming step. */
typedef struct lane_plunge {
    const vfloat *variances;
    vfloat weight; /* Of the water that it can displace, N. */
    vfloat depth;  /* Of its centroid. */
    vfloat sinking;
    vfloat up[3]; /* By its flow axes. */
    vfloat tilting[3];

    vfloat potential;
    vfloat foreseen[2]; /* The gain in potential that the step knows, by powers of the move. */
    vfloat kinetic;
    vfloat gained; /* What this step adds to that, which a shorter move does not earn. */
    vfloat slack;
} lane_plunge;

V_INLINE vfloat spread_between(const vfloat variances[3], const vfloat a[3], const vfloat b[3])
{
    const vfloat scaled[3] = {v_mul(a[0], variances[0]), v_mul(a[1], variances[1]),
                              v_mul(a[2], variances[2])};
    return v_scale(v_dot(scaled, b), 3.0f);
}

/* The potential of a slab of unit weight that reaches `half` up and down, and its `fill`. */
V_INLINE vfloat slab_potential(vfloat depth, vfloat half, vfloat *fill)
{
    *fill = v_clamp(v_mul_add(v_ratio(depth, half), v_set(0.5f), v_set(0.5f)), 0.0f, 1.0f);
    return v_mul(*fill, v_mul_add(half, v_one_minus(*fill), depth));
}

/* Above 0 where the body cannot afford this `part` of its move, at that part of its speed. */
V_INLINE vfloat debt(const lane_plunge *move, vfloat part)
{
    vfloat up[3];
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        up[axis] = v_mul_add(move->tilting[axis], part, move->up[axis]);
    }
    const vfloat half = v_sqrt(v_div(spread_between(move->variances, up, up), v_dot(up, up)));
    vfloat fill;
    const vfloat potential =
        slab_potential(v_mul_add(move->sinking, part, move->depth), half, &fill);
    const vfloat foreseen = v_mul(v_mul_add(move->foreseen[1], part, move->foreseen[0]), part);
    const vfloat paid =
        v_mul_add(v_one_minus(part),
                  v_mul_sub(move->kinetic, v_add(part, v_set(1.0f)), move->gained), move->slack);
    return v_mul_sub(v_sub(potential, move->potential), move->weight, v_add(foreseen, paid));
}

/* Of the body's rising and turning, with the water that it carries. */
V_INLINE vfloat kinetic_energy(const lane_forces *work, const vfloat through[6])
{
    const lane_loads *loads = work->out;
    vfloat carried = v_zero();
    V_UNROLL
    for (int row = 1; row < 6; row += 2) {
        V_UNROLL
        for (int column = 1; column <= row; column += 2) {
            v_accumulate(&carried,
                         v_scale(loads->added_mass[row][column], column == row ? 1.0f : 2.0f),
                         v_mul(through[row], through[column]));
        }
    }
    const vfloat spin[3] = {through[3], through[4], through[5]};
    vfloat momentum[3];
    v_transform(loads->inertia, spin, momentum);
    const vfloat own = v_mul_add(work->body->mass, v_square(through[1]), v_dot(momentum, spin));
    return v_scale(v_mul_add(carried, v_set(work->medium->water_density), own), 0.5f);
}

/* `through` is the body's velocity at the end of the step, with the water's rise taken out. */
V_INLINE void foresee(const lane_forces *work, const vfloat through[6], lane_plunge *move)
{
    const lane_immersion *in = work->in;
    const vfloat step = work->body->step;
    const vfloat *spin = through + 3;
    const mode rising = heaving(in->pose.centroid);
    move->variances = in->shape.resistance.variances;
    move->weight = v_scale(in->shape.volume, work->medium->water_density * (float)BRINE_GRAVITY);
    move->depth = mean_depth(in);
    move->sinking = v_negate(v_mul(speed_in(&rising, through), step));
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const vfloat *direction = in->pose.axes[axis];
        /* Against the surface, which is sloped. */
        move->up[axis] = v_sub(direction[1], v_level_dot(direction, in->pose.surface));
        move->tilting[axis] =
            v_mul(v_mul_sub(spin[2], direction[0], v_mul(spin[0], direction[2])), step);
    }
    const vfloat per_square = v_div(v_set(1.0f), v_dot(move->up, move->up));
    const vfloat half =
        v_sqrt(v_mul(spread_between(move->variances, move->up, move->up), per_square));
    const vfloat growth = v_mul(
        per_square, v_sub(v_ratio(spread_between(move->variances, move->up, move->tilting), half),
                          v_mul(half, v_dot(move->up, move->tilting))));
    vfloat fill;
    move->potential = slab_potential(move->depth, half, &fill);
    move->foreseen[0] =
        v_mul(v_mul(move->weight, fill), v_mul_add(growth, v_one_minus(fill), move->sinking));

    vfloat stiff = v_zero();
    V_UNROLL
    for (int which = 0; which < OSCILLATORS; which++) {
        const lane_oscillator *swing = &work->coefficients.oscillators[which];
        v_accumulate(&stiff, swing->stiffness, v_square(speed_in(&swing->way, through)));
    }
    move->foreseen[1] =
        v_mul(v_scale(stiff, 0.5f * STIFFNESS_SLACK * work->medium->water_density), v_square(step));
    move->kinetic = kinetic_energy(work, through);
    move->gained = v_zero();
    move->foreseen[1] = v_min(move->foreseen[1], move->kinetic);
    move->slack = v_mul_add(work->body->mass, v_set(HEIGHT_SLACK * (float)BRINE_GRAVITY),
                            v_scale(move->kinetic, ENERGY_SLACK));
}

void BRINE_KERNELS(brine_cushion)(lane_forces *work)
{
    const lane_water *water = &work->in->water;
    vfloat *change = work->out->change;
    vfloat through[6];
    V_UNROLL
    for (int part = 0; part < 6; part++) {
        through[part] = v_add(work->body->velocity[part], change[part]);
    }
    /* The surface rises under a body that moves up its slope. */
    const vfloat *stream = work->future->stream;
    const vfloat slip[3] = {v_sub(through[0], stream[0]), v_zero(), v_sub(through[2], stream[2])};
    through[1] = v_sub(through[1], v_add(stream[1], v_level_dot(slip, work->in->pose.surface)));
    through[3] = v_add(through[3], water->rising.gradient[1]);
    through[5] = v_sub(through[5], water->rising.gradient[0]);
    lane_plunge move;
    foresee(work, through, &move);
    /* Far from the surface, the sums are only rounding. */
    const vfloat reach = v_add(work->in->shape.length, v_abs(move.sinking));
    const vmask blind =
        v_both(v_less(v_zero(), debt(&move, v_set(1.0f))), v_less(v_abs(move.depth), reach));
    if (v_mask_bits(blind) == 0) {
        return;
    }
    vfloat before[6];
    for (int i = 0; i < 6; i++) {
        before[i] = v_sub(through[i], change[i]);
    }
    move.gained = v_max(v_sub(move.kinetic, kinetic_energy(work, before)), v_zero());
    vfloat part = v_zero();
    for (int round = 1; round <= BISECTIONS; round++) {
        const vfloat more = v_add(part, v_set(1.0f / (float)(1 << round)));
        part = v_select(v_less(v_zero(), debt(&move, more)), part, more);
    }
    const vfloat lost = v_where(blind, v_one_minus(part));
    change[1] = v_sub(change[1], v_mul(lost, through[1]));
    for (int spin = 3; spin < 6; spin++) {
        change[spin] = v_sub(change[spin], v_mul(lost, through[spin]));
    }
}
