/* The titles and comments above a table. With no header, they are passed over only if none is a
 * damaged row, or a header with names that are not the wanted ones. */
#ifndef BRINE_IO_TABLE_OPENING_H
#define BRINE_IO_TABLE_OPENING_H

#include "io/table/table.h"

/** A line that may be more than a title. */
typedef struct brine_doubt {
    size_t line; /**< 0 if there is none. */
    const char *cause;
    char excerpt[81];
} brine_doubt;

/** The doubts for each separator that the rows may turn out to have. Zero it. */
typedef struct brine_opening {
    bool has_title;
    int named_count;                        /**< The most required columns that one line names. */
    bool is_named[BRINE_MAX_TABLE_COLUMNS]; /**< By the first such line. */
    brine_doubt of_names;                   /**< That line. */
    brine_doubt of_unit;   /**< The first line that gives a unit that no column has. */
    brine_doubt of_header; /**< The same of the last header, which counts if another follows. */
    brine_doubt lasting[sizeof BRINE_SEPARATORS];    /**< The first that no later line clears. */
    brine_doubt of_title[sizeof BRINE_SEPARATORS];   /**< About the last title. */
    brine_doubt of_comment[sizeof BRINE_SEPARATORS]; /**< About the last comment. */
} brine_opening;

/** Takes note of the current line, which is neither a header nor a row of numbers. */
void brine_opening_add(brine_opening *opening, brine_table *table, bool is_comment);

/** Takes note of the current line, which names the columns but may prove to be a title. */
void brine_opening_add_header(brine_opening *opening, const brine_table *table);

/** Refuses a table whose header gives no units, if a line above its rows gives a wrong one. */
brine_status brine_opening_check_units(const brine_opening *opening, const brine_table *table,
                                       brine_error *error);

/** The same for the current line, a comment among or after the rows. */
brine_status brine_check_comment(const brine_table *table, brine_error *error);

/** Lays out a table with no header, whose first row has just been split at `separator`, or refuses
 * it. A `separator` of 0 means that no row was found. */
brine_status brine_opening_finish(const brine_opening *opening, brine_table *table, char separator,
                                  brine_error *error);

#endif
