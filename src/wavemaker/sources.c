/* Which bodies make wakes: those that move fastest through the water, for their size and their
 * distance from the viewers. */
#include "wavemaker/wavemaker.h"

#include "base/elementary.h"
#include "base/float_mode.h"
#include "buoyancy/history.h"
#include "buoyancy/steering.h"

/* A body becomes a source above the first of these vigors, and stops below the second, m/s. */
static const float WAKING_VIGOR = 0.02f;
static const float RESTING_VIGOR = 0.008f;
/* More than this makes a body no more worth a wake, m/s. */
static const float FULL_VIGOR = 3.0f;
/* A propeller at full throttle counts as this, m/s. */
static const float PROPELLER_VIGOR = 2.0f;
/* Vigor and rocking are forgotten with this time constant, s. */
static const float SOURCE_MEMORY = 1.5f;
/* Nearer to a viewer than this, every place is as good, m. */
static const float NEAR = 10.0f;
/* A newcomer replaces a source only if it is worth this many times as much. */
static const float SENIORITY = 1.5f;
/* The most sources for each unit of the budget. */
static const float SOURCES_PER_WORK = 0.8f;
/* A body is stacked afresh once its stacks' up has less than this of the world's. */
static const float LEAST_UPRIGHT = 0.5f;
/* A pose follows from the last within this part of the body's length, or of its travel. */
static const double JUMP_PER_LENGTH = 0.02;
static const double JUMP_PER_TRAVEL = 0.3;
static const float LEAST_JUMP_ANGLE = 0.1f; /* rad. */
/* A hull is slow between these Froude numbers. Under the first its waves are too short even for its
 * segments' windows. It stays slow until it is this many times beyond either. */
static const double SLOW_FROUDES[2] = {0.075, 0.22};
static const double SLOW_SLACK = 1.15;
/* Floaters' ids are above those of any world's bodies. */
static const uint32_t FIRST_FLOATER = 1U << 30;

brine_wake_pose brine_pose_after(const brine_wake_pose *pose, double seconds)
{
    brine_wake_pose later = *pose;
    rotation_advance(later.rotation, float3_load(pose->spin), (float)seconds);
    const float3 center = float3_load(pose->center);
    float turned[3];
    float3_store(turned,
                 float3_sub(to_world(pose->rotation, center), to_world(later.rotation, center)));
    for (int axis = 0; axis < 3; axis++) {
        later.position[axis] += pose->velocity[axis] * seconds + turned[axis];
    }
    return later;
}

static float length_of(const brine_shape_info *shape)
{
    return float3_length(float3_sub(float3_load(shape->highest), float3_load(shape->lowest)));
}

/* Slow drift makes hardly any waves, and nor does a body that is its own length down. */
static float vigor_of(const brine_wake_body *body)
{
    if (body->volume <= 0.0f) {
        return 0.0f;
    }
    const brine_shape_info *shape = &body->shape->info;
    const float length = length_of(shape);
    const float3 velocity = float3_sub(float3_load(body->pose.velocity), float3_load(body->stream));
    const float3 spin = float3_sub(float3_load(body->pose.spin), float3_load(body->stream + 3));
    const float squared = velocity.x * velocity.x + velocity.z * velocity.z;
    const float froude_squared = squared / ((float)BRINE_GRAVITY * length);
    float vigor = fabsf(velocity.y) + sqrtf(squared) * brine_minf(50.0f * froude_squared, 1.0f) +
                  0.1f * length * sqrtf(spin.x * spin.x + spin.z * spin.z);
    for (size_t index = 0; index < shape->propeller_count; index++) {
        vigor += PROPELLER_VIGOR * fabsf(body->throttles[index]);
    }
    const float cover = -(float)body->pose.position[1] - shape->radius;
    return vigor * (float)brine_clamp(1.0f - cover / (length + NEAR), 0.0, 1.0);
}

static float worth_of(const brine_wakes *wakes, const brine_wake_pose *pose, float vigor,
                      float length)
{
    const brine_wake_field *field = &wakes->field;
    const float distance =
        brine_distance_to_viewers(field, pose->position[0] - field->clock.drift[0],
                                  pose->position[2] - field->clock.drift[1]);
    return brine_minf(vigor, FULL_VIGOR) * sqrtf(length) / (NEAR + distance);
}

static float source_length(const brine_wake_source *source)
{
    return (float)brine_hypot(brine_stacks_size(&source->whole, 0),
                              brine_stacks_size(&source->whole, 1));
}

/* Whether `pose` is where the source's motion has taken it in `seconds`. */
static bool follows(const brine_wake_source *source, const brine_wake_pose *pose, double seconds)
{
    const brine_wake_pose ahead = brine_pose_after(&source->pose, 0.5 * seconds);
    const brine_wake_pose behind = brine_pose_after(pose, -0.5 * seconds);
    const vec3 miss =
        vec3_of(ahead.position[0] - behind.position[0], ahead.position[1] - behind.position[1],
                ahead.position[2] - behind.position[2]);
    const float speed = float3_length(float3_load(pose->velocity));
    const float spin = float3_length(float3_load(pose->spin));
    return vec3_length(miss) <=
               JUMP_PER_LENGTH * source_length(source) + JUMP_PER_TRAVEL * speed * seconds &&
           float3_length(rotation_difference(ahead.rotation, behind.rotation)) <=
               LEAST_JUMP_ANGLE + JUMP_PER_TRAVEL * spin * seconds;
}

static bool stands_upright(const brine_stacks *stacks, const float rotation[4])
{
    float3 axes[3];
    brine_stack_axes(stacks, rotation, axes);
    return axes[2].y >= LEAST_UPRIGHT;
}

/* A body that is under twice as long as it is wide would not fit its segments' windows. */
static bool is_slow(const brine_wakes *wakes, const brine_wake_source *source,
                    const brine_wake_body *body)
{
    const double length = brine_stacks_size(&source->whole, 0);
    const double speed = brine_hypot(body->pose.velocity[0] - body->stream[0],
                                     body->pose.velocity[2] - body->stream[2]);
    const double critical = sqrt(BRINE_GRAVITY * length) * wakes->field.clock.time_scale;
    const double slack = source->slow ? SLOW_SLACK : 1.0;
    return length >= 2.0 * brine_stacks_size(&source->whole, 1) &&
           speed * slack > SLOW_FROUDES[0] * critical && speed < SLOW_FROUDES[1] * slack * critical;
}

/* Writes the way that a propeller sends water, in the shape. */
static void aim_wash(const brine_propeller_axes *propeller, float degrees, float throttle,
                     float wash[3])
{
    vfloat way[3];
    for (int axis = 0; axis < 3; axis++) {
        way[axis] =
            v_set(throttle < 0.0f ? propeller->direction[axis] : -propeller->direction[axis]);
    }
    vfloat steered[3];
    steer_propeller(way, v_set(degrees), steered);
    for (int axis = 0; axis < 3; axis++) {
        float lanes[V_LANES];
        v_store(lanes, steered[axis]);
        wash[axis] = lanes[0];
    }
}

static void update_source(brine_wakes *wakes, brine_wake_source *source,
                          const brine_wake_body *body)
{
    const brine_shape_info *shape = &body->shape->info;
    const double elapsed = wakes->field.clock.uptime - source->posed_at;
    uint32_t stacked = brine_kept_segments(source);
    if (source->shape_hash != shape->hash || !stands_upright(&source->whole, body->pose.rotation)) {
        brine_stack_whole(shape, body->pose.rotation, &source->whole, wakes->stacking);
        stacked = 0;
        source->shape_hash = shape->hash;
        source->jumped = true;
    }
    source->slow = is_slow(wakes, source, body);
    for (; stacked < brine_kept_segments(source); stacked++) {
        brine_stack_segment(shape, &source->whole, stacked, &source->segments[stacked],
                            wakes->stacking);
    }
    source->jumped |= !follows(source, &body->pose, elapsed);
    source->pose = body->pose;
    source->posed_at = wakes->field.clock.uptime;
    source->mass = body->mass;
    source->heave_mass = brine_maxf(body->heave_mass, 0.0f);
    const float remembered = SOURCE_MEMORY / (SOURCE_MEMORY + (float)elapsed);
    source->vigor = brine_maxf(body->vigor, source->vigor * remembered);
    source->rocking *= remembered;
    memset(source->propellers, 0, sizeof source->propellers);
    for (size_t index = 0; index < shape->propeller_count; index++) {
        const brine_propeller *given = &shape->propellers[index];
        brine_wake_propeller *own = &source->propellers[index];
        memcpy(own->position, given->position, sizeof own->position);
        aim_wash(&body->shape->fittings.propellers[index], body->propeller_angles[index],
                 body->throttles[index], own->wash);
        own->diameter = given->diameter;
        own->power = given->power * fabsf(body->throttles[index]);
    }
}

/* Newcomers are in order of worth, the most first. */
static void list_newcomer(brine_wakes *wakes, const brine_wake_body *body)
{
    uint32_t place = BRINE_MIN(wakes->newcomer_count, BRINE_MAX_NEWCOMERS - 1);
    if (wakes->newcomer_count == BRINE_MAX_NEWCOMERS &&
        body->worth <= wakes->newcomers[place].worth) {
        return;
    }
    wakes->newcomer_count = place + 1;
    for (; place > 0 && wakes->newcomers[place - 1].worth < body->worth; place--) {
        wakes->newcomers[place] = wakes->newcomers[place - 1];
    }
    wakes->newcomers[place] = *body;
}

void brine_add_wake_body(brine_wakes *wakes, brine_wake_body *body)
{
    body->vigor = vigor_of(body);
    const int index = brine_find_source(wakes, body->id);
    if (index >= 0) {
        update_source(wakes, &wakes->sources[index], body);
    } else if (body->vigor > WAKING_VIGOR) {
        body->worth = worth_of(wakes, &body->pose, body->vigor, length_of(&body->shape->info));
        list_newcomer(wakes, body);
    }
}

/* Whether another body has been added with `id` for this step, as a copied floater's would be. */
static bool is_taken(const brine_wakes *wakes, uint32_t id, const brine_wake_pose *pose)
{
    const int index = brine_find_source(wakes, id);
    const brine_wake_pose *added = NULL;
    if (index >= 0 && wakes->sources[index].posed_at == wakes->field.clock.uptime) {
        added = &wakes->sources[index].pose;
    }
    for (uint32_t newcomer = 0; newcomer < wakes->newcomer_count; newcomer++) {
        added = wakes->newcomers[newcomer].id == id ? &wakes->newcomers[newcomer].pose : added;
    }
    return added != NULL &&
           (added->position[0] != pose->position[0] || added->position[2] != pose->position[2]);
}

brine_status brine_wakes_add_floater(brine_wakes *wakes, brine_floater *floater, brine_error *error)
{
    BRINE_IN_DEFAULT_MODE(brine_status, brine_wakes_add_floater(wakes, floater, error));
    BRINE_REQUIRE(wakes, error);
    BRINE_REQUIRE(floater, error);
    brine_floater ours;
    BRINE_TRY(brine_read_floater(&ours, floater, error));
    if (floater->size < sizeof ours) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT, "floater.size leaves no room for a wake_id");
    }
    brine_history history;
    memcpy(&history, &ours.history, sizeof history);
    const brine_floater_call call = history.latest;
    if (call.step == 0.0f || call.shape_hash != ours.shape->info.hash) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "the floater has not felt the water: call brine_buoyancy first");
    }
    brine_wake_body body = {.shape = ours.shape,
                            .mass = ours.mass.mass,
                            .heave_mass = call.memory.heave_mass,
                            .volume = call.volume};
    memcpy(body.pose.position, call.position, sizeof call.position);
    body.pose.position[1] -= ours.water_offset;
    memcpy(body.pose.rotation, call.rotation, sizeof call.rotation);
    memcpy(body.pose.velocity, call.velocity, sizeof body.pose.velocity);
    memcpy(body.pose.spin, call.velocity + 3, sizeof body.pose.spin);
    memcpy(body.pose.center, ours.mass.center, sizeof body.pose.center);
    memcpy(body.stream, call.memory.stream, sizeof body.stream);
    for (int index = 0; index < BRINE_MAX_PROPELLERS; index++) {
        body.throttles[index] = ours.throttle * ours.throttle_scales[index];
        body.propeller_angles[index] = ours.propeller_angles[index];
    }
    if (ours.wake_id - FIRST_FLOATER >= wakes->floaters ||
        is_taken(wakes, ours.wake_id, &body.pose)) {
        floater->wake_id = FIRST_FLOATER + wakes->floaters;
        wakes->floaters = wakes->floaters % FIRST_FLOATER + 1;
    }
    body.id = floater->wake_id;
    brine_add_wake_body(wakes, &body);
    if (call.volume > 0.0f && history.earlier.step > 0.0f && history.earlier.volume == 0.0f) {
        const float3 arm = to_world(call.rotation, float3_load(ours.mass.center));
        brine_add_entry(wakes, body.id, body.shape, body.mass, call.position[0] + arm.x,
                        call.position[2] + arm.z, body.stream[1] - call.velocity[1]);
    }
    return BRINE_OK;
}

void brine_retire_windows(brine_wakes *wakes, uint32_t id, bool segments_alone)
{
    for (int index = 0; index < BRINE_MAX_WINDOWS; index++) {
        brine_window *window = &wakes->field.windows[index];
        if (window->page != 0 && window->owner == id && window->ticks_left == 0 &&
            (brine_is_for_segment(window) || !segments_alone)) {
            window->ticks_left = BRINE_RETIRING_TICKS;
        }
    }
}

static void drop_source(brine_wakes *wakes, uint32_t index, float *worths)
{
    brine_retire_windows(wakes, wakes->sources[index].id, false);
    const uint32_t last = --wakes->source_count;
    if (index != last) {
        wakes->sources[index] = wakes->sources[last];
        worths[index] = worths[last];
    }
}

static void take_in(brine_wakes *wakes, const brine_wake_body *body, float *worths)
{
    const uint32_t room =
        (uint32_t)brine_minf(SOURCES_PER_WORK * wakes->desc.budget, BRINE_MAX_WAKE_SOURCES);
    if (brine_find_source(wakes, body->id) >= 0) {
        return;
    }
    if (wakes->source_count >= room) {
        uint32_t least = 0;
        for (uint32_t index = 1; index < wakes->source_count; index++) {
            least = worths[index] < worths[least] ? index : least;
        }
        if (body->worth <= SENIORITY * worths[least]) {
            return;
        }
        drop_source(wakes, least, worths);
    }
    const double now = wakes->field.clock.uptime;
    brine_wake_source *source = &wakes->sources[wakes->source_count];
    *source = (brine_wake_source){.id = body->id,
                                  .level = BRINE_NO_LEVEL,
                                  .shape_hash = ~body->shape->info.hash,
                                  .posed_at = now,
                                  .opened_at = -1e3,
                                  .foam_due = now,
                                  .pose = body->pose};
    update_source(wakes, source, body);
    worths[wakes->source_count++] = body->worth;
}

void brine_choose_sources(brine_wakes *wakes)
{
    float worths[BRINE_MAX_WAKE_SOURCES] = {0};
    for (uint32_t index = wakes->source_count; index-- > 0;) {
        const brine_wake_source *source = &wakes->sources[index];
        worths[index] = worth_of(wakes, &source->pose, source->vigor, source_length(source));
        if (source->vigor < RESTING_VIGOR ||
            wakes->field.clock.uptime - source->posed_at > BRINE_LONGEST_ABSENCE) {
            drop_source(wakes, index, worths);
        }
    }
    for (uint32_t index = 0; index < wakes->newcomer_count; index++) {
        take_in(wakes, &wakes->newcomers[index], worths);
    }
    wakes->newcomer_count = 0;
    for (uint32_t index = 0; index < wakes->source_count; index++) {
        uint32_t place = index;
        for (; place > 0 && worths[wakes->ranking[place - 1]] < worths[index]; place--) {
            wakes->ranking[place] = wakes->ranking[place - 1];
        }
        wakes->ranking[place] = index;
    }
}
