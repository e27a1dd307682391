/* Single characters to and from UTF-8, through utf8proc. libc's functions would depend on the locale, which
 * the static build lacks and a program that uses the API owns. */
#ifndef PT_BASE_UTF8_H
#define PT_BASE_UTF8_H

#include <stdbool.h>
#include <stdint.h>

enum { PT_UTF8_MAX = 4 };

/* Whether a byte is a UTF-8 continuation byte. */
static inline bool pt_utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Writes 1..PT_UTF8_MAX bytes and no terminator, and returns their count. The character is at most U+10FFFF.
 */
int pt_utf8_encode(uint32_t character, char *bytes);

/* The count of bytes in a character that starts with this byte; 0 if no character does. */
int pt_utf8_length(uint8_t first);

/* The first character of a terminated text, with its count of bytes in *length. A malformed character gives
 * -1 and a length of 1. */
int pt_utf8_decode(const char *text, int *length);

#endif
