#include "io/common/backup.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 16384 };

static bool have_same_bytes(int a, int b)
{
    struct stat info[2];
    if (fstat(a, &info[0]) != 0 || fstat(b, &info[1]) != 0 || info[0].st_size != info[1].st_size) {
        return false;
    }
    for (off_t at = 0; at < info[0].st_size;) {
        uint8_t bytes[2][CHUNK_SIZE];
        const ssize_t count = pread(a, bytes[0], CHUNK_SIZE, at);
        if (count <= 0 || pread(b, bytes[1], CHUNK_SIZE, at) != count ||
            memcmp(bytes[0], bytes[1], (size_t)count) != 0) {
            return false;
        }
        at += count;
    }
    return true;
}

/* A symbolic link is no backup: it may lead to the very file that is being replaced. */
static bool is_copy_of(const char *path, int original)
{
    struct stat info;
    const bool is_regular = lstat(path, &info) == 0 && S_ISREG(info.st_mode);
    const int descriptor = is_regular ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (descriptor < 0) {
        return false;
    }
    const bool is_same = have_same_bytes(descriptor, original);
    close(descriptor);
    return is_same;
}

static bool copy_bytes(int from, int to)
{
    for (off_t at = 0;;) {
        uint8_t bytes[CHUNK_SIZE];
        const ssize_t count = pread(from, bytes, CHUNK_SIZE, at);
        if (count <= 0 || !pt_write_all(to, bytes, (size_t)count)) {
            return count == 0;
        }
        at += count;
    }
}

/* The fallback for a file system with no hard links. False leaves the cause in errno. */
static bool copy_to_new_file(int original, const char *path)
{
    struct stat info;
    const int copy = fstat(original, &info) == 0
                         ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, info.st_mode & 0777)
                         : -1;
    if (copy < 0) {
        return false;
    }
    const bool is_complete = copy_bytes(original, copy) && fsync(copy) == 0;
    const int cause = errno;
    close(copy);
    if (!is_complete) {
        unlink(path);
    }
    errno = cause;
    return is_complete;
}

static pt_status link_or_copy(const pt_output_file *output, int original, pt_buffer *backup_path,
                              pt_error *error)
{
    for (int number = 1;; number++) {
        pt_buffer_clear(backup_path);
        pt_buffer_printf(backup_path, number == 1 ? "%s~" : "%s.~%d~", output->path, number);
        const char *name = pt_buffer_text(backup_path);
        if (backup_path->failed) {
            return pt_fail_memory(error);
        }
        if (link(output->path, name) == 0 || (errno != EEXIST && copy_to_new_file(original, name))) {
            return PT_OK;
        }
        if (errno != EEXIST) {
            return pt_file_fail(error, output->name, "keep a backup of it");
        }
        if (is_copy_of(name, original)) {
            return PT_OK;
        }
    }
}

pt_status pt_backup_make(const pt_output_file *output, pt_buffer *backup_path, pt_error *error)
{
    const int original = open(output->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (original < 0) {
        return pt_file_fail(error, output->name, "keep a backup of it");
    }
    const pt_status status = have_same_bytes(original, output->descriptor)
                                 ? PT_OK
                                 : link_or_copy(output, original, backup_path, error);
    close(original);
    return status;
}
