#include "io/gltf/write/merge.h"

#include <string.h>

#include "io/gltf/constants.h"

static void assign_all(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind)
{
    for (int i = 0; i < source->lists[kind].count; i++) {
        pt_glb_assign_index(merge, source, kind, i);
    }
}

/* The object's source, if it has its own items of this kind. For the index after the last object, the
 * writer's source. */
static pt_glb_source *source_with_items(pt_glb_merge *merge, int object, pt_gltf_kind kind)
{
    if (object == pt_count(merge->glb->document->objects)) {
        return &merge->written;
    }
    pt_glb_source *source = merge->glb->sources[object];
    return source && pt_glb_owner_of(source, kind) == source ? source : NULL;
}

static void assign_list(pt_glb_merge *merge, pt_gltf_kind kind)
{
    for (int object = 0; object <= pt_count(merge->glb->document->objects); object++) {
        pt_glb_source *source = source_with_items(merge, object, kind);
        if (source) {
            assign_all(merge, source, kind);
        }
    }
}

/* Gives the main file's pinned items their old indices. Those of a later file cannot keep their indices, and
 * are left out. */
static void assign_pinned(pt_glb_merge *merge, pt_gltf_kind kind)
{
    for (int i = 0; merge->main && i < merge->main->lists[kind].count; i++) {
        cJSON *item = merge->main->lists[kind].items[i];
        if (pt_json_get(item, PT_GLTF_PINNED_KEY)) {
            pt_json_remove(item, PT_GLTF_PINNED_KEY);
            pt_glb_set_index(merge, merge->main, kind, i, i);
        }
    }
}

static void assign_indices(pt_glb_merge *merge)
{
    pt_glb_assign_node_indices(merge);
    for (int object = 0; object < pt_count(merge->glb->document->objects); object++) {
        pt_glb_source *source = source_with_items(merge, object, PT_GLTF_MESHES);
        if (source) {
            assign_all(merge, source, PT_GLTF_MESHES);
        }
    }
    pt_glb_assign_mesh_indices(merge);
    for (pt_gltf_kind kind = PT_GLTF_NODES; kind <= PT_GLTF_XMP_PACKETS; kind++) {
        assign_list(merge, kind);
    }
    assign_pinned(merge, PT_GLTF_ACCESSORS);
    assign_pinned(merge, PT_GLTF_VIEWS);
    assign_all(merge, &merge->written, PT_GLTF_ACCESSORS);
    assign_all(merge, &merge->written, PT_GLTF_VIEWS);
}

/* Maps a list of springs or colliders. An item that has lost its essential member gets no index, so the items
 * that name it lose that reference in turn. */
static void assign_remaining(pt_glb_merge *merge, pt_glb_source *source, pt_gltf_kind kind)
{
    const pt_glb_items *list = &source->lists[kind];
    const char *essential = pt_gltf_list_rules[kind].essential;
    for (int i = 0; i < list->count; i++) {
        const bool had_it = pt_json_get(list->items[i], essential) != NULL;
        pt_glb_map_item(merge, source, kind, list->items[i]);
        if (had_it && !pt_json_get(list->items[i], essential)) {
            list->export_indices[i] = PT_GLB_NONE;
        }
        pt_glb_assign_index(merge, source, kind, i);
    }
}

static void map_source(pt_glb_merge *merge, pt_glb_source *source)
{
    for (pt_gltf_kind kind = 0; kind < PT_GLTF_SCENES; kind++) {
        const pt_glb_items *list = &source->lists[kind];
        if (pt_gltf_kind_names_nodes(kind)) {
            assign_remaining(merge, source, kind);
            continue;
        }
        for (int i = 0; pt_glb_owner_of(source, kind) == source && i < list->count; i++) {
            pt_glb_map_item(merge, source, kind,
                            list->export_indices[i] == PT_GLB_NONE ? NULL : list->items[i]);
        }
    }
    if (source == source->original) {
        pt_glb_map_root(merge, source);
    }
}

static void map_references(pt_glb_merge *merge)
{
    for (int object = 0; object <= pt_count(merge->glb->document->objects); object++) {
        pt_glb_source *source = source_with_items(merge, object, PT_GLTF_NODES);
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

/* An index that is left free before a pinned accessor gets the least accessor that is valid. */
static void finish_accessors(pt_glb_merge *merge)
{
    pt_json *json = &merge->json;
    for (int i = 0; i < pt_count(merge->lists[PT_GLTF_ACCESSORS].slots) && !json->failed; i++) {
        const pt_glb_slot slot = merge->lists[PT_GLTF_ACCESSORS].slots[i];
        cJSON *item = slot.item;
        if (slot.source == &merge->written) {
            pt_glb_print_accessor(&merge->printed, &merge->glb->accessors[slot.index],
                                  merge->written.lists[PT_GLTF_VIEWS].export_indices);
            item = pt_json_append(json, merge->written.detached, pt_glb_printed_item(merge));
        } else if (slot.source) {
            pt_glb_map_item(merge, slot.source, PT_GLTF_ACCESSORS, item);
        } else {
            item = pt_json_append(json, merge->written.detached, cJSON_CreateObject());
            pt_json_set_number(json, item, "componentType", PT_GLTF_FLOAT);
            pt_json_set_number(json, item, "count", 1);
            pt_json_set_text(json, item, "type", "SCALAR");
        }
        merge->lists[PT_GLTF_ACCESSORS].slots[i].item = item;
    }
}

/* An index that is left free before a pinned view gets a view of four zeros. */
static void finish_views(pt_glb_merge *merge)
{
    static const uint8_t ZEROS[4] = {0};
    pt_json *json = &merge->json;
    pt_glb_slot *views = merge->lists[PT_GLTF_VIEWS].slots;
    for (int i = 0; i < pt_count(views); i++) {
        if (views[i].source == &merge->written) {
            pt_glb_print_view(&merge->printed, &merge->glb->views[views[i].index]);
            views[i].item = pt_json_append(json, merge->written.detached, pt_glb_printed_item(merge));
        } else if (views[i].source) {
            const uint8_t *const *stored = views[i].source->passthrough->views;
            const uint8_t *bytes = views[i].index < pt_count(stored) ? stored[views[i].index] : NULL;
            store_view(merge, views[i].item, bytes, pt_count(bytes));
        } else {
            views[i].item = pt_json_append(json, merge->written.detached, cJSON_CreateObject());
            store_view(merge, views[i].item, ZEROS, sizeof ZEROS);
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
            pt_json_allocated(&merge->json,
                              cJSON_AddItemReferenceToArray(array, slots[i].item) ? array : NULL);
        }
    }
}

static void print_export(pt_glb_merge *merge, pt_buffer *text)
{
    pt_json *json = &merge->json;
    for (pt_gltf_kind kind = 0; kind < PT_GLTF_KIND_COUNT; kind++) {
        attach_list(merge, kind);
    }
    if (merge->glb->binary.size > 0) {
        cJSON *buffers = pt_json_ensure_array(json, json->root, "buffers");
        cJSON *buffer =
            buffers && buffers->child ? buffers->child : pt_json_append(json, buffers, cJSON_CreateObject());
        pt_json_set_number(json, buffer, "byteLength", (double)merge->glb->binary.size);
    } else {
        pt_json_remove(json->root, "buffers");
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
        assign_indices,
        pt_glb_drop_replaced_springs,
        pt_glb_replace_spring_roots,
        pt_glb_merge_scenes,
        map_references,
        pt_glb_combine_nodes,
        pt_glb_combine_meshes,
        pt_glb_combine_roots,
        pt_glb_combine_animations,
        pt_glb_merge_vrm,
        pt_glb_merge_springs,
        pt_glb_declare_extensions,
        finish_accessors,
        finish_views,
    };
    pt_glb_merge merge = {.glb = glb, .json.error = glb->error};
    merge.written.original = &merge.written;
    for (int object = 0; !merge.main && object < pt_count(glb->document->objects); object++) {
        merge.main = glb->sources[object];
    }
    pt_glb_source_parse(glb, &merge.written, json->bytes, json->size);
    pt_glb_source_create_list(glb, &merge.written, PT_GLTF_VIEWS, pt_count(glb->views));
    pt_glb_source_create_list(glb, &merge.written, PT_GLTF_ACCESSORS, pt_count(glb->accessors));
    pt_glb_source_create_list(glb, &merge.written, PT_GLTF_ANIMATIONS, pt_count(glb->animations));
    merge.json.failed = glb->failed;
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
    pt_buffer_release(&merge.printed);
    pt_glb_source_close(&merge.written);
}
