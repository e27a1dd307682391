/* Binary FBX. A record is: where it ends, how many values it has and their size, its name, the values, and
 * then its children, which an all-zero record closes. A value is a letter for its type, and its bytes. */
#include <ctype.h>

#include "io/fbx/syntax.h"

static const char MAGIC[] = "Kaydara FBX Binary";

enum {
    MARK_OFFSET = 20,
    BYTE_ORDER_OFFSET = 22,
    VERSION_OFFSET = 23,
    HEADER_SIZE = 27,
    FIRST_WIDE_VERSION = 7500
};

bool pt_fbx_is_binary(const uint8_t *bytes, size_t size)
{
    return size >= strlen(MAGIC) && memcmp(bytes, MAGIC, strlen(MAGIC)) == 0;
}

static inline uint64_t load(const pt_fbx_file *file, const uint8_t *bytes, int size)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, (size_t)size);
    return file->is_big_endian ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
}

int pt_fbx_number_size(char type)
{
    switch (type) {
    case 'B':
    case 'C':
    case 'Z':
        return 1;
    case 'Y':
        return 2;
    case 'I':
    case 'F':
        return 4;
    case 'L':
    case 'D':
        return 8;
    default:
        return 0;
    }
}

static pt_fbx_value integer_value(pt_fbx_value_kind kind, int64_t integer)
{
    return (pt_fbx_value){kind, integer, .real = (float)integer};
}

pt_fbx_value pt_fbx_binary_number(const pt_fbx_file *file, char type, const uint8_t *bytes)
{
    switch (type) {
    case 'D': {
        double number = 0;
        memcpy(&number, &(uint64_t){load(file, bytes, 8)}, sizeof number);
        return pt_fbx_real_value(number);
    }
    case 'F': {
        float number = 0;
        memcpy(&number, &(uint32_t){(uint32_t)load(file, bytes, 4)}, sizeof number);
        return pt_fbx_real_value((double)number);
    }
    case 'L':
        return integer_value(PT_FBX_INTEGER, (int64_t)load(file, bytes, 8));
    case 'I':
        return integer_value(PT_FBX_INTEGER, (int32_t)load(file, bytes, 4));
    case 'Y':
        return integer_value(PT_FBX_INTEGER, (int16_t)load(file, bytes, 2));
    default:
        return integer_value(PT_FBX_LETTER, *bytes);
    }
}

/* Text has its length before it. An array has its count, whether it is deflated, and its length. */
pt_fbx_value pt_fbx_next_binary(pt_fbx_file *file, pt_fbx_values *values)
{
    const char type = (char)*values->next;
    const uint8_t *start = values->next + 1;
    const size_t left = (size_t)(values->end - start);
    const size_t number_size = (size_t)pt_fbx_number_size(type);
    if (number_size > 0 && number_size <= left) {
        values->next = start + number_size;
        return pt_fbx_binary_number(file, type, start);
    }
    const char element = (char)toupper((unsigned char)type);
    const bool is_array = element != type && pt_fbx_number_size(element) > 0;
    const size_t header = is_array ? 12 : 4;
    if (!(is_array || type == 'S' || type == 'R') || header > left ||
        load(file, start + header - 4, 4) > left - header) {
        pt_fbx_fail(file, "the value at byte %td makes no sense, so the file is damaged",
                    values->next - file->bytes);
        return (pt_fbx_value){0};
    }
    const pt_token bytes = {(const char *)start + header, (int)load(file, start + header - 4, 4)};
    values->next = start + header + bytes.length;
    if (!is_array) {
        return (pt_fbx_value){PT_FBX_TEXT, .text = bytes};
    }
    return (pt_fbx_value){PT_FBX_ARRAY, (int64_t)load(file, start, 4), .text = bytes, .element = element,
                          .deflated = load(file, start + 4, 4) != 0};
}

typedef struct fbx_binary_parser {
    pt_fbx_tree_builder *builder;
    int word_size; /* bytes in each of the three numbers that start a record */
    size_t at;
    size_t ends[PT_FBX_MAX_DEPTH]; /* of the open records */
} fbx_binary_parser;

/* False at the end of the open record's children. */
static bool read_record(fbx_binary_parser *parser)
{
    pt_fbx_file *file = parser->builder->file;
    const size_t limit = parser->ends[parser->builder->depth];
    const size_t name_at = parser->at + 3 * (size_t)parser->word_size + 1;
    const uint64_t end = name_at <= limit ? load(file, file->bytes + parser->at, parser->word_size) : 0;
    if (end == 0) {
        return false;
    }
    const uint64_t values_size =
        load(file, file->bytes + parser->at + 2 * parser->word_size, parser->word_size);
    const size_t values_at = name_at + file->bytes[name_at - 1];
    if (end > limit || values_at > end || values_size > end - values_at) {
        const bool is_cut = end > file->size && parser->builder->depth == 0;
        pt_fbx_fail(file, "the record at byte %zu does not fit, so the file is %s", parser->at,
                    is_cut ? "cut short" : "damaged");
        return false;
    }
    const pt_token name = {(const char *)file->bytes + name_at, (int)(values_at - name_at)};
    const pt_fbx_values values = {file->bytes + values_at, file->bytes + values_at + values_size};
    pt_fbx_record *record = pt_fbx_add_record(parser->builder, name, values);
    parser->at = values_at + values_size;
    if (record && parser->at < end) {
        pt_fbx_enter_record(parser->builder, record);
        parser->ends[parser->builder->depth] = end;
    }
    return true;
}

void pt_fbx_parse_binary(pt_fbx_tree_builder *builder)
{
    pt_fbx_file *file = builder->file;
    if (file->size < HEADER_SIZE) {
        pt_fbx_fail(file, "it ends within its header, so the file is cut short");
        return;
    }
    if (memcmp(file->bytes + MARK_OFFSET, "\0\x1a", 2) != 0) {
        pt_fbx_fail(file, "it is a binary file that has been saved as text, which damaged it");
        return;
    }
    file->is_big_endian = file->bytes[BYTE_ORDER_OFFSET] != 0;
    file->version = (int32_t)load(file, file->bytes + VERSION_OFFSET, 4);
    fbx_binary_parser parser = {
        builder, file->version >= FIRST_WIDE_VERSION ? 8 : 4, HEADER_SIZE, {file->size}};
    while (!file->failed) {
        if (read_record(&parser)) {
            continue;
        }
        if (builder->depth == 0) {
            break;
        }
        parser.at = parser.ends[builder->depth--];
    }
}
