/* Joining the JSON that the writer has made from the document with that of the objects' passthroughs. It goes
 * in three steps: every item gets its place in the export's lists, all references are mapped to those places,
 * and what the writer has made is put into the items that it came from. The first file's items keep their
 * indices, so that even references which posetty cannot see stay right. */
#ifndef PT_IO_GLTF_WRITE_MERGE_H
#define PT_IO_GLTF_WRITE_MERGE_H

#include "io/gltf/write/source_file.h"

/* A place in one of the export's lists. */
typedef struct pt_glb_slot {
    cJSON *item; /* borrowed; NULL while the place is free */
    pt_glb_source *source;
    int index; /* in the source's list */
} pt_glb_slot;

typedef struct pt_glb_slots {
    pt_glb_slot *slots; /* a block */
    int first_free;
} pt_glb_slots;

typedef struct pt_glb_merge {
    pt_glb_writer *glb;
    pt_json json;          /* its root is borrowed: the main source's, or else the writer's */
    pt_glb_source written; /* what the writer has made */
    pt_glb_source *main;   /* of the first object that has one, or NULL */
    pt_glb_source *avatar; /* whose VRM extension the export has, or NULL */
    pt_glb_slots lists[PT_GLTF_KIND_COUNT];
    cJSON *extensions;                       /* an object whose keys are the extensions that have been met */
    struct pt_glb_mesh_origin *mesh_origins; /* for each of the writer's meshes */
    pt_buffer printed;                       /* see pt_glb_take_printed */
    size_t printed_size;                     /* of all that has been taken */
} pt_glb_merge;

/* glb_merge.c. Replaces the writer's JSON with the export's, and adds to the binary chunk. */
void pt_glb_merge_sources(pt_glb_writer *glb, pt_buffer *json);

/* The source whose items of this kind an object uses: a copy has its own nodes, but shares materials. */
pt_glb_source *pt_glb_owner_of(pt_glb_source *source, pt_gltf_kind kind);

/* Gives an item the first free place, unless it has one or is gone, and returns its place. */
int pt_glb_assign_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index);
void pt_glb_set_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index, int place);

/* Maps the references in an item of the source, or in a copy of it. */
void pt_glb_map_item(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, cJSON *item);

void pt_glb_map_root(pt_glb_merge *merge, pt_glb_source *source);

/* Has the export declare an extension. */
void pt_glb_use_extension(pt_glb_merge *merge, const char *name);

/* A new item for the JSON text in merge->printed, which is then emptied. NULL after a failure. */
cJSON *pt_glb_take_printed(pt_glb_merge *merge);

/* Gives one of the writer's accessors the name and the extras of the source's accessor that `reference`
 * names. */
void pt_glb_set_original_accessor(pt_glb_merge *merge, int accessor, const pt_glb_source *source,
                                  const cJSON *reference);

/* A copy that lasts as long as the merge. */
cJSON *pt_glb_copy_item(pt_glb_merge *merge, const cJSON *item);

/* glb_merge_nodes.c: nodes, skins and scenes. */
void pt_glb_assign_node_indices(pt_glb_merge *merge);
void pt_glb_combine_nodes(pt_glb_merge *merge);
void pt_glb_merge_scenes(pt_glb_merge *merge);

/* glb_merge_meshes.c */
void pt_glb_assign_mesh_indices(pt_glb_merge *merge);
void pt_glb_combine_meshes(pt_glb_merge *merge);

/* glb_merge_root.c: the asset, the root's extensions, and the animations. */
void pt_glb_combine_roots(pt_glb_merge *merge);
void pt_glb_declare_extensions(pt_glb_merge *merge);

/* Adds the copyright notice of a file's root to the export's, and puts its other credits into the item's
 * extras. */
void pt_glb_keep_credits(pt_glb_merge *merge, cJSON *root, cJSON *item);

/* merge_animations.c */
void pt_glb_combine_animations(pt_glb_merge *merge);

/* glb_vrm.c. The first gives a root's VRM extension, of either version, or NULL. The second brings the
 * export's up to date or, if a VRM is wanted and there is none, makes one. */
cJSON *pt_glb_vrm_extension(const cJSON *root);
void pt_glb_merge_vrm(pt_glb_merge *merge);

/* Version 0 names only the root of a chain of springs. Where that was deleted, this names its children too.
 * It comes before the references are mapped. */
void pt_glb_replace_spring_roots(pt_glb_merge *merge);

#endif
