#include "commands/help.h"

#include <string.h>

#include "base/text.h"
#include "commands/usage.h"

/* For a first word that needs a second, as "print" does. */
static pt_status fail_incomplete(const pt_command_table *table, const char *word, pt_error *error)
{
    pt_buffer choices = {0};
    for (const pt_command_group *group = table->groups; group->commands; group++) {
        for (const pt_command *command = group->commands; command->name; command++) {
            if (pt_command_starts_with(command, word)) {
                pt_buffer_printf(&choices, "%s%s", choices.size ? "|" : "", command->name + strlen(word) + 1);
            }
        }
    }
    pt_error_set(error, PT_BAD_INPUT, "usage: %s %s", word, pt_buffer_text(&choices));
    pt_buffer_release(&choices);
    return PT_BAD_INPUT;
}

pt_status pt_command_fail_unknown(const pt_command_table *table, const char *word, pt_error *error)
{
    pt_suggestion suggestion = {.typed = word};
    for (const pt_command_group *group = table->groups; group->commands; group++) {
        for (const pt_command *command = group->commands; command->name; command++) {
            if (pt_command_starts_with(command, word)) {
                return fail_incomplete(table, word, error);
            }
            pt_suggestion_offer(&suggestion, command->name);
        }
    }
    const pt_setting *setting = pt_setting_find(word);
    if (setting) {
        return pt_fail(error, PT_BAD_INPUT, "no command is called \"%s\"; did you mean `set %s %s`?", word,
                       setting->name, setting->syntax);
    }
    return pt_fail(error, PT_BAD_INPUT, "no command is called \"%s\"%s", word,
                   pt_suggestion_phrase(&suggestion, "; `help` lists them"));
}

pt_status pt_command_help(const pt_command_table *table, const char *topic, pt_buffer *text, pt_error *error)
{
    const size_t start = text->size;
    for (const pt_command_group *group = table->groups; group->commands; group++) {
        if (!topic && group->title) {
            pt_buffer_printf(text, "%s%s\n", group > table->groups ? "\n" : "", group->title);
        }
        for (const pt_command *command = group->commands; command->name; command++) {
            if (!topic || pt_command_starts_with(command, topic)) {
                pt_buffer_printf(text, "  %s%s%s\n      %s\n", command->name, *command->usage ? " " : "",
                                 command->usage, command->summary);
            }
        }
    }
    if (topic && text->size == start && !text->failed) {
        return pt_command_fail_unknown(table, topic, error);
    }
    return pt_buffer_check(text, error);
}
