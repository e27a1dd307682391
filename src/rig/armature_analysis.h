/* Inferring what files do not store about an armature: its root, its limbs, and its bones' tails and
 * rolls. */
#ifndef PT_RIG_ARMATURE_ANALYSIS_H
#define PT_RIG_ARMATURE_ANALYSIS_H

#include "model/armature.h"

/* Gives a file's joints their tails, and connects them. */
pt_status pt_armature_infer_tails(pt_armature *armature, pt_error *error);

/* Flags by bone, for the values that an edit cannot have changed. Computing rolls and axes takes most of the
 * time of pt_armature_infer_shape. */
typedef struct pt_known_shape {
    const bool *roll, *axes;
} pt_known_shape;

/* Infers the root, the limbs and the rolls, after any change to the bones or to what they move.
 * `moves_vertices` has a flag for each bone. `known` may be NULL. */
pt_status pt_armature_infer_shape(pt_armature *armature, const bool *moves_vertices,
                                  const pt_known_shape *known, pt_error *error);

/* The roll of a bone that has this matrix in model space. */
float pt_bone_roll(const pt_affine *world, pt_vec3 tail);

#endif
