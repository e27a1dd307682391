/* Blocking the signals that ask a process to end, over a short step that must not be left half done. */
#ifndef PT_OS_STOP_SIGNALS_H
#define PT_OS_STOP_SIGNALS_H

#include <signal.h>

/* Blocks the signals for the calling thread. Returns the mask for pt_stop_signals_restore. */
static inline sigset_t pt_stop_signals_block(void)
{
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGHUP);
    sigaddset(&held, SIGQUIT);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

/* A signal that came meanwhile takes effect now. */
static inline void pt_stop_signals_restore(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

#endif
