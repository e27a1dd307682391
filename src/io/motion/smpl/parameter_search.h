/* Finding sets of SMPL, SMPL-H and SMPL-X parameters in a file's tree, by their keys and shapes. */
#ifndef PT_IO_MOTION_SMPL_PARAMETER_SEARCH_H
#define PT_IO_MOTION_SMPL_PARAMETER_SEARCH_H

#include "io/motion/smpl/pose_array.h"
#include "io/motion/smpl/rotation_clips.h"

enum { PT_SMPL_BODY_JOINTS = 22, PT_SMPL_JOINTS = 24, PT_SMPLH_JOINTS = 52, PT_SMPLX_JOINTS = 55 };

/* The rotations of consecutive joints of a layout. */
typedef struct pt_smpl_part {
    pt_pose_array pose;
    const pt_joint_layout *layout;
    int first;
} pt_smpl_part;

enum { PT_MAX_SMPL_PARTS = 9 };

/* One person's parameters, or a batch of them. */
typedef struct pt_smpl_parameters {
    const char *name;          /* the keys and indices that lead to them; NULL at the top */
    const pt_data *dictionary; /* NULL for a bare array */
    pt_frame_axes axes;
    pt_smpl_part parts[PT_MAX_SMPL_PARTS]; /* the first has the body */
    int part_count;
    pt_pose_array translation;
    double units_per_metre, fps;
    pt_world_hint world;
    const char *skipped_key; /* of hand poses that are PCA coefficients, or NULL */
    const char *unread_key;  /* if there is no translation: of an array that has its shape, or NULL */
    struct pt_smpl_parameters *next;
} pt_smpl_parameters;

/* Gives a list in the arena, which is empty if the tree has none. Unless `takes_bare_poses`, an array counts
 * only if its neighbours' keys show that it holds rotations, since positions have the same shapes. */
pt_status pt_smpl_parameters_find(const pt_data *root, bool takes_bare_poses, pt_arena *arena,
                                  const pt_smpl_parameters **first, pt_error *error);

#endif
