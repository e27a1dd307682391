/* The indices that the items of all sources get in the export, and what else the steps of a merge share. */
#include "base/limits.h"
#include "io/gltf/write/merge.h"

static const pt_block_type slots_type = {.element_size = sizeof(pt_glb_slot)};

pt_glb_source *pt_glb_owner_of(pt_glb_source *source, pt_gltf_kind kind)
{
    return kind == PT_GLTF_NODES || kind == PT_GLTF_SKINS || pt_gltf_kind_names_nodes(kind)
               ? source
               : source->original;
}

void pt_glb_set_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index,
                      int export_index)
{
    pt_glb_slots *list = &merge->lists[kind];
    pt_glb_slot *slots =
        pt_json_allocated(&merge->json, pt_block_resize(list->slots, &slots_type,
                                                        pt_max(pt_count(list->slots), export_index + 1)));
    source->lists[kind].export_indices[index] = slots ? export_index : PT_GLB_NONE;
    if (slots) {
        slots[export_index] = (pt_glb_slot){source->lists[kind].items[index], source, index};
        list->slots = slots;
    }
}

int pt_glb_assign_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index)
{
    pt_glb_slots *list = &merge->lists[kind];
    if (source->lists[kind].export_indices[index] == PT_GLB_UNASSIGNED) {
        while (list->first_free < pt_count(list->slots) && list->slots[list->first_free].source) {
            list->first_free++;
        }
        pt_glb_set_index(merge, source, kind, index, list->first_free);
    }
    return source->lists[kind].export_indices[index];
}

typedef struct source_mapping {
    pt_glb_merge *merge;
    pt_glb_source *source;
} source_mapping;

/* An index past the end of its list is no reference, whatever its key says. A source's accessors and views
 * get their indices here, when they are first named. */
static int map_index(void *context, pt_gltf_kind kind, int index)
{
    const source_mapping *mapping = context;
    const pt_gltf_kind list = kind == PT_GLTF_MESH_NODES ? PT_GLTF_NODES : kind;
    pt_glb_source *owner = pt_glb_owner_of(mapping->source, list);
    if (index >= owner->lists[list].count || list == PT_GLTF_ANIMATIONS) {
        return index;
    }
    if (kind == PT_GLTF_MESH_NODES && owner->nodes[index].mesh_node != PT_GLB_NONE) {
        return mapping->merge->written.lists[list].export_indices[owner->nodes[index].mesh_node];
    }
    return list >= PT_GLTF_ACCESSORS ? pt_glb_assign_index(mapping->merge, owner, list, index)
                                     : owner->lists[list].export_indices[index];
}

void pt_glb_use_extension(pt_glb_merge *merge, const char *name)
{
    if (!pt_json_get(merge->extensions, name)) {
        pt_json_set(&merge->json, merge->extensions, name, cJSON_CreateNull());
    }
}

/* Files do not always declare the extensions that they use. */
static void declare_extension(void *context, const char *name)
{
    const source_mapping *mapping = context;
    pt_glb_use_extension(mapping->merge, name);
}

void pt_glb_map_root(pt_glb_merge *merge, pt_glb_source *source)
{
    pt_gltf_map_root(&merge->json, source->root,
                     (pt_gltf_index_map){map_index, &(source_mapping){merge, source}, declare_extension});
}

void pt_glb_map_item(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, cJSON *item)
{
    if (item) {
        pt_gltf_map_item(&merge->json, item, kind,
                         (pt_gltf_index_map){map_index, &(source_mapping){merge, source}, declare_extension});
    }
}

cJSON *pt_glb_copy_item(pt_glb_merge *merge, const cJSON *item)
{
    return pt_json_append(&merge->json, merge->written.detached, cJSON_Duplicate(item, true));
}

cJSON *pt_glb_printed_item(pt_glb_merge *merge)
{
    pt_buffer *printed = &merge->printed;
    merge->printed_size += printed->size;
    if (merge->printed_size > PT_MAX_FILE_BYTES) {
        pt_json_fail(&merge->json, NULL, "it would be past the limit of 2 GB");
    }
    const char *text = pt_buffer_text(printed);
    cJSON *item = printed->failed || merge->json.failed ? NULL : cJSON_CreateRaw(text);
    pt_buffer_clear(printed);
    return item;
}

void pt_glb_set_original_accessor(pt_glb_merge *merge, int accessor, const pt_glb_source *source,
                                  const cJSON *reference)
{
    const int original = pt_glb_source_index(source, PT_GLTF_ACCESSORS, reference);
    pt_glb_accessor *own = &merge->glb->accessors[accessor];
    if (original != PT_GLB_NONE && !own->original) {
        own->original = source->lists[PT_GLTF_ACCESSORS].items[original];
        merge->glb->views[own->view].original = pt_json_get(own->original, PT_GLTF_VIEW_KEY);
    }
}
