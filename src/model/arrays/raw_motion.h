/* Joint positions as a motion array holds them. An action keeps them beside the rotations that were fitted to
 * them, so that the data's own faults can be drawn and measured. */
#ifndef PT_MODEL_ARRAYS_RAW_MOTION_H
#define PT_MODEL_ARRAYS_RAW_MOTION_H

#include "model/armature.h"

typedef struct pt_raw_joint {
    const char *name; /* link */
    int parent;       /* the joint that a line joins it to, earlier or later; PT_NO_BONE for a root */
    pt_role role;     /* gives the side and finds the feet; may be PT_ROLE_NONE */
} pt_raw_joint;

/* A block of one element. */
typedef struct pt_raw_motion {
    const char *layout;         /* link: the name of the array's layout, such as "humanml3d" */
    const pt_raw_joint *joints; /* link */

    /* link: X, Y and Z for each frame and joint. They are the file's, only scaled to metres and rotated so
     * that Y is up. */
    const float *positions;

    /* link, or NULL: the ascending numbers of the frames in which the file has NaN or infinity. Those values
     * are interpolated in `positions`. */
    const int *gaps;

    float fps;
    float floor; /* the height of the floor among `positions`; 0 unless the data clearly stands elsewhere */

    float unit;           /* the metres in one of the file's units, by which its values were multiplied */
    bool unit_is_guessed; /* no usual unit fitted, so the body was scaled to an adult's size */
} pt_raw_motion;

extern const pt_block_type pt_raw_joints_type, pt_raw_motion_type;
extern const pt_schema pt_raw_joints_schema, pt_raw_motion_schema;

/* Whether the counts agree, and the parents and gaps are in range. */
bool pt_raw_motion_is_valid(const pt_raw_motion *raw);

static inline int pt_raw_motion_frames(const pt_raw_motion *raw)
{
    return pt_count(raw->positions) / (3 * pt_max(pt_count(raw->joints), 1));
}

static inline pt_vec3 pt_raw_motion_position(const pt_raw_motion *raw, int frame, int joint)
{
    const float *at = raw->positions + 3 * (frame * pt_count(raw->joints) + joint);
    return (pt_vec3){at[0], at[1], at[2]};
}

/* Linear between frames, and constant before the first and after the last. */
pt_vec3 pt_raw_motion_sample(const pt_raw_motion *raw, float time, int joint);

/* The joint that has the role, or PT_NO_BONE. */
int pt_raw_motion_find_role(const pt_raw_motion *raw, pt_role role);

#endif
