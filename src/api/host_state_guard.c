#include "api/host_state_guard.h"

#include <time.h>

#include "base/scalar.h"

static const int WRITE_SIGNALS[] = {SIGPIPE, SIGXFSZ};

bool pt_host_state_guard_enter(pt_host_state_guard *guard)
{
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!c_locale) {
        return false;
    }
    guard->host_locale = uselocale(c_locale);
    sigset_t blocked;
    sigemptyset(&blocked);
    for (int i = 0; i < PT_COUNT_OF(WRITE_SIGNALS); i++) {
        sigaddset(&blocked, WRITE_SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &guard->host_mask);
    return true;
}

/* Discards the write signals that the call raised. A signal that the host itself blocks may be the host's
 * own, and stays pending. */
void pt_host_state_guard_leave(const pt_host_state_guard *guard)
{
    for (int i = 0; i < PT_COUNT_OF(WRITE_SIGNALS); i++) {
        sigset_t single;
        sigemptyset(&single);
        sigaddset(&single, WRITE_SIGNALS[i]);
        if (!sigismember(&guard->host_mask, WRITE_SIGNALS[i])) {
            sigtimedwait(&single, NULL, &(struct timespec){0});
        }
    }
    pthread_sigmask(SIG_SETMASK, &guard->host_mask, NULL);
    freelocale(uselocale(guard->host_locale));
}
