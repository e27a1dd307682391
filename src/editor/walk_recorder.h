/* The active object on a walk, for a script or for the poser to lead. */
#ifndef PT_EDITOR_WALK_RECORDER_H
#define PT_EDITOR_WALK_RECORDER_H

#include "editor/editor.h"
#include "humanoid/walk_pose.h"

enum { PT_MAX_WALK_SECONDS = 600 }; /* seconds that can be recorded */

/* A zeroed one can be released. */
typedef struct pt_walk_recorder {
    const pt_document *document; /* owned: at rest, as it was at the start */
    int object;
    pt_arena arena;
    pt_humanoid figure;
    pt_affine to_world; /* from the gait's space, whose ground is Y = 0 */
    pt_gait gait;
    pt_buffer recorded; /* a pt_gait for each frame */
} pt_walk_recorder;

/* From where the object stands now. Fails for no humanoid. */
pt_status pt_walk_recorder_init(pt_walk_recorder *walker, pt_editor *editor, pt_error *error);
void pt_walk_recorder_release(pt_walk_recorder *walker);

static inline int pt_walk_recorder_frame_count(const pt_walk_recorder *walker)
{
    return (int)(walker->recorded.size / sizeof walker->gait);
}

/* Adds the present frame to the recording. False if that is full. */
bool pt_walk_recorder_add_frame(pt_walk_recorder *walker);

/* Makes the recording, which must have a frame, the editor's current action, and empties it. */
pt_status pt_walk_recorder_make_action(pt_walk_recorder *walker, pt_editor *editor, const char *name,
                                       pt_error *error);

/* A new reference to its document, posed as it is now. NULL if memory runs out. */
const pt_document *pt_walk_recorder_preview(pt_walk_recorder *walker);

#endif
