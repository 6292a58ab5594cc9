/* Scenarios that every engine runs at every rate, and the trial that each is built on. A failure
 * lists all of its trial's figures. With CK_VERBOSITY=verbose, a trial that passes prints them too.
 */
#ifndef BRINE_TESTS_ENGINES_SCENARIOS_H
#define BRINE_TESTS_ENGINES_SCENARIOS_H

#include "buoyancy/host.h"
#include "engines/engine.h"

enum {
    RATE_COUNT = 3 /**< 30, 60 and 240 Hz. */
};

/** One engine at one rate, on still water. */
typedef struct trial {
    const physics_engine *engine;
    int rate; /**< Hz. */
    tank water;
    void *world;
    brine_shape *shapes[MAX_BODIES];
    int body_count;
    char figures[1024];
    bool failed;
} trial;

/** A uniform box. */
typedef struct block {
    double sizes[3]; /**< m. */
    double mass;     /**< kg. */
} block;

/** Adds every scenario, to be run in `engine`. */
void add_scenarios(TCase *tests, const physics_engine *engine);
void add_cargo_scenarios(TCase *tests);
void add_line_scenarios(TCase *tests);
void add_collision_scenarios(TCase *tests);
void add_lopsided_scenarios(TCase *tests);

/** At the rate `index % RATE_COUNT`, in a `current` (m/s) toward -x. */
trial begin_trial_in(const physics_engine *engine, int index, double current);

/** The same, in the engine that was given to add_scenarios. */
trial begin_trial(int index, double current);

/** Removes every body and joint, and keeps the figures. */
void clear_trial(trial *run);

/** Fails the test if any figure was out of its range. */
void end_trial(trial *run);

/** Returns the body's number. The trial takes over `shape`. */
int add_shape(trial *run, brine_shape *shape, body_desc desc);

/** With its centre at `position`, moving along x at `speed`. */
int add_block(trial *run, const block *box, vec3 position, double speed);

void step_trial(trial *run);

/** Steps for `duration` s. */
void run_trial(trial *run, double duration);

/** The same, with a declared `force` (N) on `body`. */
void run_pushing(trial *run, double duration, int body, vec3 force);

vec3 center_of(const trial *run, int body);
vec3 velocity_of(const trial *run, int body);

/** The world's up, in the body's axes. */
vec3 up_of(const trial *run, int body);

/** Records a figure and the range that it must be in. */
void expect_between(trial *run, const char *name, double value, double lowest, double highest);

/** The same, for a range of `fraction` of `expected` to each side of it. */
void expect_within(trial *run, const char *name, double value, double expected, double fraction);

/** Archimedes: how much deeper `mass` kg floats the box, m. */
static inline double draft_under(const block *box, double mass)
{
    return mass / (WATER * box->sizes[0] * box->sizes[2]);
}

/** The height of the box's centre as it floats alone, m. */
static inline double floating_height(const block *box)
{
    return box->sizes[1] / 2 - draft_under(box, box->mass);
}

/** Adds a barge with a deckhouse on one corner, upright at its mean draft. */
int add_lopsided_barge(trial *run, brine_detail detail);

#endif
