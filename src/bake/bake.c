/* Planning a bake: checking its description, and fitting the sea to its tiles and its loop. */
#include "bake/bake.h"

#include "bake/area.h"
#include "bake/bodies.h"
#include "bake/detail.h"
#include "bake/encode.h"
#include "bake/layout.h"
#include "bake/loop.h"
#include "bake/range.h"
#include "bake/regular.h"
#include "base/desc.h"

const char *const brine_bake_format_names[] = {"png", "png8", "exr", "exr32", NULL};

static brine_bake_desc default_desc(void)
{
    brine_bake_desc desc = {.size = sizeof desc,
                            .jobs.threads = 1,
                            .frames = 60,
                            .fps = 30.0,
                            .format = BRINE_UNSET,
                            .maps = 1u << BRINE_BAKE_DISPLACEMENT | 1u << BRINE_BAKE_NORMAL |
                                    1u << BRINE_BAKE_FOAM,
                            .foam_alpha = BRINE_UNSET,
                            .atlas_size = 4096,
                            .gutter = 4,
                            .texel_size = BRINE_UNSET};
    for (int map = 0; map < BRINE_BAKE_MAP_COUNT; map++) {
        desc.map_sizes[map] = BRINE_UNSET;
    }
    return desc;
}

void brine_bake_desc_init_sized(brine_bake_desc *desc, size_t size)
{
    const brine_bake_desc defaults = default_desc();
    brine_desc_write(desc, size, &defaults, sizeof defaults);
}

static bool is_power_of_two(int value)
{
    return value > 0 && (value & (value - 1)) == 0;
}

static brine_status check_maps(const brine_bake_desc *desc, brine_error *error)
{
    BRINE_TRY(brine_check_range("maps", desc->maps, 1, (1 << BRINE_BAKE_MAP_COUNT) - 1, error));
    for (int map = 0; map < BRINE_BAKE_MAP_COUNT; map++) {
        const int size = desc->map_sizes[map];
        if (size != BRINE_UNSET &&
            (!is_power_of_two(size) || size < BRINE_SMALLEST_MAP || size > BRINE_LARGEST_MAP)) {
            return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                              "the %s map's size is %d; it must be a power of two from %d to %d",
                              brine_bake_map_names[map], size, BRINE_SMALLEST_MAP,
                              BRINE_LARGEST_MAP);
        }
    }
    if (desc->foam_alpha == BRINE_UNSET) {
        return BRINE_OK;
    }
    BRINE_TRY(brine_check_range("foam_alpha", desc->foam_alpha, BRINE_BAKE_DISPLACEMENT,
                                BRINE_BAKE_NORMAL, error));
    if ((desc->maps >> desc->foam_alpha & 1) == 0) {
        return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                          "foam is to go in the alpha of the %s map, which is not among the maps",
                          brine_bake_map_names[desc->foam_alpha]);
    }
    return BRINE_OK;
}

static brine_status check_desc(const brine_bake_desc *desc, brine_error *error)
{
    BRINE_TRY(brine_check_allocator(&desc->allocator, error));
    BRINE_TRY(brine_check_jobs(&desc->jobs, error));
    BRINE_TRY(brine_check_range("frames", desc->frames, 1, BRINE_MAX_BAKE_FRAMES, error));
    BRINE_TRY(brine_check_range("fps", desc->fps, 0.001, 10000, error));
    BRINE_TRY(brine_check_range("start", desc->start, -BRINE_MAX_TIME,
                                BRINE_MAX_TIME - desc->frames / desc->fps, error));
    BRINE_TRY(brine_check_range("engine", desc->engine, 0, BRINE_ENGINE_COUNT - 1, error));
    if (desc->format != BRINE_UNSET) {
        BRINE_TRY(
            brine_check_range("format", desc->format, 0, BRINE_IMAGE_FORMAT_COUNT - 1, error));
    }
    BRINE_TRY(brine_check_range("atlas_size", desc->atlas_size, BRINE_SMALLEST_MAP,
                                BRINE_MAX_ATLAS_SIZE, error));
    BRINE_TRY(brine_check_range("gutter", desc->gutter, 0, BRINE_MAX_GUTTER, error));
    if (desc->atlas && desc->mips && desc->gutter != 0 &&
        (desc->gutter < 2 || !is_power_of_two(desc->gutter))) {
        return BRINE_FAIL(
            error, BRINE_ERROR_ARGUMENT,
            "gutter is %d; for an atlas with mips it must be 0, or a power of two from 2",
            desc->gutter);
    }
    return check_maps(desc, error);
}

/* Makes `sea` a sea of one tile, which will choose its own size if it has none. */
static void make_one_tile(const brine_bake_desc *desc, brine_sea_desc *sea)
{
    if (sea->cascade_count == 1) {
        sea->tile_size = sea->cascades[0].tile_size;
        sea->resolution = sea->cascades[0].resolution;
    }
    sea->cascade_count = 0;
    if (sea->resolution == BRINE_UNSET) {
        sea->resolution = brine_default_resolution(desc);
    }
}

static brine_status create_sea(brine_bake *bake, const brine_sea_desc *sea, brine_error *error)
{
    BRINE_TRY(brine_sea_create(sea, &bake->sea, error));
    return brine_sea_get_info(bake->sea, bake->desc.start, &bake->sea_info, error);
}

static brine_status fit_sea(brine_bake *bake, const brine_sea_desc *given, brine_error *error)
{
    BRINE_TRY(brine_sea_desc_check(given, error));
    brine_sea_desc sea;
    brine_sea_desc_init(&sea);
    BRINE_TRY(brine_desc_read(&sea, sizeof sea, given, "brine_sea_desc", error));
    sea.allocator = bake->desc.allocator;
    if (!brine_bake_is_area(bake)) {
        brine_keep_open_sea(&sea);
        if (!bake->desc.per_cascade) {
            make_one_tile(&bake->desc, &sea);
        }
    }
    if (bake->desc.loop) {
        if (sea.weather_count > 0) {
            return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT,
                              "changing weather cannot loop; drop sea.weather or the loop");
        }
        sea.loop_period = bake->desc.frames / bake->desc.fps;
    }
    BRINE_TRY(create_sea(bake, &sea, error));
    if (sea.regular_wave_count == 0 || brine_bake_is_area(bake)) {
        return BRINE_OK;
    }

    /* The tiles are known only now. They stay, and the sea is made again with waves that fit. */
    sea.tile_size = brine_sea_description(bake->sea)->tile_size;
    BRINE_TRY(brine_regular_snap(&sea, &bake->sea_info, bake->info.regular_waves, error));
    brine_sea_destroy(bake->sea);
    bake->sea = NULL;
    return create_sea(bake, &sea, error);
}

static void carve(brine_bake *bake)
{
    for (int index = 0; index < bake->track_count; index++) {
        brine_track *track = &bake->tracks[index];
        for (int halvings = 1; halvings < track->halvings + track->levels; halvings++) {
            const size_t texels = (size_t)brine_halved_size(track, halvings, 0) *
                                  (size_t)brine_halved_size(track, halvings, 1);
            track->reduced[halvings] =
                brine_arena_take(&bake->arena, texels, (size_t)track->channels * sizeof(float));
        }
    }
}

/* The first of the tracks, one for each cascade, that a shader takes heights from; or NULL. */
static const brine_track *height_tracks(const brine_bake *bake)
{
    for (int index = 0; index < bake->track_count; index++) {
        const brine_bake_map map = bake->tracks[index].map;
        if (map == BRINE_BAKE_DISPLACEMENT || map == BRINE_BAKE_HEIGHT) {
            return &bake->tracks[index];
        }
    }
    return NULL;
}

/* The share of a wave's variance that is left along one axis, when texels `angle` radians of it
 * apart are averaged in runs of `run` and then interpolated, against interpolating them all. */
static double variance_kept(double angle, int run)
{
    const double half_sine = sin(0.5 * angle);
    const double mean = fabs(half_sine) > 1e-9 ? sin(0.5 * angle * run) / (run * half_sine) : 1.0;
    return mean * mean * (2.0 + cos(angle * run)) / (2.0 + cos(angle));
}

/* The same along both axes, for a mode in the track that holds it. */
static double share_kept(const brine_bake *bake, const brine_track *track, const brine_mode *mode)
{
    /* An area's texel is a mean too, as if of this many along each side. */
    const int parts = brine_bake_is_area(bake) ? 64 : 1;
    const int run = parts << track->halvings;
    double share = 1.0;
    for (int axis = 0; axis < 2 && run > 1; axis++) {
        const double side = brine_bake_is_area(bake)
                                ? bake->info.area.size[axis]
                                : bake->sea_info.cascades[track->cascade].tile_size;
        share *=
            variance_kept(mode->wave_vector[axis] * side / (track->resolution[axis] * parts), run);
    }
    return share;
}

static double mapped_height(const brine_bake *bake, const brine_track *tracks,
                            const brine_mode *modes, size_t count)
{
    const brine_baked_wave *regular = bake->info.regular_waves;
    double variance = 0.0;
    for (const brine_mode *mode = modes; mode < modes + count; mode++) {
        const int cascade = mode->cascade >= 0 ? mode->cascade : regular++->cascade;
        const double share =
            share_kept(bake, &tracks[brine_bake_is_area(bake) ? 0 : cascade], mode);
        variance += 0.5 * share * brine_square(mode->amplitude);
    }
    return 4.0 * sqrt(variance);
}

static void describe(brine_bake *bake, const brine_mode *modes, size_t count)
{
    brine_bake_info *info = &bake->info;
    info->sea = bake->sea;
    info->sea_info = &bake->sea_info;
    brine_loop_describe(bake, modes, count);
    const brine_track *tracks = height_tracks(bake);
    if (tracks == NULL) {
        return;
    }
    info->mapped_height = mapped_height(bake, tracks, modes, count);
    for (int cascade = 0; cascade < brine_bake_set_count(bake); cascade++) {
        for (int channel = 0; channel < brine_track_colors(tracks); channel++) {
            info->step = fmax(info->step, brine_track_step(&tracks[cascade], channel) /
                                              bake->engine->units_per_metre);
        }
    }
}

/* The parts of the plan that depend on the sea's modes, of which the regular waves come last. */
static brine_status study_modes(brine_bake *bake, brine_error *error)
{
    const size_t count = brine_sea_mode_count(bake->sea);
    brine_mode *modes = brine_allocate(&bake->desc.allocator, count, sizeof *modes);
    if (modes == NULL) {
        return BRINE_FAIL(error, BRINE_ERROR_MEMORY, "out of memory: a list of %zu waves", count);
    }
    brine_status status = brine_sea_modes(bake->sea, bake->desc.start, modes, error);
    if (status == BRINE_OK) {
        brine_regular_prepare(bake,
                              modes + count - brine_sea_description(bake->sea)->regular_wave_count);
        status = brine_find_ranges(bake, modes, count, error);
    }
    if (status == BRINE_OK) {
        describe(bake, modes, count);
    }
    brine_release(&bake->desc.allocator, modes);
    return status;
}

static brine_status plan(brine_bake *bake, const brine_sea_desc *sea, brine_error *error)
{
    const int format = bake->desc.format;
    bake->engine = brine_engine_get_rules(bake->desc.engine);
    bake->info.format = format == BRINE_UNSET ? bake->engine->format : (brine_image_format)format;
    BRINE_TRY(brine_area_plan(bake, error));
    BRINE_TRY(brine_bodies_plan(bake, error));
    BRINE_TRY(fit_sea(bake, sea, error));
    BRINE_TRY(brine_lay_out(bake, error));
    brine_detail_plan(bake);
    carve(bake);
    BRINE_TRY(brine_arena_open(&bake->arena, &bake->desc.allocator, "the bake", error));
    carve(bake);
    return study_modes(bake, error);
}

brine_status brine_bake_create(const brine_sea_desc *sea, const brine_bake_desc *desc,
                               brine_bake **bake, brine_error *error)
{
    BRINE_REQUIRE(bake, error);
    *bake = NULL;
    BRINE_REQUIRE(sea, error);
    brine_bake_desc own = default_desc();
    BRINE_TRY(brine_desc_read(&own, sizeof own, desc, "brine_bake_desc", error));
    BRINE_TRY(check_desc(&own, error));
    brine_bake *made = brine_allocate(&own.allocator, 1, sizeof *made);
    if (made == NULL) {
        return BRINE_FAIL(error, BRINE_ERROR_MEMORY, "out of memory: the bake needs %zu bytes",
                          sizeof *made);
    }
    made->desc = own;
    const brine_status status = plan(made, sea, error);
    if (status != BRINE_OK) {
        brine_bake_destroy(made);
        return status;
    }
    *bake = made;
    return BRINE_OK;
}

void brine_bake_destroy(brine_bake *bake)
{
    if (bake != NULL) {
        brine_scene_copy_close(&bake->copy);
        brine_sea_destroy(bake->sea);
        brine_release(&bake->desc.allocator, bake->arena.memory);
        brine_release(&bake->desc.allocator, bake);
    }
}

const brine_bake_info *brine_bake_get_info(const brine_bake *bake)
{
    return bake != NULL ? &bake->info : NULL;
}
