#include "tui/controls/walk_steering.h"

#include <string.h>

#include "os/clock.h"

static const double FRAMES_PER_SECOND = 25;
static const double MAX_CATCH_UP = 1;         /* seconds */
static const float HEADING_STEP = 0.2617994F; /* 15 degrees */
static const float MAX_HEADING_LEAD = 2;      /* radians that a held key may get ahead of the body */
static const float SPEED_STEP = 0.2F;

#define STEER_NAMES "left|right|faster|slower|pause|record|off"

enum { LEFT, RIGHT, FASTER, SLOWER, PAUSE, RECORD, OFF };

void pt_steering_release(pt_steering *steering)
{
    pt_walk_recorder_release(&steering->recorder);
}

static bool is_moving(const pt_steering *steering)
{
    return steering->on && !pt_gait_is_still(&steering->recorder.gait);
}

double pt_steering_next_tick(const pt_steering *steering)
{
    return is_moving(steering) ? steering->last_tick + 1 / FRAMES_PER_SECOND : (double)INFINITY;
}

static void update_preview(pt_steering *steering)
{
    pt_walk_recorder *recorder = &steering->recorder;
    pt_block_release(steering->runner->editor->preview);
    steering->runner->editor->preview = pt_walk_recorder_preview(recorder);
    steering->viewport->camera.followed = pt_affine_point(&recorder->to_world, recorder->gait.path.position);
    steering->runner->dirty->picture = true;
    steering->runner->dirty->text = true;
}

void pt_steering_tick(pt_steering *steering, double now)
{
    if (!is_moving(steering)) {
        return;
    }
    steering->last_tick = fmax(steering->last_tick, now - MAX_CATCH_UP);
    bool has_room = true;
    while (steering->last_tick + 1.0 / PT_WALK_FPS <= now && is_moving(steering) && has_room) {
        steering->last_tick += 1.0 / PT_WALK_FPS;
        pt_gait_advance(&steering->recorder.gait);
        has_room = !steering->is_recording || pt_walk_recorder_add_frame(&steering->recorder);
    }
    if (!has_room) {
        pt_runner_run(steering->runner, "steer record");
    }
    update_preview(steering);
}

static pt_status start(pt_steering *steering, pt_error *error)
{
    if (pt_walk_recorder_init(&steering->recorder, steering->runner->editor, error) != PT_OK) {
        pt_walk_recorder_release(&steering->recorder);
        return error->status;
    }
    steering->playback->playing = false;
    steering->runner->editor->tools.mode = PT_MODE_POSE;
    pt_viewport_reframe(steering->viewport);
    steering->on = true;
    steering->resume_speed = steering->recorder.gait.path.wanted_speed = PT_WALK_SPEED;
    steering->last_tick = pt_clock_now();
    update_preview(steering);
    return PT_OK;
}

static pt_status toggle_recording(pt_steering *steering, pt_error *error)
{
    steering->is_recording = !steering->is_recording;
    if (steering->is_recording) {
        return pt_walk_recorder_add_frame(&steering->recorder) ? PT_OK : pt_fail_memory(error);
    }
    return pt_walk_recorder_make_action(&steering->recorder, steering->runner->editor, "Walk", error);
}

static pt_status stop(pt_steering *steering, pt_error *error)
{
    const pt_status status = steering->is_recording ? toggle_recording(steering, error) : PT_OK;
    pt_walk_recorder_release(&steering->recorder);
    *steering = (pt_steering){
        .runner = steering->runner, .viewport = steering->viewport, .playback = steering->playback};
    pt_block_release(steering->runner->editor->preview);
    steering->runner->editor->preview = NULL;
    pt_viewport_reframe(steering->viewport);
    return status;
}

static void apply_control(pt_steering *steering, int control)
{
    pt_walk_path *path = &steering->recorder.gait.path;
    steering->last_tick = is_moving(steering) ? steering->last_tick : pt_clock_now();
    if (control == LEFT || control == RIGHT) {
        const float wanted = path->wanted_heading + (control == LEFT ? HEADING_STEP : -HEADING_STEP);
        if (fabsf(wanted - path->heading) < MAX_HEADING_LEAD) {
            path->wanted_heading = wanted;
        }
    } else if (control == PAUSE) {
        path->wanted_speed = path->wanted_speed > 0 ? 0 : steering->resume_speed;
    } else {
        const float wanted = path->wanted_speed + (control == FASTER ? SPEED_STEP : -SPEED_STEP);
        steering->resume_speed = pt_clampf(wanted, PT_SLOWEST_WALK, PT_FASTEST_WALK);
        path->wanted_speed = wanted < PT_SLOWEST_WALK / 2 ? 0 : steering->resume_speed;
    }
}

static pt_status steer(const pt_call *call)
{
    pt_steering *steering = call->context;
    int control = 0;
    if (call->count == 0) {
        return steering->on ? stop(steering, call->error) : start(steering, call->error);
    }
    if (pt_call_choice_argument(call, 0, STEER_NAMES, &control) != PT_OK) {
        return call->error->status;
    }
    if (!steering->on) {
        return pt_fail(call->error, PT_BAD_INPUT, "no walk is under way; `steer` starts one");
    }
    if (control == RECORD) {
        return toggle_recording(steering, call->error);
    }
    if (control == OFF) {
        return stop(steering, call->error);
    }
    apply_control(steering, control);
    return PT_OK;
}

/* Whether a line is safe during a walk: it cannot change the document that the walk started from. */
static bool changes_only_view(const char *line)
{
    static const char *const PREFIXES[] = {"steer",   "orbit ",       "zoom ",    "pan ",
                                           "camera ", "next shading", "next gfx", "help keys"};
    bool found = false;
    for (int i = 0; line && i < PT_COUNT_OF(PREFIXES); i++) {
        found |= strncmp(line, PREFIXES[i], strlen(PREFIXES[i])) == 0;
    }
    return found;
}

void pt_steering_press(pt_steering *steering, const pt_key_binding *bindings, pt_key key)
{
    static const pt_key KEYS[] = {
        [LEFT] = PT_KEY_LEFT, [RIGHT] = PT_KEY_RIGHT, [FASTER] = PT_KEY_UP, [SLOWER] = PT_KEY_DOWN,
        [PAUSE] = ' ',        [RECORD] = 'a',         [OFF] = PT_KEY_ESCAPE};
    for (int control = 0; control < PT_COUNT_OF(KEYS); control++) {
        if (key == KEYS[control]) {
            pt_runner_run_with(steering->runner, "steer", pt_text_choice_name(STEER_NAMES, control).text);
            return;
        }
    }
    const char *line = pt_bindings_line(bindings, PT_MODE_POSE, key);
    if (key == ':') {
        pt_runner_run(steering->runner, "steer off");
    }
    if (changes_only_view(line) || (line && key == ':')) {
        pt_runner_run(steering->runner, line);
    } else {
        pt_message_show(steering->runner->message, "Esc ends the walk first");
    }
}

const pt_command pt_steering_commands[] = {
    {"steer", "[" STEER_NAMES "]",
     "Start or stop a walk that you steer. The arrow keys turn and change speed, Space pauses, and `a` "
     "starts and ends a recording.",
     steer},
    {0},
};
