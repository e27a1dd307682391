/* Tells a held key from single presses and from bursts, by the times at which the keys arrive. Terminals
 * report no key releases, but auto-repeat has a rhythm of its own: one press, a pause, and then a steady
 * stream. */
#ifndef PT_TUI_CONTROLS_KEY_HOLD_H
#define PT_TUI_CONTROLS_KEY_HOLD_H

#include "term/input_key.h"

typedef enum pt_hold_phase {
    PT_HOLD_PRESSED,   /* the last key came alone */
    PT_HOLD_PAUSED,    /* it came after a pause, so it is a second press or the first repeat */
    PT_HOLD_REPEATING, /* a stream has followed that pause */
    PT_HOLD_BURST,     /* a stream has begun with no pause, as from a script */
} pt_hold_phase;

/* A zeroed hold has seen no key. Times are in seconds. */
typedef struct pt_key_hold {
    pt_key key;
    pt_hold_phase phase;
    double last_time;
    double stream_start;
    int repeats; /* since stream_start */
} pt_key_hold;

/* Call it for every key. Returns the steps that the key should make: 1, and one more for each half second
 * that the key has been repeating. */
int pt_key_hold_press(pt_key_hold *hold, pt_key key, double time);

#endif
