#include "tui/controls/command_runner.h"

#include "commands/run.h"
#include "commands/usage.h"

/* Terminals report no key releases. A key that repeats within the usual auto-repeat delay counts as held. */
static const double REPEAT_SECONDS = 0.7;

static void confirm_quit_if_unsaved(pt_command_runner *runner)
{
    pt_editor *editor = runner->editor;
    pt_editor_sync_open_document(editor);
    if (editor->quitting && editor->quit_mode == PT_QUIT_ASK &&
        pt_open_documents_have_unsaved_edits(&editor->open_documents)) {
        editor->quitting = false;
        runner->confirms_quit = true;
        pt_message_show(runner->message,
                        "Unsaved edits. Quit? y: keep for --recover  d: discard  s: save  n: stay");
    }
}

void pt_runner_run(pt_command_runner *runner, const char *line)
{
    pt_error error;
    if (pt_command_run(runner->commands, runner->editor, line, &error) == PT_OK) {
        pt_tutorial_advance(runner->tutorial, runner->commands, runner->editor, line);
    } else {
        pt_message_show_error(runner->message, "%s", error.message);
    }
    confirm_quit_if_unsaved(runner);
    runner->dirty->text = true;
    runner->dirty->picture = true;
}

void pt_runner_run_with(pt_command_runner *runner, const char *command, const char *argument)
{
    pt_buffer line = {0};
    pt_buffer_printf(&line, "%s ", command);
    pt_word_write(&line, argument);
    pt_runner_run(runner, pt_buffer_text(&line));
    pt_buffer_release(&line);
}

void pt_runner_run_in_gesture(pt_command_runner *runner, const char *line, bool *has_undo_step)
{
    pt_editor *editor = runner->editor;
    const unsigned steps = editor->history.recorded;
    editor->merges_undo_steps = *has_undo_step;
    editor->tools.view.is_navigating = true;
    pt_runner_run(runner, line);
    editor->tools.view.is_navigating = false;
    editor->merges_undo_steps = false;
    *has_undo_step |= editor->history.recorded != steps;
}

void pt_runner_run_for_key(pt_command_runner *runner, pt_key key, const char *line)
{
    const double now = runner->key_time;
    const bool repeats = runner->held.key == key && now - runner->held.press_time < REPEAT_SECONDS;
    runner->held = (pt_held_key){key, now, repeats && runner->held.has_undo_step};
    pt_runner_run_in_gesture(runner, line, &runner->held.has_undo_step);
}

void pt_runner_release_key(pt_command_runner *runner)
{
    runner->held.key = PT_KEY_NONE;
}
