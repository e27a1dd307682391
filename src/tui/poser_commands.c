/* The commands that need a screen. */
#include "base/clock.h"
#include "tui/state.h"

static pt_status play(const pt_call *call)
{
    pt_poser *poser = call->context;
    call->traits->only_views = true;
    if (!poser->playback.playing) {
        return pt_playback_start(&poser->playback, call->editor, pt_clock_now(), call->error);
    }
    pt_playback_stop(&poser->playback, call->editor);
    return PT_OK;
}

/* As it was typed, from one argument on. */
static const char *rest_of_line(const pt_call *call, int argument)
{
    return argument < call->count ? call->line + call->arguments[argument].offset : "";
}

static pt_status prompt(const pt_call *call)
{
    pt_poser *poser = call->context;
    pt_prompt_open(&poser->prompt, call->editor, rest_of_line(call, 0));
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

static pt_status toggle_bones(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->viewport.hides_bones = !poser->viewport.hides_bones;
    return PT_OK;
}

static pt_status gfx(const pt_call *call)
{
    pt_poser *poser = call->context;
    int choice = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_GFX_NAMES, &choice)) {
        return call->error->status;
    }
    poser->canvas.wanted.gfx = (pt_gfx)choice;
    return PT_OK;
}

static pt_status redraw(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->screen_is_spoilt = true;
    poser->viewport.framed_aspect = 0;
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
    {"play", "",
     "Play the current action in a loop, or stop. Playing drops unkeyed edits; undo brings them back.", play},
    {"prompt", "[TEXT...]", "Open the prompt, with this text in it.", prompt},
    {"type target", "", "Open the prompt with the target's coordinates, to be changed.", type_target},
    {"toggle bones", "", "Show the whole skeleton, or only the active chain.", toggle_bones},
    {"gfx", PT_GFX_NAMES, "Choose how the terminal shows the picture.", gfx},
    {"redraw", "", "Frame the character anew, and draw the whole screen again.", redraw},
    {"bind", "KEY [COMMAND...]", "Make a key run a command, or nothing.", bind},
    {"keys", "", "List the keys and the commands.", keys},
    {0},
};
