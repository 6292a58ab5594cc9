/* The swash past the top of a beach: over plains, barriers, cays, reefs and walls. */
#include "coast/fixture.h"

#include <stdio.h>

static const double PLAIN = 0.1;

static double plain_height(double x, double z)
{
    (void)z;
    return fmin(x / 20, PLAIN);
}

/* How far inland any of so many `places`, 2 m apart, gets wet under waves of `period`. */
static double furthest_wet(const brine_sea_desc *desc, int places, double period)
{
    const water shore = open_water(desc, 0);
    static reading line[300];
    for (int place = 0; place < places; place++) {
        line[place].at[0] = 2.0 * place;
    }
    double furthest = 0;
    for (int time = 0; time < 200; time++) {
        assert_ok(brine_surface_update(shore.surface, time * period / 4.3));
        read_water(shore.surface, line, (size_t)places);
        for (const reading *point = line; point < line + places; point++) {
            furthest = point->flags & BRINE_POINT_DRY ? furthest : fmax(furthest, point->at[0]);
        }
    }
    close_water(shore);
    return furthest;
}

/* Over level ground of Manning's roughness n, a run-up R goes 0.06 R^(4/3) / n² inland (Hills and
 * Mader 1997, recalled). That is good to a factor of two, as n is 0.02 to 0.03 on bare land. */
START_TEST(the_swash_crosses_a_low_plain_only_as_far_as_friction_lets_it)
{
    static const double CASES[][2] = {{1, 8}, {3, 12}};
    const double height = CASES[_i % 2][0];
    const double period = CASES[_i % 2][1];
    brine_sea_desc desc = still_sea();
    /* A breeze off the land makes no difference. */
    desc.beaufort = _i < 2 ? 0 : 2;
    desc.wind_direction = 180;
    desc.swells[desc.swell_count++] = (brine_swell){(float)height, (float)period, 0, 5};
    lay_seabed(&desc, (brine_map_extent){{-600, -30}, {1400, 60}, 350, 4}, plain_height);
    const double furthest = furthest_wet(&desc, 300, period);
    const double scale = sqrt(height * BRINE_GRAVITY * period * period / (2 * M_PI));
    const double run_up = 1.1 * scale * (0.35 / 20 + 0.5 * sqrt(0.563 / 400 + 0.004));
    const double expected = 0.06 * pow(run_up - PLAIN, 4.0 / 3) / (0.025 * 0.025);
    printf("figure,inundation,%.0f,%.0f\n", furthest, expected);
    fflush(stdout);
    assert_near(log2(furthest / expected), 0, 1);
}
END_TEST

static double barrier_width;

static double barrier_height(double x, double z)
{
    return plain_height(fmin(x, barrier_width - x), z);
}

/* The wind's own waves wet only the last 30 m, which are not read. In the first two the swash
 * passes the middle. */
START_TEST(the_swash_crosses_a_barrier_as_far_as_a_plain_whatever_the_wind)
{
    static const float CASES[][4] = {
        {3, 12, 240, 2}, {1, 8, 90, 0}, {3, 12, 400, 3}}; /* Swell, width and force. */
    const float *given = CASES[_i];
    barrier_width = given[2];
    const int places = (int)(barrier_width - 30) / 2;
    const brine_map_extent extent = {{-600, -30}, {1400, 60}, 350, 4};
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){given[0], given[1], 0, 5};
    lay_seabed(&desc, extent, plain_height);
    const double on_plain = furthest_wet(&desc, places, given[1]);
    lay_seabed(&desc, extent, barrier_height);
    desc.beaufort = given[3];
    desc.wind_direction = 180;
    const double on_barrier = furthest_wet(&desc, places, given[1]);
    printf("figure,barrier,%.0f,%.0f\n", on_barrier, on_plain);
    fflush(stdout);
    assert_near(on_barrier / on_plain, 1, 0.1);
}
END_TEST

static double cay_length;

/* It is 0.5 m high and 60 m across. */
static double cay_height(double x, double z)
{
    return fmax(fmin((30 - hypot(x, fmax(fabs(z) - cay_length / 2 + 30, 0))) / 20, 0.5), -20);
}

/* At force 8 the set-up alone is 0.9 m (Guza and Thornton 1981). */
START_TEST(a_gale_keeps_every_part_of_a_low_cay_under_water_most_of_the_time)
{
    enum {
        SIDE = 25,
        TIMES = 100
    };
    cay_length = _i < 2 ? 60 : 200;
    brine_sea_desc desc = still_sea();
    desc.beaufort = 8;
    desc.wind_direction = _i == 0 ? 0 : 30;
    desc.depth = 20;
    lay_seabed(&desc, (brine_map_extent){{-500, -300}, {1000, 600}, 250, 150}, cay_height);
    const water cay = open_water(&desc, 0);
    static reading grid[SIDE * SIDE];
    for (int index = 0; index < SIDE * SIDE; index++) {
        const div_t at = div(index, SIDE);
        grid[index].at[0] = (at.rem / (SIDE - 1.0) - 0.5) * 60;
        grid[index].at[2] = (at.quot / (SIDE - 1.0) - 0.5) * cay_length;
    }
    int dry[SIDE * SIDE] = {0};
    int driest = 0;
    for (int time = 0; time < TIMES; time++) {
        assert_ok(brine_surface_update(cay.surface, time * 2.3));
        read_water(cay.surface, grid, sizeof grid / sizeof *grid);
        for (int index = 0; index < SIDE * SIDE; index++) {
            dry[index] += (grid[index].flags & BRINE_POINT_DRY) != 0;
            driest = dry[index] > driest ? dry[index] : driest;
        }
    }
    ck_assert_int_lt(driest, TIMES / 2);
    close_water(cay);
}
END_TEST

static double pond_at;

static double marsh_height(double x, double z)
{
    return plain_height(x, z) - 1.5 * exp(-pow(hypot(x - pond_at, z) / 12, 2));
}

/* Water over level ground is held up only by friction and by the waves' push, which tilt a surf
 * zone's mean level by a few parts in a hundred. */
START_TEST(the_swash_slopes_down_to_a_pond_and_stands_in_no_wall)
{
    enum {
        SIDE = 60,
        TIMES = 60
    };
    pond_at = 50 + 30 * _i;
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){4, 11, 0, 10};
    lay_seabed(&desc, (brine_map_extent){{-500, -100}, {800, 200}, 256, 64}, marsh_height);
    const water shore = open_water(&desc, 0);
    static reading grid[SIDE][SIDE];
    double levels[SIDE][SIDE] = {{0}};
    for (int time = 0; time < TIMES; time++) {
        assert_ok(brine_surface_update(shore.surface, time * 3.7));
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                grid[row][column] = (reading){.at = {5 + 1.5 * column, 0, 1.5 * row}};
            }
            read_water(shore.surface, grid[row], SIDE);
            for (int column = 0; column < SIDE; column++) {
                levels[row][column] += fmax(grid[row][column].height, PLAIN) / TIMES;
            }
        }
    }
    double steepest = 0;
    for (int row = 1; row < SIDE; row++) {
        for (int column = 1; column < SIDE; column++) {
            const double here = levels[row][column];
            steepest =
                fmax(steepest,
                     hypot(here - levels[row - 1][column], here - levels[row][column - 1]) / 1.5);
        }
    }
    ck_assert_double_gt(levels[0][0], PLAIN + 0.2);
    assert_near(steepest, 0, 0.1);
    close_water(shore);
}
END_TEST

enum {
    LEVEL_METRES = 140
};

/* Finds the mean level at each metre along x from `start`. It may slope no more than toward a pond.
 */
static void assert_gentle_levels(const brine_sea_desc *desc, double start,
                                 double levels[LEVEL_METRES])
{
    enum {
        TIMES = 200
    };
    const water shore = open_water(desc, 0);
    reading line[LEVEL_METRES] = {0};
    for (int metre = 0; metre < LEVEL_METRES; metre++) {
        line[metre].at[0] = start + metre;
        levels[metre] = 0;
    }
    for (int time = 0; time < TIMES; time++) {
        assert_ok(brine_surface_update(shore.surface, time * 3.7));
        read_water(shore.surface, line, LEVEL_METRES);
        for (int metre = 0; metre < LEVEL_METRES; metre++) {
            levels[metre] += line[metre].height / (double)TIMES;
        }
    }
    for (int metre = 1; metre < LEVEL_METRES; metre++) {
        assert_near(levels[metre] - levels[metre - 1], 0, 0.1);
    }
    close_water(shore);
}

static double barrier_crest;

/* It has a shallow lagoon behind it. */
static double low_barrier_height(double x, double z)
{
    (void)z;
    return barrier_crest - 1 + fmin(fmin(x / 20, 1), fmax((60 - x) / 25, -1.5));
}

/* The crest goes from half a metre above the tide to just under it. At every tide the level on it
 * is Guza and Thornton's (1981). */
START_TEST(the_swash_runs_off_a_barrier_into_its_lagoon_without_a_wall)
{
    barrier_crest = 0.5 - 0.15 * _i;
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){5, 12, 0, 10};
    lay_seabed(&desc, (brine_map_extent){{-600, -30}, {1000, 60}, 500, 4}, low_barrier_height);
    double levels[LEVEL_METRES];
    assert_gentle_levels(&desc, 0, levels);
    assert_near(levels[25] / (0.17 * 5), 1, 0.15);
}
END_TEST

static double reef_height(double x, double z)
{
    (void)z;
    return fmax(fmin(fmin(x / 20, (60 - x) / 14), 0) - 0.7, x > 0 ? -5 : -30);
}

/* It is 0.7 m high, and the waves get round its ends. */
static double causeway_height(double x, double z)
{
    const double shoal = -1.8 - hypot(x, fmax(fabs(z) - 200, 0)) / 40;
    return fmax(fmax(shoal, -15), fmin(0.7, 2 - hypot(x, fmax(fabs(z) - 200, 0)) / 4));
}

START_TEST(the_level_behind_a_reef_or_a_causeway_has_no_step_and_no_trench)
{
    brine_sea_desc desc = still_sea();
    desc.beaufort = 9;
    desc.depth = 15;
    lay_seabed(&desc, (brine_map_extent){{-512, -512}, {1024, 1024}, 256, 256},
               _i == 0 ? reef_height : causeway_height);
    double levels[LEVEL_METRES];
    assert_gentle_levels(&desc, 9, levels);
    ck_assert_double_gt(levels[0], 0.1);
}
END_TEST

static double highest_step(const reading *line, int places)
{
    double highest = 0;
    for (int place = 1; place < places; place++) {
        highest = fmax(highest, fabsf(line[place].height - line[place - 1].height));
    }
    return highest;
}

/* A fold shows as a step between heights a few centimetres apart. The steepest bore has a face of
 * about 45°, so thrice that is no wave. */
START_TEST(swashes_that_meet_on_a_cay_do_not_fold)
{
    enum {
        PLACES = 800,
        TIMES = 150
    };
    uint64_t seed = 5 + (uint64_t)_i;
    cay_length = random_between(&seed, 60, 200);
    brine_sea_desc desc = still_sea();
    desc.depth = 20;
    desc.swells[desc.swell_count++] =
        (brine_swell){(float)random_between(&seed, 2, 6), (float)random_between(&seed, 8, 16),
                      (float)random_between(&seed, -90, 90), 15};
    const double side = random_between(&seed, 600, 2000);
    lay_seabed(&desc, (brine_map_extent){{-side / 2, -300}, {side, 600}, 250, 150}, cay_height);
    const water cay = open_water(&desc, 0);
    static reading line[PLACES];
    double highest = 0;
    for (int time = 0; time < TIMES; time++) {
        assert_ok(brine_surface_update(cay.surface, time * 2.3));
        for (int trial = 0; trial < 4; trial++) {
            const double z = random_between(&seed, -0.5, 0.5) * cay_length;
            for (int place = 0; place < PLACES; place++) {
                line[place] = (reading){.at = {0.1 * place - 40, 0, z}};
            }
            read_water(cay.surface, line, PLACES);
            highest = fmax(highest, highest_step(line, PLACES));
        }
    }
    assert_near(highest, 0, 0.3);
    close_water(cay);
}
END_TEST

static double bank_slant;
static double bank_run;

/* It crosses the map, is 8 m wide on top and 0.6 m high, and shelters all the water behind it. */
static double bank_height(double x, double z)
{
    const double off = fabs(x + bank_slant * z);
    return fmax(fmin(0.6 - (off - 4) / bank_run, 0.6), fmax(-2 - off / 40, -10));
}

START_TEST(a_bore_that_crosses_a_bank_into_still_water_does_not_end_in_a_wall)
{
    enum {
        PLACES = 300,
        TIMES = 150
    };
    uint64_t seed = 40 + (uint64_t)_i;
    bank_slant = random_between(&seed, -0.4, 0.4);
    bank_run = random_between(&seed, 3, 12);
    brine_sea_desc desc = still_sea();
    desc.depth = 10;
    desc.swells[desc.swell_count++] = (brine_swell){(float)random_between(&seed, 1.5, 2.5),
                                                    (float)random_between(&seed, 9, 13), 0, 10};
    lay_seabed(&desc, (brine_map_extent){{-350, -350}, {700, 700}, 256, 256}, bank_height);
    const water shore = open_water(&desc, 0);
    static reading line[PLACES];
    double highest = 0;
    double deepest = 0;
    for (int time = 0; time < TIMES; time++) {
        assert_ok(brine_surface_update(shore.surface, time * 1.7));
        for (int trial = 0; trial < 8; trial++) {
            const double z = random_between(&seed, -40, 40);
            for (int place = 0; place < PLACES; place++) {
                line[place] = (reading){.at = {0.1 * place - bank_slant * z, 0, z}};
            }
            read_water(shore.surface, line, PLACES);
            deepest = fmax(deepest, line[0].height - 0.6);
            highest = fmax(highest, highest_step(line, PLACES));
        }
    }
    ck_assert_double_gt(deepest, 0.3);
    assert_near(highest, 0, 0.3);
    close_water(shore);
}
END_TEST

static bool has_lagoon;

/* It rises by 1 in 30 to a crest of 2 m, and then falls three times as fast, or stays level. */
static double spit_height(double x, double z)
{
    (void)z;
    return x < 60 ? x / 30 : has_lagoon ? fmax(2 - (x - 60) / 10, -2) : 2;
}

enum {
    SPIT_METRES = 80
};

/* For each metre inland: how often it is wet, and the deepest water there. */
static void watch_spit(bool lagoon, double wet[SPIT_METRES], double deepest[SPIT_METRES])
{
    enum {
        TIMES = 400
    };
    has_lagoon = lagoon;
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){8, 14, 0, 10};
    lay_seabed(&desc, (brine_map_extent){{-700, -50}, {1000, 100}, 256, 32}, spit_height);
    const water shore = open_water(&desc, 0);
    reading line[SPIT_METRES] = {0};
    for (int metre = 0; metre < SPIT_METRES; metre++) {
        line[metre].at[0] = metre;
        wet[metre] = deepest[metre] = 0;
    }
    for (int time = 0; time < TIMES; time++) {
        assert_ok(brine_surface_update(shore.surface, time * 1.7));
        read_water(shore.surface, line, SPIT_METRES);
        for (int metre = 0; metre < SPIT_METRES; metre++) {
            const double depth = line[metre].height - spit_height(metre, 0);
            wet[metre] += depth > 0.02 ? 1.0 / TIMES : 0;
            deepest[metre] = fmax(deepest[metre], depth);
        }
    }
    close_water(shore);
}

/* The swash does not know what lies behind the ridge that it is climbing. Past it, water that only
 * gravity drives cannot stand in a bank. */
START_TEST(the_swash_tops_a_spit_as_it_would_a_terrace_and_thins_out_behind_it)
{
    double on_terrace[SPIT_METRES];
    double on_spit[SPIT_METRES];
    double deepest[SPIT_METRES];
    watch_spit(false, on_terrace, deepest);
    watch_spit(true, on_spit, deepest);
    for (int metre = 30; metre <= 60; metre += 15) {
        ck_assert_double_gt(on_terrace[metre], 0.02);
        assert_near(on_spit[metre] / on_terrace[metre], 1, 0.1);
    }
    for (int metre = 61; metre < SPIT_METRES; metre++) {
        assert_near(deepest[metre] - deepest[metre - 1], 0, 1.0 / 3);
    }
}
END_TEST

static double dyke_crest;
static double dyke_width;

static double dyke_height(double x, double z)
{
    const double dyke = dyke_crest * fmin(2 - fabs(x - 30) * 4 / dyke_width, 1);
    return x < 10 ? plain_height(x, z) : fmax(dyke, PLAIN);
}

/* These waves run up 2.2 m by Stockdon's law. The narrow dykes are thinner than a chart's cell. */
START_TEST(the_swash_passes_a_dyke_only_if_it_runs_up_higher)
{
    static const double DYKES[][2] = {{10, 40}, {3, 30}, {3, 3}, {0.6, 30}, {0.6, 3}};
    dyke_crest = DYKES[_i][0];
    dyke_width = DYKES[_i][1];
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){3, 12, 0, 5};
    lay_seabed(&desc, (brine_map_extent){{-600, -30}, {1000, 60}, 1000, 4}, dyke_height);
    const water shore = open_water(&desc, 0);
    reading line[50] = {0};
    for (int place = 0; place < 50; place++) {
        line[place].at[0] = 38 + dyke_width / 2 + 2 * place;
    }
    int wet = 0;
    for (int time = 0; time < 200; time++) {
        assert_ok(brine_surface_update(shore.surface, time * 12 / 4.3));
        read_water(shore.surface, line, 50);
        for (int place = 0; place < 50; place++) {
            wet += (line[place].flags & BRINE_POINT_DRY) == 0;
        }
    }
    ck_assert_int_eq(wet > 0, dyke_crest < 2.2);
    close_water(shore);
}
END_TEST

static double wall_at;

/* It stands in the surf, is two cells thick, and has a road behind it. */
static double sea_wall_height(double x, double z)
{
    (void)z;
    return x < wall_at ? (x - wall_at) / 20 - 2 : x < wall_at + 8 ? 7 : 0.5;
}

START_TEST(the_road_behind_a_high_sea_wall_stays_dry_up_to_its_foot)
{
    wall_at = _i;
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){5, 11, 0, 5};
    lay_seabed(&desc, (brine_map_extent){{-600, -30}, {1000, 60}, 1000, 4}, sea_wall_height);
    const water shore = open_water(&desc, 0);
    reading line[10] = {{.at = {wall_at - 2}}};
    for (int place = 1; place < 10; place++) {
        line[place].at[0] = wall_at + 8 + place;
    }
    double highest = 0;
    for (int time = 0; time < 100; time++) {
        assert_ok(brine_surface_update(shore.surface, time * 2.7));
        read_water(shore.surface, line, 10);
        highest = fmax(highest, line[0].height);
        for (int place = 1; place < 10; place++) {
            ck_assert(line[place].flags & BRINE_POINT_DRY);
        }
    }
    ck_assert_double_gt(highest, 1);
    close_water(shore);
}
END_TEST

/* It is 5 m thick, which is little more than a cell. */
static double breakwater_height(double x, double z)
{
    return x >= wall_at && x < wall_at + 5 && fabs(z) < 12 ? 3 : -6;
}

/* One that stands higher than the waves passes under a tenth of their height (d'Angremond and
 * others 1996, recalled). */
START_TEST(no_swash_comes_through_a_breakwater_that_it_cannot_top)
{
    wall_at = _i;
    brine_sea_desc desc = still_sea();
    desc.depth = 6;
    desc.swells[desc.swell_count++] =
        (brine_swell){2.5f, 9, 0, 15}; /* Too narrow to get round its ends. */
    lay_seabed(&desc, (brine_map_extent){{-600, -96}, {1000, 192}, 1000, 64}, breakwater_height);
    const water harbour = open_water(&desc, 0);
    assert_near(local_sea_at(harbour.surface, wall_at + 6, 0).significant_height, 0, 0.1 * 2.5);
    close_water(harbour);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_swash_crosses_a_low_plain_only_as_far_as_friction_lets_it, 0, 4);
    tcase_add_loop_test(tests, the_swash_crosses_a_barrier_as_far_as_a_plain_whatever_the_wind, 0,
                        3);
    tcase_add_loop_test(tests, a_gale_keeps_every_part_of_a_low_cay_under_water_most_of_the_time, 0,
                        3);
    tcase_add_loop_test(tests, the_swash_slopes_down_to_a_pond_and_stands_in_no_wall, 0, 2);
    tcase_add_loop_test(tests, the_swash_runs_off_a_barrier_into_its_lagoon_without_a_wall, 0, 5);
    tcase_add_loop_test(tests, the_level_behind_a_reef_or_a_causeway_has_no_step_and_no_trench, 0,
                        2);
    tcase_add_loop_test(tests, swashes_that_meet_on_a_cay_do_not_fold, 0, 8);
    tcase_add_loop_test(tests, a_bore_that_crosses_a_bank_into_still_water_does_not_end_in_a_wall,
                        0, 8);
    tcase_add_test(tests, the_swash_tops_a_spit_as_it_would_a_terrace_and_thins_out_behind_it);
    tcase_add_loop_test(tests, the_road_behind_a_high_sea_wall_stays_dry_up_to_its_foot, 0, 4);
    tcase_add_loop_test(tests, no_swash_comes_through_a_breakwater_that_it_cannot_top, 0, 4);
    tcase_add_loop_test(tests, the_swash_passes_a_dyke_only_if_it_runs_up_higher, 0, 5);
}
