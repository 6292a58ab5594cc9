#include "wake/pond.h"

brine_sea_desc still_water(void)
{
    brine_sea_desc desc = force(0);
    desc.resolution = 8;
    return desc;
}

pond open_pond(brine_sea_desc sea, const brine_wakes_desc *wakes)
{
    const water made = water_at(sea, BRINE_LAYER_ALL, 0);
    pond opened = {.sea = made.sea, .surface = made.surface};
    brine_world_desc world;
    brine_world_desc_init(&world);
    world.max_bodies = 64;
    world.jobs = wakes != NULL ? wakes->jobs : world.jobs;
    assert_ok(brine_wakes_create(wakes, &opened.wakes, NULL));
    assert_ok(brine_world_create(&world, &opened.world, NULL));
    assert_ok(brine_surface_set_wakes(opened.surface, opened.wakes, NULL));
    assert_ok(brine_world_set_wakes(opened.world, opened.wakes, NULL));
    return opened;
}

void close_pond(pond *tank)
{
    brine_world_destroy(tank->world);
    brine_surface_destroy(tank->surface);
    brine_wakes_destroy(tank->wakes);
    brine_sea_destroy(tank->sea);
}

/* Check's assertions take longer than a step, so there is one for all of these. */
void step_pond(pond *tank, brine_floater *floater, double step)
{
    brine_error error = {0};
    brine_forces forces;
    if (floater != NULL &&
        brine_buoyancy(tank->surface, NULL, floater, (float)step, &forces, &error) == BRINE_OK) {
        brine_wakes_add_floater(tank->wakes, floater, &error);
    }
    brine_world_step(tank->world, tank->surface, step, &error);
    tank->time += step;
    brine_surface_update(tank->surface, tank->time);
    if (error.status != BRINE_OK) {
        ck_abort_msg("%s", error.message);
    }
}

void run_pond(pond *tank, double seconds)
{
    for (long step = lround(30 * seconds); step > 0; step--) {
        step_pond(tank, NULL, 1.0 / 30);
    }
}

double height_at(const pond *tank, double x, double z)
{
    float height = NAN;
    brine_batch batch;
    brine_batch_init(&batch);
    batch.count = 1;
    batch.doubles = true;
    batch.x.data = &x;
    batch.z.data = &z;
    batch.height.data = &height;
    brine_query(tank->surface, NULL, &batch, NULL);
    return height;
}

double highest_along(const pond *tank, double x, double z, double dx, double dz, int count)
{
    double highest = 0;
    for (int place = 0; place < count; place++) {
        const double size = fabs(height_at(tank, x + place * dx, z + place * dz));
        highest = size > highest || isnan(size) ? size : highest;
    }
    return highest;
}

boat wigley_hull(double length)
{
    const displacement_lines lines = {.length = length,
                                      .beam = length / 10,
                                      .draft = length / 16,
                                      .freeboard = length / 16,
                                      .midship = 2.0 / 3,
                                      .prismatic = {2.0 / 3, 2.0 / 3},
                                      .waterplane = {2.0 / 3, 2.0 / 3}};
    boat hull =
        load_to_waterline(make_boat_shape(displacement_hull(&lines), NULL), 0, -length / 30);
    hull.length = length;
    return hull;
}

boat join_parts(const brine_part *parts, size_t count, const brine_propeller *propeller,
                double length)
{
    brine_shape_desc desc = fitted_with(NULL, 0, propeller);
    desc.parts = parts;
    desc.part_count = count;
    boat hull = {0};
    assert_ok(brine_shape_create(&desc, &hull.shape, NULL));
    hull = load_to_waterline(hull.shape, 0, 0);
    hull.length = length;
    return hull;
}

brine_floater floater_of(const boat *hull)
{
    brine_floater floater;
    brine_floater_init(&floater);
    floater.shape = hull->shape;
    floater.mass = hull->mass;
    floater.detail = BRINE_DETAIL_POINTS;
    floater.position[1] = -hull->waterline;
    return floater;
}

void tow_to(pond *tank, const boat *hull, double speed, double heading, double distance, double x,
            double z)
{
    const int steps = (int)(distance * fmax(12 / hull->length, 4 / speed));
    const double step = distance / speed / steps;
    brine_floater floater = floater_of(hull);
    floater.rotation[1] = (float)-sin(heading / 2);
    floater.rotation[3] = (float)cos(heading / 2);
    floater.velocity[0] = (float)(speed * cos(heading));
    floater.velocity[2] = (float)(speed * sin(heading));
    for (int left = steps; left > 0; left--) {
        floater.position[0] = x - left * step * speed * cos(heading);
        floater.position[2] = z - left * step * speed * sin(heading);
        step_pond(tank, &floater, step);
    }
}

brine_body drop_body(pond *tank, const brine_shape *shape, float density, double x, double y,
                     double z)
{
    brine_body_desc desc;
    brine_body_desc_init(&desc);
    desc.shape = shape;
    desc.density = density;
    memcpy(desc.motion.position, (double[]){x, y, z}, sizeof desc.motion.position);
    brine_body body;
    assert_ok(brine_world_add_body(tank->world, &desc, &body, NULL));
    return body;
}

brine_body_state body_state(const pond *tank, brine_body body)
{
    brine_body_state state = {0};
    brine_body_get_state(tank->world, body, &state, NULL);
    return state;
}
