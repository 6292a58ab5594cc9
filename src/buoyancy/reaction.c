/* Takes a vector of bodies through the stages of reaction.h. */
#include "buoyancy/forces/forces.h"

_Static_assert(sizeof(brine_rigid_body) % 32 == 0 && sizeof(brine_past) % 32 == 0,
               "they are read eight floats at a time");

V_INLINE void open_loads(const lane_body *body, const lane_pose *pose, lane_loads *loads)
{
    v_clear(loads->load, 6);
    v_clear(loads->impulse, 6);
    V_UNROLL
    for (int row = 0; row < 6; row++) {
        v_clear(loads->added_mass[row], (size_t)row + 1);
        v_clear(loads->damping[row], (size_t)row + 1);
        v_clear(loads->stiffness[row], (size_t)row + 1);
    }
    V_UNROLL
    for (int i = 0; i < 3; i++) {
        vfloat turned[3];
        v_transform(body->inertia, pose->rotation[i], turned);
        V_UNROLL
        for (int j = 0; j <= i; j++) {
            loads->inertia[i][j] = loads->inertia[j][i] = v_dot(turned, pose->rotation[j]);
        }
    }
}

V_INLINE void report_immersion(const lane_forces *work)
{
    const lane_immersion *in = work->in;
    const lane_oscillator *heave = &work->coefficients.oscillators[HEAVE];
    lane_loads *out = work->out;
    const vfloat sinking =
        v_sub(heave->water_velocity, v_add(speed_in(&heave->way, work->body->velocity),
                                           speed_in(&heave->way, out->change)));
    const vfloat gain = v_mul(v_mul(in->waterplane.area, sinking), v_scale(work->body->step, 0.5f));
    out->volume = in->volume;
    out->end_volume = v_min(v_max(v_add(in->volume, gain), v_zero()), in->shape.volume);
    out->water_height = in->water.height;
    memcpy(out->buoyancy_offset, in->buoyancy_center, sizeof out->buoyancy_offset);
    memcpy(out->water_velocity, in->water.velocity, sizeof out->water_velocity);
}

void BRINE_KERNELS(brine_react)(const brine_medium *medium, const lane_shapes *shapes,
                                const lane_body *bodies, const lane_past *past, lane_past *future,
                                lane_loads *loads)
{
    lane_immersion immersion;
    BRINE_KERNELS(brine_immerse)(medium, shapes, bodies, &immersion);

    lane_forces work;
    work.medium = medium;
    work.body = bodies;
    work.in = &immersion;
    work.past = past;
    work.future = future;
    work.out = loads;
    work.has_past = v_less(v_set(BRINE_PAST_STREAM), past->known);
    work.displacement = v_scale(bodies->mass, 1.0f / medium->water_density);
    work.per_step = v_div(v_set(1.0f), bodies->step);
    future->known = v_set(BRINE_PAST_WHOLE);
    v_clear(future->padding, BRINE_COUNT_OF(future->padding));
    open_loads(bodies, &immersion.pose, loads);
    BRINE_KERNELS(brine_find_coefficients)(&work);
    BRINE_KERNELS(brine_add_pressure)(&work);
    BRINE_KERNELS(brine_add_radiation)(&work);
    BRINE_KERNELS(brine_add_added_mass)(&work);
    BRINE_KERNELS(brine_add_slamming)(&work);
    BRINE_KERNELS(brine_add_drag)(&work);
    BRINE_KERNELS(brine_add_friction)(&work);
    BRINE_KERNELS(brine_add_foils)(&work, shapes);

    BRINE_KERNELS(brine_solve_step)(&work);
    BRINE_KERNELS(brine_cushion)(&work);
    BRINE_KERNELS(brine_remember_waves)(&work);
    report_immersion(&work);
}

/* Puts `count` floats into every lane. */
static void spread(void *vectors, const void *floats, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ((vfloat *)vectors)[i] = v_set(((const float *)floats)[i]);
    }
}

static void take_first_lane(void *floats, const void *vectors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        memcpy((float *)floats + i, (const vfloat *)vectors + i, sizeof(float));
    }
}

static void spread_shape(lane_shapes *shapes, const brine_sampled_shape *sampled)
{
    for (int lane = 0; lane < V_LANES; lane++) {
        shapes->of[lane] = sampled;
    }
    shapes->wanted = 1;
    spread(shapes->sampled_rotation, sampled->placing.rotation, 9);
}

static void place(const brine_sampled_shape *sampled)
{
    lane_shapes shapes;
    spread_shape(&shapes, sampled);
    BRINE_KERNELS(brine_place_samples)(&shapes);
}

static void react(const brine_medium *medium, const brine_sampled_shape *sampled,
                  const brine_rigid_body *body, brine_past *past, brine_loads *loads)
{
    lane_shapes shapes;
    lane_body bodies;
    lane_past before;
    lane_past after;
    lane_loads found;
    spread_shape(&shapes, sampled);
    spread(&bodies, body, FLOATS_IN(brine_rigid_body));
    spread(&before, past, FLOATS_IN(brine_past));
    v_clear(&found, FLOATS_IN(brine_loads));
    BRINE_KERNELS(brine_react)(medium, &shapes, &bodies, &before, &after, &found);
    take_first_lane(past, &after, FLOATS_IN(brine_past));
    take_first_lane(loads, &found, FLOATS_IN(brine_loads));
}

const brine_reaction_kernels BRINE_KERNELS(brine_reaction_kernels_for) = {place, react};
