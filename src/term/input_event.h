/* What a terminal can send: keys, pasted text, the mouse and replies to queries. */
#ifndef PT_TERM_INPUT_EVENT_H
#define PT_TERM_INPUT_EVENT_H

#include "term/input_key.h"

enum { PT_REPLY_MAX_NUMBERS = 32, PT_REPLY_MAX_TEXT = 256 };

typedef enum pt_mouse_action { PT_MOUSE_PRESS, PT_MOUSE_RELEASE, PT_MOUSE_MOVE } pt_mouse_action;

typedef enum pt_mouse_button {
    PT_MOUSE_LEFT,
    PT_MOUSE_MIDDLE,
    PT_MOUSE_RIGHT,
    PT_MOUSE_NO_BUTTON,
    PT_MOUSE_WHEEL_UP, /* the wheel only presses */
    PT_MOUSE_WHEEL_DOWN,
    PT_MOUSE_WHEEL_LEFT,
    PT_MOUSE_WHEEL_RIGHT,
} pt_mouse_button;

typedef struct pt_mouse {
    pt_mouse_action action;
    pt_mouse_button button;
    int modifiers; /* of PT_KEY_MODIFIERS */
    int x, y;      /* from 0 at the top left: cells, or pixels in mode 1016 */
} pt_mouse;

typedef enum pt_reply_kind { PT_REPLY_CSI, PT_REPLY_DCS, PT_REPLY_OSC, PT_REPLY_APC } pt_reply_kind;

typedef struct pt_reply {
    pt_reply_kind kind;
    char prefix, intermediate, final; /* of a CSI, such as '?', '$' and 'y'; 0 where there is none */
    int number_count;
    int numbers[PT_REPLY_MAX_NUMBERS]; /* of a CSI; 0 where left out */
    char text[PT_REPLY_MAX_TEXT];      /* all between the introducer and the terminator */
} pt_reply;

typedef enum pt_event_kind {
    PT_EVENT_KEY,
    PT_EVENT_PASTE, /* one character, Tab or Enter of a bracketed paste, in `key`: text, never a command */
    PT_EVENT_MOUSE,
    PT_EVENT_REPLY, /* any well-formed sequence that is none of the above; see term/probe.h */
} pt_event_kind;

typedef struct pt_event {
    pt_event_kind kind;
    pt_key key;
    pt_mouse mouse;
    pt_reply reply;
} pt_event;

#endif
