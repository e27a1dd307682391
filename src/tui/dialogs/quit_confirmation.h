/* The question that `quit` asks when there are unsaved edits. */
#ifndef PT_TUI_DIALOGS_QUIT_CONFIRMATION_H
#define PT_TUI_DIALOGS_QUIT_CONFIRMATION_H

#include "tui/controls/command_runner.h"

/* Answers the question, which runner->confirms_quit says is open. An unknown key means "stay". */
void pt_quit_confirmation_press(pt_command_runner *runner, pt_key key);

#endif
