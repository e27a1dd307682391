/* The active object on a walk, for a script or for the poser to lead. */
#ifndef PT_WALKER_H
#define PT_WALKER_H

#include "command/editor.h"
#include "humanoid/walk.h"

enum { PT_LONGEST_WALK = 600 }; /* seconds that can be recorded */

/* A zeroed one can be released. */
typedef struct pt_walker {
    const pt_document *document; /* owned: at rest, as it was at the start */
    int object;
    pt_arena arena;
    pt_figure figure;
    pt_affine to_world; /* from the gait's space, whose ground is Y = 0 */
    pt_gait gait;
    pt_buffer recorded; /* a pt_gait for each frame */
} pt_walker;

/* From where the object stands now. Fails for no humanoid. */
pt_status pt_walker_open(pt_walker *walker, pt_editor *editor, pt_error *error);
void pt_walker_release(pt_walker *walker);

static inline int pt_walker_frames(const pt_walker *walker)
{
    return (int)(walker->recorded.size / sizeof walker->gait);
}

/* Adds the present frame to the recording. False if that is full. */
bool pt_walker_record(pt_walker *walker);

/* Makes the recording, which must have a frame, the editor's current action, and empties it. */
pt_status pt_walker_keep(pt_walker *walker, pt_editor *editor, const char *name, pt_error *error);

/* A new reference to its document, posed as it is now. NULL if memory runs out. */
const pt_document *pt_walker_show(pt_walker *walker);

#endif
