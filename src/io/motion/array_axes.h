/* Which axes of an array are its samples, its frames and what a frame holds. */
#ifndef PT_IO_MOTION_ARRAY_AXES_H
#define PT_IO_MOTION_ARRAY_AXES_H

#include "base/arena.h"
#include "io/arrays/array.h"
#include "io/motion/joint_layout.h"

/* An array's values, in C order. */
typedef struct pt_tensor {
    pt_array array;      /* only the rank, the shape and the count are used */
    const float *values; /* may be NULL while only the shape is looked at */
} pt_tensor;

/* One way to read a tensor. Strides count values. */
typedef struct pt_array_axes {
    const pt_joint_layout *layout;
    bool has_features; /* a frame is a row of HumanML3D's features, and not positions */
    int column_axis;   /* of the joints, or of a row's columns */
    int xyz_axis;      /* of a joint's coordinates; -1 if a frame is one row */
    int time_axis;     /* -1 for a single frame */
    int samples, frames;
} pt_array_axes;

enum { PT_MAX_READINGS = 32 };

typedef struct pt_readings {
    int count;
    pt_array_axes items[PT_MAX_READINGS];
} pt_readings;

/* Appends every way in which the shape fits the layout, the more usual ones first. */
void pt_readings_add(pt_readings *readings, const pt_array *array, const pt_joint_layout *layout);

/* Takes a batch axis for time instead, if it is longer and the values change far less along it. */
void pt_array_axes_check_time(pt_array_axes *axes, const pt_tensor *tensor);

/* A frame's value: a column of the features, or 3 * joint + coordinate. */
float pt_array_axes_value(const pt_array_axes *axes, const pt_tensor *tensor, size_t frame_start, int index);

/* The index of a frame's first value. */
size_t pt_array_axes_frame_start(const pt_array_axes *axes, const pt_tensor *tensor, int sample, int frame);

/* The number of values in a frame that pt_array_axes_value reads. */
int pt_array_axes_width(const pt_array_axes *axes);

#endif
