/* Adding the hand, foot and head joints that a simple rig lacks. */
#ifndef PT_OPS_REPAIR_LIMB_ENDS_H
#define PT_OPS_REPAIR_LIMB_ENDS_H

#include "humanoid/missing_joints.h"
#include "model/document.h"

/* Each joint is named after its role, and gets no weights. A joint without `is_placed` goes near the end of
 * its parent's mesh. A failure may leave the document half changed. */
pt_status pt_document_add_limb_ends(const pt_document **document, int object, const pt_missing_joint *ends,
                                    int count, pt_error *error);

#endif
