#include "support/shell.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "image/decode.h"

int enter_scratch_folder(void **state)
{
    (void)state;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/posetty-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    unsetenv("XDG_STATE_HOME");
    unsetenv("XDG_CONFIG_HOME");
    return getenv("POSETTY") && mkdtemp(folder) && chdir(folder) == 0 ? setenv("HOME", folder, 1) : -1;
}

int leave_scratch_folder(void **state)
{
    (void)state;
    return system("cd / && case $HOME in */posetty-test-*) rm -rf \"$HOME\";; esac");
}

static void read_text(const char *path, char *text, size_t size)
{
    pt_buffer contents = read_file(path);
    snprintf(text, size, "%s", pt_buffer_text(&contents));
    pt_buffer_release(&contents);
}

static const shell_result *run_line(const char *format, va_list arguments)
{
    static shell_result last;
    char line[4096];
    char whole[sizeof line + 128];
    vsnprintf(line, sizeof line, format, arguments);
    snprintf(whole, sizeof whole, "posetty() { \"$POSETTY\" \"$@\"; }; { %s\n} >.out 2>.err </dev/null",
             line);
    const int status = system(whole);
    last.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_text(".out", last.out, sizeof last.out);
    read_text(".err", last.err, sizeof last.err);
    return &last;
}

const shell_result *shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const shell_result *ran = run_line(format, arguments);
    va_end(arguments);
    return ran;
}

const char *shell_ok(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const shell_result *ran = run_line(format, arguments);
    va_end(arguments);
    if (ran->status != 0) {
        fail_msg("%s: exit %d: %s%s", format, ran->status, ran->out, ran->err);
    }
    return ran->out;
}

pt_buffer read_file(const char *path)
{
    pt_error error;
    pt_buffer contents = {0};
    assert_ok(pt_file_read(path, &contents, &error));
    return contents;
}

pt_picture read_png(const char *path)
{
    pt_error error;
    pt_buffer contents = read_file(path);
    pt_picture picture = {0};
    assert_ok(pt_image_decode(contents.bytes, contents.size, &picture, &error));
    pt_buffer_release(&contents);
    return picture;
}
