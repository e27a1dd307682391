#include "tui/dialogs/quit_confirmation.h"

static void save_and_quit(pt_command_runner *runner)
{
    if (!pt_open_document_save_path(pt_editor_sync_open_document(runner->editor))) {
        pt_runner_run(runner, "type save");
        return;
    }
    pt_runner_run(runner, "save");
    if (!runner->message->is_error) {
        pt_runner_run(runner, "quit");
    }
}

void pt_quit_confirmation_press(pt_command_runner *runner, pt_key key)
{
    runner->confirms_quit = false;
    if (key == 'y' || key == 'q' || key == PT_KEY_ENTER) {
        pt_runner_run(runner, "quit keep");
    } else if (key == 'd') {
        pt_runner_run(runner, "quit discard");
    } else if (key == 's') {
        save_and_quit(runner);
    }
}
