/* How a shape resists a fluid that is all round it. Added mass is that of the ellipsoid with the
 * same moments (Lamb, Hydrodynamics, 6th edition, articles 114 and 115). */
#include "hull/principal_axes.h"
#include "hull/shape.h"

#include <float.h>

/* Turning about an axis shoves water aside if its pressure drag is this part of its rubbing. */
static const float ANGULAR = 0.005f;
/* Flow clings to a shape with no edge to leave from. This part of the drag gives a sphere its
 * coefficient of 0.2, as measured above a Reynolds number of 4e5. */
static const float ROUND_DRAG = 0.37f;

/* Carlson's elliptic integral R_D, by his duplication theorem. */
static double carlson_d(double x, double y, double z)
{
    double sum = 0.0;
    double weight = 3.0;
    for (int step = 0; step < 16; step++) {
        const double shift = sqrt(x * y) + sqrt(y * z) + sqrt(z * x);
        sum += weight / (sqrt(z) * (z + shift));
        weight *= 0.25;
        x = 0.25 * (x + shift);
        y = 0.25 * (y + shift);
        z = 0.25 * (z + shift);
    }
    return sum + weight / 3.0 * pow((x + y + 3.0 * z) / 5.0, -1.5);
}

static void find_added_mass(const double variances[3], double volume, float added_mass[6])
{
    double alpha[3]; /* Lamb's α₀, β₀ and γ₀, which add up to 2. */
    for (int i = 0; i < 3; i++) {
        alpha[i] = 2.0 / 3.0 * sqrt(variances[0] * variances[1] * variances[2]) *
                   carlson_d(variances[(i + 1) % 3], variances[(i + 2) % 3], variances[i]);
    }
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const double sum = variances[j] + variances[k];
        const double difference = variances[j] - variances[k];
        const double spread = alpha[k] - alpha[j];
        added_mass[i] = (float)(volume * alpha[i] / (alpha[j] + alpha[k]));
        added_mass[3 + i] = fabs(difference) < 1e-4 * sum
                                ? 0.0f
                                : (float)fabs(volume * difference * difference * spread /
                                              (2.0 * difference - sum * spread));
    }
}

/* Adds the drag on `area` m² at `arm` from the centroid, both in principal axes. */
static void add_element(brine_resistance *resistance, vec3 arm, vec3 normal, double area)
{
    const double pressure = 0.5 * (BRINE_FACING_PRESSURE + BRINE_LEE_SUCTION);
    for (int mode = 0; mode < 6; mode++) {
        vec3 axis = {{0}};
        axis.at[mode % 3] = 1.0;
        const vec3 velocity = mode < 3 ? axis : vec3_cross(axis, arm);
        const double across = fabs(vec3_dot(velocity, normal));
        const double speed = vec3_length(velocity);
        resistance->drag[mode] += (float)(0.5 * area * pressure * across * across * across);
        resistance->rubbing[mode] += (float)(0.5 * area * speed * speed * speed);
    }
}

static void add_box_elements(brine_resistance *resistance, const double variances[3], double volume)
{
    const vec3 sizes =
        vec3_of(sqrt(12.0 * variances[0]), sqrt(12.0 * variances[1]), sqrt(12.0 * variances[2]));
    const double box_volume = sizes.at[0] * sizes.at[1] * sizes.at[2];
    const double solidity = pow(fmin(volume / box_volume, 1.0), 2.0 / 3.0);
    for (int axis = 0; axis < 3; axis++) {
        /* By symmetry one element stands for both faces. It lies at their mean cubed distance. */
        vec3 arm = vec3_scale(sizes, 0.5 / cbrt(4.0));
        vec3 normal = {{0}};
        arm.at[axis] = 0.5 * sizes.at[axis];
        normal.at[axis] = 1.0;
        add_element(resistance, arm, normal, 2.0 * solidity * box_volume / sizes.at[axis]);
    }
}

brine_resistance brine_find_resistance(const brine_soup *surface, const brine_moments *moments)
{
    brine_resistance resistance = {0};
    double variances[3];
    const mat3 axes = brine_principal_axes(&moments->covariance, variances);
    for (int axis = 0; axis < 3; axis++) {
        vec3_store(resistance.axes[axis], axes.row[axis]);
    }
    find_added_mass(variances, moments->volume, resistance.added_mass);
    if (surface->count == 0) {
        add_box_elements(&resistance, variances, moments->volume);
    }
    for (size_t i = 0; i < surface->count; i++) {
        const brine_triangle *face = &surface->triangles[i];
        const vec3 area = mat3_apply(&axes, brine_triangle_normal(face));
        const vec3 arm =
            mat3_apply(&axes, vec3_sub(brine_triangle_middle(face), moments->centroid));
        add_element(&resistance, arm, vec3_unit(area), vec3_length(area));
    }
    resistance.edginess = ROUND_DRAG;
    for (int axis = 0; axis < 3; axis++) {
        const float ratio =
            resistance.drag[3 + axis] / fmaxf(resistance.rubbing[3 + axis], FLT_MIN);
        resistance.bluffness[axis] = ratio / ANGULAR;
        resistance.edginess += (1.0f - ROUND_DRAG) / 3.0f * fminf(ratio / ANGULAR, 1.0f);
    }
    for (int mode = 0; mode < 6; mode++) {
        resistance.drag[mode] *= resistance.edginess;
    }
    return resistance;
}
