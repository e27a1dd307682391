/* Decides what each file and folder on the command line is to a figure: the character, or a source of clips.
 */
#ifndef PT_CLI_FIGURE_FIGURE_FILES_H
#define PT_CLI_FIGURE_FIGURE_FILES_H

#include "cli/figure/clip_collector.h"

/* Adds the clips of all the files. A file of a folder that fails is reported and counted. */
pt_status pt_figure_files_collect(pt_clip_collector *collector, pt_error *error);

#endif
