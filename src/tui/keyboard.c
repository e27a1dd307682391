/* From keys to commands. */
#include <string.h>

#include "commands/usage.h"
#include "render/camera.h"
#include "tui/state.h"

/* An arrow goes the way that the axis points on the screen; across it, Up and Right go forward. */
static void slide_along_latch(pt_poser *poser, pt_key key, int axis)
{
    pt_editor *editor = poser->editor;
    pt_error ignored;
    const pt_skeleton *skeleton = pt_editor_shown_skeleton(editor, &ignored);
    const pt_quat axes =
        skeleton ? pt_editor_axes_rotation(editor, skeleton, editor->joint, editor->axes) : PT_QUAT_IDENTITY;
    const pt_vec3 on_screen = pt_quat_rotate(
        pt_quat_mul(pt_quat_inverse(pt_orbit_rotation(&editor->settings.orbit)), axes), pt_vec3_axis(axis));
    const bool upright = key == PT_KEY_UP || key == PT_KEY_DOWN;
    const bool forward =
        (key == PT_KEY_UP || key == PT_KEY_RIGHT) != ((upright ? on_screen.y : on_screen.x) < -0.15F);
    char line[32];
    snprintf(line, sizeof line, "nudge %c %sstep", "xyz"[axis], forward ? "" : "-");
    pt_poser_run_for_key(poser, key, line);
}

static void press_in_viewport(pt_poser *poser, pt_key key)
{
    /* The line may bind its own key anew. */
    const char *line = pt_block_retain(pt_bindings_line(poser->bindings, poser->editor->mode, key));
    if (key >= PT_KEY_UP && key <= PT_KEY_LEFT && pt_editor_latched_axis(poser->editor) >= 0) {
        slide_along_latch(poser, key, pt_editor_latched_axis(poser->editor));
    } else if (line) {
        pt_poser_run_for_key(poser, key, line);
    } else {
        snprintf(poser->message, sizeof poser->message, "%s does nothing; ? lists the keys, and :q quits",
                 pt_key_to_name(key).text);
    }
    pt_block_release(line);
}

static void answer_whether_to_quit(pt_poser *poser, pt_key key)
{
    poser->asks_to_quit = false;
    if (key == 'y' || key == 'q' || key == PT_KEY_ENTER || key == 'd') {
        pt_poser_run_line(poser, key == 'd' ? "quit discard" : "quit keep");
    } else if (key == 's' && pt_open_document_save_path(pt_editor_sync_open_document(poser->editor))) {
        pt_poser_run_line(poser, "save");
        pt_poser_run_line(poser, poser->message_is_error ? "" : "quit");
    } else if (key == 's') {
        pt_poser_run_line(poser, "type save");
    } else if (key == ':') {
        press_in_viewport(poser, key);
    }
}

/* By its first letter; any other key chooses nothing. */
static void answer_choice(pt_poser *poser, pt_key key)
{
    const pt_command *command = poser->choosing;
    pt_parameter first;
    pt_usage_next(&(pt_usage_reader){.rest = command->usage}, &first);
    poser->choosing = NULL;
    char *rest = NULL;
    for (const char *word = strtok_r(first.text, "|", &rest); word; word = strtok_r(NULL, "|", &rest)) {
        if (key == (pt_key)word[0]) {
            pt_poser_run_on(poser, command->name, word);
            return;
        }
    }
}

static void press_in_prompt(pt_poser *poser, pt_key key)
{
    if (pt_prompt_press(&poser->prompt, poser->editor, key)) {
        char line[PT_PROMPT_CAPACITY]; /* the command may open the prompt again */
        memcpy(line, poser->prompt.line, sizeof line);
        pt_poser_run_line(poser, line);
        poser->held.key = PT_KEY_NONE;
        poser->offers_recovery &=
            !pt_editor_sync_open_document(poser->editor)->found &&
            pt_open_documents_find_other_journals(&poser->editor->work, poser->editor->document->path).count >
                0;
    }
}

static void press(pt_poser *poser, pt_key key)
{
    poser->message[0] = 0;
    poser->message_is_error = false;
    poser->text_is_stale = true;
    if (key == (PT_KEY_CTRL | 'c')) {
        poser->editor->quitting = true;
        poser->editor->quit_mode = PT_QUIT_KEEP;
    } else if (key == (PT_KEY_CTRL | 'z')) {
        poser->tty.signals.suspend = true;
    } else if (poser->asks_to_quit) {
        answer_whether_to_quit(poser, key);
    } else if (poser->choosing) {
        answer_choice(poser, key);
    } else if (poser->pager.open) {
        pt_pager_press(&poser->pager, key);
        poser->screen_is_spoilt |= !poser->pager.open;
        if (key == ':') {
            press_in_viewport(poser, key);
        }
    } else if (poser->prompt.open) {
        press_in_prompt(poser, key);
    } else if (poser->steering.on) {
        pt_poser_press_in_steering(poser, key);
    } else if (!pt_poser_press_in_panels(poser, key)) {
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
        } else if (event.kind == PT_EVENT_MOUSE && !poser->steering.on) {
            pt_poser_take_mouse(poser, &event.mouse);
        } else if (event.kind == PT_EVENT_PASTE && !poser->pager.open && !poser->steering.on) {
            paste(poser, event.key);
        }
    }
}
