#include "cut.h"

#include <stddef.h>

typedef struct cut {
    pt_field *surface, *line;
    float level;
} cut;

/* How far along an edge the line crosses it, or 1 if it does not. */
static float crossing(const cut *work, pt_vec3 from, pt_vec3 to)
{
    const float near = work->line(from) - work->level;
    const float far = work->line(to) - work->level;
    const bool crosses = near * far < 0 && pt_minf(fabsf(near), fabsf(far)) > 0.05F;
    return crosses ? near / (near - far) : 1;
}

/* Moves a node onto the line, by bisecting the stretch of surface between two points on either side. */
static void pin(const cut *work, pt_patch_node *node, pt_vec3 from, pt_vec3 to)
{
    const bool from_below = work->line(from) < work->level;
    for (int step = 0; step < 12; step++) {
        node->position = pt_field_project(work->surface, pt_vec3_lerp(from, to, 0.5F));
        if ((work->line(node->position) < work->level) == from_below) {
            from = node->position;
        } else {
            to = node->position;
        }
    }
    node->normal = pt_field_normal(work->surface, node->position);
    node->pinned = true;
}

/* A node near the line goes to it, since splitting its edges would leave slivers. */
static void snap(const cut *work, const pt_patch *patch, pt_patch_node *node)
{
    float nearest = 0.35F;
    const pt_patch_node *across = NULL;
    for (int i = 0; i < 2 * node->corner_count; i++) {
        const pt_patch_node *other =
            &patch->nodes[i % 2 ? node->corners[i / 2].next : node->corners[i / 2].last];
        const float fraction = crossing(work, node->position, other->position);
        if (fraction < nearest && (!pt_on_seam(node) || pt_on_seam(other))) {
            nearest = fraction;
            across = other;
        }
    }
    if (across && !node->pinned) {
        pin(work, node, node->position, across->position);
    }
}

void pt_cut(pt_patch *patch, pt_field *surface, pt_field *line, float level)
{
    const cut work = {surface, line, level};
    pt_patch_node *nodes = patch->nodes;
    const int count = patch->count;
    for (int a = 0; a < count; a++) {
        snap(&work, patch, &nodes[a]);
    }
    for (int a = 0; a < count; a++) {
        /* A split reorders the corners, so this walks a copy. */
        const pt_patch_node node = nodes[a];
        for (int i = 0; i < node.corner_count; i++) {
            const int b = node.corners[i].next;
            if (b < count && crossing(&work, node.position, nodes[b].position) < 1) {
                const int middle = pt_patch_split(patch, a, b);
                pin(&work, &nodes[middle], node.position, nodes[b].position);
            }
        }
    }
}
