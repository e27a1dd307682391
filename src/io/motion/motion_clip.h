/* What every layout of motion array is read into: a skeleton with no mesh, and clips of rotations. */
#ifndef PT_IO_MOTION_MOTION_CLIP_H
#define PT_IO_MOTION_MOTION_CLIP_H

#include "io/common/source.h"

/* At rest the skeleton is in metres and Y is up, and every joint has the world's axes. A humanoid stands on
 * Y = 0 in a T-pose, and faces +Z. */
typedef struct pt_motion_joint {
    const char *name; /* plain text, which is copied */
    int parent;       /* an earlier joint; PT_NO_BONE for the first */
    pt_role role;
    pt_vec3 head; /* in the world */
} pt_motion_joint;

/* All is borrowed. */
typedef struct pt_motion_clip {
    const char *name;    /* plain text; NULL for the file's name */
    const char *caption; /* plain text, or NULL */
    int frames;
    double fps;               /* the file's or the dataset's; the user's --rate replaces it */
    const pt_vec3 *root;      /* by frame: the first joint's position in the world, with Y up */
    const pt_quat *rotations; /* by frame and then by joint, each in its parent's space */
    const pt_raw_motion *raw; /* a block, or NULL */
} pt_motion_clip;

/* Gives an empty model its armature. If any joint has a role, the roles are the humanoid map. */
pt_status pt_motion_set_skeleton(pt_model *model, const pt_motion_joint *joints, int count, pt_error *error);

/* Adds an action to a model that has its skeleton. */
pt_status pt_motion_add_clip(pt_model *model, const pt_source *source, const pt_motion_clip *clip,
                             pt_error *error);

pt_status pt_motion_check_rate(double fps, pt_error *error);

/* Frames a second: the user's, or else `stated`. */
double pt_motion_rate(const pt_source *source, double stated);

#endif
