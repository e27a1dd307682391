/* A joint's change from rest, as the numbers that a user reads and types. */
#ifndef PT_EDITOR_LOCAL_VALUES_H
#define PT_EDITOR_LOCAL_VALUES_H

#include "model/joint_targets.h"
#include "rig/skeleton.h"

/* In the order of pt_property. */
#define PT_LOCAL_NAMES "location|angles|scale"

/* A joint's offset in its parent's space, its Z-Y-X Euler degrees about its own axes, or the factors of its
 * scale. */
pt_vec3 pt_local_values(const pt_skeleton *skeleton, int joint, pt_property property);

/* The inverse of pt_local_values, within the limits. It changes only the skeleton's locals. */
void pt_local_values_set(pt_skeleton *skeleton, const pt_joint_limits *limits, int joint,
                         pt_property property, pt_vec3 values);

#endif
