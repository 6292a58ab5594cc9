/* The way that a steered propeller points, for its thrust and for its wash. */
#ifndef BRINE_BUOYANCY_STEERING_H
#define BRINE_BUOYANCY_STEERING_H

#include "base/simd.h"

/** Turns a `direction` in the shape about its −y, as a rudder turns. */
V_INLINE void steer_propeller(const vfloat direction[3], vfloat degrees, vfloat steered[3])
{
    vfloat sine;
    vfloat cosine;
    v_sincos(v_scale(degrees, 1.0f / 360), &sine, &cosine);
    steered[0] = v_mul_sub(direction[0], cosine, v_mul(direction[2], sine));
    steered[1] = direction[1];
    steered[2] = v_mul_add(direction[2], cosine, v_mul(direction[0], sine));
}

#endif
