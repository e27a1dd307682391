/* A C interface to Google's Draco library, whose own API is C++. Only a build with PT_DRACO_LIBRARY has the
 * function. */
#ifndef PT_IO_GLTF_READ_DRACO_DECODER_H
#define PT_IO_GLTF_READ_DRACO_DECODER_H

#ifdef __cplusplus
extern "C" {
#endif

#include "base/buffer.h"

typedef struct pt_draco_mesh {
    pt_error error; /* unless its status is PT_OK, nothing follows */
    int vertex_count, triangle_count, attribute_count;
} pt_draco_mesh;

typedef struct pt_draco_attribute {
    uint32_t id;
    int width;      /* components for each vertex */
    int component;  /* one of glTF's types, or 0 */
    int normalized; /* 0 or 1 */
    uint64_t size;  /* in bytes, of the values that follow */
} pt_draco_attribute;

/* Appends, with no padding: a pt_draco_mesh, three 32-bit indices for each triangle, and each attribute as a
 * pt_draco_attribute and its values. The library is not hardened against bad data, so call this in a child
 * process. */
void pt_draco_decode(const uint8_t *bytes, size_t size, pt_buffer *decoded);

#ifdef __cplusplus
}
#endif

#endif
