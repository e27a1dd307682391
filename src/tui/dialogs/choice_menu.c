#include "tui/dialogs/choice_menu.h"

#include <string.h>

#include "commands/usage.h"

pt_status pt_choice_menu_open(pt_choice_menu *menu, const pt_call *call, const char *line)
{
    const pt_command *command = pt_command_find_for_line(call->table, line);
    pt_parameter first;
    if (!command || !pt_usage_next(&(pt_usage_reader){.rest = command->usage}, &first) ||
        !strchr(first.text, '|')) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "that takes a command that starts with a choice, as `bone parent` does");
    }
    pt_buffer text = {0};
    char *rest = NULL;
    for (const char *word = strtok_r(first.text, "|", &rest); word; word = strtok_r(NULL, "|", &rest)) {
        pt_buffer_printf(&text, "  %c: %s", word[0], word);
    }
    pt_report(&call->editor->hooks.notices, "%s?%s  Esc: no", command->name, pt_buffer_text(&text));
    pt_buffer_release(&text);
    menu->command = command;
    return PT_OK;
}

void pt_choice_menu_press(pt_choice_menu *menu, pt_command_runner *runner, pt_key key)
{
    const pt_command *command = menu->command;
    pt_parameter first;
    pt_usage_next(&(pt_usage_reader){.rest = command->usage}, &first);
    menu->command = NULL;
    char *rest = NULL;
    for (const char *word = strtok_r(first.text, "|", &rest); word; word = strtok_r(NULL, "|", &rest)) {
        if (key == (pt_key)word[0]) {
            pt_runner_run_with(runner, command->name, word);
            return;
        }
    }
}
