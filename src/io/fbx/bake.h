/* Makes one of our curves from a function of FBX curves. It keeps the file's keys, gives each the step,
 * linear or cubic mode that follows the function, and adds keys only where none of those does. */
#ifndef PT_IO_FBX_BAKE_H
#define PT_IO_FBX_BAKE_H

#include "io/fbx/curve.h"
#include "model/curve.h"

/* A zeroed one, with its first four fields set, is ready. */
typedef struct pt_fbx_baker {
    pt_fbx_file *file;
    double start, stop; /* the take's range in the file's seconds. Baked times count from the start */
    double frame_time;  /* seconds */

    pt_buffer knots, added, merged; /* the times at which the next curve needs keys, and scratch for them */
    pt_buffer times, modes, values, samples;
} pt_fbx_baker;

void pt_fbx_baker_release(pt_fbx_baker *baker);

/* These ask for keys wherever a curve that the function depends on has them. */
void pt_fbx_add_knots(pt_fbx_baker *baker, const pt_fbx_curve *curve);
void pt_fbx_add_baked_knots(pt_fbx_baker *baker, const pt_curve *curve);

typedef struct pt_fbx_sampler {
    void (*sample)(const void *context, double time, float *value);
    const void *context;
} pt_fbx_sampler;

/* Gives keys to a curve that has its property and width, and forgets the knots. The caller owns the blocks,
 * also after a failure. */
void pt_fbx_bake(pt_fbx_baker *baker, pt_fbx_sampler signal, pt_curve *curve);

/* For fbx_bake.c and fbx_knots.c alone. */
typedef struct pt_fbx_knot {
    double time;
    bool jumps_before, jumps_after; /* the function may differ on that side from its value at the time */
    bool is_curved;                 /* a cubic segment starts here */
} pt_fbx_knot;

#endif
