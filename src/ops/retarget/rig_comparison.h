/* How two rigs with the same bones differ: in size, proportions, axes and rest pose. */
#ifndef PT_OPS_RETARGET_RIG_COMPARISON_H
#define PT_OPS_RETARGET_RIG_COMPARISON_H

#include "model/action.h"
#include "ops/retarget/bone_match.h"
#include "rig/skeleton.h"

/* The part that a character bone plays in its rig. */
typedef enum pt_bone_kind {
    PT_BONE_ABOVE_BODY, /* above all bones that move vertices, like an armature's node or a floor root */
    PT_BONE_FREE,       /* the body joint, or another joint with no ancestor in the body */
    PT_BONE_IN_BODY,    /* any other joint: its distance from its parent is a bone's length */
    PT_BONE_ATTACHED,   /* not a joint, and above no joint: a mesh's node or a socket */
} pt_bone_kind;

/* The rig that a motion comes from. */
typedef struct pt_source_rig {
    const pt_armature *armature;
    const pt_action *actions; /* a block */
    float unit_ratio;         /* the source's unit in the character's units, as far as the files say */
    bool is_posed;            /* the rest is a frame of a motion, so nothing may be measured from the rest */
} pt_source_rig;

/* Lives in an arena. */
typedef struct pt_rig_comparison {
    pt_bone_match match;
    pt_bone_kind *kinds; /* by our bone */
    bool is_posed;       /* the source's rest is a frame of a motion */
    const float
        *drift; /* by source bone: how far any key translates it from its rest, in its parent's space */

    /* Both rigs at rest in the character's model space. The source is placed at the character's size and
     * facing. */
    pt_skeleton ours, theirs;
    float size;        /* of the character */
    float local_scale; /* a unit of the source's bone spaces, in the character's */
    pt_quat axes; /* the character's bone axes in the source's: the identity, unless an exporter swapped all
                     axes */

    bool is_related;   /* the bones' lengths are roughly proportional */
    bool same_build;   /* the rigs have the same proportions */
    bool same_axes;    /* apart from `axes`, each bone has its children in the same directions */
    bool same_frames;  /* also the same unit and the same nodes above the joints, as from one exporter */
    bool same_pose;    /* the bones point the same way at rest */
    bool similar_pose; /* the bones point roughly the same way at rest */
} pt_rig_comparison;

/* False if memory runs out. */
bool pt_compare_rigs(pt_rig_comparison *rigs, const pt_armature *ours, const pt_source_rig *theirs,
                     pt_arena *arena);

/* Whether a joint is twisted about its length at rest while its child is not, which a change of roll does and
 * a pose does not. The rigs must have `same_pose`. */
bool pt_rigs_differ_in_roll(const pt_rig_comparison *rigs);

#endif
