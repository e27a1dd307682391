/* Choosing which object plays which action. A function that returns a document returns a new reference, or
 * NULL if memory runs out. */
#ifndef PT_EVAL_ASSIGN_ACTIONS_H
#define PT_EVAL_ASSIGN_ACTIONS_H

#include "model/document.h"

/* Whether the keys of an action or a stored pose mean the same on this object as on the action's owner: the
 * bones that both objects have are equal at rest. */
bool pt_action_fits(const pt_document *document, const pt_action *action, int object);

/* Makes an action current on this object, or on another object that binds over twice as many of its curves.
 * The rest of its shot plays too, and an object with a part in that shot plays the part. */
pt_status pt_document_play(const pt_document **document, int object, int action, pt_error *error);

/* pt_document_play. If the object had no action, the action adopts the pins and constraints that were made
 * without one. */
pt_status pt_document_choose_action(const pt_document **document, int object, int action, pt_error *error);

/* Every object that has a bone of the action plays it, if it fits, and no other plays any; but in a shot with
 * parts, each object plays its own. Unkeyed edits stay only on objects that have no action before or after.
 */
const pt_document *pt_assign_action(const pt_document *document, int action);

/* Every object plays its current action. Unkeyed edits stay only on objects that have no action. */
const pt_document *pt_assign_current_actions(const pt_document *document);

/* Whether the current actions move the scene in a way that pt_assign_action gives for no single action. */
bool pt_objects_play_different_actions(const pt_document *document);

/* Only this object keeps its action, along with its parents and constraint targets, direct or indirect. */
const pt_document *pt_assign_dependency_actions(const pt_document *document, int object);

/* Whether any object has a current action. */
bool pt_any_object_has_action(const pt_document *document);

#endif
