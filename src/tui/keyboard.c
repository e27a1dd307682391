#include "tui/keyboard.h"

#include <string.h>

#include "tui/dialogs/quit_confirmation.h"

static void run_binding(pt_command_runner *runner, const pt_key_binding *bindings, pt_key key)
{
    /* The line is retained because it may rebind its own key. */
    const char *line = pt_block_retain(pt_bindings_line(bindings, runner->editor->tools.mode, key));
    if (line) {
        pt_runner_run_for_key(runner, key, line);
    } else {
        pt_message_show(runner->message, "%s does nothing; ? lists the keys, and :q quits",
                        pt_key_to_name(key).text);
    }
    pt_block_release(line);
}

static void press_in_prompt(pt_poser *poser, pt_key key)
{
    pt_prompt *prompt = &poser->dialogs.prompt;
    if (pt_prompt_press(prompt, poser->editor, key)) {
        char line[PT_PROMPT_CAPACITY]; /* a copy, since the command may open the prompt again */
        memcpy(line, prompt->line, sizeof line);
        pt_runner_run(&poser->runner, line);
        pt_runner_release_key(&poser->runner);
        pt_recovery_update_offer(&poser->recovery, poser->editor);
    }
}

/* Returns true if an open dialog used the key. A colon closes the quit question or the pager, and stays
 * unused. */
static bool press_in_dialog(pt_poser *poser, pt_key key)
{
    pt_dialogs *dialogs = &poser->dialogs;
    if (poser->runner.confirms_quit) {
        pt_quit_confirmation_press(&poser->runner, key);
    } else if (dialogs->menu.command) {
        pt_choice_menu_press(&dialogs->menu, &poser->runner, key);
        return true;
    } else if (dialogs->pager.open) {
        pt_pager_press(&dialogs->pager, key);
        poser->dirty.screen |= !dialogs->pager.open;
    } else if (dialogs->prompt.open) {
        press_in_prompt(poser, key);
        return true;
    } else {
        return false;
    }
    return key != ':';
}

static void press_in_editor(pt_poser *poser, pt_key key)
{
    if (poser->steering.on) {
        pt_steering_press(&poser->steering, poser->bindings, key);
    } else if (!pt_layout_press_key(&poser->layout, key)) {
        run_binding(&poser->runner, poser->bindings, key);
    }
}

void pt_keyboard_press(pt_poser *poser, pt_key key)
{
    pt_message_clear(&poser->message);
    poser->dirty.text = true;
    if (key == (PT_KEY_CTRL | 'c')) {
        poser->editor->quitting = true;
        poser->editor->quit_mode = PT_QUIT_KEEP;
    } else if (key == (PT_KEY_CTRL | 'z')) {
        poser->terminal.tty.signals.suspend = true;
    } else if (!press_in_dialog(poser, key)) {
        press_in_editor(poser, key);
    }
}

void pt_keyboard_paste(pt_poser *poser, pt_key character)
{
    pt_prompt *prompt = &poser->dialogs.prompt;
    if (poser->dialogs.pager.open || poser->steering.on) {
        return;
    }
    if (!prompt->open) {
        pt_prompt_open(prompt, poser->editor, "");
    }
    pt_prompt_press(prompt, poser->editor, pt_key_is_text(character) ? character : ' ');
    poser->dirty.text = true;
}
