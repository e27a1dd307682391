/* The commands that need a screen. */
#include <unistd.h>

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

static pt_status type_target(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor, call->error);
    int joint = PT_NO_BONE;
    if (!skeleton || !pt_call_active_joint(call, &joint)) {
        return call->error->status;
    }
    const pt_ik_goal goal = pt_drag_goal(call->editor, skeleton, joint);
    const pt_vec3 at = goal.target.position;
    const int decimals = pt_poser_decimals(poser) + 1;
    char chain[32] = "";
    if (goal.chain > 0) {
        snprintf(chain, sizeof chain, " chain=%d", goal.chain);
    }
    char line[256];
    snprintf(line, sizeof line, "ik .%s %.*f %.*f %.*f", chain, decimals, (double)at.x, decimals,
             (double)at.y, decimals, (double)at.z);
    pt_prompt_open(&poser->prompt, call->editor, line);
    return PT_OK;
}

static pt_status type_save(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_editor *editor = call->editor;
    pt_buffer name = {0};
    pt_buffer line = {0};
    const char *known = pt_draft_save_path(pt_editor_draft(call->editor));
    pt_buffer_append_text(&name, known ? known : "");

    /* A new name is never that of a file which is there already. */
    for (int number = 1; !known && (number == 1 || access(pt_buffer_text(&name), F_OK) == 0); number++) {
        pt_buffer_clear(&name);
        pt_buffer_printf(&name, number == 1 ? "%s.posetty" : "%s-%d.posetty", pt_editor_object(editor)->name,
                         number);
    }
    pt_buffer_append_text(&line, "save ");
    pt_word_write(&line, pt_buffer_text(&name));
    pt_prompt_open(&poser->prompt, editor, pt_buffer_text(&line));
    pt_buffer_release(&name);
    pt_buffer_release(&line);
    return PT_OK;
}

static pt_status bind(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_key key = pt_key_from_name(pt_call_text(call, 0));
    if (key == PT_KEY_NONE) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "no key is called \"%s\"; names look like q, Space, Ctrl-r, Shift-Left and F5",
                       pt_call_text(call, 0));
    }
    if (key == (PT_KEY_CTRL | 'c') || key == (PT_KEY_CTRL | 'z')) {
        return pt_fail(call->error, PT_BAD_INPUT, "Ctrl-c always quits, and Ctrl-z always suspends");
    }
    return pt_bindings_set(&poser->bindings, key, rest_of_line(call, 1), call->error);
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
    {"type save", "", "Open the prompt with a name to save under.", type_save},
    {"bind", "KEY [COMMAND...]", "Make a key run a command, or nothing.", bind},
    {"help keys", "", "List the keys and the commands.", keys},
    {0},
};
