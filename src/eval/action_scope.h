/* Which pins, frozen joints and constraints act while an object plays its current action.
 * model/joint_targets.h stores them. A mix has its own, and also those of its strips' actions, each weighted
 * by the strip's influence. */
#ifndef PT_EVAL_ACTION_SCOPE_H
#define PT_EVAL_ACTION_SCOPE_H

#include "model/document.h"
#include "rig/skeleton.h"

/* Whether one of a bone's constraints may have an influence at any time of the current action. */
bool pt_constraint_is_active(const pt_document *document, pt_bone_handle owner, int constraint);

int pt_active_constraint_count(const pt_document *document, pt_bone_handle owner);

/* The influence that a mix's strips give a constraint which was not made for the mix itself. */
float pt_strips_constraint_influence(const pt_document *document, pt_bone_handle owner, int constraint,
                                     float time);

/* The functions below change *document only if they have to, and are false if memory runs out. */

/* pt_object_adopt_unassigned, for an object that has just been given an action in place of none. */
bool pt_document_adopt_unassigned(const pt_document **document, int object);

/* For evaluation: leaves only the active constraints. */
bool pt_document_drop_inactive_constraints(const pt_document **document);

/* For evaluation: gives an object that plays a mix the pins and frozen joints of its strips at a time. The
 * skeleton is the object's before any pin, and takes the frozen rotations. */
bool pt_document_blend_strip_targets(const pt_document **document, int object, float time,
                                     pt_skeleton *skeleton);

/* For loop checks: gives an object that plays a mix the pins of all its strips at once, whatever their
 * times. */
bool pt_document_gather_strip_targets(const pt_document **document, int object);

/* For baking a mix in place: leaves the object only what acts through its strips, without the pins and
 * constraints that the mix itself has and will keep. */
bool pt_document_drop_own_scope(const pt_document **document, int object);

#endif
