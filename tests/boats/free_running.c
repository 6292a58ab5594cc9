#include "boats/free_running.h"

#include "base/scalar.h"
#include "base/vector.h"

boat make_tanker(const brine_shape_desc *fittings)
{
    const displacement_lines lines = ship_lines(320, 58, 20.8, 312622, 0.035);
    return load_to_waterline(make_boat_shape(displacement_hull(&lines), fittings), 0, -2);
}

boat make_yacht(const brine_shape_desc *fittings)
{
    const displacement_lines lines = yacht_lines(11, 3.4, 0.85, 12, 0.56, -0.023);
    return load_to_waterline(make_boat_shape(displacement_hull(&lines), fittings), 0, -0.3);
}

boat make_speedboat(const brine_shape_desc *fittings)
{
    const prism_lines lines = {.length = 6, .beam = 2.1, .depth = 1, .deadrise = 19, .bow = 3};
    return load_boat(make_boat_shape(prism_hull(&lines), fittings), 1100, -0.9, 0.5);
}

brine_sea_desc still_sea(double height, double period, double direction)
{
    brine_sea_desc sea = small_sea(0);
    sea.resolution = 8;
    sea.regular_wave_count = height > 0;
    sea.regular_waves[0] = (brine_regular_wave){(float)height, (float)period, (float)direction, 0};
    return sea;
}

brine_body launch_boat(const world_fixture *fixture, const boat *hull, double heading, double speed,
                       brine_detail detail)
{
    const double angle = brine_radians(heading);
    brine_body_desc desc;
    brine_body_desc_init(&desc);
    desc.shape = hull->shape;
    desc.mass = hull->mass;
    desc.motion = (brine_motion){{0, -hull->waterline, 0},
                                 {0, (float)sin(-0.5 * angle), 0, (float)cos(0.5 * angle)},
                                 {(float)(speed * cos(angle)), 0, (float)(speed * sin(angle))},
                                 {0}};
    brine_body body;
    assert_ok(brine_world_add_body(fixture->world, &desc, &body, NULL));
    SET_BODY(fixture, body, detail, detail);
    return body;
}

attitude attitude_of(const world_fixture *fixture, brine_body body)
{
    const brine_motion motion = state_of(fixture, body).motion;
    const mat3 rotation = mat3_of_quaternion(motion.rotation);
    const vec3 bow = mat3_apply(&rotation, vec3_of(1, 0, 0));
    const vec3 up = rotation.row[1];
    const double degree = brine_radians(1);
    return (attitude){atan2(bow.at[2], bow.at[0]) / degree,
                      asin(brine_clamp(bow.at[1], -1, 1)) / degree,
                      atan2(-up.at[2], up.at[1]) / degree,
                      vec3_dot(bow, vec3_load(motion.velocity)),
                      hypotf(motion.velocity[0], motion.velocity[2]),
                      -motion.angular_velocity[1] / degree};
}

void steer(const world_fixture *fixture, brine_body body, double heading, double response)
{
    const attitude now = attitude_of(fixture, body);
    const double error = remainder(now.heading - heading, 360);
    SET_BODY(fixture, body, foil_angles[0],
             (float)brine_clamp(1.5 * (error + response * now.turn), -25, 25));
}
