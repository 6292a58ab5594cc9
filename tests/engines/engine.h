/* What the scenarios ask of a physics engine. An adapter couples its engine to Brine as a game
 * would: it declares the forces that the game adds, and says nothing of contacts or joints. */
#ifndef BRINE_TESTS_ENGINES_ENGINE_H
#define BRINE_TESTS_ENGINES_ENGINE_H

#include <brine/buoyancy.h>

BRINE_BEGIN_C

enum {
    MAX_BODIES = 8,
    MAX_JOINTS = 2,
    FIXED_WORLD = -1 /**< In place of a body: what never moves. */
};

/** Between any two bodies. Nothing bounces. */
#define CONTACT_FRICTION 0.6

/** A body starts upright, and collides as its shape's bounding box. */
typedef struct body_desc {
    const brine_shape *shape;
    brine_mass mass;
    brine_detail detail;
    double position[3]; /**< Of the shape's origin, m. */
    double velocity[3]; /**< m/s. */
} body_desc;

/** In the world's axes. */
typedef struct body_state {
    double center[3];   /**< Of mass, m. */
    float rotation[4];  /**< Of the shape: x, y, z, w. */
    double velocity[3]; /**< Of the centre of mass, m/s. */
} body_state;

/** Bodies and joints are numbered from 0 as they are added. Joined bodies do not collide. Points
 *  and vectors are in the world's axes. */
typedef struct physics_engine {
    const char *name;
    void *(*create)(const brine_surface *surface, double step);
    void (*destroy)(void *world);
    brine_status (*add_body)(void *world, const body_desc *desc, brine_error *error);
    /** A ball joint, which stands for a taut line. `other` may be FIXED_WORLD. */
    void (*add_line)(void *world, int body, int other, const double anchor[3]);
    /** Holds `rider` to a rail along z on `carrier`, with a motor of `strength` N. */
    void (*add_rail)(void *world, int rider, int carrier, double strength);
    /** Asks a rail's motor for `speed` m/s. */
    void (*drive)(void *world, int rail, double speed);
    /** Adds the game's own `force` (N) at the centre of mass, for the next step. */
    void (*push)(void *world, int body, const double force[3]);
    /** And its own `torque` (N m). */
    void (*twist)(void *world, int body, const double torque[3]);
    brine_status (*step)(void *world, brine_error *error);
    body_state (*state)(const void *world, int body);
    /** The force along x on a line's first body in the last step, N. */
    double (*tension)(const void *world, int line);
} physics_engine;

extern const physics_engine ODE_ENGINE;
extern const physics_engine BULLET_ENGINE;

BRINE_END_C

#endif
