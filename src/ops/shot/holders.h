/* What carries a bone, and when. A hand-over is a child-of constraint whose influence steps from 0 to 1 as
 * its target takes the bone, and back as the next holder takes the bone or the bone is let go. An object that
 * is let go follows the keys of its placement. `index` is among the bone's constraints. */
#ifndef PT_OPS_SHOT_HOLDERS_H
#define PT_OPS_SHOT_HOLDERS_H

#include "eval/evaluate.h"

/* Seconds before or after a key, where a curve that steps there has its old or its new value. */
#define PT_HAND_OVER_MARGIN (2 * PT_KEY_TOLERANCE)

static inline const pt_constraint *pt_constraints_of(const pt_document *document, pt_bone_handle bone)
{
    return document->objects[bone.object].joints[bone.bone].constraints;
}

pt_property_path pt_holder_path(const pt_document *document, pt_bone_handle bone, int index);

/* The influence's curve in an action, if the constraint is a child-of and has one. */
const pt_curve *pt_holder_curve(const pt_document *document, int action, pt_bone_handle bone, int index);

float pt_holder_influence(const pt_document *document, pt_bone_handle bone, int index, float time);

/* The last child-of constraint that acts at a time of the current action, or -1. */
int pt_holder_at(const pt_document *document, pt_bone_handle bone, float time);

/* The first key after `time` at which a hand-over's influence has changed, or INFINITY. */
float pt_next_hand_over(const pt_document *document, int action, pt_bone_handle bone, float time);

/* Poses the skeletons for a hand-over of a bone: with springs if `holder`, which may be NULL, or any other
 * holder of the bone swings. */
pt_status pt_evaluate_for_hand_over(pt_evaluation *posed, const pt_document *document, pt_bone_handle bone,
                                    const pt_bone_handle *holder, float time, pt_error *error);

/* The placement in the world at which the bone would be where it is with no constraint. False if the bone is
 * scaled flat. */
bool pt_carried_placement(const pt_evaluation *posed, pt_bone_handle bone, pt_affine *placement);

/* The inverse with which a holder takes a bone where the bone is, whatever held it until then. False if
 * either is scaled flat. */
bool pt_holder_inverse(const pt_evaluation *posed, pt_bone_handle bone, pt_bone_handle holder,
                       pt_affine *inverse);

/* The hand-over that carries a bone in a document from pt_document_at_time, or NULL. */
const pt_constraint *pt_hand_over_holding(const pt_document *animated, pt_bone_handle bone);

/* Whether an object is let go at this time of its current action. */
bool pt_hand_over_lets_go_at(const pt_document *document, int object, float time);

#endif
