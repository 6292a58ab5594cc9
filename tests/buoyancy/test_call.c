#include "buoyancy/host.h"

enum {
    SHAPES = 5,
    BODIES = 37
};

static brine_sea_desc rough_sea(void)
{
    brine_sea_desc sea;
    brine_sea_desc_init(&sea);
    sea.beaufort = 6;
    return sea;
}

/* One of each way through the kernels: a box, a ball, several patches, an outline, foils, tanks. */
static void make_shapes(brine_shape *shapes[SHAPES], allocation_log *log)
{
    const brine_part parts[] = {brine_part_box(2, 0.5f, 1), brine_part_sphere(0.7f),
                                wigley_hull(12, 3, 1, 50, 12), brine_part_cylinder(0.5f, 3)};
    const brine_point points[] = {{{-1, 0, 0}, 0.5f, {0}}, {{1, 0, 0.5f}, 0.2f, {1, 0.4f, 0.5f}}};
    const brine_foil fin = {{0, -1, 0}, {0, 0, 1}, {0.5f, 0, 0}};
    for (int i = 0; i < SHAPES; i++) {
        brine_shape_desc desc = i < 4 ? describe_parts(&parts[i], 1) : describe_parts(NULL, 0);
        desc.allocator = counting_allocator(log);
        desc.generated_points = i == 2 ? 300 : 8;
        desc.foils = &fin;
        desc.foil_count = i == 2 || i == 3;
        desc.points = points;
        desc.point_count = i == 4 ? 2 : 0;
        shapes[i] = make_shape(desc);
    }
}

static void destroy_shapes(brine_shape *shapes[SHAPES])
{
    for (int i = 0; i < SHAPES; i++) {
        brine_shape_destroy(shapes[i]);
    }
}

static brine_floater random_body(brine_shape *shapes[SHAPES], int index)
{
    uint64_t seed = (uint64_t)index;
    brine_floater body = make_floater(shapes[index % SHAPES], random_between(&seed, 100, 1500));
    body.detail = index % 2;
    double square = 0;
    for (int i = 0; i < 4; i++) {
        body.rotation[i] = (float)random_between(&seed, -1, 1);
        square += body.rotation[i] * body.rotation[i];
    }
    for (int i = 0; i < 4; i++) {
        body.rotation[i] = (float)(body.rotation[i] / sqrt(square));
    }
    for (int i = 0; i < 3; i++) {
        body.position[i] = random_between(&seed, -1, 1) * (i == 1 ? 1.5 : 500);
        body.velocity[i] = (float)random_between(&seed, -3, 3);
        body.angular_velocity[i] = (float)random_between(&seed, -1, 1);
        body.mass.center[i] += (float)random_between(&seed, -0.2, 0.2);
    }
    return body;
}

/* The largest difference in force or torque, against the body's buoyancy and size. */
static double difference(const brine_floater *body, const brine_forces *a, const brine_forces *b)
{
    const brine_shape_info *info = brine_shape_get_info(body->shape);
    double worst = 0;
    for (int i = 0; i < 3; i++) {
        worst = fmax(worst, fabsf(a->force[i] - b->force[i]));
        worst = fmax(worst, fabsf(a->torque[i] - b->torque[i]) / info->radius);
    }
    return worst / (WATER * BRINE_GRAVITY * info->volume);
}

START_TEST(every_instruction_set_agrees_with_the_scalar_one)
{
    allocation_log log = {0};
    brine_shape *shapes[SHAPES];
    make_shapes(shapes, &log);
    tank scalar = open_tank_on(rough_sea(), BRINE_ISA_SCALAR);
    for (brine_isa isa = BRINE_ISA_SCALAR + 1; isa < BRINE_ISA_COUNT; isa++) {
        if (!brine_isa_available(isa)) {
            continue;
        }
        tank vector = open_tank_on(rough_sea(), isa);
        double worst = 0;
        for (int i = 0; i < BODIES; i++) {
            brine_floater body = random_body(shapes, i);
            const brine_forces wanted = forces_on(&scalar, &body, 0.02);
            const brine_forces got = forces_on(&vector, &body, 0.02);
            worst = fmax(worst, difference(&body, &wanted, &got));
        }
        assert_near(worst, 0, 2e-3);
        close_tank(&vector);
    }
    close_tank(&scalar);
    destroy_shapes(shapes);
}
END_TEST

START_TEST(the_call_allocates_nothing)
{
    allocation_log log = {0};
    brine_shape *shapes[SHAPES];
    make_shapes(shapes, &log);
    const long allocations = log.made;
    tank water = open_tank(rough_sea());
    for (int i = 0; i < BODIES; i++) {
        brine_floater body = random_body(shapes, i);
        (void)forces_on(&water, &body, 0.02);
    }
    ck_assert_int_eq(log.made, allocations);
    close_tank(&water);
    destroy_shapes(shapes);
}
END_TEST

START_TEST(added_mass_and_damping_can_only_take_energy)
{
    allocation_log log = {0};
    brine_shape *shapes[SHAPES];
    make_shapes(shapes, &log);
    tank water = open_tank(rough_sea());
    uint64_t seed = 5;
    double least = 0;
    for (int i = 0; i < 400; i++) {
        brine_floater body = random_body(shapes, i);
        const brine_forces forces = forces_on(&water, &body, 0.02);
        double way[6];
        for (int j = 0; j < 6; j++) {
            way[j] = random_between(&seed, -1, 1);
        }
        double stored = 0;
        double lost = 0;
        for (int j = 0; j < 36; j++) {
            stored += way[j / 6] * forces.added_mass[j / 6][j % 6] * way[j % 6];
            lost += way[j / 6] * forces.damping[j / 6][j % 6] * way[j % 6];
        }
        least = isfinite(stored + lost) ? fmin(least, fmin(stored, lost)) : -HUGE_VAL;
    }
    assert_near(least, 0, 0);
    close_tank(&water);
    destroy_shapes(shapes);
}
END_TEST

START_TEST(a_position_may_be_measured_from_any_origin)
{
    allocation_log log = {0};
    brine_shape *shapes[SHAPES];
    make_shapes(shapes, &log);
    tank water = open_tank(rough_sea());
    brine_floater body = random_body(shapes, _i);
    brine_query_options options;
    brine_query_options_init(&options);
    options.origin[0] = 1e6;
    options.origin[1] = 5000;
    body.position[1] = -5000.25;
    brine_forces relative;
    assert_ok(brine_buoyancy(water.surface, &options, &body, 0.02f, &relative, NULL));
    body.position[0] += 1e6;
    body.position[1] += 5000;
    brine_query_options_init(&options);
    brine_forces absolute;
    assert_ok(brine_buoyancy(water.surface, &options, &body, 0.02f, &absolute, NULL));
    assert_near(difference(&body, &relative, &absolute), 0, 1e-4);
    assert_near(absolute.center_of_buoyancy[1] - relative.center_of_buoyancy[1], 5000, 1e-4);
    close_tank(&water);
    destroy_shapes(shapes);
}
END_TEST

static void assert_refused(const brine_surface *surface, brine_floater *body, float step,
                           brine_status status, const char *cause)
{
    brine_forces forces = {0};
    brine_error error;
    ck_assert_int_eq(brine_buoyancy(surface, NULL, body, step, &forces, &error), status);
    assert_mentions(error.message, cause);
    ck_assert_uint_eq(forces.size, 0);
}

START_TEST(bad_calls_are_refused_by_name_and_write_nothing)
{
    tank water = open_tank(calm_sea());
    brine_shape *shape = make_solid(brine_part_sphere(1));
    brine_floater good = make_floater(shape, 500);
    assert_refused(NULL, &good, 0.01f, BRINE_ERROR_ARGUMENT, "surface is NULL");
    assert_refused(water.surface, &good, -1, BRINE_ERROR_ARGUMENT, "step is -1");
    assert_refused(water.surface, &(brine_floater){0}, 0.01f, BRINE_ERROR_ARGUMENT, ".size");

    brine_floater bad[9] = {good, good, good, good, good, good, good, good, good};
    bad[0].position[1] = NAN;
    bad[1].velocity[2] = INFINITY;
    bad[2].other_torque[0] = NAN;
    bad[3].shape = NULL;
    bad[4].mass.mass = 0;
    bad[5].rotation[3] = 0;
    bad[6].detail = 7;
    bad[7].position[0] = 1e12;
    bad[8].foil_angles[1] = 400;
    const char *causes[] = {"position", "velocity", "other_torque", "shape",         "mass is 0",
                            "rotation", "detail",   "position[0]",  "foil_angles[1]"};
    for (int i = 0; i < 9; i++) {
        assert_refused(water.surface, &bad[i], 0.01f,
                       i < 3 ? BRINE_ERROR_NOT_FINITE : BRINE_ERROR_ARGUMENT, causes[i]);
    }

    brine_surface *heights;
    assert_ok(brine_surface_create(water.sea, NULL, &heights, NULL));
    assert_ok(brine_surface_update(heights, 0));
    assert_refused(heights, &good, 0.01f, BRINE_ERROR_LAYER, "LAYER");
    brine_surface_destroy(heights);
    brine_shape_destroy(shape);
    close_tank(&water);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_instruction_set_agrees_with_the_scalar_one);
    tcase_add_test(tests, the_call_allocates_nothing);
    tcase_add_test(tests, added_mass_and_damping_can_only_take_energy);
    tcase_add_loop_test(tests, a_position_may_be_measured_from_any_origin, 0, 2);
    tcase_add_test(tests, bad_calls_are_refused_by_name_and_write_nothing);
}
