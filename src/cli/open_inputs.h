/* From the files of the command line to an editor with them open. */
#ifndef PT_CLI_OPEN_INPUTS_H
#define PT_CLI_OPEN_INPUTS_H

#include "cli/options.h"

/* The caller releases the document, also on failure. `found` is filled for --recover. *array_start becomes
 * the first action from a motion array, or PT_NO_ACTION. */
pt_status pt_inputs_load(const pt_options *options, const pt_document **document, pt_journal_search *found,
                         int *array_start, pt_error *error);

/* Applies the options that come before any command. The caller releases the editor, also on failure. */
pt_status pt_inputs_open(const pt_options *options, const pt_document *document,
                         const pt_journal_search *recovered, pt_thread_pool *pool, pt_editor *editor,
                         pt_error *error);

/* Whether the file that added the actions from `first_action` on is a motion array. */
bool pt_inputs_gave_array(const char *path, const pt_document *document, int first_action);

#endif
