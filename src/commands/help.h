/* What the table of commands tells the user: help, and what to type in place of a word that is no command. */
#ifndef PT_COMMANDS_HELP_H
#define PT_COMMANDS_HELP_H

#include "commands/command.h"

/* Appends the usage and summary of every command, or of the commands whose first word is `topic`. */
pt_status pt_command_help(const pt_command_table *table, const char *topic, pt_buffer *text, pt_error *error);

/* Fails for a word that starts no command, and suggests the nearest command. */
pt_status pt_command_fail_unknown(const pt_command_table *table, const char *word, pt_error *error);

#endif
