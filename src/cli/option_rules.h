/* Which options go together. */
#ifndef PT_CLI_OPTION_RULES_H
#define PT_CLI_OPTION_RULES_H

#include "cli/options.h"

/* Fails with PT_BAD_USAGE for options that contradict each other or the subcommand. */
pt_status pt_options_check(const pt_options *options, pt_error *error);

#endif
