#include "term/input.h"

#include <string.h>

#include "base/utf8.h"
#include "term/input_sequence.h"

enum { BELL = 7, ESCAPE = 0x1b, DELETE = 0x7f, PASTE_BEGIN = 200, PASTE_END = 201 };

/* Milliseconds of silence that end a wait. */
enum {
    KEY_WAIT = 50,        /* for what may be a key by itself: Esc, or Alt and a character */
    SEQUENCE_WAIT = 1000, /* for the rest of a sequence that has begun */
    REPLY_WAIT = 3000,    /* for the rest of a sequence while a reply is due, and for the end of a paste */
};

typedef enum parser_state {
    GROUND,
    IN_CHARACTER,
    AFTER_ESCAPE,
    AFTER_STALLED_ESCAPE, /* too late for Alt and a character, but a reply may still follow */
    IN_CSI,
    IN_SS3,
    IN_LINUX_FUNCTION_KEY,
    IN_OLD_MOUSE, /* three raw bytes, from terminals that lack mode 1006 */
    IN_STRING,
    AFTER_STRING_ESCAPE,
} parser_state;

/* The result of one byte. A byte that is left is offered again, to the new state. */
typedef struct parse_step {
    bool has_event;
    bool byte_left;
} parse_step;

static const parse_step taken = {0};
static const parse_step left = {.byte_left = true};

static parse_step taken_with(bool has_event)
{
    return (parse_step){.has_event = has_event};
}

static void enter(pt_input *input, parser_state next)
{
    input->state = (int)next;
    input->length = 0;
    input->text[0] = 0;
    input->is_malformed = false;
}

static void collect(pt_input *input, uint8_t byte)
{
    if (input->length == PT_REPLY_MAX_TEXT - 1) {
        input->is_malformed = true;
        return;
    }
    input->text[input->length++] = (char)byte;
    input->text[input->length] = 0;
}

/* In a paste only text, Tab and Enter get through. */
static bool emit_key(const pt_input *input, pt_key key, pt_event *event)
{
    const bool pastable = pt_key_is_text(key) || key == PT_KEY_TAB || key == PT_KEY_ENTER;
    if (key == PT_KEY_NONE || (input->pasting && !pastable)) {
        return false;
    }
    *event = (pt_event){.kind = input->pasting ? PT_EVENT_PASTE : PT_EVENT_KEY, .key = key};
    return true;
}

static bool emit_mouse(const pt_input *input, int code, int x, int y, bool released, pt_event *event)
{
    *event = (pt_event){.kind = PT_EVENT_MOUSE};
    return !input->pasting && pt_control_sequence_mouse(code, x, y, released, &event->mouse);
}

static parse_step begin_character(pt_input *input, uint8_t byte, int modifiers, pt_event *event)
{
    const bool ends_line_again = input->pasting && input->after_return && byte == '\n';
    input->after_return = byte == '\r';
    if (byte < 0x80) {
        enter(input, GROUND);
        return taken_with(!ends_line_again && emit_key(input, pt_key_from_ascii(byte) | modifiers, event));
    }
    enter(input, pt_utf8_length(byte) > 0 ? IN_CHARACTER : GROUND);
    collect(input, byte);
    input->modifiers = modifiers;
    return taken;
}

static parse_step continue_character(pt_input *input, uint8_t byte, pt_event *event)
{
    if (!pt_utf8_is_continuation((char)byte)) {
        input->state = GROUND;
        return left;
    }
    collect(input, byte);
    if (input->length < pt_utf8_length((uint8_t)input->text[0])) {
        return taken;
    }
    input->state = GROUND;
    int length = 0;
    input->text[input->length] = 0;
    const pt_key key = pt_utf8_decode(input->text, &length);
    return taken_with(pt_key_is_text(key) && emit_key(input, key | input->modifiers, event));
}

/* GROUND if the byte introduces nothing. */
static parser_state state_introduced_by(uint8_t byte)
{
    switch (byte) {
    case '[':
        return IN_CSI;
    case 'O':
        return IN_SS3;
    case 'P':
    case ']':
    case '_':
    case '^':
    case 'X':
        return IN_STRING;
    default:
        return GROUND;
    }
}

static parse_step follow_escape(pt_input *input, uint8_t byte, pt_event *event)
{
    const bool stalled = input->state == AFTER_STALLED_ESCAPE;
    const bool starts_reply = byte == '[' || byte == 'P' || byte == ']' || byte == '_';
    if (byte == ESCAPE || ((stalled || input->pasting) && !starts_reply)) {
        input->state = GROUND;
        return (parse_step){.has_event = emit_key(input, PT_KEY_ESCAPE, event), .byte_left = true};
    }
    const parser_state next = state_introduced_by(byte);
    if (next == GROUND) {
        return begin_character(input, byte, PT_KEY_ALT, event);
    }
    enter(input, next);
    input->introducer = (char)byte;
    return taken;
}

/* Gives up on a sequence. If it got no further than its introducer, the introducer was a key typed with Alt.
 */
static bool abandon(pt_input *input, pt_event *event)
{
    input->state = GROUND;
    return input->length == 0 && emit_key(input, PT_KEY_ALT | input->introducer, event);
}

static bool emit_reply(const pt_input *input, const pt_reply *reply, pt_event *event)
{
    *event = (pt_event){.kind = PT_EVENT_REPLY, .reply = *reply};
    memcpy(event->reply.text, input->text, (size_t)input->length);
    return true;
}

static bool finish_csi(pt_input *input, const pt_reply *sequence, pt_event *event)
{
    const int *numbers = sequence->numbers;
    if (sequence->final == '~' && !sequence->prefix &&
        (numbers[0] == PASTE_BEGIN || numbers[0] == PASTE_END)) {
        input->pasting = numbers[0] == PASTE_BEGIN;
        input->after_return = false;
        return false;
    }
    if (sequence->prefix == '<' && (sequence->final == 'M' || sequence->final == 'm')) {
        return sequence->number_count == 3 &&
               emit_mouse(input, numbers[0], numbers[1], numbers[2], sequence->final == 'm', event);
    }
    const pt_key key = pt_control_sequence_csi_key(sequence);
    if (key != PT_KEY_NONE) {
        return !input->pasting && emit_key(input, key, event);
    }
    return emit_reply(input, sequence, event);
}

/* rxvt ends shifted keys with '$', which is otherwise an intermediate that follows two numbers. */
static bool is_final(const pt_input *input, uint8_t byte)
{
    return byte >= '@' ||
           (byte == '$' && input->length > 0 && (int)strspn(input->text, "0123456789") == input->length);
}

static parse_step continue_sequence(pt_input *input, uint8_t byte, pt_event *event)
{
    const bool csi = input->state == IN_CSI;
    if (byte < ' ' || byte >= DELETE) {
        return (parse_step){.has_event = abandon(input, event), .byte_left = true};
    }
    if (csi && input->length == 0 && (byte == '[' || byte == 'M')) {
        input->state = byte == '[' ? IN_LINUX_FUNCTION_KEY : IN_OLD_MOUSE;
        collect(input, byte);
        return taken;
    }
    if (!is_final(input, byte)) {
        collect(input, byte);
        return taken;
    }
    input->state = GROUND;
    pt_reply sequence = {.kind = PT_REPLY_CSI};
    if (input->is_malformed || !pt_control_sequence_parse(input->text, (char)byte, &sequence)) {
        return taken;
    }
    return taken_with(csi ? finish_csi(input, &sequence, event)
                          : emit_key(input, pt_control_sequence_ss3_key(&sequence), event));
}

static parse_step finish_linux_function_key(pt_input *input, uint8_t byte, pt_event *event)
{
    input->state = GROUND;
    if (byte < ' ') {
        return left;
    }
    return taken_with(byte >= 'A' && byte <= 'E' && emit_key(input, PT_KEY_F1 + (byte - 'A'), event));
}

static parse_step continue_old_mouse(pt_input *input, uint8_t byte, pt_event *event)
{
    if (byte == ESCAPE) {
        input->state = GROUND;
        return left;
    }
    collect(input, byte);
    if (input->length < 4) {
        return taken;
    }
    input->state = GROUND;
    const uint8_t *report = (const uint8_t *)input->text + 1;
    return taken_with(emit_mouse(input, report[0] - ' ', report[1] - ' ', report[2] - ' ', false, event));
}

static bool finish_string(pt_input *input, pt_event *event)
{
    input->state = GROUND;
    pt_reply reply = {.kind = PT_REPLY_APC};
    if (input->introducer == 'P') {
        reply.kind = PT_REPLY_DCS;
    } else if (input->introducer == ']') {
        reply.kind = PT_REPLY_OSC;
    } else if (input->introducer != '_') {
        return false;
    }
    return !input->is_malformed && emit_reply(input, &reply, event);
}

/* Any other control character ends the string, so that Ctrl-C always gets through. */
static parse_step continue_string(pt_input *input, uint8_t byte, pt_event *event)
{
    if (byte == ESCAPE) {
        input->state = AFTER_STRING_ESCAPE;
        return taken;
    }
    if (byte == BELL) {
        return taken_with(finish_string(input, event));
    }
    if (byte < ' ') {
        return (parse_step){.has_event = abandon(input, event), .byte_left = true};
    }
    collect(input, byte);
    return taken;
}

static parse_step follow_string_escape(pt_input *input, uint8_t byte, pt_event *event)
{
    if (byte == '\\') {
        return taken_with(finish_string(input, event));
    }
    const bool has_event = abandon(input, event);
    input->state = AFTER_ESCAPE;
    return (parse_step){.has_event = has_event, .byte_left = true};
}

static parse_step step(pt_input *input, uint8_t byte, pt_event *event)
{
    switch ((parser_state)input->state) {
    case IN_CHARACTER:
        return continue_character(input, byte, event);
    case AFTER_ESCAPE:
    case AFTER_STALLED_ESCAPE:
        return follow_escape(input, byte, event);
    case IN_CSI:
    case IN_SS3:
        return continue_sequence(input, byte, event);
    case IN_LINUX_FUNCTION_KEY:
        return finish_linux_function_key(input, byte, event);
    case IN_OLD_MOUSE:
        return continue_old_mouse(input, byte, event);
    case IN_STRING:
        return continue_string(input, byte, event);
    case AFTER_STRING_ESCAPE:
        return follow_string_escape(input, byte, event);
    case GROUND:
        break;
    }
    if (byte == ESCAPE) {
        input->state = AFTER_ESCAPE;
        return taken;
    }
    return begin_character(input, byte, 0, event);
}

bool pt_input_next(pt_input *input, const uint8_t **cursor, const uint8_t *end, pt_event *event)
{
    while (*cursor < end) {
        const parse_step result = step(input, **cursor, event);
        *cursor += !result.byte_left;
        if (result.has_event) {
            return true;
        }
    }
    return false;
}

int pt_input_timeout(const pt_input *input)
{
    if (input->pasting) {
        return REPLY_WAIT;
    }
    if (input->state == GROUND) {
        return -1;
    }
    if (input->state == AFTER_ESCAPE) {
        return KEY_WAIT;
    }
    if (input->state == AFTER_STALLED_ESCAPE) {
        return input->awaiting_reply ? SEQUENCE_WAIT : 0;
    }
    if (input->awaiting_reply) {
        return REPLY_WAIT;
    }
    return input->state == IN_STRING && input->length == 0 ? KEY_WAIT : SEQUENCE_WAIT;
}

bool pt_input_expire(pt_input *input, pt_event *event)
{
    const parser_state was = (parser_state)input->state;
    input->state = GROUND;
    if (input->pasting) {
        input->pasting = false;
        return false;
    }
    if (was == AFTER_ESCAPE && input->awaiting_reply) {
        input->state = AFTER_STALLED_ESCAPE;
        return false;
    }
    if (was == AFTER_ESCAPE || was == AFTER_STALLED_ESCAPE) {
        return emit_key(input, PT_KEY_ESCAPE, event);
    }
    return was != GROUND && abandon(input, event);
}
