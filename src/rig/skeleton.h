/* A skeleton: where an armature's bones are at one moment. Evaluation fills it; it is no part of a document.
 */
#ifndef PT_RIG_SKELETON_H
#define PT_RIG_SKELETON_H

#include "base/arena.h"
#include "model/armature.h"
#include "model/bend.h"

typedef struct pt_skeleton {
    const pt_armature *armature; /* borrowed */
    pt_affine placement;         /* the armature's space in the world */
    pt_transform *locals;        /* each bone in its parent's space */
    pt_affine *world;            /* computed from `placement` and `locals` by pt_skeleton_update */
    const pt_bend *bends;        /* one for each bone, or NULL if all are at rest */
} pt_skeleton;

/* Takes the arrays from the arena and sets the locals to rest. False if memory runs out. */
bool pt_skeleton_init(pt_skeleton *skeleton, const pt_armature *armature, const pt_transform *placement,
                      pt_arena *arena);

void pt_skeleton_update(pt_skeleton *skeleton);

/* Sets the locals to rest. Leaves the update to the caller. */
void pt_skeleton_reset_locals(pt_skeleton *skeleton);

/* Takes a skeleton at rest to the pose that the bones' `bind_rotation` give, and updates it. False if no bone
 * has a bind rotation. */
bool pt_skeleton_take_bind_pose(pt_skeleton *skeleton);

/* Copies a transform for each bone, and updates. */
void pt_skeleton_restore(pt_skeleton *skeleton, const pt_transform *locals);

/* In the arena. NULL if memory runs out. */
pt_transform *pt_skeleton_copy_locals(const pt_skeleton *skeleton, pt_arena *arena);

/* One bone's world matrix, from its parent's. */
void pt_skeleton_update_bone(pt_skeleton *skeleton, int bone);

/* A bone's world matrix; the placement for PT_NO_BONE. */
static inline const pt_affine *pt_skeleton_space(const pt_skeleton *skeleton, int bone)
{
    return bone == PT_NO_BONE ? &skeleton->placement : &skeleton->world[bone];
}

/* From model space to the world. */
pt_affine pt_skeleton_model_space(const pt_skeleton *skeleton);

/* The world matrix of the space that a bone's local transform is given in. */
const pt_affine *pt_skeleton_parent_space(const pt_skeleton *skeleton, int bone);

/* Whether that space has the same scale on all its axes. */
bool pt_skeleton_is_scaled_evenly(const pt_skeleton *skeleton, int bone);

/* Rotates a bone about its head by a world rotation. Leaves the update to the caller. */
void pt_skeleton_rotate(pt_skeleton *skeleton, int bone, pt_quat rotation);

/* Moves a bone's head to a world position. Leaves the update to the caller. */
void pt_skeleton_move(pt_skeleton *skeleton, int bone, pt_vec3 position);

/* Gives a bone a world rotation. Leaves the update to the caller. */
void pt_skeleton_orient(pt_skeleton *skeleton, int bone, pt_quat rotation);

static inline pt_vec3 pt_skeleton_tail(const pt_skeleton *skeleton, int bone)
{
    return pt_affine_point(&skeleton->world[bone], skeleton->armature->bones[bone].tail);
}

/* A bone's rotation in the body's own space, with the whole armature at rest. */
pt_quat pt_skeleton_rest_rotation(const pt_skeleton *skeleton, int bone);

/* Takes X, Y and Z to the body's left, up and forward. The axes rotate with pt_armature_body. */
pt_quat pt_skeleton_body_axes(const pt_skeleton *skeleton);

/* The longest side of the box around the joints; 0 if there are fewer than two. */
float pt_skeleton_size(const pt_skeleton *skeleton);

#endif
