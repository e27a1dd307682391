/* The numbers and strings of a pickle. Protocol 0, which was Python 2's default, writes them as lines of
 * text.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/text.h"
#include "io/arrays/pickle/opcodes.h"
#include "io/arrays/pickle/reader.h"

pt_status pt_pickle_read_unsigned(pt_unpickler *unpickler, size_t size, uint64_t *number)
{
    const uint8_t *bytes = pt_unpickler_take(unpickler, size);
    if (!bytes) {
        return unpickler->error->status;
    }
    *number = pt_read_little_endian(bytes, size);
    return PT_OK;
}

pt_status pt_pickle_read_line(pt_unpickler *unpickler, pt_pickled_string *line)
{
    const uint8_t *start = unpickler->bytes + unpickler->at;
    const size_t left = unpickler->size - unpickler->at;
    const uint8_t *end = memchr(start, '\n', left);
    const size_t size = end ? (size_t)(end - start) : left;
    if (!pt_unpickler_take(unpickler, size + 1)) {
        return unpickler->error->status;
    }
    /* Python 2 on Windows wrote CR LF to a file that was opened as text. */
    *line = (pt_pickled_string){start, size > 0 && start[size - 1] == '\r' ? size - 1 : size};
    return PT_OK;
}

pt_status pt_pickle_read_decimal(pt_unpickler *unpickler, double *number)
{
    pt_pickled_string line = {0};
    if (pt_pickle_read_line(unpickler, &line) != PT_OK) {
        return unpickler->error->status;
    }
    if (line.size > 0 && line.bytes[line.size - 1] == 'L') {
        line.size--;
    }
    const pt_pickled_name digits = pt_pickled_name_of(line);
    if (strcmp(digits.text, "nan") == 0) {
        *number = (double)NAN;
    } else if (strcmp(digits.text, "inf") == 0 || strcmp(digits.text, "-inf") == 0) {
        *number = (double)(digits.text[0] == '-' ? -INFINITY : INFINITY);
    } else if (line.size >= sizeof digits.text || !pt_text_to_number(digits.text, number)) {
        return pt_unpickler_fail(unpickler, "a number is malformed or too large");
    }
    return PT_OK;
}

static pt_status read_number(pt_unpickler *unpickler, pt_element_type type, pt_pickled *value)
{
    const uint8_t *bytes = pt_unpickler_take(unpickler, (uint64_t)type.size);
    if (!bytes) {
        return unpickler->error->status;
    }
    *value = (pt_pickled){.kind = PT_PICKLED_NUMBER, .number = pt_element_number(type, bytes)};
    return PT_OK;
}

/* The bytes follow their count, which takes `count_size` bytes. */
static pt_status read_string(pt_unpickler *unpickler, size_t count_size, pt_pickled *value)
{
    uint64_t size = 0;
    const uint8_t *bytes = pt_pickle_read_unsigned(unpickler, count_size, &size) == PT_OK
                               ? pt_unpickler_take(unpickler, size)
                               : NULL;
    if (!bytes) {
        return unpickler->error->status;
    }
    *value = (pt_pickled){.kind = PT_PICKLED_STRING, .string = {bytes, (size_t)size}};
    return PT_OK;
}

/* An integer of any length, in two's complement. */
static pt_status read_long(pt_unpickler *unpickler, size_t count_size, pt_pickled *value)
{
    pt_pickled stored = {0};
    if (read_string(unpickler, count_size, &stored) != PT_OK) {
        return unpickler->error->status;
    }
    const pt_pickled_string digits = stored.string;
    double number = digits.size > 0 && digits.bytes[digits.size - 1] >= 0x80 ? -1 : 0;
    for (size_t i = digits.size; i > 0; i--) {
        number = 256 * number + digits.bytes[i - 1];
    }
    *value = (pt_pickled){.kind = PT_PICKLED_NUMBER, .number = number};
    return PT_OK;
}

/* Whether the text has an escape such as \x41 at *at. If so, *at moves past it. */
static bool read_hex_escape(pt_pickled_string text, size_t *at, uint8_t letter, size_t digit_count,
                            uint32_t *character)
{
    char digits[9] = "";
    if (text.size - *at < 2 + digit_count || text.bytes[*at] != '\\' || text.bytes[*at + 1] != letter) {
        return false;
    }
    memcpy(digits, text.bytes + *at + 2, digit_count);
    if (strspn(digits, "0123456789abcdefABCDEF") != digit_count) {
        return false;
    }
    *character = (uint32_t)strtoul(digits, NULL, 16);
    *at += 2 + digit_count;
    return true;
}

/* Undoes Python 2's repr of a str, less its quotes. Returns the count of bytes written. */
static size_t unescape_bytes(pt_pickled_string text, uint8_t *bytes)
{
    static const char LETTERS[] = "nrt\\'\"";
    static const char MEANINGS[] = "\n\r\t\\'\"";
    size_t count = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t byte = text.bytes[at];
        const bool is_escape = byte == '\\' && at + 1 < text.size && text.bytes[at + 1] != 0;
        const char *letter = is_escape ? strchr(LETTERS, text.bytes[at + 1]) : NULL;
        if (letter) {
            byte = (uint8_t)MEANINGS[letter - LETTERS];
            at += 2;
        } else if (!read_hex_escape(text, &at, 'x', 2, &byte)) {
            at++;
        }
        bytes[count++] = (uint8_t)byte;
    }
    return count;
}

/* From Python's raw-unicode-escape to UTF-8. Returns the count of bytes written. */
static size_t unescape_text(pt_pickled_string text, uint8_t *bytes)
{
    size_t count = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t character = text.bytes[at];
        if (!read_hex_escape(text, &at, 'u', 4, &character) &&
            !read_hex_escape(text, &at, 'U', 8, &character)) {
            at++;
        }
        count += (size_t)pt_utf8_encode(character <= 0x10ffff ? character : '?', (char *)bytes + count);
    }
    return count;
}

static pt_status read_escaped_string(pt_unpickler *unpickler, bool is_unicode, pt_pickled *value)
{
    pt_pickled_string line = {0};
    if (pt_pickle_read_line(unpickler, &line) != PT_OK) {
        return unpickler->error->status;
    }
    if (!is_unicode && (line.size < 2 || line.bytes[0] != line.bytes[line.size - 1])) {
        return pt_unpickler_fail(unpickler, "a string is not in quotes");
    }
    uint8_t *bytes = pt_data_budget_allocate(unpickler->budget, 2 * line.size, unpickler->error);
    if (!bytes) {
        return unpickler->error->status;
    }
    const size_t size = is_unicode
                            ? unescape_text(line, bytes)
                            : unescape_bytes((pt_pickled_string){line.bytes + 1, line.size - 2}, bytes);
    *value = (pt_pickled){.kind = PT_PICKLED_STRING, .string = {bytes, size}};
    return PT_OK;
}

pt_status pt_pickle_read_literal(pt_unpickler *unpickler, int opcode, pt_pickled *value)
{
    switch (opcode) {
    case PT_OP_NONE:
        *value = (pt_pickled){.kind = PT_PICKLED_NONE};
        return PT_OK;
    case PT_OP_NEWTRUE:
    case PT_OP_NEWFALSE:
        *value = (pt_pickled){.kind = PT_PICKLED_NUMBER, .number = opcode == PT_OP_NEWTRUE};
        return PT_OK;
    case PT_OP_INT:
    case PT_OP_LONG:
    case PT_OP_FLOAT:
        *value = (pt_pickled){.kind = PT_PICKLED_NUMBER};
        return pt_pickle_read_decimal(unpickler, &value->number);
    case PT_OP_BININT:
        return read_number(unpickler, (pt_element_type){PT_ELEMENT_SIGNED, 4, false}, value);
    case PT_OP_BININT1:
        return read_number(unpickler, (pt_element_type){PT_ELEMENT_UNSIGNED, 1, false}, value);
    case PT_OP_BININT2:
        return read_number(unpickler, (pt_element_type){PT_ELEMENT_UNSIGNED, 2, false}, value);
    case PT_OP_BINFLOAT:
        return read_number(unpickler, (pt_element_type){PT_ELEMENT_FLOAT, 8, true}, value);
    case PT_OP_LONG1:
        return read_long(unpickler, 1, value);
    case PT_OP_LONG4:
        return read_long(unpickler, 4, value);
    case PT_OP_STRING:
    case PT_OP_UNICODE:
        return read_escaped_string(unpickler, opcode == PT_OP_UNICODE, value);
    case PT_OP_SHORT_BINSTRING:
    case PT_OP_SHORT_BINBYTES:
    case PT_OP_SHORT_BINUNICODE:
        return read_string(unpickler, 1, value);
    case PT_OP_BINSTRING:
    case PT_OP_BINBYTES:
    case PT_OP_BINUNICODE:
        return read_string(unpickler, 4, value);
    case PT_OP_BINBYTES8:
    case PT_OP_BINUNICODE8:
    case PT_OP_BYTEARRAY8:
        return read_string(unpickler, 8, value);
    default:
        return pt_fail(
            unpickler->error, PT_BAD_INPUT,
            "the pickle has the opcode 0x%02x at byte %zu, which arrays and plain containers do not use",
            (unsigned)opcode, unpickler->at - 1);
    }
}
