/* An object: an armature with its meshes, its placement in the scene, its rig settings and its pose. */
#ifndef PT_MODEL_OBJECT_H
#define PT_MODEL_OBJECT_H

#include "model/armature.h"
#include "model/curve.h"
#include "model/face.h"
#include "model/joint_targets.h"
#include "model/mesh.h"

typedef struct pt_object {
    const char *name;            /* link; unique in the document */
    pt_bone_reference parent;    /* there is no parent unless this names an object */
    pt_transform placement;      /* of the armature in the parent's space or the world, which has Y up */
    const pt_armature *armature; /* link */
    const pt_binding *bindings;  /* link */

    const pt_joint_settings *joints;  /* link: one for each bone */
    const pt_action_targets *targets; /* link */
    int action;                       /* the current action's index in the document, or PT_NO_ACTION */

    /* link: the unkeyed edits, as curves with one key each. They override the action. */
    const pt_curve *edits;

    /* The Euler degrees that the placement's rotation was typed as, if any is beyond 180. Its keys' angles
     * continue from these. */
    pt_vec3 typed_degrees;

    const pt_face *face; /* link, or NULL */

    /* Only curves and edits change these two, so they are zero outside an animated copy of the document. */
    const float *expression_weights; /* link, or NULL: one for each of the face's expressions */
    pt_gaze gaze;
} pt_object;

extern const pt_block_type pt_objects_type;
extern const pt_schema pt_objects_schema;

static inline pt_ik_rig pt_object_ik_rig(const pt_object *object)
{
    return (pt_ik_rig){object->joints, pt_targets_of_action(object->targets, object->action)};
}

/* A joint's pin, pole and frozen rotation in the current action. */
static inline const pt_joint_target *pt_object_target(const pt_object *object, int bone)
{
    return pt_ik_rig_target(pt_object_ik_rig(object), bone);
}

static inline bool pt_object_has_edits(const pt_object *object)
{
    return pt_count(object->edits) > 0;
}

/* Whether a bone's translation, rotation or scale has an unkeyed edit. */
static inline bool pt_object_bone_is_edited(const pt_object *object, int bone, pt_property property)
{
    return pt_curves_find(object->edits, pt_bone_path(object->armature->bones[bone].name, property)) != NULL;
}

void pt_object_drop_edits(pt_object *object);

/* Whether any pin, pole, frozen joint or constraint was made for this action in particular. */
bool pt_object_has_scope_for(const pt_object *object, int action);

/* The functions below change a writable object, and are NULL or false if memory runs out. */

pt_joint_settings *pt_object_edit_joints(pt_object *object);
pt_constraint *pt_object_edit_constraints(pt_object *object, int bone);
bool pt_object_remove_constraint(pt_object *object, int bone, int index);

/* Replaces a joint's target in an action. */
bool pt_object_set_target(pt_object *object, int action, int bone, const pt_joint_target *target);

/* Gives the action `to` all the targets and constraints that were made for `from`, which keeps them too. */
bool pt_object_copy_scope(pt_object *object, int from, int to);

/* For an action that has just become current in place of none: it takes over the targets that were made with
 * no action, on joints where it has none, and the constraints that no action has yet. */
bool pt_object_adopt_unassigned(pt_object *object);

/* For a current action that has just been started: it gets every constraint that was made with no action. */
bool pt_object_inherit_constraints(pt_object *object);

/* Drops the targets and constraints that were made for this action and for no other. */
bool pt_object_forget_action(pt_object *object, int action);

/* Adds `shift` to the action indices from `first` on, in its targets and constraints. */
bool pt_object_renumber_actions(pt_object *object, int first, int shift);

#endif
