/* Bringing an action's pins, poles, frozen joints and constraints to another object: copied where they have
 * the same effect there, and otherwise baked into the keys. */
#ifndef PT_OPS_RETARGET_PINS_AND_CONSTRAINTS_H
#define PT_OPS_RETARGET_PINS_AND_CONSTRAINTS_H

#include "model/document.h"

/* Whether copies would move `character` exactly as the originals move `source`. That takes the same bones,
 * IK settings, rig constraints and placement, and no constraint that aims at another object. */
bool pt_can_copy_pins_and_constraints(const pt_object *source, const pt_object *character);

/* Copies the pins and constraints of all the source's actions, whose copies start at `first_action` in the
 * document. */
pt_status pt_copy_pins_and_constraints(const pt_object *source, const pt_document **document, int object,
                                       int first_action, pt_error *error);

/* Whether pins, frozen joints, contacts or constraints may affect an object in one of the document's actions.
 */
bool pt_action_has_pins_or_constraints(const pt_document *document, int object, int action);

/* A new block of curves that have the effect of the object's current action with its pins and constraints. */
pt_status pt_bake_pins_and_constraints(const pt_document *document, int object, const pt_curve **curves,
                                       pt_error *error);

#endif
