/* Easing, overshoot and whole turns for the keys in a range. Each function fails if it finds no key to
 * change. */
#ifndef PT_EDITOR_CURVES_EASING_H
#define PT_EDITOR_CURVES_EASING_H

#include "editor/editor.h"
#include "model/property_access.h"

/* With neither a mask nor a property, the keys of the whole shot. */
typedef struct pt_key_scope {
    pt_time_range range;
    const pt_bone_mask *mask;
    const pt_property_handle *property;
} pt_key_scope;

/* `amount` is from 0 to 1. */
pt_status pt_editor_set_ease(pt_editor *editor, const pt_key_scope *scope, pt_tangent_side side, float amount,
                             pt_error *error);
pt_status pt_editor_set_overshoot(pt_editor *editor, const pt_key_scope *scope, pt_tangent_side side,
                                  float amount, pt_error *error);

typedef struct pt_spin {
    bool takes_long_way;
    pt_vec3 turns; /* otherwise: an axis of the world, in the present pose, times the number of whole turns */
} pt_spin;

/* Sets the way by which rotations reach their keys. A joint's descendants turn with it, so a mask selects
 * only the joints that it names. */
pt_status pt_editor_set_spin(pt_editor *editor, const pt_key_scope *scope, pt_spin spin, pt_error *error);

#endif
