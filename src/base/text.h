/* Parsing and matching text that comes from users and files. */
#ifndef PT_BASE_TEXT_H
#define PT_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/printable.h"

/* Fails for a name that is empty or not printable. */
pt_status pt_text_check_name(const char *name, pt_error *error);

/* The whole text must be one number. Numbers are decimal and finite, and fit a float. */
bool pt_text_to_number(const char *text, double *number);
bool pt_text_to_int(const char *text, int *number);

/* Reads up to `capacity` numbers with a separator between them. Returns how many, or 0 if the text is
 * anything else. */
int pt_text_to_numbers(const char *text, char separator, double *numbers, int capacity);

/* Two whole numbers with one of the `separators` between them, as in "800x600". */
bool pt_text_to_pair(const char *text, const char *separators, int *first, int *second);

/* A size in bytes, as in "10M", where k, M and G are powers of 1000. */
bool pt_text_to_bytes(const char *text, size_t *bytes);

/* A CSS colour name, "#rgb", "#rrggbb" or "rrggbb", as its three bytes. text_colour.c defines it. */
bool pt_text_to_colour(const char *text, unsigned char rgb[3]);

/* Ignores letter case. */
bool pt_text_ends_with(const char *text, const char *ending);

/* The length of a name without a number such as ".001" at its end. */
int pt_text_stem_length(const char *name);

/* Choice number `index` of choices such as "x|y|z". */
typedef struct pt_choice_name {
    char text[32];
} pt_choice_name;

pt_choice_name pt_text_choice_name(const char *choices, int index);

/* The index of the text among choices such as "x|y|z", ignoring letter case; -1 if it is none of them. */
int pt_text_choice(const char *text, const char *choices);

/* How a word contains the typed text, ignoring letter case. Better matches come later. text_match.c defines
 * this section. */
typedef enum pt_text_match {
    PT_MATCH_NONE,
    PT_MATCH_SUBSEQUENCE,
    PT_MATCH_SUBSTRING,
    PT_MATCH_PREFIX
} pt_text_match;

pt_text_match pt_text_match_of(const char *typed, const char *word);

/* Finds the name nearest to a mistyped one: start with {.typed = ...} and offer every candidate. */
typedef struct pt_suggestion {
    const char *typed;
    const char *nearest; /* borrowed from a candidate; NULL while none is near */
    int cost;
    char phrase[160];
} pt_suggestion;

void pt_suggestion_offer(pt_suggestion *suggestion, const char *candidate);

/* `; did you mean "NAME"?`, or the fallback if no name is near. Ends an error message. */
const char *pt_suggestion_phrase(pt_suggestion *suggestion, const char *fallback);

#endif
