/* Running a line of the command language for the user, whether a key, the mouse or a panel asked. */
#include <stdarg.h>

#include "commands/usage.h"
#include "os/clock.h"
#include "tui/state.h"

/* A terminal tells of no key being let go. One that comes again within the usual first delay is being held.
 */
static const double REPEAT_SECONDS = 0.7;

void pt_poser_show_error(pt_poser *poser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(poser->message, sizeof poser->message, format, arguments);
    va_end(arguments);
    poser->message_is_error = true;
    poser->text_is_stale = true;
}

void pt_poser_run_line(pt_poser *poser, const char *line)
{
    pt_editor *editor = poser->editor;
    pt_error error;
    if (pt_command_run(editor, line, &error) != PT_OK) {
        pt_poser_show_error(poser, "%s", error.message);
    } else {
        pt_poser_advance_tutorial(poser, line);
    }
    pt_editor_sync_open_document(editor);
    if (editor->quitting && editor->quit_mode == PT_QUIT_ASK &&
        pt_open_documents_have_unsaved_edits(&editor->work)) {
        editor->quitting = false;
        poser->asks_to_quit = true;
        snprintf(poser->message, sizeof poser->message,
                 "Unsaved edits. Quit? y: keep for --recover  d: discard  s: save  n: stay");
    }
    poser->text_is_stale = true;
    poser->picture_is_stale = true;
}

bool pt_poser_push(pt_poser *poser, const char *line, bool has_step)
{
    pt_editor *editor = poser->editor;
    const unsigned steps = editor->history.recorded;
    editor->merges_undo_steps = has_step;
    pt_poser_run_line(poser, line);
    editor->merges_undo_steps = false;
    return has_step || editor->history.recorded != steps;
}

void pt_poser_run_for_key(pt_poser *poser, pt_key key, const char *line)
{
    const double now = pt_clock_now();
    const bool repeats = poser->held.key == key && now - poser->held.pressed < REPEAT_SECONDS;
    poser->held = (pt_held_key){key, now, pt_poser_push(poser, line, repeats && poser->held.made_step)};
}

void pt_poser_run_on(pt_poser *poser, const char *command, const char *name)
{
    pt_buffer line = {0};
    pt_buffer_printf(&line, "%s ", command);
    pt_word_write(&line, name);
    pt_poser_run_line(poser, pt_buffer_text(&line));
    pt_buffer_release(&line);
}
