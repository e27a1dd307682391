/* Makes the built-in mannequin, the same bytes on every machine:
 *     sculpture (body, head, hand) -> contour -> remesh -> paint and weights -> face -> mirror -> glb */
#include <stdio.h>
#include <stdlib.h>

#include "body.h"
#include "contour.h"
#include "face.h"
#include "glb.h"
#include "paint.h"
#include "remesh.h"
#include "weights.h"

static void add_skin(pt_figure *figure, const pt_patch *patch)
{
    const int first = figure->vertex_count;
    for (int index = 0; index < patch->count; index++) {
        const pt_patch_node *node = &patch->nodes[index];
        const pt_vec3 colour = pt_paint_at(node->position, node->normal);
        pt_figure_add_vertex(
            figure, (pt_figure_vertex){node->position, node->normal, colour, pt_weights_at(node->position)});
        for (int i = 0; i < node->corner_count; i++) {
            const pt_corner corner = node->corners[i];
            if (index < corner.next && index < corner.last) {
                pt_figure_add_triangle(figure, first + index, first + corner.next, first + corner.last);
            }
        }
    }
}

static pt_status make_mannequin(pt_figure *figure, pt_patch *patch, const char *path, pt_error *error)
{
    const pt_status status = pt_contour(pt_body_distance, patch, error);
    if (status != PT_OK) {
        return status;
    }
    pt_remesh(patch, pt_body_distance, pt_body_edge_limit);
    add_skin(figure, patch);
    pt_face_add(figure);
    pt_figure_mirror(figure);
    return pt_glb_write(figure, path, error);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: make-mannequin OUT.glb\n", stderr);
        return 2;
    }
    pt_error error;
    pt_figure *figure = calloc(1, sizeof *figure);
    pt_patch patch = {.nodes = calloc(MAX_PATCH_NODES, sizeof *patch.nodes)};
    const pt_status status =
        figure && patch.nodes ? make_mannequin(figure, &patch, argv[1], &error) : pt_fail_memory(&error);
    free(patch.nodes);
    free(figure);
    if (status != PT_OK) {
        fprintf(stderr, "make-mannequin: %s\n", error.message);
        return 1;
    }
    return 0;
}
