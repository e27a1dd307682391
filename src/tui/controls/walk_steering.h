/* Steering a walk with the arrow keys. The document does not change until a recording is kept. */
#ifndef PT_TUI_CONTROLS_WALK_STEERING_H
#define PT_TUI_CONTROLS_WALK_STEERING_H

#include "editor/walk_recorder.h"
#include "tui/controls/command_runner.h"
#include "tui/controls/key_bindings.h"
#include "tui/controls/playback.h"
#include "tui/viewport/viewport.h"

/* Initialise the three pointers, which are borrowed. */
typedef struct pt_steering {
    pt_command_runner *runner;
    pt_viewport *viewport; /* follows the walk */
    pt_playback *playback; /* stops when a walk starts */

    bool on, is_recording;
    pt_walk_recorder recorder;
    float resume_speed; /* after a pause */
    double last_tick;   /* the clock time of the walk's current frame */
} pt_steering;

void pt_steering_release(pt_steering *steering);

/* The clock time at which another frame is due; INFINITY while nothing moves. */
double pt_steering_next_tick(const pt_steering *steering);
void pt_steering_tick(pt_steering *steering, double now);

/* Handles every key during a walk. Of the bound keys, only those that change the view still work. */
void pt_steering_press(pt_steering *steering, const pt_key_binding *bindings, pt_key key);

/* The context is the pt_steering. */
extern const pt_command pt_steering_commands[];

#endif
