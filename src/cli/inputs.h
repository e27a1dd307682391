/* From the files of the command line to an editor with them open. */
#ifndef PT_INPUTS_H
#define PT_INPUTS_H

#include "cli/options.h"

/* Loads them, and applies the options that come before any command. The caller releases the editor, also on
 * failure. */
pt_status pt_inputs_open(const pt_options *options, pt_pool *pool, pt_editor *editor, pt_error *error);

#endif
