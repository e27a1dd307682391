#include "io/common/tokenizer.h"

#include <float.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/block.h"
#include "base/scalar.h"
#include "base/text.h"

enum { EXACT_POWERS = 22, MAX_EXPONENT = 400 };

bool pt_bytes_are_utf16(const uint8_t *bytes, size_t size)
{
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        return true;
    }
    /* Without a byte-order mark, every other byte of ASCII text is zero. */
    bool alternates = size >= 8;
    for (int i = 1; alternates && i < 8; i++) {
        alternates = !bytes[i] != !bytes[i - 1];
    }
    return alternates;
}

pt_tokenizer pt_tokenizer_open(const uint8_t *bytes, size_t size, const char *comment, pt_error *error)
{
    const char *text = size ? (const char *)bytes : "";
    pt_tokenizer tokens = {.next = text, .end = text + size, .comment = comment, .line = 1, .error = error};
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        tokens.next += 3;
    }
    if (pt_bytes_are_utf16(bytes, size)) {
        pt_error_set(error, PT_BAD_INPUT, "the file is UTF-16 text; save it as UTF-8");
        tokens.failed = true;
    }
    return tokens;
}

void pt_tokenizer_fail(pt_tokenizer *tokens, const char *format, ...)
{
    if (tokens->failed) {
        return;
    }
    char message[sizeof tokens->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    pt_error_set(tokens->error, PT_BAD_INPUT, "line %d: %s", tokens->line, message);
    tokens->failed = true;
}

void pt_tokenizer_fail_memory(pt_tokenizer *tokens)
{
    if (!tokens->failed) {
        (void)pt_fail_memory(tokens->error);
    }
    tokens->failed = true;
}

static bool ends_line(char character)
{
    return character == '\n' || character == '\r';
}

/* Control characters count too: old tools pad a file with NUL or Ctrl-Z. */
static bool is_blank(char character)
{
    return (unsigned char)character <= ' ' && !ends_line(character);
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

static bool joins_lines(const char *at, const char *end)
{
    if (*at != '\\') {
        return false;
    }
    const char *after = skip_blanks(at + 1, end);
    return after == end || ends_line(*after);
}

static void go_to_line_end(pt_tokenizer *tokens)
{
    while (tokens->next < tokens->end && !ends_line(*tokens->next)) {
        tokens->next++;
    }
}

static void skip_line_end(pt_tokenizer *tokens)
{
    if (tokens->next < tokens->end) {
        tokens->next += tokens->end - tokens->next >= 2 && memcmp(tokens->next, "\r\n", 2) == 0 ? 2 : 1;
        tokens->line++;
    }
}

static bool at_comment(const pt_tokenizer *tokens)
{
    return tokens->comment && *tokens->next == *tokens->comment &&
           (size_t)(tokens->end - tokens->next) >= strlen(tokens->comment) &&
           memcmp(tokens->next, tokens->comment, strlen(tokens->comment)) == 0;
}

/* Stops at a word, or else at the end of the line. */
static bool find_word(pt_tokenizer *tokens)
{
    while (!tokens->failed) {
        tokens->next = skip_blanks(tokens->next, tokens->end);
        if (tokens->next == tokens->end || ends_line(*tokens->next) || at_comment(tokens)) {
            go_to_line_end(tokens);
            return false;
        }
        if (!joins_lines(tokens->next, tokens->end)) {
            return true;
        }
        go_to_line_end(tokens);
        skip_line_end(tokens);
    }
    return false;
}

static bool is_mark(const pt_tokenizer *tokens, char character)
{
    return tokens->marks && !is_digit(character) && strchr(tokens->marks, character);
}

bool pt_tokenizer_word(pt_tokenizer *tokens, pt_token *word)
{
    if (!find_word(tokens)) {
        return false;
    }
    const bool stands_alone = is_mark(tokens, *tokens->next);
    const char *at = tokens->next + 1;
    while (!stands_alone && at < tokens->end && (unsigned char)*at > ' ' && !joins_lines(at, tokens->end) &&
           !is_mark(tokens, *at)) {
        at++;
    }
    *word = (pt_token){tokens->next, (int)(at - tokens->next)};
    tokens->next = at;
    return true;
}

pt_token pt_tokenizer_rest(pt_tokenizer *tokens)
{
    pt_token rest = {"", 0};
    pt_tokenizer_word(tokens, &rest);
    for (pt_token word; pt_tokenizer_word(tokens, &word);) {
        rest.length = (int)(word.text - rest.text) + word.length;
    }
    return rest;
}

bool pt_tokenizer_name_word(pt_tokenizer *tokens, pt_token *word)
{
    const char *at = skip_blanks(tokens->next, tokens->end);
    const char *comment = tokens->comment;
    tokens->comment = tokens->end - at >= 2 && at[0] == '#' && is_digit(at[1]) ? NULL : comment;
    const bool found = pt_tokenizer_word(tokens, word);
    tokens->comment = comment;
    return found;
}

bool pt_tokenizer_quoted(pt_tokenizer *tokens, pt_token *text)
{
    const char *start = skip_blanks(tokens->next, tokens->end);
    if (tokens->failed || start == tokens->end || *start != '"') {
        return false;
    }
    for (const char *at = start + 1; at < tokens->end && !ends_line(*at); at++) {
        if (*at == '"') {
            *text = (pt_token){start + 1, (int)(at - start) - 1};
            tokens->next = at + 1;
            return true;
        }
    }
    return false;
}

pt_token pt_tokenizer_rest_as_name(pt_tokenizer *tokens)
{
    pt_token name = {"", 0};
    pt_token word;
    pt_tokenizer ahead = *tokens;
    if (pt_tokenizer_quoted(&ahead, &name) && !pt_tokenizer_word(&ahead, &word)) {
        *tokens = ahead;
        return name;
    }
    pt_tokenizer_name_word(tokens, &name);
    while (pt_tokenizer_name_word(tokens, &word)) {
        name.length = (int)(word.text - name.text) + word.length;
    }
    return name;
}

pt_token pt_tokenizer_up_to(pt_tokenizer *tokens, const char *ending)
{
    const int length = (int)strlen(ending);
    pt_token name = {"", 0};
    for (pt_token word; pt_tokenizer_name_word(tokens, &word);) {
        name.text = name.length > 0 ? name.text : word.text;
        name.length = (int)(word.text - name.text) + word.length;
        if (word.length >= length &&
            pt_token_is((pt_token){word.text + word.length - length, length}, ending)) {
            break;
        }
    }
    return name;
}

pt_token pt_tokenizer_whole_rest(pt_tokenizer *tokens)
{
    const char *comment = tokens->comment;
    tokens->comment = NULL;
    const pt_token rest = pt_tokenizer_rest(tokens);
    tokens->comment = comment;
    return rest;
}

bool pt_tokenizer_next_line(pt_tokenizer *tokens)
{
    if (tokens->in_line) {
        pt_tokenizer_rest(tokens);
    }
    tokens->in_line = true;
    while (!tokens->failed && tokens->next < tokens->end) {
        if (find_word(tokens)) {
            return true;
        }
        skip_line_end(tokens);
    }
    return false;
}

bool pt_tokenizer_any_word(pt_tokenizer *tokens, pt_token *word)
{
    return (tokens->in_line && pt_tokenizer_word(tokens, word)) ||
           (pt_tokenizer_next_line(tokens) && pt_tokenizer_word(tokens, word));
}

pt_token pt_tokenizer_first_word(const uint8_t *bytes, size_t size, const char *comment)
{
    pt_error ignored;
    pt_tokenizer tokens = pt_tokenizer_open(bytes, size, comment, &ignored);
    pt_token word = {"", 0};
    pt_tokenizer_any_word(&tokens, &word);
    return word;
}

/* Takes a sign off the front of a word; true if it was a minus. */
static bool take_sign(pt_token *word)
{
    const bool negative = word->length > 0 && *word->text == '-';
    if (negative || (word->length > 0 && *word->text == '+')) {
        *word = (pt_token){word->text + 1, word->length - 1};
    }
    return negative;
}

static bool parse_int(pt_token word, int *number)
{
    const bool negative = take_sign(&word);
    int64_t value = 0;
    for (int i = 0; i < word.length; i++) {
        value = 10 * value + (word.text[i] - '0');
        if (!is_digit(word.text[i]) || value > INT_MAX) {
            return false;
        }
    }
    *number = (int)(negative ? -value : value);
    return word.length > 0;
}

static double times_power_of_ten(double value, int64_t exponent)
{
    static const double powers[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const int64_t size = exponent < 0 ? -exponent : exponent;
    for (int left = size < MAX_EXPONENT ? (int)size : MAX_EXPONENT; left > 0; left -= EXACT_POWERS) {
        const double power = powers[pt_min(left, EXACT_POWERS)];
        value = exponent < 0 ? value / power : value * power;
    }
    return value;
}

/* strtod would follow the locale and need a terminator. Eighteen digits are far more than a float holds. */
bool pt_token_to_float(pt_token word, float *number)
{
    const bool negative = take_sign(&word);
    int64_t digits = 0;
    int64_t exponent = 0;
    bool past_point = false;
    int at = 0;
    for (; at < word.length && (is_digit(word.text[at]) || (word.text[at] == '.' && !past_point)); at++) {
        if (word.text[at] == '.') {
            past_point = true;
        } else if (digits < INT64_MAX / 100) {
            digits = 10 * digits + (word.text[at] - '0');
            exponent -= past_point;
        } else {
            exponent += !past_point;
        }
    }
    int stated = 0;
    const bool whole =
        at == word.length || ((word.text[at] == 'e' || word.text[at] == 'E') &&
                              parse_int((pt_token){word.text + at + 1, word.length - at - 1}, &stated));
    const double value = times_power_of_ten((double)digits, exponent + stated);
    if (!whole || at == (int)past_point || value > (double)FLT_MAX * (1 + 1e-8)) {
        return false;
    }
    const float size = value < (double)FLT_MAX ? (float)value : FLT_MAX;
    *number = negative ? -size : size;
    return true;
}

static bool has_decimal_comma(pt_token word)
{
    const char *comma = memchr(word.text, ',', (size_t)word.length);
    return comma && comma + 1 < word.text + word.length && is_digit(comma[1]);
}

pt_status pt_tokenizer_float(pt_tokenizer *tokens, pt_token word, float *number)
{
    if (pt_token_to_float(word, number)) {
        return PT_OK;
    }
    pt_tokenizer_fail(tokens, "\"%.*s\" %s", PT_TOKEN_QUOTED(word),
                      has_decimal_comma(word) ? "has a decimal comma; write numbers with a point, as in 0.5"
                                              : "is not a finite number");
    return tokens->error->status;
}

pt_status pt_tokenizer_int(pt_tokenizer *tokens, pt_token word, int *number)
{
    if (parse_int(word, number)) {
        return PT_OK;
    }
    pt_tokenizer_fail(tokens, "\"%.*s\" is not a whole number up to %d", PT_TOKEN_QUOTED(word), INT_MAX);
    return tokens->error->status;
}

pt_token pt_tokenizer_required_word(pt_tokenizer *tokens)
{
    pt_token word = {"", 0};
    if (!pt_tokenizer_any_word(tokens, &word)) {
        pt_tokenizer_fail(tokens, "the file is cut short");
    }
    return word;
}

float pt_tokenizer_next_float(pt_tokenizer *tokens)
{
    float number = 0;
    return pt_tokenizer_float(tokens, pt_tokenizer_required_word(tokens), &number) == PT_OK ? number : 0;
}

int pt_tokenizer_next_int(pt_tokenizer *tokens, int min, int max, const char *what)
{
    int number = 0;
    if (pt_tokenizer_int(tokens, pt_tokenizer_required_word(tokens), &number) == PT_OK &&
        (number < min || number > max)) {
        pt_tokenizer_fail(tokens, "%s is %d, and must be from %d to %d", what, number, min, max);
    }
    return tokens->failed ? min : number;
}

int pt_tokenizer_floats(pt_tokenizer *tokens, float *numbers, int min, int max)
{
    int count = 0;
    for (pt_token word; pt_tokenizer_word(tokens, &word); count++) {
        if (count == max) {
            pt_tokenizer_fail(tokens, "it has more than %d numbers", max);
        } else {
            pt_tokenizer_float(tokens, word, &numbers[count]);
        }
    }
    if (count < min) {
        pt_tokenizer_fail(tokens, "it needs %d number%s, and has %d", min, min == 1 ? "" : "s", count);
    }
    return tokens->failed ? 0 : count;
}

bool pt_token_is(pt_token word, const char *keyword)
{
    for (int i = 0; i < word.length; i++) {
        const int character =
            word.text[i] >= 'A' && word.text[i] <= 'Z' ? word.text[i] - 'A' + 'a' : word.text[i];
        if (!keyword[i] || character != keyword[i]) {
            return false;
        }
    }
    return !keyword[word.length];
}

char *pt_token_name(pt_token word)
{
    return pt_text_printable_block(word.text, word.length);
}

char *pt_token_path(pt_token word)
{
    char *path = pt_block_create(&pt_bytes_type, word.length + 1);
    return path ? memcpy(path, word.text, (size_t)word.length) : NULL;
}
