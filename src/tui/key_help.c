/* The page behind '?': the keys as they are bound now, under what their commands do. */
#include <string.h>

#include "command/usage.h"
#include "tui/state.h"

enum { KEY_COLUMNS = 16, ENTRY_COLUMNS = 38 };

static const char INTRODUCTION[] =
    "Choose a joint with Tab, and move it along X, Y and Z with q, w and e; Q, W and E move it back. Press a "
    "to keep "
    "the pose as a keyframe, pose again, press a again, and p plays. Then r writes a GIF, Ctrl-s saves, and "
    ":q quits. The mouse drags a joint, or else orbits, and its wheel zooms. To rig, ` edits the bones at "
    "rest, \\ places objects and % paints weights; a key written as edit:a works in that mode alone.\n";

static bool is_first_with_its_line(const pt_key_binding *bindings, int index)
{
    int first = 0;
    while (strcmp(bindings[first].line, bindings[index].line) != 0) {
        first++;
    }
    return first == index;
}

/* All the keys of one line, then the line. Returns the columns that it took. */
static int write_entry(const pt_key_binding *bindings, const char *line, pt_buffer *text)
{
    int width = 0;
    for (int i = 0; i < pt_count(bindings); i++) {
        if (strcmp(bindings[i].line, line) == 0) {
            const pt_chord_name name = pt_chord_to_name(bindings[i].chord);
            pt_buffer_printf(text, "%s ", name.text);
            width += pt_screen_text_width(name.text, SIZE_MAX) + 1;
        }
    }
    pt_buffer_printf(text, "%*s%s", pt_max(KEY_COLUMNS - width, 0), "", line);
    return pt_max(width, KEY_COLUMNS) + pt_screen_text_width(line, SIZE_MAX);
}

/* What a command does, and under that the keys that run it; nothing if none does. */
static void write_keys(const pt_poser *poser, const pt_command *command, pt_buffer *text)
{
    const pt_key_binding *bindings = poser->bindings;
    int column = -1;
    for (int i = 0; i < pt_count(bindings); i++) {
        const char *line = bindings[i].line;
        if (!is_first_with_its_line(bindings, i) || pt_command_of_line(poser->editor, line) != command) {
            continue;
        }
        if (column < 0) {
            pt_buffer_printf(text, "\n%.*s", (int)strcspn(command->summary, ".;"), command->summary);
        }
        const int start = pt_divide_up(pt_max(column, 0) + 1, ENTRY_COLUMNS) * ENTRY_COLUMNS;
        const bool fits = column >= 0 && start + pt_max(KEY_COLUMNS + (int)strlen(line), ENTRY_COLUMNS - 2) <=
                                             poser->screen.columns - 4;
        pt_buffer_printf(text, "%s%*s", fits ? "" : "\n  ", fits ? start - column : 0, "");
        column = (fits ? start : 0) + write_entry(bindings, line, text);
    }
}

void pt_poser_write_help(const pt_poser *poser, pt_buffer *text)
{
    pt_buffer_append_text(text, INTRODUCTION);
    for (int i = 0; i < poser->editor->group_count; i++) {
        for (const pt_command *command = poser->editor->groups[i].commands; command->name; command++) {
            write_keys(poser, command, text);
        }
    }
    pt_buffer_append_text(
        text, "\n\nEach key runs one of the commands below. Type any after a colon; Tab completes it.\n\n");
    pt_error ignored;
    pt_command_help(poser->editor, NULL, text, &ignored);
}
