/* Arrays that hold rotations or a translation for each frame: their shapes, and their values. */
#ifndef PT_IO_MOTION_SMPL_POSE_ARRAY_H
#define PT_IO_MOTION_SMPL_POSE_ARRAY_H

#include "base/quat.h"
#include "io/arrays/data.h"

enum { PT_AXIS_ANGLE = 3, PT_MATRIX = 9 }; /* the numbers in one rotation */

typedef enum pt_frame_order {
    PT_SAMPLES_FIRST, /* (N, T, ...) */
    PT_FRAMES_FIRST,  /* (T, N, ...), as for the people in a video */
    PT_FRAMES_LAST,   /* (N, ..., T) */
} pt_frame_order;

/* The axes that all the arrays of one set of parameters share. */
typedef struct pt_frame_axes {
    int samples, frames;
    pt_frame_order order;
} pt_frame_axes;

typedef struct pt_pose_array {
    const char *key;       /* for messages */
    const pt_array *array; /* NULL if the file lacks it */
    int joints;
    int form;         /* PT_AXIS_ANGLE or PT_MATRIX; a translation is like one axis-angle */
    bool is_constant; /* one frame stands for all */
} pt_pose_array;

/* Whether `data`, which may be NULL, has a shape for the rotations of so many joints. If so, fills both
 * results. */
bool pt_pose_array_recognise(pt_pose_array *pose, pt_frame_axes *axes, const pt_data *data, int joints);

/* The same for an array that must have the given axes. */
bool pt_pose_array_match(pt_pose_array *pose, const pt_frame_axes *axes, const pt_data *data, int joints);

/* An array whose values have been read. */
typedef struct pt_pose_values {
    pt_pose_array pose;
    pt_frame_axes axes;
    const float *values;
} pt_pose_values;

pt_vec3 pt_pose_values_vector(const pt_pose_values *values, int sample, int frame, int joint);

/* All of the result is NaN if a number is not finite. False for a matrix that is no rotation. */
bool pt_pose_values_rotation(const pt_pose_values *values, int sample, int frame, int joint,
                             pt_quat *rotation);

#endif
