#include "commands/bake/report.h"

#include "base/scalar.h"
#include "cli.h"

#include <math.h>
#include <string.h>

/* A note is printed if the bake loses more than this fraction of the significant height. */
static const double NOTABLE_LOSS = 0.03;
/* A note is printed if the maps and queries differ by more than this, m. */
static const double NOTABLE_ERROR = 0.001;

static bool is_area(const brine_bake_info *info)
{
    return info->area.columns > 0;
}

static void note_heights(const brine_bake_info *info)
{
    const brine_sea_info *sea = info->sea_info;
    const brine_cascade_info *largest = &sea->cascades[0];
    if (sea->significant_height < (1.0 - NOTABLE_LOSS) * sea->described_height) {
        const bool too_small = largest->tile_size < 2.0 * sea->peak_wavelength;
        cli_note("a tile of %g m is too %s waves: it keeps %.3g m of the sea's significant height "
                 "of %.3g m",
                 largest->tile_size, too_small ? "small for the longest" : "coarse for the shorter",
                 sea->significant_height, sea->described_height);
    }
    if (is_area(info)) {
        if (info->step > 0.0 &&
            info->mapped_height < (1.0 - NOTABLE_LOSS) * sea->significant_height) {
            cli_note("the texels are coarse for waves about %.3g m long: in open water the maps "
                     "keep about %.3g m of the %.3g m significant height, and less of the surf; "
                     "give a smaller --area or --texel-size",
                     sea->peak_wavelength, info->mapped_height, sea->significant_height);
        }
    } else if (info->step > 0.0 && info->mapped_height < sea->significant_height - NOTABLE_ERROR) {
        cli_note("the smaller map smooths the waves: it keeps %.3g m of the %.3g m significant "
                 "height that queries on scene.json give",
                 info->mapped_height, sea->significant_height);
    }
}

static void note_loop(const brine_bake_info *info, const brine_sea_desc *asked)
{
    const brine_sea_desc *sea = brine_sea_description(info->sea);
    if (asked->loop_period > 0.0 && asked->loop_period != sea->loop_period) {
        cli_note("--loop replaces the sea's loop_period of %g s with frames / fps, %g s",
                 asked->loop_period, sea->loop_period);
    }
    if (info->loops && info->body_count > 0) {
        cli_note("a loop's bodies are moored, so that their motion loops too; to see them under "
                 "way, run brine float on the folder's scene.json with --out FILE.glb");
    }
    if (info->loop_is_short) {
        cli_note("a loop of %g s is too short for the longest waves, which will move at the wrong "
                 "speed; make it %.0f s or longer",
                 sea->loop_period, ceil(info->advised_loop));
    }
}

static void note_regular_waves(const brine_bake_info *info, const brine_sea_desc *asked)
{
    const bool loops = brine_sea_description(info->sea)->loop_period > 0.0;
    for (int index = 0; index < asked->regular_wave_count; index++) {
        const brine_regular_wave *before = &asked->regular_waves[index];
        const brine_baked_wave *after = &info->regular_waves[index];
        if (fabs(after->period / before->period - 1.0) > 1e-5 ||
            fabs(after->direction - before->direction) > 1e-3) {
            cli_note("regular_waves[%d] is snapped to the %s: period %.5g s to %.5g s, "
                     "direction %.5g to %.5g degrees",
                     index,
                     is_area(info) ? "loop"
                     : loops       ? "tile and the loop"
                                   : "tile",
                     before->period, after->period, before->direction, after->direction);
        }
        if (after->sampling_error > NOTABLE_ERROR) {
            cli_note("regular_waves[%d] has few texels: the maps may miss it by %.2g mm", index,
                     1000.0 * after->sampling_error);
        }
    }
}

static void note_left_out(const brine_bake_desc *desc, const brine_sea_desc *asked)
{
    if (asked->seabed.heights != NULL) {
        cli_note("a tile is of the open sea, so the coast is left out; to bake it, give --area "
                 "seabed or --area X,Z,WIDTH,LENGTH");
    } else if (asked->region_count > 0 || asked->flow.velocities != NULL) {
        cli_note("a tile is of the open sea, so regions and flow maps are left out; to bake them, "
                 "give --area X,Z,WIDTH,LENGTH");
    }
    if (!desc->no_wakes && brine_scene_wakes(desc->scene) != NULL) {
        cli_note("a tile repeats, so the scene's wakes are left out; to bake them, give --area "
                 "X,Z,WIDTH,LENGTH");
    }
    if (!desc->per_cascade &&
        (asked->cascade_count > 1 || asked->quality != BRINE_QUALITY_NORMAL)) {
        cli_note("the sea's cascades and quality apply only with --cascades; one tile's detail is "
                 "set by --resolution");
    }
}

void bake_note_changes(const brine_bake *bake, const brine_bake_desc *desc,
                       const brine_sea_desc *asked)
{
    const brine_bake_info *info = brine_bake_get_info(bake);
    note_heights(info);
    note_loop(info, asked);
    note_regular_waves(info, asked);
    if (!is_area(info)) {
        note_left_out(desc, asked);
    } else if (asked->resolution != BRINE_UNSET || asked->tile_size != BRINE_UNSET) {
        cli_note("resolution and tile_size make the open sea one repeating tile; an area's detail "
                 "is set by --texel-size");
    }
    const bool has_foam =
        (desc->maps >> BRINE_BAKE_FOAM & 1) != 0 || desc->foam_alpha != BRINE_UNSET;
    if (!is_area(info) && info->sea_info->cascade_count > 1 && desc->mips && has_foam) {
        cli_note("foam is clamped after the cascades are added, so their mips show less of it");
    }
    if (desc->engine == BRINE_ENGINE_GODOT && info->format == BRINE_IMAGE_PNG16) {
        cli_note("Godot imports a PNG at 8 bits; --format exr keeps the precision");
    }
}

static void print_bytes(uint64_t bytes)
{
    static const char *const UNITS[] = {"kB", "MB", "GB", "TB"};
    double amount = (double)bytes / 1000.0;
    size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < BRINE_COUNT_OF(UNITS); unit++) {
        amount /= 1000.0;
    }
    printf("%.3g %s", amount, UNITS[unit]);
}

brine_status bake_print_plan(brine_bake *bake, const brine_bake_desc *desc, brine_error *error)
{
    const brine_bake_info *info = brine_bake_get_info(bake);
    uint64_t disk_bytes;
    CLI_TRY(brine_bake_estimate(bake, &disk_bytes, error));
    printf("Frames             %d at %g fps: %g s%s\n", desc->frames, desc->fps,
           desc->frames / desc->fps, info->loops ? ", looping" : "");
    const brine_map_extent *area = &info->area;
    if (is_area(info)) {
        printf(
            "Area               %g by %g m from (%.9g, %.9g), %d by %d texels of %.3g by %.3g m\n",
            area->size[0], area->size[1], area->origin[0], area->origin[1], area->columns,
            area->rows, area->size[0] / area->columns, area->size[1] / area->rows);
    }
    for (int index = 0; !is_area(info) && index < info->sea_info->cascade_count; index++) {
        const brine_cascade_info *tile = &info->sea_info->cascades[index];
        printf("Tile               %g m, %d texels a side, significant height %.3g m%s\n",
               tile->tile_size, tile->resolution, tile->significant_height,
               brine_sea_description(info->sea)->regular_wave_count > 0 ? " without regular waves"
                                                                        : "");
    }
    printf("Files              %zu, as %s\n", info->files, brine_bake_format_names[info->format]);
    printf("Disk               about ");
    print_bytes(disk_bytes);
    printf("\nGPU memory         ");
    print_bytes(info->gpu_bytes);
    printf(" for all frames, uncompressed\n");
    if (info->step > 0.0) {
        printf("Quantisation step  %.3g mm of displacement at most\n", 1000.0 * info->step);
    }
    return BRINE_OK;
}

void bake_print_outcome(const brine_bake *bake, const brine_bake_desc *desc, const char *folder,
                        int frames)
{
    const brine_bake_info *info = brine_bake_get_info(bake);
    const brine_sea_info *sea = info->sea_info;
    if (frames == 0) {
        printf("Nothing was left to bake in %s.\n", folder);
    } else {
        printf("Baked %d of %d frame%s into %s.\n", frames, desc->frames,
               cli_plural((size_t)desc->frames), folder);
    }
    if (is_area(info)) {
        printf("The maps hold an area of %g by %g m%s, and do not tile.", info->area.size[0],
               info->area.size[1], info->has_wakes ? " with its wakes" : "");
    } else if (desc->per_cascade) {
        printf("The maps hold %d cascade%s.", sea->cascade_count,
               cli_plural((size_t)sea->cascade_count));
    } else {
        printf("The maps hold one tile of %g m.", sea->cascades[0].tile_size);
    }
    if (info->body_count > 0) {
        printf(" bodies.glb has the motion of %zu %s on it.", info->body_count,
               info->body_count == 1 ? "body" : "bodies");
    }
    printf(" For the same water, query %s%sscene.json.\n", folder,
           folder[strlen(folder) - 1] == '/' ? "" : "/");
}
