/* Merging the JSON that the writer has made from the document with the JSON of the objects' passthroughs.
 * There are three steps: every item gets its index in the export's lists, all references are mapped to those
 * indices, and the writer's data is put into the items that it came from. The first file's items keep their
 * indices, so that even references which posetty cannot see stay right. */
#ifndef PT_IO_GLTF_WRITE_MERGE_H
#define PT_IO_GLTF_WRITE_MERGE_H

#include "io/gltf/write/source_file.h"

/* An entry of one of the export's lists. */
typedef struct pt_glb_slot {
    cJSON *item; /* borrowed; NULL while the slot is free, or its record is not printed yet */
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
    pt_glb_source *main;   /* the first object's source that is not NULL, or NULL */
    pt_glb_source *avatar; /* the source whose VRM extension the export has, or NULL */
    pt_glb_slots lists[PT_GLTF_KIND_COUNT];
    cJSON *extensions;                       /* an object whose keys are the extensions that have been met */
    struct pt_glb_mesh_origin *mesh_origins; /* for each of the writer's meshes */
    pt_buffer printed;                       /* see pt_glb_printed_item */
    size_t printed_size;                     /* of all printed items */
} pt_glb_merge;

/* merge_indices.c */

/* The source whose items of this kind an object uses: a copy has its own nodes, but shares materials. */
pt_glb_source *pt_glb_owner_of(pt_glb_source *source, pt_gltf_kind kind);

/* Gives an item the first free index in the export, unless it has an index or is deleted. Returns the item's
 * index. */
int pt_glb_assign_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index);
void pt_glb_set_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index,
                      int export_index);

/* Maps the references in an item of the source, or in a copy of it. */
void pt_glb_map_item(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, cJSON *item);

/* Maps the references in the source's root, outside its lists. */
void pt_glb_map_root(pt_glb_merge *merge, pt_glb_source *source);

/* Makes the export declare an extension. */
void pt_glb_use_extension(pt_glb_merge *merge, const char *name);

/* A new item for the JSON text in merge->printed, which is then emptied. NULL after a failure. */
cJSON *pt_glb_printed_item(pt_glb_merge *merge);

/* Gives one of the writer's accessors the name and the extras of the source's accessor that `reference`
 * names. */
void pt_glb_set_original_accessor(pt_glb_merge *merge, int accessor, const pt_glb_source *source,
                                  const cJSON *reference);

/* A copy that lasts as long as the merge. */
cJSON *pt_glb_copy_item(pt_glb_merge *merge, const cJSON *item);

/* merge_nodes.c: nodes, skins and scenes */

void pt_glb_assign_node_indices(pt_glb_merge *merge);
void pt_glb_combine_nodes(pt_glb_merge *merge);
void pt_glb_merge_scenes(pt_glb_merge *merge);

/* merge_meshes.c */

void pt_glb_assign_mesh_indices(pt_glb_merge *merge);
void pt_glb_combine_meshes(pt_glb_merge *merge);

/* merge_root.c: the asset and the root's extensions */

void pt_glb_combine_roots(pt_glb_merge *merge);
void pt_glb_declare_extensions(pt_glb_merge *merge);

/* Adds the copyright notice of a file's root to the export's, and puts the file's other credits into the
 * item's extras. */
void pt_glb_keep_credits(pt_glb_merge *merge, cJSON *root, cJSON *item);

/* merge_animations.c */

void pt_glb_combine_animations(pt_glb_merge *merge);

/* merge_vrm.c */

/* Brings the export's VRM extension up to date. If a VRM is wanted and there is no extension, makes one. */
void pt_glb_merge_vrm(pt_glb_merge *merge);

/* VRM 0 names only the root of a chain of springs. Where that root was deleted, this names its children too.
 * It runs before the references are mapped. */
void pt_glb_replace_spring_roots(pt_glb_merge *merge);

/* springs/merge_springs.c */

/* Before the references are mapped: leaves out the files' springs that have been edited. */
void pt_glb_drop_replaced_springs(pt_glb_merge *merge);

/* After the VRM extension is in place: writes those springs anew. */
void pt_glb_merge_springs(pt_glb_merge *merge);

/* Notes in an animation's extras whether its keys hold the motion of the export's springs. */
void pt_glb_mark_baked_springs(pt_glb_merge *merge, const pt_glb_animation *animation, cJSON *item);

/* merge.c */

/* Replaces the writer's JSON with the export's, and adds to the binary chunk. */
void pt_glb_merge_sources(pt_glb_writer *glb, pt_buffer *json);

#endif
