/* Compares printed text with the text that the manual shows. White space is ignored, numbers match within a
 * tolerance, and `...` in the pattern matches any text. */
#ifndef PATTERN_H
#define PATTERN_H

#include <ctype.h>
#include <math.h>

#include "pages.h"

/* The manual rounds numbers to three decimals or four significant digits. */
static const double ABSOLUTE_TOLERANCE = 0.002;
static const double RELATIVE_TOLERANCE = 0.0005;

/* A number, or any other single character. */
typedef struct token {
    const char *end;
    char character; /* '0' for a number, and '\0' at the end of the text */
    double number;
} token;

static inline const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\n");
}

static inline token read_token(const char *text)
{
    text = skip_space(text);
    if (!isdigit((unsigned char)text[*text == '-'])) {
        return (token){text + (*text != '\0'), *text, 0};
    }
    char *end = NULL;
    const double number = strtod(text, &end);
    return (token){end - (end[-1] == '.'), '0', number}; /* that dot ends a sentence or starts a wildcard */
}

/* Integers are counts, and must be equal. */
static inline bool tokens_match(token wanted, token got)
{
    const bool are_integers = wanted.number == floor(wanted.number) && got.number == floor(got.number);
    const double tolerance =
        are_integers ? 0 : fmax(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * fabs(wanted.number));
    return wanted.character == got.character && fabs(wanted.number - got.number) <= tolerance;
}

static inline bool matches_pattern(const char *pattern, const char *text)
{
    const char *after_wildcard = NULL; /* in the pattern, after the latest `...` */
    const char *wildcard_end = NULL;   /* in the text, after what that `...` matches so far */
    for (;;) {
        pattern = skip_space(pattern);
        const token wanted = read_token(pattern);
        const token got = read_token(text);
        if (starts_with(pattern, "...")) {
            pattern = after_wildcard = pattern + strlen("...");
            wildcard_end = text;
        } else if (tokens_match(wanted, got)) {
            if (got.character == '\0') {
                return true;
            }
            pattern = wanted.end;
            text = got.end;
        } else if (after_wildcard && *skip_space(wildcard_end) != '\0') {
            pattern = after_wildcard;
            text = wildcard_end = read_token(wildcard_end).end;
        } else {
            return false;
        }
    }
}

#endif
