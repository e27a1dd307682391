#include "term/input_sequence.h"

#include "base/scalar.h"

enum { MAX_NUMBER = 99999999 };

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Parts after a colon are skipped. A negative number, from a drag that has left the window, gives 0. */
static int take_number(const char **text)
{
    const bool negative = **text == '-';
    *text += negative;
    int number = 0;
    for (; is_digit(**text); ++*text) {
        number = pt_min(number * 10 + (**text - '0'), MAX_NUMBER);
    }
    while (is_digit(**text) || **text == ':') {
        ++*text;
    }
    return negative ? 0 : number;
}

bool pt_control_sequence_parse(const char *text, char final, pt_reply *reply)
{
    reply->final = final;
    if (*text >= '<' && *text <= '?') {
        reply->prefix = *text++;
    }
    for (bool more = *text >= '0' && *text <= ';'; more; text += more) {
        const int number = take_number(&text);
        if (reply->number_count < PT_REPLY_MAX_NUMBERS) {
            reply->numbers[reply->number_count++] = number;
        }
        more = *text == ';';
    }
    if (*text >= ' ' && *text <= '/') {
        reply->intermediate = *text++;
    }
    return *text == 0;
}

/* xterm's number: 1 plus 1 for Shift, 2 for Alt, 4 for Ctrl and 8 for Meta. */
static int modifiers_from_number(int number)
{
    const int bits = pt_max(number - 1, 0);
    return (bits & 1 ? PT_KEY_SHIFT : 0) | (bits & (2 | 8) ? PT_KEY_ALT : 0) | (bits & 4 ? PT_KEY_CTRL : 0);
}

static pt_key with_modifiers(pt_key key, int modifiers)
{
    return key == PT_KEY_NONE ? PT_KEY_NONE : pt_key_combine(key, modifiers);
}

static pt_key key_from_letter(char letter)
{
    if (letter >= 'A' && letter <= 'D') {
        return PT_KEY_UP + (letter - 'A');
    }
    if (letter >= 'P' && letter <= 'S') {
        return PT_KEY_F1 + (letter - 'P');
    }
    if (letter == 'H') {
        return PT_KEY_HOME;
    }
    return letter == 'F' ? PT_KEY_END : PT_KEY_NONE;
}

static pt_key key_from_number(int number)
{
    static const pt_key keys[] = {
        [1] = PT_KEY_HOME,    [2] = PT_KEY_INSERT,    [3] = PT_KEY_DELETE,   [4] = PT_KEY_END,
        [5] = PT_KEY_PAGE_UP, [6] = PT_KEY_PAGE_DOWN, [7] = PT_KEY_HOME,     [8] = PT_KEY_END,
        [11] = PT_KEY_F1,     [12] = PT_KEY_F1 + 1,   [13] = PT_KEY_F1 + 2,  [14] = PT_KEY_F1 + 3,
        [15] = PT_KEY_F1 + 4, [17] = PT_KEY_F1 + 5,   [18] = PT_KEY_F1 + 6,  [19] = PT_KEY_F1 + 7,
        [20] = PT_KEY_F1 + 8, [21] = PT_KEY_F1 + 9,   [23] = PT_KEY_F1 + 10, [24] = PT_KEY_F12,
    };
    return number < PT_COUNT_OF(keys) ? keys[number] : PT_KEY_NONE;
}

/* kitty names keys that have no character from the private use area, which is skipped. */
static pt_key key_from_character(int character)
{
    if (character > 0 && character < 0x80) {
        const pt_key key = pt_key_from_ascii(character);
        return key & PT_KEY_MODIFIERS ? PT_KEY_NONE : key;
    }
    const bool reserved = character >= 0xd800 && character <= 0xf8ff;
    return pt_key_is_text(character) && !reserved ? character : PT_KEY_NONE;
}

pt_key pt_control_sequence_csi_key(const pt_reply *sequence)
{
    if (sequence->prefix || sequence->intermediate) {
        return PT_KEY_NONE;
    }
    const int *numbers = sequence->numbers;
    const int modifiers = modifiers_from_number(numbers[1]);
    switch (sequence->final) {
    case '~': /* 27 is xterm's modifyOtherKeys */
        return with_modifiers(numbers[0] == 27 ? key_from_character(numbers[2]) : key_from_number(numbers[0]),
                              modifiers);
    case 'u':
        return with_modifiers(key_from_character(numbers[0]), modifiers);
    case 'Z':
        return PT_KEY_TAB | PT_KEY_SHIFT | modifiers;
    case '$': /* this and the rest are rxvt's */
        return with_modifiers(key_from_number(numbers[0]), PT_KEY_SHIFT);
    case '^':
        return with_modifiers(key_from_number(numbers[0]), PT_KEY_CTRL);
    case '@':
        return with_modifiers(key_from_number(numbers[0]), PT_KEY_CTRL | PT_KEY_SHIFT);
    default:
        break;
    }
    if (sequence->final >= 'a' && sequence->final <= 'd' && sequence->number_count == 0) {
        return (PT_KEY_UP + (sequence->final - 'a')) | PT_KEY_SHIFT;
    }
    return numbers[0] <= 1 ? with_modifiers(key_from_letter(sequence->final), modifiers) : PT_KEY_NONE;
}

pt_key pt_control_sequence_ss3_key(const pt_reply *sequence)
{
    const char final = sequence->final;
    const int modifiers = modifiers_from_number(sequence->numbers[sequence->number_count > 1]);
    if (final >= 'a' && final <= 'd') { /* rxvt */
        return (PT_KEY_UP + (final - 'a')) | PT_KEY_CTRL;
    }
    if (final == 'M' || (final >= 'j' && final <= 'y')) { /* the keypad, in application mode */
        return with_modifiers(pt_key_from_ascii(final - 0x40), modifiers);
    }
    return with_modifiers(key_from_letter(final), modifiers);
}

bool pt_control_sequence_mouse(int code, int x, int y, bool released, pt_mouse *mouse)
{
    enum { BUTTON = 3, SHIFT = 4, ALT = 8, CTRL = 16, MOTION = 32, WHEEL = 64, EXTRA_BUTTONS = 128 };
    if (code < 0 || code >= EXTRA_BUTTONS || ((code & WHEEL) && released)) {
        return false;
    }
    *mouse = (pt_mouse){
        .action = PT_MOUSE_PRESS,
        .button = (pt_mouse_button)((code & WHEEL ? PT_MOUSE_WHEEL_UP : PT_MOUSE_LEFT) + (code & BUTTON)),
        .modifiers = (code & SHIFT ? PT_KEY_SHIFT : 0) | (code & ALT ? PT_KEY_ALT : 0) |
                     (code & CTRL ? PT_KEY_CTRL : 0),
        .x = pt_max(x - 1, 0),
        .y = pt_max(y - 1, 0),
    };
    if ((code & (MOTION | WHEEL)) == MOTION) {
        mouse->action = PT_MOUSE_MOVE;
    } else if (released || mouse->button == PT_MOUSE_NO_BUTTON) {
        mouse->action = PT_MOUSE_RELEASE;
    }
    return true;
}
