/* Nodes for meshes that are hidden, always or by keys. In glTF a node's children inherit its visibility, so
 * such a mesh gets a leaf node of its own. Many programs ignore KHR_node_visibility, so the node of a mesh
 * that is never shown is also left out of the scene, and names its bone in its extras. */
#include "io/gltf/write/source_file.h"

static bool has_keys(const pt_document *document, int object, const pt_binding *binding)
{
    const pt_property_path path = pt_bone_path(binding->node, PT_HIDDEN);
    bool found = pt_curves_find(document->objects[object].edits, path) != NULL;
    for (int action = 0; !found && action < pt_count(document->actions); action++) {
        found = pt_curves_find(document->actions[action].curves, path) != NULL;
    }
    return found;
}

bool pt_glb_is_hideable(const pt_glb_writer *glb, int object, const pt_binding *binding)
{
    return binding->hidden || has_keys(glb->document, object, binding);
}

bool pt_glb_stays_hidden(const pt_glb_writer *glb, int object, const pt_binding *binding)
{
    return binding->hidden && pt_glb_source_hidden_node_of(glb->sources[object], binding) != PT_GLB_NONE &&
           !has_keys(glb->document, object, binding);
}

/* The writer's node that hid a binding's mesh in its source file; PT_GLB_NONE if there was none, or it is
 * deleted. */
static int old_hidden_node(const pt_glb_writer *glb, int object, const pt_binding *binding)
{
    const pt_glb_source *source = glb->sources[object];
    const int old = pt_glb_source_hidden_node_of(source, binding);
    const int bone = old == PT_GLB_NONE ? PT_NO_BONE : source->nodes[old].bone;
    return bone == PT_NO_BONE ? PT_GLB_NONE : glb->objects[object].first_bone + bone;
}

void pt_glb_reveal_bone_node(pt_glb_writer *glb, int object, const pt_binding *binding, int bone_node)
{
    if (old_hidden_node(glb, object, binding) == bone_node && !pt_glb_stays_hidden(glb, object, binding)) {
        const pt_glb_source *source = glb->sources[object];
        pt_json json = {.error = glb->error};
        pt_json_set(&json, pt_glb_source_visibility(source, pt_glb_source_node_of(source, binding)),
                    "visible", cJSON_CreateTrue());
        glb->failed |= json.failed;
    }
}

/* The source's extras replace the writer's, and the bone may have been renamed. */
static void rename_old_parent(pt_glb_writer *glb, int object, const pt_binding *binding)
{
    const pt_glb_source *source = glb->sources[object];
    const cJSON *item = source->lists[PT_GLTF_NODES].items[pt_glb_source_node_of(source, binding)];
    cJSON *extras = pt_json_get(item, "extras");
    if (pt_json_get(extras, PT_GLTF_PARENT_KEY)) {
        pt_json json = {.error = glb->error};
        pt_json_set_text(&json, extras, PT_GLTF_PARENT_KEY, binding->node);
        glb->failed |= json.failed;
    }
}

int pt_glb_hideable_node(pt_glb_writer *glb, int object, const pt_binding *binding, int bone_node)
{
    int node =
        pt_glb_stays_hidden(glb, object, binding) ? old_hidden_node(glb, object, binding) : PT_GLB_NONE;
    const bool is_free = node != PT_GLB_NONE && glb->tree[node].mesh == PT_GLB_NONE;
    if (is_free && node == bone_node) {
        return node;
    }
    if (is_free && glb->tree[node].parent == PT_GLB_NONE) {
        rename_old_parent(glb, object, binding);
    } else {
        node = pt_glb_add_node(glb, binding->mesh->name, &PT_TRANSFORM_IDENTITY);
    }
    if (has_keys(glb->document, object, binding)) {
        pt_glb_attach(glb, node, bone_node);
    }
    glb->tree[node].is_hideable = true;
    glb->tree[node].next_hideable = glb->tree[bone_node].first_hideable;
    glb->tree[bone_node].first_hideable = node;
    glb->uses[PT_GLB_NODE_VISIBILITY] = true;
    return node;
}

static pt_affine world_of(const pt_glb_writer *glb, int node)
{
    pt_affine world = PT_AFFINE_IDENTITY;
    for (; node != PT_GLB_NONE; node = glb->tree[node].parent) {
        const pt_affine local = pt_affine_from_transform(&glb->tree[node].transform);
        world = pt_affine_mul(&local, &world);
    }
    return world;
}

/* Of a skinned mesh's own transform, only a mirror counts: it reverses the winding. */
void pt_glb_place_hidden_nodes(pt_glb_writer *glb)
{
    for (int bone = 0; bone < glb->node_count; bone++) {
        for (int node = glb->tree[bone].first_hideable; node != PT_GLB_NONE;
             node = glb->tree[node].next_hideable) {
            pt_glb_node *own = &glb->tree[node];
            const pt_affine world = world_of(glb, bone);
            if (own->parent == PT_GLB_NONE && (own->skin == PT_GLB_NONE || pt_affine_is_mirrored(&world))) {
                own->transform = pt_affine_decompose(&world);
            }
            if (own->parent == PT_GLB_NONE && own->skin == PT_GLB_NONE) {
                own->bone_name = glb->tree[bone].name;
            }
        }
    }
}
