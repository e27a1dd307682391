#include "os/child_process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/file.h"

enum { READ_SIZE = 1 << 16, EXIT_NO_MEMORY = 99 };

static void limit_memory(size_t more)
{
    pt_buffer sizes = {0};
    pt_error ignored;
    struct rlimit limit;
    if (pt_file_read_any("/proc/self/statm", &sizes, &ignored) == PT_OK &&
        getrlimit(RLIMIT_AS, &limit) == 0) {
        const rlim_t wanted = strtoul(pt_buffer_text(&sizes), NULL, 10) * (size_t)getpagesize() + more;
        limit.rlim_cur = wanted < limit.rlim_cur ? wanted : limit.rlim_cur;
        setrlimit(RLIMIT_AS, &limit);
    }
    pt_buffer_release(&sizes);
}

/* The parent's signal handlers would put its terminal back and close its journal. The alarm ends a child
 * that has outlived its parent. */
static void detach_from_parent(double seconds)
{
    for (int number = 1; number < NSIG; number++) {
        (void)signal(number, SIG_DFL);
    }
    const int null_device = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; null_device >= 0 && stream <= STDERR_FILENO; stream++) {
        dup2(null_device, stream);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm((unsigned)seconds + 2);
}

/* Another thread's pipe would otherwise stay open for as long as this child lives. */
static void close_all_but(int kept)
{
#ifdef SYS_close_range
    syscall(SYS_close_range, STDERR_FILENO + 1, kept - 1, 0);
    syscall(SYS_close_range, kept + 1, ~0U, 0);
#else
    (void)kept;
#endif
}

static _Noreturn void run_child(pt_child_work *work, const void *context, pt_child_limits limits,
                                int pipe_end)
{
    const int out = fcntl(pipe_end, F_DUPFD, STDERR_FILENO + 1);
    detach_from_parent(limits.seconds);
    close_all_but(out);
    limit_memory(limits.bytes);
    pt_buffer reply = {0};
    work(context, &reply);
    _exit(reply.failed ? EXIT_NO_MEMORY : !pt_write_all(out, reply.bytes, reply.size));
}

/* False unless the whole reply arrives in time. */
static bool receive(int in, double seconds, pt_buffer *reply)
{
    const double deadline = pt_clock_now() + seconds;
    uint8_t piece[READ_SIZE];
    while (!reply->failed && pt_clock_now() < deadline) {
        const int wait = (int)ceil(1000 * fmax(deadline - pt_clock_now(), 0));
        if (poll(&(struct pollfd){in, POLLIN, 0}, 1, wait) <= 0) {
            continue;
        }
        const ssize_t count = read(in, piece, sizeof piece);
        if (count == 0) {
            return true;
        }
        pt_buffer_append(reply, piece, count > 0 ? (size_t)count : 0);
    }
    return false;
}

static int reap(pid_t child)
{
    int wait_status = 0;
    while (waitpid(child, &wait_status, 0) < 0 && errno == EINTR) {
    }
    return wait_status;
}

pt_status pt_run_in_child_process(pt_child_work *work, const void *context, const char *who,
                                  pt_child_limits limits, pt_buffer *reply, pt_error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return pt_fail(error, PT_IO, "cannot start %s: %s", who, strerror(errno));
    }
    const pid_t child = fork();
    const int reason = errno;
    if (child == 0) {
        close(ends[0]);
        run_child(work, context, limits, ends[1]);
    }
    close(ends[1]);
    const bool is_complete = child > 0 && receive(ends[0], limits.seconds, reply);
    close(ends[0]);
    if (child < 0) {
        return pt_fail(error, PT_IO, "cannot start %s: %s", who, strerror(reason));
    }
    if (!is_complete) {
        kill(child, SIGKILL);
    }
    const int wait_status = reap(child);
    if (reply->failed || (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == EXIT_NO_MEMORY)) {
        return pt_fail_memory(error);
    }
    if (!is_complete) {
        return pt_fail(error, PT_BAD_INPUT, "%s was stopped after %.0f s; the file may be damaged", who,
                       limits.seconds);
    }
    if (wait_status != 0) {
        return pt_fail(error, PT_BAD_INPUT, "%s crashed (%s); the file may be damaged", who,
                       WIFSIGNALED(wait_status) ? strsignal(WTERMSIG(wait_status)) : "it gave up");
    }
    return PT_OK;
}
