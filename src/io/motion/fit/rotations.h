/* Building rotations from directions. */
#ifndef PT_IO_MOTION_FIT_ROTATIONS_H
#define PT_IO_MOTION_FIT_ROTATIONS_H

#include "base/quat.h"

/* Follows a rotation by the shortest swing that points a direction of the T-pose along `wanted`. */
static inline pt_quat pt_fit_aim(pt_quat rotation, pt_vec3 at_rest, pt_vec3 wanted)
{
    return pt_quat_normalize(
        pt_quat_mul(pt_quat_from_to(pt_quat_rotate(rotation, at_rest), wanted), rotation));
}

/* The angle about a unit axis from one direction to another; 0 if either lies along the axis. */
static inline double pt_fit_angle_about(pt_vec3 axis, pt_vec3 from, pt_vec3 to)
{
    const pt_vec3 flat = pt_vec3_reject(from, axis);
    return pt_atan2((double)pt_vec3_dot(pt_vec3_cross(flat, to), axis), (double)pt_vec3_dot(flat, to));
}

/* Follows a rotation by a twist about a unit axis of the world. */
static inline pt_quat pt_fit_twist(pt_quat rotation, pt_vec3 axis, double angle)
{
    return pt_quat_normalize(pt_quat_mul(pt_quat_from_axis_angle(axis, angle), rotation));
}

/* The rotation that points the unit direction `main` along `wanted`, and turns `second` toward `toward`. */
static inline pt_quat pt_fit_frame(pt_vec3 main, pt_vec3 wanted, pt_vec3 second, pt_vec3 toward)
{
    const pt_quat swing = pt_quat_from_to(main, wanted);
    const pt_vec3 axis = pt_quat_rotate(swing, main);
    return pt_fit_twist(swing, axis, pt_fit_angle_about(axis, pt_quat_rotate(swing, second), toward));
}

/* The unit direction at this many degrees from +Y toward +Z. */
static inline pt_vec3 pt_fit_pitched(float degrees)
{
    const double angle = pt_radians((double)degrees);
    return (pt_vec3){0, (float)pt_cos(angle), (float)pt_sin(angle)};
}

/* A smooth step from 0 at `from` to 1 at `to`. */
static inline float pt_fit_fade(float value, float from, float to)
{
    return pt_smooth_step((value - from) / (to - from));
}

#endif
