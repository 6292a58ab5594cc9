/* Inertias are built from known axes and moments, which must then be found again. */
#include "base/vector.h"
#include "hull/shapes.h"

#include <float.h>

enum {
    TRIALS = 2000
};

typedef struct principal {
    float rotation[4];
    float moments[3];
} principal;

static vec3 column_of(const mat3 *matrix, int column)
{
    return vec3_of(matrix->row[0].at[column], matrix->row[1].at[column], matrix->row[2].at[column]);
}

static brine_mass mass_of(const principal *axes)
{
    const mat3 turn = mat3_of_quaternion(axes->rotation);
    mat3 tensor = {0};
    for (int axis = 0; axis < 3; axis++) {
        mat3_add_outer(&tensor, column_of(&turn, axis), column_of(&turn, axis),
                       axes->moments[axis]);
    }
    brine_mass mass = {.mass = 1};
    for (int row = 0; row < 3; row++) {
        vec3_store(mass.inertia[row], tensor.row[row]);
    }
    return mass;
}

static principal principal_of(const brine_mass *mass)
{
    principal found;
    brine_error error;
    ck_assert_msg(brine_mass_principal_axes(mass, found.rotation, found.moments, &error) ==
                      BRINE_OK,
                  "%s", error.message);
    return found;
}

/* At any attitude and scale, with each moment up to `spread` times another. */
static principal random_axes(uint64_t *seed, double spread)
{
    principal axes;
    const double scale = pow(10, random_between(seed, -20, 20));
    for (int i = 0; i < 4; i++) {
        axes.rotation[i] = (float)random_between(seed, -1, 1);
    }
    for (int axis = 0; axis < 3; axis++) {
        axes.moments[axis] = (float)(scale * pow(spread, random_between(seed, 0, 1)));
    }
    return axes;
}

static void assert_rebuilds(const principal *found, const brine_mass *mass)
{
    const brine_mass rebuilt = mass_of(found);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            const double scale = sqrt((double)mass->inertia[i][i] * mass->inertia[j][j]);
            assert_near(rebuilt.inertia[i][j], mass->inertia[i][j], 3e-4 * scale);
        }
    }
    assert_near(hypot(vec3_length(vec3_load(found->rotation)), found->rotation[3]), 1, 1e-6);
}

START_TEST(the_axes_and_moments_rebuild_the_inertia)
{
    static const double SPREADS[] = {1, 1.0003, 1.01, 10, 1e5};
    uint64_t seed = 1 + (uint64_t)_i;
    for (int trial = 0; trial < TRIALS; trial++) {
        const principal given = random_axes(&seed, SPREADS[_i]);
        const brine_mass mass = mass_of(&given);
        const principal found = principal_of(&mass);
        assert_rebuilds(&found, &mass);
    }
}
END_TEST

START_TEST(a_diagonal_inertia_needs_no_rotation)
{
    for (int digits = 0; digits < 27; digits++) {
        const int moments[3] = {1 + digits % 3, 1 + digits / 3 % 3, 1 + digits / 9};
        const principal given = {{0, 0, 0, 1},
                                 {(float)moments[0], (float)moments[1], (float)moments[2]}};
        const brine_mass mass = mass_of(&given);
        const principal found = principal_of(&mass);
        for (int axis = 0; axis < 3; axis++) {
            ck_assert_float_eq(found.rotation[axis], 0);
            ck_assert_float_eq(found.moments[axis], given.moments[axis]);
        }
        ck_assert_float_eq(found.rotation[3], 1);
    }
}
END_TEST

/* The other orderings are a quarter turn about an axis away, or a third about a diagonal, or
 * further. */
START_TEST(no_other_ordering_of_the_axes_is_nearer_the_shapes)
{
    uint64_t seed = 11;
    for (int trial = 0; trial < TRIALS; trial++) {
        const principal given = random_axes(&seed, 10);
        const brine_mass mass = mass_of(&given);
        const principal found = principal_of(&mass);
        const double w = found.rotation[3];
        double sum = w;
        for (int axis = 0; axis < 3; axis++) {
            ck_assert_double_le((w + fabsf(found.rotation[axis])) * M_SQRT1_2, w + 1e-6);
            sum += fabsf(found.rotation[axis]);
        }
        ck_assert_double_le(sum / 2, w + 1e-6);
    }
}
END_TEST

START_TEST(a_body_of_revolution_takes_the_shortest_turn_to_its_axis)
{
    uint64_t seed = 12;
    for (int trial = 0; trial < TRIALS; trial++) {
        principal given = random_axes(&seed, 1);
        given.moments[0] *= trial % 2 == 0 ? 0.2f : 1.8f;
        const brine_mass mass = mass_of(&given);
        const principal found = principal_of(&mass);
        assert_rebuilds(&found, &mass);

        const mat3 turn = mat3_of_quaternion(given.rotation);
        const vec3 axis = column_of(&turn, 0);
        const double cosine = fmax(fmax(fabs(axis.at[0]), fabs(axis.at[1])), fabs(axis.at[2]));
        assert_near(found.rotation[3], cos(acos(fmin(cosine, 1)) / 2), 1e-4);
    }
}
END_TEST

START_TEST(a_turned_box_has_its_own_axes_and_moments)
{
    brine_part box = brine_part_box(3, 1, 2);
    turn_about(box.rotation, _i, 25);
    brine_shape *shape = make_solid(box);
    const brine_mass mass = mass_of_density(shape, 500);
    const principal found = principal_of(&mass);
    for (int i = 0; i < 4; i++) {
        assert_near(found.rotation[i], box.rotation[i], 1e-4);
    }
    assert_near(found.moments[0], 3000.0 * (1 + 4) / 12, 0.1);
    assert_near(found.moments[1], 3000.0 * (9 + 4) / 12, 0.1);
    assert_near(found.moments[2], 3000.0 * (9 + 1) / 12, 0.1);
    brine_shape_destroy(shape);
}
END_TEST

static const struct {
    float inertia[3][3];
    const char *message;
} IMPOSSIBLE[] = {
    {{{1, 0, 0}, {0, 1, NAN}, {0, 0, 1}}, "mass.inertia[1][2] is nan; it must be finite"},
    {{{INFINITY, 0, 0}, {0, 1, 0}, {0, 0, 1}}, "mass.inertia[0][0] is inf; it must be finite"},
    {{{1, 0, 0}, {0, 0, 0}, {0, 0, 1}}, "mass.inertia[1][1] is 0; it must be positive"},
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, -2}}, "mass.inertia[2][2] is -2; it must be positive"},
    {{{1, 0.5f, 0}, {0, 1, 0}, {0, 0, 1}}, "[0][1] is 0.5 but [1][0] is 0; it must be symmetric"},
    {{{1, 0, 1}, {0, 1, 0}, {1, 0, 1}}, "positive definite"},
    {{{1, 2, 2}, {2, 1, 2}, {2, 2, 1}}, "positive definite"},
    {{{FLT_MAX, 1e38f, 0}, {1e38f, FLT_MAX, 0}, {0, 0, 1}}, "a principal moment"},
};

START_TEST(an_impossible_inertia_is_refused_with_its_cause)
{
    brine_mass mass = {.mass = 1};
    memcpy(mass.inertia, IMPOSSIBLE[_i].inertia, sizeof mass.inertia);
    principal found = {0};
    brine_error error;
    ck_assert_int_eq(brine_mass_principal_axes(&mass, found.rotation, found.moments, &error),
                     BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, IMPOSSIBLE[_i].message);
    ck_assert(found.rotation[3] == 0 && found.moments[0] == 0);
}
END_TEST

START_TEST(a_null_argument_is_refused_by_name)
{
    static const char *const MESSAGES[] = {"mass is NULL", "rotation is NULL", "moments is NULL"};
    principal axes = {{0, 0, 0, 1}, {1, 1, 1}};
    const brine_mass mass = mass_of(&axes);
    brine_error error;
    ck_assert_int_eq(brine_mass_principal_axes(_i == 0 ? NULL : &mass,
                                               _i == 1 ? NULL : axes.rotation,
                                               _i == 2 ? NULL : axes.moments, &error),
                     BRINE_ERROR_ARGUMENT);
    assert_mentions(error.message, MESSAGES[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_axes_and_moments_rebuild_the_inertia, 0, 5);
    tcase_add_test(tests, a_diagonal_inertia_needs_no_rotation);
    tcase_add_test(tests, no_other_ordering_of_the_axes_is_nearer_the_shapes);
    tcase_add_test(tests, a_body_of_revolution_takes_the_shortest_turn_to_its_axis);
    tcase_add_loop_test(tests, a_turned_box_has_its_own_axes_and_moments, 0, 3);
    tcase_add_loop_test(tests, an_impossible_inertia_is_refused_with_its_cause, 0,
                        BRINE_COUNT_OF(IMPOSSIBLE));
    tcase_add_loop_test(tests, a_null_argument_is_refused_by_name, 0, 3);
}
