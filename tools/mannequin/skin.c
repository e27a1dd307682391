#include "skin.h"

#include <stdlib.h>

#include "body.h"
#include "contour.h"
#include "mouth.h"
#include "paint.h"
#include "remesh.h"
#include "weights.h"

/* The floor of the pelvis is shaded as if it faced less downward, or it would show as a dark spot. */
static pt_vec3 shading_normal(const pt_patch_node *node)
{
    const float lift = pt_bone_handle(node->position, (pt_vec3){0, 825, 0}, (pt_vec3){70, 130, 190});
    pt_vec3 normal = node->normal;
    normal.y *= 1 - 0.8F * lift;
    normal.z += 0.03F * lift * pt_clampf(node->position.z, -20, 20);
    return pt_vec3_normalize(normal);
}

/* `made` holds the index of this node's vertex in this finish plus one, or 0 until there is one. */
static int vertex_of(pt_figure *figure, const pt_patch_node *node, pt_finish finish, int *made)
{
    if (*made == 0) {
        const pt_vec3 colour = pt_paint_colour(finish, node->position, node->normal);
        pt_figure_add_vertex(figure, (pt_figure_vertex){node->position, shading_normal(node), colour,
                                                        .skin = pt_weights_at(node->position)});
        *made = figure->vertex_count;
    }
    return *made - 1;
}

static void add_triangle(pt_figure *figure, const pt_patch *patch, const int nodes[3],
                         int made[][FINISH_COUNT])
{
    pt_vec3 centre = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        centre = pt_vec3_mul_add(centre, patch->nodes[nodes[i]].position, 1.0F / 3);
    }
    const pt_finish finish = pt_paint_finish(pt_field_project(pt_body_distance, centre));
    int vertices[3];
    for (int i = 0; i < 3; i++) {
        vertices[i] = vertex_of(figure, &patch->nodes[nodes[i]], finish, &made[nodes[i]][finish]);
    }
    pt_figure_add_triangle(figure, vertices[0], vertices[1], vertices[2]);
}

static pt_status add_patch(pt_figure *figure, const pt_patch *patch, pt_error *error)
{
    int(*made)[FINISH_COUNT] = calloc((size_t)patch->count, sizeof *made);
    if (!made) {
        return pt_fail_memory(error);
    }
    for (int node = 0; node < patch->count; node++) {
        for (int i = 0; i < patch->nodes[node].corner_count; i++) {
            const pt_corner corner = patch->nodes[node].corners[i];
            if (node < corner.next && node < corner.last) {
                add_triangle(figure, patch, (int[]){node, corner.next, corner.last}, made);
            }
        }
    }
    free(made);
    return PT_OK;
}

pt_status pt_skin_add(pt_figure *figure, pt_error *error)
{
    pt_patch patch = {.nodes = calloc(MAX_PATCH_NODES, sizeof *patch.nodes)};
    pt_status status = patch.nodes ? pt_contour(pt_body_distance, &patch, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        pt_remesh(&patch, pt_body_distance, pt_body_edge_limit);
        pt_paint_outline(&patch);
        pt_mouth_outline(&patch);
        status = add_patch(figure, &patch, error);
    }
    free(patch.nodes);
    return status;
}
