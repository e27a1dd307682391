/* One run of the commands on a document, and the output that it makes. */
#ifndef PT_CLI_TASK_H
#define PT_CLI_TASK_H

#include "cli/options.h"

/* Takes over the caller's reference to the document, so that edits can free the old version. `recovered` is
 * NULL unless the document came from a journal. */
pt_status pt_task_run(const pt_options *options, const pt_document *document,
                      const pt_journal_search *recovered, pt_thread_pool *pool, pt_error *error);

/* Applies the options and runs the commands for one panel, and writes no file. Gives a new reference to the
 * document that results, and the time that it is left at. */
pt_status pt_task_edit(const pt_options *options, const pt_document *document, pt_thread_pool *pool,
                       const pt_document **edited, float *time, pt_error *error);

/* Whether --skip-existing was given and the output exists. */
bool pt_task_output_exists(const pt_options *options);

/* Reads a script from a file, or for "-" from standard input. */
pt_status pt_script_read(const char *path, pt_buffer *script, pt_error *error);

/* For commands that run more than once: reads a script on standard input into `piped`, if there is one, and
 * points the options to it. */
pt_status pt_script_keep_piped(pt_options *options, pt_buffer *piped, pt_error *error);

#endif
