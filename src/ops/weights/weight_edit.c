#include "ops/weights/weight_edit.h"

#include <limits.h>

#include "autorig/aabb_tree.h"

/* A smaller weight is dropped, or a held key would leave every bone on every vertex. */
static const float TRACE = 1e-3F;

/* In the welded mesh's space. */
static const float ON_THE_PLANE = 1e-4F;
static const float MIRROR_REACH = 0.05F;

static void end_row(pt_weight_writer *writer)
{
    pt_weight_writer_trim(writer, TRACE, INT_MAX);
    pt_weight_writer_end_row(writer);
}

static void write_with_weight(pt_weight_writer *writer, pt_weight_row row, int bone, float weight,
                              int fallback_bone)
{
    float others = 0;
    for (int i = 0; i < row.count; i++) {
        others += row.influences[i].group == bone ? 0 : row.influences[i].weight;
    }
    if (weight == pt_weight_of(row, bone) || (others == 0 && fallback_bone == PT_NO_BONE)) {
        pt_weight_writer_copy(writer, row);
        return;
    }
    pt_weight_writer_add(writer, bone, weight);
    if (others == 0) {
        pt_weight_writer_add(writer, fallback_bone, 1 - weight);
    }
    for (int i = 0; i < row.count; i++) {
        if (row.influences[i].group != bone) {
            pt_weight_writer_add(writer, row.influences[i].group,
                                 row.influences[i].weight / others * (1 - weight));
        }
    }
    pt_weight_writer_end_row(writer);
}

bool pt_weights_assign(pt_weight_edit *edit, int bone, float weight, pt_assign_mode mode, int fallback_bone)
{
    pt_weight_writer writer = pt_weight_writer_open(edit->weights.count, edit->arena);
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        const pt_weight_row row = pt_weight_row_of(&edit->weights, vertex);
        const float strength = edit->strengths[vertex];
        const float old = pt_weight_of(row, bone);
        const float wanted = mode == PT_ASSIGN_SET
                                 ? old * (1 - strength) + weight * strength
                                 : old + strength * (mode == PT_ASSIGN_ADD ? weight : -weight);
        write_with_weight(&writer, row, bone, pt_clampf(wanted, 0, 1), fallback_bone);
    }
    return pt_weight_writer_close(&writer, &edit->weights);
}

bool pt_weights_blend(pt_weight_edit *edit, const pt_weight_table *of_points, int max_count)
{
    pt_weight_writer writer = pt_weight_writer_open(edit->weights.count, edit->arena);
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        const pt_weight_row old = pt_weight_row_of(&edit->weights, vertex);
        const pt_weight_row given = pt_weight_row_of(of_points, edit->mesh->point_of[vertex]);
        const float strength = edit->strengths[vertex];
        if (strength == 0 || strength == 1) {
            pt_weight_writer_copy(&writer, strength == 0 ? old : given);
            continue;
        }
        pt_weight_writer_mix(&writer, old, 1 - strength);
        pt_weight_writer_mix(&writer, given, strength);
        pt_weight_writer_trim(&writer, TRACE, max_count);
        pt_weight_writer_end_row(&writer);
    }
    return pt_weight_writer_close(&writer, &edit->weights);
}

float pt_weights_strongest(const pt_weight_edit *edit, int bone)
{
    float strongest = 0;
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        if (edit->strengths[vertex] > 0) {
            strongest = pt_maxf(strongest, pt_weight_of(pt_weight_row_of(&edit->weights, vertex), bone));
        }
    }
    return strongest;
}

bool pt_weights_normalise(pt_weight_edit *edit, int bone)
{
    const float strongest = pt_weights_strongest(edit, bone);
    pt_weight_writer writer = pt_weight_writer_open(edit->weights.count, edit->arena);
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        const pt_weight_row row = pt_weight_row_of(&edit->weights, vertex);
        const float strength = edit->strengths[vertex];
        const float old = pt_weight_of(row, bone);
        const bool changes = strength > 0 && strongest > 0 && strongest < 1;
        const float wanted = changes ? old * (1 - strength) + old / strongest * strength : old;
        write_with_weight(&writer, row, bone, pt_minf(wanted, 1), PT_NO_BONE);
    }
    return pt_weight_writer_close(&writer, &edit->weights);
}

/* For each point, the first of its vertices, whose row stands for all. */
static const int *first_vertices(const pt_weight_edit *edit)
{
    int *first_vertex = pt_arena_allocate(edit->arena, edit->mesh->point_count, sizeof *first_vertex);
    for (int vertex = edit->weights.count - 1; first_vertex && vertex >= 0; vertex--) {
        first_vertex[edit->mesh->point_of[vertex]] = vertex;
    }
    return first_vertex;
}

static bool smooth_once(pt_weight_edit *edit, const int *first_vertex, pt_arena *arena)
{
    const pt_adjacency *edges = &edit->mesh->edges;
    pt_weight_writer writer = pt_weight_writer_open(edit->weights.count, arena);
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        const int point = edit->mesh->point_of[vertex];
        const int degree = edges->starts[point + 1] - edges->starts[point];
        const float factor = degree > 0 ? edit->strengths[vertex] / 2 : 0;
        if (factor == 0) {
            pt_weight_writer_copy(&writer, pt_weight_row_of(&edit->weights, vertex));
            continue;
        }
        pt_weight_writer_mix(&writer, pt_weight_row_of(&edit->weights, first_vertex[point]), 1 - factor);
        for (int edge = edges->starts[point]; edge < edges->starts[point + 1]; edge++) {
            pt_weight_writer_mix(&writer,
                                 pt_weight_row_of(&edit->weights, first_vertex[edges->neighbours[edge]]),
                                 factor / (float)degree);
        }
        end_row(&writer);
    }
    return pt_weight_writer_close(&writer, &edit->weights);
}

/* All passes but the last alternate between two arenas of their own, so that memory does not grow with the
 * passes. */
bool pt_weights_smooth(pt_weight_edit *edit, int repeats)
{
    const int *first_vertex = first_vertices(edit);
    pt_weight_edit work = *edit;
    pt_arena arenas[2] = {{0}};
    bool good = first_vertex != NULL;
    for (int pass = 1; good && pass <= repeats; pass++) {
        pt_arena_reset(&arenas[pass % 2]);
        good = smooth_once(&work, first_vertex, pass == repeats ? edit->arena : &arenas[pass % 2]);
    }
    pt_arena_release(&arenas[0]);
    pt_arena_release(&arenas[1]);
    edit->weights = good ? work.weights : edit->weights;
    return good;
}

static void mix_twins(pt_weight_writer *writer, pt_weight_row row, const pt_symmetry *sides, float factor)
{
    for (int i = 0; i < row.count; i++) {
        pt_weight_writer_add(writer, sides->twins[row.influences[i].group],
                             row.influences[i].weight * factor);
    }
}

/* A vertex takes the weights of the surface point that is nearest to its mirror image, so the mesh need only
 * be roughly symmetric. A vertex whose image is far from any surface stays as it is. */
bool pt_weights_mirror(pt_weight_edit *edit, const pt_symmetry *sides, bool from_left)
{
    const pt_welded_mesh *mesh = edit->mesh;
    const pt_vec3 centre = pt_welded_mesh_normalise_position(mesh, pt_vec3_scale(sides->left, sides->middle));
    const pt_symmetry plane = {sides->left, pt_vec3_dot(centre, sides->left), sides->twins};
    const int *first_vertex = first_vertices(edit);
    pt_aabb_tree tree;
    if (!first_vertex || !pt_aabb_tree_build(&tree, mesh, edit->arena)) {
        return false;
    }
    pt_weight_writer writer = pt_weight_writer_open(edit->weights.count, edit->arena);
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        const pt_weight_row row = pt_weight_row_of(&edit->weights, vertex);
        const pt_vec3 point = mesh->points[mesh->point_of[vertex]];
        const pt_vec3 image = pt_symmetry_reflect(&plane, point);
        const float beyond =
            from_left ? -pt_symmetry_offset(&plane, point) : pt_symmetry_offset(&plane, point);
        const float factor = edit->strengths[vertex] * (beyond > ON_THE_PLANE ? 1 : 0.5F);
        pt_surface_point nearest;
        if (factor == 0 || beyond < -ON_THE_PLANE ||
            !pt_aabb_tree_nearest(&tree, image, MIRROR_REACH, NULL, NULL, &nearest)) {
            pt_weight_writer_copy(&writer, row);
            continue;
        }
        pt_weight_writer_mix(&writer, row, 1 - factor);
        for (int i = 0; i < 3; i++) {
            const int source = first_vertex[mesh->corners[3 * nearest.triangle + i]];
            mix_twins(&writer, pt_weight_row_of(&edit->weights, source), sides,
                      factor * nearest.barycentric[i]);
        }
        end_row(&writer);
    }
    return pt_weight_writer_close(&writer, &edit->weights);
}

bool pt_weights_trim(pt_weight_edit *edit, float min_weight, int max_count)
{
    pt_weight_writer writer = pt_weight_writer_open(edit->weights.count, edit->arena);
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        const pt_weight_row row = pt_weight_row_of(&edit->weights, vertex);
        bool exceeds = row.count > max_count;
        for (int i = 0; i < row.count; i++) {
            exceeds |= row.influences[i].weight < min_weight;
        }
        if (exceeds && edit->strengths[vertex] > 0) {
            pt_weight_writer_mix(&writer, row, 1);
            pt_weight_writer_trim(&writer, min_weight, max_count);
            pt_weight_writer_end_row(&writer);
        } else {
            pt_weight_writer_copy(&writer, row);
        }
    }
    return pt_weight_writer_close(&writer, &edit->weights);
}
