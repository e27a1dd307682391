/* Options that make no difference to the output. They get a warning and not an error, since a script may pass
 * one list of options to several subcommands. */
#ifndef PT_CLI_UNUSED_OPTIONS_H
#define PT_CLI_UNUSED_OPTIONS_H

#include "cli/options.h"

/* Warns of each option that the command line alone shows to have no effect. */
void pt_options_warn_of_unused(const pt_options *options);

/* Whether the output is the pose at --time, with no command that could change it. */
bool pt_options_output_is_one_pose(const pt_options *options);

#endif
