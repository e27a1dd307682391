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

#endif
