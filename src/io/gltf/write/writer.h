/* What the parts of the GLB writer share. The first failure is remembered and checked at the end. Until then
 * the parts go on, and their output is discarded. The sections below are in order: a file calls only files of
 * earlier sections. */
#ifndef PT_IO_GLTF_WRITE_WRITER_H
#define PT_IO_GLTF_WRITE_WRITER_H

#include "base/buffer.h"
#include "base/hash_table.h"
#include "io/common/export_request.h"
#include "io/common/json_write.h"
#include "io/gltf/constants.h"
#include "io/gltf/winding.h"
#include "io/gltf/write/file_hierarchy.h"
#include "io/gltf/write/records.h"
#include "model/document.h"

enum { PT_GLB_NONE = -1 };

/* A JSON array, without its brackets. A zeroed list is empty. */
typedef struct pt_glb_list {
    pt_buffer json;
    int count;
} pt_glb_list;

typedef struct pt_glb_node {
    const char *name; /* borrowed */
    pt_transform transform;
    int parent, first_child, last_child, next_sibling;
    int mesh, skin, camera;
    const float *morph_weights; /* borrowed; NULL unless it shows a mesh with morph targets */
    bool is_bone;
    int first_segment; /* of a B-Bone: the node of the segment joint at its head; the others follow */
    int last_skin;     /* the last skin that listed it */

    /* For a node that has a mesh. */
    int object;
    const pt_binding *binding;
    bool is_second_part; /* of that binding: see pt_glb_mesh */

    /* A mesh that is ever hidden has a node of its own: see hidden_meshes.c. */
    bool is_hideable;
    const char *bone_name;             /* borrowed; NULL unless such a node is rigid and outside the scene */
    int first_hideable, next_hideable; /* a list of those nodes, which starts at their bone's node */

    /* For the bones that the reader adds for instances and visibility: see read/mesh_instances.c. */
    int folded_into;     /* the node that takes its mesh, if it is left out; otherwise itself */
    int visibility_node; /* whose visibility its scale stands for, or PT_GLB_NONE */
    int last_morph_animation,
        last_visibility_animation; /* the last animation that drove its morphs, and its visibility, from 1 */
} pt_glb_node;

/* Where an object is among the nodes. */
typedef struct pt_glb_object {
    int first_bone;    /* its bones are the nodes from here on */
    int first_segment; /* the segment joints of all its B-Bones are the nodes from here on */
    int top;           /* the node for its placement, or PT_GLB_NONE */
    pt_gltf_winding winding;
} pt_glb_object;

/* What moves a shot's camera: its translation and rotation, and up to two numbers of its lens. */
typedef struct pt_glb_camera_channels {
    int count;
    pt_glb_channel channels[4];
} pt_glb_camera_channels;

typedef enum pt_glb_extension {
    PT_GLB_EMISSIVE_STRENGTH,
    PT_GLB_UNLIT,
    PT_GLB_TEXTURE_TRANSFORM,
    PT_GLB_NODE_VISIBILITY,
    PT_GLB_ANIMATION_POINTER,
    PT_GLB_EXTENSION_COUNT,
} pt_glb_extension;

typedef struct pt_glb_writer {
    const pt_document *document;
    const pt_export_request *request;
    bool is_vrm;                               /* the file must be a VRM */
    struct pt_glb_source **sources;            /* for each object, or NULL: see source_file.h */
    bool has_skins;                            /* the export will have a skin */
    pt_file_hierarchy *hierarchies;            /* for each object */
    const pt_binding *const *skinned_bindings; /* link: see pt_document_skinned_bindings */

    /* link: the name of an animation that cannot be keyed on these hierarchies, or NULL */
    const char *inexpressible_animation;

    pt_error *error;
    bool failed;
    pt_arena arena;
    pt_buffer binary;
    pt_glb_list roots, nodes, meshes, skins, materials, textures, samplers, images, cameras;
    pt_glb_view *views;           /* a block */
    pt_glb_accessor *accessors;   /* a block */
    pt_glb_animation *animations; /* a block */
    bool uses[PT_GLB_EXTENSION_COUNT];
    pt_glb_node *tree;
    int node_count;
    pt_glb_object *objects;
    struct pt_glb_spring_plan *spring_plans; /* for each object: see springs/plan.h */
    pt_glb_camera_channels *camera_channels; /* for each action */
    struct pt_glb_cache_entry *cache;        /* a block */
    pt_hash_table cache_table;
} pt_glb_writer;

/* writer.c */

void pt_glb_fail(pt_glb_writer *glb, const char *message);

/* Passes on the result of an allocation, and fails if that is NULL. */
void *pt_glb_allocated(pt_glb_writer *glb, void *memory);

/* The armature that the export has for an object. The writer's bone indices are those of this armature. */
static inline const pt_armature *pt_glb_armature(const pt_glb_writer *glb, int object)
{
    return glb->hierarchies[object].written;
}

/* pt_document_parent_of, with a bone of pt_glb_armature. */
bool pt_glb_parent_of(const pt_glb_writer *glb, int object, pt_bone_handle *parent);

/* Starts the next item, which the caller writes to list->json, and returns its index. */
int pt_glb_next(pt_glb_list *list);

/* Writes `,"key":[...]`, unless the list is empty, and releases the list. */
void pt_glb_flush(pt_glb_writer *glb, pt_buffer *json, const char *key, pt_glb_list *list);

/* What has been made from a block. Values from PT_GLB_VARIANTS on are free for each type of block to use. */
typedef enum pt_glb_form {
    PT_GLB_ITSELF,
    PT_GLB_POSITIONS,
    PT_GLB_NORMALS,
    PT_GLB_TANGENTS,
    PT_GLB_UVS,
    PT_GLB_COLOURS,
    PT_GLB_ZERO_UVS,
    PT_GLB_ZERO_OFFSETS,
    PT_GLB_DIRECTION_OFFSETS,
    PT_GLB_TIMES,
    PT_GLB_VARIANTS,
} pt_glb_form;

/* A cache from a block and a form to an index, so that shared data is written once. pt_glb_cache_find returns
 * PT_GLB_NONE until pt_glb_cache_add, which returns `index`, has been called. */
int pt_glb_cache_find(const pt_glb_writer *glb, const void *block, int form);
int pt_glb_cache_add(pt_glb_writer *glb, const void *block, int form, int index);
void pt_glb_cache_clear(pt_glb_writer *glb);

/* accessors.c */

typedef struct pt_glb_layout {
    int target;
    int width;       /* components in an element: 1 to 4, or 16 */
    bool has_bounds; /* the accessor gives its least and greatest values */
} pt_glb_layout;

/* Appends bytes to the binary chunk, padded to a multiple of four. */
void pt_glb_append_bytes(pt_glb_writer *glb, const uint8_t *bytes, int count);

/* Each function returns the index of a new view, or of an accessor with a view of its own. `count` counts
 * components, and integers take as few bytes as `greatest` allows. */
int pt_glb_add_view(pt_glb_writer *glb, const uint8_t *bytes, int count);
int pt_glb_add_floats(pt_glb_writer *glb, pt_glb_layout layout, const float *values, int count);
int pt_glb_add_ints(pt_glb_writer *glb, pt_glb_layout layout, const int *values, int count, int greatest);

/* Returns the index of an accessor of key times. */
int pt_glb_add_times(pt_glb_writer *glb, const float *times, int count);

/* An accessor of `vertex_count` offsets, which are zero except at the listed vertices. `vertices` and
 * `offsets` are blocks. */
int pt_glb_add_sparse_offsets(pt_glb_writer *glb, const int *vertices, const float *offsets,
                              int vertex_count);

/* node_tree.c */

/* Adds a node with no parent. There is room for every node that the export can need. */
int pt_glb_add_node(pt_glb_writer *glb, const char *name, const pt_transform *transform);

/* With PT_GLB_NONE as the parent, the node becomes a root of the scene. */
void pt_glb_attach(pt_glb_writer *glb, int node, int parent);

/* Adds a child at its parent's origin. */
int pt_glb_add_child_node(pt_glb_writer *glb, int parent, const char *name);

/* hidden_meshes.c */

/* Whether a binding of the object is hidden, or has keys that may hide it. */
bool pt_glb_is_hideable(const pt_glb_writer *glb, int object, const pt_binding *binding);

/* Whether a binding was hidden in its source file, and still always is. */
bool pt_glb_stays_hidden(const pt_glb_writer *glb, int object, const pt_binding *binding);

/* The node for such a binding's mesh, which is added unless its source file had one. `bone_node` is the node
 * of the binding's bone. */
int pt_glb_hideable_node(pt_glb_writer *glb, int object, const pt_binding *binding, int bone_node);

/* Makes the node of a binding's bone visible, if that hid the mesh in its source file and no longer should.
 */
void pt_glb_reveal_bone_node(pt_glb_writer *glb, int object, const pt_binding *binding, int bone_node);

/* Once the tree is whole, gives the mesh nodes outside the scene the world transforms of their bones. */
void pt_glb_place_hidden_nodes(pt_glb_writer *glb);

/* materials.c */

int pt_glb_material(pt_glb_writer *glb, const pt_material *material);
const char *pt_glb_extension_name(pt_glb_extension extension);

/* meshes.c */

/* A glTF mesh is skinned throughout or not at all, so a binding gives up to two meshes: one of the surfaces
 * that follow its vertex groups, and one of the other surfaces. PT_GLB_NONE if that part has no triangle. */
int pt_glb_mesh(pt_glb_writer *glb, int object, const pt_binding *binding, bool skinned);

/* skins.c */

int pt_glb_skin(pt_glb_writer *glb, int object, const pt_binding *binding);

/* Writes the skins of an object's source that no binding stands for. It precedes pt_glb_skin for that object.
 */
void pt_glb_rebuild_source_skins(pt_glb_writer *glb, int object);

/* Whether a bone is a joint that would open again as a plain node unless a skin lists it. */
bool pt_glb_joint_needs_skin(const pt_glb_writer *glb, int object, int bone);

/* If a joint that needs a skin is in none, gives all the object's joints a skin that no mesh uses. */
void pt_glb_keep_unskinned_joints(pt_glb_writer *glb, int object);

/* root_nodes.c */

/* Whether the object's skins need a node above their joints. */
bool pt_glb_needs_common_root(pt_glb_writer *glb, int object);

/* A flag for each bone, or NULL if none is set: the bone is a root that its file had outside the scene, and
 * can stay there. */
const bool *pt_glb_find_roots_outside_scene(pt_glb_writer *glb, int object);

/* cameras.c */

/* Adds a camera and its node for each shot that has keys of the camera, and fills `camera_channels`. */
void pt_glb_add_cameras(pt_glb_writer *glb);

/* nodes.c */

/* Fills the tree and writes the nodes, with their meshes, materials and skins. */
void pt_glb_write_nodes(pt_glb_writer *glb);

/* unplayed_channels.c */

/* A new block for pt_glb_animation's `retimed`, or NULL. */
const pt_glb_sampler *pt_glb_write_retimed_samplers(pt_glb_writer *glb, const pt_action *action);

/* animations.c */

/* Follows pt_glb_write_nodes. */
void pt_glb_write_animations(pt_glb_writer *glb);

#endif
