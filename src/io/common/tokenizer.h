/* Lines and words of a text format, however the file was saved: any line ends, tabs, a byte-order mark, no
 * final newline. Numbers do not depend on the locale. The first failure is kept, with its line number, and
 * nothing more is read after it. */
#ifndef PT_IO_COMMON_TOKENIZER_H
#define PT_IO_COMMON_TOKENIZER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Text that is borrowed from the file, so it has no terminator. */
typedef struct pt_token {
    const char *text;
    int length;
} pt_token;

typedef struct pt_tokenizer {
    const char *next, *end;
    const char *comment; /* a word that starts with this hides the rest of its line; NULL for none */
    const char *marks;   /* characters that are words of their own; NULL for none */
    int line;            /* from 1 */
    bool in_line;        /* a line has been started */
    bool failed;
    pt_error *error;
} pt_tokenizer;

/* Whether the bytes look like UTF-16, with or without a byte-order mark. */
bool pt_bytes_are_utf16(const uint8_t *bytes, size_t size);

/* Fails at once for UTF-16. The size is within PT_MAX_FILE_BYTES. */
pt_tokenizer pt_tokenizer_open(const uint8_t *bytes, size_t size, const char *comment, pt_error *error);

/* The file's first word, or an empty token. A format is recognised by this word. */
pt_token pt_tokenizer_first_word(const uint8_t *bytes, size_t size, const char *comment);

/* Drops what is left of this line and goes to the next that has a word; false if there is none. A backslash
 * at the end of a line joins it to the next. */
bool pt_tokenizer_next_line(pt_tokenizer *tokens);

/* The next word on this line; false at the end of the line. */
bool pt_tokenizer_word(pt_tokenizer *tokens, pt_token *word);

/* The next word on this line or a later one; false at the end of the file. */
bool pt_tokenizer_any_word(pt_tokenizer *tokens, pt_token *word);

/* The rest of the line without a comment, as for a name with spaces. It may be empty. */
pt_token pt_tokenizer_rest(pt_tokenizer *tokens);

/* The rest of the line, including what looks like a comment, as in "Bone #1". */
pt_token pt_tokenizer_whole_rest(pt_tokenizer *tokens);

/* The rest of the line, without its quotes if it has any. Before a digit, as in "Material #25", # starts no
 * comment. */
pt_token pt_tokenizer_rest_as_name(pt_tokenizer *tokens);

/* One word, where # before a digit starts no comment; false at the end of the line. */
bool pt_tokenizer_name_word(pt_tokenizer *tokens, pt_token *word);

/* The text between double quotes. False, with nothing read, unless a quote comes next and closes on this
 * line. */
bool pt_tokenizer_quoted(pt_tokenizer *tokens, pt_token *text);

/* The words of a name, up to the first word with this ending, which is in lower case. */
pt_token pt_tokenizer_up_to(pt_tokenizer *tokens, const char *ending);

/* These functions cross lines, for a format in which lines do not matter. Each fails at the end of the file.
 */
pt_token pt_tokenizer_required_word(pt_tokenizer *tokens);
float pt_tokenizer_next_float(pt_tokenizer *tokens);
int pt_tokenizer_next_int(pt_tokenizer *tokens, int min, int max, const char *what);

/* Both functions accept the whole word or fail. Numbers are decimal and finite. */
pt_status pt_tokenizer_float(pt_tokenizer *tokens, pt_token word, float *number);
pt_status pt_tokenizer_int(pt_tokenizer *tokens, pt_token word, int *number);

/* Reads the rest of the line as `min` to `max` numbers, and returns how many; 0 on failure. */
int pt_tokenizer_floats(pt_tokenizer *tokens, float *numbers, int min, int max);

/* Keeps the first failure, with the line's number before the message. */
void pt_tokenizer_fail(pt_tokenizer *tokens, const char *format, ...) PT_PRINTF(2, 3);
void pt_tokenizer_fail_memory(pt_tokenizer *tokens);

/* False unless the whole word is a decimal, finite number. */
bool pt_token_to_float(pt_token word, float *number);

/* Ignores letter case. The keyword is in lower case. */
bool pt_token_is(pt_token word, const char *keyword);

/* A new block of the token's text, made printable. NULL if memory runs out. */
char *pt_token_name(pt_token word);

/* A new block of the token's bytes as they are, for finding a file. NULL if memory runs out. */
char *pt_token_path(pt_token word);

/* The arguments of "%.*s" that quote a word in a message. */
#define PT_TOKEN_QUOTED(word) ((word).length < 40 ? (word).length : 40), (word).text

#endif
