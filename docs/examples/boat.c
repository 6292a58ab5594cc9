/* A motor boat in a physics engine, ODE, drives through a raft of crates. The engine moves the
 * bodies and settles their collisions; before each of its steps, Brine adds the water's forces. */
#include <brine/brine.h>

#include <ode/ode.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RATE = 60, /* Steps a second. */
    SECONDS = 8,
    CRATES = 6,
    BODIES = 1 + CRATES, /* The boat is the first. */
    MAX_CONTACTS = 4
};

/* A hard-chined hull 5 m long with its bow at +x: five corners of the deck, then of the bottom. */
static const float HULL_VERTICES[10][3] = {
    {-2.5f, 0.5f, -0.95f}, {-2.5f, 0.5f, 0.95f},  {1.0f, 0.5f, 1.0f},   {2.5f, 0.5f, 0.0f},
    {1.0f, 0.5f, -1.0f},   {-2.4f, -0.4f, -0.7f}, {-2.4f, -0.4f, 0.7f}, {0.8f, -0.4f, 0.7f},
    {1.9f, -0.4f, 0.0f},   {0.8f, -0.4f, -0.7f}};
static const uint32_t HULL_TRIANGLES[16][3] = {
    {0, 1, 2}, {0, 2, 4}, {2, 3, 4}, {5, 7, 6}, {5, 9, 7}, {7, 9, 8}, {0, 5, 6}, {0, 6, 1},
    {1, 6, 7}, {1, 7, 2}, {2, 7, 8}, {2, 8, 3}, {3, 8, 9}, {3, 9, 4}, {4, 9, 5}, {4, 5, 0}};

static const float BOAT_MASS = 1200.0f;                  /* kg. */
static const float THRUST = 1200.0f;                     /* N. */
static const dReal PROPELLER[3] = {-1.9f, -0.25f, 0.0f}; /* From the centre of mass, m. */

/* One body, as the engine and as Brine know it. */
typedef struct body {
    dBodyID rigid;
    brine_floater floater;
} body;

typedef struct physics {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    body bodies[BODIES];
    int boat_contacts;
} physics;

static void require(brine_status status, const brine_error *error)
{
    if (status != BRINE_OK && status != BRINE_MISSED_TOLERANCE) {
        fprintf(stderr, "%s\n", error != NULL ? error->message : brine_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* ODE wants a body's origin at its centre of mass, so the shape sits at an offset from it. */
static body add_body(physics *engine, const brine_shape *shape, const brine_mass_desc *mass_desc,
                     dReal x, dReal z)
{
    body made = {.rigid = dBodyCreate(engine->world)};
    brine_floater_init(&made.floater);
    made.floater.shape = shape;
    brine_error error;
    require(brine_shape_mass(shape, mass_desc, &made.floater.mass, &error), &error);

    const brine_mass *mass = &made.floater.mass;
    dMass rigid_mass;
    dMassSetParameters(&rigid_mass, mass->mass, 0, 0, 0, mass->inertia[0][0], mass->inertia[1][1],
                       mass->inertia[2][2], mass->inertia[0][1], mass->inertia[0][2],
                       mass->inertia[1][2]);
    dBodySetMass(made.rigid, &rigid_mass);
    dBodySetPosition(made.rigid, x, 0, z);

    const brine_shape_info *info = brine_shape_get_info(shape);
    dReal sizes[3];
    dReal offset[3];
    for (int axis = 0; axis < 3; axis++) {
        sizes[axis] = info->highest[axis] - info->lowest[axis];
        offset[axis] = info->lowest[axis] + sizes[axis] / 2 - mass->center[axis];
    }
    dGeomID collider = dCreateBox(engine->space, sizes[0], sizes[1], sizes[2]);
    dGeomSetBody(collider, made.rigid);
    dGeomSetOffsetPosition(collider, offset[0], offset[1], offset[2]);
    return made;
}

static void add_bodies(physics *engine, const brine_shape *hull, const brine_shape *crate)
{
    brine_mass_desc mass;
    brine_mass_desc_init(&mass);
    mass.mass = BOAT_MASS;
    mass.center_of_mass[0] = -0.45f;
    mass.center_of_mass[1] = -0.1f;
    mass.center_of_mass[2] = 0.0f;
    engine->bodies[0] = add_body(engine, hull, &mass, 0, 0);

    brine_mass_desc_init(&mass);
    mass.density = 400.0f;
    for (int index = 0; index < CRATES; index++) {
        body *made = &engine->bodies[1 + index];
        *made = add_body(engine, crate, &mass, 8, (dReal)index - (dReal)(CRATES - 1) / 2);
        made->floater.detail = BRINE_DETAIL_POINTS; /* Enough for something this small. */
    }
}

/* The whole of the coupling. Call it after the game has added its own forces, such as thrust. */
static void add_water_forces(const brine_surface *surface, body *afloat)
{
    brine_floater *floater = &afloat->floater;
    const float *center = floater->mass.center;
    dVector3 origin;
    dBodyGetRelPointPos(afloat->rigid, -center[0], -center[1], -center[2], origin);
    const dReal *rotation = dBodyGetQuaternion(afloat->rigid); /* w comes first in ODE. */
    floater->rotation[3] = (float)rotation[0];
    for (int axis = 0; axis < 3; axis++) {
        floater->position[axis] = origin[axis];
        floater->rotation[axis] = (float)rotation[1 + axis];
        floater->velocity[axis] = (float)dBodyGetLinearVel(afloat->rigid)[axis];
        floater->angular_velocity[axis] = (float)dBodyGetAngularVel(afloat->rigid)[axis];
        floater->other_force[axis] = (float)dBodyGetForce(afloat->rigid)[axis];
        floater->other_torque[axis] = (float)dBodyGetTorque(afloat->rigid)[axis];
    }

    brine_forces forces;
    brine_error error;
    require(brine_buoyancy(surface, NULL, floater, 1.0f / RATE, &forces, &error), &error);
    dBodyAddForce(afloat->rigid, forces.force[0], forces.force[1], forces.force[2]);
    dBodyAddTorque(afloat->rigid, forces.torque[0], forces.torque[1], forces.torque[2]);
}

static void collide(void *user, dGeomID first, dGeomID second)
{
    physics *engine = user;
    dBodyID boat = engine->bodies[0].rigid;
    dContactGeom points[MAX_CONTACTS];
    const int count = dCollide(first, second, MAX_CONTACTS, points, sizeof *points);
    for (int index = 0; index < count; index++) {
        const dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.3f},
                                  .geom = points[index]};
        dJointID joint = dJointCreateContact(engine->world, engine->contacts, &contact);
        dJointAttach(joint, dGeomGetBody(first), dGeomGetBody(second));
    }
    engine->boat_contacts +=
        count > 0 && (dGeomGetBody(first) == boat || dGeomGetBody(second) == boat);
}

static void step(physics *engine, const brine_surface *surface)
{
    dBodyAddRelForceAtRelPos(engine->bodies[0].rigid, THRUST, 0, 0, PROPELLER[0], PROPELLER[1],
                             PROPELLER[2]);
    for (int index = 0; index < BODIES; index++) {
        add_water_forces(surface, &engine->bodies[index]);
    }
    dSpaceCollide(engine->space, engine, collide);
    dWorldQuickStep(engine->world, (dReal)1 / RATE);
    dJointGroupEmpty(engine->contacts);
}

/* Whether the boat is upright, and every body within half a metre of the water's surface. */
static bool all_afloat(const physics *engine, const brine_surface *surface)
{
    dVector3 up;
    dBodyVectorToWorld(engine->bodies[0].rigid, 0, 1, 0, up);
    bool afloat = up[1] > 0.8;
    for (int index = 0; index < BODIES; index++) {
        const dReal *position = dBodyGetPosition(engine->bodies[index].rigid);
        const float xz[2] = {(float)position[0], (float)position[2]};
        float height = 0.0f;
        require(brine_query_heights(surface, NULL, xz, 1, &height), NULL);
        afloat = afloat && fabs(position[1] - height) < 0.5;
    }
    return afloat;
}

static bool sail(brine_surface *surface, const brine_shape *hull, const brine_shape *crate)
{
    physics engine = {
        .world = dWorldCreate(), .space = dHashSpaceCreate(NULL), .contacts = dJointGroupCreate(0)};
    dWorldSetGravity(engine.world, 0, -BRINE_GRAVITY, 0);
    dWorldSetContactSurfaceLayer(engine.world, (dReal)0.001); /* So that resting contacts last. */
    add_bodies(&engine, hull, crate);

    for (int tick = 0; tick < SECONDS * RATE; tick++) {
        require(brine_surface_update(surface, (double)tick / RATE), NULL);
        if (tick % RATE == 0) {
            const dReal *at = dBodyGetPosition(engine.bodies[0].rigid);
            printf("%2d s  the boat is at (%5.2f, %5.2f, %5.2f), after %d contacts\n", tick / RATE,
                   at[0], at[1], at[2], engine.boat_contacts);
        }
        step(&engine, surface);
    }
    const bool as_planned = engine.boat_contacts > 0 && all_afloat(&engine, surface);
    puts(as_planned ? "It met the crates, and all are afloat." : "The voyage went wrong.");

    dJointGroupDestroy(engine.contacts);
    dSpaceDestroy(engine.space);
    dWorldDestroy(engine.world);
    return as_planned;
}

int main(void)
{
    brine_sea_desc sea_desc;
    brine_sea_desc_init(&sea_desc);
    sea_desc.beaufort = 3.0f;
    brine_surface_desc surface_desc;
    brine_surface_desc_init(&surface_desc);
    surface_desc.layers = BRINE_BUOYANCY_LAYERS;
    const brine_part mesh = brine_part_mesh(HULL_VERTICES[0], 10, HULL_TRIANGLES[0], 16);

    brine_error error;
    brine_sea *sea = NULL;
    brine_surface *surface = NULL;
    brine_shape *hull = NULL;
    brine_shape *crate = NULL;
    require(brine_sea_create(&sea_desc, &sea, &error), &error);
    require(brine_surface_create(sea, &surface_desc, &surface, &error), &error);
    require(brine_shape_from_part(mesh, &hull, &error), &error);
    require(brine_shape_from_part(brine_part_box(0.8f, 0.6f, 0.8f), &crate, &error), &error);

    dInitODE();
    const bool as_planned = sail(surface, hull, crate);
    dCloseODE();

    brine_shape_destroy(crate);
    brine_shape_destroy(hull);
    brine_surface_destroy(surface);
    brine_sea_destroy(sea);
    return as_planned ? EXIT_SUCCESS : EXIT_FAILURE;
}
