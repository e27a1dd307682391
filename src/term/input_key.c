#include "term/input_key.h"

#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/utf8.h"

typedef struct named_key {
    pt_key key;
    const char *name;
} named_key;

static const named_key modifier_names[] = {
    {PT_KEY_CTRL, "Ctrl-"},
    {PT_KEY_ALT, "Alt-"},
    {PT_KEY_SHIFT, "Shift-"},
};

/* A key's first name is the one that is shown. */
static const named_key key_names[] = {
    {' ', "Space"},
    {PT_KEY_ESCAPE, "Esc"},
    {PT_KEY_ESCAPE, "Escape"},
    {PT_KEY_ENTER, "Enter"},
    {PT_KEY_ENTER, "Return"},
    {PT_KEY_TAB, "Tab"},
    {PT_KEY_BACKSPACE, "Backspace"},
    {PT_KEY_INSERT, "Insert"},
    {PT_KEY_DELETE, "Delete"},
    {PT_KEY_HOME, "Home"},
    {PT_KEY_END, "End"},
    {PT_KEY_PAGE_UP, "PageUp"},
    {PT_KEY_PAGE_DOWN, "PageDown"},
    {PT_KEY_UP, "Up"},
    {PT_KEY_DOWN, "Down"},
    {PT_KEY_RIGHT, "Right"},
    {PT_KEY_LEFT, "Left"},
    {PT_KEY_F1, "F1"},
    {PT_KEY_F1 + 1, "F2"},
    {PT_KEY_F1 + 2, "F3"},
    {PT_KEY_F1 + 3, "F4"},
    {PT_KEY_F1 + 4, "F5"},
    {PT_KEY_F1 + 5, "F6"},
    {PT_KEY_F1 + 6, "F7"},
    {PT_KEY_F1 + 7, "F8"},
    {PT_KEY_F1 + 8, "F9"},
    {PT_KEY_F1 + 9, "F10"},
    {PT_KEY_F1 + 10, "F11"},
    {PT_KEY_F12, "F12"},
};

pt_key pt_key_from_ascii(int byte)
{
    switch (byte) {
    case 0:
        return PT_KEY_CTRL | ' ';
    case '\b':
    case 0x7f:
        return PT_KEY_BACKSPACE;
    case '\t':
        return PT_KEY_TAB;
    case '\n':
    case '\r':
        return PT_KEY_ENTER;
    case 0x1b:
        return PT_KEY_ESCAPE;
    default:
        break;
    }
    if (byte < ' ') {
        return PT_KEY_CTRL | (byte <= 26 ? 'a' + byte - 1 : '@' + byte);
    }
    return byte;
}

pt_key pt_key_combine(pt_key key, int modifiers)
{
    const bool letter = (key >= 'a' && key <= 'z') || (key >= 'A' && key <= 'Z');
    if ((modifiers & PT_KEY_CTRL) && (letter || key == ' ' || (key >= '@' && key <= '_'))) {
        return pt_key_from_ascii(key & 0x1f) | (modifiers & PT_KEY_ALT);
    }
    if (letter && (modifiers & PT_KEY_SHIFT)) {
        key &= ~('a' - 'A');
    }
    return key | (pt_key_is_text(key) ? modifiers & ~PT_KEY_SHIFT : modifiers);
}

pt_key_name pt_key_to_name(pt_key key)
{
    const pt_key bare = key & ~PT_KEY_MODIFIERS;
    char character[PT_UTF8_MAX + 1] = "?";
    if (pt_key_is_text(bare)) {
        character[pt_utf8_encode((uint32_t)bare, character)] = 0;
    }
    const char *bare_name = character;
    for (int i = PT_COUNT_OF(key_names) - 1; i >= 0; i--) {
        if (key_names[i].key == bare) {
            bare_name = key_names[i].name;
        }
    }
    pt_key_name name;
    char *end = name.text;
    for (int i = 0; i < PT_COUNT_OF(modifier_names); i++) {
        if (key & modifier_names[i].key) {
            end = stpcpy(end, modifier_names[i].name);
        }
    }
    stpcpy(end, bare_name);
    return name;
}

/* Moves *name past a modifier, and returns it; 0 if there is none. */
static int take_modifier(const char **name)
{
    for (int i = 0; i < PT_COUNT_OF(modifier_names); i++) {
        const size_t length = strlen(modifier_names[i].name);
        if (strncasecmp(*name, modifier_names[i].name, length) == 0) {
            *name += length;
            return modifier_names[i].key;
        }
    }
    return 0;
}

static pt_key bare_key_from_name(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(key_names); i++) {
        if (strcasecmp(name, key_names[i].name) == 0) {
            return key_names[i].key;
        }
    }
    int length = 0;
    const int first = pt_utf8_decode(name, &length);
    const pt_key character = first > 0 && !name[length] ? first : -1;
    return pt_key_is_text(character) ? character : PT_KEY_NONE;
}

pt_key pt_key_from_name(const char *name)
{
    int modifiers = 0;
    for (int modifier = take_modifier(&name); modifier; modifier = take_modifier(&name)) {
        modifiers |= modifier;
    }
    const pt_key key = bare_key_from_name(name);
    return key == PT_KEY_NONE ? PT_KEY_NONE : pt_key_combine(key, modifiers);
}
