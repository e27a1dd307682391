/* A figure: a humanoid as the profile sees it, whatever its names, rolls, rest and facing. Its space is the
 * body's: model space, turned so that it faces +Z with its left at +X. */
#ifndef PT_HUMANOID_HUMANOID_H
#define PT_HUMANOID_HUMANOID_H

#include "humanoid/bone_map.h"
#include "rig/skeleton.h"

typedef struct pt_humanoid_bone {
    int joint;        /* PT_NO_BONE if the rig lacks it; it then has only `above` */
    pt_role above;    /* the nearest role above it that the rig has; none for the hips */
    pt_quat rest;     /* the joint's own rotation at rest */
    pt_quat to_tpose; /* the turn that takes it from there to the T-pose */
    pt_quat axes;     /* at rest: +Y runs to its child, and a turn about +X bends it inward */
    pt_vec3 head;     /* in the T-pose */
} pt_humanoid_bone;

/* Of a foot that stands flat: how far below the ankle the ground is, and how far ahead of it these are. */
typedef struct pt_sole {
    float depth;
    float heel, ball, tip; /* the heel's is negative */
} pt_sole;

/* Lives in an arena, and borrows the armature. */
typedef struct pt_humanoid {
    pt_humanoid_bone bones[PT_ROLE_COUNT];
    float leg;   /* from hip to ankle */
    float floor; /* the height of the ground */
    float girth; /* from the middle to the side of the body, where the hands hang */
    pt_sole sole;
    bool stands; /* at rest, as against lying */

    /* A joint above the hips that moves vertices too, and so must travel with them; or PT_NO_BONE. */
    int carrier;
    pt_skeleton scratch; /* placed in the body's space */
} pt_humanoid;

/* A figure's pose, which means the same on any other. */
typedef struct pt_humanoid_pose {
    pt_vec3 hips;
    pt_quat turns[PT_ROLE_COUNT]; /* of each bone from the T-pose, in the body's space and not its parent's */
} pt_humanoid_pose;

/* Fails as pt_bone_map_check does. A mesh's feet are taken to stand flat at rest, and a bare skeleton's to
 * lean with its legs. */
pt_status pt_humanoid_create(pt_humanoid *figure, const pt_armature *armature, bool has_mesh, pt_arena *arena,
                             pt_error *error);

/* Takes the floor, the sole and the girth, which were guessed from the joints, from the mesh at rest in the
 * armature's space. */
void pt_humanoid_measure_mesh(pt_humanoid *figure, const pt_vec3 *vertices, int count);

static inline bool pt_humanoid_has(const pt_humanoid *figure, pt_role role)
{
    return figure->bones[role].joint != PT_NO_BONE;
}

/* Where a role that the rig has is, while the figure's scratch is at rest. */
static inline pt_vec3 pt_humanoid_rest_head(const pt_humanoid *figure, pt_role role)
{
    return figure->scratch.world[figure->bones[role].joint].origin;
}

/* The profile's own axes for a role, in the T-pose. */
pt_quat pt_profile_axes(pt_role role);

/* Sets `stands`, and the `to_tpose` and `axes` of the bones, from the figure's scratch at rest. */
void pt_humanoid_find_tpose(pt_humanoid *figure, bool has_mesh);

pt_humanoid_pose pt_humanoid_tpose(const pt_humanoid *figure);

/* From an armature's locals. A role that the rig lacks turns with the one above it. */
pt_humanoid_pose pt_humanoid_read_pose(pt_humanoid *figure, const pt_transform *locals);

/* Changes the rotations of the joints that have roles, but for the root, and the places of the hips and the
 * carrier. */
void pt_humanoid_write_pose(pt_humanoid *figure, const pt_humanoid_pose *posture, pt_transform *locals);

#endif
