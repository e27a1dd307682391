/* Work in a process of its own, where a crash or a hang is only an error. */
#ifndef PT_ISOLATE_H
#define PT_ISOLATE_H

#include "base/buffer.h"

/* Its changes are lost, but for what it appends to `reply`. It has no terminal and no other thread. */
typedef void pt_isolated_work(const void *context, pt_buffer *reply);

typedef struct pt_allowance {
    double seconds;
    size_t bytes; /* of memory, beyond what the process has already */
} pt_allowance;

/* `who` is the subject of the error. */
pt_status pt_isolate(pt_isolated_work *work, const void *context, const char *who, pt_allowance allowance,
                     pt_buffer *reply, pt_error *error);

#endif
