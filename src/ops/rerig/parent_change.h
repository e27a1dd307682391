/* Keeping a bone's world transform, in any pose, under a new parent. */
#ifndef PT_OPS_RERIG_PARENT_CHANGE_H
#define PT_OPS_RERIG_PARENT_CHANGE_H

#include "model/armature.h"
#include "ops/rerig/stretch.h"

/* The indices are those of the old armature. Either parent may be PT_NO_BONE, and so may the ancestor. */
typedef struct pt_parent_change {
    const pt_armature *armature; /* borrowed */
    int bone, new_parent;
    int ancestor; /* the lowest bone at or above both parents */

    /* Two nodes come between the new parent and the bone, for the uneven scale by which the two parents
     * differ. Without them the bone would be sheared. */
    bool has_stretch;
} pt_parent_change;

/* The local transforms under the new parent. */
typedef struct pt_reparented_locals {
    pt_stretch stretch; /* the identity, unless the change has a stretch */
    pt_transform bone;
} pt_reparented_locals;

pt_parent_change pt_parent_change_to(const pt_armature *armature, int bone, int new_parent);

/* Sets the flag of each bone whose local transform affects the result, except the bone itself. */
void pt_parent_change_mark_inputs(const pt_parent_change *change, bool *flags);

/* `locals` is a pose of the old armature, or NULL for its rest. On entry *result holds the result for a
 * nearby time: its quaternions keep their signs, and it is unchanged if the new parent is scaled flat. */
void pt_parent_change_apply(const pt_parent_change *change, const pt_transform *locals,
                            pt_reparented_locals *result);

/* From the bone's space to its new parent's. */
pt_affine pt_reparented_locals_matrix(const pt_reparented_locals *locals);

#endif
