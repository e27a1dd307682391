/* Recording a walk of the active object as an action, along given points or as the user steers. */
#ifndef PT_EDITOR_WALK_RECORDER_H
#define PT_EDITOR_WALK_RECORDER_H

#include "editor/editor.h"
#include "humanoid/walk_pose.h"

enum { PT_MAX_WALK_SECONDS = 600 }; /* seconds that can be recorded */

/* A zeroed recorder can be released. */
typedef struct pt_walk_recorder {
    const pt_document *document; /* owned: at rest, as it was at the start */
    int object;
    pt_arena arena;
    pt_humanoid humanoid;
    pt_affine to_world; /* from the gait's space, whose ground is Y = 0 */
    pt_gait gait;
    pt_buffer recorded; /* a pt_gait for each frame */
} pt_walk_recorder;

/* Starts from where the object stands now. Fails if the object is not a humanoid. */
pt_status pt_walk_recorder_init(pt_walk_recorder *recorder, pt_editor *editor, pt_error *error);
void pt_walk_recorder_release(pt_walk_recorder *recorder);

static inline int pt_walk_recorder_frame_count(const pt_walk_recorder *recorder)
{
    return (int)(recorder->recorded.size / sizeof recorder->gait);
}

/* Adds the current frame to the recording. False if the recording is full. */
bool pt_walk_recorder_add_frame(pt_walk_recorder *recorder);

/* Records a whole walk through points of the ground, given in world space; their Y is ignored. `speed` is a
 * factor of an easy walk. */
pt_status pt_walk_recorder_follow(pt_walk_recorder *recorder, const pt_vec3 *points, int count, float speed,
                                  pt_error *error);

/* Makes the recording, which must have a frame, the editor's current action, and empties the recording. */
pt_status pt_walk_recorder_make_action(pt_walk_recorder *recorder, pt_editor *editor, const char *name,
                                       pt_error *error);

/* A new reference to the document, with the object in the current frame of the walk. NULL if memory runs out.
 */
const pt_document *pt_walk_recorder_preview(pt_walk_recorder *recorder);

#endif
