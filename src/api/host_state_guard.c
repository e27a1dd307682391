#include "api/host_state_guard.h"

#include <time.h>

#include "base/scalar.h"

static const int WRITE_SIGNALS[] = {SIGPIPE, SIGXFSZ};

bool pt_host_state_guard_enter(pt_host_state_guard *guest)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain) {
        return false;
    }
    guest->host_locale = uselocale(plain);
    sigset_t held;
    sigemptyset(&held);
    for (int i = 0; i < PT_COUNT_OF(WRITE_SIGNALS); i++) {
        sigaddset(&held, WRITE_SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &held, &guest->host_mask);
    return true;
}

/* One that the host holds back itself may be its own, and stays. */
void pt_host_state_guard_leave(const pt_host_state_guard *guest)
{
    for (int i = 0; i < PT_COUNT_OF(WRITE_SIGNALS); i++) {
        sigset_t one;
        sigemptyset(&one);
        sigaddset(&one, WRITE_SIGNALS[i]);
        if (!sigismember(&guest->host_mask, WRITE_SIGNALS[i])) {
            sigtimedwait(&one, NULL, &(struct timespec){0});
        }
    }
    pthread_sigmask(SIG_SETMASK, &guest->host_mask, NULL);
    freelocale(uselocale(guest->host_locale));
}
