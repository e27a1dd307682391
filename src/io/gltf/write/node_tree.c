/* The tree of nodes that the writer builds. */
#include "io/gltf/write/writer.h"

int pt_glb_add_node(pt_glb_writer *glb, const char *name, const pt_transform *transform)
{
    glb->tree[glb->node_count] = (pt_glb_node){
        .name = name,
        .transform = *transform,
        .parent = PT_GLB_NONE,
        .first_child = PT_GLB_NONE,
        .next_sibling = PT_GLB_NONE,
        .mesh = PT_GLB_NONE,
        .skin = PT_GLB_NONE,
        .camera = PT_GLB_NONE,
        .last_skin = PT_GLB_NONE,
        .first_hideable = PT_GLB_NONE,
        .next_hideable = PT_GLB_NONE,
        .folded_into = glb->node_count,
        .visibility_node = PT_GLB_NONE,
    };
    return glb->node_count++;
}

void pt_glb_attach(pt_glb_writer *glb, int node, int parent)
{
    if (parent == PT_GLB_NONE) {
        pt_glb_next(&glb->roots);
        pt_buffer_printf(&glb->roots.json, "%d", node);
        return;
    }
    glb->tree[node].parent = parent;
    pt_glb_node *above = &glb->tree[parent];
    if (above->first_child == PT_GLB_NONE) {
        above->first_child = node;
    } else {
        glb->tree[above->last_child].next_sibling = node;
    }
    above->last_child = node;
}

int pt_glb_add_child_node(pt_glb_writer *glb, int parent, const char *name)
{
    const int node = pt_glb_add_node(glb, name, &PT_TRANSFORM_IDENTITY);
    pt_glb_attach(glb, node, parent);
    return node;
}
