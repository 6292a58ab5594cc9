/* A body between its ticks. A tick simulates it ahead to its next one, so the present lies between
 * its two latest keyframes, and a cubic through their poses and velocities joins them without a
 * kink. */
#include "world/world.h"

#include "base/scalar.h"
#include "base/vector.h"
#include "buoyancy/history.h"

void brine_motion_bound(brine_motion *motion)
{
    for (int axis = 0; axis < 3; axis++) {
        motion->position[axis] =
            brine_clamp(motion->position[axis], -BRINE_MAX_POSITION, BRINE_MAX_POSITION);
    }
    float3_store(motion->velocity, float3_limit(float3_load(motion->velocity), BRINE_SPEED_BOUND));
    float3_store(motion->angular_velocity,
                 float3_limit(float3_load(motion->angular_velocity), BRINE_SPEED_BOUND));
}

/* Writes the position of `motion`, which already has its rotation, so that the centre of mass (at
 * `center` in the shape) is `travel` from where it was in `before`. */
static void place_origin(brine_motion *motion, const brine_motion *before, float3 center,
                         float3 travel)
{
    const float3 turned =
        float3_sub(to_world(before->rotation, center), to_world(motion->rotation, center));
    const float3 shift = float3_add(travel, turned);
    motion->position[0] = before->position[0] + shift.x;
    motion->position[1] = before->position[1] + shift.y;
    motion->position[2] = before->position[2] + shift.z;
}

static float3 center_travel(const brine_motion *from, const brine_motion *to, float3 center)
{
    const float3 shift = {(float)(to->position[0] - from->position[0]),
                          (float)(to->position[1] - from->position[1]),
                          (float)(to->position[2] - from->position[2])};
    return float3_add(shift,
                      float3_sub(to_world(to->rotation, center), to_world(from->rotation, center)));
}

static float3 mix(const float from[3], float from_weight, const float to[3], float to_weight)
{
    return float3_add(float3_scale(float3_load(from), from_weight),
                      float3_scale(float3_load(to), to_weight));
}

/* Hermite's cubic, at the fraction `t` of the `span` seconds from one motion to the other. */
static brine_motion interpolate(const brine_motion *from, const brine_motion *to, float3 center,
                                float span, float t)
{
    const float complement = 1.0f - t;
    const float blend = t * t * (3.0f - 2.0f * t);
    const float from_weight = t * complement * complement * span;
    const float to_weight = -t * t * complement * span;

    brine_motion motion;
    float from_rate[4];
    float to_rate[4];
    rotation_rate(from->rotation, float3_load(from->angular_velocity), from_rate);
    rotation_rate(to->rotation, float3_load(to->angular_velocity), to_rate);
    for (int part = 0; part < 4; part++) {
        motion.rotation[part] = from->rotation[part] +
                                (to->rotation[part] - from->rotation[part]) * blend +
                                from_rate[part] * from_weight + to_rate[part] * to_weight;
    }
    /* A whole turn within one tick can take the cubic through zero. */
    if (rotation_length_squared(motion.rotation) < 1e-6f) {
        memcpy(motion.rotation, to->rotation, sizeof motion.rotation);
    }
    rotation_normalize(motion.rotation);

    const float3 travel = float3_add(float3_scale(center_travel(from, to, center), blend),
                                     mix(from->velocity, from_weight, to->velocity, to_weight));
    place_origin(&motion, from, center, travel);
    float3_store(motion.velocity, mix(from->velocity, complement, to->velocity, t));
    float3_store(motion.angular_velocity,
                 mix(from->angular_velocity, complement, to->angular_velocity, t));
    return motion;
}

/* After a blow from the ground, the cubic would run on into it. So the body goes on as it was up to
 * the blow, and has its last velocity from then on. The blow is when that gives the travel that it
 * made. A steady change of speed on the ground puts it halfway, and keeps the cubic. */
static void follow_blow(const brine_keyframe *from, const brine_keyframe *to, float3 center,
                        float span, float t, brine_keyframe *now)
{
    const bool flying = from->volume == 0.0f && !from->aground;
    const float fall = flying ? (float)BRINE_GRAVITY * to->gravity_scale * span : 0.0f;
    float3 change = mix(from->motion.velocity, 1.0f, to->motion.velocity, -1.0f);
    change.y -= 0.5f * fall;
    const float3 travel = center_travel(&from->motion, &to->motion, center);
    const float3 excess = float3_add_scaled(travel, float3_load(to->motion.velocity), -span);
    const float blow = (float)brine_clamp(
        float3_dot(excess, change) / ((double)float3_dot(change, change) * span + 1e-30), 0.0, 1.0);
    if (from->aground && fabsf(blow - 0.5f) < 1.0f / 6.0f) {
        return;
    }
    const float3 steady = float3_add_scaled(travel, change, -blow * span);
    place_origin(&now->motion, &from->motion, center,
                 float3_add_scaled(float3_scale(steady, t), change, BRINE_MIN(t, blow) * span));
    const brine_keyframe *phase = t < blow ? from : to;
    memcpy(now->motion.velocity, phase->motion.velocity, sizeof now->motion.velocity);
    now->motion.velocity[1] -= t < blow ? fall * t : 0.0f;
    now->aground = phase->aground;
}

/* Coasts at constant velocity, for a body whose tick the budget has deferred. */
static brine_motion extrapolate(const brine_motion *from, float3 center, float seconds)
{
    brine_motion motion = *from;
    rotation_advance(motion.rotation, float3_load(from->angular_velocity), seconds);
    place_origin(&motion, from, center, float3_scale(float3_load(from->velocity), seconds));
    return motion;
}

brine_keyframe brine_keyframe_now(const brine_world *world, uint32_t index)
{
    const brine_body_data *body = &world->bodies[index];
    const int latest = world->schedules[index].latest;
    const brine_keyframe *to = &body->keyframes[latest];
    const double now = world->clock.uptime;
    brine_keyframe keyframe = *to;
    keyframe.uptime = now;
    if (to->uptime == now || to->level == LEVEL_SUSPENDED) {
        return keyframe;
    }
    const float3 center = float3_load(body->mass.center);
    if (to->uptime < now) {
        keyframe.motion =
            extrapolate(&to->motion, center, (float)brine_min(now - to->uptime, BRINE_MAX_LAG));
    } else {
        const brine_keyframe *from =
            &body->keyframes[(latest + KEYFRAME_COUNT - 1) % KEYFRAME_COUNT];
        const double span = to->uptime - from->uptime;
        const double fraction = (now - from->uptime) / span;
        keyframe.motion =
            interpolate(&from->motion, &to->motion, center, (float)span, (float)fraction);
        if (to->aground) {
            follow_blow(from, to, center, (float)span, (float)fraction, &keyframe);
        }
        keyframe.volume = (float)brine_lerp(from->volume, to->volume, fraction);
    }
    brine_motion_bound(&keyframe.motion);
    return keyframe;
}

bool brine_nudge_keyframes(brine_world *world, uint32_t index, const brine_keyframe *now,
                           const brine_motion *motion)
{
    brine_body_data *body = &world->bodies[index];
    const int latest = world->schedules[index].latest;
    const brine_motion *was = &now->motion;
    brine_motion end = body->keyframes[latest].motion;
    const float remaining = (float)(body->keyframes[latest].uptime - now->uptime);
    if (remaining <= 0.0f || now->level == LEVEL_SUSPENDED) {
        return false;
    }
    const float3 gain = float3_sub(float3_load(motion->velocity), float3_load(was->velocity));
    const float3 spin =
        float3_sub(float3_load(motion->angular_velocity), float3_load(was->angular_velocity));
    const float3 turn = rotation_difference(was->rotation, motion->rotation);
    rotation_advance(end.rotation, float3_add(turn, float3_scale(spin, remaining)), 1.0f);

    const brine_motion *old_end = &body->keyframes[latest].motion;
    const float3 center = float3_load(body->mass.center);
    const float3 travel =
        float3_add(center_travel(was, motion, center), float3_scale(gain, remaining));
    if (!brine_is_nudge(body->shape, vec3_of(travel.x, travel.y, travel.z), old_end->rotation,
                        end.rotation, 0.0, 0.0)) {
        return false;
    }
    place_origin(&end, old_end, center, travel);
    float3_accumulate(end.velocity, gain);
    float3_accumulate(end.angular_velocity, spin);
    brine_motion_bound(&end);
    brine_keyframe *start = &body->keyframes[(latest + KEYFRAME_COUNT - 1) % KEYFRAME_COUNT];
    *start = *now;
    start->motion = *motion;
    body->keyframes[latest].motion = end;
    return true;
}
