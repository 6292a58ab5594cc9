/* UTF-8 text, whatever the host's locale. */
#ifndef BRINE_IO_TEXT_UTF8_H
#define BRINE_IO_TEXT_UTF8_H

#include <stdbool.h>
#include <stddef.h>

/** What a reader says of a file with bytes that text cannot hold. */
#define BRINE_NOT_TEXT                                                                          \
    "this is not text; if it is an archive, unpack it, and if it is UTF-16 with no byte-order " \
    "mark, save it again as UTF-8 text"

static inline char brine_lower_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/** Whether `character` is a letter of ASCII. */
static inline bool brine_is_letter(char character)
{
    return brine_lower_case(character) >= 'a' && brine_lower_case(character) <= 'z';
}

/** The length of the byte-order mark that `text` starts with, or 0. */
size_t brine_bom_length(const char *text, size_t length);

/** The length in bytes of the first character of `text`, or 0 if it is not valid UTF-8. */
size_t brine_character_length(const char *text, size_t length);

#endif
