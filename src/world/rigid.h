/* Vectors and quaternions in single precision, for moving rigid bodies. */
#ifndef BRINE_WORLD_RIGID_H
#define BRINE_WORLD_RIGID_H

#include <math.h>

typedef struct float3 {
    float x;
    float y;
    float z;
} float3;

static inline float3 float3_load(const float from[3])
{
    return (float3){from[0], from[1], from[2]};
}

static inline void float3_store(float to[3], float3 a)
{
    to[0] = a.x;
    to[1] = a.y;
    to[2] = a.z;
}

static inline float3 float3_add(float3 a, float3 b)
{
    return (float3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline float3 float3_sub(float3 a, float3 b)
{
    return (float3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline float3 float3_scale(float3 a, float factor)
{
    return (float3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float float3_dot(float3 a, float3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float3 float3_cross(float3 a, float3 b)
{
    return (float3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/** Adds `a` to the three floats at `sum`. */
static inline void float3_accumulate(float sum[3], float3 a)
{
    float3_store(sum, float3_add(float3_load(sum), a));
}

/** `a`, shortened to `limit` if it is longer. It may be too long to square as a float. */
static inline float3 float3_limit(float3 a, float limit)
{
    const double square = (double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z;
    return square > (double)limit * limit ? float3_scale(a, (float)(limit / sqrt(square))) : a;
}

static inline float3 turn_by(float3 axis, float w, float3 a)
{
    const float3 twice = float3_scale(float3_cross(axis, a), 2.0f);
    return float3_add(float3_add(a, float3_scale(twice, w)), float3_cross(axis, twice));
}

/** From the axes of a body with the unit quaternion `rotation` to the world's. */
static inline float3 to_world(const float rotation[4], float3 a)
{
    return turn_by(float3_load(rotation), rotation[3], a);
}

static inline float3 to_body(const float rotation[4], float3 a)
{
    return turn_by(float3_load(rotation), -rotation[3], a);
}

/** How fast `rotation` changes under the angular velocity `spin`. */
static inline void rotation_rate(const float rotation[4], float3 spin, float rate[4])
{
    const float3 half = float3_scale(spin, 0.5f);
    const float3 axis = float3_load(rotation);
    float3_store(rate, float3_add(float3_scale(half, rotation[3]), float3_cross(half, axis)));
    rate[3] = -float3_dot(half, axis);
}

static inline float rotation_square(const float rotation[4])
{
    const float3 axis = float3_load(rotation);
    return float3_dot(axis, axis) + rotation[3] * rotation[3];
}

/** The angle (rad) times the axis of the turn from one rotation to another that is near it. */
static inline float3 rotation_difference(const float from[4], const float to[4])
{
    const float3 before = float3_load(from);
    const float3 after = float3_load(to);
    const float3 half =
        float3_add(float3_sub(float3_scale(after, from[3]), float3_scale(before, to[3])),
                   float3_cross(before, after));
    return float3_scale(half, float3_dot(before, after) + from[3] * to[3] < 0.0f ? -2.0f : 2.0f);
}

/** `rotation` must not be zero. */
static inline void rotation_normalize(float rotation[4])
{
    const float factor = 1.0f / sqrtf(rotation_square(rotation));
    for (int part = 0; part < 4; part++) {
        rotation[part] *= factor;
    }
}

/** Turns `rotation`, of nearly unit length, at `spin` for `seconds`. */
static inline void rotation_advance(float rotation[4], float3 spin, float seconds)
{
    /* The cosine of half the angle, and its sine over itself: by their series if it is small. */
    const float square = 0.25f * float3_dot(spin, spin) * seconds * seconds;
    float cosine = 1.0f - square * (1.0f / 2.0f - square * (1.0f / 24.0f));
    float sinc = 1.0f - square * (1.0f / 6.0f - square * (1.0f / 120.0f));
    if (square > 0.02f) {
        const float half = sqrtf(square);
        cosine = cosf(half);
        sinc = sinf(half) / half;
    }
    /* One Newton step toward unit length keeps rounding from adding up. */
    const float scale = 1.5f - 0.5f * rotation_square(rotation);
    float rate[4];
    rotation_rate(rotation, spin, rate);
    for (int part = 0; part < 4; part++) {
        rotation[part] = (rotation[part] * cosine + rate[part] * (sinc * seconds)) * scale;
    }
}

#endif
