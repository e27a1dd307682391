/* Merging nodes, skins and scenes. */
#include <string.h>

#include "io/gltf/write/merge.h"

static int written_node(const pt_glb_merge *merge, const pt_glb_source *source, int bone)
{
    return merge->glb->objects[source->object].first_bone + bone;
}

/* Takes out what the writer gives anew. */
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

static void place_node(pt_glb_merge *merge, pt_glb_source *source, int node)
{
    merge->written.lists[PT_GLTF_NODES].places[written_node(merge, source, source->nodes[node].bone)] =
        pt_glb_assign_index(merge, source, PT_GLTF_NODES, node);
    strip_node(merge, source, node);
}

/* The last node takes the place of a deleted one, so that the others keep theirs. */
static void place_source_nodes(pt_glb_merge *merge, pt_glb_source *source)
{
    const pt_glb_items *nodes = &source->lists[PT_GLTF_NODES];
    for (int node = 0; node < nodes->count; node++) {
        nodes->places[node] = source->nodes[node].bone == PT_NO_BONE ? PT_GLB_NONE : PT_GLB_UNASSIGNED;
    }
    for (int node = 0, last = nodes->count - 1; node <= last; node++) {
        while (last > node && nodes->places[last] == PT_GLB_NONE) {
            last--;
        }
        if (nodes->places[node] != PT_GLB_NONE) {
            place_node(merge, source, node);
        } else if (last > node) {
            place_node(merge, source, last--);
        }
    }
}

/* Takes out what the writer's skin gives anew. */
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

static void place_source_skins(pt_glb_merge *merge, pt_glb_source *source)
{
    const pt_glb_items *skins = &source->lists[PT_GLTF_SKINS];
    for (int skin = 0; skin < skins->count; skin++) {
        const int place = pt_glb_assign_index(merge, source, PT_GLTF_SKINS, skin);
        if (source->skins[skin].written != PT_GLB_NONE) {
            merge->written.lists[PT_GLTF_SKINS].places[source->skins[skin].written] = place;
            strip_skin(merge, source, skin);
        }
    }
}

void pt_glb_assign_node_indices(pt_glb_merge *merge)
{
    const pt_glb_writer *glb = merge->glb;
    for (int node = 0; node < glb->node_count; node++) {
        if (glb->tree[node].folded_into != node) {
            merge->written.lists[PT_GLTF_NODES].places[node] = PT_GLB_NONE;
        }
    }
    for (int object = 0; object < pt_count(glb->document->objects); object++) {
        if (glb->sources[object]) {
            place_source_nodes(merge, glb->sources[object]);
            place_source_skins(merge, glb->sources[object]);
        }
    }
}

/* A name that was only made unique is given back. A node that had none keeps the one by which users know it.
 */
static void combine_node(pt_glb_merge *merge, const pt_glb_source *source, int node)
{
    const pt_glb_source_node *own = &source->nodes[node];
    const int made = written_node(merge, source, own->bone);
    cJSON *item = source->lists[PT_GLTF_NODES].items[node];
    cJSON *written = merge->written.lists[PT_GLTF_NODES].items[made];
    const char *name = cJSON_GetStringValue(pt_json_get(item, "name"));
    const char *old_name = source->passthrough->bones[own->old_bone].name;
    if (!name || !*name || strcmp(old_name, merge->glb->tree[made].name) != 0) {
        pt_json_remove(item, "name");
    }
    if (own->mesh_node == made) {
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
            const int made = source->skins[skin].written;
            cJSON *written = made == PT_GLB_NONE ? NULL : merge->written.lists[PT_GLTF_SKINS].items[made];
            pt_json_remove(written, "name");
            pt_json_move_missing(&merge->json, written, source->lists[PT_GLTF_SKINS].items[skin]);
        }
    }
}

/* `wanted` has a flag for each of the writer's nodes that a scene has yet to list. */
static void list_root(pt_glb_merge *merge, cJSON *list, bool *wanted, int node)
{
    if (wanted[node]) {
        const int place = merge->written.lists[PT_GLTF_NODES].places[node];
        pt_json_append(&merge->json, list, cJSON_CreateNumber(place));
        wanted[node] = false;
    }
}

/* Gives a source's scene the wanted roots: those that it had come first, in their order. */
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

/* It shows the trees that now hold its bones. */
static void place_other_scene(pt_glb_merge *merge, pt_glb_source *source, int scene, bool *wanted)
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

/* It shows every object. */
static void place_main_scene(pt_glb_merge *merge, pt_glb_source *source, bool *wanted)
{
    const cJSON *written = merge->written.lists[PT_GLTF_SCENES].items[0];
    for (const cJSON *entry = pt_json_get_first(written, "nodes"); entry; entry = entry->next) {
        wanted[entry->valueint] = true;
    }
    set_roots(merge, source, source->lists[PT_GLTF_SCENES].items[source->scene], wanted);
    merge->written.lists[PT_GLTF_SCENES].places[0] =
        pt_glb_assign_index(merge, source, PT_GLTF_SCENES, source->scene);
}

/* A later file's default scene is part of the main one. */
static void place_scenes_of(pt_glb_merge *merge, pt_glb_source *source, bool *wanted)
{
    const pt_glb_items *scenes = &source->lists[PT_GLTF_SCENES];
    const int *main_place = &merge->written.lists[PT_GLTF_SCENES].places[0];
    for (int scene = 0; scene < scenes->count && !merge->json.failed; scene++) {
        if (scenes->items[scene] && scene != source->scene) {
            place_other_scene(merge, source, scene, wanted);
        } else if (scenes->items[scene] && *main_place == PT_GLB_UNASSIGNED) {
            place_main_scene(merge, source, wanted);
        } else if (scenes->items[scene]) {
            scenes->places[scene] = *main_place;
            pt_json_remove(scenes->items[scene], "nodes");
            pt_glb_map_item(merge, source, PT_GLTF_SCENES, scenes->items[scene]);
            pt_json_move_missing(&merge->json, scenes->items[scene],
                                 merge->lists[PT_GLTF_SCENES].slots[*main_place].item);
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
            place_scenes_of(merge, glb->sources[object], wanted);
        }
    }
    const pt_glb_items *written = &merge->written.lists[PT_GLTF_SCENES];
    if (written->places[0] == PT_GLB_UNASSIGNED) {
        pt_glb_map_item(merge, &merge->written, PT_GLTF_SCENES, written->items[0]);
    }
    pt_json_set_number(&merge->json, merge->json.root, "scene",
                       pt_glb_assign_index(merge, &merge->written, PT_GLTF_SCENES, 0));
}
