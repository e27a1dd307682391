/* What the parts of the glTF reader share. A function fails through `json`, and all functions return NULL or
 * do nothing after that. Buffers, accessors, images, materials, meshes and skins are read once, when they are
 * first needed. The sections below are in order: a file calls only files of earlier sections. */
#ifndef PT_IO_GLTF_READ_READER_H
#define PT_IO_GLTF_READ_READER_H

#include "base/buffer.h"
#include "io/gltf/channel_path.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/container.h"

/* One of the file's top-level arrays, and the blocks that have been made from its items, which it owns. */
typedef struct pt_gltf_list {
    pt_json_table table;
    const void **cached;
    bool *is_invalid; /* an accessor had values that are not finite, or an image could not be read */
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

/* What has been computed for a node. Nodes and meshes are indices, and -1 is none. */
typedef struct pt_gltf_node {
    int parent, first_child, next_sibling;
    int bone;
    bool has_transform_keys, has_visibility_keys;
    bool drives_face; /* the node carries an expression or the gaze of a VRM Animation */

    /* See mesh_instances.c. */
    bool in_scene;
    bool hidden;         /* at all times */
    int visibility_node; /* the nearest node at or above it with visibility keys */
    const pt_gltf_visibility_bone *visibility_bones; /* that its visibility keys drive */
    int shown_mesh;
    int first_mesh_bone, mesh_bone_count; /* the bones that its mesh is on */

    const float *morph_weights; /* at rest; borrowed from its bindings */
    pt_curve *weight_curves;    /* a block, one for each morph target, while an animation is being read */
} pt_gltf_node;

/* Each warning is given once for a file. */
typedef enum pt_gltf_warning {
    PT_GLTF_POINTS_AND_LINES,
    PT_GLTF_EXTRA_UV_SETS,
    PT_GLTF_EMPTY_TEXTURES,
    PT_GLTF_SKINNED_INSTANCES,
    PT_GLTF_OTHER_POINTERS,
    PT_GLTF_LOST_DATA,
    PT_GLTF_WARNING_COUNT,
} pt_gltf_warning;

/* How an accessor or a buffer view is used. An item with neither flag may serve an unknown extension. */
typedef struct pt_gltf_use {
    bool is_replaced; /* the model holds its data, or its user gets a view of its own */
    bool is_named;    /* an item that is passed through names it */
} pt_gltf_use;

typedef struct pt_gltf_reader {
    const pt_source *source;
    pt_json json;
    pt_arena arena;
    pt_span binary_chunk;
    pt_json_table buffers, views, textures, samplers, nodes, animations;
    pt_buffer *buffer_contents; /* by buffer, for buffers with a URI */
    pt_span *meshopt_views;     /* by view: the decoded bytes */
    pt_buffer draco_reply;
    pt_span *draco_meshes;    /* by view: its part of draco_reply */
    pt_gltf_decoded *decoded; /* by accessor: the values that Draco gave */
    pt_gltf_list accessors, images, materials, meshes, skins;
    pt_gltf_list data_images; /* the images again, as maps that hold no colours */
    pt_gltf_node *tree;       /* by node */
    int *node_of_bone;
    pt_gltf_use *accessor_uses, *view_uses;
    bool has_unknown_extension;
    bool warned[PT_GLTF_WARNING_COUNT];
    int64_t input_bytes; /* of the file, and of the buffers read so far */
    int64_t budget_used; /* see pt_gltf_charge_budget */
} pt_gltf_reader;

/* reader.c */

/* A few bytes of JSON can name a large thing many times over, or ask for millions of zeros. So each use of
 * data is charged the numbers that it takes, and the reading fails once they are out of all proportion to the
 * input. */
pt_status pt_gltf_charge_budget(pt_gltf_reader *gltf, const cJSON *location, int64_t numbers);

/* Fails if an accessor with no buffer view stands for more zeros than the file could have a use for. */
void pt_gltf_check_implied_zeros(pt_gltf_reader *gltf, const cJSON *accessor, int64_t count);

/* A new block of the text, such that showing it cannot steer a terminal. */
const char *pt_gltf_printable(pt_gltf_reader *gltf, const char *text);

/* A new block of the item's name, made printable. An item with no name gets one like "mesh_3". */
const char *pt_gltf_name(pt_gltf_reader *gltf, const cJSON *item, const char *kind, int index);

/* An object's extension, or NULL. */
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

/* extensions.c */

/* Fails for a required extension that could change the geometry, and warns of all other extensions that are
 * not read. */
void pt_gltf_check_extensions(pt_gltf_reader *gltf);
bool pt_gltf_requires(pt_gltf_reader *gltf, const char *extension);

/* meshopt.c */

/* The decoded bytes of a buffer view, in the arena. `compression` is the view's meshopt extension. */
pt_span pt_gltf_decode_meshopt(pt_gltf_reader *gltf, const cJSON *compression, pt_span compressed);

/* accessors.c. `reference` is the JSON number that names an accessor. If it is NULL, so is the result. */

typedef enum pt_gltf_tolerance {
    PT_GLTF_FINITE,          /* NaN or infinity is an error */
    PT_GLTF_ZERO_NON_FINITE, /* exporters leave NaN in the normals and UVs of collapsed triangles */
} pt_gltf_tolerance;

/* A borrowed block with `width` floats for each element. */
const float *pt_gltf_floats(pt_gltf_reader *gltf, const cJSON *reference, int width,
                            pt_gltf_tolerance tolerance);

/* A new block with `width` unsigned integers for each element. */
int *pt_gltf_ints(pt_gltf_reader *gltf, const cJSON *reference, int width);

/* For a sparse accessor of `vertex_count` vectors that has no view of its own: fills new blocks of the
 * vectors that it lists and of their indices, without expanding it. False, with no blocks, if the indices do
 * not ascend or a number is not finite. */
bool pt_gltf_listed_vectors(pt_gltf_reader *gltf, const cJSON *accessor, int vertex_count,
                            const float **vectors, const int **indices);

/* The components in an element; 0 if there is no such accessor. */
int pt_gltf_width(pt_gltf_reader *gltf, const cJSON *reference);

/* Makes an accessor, unless it is -1, give Draco's values from now on. Primitives may share an accessor and
 * differ in its values. */
void pt_gltf_set_decoded(pt_gltf_reader *gltf, int accessor, pt_gltf_decoded decoded);

/* The bytes of the buffer view that `owner` names. */
pt_span pt_gltf_view(pt_gltf_reader *gltf, const cJSON *owner);
pt_span pt_gltf_view_at(pt_gltf_reader *gltf, int index);

/* In bytes; 0 for an unknown component type. */
size_t pt_gltf_component_size(int component);

/* attributes.c */

/* Fails unless the block of values, which may be NULL, has an element for each vertex. */
void pt_gltf_check_vertex_count(pt_gltf_reader *gltf, const cJSON *reference, const void *values, int width,
                                int vertex_count);

/* A borrowed block with an element for each vertex, or NULL. */
const float *pt_gltf_attribute(pt_gltf_reader *gltf, const cJSON *attributes, const char *name, int width,
                               int vertex_count);

/* pt_gltf_attribute for tangents. They are not drawn, so faulty tangents are left out and are no failure. */
const float *pt_gltf_tangents(pt_gltf_reader *gltf, const cJSON *attributes, int width, int vertex_count);

/* draco.c */

/* Decodes every compressed primitive. */
void pt_gltf_decode_draco(pt_gltf_reader *gltf);

/* Makes a primitive's accessors give its decoded values, and returns its triangles as 32-bit indices. The
 * span is empty if the primitive is not compressed. */
pt_span pt_gltf_open_draco(pt_gltf_reader *gltf, const cJSON *primitive);

/* materials.c */

/* A borrowed block. */
const pt_material *pt_gltf_material(pt_gltf_reader *gltf, int index);

/* The bytes of an image's file. `contents` starts empty, and owns the bytes if they come from a URI. */
pt_status pt_gltf_image_file(pt_gltf_reader *gltf, const cJSON *image, pt_buffer *contents, pt_span *file,
                             pt_error *error);

/* morph_targets.c */

/* A new block. */
const pt_morph *pt_gltf_morphs(pt_gltf_reader *gltf, const cJSON *primitive, int vertex_count);

/* A new block, or NULL if the targets have no names. */
const char *const *pt_gltf_morph_names(pt_gltf_reader *gltf, const cJSON *mesh,
                                       const pt_json_table *primitives, int count);

/* meshes.c */

/* A borrowed block. */
const pt_mesh *pt_gltf_mesh(pt_gltf_reader *gltf, int index);

/* The primitive's mode, or 0 if the primitive gives no surface. */
int pt_gltf_triangle_mode(pt_gltf_reader *gltf, const cJSON *primitive);

/* channel_targets.c */

typedef struct pt_gltf_target {
    pt_gltf_path path;
    int node;
    int morph; /* for PT_GLTF_ONE_WEIGHT */
} pt_gltf_target;

pt_gltf_target pt_gltf_read_target(pt_gltf_reader *gltf, const cJSON *channel);

/* Sets has_transform_keys and has_visibility_keys throughout the tree. */
void pt_gltf_mark_keyed_nodes(pt_gltf_reader *gltf);

/* mesh_instances.c */

/* Sets each node's shown mesh and the bones that hold it. Bones may be appended to the block. */
void pt_gltf_assign_mesh_bones(pt_gltf_reader *gltf, pt_bone **bones);

/* vrm_humanoid.c */

/* Makes the nodes of a VRM's humanoid table joints, with their roles. False if the file has no such table. */
bool pt_gltf_read_vrm(pt_gltf_reader *gltf, pt_bone *bones);

/* nodes.c, bindings.c and animations.c fill the model's armature, bindings and actions, in this order. */

void pt_gltf_read_nodes(pt_gltf_reader *gltf, pt_model *model);
void pt_gltf_read_bindings(pt_gltf_reader *gltf, pt_model *model);
void pt_gltf_read_animations(pt_gltf_reader *gltf, pt_model *model);

/* Appends a sampler's keys to the action's `unplayed_curves`. Keys that cannot be read are left out, and are
 * no failure. */
void pt_gltf_read_unplayed_channel(pt_gltf_reader *gltf, const cJSON *sampler, int channel,
                                   pt_action *action);

/* springs.c */

/* Fills the joint settings of a model that has its armature and actions. */
void pt_gltf_read_springs(pt_gltf_reader *gltf, pt_model *model);

/* passthrough_data.c */

/* Gives the passthrough the accessors, images and buffer views that its JSON needs. */
void pt_gltf_keep_data(pt_gltf_reader *gltf, struct pt_passthrough *passthrough);

/* A new block. */
const uint8_t *pt_gltf_copy_bytes(pt_gltf_reader *gltf, pt_span span);

/* passthrough.c */

/* Changes the JSON, so it is the last step. */
void pt_gltf_read_passthrough(pt_gltf_reader *gltf, pt_model *model);

#endif
