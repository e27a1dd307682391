#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"

enum { READ_STEP = 65536, TEMPORARY_NAME_TRIES = 1000 };

static pt_status fail_with_errno(pt_error *error, const char *name, const char *verb)
{
    return pt_fail(error, PT_IO, "%s: cannot %s: %s", name, verb, strerror(errno));
}

static pt_status fail_too_large(pt_error *error, const char *name)
{
    return pt_fail(error, PT_BAD_INPUT, "%s: larger than the limit of %d bytes", name, PT_MAX_FILE_BYTES);
}

pt_status pt_file_read_stream(int descriptor, const char *name, pt_buffer *contents, pt_error *error)
{
    while (contents->size <= PT_MAX_FILE_BYTES) {
        uint8_t *room = pt_buffer_reserve(contents, READ_STEP);
        if (!room) {
            return pt_fail_memory(error);
        }
        const ssize_t count = read(descriptor, room, contents->capacity - contents->size);
        if (count == 0) {
            return PT_OK;
        }
        if (count > 0) {
            contents->size += (size_t)count;
        } else if (errno != EINTR) {
            return fail_with_errno(error, name, "read");
        }
    }
    return fail_too_large(error, name);
}

static pt_status fail_irregular(pt_error *error, const char *path, mode_t mode)
{
    return pt_fail(error, PT_IO, "%s: %s", path,
                   S_ISDIR(mode) ? "is a folder, not a file" : "is not a regular file");
}

static pt_status read_regular(int descriptor, const char *path, pt_buffer *contents, pt_error *error)
{
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) {
        return fail_with_errno(error, path, "read");
    }
    if (!S_ISREG(facts.st_mode)) {
        return fail_irregular(error, path, facts.st_mode);
    }
    if (facts.st_size > PT_MAX_FILE_BYTES) {
        return fail_too_large(error, path);
    }
    pt_buffer_reserve(contents, (size_t)facts.st_size + READ_STEP);
    return pt_file_read_stream(descriptor, path, contents, error);
}

pt_status pt_file_read(const char *path, pt_buffer *contents, pt_error *error)
{
    /* Merely opening a device can set it off. */
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return fail_irregular(error, path, facts.st_mode);
    }
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0) {
        return fail_with_errno(error, path, "open");
    }
    const pt_status status = read_regular(descriptor, path, contents, error);
    close(descriptor);
    return status;
}

pt_status pt_file_read_any(const char *path, pt_buffer *contents, pt_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        return fail_with_errno(error, path, "open");
    }
    const pt_status status = pt_file_read_stream(descriptor, path, contents, error);
    close(descriptor);
    return status;
}

bool pt_write_all(int descriptor, const void *bytes, size_t count)
{
    const uint8_t *next = bytes;
    while (count > 0) {
        const ssize_t written = write(descriptor, next, count);
        if (written >= 0) {
            next += written;
            count -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

/* Leaves the descriptor negative, and the cause in errno, on failure. */
static void open_temporary(pt_output *output)
{
    const char *slash = strrchr(output->path, '/');
    const int folder_length = slash ? (int)(slash - output->path) + 1 : 0;
    const size_t size = (size_t)folder_length + 64;
    output->temporary = malloc(size);
    for (int attempt = 0; output->temporary && attempt < TEMPORARY_NAME_TRIES; attempt++) {
        snprintf(output->temporary, size, "%.*s.posetty-%ld-%d.tmp", folder_length, output->path,
                 (long)getpid(), attempt);
        output->descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (output->descriptor >= 0 || errno != EEXIST) {
            return;
        }
    }
}

static void open_replacement(pt_output *output)
{
    struct stat old;
    const bool exists = stat(output->name, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        output->descriptor = open(output->name, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return;
    }
    if (exists && access(output->name, W_OK) != 0) {
        return;
    }
    output->path = exists ? realpath(output->name, NULL) : strdup(output->name);
    if (output->path) {
        open_temporary(output);
    }
    if (exists && output->descriptor >= 0) {
        fchmod(output->descriptor, old.st_mode & 0777);
    }
}

static void forget_names(pt_output *output)
{
    free(output->path);
    free(output->temporary);
    *output = (pt_output){.descriptor = -1};
}

pt_status pt_output_open(pt_output *output, const char *path, pt_error *error)
{
    *output = (pt_output){.descriptor = -1, .name = path};
    if (strcmp(path, "-") == 0) {
        output->name = "standard output";
        output->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else {
        open_replacement(output);
    }
    if (output->descriptor < 0) {
        const pt_status status = fail_with_errno(error, output->name, "write");
        forget_names(output);
        return status;
    }
    return PT_OK;
}

pt_status pt_output_write(pt_output *output, const void *bytes, size_t count, pt_error *error)
{
    return pt_write_all(output->descriptor, bytes, count) ? PT_OK
                                                          : fail_with_errno(error, output->name, "write");
}

pt_status pt_output_empty(pt_output *output, pt_error *error)
{
    if (ftruncate(output->descriptor, 0) != 0 || lseek(output->descriptor, 0, SEEK_SET) != 0) {
        return fail_with_errno(error, output->name, "write");
    }
    return PT_OK;
}

pt_status pt_output_close(pt_output *output, pt_status so_far, pt_error *error)
{
    pt_status status = so_far;
    if (close(output->descriptor) != 0 && status == PT_OK) {
        status = fail_with_errno(error, output->name, "write");
    }
    if (output->temporary && status == PT_OK && rename(output->temporary, output->path) != 0) {
        status = fail_with_errno(error, output->name, "replace");
    }
    if (output->temporary && status != PT_OK) {
        unlink(output->temporary);
    }
    forget_names(output);
    return status;
}

pt_status pt_file_write(const char *path, const pt_buffer *contents, pt_error *error)
{
    pt_output output;
    if (pt_buffer_check(contents, error) != PT_OK || pt_output_open(&output, path, error) != PT_OK) {
        return error->status;
    }
    return pt_output_close(&output, pt_output_write(&output, contents->bytes, contents->size, error), error);
}

/* Makes a new name in the folder last. Not every file system can, and the file is whole either way. */
static void sync_folder_of(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved) {
        strrchr(resolved, '/')[1] = 0;
        const int folder = open(resolved, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (folder >= 0) {
            fsync(folder);
            close(folder);
        }
    }
    free(resolved);
}

pt_status pt_file_write_synced(const char *path, const pt_buffer *contents, pt_error *error)
{
    pt_output output;
    if (pt_buffer_check(contents, error) != PT_OK || pt_output_open(&output, path, error) != PT_OK) {
        return error->status;
    }
    pt_status status = pt_output_write(&output, contents->bytes, contents->size, error);
    if (status == PT_OK && fsync(output.descriptor) != 0 && errno != EINVAL) {
        status = fail_with_errno(error, path, "write");
    }
    status = pt_output_close(&output, status, error);
    if (status == PT_OK) {
        sync_folder_of(path);
    }
    return status;
}

pt_status pt_file_make_folders(const char *path, pt_error *error)
{
    char *folder = strdup(path);
    if (!folder) {
        return pt_fail_memory(error);
    }
    pt_status status = PT_OK;
    for (char *slash = strchr(folder, '/'); slash && status == PT_OK; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (*folder && access(folder, F_OK) != 0 && mkdir(folder, 0777) != 0 && errno != EEXIST) {
            status = fail_with_errno(error, folder, "make the folder");
        }
        *slash = '/';
    }
    free(folder);
    return status;
}

const char *pt_path_last_part(const char *path)
{
    for (const char *mark = strpbrk(path, "/\\"); mark; mark = strpbrk(path, "/\\")) {
        path = mark + 1;
    }
    return path;
}
