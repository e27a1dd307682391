/* ASCII FBX. A record is "Name: value, value { children }", its values may run over many lines, and ';'
 * starts a comment. */
#include <math.h>

#include "io/fbx/syntax.h"

enum { MAX_INTEGER_DIGITS = 19 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static inline bool is_separator(uint8_t byte)
{
    return byte <= ' ' || byte == ',';
}

static inline bool is_punctuation(uint8_t byte)
{
    static const bool MARKS[256] = {['"'] = true, [';'] = true, [':'] = true, ['{'] = true, ['}'] = true};
    return MARKS[byte];
}

static int line_of(const pt_fbx_file *file, const uint8_t *position)
{
    int line = 1;
    for (const uint8_t *at = file->bytes; at < position; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return line;
}

static const uint8_t *line_end(const uint8_t *at, const uint8_t *end)
{
    while (at < end && *at != '\n' && *at != '\r') {
        at++;
    }
    return at;
}

/* The closing quote of a text, or `end` if there is none. */
static const uint8_t *text_end(const uint8_t *opening, const uint8_t *end)
{
    const uint8_t *closing = memchr(opening + 1, '"', (size_t)(end - opening - 1));
    return closing ? closing : end;
}

/* Ids use all 64 bits. */
static bool parse_integer(pt_token word, int64_t *integer)
{
    const bool negative = *word.text == '-';
    uint64_t size = 0;
    for (int i = negative; i < word.length; i++) {
        if (word.text[i] < '0' || word.text[i] > '9') {
            return false;
        }
        size = 10 * size + (uint64_t)(word.text[i] - '0');
    }
    *integer = (int64_t)(negative ? 0 - size : size);
    return word.length > negative && word.length <= negative + MAX_INTEGER_DIGITS;
}

/* Recognises the spellings of C libraries: "nan", "-inf", "-nan(ind)", "1.#INF". */
static bool is_not_finite(pt_token word)
{
    const int sign = *word.text == '-' || *word.text == '+';
    const pt_token start = {word.text + sign, word.length - sign < 3 ? 0 : 3};
    return pt_token_is(start, "nan") || pt_token_is(start, "inf") ||
           memmem(word.text, (size_t)word.length, ".#", 2);
}

static pt_fbx_value parse_word(pt_token word)
{
    int64_t integer = 0;
    float real = 0;
    if (parse_integer(word, &integer)) {
        return (pt_fbx_value){PT_FBX_INTEGER, integer, .real = (float)integer};
    }
    if (pt_token_to_float(word, &real)) {
        return pt_fbx_real_value((double)real);
    }
    if (word.length == 1) {
        return (pt_fbx_value){PT_FBX_LETTER, .integer = (uint8_t)*word.text};
    }
    return is_not_finite(word) ? pt_fbx_real_value((double)NAN) : (pt_fbx_value){PT_FBX_TEXT, .text = word};
}

pt_fbx_value pt_fbx_next_ascii(pt_fbx_values *values)
{
    const uint8_t *start = values->next;
    while (start < values->end && (is_separator(*start) || *start == ';')) {
        start = *start == ';' ? line_end(start, values->end) : start + 1;
    }
    values->next = start;
    if (start == values->end) {
        return (pt_fbx_value){0};
    }
    if (*start == '"') {
        const uint8_t *closing = text_end(start, values->end);
        values->next = closing + (closing < values->end);
        return (pt_fbx_value){PT_FBX_TEXT, .text = {(const char *)start + 1, (int)(closing - start - 1)}};
    }
    do {
        values->next++;
    } while (values->next < values->end && !is_separator(*values->next) && !is_punctuation(*values->next));
    return parse_word((pt_token){(const char *)start, (int)(values->next - start)});
}

typedef struct fbx_ascii_parser {
    pt_fbx_tree_builder *builder;
    const uint8_t *after_punctuation;
    pt_fbx_record *open; /* the record whose values have not ended yet, or NULL */
} fbx_ascii_parser;

static void end_values(fbx_ascii_parser *parser, const uint8_t *end)
{
    if (parser->open) {
        parser->open->values.end = end;
    }
    parser->open = NULL;
}

/* The word before a colon is a record's name. */
static void start_record(fbx_ascii_parser *parser, const uint8_t *colon)
{
    const uint8_t *end = colon;
    while (end > parser->after_punctuation && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    const uint8_t *start = end;
    while (start > parser->after_punctuation && !is_separator(start[-1])) {
        start--;
    }
    end_values(parser, start);
    parser->open = pt_fbx_add_record(parser->builder, (pt_token){(const char *)start, (int)(end - start)},
                                     (pt_fbx_values){colon + 1, colon + 1});
}

static void read_brace(fbx_ascii_parser *parser, const uint8_t *brace)
{
    pt_fbx_file *file = parser->builder->file;
    pt_fbx_record *record = parser->open;
    end_values(parser, brace);
    if (*brace == '{' && record) {
        pt_fbx_enter_record(parser->builder, record);
    } else if (*brace == '}' && parser->builder->depth > 0) {
        parser->builder->depth--;
    } else {
        pt_fbx_fail(file, "line %d: this '%c' belongs to no record", line_of(file, brace), *brace);
    }
}

/* Returns the last byte of the text, comment or punctuation at `mark`, or the end of the file. */
static const uint8_t *read_punctuation(fbx_ascii_parser *parser, const uint8_t *mark, const uint8_t *end)
{
    if (*mark == '"') {
        return text_end(mark, end);
    }
    if (*mark == ';') {
        return line_end(mark, end);
    }
    if (*mark == ':') {
        start_record(parser, mark);
    } else {
        read_brace(parser, mark);
    }
    return mark;
}

/* A file that is too old for a header has only its first line, as in "; FBX 5.0.0 project file". */
static int read_version(pt_fbx_file *file, const uint8_t *start, const uint8_t *end)
{
    static const char COMMENT[] = "; FBX ";
    const pt_fbx_record *header = file->failed ? NULL : pt_fbx_child(&file->root, "FBXHeaderExtension");
    pt_fbx_values values = pt_fbx_values_of(pt_fbx_child(header, "FBXVersion"));
    const pt_fbx_value stated = pt_fbx_next_ascii(&values);
    if (stated.integer > 0 && stated.integer <= INT32_MAX) {
        return (int)stated.integer;
    }
    const size_t at = strlen(COMMENT);
    if ((size_t)(end - start) < at + 3 || memcmp(start, COMMENT, at) != 0 || start[at + 1] != '.') {
        return 0;
    }
    return 1000 * (start[at] - '0') + 100 * (start[at + 2] - '0');
}

void pt_fbx_parse_ascii(pt_fbx_tree_builder *builder)
{
    pt_fbx_file *file = builder->file;
    const size_t mark_size = strlen(BYTE_ORDER_MARK);
    const bool has_mark = file->size >= mark_size && memcmp(file->bytes, BYTE_ORDER_MARK, mark_size) == 0;
    const uint8_t *start = file->bytes + (has_mark ? mark_size : 0);
    const uint8_t *end = file->bytes + file->size;
    fbx_ascii_parser parser = {builder, start, NULL};
    for (const uint8_t *at = start; at < end && !file->failed;) {
        if (is_punctuation(*at)) {
            at = read_punctuation(&parser, at, end);
            parser.after_punctuation = at + (at < end);
        }
        at += at < end;
    }
    const pt_fbx_record *unclosed = builder->depth > 0 ? builder->parents[builder->depth] : parser.open;
    end_values(&parser, end);
    file->version = read_version(file, start, end);
    if (unclosed) {
        const pt_token name = unclosed->name;
        pt_fbx_fail(file, "line %d: %.*s is never closed, so the file is cut short",
                    line_of(file, (const uint8_t *)name.text), PT_TOKEN_QUOTED(name));
    }
}
