#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/scalar.h"

static const int NOTED[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGTSTP, SIGCONT};
static const int FATAL[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

/* Handlers can reach nothing but globals. */
static struct {
    volatile sig_atomic_t stop, resized, suspend, continued;
    int wake[2];
    struct sigaction old_noted[PT_COUNT_OF(NOTED)], old_fatal[PT_COUNT_OF(FATAL)];
    int descriptor;
    char rescue[256];
    struct termios modes;
    char stack[1 << 16]; /* for the rescue from a crash that has used up its own */
    stack_t old_stack;
} shared;

static void note(int number)
{
    const int saved = errno;
    if (number == SIGWINCH) {
        shared.resized = 1;
    } else if (number == SIGTSTP) {
        shared.suspend = 1;
    } else if (number == SIGCONT) {
        shared.continued = 1;
    } else {
        shared.stop = number;
    }
    /* A full pipe is as good as a byte written. */
    (void)!write(shared.wake[1], "", 1);
    errno = saved;
}

static void rescue(int number)
{
    if (shared.rescue[0]) {
        (void)!write(shared.descriptor, shared.rescue, strlen(shared.rescue));
        tcsetattr(shared.descriptor, TCSANOW, &shared.modes);
    }
    for (int i = 0; i < PT_COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &shared.old_fatal[i], NULL);
    }
    raise(number);
}

int pt_signals_catch(void)
{
    if (pipe2(shared.wake, O_NONBLOCK | O_CLOEXEC) != 0) {
        return -1;
    }
    for (int i = 0; i < PT_COUNT_OF(NOTED); i++) {
        sigaction(NOTED[i], &(struct sigaction){.sa_handler = note}, &shared.old_noted[i]);
    }
    for (int i = 0; i < PT_COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &(struct sigaction){.sa_handler = rescue, .sa_flags = SA_ONSTACK},
                  &shared.old_fatal[i]);
    }
    sigaltstack(&(stack_t){.ss_sp = shared.stack, .ss_size = sizeof shared.stack}, &shared.old_stack);
    return shared.wake[0];
}

void pt_signals_release(void)
{
    for (int i = 0; i < PT_COUNT_OF(NOTED); i++) {
        sigaction(NOTED[i], &shared.old_noted[i], NULL);
    }
    for (int i = 0; i < PT_COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &shared.old_fatal[i], NULL);
    }
    sigaltstack(&shared.old_stack, NULL);
    close(shared.wake[0]);
    close(shared.wake[1]);
    shared.rescue[0] = 0;
    if (shared.stop) {
        raise(shared.stop);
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
    while (read(shared.wake[0], bytes, sizeof bytes) > 0) {
    }
    return (pt_signals){shared.stop, take_flag(&shared.resized), take_flag(&shared.suspend),
                        take_flag(&shared.continued)};
}

void pt_signals_set_crash_restore(int descriptor, const char *text, const struct termios *modes)
{
    shared.descriptor = descriptor;
    shared.modes = *modes;
    snprintf(shared.rescue, sizeof shared.rescue, "%s", text);
}

void pt_signals_stop_job(void)
{
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    shared.continued = 0;
}
