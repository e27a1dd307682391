/* Keys of an object's placement hold absolute values in its parent's space, so they must follow when that
 * space, the unit or the object changes. */
#ifndef PT_ANIM_PLACEMENT_KEYS_H
#define PT_ANIM_PLACEMENT_KEYS_H

#include "model/document.h"

typedef struct pt_placement_change {
    pt_affine space;      /* maps translations */
    pt_quat outer, inner; /* a rotation q becomes outer q inner */
    pt_vec3 scale;        /* multiplies scales */
    float unit;           /* multiplies the camera's aim and distance */
} pt_placement_change;

/* For an object whose placement has gone from `before` to `after`, because `space` has moved it. */
pt_placement_change pt_placement_change_of_space(const pt_affine *space, const pt_transform *before,
                                                 const pt_transform *after);

/* For keys that pass to an object with another placement, which then moves from there as the first did.
 * `unit` multiplies lengths. */
pt_placement_change pt_placement_change_of_object(const pt_transform *from, const pt_transform *to,
                                                  float unit);

/* Reflects the motion in a plane through the object at `rest`. `normal` is a unit vector in the armature. */
pt_placement_change pt_placement_change_mirror(const pt_transform *rest, pt_vec3 normal);

/* Both are false if memory runs out. The second changes the object's unkeyed edits, and the actions and
 * stored poses that the object owns. */
bool pt_curves_change_placement(const pt_curve **curves, const pt_placement_change *change);
bool pt_document_change_placement_keys(const pt_document **document, int object,
                                       const pt_placement_change *change);

#endif
