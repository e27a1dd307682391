/* Many exporters print XML by hand, and the programs that read their files forgive what a strict parser does
 * not: a bare "&" or "<" in a name, control characters, "--" in a comment, bytes that are not UTF-8. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "io/collada/xml.h"

typedef struct xml_repairer {
    const char *at, *end;
    bool is_utf8;
    bool in_tag;
    char quote; /* that opened the attribute's value, or 0 */
    pt_buffer *out;
} xml_repairer;

static bool starts_with(const xml_repairer *state, const char *start)
{
    return (size_t)(state->end - state->at) >= strlen(start) && memcmp(state->at, start, strlen(start)) == 0;
}

static const char *find_after(const xml_repairer *state, const char *mark)
{
    const char *found = memmem(state->at, (size_t)(state->end - state->at), mark, strlen(mark));
    return found ? found + strlen(mark) : state->end;
}

static void copy_up_to(xml_repairer *state, const char *end)
{
    pt_buffer_append(state->out, state->at, (size_t)(end - state->at));
    state->at = end;
}

static void copy_only_newlines(xml_repairer *state, const char *end)
{
    for (; state->at < end; state->at++) {
        pt_buffer_append(state->out, state->at, *state->at == '\n');
    }
}

/* The XML declaration is kept only if it names an encoding other than Unicode's: .NET writes "utf-16"
 * above UTF-8. */
static void read_declaration(xml_repairer *state)
{
    static const char KEY[] = "encoding=";
    const char *start = memchr(state->at, '<', (size_t)(state->end - state->at));
    xml_repairer declaration = {.at = start ? start : state->end, .end = state->end};
    if (!starts_with(&declaration, "<?xml")) {
        copy_only_newlines(state, declaration.at);
        return;
    }
    declaration.end = find_after(&declaration, "?>");
    const char *value = find_after(&declaration, KEY);
    state->is_utf8 = declaration.end - value < 4 || strncasecmp(value + 1, "utf", 3) == 0;
    if (!state->is_utf8) {
        pt_buffer_append(state->out, declaration.at, (size_t)(declaration.end - declaration.at));
    }
    copy_only_newlines(state, declaration.end);
}

/* A file's own entities are never expanded. */
static bool starts_reference(const xml_repairer *state)
{
    return starts_with(state, "&amp;") || starts_with(state, "&lt;") || starts_with(state, "&gt;") ||
           starts_with(state, "&quot;") || starts_with(state, "&apos;") || starts_with(state, "&#");
}

/* A stray byte is written as in a URL, so a picture's name still leads to its file. */
static void repair_character(xml_repairer *state)
{
    char character[5] = "";
    memcpy(character, state->at, (size_t)(state->end - state->at < 4 ? state->end - state->at : 4));
    const int length = state->is_utf8 ? pt_text_printable_length(character) : 1;
    if (length > 0) {
        copy_up_to(state, state->at + length);
    } else {
        pt_buffer_printf(state->out, "%%%02X", (unsigned char)*state->at++);
    }
}

static void repair_ascii(xml_repairer *state)
{
    const char letter = *state->at;
    if (letter == '&' && !starts_reference(state)) {
        pt_buffer_append_text(state->out, "&amp;");
    } else if (letter == '<' && state->quote) {
        pt_buffer_append_text(state->out, "&lt;");
    } else {
        pt_buffer_append(state->out, letter > 0 && letter < ' ' && letter != '\n' ? " " : state->at, 1);
    }
    if (state->quote) {
        state->quote = (char)(letter == state->quote ? 0 : state->quote);
    } else if (letter == '<' || letter == '>') {
        state->in_tag = letter == '<';
    } else if (state->in_tag && (letter == '"' || letter == '\'')) {
        state->quote = letter;
    }
    state->at++;
}

static bool is_plain(unsigned char letter)
{
    return letter >= ' ' && letter < 0x80 && letter != '<' && letter != '>' && letter != '&' &&
           letter != '"' && letter != '\'';
}

void pt_xml_repair(const char *text, const char *end, pt_buffer *repaired)
{
    xml_repairer state = {text, end, .is_utf8 = true, .out = repaired};
    read_declaration(&state);
    while (state.at < end) {
        const char *plain = state.at;
        while (plain < end && is_plain((unsigned char)*plain)) {
            plain++;
        }
        if (plain > state.at) {
            copy_up_to(&state, plain);
        } else if (!state.in_tag && starts_with(&state, "<!--")) {
            copy_only_newlines(&state, find_after(&state, "-->"));
        } else if (!state.in_tag && starts_with(&state, "<![CDATA[")) {
            copy_up_to(&state, find_after(&state, "]]>"));
        } else if ((unsigned char)*state.at >= 0x80) {
            repair_character(&state);
        } else {
            repair_ascii(&state);
        }
    }
}
