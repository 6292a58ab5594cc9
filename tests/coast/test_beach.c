/* Waves on a plane beach, against theory. Everything is measured from sampled heights. */
#include "coast/fixture.h"

#include <complex.h>
#include <stdio.h>

enum {
    STATIONS = 6,
    SEGMENTS = 64,
    TIMES = 128, /* In a segment, a second apart. */
    BAND = 4,    /* Bins that are compared as one. */
    BINS = 40    /* Of frequency, up to 0.31 Hz. */
};

static const double DEPTHS[STATIONS] = {20, 12, 8, 5, 3, 2};
static const double STEP = 0.5; /* For differences, m. */

/* Variance (m²), and that times the wave vector, in each band of frequency. */
typedef double spectrum[BINS / BAND][3];

/* Adds a wave of `variance` in deep water, as Snell's and Green's laws bring it to `depth`. */
static void add_refracted(double sums[3], double variance, double frequency, double degrees,
                          double depth)
{
    const double deep = frequency * frequency / BRINE_GRAVITY;
    const double k = brine_wavenumber(frequency, depth);
    const double group_speed = 0.5 * (1 + 2 * k * depth / sinh(2 * k * depth)) * frequency / k;
    const double along = deep * sin(degrees * M_PI / 180);
    const double ahead = sqrt(k * k - along * along);
    variance *= 0.5 * frequency / deep / group_speed * cos(degrees * M_PI / 180) * k / ahead;
    sums[0] += variance;
    sums[1] += variance * ahead;
    sums[2] += variance * along;
}

/* Adds the cross-spectra of a windowed segment of heights at a place, and a step along x and along
 * z. */
static void add_segment(spectrum sums, float heights[TIMES][3])
{
    for (int bin = 1; bin < BINS; bin++) {
        const double complex turn = cexp(2 * M_PI * I * bin / TIMES);
        double complex phasor = 1;
        double complex parts[3] = {0};
        for (int time = 0; time < TIMES; time++) {
            phasor *= turn;
            for (int side = 0; side < 3; side++) {
                parts[side] += phasor * heights[time][side];
            }
        }
        const double variance = pow(cabs(parts[0]), 2) * 16 / (3.0 * TIMES * TIMES * SEGMENTS);
        sums[bin / BAND][0] += variance;
        sums[bin / BAND][1] += variance * carg(parts[1] / parts[0]) / STEP;
        sums[bin / BAND][2] += variance * carg(parts[2] / parts[0]) / STEP;
    }
}

/* Over several seeds, since waves of one frequency interfere in a pattern that stands still. */
static void measure(brine_sea_desc *desc, spectrum found[STATIONS], double variances[STATIONS])
{
    water beach = {0};
    reading now[STATIONS][3] = {{{.at = {0}}}};
    uint64_t seed = 1;
    memset(found, 0, STATIONS * sizeof *found);
    for (int segment = 0; segment < SEGMENTS; segment++) {
        if (segment % 4 == 0) {
            close_water(beach);
            desc->seed++;
            beach = open_water(desc, 0);
        }
        const double z = random_between(&seed, -55, 55);
        for (int index = 0; index < 3 * STATIONS; index++) {
            now[index / 3][index % 3].at[0] =
                -DEPTHS[index / 3] / BEACH_SLOPE + STEP * (index % 3 == 1);
            now[index / 3][index % 3].at[2] = z + STEP * (index % 3 == 2);
        }
        float heights[STATIONS][TIMES][3];
        for (int time = 0; time < TIMES; time++) {
            assert_ok(brine_surface_update(beach.surface, segment * 1777.7 + time));
            read_water(beach.surface, now[0], sizeof now / sizeof(reading));
            for (int index = 0; index < 3 * STATIONS; index++) {
                heights[index / 3][time][index % 3] =
                    now[index / 3][index % 3].height * (float)pow(sin(M_PI * time / TIMES), 2);
            }
        }
        for (int station = 0; station < STATIONS; station++) {
            add_segment(found[station], heights[station]);
        }
        for (int time = 0; time < TIMES; time++) {
            assert_ok(brine_surface_update(beach.surface, random_between(&seed, 0, 1e6)));
            read_water(beach.surface, now[0], sizeof now / sizeof(reading));
            for (int station = 0; station < STATIONS; station++) {
                variances[station] += pow(now[station][0].height, 2) / (SEGMENTS * TIMES);
            }
        }
    }
    close_water(beach);
}

/* Heights must be within 5%. Wave vectors must be within 12%, RMS over the frequencies. */
static void compare(double variance, spectrum found, spectrum wanted)
{
    double variances[2] = {0};
    double wrong = 0;
    for (int band = 0; band < BINS / BAND; band++) {
        const double *ours = found[band];
        const double *theirs = wanted[band];
        variances[0] += ours[0];
        variances[1] += theirs[0];
        /* The last band has all the shorter waves. */
        if (band > 0 && band < BINS / BAND - 1 && theirs[0] > 0) {
            wrong += ours[0] * pow(hypot(ours[1] / ours[0] * theirs[0] - theirs[1],
                                         ours[2] / ours[0] * theirs[0] - theirs[2]) /
                                       hypot(theirs[1], theirs[2]),
                                   2);
        }
    }
    printf("figure,beach,%.3f,%.3f\n", sqrt(variance / variances[1]) - 1,
           sqrt(wrong / variances[0]));
    fflush(stdout);
    assert_near(sqrt(variance / variances[1]), 1, 0.05);
    assert_near(sqrt(wrong / variances[0]), 0, 0.12);
}

/* Each mode of the open sea is taken up the beach by the laws. Those that head away stay behind. */
START_TEST(waves_keep_snells_and_greens_laws_down_to_two_metres)
{
    static const struct {
        char kind;
        float period;
        float direction;
    } CASES[] = {{'s', 10, 30}, {'s', 7, -45}, {'s', 14, 0},     {'w', 8, 25},
                 {'w', 6, 0},   {'r', 8, 30},  {'r', 12.8f, -55}};
    const float period = CASES[_i].period;
    const float direction = CASES[_i].direction;
    brine_sea_desc desc = still_sea();
    if (CASES[_i].kind == 'r') {
        desc.regular_waves[desc.regular_wave_count++] =
            (brine_regular_wave){0.3f, period, direction, 0};
    } else if (CASES[_i].kind == 's') {
        desc.swells[desc.swell_count++] = (brine_swell){0.4f, period, direction, 8};
    } else {
        desc.significant_height = 0.4f;
        desc.peak_period = period;
        desc.wind_direction = direction;
    }
    const water open = open_water(&desc, 0);
    const size_t count = brine_sea_mode_count(open.sea);
    brine_mode *modes = malloc(count * sizeof *modes);
    assert_ok(brine_sea_modes(open.sea, 0, modes, NULL));
    lay_beach(&desc);
    spectrum found[STATIONS];
    double variances[STATIONS] = {0};
    measure(&desc, found, variances);
    /* Deeper than a third of their length, waves are the open sea's, with those that head away. */
    const int first = DEPTHS[0] > BRINE_GRAVITY * period * period / (6 * M_PI);
    for (int station = first; station < STATIONS; station++) {
        spectrum wanted = {{0}};
        for (const brine_mode *mode = modes; mode < modes + count; mode++) {
            const long bin = lround(fmin(mode->frequency * TIMES / (2 * M_PI), BINS - 1));
            if (mode->wave_vector[0] > 0 && mode->amplitude > 0) {
                add_refracted(wanted[bin / BAND], 0.5 * mode->amplitude * mode->amplitude,
                              mode->frequency,
                              atan2(mode->wave_vector[1], mode->wave_vector[0]) * 180 / M_PI,
                              DEPTHS[station]);
            }
        }
        compare(variances[station], found[station], wanted);
    }
    free(modes);
    close_water(open);
}
END_TEST

static double slope;

static double sloping_height(double x, double z)
{
    (void)z;
    return slope * x;
}

static int descending(const void *a, const void *b)
{
    return (*(const float *)a < *(const float *)b) - (*(const float *)a > *(const float *)b);
}

/* Stockdon and others (2006) fit the height that 2% of run-ups pass. Their error was 0.38 m RMS, or
 * about a quarter of their mean run-up. */
START_TEST(the_swash_runs_up_about_as_far_as_on_measured_beaches_and_drains_back)
{
    enum {
        PLACES = 400,
        WAVES = 250
    };
    static const double CASES[][3] = {{0.02, 1.5, 10}, {0.08, 1.5, 10}, {0.05, 3, 12},
                                      {0.11, 0.8, 8},  {0.11, 2, 14},   {0.08, 3, 9}};
    slope = CASES[_i][0];
    const double height = CASES[_i][1];
    const double period = CASES[_i][2];
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){(float)height, (float)period, 0, 5};
    lay_seabed(&desc, (brine_map_extent){{-40 / slope, -30}, {45 / slope, 60}, 280, 4},
               sloping_height);
    const water beach = open_water(&desc, 0);
    /* The mean level is Guza and Thornton's (1981) on a gentle beach, and Stockdon's on a steep. */
    const double scale = sqrt(height * BRINE_GRAVITY * period * period / (2 * M_PI));
    assert_near(local_sea_at(beach.surface, 0, 0).setup / fmax(0.17 * height, 0.35 * slope * scale),
                1, 0.15);
    static reading line[PLACES];
    for (int place = 0; place < PLACES; place++) {
        line[place].at[0] = (-1 + place * 0.01) / slope;
    }
    float highest[WAVES] = {0};
    double lowest = INFINITY;
    for (int time = 0; time < 10 * WAVES; time++) {
        assert_ok(brine_surface_update(beach.surface, time * period / 10));
        read_water(beach.surface, line, PLACES);
        int wet = 0;
        while (wet < PLACES - 1 && !(line[wet].flags & BRINE_POINT_DRY)) {
            wet++;
        }
        highest[time / 10] = fmaxf(highest[time / 10], line[wet].height);
        lowest = fmin(lowest, line[wet].height);
    }
    qsort(highest, WAVES, sizeof *highest, descending);
    const double stockdon =
        1.1 * scale * (0.35 * slope + 0.5 * sqrt(0.563 * slope * slope + 0.004));
    printf("figure,run-up,%.2f,%.2f\n", highest[WAVES / 50], stockdon);
    fflush(stdout);
    assert_near(highest[WAVES / 50], stockdon, fmin(0.25 * stockdon, 0.38));
    ck_assert_double_lt(lowest, 0.25 * stockdon);
    close_water(beach);
}
END_TEST

START_TEST(breakers_are_peaked_and_lean_forward_and_their_foam_rides_and_trails_them)
{
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){1.5f, 10, 0, 5};
    lay_beach(&desc);
    const water beach = open_water(&desc, BRINE_LAYER_FOAM);
    reading places[2] = {{.at = {-10 / BEACH_SLOPE}}, {.at = {-2.2 / BEACH_SLOPE}}};
    double powers[2][4] = {{0}};
    double foam[3] = {
        0}; /* Offshore; and in the surf, on crests and their backs, and ahead of them. */
    double last[2] = {0};
    for (int time = 0; time < 2000; time++) {
        assert_ok(brine_surface_update(beach.surface, time * 0.2));
        read_water(beach.surface, places, 2);
        for (int place = 0; place < 2; place++) {
            const double y = places[place].height;
            const double rise = time > 0 ? y - last[place] : 0;
            powers[place][0] += y * y / 2000;
            powers[place][1] += y * y * y / 2000;
            powers[place][2] += rise * rise / 2000;
            powers[place][3] += rise * rise * rise / 2000;
            foam[place == 0 ? 0
                 : y > 0    ? 1
                            : 2] += place == 0 || y > 0 || rise > 0 ? places[place].foam : 0;
            last[place] = y;
        }
    }
    ck_assert_double_lt(fabs(powers[0][1]) / pow(powers[0][0], 1.5), 0.15);
    ck_assert_double_gt(powers[1][1] / pow(powers[1][0], 1.5), 0.3);
    ck_assert_double_lt(fabs(powers[0][3]) / pow(powers[0][2], 1.5), 0.15);
    ck_assert_double_gt(powers[1][3] / pow(powers[1][2], 1.5), 0.5);
    ck_assert_double_eq(foam[0], 0);
    ck_assert_double_gt(foam[1], 2 * foam[2]);
    ck_assert_double_gt(foam[1], 100);
    close_water(beach);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, waves_keep_snells_and_greens_laws_down_to_two_metres, 0, 7);
    tcase_add_loop_test(
        tests, the_swash_runs_up_about_as_far_as_on_measured_beaches_and_drains_back, 0, 6);
    tcase_add_test(tests,
                   breakers_are_peaked_and_lean_forward_and_their_foam_rides_and_trails_them);
}
