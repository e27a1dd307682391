/* A finished rig edit: the new armature, and the map from the old bones to the new. */
#ifndef PT_OPS_RERIG_BONE_REMAP_H
#define PT_OPS_RERIG_BONE_REMAP_H

#include "base/arena.h"
#include "ops/rerig/edit_bones.h"
#include "rig/armature_analysis.h"
#include "rig/rest_conversion.h"

/* What became of one of the edit's bones. */
typedef struct pt_bone_remap {
    int bone;       /* in the new armature; PT_NO_BONE if it was deleted */
    bool displaced; /* `matrix` differs from `old_matrix` */
    pt_affine old_matrix, matrix;
    pt_rest_conversion conversion;
} pt_bone_remap;

typedef struct pt_rig_change {
    const pt_armature *before; /* borrowed from the edit */
    pt_armature *after;        /* owned; its shape is not yet inferred */
    pt_bone_remap *remaps;     /* in an arena, by the edit's indices */
    pt_known_shape known;      /* in an arena, by the new indices */
} pt_rig_change;

/* Fails for a bone that has no length, or whose parent is scaled flat. */
pt_status pt_rig_edit_finish(const pt_rig_edit *edit, pt_arena *arena, pt_rig_change *change,
                             pt_error *error);

/* The matrix from the old space of bone `from` to the new space of bone `to`, or of the armature for
 * PT_NO_BONE. Both are the edit's indices, and `to` must not be deleted. */
pt_affine pt_rig_change_between(const pt_rig_change *change, int from, int to);

#endif
