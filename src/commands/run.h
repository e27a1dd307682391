/* Running lines of the command language: the one way in for keys, the prompt, scripts and the C API. */
#ifndef PT_COMMANDS_RUN_H
#define PT_COMMANDS_RUN_H

#include "commands/command.h"

/* The commands that need no screen. */
extern const pt_command_table pt_builtin_commands;

/* Runs one line. A change to the document is one undo step, and a failure changes nothing. */
pt_status pt_command_run(const pt_command_table *table, pt_editor *editor, const char *line, pt_error *error);

/* Runs lines until a line fails or quits. The error gives the line's number after `name`. */
pt_status pt_command_run_script(const pt_command_table *table, pt_editor *editor, const char *name,
                                const char *text, size_t size, pt_error *error);

/* The functions below are for a caller that will run no `undo` afterwards. They may run consecutive `bone
 * add` lines as one edit and one undo step, which keeps a long script linear. */

/* Runs the first of the lines, and any that can join it. Sets *run_count, which on failure is 1. */
pt_status pt_command_run_batch(const pt_command_table *table, pt_editor *editor, const char *const *lines,
                               int count, int *run_count, pt_error *error);

/* As pt_command_run_script. The script's own `undo` lines still take back one line each. */
pt_status pt_command_run_last_script(const pt_command_table *table, pt_editor *editor, const char *name,
                                     const char *text, size_t size, pt_error *error);

/* False if no line of the text can be an `undo`. */
bool pt_command_may_undo(const char *text);

#endif
