/* What the parts of the glTF reader share. They fail through `json`, and give NULL or nothing after that.
 * Buffers, accessors, images, materials, meshes and skins are read when first asked for, and once. */
#ifndef PT_IO_GLTF_READ_READER_H
#define PT_IO_GLTF_READ_READER_H

#include "base/buffer.h"
#include "io/gltf/channel_path.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/container.h"
#include "io/gltf/read/gltf_read.h"

/* One of the file's top-level arrays, and the blocks made from its entries so far, which it owns. */
typedef struct pt_gltf_list {
    pt_json_table table;
    const void **made;
    bool *flawed; /* of accessors: had values that are not finite. Of images: could not be read */
} pt_gltf_list;

/* An attribute as Draco gave it, with no gaps. */
typedef struct pt_gltf_decoded {
    pt_span values;
    int width, component;
    bool normalized;
} pt_gltf_decoded;

/* A bone whose scale hides or shows a mesh, in a list. */
typedef struct pt_gltf_visibility_bone {
    int bone;
    const struct pt_gltf_visibility_bone *next;
} pt_gltf_visibility_bone;

/* What has been worked out about a node. Nodes and meshes go by their indices, and -1 is none. */
typedef struct pt_gltf_node {
    int parent, first_child, next_sibling;
    int bone;
    bool has_transform_keys, has_visibility_keys;
    bool drives_face; /* it carries an expression or the gaze of a VRM Animation */

    /* See gltf_scene.c. */
    bool in_scene;
    bool hidden;                             /* at all times */
    int switched_node;                       /* the nearest, at or above it, with visibility keys */
    const pt_gltf_visibility_bone *switches; /* that its visibility keys drive */
    int shown_mesh;
    int first_holder, holder_count; /* the bones that its mesh is on */

    const float *morph_weights; /* at rest; borrowed from its bindings */
    pt_curve *weight_curves;    /* a block, one for each morph target, while an animation is being read */
} pt_gltf_node;

/* Each is given once for a file. */
typedef enum pt_gltf_warning {
    PT_GLTF_POINTS_AND_LINES,
    PT_GLTF_FURTHER_UV_SETS,
    PT_GLTF_EMPTY_TEXTURES,
    PT_GLTF_SKINNED_INSTANCES,
    PT_GLTF_OTHER_POINTERS,
    PT_GLTF_FACE_KEYS,
    PT_GLTF_LOST_DATA,
    PT_GLTF_WARNING_COUNT,
} pt_gltf_warning;

/* What names an accessor or a buffer view. One that has neither may serve an unknown extension. */
typedef struct pt_gltf_use {
    bool taken; /* something whose data the model holds, or that gets a view of its own */
    bool named; /* something that is passed through */
} pt_gltf_use;

typedef struct pt_gltf_reader {
    const pt_source *source;
    pt_json json;
    pt_arena arena;
    pt_span binary_chunk;
    pt_json_table buffers, views, textures, samplers, nodes, animations;
    pt_buffer *buffer_contents; /* of those that have a URI */
    pt_span *unpacked;          /* by view, for those that are compressed */
    pt_buffer draco_reply;
    pt_span *draco_meshes;    /* by view: its part of that reply */
    pt_gltf_decoded *decoded; /* by accessor, for those that Draco gave */
    pt_gltf_list accessors, images, materials, meshes, skins;
    pt_gltf_list number_images; /* the same images, as maps that hold no colours */
    pt_gltf_node *tree;         /* by node */
    int *node_of_bone;
    pt_gltf_use *accessor_uses, *view_uses;
    bool has_unknown_extension;
    bool warned[PT_GLTF_WARNING_COUNT];
    int64_t input_bytes;   /* of the file, and of the buffers read so far */
    int64_t numbers_spent; /* see pt_gltf_charge_budget */
} pt_gltf_reader;

/* gltf_data.c. `reference` is the JSON number that names an accessor; if it is NULL, so is the result. */

typedef enum pt_gltf_tolerance {
    PT_GLTF_FINITE,         /* NaN or infinity is a fault */
    PT_GLTF_ZERO_NON_FINITE /* they become 0: exporters leave them in the normals and UVs of collapsed
                               triangles */
} pt_gltf_tolerance;

/* A borrowed block of `width` floats an element. */
const float *pt_gltf_floats(pt_gltf_reader *gltf, const cJSON *reference, int width,
                            pt_gltf_tolerance tolerance);

/* A new block of `width` unsigned integers an element. */
int *pt_gltf_ints(pt_gltf_reader *gltf, const cJSON *reference, int width);

/* The components in an element; 0 if there is no such accessor. */
int pt_gltf_width(pt_gltf_reader *gltf, const cJSON *reference);

/* From now on the accessor, unless it is -1, gives these numbers. Primitives may share one and differ in its
 * data. */
void pt_gltf_set_decoded(pt_gltf_reader *gltf, int accessor, pt_gltf_decoded decoded);

/* The bytes of the buffer view that `owner` names. */
pt_span pt_gltf_view(pt_gltf_reader *gltf, const cJSON *owner);
pt_span pt_gltf_view_at(pt_gltf_reader *gltf, int index);

/* In bytes; 0 if that is no component type. */
size_t pt_gltf_component_size(int component);

/* A few bytes of JSON can name a large thing many times over, or ask for millions of zeros. So each use of
 * something counts the numbers that it takes, and the reading fails once they are out of all proportion to
 * the input. Returns whether it may go on. */
bool pt_gltf_charge_budget(pt_gltf_reader *gltf, const cJSON *place, int64_t numbers);

/* gltf_meshopt.c: a view's bytes, in the arena. `packing` is its extension. */
pt_span pt_gltf_decode_meshopt(pt_gltf_reader *gltf, const cJSON *packing, pt_span packed);

/* gltf_draco.c. The first decodes every compressed primitive. The second makes one's accessors give its
 * numbers, and returns its triangles as 32-bit indices; nothing if it is not compressed. */
void pt_gltf_decode_draco(pt_gltf_reader *gltf);
pt_span pt_gltf_open_draco(pt_gltf_reader *gltf, const cJSON *primitive);

/* gltf_material.c and gltf_mesh.c give borrowed blocks. */
const pt_material *pt_gltf_material(pt_gltf_reader *gltf, int index);
const pt_mesh *pt_gltf_mesh(pt_gltf_reader *gltf, int index);

/* The bytes of an image's file. `contents` starts empty, and holds them if they come from a URI. */
pt_status pt_gltf_image_file(pt_gltf_reader *gltf, const cJSON *image, pt_buffer *contents, pt_span *file,
                             pt_error *error);

/* The primitive's mode, or 0 if it gives no surface. */
int pt_gltf_triangle_mode(pt_gltf_reader *gltf, const cJSON *primitive);

/* A borrowed block with an element for each vertex, or NULL. Tangents are not drawn, so a fault in them is no
 * failure. */
const float *pt_gltf_attribute(pt_gltf_reader *gltf, const cJSON *attributes, const char *name, int width,
                               int vertex_count);
const float *pt_gltf_tangents(pt_gltf_reader *gltf, const cJSON *attributes, int width, int vertex_count);

/* gltf_morphs.c gives new blocks. The second may be NULL. */
const pt_morph *pt_gltf_morphs(pt_gltf_reader *gltf, const cJSON *primitive, int vertex_count);
const char *const *pt_gltf_morph_names(pt_gltf_reader *gltf, const cJSON *mesh,
                                       const pt_json_table *primitives, int count);

/* gltf_nodes.c, gltf_bindings.c and gltf_animation.c fill the model's armature, bindings and actions, in this
 * order. */
void pt_gltf_read_nodes(pt_gltf_reader *gltf, pt_model *model);
void pt_gltf_read_bindings(pt_gltf_reader *gltf, pt_model *model);
void pt_gltf_read_animations(pt_gltf_reader *gltf, pt_model *model);

/* Appends a sampler's keys to the action's `unplayed_curves`. Keys that cannot be read are left out, and are
 * no failure. */
void pt_gltf_read_unplayed_channel(pt_gltf_reader *gltf, const cJSON *sampler, int channel,
                                   pt_action *action);

/* gltf_passthrough.c comes last, and changes the JSON. gltf_passthrough_data.c does its part for the
 * accessors, images and buffer views. */
void pt_gltf_read_passthrough(pt_gltf_reader *gltf, pt_model *model);
void pt_gltf_keep_data(pt_gltf_reader *gltf, struct pt_passthrough *passthrough);

/* A new block. */
const uint8_t *pt_gltf_copy_bytes(pt_gltf_reader *gltf, pt_span span);

/* gltf_scene.c: settles each node's shown mesh and its holders. It may append to the block of bones. */
void pt_gltf_assign_mesh_bones(pt_gltf_reader *gltf, pt_bone **bones);

/* gltf_target.c. The first four paths are properties too. */
typedef struct pt_gltf_target {
    pt_gltf_path path;
    int node;
    int morph; /* for PT_GLTF_ONE_WEIGHT */
} pt_gltf_target;

pt_gltf_target pt_gltf_read_target(pt_gltf_reader *gltf, const cJSON *channel);

/* Sets has_transform_keys and has_visibility_keys throughout the tree. */
void pt_gltf_mark_keyed_nodes(pt_gltf_reader *gltf);

/* gltf_vrm.c: makes the nodes of a VRM's table joints, with their roles. False if the file has none. */
bool pt_gltf_read_vrm(pt_gltf_reader *gltf, pt_bone *bones);

/* gltf_extensions.c: fails for a required extension that could change the geometry, and warns of all others
 * that are not read. */
void pt_gltf_check_extensions(pt_gltf_reader *gltf);
bool pt_gltf_requires(pt_gltf_reader *gltf, const char *extension);

/* gltf.c. A new block of the text, such that showing it cannot steer a terminal. */
const char *pt_gltf_printable(pt_gltf_reader *gltf, const char *text);

/* The same of the item's name or, if it has none, one like "mesh_3". */
const char *pt_gltf_name(pt_gltf_reader *gltf, const cJSON *item, const char *kind, int index);
const cJSON *pt_gltf_extension(pt_gltf_reader *gltf, const cJSON *object, const char *name);

void pt_gltf_warn_once(pt_gltf_reader *gltf, pt_gltf_warning warning, const char *format, ...)
    PT_PRINTF(3, 4);

static inline void *pt_gltf_block(pt_gltf_reader *gltf, const pt_block_type *type, int count)
{
    return pt_json_allocated(&gltf->json, pt_block_create(type, count));
}

static inline void *pt_gltf_scratch(pt_gltf_reader *gltf, int count, size_t element_size)
{
    return pt_json_allocated(&gltf->json, pt_arena_allocate_zeroed(&gltf->arena, count, element_size));
}

#endif
