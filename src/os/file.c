#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/limits.h"

enum { READ_STEP = 65536 };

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
            return pt_file_fail(error, name, "read");
        }
    }
    return fail_too_large(error, name);
}

static pt_status fail_irregular(pt_error *error, const char *path, mode_t mode)
{
    return pt_fail(error, PT_IO, "%s: %s", path,
                   S_ISDIR(mode) ? "is a folder, not a file" : "is not a regular file");
}

static pt_status check_regular(int descriptor, const char *path, size_t *size, pt_error *error)
{
    struct stat attributes;
    if (fstat(descriptor, &attributes) != 0) {
        return pt_file_fail(error, path, "read");
    }
    if (!S_ISREG(attributes.st_mode)) {
        return fail_irregular(error, path, attributes.st_mode);
    }
    if (attributes.st_size > PT_MAX_FILE_BYTES) {
        return fail_too_large(error, path);
    }
    *size = (size_t)attributes.st_size;
    return PT_OK;
}

pt_status pt_file_open_regular(const char *path, int *descriptor, size_t *size, pt_error *error)
{
    /* Merely opening a device can set it off. */
    struct stat attributes;
    if (stat(path, &attributes) == 0 && !S_ISREG(attributes.st_mode)) {
        return fail_irregular(error, path, attributes.st_mode);
    }
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (*descriptor < 0) {
        return pt_file_fail(error, path, "open");
    }
    const pt_status status = check_regular(*descriptor, path, size, error);
    if (status != PT_OK) {
        close(*descriptor);
    }
    return status;
}

pt_status pt_file_read(const char *path, pt_buffer *contents, pt_error *error)
{
    int descriptor = -1;
    size_t size = 0;
    pt_status status = pt_file_open_regular(path, &descriptor, &size, error);
    if (status == PT_OK) {
        pt_buffer_reserve(contents, size + READ_STEP);
        status = pt_file_read_stream(descriptor, path, contents, error);
        close(descriptor);
    }
    return status;
}

pt_status pt_file_read_any(const char *path, pt_buffer *contents, pt_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        return pt_file_fail(error, path, "open");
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

pt_file_version pt_file_version_of(const char *path)
{
    struct stat attributes;
    if (stat(path, &attributes) != 0) {
        return PT_NO_FILE;
    }
    uint64_t hash = pt_hash_number(PT_HASH_START, attributes.st_ino);
    hash = pt_hash_number(hash, (uint64_t)attributes.st_size);
    hash = pt_hash_number(hash, (uint64_t)attributes.st_mtim.tv_sec);
    return pt_hash_number(hash, (uint64_t)attributes.st_mtim.tv_nsec);
}

void pt_file_read_head(const char *path, size_t max_bytes, pt_buffer *head)
{
    struct stat attributes;
    if (stat(path, &attributes) != 0 || !S_ISREG(attributes.st_mode)) {
        return;
    }
    const size_t wanted = (size_t)attributes.st_size < max_bytes ? (size_t)attributes.st_size : max_bytes;
    uint8_t *room = pt_buffer_reserve(head, wanted + 1);
    const int descriptor = room ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY) : -1;
    if (descriptor >= 0) {
        const ssize_t count = read(descriptor, room, wanted);
        head->size += count > 0 ? (size_t)count : 0;
        close(descriptor);
    }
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
            status = pt_file_fail(error, folder, "make the folder");
        }
        *slash = '/';
    }
    free(folder);
    return status;
}

const char *pt_path_base_name(const char *path)
{
    for (const char *mark = strpbrk(path, "/\\"); mark; mark = strpbrk(path, "/\\")) {
        path = mark + 1;
    }
    return path;
}
