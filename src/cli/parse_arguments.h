/* Reads and checks the command line, before any file is opened. */
#ifndef PT_CLI_PARSE_ARGUMENTS_H
#define PT_CLI_PARSE_ARGUMENTS_H

#include "cli/options.h"

/* Fails with PT_BAD_USAGE. The caller releases the options, also on failure. */
pt_status pt_options_parse(pt_options *options, int count, char *const *arguments, pt_error *error);
void pt_options_release(pt_options *options);

#endif
