/* Leading a walk from the keyboard. The document does not change until a recording is kept. */
#include <string.h>

#include "os/clock.h"
#include "tui/state.h"

static const double FRAMES_A_SECOND = 25;
static const double LONGEST_CATCH_UP = 1; /* seconds */
static const float TURN = 0.2617994F;     /* 15 degrees */
static const float MOST_LEAD = 2;         /* radians that a held key may get ahead of the body */
static const float SPEED_STEP = 0.2F;

#define STEER_NAMES "left|right|faster|slower|pause|record|off"

enum { LEFT, RIGHT, FASTER, SLOWER, PAUSE, RECORD, OFF };

static bool is_moving(const pt_steering *steering)
{
    return steering->on && !pt_gait_is_still(&steering->walker.gait);
}

double pt_steering_next_tick(const pt_steering *steering)
{
    return is_moving(steering) ? steering->ticked + 1 / FRAMES_A_SECOND : (double)INFINITY;
}

static void show(pt_poser *poser)
{
    pt_walk_recorder *walker = &poser->steering.walker;
    pt_block_release(poser->editor->preview);
    poser->editor->preview = pt_walk_recorder_preview(walker);
    poser->viewport.followed = pt_affine_point(&walker->to_world, walker->gait.course.position);
    poser->picture_is_stale = poser->text_is_stale = true;
}

void pt_poser_tick_steering(pt_poser *poser, double now)
{
    pt_steering *steering = &poser->steering;
    if (!is_moving(steering)) {
        return;
    }
    steering->ticked = fmax(steering->ticked, now - LONGEST_CATCH_UP);
    bool has_room = true;
    while (steering->ticked + 1.0 / PT_WALK_FPS <= now && is_moving(steering) && has_room) {
        steering->ticked += 1.0 / PT_WALK_FPS;
        pt_gait_advance(&steering->walker.gait);
        has_room = !steering->records || pt_walk_recorder_add_frame(&steering->walker);
    }
    if (!has_room) {
        pt_poser_run_line(poser, "steer record");
    }
    show(poser);
}

static pt_status start(pt_poser *poser, pt_error *error)
{
    pt_steering *steering = &poser->steering;
    if (pt_walk_recorder_init(&steering->walker, poser->editor, error) != PT_OK) {
        pt_walk_recorder_release(&steering->walker);
        return error->status;
    }
    poser->playback.playing = false;
    poser->editor->mode = PT_MODE_POSE;
    poser->viewport.framed_aspect = 0;
    steering->on = true;
    steering->speed = steering->walker.gait.course.wanted_speed = PT_WALK_SPEED;
    steering->ticked = pt_clock_now();
    show(poser);
    return PT_OK;
}

static pt_status toggle_recording(pt_poser *poser, pt_error *error)
{
    pt_steering *steering = &poser->steering;
    steering->records = !steering->records;
    if (steering->records) {
        return pt_walk_recorder_add_frame(&steering->walker) ? PT_OK : pt_fail_memory(error);
    }
    return pt_walk_recorder_make_action(&steering->walker, poser->editor, "Walk", error);
}

static pt_status stop(pt_poser *poser, pt_error *error)
{
    const pt_status status = poser->steering.records ? toggle_recording(poser, error) : PT_OK;
    pt_walk_recorder_release(&poser->steering.walker);
    poser->steering = (pt_steering){0};
    pt_block_release(poser->editor->preview);
    poser->editor->preview = NULL;
    poser->viewport.framed_aspect = 0;
    return status;
}

static void lead(pt_steering *steering, int order)
{
    pt_walk_path *course = &steering->walker.gait.course;
    steering->ticked = is_moving(steering) ? steering->ticked : pt_clock_now();
    if (order == LEFT || order == RIGHT) {
        const float wanted = course->wanted_heading + (order == LEFT ? TURN : -TURN);
        if (fabsf(wanted - course->heading) < MOST_LEAD) {
            course->wanted_heading = wanted;
        }
    } else if (order == PAUSE) {
        course->wanted_speed = course->wanted_speed > 0 ? 0 : steering->speed;
    } else {
        const float wanted = course->wanted_speed + (order == FASTER ? SPEED_STEP : -SPEED_STEP);
        steering->speed = pt_clampf(wanted, PT_SLOWEST_WALK, PT_FASTEST_WALK);
        course->wanted_speed = wanted < PT_SLOWEST_WALK / 2 ? 0 : steering->speed;
    }
}

static pt_status steer(const pt_call *call)
{
    pt_poser *poser = call->context;
    int order = 0;
    if (call->count == 0) {
        return poser->steering.on ? stop(poser, call->error) : start(poser, call->error);
    }
    if (!pt_call_choice(call, pt_call_text(call, 0), STEER_NAMES, &order)) {
        return call->error->status;
    }
    if (!poser->steering.on) {
        return pt_fail(call->error, PT_BAD_INPUT, "no walk is under way; `steer` starts one");
    }
    if (order == RECORD) {
        return toggle_recording(poser, call->error);
    }
    if (order == OFF) {
        return stop(poser, call->error);
    }
    lead(&poser->steering, order);
    return PT_OK;
}

/* Such a command cannot change what the walk was started from. */
static bool only_looks(const char *line)
{
    static const char *const STARTS[] = {"steer",   "orbit ",       "zoom ",    "pan ",
                                         "camera ", "next shading", "next gfx", "help keys"};
    bool found = false;
    for (int i = 0; line && i < PT_COUNT_OF(STARTS); i++) {
        found |= strncmp(line, STARTS[i], strlen(STARTS[i])) == 0;
    }
    return found;
}

void pt_poser_press_in_steering(pt_poser *poser, pt_key key)
{
    static const pt_key KEYS[] = {
        [LEFT] = PT_KEY_LEFT, [RIGHT] = PT_KEY_RIGHT, [FASTER] = PT_KEY_UP, [SLOWER] = PT_KEY_DOWN,
        [PAUSE] = ' ',        [RECORD] = 'a',         [OFF] = PT_KEY_ESCAPE};
    for (int order = 0; order < PT_COUNT_OF(KEYS); order++) {
        if (key == KEYS[order]) {
            pt_poser_run_on(poser, "steer", pt_text_choice_name(STEER_NAMES, order).text);
            return;
        }
    }
    const char *line = pt_bindings_line(poser->bindings, PT_MODE_POSE, key);
    if (key == ':') {
        pt_poser_run_line(poser, "steer off");
    }
    if (only_looks(line) || (line && key == ':')) {
        pt_poser_run_line(poser, line);
    } else {
        snprintf(poser->message, sizeof poser->message, "Esc ends the walk first");
    }
}

const pt_command pt_steering_commands[] = {
    {"steer", "[" STEER_NAMES "]",
     "Start a walk that the arrow keys lead, or end it. Space pauses it, and a starts and ends a recording.",
     steer},
    {0},
};
