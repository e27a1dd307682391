/* Playing the current action. The time follows the clock, so a slow link drops frames and keeps the speed. */
#ifndef PT_TUI_CONTROLS_PLAYBACK_H
#define PT_TUI_CONTROLS_PLAYBACK_H

#include "commands/command.h"

typedef enum pt_repeat { PT_REPEAT_LOOP, PT_REPEAT_PING_PONG, PT_REPEAT_ONCE } pt_repeat;

#define PT_REPEAT_NAMES "loop|ping-pong|once"

/* Initialise with {.speed = 1}. Clock times are by pt_clock_now. */
typedef struct pt_playback {
    pt_repeat repeat;
    double speed;
    bool playing;
    bool backward;
    double last_tick;  /* the clock time at which the editor's time was last advanced */
    float return_time; /* the time to return to on stopping; negative to stay */
} pt_playback;

/* Plays the first action if none is current, and drops the unkeyed edits, which would hide the motion. */
pt_status pt_playback_start(pt_playback *playback, pt_editor *editor, double now, pt_error *error);

/* If playback started past the end, where the next key was to go, the time returns there. */
void pt_playback_stop(pt_playback *playback, pt_editor *editor);

/* Jumps to a fraction of the span that plays, and pauses there briefly. */
void pt_playback_scrub(pt_playback *playback, pt_editor *editor, float fraction, double now);

void pt_playback_tick(pt_playback *playback, pt_editor *editor, double now);

/* The clock time at which another frame is worth drawing; INFINITY while stopped. */
double pt_playback_next_tick(const pt_playback *playback);

/* The context is the pt_playback. */
extern const pt_command pt_playback_commands[];

#endif
