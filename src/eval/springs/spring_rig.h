/* An object's springs and colliders, with their names looked up, in the order of their bones. */
#ifndef PT_EVAL_SPRINGS_SPRING_RIG_H
#define PT_EVAL_SPRINGS_SPRING_RIG_H

#include "model/document.h"
#include "rig/skeleton.h"

typedef struct pt_bone_collider {
    int bone;
    const pt_collider *collider;
} pt_bone_collider;

/* A collider that a spring's tail can hit. */
typedef struct pt_spring_obstacle {
    int collider;    /* among the rig's */
    float clearance; /* that the tail keeps, in the armature's units */
} pt_spring_obstacle;

typedef struct pt_spring_bone {
    const pt_spring *spring;
    const pt_spring_obstacle *obstacles; /* link */
    int bone;
    int centre;   /* PT_NO_BONE for the world */
    pt_vec3 tail; /* in the bone's space */
    pt_vec3 lift; /* in the bone's space and lengths: what holds it up against a unit of gravity at rest */
    float lowest; /* the least height of the tail in the world, if it hits the floor */
} pt_spring_bone;

typedef struct pt_spring_rig {
    const pt_spring_bone *bones;       /* link */
    const pt_bone_collider *colliders; /* link */
    int object;
    float size; /* of the skeleton at rest, in the armature's units */
} pt_spring_rig;

/* A new block, with a rig for each object that has springs. It borrows from the document. NULL if memory runs
 * out. */
const pt_spring_rig *pt_spring_rigs_create(const pt_document *document);

/* The number of spring bones in a block of rigs. */
int pt_spring_rigs_bone_count(const pt_spring_rig *rigs);

/* Whether the bone, which may be PT_NO_BONE, or a bone above it has a spring. */
bool pt_object_bone_swings(const pt_object *object, int bone);

/* The point that swings, in the bone's space. */
pt_vec3 pt_spring_tail(const pt_spring *spring, const pt_bone *bone);

/* The world length of one unit of the armature. */
float pt_skeleton_scale(const pt_skeleton *skeleton);

#endif
