/* The JSON and the binary chunk of a glTF file, read without the code under test. Paths are as in
 * "nodes/3/name". */
#ifndef GLTF_JSON_H
#define GLTF_JSON_H

#include <cjson/cJSON.h>

#include "base/buffer.h"

typedef struct gltf_json {
    pt_buffer bytes;
    cJSON *root;
    const uint8_t *binary; /* of a GLB */
} gltf_json;

gltf_json gltf_json_open(const char *path);
void gltf_json_close(gltf_json *file);

/* NULL if there is no such item. */
const cJSON *gltf_json_at(const gltf_json *file, const char *format, ...) PT_PRINTF(2, 3);

/* The int, text and count functions fail the test if the item is missing. */
int gltf_json_int(const gltf_json *file, const char *format, ...) PT_PRINTF(2, 3);
const char *gltf_json_text(const gltf_json *file, const char *format, ...) PT_PRINTF(2, 3);
int gltf_json_count(const gltf_json *file, const char *format, ...) PT_PRINTF(2, 3);

/* The name of the item of a list whose index is at the path. */
const char *gltf_json_name(const gltf_json *file, const char *list, const char *format, ...) PT_PRINTF(3, 4);

/* The index of the item of a list that has this name, after skipping so many others; -1 if there is none. */
int gltf_json_find(const gltf_json *file, const char *list, const char *name, int skipped);

const uint8_t *gltf_json_view(const gltf_json *file, int view);

/* Counts through the components of an accessor of floats that has no gaps. */
float gltf_json_float(const gltf_json *file, int accessor, int index);

#endif
