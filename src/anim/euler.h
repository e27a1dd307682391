/* Rotations as Euler degrees that run on past 180, as a user reads and types them. Keys hold quaternions, so
 * the angles are always found from angles nearby. */
#ifndef PT_ANIM_EULER_H
#define PT_ANIM_EULER_H

#include "anim/turns.h"

/* The last axis of a name acts first. Near 90 degrees about the middle axis, the other two line up. */
typedef enum pt_euler_order { PT_EULER_ZYX, PT_EULER_XZY, PT_EULER_YXZ, PT_EULER_ORDER_COUNT } pt_euler_order;

#define PT_EULER_ORDER_NAMES "zyx|xzy|yxz"

/* What the angles measure: a key's rotation is `outer`, times the angles' rotation, times `inner`. */
typedef struct pt_euler_frame {
    pt_quat outer, inner;
    pt_euler_order order;
    pt_vec3 start; /* the angles that a curve's first key continues from */
} pt_euler_frame;

pt_quat pt_euler_rotation(const pt_euler_frame *frame, pt_vec3 degrees);

/* pt_euler_rotation, but a fiftieth of a degree short of a gimbal lock that would merge two of the angles. */
pt_quat pt_euler_rotation_to_key(const pt_euler_frame *frame, pt_vec3 degrees);

/* Of all the angles of a rotation, those nearest to `near`. */
pt_vec3 pt_euler_nearest(const pt_euler_frame *frame, pt_quat rotation, pt_vec3 near);

/* The angles that a motion from `degrees` arrives with, by way of some turns. */
pt_vec3 pt_euler_follow(const pt_euler_frame *frame, pt_vec3 degrees, const pt_turns *turns, pt_quat to);

/* The turns with which each angle changes at a constant rate. */
pt_turns pt_euler_turns(const pt_euler_frame *frame, pt_vec3 from, pt_vec3 to);

/* Between the angles' rates in degrees and the angular velocity in radians. */
pt_vec3 pt_euler_velocity(const pt_euler_frame *frame, pt_vec3 degrees, pt_vec3 rates);
pt_vec3 pt_euler_rates(const pt_euler_frame *frame, pt_vec3 degrees, pt_vec3 velocity);

/* From 1, where the three axes are at right angles, to 0 in a gimbal lock. */
float pt_euler_clearance(const pt_euler_frame *frame, pt_quat rotation);

/* The largest difference of one angle. */
float pt_euler_distance(pt_vec3 a, pt_vec3 b);

#endif
