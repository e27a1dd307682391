/* Each array reads the file of --skeleton anew, which a pipe does not allow. */
#ifndef PT_CLI_SKELETON_PIPE_H
#define PT_CLI_SKELETON_PIPE_H

#include "io/common/source.h"

typedef struct pt_skeleton_copy {
    char path[32];
} pt_skeleton_copy;

/* If the skeleton is a pipe, reads it into a file in memory that lasts as long as the process, and points the
 * options to the path in `copy`. */
pt_status pt_skeleton_keep_piped(pt_array_options *options, pt_skeleton_copy *copy, pt_error *error);

#endif
