/* The poses that a document stores by name. A stored pose replaces any earlier pose of the same name. */
#ifndef PT_OPS_POSE_LIBRARY_H
#define PT_OPS_POSE_LIBRARY_H

#include "model/document.h"
#include "rig/skeleton.h"

/* The error suggests the nearest name. */
pt_status pt_pose_library_find(const pt_document *document, const char *name, int *pose, pt_error *error);

/* Stores the skeleton's locals, of the joints in the mask, and a block of face curves. Either may be NULL. */
pt_status pt_pose_library_store(const pt_document **document, const char *name, pt_skeleton *skeleton,
                                const pt_bone_mask *mask, const pt_curve *face, pt_error *error);

/* Blends the locals of an object's skeleton towards a stored pose. A factor of 1 gives the pose. The
 * pose's curves, retargeted to the object, become a new reference, from which the caller can take the face.
 */
pt_status pt_pose_library_apply(const pt_document *document, int pose, int object, const pt_bone_mask *mask,
                                float factor, pt_skeleton *skeleton, const pt_curve **applied,
                                pt_error *error);

pt_status pt_pose_library_delete(const pt_document **document, int pose, pt_error *error);

/* Stores all the poses of another document, retargeted to an object. */
pt_status pt_pose_library_import(const pt_document **document, int object, const pt_document *source,
                                 pt_error *error);

#endif
