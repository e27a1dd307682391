/* What KHR_meshopt_compression adds to EXT_meshopt_compression, and meshoptimizer before 1.0 may lack:
 * version 1 of the attribute stream, and the COLOR filter. Both follow the extension's appendices, and have
 * the library's signatures. */
#ifndef PT_IO_GLTF_READ_MESHOPT_VERSION1_H
#define PT_IO_GLTF_READ_MESHOPT_VERSION1_H

#include <stddef.h>

enum { PT_MESHOPT_VERSION_1 = 0xa1, PT_MESHOPT_MAX_STRIDE = 256 }; /* the stream's first byte; bytes */

/* `stride` is a multiple of 4, up to PT_MESHOPT_MAX_STRIDE. Returns 0 unless the stream is invalid. */
int pt_meshopt_decode_attributes(void *elements, size_t count, size_t stride, const unsigned char *stream,
                                 size_t size);

/* From YCoCg and alpha to RGBA, in place. `stride` is 4 or 8. */
void pt_meshopt_decode_colours(void *elements, size_t count, size_t stride);

#endif
