/* The rule for every file that posetty writes for a user. An existing file is refused if a model or the
 * command still needs it, if it is the open document and has changed on disk, or if it is not what the
 * output's name promises. It is replaced if it is an unchanged output that has not been read, or the open
 * document as it was last seen. Any other file is first kept as a backup. */
#ifndef PT_IO_COMMON_OVERWRITE_GUARD_H
#define PT_IO_COMMON_OVERWRITE_GUARD_H

#include "io/common/output_kinds.h"
#include "os/file.h"

typedef enum pt_input_use {
    PT_INPUT_OPENED, /* a model, a clip, a document or a map that the user named */
    PT_INPUT_NEEDED, /* a texture, a buffer, a script, a frame, or a file of a batch */
} pt_input_use;

typedef struct pt_input_file {
    const char *path; /* link, by pt_path_canonical */
    pt_file_version version;
    pt_input_use use;
} pt_input_file;

/* The files that a run, or a scene of the API, has read. A zeroed guard is empty. */
typedef struct pt_overwrite_guard {
    const pt_input_file *inputs; /* a block */
} pt_overwrite_guard;

void pt_overwrite_guard_release(pt_overwrite_guard *guard);

/* Records a file before it is read. The guard may be NULL. Fails only if memory runs out. */
pt_status pt_overwrite_guard_add_input(pt_overwrite_guard *guard, const char *path, pt_input_use use,
                                       pt_error *error);

/* A file to write. Threads may write several at once, if the reporter allows that. */
typedef struct pt_destination {
    const char *path;
    pt_output_kind kind;
    const pt_overwrite_guard *guard; /* may be NULL */
    pt_reporter warnings;            /* is told of a backup */
    pt_file_version last_seen;       /* for saving the open document over its own file; else PT_NO_FILE */
} pt_destination;

/* Fails if the write would be refused, so that long work need not start. */
pt_status pt_destination_check(const pt_destination *destination, pt_error *error);

/* As pt_output_file_open and pt_output_file_close. Both apply the rule, since the file may change between the
 * calls. */
pt_status pt_destination_open(const pt_destination *destination, pt_output_file *output, pt_error *error);
pt_status pt_destination_close(const pt_destination *destination, pt_output_file *output, pt_status so_far,
                               pt_error *error);

/* Opens, writes and closes. Fails if the buffer has failed. A document is on the disk when this returns. */
pt_status pt_destination_write(const pt_destination *destination, const pt_buffer *contents, pt_error *error);

/* Removes the file if it is an unchanged output that has not been read, and says whether it did. */
bool pt_destination_remove(const pt_destination *destination);

#endif
