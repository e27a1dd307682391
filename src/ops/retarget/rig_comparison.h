/* How two rigs with the same bones differ: in size, proportions, axes and rest pose. */
#ifndef PT_OPS_RETARGET_RIG_COMPARISON_H
#define PT_OPS_RETARGET_RIG_COMPARISON_H

#include "model/action.h"
#include "ops/retarget/bone_match.h"

/* What one of our bones is to the rig. */
typedef enum pt_bone_kind {
    PT_BONE_ABOVE_BODY, /* above all that move vertices, as an armature's own node or a floor root is */
    PT_BONE_FREE,       /* the body, or another joint that hangs from no bone of it */
    PT_BONE_IN_BODY,    /* any other joint: its distance from its parent is a bone's length */
    PT_BONE_ATTACHED,   /* no joint, and above none: a mesh's node or a socket */
} pt_bone_kind;

/* The rig that a motion comes from. */
typedef struct pt_source_rig {
    const pt_armature *armature;
    const pt_action *actions; /* a block */
    float unit_ratio;         /* our units in one of its own, as far as the files say */
    bool is_posed;            /* its rest is a moment of some motion, so nothing is to be measured from it */
} pt_source_rig;

/* Lives in an arena. */
typedef struct pt_rig_comparison {
    pt_bone_match match;
    pt_bone_kind *kinds; /* by our bone */
    bool is_posed;       /* as in pt_source_rig */
    const float *play;   /* by their bone: how far any key takes it from its rest, in its parent's space */

    /* At rest in our model space, into which theirs is placed at our size and facing. */
    pt_skeleton ours, theirs;
    float size;        /* of our rig */
    float local_scale; /* our bones' own units in one of theirs */
    pt_quat axes; /* our bones' own axes in theirs: the identity, unless an exporter has swapped them all */

    bool is_related;  /* the bones' lengths have anything to do with one another */
    bool same_build;  /* they have the same proportions */
    bool same_axes;   /* but for that, each bone holds its children in the same directions */
    bool same_frames; /* and they have one unit, and the nodes above the joints are alike: one exporter's work
                       */
    bool same_pose;   /* the bones point the same way at rest */
    bool similar_pose; /* or roughly so */
} pt_rig_comparison;

/* False if memory runs out. */
bool pt_compare_rigs(pt_rig_comparison *rigs, const pt_armature *ours, const pt_source_rig *theirs,
                     pt_arena *arena);

/* Whether a joint is twisted about itself at rest while a child of it is not, which a change of roll does and
 * a pose does not. For rigs that have the same pose. */
bool pt_rigs_differ_in_roll(const pt_rig_comparison *rigs);

#endif
