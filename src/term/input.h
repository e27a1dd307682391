/* The one parser for all that a terminal sends: keys, the mouse, pasted text and replies to queries. The
 * parser does no I/O, needs no clock and never allocates. How the bytes are split makes no difference. */
#ifndef PT_TERM_INPUT_H
#define PT_TERM_INPUT_H

#include <stddef.h>
#include <stdint.h>

#include "term/input_event.h"

/* A zeroed parser is ready. */
typedef struct pt_input {
    /* The caller keeps this set while a query is unanswered. The parser is then slower to give up on a
     * sequence, so that a reply which stalls even after its first byte does not turn into keys. */
    bool awaiting_reply;

    /* The rest is private. */
    int state;
    bool pasting, after_return, is_malformed;
    char introducer;
    int modifiers;
    int length;
    char text[PT_REPLY_MAX_TEXT];
} pt_input;

/* Consumes bytes from *cursor up to `end`, until an event is complete. False once the bytes are used up:
 *     while (pt_input_next(&input, &cursor, end, &event)) ... */
bool pt_input_next(pt_input *input, const uint8_t **cursor, const uint8_t *end, pt_event *event);

/* Milliseconds of silence after which to call pt_input_expire, counted from the last byte or expiry; -1 if
 * nothing is pending. Read what has arrived before deciding that there was silence. */
int pt_input_timeout(const pt_input *input);

/* Ends a pending sequence. True if that makes an event, such as a lone Esc. Ask for the timeout again
 * afterwards. */
bool pt_input_expire(pt_input *input, pt_event *event);

#endif
