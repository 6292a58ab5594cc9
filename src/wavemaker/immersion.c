/* The water that a source displaces. It is measured from the surface that the body feels, so a body
 * that rides the waves makes none of its own. */
#include "wavemaker/kernels.h"

#include "buoyancy/felt_wakes.h"
#include "wake/windows.h"
#include "water/conditions.h"

enum {
    SAMPLES = 16
};
_Static_assert(SAMPLES % BRINE_MAX_LANES == 0, "a query spoils the rest of its last vector");

/* At this Froude number, a body has left the water that it moved by the time that it moves again.
 */
static const double UNDER_WAY = 0.25;
/* A body that is slower than this Froude number leaves no waves behind it. Nor can its rings be
 * seen if its vigor is under this many times the root of the sea's height, m^½/s. */
static const double LEAST_FROUDE = 0.1;
static const float HIDDEN_VIGOR = 0.2f;
/* A hull keeps its segments' windows until its waves are this part as long as the sea is high. */
static const double RIPPLES_KEPT = 0.7;
/* In a sea that is slower than this, a window's shortest step is too long to follow a body. */
static const float SLOWEST_STIRRED = 0.5f / BRINE_LONGEST_STRIDE;
/* Between these Froude numbers, the water comes to bear a hull's weight by lift. */
static const double PLANING_STARTS = 0.5;
static const double PLANING_ENDS = 1.0;
/* Waves move no body through the water faster than this many times their own speed. */
static const double GREATEST_RESONANCE = 6.0;
/* A hull that hardly touches presses with no more than this many times what it displaces. */
static const float MOST_LIFT = 5.0f;

static brine_wake_pose pose_at(const brine_wakes *wakes, int index, double seconds)
{
    const brine_wake_source *source = &wakes->sources[index];
    return brine_pose_after(&source->pose, wakes->field.clock.uptime - source->posed_at + seconds);
}

/* The surface at a grid of places over a source, which goes across, station after station. */
typedef struct sample_grid {
    int counts[2];
    float heights[SAMPLES];
    float rises[SAMPLES];
} sample_grid;

/* Where a `stack` along an `axis` is between the samples, which span the `whole` body. */
static void locate(const sample_grid *grid, const brine_stacks *whole, const brine_stacks *stacks,
                   int axis, uint32_t stack, int *first, float *fraction)
{
    const float metres =
        stacks->lowest[axis] - whole->lowest[axis] + ((float)stack + 0.5f) * stacks->cell[axis];
    const float place = (float)brine_clamp(metres / brine_stacks_size(whole, axis), 0.0, 0.999) *
                        (float)(grid->counts[axis] - 1);
    *first = (int)place;
    *fraction = place - (float)*first;
}

static void spread_over_stacks(const sample_grid *grid, const brine_stacks *whole,
                               const brine_stacks *stacks, const float *samples, float *values)
{
    memset(values, 0, BRINE_MAX_STACKS * sizeof *values);
    for (uint32_t across = 0; across < stacks->counts[1]; across++) {
        int first;
        float fraction;
        float line[SAMPLES];
        locate(grid, whole, stacks, 1, across, &first, &fraction);
        for (int along = 0; along < grid->counts[0]; along++) {
            const float *pair = &samples[along * grid->counts[1] + first];
            line[along] = brine_lerpf(pair[0], pair[1], fraction);
        }
        for (uint32_t along = 0; along < stacks->counts[0]; along++) {
            locate(grid, whole, stacks, 0, along, &first, &fraction);
            values[along * stacks->counts[1] + across] =
                brine_lerpf(line[first], line[first + 1], fraction);
        }
    }
}

static void spread_water(const sample_grid *grid, const brine_stacks *whole,
                         const brine_stacks *stacks, brine_stack_water *water)
{
    spread_over_stacks(grid, whole, stacks, grid->heights, water->heights);
    spread_over_stacks(grid, whole, stacks, grid->rises, water->rises);
}

static void place_samples(const brine_wake_source *source, const brine_wake_pose *pose,
                          const sample_grid *grid, const brine_samples *samples)
{
    const brine_stacks *stacks = &source->whole;
    float3 axes[3];
    brine_stack_axes(stacks, pose->rotation, axes);
    const float level = float3_dot(to_world(pose->rotation, float3_load(pose->center)), axes[2]);
    for (int sample = 0; sample < SAMPLES; sample++) {
        const int cell[2] = {sample / grid->counts[1], sample % grid->counts[1]};
        float3 arm = float3_scale(axes[2], level);
        for (int axis = 0; axis < 2; axis++) {
            const float part = (float)cell[axis] / (float)(grid->counts[axis] - 1);
            arm = float3_add_scaled(arm, axes[axis],
                                    stacks->lowest[axis] + part * brine_stacks_size(stacks, axis));
        }
        samples->x[sample] = pose->position[0] + arm.x;
        samples->z[sample] = pose->position[2] + arm.z;
        samples->y[sample] = BRINE_IN_THE_AIR;
    }
}

static void feel_wakes(const brine_sampler *sampler, const brine_samples *samples,
                       brine_wake_source *source)
{
    float without[SAMPLES];
    for (int sample = 0; sample < SAMPLES; sample++) {
        without[sample] = samples->water[sample].velocity[1];
    }
    brine_feel_wakes_at(sampler, source->id, samples, SAMPLES);
    double sum = 0.0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        sum += brine_square(samples->water[sample].velocity[1] - without[sample]);
    }
    source->rocking = brine_maxf(source->rocking, (float)sqrt(sum / SAMPLES));
}

/* The part of the source's rising and falling that makes waves. Wakes are not scattered: a body
 * would do that with no loss to the wake that rocks it, so a raft of them would never come to rest.
 */
static double own_part(const brine_wake_source *source)
{
    const double excess = source->vigor / (GREATEST_RESONANCE * source->rocking + 1e-20) - 1.0;
    return brine_smoothstep(excess);
}

static double froude_of(const brine_wake_source *source, const brine_source_step *step)
{
    return step->speed / sqrt(BRINE_GRAVITY * brine_stacks_size(&source->whole, 0));
}

void brine_feel_water(brine_wakes *wakes, const brine_surface *surface, double lag, int index)
{
    brine_wake_source *source = &wakes->sources[index];
    const brine_stacks *stacks = &source->whole;
    brine_source_step *step = &wakes->steps[index];
    const brine_wake_pose pose = pose_at(wakes, index, 0.0);
    const bool slender = brine_stacks_size(stacks, 0) > 2.5f * brine_stacks_size(stacks, 1);
    sample_grid grid = {.counts = {slender ? 8 : 4, slender ? 2 : 4}};

    brine_query_options options;
    brine_query_options_init(&options);
    options.shortest_wavelength = 2.0f * brine_stacks_size(stacks, 0) / (float)(grid.counts[0] - 1);
    brine_sampler sampler;
    (void)brine_body_sampler_init(&sampler, surface, &options, NULL);
    double x[SAMPLES];
    double z[SAMPLES];
    float y[SAMPLES];
    float zeros[SAMPLES] = {0};
    float rest_offsets[SAMPLES][2];
    brine_water_sample water[SAMPLES];
    float displacements[SAMPLES][3] = {{0}};
    const brine_samples samples = {x, z, y, zeros, zeros, rest_offsets, water};
    place_samples(source, &pose, &grid, &samples);
    brine_query_samples(&sampler, &samples, SAMPLES, displacements[0]);
    if (sampler.water.felt.term != NULL) {
        feel_wakes(&sampler, &samples, source);
    }

    float3 flow = {0};
    float3 sway = {0};
    step->height = 0.0f;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const float *velocity = water[sample].velocity;
        /* The surface's slope is what accelerates its water. */
        const float *pull = water[sample].acceleration;
        const float climb = -(pull[0] * (pose.velocity[0] - velocity[0]) +
                              pull[2] * (pose.velocity[2] - velocity[2]));
        grid.heights[sample] = water[sample].height + (float)lag * velocity[1];
        grid.rises[sample] = velocity[1] + climb / (float)brine_wake_gravity(&wakes->field);
        flow = float3_add_scaled(flow, float3_load(velocity), 1.0f / SAMPLES);
        sway = float3_add_scaled(sway, float3_load(displacements[sample]), 1.0f / SAMPLES);
        step->height += grid.heights[sample] / SAMPLES;
    }
    spread_water(&grid, stacks, stacks, &step->over_whole);
    for (uint32_t segment = 0; segment < brine_kept_segments(source); segment++) {
        spread_water(&grid, stacks, &source->segments[segment], &step->over_segments[segment]);
    }

    const brine_wake_clock *clock = &wakes->field.clock;
    const brine_conditions here = brine_conditions_at(surface, pose.position[0], pose.position[2]);
    float3_store(step->flow, flow);
    for (size_t axis = 0; axis < 2; axis++) {
        step->current[axis] = here.current[2 * axis] - clock->current[axis];
        step->offset[axis] = clock->drift[axis] + (axis == 0 ? sway.x : sway.z) +
                             lag * (step->flow[2 * axis] - here.current[2 * axis]);
    }
    source->flow = brine_choose_flow(&wakes->field, step->current, source->flow);
    step->weight = source->mass / sampler.state->water_density;
    step->speed =
        (float)brine_hypot(pose.velocity[0] - here.current[0], pose.velocity[2] - here.current[2]);
    /* A sheltered place's own sea is not known here, and may be calm. */
    const float sea = brine_surface_varies(surface) ? 0.0f : sampler.state->significant_height;
    /* Waves that are shorter than the sea is high are lost in it, as a drifting boat's are. */
    const double wavelength = brine_wake_wavelength(wakes, step->speed);
    step->ripples = source->slow && wavelength > (source->segmented ? RIPPLES_KEPT : 1.0) * sea;
    step->stirs = clock->time_scale >= SLOWEST_STIRRED &&
                  (step->ripples || froude_of(source, step) > LEAST_FROUDE * clock->time_scale ||
                   (own_part(source) > 0.0 && source->vigor > HIDDEN_VIGOR * sqrtf(sea)));
}

/* Where in the field the shape's origin is, for the `pose` that it has `seconds` into the step. */
static void find_origin(const brine_source_step *step, const brine_wake_pose *pose, double seconds,
                        double origin[2])
{
    for (size_t axis = 0; axis < 2; axis++) {
        origin[axis] = pose->position[2 * axis] - step->offset[axis] -
                       seconds * (step->flow[2 * axis] - step->current[axis]);
    }
}

/* It may be asked for a second ahead, so it leaves out the spin, which seldom lasts. */
void brine_find_source_place(const brine_wakes *wakes, int index, float along, double seconds,
                             double place[2])
{
    const brine_stacks *stacks = &wakes->sources[index].whole;
    const brine_source_step *step = &wakes->steps[index];
    const brine_wake_pose pose = pose_at(wakes, index, 0.0);
    float3 axes[3];
    brine_stack_axes(stacks, pose.rotation, axes);
    float3 arm = {0};
    for (int axis = 0; axis < 2; axis++) {
        const float part = axis == 0 ? along : 0.5f;
        arm = float3_add_scaled(arm, axes[axis],
                                stacks->lowest[axis] + part * brine_stacks_size(stacks, axis));
    }
    arm = float3_add_scaled(arm, axes[2],
                            float3_dot(to_world(pose.rotation, float3_load(pose.center)), axes[2]));
    find_origin(step, &pose, 0.0, place);
    place[0] += arm.x + seconds * (pose.velocity[0] - wakes->field.clock.current[0]);
    place[1] += arm.z + seconds * (pose.velocity[2] - wakes->field.clock.current[1]);
}

/* The water that a body carries up and down with it is like more draft, by Haskind's relation
 * between the waves that a body makes and the force that waves put on it. That holds as far as it
 * is `resting`, since under way it keeps meeting new water. */
static void allow_for_added_mass(const brine_wake_source *source, float wavenumber, double resting,
                                 brine_stack_immersion *immersion)
{
    const double draft = brine_min(source->heave_mass / (immersion->waterplane + 1e-20),
                                   0.5 * brine_stacks_size(&source->whole, 1));
    const double decay = 1.0 / (1.0 + wavenumber * draft);
    immersion->splats.yielding = (float)brine_lerp(1.0, own_part(source) * decay, resting);
    immersion->splats.depth += (float)(resting * draft * decay);
}

/* Immerses the whole body, for a window that holds one of its `pieces`: 1, or BRINE_SEGMENTS.
 * Returns where it is. */
static brine_stack_placing immerse(const brine_wakes *wakes, int index, int pieces, double seconds,
                                   float wavenumber, brine_stack_immersion *immersion)
{
    const brine_wake_source *source = &wakes->sources[index];
    const brine_source_step *step = &wakes->steps[index];
    const brine_wake_pose pose = pose_at(wakes, index, seconds);
    brine_stack_placing placing = {.height = (float)pose.position[1],
                                   .seconds = (float)seconds,
                                   .wavenumber = wavenumber,
                                   .thick = pieces > 1};
    brine_stack_axes(&source->whole, pose.rotation, placing.axes);
    brine_stack_kernels_for(wakes->desc.isa)
        ->immerse(&source->whole, &step->over_whole, &placing, immersion);
    find_origin(step, &pose, seconds, immersion->splats.origin);
    const double froude = sqrt(pieces) * froude_of(source, step); /* Of a piece. */
    allow_for_added_mass(source, wavenumber, 1.0 - brine_smoothstep(froude / UNDER_WAY), immersion);
    return placing;
}

/* The cuts between segments cancel only if each has the whole hull's depth. */
void brine_immerse_segment(const brine_wakes *wakes, int index, uint32_t segment, double seconds,
                           float wavenumber, brine_stack_immersion *immersion)
{
    const brine_stack_placing placing =
        immerse(wakes, index, BRINE_SEGMENTS, seconds, wavenumber, immersion);
    const float depth = immersion->splats.depth;
    brine_stack_kernels_for(wakes->desc.isa)
        ->immerse(&wakes->sources[index].segments[segment],
                  &wakes->steps[index].over_segments[segment], &placing, immersion);
    immersion->splats.depth = depth;
}

void brine_immerse_whole(const brine_wakes *wakes, int index, double seconds, float wavenumber,
                         brine_stack_immersion *immersion)
{
    (void)immerse(wakes, index, 1, seconds, wavenumber, immersion);

    /* A planing hull presses on the water with its whole weight, however little it displaces. */
    const brine_source_step *step = &wakes->steps[index];
    const double froude = froude_of(&wakes->sources[index], step);
    const double planing =
        brine_smoothstep((froude - PLANING_STARTS) / (PLANING_ENDS - PLANING_STARTS));
    const double lift = brine_clamp(step->weight / (immersion->volume + 1e-20f), 1.0, MOST_LIFT);
    const float pressing = (float)brine_lerp(1.0, lift, planing);
    for (int stack = 0; stack < BRINE_MAX_STACKS; stack++) {
        immersion->splats.volume[stack] *= pressing;
    }
}
