/* A curve's keys as glTF requires them: times that start at 0 or later and never repeat, unit rotations, and
 * at least two keys on a cubic curve. */
#ifndef PT_IO_GLTF_WRITE_SAMPLER_KEYS_H
#define PT_IO_GLTF_WRITE_SAMPLER_KEYS_H

#include "base/arena.h"
#include "model/curve.h"

typedef struct pt_glb_keys {
    pt_interpolation interpolation;
    int count, value_count;
    float *times, *values;
} pt_glb_keys;

/* Keys that move as the curve does from time 0 on, in the arena. False if memory runs out. */
bool pt_glb_keys_from_curve(const pt_curve *curve, pt_arena *arena, pt_glb_keys *keys);

#endif
