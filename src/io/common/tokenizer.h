/* Lines and words of a text format, however the file was saved: any line ends, tabs, a byte-order mark, no
 * final newline. Numbers do not depend on the locale. The first failure is kept, with its line number, and
 * nothing more is read after it. */
#ifndef PT_IO_COMMON_TOKENIZER_H
#define PT_IO_COMMON_TOKENIZER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Borrowed from the file, so it has no terminator. */
typedef struct pt_token {
    const char *text;
    int length;
} pt_token;

typedef struct pt_tokenizer {
    const char *next, *end;
    const char *comment; /* a word that starts with this hides the rest of its line; NULL for none */
    const char *marks;   /* letters that are words of their own; NULL for none */
    int line;            /* from 1 */
    bool in_line;        /* a line has been started */
    bool failed;
    pt_error *error;
} pt_tokenizer;

/* Whether the bytes look like UTF-16, with or without a byte-order mark. */
bool pt_bytes_are_utf16(const uint8_t *bytes, size_t size);

/* Fails at once for UTF-16. The size is within PT_MAX_FILE_BYTES. */
pt_tokenizer pt_tokenizer_open(const uint8_t *bytes, size_t size, const char *comment, pt_error *error);

/* Empty if there is none. For telling a format by how it starts. */
pt_token pt_tokenizer_first_word(const uint8_t *bytes, size_t size, const char *comment);

/* Drops what is left of this line and goes to the next that has a word; false if there is none. A backslash
 * at the end of a line joins it to the next. */
bool pt_tokenizer_next_line(pt_tokenizer *tokens);

/* False at the end of the line. */
bool pt_tokenizer_word(pt_tokenizer *tokens, pt_token *word);

/* The next on this line or a later one; false at the end of the file. */
bool pt_tokenizer_any_word(pt_tokenizer *tokens, pt_token *word);

/* From the next word to the last of the line, as for a name with spaces. It may be empty. */
pt_token pt_tokenizer_rest(pt_tokenizer *tokens);

/* The same with what looks like a comment, as in "Bone #1". */
pt_token pt_tokenizer_whole_rest(pt_tokenizer *tokens);

/* The same without its quotes if it has them. Before a digit, as in "Material #25", # starts no comment. */
pt_token pt_tokenizer_rest_as_name(pt_tokenizer *tokens);

/* One word of such a name; false at the end of the line. */
bool pt_tokenizer_name_word(pt_tokenizer *tokens, pt_token *word);

/* What stands between double quotes. False, with nothing read, unless they come next and close on this line.
 */
bool pt_tokenizer_quoted(pt_tokenizer *tokens, pt_token *text);

/* Words of a name, up to the first with this ending, which is in lower case. */
pt_token pt_tokenizer_up_to(pt_tokenizer *tokens, const char *ending);

/* For a format in which lines do not matter. Each fails at the end of the file. */
pt_token pt_tokenizer_required_word(pt_tokenizer *tokens);
float pt_tokenizer_next_float(pt_tokenizer *tokens);
int pt_tokenizer_next_int(pt_tokenizer *tokens, int least, int most, const char *what);

/* Each accepts the whole word or fails. Numbers are decimal and finite. */
bool pt_tokenizer_float(pt_tokenizer *tokens, pt_token word, float *number);
bool pt_tokenizer_int(pt_tokenizer *tokens, pt_token word, int *number);

/* Reads the rest of the line as `least` to `most` numbers, and returns how many; 0 on failure. */
int pt_tokenizer_floats(pt_tokenizer *tokens, float *numbers, int least, int most);

/* The message gets the line's number in front. */
void pt_tokenizer_fail(pt_tokenizer *tokens, const char *format, ...) PT_PRINTF(2, 3);
void pt_tokenizer_fail_memory(pt_tokenizer *tokens);

/* Accepts the whole word, as a decimal and finite number, or nothing. */
bool pt_token_to_float(pt_token word, float *number);

/* Ignores letter case. The keyword is in lower case. */
bool pt_token_is(pt_token word, const char *keyword);

/* A block of its text, made printable. NULL if memory runs out. */
char *pt_token_name(pt_token word);

/* The same with its bytes as they are, to look a file up by. */
char *pt_token_path(pt_token word);

/* The arguments of "%.*s" that quote a word in a message. */
#define PT_TOKEN_QUOTED(word) ((word).length < 40 ? (word).length : 40), (word).text

#endif
