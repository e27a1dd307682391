/* Playback, and the keys of the timeline, which act on the selected strip in a mix and on the keyframe
 * elsewhere. */
#include "os/clock.h"
#include "tui/state.h"

static pt_status play(const pt_call *call)
{
    pt_poser *poser = call->context;
    call->undo->changes_view_only = true;
    if (!poser->playback.playing) {
        return pt_playback_start(&poser->playback, call->editor, pt_clock_now(), call->error);
    }
    pt_playback_stop(&poser->playback, call->editor);
    return PT_OK;
}

static pt_status playback(const pt_call *call)
{
    pt_playback *wanted = &((pt_poser *)call->context)->playback;
    int repeat = (int)wanted->repeat;
    double speed = wanted->speed;
    const char *speed_text = pt_call_option(call, "speed", NULL);
    if ((call->count > 0 && !pt_call_choice(call, pt_call_text(call, 0), PT_REPEAT_NAMES, &repeat)) ||
        (speed_text && !pt_call_number(call, speed_text, &speed))) {
        return call->error->status;
    }
    if (speed < 0.01 || speed > 100) {
        return pt_fail(call->error, PT_BAD_INPUT, "a speed is from 0.01 to 100");
    }
    wanted->repeat = (pt_repeat)repeat;
    wanted->speed = speed;
    wanted->backward = false;
    return PT_OK;
}

static const pt_strip *selected_strip(const pt_editor *editor)
{
    const int strip = pt_editor_selected_strip(editor);
    return strip < 0 ? NULL : &pt_editor_action(editor)->strips[strip];
}

/* The inner command makes its own undo step. */
static pt_status hand_on(const pt_call *call, const char *verb, const char *rest)
{
    char line[64];
    snprintf(line, sizeof line, "%s %s %s", selected_strip(call->editor) ? "strip" : "key", verb, rest);
    call->undo->manages_history = true;
    return pt_command_run(call->editor, line, call->error);
}

static pt_status timeline(const pt_call *call)
{
    int choice = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), "earlier|later|delete", &choice)) {
        return call->error->status;
    }
    return choice == 2 ? hand_on(call, "delete", "") : hand_on(call, "move", choice == 0 ? "-step" : "step");
}

static pt_status type_strip(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_strip *strip = selected_strip(call->editor);
    char line[256] = "strip add ";
    if (strip) {
        snprintf(line, sizeof line, "strip set start=%g speed=%g repeat=%g in=%g out=%g influence=%g ",
                 (double)strip->start, (double)strip->speed, (double)strip->repeat, (double)strip->blend_in,
                 (double)strip->blend_out, (double)strip->influence);
    }
    pt_prompt_open(&poser->prompt, call->editor, line);
    return PT_OK;
}

static pt_status toggle_timeline(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->panels.hides_timeline = !poser->panels.hides_timeline;
    return PT_OK;
}

static pt_status toggle_ghosts(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->viewport.shows_ghosts = !poser->viewport.shows_ghosts;
    pt_report(&call->editor->hooks.notices, poser->viewport.shows_ghosts
                                                ? "Ghosts: the key before in blue, and the one after in green"
                                                : "No ghosts");
    return PT_OK;
}

static pt_status toggle_path(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->viewport.shows_path = !poser->viewport.shows_path;
    pt_report(&call->editor->hooks.notices,
              poser->viewport.shows_path ? "Showing the active joint's path" : "No path");
    return PT_OK;
}

const pt_command pt_time_commands[] = {
    {"play", "", "Play the current action, or stop. Playing drops unkeyed edits; undo brings them back.",
     play},
    {"playback", "[" PT_REPEAT_NAMES "] [speed=FACTOR]",
     "Choose what playing does at the end, and how fast it goes.", playback},
    {"timeline", "earlier|later|delete",
     "Move by a frame, or delete: the selected strip of a mix, or else the key at this time.", timeline},
    {"type strip", "", "Open the prompt with the selected strip's settings, or to add one.", type_strip},
    {"toggle timeline", "", "Hide or show the timeline.", toggle_timeline},
    {"toggle ghosts", "", "Show the poses of the keys before and after.", toggle_ghosts},
    {"toggle path", "", "Show where the active joint goes in the action.", toggle_path},
    {0},
};
