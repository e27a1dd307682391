/* Where a track belongs in the dope sheet's tree of rows. */
#ifndef PT_EDITOR_KEYS_ROW_PATH_H
#define PT_EDITOR_KEYS_ROW_PATH_H

#include "editor/keys/track.h"
#include "rig/body_regions.h"

enum { PT_MAX_ROW_DEPTH = 4 };

/* One row on the way from the summary to a track. The texts are borrowed. */
typedef struct pt_row_step {
    int order;        /* among its siblings */
    const char *kind; /* such as "joint" or "morph", which tells equal names apart; NULL for a fixed name */
    const char *name;
} pt_row_step;

typedef struct pt_row_path {
    pt_row_step steps[PT_MAX_ROW_DEPTH];
    int depth;
} pt_row_path;

/* `parts` are those of the track's object. */
pt_row_path pt_row_path_of(const pt_document *document, const pt_track *track, const pt_body_region *parts);

/* How many steps two paths have in common. */
int pt_row_paths_common_depth(const pt_row_path *a, const pt_row_path *b);

/* The order of the sheet, as strcmp gives it. */
int pt_row_paths_compare(const pt_row_path *a, const pt_row_path *b);

#endif
