/* Sends each key to the open dialog, the walk or the focused panel, or else runs the key's binding. */
#ifndef PT_TUI_KEYBOARD_H
#define PT_TUI_KEYBOARD_H

#include "tui/poser_parts.h"

void pt_keyboard_press(pt_poser *poser, pt_key key);

/* Pasted text never acts as keys: it goes to the prompt, where its line ends become spaces. */
void pt_keyboard_paste(pt_poser *poser, pt_key character);

#endif
