#include "base/printable.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/block.h"

int pt_text_printable_length(const char *character)
{
    int length = 0;
    const int code = pt_utf8_decode(character, &length);
    return (code >= ' ' && code < 0x7f) || code >= 0xa0 ? length : 0;
}

/* Line and paragraph separators, and the controls of bidirectional text. */
static bool reorders_text(const char *character)
{
    int length = 0;
    const int code = pt_utf8_decode(character, &length);
    return (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

void pt_text_make_printable(char *text)
{
    while (*text) {
        const int length = reorders_text(text) ? 0 : pt_text_printable_length(text);
        if (length == 0) {
            *text++ = '?';
        }
        text += length;
    }
}

/* Writes the text with each byte that is no part of a UTF-8 character as "%XX", and returns the escaped
 * length. `escaped` may be NULL. */
static int escape_stray_bytes(const char *text, char *escaped)
{
    int size = 0;
    while (*text) {
        const int length = (unsigned char)*text < 0x80 ? 1 : pt_text_printable_length(text);
        if (escaped && length == 0) {
            (void)snprintf(escaped + size, sizeof "%XX", "%%%02X", (unsigned char)*text);
        } else if (escaped) {
            memcpy(escaped + size, text, (size_t)length);
        }
        size += length > 0 ? length : 3;
        text += length > 0 ? length : 1;
    }
    return size;
}

char *pt_text_printable_block(const char *text, int length)
{
    char *block = length < INT_MAX / 3 ? pt_block_create(&pt_bytes_type, length + 1) : NULL;
    if (!block) {
        return NULL;
    }
    for (int i = 0; i < length; i++) {
        block[i] = (char)(text[i] == '\t' ? ' ' : text[i]);
    }
    const int escaped_length = escape_stray_bytes(block, NULL);
    if (escaped_length > (int)strlen(block)) {
        char *escaped = pt_block_create(&pt_bytes_type, escaped_length + 1);
        if (escaped) {
            escape_stray_bytes(block, escaped);
        }
        pt_block_release(block);
        block = escaped;
    }
    if (block) {
        pt_text_make_printable(block);
    }
    return block;
}

bool pt_text_is_printable(const char *text)
{
    while (*text && pt_text_printable_length(text) > 0) {
        text += pt_text_printable_length(text);
    }
    return !*text;
}
