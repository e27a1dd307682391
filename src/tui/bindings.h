/* Which line of the command language each key runs. */
#ifndef PT_BINDINGS_H
#define PT_BINDINGS_H

#include <stdint.h>

#include "base/block.h"
#include "base/error.h"
#include "term/input_key.h"

/* A block of these, in the order in which they were first bound. */
typedef struct pt_key_binding {
    pt_key key;
    const char *line; /* link */
} pt_key_binding;

/* An empty line unbinds the key. */
pt_status pt_bindings_set(const pt_key_binding **bindings, pt_key key, const char *line, pt_error *error);

/* NULL if the key has none. */
const char *pt_bindings_line(const pt_key_binding *bindings, pt_key key);

/* The first key that runs exactly this line, or PT_KEY_NONE. */
pt_key pt_bindings_key(const pt_key_binding *bindings, const char *line);

/* The script assets/keys.conf. */
extern const char pt_default_keys_bytes[];
extern const uint32_t pt_default_keys_size;

#endif
