/* Input that can be read only once: standard input, which "-" stands for, a shell's <(...), or a named pipe.
 */
#ifndef PT_OS_PIPE_INPUT_H
#define PT_OS_PIPE_INPUT_H

#include "base/buffer.h"

bool pt_path_is_standard_input(const char *path);
bool pt_path_is_pipe(const char *path);

/* Whether a pipe is known only by a descriptor, and so lies in no folder. */
bool pt_pipe_is_anonymous(const char *path);

/* Appends what a user would call a pipe: "standard input", "pipe 63", or a named pipe's path. */
void pt_pipe_append_name(const char *path, pt_buffer *name);

/* Appends all that comes, after waiting for a writer. Fails if nothing does. Errors start with `name`. */
pt_status pt_pipe_read(const char *path, const char *name, pt_buffer *contents, pt_error *error);

/* Makes the terminal of standard output, if there is one, the standard input too. */
void pt_standard_input_to_terminal(void);

#endif
