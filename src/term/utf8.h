/* Single characters to and from UTF-8, whatever the locale. */
#ifndef PT_UTF8_H
#define PT_UTF8_H

#include <stdint.h>

enum { PT_UTF8_MAX = 4 };

/* Writes 1..PT_UTF8_MAX bytes and no terminator, and counts them. */
int pt_utf8_encode(uint32_t character, char *bytes);

/* The count of bytes in a character that starts with this one; 0 if none does. */
int pt_utf8_length(uint8_t first);

/* -1 unless the bytes are exactly one well-formed character. */
int pt_utf8_decode(const char *bytes, int count);

#endif
