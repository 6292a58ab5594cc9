/* The sea's clock. Every wave makes a whole number of turns, its harmonic, in one long period, so
 * a phase is one wrapping integer product: as precise after decades as at the start, and the same
 * whichever way time was reached. A loop only shortens the period. */
#ifndef BRINE_SEA_CLOCK_H
#define BRINE_SEA_CLOCK_H

#include <brine/sea.h>

#include "base/error.h"
#include "base/scalar.h"

static inline brine_status brine_check_time(const char *name, double time, brine_error *error)
{
    if (islessequal(fabs(time), BRINE_MAX_TIME)) {
        return BRINE_OK;
    }
    return BRINE_FAIL(error, BRINE_ERROR_NOT_FINITE, "%s is %g; it must be from %g to %g", name,
                      time, -BRINE_MAX_TIME, BRINE_MAX_TIME);
}

/** 48 days, in s: frequencies fall on steps of 2.4e-7 Hz, and a harmonic counts to 512 Hz. */
#define BRINE_LONG_PERIOD 0x1p22

typedef struct brine_clock {
    double scale;  /**< Seconds of sea time in one of the caller's. */
    double loop;   /**< In the caller's seconds; 0 for none. */
    double period; /**< In seconds of sea time. */
} brine_clock;

static inline brine_clock brine_clock_of(const brine_sea_desc *desc)
{
    const double loop = desc->time_scale > 0.0f ? desc->loop_period : 0.0;
    return (brine_clock){desc->time_scale, loop,
                         loop > 0.0 ? loop * desc->time_scale : BRINE_LONG_PERIOD};
}

/** The sea time at the caller's `time`, within its loop if it has one. */
static inline double brine_sea_time(const brine_clock *clock, double time)
{
    if (clock->loop > 0.0) {
        const double within = fmod(time, clock->loop);
        time = within < 0.0 ? within + clock->loop : within;
    }
    return time * clock->scale;
}

/** A point of the period, in 2^32nds of it. */
typedef struct brine_instant {
    uint32_t whole;
    float fraction;
} brine_instant;

static inline brine_instant brine_instant_at(const brine_clock *clock, double sea_time)
{
    const double steps = fmod(sea_time, clock->period) / clock->period * 0x1p32;
    return (brine_instant){(uint32_t)(int64_t)floor(steps), (float)brine_fraction(steps)};
}

/** The turns, less whole ones, that a wave of `harmonic` has made by `instant`. */
static inline double brine_turns_at(brine_instant instant, int32_t harmonic)
{
    return ((uint32_t)harmonic * instant.whole + (double)harmonic * instant.fraction) * 0x1p-32;
}

/** The nearest whole number of turns in a period, for a wave of `frequency` (rad/s). */
static inline double brine_harmonic(const brine_clock *clock, double frequency)
{
    const double turns = frequency / BRINE_TAU * clock->period;
    /* In a short loop a long wave looks better hurried than frozen. */
    return fabs(turns) < 0.5 ? copysign(1.0, turns) : rint(turns);
}

/** A whole number, or `turns` × 2^32, as a wrapping integer. */
static inline int32_t brine_wrap(double whole)
{
    return (int32_t)(uint32_t)(int64_t)whole;
}

#endif
