/* From a file's bytes to glTF 2.0's JSON and binary chunk, or to a message that says what the file is
 * instead. */
#ifndef PT_IO_GLTF_READ_CONTAINER_H
#define PT_IO_GLTF_READ_CONTAINER_H

#include "io/common/json_read.h"
#include "io/common/source.h"

typedef struct pt_span {
    const uint8_t *bytes;
    size_t size;
} pt_span;

/* Whether the file starts as a GLB or as a JSON object. */
bool pt_gltf_recognise(const pt_source *source);

/* On success the caller releases `json`. The chunk is borrowed from the source, and is empty if the file has
 * no binary chunk. */
pt_status pt_gltf_open(const pt_source *source, pt_json *json, pt_span *binary_chunk, pt_error *error);

#endif
