/* The keys that keep one bone's motion under another parent. */
#ifndef PT_OPS_RERIG_REPARENT_KEYS_H
#define PT_OPS_RERIG_REPARENT_KEYS_H

#include "model/curve.h"
#include "ops/rerig/parent_change.h"

typedef struct pt_reparented_bone {
    pt_parent_change change;
    const pt_armature *after; /* borrowed */
    int bone;                 /* in `after` */
    float size;               /* of the skeleton, in the armature's space */
} pt_reparented_bone;

/* `old` are an action's curves for the old armature. Replaces the curves of the bone and its stretch nodes in
 * *curves. False if memory runs out. */
bool pt_reparented_bone_rekey(const pt_reparented_bone *moved, const pt_curve *old, const pt_curve **curves);

#endif
