/* The one parser for all that a terminal sends: keys, the mouse, pasted text and replies to queries. It does
 * no I/O, needs no clock and never allocates. How the bytes are split makes no difference. */
#ifndef PT_TERM_INPUT_H
#define PT_TERM_INPUT_H

#include <stddef.h>
#include <stdint.h>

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

/* A zeroed parser is ready. */
typedef struct pt_input {
    /* The caller keeps this set while a query is unanswered. The parser is then slower to give up on a
     * sequence, so that a reply which stalls even after its first byte does not turn into keys. */
    bool awaiting_reply;

    /* The rest is private. */
    int state;
    bool pasting, after_return, spoilt;
    char introducer;
    int modifiers;
    int length;
    char text[PT_REPLY_MAX_TEXT];
} pt_input;

/* Consumes bytes from *cursor up to `end`, until an event is complete. False once they are used up:
 *     while (pt_input_next(&input, &cursor, end, &event)) ... */
bool pt_input_next(pt_input *input, const uint8_t **cursor, const uint8_t *end, pt_event *event);

/* Milliseconds of silence after which to call pt_input_expire, counted from the last byte or expiry; -1 if
 * nothing is pending. Read what has arrived before deciding that there was silence. */
int pt_input_timeout(const pt_input *input);

/* True if that makes an event, such as a lone Esc. Ask for the timeout again afterwards. */
bool pt_input_expire(pt_input *input, pt_event *event);

#endif
