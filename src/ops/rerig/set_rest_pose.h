/* Making a pose an armature's rest. */
#ifndef PT_OPS_RERIG_SET_REST_POSE_H
#define PT_OPS_RERIG_SET_REST_POSE_H

#include "model/document.h"

/* For every object that has this one's armature. Meshes stay bound as they were, so they now rest in that
 * pose. Actions, edits and limits give what they did; mixes, whose strips build on the rest, are baked for
 * that, and counted. */
pt_status pt_document_set_rest_pose(const pt_document **document, int object, const pt_transform *locals,
                                    int *baked_mixes, pt_error *error);

#endif
