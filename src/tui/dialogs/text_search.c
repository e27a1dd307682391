#include "tui/dialogs/text_search.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* A piece of a longer text. */
typedef struct text_span {
    const char *start;
    size_t length;
} text_span;

/* The first word at or after `text`; empty if there is none. */
static text_span first_word(const char *text)
{
    text += strspn(text, " ");
    return (text_span){text, strcspn(text, " ")};
}

static text_span next_word(text_span word)
{
    return first_word(word.start + word.length);
}

/* A capital after a small letter starts a word, as in "LeftHand". */
static bool is_inside_word(const char *text, size_t offset)
{
    const unsigned char here = (unsigned char)text[offset];
    const unsigned char before = offset > 0 ? (unsigned char)text[offset - 1] : ' ';
    return isalnum(before) && isalnum(here) && !(islower(before) && isupper(here));
}

static bool matches_at(const char *text, size_t offset, text_span word)
{
    return !is_inside_word(text, offset) && strncasecmp(text + offset, word.start, word.length) == 0;
}

size_t pt_text_search_match_at(const char *text, size_t offset, const char *query)
{
    size_t longest = 0;
    for (text_span word = first_word(query); word.length > 0; word = next_word(word)) {
        longest = word.length > longest && matches_at(text, offset, word) ? word.length : longest;
    }
    return longest;
}

static bool holds_every_word(text_span entry, const char *query)
{
    for (text_span word = first_word(query); word.length > 0; word = next_word(word)) {
        size_t offset = 0;
        while (offset < entry.length && !matches_at(entry.start, offset, word)) {
            offset++;
        }
        if (offset == entry.length) {
            return false;
        }
    }
    return true;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static text_span entry_at(const char *line)
{
    const char *end = next_line(line);
    while (strspn(end, " ") > strspn(line, " ")) {
        end = next_line(end);
    }
    return (text_span){line, (size_t)(end - line)};
}

/* `by_first_line` picks the entries whose first line alone holds the query, or else all other matches. */
static void append_matches(const char *text, const char *query, bool by_first_line, pt_buffer *found)
{
    text_span heading = {text, 0}; /* until an entry under it has been found */
    while (*text) {
        if (*text != ' ') {
            const bool is_heading = *next_line(text) == ' ';
            heading = (text_span){text, is_heading ? (size_t)(next_line(text) - text) : 0};
            if (is_heading) {
                text += heading.length;
            }
        }
        const text_span entry = entry_at(text);
        const text_span first_line = {text, (size_t)(next_line(text) - text)};
        if (holds_every_word(entry, query) && holds_every_word(first_line, query) == by_first_line) {
            pt_buffer_append(found, heading.start, heading.length);
            pt_buffer_append(found, entry.start, entry.length);
            pt_buffer_append_text(found, entry.start[entry.length - 1] == '\n' ? "" : "\n");
            heading.length = 0;
        }
        text += entry.length;
    }
}

void pt_text_search_filter(const char *text, const char *query, pt_buffer *found)
{
    append_matches(text, query, true, found);
    append_matches(text, query, false, found);
}
