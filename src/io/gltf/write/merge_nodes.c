/* Merging nodes, skins and scenes. */
#include <string.h>

#include "io/gltf/write/merge.h"

static int written_node(const pt_glb_merge *merge, const pt_glb_source *source, int bone)
{
    return merge->glb->objects[source->object].first_bone + bone;
}

/* Removes the members of a source's node that the writer generates. */
static void strip_node(const pt_glb_merge *merge, const pt_glb_source *source, int node)
{
    static const char *const keys[] = {"matrix", "translation", "rotation", "scale", "children"};
    const pt_glb_source_node *own = &source->nodes[node];
    cJSON *item = source->lists[PT_GLTF_NODES].items[node];
    for (int i = 0; i < PT_COUNT_OF(keys); i++) {
        pt_json_remove(item, keys[i]);
    }
    if (own->mesh_node == PT_GLB_NONE) {
        return;
    }
    pt_json_remove(item, "mesh");
    pt_json_remove(item, "skin");
    if (own->mesh_node != written_node(merge, source, own->bone)) {
        cJSON *extensions = pt_json_get(item, "extensions");
        pt_json_remove(item, "weights");
        pt_json_remove(extensions, "EXT_mesh_gpu_instancing");
    }
}

static void assign_node(pt_glb_merge *merge, pt_glb_source *source, int node)
{
    merge->written.lists[PT_GLTF_NODES]
        .export_indices[written_node(merge, source, source->nodes[node].bone)] =
        pt_glb_assign_index(merge, source, PT_GLTF_NODES, node);
    strip_node(merge, source, node);
}

/* The last node takes the index of a deleted node, so that the other nodes keep their indices. */
static void assign_source_nodes(pt_glb_merge *merge, pt_glb_source *source)
{
    const pt_glb_items *nodes = &source->lists[PT_GLTF_NODES];
    for (int node = 0; node < nodes->count; node++) {
        nodes->export_indices[node] =
            source->nodes[node].bone == PT_NO_BONE ? PT_GLB_NONE : PT_GLB_UNASSIGNED;
    }
    for (int node = 0, last = nodes->count - 1; node <= last; node++) {
        while (last > node && nodes->export_indices[last] == PT_GLB_NONE) {
            last--;
        }
        if (nodes->export_indices[node] != PT_GLB_NONE) {
            assign_node(merge, source, node);
        } else if (last > node) {
            assign_node(merge, source, last--);
        }
    }
}

/* Removes the members of a source's skin that the writer generates. */
static void strip_skin(pt_glb_merge *merge, const pt_glb_source *source, int skin)
{
    cJSON *item = source->lists[PT_GLTF_SKINS].items[skin];
    const cJSON *written = merge->written.lists[PT_GLTF_SKINS].items[source->skins[skin].written];
    const cJSON *matrices = pt_json_get(written, "inverseBindMatrices");
    if (matrices) {
        pt_glb_set_original_accessor(merge, matrices->valueint, source,
                                     pt_json_get(item, "inverseBindMatrices"));
    }
    pt_json_remove(item, "joints");
    pt_json_remove(item, "inverseBindMatrices");
}

static void assign_source_skins(pt_glb_merge *merge, pt_glb_source *source)
{
    const pt_glb_items *skins = &source->lists[PT_GLTF_SKINS];
    for (int skin = 0; skin < skins->count; skin++) {
        const int export_index = pt_glb_assign_index(merge, source, PT_GLTF_SKINS, skin);
        if (source->skins[skin].written != PT_GLB_NONE) {
            merge->written.lists[PT_GLTF_SKINS].export_indices[source->skins[skin].written] = export_index;
            strip_skin(merge, source, skin);
        }
    }
}

void pt_glb_assign_node_indices(pt_glb_merge *merge)
{
    const pt_glb_writer *glb = merge->glb;
    for (int node = 0; node < glb->node_count; node++) {
        if (glb->tree[node].folded_into != node) {
            merge->written.lists[PT_GLTF_NODES].export_indices[node] = PT_GLB_NONE;
        }
    }
    for (int object = 0; object < pt_count(glb->document->objects); object++) {
        if (glb->sources[object]) {
            assign_source_nodes(merge, glb->sources[object]);
            assign_source_skins(merge, glb->sources[object]);
        }
    }
}

/* A node gets its file's name back if the name was only made unique. A node that had no name keeps the name
 * by which users know it. */
static void combine_node(pt_glb_merge *merge, const pt_glb_source *source, int node)
{
    const pt_glb_source_node *own = &source->nodes[node];
    const int generated = written_node(merge, source, own->bone);
    cJSON *item = source->lists[PT_GLTF_NODES].items[node];
    cJSON *written = merge->written.lists[PT_GLTF_NODES].items[generated];
    const char *name = cJSON_GetStringValue(pt_json_get(item, "name"));
    const char *old_name = source->passthrough->bones[own->old_bone].name;
    if (!name || !*name || strcmp(old_name, merge->glb->tree[generated].name) != 0) {
        pt_json_remove(item, "name");
    }
    if (own->mesh_node == generated) {
        pt_json_remove(written, "weights");
    }
    pt_json_move_missing(&merge->json, written, item);
}

void pt_glb_combine_nodes(pt_glb_merge *merge)
{
    for (int object = 0; object < pt_count(merge->glb->document->objects); object++) {
        const pt_glb_source *source = merge->glb->sources[object];
        for (int node = 0; source && node < source->lists[PT_GLTF_NODES].count; node++) {
            if (source->nodes[node].bone != PT_NO_BONE) {
                combine_node(merge, source, node);
            }
        }
        for (int skin = 0; source && skin < source->lists[PT_GLTF_SKINS].count; skin++) {
            const int generated = source->skins[skin].written;
            cJSON *written =
                generated == PT_GLB_NONE ? NULL : merge->written.lists[PT_GLTF_SKINS].items[generated];
            pt_json_remove(written, "name");
            pt_json_move_missing(&merge->json, written, source->lists[PT_GLTF_SKINS].items[skin]);
        }
    }
}

/* `wanted` has a flag for each of the writer's nodes that a scene has yet to list. */
static void list_root(pt_glb_merge *merge, cJSON *list, bool *wanted, int node)
{
    if (wanted[node]) {
        const int export_index = merge->written.lists[PT_GLTF_NODES].export_indices[node];
        pt_json_append(&merge->json, list, cJSON_CreateNumber(export_index));
        wanted[node] = false;
    }
}

/* Gives a source's scene the wanted roots. The roots that it had come first, in their order. */
static void set_roots(pt_glb_merge *merge, pt_glb_source *source, cJSON *scene, bool *wanted)
{
    cJSON *list = pt_json_allocated(&merge->json, cJSON_CreateArray());
    for (const cJSON *entry = pt_json_get_first(scene, "nodes"); entry; entry = entry->next) {
        const int node = pt_glb_source_index(source, PT_GLTF_NODES, entry);
        if (node != PT_GLB_NONE && source->nodes[node].bone != PT_NO_BONE) {
            list_root(merge, list, wanted, written_node(merge, source, source->nodes[node].bone));
        }
    }
    for (int node = 0; node < merge->glb->node_count; node++) {
        list_root(merge, list, wanted, node);
    }
    pt_json_remove(scene, "nodes");
    pt_glb_map_item(merge, source, PT_GLTF_SCENES, scene);
    if (list && list->child) {
        pt_json_set(&merge->json, scene, "nodes", list);
    } else {
        cJSON_Delete(list);
    }
}

/* A scene other than the default shows the trees that now hold its bones. */
static void assign_other_scene(pt_glb_merge *merge, pt_glb_source *source, int scene, bool *wanted)
{
    const pt_glb_writer *glb = merge->glb;
    const pt_bone *bones = pt_glb_armature(glb, source->object)->bones;
    pt_glb_source_mark_scene(source, scene);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int old_root =
            bones[bone].parent == PT_NO_BONE ? pt_glb_source_root_of(source, &bones[bone]) : PT_GLB_NONE;
        if (old_root != PT_GLB_NONE && source->nodes[old_root].scene == scene) {
            int node = written_node(merge, source, bone);
            while (glb->tree[node].parent != PT_GLB_NONE) {
                node = glb->tree[node].parent;
            }
            wanted[node] = true;
        }
    }
    set_roots(merge, source, source->lists[PT_GLTF_SCENES].items[scene], wanted);
    pt_glb_assign_index(merge, source, PT_GLTF_SCENES, scene);
}

/* The main scene shows every object. */
static void assign_main_scene(pt_glb_merge *merge, pt_glb_source *source, bool *wanted)
{
    const cJSON *written = merge->written.lists[PT_GLTF_SCENES].items[0];
    for (const cJSON *entry = pt_json_get_first(written, "nodes"); entry; entry = entry->next) {
        wanted[entry->valueint] = true;
    }
    set_roots(merge, source, source->lists[PT_GLTF_SCENES].items[source->scene], wanted);
    merge->written.lists[PT_GLTF_SCENES].export_indices[0] =
        pt_glb_assign_index(merge, source, PT_GLTF_SCENES, source->scene);
}

/* A later file's default scene becomes part of the main scene. */
static void assign_scenes_of(pt_glb_merge *merge, pt_glb_source *source, bool *wanted)
{
    const pt_glb_items *scenes = &source->lists[PT_GLTF_SCENES];
    const int *main_index = &merge->written.lists[PT_GLTF_SCENES].export_indices[0];
    for (int scene = 0; scene < scenes->count && !merge->json.failed; scene++) {
        if (scenes->items[scene] && scene != source->scene) {
            assign_other_scene(merge, source, scene, wanted);
        } else if (scenes->items[scene] && *main_index == PT_GLB_UNASSIGNED) {
            assign_main_scene(merge, source, wanted);
        } else if (scenes->items[scene]) {
            scenes->export_indices[scene] = *main_index;
            pt_json_remove(scenes->items[scene], "nodes");
            pt_glb_map_item(merge, source, PT_GLTF_SCENES, scenes->items[scene]);
            pt_json_move_missing(&merge->json, scenes->items[scene],
                                 merge->lists[PT_GLTF_SCENES].slots[*main_index].item);
        }
    }
}

void pt_glb_merge_scenes(pt_glb_merge *merge)
{
    pt_glb_writer *glb = merge->glb;
    bool *wanted = pt_json_allocated(
        &merge->json, pt_arena_allocate_zeroed(&glb->arena, glb->node_count + 1, sizeof *wanted));
    for (int object = 0; wanted && object < pt_count(glb->document->objects); object++) {
        if (glb->sources[object] && glb->sources[object]->original == glb->sources[object]) {
            assign_scenes_of(merge, glb->sources[object], wanted);
        }
    }
    const pt_glb_items *written = &merge->written.lists[PT_GLTF_SCENES];
    if (written->export_indices[0] == PT_GLB_UNASSIGNED) {
        pt_glb_map_item(merge, &merge->written, PT_GLTF_SCENES, written->items[0]);
    }
    pt_json_set_number(&merge->json, merge->json.root, "scene",
                       pt_glb_assign_index(merge, &merge->written, PT_GLTF_SCENES, 0));
}
