/* A line of the command language, cut into words. */
#ifndef PT_COMMANDS_WORDS_H
#define PT_COMMANDS_WORDS_H

#include "base/buffer.h"

typedef struct pt_word {
    const char *text; /* with its quotes and escapes resolved */
    bool quoted;      /* in any part, so that it can only be a name */
    int name_length;  /* of the NAME in an unquoted "NAME=", which makes it an option; else 0 */
    size_t offset;    /* of its first byte in the line */
} pt_word;

typedef struct pt_words {
    int count;
    pt_word *list;
    char *storage;
    pt_buffer expanded; /* the text of a word that pt_words_expand_home has changed */
} pt_words;

/* Stops at a comment. The caller releases the words, also on failure. */
pt_status pt_words_split(const char *line, pt_words *words, pt_error *error);
void pt_words_release(pt_words *words);

/* Expands a leading "~/" in one of the words, or in the value of an option. Only one word of a line can be
 * expanded. */
pt_status pt_words_expand_home(pt_words *words, pt_word *word, pt_error *error);

/* Appends the text as one word, in quotes if it needs them. */
void pt_word_write(pt_buffer *line, const char *text);

/* Appends the text in quotes, so that it cannot be taken for the second word of a command. */
void pt_word_quote(pt_buffer *line, const char *text);

#endif
