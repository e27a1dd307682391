/* What the parts of the glTF reader share. They fail through `json`, and give NULL or nothing after that.
 * Buffers, accessors, images, materials, meshes and skins are read when first asked for, and once. */
#ifndef PT_GLTF_READER_H
#define PT_GLTF_READER_H

#include "base/buffer.h"
#include "io/gltf/gltf.h"
#include "io/json.h"

#define PT_GLTF_DRACO "KHR_draco_mesh_compression"

typedef struct pt_span {
    const uint8_t *bytes;
    size_t size;
} pt_span;

/* One of the file's top-level arrays, and the blocks made from its entries so far, which it owns. */
typedef struct pt_gltf_list {
    pt_json_table table;
    const void **made;
    bool *flawed; /* of accessors: had values that are not finite. Of images: could not be read */
} pt_gltf_list;

typedef struct pt_gltf {
    const pt_source *source;
    pt_json json;
    pt_arena arena;
    pt_span binary_chunk;
    pt_json_table buffers, views, textures, samplers, nodes;
    pt_buffer *buffer_contents; /* of those that have a URI */
    pt_span *unpacked;          /* by view, for those that are compressed */
    pt_span *decoded;           /* by accessor, for those that Draco gave: 32-bit numbers */
    pt_buffer draco_numbers;
    pt_gltf_list accessors, images, materials, meshes, skins;
    pt_gltf_list number_images; /* the same images, as maps that hold no colours */
    int *bone_of_node;
    bool warned_of_lines;
    int64_t input_bytes;   /* of the file, and of the buffers read so far */
    int64_t numbers_spent; /* see pt_gltf_spend */
} pt_gltf;

/* gltf_data.c. `reference` is the JSON number that names an accessor; if it is NULL, so is the result. */

typedef enum pt_gltf_tolerance {
    PT_GLTF_FINITE,   /* NaN or infinity is a fault */
    PT_GLTF_FORGIVING /* they become 0: exporters leave them in the normals and UVs of collapsed triangles */
} pt_gltf_tolerance;

/* A borrowed block of `width` floats an element. */
const float *pt_gltf_floats(pt_gltf *gltf, const cJSON *reference, int width, pt_gltf_tolerance tolerance);

/* A new block of `width` unsigned integers an element. */
int *pt_gltf_ints(pt_gltf *gltf, const cJSON *reference, int width);

/* The components in an element; 0 if there is no such accessor. */
int pt_gltf_width(pt_gltf *gltf, const cJSON *reference);
int pt_gltf_accessor_width(pt_gltf *gltf, int accessor);

/* The bytes of the buffer view that `owner` names. */
pt_span pt_gltf_view(pt_gltf *gltf, const cJSON *owner);

/* A few bytes of JSON can name a large thing many times over, or ask for millions of zeros. So each use of
 * something counts the numbers that it takes, and the reading fails once they are out of all proportion to
 * the input. Returns whether it may go on. */
bool pt_gltf_spend(pt_gltf *gltf, const cJSON *place, int64_t numbers);

/* gltf_meshopt.c: a view's bytes, in the arena. `packing` is its extension. */
pt_span pt_gltf_unpack(pt_gltf *gltf, const cJSON *packing, pt_span packed);

/* gltf_draco.c: fills `decoded` for every compressed primitive. */
void pt_gltf_decode_draco(pt_gltf *gltf);

/* gltf_material.c and gltf_mesh.c give borrowed blocks. */
const pt_material *pt_gltf_material(pt_gltf *gltf, int index);
const pt_mesh *pt_gltf_mesh(pt_gltf *gltf, int index);

/* gltf_nodes.c fills the model's armature and bindings, and then gltf_animation.c its actions. */
void pt_gltf_read_nodes(pt_gltf *gltf, pt_model *model);
void pt_gltf_read_animations(pt_gltf *gltf, pt_model *model);

/* gltf_vrm.c: makes the nodes of a VRM's table joints, with their roles. False if the file has none. */
bool pt_gltf_read_vrm(const pt_gltf *gltf, pt_bone *bones);

/* gltf.c. A new block of the text, such that showing it cannot steer a terminal. */
const char *pt_gltf_printable(pt_gltf *gltf, const char *text);

/* The same of the item's name or, if it has none, one like "mesh_3". */
const char *pt_gltf_name(pt_gltf *gltf, const cJSON *item, const char *kind, int index);
const cJSON *pt_gltf_extension(pt_gltf *gltf, const cJSON *object, const char *name);

static inline void *pt_gltf_block(pt_gltf *gltf, const pt_block_type *type, int count)
{
    return pt_json_allocated(&gltf->json, pt_block_create(type, count));
}

static inline void *pt_gltf_scratch(pt_gltf *gltf, int count, size_t element_size)
{
    return pt_json_allocated(&gltf->json, pt_arena_zeroed(&gltf->arena, count, element_size));
}

#endif
