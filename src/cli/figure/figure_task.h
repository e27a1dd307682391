/* `render` and `show` with several motions: a grid, an overlay or a contact sheet. */
#ifndef PT_CLI_FIGURE_FIGURE_TASK_H
#define PT_CLI_FIGURE_FIGURE_TASK_H

#include "cli/options.h"

/* Whether an option, a folder or several arrays ask for a figure. */
bool pt_figure_is_asked_for(const pt_options *options);

pt_status pt_figure_task_run(const pt_options *options, pt_thread_pool *pool, pt_error *error);

/* Arrays with several motions fill a grid unasked. `array_start` is the first action that came from one. */
bool pt_arrays_fill_grid(const pt_options *options, const pt_document *document, int array_start);

pt_status pt_figure_task_run_arrays(const pt_options *options, const pt_document *document, int array_start,
                                    pt_thread_pool *pool, pt_error *error);

#endif
