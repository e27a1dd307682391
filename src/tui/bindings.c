#include "tui/bindings.h"

#include <string.h>

#include "base/embed.h"

PT_EMBED(pt_default_keys, "assets/keys.conf");

static const pt_block_type bindings_type = PT_BLOCK_TYPE(pt_key_binding, offsetof(pt_key_binding, line));

static int find(const pt_key_binding *bindings, pt_key key)
{
    int index = 0;
    while (index < pt_count(bindings) && bindings[index].key != key) {
        index++;
    }
    return index;
}

pt_status pt_bindings_set(const pt_key_binding **bindings, pt_key key, const char *line, pt_error *error)
{
    const int index = find(*bindings, key);
    const char *copy = pt_block_from_text(line);
    pt_key_binding *edited = copy ? pt_block_resize(*bindings, &bindings_type,
                                                    pt_count(*bindings) + (index == pt_count(*bindings)))
                                  : NULL;
    if (!edited) {
        pt_block_release(copy);
        return pt_fail_memory(error);
    }
    pt_block_release(edited[index].line);
    edited[index] = (pt_key_binding){key, copy};
    *bindings = edited;
    return PT_OK;
}

const char *pt_bindings_line(const pt_key_binding *bindings, pt_key key)
{
    const int index = find(bindings, key);
    return index < pt_count(bindings) && *bindings[index].line ? bindings[index].line : NULL;
}

pt_key pt_bindings_key(const pt_key_binding *bindings, const char *line)
{
    for (int i = 0; i < pt_count(bindings); i++) {
        if (strcmp(bindings[i].line, line) == 0) {
            return bindings[i].key;
        }
    }
    return PT_KEY_NONE;
}
