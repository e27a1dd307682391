/* Which line of the command language each key runs. */
#ifndef PT_TUI_CONTROLS_KEY_BINDINGS_H
#define PT_TUI_CONTROLS_KEY_BINDINGS_H

#include <stdint.h>

#include "base/block.h"
#include "editor/mode.h"
#include "term/input_key.h"

enum { PT_EVERY_MODE = -1 };

/* A key in one mode, or in every mode that gives it no meaning of its own. */
typedef struct pt_mode_key {
    pt_key key;
    int mode;
} pt_mode_key;

/* As in "q" and "edit:a". The key is PT_KEY_NONE for a name that is none. */
pt_mode_key pt_mode_key_from_name(const char *name);

typedef struct pt_mode_key_name {
    char text[64];
} pt_mode_key_name;

pt_mode_key_name pt_mode_key_to_name(pt_mode_key chord);

/* A block of these, in the order in which they were first bound. */
typedef struct pt_key_binding {
    pt_mode_key chord;
    const char *line; /* link */
} pt_key_binding;

/* An empty line makes the key do nothing. */
pt_status pt_bindings_set(const pt_key_binding **bindings, pt_mode_key chord, const char *line,
                          pt_error *error);

/* NULL if the key has none. */
const char *pt_bindings_line(const pt_key_binding *bindings, pt_mode mode, pt_key key);

/* The first key that runs exactly this line, of the mode's own if it has one; or PT_KEY_NONE. */
pt_key pt_bindings_key(const pt_key_binding *bindings, pt_mode mode, const char *line);

/* The script assets/keys.conf. */
extern const char pt_default_keys_bytes[];
extern const uint32_t pt_default_keys_size;

#endif
