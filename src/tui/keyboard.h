/* Sends each key to the open dialog, the walk or the focused panel, or else runs the key's binding. */
#ifndef PT_TUI_KEYBOARD_H
#define PT_TUI_KEYBOARD_H

#include "tui/poser_parts.h"

/* `time` is when the key arrived, in seconds. */
void pt_keyboard_press(pt_poser *poser, pt_key key, double time);

/* Call it when every key that arrived before `time` has been pressed. A lone digit that has waited long
 * enough for another key then runs its own binding. */
void pt_keyboard_wait(pt_poser *poser, double time);

void pt_keyboard_cancel_count(pt_poser *poser);

/* Pasted text never acts as keys: it goes to the prompt, where its line ends become spaces. */
void pt_keyboard_paste(pt_poser *poser, pt_key character);

#endif
