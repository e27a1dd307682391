/* Converting a bone's motion to another rest or parent. */
#ifndef PT_RIG_REST_CONVERSION_H
#define PT_RIG_REST_CONVERSION_H

#include "model/joint_targets.h"

/* From a bone's local values under its old rest and parent to those under the new, such that it rotates about
 * the same axis of the armature and moves the same way as before. */
typedef struct pt_rest_conversion {
    bool needed;
    pt_transform from, to;   /* the rests */
    pt_quat basis_change;    /* the bone's new axes, in its old axes */
    pt_affine to_new_parent; /* directions, from the old parent's space to the new parent's */
} pt_rest_conversion;

/* The parents' matrices are in one space. If exactly one is mirrored, the motion is mirrored too. */
pt_rest_conversion pt_rest_conversion_between(const pt_affine *old_parent, const pt_transform *from,
                                              const pt_affine *parent, const pt_transform *to);

/* Converts one property of a transform. */
void pt_rest_conversion_apply(const pt_rest_conversion *conversion, pt_property property,
                              pt_transform *value);

/* Converts one property of a tangent, which is a value's change per second. */
void pt_rest_conversion_apply_to_tangent(const pt_rest_conversion *conversion, pt_property property,
                                         pt_transform *tangent);

/* Converts a pin's rotation and a frozen rotation, if the conversion is needed. */
void pt_rest_conversion_apply_to_target(const pt_rest_conversion *conversion, pt_joint_target *target);

/* Converts the limits' axes and centre, if the conversion is needed. */
void pt_rest_conversion_apply_to_limits(const pt_rest_conversion *conversion, pt_joint_limits *limits);

#endif
