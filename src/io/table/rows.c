#include "io/table/rows.h"

#include "io/text/utf8.h"

enum {
    MAX_LINES_IN_ROW = 100
};

static const char NO_BREAK_SPACE[] = "\xC2\xA0";

void brine_rows_close(brine_row_reader *rows)
{
    brine_decoder_close(&rows->decoder);
}

/* Moves the unread text to the front of the buffer, and adds a block of the file after it. */
static brine_status refill(brine_row_reader *rows, brine_error *error)
{
    rows->filled -= rows->next;
    memmove(rows->buffer, rows->buffer + rows->next, rows->filled);
    rows->next = 0;
    const size_t size = rows->undecoded + fread(rows->block + rows->undecoded, 1,
                                                sizeof rows->block - rows->undecoded, rows->stream);
    if (ferror(rows->stream)) {
        return BRINE_FAIL_ERRNO(error, rows->name, "read");
    }
    rows->has_ended = size < sizeof rows->block;
    if (!rows->has_started) {
        BRINE_TRY(brine_decoder_open(&rows->decoder, rows->block, size, rows->name, error));
    }
    rows->undecoded = size;
    rows->filled += brine_decode(&rows->decoder, rows->block, &rows->undecoded, rows->has_ended,
                                 rows->buffer + rows->filled);
    memmove(rows->block, rows->block + size - rows->undecoded, rows->undecoded);
    rows->buffer[rows->filled] = '\0';
    rows->has_started = true;
    return BRINE_OK;
}

/* Takes one more line from the buffer, ended by LF, CRLF or CR, into the row. */
static brine_status extend_line(brine_row_reader *rows, brine_error *error)
{
    const char *start = rows->buffer + rows->next;
    const char *end = start + strcspn(start, "\r\n");
    rows->lines_read++;
    rows->line.length = (size_t)(end - rows->line.text);
    if (rows->line.length > BRINE_MAX_TABLE_ROW) {
        return BRINE_FAIL_IN(error, BRINE_ERROR_LIMIT, rows->name, rows->line_number,
                             "the line is longer than the limit of %d bytes", BRINE_MAX_TABLE_ROW);
    }
    if (*end == '\0' && end < rows->buffer + rows->filled) {
        return BRINE_ROW_FAIL(rows, error, BRINE_NOT_TEXT ", and a workbook as CSV");
    }
    rows->next = (size_t)(end - rows->buffer) + (*end != '\0') + (*end == '\r' && end[1] == '\n');
    return BRINE_OK;
}

static bool is_blank_row(brine_text_cell line)
{
    /* The line break that follows stops the search. Ctrl-Z ends files from DOS. */
    return strspn(line.text, BRINE_SEPARATORS "\"\x1A") >= line.length;
}

/* At the end of a file, refuses it if no number has shown whether its mark is decimal. */
static brine_status check_mark_is_known(const brine_row_reader *rows, brine_error *error)
{
    if (rows->decimal_mark != 0 || rows->ambiguous_mark == 0) {
        return BRINE_OK;
    }
    return BRINE_FAIL_IN(error, BRINE_ERROR_FORMAT, rows->name, rows->mark_line,
                         "numbers such as 1%c234 are ambiguous: the mark may be decimal or group "
                         "thousands; write them with no grouping, or with four decimals",
                         rows->ambiguous_mark);
}

brine_status brine_rows_next(brine_row_reader *rows, brine_error *error)
{
    do {
        /* The longest row and its CRLF are in the buffer whole, so nothing moves during a row. */
        while (!rows->has_ended && rows->filled - rows->next <= BRINE_MAX_TABLE_ROW + 2) {
            BRINE_TRY(refill(rows, error));
        }
        /* Files that were joined each bring a byte order mark. */
        rows->next += brine_bom_length(rows->buffer + rows->next, rows->filled - rows->next);
        if (rows->next == rows->filled) {
            rows->line = (brine_text_cell){0};
            return check_mark_is_known(rows, error);
        }
        rows->line.text = rows->buffer + rows->next;
        rows->line_number = rows->lines_read + 1;
        BRINE_TRY(extend_line(rows, error));
    } while (is_blank_row(rows->line));
    return BRINE_OK;
}

const char *brine_rows_comment_mark(const brine_row_reader *rows)
{
    const char *at = rows->line.text;
    while (*at == ' ' || *at == '\t') {
        at++;
    }
    return *at == '#' || *at == '%' ? at : NULL;
}

/* The length in bytes of the blank at `at`, or 0. A tab is no blank if it separates cells. */
static size_t blank_length(const char *at, char separator)
{
    if (*at == ' ' || (*at == '\t' && separator != '\t')) {
        return 1;
    }
    return at[0] == NO_BREAK_SPACE[0] && at[1] == NO_BREAK_SPACE[1] ? 2 : 0;
}

static const char *skip_blanks(const char *at, const char *end, char separator)
{
    for (size_t length; at < end && (length = blank_length(at, separator)) > 0;) {
        at += length;
    }
    return at;
}

static brine_text_cell trimmed(const char *start, const char *end)
{
    start = skip_blanks(start, end, ' ');
    while (end > start) {
        if (end[-1] == ' ' || end[-1] == '\t') {
            end--;
        } else if (end - start >= 2 && blank_length(end - 2, ' ') == 2) {
            end -= 2;
        } else {
            break;
        }
    }
    return (brine_text_cell){start, (size_t)(end - start)};
}

/* The quote that closes the one at `opening`, past any doubled ones; NULL if there is none. */
static const char *closing_quote(const char *opening, const char *end)
{
    for (const char *at = opening + 1; at < end; at += 2) {
        at = memchr(at, '"', (size_t)(end - at));
        if (at == NULL || at + 1 == end || at[1] != '"') {
            return at;
        }
    }
    return NULL;
}

static const char *find_separator(const char *at, const char *end, char separator)
{
    if (separator != ' ') {
        const char *found = memchr(at, separator, (size_t)(end - at));
        return found != NULL ? found : end;
    }
    while (at < end && blank_length(at, separator) == 0) {
        at++;
    }
    return at;
}

/* Whether a cell that goes on past its `closing` quote was never closed: that quote is on a later
 * line, or opens a later cell. */
static bool is_stray_quote(const char *opening, const char *closing, char separator)
{
    const char *before = closing - 1;
    while (*before == ' ' && separator != ' ') {
        before--;
    }
    return *before == separator || opening + strcspn(opening, "\r\n") < closing;
}

typedef enum split_result {
    SPLIT_DONE,
    SPLIT_OPEN_QUOTE,
    SPLIT_STRAY_QUOTE,
    SPLIT_TOO_WIDE
} split_result;

static split_result split(brine_row_reader *rows, const char *at, const char *end, char separator,
                          bool has_quoting)
{
    rows->cell_count = 0;
    for (size_t index = 0; (at = skip_blanks(at, end, separator)) < end; index++) {
        const char *closing = has_quoting && *at == '"' ? closing_quote(at, end) : at;
        if (closing == NULL) {
            return SPLIT_OPEN_QUOTE;
        }
        if (index == BRINE_MAX_TABLE_CELLS) {
            return SPLIT_TOO_WIDE;
        }
        const char *stop = find_separator(closing, end, separator);
        brine_text_cell cell = trimmed(at, stop);
        if (closing != at && cell.text + cell.length == closing + 1) {
            cell = trimmed(at + 1, closing);
        } else if (closing != at && is_stray_quote(at, closing, separator)) {
            return SPLIT_STRAY_QUOTE;
        }
        rows->cells[index] = cell;
        rows->cell_count = cell.length > 0 ? index + 1 : rows->cell_count;
        at = stop < end && separator != ' ' ? stop + 1 : stop;
    }
    return SPLIT_DONE;
}

bool brine_rows_try_split(brine_row_reader *rows, char separator)
{
    const char *mark = brine_rows_comment_mark(rows);
    const char *start = mark != NULL ? mark + 1 : rows->line.text;
    return split(rows, start, rows->line.text + rows->line.length, separator, true) == SPLIT_DONE;
}

brine_status brine_rows_split(brine_row_reader *rows, brine_error *error)
{
    for (int lines = 1;; lines++) {
        const split_result result = split(
            rows, rows->line.text, rows->line.text + rows->line.length, rows->separator, true);
        if (result == SPLIT_DONE) {
            return BRINE_OK;
        }
        if (result == SPLIT_TOO_WIDE) {
            return BRINE_FAIL_IN(error, BRINE_ERROR_LIMIT, rows->name, rows->line_number,
                                 "the row has more cells than the limit of %d",
                                 BRINE_MAX_TABLE_CELLS);
        }
        if (result == SPLIT_STRAY_QUOTE || lines == MAX_LINES_IN_ROW ||
            rows->next == rows->filled) {
            return BRINE_ROW_FAIL(rows, error, "a quotation mark is not closed");
        }
        BRINE_TRY(extend_line(rows, error));
    }
}

void brine_rows_split_unquoted(brine_row_reader *rows, brine_text_cell line)
{
    (void)split(rows, line.text, line.text + line.length, rows->separator, false);
}

bool brine_cell_is(brine_text_cell cell, const char *word)
{
    size_t index = 0;
    while (index < cell.length &&
           brine_lower_case(cell.text[index]) == brine_lower_case(word[index])) {
        index++;
    }
    return index == cell.length && word[index] == '\0';
}
