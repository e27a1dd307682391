/* Joints for the hands, feet and head that a simple rig does without. */
#ifndef PT_OPS_REPAIR_LIMB_ENDS_H
#define PT_OPS_REPAIR_LIMB_ENDS_H

#include "humanoid/missing_joints.h"
#include "model/document.h"

/* Each is named after its role, and gets no weights. One that is not placed goes near the end of the mesh on
 * its parent. A failure may leave the document half changed. */
pt_status pt_document_add_limb_ends(const pt_document **document, int object, const pt_missing_joint *ends,
                                    int count, pt_error *error);

#endif
