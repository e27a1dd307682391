/* Which command line each key runs. assets/keys.conf has the defaults. */
#ifndef PT_TUI_CONTROLS_KEY_BINDINGS_H
#define PT_TUI_CONTROLS_KEY_BINDINGS_H

#include <stdint.h>

#include "base/block.h"
#include "commands/command.h"
#include "editor/mode.h"
#include "term/input_key.h"

enum { PT_EVERY_MODE = -1 };

/* A key in one pt_mode, or with PT_EVERY_MODE in all modes that do not bind the key themselves. */
typedef struct pt_mode_key {
    pt_key key;
    int mode;
} pt_mode_key;

typedef struct pt_mode_key_name {
    char text[64];
} pt_mode_key_name;

/* Such as "q" or "edit:a". */
pt_mode_key_name pt_mode_key_to_name(pt_mode_key trigger);

/* The bindings are a block of pt_key_binding, in the order in which the keys were first bound. */
typedef struct pt_key_binding {
    pt_mode_key trigger;
    const char *line; /* link; empty if the key does nothing */
} pt_key_binding;

/* NULL if the key does nothing in the mode. A digit with Alt runs the digit's line, unless it has its own. */
const char *pt_bindings_line(const pt_key_binding *bindings, pt_mode mode, pt_key key);

/* The first key that runs exactly this line, preferring a key bound in this mode alone; or PT_KEY_NONE. */
pt_key pt_bindings_key(const pt_key_binding *bindings, pt_mode mode, const char *line);

/* `bind`. The context is the address of the pointer to the bindings. */
extern const pt_command pt_binding_commands[];

/* The script assets/keys.conf. */
extern const char pt_default_keys_bytes[];
extern const uint32_t pt_default_keys_size;

#endif
