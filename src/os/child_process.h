/* Work in a process of its own, where a crash or a hang is only an error. */
#ifndef PT_OS_CHILD_PROCESS_H
#define PT_OS_CHILD_PROCESS_H

#include "base/buffer.h"

/* Runs in the child, which has no terminal and no other thread. Only what it appends to `reply` reaches the
 * parent. */
typedef void pt_child_work(const void *context, pt_buffer *reply);

typedef struct pt_child_limits {
    double seconds;
    size_t bytes; /* of memory, beyond what the process has already */
} pt_child_limits;

/* `who` names the work in error messages. */
pt_status pt_run_in_child_process(pt_child_work *work, const void *context, const char *who,
                                  pt_child_limits limits, pt_buffer *reply, pt_error *error);

#endif
