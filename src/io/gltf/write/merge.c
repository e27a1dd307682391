#include "io/gltf/write/merge.h"

#include <string.h>

#include "io/gltf/constants.h"

static const pt_block_type slots_type = {.element_size = sizeof(pt_glb_slot)};

static bool names_nodes(pt_gltf_kind kind)
{
    return kind >= PT_GLTF_COLLIDERS && kind <= PT_GLTF_VRM0_SPRINGS;
}

pt_glb_source *pt_glb_owner_of(pt_glb_source *source, pt_gltf_kind kind)
{
    return kind == PT_GLTF_NODES || kind == PT_GLTF_SKINS || names_nodes(kind) ? source : source->original;
}

void pt_glb_set_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index, int place)
{
    pt_glb_slots *list = &merge->lists[kind];
    pt_glb_slot *slots = pt_json_allocated(
        &merge->json, pt_block_resize(list->slots, &slots_type, pt_max(pt_count(list->slots), place + 1)));
    source->lists[kind].places[index] = slots ? place : PT_GLB_NONE;
    if (slots) {
        slots[place] = (pt_glb_slot){source->lists[kind].items[index], source, index};
        list->slots = slots;
    }
}

int pt_glb_assign_index(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, int index)
{
    pt_glb_slots *list = &merge->lists[kind];
    if (source->lists[kind].places[index] == PT_GLB_UNASSIGNED) {
        while (list->first_free < pt_count(list->slots) && list->slots[list->first_free].item) {
            list->first_free++;
        }
        pt_glb_set_index(merge, source, kind, index, list->first_free);
    }
    return source->lists[kind].places[index];
}

static void place_all(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind)
{
    for (int i = 0; i < source->lists[kind].count; i++) {
        pt_glb_assign_index(merge, source, kind, i);
    }
}

typedef struct mapping {
    pt_glb_merge *merge;
    pt_glb_source *source;
} mapping;

/* An index past the end of its list is no reference, whatever its key says. A source's accessors and views
 * get their places here, when they are first named. */
static int map_index(void *context, pt_gltf_kind kind, int index)
{
    const mapping *job = context;
    const pt_gltf_kind list = kind == PT_GLTF_MESH_NODES ? PT_GLTF_NODES : kind;
    pt_glb_source *holder = pt_glb_owner_of(job->source, list);
    if (index >= holder->lists[list].count || list == PT_GLTF_ANIMATIONS) {
        return index;
    }
    if (kind == PT_GLTF_MESH_NODES && holder->nodes[index].mesh_node != PT_GLB_NONE) {
        return job->merge->written.lists[list].places[holder->nodes[index].mesh_node];
    }
    return list >= PT_GLTF_ACCESSORS ? pt_glb_assign_index(job->merge, holder, list, index)
                                     : holder->lists[list].places[index];
}

/* Files do not always declare them. */
static void declare_extension(void *context, const char *name)
{
    const mapping *job = context;
    pt_glb_merge *merge = job->merge;
    if (!pt_json_get(merge->extensions, name)) {
        pt_json_set(&merge->json, merge->extensions, name, cJSON_CreateNull());
    }
}

void pt_glb_map_item(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind, cJSON *item)
{
    if (item) {
        pt_gltf_map_item(&merge->json, item, kind,
                         (pt_gltf_index_map){map_index, &(mapping){merge, source}, declare_extension});
    }
}

cJSON *pt_glb_copy_item(pt_glb_merge *merge, const cJSON *item)
{
    return pt_json_append(&merge->json, merge->written.detached, cJSON_Duplicate(item, true));
}

/* The object's source, if it has items of its own of this kind; for the number after the last object, the
 * writer's. */
static pt_glb_source *contributor(pt_glb_merge *merge, int object, pt_gltf_kind kind)
{
    if (object == pt_count(merge->glb->document->objects)) {
        return &merge->written;
    }
    pt_glb_source *source = merge->glb->sources[object];
    return source && pt_glb_owner_of(source, kind) == source ? source : NULL;
}

static void place_list(pt_glb_merge *merge, pt_gltf_kind kind)
{
    for (int object = 0; object <= pt_count(merge->glb->document->objects); object++) {
        pt_glb_source *source = contributor(merge, object, kind);
        if (source) {
            place_all(merge, source, kind);
        }
    }
}

/* A later file's cannot keep their indices, and are left out. */
static void place_pinned(pt_glb_merge *merge, pt_gltf_kind kind)
{
    for (int i = 0; merge->main && i < merge->main->lists[kind].count; i++) {
        cJSON *item = merge->main->lists[kind].items[i];
        if (pt_json_get(item, PT_GLTF_PINNED_KEY)) {
            pt_json_remove(item, PT_GLTF_PINNED_KEY);
            pt_glb_set_index(merge, merge->main, kind, i, i);
        }
    }
}

static void place_items(pt_glb_merge *merge)
{
    pt_glb_assign_node_indices(merge);
    for (int object = 0; object < pt_count(merge->glb->document->objects); object++) {
        pt_glb_source *source = contributor(merge, object, PT_GLTF_MESHES);
        if (source) {
            place_all(merge, source, PT_GLTF_MESHES);
        }
    }
    pt_glb_assign_mesh_indices(merge);
    for (pt_gltf_kind kind = PT_GLTF_NODES; kind <= PT_GLTF_XMP_PACKETS; kind++) {
        place_list(merge, kind);
    }
    place_pinned(merge, PT_GLTF_ACCESSORS);
    place_pinned(merge, PT_GLTF_VIEWS);
    place_all(merge, &merge->written, PT_GLTF_ACCESSORS);
    place_all(merge, &merge->written, PT_GLTF_VIEWS);
}

/* An item that has lost what it is about gets no place, so what names it loses that in turn. */
static void place_survivors(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind)
{
    const pt_glb_items *list = &source->lists[kind];
    const char *essential = pt_gltf_list_rules[kind].essential;
    for (int i = 0; i < list->count; i++) {
        const bool had_it = pt_json_get(list->items[i], essential) != NULL;
        pt_glb_map_item(merge, source, kind, list->items[i]);
        if (had_it && !pt_json_get(list->items[i], essential)) {
            list->places[i] = PT_GLB_NONE;
        }
        pt_glb_assign_index(merge, source, kind, i);
    }
}

static void map_source(pt_glb_merge *merge, pt_glb_source *source)
{
    for (pt_gltf_kind kind = 0; kind < PT_GLTF_SCENES; kind++) {
        const pt_glb_items *list = &source->lists[kind];
        if (names_nodes(kind)) {
            place_survivors(merge, source, kind);
            continue;
        }
        for (int i = 0; pt_glb_owner_of(source, kind) == source && i < list->count; i++) {
            pt_glb_map_item(merge, source, kind, list->places[i] == PT_GLB_NONE ? NULL : list->items[i]);
        }
    }
    if (source == source->original) {
        pt_gltf_map_root(&merge->json, source->root,
                         (pt_gltf_index_map){map_index, &(mapping){merge, source}, declare_extension});
    }
}

static void map_references(pt_glb_merge *merge)
{
    for (int object = 0; object <= pt_count(merge->glb->document->objects); object++) {
        pt_glb_source *source = contributor(merge, object, PT_GLTF_NODES);
        if (source) {
            map_source(merge, source);
        }
    }
}

static void store_view(pt_glb_merge *merge, cJSON *view, const uint8_t *bytes, int size)
{
    pt_json_set_number(&merge->json, view, "buffer", 0);
    pt_json_set_number(&merge->json, view, "byteOffset", (double)merge->glb->binary.size);
    pt_json_set_number(&merge->json, view, "byteLength", size);
    pt_glb_append_bytes(merge->glb, bytes, size);
}

/* Places that are left free before a pinned one are filled with the least that is valid. */
static void finish_data(pt_glb_merge *merge)
{
    static const uint8_t zeros[4] = {0};
    pt_json *json = &merge->json;
    for (int i = 0; i < pt_count(merge->lists[PT_GLTF_ACCESSORS].slots); i++) {
        const pt_glb_slot slot = merge->lists[PT_GLTF_ACCESSORS].slots[i];
        pt_glb_map_item(merge, slot.source, PT_GLTF_ACCESSORS, slot.item);
        if (!slot.item) {
            cJSON *filler = pt_json_append(json, merge->written.detached, cJSON_CreateObject());
            pt_json_set_number(json, filler, "componentType", PT_GLTF_FLOAT);
            pt_json_set_number(json, filler, "count", 1);
            pt_json_set_text(json, filler, "type", "SCALAR");
            merge->lists[PT_GLTF_ACCESSORS].slots[i].item = filler;
        }
    }
    pt_glb_slot *views = merge->lists[PT_GLTF_VIEWS].slots;
    for (int i = 0; i < pt_count(views); i++) {
        if (!views[i].item) {
            views[i].item = pt_json_append(json, merge->written.detached, cJSON_CreateObject());
            store_view(merge, views[i].item, zeros, sizeof zeros);
        } else if (views[i].source != &merge->written) {
            const uint8_t *const *stored = views[i].source->passthrough->views;
            const uint8_t *bytes = views[i].index < pt_count(stored) ? stored[views[i].index] : NULL;
            store_view(merge, views[i].item, bytes, pt_count(bytes));
        }
    }
}

/* A list of an extension that the export lacks is left out. */
static void attach_list(pt_glb_merge *merge, pt_gltf_kind kind)
{
    const pt_glb_slot *slots = merge->lists[kind].slots;
    const char *key = NULL;
    cJSON *owner = pt_json_get_parent(merge->json.root, pt_gltf_list_rules[kind].path, &key);
    cJSON *array = NULL;
    for (int i = 0; cJSON_IsObject(owner) && i < pt_count(slots) && !merge->json.failed; i++) {
        if (slots[i].item) {
            array = array ? array : pt_json_set(&merge->json, owner, key, cJSON_CreateArray());
            pt_json_append(&merge->json, array, cJSON_CreateObjectReference(slots[i].item->child));
        }
    }
}

static void print_export(pt_glb_merge *merge, pt_buffer *text)
{
    pt_json *json = &merge->json;
    for (pt_gltf_kind kind = 0; kind < PT_GLTF_KIND_COUNT; kind++) {
        attach_list(merge, kind);
    }
    pt_json_remove(json->root, "buffers");
    if (merge->glb->binary.size > 0) {
        cJSON *buffer =
            pt_json_append(json, pt_json_ensure_array(json, json->root, "buffers"), cJSON_CreateObject());
        pt_json_set_number(json, buffer, "byteLength", (double)merge->glb->binary.size);
    }
    char *printed = json->failed ? NULL : pt_json_allocated(json, cJSON_PrintUnformatted(json->root));
    if (printed) {
        pt_buffer_clear(text);
        pt_json_write_printed(text, printed);
    }
    cJSON_free(printed);
}

void pt_glb_merge_sources(pt_glb_writer *glb, pt_buffer *json)
{
    static void (*const steps[])(pt_glb_merge * merge) = {
        place_items,          pt_glb_replace_spring_roots, pt_glb_merge_scenes,  map_references,
        pt_glb_combine_nodes, pt_glb_combine_meshes,       pt_glb_combine_roots, pt_glb_combine_animations,
        pt_glb_merge_vrm,     pt_glb_declare_extensions,   finish_data,
    };
    pt_glb_merge merge = {.glb = glb, .json.error = glb->error};
    merge.written.original = &merge.written;
    for (int object = 0; !merge.main && object < pt_count(glb->document->objects); object++) {
        merge.main = glb->sources[object];
    }
    merge.json.failed = !pt_glb_source_parse(glb, &merge.written, json->bytes, json->size);
    merge.json.root = merge.main ? merge.main->root : merge.written.root;
    merge.extensions = pt_json_allocated(&merge.json, cJSON_CreateObject());
    for (int i = 0; i < PT_COUNT_OF(steps) && !merge.json.failed && !glb->failed; i++) {
        steps[i](&merge);
    }
    if (!merge.json.failed && !glb->failed) {
        print_export(&merge, json);
    }
    glb->failed |= merge.json.failed;
    for (pt_gltf_kind kind = 0; kind < PT_GLTF_KIND_COUNT; kind++) {
        pt_block_release(merge.lists[kind].slots);
    }
    cJSON_Delete(merge.extensions);
    pt_glb_source_close(&merge.written);
}
