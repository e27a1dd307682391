/* Shields a call from the host program's state: the host's locale must not turn 0.5 into 0,5, and a closed
 * pipe or a file size limit must be an error that does not end the process. Only the calling thread is
 * changed, and only until it leaves. */
#ifndef PT_API_HOST_STATE_GUARD_H
#define PT_API_HOST_STATE_GUARD_H

#include <locale.h>
#include <signal.h>
#include <stdbool.h>

typedef struct pt_host_state_guard {
    locale_t host_locale;
    sigset_t host_mask;
} pt_host_state_guard;

/* False if memory runs out, and then there is nothing to leave. */
bool pt_host_state_guard_enter(pt_host_state_guard *guard);
void pt_host_state_guard_leave(const pt_host_state_guard *guard);

#endif
