/* The principal axes of a symmetric tensor, such as a covariance or an inertia. */
#ifndef BRINE_HULL_PRINCIPAL_AXES_H
#define BRINE_HULL_PRINCIPAL_AXES_H

#include "base/vector.h"

/** Returns the axes as rows, right-handed, and writes the tensor's value along each, which is at
 *  least 1e-13 of their sum. Axes that it couples by under 1e-4 stay the shape's own, so that a
 *  cube's are square to its faces. */
mat3 brine_principal_axes(const mat3 *tensor, double values[3]);

#endif
