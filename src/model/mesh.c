#include "model/mesh.h"

#include <stdlib.h>
#include <string.h>

const pt_block_type pt_influences_type = {.element_size = sizeof(pt_influence)};
const pt_block_type pt_surfaces_type = PT_BLOCK_TYPE(
    pt_surface, offsetof(pt_surface, positions), offsetof(pt_surface, normals), offsetof(pt_surface, uvs[0]),
    offsetof(pt_surface, uvs[1]), offsetof(pt_surface, colours), offsetof(pt_surface, indices),
    offsetof(pt_surface, influence_starts), offsetof(pt_surface, influences), offsetof(pt_surface, morphs),
    offsetof(pt_surface, material), offsetof(pt_surface, packed), offsetof(pt_surface, tangents));
const pt_block_type pt_mesh_type = PT_BLOCK_TYPE(pt_mesh, offsetof(pt_mesh, name),
                                                 offsetof(pt_mesh, surfaces), offsetof(pt_mesh, morph_names));
const pt_block_type pt_vertex_groups_type = PT_BLOCK_TYPE(pt_vertex_group, offsetof(pt_vertex_group, bone));
const pt_block_type pt_bindings_type =
    PT_BLOCK_TYPE(pt_binding, offsetof(pt_binding, mesh), offsetof(pt_binding, node),
                  offsetof(pt_binding, groups), offsetof(pt_binding, morph_weights));

void pt_surface_set_influences(pt_surface *surface, const int *starts, const pt_influence *influences)
{
    pt_block_release(surface->influence_starts);
    pt_block_release(surface->influences);
    surface->influence_starts = starts;
    surface->influences = influences;
}

pt_mesh_size pt_mesh_measure(const pt_mesh *mesh)
{
    pt_mesh_size size = {0};
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        size.vertices += pt_surface_vertex_count(&mesh->surfaces[i]);
        size.triangles += pt_surface_triangle_count(&mesh->surfaces[i]);
        size.morphs = pt_max(size.morphs, pt_count(mesh->surfaces[i].morphs));
    }
    return size;
}

/* Into `count` influences by rising group; a group named twice gets the sum. Returns the new count. */
static int insert_influence(pt_influence *sorted, int count, pt_influence added)
{
    int place = count;
    while (place > 0 && sorted[place - 1].group >= added.group) {
        place--;
    }
    if (place < count && sorted[place].group == added.group) {
        sorted[place].weight += added.weight;
        return count;
    }
    for (int i = count; i > place; i--) {
        sorted[i] = sorted[i - 1];
    }
    sorted[place] = added;
    return count + 1;
}

static int compare_influences(const void *a, const void *b)
{
    const pt_influence *first = a;
    const pt_influence *second = b;
    return first->group != second->group ? first->group - second->group
                                         : memcmp(&first->weight, &second->weight, sizeof first->weight);
}

int pt_influences_normalize(pt_influence *influences, int count)
{
    enum { LONG_ROW = 64 }; /* for which insertion alone would be slow */
    if (count > LONG_ROW) {
        qsort(influences, (size_t)count, sizeof *influences, compare_influences);
    }
    int kept = 0;
    float sum = 0;
    for (int i = 0; i < count; i++) {
        if (influences[i].weight > 0) {
            sum += influences[i].weight;
            kept = insert_influence(influences, kept, influences[i]);
        }
    }
    if (kept == 0 || !isfinite(sum)) {
        influences[0].weight = 1;
        return 1;
    }
    for (int i = 0; i < kept; i++) {
        influences[i].weight /= sum;
    }
    return kept;
}

pt_surface *pt_binding_edit_surfaces(pt_binding *binding)
{
    pt_mesh *mesh = pt_block_edit(binding->mesh);
    if (!mesh) {
        return NULL;
    }
    binding->mesh = mesh;
    pt_surface *surfaces = pt_block_resize(mesh->surfaces, &pt_surfaces_type, pt_count(mesh->surfaces));
    mesh->surfaces = surfaces ? surfaces : mesh->surfaces;
    return surfaces;
}
