/* Where glTF and its extensions name things by their indices. */
#ifndef PT_IO_GLTF_REFERENCES_H
#define PT_IO_GLTF_REFERENCES_H

#include "io/common/json_edit.h"

/* In a primitive of a passthrough, this key replaces the vertices and triangles with the index of the mesh's
 * surface. */
#define PT_GLTF_SURFACE_KEY "posetty:surface"

/* Marks an accessor or a buffer view of a passthrough that nothing is known to name. An unknown extension
 * may, so it keeps its index in an export. */
#define PT_GLTF_PINNED_KEY "posetty:pinned"

/* An accessor whose values the document holds is written anew. If it has a name or extras, a passthrough
 * keeps those two members, and each reference to the accessor becomes an object with its index under this
 * key. */
#define PT_GLTF_REPLACED_KEY "posetty:replaced"

/* An object in such an accessor, with the name and extras of the buffer view that it had. */
#define PT_GLTF_VIEW_KEY "posetty:view"

/* In the extras of a hidden mesh's node that is in no scene: the name of the node that the mesh belongs
 * under. */
#define PT_GLTF_PARENT_KEY "parentNode"

/* An array in an animation of a passthrough: those channels that the action plays and that have extras or a
 * replaced accessor to keep. Each has a plain "node" and "path" as its target, and its whole sampler as
 * "sampler". */
#define PT_GLTF_PLAYED_KEY "posetty:played"

/* The lists that a file can have. */
typedef enum pt_gltf_kind {
    PT_GLTF_NODES,
    PT_GLTF_SKINS,
    PT_GLTF_MESHES,
    PT_GLTF_CAMERAS,
    PT_GLTF_MATERIALS,
    PT_GLTF_TEXTURES,
    PT_GLTF_IMAGES,
    PT_GLTF_SAMPLERS,
    PT_GLTF_LIGHTS,
    PT_GLTF_IMAGE_LIGHTS,
    PT_GLTF_IES_LIGHTS,
    PT_GLTF_VARIANTS,
    PT_GLTF_XMP_PACKETS,
    PT_GLTF_VRM0_MATERIALS,

    /* Each of the next five lists names only items of earlier lists. */
    PT_GLTF_COLLIDERS,
    PT_GLTF_COLLIDER_GROUPS,
    PT_GLTF_SPRINGS,
    PT_GLTF_VRM0_COLLIDER_GROUPS,
    PT_GLTF_VRM0_SPRINGS,

    PT_GLTF_SCENES,
    PT_GLTF_ANIMATIONS,
    PT_GLTF_ACCESSORS,
    PT_GLTF_VIEWS,
    PT_GLTF_KIND_COUNT,

    PT_GLTF_MESH_NODES = PT_GLTF_KIND_COUNT, /* a node, named for the sake of its mesh */
} pt_gltf_kind;

/* Whether the items of a list belong to certain nodes, as springs and colliders do. */
static inline bool pt_gltf_kind_names_nodes(pt_gltf_kind kind)
{
    return kind >= PT_GLTF_COLLIDERS && kind <= PT_GLTF_VRM0_SPRINGS;
}

typedef struct pt_gltf_list_rule {
    const char *path;      /* as in "/nodes" */
    const char *essential; /* the member without which an item means nothing, or NULL */
} pt_gltf_list_rule;

extern const pt_gltf_list_rule pt_gltf_list_rules[PT_GLTF_KIND_COUNT];

/* Gives the new index of an item, or a negative number if the item is gone. */
typedef struct pt_gltf_index_map {
    int (*map)(void *context, pt_gltf_kind kind, int index);
    void *context;
    void (*visit_extension)(void *context,
                            const char *name); /* called for each extension that is met; may be NULL */
} pt_gltf_index_map;

/* Maps every reference in a file's root, or in one item of a list. A reference to a deleted item is removed,
 * with any object that means nothing without the reference. In an unknown extension, references are
 * recognised by their usual keys, such as "node". Extras are left alone. */
void pt_gltf_map_root(pt_json *json, cJSON *root, pt_gltf_index_map index_map);
void pt_gltf_map_item(pt_json *json, cJSON *item, pt_gltf_kind kind, pt_gltf_index_map index_map);

#endif
