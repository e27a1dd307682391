/* `posetty show`: a picture where the cursor is, or on a pipe. */
#ifndef PT_CLI_SHOW_H
#define PT_CLI_SHOW_H

#include "cli/options.h"

/* Only a terminal gets the action played; anything else gets a still. */
pt_status pt_show(const pt_editor *editor, const pt_options *options, pt_error *error);

#endif
