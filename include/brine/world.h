/* A world of floating bodies. It moves them under the water, the wind, gravity and the host's own
 * forces, and stops them on the sea's seabed; other collisions are the host's job. Results never
 * depend on the thread count.
 *
 * Calls that take a const world may run together. A call that changes a world needs it to itself,
 * but for brine_world_advance, which says what may run beside it. */
#ifndef BRINE_WORLD_H
#define BRINE_WORLD_H

#include <brine/buoyancy.h>
#include <brine/settings.h>
#include <brine/wakes.h>

BRINE_BEGIN_C

#define BRINE_MAX_BODIES 1000000
#define BRINE_MAX_LEVELS 8
#define BRINE_MAX_SOLVERS 8
/** The shortest and longest steps, s. A shorter one, down to 0, is a pause. */
#define BRINE_MIN_STEP 1e-6
#define BRINE_MAX_STEP 1.0
/** No part of a force (N) or a torque (N m) is larger than this. */
#define BRINE_MAX_FORCE 1e15
/** No body moves (m/s) or turns (rad/s) faster than this. */
#define BRINE_MAX_SPEED 1e4

typedef struct brine_world brine_world;

/** Names a body until it is removed, and no other body afterwards. All zeros names none. */
typedef struct brine_body {
    uint32_t index; /**< Its place in the pool: the lowest that was free, from 0. */
    uint32_t generation;
} brine_body;

/* ---- The world ---- */

/** Start from brine_world_desc_init. */
typedef struct brine_world_desc {
    size_t size; /**< Set by brine_world_desc_init. */
    brine_allocator allocator;
    brine_jobs jobs;   /**< Default: one thread. */
    int max_bodies;    /**< The size of the pool. Default: 1024. */
    double start_time; /**< s. Optional: the time of the first step's surface. */
} brine_world_desc;

BRINE_API void brine_world_desc_init_sized(brine_world_desc *desc, size_t size);

/** Fills `desc` with the defaults. */
BRINE_INLINE void brine_world_desc_init(brine_world_desc *desc)
{
    brine_world_desc_init_sized(desc, sizeof *desc);
}

/** `desc` may be NULL, for the defaults. */
BRINE_API brine_status brine_world_create(const brine_world_desc *desc, brine_world **world,
                                          brine_error *error);

/** NULL is ignored. */
BRINE_API void brine_world_destroy(brine_world *world);

/** One level of detail. A body takes the last level whose distance it has passed. */
typedef struct brine_level {
    float distance;        /**< From the nearest viewer, m. The first level's is 0. */
    float update_interval; /**< From one tick to the next, s; 0 for every step. */
    brine_detail detail;
    float max_error; /**< As in brine_query_options, m. */
    int solver;      /**< An index into the world's solvers. */
} brine_level;

/** What may change between steps. Start from brine_world_get_settings. */
typedef struct brine_world_settings {
    size_t size;            /**< Set by brine_world_get_settings. */
    float max_substep;      /**< The longest sub-step, or a level's interval if that is more, s. */
    float speed_limit;      /**< Only a flight speeds a body past this, m/s. Default: no limit. */
    uint32_t sample_budget; /**< The most samples of the water in one step; 0 for no limit. */
    float suspend_distance; /**< Idle bodies further than this from every viewer stop, m. */
    uint32_t unseen_level;  /**< The finest level for a body that is marked unseen. */
    int level_count;
    brine_level levels[BRINE_MAX_LEVELS]; /**< Nearest first. */
    /** They start as the brine_solver_level presets, in order, and then copies of the first. */
    brine_solver solvers[BRINE_MAX_SOLVERS];
} brine_world_settings;

BRINE_API void brine_world_get_settings_sized(const brine_world *world,
                                              brine_world_settings *settings, size_t size);

/** The settings of `world`, or the defaults if it is NULL. */
BRINE_INLINE void brine_world_get_settings(const brine_world *world, brine_world_settings *settings)
{
    brine_world_get_settings_sized(world, settings, sizeof *settings);
}

/** Checks `settings` as brine_world_set_settings does. */
BRINE_API brine_status brine_world_settings_check(const brine_world_settings *settings,
                                                  brine_error *error);

BRINE_API brine_status brine_world_set_settings(brine_world *world,
                                                const brine_world_settings *settings,
                                                brine_error *error);

/** Replaces the viewers with `count` packed (x, y, z) positions, m. While there are none, every
 *  body counts as near. */
BRINE_API brine_status brine_world_set_viewers(brine_world *world, const double *positions,
                                               size_t count, brine_error *error);

/** Makes the bodies disturb `wakes`, which each step then moves on as it is published; NULL stops
 *  that. Bodies feel them on a surface that shows them. Unless they are for looks, the world's
 *  snapshots hold them too. Wakes serve one world. */
BRINE_API brine_status brine_world_set_wakes(brine_world *world, brine_wakes *wakes,
                                             brine_error *error);

/** Moves the bodies on by `step` seconds. `surface` needs BRINE_BUOYANCY_LAYERS, and a time within
 *  a step of the world's; it may serve several steps in a row, for up to a quarter of a second.
 *  The world's clock follows a surface that jumps. Allocates nothing. BRINE_MISSED_TOLERANCE means
 *  that the step was taken, but the forces on some body overflowed and were left out. */
BRINE_API brine_status brine_world_step(brine_world *world, const brine_surface *surface,
                                        double step, brine_error *error);

/** Checks a step as brine_world_step does, and gives the `time` (s) at which it would start. */
BRINE_API brine_status brine_world_step_time(const brine_world *world, const brine_surface *surface,
                                             double step, double *time, brine_error *error);

/** brine_world_step, with the results held back until brine_world_publish. Meanwhile other threads
 *  may call brine_body_get_state, brine_world_next_body and brine_world_get_report, which give the
 *  last step's. */
BRINE_API brine_status brine_world_advance(brine_world *world, const brine_surface *surface,
                                           double step, brine_error *error);

/** Shows the results of brine_world_advance, once it has returned. Until then the world refuses
 *  every change. If it has wakes, this reads the surface of that call once more. */
BRINE_API brine_status brine_world_publish(brine_world *world, brine_error *error);

/** A body entered or left the water. */
typedef struct brine_event {
    brine_body body;
    brine_crossing crossing; /**< BRINE_CROSSING_ENTERS or BRINE_CROSSING_LEAVES. */
    float speed;             /**< Up or down through the water, at `position`, m/s. */
    double time;             /**< s. A body that ticks less often reports up to a tick early. */
    double position[3];      /**< On the surface, m. */
} brine_event;

/** What the last step did. */
typedef struct brine_world_report {
    double time;               /**< At its end, s. */
    const brine_event *events; /**< The world's own array. A tick gives at most two. */
    size_t event_count;
    size_t body_count; /**< Now, suspended ones included. */
    size_t ticked;     /**< Bodies that were simulated. */
    size_t samples;    /**< Places at which they felt the water. */
    size_t degraded;   /**< Bodies that the budget held below the level for their distance. */
    size_t suspended;
} brine_world_report;

/** The world's report, which each step rewrites in place; NULL for a NULL world. */
BRINE_API const brine_world_report *brine_world_get_report(const brine_world *world);

/* ---- Bodies ---- */

/** Where a body is and how it moves, in the world's axes. */
typedef struct brine_motion {
    double position[3];        /**< Of the shape's origin, m. */
    float rotation[4];         /**< A quaternion: x, y, z, w. It need not be of unit length. */
    float velocity[3];         /**< Of the centre of mass, m/s. */
    float angular_velocity[3]; /**< rad/s. */
} brine_motion;

/** Checks `motion` as brine_body_set_motion does. */
BRINE_API brine_status brine_motion_check(const brine_motion *motion, brine_error *error);

/** Start from brine_body_desc_init, and give a shape and either `density` or `mass`. */
typedef struct brine_body_desc {
    size_t size;              /**< Set by brine_body_desc_init. */
    const brine_shape *shape; /**< It must outlive the body. */
    float density;            /**< Of a uniform solid, kg/m³. */
    brine_mass mass;          /**< From brine_shape_mass, or the host's own. */
    brine_motion motion;      /**< Default: upright and at rest at the origin. */
    uint64_t user;            /**< The host's own tag, which snapshots keep. */
} brine_body_desc;

BRINE_API void brine_body_desc_init_sized(brine_body_desc *desc, size_t size);

/** Fills `desc` with the defaults. */
BRINE_INLINE void brine_body_desc_init(brine_body_desc *desc)
{
    brine_body_desc_init_sized(desc, sizeof *desc);
}

/** Adds a body with the default settings. `body` may be NULL. */
BRINE_API brine_status brine_world_add_body(brine_world *world, const brine_body_desc *desc,
                                            brine_body *body, brine_error *error);

BRINE_API brine_status brine_world_remove_body(brine_world *world, brine_body body,
                                               brine_error *error);

/** Moves `body` on to the next one in the pool, or from all zeros to the first. False at the end.
 */
BRINE_API bool brine_world_next_body(const brine_world *world, brine_body *body);

/** The level of a body that is suspended. */
#define BRINE_SUSPENDED (-1)

/** A body at the world's time. Between its ticks, `motion` runs smoothly from one to the next. */
typedef struct brine_body_state {
    size_t size; /**< Set by brine_body_get_state. */
    brine_motion motion;
    float submerged_volume; /**< m³; 0 until the body's first tick. */
    float gravity_scale;    /**< That of its last tick, with steadying. */
    int level;              /**< An index into the world's levels, or BRINE_SUSPENDED. */
    const brine_shape *shape;
    brine_mass mass;
    uint64_t user;
    bool aground; /**< Whether the seabed is pushing on it, under water or ashore. */
} brine_body_state;

BRINE_API brine_status brine_body_get_state_sized(const brine_world *world, brine_body body,
                                                  brine_body_state *state, size_t size,
                                                  brine_error *error);

BRINE_INLINE brine_status brine_body_get_state(const brine_world *world, brine_body body,
                                               brine_body_state *state, brine_error *error)
{
    return brine_body_get_state_sized(world, body, state, sizeof *state, error);
}

/** Puts the body somewhere else at once: for a network correction, or after a collision. */
BRINE_API brine_status brine_body_set_motion(brine_world *world, brine_body body,
                                             const brine_motion *motion, brine_error *error);

/** For cargo and flooding. The shape stays where it is, and keeps moving as it was. */
BRINE_API brine_status brine_body_set_mass(brine_world *world, brine_body body,
                                           const brine_mass *mass, brine_error *error);

/** Adds a `force` (N) at `point` (m), both in the world's axes, for the next step alone. A NULL
 *  `point` is the centre of mass. A body that ticks less often gets the impulse at its next tick.
 */
BRINE_API brine_status brine_body_apply_force(brine_world *world, brine_body body,
                                              const float force[3], const double point[3],
                                              brine_error *error);

/** The same for a `torque` (N m). */
BRINE_API brine_status brine_body_apply_torque(brine_world *world, brine_body body,
                                               const float torque[3], brine_error *error);

/** What may change between steps. Start from brine_body_get_settings. Points are in the shape's
 *  axes, and brine_world_fields has each range and default. */
typedef struct brine_body_settings {
    size_t size;                        /**< Set by brine_body_get_settings. */
    float thrust[3];                    /**< A force that turns with the body, N. */
    float thrust_point[3];              /**< m. Optional: the centre of mass. */
    float force[3];                     /**< A steady force in the world's axes, N. */
    float force_point[3];               /**< m. Optional: the centre of mass. */
    float foil_angles[BRINE_MAX_FOILS]; /**< How far each foil is turned, degrees. */
    float water_offset;                 /**< Raises the water for this body; below 0 sinks it, m. */
    float gravity_scale;                /**< Multiplies its weight. */
    /** The part of its weight that heel and trim may add or take away, whichever rights it. */
    float steadying;
    float steadying_heel;  /**< The heel at which they do so in full, degrees. */
    float steadying_trim;  /**< The same for trim. */
    float update_interval; /**< The least time from one tick to the next, s; 0 for every step. */
    brine_detail detail;   /**< The finest that it uses. */
    int solver;            /**< An index into the world's solvers. Optional: its level's. */
    float shortest_wavelength; /**< As in brine_query_options, m. Optional: its size decides. */
    float importance;          /**< Divides its distance from the viewers. */
    bool unseen;               /**< Hidden from every viewer, however near. */
    bool pinned;               /**< Stays at the first level, whatever the viewers and budget. */
    uint32_t reserved;         /**< Unused: programs built against 0.1.0 have padding here. */

    /* These are as in brine_floater. */
    float throttle;
    float throttle_scales[BRINE_MAX_PROPELLERS];
    float propeller_angles[BRINE_MAX_PROPELLERS];
    float sheet;
    float reef;
    float drag_scale;
    float lift_scale;
    float damping_scale;
    float added_mass_scale;
} brine_body_settings;

BRINE_API void brine_body_settings_init_sized(brine_body_settings *settings, size_t size);

/** Fills `settings` with the defaults. */
BRINE_INLINE void brine_body_settings_init(brine_body_settings *settings)
{
    brine_body_settings_init_sized(settings, sizeof *settings);
}

BRINE_API brine_status brine_body_get_settings_sized(const brine_world *world, brine_body body,
                                                     brine_body_settings *settings, size_t size,
                                                     brine_error *error);

BRINE_INLINE brine_status brine_body_get_settings(const brine_world *world, brine_body body,
                                                  brine_body_settings *settings, brine_error *error)
{
    return brine_body_get_settings_sized(world, body, settings, sizeof *settings, error);
}

/** They hold from the body's next tick. A shorter `update_interval` brings that forward. */
BRINE_API brine_status brine_body_set_settings(brine_world *world, brine_body body,
                                               const brine_body_settings *settings,
                                               brine_error *error);

/** Starts or stops keeping the breakdown of a body's load. The first call on a world allocates.
 *  It changes no motion, and snapshots neither store nor undo it. */
BRINE_API brine_status brine_body_keep_breakdown(brine_world *world, brine_body body, bool keep,
                                                 brine_error *error);

/** The breakdown in the body's last sub-step; all zeros until it has ticked since it was asked for.
 */
BRINE_API brine_status brine_body_get_breakdown(const brine_world *world, brine_body body,
                                                brine_breakdown *breakdown, brine_error *error);

/* ---- Snapshots ---- */

/** The format that is written, and the newest that is read. */
#define BRINE_SNAPSHOT_VERSION 3

/** The bytes that brine_world_save needs now; 0 for a NULL world. */
BRINE_API size_t brine_world_snapshot_size(const brine_world *world);

/** Stores all that affects the world's future in the first brine_world_snapshot_size of the `size`
 *  bytes. They mean the same on every machine, and equal worlds give equal bytes. */
BRINE_API brine_status brine_world_save(const brine_world *world, void *bytes, size_t size,
                                        brine_error *error);

/** Makes `world` as the saved one was, handles included. A snapshot names shapes by their hashes:
 *  each must be among `shapes`, which may be NULL, or belong to a body that is in the world. */
BRINE_API brine_status brine_world_restore(brine_world *world, const void *bytes, size_t size,
                                           const brine_shape *const *shapes, size_t shape_count,
                                           brine_error *error);

BRINE_END_C

#endif
