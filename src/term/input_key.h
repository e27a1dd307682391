/* Keys and their names. */
#ifndef PT_TERM_INPUT_KEY_H
#define PT_TERM_INPUT_KEY_H

#include <stdbool.h>

/* A Unicode character or one of the keys below, ORed with modifiers. A character carries Shift in itself
 * ('Q'), and Ctrl goes with the small letter (PT_KEY_CTRL | 'r'). */
typedef int pt_key;

enum {
    PT_KEY_NONE = 0,
    PT_KEY_ESCAPE = 0x110000, /* past Unicode */
    PT_KEY_ENTER,
    PT_KEY_TAB,
    PT_KEY_BACKSPACE,
    PT_KEY_INSERT,
    PT_KEY_DELETE,
    PT_KEY_HOME,
    PT_KEY_END,
    PT_KEY_PAGE_UP,
    PT_KEY_PAGE_DOWN,
    PT_KEY_UP,
    PT_KEY_DOWN,
    PT_KEY_RIGHT,
    PT_KEY_LEFT,
    PT_KEY_F1, /* Fn is PT_KEY_F1 + n - 1 */
    PT_KEY_F12 = PT_KEY_F1 + 11,

    PT_KEY_SHIFT = 1 << 24,
    PT_KEY_ALT = 1 << 25,
    PT_KEY_CTRL = 1 << 26,
    PT_KEY_MODIFIERS = PT_KEY_SHIFT | PT_KEY_ALT | PT_KEY_CTRL,
};

/* A printable character with no modifier: something to type into a prompt. */
static inline bool pt_key_is_text(pt_key key)
{
    return (key >= ' ' && key < 0x7f) || (key >= 0xa0 && key < PT_KEY_ESCAPE);
}

typedef struct pt_key_name {
    char text[32]; /* UTF-8 */
} pt_key_name;

/* "q", "Space", "Esc", "Shift-Tab", "Ctrl-r", "Ctrl-Alt-Left", "PageUp", "F5". */
pt_key_name pt_key_to_name(pt_key key);

/* Parses a name that pt_key_to_name gives; PT_KEY_NONE if it is invalid. Only a lone character's case
 * matters, and modifiers come in any order. Names of one keystroke give one key: "Shift-q" is "Q", and
 * "Ctrl-i" is "Tab". */
pt_key pt_key_from_name(const char *name);

/* The key that a terminal means by a byte below 128. */
pt_key pt_key_from_ascii(int byte);

/* Adds modifiers to a key that has none, and returns the keystroke's canonical form. */
pt_key pt_key_combine(pt_key key, int modifiers);

#endif
