#include "cli/skeleton_pipe.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/file.h"
#include "os/pipe_input.h"

pt_status pt_skeleton_keep_piped(pt_array_options *options, pt_skeleton_copy *copy, pt_error *error)
{
    const char *path = options->skeleton;
    if (!path || !pt_path_is_pipe(path)) {
        return PT_OK;
    }
    pt_buffer text = {0};
    pt_status status = pt_pipe_read(path, path, &text, error);
    if (status == PT_OK) {
        const int file = memfd_create("skeleton", MFD_CLOEXEC);
        const bool is_written = file >= 0 && write(file, text.bytes, text.size) == (ssize_t)text.size;
        status = is_written ? PT_OK : pt_file_fail(error, path, "keep");
        snprintf(copy->path, sizeof copy->path, "/dev/fd/%d", file);
        options->skeleton = copy->path;
    }
    pt_buffer_release(&text);
    return status;
}
