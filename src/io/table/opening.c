#include "io/table/opening.h"

#include "io/table/data_frames.h"
#include "io/table/headings.h"
#include "io/table/numbers.h"
#include "io/text/utf8.h"

enum {
    MOST_LETTERS_IN_ROW = 3, /* As in "1.5e3 m". "2024 survey" is a title. */
    MOST_WORDS_IN_HEADING = 3
};

static const char SEPARATORS[] = BRINE_SEPARATORS;
static const char DAMAGED_ROW[] = "the row has a missing or bad number, or is a title like a row";
static const char OTHER_UNIT[] = "the numbers are in another unit";
static const char MISSING_COLUMN[] = "a column is missing";

static size_t count_letters(brine_text_cell text)
{
    size_t count = 0;
    for (size_t index = 0; index < text.length; index++) {
        count += brine_is_letter(text.text[index]);
    }
    return count;
}

static size_t count_required(const brine_table_desc *desc)
{
    size_t count = 0;
    for (int index = 0; index < desc->column_count; index++) {
        count += !desc->columns[index].optional;
    }
    return count;
}

static bool starts_like_number(brine_text_cell cell)
{
    size_t index = 0;
    while (index < cell.length && strchr("+-.,\"' ", cell.text[index]) != NULL) {
        index++;
    }
    return index < cell.length && cell.text[index] >= '0' && cell.text[index] <= '9';
}

/* Whether `cell` is what a program writes for a number that it lacks. */
static bool is_placeholder(brine_text_cell cell)
{
    static const char *const WORDS[] = {"nan",  "na",   "n/a",    "null",   "none", "inf",
                                        "-inf", "ref!", "div/0!", "value!", "num!", NULL};
    for (const char *const *word = WORDS; *word != NULL; word++) {
        if (brine_cell_is(cell, *word)) {
            return true;
        }
    }
    return false;
}

/* Whether the line, which has been split, is a row with something wrong in it. */
static bool is_damaged_row(const brine_row_reader *rows)
{
    for (size_t cell = 0; cell < rows->cell_count; cell++) {
        if (brine_cell_is_number(rows->cells[cell]) || is_placeholder(rows->cells[cell])) {
            return true;
        }
    }
    return starts_like_number(rows->line) && count_letters(rows->line) <= MOST_LETTERS_IN_ROW;
}

/* A heading is a few words before any unit. It is not a number, a "key:" or a sentence. */
static bool is_like_heading(brine_text_cell cell)
{
    size_t words = 1;
    for (size_t index = 1; index < cell.length && strchr("([", cell.text[index]) == NULL; index++) {
        words += cell.text[index - 1] == ' ' && cell.text[index] != ' ';
    }
    return cell.length > 0 && words <= MOST_WORDS_IN_HEADING && !starts_like_number(cell) &&
           strchr(":=!", cell.text[cell.length - 1]) == NULL;
}

/* Whether the line, split at `separator`, has a heading for each number of a row. */
static bool is_like_header(brine_table *table, char separator)
{
    brine_row_reader *rows = &table->rows;
    bool is_like =
        brine_split_headings(rows, separator) && rows->cell_count == count_required(&table->desc);
    for (size_t cell = 0; is_like && cell < rows->cell_count; cell++) {
        is_like = is_like_heading(rows->cells[cell]);
    }
    return is_like;
}

/* Whether the line is like a header at any separator, and names some of the wanted columns. */
static bool is_partial_header(brine_table *table)
{
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        const size_t count = is_like_header(table, *separator) ? table->rows.cell_count : 0;
        for (size_t cell = 0; cell < count; cell++) {
            for (int index = 0; index < table->desc.column_count; index++) {
                const brine_table_column *column = &table->desc.columns[index];
                if (brine_match_heading(table->rows.cells[cell], column) != BRINE_OTHER_COLUMN) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* The doubt about the current line, or none if `cause` is NULL. */
static brine_doubt doubt_line(const brine_row_reader *rows, const char *cause)
{
    brine_doubt doubt = {.line = cause != NULL ? rows->line_number : 0, .cause = cause};
    (void)snprintf(doubt.excerpt, sizeof doubt.excerpt, "%.*s", (int)rows->line.length,
                   rows->line.text);
    return doubt;
}

/* Takes note of the required columns that the line names, if no line has named as many. */
static void note_names(brine_opening *opening, brine_table *table, char separator)
{
    brine_row_reader *rows = &table->rows;
    if (separator == ' ' && strcspn(rows->line.text, ",;") < rows->line.length) {
        return; /* Its blanks are within headings, as in "Position X,Position Z". */
    }
    const size_t cells = brine_split_headings(rows, separator) ? rows->cell_count : 0;
    bool is_named[BRINE_MAX_TABLE_COLUMNS] = {false};
    int count = 0;
    for (int index = 0; index < table->desc.column_count; index++) {
        const brine_table_column *column = &table->desc.columns[index];
        for (size_t cell = 0; cell < cells; cell++) {
            is_named[index] |= brine_match_heading(rows->cells[cell], column) != BRINE_OTHER_COLUMN;
        }
        count += is_named[index] && !column->optional;
    }
    if (count > opening->named_count) {
        opening->named_count = count;
        memcpy(opening->is_named, is_named, sizeof is_named);
        opening->of_names = doubt_line(rows, MISSING_COLUMN);
    }
}

void brine_opening_add_header(brine_opening *opening, const brine_table *table)
{
    if (opening->of_unit.line == 0) {
        opening->of_unit = opening->of_header;
    }
    const bool has_other = brine_states_other_unit(table->rows.line, &table->desc, false);
    opening->of_header = doubt_line(&table->rows, has_other ? OTHER_UNIT : NULL);
}

void brine_opening_add(brine_opening *opening, brine_table *table, bool is_comment)
{
    brine_row_reader *rows = &table->rows;
    opening->has_title = opening->has_title || !is_comment;
    const bool has_words = count_letters(rows->line) > 0;
    if (opening->of_unit.line == 0 && brine_states_other_unit(rows->line, &table->desc, true)) {
        opening->of_unit = doubt_line(rows, OTHER_UNIT);
    }
    const char *of_words = is_partial_header(table) ? MISSING_COLUMN : NULL;
    if (brine_states_longitude_and_latitude(rows->line, &table->desc)) {
        of_words = "the numbers are longitudes and latitudes";
    }
    for (size_t index = 0; SEPARATORS[index] != '\0'; index++) {
        const char separator = SEPARATORS[index];
        const char *cause = of_words;
        note_names(opening, table, separator);
        if (is_comment) {
            if (has_words) {
                const bool is_like = is_like_header(table, separator);
                opening->of_comment[index] = doubt_line(rows, is_like ? MISSING_COLUMN : NULL);
            }
        } else if (!brine_rows_try_split(rows, separator)) {
            cause = "a quotation mark is not closed";
        } else if (is_damaged_row(rows) && (separator != ' ' || starts_like_number(rows->line)) &&
                   brine_rows_comment_mark(rows) == NULL) {
            cause = DAMAGED_ROW;
        } else if (has_words || rows->cell_count >= 2) {
            const bool is_row = rows->cell_count >= 2 || is_damaged_row(rows);
            opening->of_title[index] = doubt_line(rows, is_row ? MISSING_COLUMN : NULL);
        }
        if (opening->lasting[index].line == 0) {
            opening->lasting[index] = doubt_line(rows, cause);
        }
    }
}

/* Refuses the table, and says what header would settle the doubt. */
static brine_status refuse(const brine_table_desc *desc, const brine_doubt *doubt,
                           brine_error *error)
{
    char header[sizeof error->message] = "";
    for (int index = 0; index < desc->column_count; index++) {
        const brine_table_column *column = &desc->columns[index];
        const size_t length = strlen(header);
        if (!column->optional) {
            (void)snprintf(header + length, sizeof header - length, "%s%s (%s)",
                           length > 0 ? "," : "", column->names[0], column->units[0]);
        }
    }
    return BRINE_FAIL_IN(error, BRINE_ERROR_FORMAT, desc->name, doubt->line,
                         "%s; a header must name the columns, as in \"%s\"%s%s", doubt->cause,
                         header, doubt->excerpt[0] != '\0' ? "; the line is: " : "",
                         doubt->excerpt);
}

/* The same for a table with no header, which also says what columns it lacks. */
static brine_status refuse_headless(const brine_opening *opening, const brine_table_desc *desc,
                                    brine_doubt doubt, brine_error *error)
{
    char cause[sizeof error->message];
    (void)snprintf(cause, sizeof cause, "%s", doubt.cause);
    const char *joint = ": none is headed ";
    for (int index = 0; doubt.cause == MISSING_COLUMN && index < desc->column_count; index++) {
        const size_t length = strlen(cause);
        if (!desc->columns[index].optional && !opening->is_named[index]) {
            (void)snprintf(cause + length, sizeof cause - length, "%s%s", joint,
                           desc->columns[index].names[0]);
            joint = " or ";
        }
    }
    doubt.cause = cause;
    return refuse(desc, &doubt, error);
}

brine_status brine_opening_check_units(const brine_opening *opening, const brine_table *table,
                                       brine_error *error)
{
    return opening->of_unit.line > 0 && !table->header.has_units
               ? refuse(&table->desc, &opening->of_unit, error)
               : BRINE_OK;
}

brine_status brine_check_comment(const brine_table *table, brine_error *error)
{
    if (table->header.has_units ||
        !brine_states_other_unit(table->rows.line, &table->desc, false)) {
        return BRINE_OK;
    }
    const brine_doubt doubt = doubt_line(&table->rows, OTHER_UNIT);
    return refuse(&table->desc, &doubt, error);
}

brine_status brine_opening_finish(const brine_opening *opening, brine_table *table, char separator,
                                  brine_error *error)
{
    if (separator == 0) {
        const brine_doubt none = {opening->has_title,
                                  opening->has_title ? "no table was found" : "the file is empty",
                                  ""};
        return refuse_headless(opening, &table->desc,
                               opening->named_count > 0 ? opening->of_names : none, error);
    }
    BRINE_TRY(brine_opening_check_units(opening, table, error));
    const ptrdiff_t kind = strchr(SEPARATORS, separator) - SEPARATORS;
    const brine_doubt *const doubts[] = {&opening->lasting[kind], &opening->of_title[kind],
                                         &opening->of_comment[kind], NULL};
    for (const brine_doubt *const *doubt = doubts; *doubt != NULL; doubt++) {
        if ((*doubt)->line > 0) {
            return refuse_headless(opening, &table->desc, **doubt, error);
        }
    }
    table->header = (brine_table_layout){.separator = separator, .unit_cell = BRINE_NO_CELL};
    for (int index = 0; index < table->desc.column_count; index++) {
        table->header.cell_of[index] =
            table->desc.columns[index].optional ? BRINE_NO_CELL : (int)table->header.width++;
    }
    if (table->rows.cell_count != table->header.width) {
        const brine_doubt width = doubt_line(&table->rows, "it is ambiguous which column is which");
        return refuse(&table->desc, &width, error);
    }
    table->has_unread_line = !brine_is_pandas_header(&table->rows, separator);
    return BRINE_OK;
}
