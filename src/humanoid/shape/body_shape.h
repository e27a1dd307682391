/* An object's solid stand-in: capsules for a character, boxes for a prop, and its masses. All are in the
 * spaces of their bones, so they follow any skeleton of the armature. ops/shape/object_shape.h fits and
 * caches it. */
#ifndef PT_HUMANOID_SHAPE_BODY_SHAPE_H
#define PT_HUMANOID_SHAPE_BODY_SHAPE_H

#include "base/box.h"
#include "humanoid/shape/capsule.h"
#include "rig/skeleton.h"

enum { PT_MAX_CAPSULES = 64, PT_MAX_BOXES = 48 };

typedef struct pt_bone_capsule {
    pt_tapered_capsule solid; /* each end and radius is in the space of that end's bone */
    int bones[2];             /* they differ only for the fingers, whose capsule follows their curl */
    pt_role role;             /* of the first bone; none on a creature */
    bool is_socket;           /* the neck, or the half of an upper arm or a thigh that is sunk in the trunk */
    float rest_sinking;       /* how far it is below the floor at rest, in the armature's units */
} pt_bone_capsule;

typedef struct pt_bone_box {
    pt_box bounds;
    float radius; /* of the rounding */
    int bone;     /* PT_NO_BONE for the armature's own space */
} pt_bone_box;

typedef struct pt_point_mass {
    pt_vec3 centre;
    float fraction; /* of the whole mass */
    int bone;       /* PT_NO_BONE for the armature's own space */
} pt_point_mass;

/* Two capsules of one body that should stay apart. */
typedef struct pt_capsule_pair {
    int first, second; /* the second is the thinner */
    float rest_depth;  /* how far they overlap at rest, in the armature's units; 0 if they do not */
} pt_capsule_pair;

/* The arrays live in an arena. */
typedef struct pt_body_shape {
    int capsule_count, box_count, mass_count, pair_count;
    pt_bone_capsule *capsules;
    pt_bone_box *boxes;
    pt_point_mass *masses; /* at least one */
    pt_capsule_pair *pairs;
    float size; /* in the armature's units: a humanoid's height, or else the longest side at rest */

    bool stands; /* the rest pose is not a lying one */
    float floor; /* in model space: the height of the soles, or of the lowest point, at rest */
} pt_body_shape;

/* By how much a matrix scales lengths, on average. */
float pt_affine_mean_scale(const pt_affine *matrix);

/* The functions below take an updated skeleton, and give results in the world. */

pt_tapered_capsule pt_body_shape_capsule(const pt_body_shape *shape, const pt_skeleton *skeleton, int index);
pt_rounded_box pt_body_shape_box(const pt_body_shape *shape, const pt_skeleton *skeleton, int index);
pt_vec3 pt_body_shape_centre_of_mass(const pt_body_shape *shape, const pt_skeleton *skeleton);
float pt_body_shape_size(const pt_body_shape *shape, const pt_skeleton *skeleton);

/* The height of the floor on which the object stands at rest, so the floor moves with the object's placement.
 * False if the object has no floor, since it is tilted or lies at rest. */
bool pt_body_shape_floor(const pt_body_shape *shape, const pt_skeleton *skeleton, float *height);

#endif
