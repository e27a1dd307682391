/* Rotating by angles that may pass 180 degrees. A quaternion forgets which way round it came, so the unkeyed
 * edit also records the turns, and the next key is reached that way. */
#ifndef PT_EDITOR_CURVES_TURN_TRACKING_H
#define PT_EDITOR_CURVES_TURN_TRACKING_H

#include "editor/editor.h"
#include "model/property_access.h"

/* Takes a direction in the world to the space of a rotation's keys. Call pt_editor_evaluate first. */
pt_quat pt_editor_world_to_parent(const pt_editor *editor, pt_property_handle rotation);

/* The rotation that the mode's keys turn: the active joint's, or the active object's. For an object that is
 * carried, it is that of the bone in the holder's grip. Call pt_editor_evaluate first. */
pt_property_handle pt_editor_active_rotation(const pt_editor *editor);

/* pt_editor_rotate_joint and pt_editor_rotate_handle, about a unit axis in the world. Each needs the
 * evaluation that those need. */
pt_status pt_editor_turn_joint(pt_editor *editor, int joint, pt_vec3 axis, double degrees, pt_error *error);
pt_status pt_editor_turn_handle(pt_editor *editor, pt_vec3 axis, double degrees, pt_error *error);

/* Z-Y-X Euler degrees that run on from the earlier keys: a joint's change from rest, or the active object's
 * rotation in the world. */
pt_status pt_editor_joint_angles(pt_editor *editor, int joint, pt_vec3 *degrees, pt_error *error);
pt_status pt_editor_object_angles(pt_editor *editor, pt_vec3 *degrees, pt_error *error);

/* Their inverses. Angles within 180 degrees are reached the short way, unless the curve has turns already. */
pt_status pt_editor_set_joint_angles(pt_editor *editor, int joint, pt_vec3 degrees, pt_error *error);
pt_status pt_editor_set_object_angles(pt_editor *editor, pt_vec3 degrees, pt_error *error);

#endif
