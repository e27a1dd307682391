/* The rest pose of an animated file. Its nodes stand as the scene was saved, often in the middle of a clip,
 * and the true rest is where its skins were bound. */
#ifndef PT_IO_COMMON_REST_FROM_BIND_POSE_H
#define PT_IO_COMMON_REST_FROM_BIND_POSE_H

#include "base/affine.h"

/* In an array of nodes, parents come first. */
typedef struct pt_bind_node {
    int parent; /* negative at the top */
    pt_transform saved, rest;

    /* Segment scale compensation: a scale between the translation and the rotation that undoes the parent's;
     * 1 if there is none. At rest it is as saved, unless `compensation_follows` the parent's scale. */
    pt_vec3 saved_compensation, rest_compensation;
    bool compensation_follows;

    bool is_joint;
    bool is_fixed;      /* it rests as saved, like a group that moves or scales a whole character */
    bool is_skinned_to; /* a skin follows it */
    bool is_bound;      /* `bind` is known */
    bool is_inner;      /* it is below a bound node */
    pt_affine bind;     /* its matrix in the world at the time of binding */
} pt_bind_node;

typedef struct pt_bind_joint {
    int node;
    pt_affine bind; /* as its skin states it */
} pt_bind_joint;

typedef struct pt_bind_skin {
    const pt_bind_joint *joints; /* the joints of all skins are in one array, in the file's order */
    int joint_count;
} pt_bind_skin;

/* Gives nodes their bind matrices, and reorders `skins`. Where skins disagree, the largest is used. */
void pt_bind_add_skins(pt_bind_node *nodes, pt_bind_skin *skins, int skin_count);

/* Whether a matrix equals a bound node's bind matrix, apart from rounding. */
bool pt_bind_agrees(const pt_bind_node *node, const pt_affine *bind);

/* Fills in each node's rest and `is_inner`, and overwrites its bind matrix. `up` is an axis of the file's
 * world. False if memory runs out. */
bool pt_bind_find_rest(pt_bind_node *nodes, int count, pt_vec3 up);

#endif
