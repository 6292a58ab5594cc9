/* Spray and foam. Both come from how fast each side of a body's waterline moves out into the water.
 * A jet leaves at about twice that speed (Wagner 1932); the rest is shaped by eye. */
#include "wavemaker/outlines.h"

#include "base/hash.h"
#include "wake/foam.h"
#include "water/conditions.h"

enum {
    CORNERS = BRINE_OUTLINE_CORNERS,
    LONGEST_JET = 5, /* Cores. */
    MOST_FALL_STROKES = 8
};

/* A side throws spray from the first of these speeds, and in full from the second, m/s. */
static const float SPRAY_SPEEDS[2] = {0.7f, 2.2f};
/* The same for the foam of a bow, of a stern, of a fall, and of a propeller's jet. */
static const float BOW_SPEEDS[2] = {0.35f, 2.2f};
static const float STERN_SPEEDS[2] = {0.8f, 6.0f};
static const float FALL_SPEEDS[2] = {0.9f, 3.5f};
static const float JET_SPEEDS[2] = {0.8f, 4.5f};
/* A jet keeps its speed for this many diameters, and then slows as one over the distance. Its edge
 * moves out by this part of the distance (Blaauw and van de Kaa 1978, recalled). */
static const float JET_CORE = 2.8f;
static const float JET_WIDENING = 0.18f;
/* A flat bottom sends water out at no more than this many times the speed at which it falls. */
static const float FLATTEST = 3.0f;
/* Between these speeds a hull comes to throw all its spray abeam, m/s. */
static const float PLANING_SPEEDS[2] = {1.0f, 8.0f};
/* A side that faces within the angle of this cosine from dead ahead is a stem. */
static const float STEM_FACING = 0.9f;
/* The slope at which foam parts from the shoulders of a ring. */
static const float SHOULDER_SLANT = 0.25f;
/* Spray keeps this part of the speed of the hull that it ran up. */
static const float CARRIED = 0.5f;
/* Strokes of foam are no further apart than this, s; or in a fall. */
static const float STROKE_TIME = 0.2f;
static const float FALL_STROKE_TIME = 0.06f;
/* Foam is no finer than that of a body this wide, m. */
static const float NARROWEST = 1.0f;

/* What the sides of a waterline do to the water. */
typedef struct side_speeds {
    float push; /* These two are the greatest, m/s. */
    float fall;
    float vacated; /* The area that they leave to open water, m²/s. */
} side_speeds;

static float onset(float speed, const float range[2])
{
    return (float)brine_smoothstep((speed - range[0]) / (range[1] - range[0]));
}

/* From 0 to 1, afresh in each step. */
static float chance(const brine_wakes *wakes)
{
    return (float)(brine_hash_double(0, wakes->field.clock.uptime) >> 48) / 65536.0f;
}

static float3 level_part(float3 a)
{
    return (float3){a.x, 0.0f, a.z};
}

/* Of the body's point at `place`, through the water. */
static float3 velocity_at(const brine_wake_pose *pose, const brine_source_step *step, float3 place)
{
    const float3 arm = float3_sub(place, to_world(pose->rotation, float3_load(pose->center)));
    return float3_add(float3_sub(float3_load(pose->velocity), float3_load(step->flow)),
                      float3_cross(float3_load(pose->spin), arm));
}

static brine_spray *add_spray(brine_wakes *wakes, brine_spray_kind kind, uint32_t source,
                              const double origin[3], float3 from, float3 to)
{
    brine_spray *spray = &wakes->sprays[wakes->report.spray_count++];
    const float3 middle = float3_lerp(from, to, 0.5f);
    *spray = (brine_spray){
        .kind = kind,
        .source = source,
        .position = {origin[0] + middle.x, origin[1] + middle.y, origin[2] + middle.z}};
    float3_store(spray->span, float3_sub(to, from));
    return spray;
}

/* The velocity of the water that leaves a side which faces `out`, and moves into it at `speed`. A
 * hull under way would overrun what it threw ahead, and so turns that `aside`. A flat one throws it
 * low, and the lower the faster it goes. */
static float3 jet_from(float3 out, float3 aside, float3 velocity, float speed, float flatness)
{
    const float3 way = level_part(velocity);
    const float fast = onset(float3_length(way), PLANING_SPEEDS);
    const float3 abeam = float3_unit(float3_perpendicular_part(aside, float3_unit(way)));
    const float rise = brine_lerpf(0.85f, brine_lerpf(0.75f, 0.36f, fast), flatness / FLATTEST);
    float3 heading = float3_scale(float3_lerp(out, abeam, fast), sqrtf(1.0f - rise * rise));
    heading.y = rise;
    const float thrown =
        brine_minf(2.0f * speed, 0.5f * float3_length(way) + 1.3f * brine_maxf(-velocity.y, 0.0f));
    return float3_add_scaled(float3_scale(way, CARRIED), heading, thrown);
}

static side_speeds throw_spray(brine_wakes *wakes, int index, const brine_wake_pose *pose,
                               const brine_outline *line, float sea_level)
{
    const brine_source_step *step = &wakes->steps[index];
    const double *position = pose->position;
    const double origin[3] = {position[0], position[1] + sea_level, position[2]};
    const float flatness = brine_minf(0.5f * line->half_width / (line->draft + 1e-9f), FLATTEST);
    const bool turn = chance(wakes) < 0.5f;
    side_speeds most = {0};
    for (int corner = 0; corner < CORNERS; corner++) {
        const float3 from = line->corners[corner];
        const float3 to = line->corners[(corner + 1) % CORNERS];
        const float3 place = float3_lerp(from, to, 0.5f);
        const float length = float3_length(level_part(float3_sub(to, from)));
        float3 out = float3_unit((float3){to.z - from.z, 0.0f, from.x - to.x});
        out =
            float3_scale(out, float3_dot(out, float3_sub(place, line->middle)) < 0 ? -1.0f : 1.0f);
        const float3 velocity = velocity_at(pose, step, place);
        const float push = float3_dot(velocity, out);
        const float fall = -velocity.y;
        const float speed = push + fall * flatness;
        most.fall = brine_maxf(most.fall, fall);
        if (line->sheltered >> corner & 1) {
            continue;
        }
        /* A narrow stem is too little of the bow to speak for it. */
        most.push = brine_maxf(most.push, push * brine_minf(length / (2 * line->half_width), 1.0f));
        most.vacated += length * brine_maxf(-push, 0.0f);

        const float thickness =
            brine_minf(0.25f * line->draft, 0.1f * speed * speed / (float)BRINE_GRAVITY);
        const float rate = length * speed * thickness * onset(speed, SPRAY_SPEEDS);
        if (rate > 0.0f) {
            const bool slams = fall > FALL_SPEEDS[0] && fall * flatness > 0.5f * push;
            brine_spray *spray = add_spray(wakes, slams ? BRINE_SPRAY_SLAM : BRINE_SPRAY_BOW,
                                           wakes->sources[index].id, origin, from, to);
            /* A stem's goes toward each of its ends by turns. */
            const float3 aside = push > STEM_FACING * float3_length(level_part(velocity))
                                     ? float3_sub(turn ? to : from, line->middle)
                                     : out;
            const float3 jet = jet_from(out, aside, velocity, speed, flatness);
            float3_store(spray->velocity, float3_add(float3_load(step->flow), jet));
            spray->rate = rate;
            spray->impact = slams ? fall : brine_maxf(push, 0.0f);
        }
    }
    return most;
}

/* What the strokes of one source share. */
typedef struct foam_painter {
    brine_wake_field *field;
    uint32_t level;
    uint32_t flow;
    const double *origin; /* The shape's, in the field. */
    float amount;         /* The sea's. */
    float3 velocity;
    float duration;
    float swell; /* Multiplies each stroke's reach, so that a trail's edge is scalloped. */
} foam_painter;

static void paint(const foam_painter *painter, float3 place, float strength,
                  brine_foam_stroke stroke)
{
    stroke.from[0] = painter->origin[0] + place.x;
    stroke.from[1] = painter->origin[1] + place.z;
    stroke.velocity[0] = painter->velocity.x;
    stroke.velocity[1] = painter->velocity.z;
    stroke.flow = painter->flow;
    stroke.duration = painter->duration;
    stroke.reach *= painter->swell;
    for (int channel = 0; channel < 3; channel++) {
        stroke.strengths[channel] *= strength * painter->amount;
    }
    brine_paint_foam(painter->field, painter->level, &stroke);
}

/* How far water is thrown by a side that moves out at `speed`, m. */
static float throw_of(float speed, float half_width)
{
    return brine_minf(speed * speed / (float)BRINE_GRAVITY, 3.0f * half_width);
}

/* The corner of any outline that is furthest along `way`. */
static float3 furthest_corner(const brine_outlines *outlines, float3 way)
{
    float3 furthest = outlines->of[0].middle;
    for (int corner = 0; corner < outlines->count * CORNERS; corner++) {
        const float3 place = outlines->of[corner / CORNERS].corners[corner % CORNERS];
        furthest = float3_dot(float3_sub(place, furthest), way) > 0.0f ? place : furthest;
    }
    return furthest;
}

/* The bow's foam spreads from the stem in a vee, and is thickest where its spray comes down. A hull
 * hides what it overruns, but a ring would not, so its bow's foam goes round it and leaves from its
 * shoulders. */
static void paint_bow_and_stern(const foam_painter *painter, const brine_outlines *outlines,
                                int hull, const side_speeds *most)
{
    const brine_outline *line = &outlines->of[hull];
    const float push = most->push;
    const float speed = float3_length(painter->velocity);
    const float3 ahead = float3_unit(painter->velocity);
    const float3 abeam = {ahead.z, 0.0f, -ahead.x};
    float ends[2] = {0.0f, 0.0f};
    float half = 0.0f;
    for (int corner = 0; corner < CORNERS; corner++) {
        const float3 arm = float3_sub(line->corners[corner], line->middle);
        ends[0] = brine_minf(ends[0], float3_dot(arm, ahead));
        ends[1] = brine_maxf(ends[1], float3_dot(arm, ahead));
        half = brine_maxf(half, fabsf(float3_dot(arm, abeam)));
    }
    const bool of_ring = line->sheltered != 0;
    for (int side = 0; side <= of_ring; side++) {
        const float3 out = float3_scale(abeam, side == 0 ? 1.0f : -1.0f);
        const float3 start =
            of_ring ? furthest_corner(outlines, float3_add_scaled(out, ahead, SHOULDER_SLANT))
                    : float3_add_scaled(line->middle, ahead, ends[1]);
        paint(painter, start, onset(push, BOW_SPEEDS),
              (brine_foam_stroke){.core = 0.2f * half,
                                  .reach = half + 1.2f * line->half_width +
                                           throw_of(push, line->half_width),
                                  .spread = (of_ring ? SHOULDER_SLANT : 2.0f) * push,
                                  .rim = of_ring ? 0.0f : 1.0f,
                                  .strengths = {1.0f, 0.85f, 0.45f}});
    }
    paint(painter, float3_add_scaled(line->middle, ahead, ends[0] + (of_ring ? 0.0f : 0.5f * half)),
          onset(brine_minf(speed, most->vacated / (2.0f * half + 1e-9f)), STERN_SPEEDS),
          (brine_foam_stroke){.core = 0.7f * half,
                              .reach = 1.3f * half,
                              .spread = 0.1f * speed,
                              .strengths = {1.0f, 0.7f, 1.4f}});
}

/* The wash runs from the hub as far as it is fast enough to foam, which is less in water that is
 * already going by. One that runs under the hull, as when going astern, comes up on both sides. */
static void paint_wash(const foam_painter *painter, const brine_wake_pose *pose,
                       const brine_wake_propeller *propeller, const brine_outline *line,
                       float height, float density)
{
    const float3 hub = to_world(pose->rotation, float3_load(propeller->position));
    const float diameter = propeller->diameter;
    if (!(propeller->power > 0.0f && diameter > 0.0f && height - hub.y > -0.5f * diameter)) {
        return;
    }
    const float3 way = level_part(to_world(pose->rotation, float3_load(propeller->wash)));
    const float jet = (float)brine_cbrt(propeller->power / (density * brine_square(diameter)));
    const float depth = brine_maxf(height - hub.y, 0.0f) / (3.0f * diameter);
    const float hull =
        float3_dot(way, float3_sub(line->middle, hub)) > line->half_width ? line->half_width : 0.0f;
    const float surfacing = 1.0f / (1.0f + depth * depth * depth * depth);
    brine_foam_stroke boil = {.core = diameter,
                              .reach = 2.5f * diameter,
                              .spread = 0.2f * jet,
                              .strengths = {1.5f, 1.3f, 1.8f}};
    paint(painter, hub, surfacing * onset(jet, JET_SPEEDS), boil);
    boil.core += hull;
    boil.spread = jet;
    for (int cores = 1; cores <= LONGEST_JET; cores++) {
        const float distance = JET_CORE * diameter * (float)cores;
        const float speed = (jet - float3_length(painter->velocity)) / (float)cores;
        if (speed <= JET_SPEEDS[0]) {
            break;
        }
        boil.reach = 2.0f * diameter + brine_maxf(hull, JET_WIDENING * distance);
        paint(painter, float3_add_scaled(hub, way, distance), surfacing * onset(speed, JET_SPEEDS),
              boil);
    }
}

/* Round discs that lie in a row along the outline, each by how fast its edge comes down. */
static void paint_fall(const foam_painter *painter, const brine_wake_pose *pose,
                       const brine_source_step *step, const brine_outline *line)
{
    const float3 *corners = line->corners;
    const float half = line->half_width;
    const float length = float3_length(float3_sub(corners[CORNERS / 2 - 1], corners[0]));
    const int discs =
        (int)brine_clamp(0.5f * length / (half + 1e-9f) + 0.5f, 1.0, MOST_FALL_STROKES);
    const float rocking = half * float3_length(level_part(float3_load(pose->spin)));
    for (int disc = 0; disc < discs; disc++) {
        const float along = 3.0f * ((float)disc + 0.5f) / (float)discs;
        const int from = (int)along;
        const float3 place =
            float3_scale(float3_lerp(float3_add(corners[from], corners[CORNERS - 1 - from]),
                                     float3_add(corners[from + 1], corners[CORNERS - 2 - from]),
                                     along - (float)from),
                         0.5f);
        const float fall = rocking - velocity_at(pose, step, place).y;
        paint(painter, place, onset(fall, FALL_SPEEDS),
              (brine_foam_stroke){.core = 1.2f * half,
                                  .reach = 1.8f * half + throw_of(fall, half),
                                  .spread = fall,
                                  .rim = 0.3f,
                                  .strengths = {1.3f, 1.2f, 0.9f}});
    }
}

void brine_make_white_water(brine_wakes *wakes, const brine_surface *surface, int index,
                            double seconds)
{
    brine_wake_source *source = &wakes->sources[index];
    const brine_source_step *step = &wakes->steps[index];
    const brine_surface_state *state = brine_surface_get_state(surface);
    const double now = wakes->field.clock.uptime;
    brine_stack_immersion immersion;
    brine_immerse_whole(wakes, index, seconds, 0.0f, &immersion);
    const brine_wake_pose pose = brine_pose_after(&source->pose, now - source->posed_at + seconds);
    const float height = step->height - (float)pose.position[1];
    const brine_outlines outlines =
        brine_trace_outlines(&source->whole, &immersion, pose.rotation, height);
    const brine_outline *lines = outlines.of;
    const int hulls = outlines.count;
    side_speeds most[BRINE_MOST_WATERLINES];
    float interval = STROKE_TIME;
    for (int hull = 0; hull < hulls; hull++) {
        most[hull] = throw_spray(wakes, index, &pose, &lines[hull], state->sea_level);
        interval = most[hull].fall > FALL_SPEEDS[0] ? FALL_STROKE_TIME : interval;
    }
    if (now < source->foam_due || immersion.volume <= 0.0f) {
        return;
    }

    source->foam_due = now + interval;
    const float beam = brine_stacks_size(&source->whole, 1) / (hulls > 1 ? 2.0f : 1.0f);
    foam_painter painter = {.field = &wakes->field,
                            .level = brine_foam_level(brine_maxf(beam, NARROWEST), step->speed),
                            .flow = source->flow,
                            .origin = immersion.splats.origin,
                            .amount = brine_surface_description(surface)->foam.amount,
                            .velocity = level_part(velocity_at(&pose, step, lines[0].middle)),
                            .duration = interval + (float)seconds,
                            .swell = 0.75f + 0.5f * chance(wakes)};
    for (int propeller = 0; propeller < BRINE_MAX_PROPELLERS; propeller++) {
        paint_wash(&painter, &pose, &source->propellers[propeller], lines, height,
                   state->water_density);
    }
    for (int hull = 0; hull < hulls; hull++) {
        painter.velocity = level_part(velocity_at(&pose, step, lines[hull].middle));
        paint_bow_and_stern(&painter, &outlines, hull, &most[hull]);
        paint_fall(&painter, &pose, step, &lines[hull]);
    }
}

/* The crater's water is thrown up and out from its rim, to about four times its radius. */
void brine_make_splash_white_water(brine_wakes *wakes, const brine_surface *surface,
                                   const double place[3], const double in_field[2], uint32_t flow,
                                   double radius, double seconds)
{
    const float speed = (float)sqrt(8.0 * BRINE_GRAVITY * radius);
    float3 to = {0.7f * (float)radius, 0.0f, 0.0f};
    for (int corner = 0; corner < CORNERS; corner++) {
        const float3 from = to;
        to = float3_turn(from, FLOAT3_UP, 360.0f / CORNERS);
        brine_spray *spray = add_spray(wakes, BRINE_SPRAY_SPLASH, BRINE_NO_SOURCE, place, from, to);
        const float3 out = float3_unit(float3_add(from, to));
        float3_store(spray->velocity, float3_scale(float3_add_scaled(FLOAT3_UP, out, 0.2f), speed));
        spray->rate = (float)(0.5 * brine_cube(radius) / (CORNERS * seconds));
        spray->impact = speed;
    }
    const foam_painter painter = {.field = &wakes->field,
                                  .level =
                                      brine_foam_level(brine_max(2.0 * radius, NARROWEST), 0.0),
                                  .flow = flow,
                                  .origin = in_field,
                                  .swell = 1.0f,
                                  .amount = brine_surface_description(surface)->foam.amount};
    paint(&painter, (float3){0}, onset(speed, FALL_SPEEDS),
          (brine_foam_stroke){.core = (float)radius,
                              .reach = 4.0f * (float)radius,
                              .spread = 0.5f * speed * wakes->field.clock.time_scale,
                              .rim = 0.3f,
                              .strengths = {1.8f, 1.2f, 1.0f}});
}
