/* Replacing a file whole or not at all. */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"
#include "os/stop_signals.h"

enum { TEMPORARY_NAME_TRIES = 1000, MAX_LINKS = 40 };

/* The length of a path's folder with its last slash; 0 for a bare name. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* Where a chain of links ends, also if nothing is there yet. NULL leaves the cause in errno. */
static char *follow_links(const char *name)
{
    char *path = strdup(name);
    for (int followed = 0; path && followed < MAX_LINKS; followed++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0) {
            return path;
        }
        char *next = NULL;
        const int length = asprintf(&next, "%.*s%s", *target == '/' ? 0 : folder_length(path), path, target);
        free(path);
        path = length < 0 ? NULL : next;
    }
    errno = path ? ELOOP : ENOMEM;
    free(path);
    return NULL;
}

typedef struct descriptor_path {
    char text[32];
} descriptor_path;

static descriptor_path path_of_descriptor(int descriptor)
{
    descriptor_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Negative where the system cannot make such a file, or could not name it later. */
static int open_unnamed(const char *path, mode_t mode)
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    if (descriptor >= 0 && access(path_of_descriptor(descriptor).text, F_OK) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

/* Names the open file, or creates one with this mode. False leaves the cause in errno. */
static bool take_temporary_name(pt_output_file *output, mode_t mode)
{
    const size_t size = (size_t)folder_length(output->path) + 64;
    char *name = malloc(size);
    for (int attempt = 0; name && attempt < TEMPORARY_NAME_TRIES; attempt++) {
        snprintf(name, size, "%.*s.posetty-%ld-%d.tmp", folder_length(output->path), output->path,
                 (long)getpid(), attempt);
        const int result = output->descriptor >= 0
                               ? linkat(AT_FDCWD, path_of_descriptor(output->descriptor).text, AT_FDCWD, name,
                                        AT_SYMLINK_FOLLOW)
                               : open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (result >= 0) {
            output->descriptor = output->descriptor >= 0 ? output->descriptor : result;
            output->temporary = name;
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    free(name);
    return false;
}

/* Only root may give a file away, but its owner may choose among their groups. */
static void copy_permissions(int descriptor, const struct stat *old)
{
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0) {
        (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    }
    fchmod(descriptor, old->st_mode & 0777);
}

/* Leaves the descriptor negative, and the cause in errno, on failure. */
static void open_replacement(pt_output_file *output)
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
    output->path = follow_links(output->name);
    if (!output->path) {
        return;
    }
    const mode_t mode = exists ? 0600 : 0666;
    output->descriptor = open_unnamed(output->path, mode);
    if ((output->descriptor >= 0 || take_temporary_name(output, mode)) && exists) {
        copy_permissions(output->descriptor, &old);
    }
}

static void forget_names(pt_output_file *output)
{
    free(output->path);
    free(output->temporary);
    *output = (pt_output_file){.descriptor = -1};
}

pt_status pt_output_file_open(pt_output_file *output, const char *path, pt_error *error)
{
    *output = (pt_output_file){.descriptor = -1, .name = path};
    if (strcmp(path, "-") == 0) {
        output->name = "standard output";
        output->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else {
        open_replacement(output);
    }
    if (output->descriptor < 0) {
        const pt_status status = pt_file_fail(error, output->name, "write");
        forget_names(output);
        return status;
    }
    return PT_OK;
}

pt_status pt_output_file_write(pt_output_file *output, const void *bytes, size_t count, pt_error *error)
{
    return pt_write_all(output->descriptor, bytes, count) ? PT_OK
                                                          : pt_file_fail(error, output->name, "write");
}

pt_status pt_output_file_truncate(pt_output_file *output, pt_error *error)
{
    if (ftruncate(output->descriptor, 0) != 0 || lseek(output->descriptor, 0, SEEK_SET) != 0) {
        return pt_file_fail(error, output->name, "write");
    }
    return PT_OK;
}

pt_status pt_output_file_close(pt_output_file *output, pt_status so_far, pt_error *error)
{
    const sigset_t signals = pt_stop_signals_block();
    pt_status status = so_far;
    if (status == PT_OK && output->path && !output->temporary && !take_temporary_name(output, 0)) {
        status = pt_file_fail(error, output->name, "write");
    }
    if (close(output->descriptor) != 0 && status == PT_OK) {
        status = pt_file_fail(error, output->name, "write");
    }
    if (output->temporary && output->path && status == PT_OK &&
        rename(output->temporary, output->path) != 0) {
        status = pt_file_fail(error, output->name, "replace");
    }
    if (output->temporary && status != PT_OK) {
        unlink(output->temporary);
    }
    forget_names(output);
    pt_stop_signals_restore(&signals);
    return status;
}

pt_status pt_file_write(const char *path, const pt_buffer *contents, pt_error *error)
{
    pt_output_file output;
    if (pt_buffer_check(contents, error) != PT_OK || pt_output_file_open(&output, path, error) != PT_OK) {
        return error->status;
    }
    return pt_output_file_close(&output,
                                pt_output_file_write(&output, contents->bytes, contents->size, error), error);
}
