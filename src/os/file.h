/* Reading whole files, and writing them so that a failure never harms what was there. Errors name the file.
 */
#ifndef PT_OS_FILE_H
#define PT_OS_FILE_H

#include <errno.h>
#include <string.h>

#include "base/buffer.h"

/* The error for a system call that has just failed. */
#define pt_file_fail(error, name, verb) \
    pt_fail(error, PT_IO, "%s: cannot %s: %s", name, verb, strerror(errno))

/* Appends a regular file's bytes. Folders, devices and pipes are refused. */
pt_status pt_file_read(const char *path, pt_buffer *contents, pt_error *error);

/* Opens a file that pt_file_read would accept. On success the caller closes the descriptor. */
pt_status pt_file_open_regular(const char *path, int *descriptor, size_t *size, pt_error *error);

/* Appends the bytes of anything that can be read, such as a pipe. */
pt_status pt_file_read_any(const char *path, pt_buffer *contents, pt_error *error);

/* Appends all that comes from an open descriptor; `name` is for errors. */
pt_status pt_file_read_stream(int descriptor, const char *name, pt_buffer *contents, pt_error *error);

/* Appends the start of a regular file, and nothing if there is none or it cannot be read. */
void pt_file_read_head(const char *path, size_t max_bytes, pt_buffer *head);

/* Changes when a file is written or replaced, and not when it or its folder is renamed. */
typedef uint64_t pt_file_version;

/* No file has the version PT_UNKNOWN_FILE_VERSION. */
enum { PT_NO_FILE = 0, PT_UNKNOWN_FILE_VERSION = 1 };

pt_file_version pt_file_version_of(const char *path);

/* file_output.c: a file being written, which gets its name only when it is complete. Until then it is
 * unnamed, so nothing is left however the process ends. Where the file system cannot do that, it has a
 * temporary name. It gets the mode and, where allowed, the owner of the file that it replaces. A symbolic
 * link is followed. The path "-" is standard output; it, a device and a pipe are written directly.
 *
 * These functions replace any existing file. A path that a user gave is written through
 * io/common/overwrite_guard.h. */
typedef struct pt_output_file {
    int descriptor;
    const char *name; /* borrowed: the path as given */
    char *path;       /* with links resolved; NULL when writing directly */
    char *temporary;  /* NULL while the file has no name */
} pt_output_file;

pt_status pt_output_file_open(pt_output_file *output, const char *path, pt_error *error);
pt_status pt_output_file_write(pt_output_file *output, const void *bytes, size_t count, pt_error *error);

/* Empties an output that is not written directly. */
pt_status pt_output_file_truncate(pt_output_file *output, pt_error *error);

/* Ends an open output. If `so_far` is PT_OK the file takes its name, else it is removed. Returns the first
 * failure. */
pt_status pt_output_file_close(pt_output_file *output, pt_status so_far, pt_error *error);

/* Opens, writes and closes a file. Fails if the buffer ran out of memory. */
pt_status pt_file_write(const char *path, const pt_buffer *contents, pt_error *error);

/* Makes the folders that lead to a file. */
pt_status pt_file_make_folders(const char *path, pt_error *error);

/* What follows the last slash or backslash. */
const char *pt_path_base_name(const char *path);

/* Writes all the bytes despite short writes and signals. False leaves the cause in errno. */
bool pt_write_all(int descriptor, const void *bytes, size_t count);

#endif
