#include "tui/dialogs/choice_menu.h"

#include <stdio.h>
#include <string.h>

#include "commands/usage.h"

void pt_choice_menu_add(pt_choice_menu *menu, char key, const char *label, const char *line)
{
    if (menu->count < PT_MAX_MENU_ENTRIES) {
        pt_menu_entry *entry = &menu->entries[menu->count++];
        entry->key = key;
        snprintf(entry->label, sizeof entry->label, "%s", label);
        snprintf(entry->line, sizeof entry->line, "%s", line);
    }
}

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
    menu->count = 0;
    for (const char *word = strtok_r(first.text, "|", &rest); word; word = strtok_r(NULL, "|", &rest)) {
        pt_buffer_printf(&text, "  %c: %s", word[0], word);
        char choice[sizeof menu->entries->line];
        snprintf(choice, sizeof choice, "%s %s", command->name, word);
        pt_choice_menu_add(menu, word[0], word, choice);
    }
    pt_report(&call->editor->hooks.notices, "%s?%s  Esc: no", command->name, pt_buffer_text(&text));
    pt_buffer_release(&text);
    return PT_OK;
}

void pt_choice_menu_press(pt_choice_menu *menu, pt_command_runner *runner, pt_key key)
{
    const pt_choice_menu closed = *menu; /* a copy, since the line may open another menu */
    menu->count = 0;
    for (int i = 0; i < closed.count; i++) {
        if (key == (pt_key)closed.entries[i].key) {
            pt_runner_run(runner, closed.entries[i].line);
            pt_runner_release_key(runner);
            return;
        }
    }
}
