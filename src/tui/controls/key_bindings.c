#include "tui/controls/key_bindings.h"

#include <stdio.h>
#include <string.h>

#include "base/embed.h"
#include "base/scalar.h"
#include "base/text.h"

PT_EMBED(pt_default_keys, "assets/keys.conf");

static const pt_block_type bindings_type = PT_BLOCK_TYPE(pt_key_binding, offsetof(pt_key_binding, line));

/* The key is PT_KEY_NONE if the name is unknown. */
static pt_mode_key parse_mode_key(const char *name)
{
    pt_choice_name prefix;
    const size_t length = strcspn(name, ":");
    snprintf(prefix.text, sizeof prefix.text, "%.*s", (int)length, name);
    const int mode = name[length] ? pt_text_choice(prefix.text, PT_MODE_NAMES) : PT_EVERY_MODE;
    return (pt_mode_key){pt_key_from_name(mode == PT_EVERY_MODE ? name : name + length + 1), mode};
}

pt_mode_key_name pt_mode_key_to_name(pt_mode_key trigger)
{
    pt_mode_key_name name;
    const bool has_mode = trigger.mode != PT_EVERY_MODE;
    snprintf(name.text, sizeof name.text, "%.8s%s%.48s",
             has_mode ? pt_text_choice_name(PT_MODE_NAMES, trigger.mode).text : "", has_mode ? ":" : "",
             pt_key_to_name(trigger.key).text);
    return name;
}

/* The index of the key's binding, or the number of bindings if there is none. */
static int find(const pt_key_binding *bindings, pt_mode_key trigger)
{
    int index = 0;
    while (index < pt_count(bindings) &&
           (bindings[index].trigger.key != trigger.key || bindings[index].trigger.mode != trigger.mode)) {
        index++;
    }
    return index;
}

static pt_status set_binding(const pt_key_binding **bindings, pt_mode_key trigger, const char *line,
                             pt_error *error)
{
    const int index = find(*bindings, trigger);
    const char *copy = pt_block_from_text(line);
    const int count = pt_max(pt_count(*bindings), index + 1);
    pt_key_binding *edited = copy ? pt_block_resize(*bindings, &bindings_type, count) : NULL;
    if (!edited) {
        pt_block_release(copy);
        return pt_fail_memory(error);
    }
    pt_block_release(edited[index].line);
    edited[index] = (pt_key_binding){trigger, copy};
    *bindings = edited;
    return PT_OK;
}

static int find_in_mode(const pt_key_binding *bindings, pt_mode mode, pt_key key)
{
    const int index = find(bindings, (pt_mode_key){key, (int)mode});
    return index < pt_count(bindings) ? index : find(bindings, (pt_mode_key){key, PT_EVERY_MODE});
}

const char *pt_bindings_line(const pt_key_binding *bindings, pt_mode mode, pt_key key)
{
    const pt_key plain = key & ~PT_KEY_ALT;
    int index = find_in_mode(bindings, mode, key);
    if (index == pt_count(bindings) && plain >= '0' && plain <= '9') {
        index = find_in_mode(bindings, mode, plain);
    }
    return index < pt_count(bindings) && *bindings[index].line ? bindings[index].line : NULL;
}

pt_key pt_bindings_key(const pt_key_binding *bindings, pt_mode mode, const char *line)
{
    pt_key in_every_mode = PT_KEY_NONE;
    for (int i = 0; i < pt_count(bindings); i++) {
        const pt_mode_key trigger = bindings[i].trigger;
        if (strcmp(bindings[i].line, line) != 0 ||
            pt_bindings_line(bindings, mode, trigger.key) != bindings[i].line) {
            continue;
        }
        if (trigger.mode != PT_EVERY_MODE) {
            return trigger.key;
        }
        in_every_mode = in_every_mode == PT_KEY_NONE ? trigger.key : in_every_mode;
    }
    return in_every_mode;
}

static pt_status bind(const pt_call *call)
{
    const pt_mode_key trigger = parse_mode_key(pt_call_text(call, 0));
    const pt_key key = trigger.key;
    if (key == PT_KEY_NONE) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "no key is called \"%s\"; names look like q, Space, Ctrl-r, Shift-Left, F5 and edit:a",
                       pt_call_text(call, 0));
    }
    if (key == (PT_KEY_CTRL | 'c') || key == (PT_KEY_CTRL | 'z')) {
        return pt_fail(call->error, PT_BAD_INPUT, "Ctrl-c always quits, and Ctrl-z always suspends");
    }
    const char *line = call->count > 1 ? call->line + call->arguments[1].offset : "";
    return set_binding(call->context, trigger, line, call->error);
}

const pt_command pt_binding_commands[] = {
    {"bind", "KEY [COMMAND...]",
     "Bind a key to a command, or unbind it. A KEY with a mode, such as edit:a, is bound only in that mode.",
     bind},
    {0},
};
