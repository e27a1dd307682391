/* The tree of a body's joints at rest, measured for the search for its parts. X is the body's left, Y is up
 * and Z is forward. */
#ifndef PT_RIG_ANATOMY_BODY_TREE_H
#define PT_RIG_ANATOMY_BODY_TREE_H

#include "base/arena.h"
#include "base/box.h"
#include "model/armature.h"
#include "rig/anatomy/part_names.h"

/* A joint, and the branch that it starts. */
typedef struct pt_body_node {
    bool is_member;                    /* it moves vertices, or marks the end of a bone that does */
    bool is_mapped;                    /* on a humanoid: it or a joint below it has a role */
    bool is_ornament;                  /* it cannot be part of a limb, a neck or a tail */
    bool is_lateral;                   /* it belongs to one side of the body */
    unsigned name;                     /* a set of pt_part_name */
    unsigned names_below, names_above; /* the branch's names and the ancestors', each with the joint's own */

    /* Among the members, or PT_NO_BONE. */
    int parent, first_child, next_sibling;
    int main_child; /* it starts the longest branch that is no ornament */
    int tip;        /* where the main children lead */
    int child_count;

    float length;        /* from the parent */
    float reach;         /* from the joint to the tip, along the bones */
    int depth_below;     /* the number of bones to the tip */
    float low_x, high_x; /* of the branch */

    /* Filled by the search. */
    pt_limb_part part;
    int part_child; /* the next joint of its limb, neck or tail, or PT_NO_BONE */
    bool has_limb_child;
    bool carries_limb, carries_wing, carries_head; /* anywhere in its branch */
} pt_body_node;

typedef struct pt_body_tree {
    const pt_armature *armature;
    const pt_affine *world; /* by bone */
    pt_body_node *nodes;    /* by bone */
    int count;
    bool is_humanoid;
    pt_box bounds; /* of the members */
    float size;    /* the longest side of the bounds */
    int *path;     /* scratch, with room for every bone */
} pt_body_tree;

/* False if memory runs out. */
bool pt_body_tree_init(pt_body_tree *tree, const pt_armature *armature, bool is_humanoid, pt_arena *arena);

static inline pt_vec3 pt_body_tree_position(const pt_body_tree *tree, int joint)
{
    return tree->world[joint].origin;
}

/* From a joint's parent to its tip, along the bones. */
static inline float pt_body_tree_span(const pt_body_tree *tree, int joint)
{
    return tree->nodes[joint].length + tree->nodes[joint].reach;
}

/* Whether a joint is in the lowest part of the body. */
bool pt_body_tree_is_low(const pt_body_tree *tree, int joint);

/* Whether a joint is on a head, as an ear is. A head that the whole body hangs from does not count. */
bool pt_body_tree_is_on_head(const pt_body_tree *tree, int joint);

/* Marks `count` joints in a row as a top, inner joints and an end. */
void pt_body_tree_mark(const pt_body_tree *tree, const int *path, int count, pt_limb_part inner,
                       pt_limb_part end);

#endif
