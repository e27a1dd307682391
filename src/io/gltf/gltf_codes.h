/* The numbers by which glTF names things, for its reader and its writer alike. Most are OpenGL's. */
#ifndef PT_GLTF_CODES_H
#define PT_GLTF_CODES_H

/* Component types. */
enum {
    PT_GLTF_BYTE = 5120,
    PT_GLTF_UNSIGNED_BYTE,
    PT_GLTF_SHORT,
    PT_GLTF_UNSIGNED_SHORT,
    PT_GLTF_UNSIGNED_INT = 5125,
    PT_GLTF_FLOAT,
};

/* A sampler's filters, and its ways to wrap. */
enum { PT_GLTF_NEAREST = 9728, PT_GLTF_LINEAR, PT_GLTF_TRILINEAR = 9987 };
enum { PT_GLTF_REPEAT = 10497, PT_GLTF_CLAMP_TO_EDGE = 33071, PT_GLTF_MIRRORED_REPEAT = 33648 };

/* The influences in one pair of JOINTS_n and WEIGHTS_n. */
enum { PT_GLTF_SET_SIZE = 4 };

/* Modes of a primitive. Lower ones are points and lines. */
enum { PT_GLTF_TRIANGLES = 4, PT_GLTF_TRIANGLE_STRIP, PT_GLTF_TRIANGLE_FAN };

#endif
