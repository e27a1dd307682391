#include "support/posed_vertices.h"

#include "eval/rest_pose.h"

static const float *shape_of(const pt_document *document, float time)
{
    pt_error error;
    pt_evaluation posed = {0};
    assert_ok(pt_evaluate(&posed, document, time, NULL, pt_isa_best(), &error));
    int count = 0;
    for (int i = 0; i < posed.surface_count; i++) {
        count += pt_surface_vertex_count(posed.surfaces[i].surface);
    }
    float *shape = pt_block_create(&pt_floats_type, 3 * count);
    float *next = shape;
    for (int i = 0; i < posed.surface_count; i++) {
        const int *slots = posed.surfaces[i].packed->slots;
        for (int vertex = 0; vertex < pt_count(slots); vertex++) {
            for (int axis = 0; axis < 3; axis++) {
                *next++ = slots[vertex] < 0 || posed.surfaces[i].hidden
                              ? 0
                              : posed.surfaces[i].positions[axis][slots[vertex]];
            }
        }
    }
    pt_evaluation_release(&posed);
    return shape;
}

const float *vertices_at(fixture *made, float time)
{
    return shape_of(made->editor.document, time);
}

const float *vertices_at_rest(fixture *made)
{
    const pt_document *rest = pt_document_at_rest(made->editor.document);
    const float *shape = shape_of(rest, 0);
    pt_block_release(rest);
    return shape;
}

float vertices_max_distance(const float *before, const float *after)
{
    assert_int_equal(pt_count(before), pt_count(after));
    assert_true(pt_count(before) > 0);
    float farthest = 0;
    for (int i = 0; i < pt_count(before); i += 3) {
        const pt_vec3 moved = {after[i] - before[i], after[i + 1] - before[i + 1],
                               after[i + 2] - before[i + 2]};
        farthest = pt_vec3_is_finite(moved) ? pt_maxf(pt_vec3_length(moved), farthest) : INFINITY;
    }
    pt_block_release(after);
    return farthest;
}
