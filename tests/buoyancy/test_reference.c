/* Against the tank, theory and boundary elements, from the outside reference data. */
#include "buoyancy/response.h"

#include <stdio.h>

enum {
    MAX_ROWS = 64,
    MAX_COLUMNS = 4
};

/* Reads the rows of numbers in a file of motion data, and returns how many there are. */
static int read_table(const char *name, double rows[MAX_ROWS][MAX_COLUMNS])
{
    char line[512];
    (void)snprintf(line, sizeof line, "%s/motion/%s", BRINE_REFERENCE_DATA, name);
    FILE *file = fopen(line, "r");
    ck_assert_ptr_nonnull(file);
    int count = 0;
    while (count < MAX_ROWS && fgets(line, sizeof line, file) != NULL) {
        char *next = line;
        for (int column = 0; column < MAX_COLUMNS; column++) {
            rows[count][column] = strtod(next + (*next == ','), &next);
        }
        count += line[0] >= '0' && line[0] <= '9';
    }
    (void)fclose(file);
    ck_assert_int_gt(count, 10);
    return count;
}

/* Writes the time and height of the first `wanted` extrema, by a parabola through each. */
static void find_extrema(double track[][MAX_COLUMNS], int count, double extrema[][2], int wanted)
{
    int found = 0;
    for (int i = 1; i + 1 < count && found < wanted; i++) {
        const double before = track[i][1] - track[i - 1][1];
        const double after = track[i + 1][1] - track[i][1];
        if (before * after < 0) {
            const double shift = 0.5 * (before + after) / (before - after);
            extrema[found][0] = track[i][0] + shift * (track[i + 1][0] - track[i][0]);
            extrema[found++][1] = track[i][1] + 0.25 * shift * (before + after);
        }
    }
    ck_assert_int_eq(found, wanted);
}

/* The same tank's drop of 150 mm, from just clear of the water, as parts of the drop. */
static const double HIGH_DROP_EXTREMA[3] = {-0.858, 0.670, -0.489};

START_TEST(a_dropped_sphere_follows_the_tank)
{
    const bool high = _i >= 4;
    const double drop = high ? 0.15 : 0.03;
    static double track[MAX_ROWS * 8][MAX_COLUMNS];
    double measured[4][2] = {{0}};
    double found[4][2] = {{0}};
    find_extrema(track, read_table("sphere_decay.csv", track), measured, 4);

    brine_sea_desc sea = calm_sea();
    sea.water_density = 998.2f;
    tank water = open_tank(sea);
    brine_shape *shape = make_solid(brine_part_sphere(0.15f));
    brine_floater sphere = make_floater(shape, 7.056 / brine_shape_get_info(shape)->volume);
    sphere.detail = _i % 2;
    sphere.position[1] = drop;
    const int rate = _i % 4 < 2 ? 240 : 60;
    for (int tick = 0; tick < 2 * rate; tick++) {
        track[tick][0] = water.time / 0.7561;
        track[tick][1] = sphere.position[1] / drop;
        step_host(&water, &sphere, 1.0 / rate);
    }
    find_extrema(track, 2 * rate, found, 4);
    assert_near((found[3][0] - found[0][0]) / (measured[3][0] - measured[0][0]), 1, 0.05);
    for (int i = 0; i < 3; i++) {

        assert_near(found[i][1], high ? HIGH_DROP_EXTREMA[i] : measured[i][1], 0.06);
    }
    brine_shape_destroy(shape);
    close_tank(&water);
}
END_TEST

START_TEST(a_sphere_heaves_as_boundary_elements_say)
{
    double rows[MAX_ROWS][MAX_COLUMNS];
    const int count = read_table("sphere_response.csv", rows);
    brine_shape *shape = make_solid(brine_part_sphere(5));
    for (int i = 0; i < count; i++) {
        const response found = respond(make_floater(shape, WATER / 2), 0.03, rows[i][0], 10);
        assert_near(found.heave, rows[i][1], 0.2);
    }
    brine_shape_destroy(shape);
}
END_TEST

START_TEST(a_hemisphere_has_hulmes_coefficients_at_its_natural_frequency)
{
    double rows[MAX_ROWS][MAX_COLUMNS];
    const int count = read_table("hemisphere_coefficients.csv", rows);
    const double radius = pow(10, _i - 1);
    tank water = open_tank(calm_sea());
    brine_shape *shape = make_solid(brine_part_sphere((float)radius));
    brine_floater sphere = make_floater(shape, WATER / 2);
    const brine_forces forces = forces_on(&water, &sphere, 1e-3);
    const double added = forces.added_mass[1][1] / sphere.mass.mass;
    const double ka = 1.5 / (1 + added);
    int row = 1;
    while (row + 1 < count && rows[row][0] < ka) {
        row++;
    }
    const double part = (ka - rows[row - 1][0]) / (rows[row][0] - rows[row - 1][0]);
    const double damping =
        forces.damping[1][1] / sphere.mass.mass / sqrt(ka * BRINE_GRAVITY / radius);
    assert_near(added / brine_lerp(rows[row - 1][1], rows[row][1], part), 1, 0.1);
    assert_near(damping / brine_lerp(rows[row - 1][2], rows[row][2], part), 1, 0.15);
    brine_shape_destroy(shape);
    close_tank(&water);
}
END_TEST

void add_tests(TCase *tests)
{
    require_reference_data();
    tcase_add_loop_test(tests, a_dropped_sphere_follows_the_tank, 0, 8);
    tcase_add_test(tests, a_sphere_heaves_as_boundary_elements_say);
    tcase_add_loop_test(tests, a_hemisphere_has_hulmes_coefficients_at_its_natural_frequency, 0, 4);
}
