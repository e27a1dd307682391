/* A skeleton of the user's own: the names and the parents of an array's joints. */
#ifndef PT_IO_MOTION_CUSTOM_LAYOUT_H
#define PT_IO_MOTION_CUSTOM_LAYOUT_H

#include "io/arrays/data.h"
#include "io/common/source.h"
#include "io/motion/position_clips.h"

enum { PT_MAX_CUSTOM_JOINTS = 1024 };

/* Lives in an arena. It has no joints until it has been read. */
typedef struct pt_custom_layout {
    pt_joint_layout layout;
    pt_layout_joint *joints; /* the layout's */
    bool has_given_roles;
} pt_custom_layout;

/* Reads the file that --skeleton names: JSON with "names", "parents" and perhaps "roles", or lines of NAME
 * PARENT [ROLE]. Errors name that file. */
pt_status pt_custom_layout_read_file(pt_custom_layout *custom, const pt_load_options *options,
                                     pt_arena *arena, pt_error *error);

/* Reads the "joint_names" and "parents" of a dictionary. Does nothing unless it has both. */
pt_status pt_custom_layout_read_keys(pt_custom_layout *custom, const pt_data *data, pt_arena *arena,
                                     pt_error *error);

/* custom_roles.c: unless roles were given, finds those of a humanoid from the names and the first pose.
 * Updates the clips, whose positions are finite. */
pt_status pt_custom_layout_find_roles(pt_custom_layout *custom, pt_position_clips *clips, pt_error *error);

#endif
