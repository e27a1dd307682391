#include "support/skin_snapshot.h"

#include <string.h>

void skin_open(skin_snapshot *made, fixture *from)
{
    pt_editor *editor = &from->editor;
    *made = (skin_snapshot){.document = pt_block_retain(editor->document)};
    bool taken[16];
    memset(taken, true, sizeof taken);
    assert_true(pt_count(made->document->objects->bindings) <= PT_COUNT_OF(taken));
    assert_true(pt_object_weights_gather(&made->sheet, made->document, 0, taken, &made->arena));
    pt_error error;
    assert_ok(pt_evaluate(&editor->posed, made->document, editor->time, NULL, pt_isa_best(), &error));
    made->posed = pt_object_weights_posed_positions(&made->sheet, &editor->posed, &made->arena);
    made->count = made->sheet.soup.vertex_count;
    for (int i = 0; i < editor->posed.surface_count; i++) {
        const pt_surface *surface = editor->posed.surfaces[i].surface;
        for (int vertex = 0; surface->influences && vertex < pt_surface_vertex_count(surface); vertex++) {
            float sum = 0;
            for (int k = surface->influence_starts[vertex]; k < surface->influence_starts[vertex + 1]; k++) {
                sum += surface->influences[k].weight;
            }
            assert_near(sum, 1, 1e-5);
        }
    }
}

void skin_close(skin_snapshot *made)
{
    pt_block_release(made->document);
    pt_arena_release(&made->arena);
}

float skin_weight(const skin_snapshot *own, int vertex, const char *bone)
{
    const int index = pt_armature_find(own->sheet.rest.armature, bone);
    assert_int_not_equal(index, PT_NO_BONE);
    return pt_weight_of(pt_weight_row_of(&own->sheet.weights, vertex), index);
}

float skin_farthest_move(const skin_snapshot *before, fixture *now)
{
    skin_snapshot after;
    skin_open(&after, now);
    assert_int_equal(after.count, before->count);
    float farthest = 0;
    for (int vertex = 0; vertex < after.count; vertex++) {
        if (pt_vec3_is_finite(before->posed[vertex])) {
            assert_true(pt_vec3_is_finite(after.posed[vertex]));
            farthest = pt_maxf(farthest, pt_vec3_distance(before->posed[vertex], after.posed[vertex]));
        }
    }
    skin_close(&after);
    return farthest;
}

void skin_check_seams(const skin_snapshot *own)
{
    pt_arena arena = {0};
    pt_welded_mesh shell;
    assert_true(pt_weld_mesh(&shell, &own->sheet.soup, &arena));
    assert_true(shell.point_count < own->count);
    int *firsts = pt_arena_allocate_zeroed(&arena, shell.point_count, sizeof *firsts); /* plus one */
    for (int vertex = 0; vertex < own->count; vertex++) {
        int *first = &firsts[shell.point_of[vertex]];
        *first = *first ? *first : vertex + 1;
        assert_true(pt_weight_rows_equal(pt_weight_row_of(&own->sheet.weights, *first - 1),
                                         pt_weight_row_of(&own->sheet.weights, vertex)));
    }
    pt_arena_release(&arena);
}
