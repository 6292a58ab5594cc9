#include "support/water.h"

enum {
    POINTS = 40000
};

static float xz[2 * POINTS];
static float layers[POINTS][3];
static float moved[POINTS][3];

static void read_foam(const brine_surface *surface)
{
    brine_batch batch = batch_on(xz, POINTS);
    batch.foam_layers.data = layers;
    batch.displacement.data = moved;
    assert_ok(brine_query_rest_points(surface, NULL, &batch, NULL));
}

static double mean_of(int channel)
{
    double sum = 0;
    for (int point = 0; point < POINTS; point++) {
        sum += layers[point][channel];
    }
    return sum / POINTS;
}

static double cover_of(brine_sea_desc desc)
{
    const water made = water_at(desc, BRINE_LAYER_FOAM, 0);
    scatter(xz, POINTS, 9000);
    read_foam(made.surface);
    drain(made);
    return mean_of(1);
}

/* A cheap sea for tests of the clock. */
static brine_sea_desc small_storm(void)
{
    brine_sea_desc desc = force(8);
    desc.cascade_count = 2;
    desc.cascades[0] = (brine_cascade){400, 64};
    desc.cascades[1] = (brine_cascade){71, 32};
    return desc;
}

START_TEST(there_is_no_foam_up_to_force_two)
{
    ck_assert(cover_of(force(2.4)) == 0 && mean_of(0) == 0 && mean_of(2) == 0);
}
END_TEST

START_TEST(cover_rises_with_the_force_and_lies_by_the_published_fits)
{
    double previous = 0;
    for (int beaufort = 3; beaufort <= 11; beaufort++) {
        brine_sea_desc desc = force(beaufort);
        desc.seed = beaufort;
        desc.wind_direction = 40.0f * (float)beaufort;
        const double cover = 100 * cover_of(desc);
        ck_assert(cover > previous);
        previous = cover;
        const double wind = 0.836 * pow(beaufort, 1.5);
        const double monahan = 3.84e-4 * pow(wind, 3.41);
        const double callaghan =
            wind > 10.18 ? 4.82e-4 * pow(wind + 1.98, 3) : 3.18e-3 * pow(wind - 3.7, 3);
        if (beaufort >= 5 && beaufort <= 9) {
            ck_assert_msg(cover > callaghan / 1.5 && cover < monahan * 1.5, "%g%% at force %d",
                          cover, beaufort);
        }
    }
}
END_TEST

START_TEST(every_quality_has_the_same_foam)
{
    brine_sea_desc desc = force(7);
    const double normal = cover_of(desc);
    desc.quality = BRINE_QUALITY_HIGH;
    assert_near(cover_of(desc), normal, 0.01 * normal);
}
END_TEST

START_TEST(foam_is_patches_born_on_crests_within_a_wider_churn)
{
    const double cover = cover_of(force(7));
    double crest_height = 0;
    int bare = 0;
    int churned = 0;
    for (int point = 0; point < POINTS; point++) {
        crest_height += layers[point][0] * moved[point][1];
        bare += layers[point][1] == 0;
        churned += layers[point][2] > 0;
    }
    /* The sea's deviation is a metre. */
    ck_assert(crest_height / (POINTS * mean_of(0)) > 0.5);
    ck_assert(bare > 0.8 * POINTS && churned > POINTS - bare);
    ck_assert(mean_of(0) < cover && cover < mean_of(2));
}
END_TEST

START_TEST(foam_lingers_for_seconds)
{
    /* Salt-water foam has a time constant near 3.85 s, so after that long a fair part is left. */
    static float first[POINTS];
    const water made = water_at(force(7), BRINE_LAYER_FOAM, 0);
    scatter(xz, POINTS, 9000);
    read_foam(made.surface);
    for (int point = 0; point < POINTS; point++) {
        first[point] = layers[point][1];
    }
    const double lags[] = {3.85, 25};
    double kept[2] = {0};
    for (int lag = 0; lag < 2; lag++) {
        assert_ok(brine_surface_update(made.surface, lags[lag]));
        read_foam(made.surface);
        for (int point = 0; point < POINTS; point++) {
            kept[lag] += fminf(first[point], layers[point][1]);
        }
        kept[lag] /= POINTS * moment(first, POINTS, 1);
    }
    ck_assert_msg(kept[0] > 0.3 && kept[0] < 0.7 && kept[1] < 0.15, "%g, then %g", kept[0],
                  kept[1]);
    drain(made);
}
END_TEST

/* The correlation of each channel with itself `distance` (m) further along `axis`. */
static void correlate(const brine_surface *surface, int axis, float distance,
                      double correlations[3])
{
    static float here[POINTS][3];
    scatter(xz, POINTS, 9000);
    read_foam(surface);
    memcpy(here, layers, sizeof here);
    for (int point = 0; point < POINTS; point++) {
        xz[2 * point + axis] += distance;
    }
    read_foam(surface);
    for (int channel = 0; channel < 3; channel++) {
        const double mean = mean_of(channel);
        double covariance = 0;
        double variance = 0;
        for (int point = 0; point < POINTS; point++) {
            covariance += (here[point][channel] - mean) * (layers[point][channel] - mean);
            variance += brine_square(layers[point][channel] - mean);
        }
        correlations[channel] = covariance / variance;
    }
}

START_TEST(whitecaps_do_not_repeat_with_the_smaller_tiles)
{
    /* Half of what cascades give at force 8 if they are simply added, which shows as a grid. */
    const double most[3] = {0.16, 0.21, 0.26};
    brine_sea_desc desc = force(_i == 0 ? 6 : 8);
    desc.seed = _i;
    desc.wind_direction = 50.0f * (float)_i;
    desc.loop_period = _i == 2 ? 10.0f : 0.0f;
    /* So short a sea has no waves in the largest tile. */
    desc.fetch = _i == 3 ? 5000.0f : desc.fetch;
    const water made = water_at(desc, BRINE_LAYER_FOAM, 0);
    for (int cascade = 1; cascade <= 2; cascade++) {
        brine_map map;
        assert_ok(brine_surface_map(made.surface, cascade, BRINE_MAP_FOAM, &map, NULL));
        double correlations[3];
        correlate(made.surface, _i % 2, (float)map.tile_size, correlations);
        for (int channel = 0; channel < 3; channel++) {
            ck_assert_msg(correlations[channel] < most[channel], "%g in channel %d at %g m",
                          correlations[channel], channel, map.tile_size);
        }
    }
    drain(made);
}
END_TEST

START_TEST(foam_is_born_and_fades_within_a_loop_at_the_usual_cover)
{
    enum {
        FRAMES = 8
    };
    const float loops[] = {1, 4, 15, 4};
    brine_sea_desc desc = force(8);
    desc.resolution = _i < 3 ? 128 : desc.resolution;
    const double usual = cover_of(desc);
    desc.loop_period = loops[_i];
    const water made = water_at(desc, BRINE_LAYER_FOAM, 0);
    static float means[POINTS];
    static float least[POINTS];
    double square = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(brine_surface_update(made.surface, (double)loops[_i] * frame / FRAMES));
        read_foam(made.surface);
        for (int point = 0; point < POINTS; point++) {
            const float white = layers[point][1];
            means[point] = (frame > 0 ? means[point] : 0) + white / FRAMES;
            least[point] = frame > 0 ? fminf(least[point], white) : white;
            square += brine_square(white) / (POINTS * FRAMES);
        }
    }
    const double cover = moment(means, POINTS, 1);
    assert_near(cover, usual, 0.25 * usual);
    const double still = (moment(means, POINTS, 2) - cover * cover) / (square - cover * cover);
    ck_assert_msg(still < 0.5, "%g of the variance stands still", still);
    ck_assert(moment(least, POINTS, 1) < 0.05 * cover);

    brine_surface *lap_before = surface_at(made.sea, with_layers(BRINE_LAYER_FOAM), 0);
    assert_ok(brine_surface_update(made.surface, loops[_i]));
    ck_assert(map_difference(made.surface, lap_before, BRINE_MAP_FOAM) == 0);
    brine_surface_destroy(lap_before);
    drain(made);
}
END_TEST

/* It is made in strips, several ticks at a time. A wrong sign or row would leave a seam. */
START_TEST(a_large_tiles_foam_has_no_seams_and_is_the_same_however_it_is_reached)
{
    enum {
        SIDE = 512
    };
    brine_sea_desc desc = force(8);
    desc.resolution = SIDE;
    desc.loop_period = 2;
    const water jumped = water_at(desc, BRINE_LAYER_FOAM, 1.25);
    brine_surface_desc shared = with_layers(BRINE_LAYER_FOAM);
    shared.jobs.threads = 2;
    shared.layers |= BRINE_LAYER_SLOPE;
    shared.foam_rollback = 0;
    brine_surface *stepped = surface_at(jumped.sea, shared, 1);
    assert_ok(brine_surface_update(stepped, 1.25));
    ck_assert(map_difference(jumped.surface, stepped, BRINE_MAP_FOAM) == 0);

    brine_map map;
    assert_ok(brine_surface_map(stepped, 0, BRINE_MAP_FOAM, &map, NULL));
    double changes[16] = {0};
    for (size_t texel = 0; texel < (size_t)SIDE * SIDE; texel++) {
        const float *crest = map.texels + 4 * (texel / SIDE * map.row_length + texel % SIDE);
        changes[texel / SIDE % 16] += brine_square(crest[4 * (size_t)map.row_length] - crest[0]);
    }
    for (int row = 1; row < 16; row++) {
        assert_near(changes[row] / changes[0], 1, 0.15);
    }
    brine_surface_destroy(stepped);
    drain(jumped);
}
END_TEST

START_TEST(each_control_moves_the_cover_its_own_way)
{
    const double usual = cover_of(small_storm());
    brine_sea_desc desc = small_storm();
    float *const controls[] = {&desc.foam.threshold, &desc.foam.falloff, &desc.foam.amount,
                               &desc.foam.dissipation, &desc.choppiness};
    const double more = _i < 2 ? -1 : 1;
    *controls[_i] = 2;
    ck_assert(more * (cover_of(desc) - usual) > 0.05 * usual);
    *controls[_i] = 0.5f;
    ck_assert(more * (usual - cover_of(desc)) > 0.05 * usual);
}
END_TEST

START_TEST(any_frame_rate_and_a_jump_give_the_same_bits)
{
    brine_weather keyframe = brine_weather_keyframe(60);
    keyframe.beaufort = 10;
    keyframe.wind_direction = 80;
    brine_sea_desc desc = small_storm();
    desc.weather = &keyframe;
    desc.weather_count = 1;
    desc.current_speed = 1;
    const water jumped = water_at(desc, BRINE_LAYER_FOAM, 45.05);
    const double steps[] = {0.07, 1.7};
    brine_surface *stepped = surface_at(jumped.sea, with_layers(BRINE_LAYER_FOAM), -5);
    for (int frame = 0; frame * steps[_i] < 45; frame++) {
        brine_surface_update(stepped, frame * steps[_i]);
    }
    assert_ok(brine_surface_update(stepped, 45.05));
    ck_assert(map_difference(jumped.surface, stepped, BRINE_MAP_FOAM) == 0);
    brine_surface_destroy(stepped);
    drain(jumped);
}
END_TEST

/* Updates until nothing is owed, and returns how many updates that took. */
static int catch_up(brine_surface *surface, double time)
{
    int updates = 0;
    do {
        brine_surface_update(surface, time);
        updates++;
    } while (brine_surface_get_state(surface)->foam_ticks_owed > 0 && updates < 1000);
    return updates;
}

START_TEST(catching_up_can_be_spread_and_a_short_rollback_needs_none)
{
    const water whole = water_at(small_storm(), BRINE_LAYER_FOAM, 100);
    brine_surface_desc desc = with_layers(BRINE_LAYER_FOAM);
    desc.foam_tick_limit = 20;
    brine_surface *spread = surface_at(whole.sea, desc, 100);
    ck_assert_int_gt(catch_up(spread, 100), 10);
    ck_assert(map_difference(whole.surface, spread, BRINE_MAP_FOAM) == 0);

    brine_surface *fresh = surface_at(whole.sea, with_layers(BRINE_LAYER_FOAM), 99.01);
    ck_assert_int_eq(catch_up(spread, 99.01), 1);
    ck_assert(map_difference(fresh, spread, BRINE_MAP_FOAM) == 0);
    ck_assert_int_gt(catch_up(spread, 90), 10);
    brine_surface_destroy(fresh);
    brine_surface_destroy(spread);
    drain(whole);
}
END_TEST

START_TEST(a_change_of_weather_replays_foam_only_if_it_rewrites_the_past)
{
    const water made = water_at(small_storm(), 0, 0);
    brine_surface_desc desc = with_layers(BRINE_LAYER_FOAM);
    desc.foam_tick_limit = 20;
    brine_surface *running = surface_at(made.sea, desc, 50);
    catch_up(running, 50);
    brine_weather target = brine_weather_keyframe(55);
    target.beaufort = 11;
    assert_ok(brine_sea_change_weather(made.sea, _i == 0 ? 50 : 45, &target, NULL));
    ck_assert_int_eq(catch_up(running, 51) == 1, _i == 0);
    brine_surface *fresh = surface_at(made.sea, with_layers(BRINE_LAYER_FOAM), 51);
    ck_assert(map_difference(fresh, running, BRINE_MAP_FOAM) == 0);
    brine_surface_destroy(fresh);
    brine_surface_destroy(running);
    drain(made);
}
END_TEST

START_TEST(foam_drifts_with_the_current)
{
    /* After 25 s at 2 m/s the sea has moved by eight whole texels. */
    static float still[POINTS][3];
    brine_sea_desc desc = force(8);
    desc.tile_size = 400;
    desc.resolution = 64;
    const water resting = water_at(desc, BRINE_LAYER_FOAM, 25);
    scatter(xz, POINTS, 400);
    read_foam(resting.surface);
    memcpy(still, layers, sizeof still);
    desc.current_speed = 2;
    const water flowing = water_at(desc, BRINE_LAYER_FOAM, 25);
    for (size_t point = 0; point < POINTS; point++) {
        xz[2 * point] += 50;
    }
    read_foam(flowing.surface);
    ck_assert(mean_of(1) > 0.01);
    assert_near(worst_difference(still[0], layers[0], (size_t)3 * POINTS), 0, 1.0 / 255);
    drain(resting);
    drain(flowing);
}
END_TEST

/* At each of these times the current has gone another quarter of a texel along x and z. */
START_TEST(a_current_leaves_the_cover_as_it_is)
{
    brine_sea_desc desc = force(5 + 2 * (float)_i);
    desc.tile_size = 256;
    desc.resolution = 128;
    const water resting = water_at(desc, BRINE_LAYER_FOAM, 0);
    desc.current_speed = sqrtf(2);
    desc.current_direction = 45;
    const water flowing = water_at(desc, BRINE_LAYER_FOAM, 0);
    scatter(xz, POINTS, 256);
    for (int quarter = 0; quarter < 4; quarter++) {
        assert_ok(brine_surface_update(resting.surface, quarter * 0.5));
        read_foam(resting.surface);
        const double cover = mean_of(1);
        for (size_t at = 0; at < 2 * (size_t)POINTS; at++) {
            xz[at] += quarter > 0 ? 0.5f : 0;
        }
        assert_ok(brine_surface_update(flowing.surface, quarter * 0.5));
        read_foam(flowing.surface);
        assert_near(mean_of(1) / cover, 1, 0.05);
    }
    drain(resting);
    drain(flowing);
}
END_TEST

/* How like white foam is to a `later` surface's, `shift` m on along x and back along z. */
static double likeness(const brine_surface *surface, const brine_surface *later, float shift)
{
    static float before[POINTS];
    scatter(xz, POINTS, 400);
    read_foam(surface);
    for (size_t point = 0; point < POINTS; point++) {
        before[point] = layers[point][1];
        xz[2 * point] += shift;
        xz[2 * point + 1] -= shift;
    }
    read_foam(later);
    double sum = 0;
    for (int point = 0; point < POINTS; point++) {
        sum += before[point] * layers[point][1];
    }
    return sum;
}

/* In a loop of 20 s the current goes a twentieth of the tile along x, and as far back along z. */
static brine_sea_desc carried_loop(void)
{
    brine_sea_desc desc = force(8);
    desc.tile_size = 400;
    desc.resolution = 128;
    desc.loop_period = 20;
    desc.current_speed = sqrtf(2);
    desc.current_direction = -45;
    return desc;
}

/* Old foam is where the current has taken it. The second spans the loop's end. */
START_TEST(a_short_loops_foam_drifts_with_the_current)
{
    const double start = _i == 0 ? 6 : 18;
    const water made = water_at(carried_loop(), BRINE_LAYER_FOAM, start);
    brine_surface *later = surface_at(made.sea, with_layers(BRINE_LAYER_FOAM), start + 4);
    double best = 0;
    float drift = 0;
    for (int metres = -2; metres <= 10; metres++) {
        const double found = likeness(made.surface, later, (float)metres);
        drift = found > best ? (float)metres : drift;
        best = fmax(best, found);
    }
    assert_near(drift, 4, 1);
    brine_surface_destroy(later);
    drain(made);
}
END_TEST

START_TEST(a_loop_with_a_current_closes_exactly_and_smoothly)
{
    const water made = water_at(carried_loop(), BRINE_LAYER_FOAM, -0.0001);
    brine_surface *start = surface_at(made.sea, with_layers(BRINE_LAYER_FOAM), 0);
    ck_assert_double_lt(map_difference(made.surface, start, BRINE_MAP_FOAM), 0.005);
    for (int frame = 0; frame <= 168; frame++) {
        assert_ok(brine_surface_update(made.surface, frame / 8.0));
        if (frame >= 159) {
            assert_ok(brine_surface_update(start, frame / 8.0 - 20));
            ck_assert(map_difference(made.surface, start, BRINE_MAP_FOAM) == 0);
        }
    }
    brine_surface_destroy(start);
    drain(made);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_large_tiles_foam_has_no_seams_and_is_the_same_however_it_is_reached);
    tcase_add_loop_test(tests, each_control_moves_the_cover_its_own_way, 0, 5);
    tcase_add_loop_test(tests, any_frame_rate_and_a_jump_give_the_same_bits, 0, 2);
    tcase_add_loop_test(tests, a_change_of_weather_replays_foam_only_if_it_rewrites_the_past, 0, 2);
    tcase_add_loop_test(tests, whitecaps_do_not_repeat_with_the_smaller_tiles, 0, 4);
    tcase_add_loop_test(tests, foam_is_born_and_fades_within_a_loop_at_the_usual_cover, 0, 4);
    tcase_add_test(tests, there_is_no_foam_up_to_force_two);
    tcase_add_test(tests, cover_rises_with_the_force_and_lies_by_the_published_fits);
    tcase_add_test(tests, every_quality_has_the_same_foam);
    tcase_add_test(tests, foam_is_patches_born_on_crests_within_a_wider_churn);
    tcase_add_test(tests, foam_lingers_for_seconds);
    tcase_add_test(tests, catching_up_can_be_spread_and_a_short_rollback_needs_none);
    tcase_add_test(tests, foam_drifts_with_the_current);
    tcase_add_loop_test(tests, a_current_leaves_the_cover_as_it_is, 0, 3);
    tcase_add_loop_test(tests, a_short_loops_foam_drifts_with_the_current, 0, 2);
    tcase_add_test(tests, a_loop_with_a_current_closes_exactly_and_smoothly);
}
