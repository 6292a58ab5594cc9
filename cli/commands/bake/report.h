/* What `brine bake` tells its user. */
#ifndef BRINE_CLI_BAKE_REPORT_H
#define BRINE_CLI_BAKE_REPORT_H

#include <brine/bake.h>

/** Says on standard error how the baked sea differs from the one that was `asked` for. */
void bake_note_changes(const brine_bake *bake, const brine_bake_desc *desc,
                       const brine_sea_desc *asked);

/** The answer to --dry-run. */
brine_status bake_print_plan(brine_bake *bake, const brine_bake_desc *desc, brine_error *error);

/** After a run that wrote `frames`. */
void bake_print_outcome(const brine_bake *bake, const brine_bake_desc *desc, const char *folder,
                        int frames);

#endif
