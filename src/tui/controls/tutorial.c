#include "tui/controls/tutorial.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "commands/usage.h"
#include "os/user_folders.h"

typedef struct lesson {
    const char *title;
    const char *text;        /* {LINE} stands for the key that runs that line; the result fits 80 columns */
    const char *commands[3]; /* any of which completes the lesson */
    bool needs_edit;         /* the command must also have made an undo step */
} lesson;

static const lesson LESSONS[] = {
    {"Select",
     "Press {next handle} to go to the next hand, foot or head, or click a joint.",
     {"next handle", "next joint", "select"},
     false},
    {"Drag",
     "Hold {nudge x step}, {nudge y step} or {nudge z step} to drag it along X, Y or Z, and {nudge x -step}, "
     "{nudge y -step} or {nudge z -step} to drag it back.",
     {"nudge", "slide", "ik"},
     true},
    {"Key",
     "Press {key advance=0.5} to store the pose as a keyframe and move on half a second.",
     {"key"},
     false},
    {"Drag again",
     "Pose again. A count repeats a key: try 12{nudge z step}. {swivel step} swings an elbow, {undo} undoes.",
     {"nudge", "slide", "ik"},
     true},
    {"Key again", "Press {key advance=0.5} to store this pose too.", {"key"}, false},
    {"Play", "Press {play} to play the animation between the two poses.", {"play"}, false},
    {"Render",
     "{play} stops it. Press {type render} and then Enter, to write the animation as a GIF.",
     {"render"},
     false},
    {"Done",
     "{type save} saves, {help keys} shows the keys, and :q quits. {tutorial} closes this.",
     {NULL},
     false},
};

enum { LAST_LESSON = PT_COUNT_OF(LESSONS) - 1 };

static void begin_lesson(pt_tutorial *tutorial, const pt_editor *editor, int index)
{
    *tutorial = (pt_tutorial){.is_on = true, .lesson = index, .undo_steps_before = editor->history.recorded};
}

static pt_status toggle_tutorial(const pt_call *call)
{
    pt_tutorial *tutorial = call->context;
    int starts = !tutorial->is_on;
    if (pt_call_choice_argument(call, 0, "off|on", &starts) != PT_OK) {
        return call->error->status;
    }
    if (starts && call->editor->tools.mode != PT_MODE_POSE) {
        return pt_fail(call->error, PT_BAD_INPUT, "the tutorial is about posing; `mode pose` goes there");
    }
    begin_lesson(tutorial, call->editor, 0);
    tutorial->is_on = starts;
    return PT_OK;
}

/* An empty file remembers the first start. Where it cannot be written, the offer just comes again. */
void pt_tutorial_offer(pt_tutorial *tutorial)
{
    pt_buffer path = {0};
    pt_state_folder(&path);
    pt_buffer_append_text(&path, ".greeted");
    const char *name = pt_buffer_text(&path);
    const bool is_first = !path.failed && access(name, F_OK) != 0;
    pt_error ignored;
    if (is_first && pt_state_folder_make(&ignored) == PT_OK) {
        /* The marker is not synced, since that would delay the first picture. */
        const int marker = open(name, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        if (marker >= 0) {
            close(marker);
        }
    }
    tutorial->is_offered = is_first && !tutorial->is_on;
    pt_buffer_release(&path);
}

void pt_tutorial_advance(pt_tutorial *tutorial, const pt_command_table *commands, const pt_editor *editor,
                         const char *line)
{
    const lesson *current = &LESSONS[tutorial->lesson];
    const pt_command *command = tutorial->is_on ? pt_command_find_for_line(commands, line) : NULL;
    const bool has_edited = editor->history.recorded != tutorial->undo_steps_before;
    for (int i = 0; command && i < PT_COUNT_OF(current->commands) && current->commands[i]; i++) {
        if (strcmp(command->name, current->commands[i]) == 0 && (has_edited || !current->needs_edit)) {
            begin_lesson(tutorial, editor, tutorial->lesson + 1);
            return;
        }
    }
}

/* A line that has no key is shown as it would be typed. */
static void fill_in_keys(const pt_key_binding *bindings, const char *text, pt_buffer *filled)
{
    for (const char *brace; (brace = strchr(text, '{')); text = strchr(brace, '}') + 1) {
        char line[64];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(brace + 1, "}"), brace + 1);
        const pt_key key = pt_bindings_key(bindings, PT_MODE_POSE, line);
        pt_buffer_append(filled, text, (size_t)(brace - text));
        if (key == PT_KEY_NONE) {
            pt_buffer_printf(filled, ":%s", line);
        } else {
            pt_buffer_append_text(filled, pt_key_to_name(key).text);
        }
    }
    pt_buffer_append_text(filled, text);
}

void pt_tutorial_write_lesson(const pt_tutorial *tutorial, const pt_key_binding *bindings, pt_buffer *heading,
                              pt_buffer *instructions)
{
    const lesson *current = &LESSONS[tutorial->lesson];
    if (tutorial->lesson < LAST_LESSON) {
        pt_buffer_printf(heading, "Tutorial %d of %d: %s", tutorial->lesson + 1, LAST_LESSON, current->title);
        fill_in_keys(bindings, "   ({tutorial} leaves)", heading);
    } else {
        pt_buffer_printf(heading, "Tutorial: %s", current->title);
    }
    fill_in_keys(bindings, current->text, instructions);
}

const pt_command pt_tutorial_commands[] = {
    {"tutorial", "[on|off]",
     "Start or stop the two-minute tutorial. It teaches selecting, dragging, keying, playing and rendering.",
     toggle_tutorial},
    {0},
};
