#include "commands/words.h"

#include <stdlib.h>
#include <string.h>

#include "os/user_folders.h"

static const char BLANKS[] = " \t\r\n\v\f";

static bool ends_word(char letter)
{
    return !letter || strchr(BLANKS, letter);
}

/* Copies the word at *line to *out, with a terminator, and moves both past it. False if a quote stays open.
 */
static bool read_word(const char **line, char **out, pt_word *word)
{
    const char *next = *line;
    const size_t name_length = strspn(next, "abcdefghijklmnopqrstuvwxyz-ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    word->text = *out;
    word->name_length = next[name_length] == '=' ? (int)name_length : 0;
    bool inside = false;
    for (; inside ? *next != 0 : !ends_word(*next); next++) {
        if (*next == '"') {
            inside = !inside;
            word->quoted = true;
            continue;
        }
        next += inside && next[0] == '\\' && (next[1] == '"' || next[1] == '\\');
        *(*out)++ = *next;
    }
    *(*out)++ = 0;
    *line = next;
    return !inside;
}

pt_status pt_words_split(const char *line, pt_words *words, pt_error *error)
{
    const size_t length = strlen(line);
    *words = (pt_words){.list = calloc(length / 2 + 1, sizeof(pt_word)), .storage = malloc(length + 1)};
    if (!words->list || !words->storage) {
        return pt_fail_memory(error);
    }
    char *out = words->storage;
    for (const char *next = line + strspn(line, BLANKS); *next; next += strspn(next, BLANKS)) {
        if (*next == '#' && (words->count == 0 || ends_word(next[1]))) {
            break;
        }
        pt_word *word = &words->list[words->count++];
        word->offset = (size_t)(next - line);
        if (!read_word(&next, &out, word)) {
            return pt_fail(error, PT_BAD_INPUT, "a quote is not closed in %s", line + word->offset);
        }
    }
    return PT_OK;
}

void pt_words_release(pt_words *words)
{
    free(words->list);
    free(words->storage);
    pt_buffer_release(&words->expanded);
    *words = (pt_words){0};
}

pt_status pt_words_expand_home(pt_words *words, pt_word *word, pt_error *error)
{
    const size_t value_at = word->name_length ? (size_t)word->name_length + 1 : 0;
    if (word->text[value_at] != '~' || words->expanded.size > 0) {
        return PT_OK;
    }
    pt_buffer_append(&words->expanded, word->text, value_at);
    pt_path_expand_home(word->text + value_at, &words->expanded);
    word->text = pt_buffer_text(&words->expanded);
    return pt_buffer_check(&words->expanded, error);
}

void pt_word_write(pt_buffer *line, const char *text)
{
    const bool is_plain = *text && !strpbrk(text, BLANKS) && !strpbrk(text, "\"#=");
    (is_plain ? pt_buffer_append_text : pt_word_quote)(line, text);
}

void pt_word_quote(pt_buffer *line, const char *text)
{
    pt_buffer_append_text(line, "\"");
    for (; *text; text++) {
        pt_buffer_append_text(line, *text == '"' || *text == '\\' ? "\\" : "");
        pt_buffer_append(line, text, 1);
    }
    pt_buffer_append_text(line, "\"");
}
