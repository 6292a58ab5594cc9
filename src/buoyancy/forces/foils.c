/* Thin, symmetric wings in water and in air. Lift follows Helmbold's formula for a wing of any
 * aspect ratio up to the stall, and a flat plate's normal force beyond it. Lift does no work and
 * drag always opposes, so a foil can only take energy from its motion through the fluid. */
#include "buoyancy/forces/forces.h"
#include "buoyancy/immersion/columns.h"

static const float PROFILE_DRAG = 0.01f;
static const float SPAN_EFFICIENCY = 0.9f;
/* The flow has half let go where the lift coefficient would reach this, which makes the most lift
 * about 1.1; but a stubby foil stalls by 35° in any case. */
static const float STALLING_LIFT = 1.45f;
static const float LATEST_STALL_SINE = 0.57f;

typedef struct lane_foil {
    BRINE_FOIL_FIELDS(vfloat)
} lane_foil;

/* A foil as it is turned, in the world's axes. */
typedef struct wing {
    mode chordwise;
    mode normal;
    vfloat area;
    vfloat aspect;
    vfloat level;  /* Of its middle, over the centre of mass. */
    vfloat height; /* That it takes up. */
} wing;

/* A body that has run out of foils gets one with no area. */
static void read_foils(const lane_shapes *shapes, size_t index, vfloat elapsed, lane_foil *foils,
                       vfloat *degrees, lane_sample *water)
{
    const float *from[2][V_LANES];
    float angles[V_LANES];
    for (int lane = 0; lane < V_LANES; lane++) {
        const brine_sampled_shape *body = shapes->of[lane];
        const bool has = index < body->shape->info.foil_count;
        from[0][lane] = has ? (const float *)&body->shape->foils[index] : brine_zeros;
        from[1][lane] = has ? (const float *)&body->samples.water[index] : brine_zeros;
        angles[lane] = has ? body->foil_angles[index] : 0.0f;
    }
    v_read_structs(foils, from[0], FLOATS_IN(brine_foil_axes));
    read_samples_later(from[1], elapsed, water);
    *degrees = v_load(angles);
}

static wing place_wing(const lane_forces *work, const lane_foil *foil, vfloat degrees)
{
    const lane_pose *pose = &work->in->pose;
    vfloat sine;
    vfloat cosine;
    v_sincos(v_scale(degrees, 1.0f / 360), &sine, &cosine);
    vfloat local[3][3];
    for (int axis = 0; axis < 3; axis++) {
        local[0][axis] = v_sub(foil->position[axis], work->body->center[axis]);
        local[1][axis] = v_mul_add(foil->chord[axis], cosine, v_mul(foil->normal[axis], sine));
        local[2][axis] = v_mul_sub(foil->normal[axis], cosine, v_mul(foil->chord[axis], sine));
    }
    vfloat place[3];
    vfloat chord[3];
    vfloat normal[3];
    v_transform(pose->rotation, local[0], place);
    v_transform(pose->rotation, local[1], chord);
    v_transform(pose->rotation, local[2], normal);
    /* Even a level foil feels the surface within a fifth of its chord. */
    const vfloat rises[3] = {v_dot(pose->rotation[1], foil->span), v_mul(foil->width, chord[1]),
                             v_scale(foil->width, 0.2f)};
    return (wing){.chordwise = sliding(chord, place),
                  .normal = sliding(normal, place),
                  .area = foil->area,
                  .aspect = v_max(foil->aspect, v_set(1e-9f)),
                  .level = place[1],
                  .height = v_max(v_sqrt(v_dot(rises, rises)), v_set(1e-9f))};
}

/* `density` is the fluid's over the water's, times the part of the wing that is in it. */
static void add_lift(lane_forces *work, const wing *foil, const vfloat stream[3], vfloat density)
{
    const vfloat one = v_set(1.0f);
    const vfloat along = passing_in(work, &foil->chordwise, stream);
    const vfloat across = passing_in(work, &foil->normal, stream);
    const vfloat speed = v_sqrt(v_mul_add(along, along, v_square(across)));
    const vfloat per_speed = v_div(one, v_max(speed, v_set(1e-9f)));
    const vfloat cosine = v_mul(along, per_speed);
    const vfloat sine = v_mul(across, per_speed);
    const vfloat slope =
        v_div(v_scale(foil->aspect, (float)BRINE_TAU),
              v_add(v_set(2.0f), v_sqrt(v_mul_add(foil->aspect, foil->aspect, v_set(4.0f)))));
    const vfloat stall =
        v_div(sine, v_min(v_div(v_set(STALLING_LIFT), slope), v_set(LATEST_STALL_SINE)));
    const vfloat attached = v_fade(v_square(v_square(stall)));
    const vfloat flying = v_mul(slope, v_mul(sine, cosine));
    const vfloat induced =
        v_div(v_square(flying), v_scale(foil->aspect, (float)BRINE_PI * SPAN_EFFICIENCY));
    const vfloat plate = v_scale(sine, PLATE_DRAG);
    const vfloat lift = v_lerp(v_mul(plate, cosine), flying, attached);
    const vfloat drag = v_add(v_set(PROFILE_DRAG), v_lerp(v_mul(plate, sine), induced, attached));

    const vfloat rate = v_mul(v_mul(density, foil->area), speed);
    const vfloat pressure = v_scale(v_mul(rate, speed), 0.5f);
    add_force(work, &foil->chordwise, 0,
              v_mul(pressure, v_mul_sub(drag, cosine, v_mul(lift, sine))));
    add_force(work, &foil->normal, 0, v_mul(pressure, v_mul_add(drag, sine, v_mul(lift, cosine))));
    /* The damping is a bound on the force's slope: enough to keep any step stable. */
    const vfloat either = v_add(v_abs(lift), drag);
    add_outer(work->out->damping, &foil->chordwise, 0, v_mul(rate, either));
    add_outer(work->out->damping, &foil->normal, 0,
              v_mul(rate, v_mul_add(slope, attached, either)));
}

/* A long plate carries the cylinder of water round its shorter side, which turns with it. */
static void add_carried_water(lane_forces *work, const wing *foil, const lane_sample *water,
                              vfloat wet)
{
    const vfloat reach = v_sqrt(v_mul(v_mul(foil->area, foil->aspect), v_fade(foil->aspect)));
    vfloat slip[3];
    vfloat turning_rate[3];
    for (int axis = 0; axis < 3; axis++) {
        slip[axis] = v_sub(work->body->velocity[axis], water->velocity[axis]);
    }
    find_turning_rate(work->body, slip, turning_rate);
    add_mass(
        work, &foil->normal, 0,
        v_mul(v_mul(wet, foil->area), v_scale(reach, 0.25f * (float)BRINE_PI)),
        v_add(v_dot(foil->normal.of, water->acceleration), v_dot(foil->normal.of, turning_rate)));
}

void BRINE_KERNELS(brine_add_foils)(lane_forces *work, const lane_shapes *shapes)
{
    size_t most = 0;
    for (unsigned lanes = shapes->wanted; lanes != 0; lanes &= lanes - 1) {
        most = BRINE_MAX(most, shapes->of[v_lowest_bit(lanes)]->shape->info.foil_count);
    }
    for (size_t index = 0; index < most; index++) {
        lane_foil given;
        lane_sample water;
        vfloat degrees;
        read_foils(shapes, index, work->body->elapsed, &given, &degrees, &water);
        const wing foil = place_wing(work, &given, degrees);
        const vfloat height = v_sub(foil.level, v_add(water.height, work->body->water_level));
        const vfloat wet = v_clamp(v_sub(v_set(0.5f), v_div(height, foil.height)), 0.0f, 1.0f);
        vfloat wind[3];
        find_wind(work->medium, height, wind);
        add_lift(work, &foil, water.velocity, wet);
        add_lift(work, &foil, wind,
                 v_scale(v_one_minus(wet), AIR_DENSITY / work->medium->water_density));
        add_carried_water(work, &foil, &water, wet);
    }
}
