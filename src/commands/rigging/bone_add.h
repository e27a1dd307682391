/* `bone add`, alone and as a batch. An edit rebuilds and analyses the whole armature, so a script that adds
 * many bones takes linear time only if they share one edit. */
#ifndef PT_COMMANDS_RIGGING_BONE_ADD_H
#define PT_COMMANDS_RIGGING_BONE_ADD_H

#include "commands/call.h"

pt_status pt_run_bone_add(const pt_call *call);

typedef struct pt_bone_batch {
    const char *const *lines;
    int count;
} pt_bone_batch;

/* Whether the line is a `bone add` that may be part of a batch on the editor's active object. */
bool pt_bone_batch_accepts(const pt_command_table *table, const pt_editor *editor, const char *line);

/* A command whose context is a pt_bone_batch. It runs lines as one edit until a line needs an edit of its own
 * or fails, and lowers the count to the number that it ran. */
pt_status pt_run_bone_batch(const pt_call *call);

#endif
