/* Pictures of the sea on the CPU, and the inputs that the reference shaders share with them: a sky,
 * a foam pattern, bodies' waterlines and spray. Colours are linear RGB. Part of brine::io. */
#ifndef BRINE_RENDER_H
#define BRINE_RENDER_H

#include <brine/patches.h>
#include <brine/spray.h>
#include <brine/surface.h>

BRINE_BEGIN_C

#define BRINE_MAX_PICTURE_SIDE 16384
#define BRINE_MAX_PICTURE_SAMPLES 4
#define BRINE_MAX_MODELS 1000000
#define BRINE_MAX_MODEL_TRIANGLES 100000000

/** The daylight. */
typedef struct brine_sky {
    float sun_direction; /**< Where the sun stands, degrees: (cos, sin) in (x, z). */
    float sun_elevation; /**< Above the horizon, 0 to 90 degrees. */
    float cloud_cover;   /**< From 0, clear, to 1, a storm's overcast. */
} brine_sky;

/** The light that a sky gives, on a scale where 1 is bright in the picture. */
typedef struct brine_light {
    float sun[3];       /**< Unit vector toward the sun. */
    float sun_color[3]; /**< Radiance of white paint that faces the sun. */
    float sky_color[3]; /**< Radiance of white paint that lies in the shade, facing up. */
    float visibility;   /**< Distance through which haze leaves 1/e of a colour, m. */
} brine_light;

BRINE_API brine_status brine_sky_light(const brine_sky *sky, brine_light *light,
                                       brine_error *error);

/** Paints the sky, without the sun's disc, into `width` × `height` texels of four floats. For a
 *  unit direction, u is atan2(z, x) / 2π and v is √y. `jobs` may be NULL. */
BRINE_API brine_status brine_sky_paint(const brine_sky *sky, const brine_jobs *jobs, int width,
                                       int height, float *texels, brine_error *error);

#define BRINE_FOAM_PATTERN_SIDE 512
/** At every scale that the shaders read the pattern at, it repeats after this many metres. */
#define BRINE_FOAM_PATTERN_PERIOD 4096.0

/** Paints the tiling pattern that gives foam its grain into BRINE_FOAM_PATTERN_SIDE² texels of four
 *  floats: lace, froth, blotches and streaks, each spread evenly over 0 to 1. `jobs` may be NULL.
 */
BRINE_API brine_status brine_foam_pattern_paint(const brine_jobs *jobs, float *texels,
                                                brine_error *error);

/** Sets the `sea_level` and `reach` of `view` for `surface`, with its wakes. NULL is ignored. */
BRINE_API void brine_patch_view_fit(brine_patch_view *view, const brine_surface *surface);

/** The greatest y of a seabed's map, m. */
BRINE_API float brine_seabed_summit(const brine_seabed *seabed);

/** As brine_patches_select, but for drawing a seabed that rises to `summit`: the patches that
 *  could show it from the sea's `view`. Their origin is that of the sea's patches. With NULL for
 *  `patches`, the count is the capacity that it needs. */
BRINE_API brine_status brine_seabed_patches(const brine_seabed *seabed, float summit,
                                            const brine_patch_view *view, brine_patch *patches,
                                            size_t capacity, brine_patch_layout *layout,
                                            brine_error *error);

typedef struct brine_model_vertex {
    float position[3]; /**< In the model's axes, m. */
    float normal[3];   /**< Of unit length. */
    float color[3];    /**< Albedo, 0 to 1. */
} brine_model_vertex;

/** Something solid in the picture. Both sides of its triangles are drawn. */
typedef struct brine_model {
    const brine_model_vertex *vertices; /**< Three to a triangle. */
    size_t triangle_count;
    double position[3]; /**< Of the model's origin, m. */
    float rotation[4];  /**< Unit quaternion: x, y, z, w. */
} brine_model;

#define BRINE_WATERLINE_SIDES 16
#define BRINE_MAX_WATERLINES 16 /**< Of one model. */

/** A convex outline of where a model meets the water. Shaders take contact foam from the distance
 *  to it, and the model's reflection and shadow from the prism that stands on it. */
typedef struct brine_waterline {
    float center[2]; /**< (x, z), m. */
    float radius;    /**< Of a circle about `center` that holds it, m; 0 if there is no outline. */
    float top;       /**< y of the prism's top, m. */
    float color[3];  /**< The mean albedo above the water. */
    float width;     /**< Across its narrowest part, m. */
    /** Each side's outward unit normal (x, z), its distance from `center` (m), and a 0. */
    float sides[BRINE_WATERLINE_SIDES][4];
} brine_waterline;

/** Finds the waterline of `model` on `surface`, in coordinates relative to `origin`, as up to
 *  `capacity` outlines: one for a convex hull, two for a catamaran, more for a ring. Their `count`
 * is 0 if it does not cross the surface. */
BRINE_API brine_status brine_model_waterlines(const brine_model *model,
                                              const brine_surface *surface, const double origin[3],
                                              brine_waterline *waterlines, size_t capacity,
                                              size_t *count, brine_error *error);

/** The same as one outline, which takes in any open water between its hulls. */
BRINE_API brine_status brine_model_waterline(const brine_model *model, const brine_surface *surface,
                                             const double origin[3], brine_waterline *waterline,
                                             brine_error *error);

#define BRINE_MAX_PARTICLES 10000000
/** No particle lasts longer than the first, nor one from a crest than the second, s. */
#define BRINE_PARTICLE_LIFE 12.0
#define BRINE_SPINDRIFT_LIFE 2.5

/** Spray in the air: clumps of drops, and mist. It is only for looks. */
typedef struct brine_particles brine_particles;

/** `allocator` may be NULL. While `capacity` particles are in the air, no more are made. */
BRINE_API brine_status brine_particles_create(const brine_allocator *allocator, size_t capacity,
                                              brine_particles **particles, brine_error *error);

/** NULL is ignored. */
BRINE_API void brine_particles_destroy(brine_particles *particles);

/** Throws the water that `sprays` give from `time` until `step` seconds later, into the wind of
 *  `surface`, and forgets what had come down by `time`. The same arguments make the same particles.
 *  A bad spray ends the call. */
BRINE_API brine_status brine_particles_emit(brine_particles *particles,
                                            const brine_surface *surface, const brine_spray *sprays,
                                            size_t count, double time, double step,
                                            brine_error *error);

/** No more sprites than this are in the air; 0 for NULL particles. */
BRINE_API size_t brine_particles_count(const brine_particles *particles);

/** A particle at one time, as spray.vert takes it: a disc that faces the eye. */
typedef struct brine_sprite {
    float position[3]; /**< m. */
    float radius;      /**< m. */
    float streak[3];   /**< Along which it is drawn out, m. */
    float thickness;   /**< Its optical depth at the middle, before that. */
    float grain[2];    /**< Its place in the foam pattern. */
    float ragged;      /**< From 0, for smooth mist, to 1 for separate drops. */
    float brightness;  /**< About 1. */
} brine_sprite;

/** Writes up to `capacity` sprites for `time`, relative to `origin`, and their `count`. */
BRINE_API brine_status brine_particles_sprites(const brine_particles *particles, double time,
                                               const double origin[3], brine_sprite *sprites,
                                               size_t capacity, size_t *count, brine_error *error);

typedef struct brine_renderer brine_renderer;

typedef struct brine_renderer_desc {
    size_t size; /**< Set by brine_renderer_desc_init. */
    brine_allocator allocator;
    brine_jobs jobs; /**< Default: one thread. */
    int width;       /**< Pixels. Default: 1280. */
    int height;      /**< Pixels. Default: 720. */
    int samples;     /**< Along each side of a pixel. Default: 2. */
} brine_renderer_desc;

BRINE_API void brine_renderer_desc_init_sized(brine_renderer_desc *desc, size_t size);

/** Fills `desc` with the defaults. */
BRINE_INLINE void brine_renderer_desc_init(brine_renderer_desc *desc)
{
    brine_renderer_desc_init_sized(desc, sizeof *desc);
}

/** `desc` may be NULL, for the defaults. */
BRINE_API brine_status brine_renderer_create(const brine_renderer_desc *desc,
                                             brine_renderer **renderer, brine_error *error);

/** NULL is ignored. */
BRINE_API void brine_renderer_destroy(brine_renderer *renderer);

/** What one picture shows, beside the water. */
typedef struct brine_shot {
    size_t size;         /**< Set by brine_shot_init. */
    brine_camera camera; /**< Its aspect is ignored: the renderer's size decides. */
    brine_sky sky;
    float depth; /**< Of a level, sandy bed beyond any seabed, m. Optional: too deep to see. */
    const brine_model *models;
    size_t model_count;
    const brine_particles *particles; /**< Drawn at the surface's time. Optional. */
    /** Closed hulls, such as a shape's own triangles, which are not drawn but keep the sea and its
     *  spray out of open boats. With none, water well inside a model's waterline is left out. */
    const brine_model *seals;
    size_t seal_count;
} brine_shot;

BRINE_API void brine_shot_init_sized(brine_shot *shot, size_t size);

/** Fills `shot` with brine_patch_view's default camera, a fair afternoon and no models. */
BRINE_INLINE void brine_shot_init(brine_shot *shot)
{
    brine_shot_init_sized(shot, sizeof *shot);
}

/** Draws `surface`, with its wakes and its sea's seabed. It needs BRINE_LAYER_SLOPE and
 * BRINE_LAYER_FOAM. `pixels` gets width × height × 3 bytes of sRGB, top row first. It allocates
 * only when a picture needs more memory than any before it. */
BRINE_API brine_status brine_render(brine_renderer *renderer, const brine_surface *surface,
                                    const brine_shot *shot, uint8_t *pixels, brine_error *error);

BRINE_END_C

#endif
