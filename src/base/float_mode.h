/* A thread's floating-point mode: its rounding, its flushing of tiny numbers to zero, and its
 * traps. Games often change it, and results depend on it. So every public call that computes, and
 * every task, runs in IEEE 754's default mode, and then gives the host's back. */
#ifndef BRINE_BASE_FLOAT_MODE_H
#define BRINE_BASE_FLOAT_MODE_H

#include <stdbool.h>
#include <stdint.h>

/* These are not inline, so that no compiler moves a call's work past them. */
bool brine_float_mode_is_default(void);

/** Returns the mode that it replaces. */
uint64_t brine_float_mode_set_default(void);

void brine_float_mode_restore(uint64_t mode);

#ifdef __wasm__
#define BRINE_HAS_FLOAT_MODES false
#else
#define BRINE_HAS_FLOAT_MODES true
#endif

/** Begins a public function that returns a `type`. `call` calls it again, with the same arguments.
 */
#define BRINE_IN_DEFAULT_MODE(type, call)                              \
    do {                                                               \
        if (BRINE_HAS_FLOAT_MODES && !brine_float_mode_is_default()) { \
            const uint64_t hosts = brine_float_mode_set_default();     \
            const volatile type result = (call);                       \
            brine_float_mode_restore(hosts);                           \
            return result;                                             \
        }                                                              \
    } while (0)

#endif
