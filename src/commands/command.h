/* Commands: the one way in for keys, the prompt and scripts. One table also yields help and completion. */
#ifndef PT_COMMANDS_COMMAND_H
#define PT_COMMANDS_COMMAND_H

#include "commands/call.h"

typedef struct pt_command {
    const char *name; /* one word or two */

    /* Shown in help, and read by the parser: "[...]" is optional, "name=" is an option, and a final "..."
     * takes the rest of the line, but for any options that it names. JOINT, ACTION, COMMAND and "a|b" guide
     * completion. */
    const char *usage;
    const char *summary;

    /* It changes the document through editor->document. If it fails, all that it changed is put back. */
    pt_status (*run)(const pt_call *call);
} pt_command;

typedef struct pt_command_group {
    const char *title;          /* in help; NULL continues the previous group's list */
    const pt_command *commands; /* ends with a zeroed entry */
    void *context;
} pt_command_group;

/* Runs one line. If it changed the document, that is one undo step. */
pt_status pt_command_run(pt_editor *editor, const char *line, pt_error *error);

/* Runs lines until one fails, whose number the error gives after `name`, or until `quit`. */
pt_status pt_command_run_script(pt_editor *editor, const char *name, const char *text, size_t size,
                                pt_error *error);

/* Appends the usage and summary of every command, or of those whose name starts with the word `topic`. */
pt_status pt_command_help(const pt_editor *editor, const char *topic, pt_buffer *text, pt_error *error);

/* Fails for a word that starts no command, suggesting the nearest that does. */
pt_status pt_command_fail_unknown(const pt_editor *editor, const char *word, pt_error *error);

#endif
