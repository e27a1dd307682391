/* Carrying a bone's motion over to another rest or parent. */
#ifndef PT_RIG_REST_CONVERSION_H
#define PT_RIG_REST_CONVERSION_H

#include "model/joint_targets.h"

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

/* These do nothing unless the conversion is needed. */
void pt_rest_conversion_apply_to_target(const pt_rest_conversion *conversion, pt_joint_target *target);
void pt_rest_conversion_apply_to_limits(const pt_rest_conversion *conversion, pt_joint_limits *limits);

#endif
