#include "tui/keyboard.h"

#include <string.h>

#include "tui/dialogs/quit_confirmation.h"

static const char *line_of(const pt_poser *poser, pt_key key)
{
    return pt_bindings_line(poser->bindings, poser->editor->tools.mode, key);
}

static int top_speed_of(const pt_poser *poser, pt_key key)
{
    const char *line = line_of(poser, key);
    return line ? pt_line_top_speed(&poser->commands, line) : 0;
}

/* Several steps take the same path as several presses would. The first error ends them. */
static void run_binding(pt_poser *poser, pt_key key, int steps)
{
    /* The line is retained because it may rebind its own key. */
    const char *line = pt_block_retain(line_of(poser, key));
    if (!line) {
        pt_message_show(&poser->message, "%s does nothing; ? lists the keys, and :q quits",
                        pt_key_to_name(key).text);
        return;
    }
    do {
        pt_runner_run_for_key(&poser->runner, key, line);
    } while (--steps > 0 && !poser->message.is_error);
    pt_block_release(line);
}

static bool is_counted_in_panel(const pt_panel *panel, pt_key key)
{
    for (const pt_key *counted = panel ? panel->type->counted_keys : NULL; counted && *counted; counted++) {
        if (*counted == key) {
            return true;
        }
    }
    return false;
}

/* Ends a count that has repeated nothing. A lone digit was then a key in its own right. */
static void end_unused_count(pt_poser *poser)
{
    const pt_key digit = pt_key_repeat_lone_digit(&poser->key_repeat);
    const int count = poser->key_repeat.count;
    pt_keyboard_cancel_count(poser);
    if (digit != PT_KEY_NONE) {
        run_binding(poser, digit, 1);
    } else if (count > 0) {
        pt_message_show(&poser->message, "That key takes no count, so %d is ignored", count);
    }
}

/* The steps are one undo step, which no earlier or later press of the key joins. */
static void run_counted_key(pt_poser *poser, pt_key key)
{
    const int count = poser->key_repeat.count;
    pt_runner_release_key(&poser->runner);
    if (is_counted_in_panel(poser->layout.context.focused, key)) {
        for (int i = 0; i < count && !poser->message.is_error; i++) {
            pt_layout_press_key(&poser->layout, key);
        }
    } else if (pt_layout_press_key(&poser->layout, key)) {
        end_unused_count(poser);
    } else {
        run_binding(poser, key, count);
    }
    pt_keyboard_cancel_count(poser);
    pt_runner_release_key(&poser->runner);
}

/* Returns true if there is a count, and it has used the key. */
static bool press_after_count(pt_poser *poser, pt_key key, double time)
{
    pt_key_repeat *repeat = &poser->key_repeat;
    if (repeat->count == 0) {
        return false;
    }
    if (pt_key_repeat_type_digit(repeat, key, time)) {
        return true;
    }
    if (key == PT_KEY_ESCAPE) {
        pt_keyboard_cancel_count(poser);
        return true;
    }
    const bool confirms_digit = key == ' ' && pt_key_repeat_lone_digit(repeat) != PT_KEY_NONE;
    const bool takes_count =
        is_counted_in_panel(poser->layout.context.focused, key) || top_speed_of(poser, key) > 0;
    if (takes_count && !confirms_digit) {
        run_counted_key(poser, key);
        return true;
    }
    end_unused_count(poser);
    return confirms_digit;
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
    } else if (dialogs->menu.count > 0) {
        pt_choice_menu_press(&dialogs->menu, &poser->runner, key);
        return true;
    } else if (dialogs->pager.open) {
        pt_pager_press(&dialogs->pager, key);
        poser->dirty.screen |= !dialogs->pager.open;
        return dialogs->pager.open || key != ':';
    } else if (dialogs->prompt.open) {
        press_in_prompt(poser, key);
        return true;
    } else {
        return false;
    }
    return key != ':';
}

static void press_in_editor(pt_poser *poser, pt_key key, double time, int speed)
{
    if (poser->steering.on) {
        pt_steering_press(&poser->steering, poser->bindings, key);
    } else if (!pt_layout_press_key(&poser->layout, key) &&
               !pt_key_repeat_type_digit(&poser->key_repeat, key, time)) {
        const bool accelerates = speed > 1 && !poser->key_repeat.ignores_holds;
        run_binding(poser, key, accelerates ? pt_clamp(top_speed_of(poser, key), 1, speed) : 1);
    }
}

void pt_keyboard_press(pt_poser *poser, pt_key key, double time)
{
    const int speed = pt_key_hold_press(&poser->key_repeat.hold, key, time);
    poser->runner.key_time = time;
    pt_message_clear(&poser->message);
    poser->dirty.text = true;
    if (key == (PT_KEY_CTRL | 'c')) {
        poser->editor->quitting = true;
        poser->editor->quit_mode = PT_QUIT_KEEP;
    } else if (key == (PT_KEY_CTRL | 'z')) {
        pt_keyboard_cancel_count(poser);
        poser->terminal.tty.signals.suspend = true;
    } else if (!press_after_count(poser, key, time) && !press_in_dialog(poser, key)) {
        press_in_editor(poser, key, time, speed);
    }
}

void pt_keyboard_wait(pt_poser *poser, double time)
{
    if (time >= pt_key_repeat_deadline(&poser->key_repeat)) {
        end_unused_count(poser);
    }
}

void pt_keyboard_cancel_count(pt_poser *poser)
{
    poser->dirty.text |= poser->key_repeat.count > 0;
    poser->key_repeat.count = 0;
}

void pt_keyboard_paste(pt_poser *poser, pt_key character)
{
    pt_prompt *prompt = &poser->dialogs.prompt;
    pt_keyboard_cancel_count(poser);
    if (poser->dialogs.pager.open) {
        pt_pager_paste(&poser->dialogs.pager, character);
        poser->dirty.text = true;
        return;
    }
    if (poser->steering.on) {
        return;
    }
    if (!prompt->open) {
        pt_prompt_open(prompt, poser->editor, "");
    }
    pt_prompt_press(prompt, poser->editor, pt_key_is_text(character) ? character : ' ');
    poser->dirty.text = true;
}
