/* Baking a sea into sequences of texture maps, with a manifest that says how to decode them. The
 * maps are of a tile of the open sea, or of a stated area. Part of brine::io. A frame's bytes
 * depend only on the sea, the description and its time. */
#ifndef BRINE_BAKE_H
#define BRINE_BAKE_H

#include <brine/image.h>
#include <brine/io.h>
#include <brine/sea.h>

BRINE_BEGIN_C

/** The format of manifest.json: for tiles, and for an area. */
#define BRINE_MANIFEST_VERSION 1
#define BRINE_AREA_MANIFEST_VERSION 2
#define BRINE_MAX_BAKE_FRAMES 1000000
#define BRINE_MAX_ATLAS_SIZE 16384
#define BRINE_MAX_GUTTER 64

typedef struct brine_bake brine_bake;

/** Each is a function of the rest point. */
typedef enum brine_bake_map {
    BRINE_BAKE_DISPLACEMENT,
    BRINE_BAKE_NORMAL,   /**< Of the displaced surface, in tangent space. */
    BRINE_BAKE_FOAM,     /**< Crest, white foam and churn. */
    BRINE_BAKE_HEIGHT,   /**< The upward displacement alone. */
    BRINE_BAKE_VELOCITY, /**< Of the water at the surface, without the current. */
    BRINE_BAKE_JACOBIAN, /**< Displaced area over rest area: under 1 at crests, 0 at a fold. */
    BRINE_BAKE_MAP_COUNT
} brine_bake_map;

/** Whose axes, units, green direction and row order the maps follow. */
typedef enum brine_engine {
    BRINE_ENGINE_NONE, /**< Brine's own. */
    BRINE_ENGINE_UNITY,
    BRINE_ENGINE_UNREAL,
    BRINE_ENGINE_GODOT,
    BRINE_ENGINE_BLENDER,
    BRINE_ENGINE_COUNT
} brine_engine;

/** The names of the maps, the engines and the image formats, by value, each list ended by NULL. The
 *  lists have room to grow, as programs are linked against their sizes. */
BRINE_API extern const char *const brine_bake_map_names[16];
BRINE_API extern const char *const brine_engine_names[16];
BRINE_API extern const char *const brine_bake_format_names[16];

typedef struct brine_bake_desc {
    size_t size; /**< Set by brine_bake_desc_init. */
    brine_allocator allocator;
    brine_jobs jobs; /**< Default: one thread. */

    int frames;   /**< Default: 60. */
    double fps;   /**< Default: 30. */
    double start; /**< The time of frame 0, s. */
    bool loop;    /**< Makes the sea repeat after frames / fps seconds. */

    brine_engine engine;
    /** A brine_image_format. Default: BRINE_UNSET, which is 16-bit PNG or what the engine needs. */
    int format;
    unsigned maps; /**< Bits 1 << brine_bake_map. Default: displacement, normal and foam. */
    /** Texels along each map's side: a power of two, or BRINE_UNSET for its tile's resolution. For
     *  an area, along its longer side. */
    int map_sizes[BRINE_BAKE_MAP_COUNT];
    /** The brine_bake_map, displacement or normal, that holds white foam in alpha; or BRINE_UNSET.
     */
    int foam_alpha;
    /** One set of maps for each of the sea's cascades. Default: the sea becomes one tile, of 512²
     *  unless it has a `resolution`. */
    bool per_cascade;
    bool mips; /**< Writes each map's mip chain too. */

    bool atlas;     /**< Packs frames into flipbook pages. */
    int atlas_size; /**< The most texels along a page's side. Default: 4096. */
    int gutter; /**< Texels on each side of a frame in a page. Default: 4. With 0, pages are powers
                   of two. */

    double area_origin[2]; /**< The area's least x and z, m. */
    /** Its width along x and length along z, m. Its maps hold every wave that the sea has there,
     * and do not tile. Default: zeros, for a tile, which leaves out the seabed, regions and flow
     * map. */
    double area_size[2];
    /** The most that an area's texel measures, m: each side gets the least power of two that is
     *  enough. Default: BRINE_UNSET, for 512 along the longer side, or the largest of `map_sizes`.
     */
    double texel_size;
    /** The folder gets this scene's bodies, and their motion on the bake's sea. If it has wakes, an
     * area holds them too: its bodies then float from time 0, as by brine_scene_world_run. It must
     * outlast the bake. Default: NULL. */
    const struct brine_scene *scene;
    bool no_wakes;  /**< Leaves out the scene's wakes, and keeps its bodies. */
    bool no_detail; /**< Leaves out ripples.png and lace.png. */
} brine_bake_desc;

BRINE_API void brine_bake_desc_init_sized(brine_bake_desc *desc, size_t size);

/** Fills `desc` with the defaults. */
BRINE_INLINE void brine_bake_desc_init(brine_bake_desc *desc)
{
    brine_bake_desc_init_sized(desc, sizeof *desc);
}

/** Plans a bake of `sea` and finds its ranges, but writes nothing. `desc` may be NULL. */
BRINE_API brine_status brine_bake_create(const brine_sea_desc *sea, const brine_bake_desc *desc,
                                         brine_bake **bake, brine_error *error);

/** NULL is ignored. */
BRINE_API void brine_bake_destroy(brine_bake *bake);

/** A regular wave once it fits its tile and the loop. */
typedef struct brine_baked_wave {
    double period;         /**< Seen drifting with the current, before `time_scale`, s. */
    double direction;      /**< Degrees. */
    double sampling_error; /**< The most that sampling its map can miss it by, m. */
    int cascade;           /**< Whose maps hold it. */
} brine_baked_wave;

/** What a bake will be. Lengths are in metres, whatever the engine. */
typedef struct brine_bake_info {
    const brine_sea *sea;           /**< The sea that the maps hold, as scene.json describes it. */
    const brine_sea_info *sea_info; /**< Its figures at the start. */
    brine_image_format format;
    bool loops;         /**< Whether frame 0 follows the last frame without a jump. */
    bool loop_is_short; /**< Whether the sea repeats too soon for its waves to keep their speeds. */
    /** The significant height that a shader gets from the displacement or height maps, which is
     *  less than the sea's if they are smaller than their tiles' resolution. For an area,
     *  it is an estimate for the open sea. */
    double mapped_height;
    /** The widest gap between two values that the displacement or height maps can hold. */
    double step;
    int pages; /**< Files in each sequence: frames, or pages of an atlas. */
    size_t files;
    uint64_t gpu_bytes; /**< Every file as an uncompressed texture, with RGB padded to RGBA. */
    brine_baked_wave regular_waves[BRINE_MAX_REGULAR_WAVES];
    brine_map_extent area; /**< Where an area's texels lie. All zeros for a tile. */
    bool has_wakes;        /**< Whether the maps hold a scene's wakes. */
    size_t body_count;     /**< In bodies.glb. */
    /** If the sea repeats, two periods of its long waves, rounded up to whole seconds. With regular
     *  waves, it is the first length from there and from the loop's own that keeps their speeds, s.
     */
    double advised_loop;
} brine_bake_info;

/** It lasts as long as the bake. NULL for a NULL bake. */
BRINE_API const brine_bake_info *brine_bake_get_info(const brine_bake *bake);

/** Estimates the bytes on disk, by compressing the first frame. */
BRINE_API brine_status brine_bake_estimate(brine_bake *bake, uint64_t *bytes, brine_error *error);

typedef struct brine_bake_options {
    size_t size; /**< Set by brine_bake_options_init. */
    int shard;   /**< Which part to write, from 1 to `shards`. */
    int shards;  /**< Default: 1. */
    /** Deletes what other bakes made, and replaces any file under a name that this one writes. A
     * run that is still writing another bake fails. Default: a folder with any such file is
     * refused. */
    bool overwrite;
    /** Optional: told how many frames are written of those that the folder lacked, at the start
     *  and after each. Returning false stops the bake, with BRINE_CANCELLED. */
    bool (*progress)(void *user, int done, int total);
    void *user;
} brine_bake_options;

BRINE_API void brine_bake_options_init_sized(brine_bake_options *options, size_t size);

/** Fills `options` with the defaults. A NULL `options` means the same. */
BRINE_INLINE void brine_bake_options_init(brine_bake_options *options)
{
    brine_bake_options_init_sized(options, sizeof *options);
}

/** Writes whatever `folder` lacks of the bake, and makes the folder if need be. Other processes may
 *  write the same bake there meanwhile, or shards of it. After a failure, the files that are there
 *  are whole, and another call goes on from them. */
BRINE_API brine_status brine_bake_write(brine_bake *bake, const char *folder,
                                        const brine_bake_options *options, brine_error *error);

/** Tells `observer`, which may be NULL, of each file in `folder` that overwriting would replace or
 *  delete. If there is one, and not `overwrite`, fails as brine_bake_write would. Changes nothing.
 */
BRINE_API brine_status brine_bake_check_folder(const brine_bake *bake, const char *folder,
                                               bool overwrite, const brine_file_observer *observer,
                                               brine_error *error);

/** Whether `path`, by any symbolic links, is one of the files of the bake whose manifest lies
 * beside it. */
BRINE_API bool brine_is_baked_file(const char *path);

/** Whether brine_bake_write may replace or remove a file called `name` in its folder. */
BRINE_API bool brine_bake_uses_name(const char *name);

BRINE_END_C

#endif
