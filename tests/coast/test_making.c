/* Making a coast: its laws of symmetry and shelter, its gaps, and what is refused. */
#include "coast/fixture.h"

#include <stdio.h>

static const brine_map_extent STRIP = {{-1000, -50}, {2000, 100}, 500, 25};

/* A breakwater one texel thick, across the whole strip. */
static double walled_height(double x, double z)
{
    (void)z;
    return x > -500 && x < -496 ? 3 : -12;
}

/* Young and Verhagen's (1996) fit to the heights on Lake George. */
static double measured_growth(double speed, double fetch, double depth)
{
    const double length = speed * speed / BRINE_GRAVITY;
    const double limit = tanh(0.493 * pow(depth / length, 0.75));
    const double grown = limit * tanh(3.13e-3 * pow(fetch / length, 0.57) / limit);
    return 4 * length * sqrt(3.64e-3 * pow(grown, 1.74));
}

START_TEST(a_thin_wall_stops_the_sea_and_the_wind_raises_it_again_as_measured_and_as_on_open_sea)
{
    brine_sea_desc desc;
    brine_sea_desc_init(&desc);
    desc.wind_speed = 16;
    desc.depth = 12;
    desc.fetch = 20000; /* So that little comes round the wall's ends. */
    brine_sea_desc open = desc;
    lay_seabed(&desc, (brine_map_extent){{-600, -20000}, {2400, 40000}, 600, 4}, walled_height);
    const water grown = open_water(&desc, 0);
    for (int fetch = 500; fetch <= 2000; fetch *= 2) {
        const double height = local_sea_at(grown.surface, fetch - 496, 0).significant_height;
        open.fetch = (float)fetch;
        const water limited = open_water(&open, 0);
        assert_near(height / brine_surface_get_state(limited.surface)->significant_height, 1, 0.1);
        assert_near(height / measured_growth(16, fetch, 12), 1, 0.1);
        printf("figure,growth,%.3f,%.3f\n",
               height / brine_surface_get_state(limited.surface)->significant_height,
               height / measured_growth(16, fetch, 12));
        fflush(stdout);
        close_water(limited);
    }
    close_water(grown);

    desc.beaufort = 0;
    desc.wind_speed = BRINE_UNSET;
    desc.swells[desc.swell_count++] = (brine_swell){2, 8, 0, 20};
    lay_seabed(&desc, (brine_map_extent){{-1000, -1000}, {2000, 2000}, 500, 4}, walled_height);
    const water lee = open_water(&desc, 0);
    assert_near(local_sea_at(lee.surface, -530, 0).significant_height / 2, 1, 0.05);
    assert_near(local_sea_at(lee.surface, -480, 0).significant_height / 2, 0, 0.04);
    close_water(lee);
}
END_TEST

static double shallow_lake_height(double x, double z)
{
    return x < 100 || x > 19900 || fabs(z) > 14000 ? 3 : -2;
}

/* In deep water, the highest of these would be nearly twice as high. */
START_TEST(a_shallow_lakes_waves_stop_growing_as_on_lake_george)
{
    brine_sea_desc desc;
    brine_sea_desc_init(&desc);
    desc.wind_speed = _i == 0 ? 8 : 16;
    lay_seabed(&desc, (brine_map_extent){{0, -15000}, {20000, 30000}, 200, 30},
               shallow_lake_height);
    const water lake = open_water(&desc, 0);
    for (int fetch = 2000; fetch < 20000; fetch *= 3) {
        const double ratio = local_sea_at(lake.surface, 100 + fetch, 0).significant_height /
                             measured_growth(desc.wind_speed, fetch, 2);
        printf("figure,lake,%.3f\n", ratio);
        assert_near(ratio, 1, 0.15);
    }
    fflush(stdout);
    close_water(lake);
}
END_TEST

static double shoal_height(double x, double z)
{
    return -20 + 22 * exp(-(pow(x - 0.5 * z, 2) / 2e4 + pow(z - 10, 2) / 600));
}

static double turned_shoal_height(double x, double z)
{
    return shoal_height(z, -x);
}

static double mirrored_shoal_height(double x, double z)
{
    return shoal_height(x, -z);
}

START_TEST(turning_or_mirroring_the_bed_and_the_waves_does_the_same_to_their_heights)
{
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){2, 9, 12, 15};
    lay_seabed(&desc, STRIP, shoal_height);
    const water plain = open_water(&desc, 0);
    desc.swells[0].direction = _i == 0 ? 102 : -12;
    lay_seabed(&desc, _i == 0 ? (brine_map_extent){{-50, -1000}, {100, 2000}, 25, 500} : STRIP,
               _i == 0 ? turned_shoal_height : mirrored_shoal_height);
    const water moved = open_water(&desc, 0);
    uint64_t seed = 3;
    for (int trial = 0; trial < 200; trial++) {
        const double x = random_between(&seed, -300, 500);
        const double z = random_between(&seed, -50, 50);
        const brine_local_sea wanted = local_sea_at(plain.surface, x, z);
        const brine_local_sea found =
            _i == 0 ? local_sea_at(moved.surface, -z, x) : local_sea_at(moved.surface, x, -z);
        /* On land, which shore is the nearest may be a tie. */
        if (shoal_height(x, z) < -1) {
            assert_near(found.significant_height, wanted.significant_height, 0.02);
        }
    }
    close_water(plain);
    close_water(moved);
}
END_TEST

/* Two banks, whose steep sides face each other across z = 0. */
static double twin_bank_height(double x, double z)
{
    return fmax(-20, fmin(-1.5 - fmax(fabs(x) - 60, 0) / 10, 0.4 * (fabs(z) - 45)));
}

START_TEST(a_symmetric_bed_has_symmetric_waves_however_many_texels_make_a_cell)
{
    const int per_cell = _i;
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){2, 9, 0, 15};
    lay_seabed(&desc, (brine_map_extent){{-768, -72}, {1536, 144}, 256 * per_cell, 24 * per_cell},
               twin_bank_height);
    const water channel = open_water(&desc, 0);
    uint64_t seed = 4;
    for (int trial = 0; trial < 200; trial++) {
        const double x = random_between(&seed, -150, 150);
        const double z = random_between(&seed, 0, 70);
        assert_near(local_sea_at(channel.surface, x, -z).significant_height,
                    local_sea_at(channel.surface, x, z).significant_height, 0.02);
    }
    close_water(channel);
}
END_TEST

/* A shore at x = 0, with the sea to its west, and a river 6 m deep that leaves by the east edge. */
static double estuary_height(double x, double z)
{
    return fmin(fmax(x / 20, -20), fabs(z) < 40 ? -6 : 5);
}

/* The only water on its edges is a mouth, which is a fifth of the west one. */
static double cove_height(double x, double z)
{
    return fabs(z) < 40 && x < 0 ? -20 : 5;
}

START_TEST(the_sea_comes_in_by_a_bays_mouth_and_not_down_a_river)
{
    const brine_map_extent extent = {{-1000, -200}, {2000, 400}, 200, 40};
    brine_sea_desc desc = still_sea();
    desc.depth = 20;
    desc.swells[desc.swell_count++] = (brine_swell){2, 8, _i == 0 ? 180 : 0, 20};
    lay_seabed(&desc, extent, _i == 0 ? estuary_height : cove_height);
    const water sea = open_water(&desc, 0);
    assert_near(local_sea_at(sea.surface, _i == 0 ? 980 : -980, 0).significant_height,
                _i == 0 ? 0 : 2, 0.1);
    close_water(sea);
}
END_TEST

static double shelving_height(double x, double z)
{
    (void)z;
    return fmax(x / 25, -30);
}

START_TEST(a_wind_along_the_shore_keeps_its_height_across_the_edges_in_deep_water)
{
    brine_sea_desc desc = still_sea();
    desc.beaufort = 6;
    desc.wind_direction = _i == 0 ? 90 : -90;
    desc.depth = 30;
    lay_seabed(&desc, (brine_map_extent){{-1000, -150}, {1100, 300}, 110, 4}, shelving_height);
    const water sea = open_water(&desc, 0);
    const float open = local_sea_at(sea.surface, -2000, 0).significant_height;
    for (int z = -150; z <= 150; z += 150) {
        assert_near(local_sea_at(sea.surface, -1000, z).significant_height / open, 1, 0.05);
        assert_near(local_sea_at(sea.surface, -800, z).significant_height / open, 1, 0.05);
    }
    close_water(sea);
}
END_TEST

/* Two reefs 1 m deep, about x = ±400, with a lagoon between them. */
static double atoll_height(double x, double z)
{
    (void)z;
    return fmax(-1 - fmax(fabs(fabs(x) - 400) - 60, 0) / 10, fabs(x) < 400 ? -10 : -30);
}

START_TEST(a_sheltered_reef_has_the_set_up_of_the_waves_that_cross_its_lagoon)
{
    brine_sea_desc desc = still_sea();
    desc.depth = 30;
    desc.swells[desc.swell_count++] = (brine_swell){5, 14, 0, 20};
    lay_seabed(&desc, (brine_map_extent){{-700, -1500}, {1400, 3000}, 350, 4}, atoll_height);
    const water sea = open_water(&desc, 0);
    /* Guza and Thornton's 0.17 of the height outside, and far less than the other's in the lee. */
    for (int x = -440; x <= -380; x += 20) {
        assert_near(local_sea_at(sea.surface, x, 0).setup / 5, 0.17, 0.03);
    }
    assert_near(local_sea_at(sea.surface, -650, 0).setup, 0, 0.005);
    const float lagoon = local_sea_at(sea.surface, 0, 0).significant_height;
    ck_assert_float_lt(lagoon, 0.73f);
    ck_assert_float_lt(local_sea_at(sea.surface, 400, 0).setup, 0.5f * lagoon);
    close_water(sea);
}
END_TEST

static double holed_height(double x, double z)
{
    return hypot(x + 300, z) < 20 ? NAN : BEACH_SLOPE * x;
}

static double land_alone_height(double x, double z)
{
    return x < 0 || hypot(x - 500, z) < 20 ? NAN : 0.05 * x;
}

static double ground_at(const brine_sea *sea, double x)
{
    brine_ground ground;
    assert_ok(brine_query_ground(sea, (double[]){x, 0}, 1, &ground, NULL));
    return ground.height;
}

START_TEST(a_gap_is_filled_from_its_rim_and_the_sea_that_a_land_survey_lacks_shelves_away)
{
    brine_sea_desc desc = still_sea();
    lay_seabed(&desc, STRIP, holed_height);
    const water holed = open_water(&desc, 0);
    assert_near(ground_at(holed.sea, -290), -290 * BEACH_SLOPE, 0.1);
    close_water(holed);
    desc.depth = 25;
    lay_seabed(&desc, STRIP, land_alone_height);
    const water land = open_water(&desc, 0);
    assert_near(ground_at(land.sea, 500), 25, 0.3);
    assert_near(ground_at(land.sea, -100), -4, 0.2);
    assert_near(ground_at(land.sea, -900), -25, 0);
    assert_near(ground_at(land.sea, -1001), -25, 0);
    close_water(land);
}
END_TEST

static double dry_height(double x, double z)
{
    return 5 + sin(x + z);
}

static double rough_height(double x, double z)
{
    return 3000 * sin(7.7 * x) * sin(3.1 * z + x) * fabs(sin(x));
}

START_TEST(any_bed_gives_finite_water_in_any_sea)
{
    uint64_t seed = _i;
    brine_sea_desc desc = still_sea();
    desc.beaufort = (float)random_between(&seed, 0, 12);
    desc.wind_direction = (float)(45 * _i);
    desc.choppiness = (float)(_i % 3);
    desc.regular_waves[desc.regular_wave_count++] =
        (brine_regular_wave){1, _i % 2 ? 0.3f : 300, 90, 0};
    const double size = pow(10, _i % 6 - 0.5) * 2;
    lay_seabed(&desc,
               (brine_map_extent){{0, 0}, {size, fmax(size / 50, 0.1)}, 1 + 30 * _i, 1 + _i % 3},
               _i == 5 ? dry_height : rough_height);
    const water odd = open_water(&desc, BRINE_LAYER_ALL);
    reading points[64];
    for (int point = 0; point < 64; point++) {
        points[point] = (reading){.at = {random_between(&seed, -0.2, 1.2) * size, -1,
                                         random_between(&seed, -0.01, 0.03) * size}};
    }
    read_rest_points(odd.surface, points, 64);
    for (const reading *point = points; point < points + 64; point++) {
        ck_assert(isfinite(point->height + point->foam + point->pressure + point->normal[0] +
                           point->displacement[2] + point->velocity[0] + point->acceleration[1]));
    }
    close_water(odd);
}
END_TEST

static const char *refusal_of(const brine_sea_desc *desc)
{
    static brine_error error;
    ck_assert(brine_sea_desc_check(desc, &error) != BRINE_OK);
    return error.message;
}

START_TEST(a_map_or_a_region_that_cannot_be_is_refused_by_name)
{
    float heights[4] = {NAN, NAN, NAN, NAN};
    brine_sea_desc desc = still_sea();
    desc.seabed = (brine_seabed){heights, {{0, 0}, {10, 10}, 2, 2}};
    assert_mentions(refusal_of(&desc), "sea.seabed has no data");
    heights[2] = -32768;
    assert_mentions(refusal_of(&desc), "-32768 at column 0 of row 1");
    heights[2] = 0;
    desc.seabed.extent.size[1] = 0;
    assert_mentions(refusal_of(&desc), "sea.seabed.size[1]");
    desc.seabed.extent.rows = 1 << 20;
    assert_mentions(refusal_of(&desc), "2 by 1048576 texels");
    desc = still_sea();
    desc.regions[desc.region_count++] = brine_region_at(0, NAN, 10);
    assert_mentions(refusal_of(&desc), "sea.regions[0].center[1]");
    desc.regions[0] = brine_region_at(0, 0, -1);
    assert_mentions(refusal_of(&desc), "sea.regions[0].radius");
    desc.regions[0].radius = desc.regions[0].velocity[1] = 1;
    desc.loop_period = 10;
    assert_mentions(refusal_of(&desc), "cannot loop");
}
END_TEST

static bool count_progress(void *user, int done, int total)
{
    int *calls = user;
    ck_assert_int_eq(done, calls[0]++);
    ck_assert_int_eq(total, 3);
    return done != calls[1];
}

START_TEST(making_a_coast_reports_its_progress_and_can_fail_or_stop_with_nothing_leaked)
{
    brine_sea_desc desc = still_sea();
    desc.swells[desc.swell_count++] = (brine_swell){1, 9, 0, 5};
    desc.regions[desc.region_count] = brine_region_at(0, 0, 100);
    desc.regions[desc.region_count++].beaufort = 5;
    lay_seabed(&desc, (brine_map_extent){{-1000, 0}, {2000, 1}, 500, 1}, holed_height);
    desc.progress = count_progress;
    brine_status status = BRINE_ERROR_MEMORY;
    for (long failing = 0; status != BRINE_OK; failing++) {
        int calls[2] = {0, failing == 0 ? 2 : -1};
        allocation_log log = {.fail_at = failing};
        desc.allocator = counting_allocator(&log);
        desc.progress_user = calls;
        brine_sea *sea;
        status = brine_sea_create(&desc, &sea, NULL);
        ck_assert_int_eq(status, failing == 0                        ? BRINE_CANCELLED
                                 : log.made < failing && sea != NULL ? BRINE_OK
                                                                     : BRINE_ERROR_MEMORY);
        ck_assert(status != BRINE_OK || calls[0] == 4);
        brine_sea_destroy(sea);
        ck_assert_int_eq(log.live, 0);
    }
}
END_TEST

START_TEST(weather_that_has_been_prepared_needs_no_more_charts)
{
    allocation_log log = {0};
    brine_sea_desc desc = still_sea();
    desc.allocator = counting_allocator(&log);
    desc.beaufort = 5;
    lay_seabed(&desc, (brine_map_extent){{-1000, 0}, {2000, 1}, 500, 1}, holed_height);
    const water beach = open_water(&desc, 0);
    brine_weather target = brine_weather_keyframe(60);
    target.wind_direction = 50;
    const long at_first = log.live;
    const uint64_t hash = brine_sea_hash(beach.sea);
    assert_ok(brine_sea_prepare_weather(beach.sea, 1, &target, NULL));
    const long prepared = log.live;
    ck_assert(prepared > at_first && brine_sea_hash(beach.sea) == hash);
    assert_ok(brine_sea_change_weather(beach.sea, 1, &target, NULL));
    ck_assert_int_eq(log.live, prepared);
    close_water(beach);
}
END_TEST

START_TEST(a_change_of_weather_that_cannot_be_charted_changes_nothing_and_leaks_nothing)
{
    allocation_log log = {0};
    brine_sea_desc desc = still_sea();
    desc.allocator = counting_allocator(&log);
    desc.beaufort = 5;
    lay_seabed(&desc, (brine_map_extent){{-1000, 0}, {2000, 1}, 500, 1}, holed_height);
    brine_weather target = brine_weather_keyframe(3);
    target.wind_direction = 30;
    brine_status status = BRINE_ERROR_MEMORY;
    for (long failing = 1; status != BRINE_OK; failing++) {
        log = (allocation_log){0};
        const water beach = open_water(&desc, 0);
        const uint64_t hash = brine_sea_hash(beach.sea);
        log.fail_at = log.made + failing;
        status = brine_sea_change_weather(beach.sea, 1, &target, NULL);
        ck_assert(status == BRINE_OK ||
                  (status == BRINE_ERROR_MEMORY && brine_sea_hash(beach.sea) == hash));
        const long made = log.made;
        assert_ok(brine_surface_update(beach.surface, 20));
        ck_assert_int_eq(log.made, made);
        close_water(beach);
        ck_assert_int_eq(log.live, 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_sea_comes_in_by_a_bays_mouth_and_not_down_a_river, 0, 2);
    tcase_add_loop_test(
        tests, a_wind_along_the_shore_keeps_its_height_across_the_edges_in_deep_water, 0, 2);
    tcase_add_loop_test(tests, a_shallow_lakes_waves_stop_growing_as_on_lake_george, 0, 2);
    tcase_add_test(tests, a_sheltered_reef_has_the_set_up_of_the_waves_that_cross_its_lagoon);
    tcase_add_test(
        tests,
        a_thin_wall_stops_the_sea_and_the_wind_raises_it_again_as_measured_and_as_on_open_sea);
    tcase_add_loop_test(
        tests, turning_or_mirroring_the_bed_and_the_waves_does_the_same_to_their_heights, 0, 2);
    tcase_add_loop_test(tests, a_symmetric_bed_has_symmetric_waves_however_many_texels_make_a_cell,
                        1, 4);
    tcase_add_test(tests,
                   a_gap_is_filled_from_its_rim_and_the_sea_that_a_land_survey_lacks_shelves_away);
    tcase_add_loop_test(tests, any_bed_gives_finite_water_in_any_sea, 0, 12);
    tcase_add_test(tests, a_map_or_a_region_that_cannot_be_is_refused_by_name);
    tcase_add_test(tests,
                   making_a_coast_reports_its_progress_and_can_fail_or_stop_with_nothing_leaked);
    tcase_add_test(tests,
                   a_change_of_weather_that_cannot_be_charted_changes_nothing_and_leaks_nothing);
    tcase_add_test(tests, weather_that_has_been_prepared_needs_no_more_charts);
}
