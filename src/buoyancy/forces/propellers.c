/* Propellers, as actuator discs (Rankine 1865; Froude 1889). A disc of area A that meets water at V
 * and speeds it by u has the thrust 2ρA(V + u)u, and spends that times (V + u). */
#include "buoyancy/forces/fittings.h"
#include "buoyancy/immersion/columns.h"
#include "buoyancy/steering.h"

enum {
    NEWTON_STEPS = 4
};

/* The part of the engine's power that the disc gives to the water. The rest goes to the gears, the
 * blades' friction, swirl, and suction on the hull. Blades that run backward do worse. */
static const float EFFICIENCY_AHEAD = 0.7f;
static const float EFFICIENCY_ASTERN = 0.3f;

/* A pump that speeds the water by less than this part of its inflow lets little through. */
static const float IDLE_GAIN = 0.03f;

/* An intake draws air unless it is deeper than its diameter times 1 + this × its Froude number
 * (Hecker 1987, recalled). */
static const float VORTEX_DEPTH = 2.3f;
/* A blade with air on its back keeps a quarter of its lift, and the water's head on its face
 * (Kozlowska, Steen and Koushan 2009, recalled). The blades cover about half of the disc. */
static const float VENTILATED_LIFT = 0.25f;
static const float BLADE_AREA = 0.5f;

/* The drag coefficient of the disc of a propeller that the water turns. A locked one has 1 on its
 * blades' area (UFC 4-159-03), and a free one half of that or less (MacKenzie and Forrester 2008).
 */
static const float FREEWHEELING_DRAG = 0.4f * BLADE_AREA;
/* An engine idles at about a fifth of its full speed, and so at this part of its power. Under that,
 * the propeller is more and more out of gear. */
static const float IDLE_THROTTLE = 0.01f;

typedef struct lane_propeller {
    BRINE_PROPELLER_FIELDS(vfloat)
} lane_propeller;

/* Reads each body's propeller of `index`, and the water there. Returns false if no body has one. */
static bool read_propellers(const lane_shapes *shapes, size_t index, vfloat elapsed,
                            lane_propeller *propellers, lane_sample *water)
{
    const float *from[2][V_LANES];
    bool any = false;
    for (int lane = 0; lane < V_LANES; lane++) {
        const brine_sampled_shape *body = shapes->of[lane];
        const brine_shape *shape = body->shape;
        const bool has = index < shape->info.propeller_count;
        from[0][lane] = has ? (const float *)&shape->fittings.propellers[index] : brine_zeros;
        from[1][lane] =
            has ? (const float *)&body->samples.water[shape->info.foil_count + index] : brine_zeros;
        any |= has;
    }
    if (any) {
        v_read_structs(propellers, from[0], FLOATS_IN(brine_propeller_axes));
        read_samples_later(from[1], elapsed, water);
    }
    return any;
}

/* The u for which u (`inflow` + u)² is `loading`. Newton's method falls to it from the lesser of
 * two bounds, of which the second is no less than the cube root. */
V_INLINE vfloat find_gain(vfloat inflow, vfloat loading)
{
    const vfloat fourth_root = v_sqrt(v_sqrt(loading));
    const vfloat sixteenth_root = v_sqrt(v_sqrt(fourth_root));
    const vfloat rough_root =
        v_mul(v_mul(fourth_root, sixteenth_root), v_sqrt(v_sqrt(sixteenth_root)));
    vfloat gain =
        v_min(v_ratio(loading, v_max(v_square(inflow), v_set(1e-12f))), v_scale(rough_root, 1.2f));
    for (int step = 0; step < NEWTON_STEPS; step++) {
        const vfloat through = v_add(inflow, gain);
        gain = v_sub(gain, v_ratio(v_mul_sub(gain, v_square(through), loading),
                                   v_mul(through, v_mul_add(gain, v_set(2.0f), through))));
    }
    return gain;
}

V_INLINE void place_disc(const lane_forces *work, const lane_propeller *propeller, vfloat degrees,
                         lane_wash *wash)
{
    vfloat steered[3];
    steer_propeller(propeller->direction, degrees, steered);
    v_transform(work->immersion->pose.rotation, steered, wash->direction);
    place_fitting(work, propeller->position, wash->place);
    wash->radius = v_scale(propeller->diameter, 0.5f);
}

/* Adds a duct's side force: it turns the `flow` (m³/s) that it takes in to leave along its own
 * axis. */
V_INLINE void turn_inflow(lane_forces *work, const lane_wash *wash, const lane_sample *water,
                          vfloat flow)
{
    vfloat relative_flow[3];
    find_relative_flow(work, wash->place, water->velocity, relative_flow);
    const vfloat along = v_dot(relative_flow, wash->direction);
    for (int axis = 0; axis < 3; axis++) {
        v_accumulate(&relative_flow[axis], v_negate(along), wash->direction[axis]);
    }
    add_isotropic_drag(work->loads, wash->place, flow, relative_flow);
}

/* The part of its `thrust` that a disc at `depth` keeps when it draws air. `through` is the
 * speed of the water in it. */
V_INLINE vfloat part_unventilated(const lane_wash *wash, vfloat depth, vfloat through,
                                  vfloat thrust)
{
    const vfloat diameter = v_add(wash->radius, wash->radius);
    const vfloat reach =
        v_mul_add(v_scale(through, VORTEX_DEPTH),
                  v_sqrt(v_scale(diameter, 1.0f / (float)BRINE_GRAVITY)), diameter);
    const vfloat head =
        v_mul(v_scale(v_square(wash->radius), BLADE_AREA * (float)(BRINE_PI * BRINE_GRAVITY)),
              v_max(depth, v_zero()));
    const vfloat lost = v_max(v_sub(v_scale(thrust, 1.0f - VENTILATED_LIFT), head), v_zero());
    const vfloat air = v_one_minus(v_smoothstep(v_ratio(depth, reach)));
    return v_one_minus(v_mul(air, v_ratio(lost, thrust)));
}

/* Adds the drag of an open propeller that is out of gear. */
V_INLINE void add_freewheeling(lane_forces *work, const lane_propeller *propeller,
                               const lane_sample *water, vfloat throttle, const lane_wash *wash,
                               vfloat wet)
{
    const vfloat idle = v_one_minus(v_smoothstep(v_scale(v_abs(throttle), 1.0f / IDLE_THROTTLE)));
    const vfloat area = v_mul(v_scale(v_square(wash->radius), (float)BRINE_PI),
                              v_mul(wet, v_one_minus(propeller->ducted)));
    const lane_mode ahead = translation_mode(wash->direction, wash->place);
    const vfloat flow = relative_speed(work, &ahead, water->velocity);
    add_quadratic_drag(work, &ahead, 0,
                       v_mul(v_mul(area, idle), v_scale(v_abs(flow), 0.5f * FREEWHEELING_DRAG)),
                       flow);
}

/* Returns the thrust, and writes the part of the disc that is `wet`. */
static vfloat add_thrust(lane_forces *work, const lane_propeller *propeller,
                         const lane_sample *water, vfloat throttle, lane_wash *wash, vfloat *wet)
{
    const vmask astern = v_less(throttle, v_zero());
    const vfloat sign = v_select(astern, v_set(-1.0f), v_set(1.0f));
    const vfloat efficiency = v_select(astern, v_set(EFFICIENCY_ASTERN), v_set(EFFICIENCY_AHEAD));
    const lane_mode ahead = translation_mode(wash->direction, wash->place);
    /* One that is driven against its motion churns its own wash, as if it were held still. */
    const vfloat inflow =
        v_max(v_negate(v_mul(sign, relative_speed(work, &ahead, water->velocity))), v_zero());
    const vfloat double_area = v_scale(v_square(wash->radius), (float)BRINE_TAU);
    const vfloat power = v_mul(v_mul(propeller->power, efficiency), v_abs(throttle));
    const vfloat loading = v_div(v_scale(power, 1.0f / work->medium->water_density),
                                 v_max(double_area, v_set(1e-12f)));
    const vfloat gain = find_gain(inflow, loading);

    /* Thrust goes with the part of the disc that is under water. */
    const vfloat depth = v_sub(v_add(water->height, work->body->water_level), wash->place[1]);
    *wet = v_smoothstep(
        v_mul_add(v_div(depth, v_max(wash->radius, v_set(1e-9f))), v_set(0.5f), v_set(0.5f)));
    const vfloat through = v_add(inflow, gain);
    const vfloat solid = v_mul(v_mul(*wet, double_area), v_mul(through, gain));
    /* Air gets onto a blade where the flow separates, as it does when the sharp edge leads. */
    const vfloat kept =
        v_select(astern, part_unventilated(wash, depth, through, solid), v_set(1.0f));
    const vfloat thrust = v_mul(solid, kept);
    add_force(work, &ahead, 0, v_mul(sign, thrust));
    add_outer(work->loads->damping, &ahead, 0,
              v_div(thrust, v_max(v_mul_add(gain, v_set(2.0f), through), v_set(1e-9f))));
    wash->speed = v_mul(v_mul(sign, *wet), v_mul(gain, v_sqrt(kept)));
    if (v_any_positive(propeller->ducted)) {
        const vfloat pumping = v_div(
            propeller->ducted, v_max(v_mul_add(inflow, v_set(IDLE_GAIN), gain), v_set(1e-9f)));
        turn_inflow(work, wash, water, v_mul(v_scale(thrust, 0.5f), pumping));
    }
    return v_mul(sign, thrust);
}

void BRINE_KERNELS(brine_add_propellers)(lane_forces *work, const lane_shapes *shapes,
                                         const lane_controls *controls, lane_washes *washes)
{
    lane_propeller propeller;
    lane_sample water;
    size_t index = 0;
    for (; read_propellers(shapes, index, work->body->elapsed, &propeller, &water); index++) {
        place_disc(work, &propeller, controls->propeller_angles[index], &washes->of[index]);
        vfloat wet;
        const vfloat thrust = add_thrust(work, &propeller, &water, controls->throttles[index],
                                         &washes->of[index], &wet);
        add_freewheeling(work, &propeller, &water, controls->throttles[index], &washes->of[index],
                         wet);
        if (work->breakdown != NULL) {
            work->breakdown->propeller_thrusts[index] =
                v_scale(thrust, work->medium->water_density);
            work->breakdown->propeller_immersions[index] =
                v_where(v_less(v_zero(), propeller.diameter), wet);
        }
    }
    washes->count = index;
}
