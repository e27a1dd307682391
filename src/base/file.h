/* Reading whole files, and writing them so that a failure never harms what was there. Errors name the file.
 */
#ifndef PT_FILE_H
#define PT_FILE_H

#include "base/buffer.h"

/* Appends a regular file's bytes. Folders, devices and pipes are refused. */
pt_status pt_file_read(const char *path, pt_buffer *contents, pt_error *error);

/* The same for anything that can be read, such as a pipe. */
pt_status pt_file_read_any(const char *path, pt_buffer *contents, pt_error *error);

/* Appends all that comes from an open descriptor; `name` is for errors. */
pt_status pt_file_read_stream(int descriptor, const char *name, pt_buffer *contents, pt_error *error);

/* A file being written under a temporary name beside its real one. The path "-" is standard output; it, a
 * device and a pipe are written directly. A symbolic link is followed, not replaced. */
typedef struct pt_output {
    int descriptor;
    const char *name; /* borrowed: the path as given */
    char *path;       /* with links resolved */
    char *temporary;  /* NULL when writing directly */
} pt_output;

pt_status pt_output_open(pt_output *output, const char *path, pt_error *error);
pt_status pt_output_write(pt_output *output, const void *bytes, size_t count, pt_error *error);

/* Starts one that has a temporary name anew. */
pt_status pt_output_empty(pt_output *output, pt_error *error);

/* Ends an open output. If `so_far` is PT_OK the file takes its name, else it is removed. Returns the first
 * failure. */
pt_status pt_output_close(pt_output *output, pt_status so_far, pt_error *error);

/* Open, write and close in one. Fails if the buffer has. */
pt_status pt_file_write(const char *path, const pt_buffer *contents, pt_error *error);

/* The same, and it is on the disk by the time that this returns. */
pt_status pt_file_write_synced(const char *path, const pt_buffer *contents, pt_error *error);

/* Makes the folders that lead to a file. */
pt_status pt_file_make_folders(const char *path, pt_error *error);

/* What follows the last slash or backslash. */
const char *pt_path_last_part(const char *path);

/* Writes all the bytes despite short writes and signals. False leaves the cause in errno. */
bool pt_write_all(int descriptor, const void *bytes, size_t count);

#endif
