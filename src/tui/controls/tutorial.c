/* The tutorial: two rows that say what to do next. Every key keeps its meaning meanwhile. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "commands/usage.h"
#include "os/user_folders.h"
#include "tui/screen/theme.h"
#include "tui/state.h"

typedef struct lesson {
    const char *title;
    const char *text; /* {LINE} stands for the key that runs that line; so filled, it fits 80 columns */
    const char *commands[3]; /* that end it */
    bool needs_edit;         /* as well: the command made an undo step */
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
     "When you like the pose, press {key advance=0.5}. That keeps it, and steps on half a second.",
     {"key"},
     false},
    {"Drag again",
     "Make a second pose. {swivel step} swings the elbow or knee, {camera 90 0} shows the side, {undo} "
     "undoes.",
     {"nudge", "slide", "ik"},
     true},
    {"Key again", "Press {key advance=0.5} to keep this pose too.", {"key"}, false},
    {"Play", "Press {play} to play from the one pose to the other.", {"play"}, false},
    {"Render",
     "{play} stops it. Press {type render} and then Enter, to write the animation as a GIF.",
     {"render"},
     false},
    {"Done",
     "{type save} saves, {help keys} lists every key, and :q quits. {tutorial} closes this.",
     {NULL},
     false},
};

enum { LAST_LESSON = PT_COUNT_OF(LESSONS) - 1 };

static void begin_lesson(pt_poser *poser, int index)
{
    poser->tutorial =
        (pt_tutorial){.is_on = true, .lesson = index, .steps_before = poser->editor->history.recorded};
}

pt_status pt_tutorial_command(const pt_call *call)
{
    pt_poser *poser = call->context;
    int starts = !poser->tutorial.is_on;
    if (call->count > 0 && !pt_call_choice(call, pt_call_text(call, 0), "off|on", &starts)) {
        return call->error->status;
    }
    if (starts && call->editor->mode != PT_MODE_POSE) {
        return pt_fail(call->error, PT_BAD_INPUT, "the tutorial is about posing; `mode pose` goes there");
    }
    begin_lesson(poser, 0);
    poser->tutorial.is_on = starts;
    return PT_OK;
}

/* An empty file remembers the first start. Where it cannot be written, the offer just comes again. */
void pt_poser_offer_tutorial(pt_poser *poser)
{
    pt_buffer path = {0};
    pt_state_folder(&path);
    pt_buffer_append_text(&path, ".greeted");
    const char *name = pt_buffer_text(&path);
    const bool is_first = !path.failed && access(name, F_OK) != 0;
    pt_error ignored;
    if (is_first && pt_state_folder_make(&ignored) == PT_OK) {
        /* It is not synced, since the first picture would wait for that. */
        const int marker = open(name, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        if (marker >= 0) {
            close(marker);
        }
    }
    poser->tutorial.is_offered = is_first && !poser->tutorial.is_on;
    pt_buffer_release(&path);
}

void pt_poser_advance_tutorial(pt_poser *poser, const char *line)
{
    const lesson *now = &LESSONS[poser->tutorial.lesson];
    const pt_command *command = poser->tutorial.is_on ? pt_command_find_for_line(poser->editor, line) : NULL;
    const bool has_edited = poser->editor->history.recorded != poser->tutorial.steps_before;
    for (int i = 0; command && i < PT_COUNT_OF(now->commands) && now->commands[i]; i++) {
        if (strcmp(command->name, now->commands[i]) == 0 && (has_edited || !now->needs_edit)) {
            begin_lesson(poser, poser->tutorial.lesson + 1);
            return;
        }
    }
}

/* A line that has no key is shown as it would be typed. */
static void fill_in_keys(const pt_poser *poser, const char *text, pt_buffer *filled)
{
    for (const char *brace; (brace = strchr(text, '{')); text = strchr(brace, '}') + 1) {
        char line[64];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(brace + 1, "}"), brace + 1);
        const pt_key key = pt_bindings_key(poser->bindings, PT_MODE_POSE, line);
        pt_buffer_append(filled, text, (size_t)(brace - text));
        if (key == PT_KEY_NONE) {
            pt_buffer_printf(filled, ":%s", line);
        } else {
            pt_buffer_append_text(filled, pt_key_to_name(key).text);
        }
    }
    pt_buffer_append_text(filled, text);
}

void pt_poser_draw_tutorial(const pt_poser *poser, pt_area area)
{
    if (area.rows < 2) {
        return;
    }
    const int index = poser->tutorial.lesson;
    pt_buffer rows[2] = {{0}, {0}};
    if (index < LAST_LESSON) {
        pt_buffer_printf(&rows[0], " Tutorial %d of %d: %s", index + 1, LAST_LESSON, LESSONS[index].title);
        fill_in_keys(poser, "   ({tutorial} leaves)", &rows[0]);
    } else {
        pt_buffer_printf(&rows[0], " Tutorial: %s", LESSONS[index].title);
    }
    pt_buffer_append_text(&rows[1], " ");
    fill_in_keys(poser, LESSONS[index].text, &rows[1]);
    for (int i = 0; i < 2; i++) {
        const pt_area row = pt_area_row(area, i);
        pt_text_style style = PT_STYLE_MODE;
        style.bold = i == 0;
        pt_screen_fill(&poser->screen, row, style);
        pt_screen_put_text(&poser->screen, row, style, pt_buffer_text(&rows[i]));
        pt_buffer_release(&rows[i]);
    }
}
