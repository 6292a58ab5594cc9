/* How long a loop must be for its waves to keep their speeds. */
#ifndef BRINE_BAKE_LOOP_H
#define BRINE_BAKE_LOOP_H

#include "bake/bake.h"

/** Fills in what the bake's info says of its loop, from the sea's `modes`. */
void brine_loop_describe(brine_bake *bake, const brine_mode *modes, size_t count);

#endif
