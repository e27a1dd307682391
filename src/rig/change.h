/* A finished edit: the new armature, and how to carry over what was made for the old one. */
#ifndef PT_CHANGE_H
#define PT_CHANGE_H

#include "rig/edit.h"
#include "rig/pose.h"

/* From a bone's local values under its old rest and parent to those under the new, such that it turns about
 * the same axis of the armature and moves the same way as before. */
typedef struct pt_conversion {
    bool needed;
    pt_transform from, to; /* the rests */
    pt_quat turn;          /* its new axes, in its old ones */
    pt_affine carry;       /* directions, from the old parent's space to the new one's */
} pt_conversion;

/* Each changes one property. A slope is the change of a value in a second. */
void pt_conversion_apply(const pt_conversion *conversion, pt_property property, pt_transform *value);
void pt_conversion_apply_to_slope(const pt_conversion *conversion, pt_property property, pt_transform *slope);

/* The channel of the old bone, for the new one. It shares the constraints as they are. */
pt_channel pt_conversion_of_channel(const pt_conversion *conversion, const pt_channel *channel);

/* What became of one of the edit's bones. */
typedef struct pt_fate {
    int bone;       /* in the new armature; PT_NO_BONE if it was deleted */
    bool displaced; /* its matrix at rest is another */
    pt_affine old_matrix, matrix;
    pt_conversion conversion;
} pt_fate;

typedef struct pt_rig_change {
    const pt_armature *before; /* borrowed from the edit */
    pt_armature *after;        /* owned; it still lacks its roles */
    pt_fate *fates;            /* in an arena, by the edit's indices */
} pt_rig_change;

/* Fails for a bone that has no length, or whose parent is scaled flat. */
pt_status pt_rig_edit_finish(const pt_rig_edit *edit, pt_arena *arena, pt_rig_change *change,
                             pt_error *error);

/* From the old space of one of the edit's bones to the new space of another that is not deleted, or of the
 * armature for PT_NO_BONE. */
pt_affine pt_rig_change_between(const pt_rig_change *change, int from, int to);

#endif
