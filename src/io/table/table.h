/* The inside of a table that is being read. */
#ifndef BRINE_IO_TABLE_TABLE_H
#define BRINE_IO_TABLE_TABLE_H

#include "io/table/rows.h"

enum {
    BRINE_NO_CELL = -1
};

/** Where the wanted columns are in each row. */
typedef struct brine_table_layout {
    char separator;                       /**< 0 until a header is found. */
    size_t width;                         /**< Cells in the header. */
    size_t unheaded;                      /**< Empty cells after them. */
    size_t indent;                        /**< Spaces before its first heading. */
    bool is_quoted;                       /**< Its first heading is. */
    int unit_cell;                        /**< That gives each row's unit, or BRINE_NO_CELL. */
    bool has_units;                       /**< The file gives the unit of a wanted column. */
    int cell_of[BRINE_MAX_TABLE_COLUMNS]; /**< BRINE_NO_CELL for a column that the file lacks. */
} brine_table_layout;

struct brine_table {
    brine_table_desc desc;
    brine_table_layout header;
    bool has_unread_line; /**< The search for the header stopped on the first row. */
    double sum;           /**< Of the first wanted number of each row so far. */
    size_t row_count;     /**< So far. */
    brine_row_reader rows;
};

/** Reads up to the first row of numbers, and fills in the table's `header`. */
brine_status brine_table_find_header(brine_table *table, brine_error *error);

/** Whether the current line is a comment. */
bool brine_table_at_comment(brine_table *table);

#endif
