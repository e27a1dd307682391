/* The groups of commands that need no screen. builtin.c lists the groups in the order of help. */
#ifndef PT_COMMANDS_GROUPS_H
#define PT_COMMANDS_GROUPS_H

#include "commands/command.h"

extern const pt_command pt_select_commands[];
extern const pt_command pt_pose_commands[];
extern const pt_command pt_joint_group_commands[];
extern const pt_command pt_local_commands[];
extern const pt_command pt_drag_commands[];
extern const pt_command pt_natural_commands[];
extern const pt_command pt_balance_commands[];
extern const pt_command pt_snap_commands[];
extern const pt_command pt_pin_commands[];
extern const pt_command pt_contact_commands[];
extern const pt_command pt_joint_commands[];
extern const pt_command pt_constraint_commands[];
extern const pt_command pt_influence_commands[];
extern const pt_command pt_shot_commands[];
extern const pt_command pt_mode_commands[];
extern const pt_command pt_bone_commands[];
extern const pt_command pt_rest_commands[];
extern const pt_command pt_bbone_commands[];
extern const pt_command pt_fit_commands[];
extern const pt_command pt_weight_commands[];
extern const pt_command pt_mesh_commands[];
extern const pt_command pt_object_commands[];
extern const pt_command pt_placement_commands[];
extern const pt_command pt_humanoid_map_commands[];
extern const pt_command pt_humanoid_pose_commands[];
extern const pt_command pt_face_commands[];
extern const pt_command pt_mirror_commands[];
extern const pt_command pt_retarget_commands[];
extern const pt_command pt_walk_commands[];
extern const pt_command pt_engine_commands[];
extern const pt_command pt_compare_commands[];
extern const pt_command pt_seek_commands[];
extern const pt_command pt_key_commands[];
extern const pt_command pt_easing_commands[];
extern const pt_command pt_curve_commands[];
extern const pt_command pt_inbetween_commands[];
extern const pt_command pt_sheet_commands[];
extern const pt_command pt_action_commands[];
extern const pt_command pt_strip_commands[];
extern const pt_command pt_clean_commands[];
extern const pt_command pt_stored_pose_commands[];
extern const pt_command pt_property_commands[];
extern const pt_command pt_camera_commands[];
extern const pt_command pt_picture_commands[];
extern const pt_command pt_file_commands[];
extern const pt_command pt_print_commands[];
extern const pt_command pt_motion_metric_commands[];
extern const pt_command pt_print_rig_commands[];
extern const pt_command pt_general_commands[];

#endif
