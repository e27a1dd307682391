/* How joints' names are written: where their words break, and how they tell left from right. */
#ifndef PT_RIG_SIDE_NAMES_H
#define PT_RIG_SIDE_NAMES_H

#include "base/buffer.h"

enum { PT_MAX_NAME_LETTERS = 96 };

/* A name's letters in lower case, with nothing between its words. */
typedef struct pt_name_words {
    char letters[PT_MAX_NAME_LETTERS + 1];
    bool breaks[PT_MAX_NAME_LETTERS + 1]; /* a word starts here, or the last one has ended */
    int length;
} pt_name_words;

/* A namespace, as in "mixamorig:Hips", is left out. */
pt_name_words pt_name_split(const char *name);

/* Whether these letters are a word, or its plural. It may be joined to its side, as in "Lhand". */
bool pt_name_words_contain(const pt_name_words *name, int at, int length);

/* 1 for left, -1 for right, or 0. `keyword_at` is where the word for the part of the body starts, or -1. */
int pt_name_words_side(const pt_name_words *name, int keyword_at);

/* Appends the name with its side changed, as "hand.R" for "hand.L" and "RightArm" for "LeftArm". False, with
 * nothing appended, if it tells of no side. It must write the name back, so unlike pt_name_words_side it
 * heeds letter case. */
bool pt_name_mirror(const char *name, pt_buffer *mirrored);

#endif
