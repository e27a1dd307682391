/* Who plays what while a motion is baked or written. Those that give a document give a new reference, or NULL
 * if memory runs out. */
#ifndef PT_EVAL_ASSIGN_ACTIONS_H
#define PT_EVAL_ASSIGN_ACTIONS_H

#include "model/document.h"

/* Whether the keys of an action or a stored pose mean on this object what they do on its owner: the bones
 * that both have rest alike. */
bool pt_action_fits(const pt_document *document, const pt_action *action, int object);

/* Makes an action current on this object or on the one that has most of its bones, if that is over twice as
 * many. */
pt_status pt_document_play(const pt_document **document, int object, int action, pt_error *error);

/* Every object that has a bone of the action plays it, if it fits, and no other plays any. Unkeyed edits stay
 * only on objects that have no action before or after. */
const pt_document *pt_assign_action(const pt_document *document, int action);

/* Every object plays its current action. Unkeyed edits likewise. */
const pt_document *pt_assign_current_actions(const pt_document *document);

/* Whether the current actions move the scene in a way that pt_assign_action gives for no action. */
bool pt_objects_play_different_actions(const pt_document *document);

/* Only this object keeps its action, and those that it hangs from or aims at, through any chain. */
const pt_document *pt_assign_dependency_actions(const pt_document *document, int object);

/* Whether any object has a current action. */
bool pt_any_object_has_action(const pt_document *document);

#endif
