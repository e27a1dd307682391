/* A shot is several objects' actions on one clock. One action leads it and gives it its name. The others are
 * its parts: each belongs to one object, and plays whenever the lead does. An action with no parts is a shot
 * by itself. Actions are given by their indices in the document. */
#ifndef PT_MODEL_SHOT_PARTS_H
#define PT_MODEL_SHOT_PARTS_H

#include "model/document.h"

/* A prop is an object with no joints to pose against each other. */
static inline bool pt_object_is_prop(const pt_object *object)
{
    return pt_armature_joint_count(object->armature) <= 1;
}

/* The lead of the action's shot, which is the action itself unless it is a part. PT_NO_ACTION for
 * PT_NO_ACTION. */
int pt_shot_lead(const pt_document *document, int action);

bool pt_shot_has_part(const pt_document *document, int lead, int part);
bool pt_shot_has_parts(const pt_document *document, int lead);

/* The object's part in a shot, or PT_NO_ACTION. */
int pt_shot_part_of(const pt_document *document, int lead, int object);

/* The first object that plays an action, or PT_NO_OBJECT. */
int pt_document_player_of(const pt_document *document, int action);

/* Steps through the actions with keys in the shot of `action`, played or not. Start with PT_NO_ACTION as
 * `previous`; PT_NO_ACTION follows the last. */
int pt_shot_next_action(const pt_document *document, int action, int previous);

/* Makes an action current on an object, and the rest of its shot on their objects. Parts whose lead nobody
 * plays any longer stop. Fails only if memory runs out. */
pt_status pt_document_switch_action(const pt_document **document, int object, int action, pt_error *error);

#endif
