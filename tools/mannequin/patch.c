#include "patch.h"

#include <assert.h>

int pt_patch_add_node(pt_patch *patch, pt_vec3 position)
{
    assert(patch->count < MAX_PATCH_NODES);
    patch->nodes[patch->count] = (pt_patch_node){.position = position};
    return patch->count++;
}

static void add_corner(pt_patch_node *node, int next, int last)
{
    assert(node->corner_count < MAX_FAN);
    node->corners[node->corner_count++] = (pt_corner){next, last};
}

static void remove_corner(pt_patch_node *node, int next)
{
    for (int i = 0; i < node->corner_count; i++) {
        if (node->corners[i].next == next) {
            node->corners[i] = node->corners[--node->corner_count];
            return;
        }
    }
}

void pt_patch_add_triangle(pt_patch *patch, int a, int b, int c)
{
    add_corner(&patch->nodes[a], b, c);
    add_corner(&patch->nodes[b], c, a);
    add_corner(&patch->nodes[c], a, b);
}

void pt_patch_remove_triangle(pt_patch *patch, int a, int b, int c)
{
    remove_corner(&patch->nodes[a], b);
    remove_corner(&patch->nodes[b], c);
    remove_corner(&patch->nodes[c], a);
}

int pt_patch_apex(const pt_patch *patch, int from, int to)
{
    const pt_patch_node *node = &patch->nodes[from];
    for (int i = 0; i < node->corner_count; i++) {
        if (node->corners[i].next == to) {
            return node->corners[i].last;
        }
    }
    return NO_NODE;
}

bool pt_patch_has_edge(const pt_patch *patch, int a, int b)
{
    return pt_patch_apex(patch, a, b) != NO_NODE || pt_patch_apex(patch, b, a) != NO_NODE;
}

static void split_triangle(pt_patch *patch, int a, int b, int apex, int middle)
{
    if (apex != NO_NODE) {
        pt_patch_remove_triangle(patch, a, b, apex);
        pt_patch_add_triangle(patch, a, middle, apex);
        pt_patch_add_triangle(patch, middle, b, apex);
    }
}

int pt_patch_split(pt_patch *patch, int a, int b)
{
    pt_patch_node *nodes = patch->nodes;
    const int left = pt_patch_apex(patch, a, b);
    const int right = pt_patch_apex(patch, b, a);
    const int middle = pt_patch_add_node(patch, pt_vec3_lerp(nodes[a].position, nodes[b].position, 0.5F));
    nodes[middle].normal = pt_vec3_normalize(pt_vec3_add(nodes[a].normal, nodes[b].normal));
    nodes[middle].edge = (nodes[a].edge + nodes[b].edge) / 2;
    split_triangle(patch, a, b, left, middle);
    split_triangle(patch, b, a, right, middle);
    return middle;
}

void pt_patch_compact(pt_patch *patch)
{
    for (int gap = patch->count - 1; gap >= 0; gap--) {
        if (patch->nodes[gap].corner_count > 0) {
            continue;
        }
        const int top = --patch->count;
        const pt_patch_node moved = patch->nodes[top];
        patch->nodes[gap] = moved;
        patch->nodes[gap].corner_count = 0;
        for (int i = 0; i < moved.corner_count; i++) {
            pt_patch_remove_triangle(patch, top, moved.corners[i].next, moved.corners[i].last);
            pt_patch_add_triangle(patch, gap, moved.corners[i].next, moved.corners[i].last);
        }
    }
}
