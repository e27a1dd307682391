/* From keys to commands. */
#include <string.h>

#include "base/clock.h"
#include "tui/state.h"

/* A terminal tells of no key being let go. One that comes again within the usual first delay is being held.
 */
static const double REPEAT_SECONDS = 0.7;

void pt_poser_run_line(pt_poser *poser, const char *line)
{
    pt_error error;
    if (pt_command_run(poser->editor, line, &error) != PT_OK) {
        snprintf(poser->message, sizeof poser->message, "%s", error.message);
        poser->message_is_error = true;
    }
    poser->text_is_stale = true;
    poser->picture_is_stale = true;
}

static void run_binding(pt_poser *poser, pt_key key, const char *bound)
{
    pt_editor *editor = poser->editor;
    const char *line = pt_block_share(bound); /* the command may bind its own key anew */
    const double now = pt_clock_now();
    const unsigned steps = editor->history.recorded;
    const bool repeats = poser->held.key == key && now - poser->held.pressed < REPEAT_SECONDS;
    const bool extends = repeats && poser->held.made_step;
    editor->extend_step = extends;
    pt_poser_run_line(poser, line);
    editor->extend_step = false;
    poser->held = (pt_held_key){key, now, extends || editor->history.recorded != steps};
    pt_block_release(line);
}

static void press_in_viewport(pt_poser *poser, pt_key key)
{
    const char *line = pt_bindings_line(poser->bindings, key);
    if (line) {
        run_binding(poser, key, line);
    } else if (key != PT_KEY_ESCAPE) {
        snprintf(poser->message, sizeof poser->message, "%s does nothing; ? lists the keys, and :q quits",
                 pt_key_to_name(key).text);
    }
}

static void press_in_prompt(pt_poser *poser, pt_key key)
{
    if (pt_prompt_press(&poser->prompt, poser->editor, key)) {
        char line[PT_PROMPT_CAPACITY]; /* the command may open the prompt again */
        memcpy(line, poser->prompt.line, sizeof line);
        pt_poser_run_line(poser, line);
    }
}

static void press(pt_poser *poser, pt_key key)
{
    poser->message[0] = 0;
    poser->message_is_error = false;
    poser->text_is_stale = true;
    if (key == (PT_KEY_CTRL | 'c')) {
        poser->editor->quitting = true;
    } else if (key == (PT_KEY_CTRL | 'z')) {
        poser->tty.signals.suspend = true;
    } else if (poser->pager.open) {
        pt_pager_press(&poser->pager, key);
        poser->screen_is_spoilt |= !poser->pager.open;
        if (key == ':') {
            press_in_viewport(poser, key);
        }
    } else if (poser->prompt.open) {
        press_in_prompt(poser, key);
    } else {
        press_in_viewport(poser, key);
    }
}

/* Pasted text never acts as keys: it goes to the prompt, where its ends of line are spaces. */
static void paste(pt_poser *poser, pt_key character)
{
    if (!poser->prompt.open) {
        pt_prompt_open(&poser->prompt, poser->editor, "");
    }
    pt_prompt_press(&poser->prompt, poser->editor, pt_key_is_text(character) ? character : ' ');
    poser->text_is_stale = true;
}

void pt_poser_take_events(pt_poser *poser)
{
    pt_user_event event;
    while (!poser->editor->quitting && !poser->tty.signals.suspend &&
           pt_tty_next_event(&poser->tty, &event)) {
        if (event.kind == PT_EVENT_KEY) {
            press(poser, event.key);
        } else if (event.kind == PT_EVENT_PASTE && !poser->pager.open) {
            paste(poser, event.key);
        }
    }
}
