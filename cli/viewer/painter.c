#include "viewer/painter.h"

#include "commands/preview/framing.h"

#include <brine/image.h>

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLES = 4,
    MARKING_BODIES = 16, /* Only those that look largest mark the water. */
    WATERLINES = MARKING_BODIES + BRINE_MAX_WATERLINES
};

/* m. A deeper bed sends no light back. */
static const float UNSEEN_DEPTH = 1000.0f;

static brine_status build_programs(painter *paint, brine_error *error)
{
    const gpu_program_desc sky = {.vertex = (const char *[]){"sky.vert", NULL},
                                  .fragment = (const char *[]){"light.glsl", "sky.frag", NULL}};
    const gpu_program_desc solid = {.vertex = (const char *[]){"solid.vert", NULL},
                                    .fragment = (const char *[]){"light.glsl", "solid.frag", NULL}};
    const gpu_program_desc seal = {.vertex = solid.vertex,
                                   .fragment = (const char *[]){"seal.frag", NULL}};
    CLI_TRY(gpu_build_program(&seal, &paint->seal_program, error));
    CLI_TRY(gpu_build_program(&sky, &paint->sky_program, error));
    return gpu_build_program(&solid, &paint->solid_program, error);
}

/** Makes and binds a vertex array of brine_model_vertex, and its `buffer`. */
static GLuint create_model_vertices(GLuint *buffer)
{
    const size_t stride = sizeof(brine_model_vertex);
    const GLuint array = gpu_create_vertices(buffer);
    gpu_attribute(0, 3, stride, offsetof(brine_model_vertex, position));
    gpu_attribute(1, 3, stride, offsetof(brine_model_vertex, normal));
    gpu_attribute(2, 3, stride, offsetof(brine_model_vertex, color));
    return array;
}

brine_status painter_create(painter *paint, const stage *scene, const brine_sky *sky,
                            const brine_jobs *jobs, brine_error *error)
{
    paint->meshes = calloc(scene->capacity + 1, sizeof *paint->meshes);
    if (paint->meshes == NULL) {
        return CLI_FAIL(error, BRINE_ERROR_MEMORY, "out of memory for %zu bodies", scene->capacity);
    }
    CLI_TRY(ocean_create(&paint->water, scene->drawn_surface, stage_flags.height, error));
    CLI_TRY(terrain_create(&paint->land, scene->drawn_surface, error));
    CLI_TRY(sky_map_create(&paint->sky, sky, stage_flags.width, jobs, error));
    paint->fittings = create_model_vertices(&paint->fitting_buffer);
    gpu_create_texture(GPU_WATERLINES, false);
    paint->solids.color = gpu_create_texture(GPU_SOLIDS, false);
    paint->solids.depth = gpu_create_texture(GPU_DEPTH, false);
    CLI_TRY(spray_layer_create(&paint->spray, error));
    glGenRenderbuffers(1, &paint->smooth.depth);
    glGenRenderbuffers(1, &paint->smooth.color);
    glGenRenderbuffers(1, &paint->finished.color);
    framebuffer *const targets[] = {&paint->solids, &paint->smooth, &paint->finished};
    for (int i = 0; i < 3; i++) {
        glGenFramebuffers(1, &targets[i]->name);
    }
    return build_programs(paint, error);
}

void painter_destroy(painter *paint)
{
    sky_map_destroy(&paint->sky);
    free(paint->meshes);
}

static void attach(const painter *paint, GLenum attachment, GLuint buffer, GLenum format,
                   int samples)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, paint->width, paint->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static brine_status resize(painter *paint, int width, int height, brine_error *error)
{
    paint->width = width;
    paint->height = height;
    glViewport(0, 0, width, height);
    gpu_upload(GPU_SOLIDS, GL_RGBA32F, width, height, width, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, paint->solids.name);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, paint->solids.color, 0);
    glActiveTexture(GL_TEXTURE0 + GPU_DEPTH);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, paint->solids.depth, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, paint->finished.name);
    attach(paint, GL_COLOR_ATTACHMENT0, paint->finished.color, GL_RGBA8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, paint->smooth.name);
    attach(paint, GL_COLOR_ATTACHMENT0, paint->smooth.color, GL_RGBA8, SAMPLES);
    attach(paint, GL_DEPTH_ATTACHMENT, paint->smooth.depth, GL_DEPTH_COMPONENT24, SAMPLES);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return CLI_FAIL(error, BRINE_ERROR_LIMIT, "the GPU cannot draw %d by %d pixels", width,
                        height);
    }
    return BRINE_OK;
}

/** Puts `program` in use, with the camera, the light and the sea bed. */
static void use(const painter *paint, GLuint program, const stage *scene, const view_settings *view)
{
    const double *origin = paint->water.origin;
    brine_camera_axes axes;
    (void)brine_camera_get_axes(&view->camera, &axes, NULL);
    float eye[3];
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = (float)(view->camera.position[axis] - origin[axis]);
    }
    /* It takes offsets from the eye. There is no far plane, and the near one rises with it. */
    const float over_land =
        (float)view->camera.position[1] - stage_water_height(scene, view->camera.position);
    const float near = fmaxf(0.1f, fminf(paint->water.layout.focus[1], over_land) / 100.0f);
    float projection[4][4] = {[3][2] = -2.0f * near};
    for (int axis = 0; axis < 3; axis++) {
        projection[axis][0] = axes.right[axis] / axes.half_width;
        projection[axis][1] = axes.up[axis] / axes.half_height;
        projection[axis][2] = axes.forward[axis];
        projection[axis][3] = axes.forward[axis];
    }
    const brine_light *light = &paint->sky.light;
    glUseProgram(program);
    glUniformMatrix4fv(gpu_uniform("viewProjection"), 1, GL_FALSE, projection[0]);
    glUniform3fv(gpu_uniform("eye"), 1, eye);
    glUniform3fv(gpu_uniform("sun"), 1, light->sun);
    glUniform3fv(gpu_uniform("sunColor"), 1, light->sun_color);
    glUniform3fv(gpu_uniform("skyColor"), 1, light->sky_color);
    glUniform1f(gpu_uniform("visibility"), light->visibility);
    glUniform1f(gpu_uniform("bedDepth"), scene->depth != BRINE_UNSET ? scene->depth : UNSEEN_DEPTH);
    terrain_place(&paint->land, origin);
}

static void upload_model(const brine_model *model, GLenum usage)
{
    glBufferData(GL_ARRAY_BUFFER,
                 (GLsizeiptr)(model->triangle_count * sizeof(brine_model_vertex[3])),
                 model->vertices, usage);
}

static void bind_mesh(GLuint *mesh, const brine_model *model)
{
    if (*mesh == 0) {
        GLuint buffer;
        *mesh = create_model_vertices(&buffer);
        upload_model(model, GL_STATIC_DRAW);
    }
    glBindVertexArray(*mesh);
}

/** Draws the bound vertices where `model` is. `offset` and `rotation` are the program's uniforms.
 */
static void draw_model(const painter *paint, const brine_model *model, GLint offset, GLint rotation)
{
    const double *origin = paint->water.origin;
    glUniform3f(offset, (float)(model->position[0] - origin[0]),
                (float)(model->position[1] - origin[1]), (float)(model->position[2] - origin[2]));
    glUniform4fv(rotation, 1, model->rotation);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(3 * model->triangle_count));
}

/** With `measuring`, writes their radiance and distance in place of a finished colour. */
static void draw_solids(painter *paint, const stage *scene, const view_settings *view,
                        bool measuring)
{
    use(paint, paint->solid_program, scene, view);
    glUniform1i(gpu_uniform("measuring"), measuring);
    const GLint offset = gpu_uniform("offset");
    const GLint rotation = gpu_uniform("rotation");
    for (size_t i = 0; i < scene->body_count; i++) {
        bind_mesh(&paint->meshes[scene->bodies[i].mesh][0], &scene->models[i]);
        draw_model(paint, &scene->models[i], offset, rotation);
    }
    for (size_t i = 0; i < scene->fitting_model_count; i++) {
        glBindVertexArray(paint->fittings);
        glBindBuffer(GL_ARRAY_BUFFER, paint->fitting_buffer);
        upload_model(&scene->fitting_models[i], GL_STREAM_DRAW);
        draw_model(paint, &scene->fitting_models[i], offset, rotation);
    }
}

static void draw_seals(painter *paint, const stage *scene, const view_settings *view)
{
    use(paint, paint->seal_program, scene, view);
    const GLint offset = gpu_uniform("offset");
    const GLint rotation = gpu_uniform("rotation");
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (size_t i = 0; i < scene->body_count; i++) {
        if (scene->seals[i].triangle_count > 0) {
            bind_mesh(&paint->meshes[scene->bodies[i].mesh][1], &scene->seals[i]);
            draw_model(paint, &scene->seals[i], offset, rotation);
        }
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static double apparent_size(const stage *scene, size_t body, const double eye[3])
{
    const stage_mesh *mesh = &scene->meshes[scene->bodies[body].mesh];
    double position[3];
    stage_middle(mesh, scene->models[body].position, scene->models[body].rotation, position);
    const double radius = mesh->radius;
    return radius / (radius + hypot(position[0] - eye[0], position[2] - eye[2]));
}

static brine_status upload_waterlines(const painter *paint, const stage *scene, const double eye[3],
                                      brine_error *error)
{
    size_t largest[MARKING_BODIES + 1];
    size_t kept = 0;
    for (size_t body = 0; body < scene->body_count; body++) {
        const double size = apparent_size(scene, body, eye);
        size_t place = kept;
        for (; place > 0 && apparent_size(scene, largest[place - 1], eye) < size; place--) {
            largest[place] = largest[place - 1];
        }
        largest[place] = body;
        kept += kept < MARKING_BODIES;
    }
    brine_waterline waterlines[WATERLINES] = {0};
    size_t count = 0;
    for (size_t i = 0; i < kept; i++) {
        const size_t room = WATERLINES - count - (kept - 1 - i); /* It leaves one for each other. */
        size_t found;
        CLI_TRY(brine_model_waterlines(&scene->models[largest[i]], scene->drawn_surface,
                                       paint->water.origin, &waterlines[count], room, &found,
                                       error));
        count += found;
    }
    const int texels = sizeof(brine_waterline) / sizeof(float[4]);
    gpu_upload(GPU_WATERLINES, GL_RGBA32F, texels, WATERLINES, texels, waterlines);
    glUniform1i(gpu_uniform("waterlineCount"), (int)count);
    return BRINE_OK;
}

/** Blends it over the finished picture, while the smooth one is bound for reading. */
static brine_status draw_spray(const painter *paint, const stage *scene, const view_settings *view,
                               brine_error *error)
{
    if (brine_particles_count(scene->spray) == 0) {
        return BRINE_OK;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, paint->solids.name);
    glBlitFramebuffer(0, 0, paint->width, paint->height, 0, 0, paint->width, paint->height,
                      GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, paint->finished.name);
    use(paint, paint->spray.program, scene, view);
    return spray_layer_draw(&paint->spray, scene->spray, scene->time, paint->water.origin, error);
}

brine_status painter_draw(painter *paint, const stage *scene, const view_settings *view, int width,
                          int height, brine_error *error)
{
    if (width != paint->width || height != paint->height) {
        CLI_TRY(resize(paint, width, height, error));
    }
    sky_map_follow(&paint->sky, stage_cloud_cover(scene, &view->camera));
    CLI_TRY(ocean_prepare(&paint->water, scene->drawn_surface, &view->camera, error));
    CLI_TRY(upload_waterlines(paint, scene, view->camera.position, error));

    /* The sky has no attributes, but OpenGL wants some vertex array bound. */
    glBindVertexArray(paint->water.grid);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBindFramebuffer(GL_FRAMEBUFFER, paint->solids.name);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_solids(paint, scene, view, true);

    glBindFramebuffer(GL_FRAMEBUFFER, paint->smooth.name);
    glClear(GL_DEPTH_BUFFER_BIT);
    use(paint, paint->sky_program, scene, view);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    draw_solids(paint, scene, view, false);
    draw_seals(paint, scene, view);
    use(paint, paint->water.program, scene, view);
    glUniform1i(gpu_uniform("sealed"), true);
    glUniform1i(gpu_uniform("showPatches"), view->patches);
    ocean_draw(&paint->water, &paint->water.layout);
    if (paint->land.seabed != NULL) {
        use(paint, paint->land.program, scene, view);
        CLI_TRY(terrain_draw(&paint->land, &paint->water, scene->drawn_surface, error));
    }

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, paint->finished.name);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    CLI_TRY(draw_spray(paint, scene, view, error));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, paint->finished.name);
    return BRINE_OK;
}

brine_status painter_save(const painter *paint, const char *path, brine_error *error)
{
    const size_t row_bytes = 3 * (size_t)paint->width;
    uint8_t *pixels = malloc(row_bytes * (size_t)paint->height);
    if (pixels == NULL) {
        return CLI_FAIL(error, BRINE_ERROR_MEMORY, "out of memory for the screenshot");
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, paint->finished.name);
    for (int row = 0; row < paint->height; row++) {
        glReadPixels(0, paint->height - 1 - row, paint->width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     pixels + (size_t)row * row_bytes);
    }
    brine_image_desc desc;
    brine_image_desc_init(&desc);
    desc.width = paint->width;
    desc.height = paint->height;
    desc.srgb = true;
    const brine_status status = brine_image_write(path, &desc, pixels, error);
    free(pixels);
    return status;
}
