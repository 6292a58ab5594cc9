/* A body's mass, from its shape and from what its user knows. */
#include "base/desc.h"
#include "hull/check.h"
#include "hull/principal_axes.h"
#include "hull/shape.h"

#include <float.h>

/* A centre of mass or a gyradius may reach this many of the shape's lengths: masts, ballast keels
 * and cargo are seldom part of the hull. */
static const double MASS_REACH = 10.0;
/* The least gyradius, as a part of the least that the shape has as a uniform solid. */
static const double LEAST_GYRADIUS = 1e-3;
/* Moments or products of inertia that differ by this part of the moments are equal. */
static const double INERTIA_TOLERANCE = 1e-4;

void brine_mass_desc_init_sized(brine_mass_desc *desc, size_t size)
{
    const brine_mass_desc defaults = {0,
                                      BRINE_UNSET,
                                      BRINE_UNSET,
                                      {BRINE_UNSET, BRINE_UNSET, BRINE_UNSET},
                                      {BRINE_UNSET, BRINE_UNSET, BRINE_UNSET}};
    brine_desc_write(desc, size, &defaults, sizeof defaults);
}

static bool is_given(const float values[3])
{
    return values[0] != BRINE_UNSET || values[1] != BRINE_UNSET || values[2] != BRINE_UNSET;
}

/* Of the uniform solid, over its mass, m². */
static double solid_inertia(const brine_shape *shape, int row, int column)
{
    const vec3 *covariance = shape->moments.covariance.row;
    const int next = (row + 1) % 3;
    const int last = (row + 2) % 3;
    return row == column ? covariance[next].at[next] + covariance[last].at[last]
                         : -covariance[row].at[column];
}

static void gyradius_range(const brine_shape *shape, double *least, double *most)
{
    const double thinnest =
        BRINE_MIN(BRINE_MIN(solid_inertia(shape, 0, 0), solid_inertia(shape, 1, 1)),
                  solid_inertia(shape, 2, 2));
    *least = LEAST_GYRADIUS * sqrt(thinnest);
    *most = MASS_REACH * shape->bulk.length;
}

static brine_status check_weight(const brine_shape *shape, float mass, brine_error *error)
{
    const double volume = shape->info.volume;
    if (mass >= (float)(BRINE_MIN_DENSITY * volume) &&
        mass <= (float)(BRINE_MAX_DENSITY * volume)) {
        return BRINE_OK;
    }
    return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                      "mass is %.7g; for a shape of %.4g m³ it must be from %.4g to %.4g", mass,
                      volume, BRINE_MIN_DENSITY * volume, BRINE_MAX_DENSITY * volume);
}

static brine_status check_center(const brine_shape *shape, const char *field, const float center[3],
                                 brine_error *error)
{
    const double reach = MASS_REACH * shape->bulk.length;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(center[axis] - shape->info.centroid[axis]) <= reach)) {
            return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                              "%s[%d] is %.7g; for this shape it must be from %.4g to %.4g", field,
                              axis, center[axis], shape->info.centroid[axis] - reach,
                              shape->info.centroid[axis] + reach);
        }
    }
    return BRINE_OK;
}

static brine_status find_weight(const brine_shape *shape, const brine_mass_desc *desc, float *mass,
                                brine_error *error)
{
    if (desc->mass == BRINE_UNSET && desc->density == BRINE_UNSET) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT, "mass is missing; give it or density");
    }
    if (desc->mass != BRINE_UNSET && desc->density != BRINE_UNSET) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "mass and density are both given; give only one");
    }
    if (desc->density == BRINE_UNSET) {
        *mass = desc->mass;
        return check_weight(shape, *mass, error);
    }
    BRINE_TRY(brine_check_floats("", "density", &desc->density, 1, BRINE_MIN_DENSITY,
                                 BRINE_MAX_DENSITY, error));
    *mass = (float)(desc->density * shape->info.volume);
    return BRINE_OK;
}

brine_status brine_shape_mass(const brine_shape *shape, const brine_mass_desc *desc,
                              brine_mass *mass, brine_error *error)
{
    BRINE_REQUIRE(shape, error);
    BRINE_REQUIRE(desc, error);
    BRINE_REQUIRE(mass, error);
    brine_mass_desc given;
    brine_mass_desc_init(&given);
    BRINE_TRY(brine_desc_read(&given, sizeof given, desc, "brine_mass_desc", error));

    brine_mass found = {0};
    BRINE_TRY(find_weight(shape, &given, &found.mass, error));
    for (int row = 0; row < 3; row++) {
        const float center = given.center_of_mass[row];
        found.center[row] = center != BRINE_UNSET ? center : shape->bulk.centroid[row];
        for (int column = 0; column < 3; column++) {
            found.inertia[row][column] = (float)(found.mass * solid_inertia(shape, row, column));
        }
    }
    BRINE_TRY(check_center(shape, "center_of_mass", found.center, error));
    if (is_given(given.gyradius)) {
        double least;
        double most;
        gyradius_range(shape, &least, &most);
        memset(found.inertia, 0, sizeof found.inertia);
        for (int axis = 0; axis < 3; axis++) {
            if (given.gyradius[axis] == BRINE_UNSET) {
                given.gyradius[axis] = (float)sqrt(solid_inertia(shape, axis, axis));
            }
            found.inertia[axis][axis] = (float)(found.mass * brine_square(given.gyradius[axis]));
        }
        BRINE_TRY(brine_check_floats("", "gyradius", given.gyradius, 3, least, most, error));
    }
    *mass = found;
    return BRINE_OK;
}

/* Symmetric and positive definite, with gyradii in range. */
static bool is_inertia(const brine_shape *shape, const brine_mass *mass)
{
    double least;
    double most;
    gyradius_range(shape, &least, &most);
    vec3 rows[3];
    for (int axis = 0; axis < 3; axis++) {
        rows[axis] = vec3_scale(vec3_load(mass->inertia[axis]), 1.0 / mass->mass);
    }
    bool valid = vec3_dot(rows[0], vec3_cross(rows[1], rows[2])) > 0.0;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const double product = rows[i].at[i] * rows[j].at[j];
        valid = valid && rows[i].at[i] >= 0.99 * least * least &&
                rows[i].at[i] <= 1.01 * most * most && brine_square(rows[i].at[j]) < product &&
                brine_square(rows[i].at[j] - rows[j].at[i]) <= 1e-8 * product;
    }
    return valid;
}

brine_status brine_mass_check(const brine_shape *shape, const brine_mass *mass, brine_error *error)
{
    BRINE_REQUIRE(shape, error);
    BRINE_REQUIRE(mass, error);
    BRINE_TRY(check_weight(shape, mass->mass, error));
    BRINE_TRY(check_center(shape, "mass.center", mass->center, error));
    if (!is_inertia(shape, mass)) {
        double least;
        double most;
        gyradius_range(shape, &least, &most);
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "mass.inertia must be symmetric and positive definite, with gyradii from "
                          "%.4g to %.4g for this shape",
                          least, most);
    }
    return BRINE_OK;
}

static brine_status check_entries(const float inertia[3][3], brine_error *error)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (!isfinite(inertia[row][column])) {
                return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                                  "mass.inertia[%d][%d] is %g; it must be finite", row, column,
                                  inertia[row][column]);
            }
        }
        if (inertia[row][row] <= 0.0f) {
            return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                              "mass.inertia[%d][%d] is %.7g; it must be positive", row, row,
                              inertia[row][row]);
        }
    }
    return BRINE_OK;
}

/* Reads a symmetric, positive definite inertia, and evens out what rounding left between its two
 * halves. */
static brine_status read_inertia(const float inertia[3][3], mat3 *tensor, brine_error *error)
{
    BRINE_TRY(check_entries(inertia, error));
    vec3 *rows = tensor->row;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const double scale = sqrt((double)inertia[i][i] * inertia[j][j]);
        if (fabs((double)inertia[i][j] - inertia[j][i]) > INERTIA_TOLERANCE * scale) {
            return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                              "mass.inertia[%d][%d] is %.7g but [%d][%d] is %.7g; it must be "
                              "symmetric",
                              i, j, inertia[i][j], j, i, inertia[j][i]);
        }
        rows[i].at[i] = inertia[i][i];
        rows[i].at[j] = brine_lerp(inertia[i][j], inertia[j][i], 0.5);
        rows[j].at[i] = rows[i].at[j];
    }
    /* Sylvester's criterion: the leading minors are positive. */
    const vec3 minors = vec3_cross(rows[0], rows[1]);
    if (minors.at[2] <= 0.0 || vec3_dot(minors, rows[2]) <= 0.0) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "mass.inertia has products too large for its moments; it must be "
                          "positive definite");
    }
    return BRINE_OK;
}

/* A body with two equal moments, as a cylinder has, may take any pair of axes across the third.
 * This gives the axes that the shortest turn of the shape's own brings there. */
static mat3 axes_around(vec3 symmetry_axis)
{
    int nearest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (fabs(symmetry_axis.at[axis]) > fabs(symmetry_axis.at[nearest])) {
            nearest = axis;
        }
    }
    const vec3 target = vec3_scale(symmetry_axis, copysign(1.0, symmetry_axis.at[nearest]));
    vec3 halfway = target;
    halfway.at[nearest] += 1.0;
    mat3 axes;
    for (int axis = 0; axis < 3; axis++) {
        axes.row[axis] = vec3_scale(halfway, -target.at[axis] / halfway.at[nearest]);
        axes.row[axis].at[axis] += 1.0;
    }
    axes.row[nearest] = target;
    return axes;
}

static double trace_of(const mat3 *matrix)
{
    return matrix->row[0].at[0] + matrix->row[1].at[1] + matrix->row[2].at[2];
}

/* Of the 24 right-handed ways to order and direct three axes, the nearest to the shape's own: the
 * trace of a rotation grows as its angle shrinks. */
static mat3 nearest_ordering(const mat3 *axes)
{
    mat3 nearest = *axes;
    for (int x = 0; x < 6; x++) {
        for (int y = 0; y < 6; y++) {
            if (x % 3 == y % 3) {
                continue;
            }
            mat3 ordering;
            ordering.row[0] = vec3_scale(axes->row[x % 3], x < 3 ? 1.0 : -1.0);
            ordering.row[1] = vec3_scale(axes->row[y % 3], y < 3 ? 1.0 : -1.0);
            ordering.row[2] = vec3_cross(ordering.row[0], ordering.row[1]);
            if (trace_of(&ordering) > trace_of(&nearest)) {
                nearest = ordering;
            }
        }
    }
    return nearest;
}

/* As rows. */
static mat3 nearest_principal_axes(const mat3 *tensor)
{
    double moments[3];
    const mat3 axes = brine_principal_axes(tensor, moments);
    for (int axis = 0; axis < 3; axis++) {
        const double next = moments[(axis + 1) % 3];
        const double last = moments[(axis + 2) % 3];
        if (fabs(next - last) <= INERTIA_TOLERANCE * last) {
            return axes_around(axes.row[axis]);
        }
    }
    return nearest_ordering(&axes);
}

brine_status brine_mass_principal_axes(const brine_mass *mass, float rotation[4], float moments[3],
                                       brine_error *error)
{
    BRINE_REQUIRE(mass, error);
    BRINE_REQUIRE(rotation, error);
    BRINE_REQUIRE(moments, error);
    mat3 tensor;
    BRINE_TRY(read_inertia(mass->inertia, &tensor, error));
    const mat3 axes = nearest_principal_axes(&tensor);
    vec3 principal;
    for (int axis = 0; axis < 3; axis++) {
        principal.at[axis] = vec3_dot(axes.row[axis], mat3_apply(&tensor, axes.row[axis]));
        BRINE_TRY(brine_check_range("a principal moment of mass.inertia", principal.at[axis],
                                    FLT_TRUE_MIN, FLT_MAX, error));
    }
    vec3_store(moments, principal);

    /* The turn is under 63°, so w is never small. */
    const double w = 0.5 * sqrt(1.0 + trace_of(&axes));
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        rotation[i] = (float)((axes.row[j].at[k] - axes.row[k].at[j]) / (4.0 * w));
    }
    rotation[3] = (float)w;
    return BRINE_OK;
}
