/* Bodies on the seabed and ashore. */
#include "world/fixture.h"

#include "base/vector.h"

enum {
    TEXELS = 64,
    KINDS = 7
};

/* As docs/world.md gives them. */
static const double FRICTION = 0.6;
static const double ROLLING_RESISTANCE = 0.02;
/* The y of dry land, m. */
static const double LAND = 40.0;
static const double RATES[] = {30.0, 240.0};

/* The ground's y at a place, for some `measure` of it. */
typedef double bed_function(double x, double z, double measure);

static double level_bed(double x, double z, double y)
{
    (void)x;
    (void)z;
    return y;
}

/* It falls toward +x. */
static double hillside(double x, double z, double degrees)
{
    (void)z;
    return LAND - x * tan(brine_radians(degrees));
}

static double dunes(double x, double z, double y)
{
    return y + 0.4 * sin(0.9 * x + 0.3 * z) * cos(0.7 * z) + 0.05 * x;
}

static double quay(double x, double z, double y)
{
    (void)z;
    return x > 5.0 ? y : -6.0;
}

/* A ridge one texel wide, along z or a diagonal; or a single pinnacle. */
static double reef(double x, double z, double kind)
{
    const bool on =
        fabs(x - (kind == 1.0 ? z : 0.25)) < 0.1 && (kind < 2.0 || fabs(z - 0.25) < 0.1);
    return on ? -0.5 : -8.0;
}

/* It rises toward +x, from the shoreline at 0. */
static double beach(double x, double z, double slope)
{
    (void)z;
    return slope * x;
}

/* `sea` over a bed that is `size` (m) long about the origin: a square, or a strip if it is the same
 * all along z. Its heights last until the next call. */
static brine_sea_desc with_bed(brine_sea_desc sea, bed_function *bed, double measure, double size)
{
    static float heights[TEXELS][TEXELS];
    const int rows = bed == dunes || bed == reef ? TEXELS : 1;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < TEXELS; column++) {
            heights[row][column] = (float)bed(((column + 0.5) / TEXELS - 0.5) * size,
                                              ((row + 0.5) / TEXELS - 0.5) * size, measure);
        }
    }
    const double width = rows > 1 ? size : size / 6;
    sea.seabed = (brine_seabed){heights[0], {{-size / 2, -width / 2}, {size, width}, TEXELS, rows}};
    return sea;
}

static world_fixture open_calm(bed_function *bed, double measure)
{
    return open_fixture_on(with_bed(small_sea(0), bed, measure, 32.0), NULL);
}

static const brine_shape *keep_desc(world_fixture *fixture, const brine_shape_desc *desc)
{
    assert_ok(brine_shape_create(desc, &fixture->shapes[fixture->shape_count], NULL));
    return fixture->shapes[fixture->shape_count++];
}

/* A box, a ball, a cylinder, a boat with a keel, a compound, a mesh and points alone. */
static void make_kinds(world_fixture *fixture, const brine_shape *shapes[KINDS])
{
    static const float CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    static const uint32_t FACES[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const brine_foil keel = {{0, -0.6f, 0}, {0, -0.6f, 0}, {-0.6f, 0, 0}};
    const brine_point points[] = {{{-0.5f, 0, 0}, 0.2f, {0}},
                                  {{0.5f, 0, 0.3f}, 0.1f, {1, 0.2f, 0.5f}}};
    brine_part parts[] = {brine_part_box(1.5f, 0.3f, 0.3f), brine_part_box(0.3f, 1, 0.8f)};
    parts[1].position[0] = 0.5f;
    shapes[0] = make_box(fixture, 1, 0.5f, 0.8f);
    shapes[1] = keep_shape(fixture, brine_part_sphere(0.4f), NULL, 0);
    shapes[2] = keep_shape(fixture, brine_part_cylinder(0.3f, 0.9f), NULL, 0);
    shapes[3] = keep_shape(fixture, brine_part_box(3, 0.6f, 1.2f), &keel, 1);
    shapes[4] = keep_shape(fixture, brine_part_mesh(CORNERS, 4, FACES, 4), NULL, 0);
    brine_shape_desc desc;
    brine_shape_desc_init(&desc);
    desc.points = points;
    desc.point_count = 2;
    shapes[5] = keep_desc(fixture, &desc);
    desc.point_count = 0;
    desc.parts = parts;
    desc.part_count = 2;
    shapes[6] = keep_desc(fixture, &desc);
}

/* Drops `count` bodies of every kind in turn, tumbling, from about 2.5 m over `y`. */
static void scatter(world_fixture *fixture, uint64_t seed, double y, int count, brine_body *bodies)
{
    const brine_shape *shapes[KINDS];
    make_kinds(fixture, shapes);
    for (int index = 0; index < count; index++) {
        bodies[index] = add_body(fixture, shapes[index % KINDS],
                                 (float)random_between(&seed, 1500, 4000), 0, 0, 0);
        brine_motion motion = {.rotation[3] = 0.5f};
        for (int axis = 0; axis < 3; axis++) {
            motion.position[axis] = axis == 1 ? y + 2.5 : random_between(&seed, -5, 5);
            motion.rotation[axis] = (float)random_between(&seed, -1, 1);
            motion.velocity[axis] = (float)random_between(&seed, -1, 1);
            motion.angular_velocity[axis] = (float)random_between(&seed, -2, 2);
        }
        assert_ok(brine_body_set_motion(fixture->world, bodies[index], &motion, NULL));
    }
}

/* Puts a body on the hillside, with its origin `height` (m) off it, going down it at `speed`. */
static void set_on_hillside(const world_fixture *fixture, brine_body body, double degrees,
                            double height, double speed)
{
    const double angle = brine_radians(degrees);
    const brine_motion motion = {{height * sin(angle), LAND + height * cos(angle), 0},
                                 {0, 0, (float)-sin(angle / 2), (float)cos(angle / 2)},
                                 {(float)(speed * cos(angle)), (float)(-speed * sin(angle)), 0},
                                 {0}};
    assert_ok(brine_body_set_motion(fixture->world, body, &motion, NULL));
}

static double distance_between(const brine_motion *first, const brine_motion *second)
{
    const double *from = first->position;
    const double *to = second->position;
    return vec3_length(vec3_of(to[0] - from[0], to[1] - from[1], to[2] - from[2]));
}

static vec3 place_of(const brine_motion *motion, const float point[3])
{
    const double *origin = motion->position;
    const mat3 rotation = mat3_of_quaternion(motion->rotation);
    return vec3_add(vec3_of(origin[0], origin[1], origin[2]),
                    mat3_apply(&rotation, vec3_load(point)));
}

/* Kinetic and potential, for each kilogram, J/kg. */
static double energy_of(const brine_body_state *state)
{
    const brine_motion *motion = &state->motion;
    const float3 spin = to_body(motion->rotation, float3_load(motion->angular_velocity));
    const float(*inertia)[3] = state->mass.inertia;
    const float3 momentum = {float3_dot(float3_load(inertia[0]), spin),
                             float3_dot(float3_load(inertia[1]), spin),
                             float3_dot(float3_load(inertia[2]), spin)};
    return 0.5 * (brine_square(length_of(motion->velocity)) +
                  float3_dot(spin, momentum) / state->mass.mass) +
           BRINE_GRAVITY * place_of(motion, state->mass.center).at[1];
}

/* How far the lowest vertex of its hull is above the ground, m; infinite if it has none. */
static double clearance_of(const world_fixture *fixture, const brine_body_state *state)
{
    const brine_shape_info *info = brine_shape_get_info(state->shape);
    double least = INFINITY;
    for (size_t index = 0; index < info->vertex_count; index++) {
        const vec3 place = place_of(&state->motion, info->vertices + 3 * index);
        brine_ground ground;
        (void)brine_query_ground(fixture->sea, (const double[]){place.at[0], place.at[2]}, 1,
                                 &ground, NULL);
        least = fmin(least, (place.at[1] - ground.height) * ground.normal[1]);
    }
    return least;
}

START_TEST(each_shape_rests_at_its_own_height_on_the_bed_and_on_land)
{
    const double y = _i % 2 == 0 ? -3.0 : LAND;
    world_fixture fixture = open_calm(level_bed, y);
    const brine_shape *shapes[KINDS];
    make_kinds(&fixture, shapes);
    const double heights[] = {0.25, 0.4, 0.45, 0.9, 0.0};
    brine_body bodies[5];
    for (int kind = 0; kind < 5; kind++) {
        bodies[kind] = add_body(&fixture, shapes[kind], 2500, 0, y + heights[kind] + 0.2, 0);
    }
    ck_assert(!state_of(&fixture, bodies[0]).aground);
    run_for(&fixture, 0.7, 1.0 / RATES[_i / 2]);
    for (int kind = 0; kind < 5; kind++) {
        const brine_body_state state = state_of(&fixture, bodies[kind]);
        assert_near(state.motion.position[1], y + heights[kind], 1e-3);
        assert_near(state.submerged_volume, y < 0 ? brine_shape_get_info(state.shape)->volume : 0,
                    1e-5);
        ck_assert(state.aground);
    }
    close_fixture(&fixture);
}
END_TEST

START_TEST(the_breakdown_gives_the_ground_a_sunk_body_s_weight_in_water)
{
    world_fixture fixture = open_calm(level_bed, -3);
    const brine_body box = add_body(&fixture, make_box(&fixture, 1, 1, 1), 2400, 0, -2.5, 0);
    assert_ok(brine_body_keep_breakdown(fixture.world, box, true, NULL));
    run_for(&fixture, 0.5, 1.0 / 60);
    brine_breakdown found;
    assert_ok(brine_body_get_breakdown(fixture.world, box, &found, NULL));
    assert_near(found.loads[BRINE_CAUSE_GROUND][1], (2400 - WATER_DENSITY) * BRINE_GRAVITY, 5);
    assert_near(found.loads[BRINE_CAUSE_STEP][1], 0, 5);
    close_fixture(&fixture);
}
END_TEST

START_TEST(beyond_the_map_the_ground_is_at_the_sea_s_depth_and_only_with_a_seabed)
{
    brine_sea_desc sea = small_sea(0);
    sea.depth = 5;
    world_fixture fixture = open_fixture_on(_i == 0 ? with_bed(sea, level_bed, -3, 32) : sea, NULL);
    const brine_body body = add_body(&fixture, make_box(&fixture, 1, 1, 1), 7800, 500, -2, 0);
    run_for(&fixture, 2, 1.0 / 30);
    const brine_body_state state = state_of(&fixture, body);
    ck_assert(_i == 0 ? fabs(state.motion.position[1] + 4.5) < 1e-3
                      : state.motion.position[1] < -8);
    ck_assert(state.aground == (_i == 0));
    close_fixture(&fixture);
}
END_TEST

/* The map lies to one side: past its dunes are hills with valleys, and past its shoal is a bank. */
START_TEST(bodies_beyond_the_map_lie_on_the_ground_that_queries_find)
{
    brine_sea_desc sea =
        with_bed(small_sea(0), _i == 0 ? dunes : level_bed, _i == 0 ? LAND : -1, 32);
    sea.depth = 5;
    sea.seabed.extent.origin[0] -= _i == 0 ? 300 : 50;
    world_fixture fixture = open_fixture_on(sea, NULL);
    brine_ground ground;
    assert_ok(brine_query_ground(fixture.sea, (const double[]){0, 0}, 1, &ground, NULL));
    ck_assert(_i == 0 ? ground.height > 10 && ground.height < LAND - 1 : ground.height > -3);
    brine_body bodies[KINDS];
    scatter(&fixture, 2, ground.height, KINDS, bodies);
    run_for(&fixture, 3, 1.0 / 30);
    for (int kind = 0; kind < KINDS; kind++) {
        const brine_body_state state = state_of(&fixture, bodies[kind]);
        assert_near(state.motion.position[1], ground.height, 2);
        ck_assert_double_gt(clearance_of(&fixture, &state), -0.01);
    }
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_box_sticks_under_the_friction_angle_and_slides_over_it)
{
    const double degrees = brine_degrees(atan(FRICTION)) + (_i % 2 == 0 ? -0.5 : 2.0);
    world_fixture fixture = open_calm(hillside, degrees);
    const brine_body body = add_body(&fixture, make_box(&fixture, 1, 0.5f, 1), 5000, 0, 0, 0);
    set_on_hillside(&fixture, body, degrees, 0.25, 0);
    const brine_motion start = state_of(&fixture, body).motion;
    run_for(&fixture, 2, 1.0 / RATES[_i / 2]);
    const brine_motion end = state_of(&fixture, body).motion;
    const double angle = brine_radians(degrees);
    const double distance = 2 * BRINE_GRAVITY * fmax(sin(angle) - FRICTION * cos(angle), 0);
    assert_near(distance_between(&start, &end), distance, 0.01 * distance + 1e-6);
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_tall_post_on_a_slope_does_not_creep)
{
    world_fixture fixture = open_calm(hillside, 2);
    const brine_body body = add_body(&fixture, make_box(&fixture, 0.2f, 4, 0.2f), 700, 0, 0, 0);
    set_on_hillside(&fixture, body, 2, 2, 0);
    const brine_motion start = state_of(&fixture, body).motion;
    run_for(&fixture, 5, 1.0 / 30);
    const brine_motion end = state_of(&fixture, body).motion;
    assert_near(distance_between(&start, &end), 0, 1e-6);
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_slide_stops_where_friction_has_taken_its_energy)
{
    world_fixture fixture = open_calm(hillside, 0);
    const brine_body body = add_body(&fixture, make_box(&fixture, 1, 0.5f, 1), 5000, 0, 0, 0);
    set_on_hillside(&fixture, body, 0, 0.25, 6);
    run_for(&fixture, 1.5, 1.0 / RATES[_i]);
    const brine_motion end = state_of(&fixture, body).motion;
    assert_near(end.position[0], 36 / (2 * FRICTION * BRINE_GRAVITY), 0.01);
    assert_near(length_of(end.velocity), 0, 0);
    close_fixture(&fixture);
}
END_TEST

/* Under water its weight is less by the buoyancy, and it carries its added mass along. */
START_TEST(a_ball_rolls_at_five_sevenths_of_a_slide_and_slower_under_water)
{
    const bool wet = _i % 2 == 1;
    const double density = 3000;
    const double angle = brine_radians(10);
    brine_sea_desc sea = with_bed(small_sea(0), hillside, 10, 32);
    sea.sea_level = wet ? 60.0f : 0.0f;
    world_fixture fixture = open_fixture_on(sea, NULL);
    const brine_body body = add_body(&fixture, keep_shape(&fixture, brine_part_sphere(1), NULL, 0),
                                     (float)density, 0, 0, 0);
    set_on_hillside(&fixture, body, 10, 1, 0);
    run_for(&fixture, 1, 1.0 / RATES[_i / 2]);
    const brine_motion end = state_of(&fixture, body).motion;
    const double water = wet ? WATER_DENSITY : 0;
    const double speed = BRINE_GRAVITY * (sin(angle) - ROLLING_RESISTANCE * cos(angle)) *
                         (density - water) / (1.4 * density + 0.5 * water);
    assert_near(length_of(end.velocity), speed, 0.015 * speed);
    assert_near(-end.angular_velocity[2], speed, 0.015 * speed);
    close_fixture(&fixture);
}
END_TEST

START_TEST(tumbling_bodies_gain_no_energy_and_stay_out_of_the_ground)
{
    world_fixture fixture = open_calm(dunes, LAND);
    brine_body bodies[KINDS];
    double least[KINDS];
    scatter(&fixture, 5 + (uint64_t)_i, LAND, KINDS, bodies);
    for (int step = 0; step < 3 * RATES[_i]; step++) {
        for (int index = 0; index < KINDS; index++) {
            const brine_body_state state = state_of(&fixture, bodies[index]);
            least[index] = fmin(energy_of(&state), step == 0 ? INFINITY : least[index]);
            /* That of a rise of 2 cm, out of a fall of 2 m. */
            assert_near(energy_of(&state), least[index], 0.02 * BRINE_GRAVITY);
            assert_near(fmin(step % 10 == 0 ? clearance_of(&fixture, &state) : 0, 0), 0, 0.02);
        }
        run_for(&fixture, 1.0 / RATES[_i], 1.0 / RATES[_i]);
    }
    close_fixture(&fixture);
}
END_TEST

START_TEST(sunken_bodies_come_to_a_dead_stop_at_every_level)
{
    const double distances[] = {0, 200, 600, 1500};
    world_fixture fixture = open_calm(dunes, -6);
    brine_body bodies[KINDS];
    brine_motion rests[KINDS];
    scatter(&fixture, 11 + (uint64_t)_i, -6, KINDS, bodies);
    /* The ball would roll on for a minute. */
    assert_ok(brine_world_remove_body(fixture.world, bodies[1], NULL));
    look_from(&fixture, distances[_i]);
    for (int look = 0; look < 2; look++) {
        run_for(&fixture, look == 0 ? 14 : 1, 1.0 / 30);
        for (brine_body body = {0}; brine_world_next_body(fixture.world, &body);) {
            const brine_body_state state = state_of(&fixture, body);
            rests[body.index] = look == 0 ? state.motion : rests[body.index];
            ck_assert(state.aground && state.level == _i);
            assert_near(length_of(state.motion.velocity), 0, 0);
            assert_near(distance_between(&rests[body.index], &state.motion), 0, 1e-6);
            assert_near(fmin(clearance_of(&fixture, &state), 0), 0, 1e-3);
        }
    }
    close_fixture(&fixture);
}
END_TEST

/* Each has its own grid of ticks, and lands at another point of one. */
START_TEST(a_distant_body_falls_freely_until_it_lands_and_is_never_shown_in_the_ground)
{
    world_fixture fixture = open_calm(level_bed, LAND);
    const brine_shape *box = make_box(&fixture, 2, 2, 2);
    look_from(&fixture, _i == 0 ? 600 : 1500);
    for (int index = 0; index < 16; index++) {
        add_body(&fixture, box, 500, 0, LAND + 11, 0);
    }
    for (int step = 0; step < 120; step++) {
        run_for(&fixture, 1.0 / 60, 1.0 / 60);
        for (brine_body body = {0}; brine_world_next_body(fixture.world, &body);) {
            const brine_body_state state = state_of(&fixture, body);
            const double clearance = state.motion.position[1] - (LAND + 1);
            assert_near(fmin(clearance, 0), 0, 1e-3);
            if (clearance > 0.25 && step > 60) {
                ck_assert(!state.aground);
                assert_near(state.motion.velocity[1], -sqrt(2 * BRINE_GRAVITY * (10 - clearance)),
                            BRINE_GRAVITY / 8);
            }
        }
    }
    for (brine_body body = {0}; brine_world_next_body(fixture.world, &body);) {
        const brine_body_state state = state_of(&fixture, body);
        ck_assert(state.aground && state.level == 2 + _i);
    }
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_buried_body_comes_out_gently_and_feels_no_water_under_the_land)
{
    world_fixture fixture = open_calm(level_bed, 0.5);
    const brine_shape *shapes[KINDS];
    make_kinds(&fixture, shapes);
    const brine_body body = add_body(&fixture, shapes[_i], 50, 0, -1, 0);
    for (int step = 0; step < 90; step++) {
        run_for(&fixture, 1.0 / 30, 1.0 / 30);
        const brine_body_state state = state_of(&fixture, body);
        assert_near(state.submerged_volume, 0, 0);
        assert_near(length_of(state.motion.velocity), 0, 1e-3);
    }
    assert_near(state_of(&fixture, body).motion.position[1], _i == 0 ? 0.75 : 0.9, 1e-3);
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_quay_stops_a_fast_body_and_does_not_lift_it)
{
    world_fixture fixture = open_calm(quay, 2);
    const brine_shape *shapes[KINDS];
    make_kinds(&fixture, shapes);
    look_from(&fixture, _i == 0 ? 0 : 1500);
    for (int kind = 0; kind < KINDS; kind++) {
        const brine_body body = add_body(&fixture, shapes[kind], 500, 0, 0, 0);
        const brine_motion motion = {{2, 0, 0}, {0, 0.1f, 0, 1}, {12, 0, 0}, {0}};
        assert_ok(brine_body_set_motion(fixture.world, body, &motion, NULL));
        SET_BODY(&fixture, body, force[0], state_of(&fixture, body).mass.mass);
    }
    bool touched[KINDS] = {0};
    for (int step = 0; step < 120; step++) {
        run_for(&fixture, 1.0 / 30, 1.0 / 30);
        for (brine_body body = {0}; brine_world_next_body(fixture.world, &body);) {
            const brine_body_state state = state_of(&fixture, body);
            touched[body.index] = touched[body.index] || state.aground;
            ck_assert_msg(place_of(&state.motion, state.mass.center).at[0] < 5.25,
                          "kind %u is in the quay", body.index);
        }
    }
    for (int kind = 0; kind < KINDS; kind++) {
        ck_assert(touched[kind]);
    }
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_crate_that_is_thrown_at_a_quay_is_not_suspended_until_it_has_fallen)
{
    world_fixture fixture = open_calm(quay, 9);
    const brine_shape *box = make_box(&fixture, 1, 1, 1);
    look_from(&fixture, 3000);
    for (int index = 0; index < 16; index++) {
        const brine_motion motion = {{0, 5, 0}, {0, 0, 0, 1}, {12, 0, 0}, {0}};
        assert_ok(brine_body_set_motion(fixture.world, add_body(&fixture, box, 500, 0, 5, 0),
                                        &motion, NULL));
    }
    run_for(&fixture, 4, 1.0 / 60);
    for (brine_body body = {0}; brine_world_next_body(fixture.world, &body);) {
        ck_assert_double_lt(state_of(&fixture, body).motion.position[1], 1);
    }
    close_fixture(&fixture);
}
END_TEST

/* It would float with its bottom at −1 m. The reef is far from every corner. */
START_TEST(a_long_hull_sits_on_a_narrow_reef_or_a_pinnacle)
{
    world_fixture fixture = open_calm(reef, _i);
    const brine_body body =
        add_body(&fixture, make_box(&fixture, 24, 2, 6), 512.5f, 0.25, 0.6, 0.25);
    run_for(&fixture, 4, 1.0 / 30);
    const brine_body_state state = state_of(&fixture, body);
    ck_assert(state.aground);
    assert_near(state.motion.position[1], 0.5, 2e-3);
    assert_near(state.submerged_volume, 24 * 6 * 0.5, 0.3);
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_boat_under_power_stops_on_a_beach_and_floats_off_as_the_water_rises)
{
    world_fixture fixture = open_calm(beach, 0.1);
    const brine_body boat = add_body(&fixture, make_box(&fixture, 5, 1, 2), 300, -12, 0.2, 0);
    SET_BODY(&fixture, boat, thrust[0], 1500.0f);
    run_for(&fixture, 14, 1.0 / 30);
    const brine_body_state stuck = state_of(&fixture, boat);
    ck_assert(stuck.aground);
    assert_near(length_of(stuck.motion.velocity), 0, 1e-3);
    /* Its bow is past where the water is as deep as its draft, and short of the shoreline. */
    ck_assert_double_gt(stuck.motion.position[0] + 2.5, -300 / WATER_DENSITY / 0.1);
    ck_assert_double_lt(stuck.motion.position[0] + 2.5, 0);

    SET_BODY(&fixture, boat, thrust[0], 0.0f);
    SET_BODY(&fixture, boat, water_offset, 0.4f);
    run_for(&fixture, 4, 1.0 / 30);
    ck_assert(!state_of(&fixture, boat).aground);
    close_fixture(&fixture);
}
END_TEST

START_TEST(a_body_ashore_is_suspended_far_away_and_resumes_where_it_lay)
{
    brine_sea_desc sea = with_bed(small_sea(0), level_bed, _i == 0 ? 1.0 : -0.2, 32);
    sea.current_speed = 0.2f;
    world_fixture fixture = open_fixture_on(sea, NULL);
    const brine_body body = add_body(&fixture, make_box(&fixture, 1, 1, 1), 800, 0, 1.6, 0);
    look_from(&fixture, 0);
    run_for(&fixture, 2, 1.0 / 30);
    const brine_motion before = state_of(&fixture, body).motion;
    look_from(&fixture, 5000);
    run_for(&fixture, 1, 1.0 / 30);
    ck_assert_int_eq(state_of(&fixture, body).level, BRINE_SUSPENDED);
    look_from(&fixture, 0);
    run_for(&fixture, 1, 1.0 / 30);
    const brine_body_state after = state_of(&fixture, body);
    ck_assert(after.aground && after.level == 0);
    assert_near(distance_between(&before, &after.motion), 0, 1e-6);
    close_fixture(&fixture);
}
END_TEST

/* The boat is too long to ride a wave in, so it comes with the drift, against the set-up's slope.
 */
START_TEST(surf_washes_a_crate_and_a_boat_ashore)
{
    brine_sea_desc sea = with_bed(small_sea(0), beach, 0.05, 300);
    sea.depth = 7.5f;
    sea.swells[sea.swell_count++] = (brine_swell){1.2f, 9, 0, 5};
    world_fixture fixture = open_fixture_on(sea, NULL);
    fixture.still = false;
    const brine_body bodies[] = {
        add_body(&fixture, make_box(&fixture, 1, 0.6f, 0.8f), 400, -20, 0, 0),
        add_body(&fixture, make_box(&fixture, 6, 1, 2), 150, -20, 0.3, 0)};
    for (int index = 0; index < 2; index++) {
        SET_BODY(&fixture, bodies[index], detail, BRINE_DETAIL_POINTS);
    }
    bool landed[2] = {false, false};
    for (int second = 0; second < 150 && !(landed[0] && landed[1]); second++) {
        run_for(&fixture, 1, 1.0 / 25);
        for (int index = 0; index < 2; index++) {
            const brine_body_state state = state_of(&fixture, bodies[index]);
            landed[index] = landed[index] || (state.aground && state.motion.position[0] > 0);
        }
    }
    ck_assert(landed[0]);
    ck_assert(landed[1]);
    close_fixture(&fixture);
}
END_TEST

/* Far more of its corners touch than the list of contacts holds. */
START_TEST(a_finely_divided_flat_bottom_lies_still_on_a_slope)
{
    enum {
        SIDES = 200
    };
    float vertices[SIDES + 2][3] = {[SIDES + 1] = {0, 0.5f, 0}};
    uint32_t indices[SIDES][6];
    for (uint32_t side = 0; side < SIDES; side++) {
        const uint32_t next = (side + 1) % SIDES;
        vertices[side][0] = (float)cos(BRINE_TAU * side / SIDES);
        vertices[side][2] = (float)sin(BRINE_TAU * side / SIDES);
        memcpy(indices[side], (const uint32_t[6]){side, next, SIDES, next, side, SIDES + 1},
               sizeof indices[side]);
    }
    world_fixture fixture = open_calm(hillside, 25);
    const brine_part cone = brine_part_mesh(vertices[0], SIDES + 2, indices[0], 2 * (size_t)SIDES);
    const brine_body body = add_body(&fixture, keep_shape(&fixture, cone, NULL, 0), 700, 0, 0, 0);
    set_on_hillside(&fixture, body, 25, 0, 0);
    const brine_motion start = state_of(&fixture, body).motion;
    run_for(&fixture, 0.5, 1.0 / 60);
    const brine_motion end = state_of(&fixture, body).motion;
    assert_near(distance_between(&start, &end), 0, 1e-6);
    close_fixture(&fixture);
}
END_TEST

static void run_backward(void *user, brine_task *task, void *context, int count)
{
    (void)user;
    while (count-- > 0) {
        task(context, count);
    }
}

START_TEST(landings_replay_from_a_snapshot_however_the_work_is_shared)
{
    enum {
        COUNT = 3 * KINDS
    };
    brine_world_desc desc;
    brine_world_desc_init(&desc);
    desc.jobs.threads = 5;
    desc.jobs.run = run_backward;
    world_fixture alone = open_calm(dunes, -0.3);
    world_fixture shared = open_fixture_on(with_bed(small_sea(0), dunes, -0.3, 32), &desc);
    brine_body bodies[COUNT];
    scatter(&alone, 3, -0.3, COUNT, bodies);
    run_for(&alone, 0.8, 0.02);
    const snapshot past = take_snapshot(alone.world);
    assert_ok(brine_world_restore(shared.world, past.bytes, past.size,
                                  (const brine_shape *const *)alone.shapes, alone.shape_count,
                                  NULL));
    int aground = 0;
    for (int index = 0; index < COUNT; index++) {
        ck_assert(state_of(&alone, bodies[index]).aground ==
                  state_of(&shared, bodies[index]).aground);
        aground += state_of(&shared, bodies[index]).aground;
    }
    ck_assert_int_gt(aground, COUNT / 2);
    run_for(&alone, 0.6, 0.02);
    run_for(&shared, 0.6, 0.02);
    const snapshot future = take_snapshot(alone.world);
    ck_assert(matches(shared.world, future));
    /* Removing a body moves the rest to other lanes. */
    assert_ok(brine_world_remove_body(shared.world, bodies[0], NULL));
    run_for(&alone, 0.2, 0.02);
    run_for(&shared, 0.2, 0.02);
    for (int index = 1; index < COUNT; index++) {
        const brine_motion motions[] = {state_of(&alone, bodies[index]).motion,
                                        state_of(&shared, bodies[index]).motion};
        ck_assert(same_motion(&motions[0], &motions[1]));
    }
    free(past.bytes);
    free(future.bytes);
    close_fixture(&shared);
    close_fixture(&alone);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_shape_rests_at_its_own_height_on_the_bed_and_on_land, 0, 4);
    tcase_add_test(tests, the_breakdown_gives_the_ground_a_sunk_body_s_weight_in_water);
    tcase_add_loop_test(
        tests, beyond_the_map_the_ground_is_at_the_sea_s_depth_and_only_with_a_seabed, 0, 2);
    tcase_add_loop_test(tests, a_box_sticks_under_the_friction_angle_and_slides_over_it, 0, 4);
    tcase_add_loop_test(tests, bodies_beyond_the_map_lie_on_the_ground_that_queries_find, 0, 2);
    tcase_add_test(tests, a_tall_post_on_a_slope_does_not_creep);
    tcase_add_loop_test(tests, a_slide_stops_where_friction_has_taken_its_energy, 0, 2);
    tcase_add_loop_test(tests, a_ball_rolls_at_five_sevenths_of_a_slide_and_slower_under_water, 0,
                        4);
    tcase_add_loop_test(tests, tumbling_bodies_gain_no_energy_and_stay_out_of_the_ground, 0, 2);
    tcase_add_loop_test(tests, sunken_bodies_come_to_a_dead_stop_at_every_level, 0, 4);
    tcase_add_loop_test(
        tests, a_distant_body_falls_freely_until_it_lands_and_is_never_shown_in_the_ground, 0, 2);
    tcase_add_loop_test(tests, a_buried_body_comes_out_gently_and_feels_no_water_under_the_land, 0,
                        2);
    tcase_add_loop_test(tests, a_quay_stops_a_fast_body_and_does_not_lift_it, 0, 2);
    tcase_add_test(tests, a_crate_that_is_thrown_at_a_quay_is_not_suspended_until_it_has_fallen);
    tcase_add_loop_test(tests, a_long_hull_sits_on_a_narrow_reef_or_a_pinnacle, 0, 3);
    tcase_add_test(tests, a_boat_under_power_stops_on_a_beach_and_floats_off_as_the_water_rises);
    tcase_add_loop_test(tests, a_body_ashore_is_suspended_far_away_and_resumes_where_it_lay, 0, 2);
    tcase_add_test(tests, surf_washes_a_crate_and_a_boat_ashore);
    tcase_add_test(tests, a_finely_divided_flat_bottom_lies_still_on_a_slope);
    tcase_add_test(tests, landings_replay_from_a_snapshot_however_the_work_is_shared);
}
