#include "tui/controls/playback.h"

#include "commands/time_arguments.h"
#include "editor/keys/play_range.h"
#include "editor/seeking.h"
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
    pt_time_range range;
    pt_editor_play_range(editor, &range);
    playback->playing = true;
    playback->backward = false;
    playback->last_tick = now;
    playback->return_time = editor->time > end ? editor->time : -1;
    editor->time = editor->time >= range.first && editor->time < range.last ? editor->time : range.first;
    return PT_OK;
}

void pt_playback_stop(pt_playback *playback, pt_editor *editor)
{
    if (playback->playing && playback->return_time >= 0 && !pt_object_has_edits(pt_editor_object(editor))) {
        editor->time = playback->return_time;
    } else if (playback->playing) {
        const pt_frame_grid grid = pt_editor_frame_grid(editor);
        const double frame = fmax(floor(pt_frame_at(grid, (double)editor->time)), 0);
        editor->time = pt_action_frame_time(pt_editor_action(editor), grid, frame);
    }
    playback->playing = false;
}

void pt_playback_scrub(pt_playback *playback, pt_editor *editor, float fraction, double now)
{
    pt_time_range range;
    pt_editor_play_range(editor, &range);
    editor->time = range.first + pt_clampf(fraction, 0, 1) * (range.last - range.first);
    playback->last_tick = now + SCRUB_PAUSE;
    playback->return_time = -1;
}

void pt_playback_tick(pt_playback *playback, pt_editor *editor, double now)
{
    pt_time_range range;
    const bool has_range = pt_editor_play_range(editor, &range);
    const double length = (double)range.last - (double)range.first;
    playback->playing &= length > 0 && editor->tools.mode != PT_MODE_EDIT;
    if (!playback->playing || now <= playback->last_tick) {
        return;
    }
    /* Times count from the range's start. Ping-pong is a period of twice the length, whose second half plays
     * backward. */
    const double time = fmax((double)editor->time - (double)range.first, 0);
    const double phase = playback->backward ? 2 * length - fmin(time, length) : time;
    const double reached = phase + (now - playback->last_tick) * playback->speed;
    const double period = playback->repeat == PT_REPEAT_PING_PONG ? 2 * length : length;
    const double start = reached >= length && playback->repeat == PT_REPEAT_LOOP && !has_range
                             ? (double)pt_document_lead_in(editor->document)
                             : 0;
    const double within = start + fmod(reached - start, period - start);
    playback->last_tick = now;
    playback->backward = within > length;
    playback->playing = playback->repeat != PT_REPEAT_ONCE || reached < length;
    editor->time = playback->playing ? range.first + (float)fmin(within, 2 * length - within) : range.last;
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

/* A range that holds the whole shot and no more is no range, so that it grows with the shot. */
static pt_status set_range(const pt_call *call, pt_time_range range)
{
    pt_editor *editor = call->editor;
    const float end = pt_document_end(editor->document);
    if (range.first >= end - PT_KEY_TOLERANCE) {
        return pt_call_fail(call, "a play range must start before the action ends, at %.2f s", (double)end);
    }
    if (range.last <= range.first + PT_KEY_TOLERANCE) {
        return pt_call_fail(call, "a play range must end after it starts");
    }
    const bool is_whole = range.first <= PT_KEY_TOLERANCE && fabsf(range.last - end) <= PT_KEY_TOLERANCE;
    pt_editor_set_play_range(editor, is_whole ? (pt_time_range){0} : range);
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    pt_report(&editor->hooks.notices, "Plays frames %.6g to %.6g%s", pt_frame_at(grid, (double)range.first),
              pt_frame_at(grid, (double)range.last),
              is_whole ? ", the whole action" : "; `play range` plays all");
    return PT_OK;
}

static pt_status play_range(const pt_call *call)
{
    pt_time_range range = {0, pt_document_end(call->editor->document)};
    if (call->count > 0 && pt_call_time_range(call, 0, &range) != PT_OK) {
        return call->error->status;
    }
    return set_range(call, range);
}

/* If the new end crosses the other end, that one goes back to the shot's. */
static pt_status set_range_end(const pt_call *call, bool is_start)
{
    float time = call->editor->time;
    if (call->count > 0 && pt_call_seconds(call, pt_call_text(call, 0), &time) != PT_OK) {
        return call->error->status;
    }
    pt_time_range range;
    pt_editor_play_range(call->editor, &range);
    if (is_start) {
        range =
            (pt_time_range){time, time < range.last ? range.last : pt_document_end(call->editor->document)};
    } else {
        range = (pt_time_range){time > range.first ? range.first : 0, time};
    }
    return set_range(call, range);
}

static pt_status play_from(const pt_call *call)
{
    return set_range_end(call, true);
}

static pt_status play_to(const pt_call *call)
{
    return set_range_end(call, false);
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
    {"play range", "[FROM:TO]", "Keep playback within a range. With no range, the whole action plays.",
     play_range},
    {"play from", "[SECONDS]", "Start the play range at the playhead, or at a time.", play_from},
    {"play to", "[SECONDS]", "End the play range at the playhead, or at a time.", play_to},
    {"playback", "[" PT_REPEAT_NAMES "] [speed=FACTOR]",
     "Set the playback speed, and what happens at the end of the action.", configure},
    {0},
};
