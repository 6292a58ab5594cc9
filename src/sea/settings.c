/* The one description of each setting of a sea. */
#include "base/settings.h"

#include <brine/sea.h>

/* Rows for a member of the struct that OWNER names. */
#define ROW(...) BRINE_SETTING(OWNER, __VA_ARGS__)
#define CHOICE(...) BRINE_CHOICE(OWNER, __VA_ARGS__)

/* The settings that keyframes share with the sea. */
#define BEAUFORT(more)                              \
    ROW(FLOAT, beaufort, 0, 12, BRINE_OPTIONAL, "", \
        "Wind force, which sets the waves' height by the WMO table" more)
#define WIND_SPEED                                       \
    ROW(FLOAT, wind_speed, 0, 60, BRINE_OPTIONAL, "m/s", \
        "Wind 10 m above the water, instead of beaufort")
#define WIND_DIRECTION(initial)                               \
    ROW(FLOAT, wind_direction, -720, 720, initial, "degrees", \
        "Where the wind and its waves travel to: 0 is +x, 90 is +z")
#define AMPLITUDE(initial) \
    ROW(FLOAT, amplitude, 0, 10, initial, "", "Multiplies the height of all but regular waves")
#define CHOPPINESS(initial)                   \
    ROW(FLOAT, choppiness, 0, 5, initial, "", \
        "Multiplies horizontal motion, which sharpens crests; 1 is physical")

static const char *const SPECTRA[] = {"jonswap", "pierson-moskowitz", "tma", "phillips"};
static const char *const QUALITIES[] = {"normal", "high", "extreme"};

#define OWNER brine_sea_desc
static const brine_setting SEA[] = {
    BEAUFORT("; 4 if no wind is given"),
    WIND_SPEED,
    WIND_DIRECTION(0),
    ROW(UINT32, seed, 0, UINT32_MAX, 0, "", "Picks the waves' phases"),
    AMPLITUDE(1),
    ROW(FLOAT, wind_dependency, 0, 1, 1, "",
        "1: waves spread about the wind as measured; 0: they travel every way alike"),
    CHOPPINESS(1),
    ROW(FLOAT, small_wave_fraction, 0, 1, 0, "",
        "Fades out wind waves shorter than this part of the peak wavelength"),
    ROW(FLOAT, time_scale, 0, 10, 1, "", "Multiplies the speed of waves, foam and current"),
    ROW(DOUBLE, loop_period, 0, 1e6, 0, "s",
        "Time after which the sea repeats exactly; 0 for never"),
    CHOICE(spectrum, SPECTRA, BRINE_SPECTRUM_JONSWAP,
           "How the wind sea's energy is shared among frequencies"),
    ROW(FLOAT, peak_enhancement, 1, 10, 3.3, "", "Sharpness (gamma) of the jonswap and tma peak"),
    ROW(FLOAT, significant_height, 0, 30, BRINE_OPTIONAL, "m",
        "Height of the wind sea, in place of what the wind would raise"),
    ROW(FLOAT, peak_period, 0.5, 30, BRINE_OPTIONAL, "s",
        "Period of the wind sea, in place of what wind and height give"),
    ROW(FLOAT, fetch, 1, 1e7, BRINE_OPTIONAL, "m",
        "Open water upwind, which limits the waves; unlimited if not given"),
    ROW(FLOAT, depth, 0.1, 12000, BRINE_OPTIONAL, "m",
        "Depth of the water, which limits the height of all waves; deep if not given"),
    ROW(FLOAT, current_speed, 0, 10, 0, "m/s",
        "Speed of a uniform current, which carries the waves"),
    ROW(FLOAT, current_direction, -720, 720, 0, "degrees", "Where the current flows to"),
    ROW(FLOAT, sea_level, -10000, 10000, 0, "m", "Height (y) of still water"),
    ROW(FLOAT, water_density, 100, 20000, 1025, "kg/m^3",
        "Density of the water; fresh water is 998"),
    ROW(FLOAT, foam.threshold, 0, 10, 1, "",
        "Multiplies the compression at which foam is born: higher gives less"),
    ROW(FLOAT, foam.amount, 0, 10, 1, "", "Multiplies how much foam is born there"),
    ROW(FLOAT, foam.dissipation, 0, 10, 1, "", "Multiplies how fast foam spreads"),
    ROW(FLOAT, foam.falloff, 0.1, 10, 1, "", "Multiplies how fast foam fades"),
    CHOICE(quality, QUALITIES, BRINE_QUALITY_NORMAL,
           "Detail: four cascades of 128, 256 or 512 texels a side"),
    ROW(FLOAT, tile_size, 0.1, 20000, BRINE_OPTIONAL, "m",
        "Makes a sea of one tile of this size. Unless told, it is 256 texels a side, or 512 in a "
        "bake"),
    ROW(POWER_OF_TWO, resolution, 8, 4096, BRINE_OPTIONAL, "texels",
        "Makes a sea of one tile of this resolution, sized to suit its waves unless told"),
};
#undef OWNER

#define OWNER brine_cascade
static const brine_setting CASCADE[] = {
    ROW(FLOAT, tile_size, 0.1, 20000, BRINE_REQUIRED, "m", "Side of the tile"),
    ROW(POWER_OF_TWO, resolution, 8, 4096, 128, "texels", "Texels along a side"),
};
#undef OWNER

#define OWNER brine_swell
static const brine_setting SWELL[] = {
    ROW(FLOAT, height, 0, 30, BRINE_REQUIRED, "m", "Significant height"),
    ROW(FLOAT, period, 1, 30, BRINE_REQUIRED, "s", "Peak period"),
    ROW(FLOAT, direction, -720, 720, 0, "degrees", "Where it travels to"),
    ROW(FLOAT, spread, 0, 90, 10, "degrees", "Standard deviation of its direction"),
};
#undef OWNER

#define OWNER brine_regular_wave
static const brine_setting REGULAR_WAVE[] = {
    ROW(FLOAT, height, 0, 50, BRINE_REQUIRED, "m", "Crest to trough"),
    ROW(FLOAT, period, 0.1, 1000, BRINE_REQUIRED, "s", "Time from one crest to the next"),
    ROW(FLOAT, direction, -720, 720, 0, "degrees", "Where it travels to"),
    ROW(FLOAT, phase, -720, 720, 0, "degrees", "At 0, a crest is at the origin at time 0"),
};
#undef OWNER

#define OWNER brine_weather
static const brine_setting WEATHER[] = {
    ROW(DOUBLE, time, -BRINE_MAX_TIME, BRINE_MAX_TIME, BRINE_REQUIRED, "s",
        "When this weather is reached"),
    BEAUFORT(""),
    WIND_SPEED,
    WIND_DIRECTION(BRINE_OPTIONAL),
    AMPLITUDE(BRINE_OPTIONAL),
    CHOPPINESS(BRINE_OPTIONAL),
};
#undef OWNER

#define OWNER brine_region
static const brine_setting REGION[] = {
    ROW(FLOAT, radius, 0, 1e7, BRINE_REQUIRED, "m",
        "Its conditions hold in full this far from its centre"),
    ROW(FLOAT, blend, 0, 1e7, BRINE_OPTIONAL, "m",
        "They fade out over this much more; half the radius if not given"),
    ROW(FLOAT, beaufort, 0, 12, BRINE_OPTIONAL, "",
        "Wind force, with its waves and foam; the sea's if not given"),
    ROW(FLOAT, current_speed, 0, 10, BRINE_OPTIONAL, "m/s",
        "Speed of its current; the sea's current if not given"),
    ROW(FLOAT, current_direction, -720, 720, 0, "degrees", "Where that flows to"),
};
#undef OWNER

brine_setting_table brine_settings(brine_setting_group group)
{
    static const brine_setting_table TABLES[] = {
        [BRINE_SETTINGS_SEA] = {SEA, BRINE_COUNT_OF(SEA)},
        [BRINE_SETTINGS_CASCADE] = {CASCADE, BRINE_COUNT_OF(CASCADE)},
        [BRINE_SETTINGS_SWELL] = {SWELL, BRINE_COUNT_OF(SWELL)},
        [BRINE_SETTINGS_REGULAR_WAVE] = {REGULAR_WAVE, BRINE_COUNT_OF(REGULAR_WAVE)},
        [BRINE_SETTINGS_WEATHER] = {WEATHER, BRINE_COUNT_OF(WEATHER)},
        [BRINE_SETTINGS_REGION] = {REGION, BRINE_COUNT_OF(REGION)},
    };
    return (size_t)group < BRINE_COUNT_OF(TABLES) ? TABLES[group] : (brine_setting_table){0};
}
