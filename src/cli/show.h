/* `posetty show`: a picture where the cursor is, or on a pipe. */
#ifndef PT_CLI_SHOW_H
#define PT_CLI_SHOW_H

#include "cli/unused_options.h"

/* --play works only on a terminal; a pipe gets a still. Fills in what `info` says of the terminal. */
pt_status pt_show(const pt_editor *editor, const pt_options *options, pt_output_info *info, pt_error *error);

#endif
