/* Weight that reaches a hull only through the engine's contacts and joints. */
#include "engines/scenarios.h"

/* It displaces 2,768 kg with its deck awash. */
static const block RAFT = {{3, 0.3, 3}, 370};
static const double LOADS[] = {20, 80, 320, 1280}; /* kg. */
/* Bodies start this far into what they stand on, so that the first step finds the contact, m. */
static const double OVERLAP = 1e-4;

enum {
    SETTLING_SECONDS = 8
};

/* How a raft takes a load that is put on it at once. */
typedef struct settling {
    double sinkage;   /* The mean of the last two seconds, m. */
    double overshoot; /* As a part of Archimedes' sinkage. */
    /* The mean of time weighted by the squared error, s. The last crossing of a band would jump by
     * half a period at the least change. */
    double time;
} settling;

/* `declared_mass` presses on the raft as a force: its weight, and its inertia at the raft's latest
 * acceleration. */
static settling watch_settling(trial *run, int raft, double load, double declared_mass)
{
    const double archimedes = draft_under(&RAFT, load);
    const double step = 1.0 / run->rate;
    settling found = {.overshoot = -1};
    double acceleration = 0;
    double squared_errors = 0;
    for (int tick = 1; tick <= SETTLING_SECONDS * run->rate; tick++) {
        const double velocity = velocity_of(run, raft).at[1];
        run_pushing(run, step, raft,
                    vec3_of(0, -declared_mass * (BRINE_GRAVITY + acceleration), 0));
        acceleration = (velocity_of(run, raft).at[1] - velocity) / step;

        const double sinkage = floating_height(&RAFT) - center_of(run, raft).at[1];
        found.overshoot = fmax(found.overshoot, sinkage / archimedes - 1);
        found.time += tick * step * brine_square(sinkage - archimedes);
        squared_errors += brine_square(sinkage - archimedes);
        if (tick > (SETTLING_SECONDS - 2) * run->rate) {
            found.sinkage += sinkage * step / 2;
        }
    }
    found.time /= squared_errors;
    return found;
}

static settling settle_without_contacts(trial *run, double load)
{
    const int raft = add_block(run, &RAFT, vec3_of(0, floating_height(&RAFT), 0), 0);
    return watch_settling(run, raft, load, load);
}

static settling settle_under_a_box(trial *run, double load)
{
    const block box = {{1, 0.5, 1}, load};
    const double height = floating_height(&RAFT);
    const int raft = add_block(run, &RAFT, vec3_of(0, height, 0), 0);
    add_block(run, &box, vec3_of(0, height + (RAFT.sizes[1] + box.sizes[1]) / 2 - OVERLAP, 0), 0);
    return watch_settling(run, raft, load, 0);
}

START_TEST(a_raft_settles_under_a_box_as_under_its_declared_weight)
{
    const double load = LOADS[_i / RATE_COUNT];
    trial run = begin_trial(_i, 0);
    const settling declared = settle_without_contacts(&run, load);
    clear_trial(&run);
    const settling carried = settle_under_a_box(&run, load);

    const double displaced = WATER * RAFT.sizes[0] * RAFT.sizes[2]; /* kg for each metre. */
    expect_within(&run, "water displaced by the declared load (kg)", displaced * declared.sinkage,
                  load, 0.1);
    expect_within(&run, "water displaced by the box (kg)", displaced * carried.sinkage, load, 0.1);
    expect_within(&run, "overshoot (of the sinkage)", carried.overshoot, declared.overshoot, 0.05);
    expect_within(&run, "settling time (s)", carried.time, declared.time, 0.25);
    end_trial(&run);
}
END_TEST

START_TEST(stacked_cargo_stays_up_and_sinks_a_raft_by_its_weight)
{
    enum {
        TIERS = 3
    };
    static const block CRATE = {{1, 0.5, 1}, 150};
    trial run = begin_trial(_i, 0);
    const int raft = add_block(&run, &RAFT, vec3_of(0, floating_height(&RAFT), 0), 0);
    double stack_height = (RAFT.sizes[1] - CRATE.sizes[1]) / 2; /* From centre to centre. */
    int top = raft;
    for (int tier = 0; tier < TIERS; tier++) {
        stack_height += CRATE.sizes[1] - OVERLAP;
        top = add_block(&run, &CRATE, vec3_of(0, floating_height(&RAFT) + stack_height, 0), 0);
    }
    run_trial(&run, SETTLING_SECONDS);

    /* Rest is judged by position: a solver leaves some velocity in bodies that go nowhere. */
    const vec3 rest = center_of(&run, top);
    double wander = 0;
    for (int tick = 0; tick < run.rate; tick++) {
        step_trial(&run);
        wander = fmax(wander, vec3_length(vec3_sub(center_of(&run, top), rest)));
    }
    const vec3 center = center_of(&run, raft);
    const vec3 slip = vec3_sub(center_of(&run, top), vec3_add(center, vec3_of(0, stack_height, 0)));
    expect_within(&run, "draft (m)", RAFT.sizes[1] / 2 - center.at[1],
                  draft_under(&RAFT, RAFT.mass + TIERS * CRATE.mass), 0.1);
    expect_between(&run, "the top crate's shift on the raft (m)", vec3_length(slip), 0, 0.05);
    expect_between(&run, "its travel in the last second (m)", wander, 0, 0.005);
    end_trial(&run);
}
END_TEST

START_TEST(a_box_that_lands_on_a_raft_is_not_thrown_back)
{
    static const double FALL = 0.5; /* m. */
    const block box = {{1, 0.5, 1}, LOADS[_i / RATE_COUNT]};
    const double resting = (RAFT.sizes[1] + box.sizes[1]) / 2;
    trial run = begin_trial(_i, 0);
    const int raft = add_block(&run, &RAFT, vec3_of(0, floating_height(&RAFT), 0), 0);
    const int cargo =
        add_block(&run, &box, vec3_of(0, floating_height(&RAFT) + resting + FALL, 0), 0);
    double gap = 0;
    bool landed = false;
    for (int tick = 0; tick < 3 * run.rate; tick++) {
        step_trial(&run);
        const double above = center_of(&run, cargo).at[1] - center_of(&run, raft).at[1] - resting;
        landed = landed || above < 0.001;
        gap = landed ? fmax(gap, above) : 0;
    }
    ck_assert(landed);
    /* An engine throws it a little itself, as it pushes the two out of each other. */
    expect_between(&run, "bounce (m)", gap, 0, 0.1 * FALL);
    end_trial(&run);
}
END_TEST

/* So light a hull needs large torques to stand in for its added inertia. Given to Bullet by
 * applyTorque, they make the cargo creep. So does the game's own torque, as from a mooring. */
START_TEST(cargo_stays_put_on_a_light_dinghy_in_a_calm)
{
    static const block DINGHY = {{3, 0.5, 1.4}, 60};
    static const block CHEST = {{0.6, 0.8, 0.6}, 90};
    trial run = begin_trial(_i, 0);
    const double height = floating_height(&DINGHY) - draft_under(&DINGHY, CHEST.mass);
    const vec3 place = vec3_of(0, (DINGHY.sizes[1] + CHEST.sizes[1]) / 2 - OVERLAP, 0.1);
    const int dinghy = add_block(&run, &DINGHY, vec3_of(0, height, 0), 0);
    const int chest = add_block(&run, &CHEST, vec3_add(place, vec3_of(0, height, 0)), 0);
    const double mooring[3] = {0, 0, _i < RATE_COUNT ? 0 : -600}; /* N m. */
    for (int tick = 0; tick < SETTLING_SECONDS * run.rate; tick++) {
        run.engine->twist(run.world, dinghy, mooring);
        step_trial(&run);
    }
    const vec3 apart = vec3_sub(center_of(&run, chest), center_of(&run, dinghy));
    const mat3 rotation = mat3_of_quaternion(run.engine->state(run.world, dinghy).rotation);
    expect_between(&run, "the chest's shift on the deck (m)",
                   vec3_length(vec3_sub(apart, mat3_apply(&rotation, place))), 0, 0.01);
    end_trial(&run);
}
END_TEST

/* Bullet's gyroscopic term would act on the large spin that stands in for the added inertia. */
START_TEST(a_light_barge_with_a_lopsided_load_does_not_turn_in_a_calm)
{
    static const block BARGE = {{10, 1, 4}, 800};
    static const block CRATE = {{1, 1, 1}, 2000};
    trial run = begin_trial(_i, 0);
    const double height = floating_height(&BARGE) - draft_under(&BARGE, CRATE.mass);
    const int barge = add_block(&run, &BARGE, vec3_of(0, height, 0), 0);
    add_block(&run, &CRATE, vec3_of(2.4, height + 1 - OVERLAP, 0.8), 0);
    run_trial(&run, SETTLING_SECONDS);
    const mat3 rotation = mat3_of_quaternion(run.engine->state(run.world, barge).rotation);
    expect_between(&run, "yaw (degrees)", brine_degrees(asin(rotation.row[2].at[0])), -1, 1);
    end_trial(&run);
}
END_TEST

/* How a crate comes back from landing on a raft. */
typedef struct rebound {
    double height; /* Over where it would rest on a level raft, m. */
    double speed;  /* Upward, m/s. */
} rebound;

/* `start` is from the middle of the deck to the crate's underside. */
static rebound drop_crate(trial *run, const block *raft, const block *crate, vec3 start,
                          double seconds)
{
    const double deck = floating_height(raft) + (raft->sizes[1] + crate->sizes[1]) / 2;
    add_block(run, raft, vec3_of(0, floating_height(raft), 0), 0);
    const int cargo = add_block(run, crate, vec3_add(start, vec3_of(0, deck, 0)), 0);
    const double rest = deck - draft_under(raft, crate->mass);
    rebound found = {0};
    for (int tick = 0; tick < seconds * run->rate; tick++) {
        step_trial(run);
        found.speed = fmax(found.speed, velocity_of(run, cargo).at[1]);
        found.height = found.speed > 0 ? fmax(found.height, center_of(run, cargo).at[1] - rest) : 0;
    }
    return found;
}

/* The crate shares its momentum with over ten times its mass of water, which leaves it under a
 * tenth of its energy. It may climb back from where the engine let it sink, but slowly. */
START_TEST(a_light_float_is_no_trampoline)
{
    static const block FLOAT = {{2.5, 0.2, 2}, 30};
    static const block CRATE = {{0.6, 0.6, 0.6}, 200};
    static const double FALL = 2; /* m. */
    trial run = begin_trial(_i, 0);
    const rebound found = drop_crate(&run, &FLOAT, &CRATE, vec3_of(0, FALL, 0), 2);
    expect_between(&run, "rebound (m)", found.height, 0, 0.1 * FALL);
    expect_between(&run, "upward speed (m/s)", found.speed, 0,
                   sqrt(2 * BRINE_GRAVITY * 0.1 * FALL));
    end_trial(&run);
}
END_TEST

/* Near the end of a float, a crate still meets over three times its mass of water, which leaves it
 * under a quarter of its energy. */
START_TEST(a_crate_that_lands_off_centre_is_not_thrown_back)
{
    static const block FLOAT = {{3, 0.4, 2}, 30};
    static const block CRATE = {{0.8, 0.6, 0.8}, 200};
    static const double FALL = 0.3; /* m. */
    trial run = begin_trial(_i, 0);
    const rebound found = drop_crate(&run, &FLOAT, &CRATE, vec3_of(0.9, FALL, 0), 1.5);
    expect_between(&run, "upward speed (m/s)", found.speed, 0,
                   sqrt(2 * BRINE_GRAVITY * 0.25 * FALL));
    end_trial(&run);
}
END_TEST

static const block BOAT = {{4, 0.6, 1.8}, 900};
static const block CREW = {{0.4, 1.7, 0.4}, 80};

/* The inclining experiment: tan(heel) = moved mass × distance / (displacement × GM). */
static double metacentric_heel(double distance)
{
    const double displacement = BOAT.mass + CREW.mass;
    const double draft = draft_under(&BOAT, displacement);
    const double keel_to_metacenter = draft / 2 + brine_square(BOAT.sizes[2]) / (12 * draft);
    const double keel_to_gravity =
        (BOAT.mass * BOAT.sizes[1] / 2 + CREW.mass * (BOAT.sizes[1] + CREW.sizes[1] / 2)) /
        displacement;
    return atan(CREW.mass * distance / (displacement * (keel_to_metacenter - keel_to_gravity)));
}

START_TEST(crew_who_walk_across_a_boat_heel_it_and_push_it_back)
{
    static const double DISTANCE = 0.6; /* m, walked in a second. */
    trial run = begin_trial(_i, 0);
    const double height = floating_height(&BOAT) - draft_under(&BOAT, CREW.mass);
    const int boat = add_block(&run, &BOAT, vec3_of(0, height, 0), 0);
    const int crew =
        add_block(&run, &CREW, vec3_of(0, height + (BOAT.sizes[1] + CREW.sizes[1]) / 2, 0), 0);
    run.engine->add_rail(run.world, crew, boat, CREW.mass * BRINE_GRAVITY);

    for (int tick = 0; tick < run.rate; tick++) {
        const double phase = BRINE_TAU * (tick + 0.5) / run.rate;
        run.engine->drive(run.world, 0, DISTANCE * (1 - cos(phase)));
        step_trial(&run);
    }
    /* With no water to move, the centre of mass of the two would stay where it was. A boat this
     * shallow moves water of well under half its own mass. */
    const double free_recoil = center_of(&run, crew).at[2] * CREW.mass / BOAT.mass;
    expect_between(&run, "recoil (m)", -center_of(&run, boat).at[2], free_recoil / 1.5,
                   1.05 * free_recoil);

    run.engine->drive(run.world, 0, 0);
    run_trial(&run, 5);
    double heel = 0;
    for (int tick = 0; tick < 3 * run.rate; tick++) {
        step_trial(&run);
        const vec3 up = up_of(&run, boat);
        heel += atan2(-up.at[2], up.at[1]) / (3 * run.rate);
    }
    expect_within(&run, "heel (degrees)", heel / brine_radians(1),
                  metacentric_heel(DISTANCE) / brine_radians(1), 0.1);
    end_trial(&run);
}
END_TEST

void add_cargo_scenarios(TCase *tests)
{
    tcase_add_loop_test(tests, a_box_that_lands_on_a_raft_is_not_thrown_back, 0,
                        BRINE_COUNT_OF(LOADS) * RATE_COUNT);
    tcase_add_loop_test(tests, a_raft_settles_under_a_box_as_under_its_declared_weight, 0,
                        BRINE_COUNT_OF(LOADS) * RATE_COUNT);
    tcase_add_loop_test(tests, stacked_cargo_stays_up_and_sinks_a_raft_by_its_weight, 0,
                        RATE_COUNT);
    tcase_add_loop_test(tests, cargo_stays_put_on_a_light_dinghy_in_a_calm, 0, 2 * RATE_COUNT);
    tcase_add_loop_test(tests, a_light_barge_with_a_lopsided_load_does_not_turn_in_a_calm, 0,
                        RATE_COUNT);
    tcase_add_loop_test(tests, a_light_float_is_no_trampoline, 0, RATE_COUNT);
    tcase_add_loop_test(tests, a_crate_that_lands_off_centre_is_not_thrown_back, 0, RATE_COUNT);
    tcase_add_loop_test(tests, crew_who_walk_across_a_boat_heel_it_and_push_it_back, 0, RATE_COUNT);
}
