/* Carrying a bone's motion over to another rest or parent. */
#ifndef PT_RIG_REST_CONVERSION_H
#define PT_RIG_REST_CONVERSION_H

#include "model/pose.h"

/* From a bone's local values under its old rest and parent to those under the new, such that it turns about
 * the same axis of the armature and moves the same way as before. */
typedef struct pt_rest_conversion {
    bool needed;
    pt_transform from, to; /* the rests */
    pt_quat turn;          /* its new axes, in its old ones */
    pt_affine carry;       /* directions, from the old parent's space to the new one's */
} pt_rest_conversion;

/* The parents' matrices are in one space. If one is seen through a mirror, so is the motion. */
pt_rest_conversion pt_rest_conversion_between(const pt_affine *old_parent, const pt_transform *from,
                                              const pt_affine *parent, const pt_transform *to);

/* Each changes one property. A slope is the change of a value in a second. */
void pt_rest_conversion_apply(const pt_rest_conversion *conversion, pt_property property,
                              pt_transform *value);
void pt_rest_conversion_apply_to_tangent(const pt_rest_conversion *conversion, pt_property property,
                                         pt_transform *slope);

/* Makes *converted the channel of the old bone, for the new one. It shares the constraints as they are. False
 * if memory runs out. */
bool pt_conversion_of_channel(const pt_rest_conversion *conversion, const pt_channel *channel,
                              pt_channel *converted);

#endif
