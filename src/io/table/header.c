/* Finds a table's header among its opening lines, and the wanted columns in that header. */
#include "io/table/table.h"

#include "io/table/data_frames.h"
#include "io/table/headings.h"
#include "io/table/numbers.h"
#include "io/table/opening.h"

enum {
    MAX_OPENING_BYTES = 1 << 17 /* Of titles and comments, before the first row. */
};

/* The heading that best fits `column`, or BRINE_NO_CELL. If it cannot be used, `problem` says why.
 */
static int find_column(const brine_row_reader *rows, const brine_table_column *column,
                       brine_error *problem)
{
    int found = BRINE_NO_CELL;
    brine_heading_match best = BRINE_OTHER_COLUMN;
    for (size_t cell = 0; cell < rows->cell_count; cell++) {
        const brine_heading_match match = brine_match_heading(rows->cells[cell], column);
        if (match > best) {
            best = match;
            found = (int)cell;
        } else if (match == BRINE_SAME_COLUMN) {
            (void)BRINE_ROW_FAIL(rows, problem, "the header has %s twice", column->names[0]);
        }
    }
    if (best == BRINE_OTHER_UNIT) {
        (void)BRINE_ROW_FAIL(rows, problem, "the column \"%.*s\" must be in %s",
                             BRINE_SHOW_CELL(rows->cells[found]), column->units[0]);
    }
    return found;
}

static size_t count_trailing(brine_text_cell line, char separator)
{
    size_t count = 0;
    while (separator != ' ' && count < line.length &&
           line.text[line.length - 1 - count] == separator) {
        count++;
    }
    return count;
}

/* Whether the line, split at `separator`, names every required column. If it does but cannot be
 * used, `problem` says why. */
static bool match_header(brine_table *table, char separator, brine_table_layout *header,
                         brine_error *problem)
{
    brine_row_reader *rows = &table->rows;
    if (!brine_split_headings(rows, separator)) {
        return false;
    }
    *header = (brine_table_layout){.separator = separator,
                                   .width = rows->cell_count,
                                   .unheaded = count_trailing(rows->line, separator),
                                   .indent = strspn(rows->line.text, " "),
                                   .is_quoted = rows->line.text[0] == '"',
                                   .unit_cell = BRINE_NO_CELL};
    problem->status = BRINE_OK;
    for (int index = 0; index < table->desc.column_count; index++) {
        const brine_table_column *column = &table->desc.columns[index];
        const int cell = find_column(rows, column, problem);
        header->cell_of[index] = cell;
        if (cell == BRINE_NO_CELL && !column->optional) {
            return false;
        }
        if (cell != BRINE_NO_CELL && !brine_is_bare_heading(rows->cells[cell], column)) {
            header->has_units = true;
        }
    }
    for (size_t cell = 0; !header->has_units && cell < rows->cell_count; cell++) {
        header->unit_cell = brine_heads_units(rows->cells[cell]) ? (int)cell : header->unit_cell;
    }
    return true;
}

/* Takes the line as the header if it is one. */
static bool take_header(brine_table *table, brine_error *problem)
{
    for (const char *separator = BRINE_SEPARATORS; *separator != '\0'; separator++) {
        brine_table_layout header;
        brine_error its_problem;
        if (match_header(table, *separator, &header, &its_problem)) {
            table->header = header;
            *problem = its_problem;
            return true;
        }
    }
    return false;
}

/* The separator at which the line is a row of several numbers, or 0. */
static char separator_of_numbers(brine_row_reader *rows)
{
    for (const char *separator = BRINE_SEPARATORS; *separator != '\0'; separator++) {
        bool is_numbers = brine_rows_try_split(rows, *separator) && rows->cell_count >= 2;
        for (size_t cell = 0; is_numbers && cell < rows->cell_count; cell++) {
            is_numbers = brine_cell_is_number(rows->cells[cell]);
        }
        if (is_numbers) {
            return *separator;
        }
    }
    return 0;
}

/* Spreadsheets start cells with '#' too, as in "#N/A" and "#7". So a line that splits like a row
 * is a comment only if a blank follows its mark. */
bool brine_table_at_comment(brine_table *table)
{
    brine_row_reader *rows = &table->rows;
    const char *mark = brine_rows_comment_mark(rows);
    if (mark == NULL || mark[1] == ' ') {
        return mark != NULL;
    }
    const char separator = table->header.separator;
    if (separator == 0 || !brine_rows_try_split(rows, separator)) {
        return separator != 0;
    }
    return separator == ' ' ? rows->cell_count != table->header.width
                            : memchr(rows->line.text, separator, rows->line.length) == NULL;
}

/* Whether the line is the row of units that some programs put under the header. If one of them is
 * wrong, `problem` says so. */
static bool take_units(brine_table *table, brine_error *problem)
{
    brine_row_reader *rows = &table->rows;
    if (!brine_rows_try_split(rows, table->header.separator) ||
        rows->cell_count > table->header.width) {
        return false;
    }
    brine_error wrong = {BRINE_OK, ""};
    bool has_unit = false;
    for (int index = 0; index < table->desc.column_count; index++) {
        const brine_table_column *column = &table->desc.columns[index];
        const int place = table->header.cell_of[index];
        if (place == BRINE_NO_CELL || (size_t)place >= rows->cell_count) {
            continue;
        }
        const brine_text_cell cell = rows->cells[place];
        const brine_heading_match match = brine_match_unit(cell, column);
        if (match == BRINE_OTHER_COLUMN && cell.length > 0 && !brine_cell_is(cell, "-")) {
            return false;
        }
        if (match == BRINE_OTHER_UNIT && wrong.status == BRINE_OK) {
            (void)BRINE_ROW_FAIL(rows, &wrong, "%s is \"%.*s\"; the column must be in %s",
                                 column->names[0], BRINE_SHOW_CELL(cell), column->units[0]);
        }
        has_unit = has_unit || match != BRINE_OTHER_COLUMN;
    }
    *problem = wrong.status != BRINE_OK ? wrong : *problem;
    table->header.has_units = table->header.has_units || has_unit;
    return has_unit;
}

/* Whether the line underlines headings that are set in columns, as PowerShell prints them. */
static bool is_underline(const brine_table *table)
{
    const brine_text_cell line = table->rows.line;
    return table->header.separator == ' ' && strspn(line.text, "-= ") >= line.length;
}

/* NumPy writes a header as it is given, so "# x, z" may stand over numbers between blanks. */
static void take_separator_of_row(brine_table *table)
{
    brine_row_reader *rows = &table->rows;
    const char separator = separator_of_numbers(rows);
    if (separator != 0 && rows->cell_count == table->header.width) {
        table->header.separator = separator;
    }
}

/* A title may name the columns too, so the last line that does is the header. */
brine_status brine_table_find_header(brine_table *table, brine_error *error)
{
    brine_row_reader *rows = &table->rows;
    brine_error problem = {BRINE_OK, ""};
    brine_opening opening = {0};
    bool has_uncommented_header = false;
    for (size_t bytes = 0; bytes <= MAX_OPENING_BYTES; bytes += rows->line.length) {
        BRINE_TRY(brine_rows_next(rows, error));
        if (rows->line.text == NULL) {
            break;
        }
        const bool is_comment = brine_table_at_comment(table);
        if ((!is_comment || !has_uncommented_header) && take_header(table, &problem)) {
            has_uncommented_header = !is_comment;
            brine_opening_add_header(&opening, table);
        } else if (table->header.separator != 0) {
            if (!take_units(table, &problem) && !is_comment && !is_underline(table)) {
                table->has_unread_line = true;
                break;
            }
            brine_opening_add(&opening, table, true);
        } else {
            const char separator = (char)(is_comment ? 0 : separator_of_numbers(rows));
            if (separator != 0) {
                return brine_opening_finish(&opening, table, separator, error);
            }
            brine_opening_add(&opening, table, is_comment);
        }
    }
    if (table->header.separator == 0) {
        return brine_opening_finish(&opening, table, 0, error);
    }
    if (table->has_unread_line && !has_uncommented_header) {
        take_separator_of_row(table);
    } else if (table->has_unread_line) {
        brine_allow_for_row_names(table);
    }
    return problem.status == BRINE_OK ? brine_opening_check_units(&opening, table, error)
                                      : BRINE_FAIL(error, problem.status, "%s", problem.message);
}
