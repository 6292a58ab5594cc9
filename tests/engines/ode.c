/* Brine in ODE, coupled as in docs/examples/boat.c. */
#include "engine.h"

#include <ode/ode.h>

#include <stdlib.h>

enum {
    MAX_CONTACTS = 4
};

typedef struct ode_body {
    dBodyID rigid;
    brine_floater floater;
} ode_body;

typedef struct ode_world {
    const brine_surface *surface;
    double step; /* s. */
    dWorldID dynamics;
    dSpaceID space;
    dJointGroupID contacts;
    ode_body bodies[MAX_BODIES];
    int body_count;
    dJointID joints[MAX_JOINTS];
    dJointFeedback feedback[MAX_JOINTS];
    int joint_count;
} ode_world;

static void *create(const brine_surface *surface, double step)
{
    ode_world *world = calloc(1, sizeof *world);
    if (world == NULL) {
        return NULL;
    }
    dInitODE2(0);
    dRandSetSeed(1); /* The solver shuffles its constraints. */
    world->surface = surface;
    world->step = step;
    world->dynamics = dWorldCreate();
    world->space = dSimpleSpaceCreate(NULL);
    world->contacts = dJointGroupCreate(0);
    dWorldSetGravity(world->dynamics, 0, -BRINE_GRAVITY, 0);
    /* With the defaults, a stack trembles at 30 Hz. */
    dWorldSetContactSurfaceLayer(world->dynamics, (dReal)0.001);
    dWorldSetQuickStepNumIterations(world->dynamics, 60);
    return world;
}

static void destroy(void *handle)
{
    ode_world *world = handle;
    dJointGroupDestroy(world->contacts);
    dSpaceDestroy(world->space);
    dWorldDestroy(world->dynamics);
    dCloseODE();
    free(world);
}

/* ODE wants a body's origin at its centre of mass, and takes a full inertia. */
static brine_status add_body(void *handle, const body_desc *desc, brine_error *error)
{
    ode_world *world = handle;
    const brine_mass *mass = &desc->mass;
    const brine_status status = brine_mass_check(desc->shape, mass, error);
    if (status != BRINE_OK) {
        return status;
    }
    ode_body *body = &world->bodies[world->body_count++];
    brine_floater_init(&body->floater);
    body->floater.shape = desc->shape;
    body->floater.mass = *mass;
    body->floater.detail = desc->detail;

    const brine_shape_info *info = brine_shape_get_info(desc->shape);
    dReal center[3];
    dReal sizes[3];
    dReal offset[3];
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = (dReal)desc->position[axis] + mass->center[axis];
        sizes[axis] = info->highest[axis] - info->lowest[axis];
        offset[axis] = info->lowest[axis] + sizes[axis] / 2 - mass->center[axis];
    }
    dMass rigid_mass;
    dMassSetParameters(&rigid_mass, mass->mass, 0, 0, 0, mass->inertia[0][0], mass->inertia[1][1],
                       mass->inertia[2][2], mass->inertia[0][1], mass->inertia[0][2],
                       mass->inertia[1][2]);
    body->rigid = dBodyCreate(world->dynamics);
    dBodySetMass(body->rigid, &rigid_mass);
    dBodySetPosition(body->rigid, center[0], center[1], center[2]);
    dBodySetLinearVel(body->rigid, (dReal)desc->velocity[0], (dReal)desc->velocity[1],
                      (dReal)desc->velocity[2]);
    dGeomID collider = dCreateBox(world->space, sizes[0], sizes[1], sizes[2]);
    dGeomSetBody(collider, body->rigid);
    dGeomSetOffsetPosition(collider, offset[0], offset[1], offset[2]);
    return BRINE_OK;
}

static void attach(ode_world *world, dJointID joint, int body, int other)
{
    dJointAttach(joint, world->bodies[body].rigid,
                 other == FIXED_WORLD ? NULL : world->bodies[other].rigid);
    dJointSetFeedback(joint, &world->feedback[world->joint_count]);
    world->joints[world->joint_count++] = joint;
}

static void add_line(void *handle, int body, int other, const double anchor[3])
{
    ode_world *world = handle;
    dJointID line = dJointCreateBall(world->dynamics, NULL);
    attach(world, line, body, other);
    dJointSetBallAnchor(line, (dReal)anchor[0], (dReal)anchor[1], (dReal)anchor[2]);
}

static void add_rail(void *handle, int rider, int carrier, double strength)
{
    ode_world *world = handle;
    dJointID rail = dJointCreateSlider(world->dynamics, NULL);
    attach(world, rail, rider, carrier);
    dJointSetSliderAxis(rail, 0, 0, 1);
    dJointSetSliderParam(rail, dParamFMax, (dReal)strength);
}

static void drive(void *handle, int rail, double speed)
{
    const ode_world *world = handle;
    dJointSetSliderParam(world->joints[rail], dParamVel, (dReal)speed);
}

static void push(void *handle, int body, const double force[3])
{
    const ode_world *world = handle;
    dBodyAddForce(world->bodies[body].rigid, (dReal)force[0], (dReal)force[1], (dReal)force[2]);
}

static void twist(void *handle, int body, const double torque[3])
{
    const ode_world *world = handle;
    dBodyAddTorque(world->bodies[body].rigid, (dReal)torque[0], (dReal)torque[1], (dReal)torque[2]);
}

static void read_rotation(dBodyID rigid, float rotation[4])
{
    const dReal *quaternion = dBodyGetQuaternion(rigid); /* w comes first in ODE. */
    for (int i = 0; i < 4; i++) {
        rotation[i] = (float)quaternion[(i + 1) % 4];
    }
}

static brine_status add_water_forces(const ode_world *world, ode_body *body, brine_error *error)
{
    brine_floater *floater = &body->floater;
    const float *center = floater->mass.center;
    dVector3 origin;
    dBodyGetRelPointPos(body->rigid, -center[0], -center[1], -center[2], origin);
    read_rotation(body->rigid, floater->rotation);
    for (int axis = 0; axis < 3; axis++) {
        floater->position[axis] = origin[axis];
        floater->velocity[axis] = (float)dBodyGetLinearVel(body->rigid)[axis];
        floater->angular_velocity[axis] = (float)dBodyGetAngularVel(body->rigid)[axis];
        floater->other_force[axis] = (float)dBodyGetForce(body->rigid)[axis];
        floater->other_torque[axis] = (float)dBodyGetTorque(body->rigid)[axis];
    }

    brine_forces forces;
    const brine_status status =
        brine_buoyancy(world->surface, NULL, floater, (float)world->step, &forces, error);
    if (status == BRINE_OK) {
        dBodyAddForce(body->rigid, forces.force[0], forces.force[1], forces.force[2]);
        dBodyAddTorque(body->rigid, forces.torque[0], forces.torque[1], forces.torque[2]);
    }
    return status;
}

static void collide(void *handle, dGeomID first, dGeomID second)
{
    const ode_world *world = handle;
    if (dAreConnectedExcluding(dGeomGetBody(first), dGeomGetBody(second), dJointTypeContact)) {
        return;
    }
    dContactGeom points[MAX_CONTACTS];
    const int count = dCollide(first, second, MAX_CONTACTS, points, sizeof *points);
    for (int index = 0; index < count; index++) {
        const dContact contact = {.surface = {.mode = dContactApprox1, .mu = CONTACT_FRICTION},
                                  .geom = points[index]};
        dJointID joint = dJointCreateContact(world->dynamics, world->contacts, &contact);
        dJointAttach(joint, dGeomGetBody(first), dGeomGetBody(second));
    }
}

static brine_status step(void *handle, brine_error *error)
{
    ode_world *world = handle;
    for (int index = 0; index < world->body_count; index++) {
        const brine_status status = add_water_forces(world, &world->bodies[index], error);
        if (status != BRINE_OK) {
            return status;
        }
    }
    dSpaceCollide(world->space, world, collide);
    dWorldQuickStep(world->dynamics, (dReal)world->step);
    dJointGroupEmpty(world->contacts);
    return BRINE_OK;
}

static body_state state(const void *handle, int body)
{
    const ode_world *world = handle;
    dBodyID rigid = world->bodies[body].rigid;
    body_state found;
    read_rotation(rigid, found.rotation);
    for (int axis = 0; axis < 3; axis++) {
        found.center[axis] = dBodyGetPosition(rigid)[axis];
        found.velocity[axis] = dBodyGetLinearVel(rigid)[axis];
    }
    return found;
}

static double tension(const void *handle, int line)
{
    const ode_world *world = handle;
    return world->feedback[line].f1[0];
}

const physics_engine ODE_ENGINE = {"ODE", create, destroy, add_body, add_line, add_rail,
                                   drive, push,   twist,   step,     state,    tension};
