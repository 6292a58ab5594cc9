/* The renderer: its memory, and the setting up of each frame. */
#include <brine/coast.h>
#include <brine/render.h>
#include <brine/wakes.h>

#include "base/desc.h"
#include "glsl/ground.h"
#include "render/frame.h"
#include "render/model.h"

enum {
    SKY_WIDTH = 512, /* The map serves reflections alone. */
    SKY_HEIGHT = 128
};

/* Cells of the water's mesh are from one to two times this wide in the picture, in pixels. */
static const float CELL_PIXELS = 2.5f;
/* Bounds the mesh at about 100 MB, however large the picture. */
static const float LONGEST_RANGE = 16.0f;
/* m. Deeper beds send no light back. */
static const float UNSEEN_DEPTH = 1000.0f;

struct brine_renderer {
    brine_renderer_desc desc;
    brine_frame frame;
    bool sky_painted;
    brine_sky painted_sky;
    void *scratch; /* What depends on the surface and the shot. */
    size_t scratch_size;
};

void brine_renderer_desc_init_sized(brine_renderer_desc *desc, size_t size)
{
    const brine_renderer_desc defaults = {
        .jobs.threads = 1, .width = 1280, .height = 720, .samples = 2};
    brine_desc_write(desc, size, &defaults, sizeof defaults);
}

void brine_shot_init_sized(brine_shot *shot, size_t size)
{
    brine_patch_view view;
    brine_patch_view_init(&view);
    const brine_shot defaults = {
        .camera = view.camera, .sky = {20.0f, 30.0f, 0.3f}, .depth = BRINE_UNSET};
    brine_desc_write(shot, size, &defaults, sizeof defaults);
}

static void carve_textures(brine_shading *shading, brine_arena *arena)
{
    shading->sky = brine_texture_carve(arena, SKY_WIDTH, SKY_HEIGHT);
    shading->pattern = brine_texture_carve(arena, BRINE_FOAM_PATTERN_SIDE, BRINE_FOAM_PATTERN_SIDE);
}

brine_status brine_renderer_create(const brine_renderer_desc *desc, brine_renderer **renderer,
                                   brine_error *error)
{
    BRINE_REQUIRE(renderer, error);
    brine_renderer_desc ours;
    brine_renderer_desc_init(&ours);
    BRINE_TRY(brine_desc_read(&ours, sizeof ours, desc, "brine_renderer_desc", error));
    BRINE_TRY(brine_check_allocator(&ours.allocator, error));
    BRINE_TRY(brine_check_jobs(&ours.jobs, error));
    BRINE_TRY(brine_check_range("width", ours.width, 1, BRINE_MAX_PICTURE_SIDE, error));
    BRINE_TRY(brine_check_range("height", ours.height, 1, BRINE_MAX_PICTURE_SIDE, error));
    BRINE_TRY(brine_check_range("samples", ours.samples, 1, BRINE_MAX_PICTURE_SAMPLES, error));

    brine_arena arena = {0};
    brine_shading sizes;
    brine_arena_take(&arena, 1, sizeof(brine_renderer));
    carve_textures(&sizes, &arena);
    BRINE_TRY(brine_arena_open(&arena, &ours.allocator, "the renderer", error));
    brine_renderer *made = brine_arena_take(&arena, 1, sizeof *made);
    brine_frame *frame = &made->frame;
    carve_textures(&frame->shading, &arena);

    made->desc = ours;
    frame->width = ours.width;
    frame->height = ours.height;
    frame->samples = ours.samples;
    frame->worker_count = ours.jobs.threads;
    (void)brine_patch_indices(BRINE_FRAME_CELLS, frame->indices, NULL);
    (void)brine_foam_pattern_paint(&ours.jobs, (float *)frame->shading.pattern.levels[0], NULL);
    brine_texture_reduce(&frame->shading.pattern);
    *renderer = made;
    return BRINE_OK;
}

void brine_renderer_destroy(brine_renderer *renderer)
{
    if (renderer != NULL) {
        brine_release(&renderer->desc.allocator, renderer->scratch);
        brine_release(&renderer->desc.allocator, renderer);
    }
}

static brine_status check_models(const char *count_name, const brine_model *models, size_t count,
                                 brine_error *error)
{
    BRINE_TRY(brine_check_range(count_name, (double)count, 0, BRINE_MAX_MODELS, error));
    for (size_t i = 0; i < count; i++) {
        BRINE_TRY(brine_model_check(&models[i], error));
    }
    return BRINE_OK;
}

static brine_status check_shot(const brine_shot *shot, brine_error *error)
{
    if (shot->depth != BRINE_UNSET) {
        BRINE_TRY(brine_check_range("shot.depth", shot->depth, 0, 1e9, error));
    }
    if (shot->model_count > 0) {
        BRINE_REQUIRE(shot->models, error);
    }
    if (shot->seal_count > 0) {
        BRINE_REQUIRE(shot->seals, error);
    }
    BRINE_TRY(check_models("shot.model_count", shot->models, shot->model_count, error));
    return check_models("shot.seal_count", shot->seals, shot->seal_count, error);
}

static float wake_height(const brine_surface *surface)
{
    const brine_wakes_report *report = brine_wakes_get_report(brine_surface_get_wakes(surface));
    return report != NULL ? report->height : 0.0f;
}

void brine_patch_view_fit(brine_patch_view *view, const brine_surface *surface)
{
    const brine_surface_state *state = brine_surface_get_state(surface);
    if (view == NULL || state == NULL) {
        return;
    }
    view->sea_level = state->sea_level;
    for (int axis = 0; axis < 3; axis++) {
        view->reach[axis] = BRINE_MAX(-state->lowest[axis], state->highest[axis]);
    }
    view->reach[1] += wake_height(surface);
}

static brine_patch_view view_patches(const brine_frame *frame, const brine_camera *camera,
                                     const brine_surface *surface)
{
    brine_patch_view view;
    brine_patch_view_init(&view);
    view.camera = *camera;
    brine_patch_view_fit(&view, surface);
    const float pixels_to_a_radian = (float)frame->height / (2.0f * frame->axes.half_height);
    /* From high up, the sea must reach on until the haze has closed over it. */
    view.horizon = (float)brine_clamp(1000.0 * (camera->position[1] - view.sea_level), 1e5, 1e6);
    view.cells = BRINE_FRAME_CELLS;
    view.finest_cell = 1.0f / 32.0f;
    view.range = (float)brine_clamp(pixels_to_a_radian / (CELL_PIXELS * BRINE_FRAME_CELLS), 4.0,
                                    LONGEST_RANGE);
    return view;
}

static void carve_scratch(brine_frame *frame, brine_arena *arena)
{
    size_t triangles = 0;
    const size_t models = frame->model_count + frame->seal_count;
    for (size_t i = 0; i < models; i++) {
        triangles += brine_frame_model(frame, i)->triangle_count;
    }
    const size_t patches = frame->layout.count + frame->ground_layout.count;
    frame->patches = brine_arena_take(arena, patches, sizeof *frame->patches);
    frame->seen_patches = brine_arena_take(arena, patches, sizeof *frame->seen_patches);
    frame->seen_models = brine_arena_take(arena, models, sizeof *frame->seen_models);
    frame->model_corners = brine_arena_take(arena, 3 * triangles, sizeof *frame->model_corners);
    frame->fragments =
        brine_arena_take(arena, (size_t)frame->worker_count * brine_frame_fragments(frame),
                         sizeof *frame->fragments);
    frame->colors = brine_arena_take(arena, (size_t)frame->worker_count * (size_t)frame->width,
                                     BRINE_FRAME_BAND_ROWS * sizeof *frame->colors);
    frame->sprites = brine_arena_take(arena, frame->sprite_count, sizeof *frame->sprites);
}

/** Carves the scratch memory, and loads the surface into the end of it. */
static brine_status make_room(brine_renderer *renderer, const brine_surface *surface,
                              brine_error *error)
{
    brine_arena arena = {0};
    brine_frame *frame = &renderer->frame;
    const size_t surface_size = brine_filtered_size(surface);
    carve_scratch(frame, &arena);
    (void)brine_arena_take(&arena, surface_size, 1);
    if (arena.used > renderer->scratch_size) {
        /* The waves change the number of patches a little from frame to frame. */
        const size_t size = arena.used + arena.used / 4;
        arena.used = size;
        BRINE_TRY(brine_arena_open(&arena, &renderer->desc.allocator, "the picture", error));
        brine_release(&renderer->desc.allocator, renderer->scratch);
        renderer->scratch = arena.memory;
        renderer->scratch_size = size;
    }
    arena = (brine_arena){.memory = renderer->scratch};
    carve_scratch(frame, &arena);
    return brine_filtered_load(surface, frame->layout.origin,
                               brine_arena_take(&arena, surface_size, 1), surface_size,
                               &frame->surface, error);
}

static void light_frame(brine_renderer *renderer, const brine_shot *shot,
                        const brine_surface_state *state, const double origin[3])
{
    brine_frame *frame = &renderer->frame;
    brine_shading *shading = &frame->shading;
    const brine_sky *painted = &renderer->painted_sky;
    if (!renderer->sky_painted || painted->cloud_cover != shot->sky.cloud_cover ||
        painted->sun_direction != shot->sky.sun_direction ||
        painted->sun_elevation != shot->sky.sun_elevation) {
        (void)brine_sky_paint(&shot->sky, &renderer->desc.jobs, SKY_WIDTH, SKY_HEIGHT,
                              (float *)shading->sky.levels[0], NULL);
        brine_texture_reduce(&shading->sky);
        renderer->painted_sky = shot->sky;
        renderer->sky_painted = true;
    }
    const double heading = brine_radians(state->weather.wind_direction);
    const double along = cos(heading) * origin[0] + sin(heading) * origin[2];
    const double across = cos(heading) * origin[2] - sin(heading) * origin[0];
    const double *eye = shot->camera.position;
    shading->light = frame->daylight.light;
    shading->eye = (float3){(float)(eye[0] - origin[0]), (float)(eye[1] - origin[1]),
                            (float)(eye[2] - origin[2])};
    shading->wind = (float2){(float)cos(heading), (float)sin(heading)};
    shading->pattern_origin = (float2){(float)remainder(along, BRINE_FOAM_PATTERN_PERIOD),
                                       (float)remainder(across, BRINE_FOAM_PATTERN_PERIOD)};
    shading->wave_height = state->significant_height;
    shading->shortest_wave = state->shortest_wave;
    frame->level_bed = brine_shade_solid(shading, FLOAT3_UP, FLOAT3_UP, SAND);
}

static brine_drawn_ground place_ground(const brine_surface *surface, float summit,
                                       const brine_shot *shot, const double origin[3])
{
    const brine_seabed *seabed = brine_surface_get_seabed(surface);
    brine_drawn_ground ground = {.sea_level = (float)origin[1],
                                 .depth = shot->depth == BRINE_UNSET ? UNSEEN_DEPTH : shot->depth};
    if (seabed != NULL) {
        ground.seabed = *seabed;
        ground.summit = summit - ground.sea_level;
        ground.seabed.extent.origin[0] -= origin[0];
        ground.seabed.extent.origin[1] -= origin[2];
        ground.mainland = brine_surface_get_mainland(surface);
    }
    return ground;
}

static brine_projected project(const brine_frame *frame, float3 position)
{
    const brine_camera_axes *axes = &frame->axes;
    const float3 offset = float3_sub(position, frame->shading.eye);
    const float depth = float3_dot(offset, float3_load(axes->forward));
    const float right = float3_dot(offset, float3_load(axes->right)) / axes->half_width;
    const float up = float3_dot(offset, float3_load(axes->up)) / axes->half_height;
    return (brine_projected){0.5f * (float)(frame->width * frame->samples) * (depth + right),
                             0.5f * (float)(frame->height * frame->samples) * (depth - up), depth};
}

static void project_patch(void *context, int index)
{
    const brine_frame *frame = context;
    brine_seen_patch *seen = &frame->seen_patches[index];
    brine_patch_vertex grid[BRINE_FRAME_PATCH_VERTICES];
    (void)brine_patch_vertices(&frame->layout, &frame->patches[index], grid, NULL);
    brine_footprint footprints[BRINE_FRAME_PATCH_VERTICES];
    float displacements[BRINE_FRAME_PATCH_VERTICES][3];
    for (int i = 0; i < BRINE_FRAME_PATCH_VERTICES; i++) {
        footprints[i] =
            (brine_footprint){.rest = {grid[i].rest[0], grid[i].rest[1]}, .width = grid[i].filter};
    }
    (void)brine_filtered_displacements(frame->surface, footprints, BRINE_FRAME_PATCH_VERTICES,
                                       displacements[0], NULL);
    seen->rows = BRINE_NO_ROWS;
    for (int i = 0; i < BRINE_FRAME_PATCH_VERTICES; i++) {
        const float2 rest = {grid[i].rest[0], grid[i].rest[1]};
        const float3 position =
            float3_add((float3){rest.x, 0.0f, rest.y}, float3_load(displacements[i]));
        seen->vertices[i] = (brine_water_vertex){project(frame, position), rest};
        brine_row_span_include(&seen->rows, &seen->vertices[i].projected);
    }
}

static void project_ground_patch(void *context, int index)
{
    const brine_frame *frame = context;
    const size_t at = frame->layout.count + (size_t)index;
    brine_seen_patch *seen = &frame->seen_patches[at];
    brine_patch_vertex grid[BRINE_FRAME_PATCH_VERTICES];
    (void)brine_patch_vertices(&frame->ground_layout, &frame->patches[at], grid, NULL);
    const float lowest = frame->lowest_trough;
    bool bared = false;
    seen->rows = BRINE_NO_ROWS;
    for (int i = 0; i < BRINE_FRAME_PATCH_VERTICES; i++) {
        const float2 rest = {grid[i].rest[0], grid[i].rest[1]};
        const float height = brine_drawn_height(&frame->ground, rest.x, rest.y);
        bared |= height > lowest;
        seen->vertices[i] =
            (brine_water_vertex){project(frame, (float3){rest.x, height, rest.y}), rest};
        brine_row_span_include(&seen->rows, &seen->vertices[i].projected);
    }
    /* Water shades the bed under it for itself. */
    if (!bared) {
        seen->rows = BRINE_NO_ROWS;
    }
}

/** Chooses the water's patches and the ground's, and makes room for the picture. */
static brine_status choose_patches(brine_renderer *renderer, const brine_surface *surface,
                                   const brine_patch_view *view, float summit, brine_error *error)
{
    brine_frame *frame = &renderer->frame;
    const brine_seabed *seabed = brine_surface_get_seabed(surface);
    brine_patch_layout *ground = &frame->ground_layout;
    ground->count = 0;
    BRINE_TRY(brine_patches_select(view, NULL, 0, &frame->layout, error));
    if (seabed != NULL) {
        BRINE_TRY(brine_seabed_patches(seabed, summit, view, NULL, 0, ground, error));
    }
    BRINE_TRY(make_room(renderer, surface, error));
    if (seabed != NULL) {
        BRINE_TRY(brine_seabed_patches(seabed, summit, view, frame->patches + frame->layout.count,
                                       ground->count, ground, error));
    }
    return brine_patches_select(view, frame->patches, frame->layout.count, &frame->layout, error);
}

static float apparent_size(const brine_frame *frame, const brine_waterline *waterline)
{
    const float3 center = {waterline->center[0], 0.0f, waterline->center[1]};
    return waterline->radius /
           (waterline->radius + float3_length(float3_sub(center, frame->shading.eye)));
}

/** Once the list is full, a waterline takes the place of the smallest if it looks larger. */
static void keep_waterline(brine_frame *frame, const brine_waterline *waterline)
{
    if (frame->waterline_count < BRINE_FRAME_WATERLINES) {
        frame->waterlines[frame->waterline_count++] = *waterline;
        return;
    }
    brine_waterline *smallest = frame->waterlines;
    for (size_t i = 1; i < BRINE_FRAME_WATERLINES; i++) {
        if (apparent_size(frame, &frame->waterlines[i]) < apparent_size(frame, smallest)) {
            smallest = &frame->waterlines[i];
        }
    }
    if (apparent_size(frame, waterline) > apparent_size(frame, smallest)) {
        *smallest = *waterline;
    }
}

static brine_status project_models(brine_frame *frame, const brine_surface *surface,
                                   const double origin[3], brine_error *error)
{
    size_t first_triangle = 0;
    frame->waterline_count = 0;
    for (size_t index = 0; index < frame->model_count + frame->seal_count; index++) {
        const brine_model *model = brine_frame_model(frame, index);
        brine_waterline waterlines[BRINE_MAX_WATERLINES];
        size_t count = 0;
        if (index < frame->model_count) {
            BRINE_TRY(brine_model_waterlines(model, surface, origin, waterlines,
                                             BRINE_MAX_WATERLINES, &count, error));
        }
        for (size_t piece = 0; piece < count; piece++) {
            keep_waterline(frame, &waterlines[piece]);
        }
        brine_seen_model *seen = &frame->seen_models[index];
        *seen = (brine_seen_model){BRINE_NO_ROWS, first_triangle};
        const float3 offset = brine_model_offset(model, origin);
        brine_projected *corners = frame->model_corners + 3 * first_triangle;
        for (size_t i = 0; i < 3 * model->triangle_count; i++) {
            const float3 turned =
                to_world(model->rotation, float3_load(model->vertices[i].position));
            corners[i] = project(frame, float3_add(offset, turned));
            brine_row_span_include(&seen->rows, &corners[i]);
        }
        first_triangle += model->triangle_count;
    }
    return BRINE_OK;
}

brine_status brine_render(brine_renderer *renderer, const brine_surface *surface,
                          const brine_shot *shot, uint8_t *pixels, brine_error *error)
{
    BRINE_REQUIRE(renderer, error);
    BRINE_REQUIRE(surface, error);
    BRINE_REQUIRE(pixels, error);
    brine_frame *frame = &renderer->frame;
    brine_shot ours;
    brine_shot_init(&ours);
    BRINE_TRY(brine_desc_read(&ours, sizeof ours, shot, "brine_shot", error));
    ours.camera.aspect = (float)frame->width / (float)frame->height;
    BRINE_TRY(check_shot(&ours, error));
    BRINE_TRY(brine_camera_get_axes(&ours.camera, &frame->axes, error));
    BRINE_TRY(brine_daylight_prepare(&ours.sky, &frame->daylight, error));

    const brine_patch_view view = view_patches(frame, &ours.camera, surface);
    frame->models = ours.models;
    frame->model_count = ours.model_count;
    frame->seals = ours.seals;
    frame->seal_count = ours.seal_count;
    frame->sprite_count = brine_particles_count(ours.particles);
    frame->with_wakes = brine_surface_get_wakes(surface) != NULL ? surface : NULL;
    frame->pixels = pixels;
    const brine_seabed *seabed = brine_surface_get_seabed(surface);
    const float summit = brine_seabed_summit(seabed);
    BRINE_TRY(choose_patches(renderer, surface, &view, summit, error));

    const double origin[3] = {frame->layout.origin[0], view.sea_level, frame->layout.origin[1]};
    light_frame(renderer, &ours, brine_surface_get_state(surface), origin);
    frame->ground = place_ground(surface, summit, &ours, origin);
    frame->lowest_trough = brine_surface_get_state(surface)->lowest[1] - wake_height(surface);
    brine_see_sprites(frame, ours.particles, brine_surface_get_state(surface)->time, origin);
    BRINE_TRY(project_models(frame, surface, origin, error));
    brine_parallel_for(&renderer->desc.jobs, project_ground_patch, frame,
                       (int)frame->ground_layout.count);
    brine_parallel_for(&renderer->desc.jobs, project_patch, frame, (int)frame->layout.count);
    brine_parallel_for(&renderer->desc.jobs, brine_frame_draw, frame, frame->worker_count);
    return BRINE_OK;
}
