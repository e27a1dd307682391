/* Keeping a bone where it is, in any pose, although it hangs from another parent. */
#ifndef PT_TRANSFER_H
#define PT_TRANSFER_H

#include "rig/armature.h"
#include "rig/stretch.h"

/* Bones of the armature as it was. Either parent may be PT_NO_BONE, and so may the ancestor. */
typedef struct pt_transfer {
    const pt_armature *armature; /* borrowed */
    int bone, new_parent;
    int ancestor; /* the lowest bone at or above both parents */

    /* Two nodes come between the new parent and the bone, for the uneven scale by which the two parents
     * differ. Without them the bone would be sheared. */
    bool has_stretch;
} pt_transfer;

/* The local transforms under the new parent. */
typedef struct pt_transferred {
    pt_stretch stretch; /* the identity, unless the transfer has one */
    pt_transform bone;
} pt_transferred;

pt_transfer pt_transfer_to(const pt_armature *armature, int bone, int new_parent);

/* Sets the flags of the bones whose locals the result depends on, the bone itself aside. */
void pt_transfer_mark_inputs(const pt_transfer *transfer, bool *flags);

/* `locals` is a pose of the old armature, or NULL for its rest. *result holds that of a moment nearby. It
 * keeps the signs of its quaternions, and stays whole if the new parent is scaled flat. */
void pt_transfer_pose(const pt_transfer *transfer, const pt_transform *locals, pt_transferred *result);

/* From the bone's space to its new parent's. */
pt_affine pt_transferred_matrix(const pt_transferred *transferred);

#endif
