/* Many outputs from one command line: one for each file of a folder, or for each action. */
#ifndef PT_CLI_BATCH_H
#define PT_CLI_BATCH_H

#include "cli/options.h"

bool pt_is_batch(const pt_options *options);

/* Continues past a failure, reports each failure as it comes, and then fails with their count. */
pt_status pt_batch_run(const pt_options *options, pt_thread_pool *pool, pt_error *error);

#endif
