/* What the renderer and the reference shaders share: the sky, the foam pattern and waterlines. */
#include "render/scenery.h"

enum {
    SIDE = BRINE_FOAM_PATTERN_SIDE,
    SKY_WIDTH = 72,
    SKY_HEIGHT = 16
};

static float pattern[SIDE][SIDE][4];
static float sky_map[SKY_HEIGHT][SKY_WIDTH][4];

START_TEST(a_threshold_on_the_foam_pattern_covers_just_that_much_and_the_pattern_tiles)
{
    assert_ok(brine_foam_pattern_paint(NULL, &pattern[0][0][0], NULL));
    for (int channel = 0; channel < 4; channel++) {
        double tenths[11] = {0};
        double inner_step = 0.0;
        double seam_steps[2] = {0.0, 0.0};
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                const float value = pattern[row][column][channel];
                tenths[(int)(10.0f * value)] += 1.0 / (SIDE * SIDE);
                inner_step += fabsf(value - pattern[row][column ^ 1][channel]) / SIDE;
            }
            seam_steps[0] += fabsf(pattern[row][0][channel] - pattern[row][SIDE - 1][channel]);
            seam_steps[1] += fabsf(pattern[0][row][channel] - pattern[SIDE - 1][row][channel]);
        }
        for (int tenth = 0; tenth < 10; tenth++) {
            assert_near(tenths[tenth], 0.1, 0.002);
        }
        ck_assert_double_lt(fmax(seam_steps[0], seam_steps[1]), 1.4 * inner_step);
    }
}
END_TEST

START_TEST(a_clear_sky_is_blue_overhead_and_brightest_toward_the_sun)
{
    const brine_sky sky = {.sun_direction = 92.5f, .sun_elevation = 30.0f};
    assert_ok(brine_sky_paint(&sky, NULL, SKY_WIDTH, SKY_HEIGHT, &sky_map[0][0][0], NULL));
    const int row = (int)(sqrt(0.5) * SKY_HEIGHT);
    int brightest = 0;
    for (int column = 0; column < SKY_WIDTH; column++) {
        brightest = sky_map[row][column][0] > sky_map[row][brightest][0] ? column : brightest;
    }
    assert_near((brightest + 0.5) * 360.0 / SKY_WIDTH, 92.5, 1e-9);
    ck_assert_float_gt(sky_map[SKY_HEIGHT - 1][0][2], 3.0f * sky_map[SKY_HEIGHT - 1][0][0]);
}
END_TEST

START_TEST(clouds_dim_the_sun_and_a_low_sun_is_redder)
{
    brine_light noon;
    brine_light dusk;
    brine_light storm;
    assert_ok(brine_sky_light(&(brine_sky){90.0f, 60.0f, 0.0f}, &noon, NULL));
    assert_ok(brine_sky_light(&(brine_sky){90.0f, 2.0f, 0.0f}, &dusk, NULL));
    assert_ok(brine_sky_light(&(brine_sky){90.0f, 60.0f, 1.0f}, &storm, NULL));
    assert_near(noon.sun[0], 0.0, 1e-6);
    assert_near(noon.sun[2], 0.5, 1e-6);
    ck_assert_float_gt(dusk.sun_color[0] / dusk.sun_color[2],
                       2.0f * noon.sun_color[0] / noon.sun_color[2]);
    ck_assert_float_lt(storm.sun_color[1], 0.3f * noon.sun_color[1]);
    ck_assert_float_lt(storm.visibility, noon.visibility);
}
END_TEST

static double distance_to(const brine_waterline *waterline, double x, double z)
{
    double distance = -INFINITY;
    for (int i = 0; i < BRINE_WATERLINE_SIDES; i++) {
        const float *side = waterline->sides[i];
        distance = fmax(distance, side[0] * (x - waterline->center[0]) +
                                      side[1] * (z - waterline->center[1]) - side[2]);
    }
    return distance;
}

START_TEST(a_turned_box_has_its_own_outline_for_a_waterline)
{
    const water calm = make_water(small_sea(0.0f), BRINE_LAYER_DISPLACEMENT);
    brine_model_vertex vertices[3 * BOX_TRIANGLES];
    brine_model box = make_box(vertices, 10.0f, 2.0f, 3.0f);
    const double turn = 0.5;
    box.position[0] = 1e7 + 4.0;
    box.rotation[1] = (float)sin(turn / 2.0);
    box.rotation[3] = (float)cos(turn / 2.0);
    brine_waterline waterline;
    assert_ok(brine_model_waterline(&box, calm.surface, (double[]){1e7, 0, 0}, &waterline, NULL));

    assert_near(waterline.width, 3.0, 1e-4);
    assert_near(waterline.radius, hypot(5.0, 1.5), 1e-4);
    assert_near(waterline.color[0], 0.9, 1e-4);
    assert_near(distance_to(&waterline, 4.0 + 7.0 * cos(turn), -7.0 * sin(turn)), 2.0, 1e-4);
    assert_near(distance_to(&waterline, 4.0 + 2.5 * sin(turn), 2.5 * cos(turn)), 1.0, 1e-4);

    for (int side = -1; side <= 1; side += 2) {
        box.position[1] = 1.01 * side;
        assert_ok(brine_model_waterline(&box, calm.surface, box.position, &waterline, NULL));
        ck_assert_float_eq(waterline.radius, 0.0f);
    }
    free_water(calm);
}
END_TEST

/* A box in a raft: its size, its middle, and its turn about y. */
typedef struct timber {
    float size[3];
    float middle[3];
    double turn;
} timber;

/* From (x, z) in the raft to the nearest side of a timber that crosses the water; below 0 inside.
 */
static double distance_to_timbers(const timber *timbers, int count, double x, double z)
{
    double nearest = INFINITY;
    for (const timber *one = timbers; one < timbers + count; one++) {
        const double from[2] = {x - one->middle[0], z - one->middle[2]};
        const double along = fabs(from[0] * cos(one->turn) - from[1] * sin(one->turn));
        const double across = fabs(from[0] * sin(one->turn) + from[1] * cos(one->turn));
        if (fabsf(one->middle[1]) < one->size[1] / 2) {
            nearest = fmin(nearest, fmax(along - one->size[0] / 2, across - one->size[2] / 2));
        }
    }
    return nearest;
}

static size_t find_waterlines(const timber *timbers, int count, double turn, size_t capacity,
                              brine_waterline *waterlines)
{
    static brine_model_vertex vertices[400][3 * BOX_TRIANGLES];
    for (int index = 0; index < count; index++) {
        const timber *one = &timbers[index];
        make_box(vertices[index], one->size[0], one->size[1], one->size[2]);
        for (int corner = 0; corner < 3 * BOX_TRIANGLES; corner++) {
            float *place = vertices[index][corner].position;
            const double x = place[0] * cos(one->turn) + place[2] * sin(one->turn);
            place[2] =
                one->middle[2] + (float)(place[2] * cos(one->turn) - place[0] * sin(one->turn));
            place[1] += one->middle[1];
            place[0] = one->middle[0] + (float)x;
        }
    }
    const brine_model raft = {vertices[0],
                              (size_t)count * BOX_TRIANGLES,
                              {0},
                              {0, (float)sin(turn / 2), 0, (float)cos(turn / 2)}};
    const water calm = make_water(small_sea(0.0f), BRINE_LAYER_DISPLACEMENT);
    size_t found;
    assert_ok(brine_model_waterlines(&raft, calm.surface, raft.position, waterlines, capacity,
                                     &found, NULL));
    free_water(calm);
    return found;
}

START_TEST(a_waterline_of_any_shape_has_outlines_that_hold_it_and_leave_out_open_water)
{
    static struct {
        size_t outlines; /* 0 for any number. */
        int count;
        timber timbers[24];
    } rafts[] = {
        /* A catamaran with a deck, and a trimaran. */
        {2, 3, {{{12, 2, 1}, {0, 0, -3}}, {{12, 2, 1}, {0, 0, 3}}, {{6, 0.2f, 6}, {0, 1, 0}}}},
        {3, 3, {{{12, 2, 2}}, {{7, 1, 0.5f}, {-1, 0, -4}}, {{7, 1, 0.5f}, {-1, 0, 4}}}},
        /* Two columns on a sunken pontoon, a triangle of logs, and a ring. */
        {2, 3, {{{12, 1, 3}, {0, -2, 0}}, {{2, 4, 2}, {-4, 0, 0}}, {{2, 4, 2}, {4, 0, 0}}}},
        {0,
         3,
         {{{10, 1, 0.6f}, {0, 0, -4.33f}},
          {{10, 1, 0.6f}, {2.5f, 0, 0}, M_PI / 3},
          {{10, 1, 0.6f}, {-2.5f, 0, 0}, -M_PI / 3}}},
        {0, 24}};
    for (int index = 0; index < 24; index++) {
        const double around = 2 * M_PI * index / 24;
        rafts[4].timbers[index] = (timber){
            {1, 1, 1.5f}, {(float)(5 * cos(around)), 0, (float)(-5 * sin(around))}, around};
    }
    const double turn = 0.5;
    brine_waterline waterlines[BRINE_MAX_WATERLINES];
    const size_t count =
        find_waterlines(rafts[_i].timbers, rafts[_i].count, turn, BRINE_MAX_WATERLINES, waterlines);
    ck_assert(count == rafts[_i].outlines || rafts[_i].outlines == 0);
    /* Convex hulls are exact. Other shapes are cut on a grid of 32 cells, which are 0.35 m here. */
    const double cell_size = rafts[_i].outlines > 0 ? 0.005 : 0.35;
    double held = -INFINITY;
    double left_out = INFINITY;
    for (int place = 0; place < 100 * 100; place++) {
        const div_t cell = div(place, 100);
        const double x = 0.14 * cell.quot - 7;
        const double z = 0.14 * cell.rem - 7;
        double distance = INFINITY;
        for (size_t index = 0; index < count; index++) {
            distance = fmin(distance, distance_to(&waterlines[index], x * cos(turn) + z * sin(turn),
                                                  z * cos(turn) - x * sin(turn)));
        }
        const double truth = distance_to_timbers(rafts[_i].timbers, rafts[_i].count, x, z);
        held = truth < 0 ? fmax(held, distance) : held;
        left_out = truth > 2 * cell_size ? fmin(left_out, distance) : left_out;
    }
    ck_assert_double_lt(held, cell_size / 2);
    ck_assert_double_gt(left_out, 0);
    ck_assert_uint_eq(find_waterlines(rafts[_i].timbers, rafts[_i].count, turn, 2, waterlines), 2);
}
END_TEST

/* A catamaran of 12 m in slices of 6 cm, so that the water cuts 3,200 triangles. */
START_TEST(a_finely_cut_model_has_the_same_outlines_to_within_a_cell)
{
    timber slices[400];
    for (int index = 0; index < 400; index++) {
        slices[index] = (timber){{0.06f, 2, 1},
                                 {0.06f * (float)(index % 200) - 5.97f, 0, index < 200 ? -3 : 3}};
    }
    brine_waterline waterlines[BRINE_MAX_WATERLINES];
    ck_assert_uint_eq(find_waterlines(slices, 400, 0, BRINE_MAX_WATERLINES, waterlines), 2);
    for (int hull = 0; hull < 2; hull++) {
        const brine_waterline *line = &waterlines[hull];
        assert_near(line->center[1], hull == 0 ? -3 : 3, 1e-3);
        assert_near(line->width, 1, 1e-3);
        assert_near(distance_to(line, -7, line->center[1]), 1, 12.0 / 29);
        assert_near(distance_to(line, 7, line->center[1]), 1, 12.0 / 29);
    }
}
END_TEST

START_TEST(an_open_boat_with_thick_sides_has_one_outline)
{
    const timber punt[] = {{{6, 0.1f, 2}, {0, -0.5f, 0}},
                           {{6, 1, 0.2f}, {0, 0, -0.9f}},
                           {{6, 1, 0.2f}, {0, 0, 0.9f}},
                           {{0.2f, 1, 2}, {-2.9f, 0, 0}},
                           {{0.2f, 1, 2}, {2.9f, 0, 0}}};
    brine_waterline waterlines[BRINE_MAX_WATERLINES];
    ck_assert_uint_eq(find_waterlines(punt, 5, 1, BRINE_MAX_WATERLINES, waterlines), 1);
    assert_near(distance_to(waterlines, 0, 0), -1, 1e-4);
}
END_TEST

START_TEST(bad_inputs_are_refused_by_name)
{
    brine_error error;
    brine_light light;
    ck_assert_int_eq(brine_sky_light(&(brine_sky){0, 91, 0}, &light, &error), BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, "sky.sun_elevation is 91");
    ck_assert_int_eq(brine_sky_light(&(brine_sky){0, 9, NAN}, &light, &error),
                     BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, "sky.cloud_cover");
    ck_assert_int_eq(brine_sky_paint(&(brine_sky){0}, NULL, 0, 1, sky_map[0][0], &error),
                     BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, "width is 0");
    ck_assert_int_eq(brine_foam_pattern_paint(&(brine_jobs){0}, pattern[0][0], &error),
                     BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, "jobs.threads");
    ck_assert_int_eq(brine_model_waterline(NULL, NULL, NULL, NULL, &error), BRINE_ERROR_ARGUMENT);
    const water calm = make_water(small_sea(0.0f), BRINE_LAYER_DISPLACEMENT);
    const brine_model empty = {.rotation = {0, 0, 0, 1}};
    size_t count;
    ck_assert_int_eq(brine_model_waterlines(&empty, calm.surface, empty.position,
                                            &(brine_waterline){0}, 0, &count, &error),
                     BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, "capacity is 0");
    free_water(calm);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests,
                   a_threshold_on_the_foam_pattern_covers_just_that_much_and_the_pattern_tiles);
    tcase_add_test(tests, a_clear_sky_is_blue_overhead_and_brightest_toward_the_sun);
    tcase_add_test(tests, clouds_dim_the_sun_and_a_low_sun_is_redder);
    tcase_add_test(tests, a_turned_box_has_its_own_outline_for_a_waterline);
    tcase_add_loop_test(
        tests, a_waterline_of_any_shape_has_outlines_that_hold_it_and_leave_out_open_water, 0, 5);
    tcase_add_test(tests, a_finely_cut_model_has_the_same_outlines_to_within_a_cell);
    tcase_add_test(tests, an_open_boat_with_thick_sides_has_one_outline);
    tcase_add_test(tests, bad_inputs_are_refused_by_name);
}
