/* The inside of wakes. A step picks the bodies that disturb the water most (sources.c), shares the
 * budget among them (detail.c), finds the water that they displace (immersion.c), stirs that into
 * the field (advance.c), and adds their spray and foam (white_water.c). */
#ifndef BRINE_WAVEMAKER_WAVEMAKER_H
#define BRINE_WAVEMAKER_WAVEMAKER_H

#include <brine/settings.h>
#include <brine/wakes.h>

#include "wake/tiles.h"
#include "wavemaker/stacks.h"

enum {
    BRINE_MAX_NEWCOMERS = 8, /**< In one step. */
    BRINE_REMEMBERED_SPLASHES = 64,
    BRINE_OUTLINE_CORNERS = 8,
    BRINE_MOST_WATERLINES = 8, /**< Of one source. */
    BRINE_MAX_SPRAYS = BRINE_OUTLINE_CORNERS *
                       (BRINE_MOST_WATERLINES * BRINE_MAX_WAKE_SOURCES + BRINE_MAX_SPLASHES),
    /** A source with no windows has this level. */
    BRINE_NO_LEVEL = BRINE_WAKE_LEVELS,
    /** A window that is no longer stirred follows its source for this many ticks. */
    BRINE_RETIRING_TICKS = 6
};

/** A source's windows are in these bands, each of waves four times as long as the last's. */
typedef enum brine_window_band {
    BRINE_BAND_SEGMENTS, /**< A window for each segment of a slow hull. */
    BRINE_BAND_FINER,    /**< These two have one window each, which holds the whole body. */
    BRINE_BAND_COARSER,
    BRINE_WINDOW_BANDS
} brine_window_band;

static inline bool brine_is_for_segment(const brine_window *window)
{
    return window->segment != 0;
}

/** How far along a hull the middle of a `segment` is, from 0 to 1. */
static inline float brine_segment_middle(uint32_t segment)
{
    return ((float)segment + 0.5f) / BRINE_SEGMENTS;
}

/** The same for the whole of it. */
#define BRINE_AMIDSHIPS 0.5f

/** A body that has not been added for this long has gone, s. */
#define BRINE_LONGEST_ABSENCE 0.3

/** Where a body is and how it moves. */
typedef struct brine_wake_pose {
    double position[3]; /**< Of its shape's origin. Its y is from the water's level for it, m. */
    float rotation[4];  /**< Of unit length. */
    float velocity[3];  /**< Of the centre of mass, m/s. */
    float spin[3];      /**< rad/s. */
    float center[3];    /**< Of mass, in the shape, m. */
} brine_wake_pose;

/** A body of a world or of a host, at the start of a step. */
typedef struct brine_wake_body {
    uint32_t id;
    const brine_shape *shape;
    brine_wake_pose pose;
    float mass;       /**< kg. */
    float heave_mass; /**< As in brine_fluid_memory. */
    float volume;     /**< Submerged, m³. */
    float stream[6];  /**< The velocity of the water round it, and then its spin. */
    float throttles[BRINE_MAX_PROPELLERS];
    float propeller_angles[BRINE_MAX_PROPELLERS]; /**< Degrees. */
    float vigor; /**< As in brine_wake_source. brine_add_wake_body writes these two. */
    float worth;
} brine_wake_body;

typedef struct brine_wake_propeller {
    float position[3]; /**< In the shape, m. */
    float wash[3];     /**< The way that it now sends water, in the shape. Of unit length. */
    float diameter;    /**< m; 0 if there is none. */
    float power;       /**< Now, W. */
} brine_wake_propeller;

/** A body that disturbs the water. It holds no pointer to the body's shape. */
typedef struct brine_wake_source {
    uint32_t id;
    uint32_t level; /**< Of the finer of the two windows that hold all of it. */
    uint32_t slow;  /**< Whether it is a hull under way, with waves that are too short for those. */
    uint32_t segmented; /**< Whether its segments have windows, a band finer. */
    uint32_t flow;      /**< The one that its foam and any new windows go in. */
    uint32_t jumped; /**< Whether its pose does not follow from the last, and so makes no waves. */
    uint64_t shape_hash;
    double posed_at;  /**< These three are uptimes. */
    double opened_at; /**< When it last got windows. */
    double foam_due;
    brine_wake_pose pose;
    float mass;       /**< kg. */
    float heave_mass; /**< As in brine_fluid_memory. */
    float vigor;      /**< How fast it has lately moved through the water, m/s. */
    float rocking;    /**< How fast wakes have lately moved the water under it, m/s. */
    /** The steady part of its velocity through the water, while that is too slow to leave waves in
     *  its windows, m/s. It does not stir them. */
    float creep[2];
    brine_wake_propeller propellers[BRINE_MAX_PROPELLERS];
    brine_stacks whole;
    brine_stacks segments[BRINE_SEGMENTS];
} brine_wake_source;

/** How many of a source's `segments` are kept: all of them, or none. */
static inline uint32_t brine_kept_segments(const brine_wake_source *source)
{
    return source->slow || source->segmented ? BRINE_SEGMENTS : 0;
}

typedef struct brine_stack_water {
    _Alignas(BRINE_ALIGNMENT) float heights[BRINE_MAX_STACKS]; /**< Over each stack, m. */
    float rises[BRINE_MAX_STACKS]; /**< How fast that grows as the stack moves, m/s. */
} brine_stack_water;

/** The water round a source at the start of a step, and its plans for that step. */
typedef struct brine_source_step {
    brine_stack_water over_whole;
    brine_stack_water over_segments[BRINE_SEGMENTS];
    double offset[2]; /**< From a rest point in the field to where its water is in the world, m. */
    float flow[3];    /**< The mean velocity of the surface, m/s. */
    float current[2]; /**< Less the open sea's, m/s. */
    float height;     /**< The mean of the surface over it, m. */
    float weight;     /**< The volume of water that weighs as much as the body, m³. */
    float speed;      /**< Across the water, m/s. */
    bool stirs;       /**< Whether it would make any waves that could be seen. */
    bool ripples;     /**< Whether it is slow, and its short waves could be seen. */
    int64_t strides[BRINE_WINDOW_BANDS]; /**< Of its windows' steps. */
} brine_source_step;

typedef struct brine_splash_order {
    double place[2];
    double energy;
    uint32_t source;
} brine_splash_order;

struct brine_wakes {
    brine_wake_field field; /**< First, so that a pointer to it is a pointer to these wakes. */
    brine_wakes_desc desc;
    brine_wakes_report report;
    brine_spray sprays[BRINE_MAX_SPRAYS];
    double viewers[BRINE_MAX_VIEWERS][3];

    uint32_t floaters; /**< How many have been given an id. */
    float crowd;       /**< How many sources there have lately been. */
    uint32_t source_count;
    brine_wake_source sources[BRINE_MAX_WAKE_SOURCES];
    uint32_t splash_count;
    brine_splash_order splashes[BRINE_MAX_SPLASHES];

    /** The latest splashes that were made, in a ring. Snapshots leave them out. */
    brine_splash_order made[BRINE_REMEMBERED_SPLASHES];
    uint32_t made_count;
    /** The uptime that they have reached in a world, s. After a rollback, those for looks are ahead
     *  of it, unless they are restored too. Snapshots leave it out. */
    double world_uptime;

    /* These last only until the end of the next step. */
    uint32_t newcomer_count;
    brine_wake_body newcomers[BRINE_MAX_NEWCOMERS];
    uint32_t ranking[BRINE_MAX_WAKE_SOURCES]; /**< The sources, those of most worth first. */
    brine_source_step steps[BRINE_MAX_WAKE_SOURCES];
    brine_wake_shore shore;

    int workspace_count;
    brine_wake_workspace *workspaces;
    brine_stacking *stacking;
    brine_window *spare_window; /**< For checking a snapshot's. */
};

/** The source that has `id`, as its index; −1 if there is none. */
static inline int brine_find_source(const brine_wakes *wakes, uint32_t id)
{
    for (uint32_t index = 0; index < wakes->source_count; index++) {
        if (wakes->sources[index].id == id) {
            return (int)index;
        }
    }
    return -1;
}

/** Of the longest waves that keep up with a body at `speed` (m/s), m. */
static inline double brine_wake_wavelength(const brine_wakes *wakes, double speed)
{
    return BRINE_TAU * brine_square(speed) / brine_wake_gravity(&wakes->field);
}

/* wakes.c */

/** The range of each setting in a brine_wakes_desc. */
extern const brine_field_table brine_wakes_fields;

/** Checks `count` packed viewers. */
brine_status brine_viewers_check(const double *positions, size_t count, brine_error *error);

/** Shows readers and the report what the wakes now hold. */
void brine_publish_wakes(brine_wakes *wakes);

/* sources.c */

/** The pose `seconds` later, if the body keeps its velocity and spin. */
brine_wake_pose brine_pose_after(const brine_wake_pose *pose, double seconds);

/** Updates the body's source, or lists it as a newcomer if it is among the most disturbing. */
void brine_add_wake_body(brine_wakes *wakes, brine_wake_body *body);

/** Drops the sources that have gone or come to rest, takes in the newcomers, and ranks them. */
void brine_choose_sources(brine_wakes *wakes);

/** Lets the windows that are stirred by source `id` run down: its segments' alone, or all. */
void brine_retire_windows(brine_wakes *wakes, uint32_t id, bool segments_alone);

/* detail.c */

/** Gives each source the windows and strides that the budget has room for in a step of `seconds`.
 *  Returns what is left for the tiles. */
brine_tile_allowance brine_share_budget(brine_wakes *wakes, double seconds);

/* immersion.c */

/** How a source's stacks lie in the water. */
typedef struct brine_stack_immersion {
    brine_splats splats;
    float waterplanes[BRINE_MAX_STACKS]; /**< The area that each has at the surface, m². */
    float waterplane;                    /**< Their sum. */
    float volume;                        /**< Of all that is under it, m³. */
} brine_stack_immersion;

/** Fills in the water of the step of source `index`. `surface` is `lag` seconds behind. */
void brine_feel_water(brine_wakes *wakes, const brine_surface *surface, double lag, int index);

/** Where in the field the centre line of source `index` is, `seconds` into the step, at the part
 * `along` of its length. */
void brine_find_source_place(const brine_wakes *wakes, int index, float along, double seconds,
                             double place[2]);

/** Immerses source `index` as it is `seconds` into the step, for waves of `wavenumber` (rad/m). */
void brine_immerse_whole(const brine_wakes *wakes, int index, double seconds, float wavenumber,
                         brine_stack_immersion *immersion);

/** The same for one `segment` of it. */
void brine_immerse_segment(const brine_wakes *wakes, int index, uint32_t segment, double seconds,
                           float wavenumber, brine_stack_immersion *immersion);

/* advance.c */

/** Moves the waves on by `seconds`, but not the clock. */
void brine_advance_waves(brine_wakes *wakes, double seconds, brine_tile_allowance allowance);

/* white_water.c */

/** Adds the spray and foam of source `index`, at the end of a step of `seconds`. */
void brine_make_white_water(brine_wakes *wakes, const brine_surface *surface, int index,
                            double seconds);

/** Adds those of a splash at `place` whose crater has `radius`, in m. */
void brine_make_splash_white_water(brine_wakes *wakes, const brine_surface *surface,
                                   const double place[3], const double in_field[2], uint32_t flow,
                                   double radius, double seconds);

/* splashes.c */

/** Orders the splash of a body of `mass` (kg) that has just entered the water at (x, z), going down
 * at `speed` (m/s), if that is fast enough to leave a cavity. */
void brine_add_entry(brine_wakes *wakes, uint32_t id, const brine_shape *shape, float mass,
                     double x, double z, float speed);

/** Drops the orders for splashes that have lately been made. */
void brine_drop_repeated_splashes(brine_wakes *wakes);

/** Makes the splashes that have been ordered, in a step of `seconds`. */
void brine_make_splashes(brine_wakes *wakes, const brine_surface *surface, double seconds);

#endif
