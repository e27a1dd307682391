/* Turns loaded files into the clips of a figure. The settings and the commands apply to each clip on its own.
 */
#ifndef PT_CLI_FIGURE_CLIP_COLLECTOR_H
#define PT_CLI_FIGURE_CLIP_COLLECTOR_H

#include "cli/options.h"

typedef struct pt_clip_collector {
    const pt_options *options;
    pt_thread_pool *pool;
    const pt_figure_clip *clips; /* owned */
    int source_start;            /* the first clip of the latest source */
    int unread_file_count, failed_file_count;
} pt_clip_collector;

/* A loaded file. It gives a clip for each action from `first_action` on, or else one clip of its pose. */
typedef struct pt_clip_file {
    const pt_document *document;
    int first_action;
    bool gives_one_clip; /* a model that stands for itself, and not for each of its actions */
    const char *name;    /* for captions; NULL if the figure has no other file */
    int source;          /* see pt_figure_clip */
    const char *source_name;
} pt_clip_file;

pt_status pt_clip_collector_add(pt_clip_collector *collector, const pt_clip_file *file, pt_error *error);

/* Whether a clip beyond the page has been found, so that later files need not be read. */
bool pt_clip_collector_is_full(const pt_clip_collector *collector);

#endif
