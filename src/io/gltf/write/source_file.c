#include "io/gltf/write/source_file.h"

static void *allocate(pt_glb_writer *glb, int count, size_t element_size)
{
    return pt_glb_allocated(glb, pt_arena_allocate_zeroed(&glb->arena, count + 1, element_size));
}

void pt_glb_source_create_list(pt_glb_writer *glb, pt_glb_source *source, pt_gltf_kind kind, int count)
{
    pt_glb_items list = {count, allocate(glb, count, sizeof(cJSON *)), allocate(glb, count, sizeof(int))};
    if (!list.items || !list.export_indices) {
        return;
    }
    for (int i = 0; i < count; i++) {
        list.export_indices[i] = PT_GLB_UNASSIGNED;
    }
    source->lists[kind] = list;
}

static void detach_list(pt_glb_writer *glb, pt_glb_source *source, pt_gltf_kind kind)
{
    const char *key = NULL;
    cJSON *owner = pt_json_get_parent(source->root, pt_gltf_list_rules[kind].path, &key);
    cJSON *array = cJSON_IsArray(pt_json_get(owner, key)) ? pt_json_get(owner, key) : NULL;
    const int count = cJSON_GetArraySize(array);
    pt_glb_source_create_list(glb, source, kind, count);
    const pt_glb_items *list = &source->lists[kind];
    cJSON *item = array && !glb->failed ? array->child : NULL;
    for (int i = 0; item; item = item->next, i++) {
        list->items[i] = cJSON_IsObject(item) ? item : NULL;
        list->export_indices[i] = list->items[i] ? PT_GLB_UNASSIGNED : PT_GLB_NONE;
    }
    if (array && (count > 0 || owner == source->root)) {
        cJSON_AddItemToArray(source->detached, cJSON_DetachItemViaPointer(owner, array));
    }
}

void pt_glb_source_parse(pt_glb_writer *glb, pt_glb_source *source, const uint8_t *text, size_t size)
{
    pt_json json = {0};
    glb->failed = glb->failed || pt_json_parse(&json, (const char *)text, size, glb->error) != PT_OK;
    source->root = json.root;
    source->detached = pt_glb_allocated(glb, cJSON_CreateArray());
    for (pt_gltf_kind kind = 0; kind < PT_GLTF_KIND_COUNT && !glb->failed; kind++) {
        detach_list(glb, source, kind);
    }
    const int scene = pt_glb_source_index(source, PT_GLTF_SCENES, pt_json_get(source->root, "scene"));
    const pt_glb_items *scenes = &source->lists[PT_GLTF_SCENES];
    source->scene = scene == PT_GLB_NONE && scenes->count > 0 && scenes->items[0] ? 0 : scene;
}

void pt_glb_source_close(pt_glb_source *source)
{
    for (int skin = 0; source->skins && skin < source->lists[PT_GLTF_SKINS].count; skin++) {
        pt_block_release(source->skins[skin].groups);
    }
    cJSON_Delete(source->root);
    cJSON_Delete(source->detached);
}

int pt_glb_source_index(const pt_glb_source *source, pt_gltf_kind kind, const cJSON *reference)
{
    const pt_glb_items *list = &source->lists[kind];
    const int index = reference && cJSON_IsNumber(reference) ? reference->valueint : PT_GLB_NONE;
    return index >= 0 && index < list->count && list->items[index] ? index : PT_GLB_NONE;
}

int pt_glb_source_node_of(const pt_glb_source *source, const pt_binding *binding)
{
    const pt_passthrough *passthrough = source ? source->passthrough : NULL;
    const int bone = pt_passthrough_bone(passthrough, binding->source_bone);
    return passthrough && bone != PT_NO_BONE ? passthrough->nodes[pt_passthrough_node_bone(passthrough, bone)]
                                             : PT_GLB_NONE;
}

int pt_glb_source_mesh_of(const pt_glb_source *source, const pt_binding *binding)
{
    const int node = pt_glb_source_node_of(source, binding);
    return source && node != PT_GLB_NONE ? source->nodes[node].mesh : PT_GLB_NONE;
}

int pt_glb_source_skin_of(const pt_glb_source *source, const pt_binding *binding)
{
    const int node = pt_glb_source_node_of(source, binding);
    return source && node != PT_GLB_NONE ? source->nodes[node].skin : PT_GLB_NONE;
}

/* A mesh whose node has visibility keys is on a bone that the reader added. */
int pt_glb_source_hidden_node_of(const pt_glb_source *source, const pt_binding *binding)
{
    const int node = pt_glb_source_node_of(source, binding);
    const bool is_hidden = source && node != PT_GLB_NONE && source->nodes[node].is_hidden &&
                           binding->source_bone <= source->passthrough->node_count;
    return is_hidden ? node : PT_GLB_NONE;
}

cJSON *pt_glb_source_visibility(const pt_glb_source *source, int node)
{
    return pt_json_get(pt_json_get(source->lists[PT_GLTF_NODES].items[node], "extensions"),
                       "KHR_node_visibility");
}

int pt_glb_source_root_of(const pt_glb_source *source, const pt_bone *bone)
{
    const pt_passthrough *passthrough = source->passthrough;
    int old = pt_passthrough_bone(passthrough, bone->source_bone);
    while (old != PT_NO_BONE && passthrough->bones[old].parent != PT_NO_BONE) {
        old = passthrough->bones[old].parent;
    }
    return old == PT_NO_BONE ? PT_GLB_NONE : passthrough->nodes[old];
}

void pt_glb_source_mark_scene(pt_glb_source *source, int scene)
{
    const cJSON *first = pt_json_get_first(source->lists[PT_GLTF_SCENES].items[scene], "nodes");
    for (const cJSON *entry = first; entry; entry = entry->next) {
        const int node = pt_glb_source_index(source, PT_GLTF_NODES, entry);
        if (node != PT_GLB_NONE) {
            source->nodes[node].scene = scene;
        }
    }
}

static bool keeps_parent(const pt_glb_source *source, const pt_armature *armature, int old)
{
    const int bone = source->bones[old];
    const int parent = source->passthrough->bones[old].parent;
    if (bone == PT_NO_BONE || (parent != PT_NO_BONE && source->bones[parent] == PT_NO_BONE)) {
        return false;
    }
    return armature->bones[bone].parent == (parent == PT_NO_BONE ? PT_NO_BONE : source->bones[parent]);
}

bool pt_glb_source_keeps_tree(const pt_glb_source *source, const pt_armature *armature)
{
    bool keeps = pt_count(armature->bones) == pt_count(source->passthrough->bones);
    for (int old = 0; keeps && old < pt_count(armature->bones); old++) {
        keeps = keeps_parent(source, armature, old);
    }
    return keeps;
}

pt_glb_source *pt_glb_source_of_action(const pt_glb_writer *glb, const pt_action *action)
{
    const int owner = pt_document_owner_of(glb->document, action);
    for (int i = -1; action->source_json && i < pt_count(glb->document->objects); i++) {
        pt_glb_source *source = glb->sources[i < 0 ? owner : i];
        if (source && source->passthrough->json == action->source_json && action->source_animation >= 0 &&
            action->source_animation < source->lists[PT_GLTF_ANIMATIONS].count) {
            return source;
        }
    }
    return NULL;
}

/* Of bones that claim one source, as a copy might, the first counts. */
static void find_bones(pt_glb_source *source, const pt_armature *armature)
{
    const pt_passthrough *passthrough = source->passthrough;
    for (int old = 0; old < pt_count(passthrough->bones); old++) {
        source->bones[old] = PT_NO_BONE;
    }
    for (int bone = pt_count(armature->bones) - 1; bone >= 0; bone--) {
        const int old = pt_passthrough_bone(passthrough, armature->bones[bone].source_bone);
        if (old != PT_NO_BONE) {
            source->bones[old] = bone;
        }
    }
    for (int old = 0; old < passthrough->node_count; old++) {
        const cJSON *item = source->lists[PT_GLTF_NODES].items[passthrough->nodes[old]];
        source->nodes[passthrough->nodes[old]] = (pt_glb_source_node){
            .bone = source->bones[old],
            .old_bone = old,
            .mesh = pt_glb_source_index(source, PT_GLTF_MESHES, pt_json_get(item, "mesh")),
            .skin = pt_glb_source_index(source, PT_GLTF_SKINS, pt_json_get(item, "skin")),
            .mesh_node = PT_GLB_NONE,
            .scene = PT_GLB_NONE,
            .is_hidden = cJSON_IsFalse(
                pt_json_get(pt_glb_source_visibility(source, passthrough->nodes[old]), "visible")),
        };
    }
}

/* Keeps a bone of the object as a node of its own, if it is one that the reader added. */
static void keep_as_node(pt_glb_source *source, const pt_armature *armature, int bone)
{
    const pt_passthrough *passthrough = source->passthrough;
    const int old =
        bone == PT_NO_BONE ? PT_NO_BONE : pt_passthrough_bone(passthrough, armature->bones[bone].source_bone);
    if (old >= passthrough->node_count) {
        source->nodes[passthrough->nodes[pt_passthrough_node_bone(passthrough, old)]].is_split = true;
    }
}

static void check_added_bone(pt_glb_source *source, const pt_armature *armature, int old)
{
    const pt_passthrough *passthrough = source->passthrough;
    pt_glb_source_node *node = &source->nodes[passthrough->nodes[pt_passthrough_node_bone(passthrough, old)]];
    const int visibility_target = passthrough->nodes[old];
    const pt_bone *bone = keeps_parent(source, armature, old) ? &armature->bones[source->bones[old]] : NULL;
    node->has_instances |= visibility_target == PT_INSTANCE_BONE;
    node->is_split |=
        !bone || bone->is_joint || !pt_transform_equal(&bone->rest, &passthrough->bones[old].rest) ||
        (visibility_target != PT_INSTANCE_BONE && source->nodes[visibility_target].bone == PT_NO_BONE);
}

static void check_bindings(const pt_glb_writer *glb, pt_glb_source *source, const pt_object *object,
                           const pt_armature *armature)
{
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        const int node = pt_glb_source_node_of(source, binding);
        if (node != PT_GLB_NONE) {
            pt_glb_source_node *own = &source->nodes[node];
            own->is_shown = true;
            own->is_split |= own->has_instances && binding->groups;
        }
        if (pt_glb_is_hideable(glb, source->object, binding)) {
            keep_as_node(source, armature, pt_armature_find(armature, binding->node));
        }
        for (int group = 0; group < pt_count(binding->groups); group++) {
            keep_as_node(source, armature, pt_armature_find(armature, binding->groups[group].bone));
        }
    }
}

static void find_split_nodes(const pt_glb_writer *glb, pt_glb_source *source)
{
    const pt_document *document = glb->document;
    const pt_passthrough *passthrough = source->passthrough;
    const pt_armature *armature = pt_glb_armature(glb, source->object);
    const bool has_added_bones = pt_count(passthrough->bones) > passthrough->node_count;
    for (int old = passthrough->node_count; old < pt_count(passthrough->bones); old++) {
        check_added_bone(source, armature, old);
    }
    check_bindings(glb, source, &document->objects[source->object], armature);
    for (int bone = 0; has_added_bones && bone < pt_count(armature->bones); bone++) {
        if (pt_passthrough_bone(passthrough, armature->bones[bone].source_bone) < passthrough->node_count) {
            keep_as_node(source, armature, armature->bones[bone].parent);
        }
    }
    for (int object = 0; has_added_bones && object < pt_count(document->objects); object++) {
        pt_bone_handle parent;
        if (pt_glb_parent_of(glb, object, &parent) && parent.object == source->object) {
            keep_as_node(source, armature, parent.bone);
        }
    }
}

static bool nodes_match_bones(const pt_glb_source *source)
{
    const pt_glb_items *nodes = &source->lists[PT_GLTF_NODES];
    bool has = nodes->count == source->passthrough->node_count;
    for (int node = 0; node < nodes->count; node++) {
        has &= nodes->items[node] != NULL;
    }
    return has;
}

static void open_source(pt_glb_writer *glb, pt_glb_source *source)
{
    const pt_passthrough *passthrough = source->passthrough;
    pt_glb_source_parse(glb, source, passthrough->json, (size_t)pt_count(passthrough->json));
    if (glb->failed) {
        return;
    }
    if (!nodes_match_bones(source)) {
        pt_glb_fail(glb, "the glTF data that the document carries does not fit its bones");
    }
    source->bones = allocate(glb, pt_count(passthrough->bones), sizeof *source->bones);
    source->nodes = allocate(glb, passthrough->node_count, sizeof *source->nodes);
    source->skins = allocate(glb, source->lists[PT_GLTF_SKINS].count, sizeof *source->skins);
    if (glb->failed) {
        return;
    }
    for (int skin = 0; skin < source->lists[PT_GLTF_SKINS].count; skin++) {
        source->skins[skin].written = PT_GLB_NONE;
    }
    find_bones(source, pt_glb_armature(glb, source->object));
    find_split_nodes(glb, source);
}

void pt_glb_open_sources(pt_glb_writer *glb)
{
    const pt_object *objects = glb->document->objects;
    glb->sources = allocate(glb, pt_count(objects), sizeof(pt_glb_source *));
    for (int object = 0; object < pt_count(objects) && !glb->failed; object++) {
        const pt_passthrough *passthrough = objects[object].armature->passthrough;
        pt_glb_source *source = passthrough ? allocate(glb, 1, sizeof *source) : NULL;
        if (!source) {
            continue;
        }
        glb->sources[object] = source;
        int first = pt_glb_cache_find(glb, passthrough, PT_GLB_ITSELF);
        first = first == PT_GLB_NONE ? pt_glb_cache_add(glb, passthrough, PT_GLB_ITSELF, object) : first;
        *source =
            (pt_glb_source){.passthrough = passthrough, .object = object, .original = glb->sources[first]};
        open_source(glb, source);
    }
}

void pt_glb_close_sources(pt_glb_writer *glb)
{
    for (int object = 0; glb->sources && object < pt_count(glb->document->objects); object++) {
        if (glb->sources[object]) {
            pt_glb_source_close(glb->sources[object]);
        }
    }
}
