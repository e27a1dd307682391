/* What may come next in a line that is being typed, from the commands' usages. */
#ifndef PT_COMMANDS_COMPLETION_H
#define PT_COMMANDS_COMPLETION_H

#include "commands/command.h"

/* A zeroed list is empty. */
typedef struct pt_completions {
    size_t start; /* of the word in the line that a completion would replace */
    int count;
    pt_buffer words;           /* each as it is to be typed, with its terminator */
    const pt_command *command; /* that the line calls so far, or NULL */
} pt_completions;

/* Finds completions of the last word of the line: the words that start with it, or failing that the words
 * that have its letters in order. */
void pt_complete(const pt_command_table *table, const pt_editor *editor, const char *line,
                 pt_completions *completions);

const char *pt_completion_at(const pt_completions *completions, int index);

#endif
