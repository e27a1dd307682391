#include "tui/controls/key_bindings.h"

#include <stdio.h>
#include <string.h>

#include "base/embed.h"
#include "base/scalar.h"
#include "base/text.h"

PT_EMBED(pt_default_keys, "assets/keys.conf");

static const pt_block_type bindings_type = PT_BLOCK_TYPE(pt_key_binding, offsetof(pt_key_binding, line));

pt_mode_key pt_mode_key_from_name(const char *name)
{
    pt_choice_name prefix;
    const size_t length = strcspn(name, ":");
    snprintf(prefix.text, sizeof prefix.text, "%.*s", (int)length, name);
    const int mode = name[length] ? pt_text_choice(prefix.text, PT_MODE_NAMES) : PT_EVERY_MODE;
    return (pt_mode_key){pt_key_from_name(mode == PT_EVERY_MODE ? name : name + length + 1), mode};
}

pt_mode_key_name pt_mode_key_to_name(pt_mode_key chord)
{
    pt_mode_key_name name;
    const bool has_mode = chord.mode != PT_EVERY_MODE;
    snprintf(name.text, sizeof name.text, "%.8s%s%.48s",
             has_mode ? pt_text_choice_name(PT_MODE_NAMES, chord.mode).text : "", has_mode ? ":" : "",
             pt_key_to_name(chord.key).text);
    return name;
}

/* The count of the bindings if it is not among them. */
static int find(const pt_key_binding *bindings, pt_mode_key chord)
{
    int index = 0;
    while (index < pt_count(bindings) &&
           (bindings[index].chord.key != chord.key || bindings[index].chord.mode != chord.mode)) {
        index++;
    }
    return index;
}

pt_status pt_bindings_set(const pt_key_binding **bindings, pt_mode_key chord, const char *line,
                          pt_error *error)
{
    const int index = find(*bindings, chord);
    const char *copy = pt_block_from_text(line);
    const int count = pt_max(pt_count(*bindings), index + 1);
    pt_key_binding *edited = copy ? pt_block_resize(*bindings, &bindings_type, count) : NULL;
    if (!edited) {
        pt_block_release(copy);
        return pt_fail_memory(error);
    }
    pt_block_release(edited[index].line);
    edited[index] = (pt_key_binding){chord, copy};
    *bindings = edited;
    return PT_OK;
}

const char *pt_bindings_line(const pt_key_binding *bindings, pt_mode mode, pt_key key)
{
    int index = find(bindings, (pt_mode_key){key, (int)mode});
    if (index == pt_count(bindings)) {
        index = find(bindings, (pt_mode_key){key, PT_EVERY_MODE});
    }
    return index < pt_count(bindings) && *bindings[index].line ? bindings[index].line : NULL;
}

pt_key pt_bindings_key(const pt_key_binding *bindings, pt_mode mode, const char *line)
{
    pt_key shared = PT_KEY_NONE;
    for (int i = 0; i < pt_count(bindings); i++) {
        const pt_mode_key chord = bindings[i].chord;
        if (strcmp(bindings[i].line, line) != 0 ||
            pt_bindings_line(bindings, mode, chord.key) != bindings[i].line) {
            continue;
        }
        if (chord.mode != PT_EVERY_MODE) {
            return chord.key;
        }
        shared = shared == PT_KEY_NONE ? chord.key : shared;
    }
    return shared;
}
