#include "os/pipe_input.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"

bool pt_path_is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0;
}

bool pt_path_is_pipe(const char *path)
{
    struct stat attributes;
    return pt_path_is_standard_input(path) || (stat(path, &attributes) == 0 && S_ISFIFO(attributes.st_mode));
}

bool pt_pipe_is_anonymous(const char *path)
{
    return pt_path_is_standard_input(path) || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
           strncmp(path, "/proc/", strlen("/proc/")) == 0;
}

void pt_pipe_append_name(const char *path, pt_buffer *name)
{
    if (pt_path_is_standard_input(path)) {
        pt_buffer_append_text(name, "standard input");
    } else if (pt_pipe_is_anonymous(path)) {
        pt_buffer_printf(name, "pipe %s", pt_path_base_name(path));
    } else {
        pt_buffer_append_text(name, path);
    }
}

pt_status pt_pipe_read(const char *path, const char *name, pt_buffer *contents, pt_error *error)
{
    const bool is_standard_input = pt_path_is_standard_input(path);
    if (is_standard_input && isatty(STDIN_FILENO)) {
        return pt_fail(error, PT_IO, "%s is a terminal; send a file into it with | or <", name);
    }
    const size_t before = contents->size;
    const pt_status status = is_standard_input ? pt_file_read_stream(STDIN_FILENO, name, contents, error)
                                               : pt_file_read_any(path, contents, error);
    if (status == PT_OK && contents->size == before) {
        return pt_fail(error, PT_BAD_INPUT, "%s: nothing came through it, or it has been read already", name);
    }
    return status;
}

void pt_standard_input_to_terminal(void)
{
    /* Standard output may be open only for writing, so its terminal is opened anew where that is allowed. */
    char path[PATH_MAX];
    const bool has_path = ttyname_r(STDOUT_FILENO, path, sizeof path) == 0;
    const int terminal = has_path ? open(path, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    if (terminal >= 0) {
        dup2(terminal, STDIN_FILENO);
        close(terminal);
    } else if (isatty(STDOUT_FILENO)) {
        dup2(STDOUT_FILENO, STDIN_FILENO);
    }
}
