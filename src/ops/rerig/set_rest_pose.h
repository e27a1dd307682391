/* Applying a pose as an armature's rest pose. */
#ifndef PT_OPS_RERIG_SET_REST_POSE_H
#define PT_OPS_RERIG_SET_REST_POSE_H

#include "base/progress.h"
#include "model/document.h"

/* Changes every object that has this object's armature. Meshes stay bound as before, so they now rest in the
 * new pose. Actions, edits and limits keep their effect. Mixes build on the rest pose, so they are baked, and
 * counted in *baked_mixes. `progress` follows the baking, and may be NULL. */
pt_status pt_document_set_rest_pose(const pt_document **document, int object, const pt_transform *locals,
                                    const pt_progress *progress, int *baked_mixes, pt_error *error);

#endif
