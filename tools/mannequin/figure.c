#include "figure.h"

#include <assert.h>

#include "bones.h"

void pt_figure_add_vertex(pt_figure *figure, pt_figure_vertex vertex)
{
    assert(figure->vertex_count < MAX_FIGURE_VERTICES);
    figure->vertices[figure->vertex_count++] = vertex;
}

void pt_figure_add_triangle(pt_figure *figure, int a, int b, int c)
{
    assert(figure->triangle_count < MAX_FIGURE_TRIANGLES);
    uint16_t *triangle = figure->triangles[figure->triangle_count++];
    triangle[0] = (uint16_t)a;
    triangle[1] = (uint16_t)b;
    triangle[2] = (uint16_t)c;
}

void pt_figure_stitch(pt_figure *figure, int rings, int sides)
{
    for (int ring = figure->vertex_count - rings * sides; ring + sides < figure->vertex_count;
         ring += sides) {
        for (int side = 0; side < sides; side++) {
            const int here = ring + side;
            const int next = ring + (side + 1) % sides;
            pt_figure_add_triangle(figure, here, next, next + sides);
            pt_figure_add_triangle(figure, here, next + sides, here + sides);
        }
    }
}

static pt_figure_vertex mirror_vertex(pt_figure_vertex vertex)
{
    vertex.position = pt_mirror_point(vertex.position);
    vertex.normal = pt_mirror_point(vertex.normal);
    for (int i = 0; i < MAX_INFLUENCES; i++) {
        vertex.skin.bones[i] = (uint8_t)pt_bone_twin(vertex.skin.bones[i]);
    }
    for (int target = 0; target < TARGET_COUNT; target++) {
        pt_target_offset *offset = &vertex.offsets[target];
        *offset = (pt_target_offset){pt_mirror_point(offset->position), pt_mirror_point(offset->normal)};
    }
    vertex.offsets[BLINK_RIGHT] = vertex.offsets[BLINK];
    return vertex;
}

void pt_figure_mirror(pt_figure *figure)
{
    uint16_t twins[MAX_FIGURE_VERTICES] = {0};
    const int vertex_count = figure->vertex_count;
    for (int index = 0; index < vertex_count; index++) {
        pt_figure_vertex *left = &figure->vertices[index];
        if (left->position.x == 0) {
            twins[index] = (uint16_t)index;
            continue;
        }
        twins[index] = (uint16_t)figure->vertex_count;
        pt_figure_add_vertex(figure, mirror_vertex(*left));
        left->offsets[BLINK_LEFT] = left->offsets[BLINK];
    }
    const int triangle_count = figure->triangle_count;
    for (int index = 0; index < triangle_count; index++) {
        const uint16_t *triangle = figure->triangles[index];
        pt_figure_add_triangle(figure, twins[triangle[0]], twins[triangle[2]], twins[triangle[1]]);
    }
}
