/* The commands that need a screen. */
#include <string.h>
#include <unistd.h>

#include "commands/constraint_options.h"
#include "commands/usage.h"
#include "tui/screen/text_row.h"
#include "tui/state.h"

/* As it was typed, from one argument on. */
static const char *rest_of_line(const pt_call *call, int argument)
{
    return argument < call->count ? call->line + call->arguments[argument].offset : "";
}

static pt_status prompt(const pt_call *call)
{
    pt_poser *poser = call->context;
    const bool quoted = call->count == 1 && call->arguments[0].quoted;
    pt_prompt_open(&poser->prompt, call->editor, quoted ? pt_call_text(call, 0) : rest_of_line(call, 0));
    return PT_OK;
}

/* The command that puts what the mode moves at a point, without the point. */
static void write_placing(const pt_editor *editor, const pt_ik_goal *goal, pt_buffer *line)
{
    if (editor->mode == PT_MODE_POSE) {
        pt_buffer_printf(line, goal->chain > 0 ? "ik . chain=%d" : "ik .", goal->chain);
    } else if (editor->mode == PT_MODE_EDIT) {
        pt_buffer_append_text(line, editor->grip == PT_GRIP_TAIL ? "bone tail ." : "bone head .");
    } else {
        pt_buffer_append_text(line, editor->mode == PT_MODE_OBJECT ? "object move" : "brush");
    }
}

static pt_status type_target(const pt_call *call)
{
    pt_poser *poser = call->context;
    pt_editor *editor = call->editor;
    const pt_skeleton *skeleton = pt_editor_shown_skeleton(editor, call->error);
    if (!skeleton || !pt_call_check_handle(call)) {
        return call->error->status;
    }
    editor->grip = editor->mode == PT_MODE_EDIT && editor->grip == PT_GRIP_BONE ? PT_GRIP_HEAD : editor->grip;
    const pt_ik_goal goal = pt_editor_handle(editor, skeleton);
    const pt_vec3 at = goal.target.position;
    const int decimals = pt_poser_decimals(poser) + 1;
    pt_buffer line = {0};
    write_placing(editor, &goal, &line);
    const float position[] = {at.x, at.y, at.z};
    for (int axis = 0; axis < 3; axis++) {
        pt_buffer_printf(&line, " %.*f", decimals, pt_without_minus_zero(position[axis], decimals));
    }
    pt_prompt_open(&poser->prompt, editor, pt_buffer_text(&line));
    pt_buffer_release(&line);
    return PT_OK;
}

static pt_status type_name(const pt_call *call)
{
    if (!pt_call_check_handle(call)) {
        return call->error->status;
    }
    pt_poser_type_name(call->context);
    return PT_OK;
}

static pt_status type_constraint(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    int place = 0;
    if (!pt_call_active_joint(call, &joint) ||
        !pt_call_constraint(call, joint, call->count ? pt_call_text(call, 0) : NULL, &place)) {
        return call->error->status;
    }
    const pt_constraint *constraint = &pt_editor_object(editor)->pose[joint].constraints[place];
    pt_buffer line = {0};
    pt_buffer_append_text(&line, "constraint set . ");
    pt_word_write(&line, constraint->name);
    pt_buffer_printf(&line, " influence=%g", (double)constraint->influence);
    pt_prompt_open(&poser->prompt, editor, pt_buffer_text(&line));
    pt_buffer_release(&line);
    return PT_OK;
}

static pt_status choose(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_command *command = pt_command_find_for_line(call->editor, rest_of_line(call, 0));
    pt_parameter first;
    if (!command || !pt_usage_next(&(pt_usage_reader){.rest = command->usage}, &first) ||
        !strchr(first.text, '|')) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "that takes a command that starts with a choice, as `bone parent` does");
    }
    pt_buffer menu = {0};
    char *rest = NULL;
    for (const char *word = strtok_r(first.text, "|", &rest); word; word = strtok_r(NULL, "|", &rest)) {
        pt_buffer_printf(&menu, "  %c: %s", word[0], word);
    }
    pt_report(&call->editor->hooks.notices, "%s?%s  Esc: no", command->name, pt_buffer_text(&menu));
    pt_buffer_release(&menu);
    poser->choosing = command;
    return PT_OK;
}

/* Opens the prompt with a command and a path. Unless one is known, it is that of no file which is there
 * already. */
static void offer_file(const pt_call *call, const char *command, const char *known, const char *stem,
                       const char *ending)
{
    pt_poser *poser = call->context;
    pt_buffer name = {0};
    pt_buffer line = {0};
    pt_buffer_printf(&name, "%s%s", known ? known : stem, known ? "" : ending);
    for (int number = 2; !known && access(pt_buffer_text(&name), F_OK) == 0; number++) {
        pt_buffer_clear(&name);
        pt_buffer_printf(&name, "%s-%d%s", stem, number, ending);
    }
    pt_buffer_printf(&line, "%s ", command);
    pt_word_write(&line, pt_buffer_text(&name));
    pt_prompt_open(&poser->prompt, call->editor, pt_buffer_text(&line));
    pt_buffer_release(&name);
    pt_buffer_release(&line);
}

static pt_status type_save(const pt_call *call)
{
    const char *known = pt_open_document_save_path(pt_editor_sync_open_document(call->editor));
    offer_file(call, "save", known, call->editor->document->objects[0].name, ".posetty");
    return PT_OK;
}

static pt_status type_render(const pt_call *call)
{
    offer_file(call, "render", NULL, "posetty", ".gif");
    return PT_OK;
}

static pt_status bind(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_mode_key chord = pt_mode_key_from_name(pt_call_text(call, 0));
    const pt_key key = chord.key;
    if (key == PT_KEY_NONE) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "no key is called \"%s\"; names look like q, Space, Ctrl-r, Shift-Left, F5 and edit:a",
                       pt_call_text(call, 0));
    }
    if (key == (PT_KEY_CTRL | 'c') || key == (PT_KEY_CTRL | 'z')) {
        return pt_fail(call->error, PT_BAD_INPUT, "Ctrl-c always quits, and Ctrl-z always suspends");
    }
    return pt_bindings_set(&poser->bindings, chord, rest_of_line(call, 1), call->error);
}

static pt_status keys(const pt_call *call)
{
    pt_poser *poser = call->context;
    pt_buffer text = {0};
    pt_poser_write_help(poser, &text);
    return pt_editor_print(call->editor, &text, call->error);
}

const pt_command pt_poser_commands[] = {
    {"prompt", "[TEXT...]", "Open the prompt, with this text in it.", prompt},
    {"type target", "", "Open the prompt with the target's coordinates, to be changed.", type_target},
    {"type name", "", "Open the prompt with the name of the active joint or object, to be changed.",
     type_name},
    {"type constraint", "[CONSTRAINT]", "Open the prompt to change a constraint of the active joint.",
     type_constraint},
    {"choose", "COMMAND...", "Ask for a command's first argument, which one key then gives.", choose},
    {"type save", "", "Open the prompt with a name to save under.", type_save},
    {"type render", "", "Open the prompt with a free name for a GIF.", type_render},
    {"bind", "KEY [COMMAND...]",
     "Make a key run a command, or nothing. A KEY such as edit:a is bound in that mode alone.", bind},
    {"tutorial", "[on|off]", "Start or leave a lesson of two minutes: select, drag, key, play and render.",
     pt_tutorial_command},
    {"help keys", "", "List the keys and the commands.", keys},
    {0},
};
