/* Reads heights with no header, as Unity, Gaea and World Machine write them. */
#include "base/bytes.h"
#include "io/raster/formats.h"

#include <inttypes.h>
#include <stdlib.h>

static brine_status find_sides(const brine_raster_file *file, size_t sample_size)
{
    const int *given = file->request.resolution;
    const double side = round(sqrt((double)file->size / (double)sample_size));
    const double columns = given[0] > 0 ? given[0] : side;
    const double rows = given[0] > 0 ? given[1] : side;
    if (columns * rows * (double)sample_size == (double)file->size) {
        return brine_raster_set_sides(file, columns, rows);
    }
    if (given[0] > 0) {
        return BRINE_RASTER_FAIL(file,
                                 "the file has %" PRIu64 " bytes, but %d by %d samples of %zu bits "
                                 "take %.0f",
                                 file->size, given[0], given[1], 8 * sample_size,
                                 columns * rows * (double)sample_size);
    }
    return BRINE_RASTER_FAIL(
        file,
        "%" PRIu64
        " bytes are not a square of %zu-bit samples: the file has samples of another size, is cut "
        "short, or needs a \"resolution\" of [columns, rows]",
        file->size, 8 * sample_size);
}

static int swap_bytes(int sample)
{
    return (sample & 0xff) << 8 | sample >> 8;
}

/* From one texel of terrain to the next, the low byte changes more than the high one. A low byte
 * that seldom changes is no evidence: 8-bit heights are saved so. */
static bool is_big_endian(const float *values, size_t count)
{
    enum {
        FEWEST_CHANGES = 8,
        SMOOTHER = 4
    };
    uint64_t changes = 0;
    uint64_t roughness = 0;
    uint64_t swapped_roughness = 0;
    for (size_t index = 1; index < count; index++) {
        const int before = (int)values[index - 1];
        const int sample = (int)values[index];
        changes += ((before ^ sample) & 0xff) != 0;
        roughness += (uint64_t)abs(sample - before);
        swapped_roughness += (uint64_t)abs(swap_bytes(sample) - swap_bytes(before));
    }
    return changes >= FEWEST_CHANGES && SMOOTHER * swapped_roughness < roughness;
}

brine_status brine_read_raw(const brine_raster_file *file, size_t sample_size)
{
    const brine_pixel_layout grey = {false, false};
    BRINE_TRY(brine_raster_check_layout(file, grey));
    BRINE_TRY(find_sides(file, sample_size));
    BRINE_TRY(brine_raster_allocate(file, file->size, (double)sample_size));
    brine_raster_map *raster = file->raster;
    const size_t count = brine_map_texels(&raster->extent);
    if (fread(raster->values, sample_size, count, file->stream) != count) {
        return BRINE_FAIL_ERRNO(file->error, file->request.path, "read");
    }
    /* Samples are widened in place, so from the last to the first. */
    const size_t columns = (size_t)raster->extent.columns;
    for (size_t index = count; index-- > 0;) {
        const uint32_t bits = brine_read_uint32((char *)raster->values + index * sample_size);
        float sample = (float)(bits & UINT16_MAX);
        if (sample_size == sizeof sample) {
            memcpy(&sample, &bits, sizeof sample);
        }
        BRINE_TRY(brine_raster_store(file, grey, index % columns, index / columns, &sample));
    }
    if (sample_size == sizeof(float)) {
        raster->scale = 1.0;
        return BRINE_OK;
    }
    raster->white = UINT16_MAX;
    if (is_big_endian(raster->values, count)) {
        for (size_t index = 0; index < count; index++) {
            raster->values[index] = (float)swap_bytes((int)raster->values[index]);
        }
    }
    return BRINE_OK;
}
