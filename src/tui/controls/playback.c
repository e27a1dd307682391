#include "tui/controls/playback.h"

#include "editor/unkeyed_edits.h"
#include "eval/assign_actions.h"
#include "eval/cycle.h"
#include "os/clock.h"

static const double FRAMES_PER_SECOND = 30;
static const double SCRUB_PAUSE = 1; /* seconds */

pt_status pt_playback_start(pt_playback *playback, pt_editor *editor, double now, pt_error *error)
{
    const bool has_no_action = pt_editor_object(editor)->action == PT_NO_ACTION &&
                               pt_document_end(editor->document) == 0 &&
                               pt_count(editor->document->actions) > 0;
    if (has_no_action && pt_object_has_edits(pt_editor_object(editor))) {
        return pt_fail(error, PT_BAD_INPUT,
                       "this pose has no keyframes to play; `key` starts some, `action` picks a clip");
    }
    if (has_no_action &&
        (pt_document_play(&editor->document, editor->selection.object,
                          pt_actions_first_moving(editor->document->actions), error) != PT_OK ||
         pt_editor_assign_pending_to_action(editor, error) != PT_OK)) {
        return error->status;
    }
    const float end = pt_document_end(editor->document);
    if (end <= 0) {
        return pt_fail(error, PT_BAD_INPUT, "nothing to play: that takes two keyframes, at different times");
    }
    if (pt_editor_discard_unkeyed_edits(editor, error) != PT_OK) {
        return error->status;
    }
    if (pt_ik_rig_pin_count(pt_object_ik_rig(pt_editor_object(editor))) > 0) {
        pt_report(&editor->hooks.notices,
                  "Pins hold while it plays; `unpin` lets the keyframes move those joints");
    }
    editor->tools.mode = editor->tools.mode == PT_MODE_EDIT ? PT_MODE_POSE : editor->tools.mode;
    *playback = (pt_playback){
        .repeat = playback->repeat,
        .speed = playback->speed,
        .playing = true,
        .last_tick = now,
        .return_time = editor->time > end ? editor->time : -1,
    };
    editor->time = editor->time < end ? editor->time : 0;
    return PT_OK;
}

void pt_playback_stop(pt_playback *playback, pt_editor *editor)
{
    if (playback->playing && playback->return_time >= 0 && !pt_object_has_edits(pt_editor_object(editor))) {
        editor->time = playback->return_time;
    }
    playback->playing = false;
}

void pt_playback_scrub(pt_playback *playback, pt_editor *editor, float fraction, double now)
{
    editor->time = pt_clampf(fraction, 0, 1) * pt_document_end(editor->document);
    playback->last_tick = now + SCRUB_PAUSE;
    playback->return_time = -1;
}

void pt_playback_tick(pt_playback *playback, pt_editor *editor, double now)
{
    const double end = (double)pt_document_end(editor->document);
    playback->playing &= end > 0 && editor->tools.mode != PT_MODE_EDIT;
    if (!playback->playing || now <= playback->last_tick) {
        return;
    }
    /* Ping-pong is a period of twice the length, whose second half plays backward. */
    const double phase = playback->backward ? 2 * end - (double)editor->time : (double)editor->time;
    const double reached = phase + (now - playback->last_tick) * playback->speed;
    const double period = playback->repeat == PT_REPEAT_PING_PONG ? 2 * end : end;
    const double start = reached >= end && playback->repeat == PT_REPEAT_LOOP
                             ? (double)pt_document_lead_in(editor->document)
                             : 0;
    const double within = start + fmod(reached - start, period - start);
    playback->last_tick = now;
    playback->backward = within > end;
    playback->playing = playback->repeat != PT_REPEAT_ONCE || reached < end;
    editor->time = (float)(playback->playing ? fmin(within, 2 * end - within) : end);
}

double pt_playback_next_tick(const pt_playback *playback)
{
    return playback->playing ? playback->last_tick + 1 / FRAMES_PER_SECOND : (double)INFINITY;
}

static pt_status play(const pt_call *call)
{
    pt_playback *playback = call->context;
    call->undo->changes_view_only = true;
    if (!playback->playing) {
        return pt_playback_start(playback, call->editor, pt_clock_now(), call->error);
    }
    pt_playback_stop(playback, call->editor);
    return PT_OK;
}

static pt_status configure(const pt_call *call)
{
    pt_playback *playback = call->context;
    int repeat = (int)playback->repeat;
    double speed = playback->speed;
    const char *speed_text = pt_call_option(call, "speed", NULL);
    if ((pt_call_choice_argument(call, 0, PT_REPEAT_NAMES, &repeat) != PT_OK) ||
        (speed_text && pt_call_number(call, speed_text, &speed) != PT_OK)) {
        return call->error->status;
    }
    if (speed < 0.01 || speed > 100) {
        return pt_fail(call->error, PT_BAD_INPUT, "a speed is from 0.01 to 100");
    }
    playback->repeat = (pt_repeat)repeat;
    playback->speed = speed;
    playback->backward = false;
    return PT_OK;
}

const pt_command pt_playback_commands[] = {
    {"play", "", "Play or stop the current action. Playing discards unkeyed edits; undo restores them.",
     play},
    {"playback", "[" PT_REPEAT_NAMES "] [speed=FACTOR]",
     "Set the playback speed, and what happens at the end of the action.", configure},
    {0},
};
