/* The numbers by which glTF names things, for its reader and its writer alike. Most are OpenGL's. */
#ifndef PT_IO_GLTF_CONSTANTS_H
#define PT_IO_GLTF_CONSTANTS_H

#include "base/affine.h"

/* Component types. */
enum {
    PT_GLTF_BYTE = 5120,
    PT_GLTF_UNSIGNED_BYTE,
    PT_GLTF_SHORT,
    PT_GLTF_UNSIGNED_SHORT,
    PT_GLTF_UNSIGNED_INT = 5125,
    PT_GLTF_FLOAT,
};

/* Buffer views' targets. */
enum { PT_GLTF_OTHER_DATA = 0, PT_GLTF_VERTEX_DATA = 34962, PT_GLTF_INDEX_DATA };

/* A sampler's filters and wrap modes. */
enum { PT_GLTF_NEAREST = 9728, PT_GLTF_LINEAR, PT_GLTF_TRILINEAR = 9987 };
enum { PT_GLTF_REPEAT = 10497, PT_GLTF_CLAMP_TO_EDGE = 33071, PT_GLTF_MIRRORED_REPEAT = 33648 };

/* The influences in one pair of JOINTS_n and WEIGHTS_n. */
enum { PT_GLTF_SET_SIZE = 4 };

/* Modes of a primitive. Lower modes are points and lines. */
enum { PT_GLTF_TRIANGLES = 4, PT_GLTF_TRIANGLE_STRIP, PT_GLTF_TRIANGLE_FAN };

/* From a glTF matrix: 16 floats in column-major order. */
static inline pt_affine pt_gltf_affine(const float *m)
{
    return (pt_affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

#endif
