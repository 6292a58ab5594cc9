/* Each stage goes through all the sites, so that one's work fills another's waits. */
#include "water/terms/coast/train_shapes.h"

/* The trains at a vector of points, while they are being added up. */
typedef struct train_sum {
    vfloat peakedness; /* Of the lone wave. */
    vfloat size;       /* The sum of the squares of their present amplitudes, m². */
    vpair size_slope;  /* Half of its gradient, m. */
    vfloat reach;      /* No displacement of theirs is longer, m. */
    vfloat curvature;  /* 1/m. */
} train_sum;

V_INLINE vfloat dot_of(lane_wave a, lane_wave b)
{
    return v_mul_add(a.real, b.real, v_mul(a.imaginary, b.imaginary));
}

V_INLINE void add_train(const brine_train *train, const lane_train *here, const train_wave *wave,
                        const surf_shape *surf, brine_shape_need need, train_sum *sum,
                        lane_shape *shape)
{
    const vpair slope = need == BRINE_NEED_TANGENTS
                            ? (vpair){v_scale(here->wave_vector.x, (float)(1.0 / BRINE_TAU)),
                                      v_scale(here->wave_vector.z, (float)(1.0 / BRINE_TAU))}
                            : here->phase_slope;
    const lane_wave plain = wave->sums.plain;
    const lane_wave by_x = change_of(wave, slope.x, here->delay_slope.x, -train->heading[1]);
    const lane_wave by_z = change_of(wave, slope.z, here->delay_slope.z, train->heading[0]);
    add_sway(shape->value, wave, surf, plain);
    add_sway(shape->by_x, wave, surf, by_x);
    add_sway(shape->by_z, wave, surf, by_z);
    const lane_wave twice = scaled(plain, v_set(2.0f));
    shape->value[1] = v_add(v_add(shape->value[1], wave->lift),
                            rise_of(wave, plain, harmonic_of(wave, plain, plain)));
    shape->by_x[1] = v_add(shape->by_x[1], rise_of(wave, by_x, harmonic_of(wave, twice, by_x)));
    shape->by_z[1] = v_add(shape->by_z[1], rise_of(wave, by_z, harmonic_of(wave, twice, by_z)));
    vfloat sharpness = v_set(2.0f * (float)(BRINE_TAU * BRINE_TAU));
    if (train->chart->carrier.lone) {
        const lane_peak peak = find_peak(wave, sum->peakedness);
        shape->value[1] = v_add(shape->value[1], peak.rise);
        shape->by_x[1] = v_add(shape->by_x[1], product_of(peak.slope, by_x).real);
        shape->by_z[1] = v_add(shape->by_z[1], product_of(peak.slope, by_z).real);
        sharpness = v_div(sharpness, v_square(v_one_minus(sum->peakedness)));
    }
    const vfloat square = present_square(wave);
    sum->size = v_add(sum->size, square);
    if (need == BRINE_NEED_ALL) {
        const vfloat scale = v_square(wave->size);
        sum->size_slope = (vpair){v_mul_add(dot_of(plain, by_x), scale, sum->size_slope.x),
                                  v_mul_add(dot_of(plain, by_z), scale, sum->size_slope.z)};
        const vfloat reach = v_sqrt(v_mul(square, v_max(square_of(wave->sway), v_set(2.0f))));
        sum->reach = v_add(sum->reach, reach);
        /* The second harmonic, and the modes that are shorter than the carrier, curve it more. */
        sum->curvature = v_mul_add(v_add(reach, here->amplitude),
                                   v_mul(square_of(slope), sharpness), sum->curvature);
    }
}

/* Tells the solver what the tangents leave out. Points in the open sea are left as they would be if
 * their neighbours were there too. */
V_INLINE void limit_step(const lane_site *site, const train_sum *sum, vfloat level,
                         lane_shape *shape)
{
    const lane_drift *drift = &site->drift;
    /* Where the swash is dying out, it changes as fast as if it were whole. */
    const vfloat reach = v_div(sum->reach, v_max(site->reached, v_set(1e-6f)));
    const vpair of_waves = {v_mul(reach, drift->trains), drift->cascades};
    const vfloat of_level =
        v_mul(v_max(v_abs(level), v_max(site->setup, site->beat)), drift->setup);
    const vfloat unevenness = v_sqrt(v_mul_add(of_level, of_level, square_of(of_waves)));
    const vmask local = site->on_seabed;
    shape->curvature = sum->curvature;
    shape->unevenness = v_add(v_select(local, unevenness, v_zero()), site->rims);
    shape->max_step_back = (vpair){v_select(local, drift->max_step_back.x, v_set(FLT_MAX)),
                                   v_select(local, drift->max_step_back.z, v_set(FLT_MAX))};
    shape->max_step_ahead = (vpair){v_select(local, drift->max_step_ahead.x, v_set(FLT_MAX)),
                                    v_select(local, drift->max_step_ahead.z, v_set(FLT_MAX))};
}

V_INLINE void add_level(const lane_site *site, const train_sum *sum, brine_shape_need need,
                        lane_shape *shape)
{
    vfloat level = site->setup;
    if (site->train_count > 0) {
        const vfloat mean = mean_square(site);
        const vfloat surge = surge_of(site, mean);
        level = v_mul_add(surge, v_sub(sum->size, mean), level);
        shape->by_x[1] = v_mul_add(v_add(surge, surge), sum->size_slope.x, shape->by_x[1]);
        shape->by_z[1] = v_mul_add(v_add(surge, surge), sum->size_slope.z, shape->by_z[1]);
    }
    shape->value[1] = v_add(shape->value[1], level);
    if (need == BRINE_NEED_ALL) {
        limit_step(site, sum, level, shape);
    }
}

/* A filter takes a peak's harmonics, the highest first. */
V_INLINE vfloat filter_peak(const lane_site *site, int number, const float *filter)
{
    if (filter == NULL) {
        return site->peakedness;
    }
    const vfloat wavenumber = v_sqrt(square_of(site->trains[number].wave_vector));
    return v_div(site->peakedness, v_mul_add(v_load(filter), wavenumber, v_set(1.0f)));
}

void BRINE_KERNELS(brine_find_waves)(const brine_coast_reading *reading, const lane_sites *sites,
                                     int number, const surf_shape *surfs, const float *filter,
                                     train_wave *waves)
{
    const mode_phases phases = phases_of(reading, number);
    for (int vector = 0; vector < sites->count; vector++) {
        if (sites->of[vector].train_count > 0) {
            waves[vector].sums = sum_modes(reading->state, &phases, &sites->of[vector], number);
        }
    }
    for (ptrdiff_t vector = 0; vector < sites->count; vector++) {
        if (sites->of[vector].train_count > 0) {
            shape_wave(reading->state, &sites->of[vector], &surfs[vector], number,
                       filter != NULL ? filter + vector * V_LANES : NULL, &waves[vector]);
        }
    }
}

static void add_trains(const brine_coast_reading *reading, const lane_sites *sites,
                       brine_shape_need need, const float *filter, lane_shape *shapes)
{
    const brine_local_state *state = reading->state;
    train_sum sums[BRINE_GROUP_VECTORS];
    surf_shape surfs[BRINE_GROUP_VECTORS];
    train_wave waves[BRINE_GROUP_VECTORS];
    for (int vector = 0; vector < sites->count; vector++) {
        train_sum *sum = &sums[vector];
        surfs[vector] = find_surf_shape(state, &sites->of[vector]);
        sum->size = sum->size_slope.x = sum->size_slope.z = sum->reach = sum->curvature = v_zero();
    }
    for (int number = 0; number < state->train_count; number++) {
        BRINE_KERNELS(brine_find_waves)(reading, sites, number, surfs, filter, waves);
        for (int vector = 0; vector < sites->count; vector++) {
            const lane_site *site = &sites->of[vector];
            if (site->train_count == 0) {
                continue;
            }
            if (state->trains[number].chart->carrier.lone) {
                sums[vector].peakedness = filter_peak(
                    site, number, filter != NULL ? filter + (ptrdiff_t)vector * V_LANES : NULL);
            }
            add_train(&state->trains[number], &site->trains[number], &waves[vector], &surfs[vector],
                      need, &sums[vector], &shapes[vector]);
        }
    }
    for (int vector = 0; vector < sites->count; vector++) {
        add_level(&sites->of[vector], &sums[vector], need, &shapes[vector]);
    }
}

/* Adds a train's sway to a vector of the cache, carried back along its tangents to no offset. */
V_INLINE void keep_sway(const brine_train *train, const lane_train *here, const train_wave *wave,
                        const surf_shape *surf, vpair step, lane_row *cache, int vector)
{
    const vfloat by_x = swaying_part(
        wave, surf, change_of(wave, here->phase_slope.x, here->delay_slope.x, -train->heading[1]));
    const vfloat by_z = swaying_part(
        wave, surf, change_of(wave, here->phase_slope.z, here->delay_slope.z, train->heading[0]));
    const vfloat back = v_sub(swaying_part(wave, surf, wave->sums.plain),
                              v_mul_add(by_x, step.x, v_mul(by_z, step.z)));
    V_UNROLL
    for (size_t axis = 0; axis < 2; axis++) {
        const vfloat sway = axis == 0 ? wave->sway.x : wave->sway.z;
        lane_row *rows = cache + axis;
        rows[KEPT_SWAY][vector] = v_mul_add(back, sway, rows[KEPT_SWAY][vector]);
        rows[KEPT_BY_X][vector] = v_mul_add(by_x, sway, rows[KEPT_BY_X][vector]);
        rows[KEPT_BY_Z][vector] = v_mul_add(by_z, sway, rows[KEPT_BY_Z][vector]);
    }
}

/* Fills the cache's vectors from `first`. */
static void keep_sways(const brine_coast_reading *reading, const lane_sites *sites, lane_row *cache,
                       int first)
{
    const brine_local_state *state = reading->state;
    surf_shape surfs[BRINE_GROUP_VECTORS];
    train_wave waves[BRINE_GROUP_VECTORS];
    for (int vector = 0; vector < sites->count; vector++) {
        surfs[vector] = find_surf_shape(state, &sites->of[vector]);
        V_UNROLL
        for (size_t row = KEPT_SWAY; row < COAST_ROWS; row++) {
            cache[row][first + vector] = v_zero();
        }
    }
    for (int number = 0; number < state->train_count; number++) {
        BRINE_KERNELS(brine_find_waves)(reading, sites, number, surfs, NULL, waves);
        for (int vector = 0; vector < sites->count; vector++) {
            const lane_site *site = &sites->of[vector];
            if (site->train_count > 0) {
                keep_sway(&state->trains[number], &site->trains[number], &waves[vector],
                          &surfs[vector], site->step, cache, first + vector);
            }
        }
    }
}

void BRINE_KERNELS(brine_coast_add_sites)(const brine_coast_reading *reading, brine_nearby nearby,
                                          brine_group *group)
{
    const brine_rest_points *points = &group->points;
    const int end = group->first + group->vectors * V_LANES;
    const brine_site_need need = group->need == BRINE_NEED_SWAY  ? BRINE_SITE_SWAY
                                 : group->need == BRINE_NEED_ALL ? BRINE_SITE_DRIFT
                                                                 : BRINE_SITE_WATER;
    lane_sites sites;
    for (int vector = 0; vector < group->vectors; vector += sites.count) {
        const int at = group->first + vector * V_LANES;
        BRINE_KERNELS(brine_find_sites)(reading, nearby, points, at, end, need, &sites);
        if (need == BRINE_SITE_SWAY) {
            keep_sways(reading, &sites, group->cache, vector);
            add_kept_sway(group, vector, vector + sites.count);
        } else {
            add_trains(reading, &sites, group->need,
                       points->filter != NULL ? points->filter + at : NULL, group->shapes + vector);
        }
    }
}
