/* Posing the active object by other means than a drag. Positions and rotations are in world space. */
#ifndef PT_EDITOR_POSING_H
#define PT_EDITOR_POSING_H

#include "editor/editor.h"
#include "humanoid/hand_poses.h"

/* Any number of degrees about a unit axis. */
static inline pt_quat pt_rotation_by_degrees(pt_vec3 axis, double degrees)
{
    return pt_quat_from_axis_angle(axis, pt_radians(fmod(degrees, 360)));
}

/* Rotates a joint about its head, within its limits. A pin that holds the joint's rotation follows. Call
 * pt_editor_evaluate first. */
pt_status pt_editor_rotate_joint(pt_editor *editor, int joint, pt_quat rotation, pt_error *error);

/* Sets a joint's pt_local_values. */
pt_status pt_editor_set_local_values(pt_editor *editor, int joint, pt_property property, pt_vec3 values,
                                     pt_error *error);

/* Swings the elbow or knee above a joint around the limb's axis, while the joint stays. */
pt_status pt_editor_swivel_limb(pt_editor *editor, int joint, double degrees, pt_error *error);

/* Makes a joint face a point, upright, by rotating the joint and `chain` of its ancestors. */
pt_status pt_editor_look_at(pt_editor *editor, int joint, int chain, pt_vec3 point, pt_error *error);

/* Resets a humanoid's pose, and stands it in the profile's T-pose. */
pt_status pt_editor_set_tpose(pt_editor *editor, pt_error *error);

/* Blends the fingers of one hand, or with PT_SIDES of both, from rest to a shape by a factor from 0 to 1. */
pt_status pt_editor_shape_hands(pt_editor *editor, pt_side side, pt_hand_shape shape, float factor,
                                pt_error *error);

#endif
