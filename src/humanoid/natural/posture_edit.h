/* What the steps of a human posture share. They work on local transforms, in the axes of the trunk, so an
 * object's placement, scale and mirroring make no difference to them. */
#ifndef PT_HUMANOID_NATURAL_POSTURE_EDIT_H
#define PT_HUMANOID_NATURAL_POSTURE_EDIT_H

#include "humanoid/humanoid.h"
#include "ik/request.h"

/* Radians. A smaller rotation is rounding error, and is not applied. */
#define PT_POSTURE_MIN_ANGLE 1e-5F

typedef struct pt_posture_edit {
    const pt_humanoid *humanoid; /* its skeleton is at rest */
    pt_skeleton *skeleton;       /* every step takes it and leaves it updated */
    pt_ik_rig rig;
    const pt_ik_goal *goals;
    int goal_count;
    const pt_transform *start; /* the local transforms before the solve */
} pt_posture_edit;

/* Axes that a bone carries, with their origin at its head. */
typedef struct pt_carried_axes {
    int bone;
    pt_affine from_bone;
} pt_carried_axes;

/* The axes of a role that the rig has, which are left, up and forward in the T-pose. */
pt_carried_axes pt_carried_axes_of(const pt_humanoid *humanoid, pt_role role);

/* The role in the trunk that carries an upper arm or an upper leg. */
pt_role pt_limb_carrier(const pt_humanoid *humanoid, pt_role top);

/* The matrix of a bone at or below the axes' bone, in those axes. `locals` is NULL for the rest pose. */
pt_affine pt_posture_matrix(const pt_posture_edit *edit, const pt_carried_axes *axes,
                            const pt_transform *locals, int bone);

/* From the world to the axes, in a pose. The identity if a scale is zero. */
pt_affine pt_posture_from_world(const pt_posture_edit *edit, const pt_carried_axes *axes,
                                const pt_transform *locals);

/* Rotates a bone below the axes' bone by a rotation in those axes, as far as its limits allow. Leaves the
 * update to the caller. */
void pt_posture_rotate(const pt_posture_edit *edit, const pt_carried_axes *axes, int bone, pt_quat rotation);

/* Whether a bone is among the ancestors that a goal's chain rotates, and is not frozen. */
bool pt_posture_chain_has(const pt_posture_edit *edit, const pt_ik_goal *goal, int bone);

/* Whether any goal but `except`, which may be NULL, depends on the bone's rotation. */
bool pt_posture_is_held(const pt_posture_edit *edit, int bone, const pt_ik_goal *except);

/* To within -pi..pi. */
float pt_wrap_angle(float angle);

/* An angle within -pi..pi, unchanged up to 120 degrees and then falling to 0, so that the result does not
 * jump where the angle wraps around. */
float pt_fold_back(float angle);

#endif
