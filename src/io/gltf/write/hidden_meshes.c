/* Nodes for meshes that are hidden, always or by keys. In glTF a node's children inherit its visibility, so
 * such a mesh gets a leaf node of its own. Many programs ignore KHR_node_visibility, so the node of a mesh
 * that is never shown is also left out of the scene. */
#include "io/gltf/write/writer.h"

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

int pt_glb_add_hideable_node(pt_glb_writer *glb, int object, const pt_binding *binding, int bone_node)
{
    const int node = pt_glb_add_node(glb, binding->mesh->name, &PT_TRANSFORM_IDENTITY);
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
        }
    }
}
