/* Brine in Bullet. `floating_body` is the whole of the coupling. */
#include "engine.h"

#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <memory>
#include <vector>

namespace
{

template <typename number> btVector3 vector_of(const number from[3])
{
    return {btScalar(from[0]), btScalar(from[1]), btScalar(from[2])};
}

template <typename number> void store(number to[3], const btVector3 &from)
{
    for (int axis = 0; axis < 3; axis++) {
        to[axis] = number(from[axis]);
    }
}

void store_rotation(float to[4], const btQuaternion &from)
{
    for (int i = 0; i < 4; i++) {
        to[i] = float(from[i]);
    }
}

/* Bullet wants a body's frame at its centre of mass and along its principal axes. The shape sits
 * at an offset from that frame, in a compound. */
struct floating_body {
    brine_floater floater;
    btTransform shape_in_body;
    std::unique_ptr<btBoxShape> box;
    btCompoundShape collider;
    std::unique_ptr<btRigidBody> rigid;

    brine_status create(const body_desc &desc, brine_error *error)
    {
        brine_floater_init(&floater);
        floater.shape = desc.shape;
        floater.mass = desc.mass;
        floater.detail = desc.detail;

        float axes[4];
        float moments[3];
        const brine_status status = brine_mass_principal_axes(&desc.mass, axes, moments, error);
        if (status != BRINE_OK) {
            return status;
        }
        const btTransform body_in_shape(btQuaternion(axes[0], axes[1], axes[2], axes[3]),
                                        vector_of(desc.mass.center));
        shape_in_body = body_in_shape.inverse();

        const brine_shape_info *info = brine_shape_get_info(desc.shape);
        const btVector3 half = (vector_of(info->highest) - vector_of(info->lowest)) / 2;
        const btTransform box_in_shape(btQuaternion::getIdentity(), vector_of(info->lowest) + half);
        box = std::make_unique<btBoxShape>(half);
        collider.addChildShape(shape_in_body * box_in_shape, box.get());

        const btTransform shape_in_world(btQuaternion::getIdentity(), vector_of(desc.position));
        rigid =
            std::make_unique<btRigidBody>(desc.mass.mass, nullptr, &collider, vector_of(moments));
        rigid->setCenterOfMassTransform(shape_in_world * body_in_shape);
        rigid->setLinearVelocity(vector_of(desc.velocity));
        rigid->setFriction(btScalar(std::sqrt(CONTACT_FRICTION))); /* Bullet multiplies a pair's. */
        rigid->setActivationState(DISABLE_DEACTIVATION); /* Asleep, it would not feel the water. */
        rigid->setFlags(0);                              /* No gyroscopic term. */
        return BRINE_OK;
    }

    btTransform shape_pose() const
    {
        return rigid->getCenterOfMassTransform() * shape_in_body;
    }

    /* Call it after the game has added its own forces. Bullet adds gravity later, in its step. */
    brine_status add_water_forces(const brine_surface *surface, float step, brine_error *error)
    {
        const btTransform pose = shape_pose();
        store(floater.position, pose.getOrigin());
        store_rotation(floater.rotation, pose.getRotation());
        store(floater.velocity, rigid->getLinearVelocity());
        store(floater.angular_velocity, rigid->getAngularVelocity());
        store(floater.other_force, rigid->getTotalForce());
        store(floater.other_torque, rigid->getTotalTorque());

        brine_forces forces;
        const brine_status status =
            brine_buoyancy(surface, nullptr, &floater, step, &forces, error);
        if (status == BRINE_OK) {
            rigid->applyCentralForce(vector_of(forces.force));
            /* Friction ignores a torque, and so lets cargo creep off a light hull. */
            rigid->applyTorqueImpulse((vector_of(forces.torque) + rigid->getTotalTorque()) * step);
            rigid->applyTorque(-rigid->getTotalTorque());
        }
        return status;
    }
};

/* The dynamics come last, so that they are destroyed before what they point to. */
struct bullet_world {
    const brine_surface *surface = nullptr;
    float step = 0; /* s. */
    std::vector<std::unique_ptr<floating_body>> bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btJointFeedback feedback[MAX_JOINTS];
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};

    btRigidBody &rigid(int body) const
    {
        return body == FIXED_WORLD ? btTypedConstraint::getFixedBody() : *bodies[body]->rigid;
    }

    void add_joint(std::unique_ptr<btTypedConstraint> joint)
    {
        joint->setJointFeedback(&feedback[joints.size()]);
        dynamics.addConstraint(joint.get(), /*disableCollisionsBetweenLinkedBodies=*/true);
        joints.push_back(std::move(joint));
    }
};

bullet_world &world_of(void *handle)
{
    return *static_cast<bullet_world *>(handle);
}

const bullet_world &world_of(const void *handle)
{
    return *static_cast<const bullet_world *>(handle);
}

void *create(const brine_surface *surface, double step)
{
    auto *world = new bullet_world;
    world->surface = surface;
    /* Bodies rest this far into each other, so that their contacts do not come and go. */
    world->dynamics.getSolverInfo().m_linearSlop = btScalar(1e-4);
    world->dynamics.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    world->step = float(step);
    world->dynamics.setGravity(btVector3(0, -BRINE_GRAVITY, 0));
    return world;
}

void destroy(void *handle)
{
    bullet_world &world = world_of(handle);
    for (const auto &joint : world.joints) {
        world.dynamics.removeConstraint(joint.get());
    }
    delete &world;
}

brine_status add_body(void *handle, const body_desc *desc, brine_error *error)
{
    bullet_world &world = world_of(handle);
    auto body = std::make_unique<floating_body>();
    const brine_status status = body->create(*desc, error);
    if (status == BRINE_OK) {
        world.dynamics.addRigidBody(body->rigid.get());
        world.bodies.push_back(std::move(body));
    }
    return status;
}

void add_line(void *handle, int body, int other, const double anchor[3])
{
    bullet_world &world = world_of(handle);
    btRigidBody &first = world.rigid(body);
    btRigidBody &second = world.rigid(other);
    auto line = std::make_unique<btPoint2PointConstraint>(
        first, second, first.getCenterOfMassTransform().invXform(vector_of(anchor)),
        second.getCenterOfMassTransform().invXform(vector_of(anchor)));
    /* Ten do not solve a joint that is far from its body, and aslant the world's axes. If only the
     * joint had more, it would go on moving the body after its contacts were solved. */
    world.dynamics.getSolverInfo().m_numIterations = 200;
    world.add_joint(std::move(line));
}

void add_rail(void *handle, int rider, int carrier, double strength)
{
    bullet_world &world = world_of(handle);
    btRigidBody &first = world.rigid(carrier);
    btRigidBody &second = world.rigid(rider);
    /* A slider runs along its frame's x. */
    const btTransform frame(btQuaternion(btVector3(0, 1, 0), -SIMD_HALF_PI),
                            second.getCenterOfMassPosition());
    auto rail = std::make_unique<btSliderConstraint>(
        first, second, first.getCenterOfMassTransform().inverseTimes(frame),
        second.getCenterOfMassTransform().inverseTimes(frame), /*useLinearReferenceFrameA=*/true);
    rail->setPoweredLinMotor(true);
    rail->setMaxLinMotorForce(btScalar(strength));
    world.add_joint(std::move(rail));
}

void drive(void *handle, int rail, double speed)
{
    static_cast<btSliderConstraint &>(*world_of(handle).joints[rail])
        .setTargetLinMotorVelocity(btScalar(speed));
}

void push(void *handle, int body, const double force[3])
{
    world_of(handle).rigid(body).applyCentralForce(vector_of(force));
}

void twist(void *handle, int body, const double torque[3])
{
    world_of(handle).rigid(body).applyTorque(vector_of(torque));
}

brine_status step(void *handle, brine_error *error)
{
    bullet_world &world = world_of(handle);
    for (const auto &body : world.bodies) {
        const brine_status status = body->add_water_forces(world.surface, world.step, error);
        if (status != BRINE_OK) {
            return status;
        }
    }
    /* The forces are for one step of this length, so Bullet must not divide it. */
    world.dynamics.stepSimulation(world.step, /*maxSubSteps=*/0);
    return BRINE_OK;
}

body_state state(const void *handle, int body)
{
    const floating_body &afloat = *world_of(handle).bodies[body];
    body_state found;
    store(found.center, afloat.rigid->getCenterOfMassPosition());
    store_rotation(found.rotation, afloat.shape_pose().getRotation());
    store(found.velocity, afloat.rigid->getLinearVelocity());
    return found;
}

double tension(const void *handle, int line)
{
    return world_of(handle).feedback[line].m_appliedForceBodyA.x();
}

} // namespace

const physics_engine BULLET_ENGINE = {"Bullet", create, destroy, add_body, add_line, add_rail,
                                      drive,    push,   twist,   step,     state,    tension};
