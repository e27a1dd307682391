/* Builds a tiny glTF file, loads it and poses it. JSON is written with ' for ", and views and accessors
 * are numbered in the order that they are added. A zeroed gltf_file is empty. */
#ifndef GLTF_FILE_H
#define GLTF_FILE_H

#include "base/buffer.h"
#include "eval/evaluate.h"
#include "io/import.h"

enum { GLTF_I8 = 5120, GLTF_U8, GLTF_I16, GLTF_U16, GLTF_U32 = 5125, GLTF_FLOAT };

typedef struct gltf_file {
    const char *path; /* NULL is "tiny.glb" */
    bool outside_buffers;
    pt_buffer binary, views, accessors;
    int view_count, accessor_count;

    pt_buffer bytes;    /* the file, as last assembled */
    pt_buffer warnings; /* of the last load, one a line */
    pt_error error;
    const pt_document *document;
    pt_evaluation posed;
} gltf_file;

/* Members for a body: a mesh of one primitive on accessor 0, and a node that shows it. */
#define GLTF_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"
#define GLTF_NODE "'nodes':[{'mesh':0}]"

#define GLTF_ARRAY(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define gltf_add_floats(file, width, ...) \
    gltf_add(file, GLTF_FLOAT, width, false, GLTF_ARRAY(float, __VA_ARGS__))

void gltf_add_view(gltf_file *file, int stride, const void *bytes, size_t size);
void gltf_add_accessor(gltf_file *file, const char *members);

/* A view, and an accessor over all of it. */
void gltf_add(gltf_file *file, int component, int width, bool normalized, const void *bytes, size_t size);

/* An accessor of the points (1, 0, 0), (0, 1, 0) and (0, 0, 1). */
void gltf_add_triangle(gltf_file *file);

/* Each fills `bytes`. `body` has the top-level members other than the asset, buffers, views and accessors. */
void gltf_assemble_glb(gltf_file *file, const char *body);
void gltf_assemble_text(gltf_file *file, const char *buffer_uri, const char *body);

void append_base64(pt_buffer *text, const uint8_t *bytes, size_t size);

/* Reads from a copy of exactly this size, so that a sanitizer sees any read past it. */
pt_status gltf_read(gltf_file *file, const uint8_t *bytes, size_t size);

/* Assembles a GLB, which must load, and poses it at rest. */
void gltf_load(gltf_file *file, const char *body);

/* Assembles a GLB, which must be refused as bad input, and returns the message. */
const char *gltf_refusal(gltf_file *file, const char *body);

void gltf_pose(gltf_file *file, int action, float time);

/* Posed, in world space. `vertex` counts as in the file. */
pt_vec3 gltf_position(const gltf_file *file, int surface, int vertex);
pt_vec3 gltf_normal(const gltf_file *file, int surface, int vertex);

void gltf_release(gltf_file *file);

#endif
