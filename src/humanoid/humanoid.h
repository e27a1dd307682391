/* A humanoid: a mapped armature in the terms of the profile, independent of its names, rolls, rest and
 * facing. Its space is body space: model space, rotated so that the body faces +Z with its left at +X. */
#ifndef PT_HUMANOID_HUMANOID_H
#define PT_HUMANOID_HUMANOID_H

#include "humanoid/bone_map.h"
#include "rig/skeleton.h"

typedef struct pt_humanoid_bone {
    int joint;        /* PT_NO_BONE if the rig lacks the role; only `above` is then valid */
    pt_role above;    /* the nearest ancestor role that the rig has; none for the hips */
    pt_quat rest;     /* the joint's rotation at rest */
    pt_quat to_tpose; /* the rotation from `rest` to the T-pose */
    pt_quat axes;     /* at rest: +Y runs to the child, and a rotation about +X bends the joint inward */
    pt_vec3 head;     /* in the T-pose */
} pt_humanoid_bone;

/* The sole of a foot that stands flat: its depth below the ankle, and how far ahead of the ankle its points
 * are. */
typedef struct pt_sole {
    float depth;
    float heel, ball, tip; /* `heel` is negative */
} pt_sole;

/* Lives in an arena, and borrows the armature. */
typedef struct pt_humanoid {
    pt_humanoid_bone bones[PT_ROLE_COUNT];
    float leg_length; /* from hip to ankle */
    float floor;      /* the height of the ground */
    float half_width; /* from the centre line to the side of the body, where the hands hang */
    pt_sole sole;
    bool stands; /* the rest pose is upright, not lying */

    /* An ancestor of the hips that has weights too, and so must move with the hips; or PT_NO_BONE. */
    int moving_root;
    pt_skeleton skeleton; /* scratch, placed in body space */
} pt_humanoid;

/* A pose that means the same on any humanoid. */
typedef struct pt_humanoid_pose {
    pt_vec3 hips;
    pt_quat rotations[PT_ROLE_COUNT]; /* of each bone from the T-pose, in body space and not the parent's */
} pt_humanoid_pose;

/* Fails as pt_bone_map_check does. With a mesh the feet are taken to stand flat at rest; without, to lean
 * with the legs. */
pt_status pt_humanoid_create(pt_humanoid *humanoid, const pt_armature *armature, bool has_mesh,
                             pt_arena *arena, pt_error *error);

/* Replaces the floor, the sole and the half width, which were estimated from the joints, by measurements of
 * the mesh. The vertices are at rest, in the armature's space. */
void pt_humanoid_measure_mesh(pt_humanoid *humanoid, const pt_vec3 *vertices, int count);

static inline bool pt_humanoid_has(const pt_humanoid *humanoid, pt_role role)
{
    return humanoid->bones[role].joint != PT_NO_BONE;
}

/* The position of a role that the rig has. The humanoid's skeleton must be at rest. */
static inline pt_vec3 pt_humanoid_rest_head(const pt_humanoid *humanoid, pt_role role)
{
    return humanoid->skeleton.world[humanoid->bones[role].joint].origin;
}

/* The profile's own axes for a role, in the T-pose. */
pt_quat pt_profile_axes(pt_role role);

/* Sets `stands`, and each bone's `to_tpose` and `axes`. The humanoid's skeleton must be at rest. */
void pt_humanoid_find_tpose(pt_humanoid *humanoid, bool has_mesh);

pt_humanoid_pose pt_humanoid_tpose(const pt_humanoid *humanoid);

/* Converts an armature's local transforms. A role that the rig lacks gets the rotation of its nearest
 * ancestor. */
pt_humanoid_pose pt_humanoid_read_pose(pt_humanoid *humanoid, const pt_transform *locals);

/* Sets the rotations of the joints that have roles, except the root, and the positions of the hips and the
 * moving root. */
void pt_humanoid_write_pose(pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_transform *locals);

#endif
