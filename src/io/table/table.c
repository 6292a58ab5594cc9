/* Opens a table, and reads the wanted columns of its rows. */
#include "io/table/table.h"

#include "base/desc.h"
#include "base/memory.h"
#include "io/table/headings.h"
#include "io/table/numbers.h"
#include "io/table/opening.h"
#include "io/text/number.h"

#include <math.h>

void brine_table_desc_init_sized(brine_table_desc *desc, size_t size)
{
    const brine_table_desc defaults = {.size = sizeof defaults};
    brine_desc_write(desc, size, &defaults, sizeof defaults);
}

static brine_status check_desc(const brine_table_desc *desc, brine_error *error)
{
    BRINE_TRY(brine_check_allocator(&desc->allocator, error));
    BRINE_REQUIRE(desc->stream, error);
    BRINE_REQUIRE(desc->name, error);
    BRINE_REQUIRE(desc->columns, error);
    BRINE_TRY(
        brine_check_range("column_count", desc->column_count, 1, BRINE_MAX_TABLE_COLUMNS, error));
    bool has_required = false;
    for (int index = 0; index < desc->column_count; index++) {
        const brine_table_column *column = &desc->columns[index];
        if (column->names == NULL || column->names[0] == NULL || column->units == NULL ||
            column->units[0] == NULL) {
            return BRINE_FAIL(error, BRINE_ERROR_ARGUMENT, "columns[%d] needs a name and a unit",
                              index);
        }
        has_required = has_required || !column->optional;
    }
    return has_required ? BRINE_OK
                        : BRINE_FAIL(error, BRINE_ERROR_ARGUMENT, "every column is optional");
}

brine_status brine_table_open(const brine_table_desc *desc, brine_table **table, brine_error *error)
{
    BRINE_REQUIRE(desc, error);
    BRINE_REQUIRE(table, error);
    brine_table_desc ours;
    brine_table_desc_init(&ours);
    BRINE_TRY(brine_desc_read(&ours, sizeof ours, desc, "brine_table_desc", error));
    BRINE_TRY(check_desc(&ours, error));

    brine_table *made = brine_allocate(&ours.allocator, 1, sizeof *made);
    if (made == NULL) {
        return BRINE_FAIL_IN(error, BRINE_ERROR_MEMORY, ours.name, 0, "out of memory");
    }
    made->desc = ours;
    made->rows.stream = ours.stream;
    made->rows.name = ours.name;
    const brine_status status = brine_table_find_header(made, error);
    if (status != BRINE_OK) {
        brine_table_close(made);
        return status;
    }
    made->rows.separator = made->header.separator;
    *table = made;
    return BRINE_OK;
}

void brine_table_close(brine_table *table)
{
    if (table != NULL) {
        brine_rows_close(&table->rows);
        brine_release(&table->desc.allocator, table);
    }
}

bool brine_table_has_column(const brine_table *table, int column)
{
    return table != NULL && column >= 0 && column < table->desc.column_count &&
           table->header.cell_of[column] != BRINE_NO_CELL;
}

size_t brine_table_line(const brine_table *table)
{
    return table != NULL ? table->rows.line_number : 0;
}

/* Whether `line` would be a row by itself, if quotation marks were like other characters. */
static bool is_whole_row(brine_table *table, brine_text_cell line)
{
    brine_row_reader *rows = &table->rows;
    brine_rows_split_unquoted(rows, line);
    bool is_row = true;
    for (int index = 0; is_row && index < table->desc.column_count; index++) {
        const int cell = table->header.cell_of[index];
        is_row = cell == BRINE_NO_CELL ||
                 ((size_t)cell < rows->cell_count && brine_cell_is_number(rows->cells[cell]));
    }
    return is_row;
}

/* Two stray quotation marks, such as those for inches or "ditto", make one cell of the rows between
 * them. This tells that from a note of several lines. */
static brine_status check_quoted_lines(brine_table *table, brine_error *error)
{
    brine_row_reader *rows = &table->rows;
    int whole_rows = 0;
    for (const char *at = rows->line.text; at < rows->line.text + rows->line.length;) {
        const size_t length = strcspn(at, "\r\n");
        whole_rows += is_whole_row(table, (brine_text_cell){at, length});
        at += length + 1;
    }
    if (whole_rows > 1) {
        return BRINE_ROW_FAIL(rows, error,
                              "a quotation mark is not closed until line %zu, and hides the rows "
                              "between",
                              rows->lines_read);
    }
    return brine_rows_split(rows, error);
}

/* Whether `cell` is what a spreadsheet or its user calls a row of sums or means. */
static bool is_label_of_totals(brine_text_cell cell)
{
    static const char *const LABELS[] = {"total",
                                         "totals",
                                         "grand total",
                                         "subtotal",
                                         "sum",
                                         "average",
                                         "avg",
                                         "mean",
                                         "summe",
                                         "gesamt",
                                         "gesamtergebnis",
                                         "ergebnis",
                                         "mittelwert",
                                         "durchschnitt",
                                         "totaal",
                                         "eindtotaal",
                                         "som",
                                         "gemiddelde",
                                         "somme",
                                         "total général",
                                         "moyenne",
                                         "totale",
                                         "somma",
                                         "suma",
                                         "soma",
                                         "total general",
                                         "media",
                                         "média",
                                         "promedio",
                                         "summa",
                                         "totalt",
                                         "i alt",
                                         "yhteensä",
                                         "razem",
                                         "Итого",
                                         "合計",
                                         "合计",
                                         "平均",
                                         NULL};
    while (cell.length > 0 && strchr(":. ", cell.text[cell.length - 1]) != NULL) {
        cell.length--;
    }
    const bool is_word = cell.length > 0 && (unsigned char)cell.text[0] > '9';
    for (const char *const *label = LABELS; is_word && *label != NULL; label++) {
        if (brine_cell_is(cell, *label)) {
            return true;
        }
    }
    return false;
}

static bool is_within_rounding(double written, double exact)
{
    return fabs(written - exact) <= 0.01 * fabs(written) + 0.5;
}

/* Refuses the row of totals that a spreadsheet may end with. A point may be named "Total" too, so
 * the row's `first` number must also be the sum or the mean of those above. */
static brine_status check_not_totals(brine_table *table, double first, brine_error *error)
{
    const brine_row_reader *rows = &table->rows;
    const bool sums_up =
        table->row_count > 0 && (is_within_rounding(first, table->sum) ||
                                 is_within_rounding(first, table->sum / (double)table->row_count));
    table->sum += first;
    table->row_count++;
    for (size_t index = 0; sums_up && index < rows->cell_count; index++) {
        if (is_label_of_totals(rows->cells[index])) {
            return BRINE_ROW_FAIL(rows, error, "this is a row of totals or means; remove it");
        }
    }
    return BRINE_OK;
}

/* Whether the row has a number at `cell` that is neither wanted nor first, as an index is. */
static bool has_other_number(const brine_table *table, int cell)
{
    for (int index = 0; index < table->desc.column_count; index++) {
        if (table->header.cell_of[index] == cell) {
            return false;
        }
    }
    return cell > 0 && (size_t)cell < table->rows.cell_count &&
           brine_cell_is_number(table->rows.cells[cell]);
}

/* A unit beside another number, as in "x,z,depth,unit", is taken to be that number's. */
static brine_status check_unit_cell(const brine_table *table, brine_error *error)
{
    const brine_row_reader *rows = &table->rows;
    const int cell = table->header.unit_cell;
    if (cell == BRINE_NO_CELL || (size_t)cell >= rows->cell_count ||
        has_other_number(table, cell - 1) || has_other_number(table, cell + 1) ||
        !brine_is_other_unit(rows->cells[cell], &table->desc)) {
        return BRINE_OK;
    }
    const brine_table_column *first = &table->desc.columns[0];
    return BRINE_ROW_FAIL(
        rows, error, "the unit is \"%.*s\", but %s must be in %s; if it is, head it \"%s (%s)\"",
        BRINE_SHOW_CELL(rows->cells[cell]), first->names[0], first->units[0], first->names[0],
        first->units[0]);
}

static bool fits_header(const brine_table *table)
{
    const brine_row_reader *rows = &table->rows;
    const size_t width = table->header.width;
    if (rows->cell_count <= width) {
        /* Between blanks an empty cell can't be seen, so the others would shift. */
        return rows->separator != ' ' || rows->cell_count == width;
    }
    /* A column with no heading may hold notes, but a number there may be from a decimal comma. */
    return rows->cell_count <= width + table->header.unheaded &&
           (rows->separator != ',' || !brine_cell_is_number(rows->cells[width]));
}

static brine_status read_row(brine_table *table, double *values, brine_error *error)
{
    brine_row_reader *rows = &table->rows;
    BRINE_TRY(brine_rows_split(rows, error));
    if (rows->lines_read > rows->line_number) {
        BRINE_TRY(check_quoted_lines(table, error));
    }
    if (!fits_header(table)) {
        return BRINE_ROW_FAIL(rows, error, "the row has %zu cells, but the table has %zu columns",
                              rows->cell_count, table->header.width);
    }
    for (int index = 0; index < table->desc.column_count; index++) {
        const brine_table_column *column = &table->desc.columns[index];
        const int place = table->header.cell_of[index];
        values[index] = 0.0;
        if (place == BRINE_NO_CELL) {
            continue;
        }
        const brine_text_cell cell =
            (size_t)place < rows->cell_count ? rows->cells[place] : (brine_text_cell){"", 0};
        BRINE_TRY(brine_rows_number(rows, cell, column->names[0], &values[index], error));
        if (values[index] < column->minimum || values[index] > column->maximum) {
            return BRINE_ROW_FAIL(rows, error, "%s is %.*s; it must be from %s to %s",
                                  column->names[0], BRINE_SHOW_CELL(cell),
                                  brine_show(column->minimum).text,
                                  brine_show(column->maximum).text);
        }
    }
    BRINE_TRY(check_unit_cell(table, error));
    return check_not_totals(table, values[0], error);
}

brine_status brine_table_read(brine_table *table, double *rows, size_t capacity, size_t *count,
                              brine_error *error)
{
    BRINE_REQUIRE(table, error);
    BRINE_REQUIRE(rows, error);
    BRINE_REQUIRE(count, error);
    for (*count = 0; *count < capacity;) {
        if (!table->has_unread_line) {
            BRINE_TRY(brine_rows_next(&table->rows, error));
        }
        table->has_unread_line = false;
        if (table->rows.line.text == NULL) {
            break;
        }
        if (brine_table_at_comment(table)) {
            BRINE_TRY(brine_check_comment(table, error));
        } else {
            BRINE_TRY(read_row(table, rows + *count * (size_t)table->desc.column_count, error));
            ++*count;
        }
    }
    return BRINE_OK;
}
