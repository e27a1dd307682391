#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/scalar.h"

static const int HANDLED[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGTSTP, SIGCONT};
static const int FATAL[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

/* Handlers can reach nothing but globals. */
static struct {
    volatile sig_atomic_t stop, resized, suspend, continued;
    int wake[2];
    struct sigaction old_handled[PT_COUNT_OF(HANDLED)], old_fatal[PT_COUNT_OF(FATAL)];
    int descriptor;
    char restore_text[256];
    struct termios modes;
    char stack[1 << 16]; /* for handling a stack overflow */
    stack_t old_stack;
} signal_state;

static void record_signal(int number)
{
    const int saved = errno;
    if (number == SIGWINCH) {
        signal_state.resized = 1;
    } else if (number == SIGTSTP) {
        signal_state.suspend = 1;
    } else if (number == SIGCONT) {
        signal_state.continued = 1;
    } else {
        signal_state.stop = number;
    }
    /* A full pipe is as good as a byte written. */
    (void)!write(signal_state.wake[1], "", 1);
    errno = saved;
}

static void restore_after_crash(int number)
{
    if (signal_state.restore_text[0]) {
        (void)!write(signal_state.descriptor, signal_state.restore_text, strlen(signal_state.restore_text));
        tcsetattr(signal_state.descriptor, TCSANOW, &signal_state.modes);
    }
    for (int i = 0; i < PT_COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &signal_state.old_fatal[i], NULL);
    }
    raise(number);
}

int pt_signals_catch(void)
{
    if (pipe2(signal_state.wake, O_NONBLOCK | O_CLOEXEC) != 0) {
        return -1;
    }
    for (int i = 0; i < PT_COUNT_OF(HANDLED); i++) {
        sigaction(HANDLED[i], &(struct sigaction){.sa_handler = record_signal}, &signal_state.old_handled[i]);
    }
    for (int i = 0; i < PT_COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &(struct sigaction){.sa_handler = restore_after_crash, .sa_flags = SA_ONSTACK},
                  &signal_state.old_fatal[i]);
    }
    sigaltstack(&(stack_t){.ss_sp = signal_state.stack, .ss_size = sizeof signal_state.stack},
                &signal_state.old_stack);
    return signal_state.wake[0];
}

void pt_signals_release(void)
{
    for (int i = 0; i < PT_COUNT_OF(HANDLED); i++) {
        sigaction(HANDLED[i], &signal_state.old_handled[i], NULL);
    }
    for (int i = 0; i < PT_COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &signal_state.old_fatal[i], NULL);
    }
    sigaltstack(&signal_state.old_stack, NULL);
    close(signal_state.wake[0]);
    close(signal_state.wake[1]);
    signal_state.restore_text[0] = 0;
    if (signal_state.stop) {
        raise(signal_state.stop);
    }
}

static bool take_flag(volatile sig_atomic_t *flag)
{
    if (!*flag) {
        return false;
    }
    *flag = 0;
    return true;
}

pt_signals pt_signals_take(void)
{
    char bytes[64];
    while (read(signal_state.wake[0], bytes, sizeof bytes) > 0) {
    }
    return (pt_signals){signal_state.stop, take_flag(&signal_state.resized), take_flag(&signal_state.suspend),
                        take_flag(&signal_state.continued)};
}

void pt_signals_set_crash_restore(int descriptor, const char *text, const struct termios *modes)
{
    signal_state.descriptor = descriptor;
    signal_state.modes = *modes;
    snprintf(signal_state.restore_text, sizeof signal_state.restore_text, "%s", text);
}

void pt_signals_stop_job(void)
{
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    signal_state.continued = 0;
}
