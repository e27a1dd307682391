/* Reading a command's name and usage, for the parser and for completion. */
#ifndef PT_COMMANDS_USAGE_H
#define PT_COMMANDS_USAGE_H

#include "commands/command.h"

/* One word of a usage, without its brackets. */
typedef struct pt_parameter {
    char text[128];
    bool optional;
    bool takes_rest;
    int name_length; /* as in pt_word */
} pt_parameter;

/* Start with {.rest = command->usage}. */
typedef struct pt_usage_reader {
    const char *rest;
    bool in_brackets;
} pt_usage_reader;

bool pt_usage_next(pt_usage_reader *reader, pt_parameter *parameter);

/* Whether this is the first word of the command's name. Letter case does not count. */
bool pt_command_starts_with(const pt_command *command, const char *word);

/* How many of the words, 1 or 2, spell the command's name; 0 if they do not. */
int pt_command_match(const pt_command *command, const pt_words *words);

/* The command that the words call for, and its group; NULL if no command matches. */
const pt_command *pt_command_find(const pt_command_table *table, const pt_words *words,
                                  const pt_command_group **group);

/* pt_command_find for a line that has not been split. */
const pt_command *pt_command_find_for_line(const pt_command_table *table, const char *line);

/* Sorts the words after the name into the call's arguments and options, reordering them in place. */
pt_status pt_command_bind(const pt_command *command, pt_words *words, pt_call *call);

#endif
