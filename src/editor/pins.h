/* Pins, poles and frozen joints of the active object. Each belongs to the current action, or to all. */
#ifndef PT_EDITOR_PINS_H
#define PT_EDITOR_PINS_H

#include "editor/editor.h"

/* The actions that a pin, a pole, a frozen joint or a constraint is for. */
typedef enum pt_action_scope { PT_SCOPE_CURRENT, PT_SCOPE_ALL } pt_action_scope;

/* Whether a pin holds the joint's rotation by default. A foot's pin does, so that the foot stays flat. */
bool pt_pin_holds_rotation_by_default(const pt_armature *armature, int joint);

/* Pins a joint where it is seen. */
pt_status pt_editor_pin(pt_editor *editor, int joint, bool holds_rotation, pt_action_scope scope,
                        pt_error *error);

/* PT_NO_BONE removes every pin. The pins' rotations become unkeyed edits, so that the pose does not jump. */
pt_status pt_editor_unpin(pt_editor *editor, int joint, pt_action_scope scope, pt_error *error);

/* Sets the pole of the elbow or knee above a joint and solves, or removes the pole if `pole` is not given. */
pt_status pt_editor_set_pole(pt_editor *editor, int joint, pt_pole pole, pt_action_scope scope,
                             pt_error *error);

/* The joint keeps the rotation that is seen, which may come from a pin: as its frozen rotation, or as an
 * unkeyed edit when it is freed. */
pt_status pt_editor_set_frozen(pt_editor *editor, int joint, bool frozen, pt_action_scope scope,
                               pt_error *error);

#endif
