/* ASCII FBX with one record a line, written out as binary FBX. It shares nothing with the reader. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "support/fbx_scene.h"

typedef struct encoder {
    pt_buffer *file;
    bool is_big_endian;
    size_t word;
    size_t open[16]; /* where the open records start */
    int depth;
} encoder;

static void store(const encoder *out, uint8_t *place, uint64_t bits, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        place[out->is_big_endian ? size - 1 - i : i] = (uint8_t)(bits >> 8 * i);
    }
}

static void put(const encoder *out, pt_buffer *into, uint64_t bits, size_t size)
{
    store(out, pt_buffer_reserve(into, size), bits, size);
    into->size += size;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Returns where the number ends. Type 'b' is an integer that holds a float's bits. */
static const char *put_number(const encoder *out, pt_buffer *into, char type, const char *text)
{
    char *end = NULL;
    const double parsed = strtod(text, &end);
    const bool is_integer = text + strspn(text, " -0123456789") >= end;
    const double number = is_integer && parsed == 0 ? 0 : parsed; /* the integer "-0" has no sign */
    uint64_t bits = (uint64_t)strtoll(text, NULL, 10);
    if (type == 'd') {
        memcpy(&bits, &number, sizeof number);
    } else if (type == 'f') {
        memcpy(&bits, &(float){(float)number}, sizeof(float));
    }
    put(out, into, bits, type == 'd' || type == 'l' ? 8 : 4);
    return end;
}

static char array_type(const char *line)
{
    static const char *const TYPES[] = {"lKeyTime", "fKeyValue",  "bKeyAttrData", "iKeyAttr",
                                        "iPolygon", "iMaterials", "iIndexes",     "iUVIndex"};
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (starts_with(line, TYPES[i] + 1)) {
            return *TYPES[i];
        }
    }
    return 'd';
}

/* Long arrays are deflated. Returns the end of the array's last line. */
static const char *put_array(const encoder *out, const char *line)
{
    const char type = array_type(line);
    pt_buffer raw = {0};
    uint64_t count = 0;
    const char *at = strchr(line, '\n') + strlen("\na:");
    for (; *at != '\n'; count++) {
        at = put_number(out, &raw, type, at + 1);
    }
    uLong size = compressBound(raw.size);
    uint8_t *packed = malloc(size);
    const bool deflates = count > 4 && compress2(packed, &size, raw.bytes, raw.size, 1) == Z_OK;
    put(out, out->file, (uint64_t)(type == 'b' ? 'f' : type), 1);
    put(out, out->file, count, 4);
    put(out, out->file, deflates, 4);
    put(out, out->file, deflates ? size : raw.size, 4);
    pt_buffer_append(out->file, deflates ? packed : raw.bytes, deflates ? size : raw.size);
    free(packed);
    pt_buffer_release(&raw);
    return at + strlen("\n}");
}

static const char *put_text(const encoder *out, const char *text)
{
    const size_t length = strcspn(text, "'");
    const char *colons = memmem(text, length, "::", 2);
    put(out, out->file, 'S', 1);
    put(out, out->file, length, 4);
    if (colons) {
        pt_buffer_append(out->file, colons + 2, length - (size_t)(colons + 2 - text));
        pt_buffer_append(out->file, "\0\1", 2);
    }
    pt_buffer_append(out->file, text, colons ? (size_t)(colons - text) : length);
    return text + length + 1;
}

/* Ids and times are long, and the values of most properties are doubles. */
static char scalar_type(const encoder *out, const char *line, const char *number)
{
    const size_t before = (size_t)(number - line);
    const size_t length = strspn(number, "-0123456789");
    if (number[length] == '.' || memmem(line, before, "'double'", 8) || memmem(line, before, "'Vector'", 8)) {
        return 'd';
    }
    const bool is_id = out->depth == 1 && !starts_with(line, "FBX");
    return is_id || length > 9 || memmem(line, before, "'KTime'", 7) ? 'l' : 'i';
}

static const char *put_value(const encoder *out, const char *line, const char *value)
{
    if (*value == '*') {
        return put_array(out, line);
    }
    if (*value == '\'') {
        return put_text(out, value + 1);
    }
    if (isalpha((unsigned char)*value)) {
        pt_buffer_printf(out->file, "C%c", *value);
        return value + 1;
    }
    const char type = scalar_type(out, line, value);
    put(out, out->file, (uint64_t)toupper(type), 1);
    return put_number(out, out->file, type, value);
}

static void put_empty_header(const encoder *out)
{
    pt_buffer_append(out->file, (uint8_t[25]){0}, 3 * out->word + 1);
}

/* Returns the end of its line. */
static const char *put_record(encoder *out, const char *line)
{
    pt_buffer *file = out->file;
    const size_t start = file->size;
    const size_t name_length = strcspn(line, ":");
    put_empty_header(out);
    file->bytes[file->size - 1] = (uint8_t)name_length;
    pt_buffer_append(file, line, name_length);
    const size_t values = file->size;
    uint64_t count = 0;
    const char *at = line + name_length + 1;
    for (at += strspn(at, " ,"); *at != '\n' && *at != '{'; at += strspn(at, " ,"), count++) {
        at = put_value(out, line, at);
    }
    store(out, file->bytes + start, file->size, out->word);
    store(out, file->bytes + start + out->word, count, out->word);
    store(out, file->bytes + start + 2 * out->word, file->size - values, out->word);
    if (*at == '{') {
        out->open[out->depth++] = start;
    }
    return strchr(at, '\n');
}

void fbx_encode_text(const char *text, fbx_form form, pt_buffer *file)
{
    if (form == FBX_ASCII) {
        for (; *text; text++) {
            pt_buffer_append(file, *text == '\'' ? "\"" : text, 1);
        }
        return;
    }
    const bool is_wide = form == FBX_WIDE_BIG_ENDIAN;
    encoder out = {file, is_wide, .word = is_wide ? 8 : 4};
    pt_buffer_append(file, "Kaydara FBX Binary  \0\x1a", 22);
    put(&out, file, is_wide, 1);
    put(&out, file, is_wide ? 7500 : strtoul(strstr(text, "FBXVersion:") + strlen("FBXVersion:"), NULL, 10),
        4);
    for (const char *line = text; *line; line++) {
        if (*line == '}') {
            put_empty_header(&out);
            store(&out, file->bytes + out.open[--out.depth], file->size, out.word);
        }
        line = *line == '}' || *line == ';' ? strchr(line, '\n') : put_record(&out, line);
    }
    put_empty_header(&out);
}
