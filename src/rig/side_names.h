/* The one parser of left and right in bone names, and the splitting of names into words that it needs. */
#ifndef PT_RIG_SIDE_NAMES_H
#define PT_RIG_SIDE_NAMES_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/unused_name.h"

enum { PT_MAX_NAME_LETTERS = 96 };

/* A name's ASCII letters in lower case, with nothing between its words. */
typedef struct pt_name_words {
    const char *name; /* borrowed; starts after any namespace */
    char letters[PT_MAX_NAME_LETTERS + 1];
    bool breaks[PT_MAX_NAME_LETTERS + 1]; /* a word starts at this letter, or the last word has ended */
    int offsets[PT_MAX_NAME_LETTERS];     /* of each letter in `name` */
    int length;
    uint32_t letter_set; /* a bit for each letter that occurs, which rules out most keywords at once */
} pt_name_words;

/* A namespace, as in "mixamorig:Hips", is left out. */
pt_name_words pt_name_split(const char *name);

/* Whether `length` letters from `at` are a word or its plural. The word may follow its side, as in "Lhand".
 */
bool pt_name_words_contain(const pt_name_words *words, int at, int length);

/* The letter at which the name has the first of these keywords, each followed by a space; -1 if it has none.
 * A short keyword must be a whole word. */
int pt_name_words_find(const pt_name_words *name, const char *keywords);

/* 1 for left, -1 for right, or 0. `keyword_at` is the letter where the body part's word starts, or -1. */
int pt_name_words_side(const pt_name_words *words, int keyword_at);

/* pt_name_words_side for a name whose body part is not known. */
int pt_name_side(const char *name);

/* Appends the name with its side swapped, as "hand.R" for "hand.L" and "RightArm" for "LeftArm". False, with
 * nothing appended, if pt_name_side is 0. */
bool pt_name_mirror(const char *name, pt_buffer *mirrored);

/* pt_name_mirror, except that "rt" becomes "lf", and not "lt", if one of the other names has "lf". */
bool pt_name_mirror_among(const char *name, const pt_name_list *others, pt_buffer *mirrored);

#endif
