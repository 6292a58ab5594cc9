/* A world's bodies as sources of wakes, and as they feel them. */
#include "world/tick_run.h"

/* A world that goes back further than this has been loaded, not rolled back, s. */
static const double LONGEST_ROLLBACK = 2.0;

brine_status brine_world_set_wakes(brine_world *world, brine_wakes *wakes, brine_error *error)
{
    BRINE_TRY(brine_world_check_idle(world, error));
    world->wakes = wakes;
    if (wakes != NULL) {
        wakes->world_uptime = world->clock.uptime;
    }
    return BRINE_OK;
}

brine_wakes *brine_stored_wakes(const brine_world *world)
{
    return world->wakes != NULL && !world->wakes->desc.for_looks ? world->wakes : NULL;
}

/* Most bodies are read together, which fills the vectors and gives the texels time to arrive. */
void brine_feel_run_wakes(const brine_tick_run *run)
{
    const brine_sampler *sampler = &run->worker->sampler;
    brine_samples waiting = run->worker->samples;
    size_t waiting_count = 0;
    for (const brine_ticking_body *ticking = run->bodies; ticking < run->bodies + run->count;
         ticking++) {
        const brine_sampled_shape *sampled = &ticking->sampled;
        const uint32_t index = (uint32_t)(ticking->body - run->step->world->bodies);
        const size_t count = brine_samples_taken(sampled);
        if (brine_feels_every_wake(&run->step->wake_owners, index, count)) {
            waiting_count += count;
            continue;
        }
        brine_feel_wakes_at(sampler, BRINE_NO_SOURCE, &waiting, waiting_count);
        brine_wake_grid grid;
        brine_feel_wakes(sampler, index, sampled->shape, &sampled->placing, &sampled->samples,
                         count, count, &grid);
        waiting = brine_samples_from(&sampled->samples, count);
        waiting_count = 0;
    }
    brine_feel_wakes_at(sampler, BRINE_NO_SOURCE, &waiting, waiting_count);
}

static void add_body(brine_world *world, uint32_t index, double sea_level)
{
    const brine_body_data *data = &world->bodies[index];
    const brine_body_settings *settings = &data->settings;
    const brine_keyframe now = brine_keyframe_now(world, index);
    brine_wake_body body = {.id = index,
                            .shape = data->shape,
                            .mass = data->mass.mass,
                            .heave_mass = data->memory.heave_mass,
                            .volume = now.volume};
    memcpy(body.pose.position, now.motion.position, sizeof body.pose.position);
    body.pose.position[1] -= sea_level + settings->water_offset + data->resume_offset;
    memcpy(body.pose.rotation, now.motion.rotation, sizeof body.pose.rotation);
    memcpy(body.pose.velocity, now.motion.velocity, sizeof body.pose.velocity);
    memcpy(body.pose.spin, now.motion.angular_velocity, sizeof body.pose.spin);
    memcpy(body.pose.center, data->mass.center, sizeof body.pose.center);
    memcpy(body.stream, data->memory.stream, sizeof body.stream);
    for (int propeller = 0; propeller < BRINE_MAX_PROPELLERS; propeller++) {
        body.throttles[propeller] = settings->throttle * settings->throttle_scales[propeller];
        body.propeller_angles[propeller] = settings->propeller_angles[propeller];
    }
    brine_add_wake_body(world->wakes, &body);
}

/* Whether the step that is being published is one that the wakes have had already. */
static bool is_replayed(const brine_world *world)
{
    const double lead = world->wakes->world_uptime - world->new_clock.uptime;
    return world->wakes->desc.for_looks && lead > -0.5 * world->step && lead <= LONGEST_ROLLBACK;
}

void brine_add_world_to_wakes(brine_world *world)
{
    if (is_replayed(world)) {
        return;
    }
    const double sea_level = brine_surface_get_state(world->surface)->sea_level;
    (void)brine_wakes_set_viewers(world->wakes, world->viewers[0], world->viewer_count, NULL);
    for (uint32_t index = 0; index < world->index_limit; index++) {
        if (world->schedules[index].alive && !world->schedules[index].suspended) {
            add_body(world, index, sea_level);
        }
    }
}

void brine_step_world_wakes(brine_world *world)
{
    if (is_replayed(world)) {
        brine_drop_repeated_splashes(world->wakes);
        world->wakes->report.spray_count = 0;
        return;
    }
    world->wakes->world_uptime = world->new_clock.uptime;
    for (const brine_event *event = world->events;
         event < world->events + world->report.event_count; event++) {
        const brine_body_data *body = &world->bodies[event->body.index];
        if (event->crossing == BRINE_CROSSING_ENTERS) {
            brine_add_entry(world->wakes, event->body.index, body->shape, body->mass.mass,
                            event->position[0], event->position[2], event->speed);
        }
    }
    /* It cannot fail: the surface and the step have been checked. */
    (void)brine_wakes_step(world->wakes, world->surface, world->step, NULL);
}
