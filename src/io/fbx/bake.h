/* Makes a pt_curve from a function of FBX curves. The baker keeps the file's keys, gives each the step,
 * linear or cubic mode that follows the function, and adds keys only where no mode does. */
#ifndef PT_IO_FBX_BAKE_H
#define PT_IO_FBX_BAKE_H

#include "io/fbx/curve.h"
#include "model/curve.h"

/* A baker is ready once its file, range and frame time are set and the other fields are zero. */
typedef struct pt_fbx_baker {
    pt_fbx_file *file;
    double start, stop; /* the take's range in the file's seconds. Baked times count from the start */
    double frame_time;  /* seconds */

    pt_buffer knots, added, merged; /* the times at which the next curve needs keys, and scratch for them */
    pt_buffer times, modes, values, samples;
} pt_fbx_baker;

void pt_fbx_baker_release(pt_fbx_baker *baker);

/* Each asks for a key in the next baked curve wherever `curve` has a key. */
void pt_fbx_add_knots(pt_fbx_baker *baker, const pt_fbx_curve *curve);
void pt_fbx_add_baked_knots(pt_fbx_baker *baker, const pt_curve *curve);

typedef struct pt_fbx_sampler {
    void (*sample)(const void *context, double time, float *value);
    const void *context;
} pt_fbx_sampler;

/* Fills the keys of a curve whose property and width are set, and clears the knots. The caller owns the
 * curve's blocks, also after a failure. */
void pt_fbx_bake(pt_fbx_baker *baker, pt_fbx_sampler sampler, pt_curve *curve);

/* A time at which a baked curve needs a key. Only bake.c and bake_knots.c use it. */
typedef struct pt_fbx_knot {
    double time;
    bool jumps_before, jumps_after; /* the function may be discontinuous on that side */
    bool is_cubic;                  /* a cubic segment starts here */
} pt_fbx_knot;

#endif
