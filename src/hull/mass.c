/* A body's mass, from its shape and from what its user knows. */
#include "base/desc.h"
#include "base/float_mode.h"
#include "hull/ballast.h"
#include "hull/check.h"
#include "hull/hydrostatics.h"
#include "hull/inertia.h"

/* A centre of mass or a gyradius may reach this many of the shape's lengths: masts, ballast keels
 * and cargo are seldom part of the hull. */
static const double MASS_REACH = 10.0;
/* The least gyradius, as a part of the least that the shape has as a uniform solid. */
static const double LEAST_GYRADIUS = 1e-3;
static const float SEA_WATER_DENSITY = 1025.0f;

void brine_mass_desc_init_sized(brine_mass_desc *desc, size_t size)
{
    const brine_mass_desc defaults = {.mass = BRINE_UNSET,
                                      .density = BRINE_UNSET,
                                      .center_of_mass = {BRINE_UNSET, BRINE_UNSET, BRINE_UNSET},
                                      .gyradius = {BRINE_UNSET, BRINE_UNSET, BRINE_UNSET},
                                      .waterline = BRINE_UNSET,
                                      .water_density = SEA_WATER_DENSITY};
    brine_desc_write(desc, size, &defaults, sizeof defaults);
}

static bool is_given(const float values[3])
{
    return values[0] != BRINE_UNSET || values[1] != BRINE_UNSET || values[2] != BRINE_UNSET;
}

/* An entry of the inertia tensor, over the mass, m². */
static double specific_inertia(const mat3 *spread, int row, int column)
{
    const vec3 *covariance = spread->row;
    const int next = (row + 1) % 3;
    const int last = (row + 2) % 3;
    return row == column ? covariance[next].at[next] + covariance[last].at[last]
                         : -covariance[row].at[column];
}

static void gyradius_range(const brine_shape *shape, double *least, double *most)
{
    double thinnest = HUGE_VAL;
    for (int axis = 0; axis < 3; axis++) {
        thinnest = brine_min(thinnest, specific_inertia(&shape->moments.covariance, axis, axis));
    }
    *least = LEAST_GYRADIUS * sqrt(thinnest);
    *most = MASS_REACH * shape->bulk.length;
}

static brine_status check_mass(const brine_shape *shape, float mass, brine_error *error)
{
    const double volume = shape->info.volume;
    if (mass >= (float)(BRINE_MIN_DENSITY * volume) &&
        mass <= (float)(BRINE_MAX_DENSITY * volume)) {
        return BRINE_OK;
    }
    return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                      "mass is %.7g; for a shape of %.4g m³ it must be from %.4g to %.4g. The "
                      "shape is %.4g m long: if that is wrong, scale it to metres",
                      mass, volume, BRINE_MIN_DENSITY * volume, BRINE_MAX_DENSITY * volume,
                      shape->bulk.length);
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

static brine_status check_given_once(const brine_mass_desc *desc, brine_error *error)
{
    const bool has_mass = desc->mass != BRINE_UNSET;
    const bool has_density = desc->density != BRINE_UNSET;
    if (has_mass + has_density + (desc->waterline != BRINE_UNSET) > 1) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT, "%s and %s are both given; give only one",
                          has_mass ? "mass" : "density",
                          has_mass && has_density ? "density" : "waterline");
    }
    return BRINE_OK;
}

/* The mass of the water that the shape displaces at its waterline, or else at a plausible one. */
static brine_status find_displaced_mass(const brine_shape *shape, const brine_mass_desc *desc,
                                        float *mass, brine_error *error)
{
    const brine_shape_info *info = &shape->info;
    const bool given = desc->waterline != BRINE_UNSET;
    if (info->triangle_count == 0) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "%s; a shape of placed points alone needs mass or density",
                          given ? "waterline is given" : "mass is missing");
    }
    if (given && !(desc->waterline > info->lowest[1] && desc->waterline <= info->highest[1])) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "waterline is %.7g; it must be on the hull, which spans y = %.7g to %.7g",
                          desc->waterline, info->lowest[1], info->highest[1]);
    }
    const double volume = given ? brine_upright_underbody(shape, desc->waterline).volume
                                : brine_plausible_displacement(shape);
    *mass = (float)(desc->water_density * volume);
    if (given && *mass < (float)(BRINE_MIN_DENSITY * info->volume)) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "waterline is %.7g, at which the hull displaces next to nothing",
                          desc->waterline);
    }
    return check_mass(shape, *mass, error);
}

static brine_status find_mass(const brine_shape *shape, const brine_mass_desc *desc, float *mass,
                              brine_error *error)
{
    BRINE_TRY(check_given_once(desc, error));
    BRINE_TRY(brine_check_floats("", "water_density", &desc->water_density, 1, 1.0,
                                 BRINE_MAX_DENSITY, error));
    if (desc->mass != BRINE_UNSET) {
        *mass = desc->mass;
        return check_mass(shape, *mass, error);
    }
    if (desc->density == BRINE_UNSET) {
        return find_displaced_mass(shape, desc, mass, error);
    }
    BRINE_TRY(brine_check_floats("", "density", &desc->density, 1, BRINE_MIN_DENSITY,
                                 BRINE_MAX_DENSITY, error));
    *mass = (float)(desc->density * shape->info.volume);
    return BRINE_OK;
}

static brine_stowage find_stowage(const brine_shape *shape, const brine_mass_desc *desc, float mass)
{
    const bool ballasted = desc->mass != BRINE_UNSET
                               ? shape->has_mesh && !is_given(desc->center_of_mass)
                               : desc->density == BRINE_UNSET;
    return ballasted ? brine_ballast(shape, (double)mass / desc->water_density)
                     : (brine_stowage){shape->moments.centroid, shape->moments.covariance};
}

brine_status brine_shape_mass(const brine_shape *shape, const brine_mass_desc *desc,
                              brine_mass *mass, brine_error *error)
{
    BRINE_IN_DEFAULT_MODE(brine_status, brine_shape_mass(shape, desc, mass, error));
    BRINE_REQUIRE(shape, error);
    BRINE_REQUIRE(desc, error);
    BRINE_REQUIRE(mass, error);
    brine_mass_desc given;
    brine_mass_desc_init(&given);
    BRINE_TRY(brine_desc_read(&given, sizeof given, desc, "brine_mass_desc", error));

    brine_mass found = {0};
    BRINE_TRY(find_mass(shape, &given, &found.mass, error));
    const brine_stowage stowage = find_stowage(shape, &given, found.mass);
    for (int row = 0; row < 3; row++) {
        const float center = given.center_of_mass[row];
        found.center[row] = center != BRINE_UNSET ? center : (float)stowage.center.at[row];
        for (int column = 0; column < 3; column++) {
            found.inertia[row][column] =
                (float)(found.mass * specific_inertia(&stowage.covariance, row, column));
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
                given.gyradius[axis] =
                    (float)sqrt(specific_inertia(&stowage.covariance, axis, axis));
            }
            found.inertia[axis][axis] = (float)(found.mass * brine_square(given.gyradius[axis]));
        }
        BRINE_TRY(brine_check_floats("", "gyradius", given.gyradius, 3, least, most, error));
    }
    *mass = found;
    return BRINE_OK;
}

/* Whether the inertia is symmetric and positive definite, with gyradii in range. */
static bool is_inertia(const brine_shape *shape, const brine_mass *mass)
{
    double least;
    double most;
    gyradius_range(shape, &least, &most);
    mat3 tensor;
    bool valid = brine_inertia_read(mass->inertia, &tensor, NULL) == BRINE_OK;
    for (int axis = 0; axis < 3; axis++) {
        const double square = (double)mass->inertia[axis][axis] / mass->mass;
        valid = valid && square >= 0.99 * least * least && square <= 1.01 * most * most;
    }
    return valid;
}

brine_status brine_mass_check(const brine_shape *shape, const brine_mass *mass, brine_error *error)
{
    BRINE_IN_DEFAULT_MODE(brine_status, brine_mass_check(shape, mass, error));
    BRINE_REQUIRE(shape, error);
    BRINE_REQUIRE(mass, error);
    BRINE_TRY(check_mass(shape, mass->mass, error));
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
