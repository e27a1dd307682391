/* Runs command lines for the user. Keys, the mouse, the prompt and the panels all act through the runner. */
#ifndef PT_TUI_CONTROLS_COMMAND_RUNNER_H
#define PT_TUI_CONTROLS_COMMAND_RUNNER_H

#include "commands/command.h"
#include "tui/controls/message.h"
#include "tui/controls/tutorial.h"
#include "tui/screen/dirty_flags.h"

/* The last key that ran a command, to detect auto-repeat. */
typedef struct pt_held_key {
    pt_key key;
    double press_time;  /* the runner's key_time then */
    bool has_undo_step; /* which the key's repeats extend */
} pt_held_key;

/* Initialise the five pointers, which are borrowed. */
typedef struct pt_command_runner {
    const pt_command_table *commands;
    pt_editor *editor;
    pt_message *message;
    pt_dirty_flags *dirty;
    pt_tutorial *tutorial;

    double key_time; /* at which the current key arrived, in seconds */
    pt_held_key held;
    bool confirms_quit; /* `quit` found unsaved edits, and the next key says what to do with them */
} pt_command_runner;

/* If the command fails, its error becomes the message. */
void pt_runner_run(pt_command_runner *runner, const char *line);

/* Runs a command with one more argument, which is quoted if need be. */
void pt_runner_run_with(pt_command_runner *runner, const char *command, const char *argument);

/* Runs one line of a gesture, such as a drag, that makes a single undo step. *has_undo_step starts false. */
void pt_runner_run_in_gesture(pt_command_runner *runner, const char *line, bool *has_undo_step);

/* Runs a key's line. The repeats of a held key are one gesture. */
void pt_runner_run_for_key(pt_command_runner *runner, pt_key key, const char *line);

/* Makes the next key start a new undo step, even if it repeats the last key. */
void pt_runner_release_key(pt_command_runner *runner);

#endif
