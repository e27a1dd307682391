/* A command, and the table of commands that the parser, help and completion all read. */
#ifndef PT_COMMANDS_COMMAND_H
#define PT_COMMANDS_COMMAND_H

#include "commands/call.h"

typedef struct pt_command {
    const char *name; /* one word or two */

    /* Shown in help, and read by the parser: "[...]" is optional, "name=" is an option, and a final "..."
     * takes the rest of the line, except the options that the usage names. JOINT, ACTION, COMMAND and "a|b"
     * guide completion. */
    const char *usage;
    const char *summary;

    /* Reads the arguments and calls the editor. If it fails, its changes to the document are rolled back. */
    pt_status (*run)(const pt_call *call);
} pt_command;

typedef struct pt_command_group {
    const char *title;          /* in help; NULL continues the previous group's list */
    const pt_command *commands; /* ends with a zeroed entry */
    void *context;
} pt_command_group;

enum { PT_MAX_COMMAND_GROUPS = 96 };

struct pt_command_table {
    pt_command_group groups[PT_MAX_COMMAND_GROUPS + 1]; /* in the order of help; ends with a zeroed entry */
};

/* How a higher layer adds its commands, to a copy of pt_builtin_commands. */
void pt_command_table_add(pt_command_table *table, pt_command_group group);

#endif
