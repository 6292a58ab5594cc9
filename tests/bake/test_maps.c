/* The maps hold the sea that scene.json describes. */
#include "bake/baked.h"

#include <brine/bake.h>

static const char REGULAR_SCENE[] =
    "{\"sea\": {\"beaufort\": 5, \"time_scale\": 1.5, \"regular_waves\": ["
    "{\"height\": 1.5, \"period\": 7, \"direction\": 20, \"phase\": 40},"
    "{\"height\": 0.5, \"period\": 6, \"direction\": 250}]}}";

/* The worst difference between a one-tile bake's map and three floats at each rest point. */
static double worst_miss(const char *place, const char *name, const water *truth,
                         const float values[POINTS][3])
{
    const picture map = read_map("maps", place, name);
    const double tile = manifest_number("maps", "tile_size");
    double worst = 0.0;
    for (int point = 0; point < POINTS; point++) {
        const float *rest = truth->rest[point];
        for (int channel = 0; channel < 3; channel++) {
            const double value = fetch(&map, rest[0] / tile, rest[1] / tile, channel);
            worst = fmax(worst, fabs(value - values[point][channel]));
        }
    }
    free(map.samples);
    return worst;
}

static double texel_size(void)
{
    return manifest_number("maps", "tile_size") / manifest_number("maps", "resolution");
}

START_TEST(the_default_bake_is_one_512_tile_that_decodes_by_the_stated_formula)
{
    assert_mentions(
        run_brine("bake --beaufort 6 --frames 2 --start 3 --maps displacement --out maps"),
        "maps/scene.json");
    const picture map = read_picture("maps/displacement_0001.png");
    ck_assert(map.width == 512 && map.height == 512 && map.bits == 16 && !map.has_color_space);
    const water truth = query_scene("maps", 3.0 + 1.0 / 30.0, 0.0);
    const double tile = manifest_number("maps", "tile_size");
    for (int axis = 0; axis < 3; axis++) {
        const double range = manifest_number("maps", "displacement_range.%d", axis);
        double worst = 0.0;
        for (int point = 0; point < POINTS; point++) {
            const double code =
                fetch(&map, truth.rest[point][0] / tile, truth.rest[point][1] / tile, axis);
            worst =
                fmax(worst, fabs((code - 32768) / 32767 * range - truth.displacement[point][axis]));
        }
        assert_near(worst, 0.0, 0.0002);
    }
    assert_near(manifest_number("maps", "significant_height"), 3.0, 0.1);
    free(map.samples);
}
END_TEST

START_TEST(every_format_matches_queries_within_its_step)
{
    static const struct {
        const char *format;
        const char *file;
        double tolerance;
    } CASES[] = {{"png", "displacement_0000.png", 0.0002},
                 {"png8", "displacement_0000.png", 0.04},
                 {"exr", "displacement_0000.exr", 0.0011},
                 {"exr32", "displacement_0000.exr", 0.0001}};
    run_brine("bake --beaufort 6 --resolution 64 --frames 1 --format %s --out maps",
              CASES[_i].format);
    const water truth = query_scene("maps", 0.0, 0.0);
    assert_near(worst_miss("maps.displacement", CASES[_i].file, &truth, truth.displacement), 0.0,
                CASES[_i].tolerance);
}
END_TEST

START_TEST(normals_foam_and_velocity_match_queries_at_the_texels)
{
    write_text("sea.json", _i == 0 ? "{\"sea\": {\"beaufort\": 9}}" : REGULAR_SCENE);
    run_brine("bake sea.json --resolution 64 --frames 1 --start 5 --maps all --out maps");
    water truth = query_scene("maps", 5.0, texel_size());
    for (int point = 0; point < POINTS; point++) {
        /* Up is in blue, and green is toward the top of the image, which is −z. */
        const float up = truth.normal[point][1];
        truth.normal[point][1] = -truth.normal[point][2];
        truth.normal[point][2] = up;
    }
    const water *known = &truth;
    assert_near(
        worst_miss("maps.displacement", "displacement_0000.png", known, known->displacement), 0.0,
        0.0005);
    assert_near(worst_miss("maps.normal", "normal_0000.png", known, known->normal), 0.0,
                ROUNDING + 0.0001);
    assert_near(worst_miss("maps.foam", "foam_0000.png", known, known->foam), 0.0,
                ROUNDING + 0.0001);
    assert_near(worst_miss("maps.velocity", "velocity_0000.png", known, known->velocity), 0.0,
                0.0005);
}
END_TEST

START_TEST(a_gerstner_waves_height_and_jacobian_follow_theory)
{
    /* A period of 5.6600 s is a wave 50 m long. */
    write_text("sea.json", "{\"sea\": {\"beaufort\": 0, \"tile_size\": 100, \"resolution\": 32, "
                           "\"regular_waves\": [{\"height\": 2, \"period\": 5.66}]}}");
    run_brine("bake sea.json --frames 1 --maps height,jacobian,displacement --out maps");
    const picture height = read_map("maps", "maps.height", "height_0000.png");
    const picture jacobian = read_map("maps", "maps.jacobian", "jacobian_0000.png");
    const double wavenumber = 2.0 * M_PI / 50.0;
    for (int column = 0; column < 32; column++) {
        const double cosine = cos(wavenumber * (column + 0.5) * 100.0 / 32.0);
        assert_near(*pixel_at(&height, column, 7), cosine + 0.5 * wavenumber, 1e-4);
        assert_near(*pixel_at(&jacobian, column, 7), 1.0 - wavenumber * cosine, 1e-4);
    }
    assert_near(manifest_number("maps", "displacement_range.0"), 1.0, 0.011);
    free(height.samples);
    free(jacobian.samples);
}
END_TEST

START_TEST(regular_waves_are_snapped_to_the_tile_and_the_loop)
{
    write_text("sea.json", REGULAR_SCENE);
    const tool_result result = run_shell(
        "brine bake sea.json --loop --frames 2 --fps 0.1 --resolution 256 --maps displacement "
        "--out maps");
    assert_mentions(result.err, "regular_waves[0] is snapped to the tile and the loop: period 7 s");
    /* The points span several tiles, and the time is a loop later than the frame's. */
    const water truth = query_scene("maps", 30.0, 0.0);
    assert_near(
        worst_miss("maps.displacement", "displacement_0001.png", &truth, truth.displacement), 0.0,
        0.001);
}
END_TEST

START_TEST(cascades_add_up_to_the_sea)
{
    write_text("sea.json", "{\"sea\": {\"beaufort\": 8, \"cascades\": ["
                           "{\"tile_size\": 500, \"resolution\": 64},"
                           "{\"tile_size\": 70, \"resolution\": 32}]}}");
    run_brine("bake sea.json --cascades --frames 1 --maps displacement,foam --foam-alpha "
              "displacement --out maps");
    const water truth = query_scene("maps", 0.0, 0.0);
    const picture maps[2][2] = {
        {read_map("maps", "cascades.0.maps.displacement", "displacement_c0_0000.png"),
         read_map("maps", "cascades.1.maps.displacement", "displacement_c1_0000.png")},
        {read_map("maps", "cascades.0.maps.foam", "foam_c0_0000.png"),
         read_map("maps", "cascades.1.maps.foam", "foam_c1_0000.png")}};
    double worst = 0.0;
    double foam = 0.0;
    for (int point = 0; point < POINTS; point++) {
        const double x = truth.rest[point][0];
        const double z = truth.rest[point][1];
        for (int index = 0; index < 7; index++) {
            const picture *pair = maps[index / 4];
            const double sum = fetch(&pair[0], x / 500, z / 500, index % 4) +
                               fetch(&pair[1], x / 70, z / 70, index % 4);
            const double miss = index < 3 ? sum - truth.displacement[point][index]
                                          : fmin(fmax(sum, 0.0), 1.0) -
                                                truth.foam[point][index == 3 ? 1 : index - 4];
            worst = fmax(worst, fabs(miss));
        }
        foam += truth.foam[point][1];
    }
    assert_near(worst, 0.0, 0.001);
    ck_assert(foam > 1.0);
    for (int index = 0; index < 4; index++) {
        free(maps[index / 2][index % 2].samples);
    }
}
END_TEST

START_TEST(a_range_holds_every_frame_and_is_at_most_twice_the_peak)
{
    static const char *const SEAS[] = {
        "\"beaufort\": 1", "\"beaufort\": 12, \"choppiness\": 2",
        "\"beaufort\": 6, \"tile_size\": 20", "\"beaufort\": 4, \"depth\": 3, \"current_speed\": 3",
        "\"beaufort\": 0, \"tile_size\": 200, \"weather\": [{\"time\": 2, \"beaufort\": 7}]"};
    static const char *const MAPS[] = {"displacement", "velocity"};
    ck_assert(succeeds("echo '{\"sea\": {%s}}' > sea.json", SEAS[_i]));
    run_brine("bake sea.json --resolution 32 --frames 36 --fps 9 --maps displacement,velocity "
              "--atlas --out maps");
    for (int map = 0; map < 2; map++) {
        char place[32];
        char name[32];
        (void)snprintf(place, sizeof place, "maps.%s", MAPS[map]);
        (void)snprintf(name, sizeof name, "%s_atlas_0000.png", MAPS[map]);
        const picture page = read_map("maps", place, name);
        for (int axis = 0; axis < 3; axis++) {
            const double range = manifest_number("maps", "%s_range.%d", MAPS[map], axis);
            assert_near(peak_of(&page, axis) / range, 0.74, 0.24);
        }
        free(page.samples);
    }
}
END_TEST

START_TEST(flat_water_is_the_zero_code)
{
    run_brine("bake --beaufort 0 --resolution 16 --frames 1 --format png8 --out maps");
    const picture displacement = read_picture("maps/displacement_0000.png");
    const picture foam = read_picture("maps/foam_0000.png");
    ck_assert(peak_of(&displacement, 1) == 128 && mean_of(&displacement, 1) == 128);
    ck_assert(peak_of(&foam, 1) == 0);
    free(displacement.samples);
    free(foam.samples);
}
END_TEST

START_TEST(a_loop_closes_exactly_with_its_foam_and_repeats_no_frame)
{
    const char *bake = "bake --beaufort 8 --resolution 32 --loop --frames 8 --fps 0.5";
    run_brine("%s --out first", bake);
    run_brine("%s --start 14 --out later", bake);
    ck_assert(succeeds("for map in displacement normal foam; do "
                       "cmp first/${map}_0000.png later/${map}_0001.png && "
                       "cmp first/${map}_0007.png later/${map}_0000.png && "
                       "! cmp first/${map}_0007.png first/${map}_0000.png || exit; done"));
    const picture foam = read_map("first", "maps.foam", "foam_0000.png");
    ck_assert(mean_of(&foam, 1) > 0.01);
    assert_mentions(read_text("first/manifest.json"), "\"loop\": true");
    free(foam.samples);
}
END_TEST

START_TEST(frame_rate_changes_only_which_instants_are_written)
{
    const char *bake = "bake --beaufort 8 --resolution 32 --format png8 --maps all";
    run_brine("%s %s --frames 3 --fps 2 --out slow", bake, _i == 0 ? "" : "--loop");
    run_brine("%s %s --frames 9 --fps 6 --out fast", bake, _i == 0 ? "" : "--loop");
    ck_assert(succeeds("cd slow; for file in *_0002.png; do "
                       "cmp $file ../fast/${file%%2.png}6.png || exit; done"));
}
END_TEST

/* A swell's waves lie round its period, so two of its long ones take a little over two periods. */
START_TEST(a_loop_of_no_given_length_holds_two_periods_of_the_swell)
{
    static const struct {
        const char *options;
        double fewest, most; /* Frames. */
    } CASES[] = {{"--beaufort 0 --loop", 28 * 30, 35 * 30},
                 {"--beaufort 3 --loop", 28 * 30, 35 * 30},
                 {"--beaufort 6 --loop", 28 * 30, 35 * 30},
                 {"--beaufort 3 --loop --fps 4 --time-scale 0.5", 56 * 4, 70 * 4},
                 {"--beaufort 3 --loop --fps 1", 60, 60},
                 {"--beaufort 3 --loop --time-scale 0", 60, 60},
                 {"--beaufort 3", 60, 60}};
    write_text("sea.json", "{\"sea\": {\"swells\": [{\"height\": 0.5, \"period\": 14}]}}");
    const tool_result result =
        run_shell("brine bake sea.json --resolution 256 --maps height --shard 1/60 --out maps %s",
                  CASES[_i].options);
    ck_assert_double_ge(manifest_number("maps", "frames"), CASES[_i].fewest);
    ck_assert_double_le(manifest_number("maps", "frames"), CASES[_i].most);
    ck_assert_ptr_null(strstr(result.err, "too short"));
}
END_TEST

/* An area snaps no wave to a tile, so only the loop moves their periods. */
START_TEST(a_loop_of_no_given_length_keeps_the_regular_waves_periods)
{
    uint64_t seed = 11 + (uint64_t)_i;
    brine_sea_desc sea;
    brine_sea_desc_init(&sea);
    sea.beaufort = 0;
    sea.current_speed = (float)random_between(&seed, 0, 3);
    sea.current_direction = (float)random_between(&seed, 0, 360);
    sea.time_scale = (float)random_between(&seed, 0.5, 2);
    for (; sea.regular_wave_count <= _i % 3; sea.regular_wave_count++) {
        sea.regular_waves[sea.regular_wave_count] = (brine_regular_wave){
            0.2f, (float)random_between(&seed, 3, 12), (float)random_between(&seed, 0, 360), 0};
    }
    brine_bake_desc desc;
    brine_bake_desc_init(&desc);
    desc.loop = true;
    desc.maps = 1u << BRINE_BAKE_HEIGHT;
    desc.area_size[0] = desc.area_size[1] = 16;
    desc.texel_size = 1;
    brine_bake *bake;
    assert_ok(brine_bake_create(&sea, &desc, &bake, NULL));
    desc.frames = (int)lround(brine_bake_get_info(bake)->advised_loop * desc.fps);
    brine_bake_destroy(bake);
    assert_ok(brine_bake_create(&sea, &desc, &bake, NULL));
    for (int index = 0; index < sea.regular_wave_count; index++) {
        assert_near(sea.regular_waves[index].period /
                        brine_bake_get_info(bake)->regular_waves[index].period,
                    1, 0.03);
    }
    brine_bake_destroy(bake);
}
END_TEST

START_TEST(what_the_bake_cannot_keep_is_said)
{
    const char *bake = "brine bake --beaufort 7 --resolution 64 --dry-run";
    assert_mentions(run_shell("%s --loop --frames 60", bake).err, "a loop of 2 s is too short");
    assert_mentions(run_shell("%s --tile-size 30", bake).err, "30 m is too small");
    assert_mentions(run_shell("%s --size displacement=8", bake).err, "smooths the waves");
    assert_mentions(run_shell("%s --quality high", bake).err, "apply only with --cascades");
    ck_assert_str_eq(run_shell("%s --loop --frames 900", bake).err, "");
    const char *carried = "--tile-size 390 --current-speed 3 --loop --fps 1 --frames";
    ck_assert_str_eq(run_shell("%s %s 40", bake, carried).err, "");
    ck_assert_str_eq(run_shell("%s %s 130", bake, carried).err, "");

    write_text("sea.json", "{\"sea\": {\"swells\": [{\"height\": 0.5, \"period\": 14}]}}");
    assert_mentions(run_shell("brine bake sea.json --beaufort 3 --loop --frames 300 --dry-run").err,
                    "a loop of 10 s is too short");
    write_text("sea.json", "{\"sea\": {\"weather\": [{\"time\": 9, \"beaufort\": 7}]}}");
    assert_refused("bake sea.json --loop --out maps", "changing weather cannot loop");
    write_text("sea.json", REGULAR_SCENE);
    assert_refused("bake sea.json --tile-size 20 --out maps", "too long for a tile of 20 m");
    assert_refused("bake sea.json --tile-size 9000 --resolution 8 --out maps", "too short");
}
END_TEST

void add_tests(TCase *tests)
{
    prepare_bakes(tests);
    tcase_add_test(tests, the_default_bake_is_one_512_tile_that_decodes_by_the_stated_formula);
    tcase_add_loop_test(tests, every_format_matches_queries_within_its_step, 0, 4);
    tcase_add_loop_test(tests, normals_foam_and_velocity_match_queries_at_the_texels, 0, 2);
    tcase_add_test(tests, a_gerstner_waves_height_and_jacobian_follow_theory);
    tcase_add_test(tests, regular_waves_are_snapped_to_the_tile_and_the_loop);
    tcase_add_test(tests, cascades_add_up_to_the_sea);
    tcase_add_loop_test(tests, a_range_holds_every_frame_and_is_at_most_twice_the_peak, 0, 5);
    tcase_add_test(tests, flat_water_is_the_zero_code);
    tcase_add_test(tests, a_loop_closes_exactly_with_its_foam_and_repeats_no_frame);
    tcase_add_loop_test(tests, frame_rate_changes_only_which_instants_are_written, 0, 2);
    tcase_add_loop_test(tests, a_loop_of_no_given_length_holds_two_periods_of_the_swell, 0, 7);
    tcase_add_loop_test(tests, a_loop_of_no_given_length_keeps_the_regular_waves_periods, 0, 9);
    tcase_add_test(tests, what_the_bake_cannot_keep_is_said);
}
