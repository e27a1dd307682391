/* From the files of the command line to an editor with them open. */
#ifndef PT_CLI_OPEN_INPUTS_H
#define PT_CLI_OPEN_INPUTS_H

#include "cli/options.h"

/* The caller releases the document, also on failure. `found` is filled for --recover. */
pt_status pt_inputs_load(const pt_options *options, const pt_document **document, pt_journal_search *found,
                         pt_error *error);

/* Applies the options that come before any command. The caller releases the editor, also on failure. */
pt_status pt_inputs_open(const pt_options *options, const pt_document *document,
                         const pt_journal_search *recovered, pt_thread_pool *pool, pt_editor *editor,
                         pt_error *error);

#endif
