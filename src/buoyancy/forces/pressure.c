/* Buoyancy and the force of the undisturbed waves. Together they are the pressure that would hold
 * up the displaced water and move it as the sea moves (Archimedes; Froude and Krylov). */
#include "buoyancy/forces/forces.h"

/* Above this part of the significant height, samples move with the surface, and so already have a
 * particle's acceleration. */
static const float STRETCHED_LAYER = 0.6f;
/* A body drifts with the water if it slips through it more slowly than the waves move it, or than
 * this part of √(g × its length). */
static const float DRIFTING_FROUDE = 0.1f;
/* A sea that is sped up lets go of a body that is this part of the significant height over it. */
static const float PULL_REACH = 0.1f;

/* A sample has the acceleration at a fixed place. A particle's is more by the gradient of u²/2
 * (Bernoulli), which in deep water is |a|²/g upward. */
V_INLINE vfloat convective_lift(const lane_forces *work)
{
    const lane_immersion *in = work->in;
    const brine_medium *medium = work->medium;
    const vfloat *acceleration = in->water.acceleration;
    const vfloat depth = mean_depth(in);
    const vfloat fixed =
        v_smoothstep(v_ratio(depth, v_set(STRETCHED_LAYER * medium->significant_height + 1e-6f)));
    const float gravity = (float)BRINE_GRAVITY * medium->time_scale * medium->time_scale;
    return v_mul(v_mul(fixed, work->coefficients.submerged_share),
                 v_div(v_dot(acceleration, acceleration), v_set(gravity + 1e-9f)));
}

/* Nothing holds a neutral body at its depth, so the least bias in the water's acceleration would
 * carry it off. But one that drifts with the water is a particle of it, and the change in the
 * velocity that it meets from step to step is a particle's acceleration with no bias at all.
 * Returns how far it drifts. */
V_INLINE vfloat follow_water(lane_forces *work)
{
    const lane_immersion *in = work->in;
    const vfloat *before = work->past->stream;
    vfloat *after = work->future->stream;
    vfloat slip[3];
    vfloat waves[3];
    memcpy(work->acceleration, in->water.acceleration, sizeof work->acceleration);
    work->acceleration[1] = v_add(work->acceleration[1], convective_lift(work));
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        after[axis] = v_mul_add(work->acceleration[axis], v_scale(work->body->step, 0.5f),
                                in->water.velocity[axis]);
        slip[axis] = v_sub(work->body->velocity[axis], before[axis]);
        waves[axis] = v_sub(after[axis], v_set(work->medium->current[axis]));
    }
    const vfloat slow =
        v_mul_add(in->shape.length, v_set(DRIFTING_FROUDE * DRIFTING_FROUDE * (float)BRINE_GRAVITY),
                  v_dot(waves, waves));
    const vfloat drifting =
        v_where(v_less(v_set(BRINE_PAST_UNKNOWN), work->past->known),
                v_mul(work->coefficients.submerged_share, v_fade(v_div(v_dot(slip, slip), slow))));
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const vfloat met = v_mul(v_sub(after[axis], before[axis]), work->per_step);
        work->acceleration[axis] = v_lerp(work->acceleration[axis], met, drifting);
    }
    return drifting;
}

/* The same for the water's turning, which would otherwise keep a sunken plate tumbling. Adds what
 * that changes to the waves' `couple`. */
V_INLINE void follow_turning(lane_forces *work, vfloat drifting, vfloat couple[3])
{
    const lane_immersion *in = work->in;
    vfloat *after = work->future->stream + 3;
    v_clear(after, 3);
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const vfloat *direction = in->pose.axes[axis];
        const vfloat sampled = water_turning(in, 1, axis);
        const vfloat spin =
            v_mul_add(sampled, v_scale(work->body->step, 0.5f), water_turning(in, 0, axis));
        const vfloat met =
            v_mul(v_sub(spin, v_dot(direction, work->past->stream + 3)), work->per_step);
        const vfloat more = v_mul(v_sub(met, sampled), drifting);
        const vfloat inertia =
            v_mul(in->volume, v_add(in->variances[(axis + 1) % 3], in->variances[(axis + 2) % 3]));
        work->turning[axis] = v_add(sampled, more);
        V_UNROLL
        for (int i = 0; i < 3; i++) {
            v_accumulate(&after[i], spin, direction[i]);
            v_accumulate(&couple[i], v_mul(inertia, more), direction[i]);
        }
    }
}

/* A sea that is sped up falls away faster than gravity can follow, and surges harder than its
 * slopes can push. Water keeps to it by a pull that no real sea has, and a floating body gets the
 * same pull at its centre of mass. Returns the part of the water's acceleration that is pressure's.
 */
V_INLINE float add_time_scale(lane_forces *work)
{
    const float scale = work->medium->time_scale;
    if (scale <= 1.0f) {
        return 1.0f;
    }
    const float natural = 1.0f / (scale * scale);
    const lane_immersion *in = work->in;
    const vfloat floating = v_min(work->displacement, in->shape.volume);
    const vfloat reach = v_set(PULL_REACH * work->medium->significant_height + 1e-6f);
    const vfloat near = v_clamp(v_add(v_div(in->wet.depths[1], reach), v_set(1.0f)), 0.0f, 1.0f);
    const vfloat pulled = v_scale(v_mul(floating, near), 1.0f - natural);
    for (int axis = 0; axis < 3; axis++) {
        v_accumulate(&work->out->load[axis], pulled, work->acceleration[axis]);
    }
    return natural;
}

/* Pressure on a round shape passes through its axis, so it has no `torque` about that. */
V_INLINE void spare_round_axes(const lane_immersion *in, vfloat torque[3])
{
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const vmask round = v_less(v_set((float)axis), in->shape.resistance.round_axes);
        const vfloat spared = v_where(round, v_negate(v_dot(torque, in->pose.axes[axis])));
        V_UNROLL
        for (int i = 0; i < 3; i++) {
            v_accumulate(&torque[i], spared, in->pose.axes[axis][i]);
        }
    }
}

void BRINE_KERNELS(brine_add_pressure)(lane_forces *work)
{
    const lane_immersion *in = work->in;
    lane_loads *out = work->out;
    vfloat couple[3];
    memcpy(couple, in->water.couple, sizeof couple);
    follow_turning(work, follow_water(work), couple);

    const float natural = add_time_scale(work);
    const vfloat pull[3] = {
        v_scale(work->acceleration[0], natural),
        v_mul_add(work->acceleration[1], v_set(natural), v_set((float)BRINE_GRAVITY)),
        v_scale(work->acceleration[2], natural)};
    vfloat force[3];
    vfloat arm[3];
    vfloat torque[3];
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        force[axis] = v_mul(in->volume, pull[axis]);
        arm[axis] = v_sub(in->buoyancy_center[axis], in->pose.centroid[axis]);
    }
    v_cross(arm, force, torque);
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        couple[axis] = v_add(couple[axis], torque[axis]);
    }
    spare_round_axes(in, couple);
    v_cross(in->pose.centroid, force, torque);
    V_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        out->load[axis] = v_add(out->load[axis], force[axis]);
        out->load[3 + axis] = v_add(out->load[3 + axis], v_add(torque[axis], couple[axis]));
    }

    /* A body hangs from its centre of buoyancy like a pendulum. */
    const vfloat hanging =
        v_mul(v_scale(in->volume, (float)BRINE_GRAVITY), v_max(in->buoyancy_center[1], v_zero()));
    out->stiffness[3][3] = v_add(out->stiffness[3][3], hanging);
    out->stiffness[5][5] = v_add(out->stiffness[5][5], hanging);
}
