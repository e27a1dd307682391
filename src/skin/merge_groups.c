#include "skin/merge_groups.h"

#include <stdlib.h>
#include <string.h>

/* Files round their inverse binds. */
static const float BIND_TOLERANCE = 1e-4F;

static bool are_equivalent(const pt_vertex_group *a, const pt_vertex_group *b)
{
    const pt_affine *first = &a->inverse_bind;
    const pt_affine *second = &b->inverse_bind;
    const float size = pt_vec3_length(first->y);
    const float axis_difference = pt_vec3_distance(first->x, second->x) +
                                  pt_vec3_distance(first->y, second->y) +
                                  pt_vec3_distance(first->z, second->z);
    return strcmp(a->bone, b->bone) == 0 && axis_difference <= BIND_TOLERANCE * size &&
           pt_vec3_distance(first->origin, second->origin) <=
               BIND_TOLERANCE * pt_vec3_length(first->origin) + 1e-6F * size;
}

/* Gives each group its index among the groups that are kept, and returns how many are kept. */
static int choose_new_indices(const pt_vertex_group *groups, int *new_indices)
{
    int kept = 0;
    for (int group = 0; group < pt_count(groups); group++) {
        int first = 0;
        while (first < group && !are_equivalent(&groups[first], &groups[group])) {
            first++;
        }
        new_indices[group] = first < group ? new_indices[first] : kept++;
    }
    return kept;
}

static pt_status remap_surface(pt_surface *surface, const int *new_indices, int group_count, pt_error *error)
{
    int *starts = pt_block_edit(surface->influence_starts);
    surface->influence_starts = starts ? starts : surface->influence_starts;
    pt_influence *influences = starts ? pt_block_edit(surface->influences) : NULL;
    if (!influences) {
        return pt_fail_memory(error);
    }
    int count = 0;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        const int first = starts[vertex];
        const int influence_count = starts[vertex + 1] - first;
        starts[vertex] = count;
        for (int i = 0; i < influence_count; i++) {
            const pt_influence old = influences[first + i];
            influences[count + i] =
                (pt_influence){new_indices[pt_group_or_first(old, group_count)], old.weight};
        }
        count += pt_influences_normalize(influences + count, influence_count);
    }
    starts[pt_surface_vertex_count(surface)] = count;
    surface->influences = pt_block_resize(influences, &pt_influences_type, count);
    return PT_OK;
}

static pt_status remap_mesh(pt_binding *binding, const int *new_indices, int group_count, pt_error *error)
{
    pt_surface *surfaces = pt_binding_edit_surfaces(binding);
    if (!surfaces) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(surfaces); i++) {
        if (surfaces[i].influences && remap_surface(&surfaces[i], new_indices, group_count, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static pt_status keep_groups(pt_binding *binding, const int *new_indices, int kept, pt_error *error)
{
    pt_vertex_group *groups = pt_block_create(&pt_vertex_groups_type, kept);
    if (!groups) {
        return pt_fail_memory(error);
    }
    for (int group = 0; group < pt_count(binding->groups); group++) {
        if (!groups[new_indices[group]].bone) {
            groups[new_indices[group]] = binding->groups[group];
            pt_block_retain(binding->groups[group].bone);
        }
    }
    const int old_count = pt_count(binding->groups);
    pt_block_release(binding->groups);
    binding->groups = groups;
    return remap_mesh(binding, new_indices, old_count, error);
}

pt_status pt_binding_merge_groups(pt_binding *binding, pt_error *error)
{
    int *new_indices = calloc((size_t)pt_count(binding->groups) + 1, sizeof *new_indices);
    if (!new_indices) {
        return pt_fail_memory(error);
    }
    const int kept = choose_new_indices(binding->groups, new_indices);
    const pt_status status =
        kept < pt_count(binding->groups) ? keep_groups(binding, new_indices, kept, error) : PT_OK;
    free(new_indices);
    return status;
}
