/* Suspending a body and resuming it. Neither moves it. One that was afloat finds the sea at another
 * height, so it resumes in water that is raised or lowered to meet it. That `resume_offset` then
 * decays (ticks.c), and takes the body to the sea's level. */
#include "world/world.h"

#include "base/vector.h"

/* Returns how far the middle of the shape's bounds is above still water, m. `reach` gets half of
 * their height. */
static double height_of_bounds(const brine_body_data *body, const brine_motion *motion,
                               double sea_level, double *reach)
{
    const brine_shape_info *info = &body->shape->info;
    const float3 up = to_body(motion->rotation, FLOAT3_UP);
    const float3 half =
        float3_scale(float3_sub(float3_load(info->highest), float3_load(info->lowest)), 0.5f);
    *reach = float3_dot((float3){fabsf(up.x), fabsf(up.y), fabsf(up.z)}, half);
    return motion->position[1] + float3_dot(up, float3_add(float3_load(info->lowest), half)) -
           sea_level - body->settings.water_offset;
}

/* A blow may stop a body for a moment, as against a wall. So it must have been aground before too.
 */
static bool lies_still(const brine_body_data *body, int latest)
{
    const float3 velocity = float3_load(body->keyframes[latest].motion.velocity);
    return float3_dot(velocity, velocity) == 0.0f &&
           body->keyframes[(latest + KEYFRAME_COUNT - 1) % KEYFRAME_COUNT].aground;
}

brine_situation brine_situation_of(const brine_world *world, uint32_t index, double sea_level)
{
    const brine_body_data *body = &world->bodies[index];
    const int latest = world->schedules[index].latest;
    const brine_keyframe *keyframe = &body->keyframes[latest];
    if (keyframe->aground) {
        return keyframe->volume > 0.0f || lies_still(body, latest) ? SITUATION_AGROUND
                                                                   : SITUATION_AIRBORNE;
    }
    if (body->memory.known == BRINE_KNOWN_ALL) {
        return body->wetness != WETNESS_WET                  ? SITUATION_AIRBORNE
               : keyframe->volume < body->shape->bulk.volume ? SITUATION_AFLOAT
                                                             : SITUATION_SUBMERGED;
    }
    double reach;
    const double height = height_of_bounds(body, &keyframe->motion, sea_level, &reach);
    return height > reach    ? SITUATION_AIRBORNE
           : height > -reach ? SITUATION_AFLOAT
                             : SITUATION_SUBMERGED;
}

/* Starts the body's next keyframe: a copy of the latest, extrapolated to now if that is in the
 * past. */
static brine_keyframe *copy_to_next_keyframe(brine_world *world, uint32_t index)
{
    brine_body_data *body = &world->bodies[index];
    const int latest = world->schedules[index].latest;
    brine_keyframe *keyframe = &body->keyframes[(latest + 1) % KEYFRAME_COUNT];
    *keyframe = body->keyframes[latest].uptime < world->clock.uptime
                    ? brine_keyframe_now(world, index)
                    : body->keyframes[latest];
    return keyframe;
}

void brine_suspend(brine_world *world, uint32_t index)
{
    brine_body_data *body = &world->bodies[index];
    copy_to_next_keyframe(world, index)->level = LEVEL_SUSPENDED;
    memset(body->impulse, 0, sizeof body->impulse);
}

const brine_keyframe *brine_resume(brine_world *world, uint32_t index, double sea_level)
{
    brine_body_data *body = &world->bodies[index];
    brine_keyframe *keyframe = copy_to_next_keyframe(world, index);
    keyframe->uptime = world->clock.uptime;
    if (body->wetness == WETNESS_UNKNOWN || body->memory.known != BRINE_KNOWN_ALL) {
        const float3 arm = to_world(keyframe->motion.rotation, float3_load(body->mass.center));
        body->center_depth =
            (float)(sea_level + body->settings.water_offset - keyframe->motion.position[1] - arm.y);
    }
    body->wetness = WETNESS_UNKNOWN;
    body->warm_start_count = 0;
    body->resume_offset = 0.0f;
    return keyframe;
}
