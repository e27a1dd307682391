/* A constraint: a rule that one bone of a pose follows, mostly by looking at another bone or object. */
#ifndef PT_MODEL_CONSTRAINT_H
#define PT_MODEL_CONSTRAINT_H

#include "base/affine.h"
#include "model/schema.h"

/* A bone or an object, by name. */
typedef struct pt_bone_reference {
    const char *object; /* link; NULL for the object that holds the reference */
    const char *bone;   /* link; NULL for the object's origin */
} pt_bone_reference;

typedef enum pt_constraint_kind {
    PT_COPY_LOCATION,
    PT_COPY_ROTATION,
    PT_COPY_SCALE,
    PT_COPY_TRANSFORMS,
    PT_TRACK,
    PT_LIMIT_ROTATION,
    PT_CHILD_OF,
    PT_IK,
} pt_constraint_kind;

#define PT_CONSTRAINT_NAMES \
    "copy-location|copy-rotation|copy-scale|copy-transforms|track|limit-rotation|child-of|ik"

/* The space in which the owner and the target are compared: the world, the object of each, or the change of
 * each from its rest. */
typedef enum pt_space { PT_SPACE_WORLD, PT_SPACE_POSE, PT_SPACE_LOCAL } pt_space;

#define PT_SPACE_NAMES "world|pose|local"

/* The copied transform replaces the owner's, or acts as its parent would, or as its child would. */
typedef enum pt_mix { PT_MIX_REPLACE, PT_MIX_BEFORE, PT_MIX_AFTER } pt_mix;

#define PT_MIX_NAMES "replace|before|after"

/* The owner's axis that points at the target: head to tail, one of the bone's own axes, or the body's forward
 * direction at rest. */
enum { PT_AIM_BONE, PT_AIM_FORWARD = 7 };

#define PT_AIM_NAMES "bone|x|y|z|-x|-y|-z|forward"

enum { PT_ALL_AXES = 7, PT_MAX_CONSTRAINTS = 64 /* on one bone */ };

/* In place of an action's index in the document: no action. */
enum { PT_NO_ACTION = -1 };

typedef struct pt_constraint {
    const char *name; /* link; unique on its bone */
    pt_constraint_kind kind;
    pt_bone_reference target;
    float along;     /* the point of the target that counts, from 0 at its head to 1 at its tail */
    float influence; /* 0..1, where no action keys it */

    /* Copying. */
    pt_space space;
    pt_mix mix;
    int axes, inverted; /* bit 0 for X; also the axes that limit-rotation limits */

    int aim;           /* track: an index into PT_AIM_NAMES */
    pt_vec3 low, high; /* limit-rotation: Z-Y-X Euler degrees from rest */

    /* child-of: from the owner's object to the target's space, at the time when the constraint was set */
    pt_affine inverse;
    bool is_hand_over; /* `inverse` follows edits, so that the owner does not jump when it is taken */

    /* IK. */
    int chain;
    bool matches_rotation;
    pt_bone_reference pole;

    /* link: the actions that the constraint was made for, in ascending order. In other actions its influence
     * is 0 unless keyed. With no list the constraint is part of the rig, and acts in every action. */
    const int *actions;
} pt_constraint;

extern const pt_block_type pt_constraints_type;
extern const pt_schema pt_constraints_schema;

static inline bool pt_bone_reference_is_given(const pt_bone_reference *reference)
{
    return reference->object || reference->bone;
}

/* Retains the names of `from` in *to, and releases the old names. `from` may be zeroed. */
void pt_bone_reference_assign(pt_bone_reference *to, const pt_bone_reference *from);
void pt_bone_reference_release(pt_bone_reference *reference);

/* The index of the constraint with this name, or -1. */
int pt_constraints_find(const pt_constraint *constraints, const char *name);

/* Whether the constraint, at full influence, fully determines its owner's position. */
bool pt_constraint_overrides_position(const pt_constraint *constraint);

bool pt_constraint_applies_to(const pt_constraint *constraint, int action);

/* Whether the constraint was made for this action in particular, and is not simply part of the rig. */
bool pt_constraint_lists_action(const pt_constraint *constraint, int action);

/* False if memory runs out. */
bool pt_constraint_add_action(pt_constraint *constraint, int action);

/* The action must not be the only one in the list. False if memory runs out. */
bool pt_constraint_remove_action(pt_constraint *constraint, int action);

/* The constraint's influence in an action that does not key it. */
static inline float pt_constraint_default_influence(const pt_constraint *constraint, int action)
{
    return pt_constraint_applies_to(constraint, action) ? constraint->influence : 0;
}

/* Whether the constraint's numbers are in range. */
bool pt_constraint_is_valid(const pt_constraint *constraint);

#endif
