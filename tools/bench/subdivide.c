#include "subdivide.h"

#include <string.h>

#include "base/arena.h"

/* A new vertex lies halfway between two old ones, which may be the same. */
typedef struct midpoint {
    int low, high;
    int next; /* another with the same `low`, or -1 */
} midpoint;

/* New vertices are numbered as triangles first use them, which keeps neighbours near each other in memory. */
typedef struct splitter {
    midpoint *vertices;
    int count;
    int *newest; /* by old vertex: the start of its list */
} splitter;

static int between(splitter *split, int a, int b)
{
    const int low = pt_min(a, b);
    const int high = pt_max(a, b);
    for (int i = split->newest[low]; i >= 0; i = split->vertices[i].next) {
        if (split->vertices[i].high == high) {
            return i;
        }
    }
    split->vertices[split->count] = (midpoint){low, high, split->newest[low]};
    split->newest[low] = split->count;
    return split->count++;
}

static bool split_triangles(splitter *split, pt_surface *surface)
{
    static const int pattern[12][2] = {{0, 0}, {0, 1}, {0, 2}, {0, 1}, {1, 2}, {0, 2},
                                       {0, 1}, {1, 1}, {1, 2}, {0, 2}, {1, 2}, {2, 2}};
    int *indices = pt_block_create(&pt_ints_type, 4 * pt_count(surface->indices));
    for (int i = 0; i < pt_count(indices); i++) {
        const int *old = surface->indices + i / 12 * 3;
        indices[i] = between(split, old[pattern[i % 12][0]], old[pattern[i % 12][1]]);
    }
    pt_block_release(surface->indices);
    surface->indices = indices;
    return indices != NULL;
}

static bool split_attribute(const splitter *split, const float **attribute, int width)
{
    const float *old = *attribute;
    if (!old) {
        return true;
    }
    float *values = pt_block_create(&pt_floats_type, split->count * width);
    for (int i = 0; i < pt_count(values); i++) {
        const midpoint *vertex = &split->vertices[i / width];
        values[i] = (old[vertex->low * width + i % width] + old[vertex->high * width + i % width]) / 2;
    }
    pt_block_release(old);
    *attribute = values;
    return values != NULL;
}

/* Returns how many the vertex has, and copies them if there is a place for them. */
static int copy_influences(const pt_surface *surface, int vertex, pt_influence *to)
{
    const int start = surface->influence_starts[vertex];
    const int count = surface->influence_starts[vertex + 1] - start;
    if (to) {
        memcpy(to, surface->influences + start, (size_t)count * sizeof *to);
    }
    return count;
}

static bool split_influences(const splitter *split, pt_surface *surface)
{
    if (!surface->influences) {
        return true;
    }
    int most = 0;
    for (int i = 0; i < split->count; i++) {
        most += copy_influences(surface, split->vertices[i].low, NULL) +
                copy_influences(surface, split->vertices[i].high, NULL);
    }
    int *starts = pt_block_create(&pt_ints_type, split->count + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, most);
    for (int i = 0; starts && influences && i < split->count; i++) {
        pt_influence *own = influences + starts[i];
        int count = copy_influences(surface, split->vertices[i].low, own);
        count += copy_influences(surface, split->vertices[i].high, own + count);
        starts[i + 1] = starts[i] + pt_influences_normalize(own, count);
    }
    pt_block_release(surface->influence_starts);
    pt_block_release(surface->influences);
    surface->influence_starts = starts;
    surface->influences = influences;
    return starts && influences;
}

static pt_status split_surface(pt_surface *surface, pt_error *error)
{
    pt_arena arena = {0};
    const int old_count = pt_surface_vertex_count(surface);
    splitter split = {
        .vertices = pt_arena_allocate(&arena, old_count + pt_count(surface->indices), sizeof(midpoint)),
        .newest = pt_arena_allocate(&arena, old_count, sizeof(int)),
    };
    for (int i = 0; split.newest && i < old_count; i++) {
        split.newest[i] = -1;
    }
    pt_block_release(surface->morphs);
    surface->morphs = NULL;
    const bool complete =
        split.vertices && split.newest && split_triangles(&split, surface) &&
        split_attribute(&split, &surface->positions, 3) && split_attribute(&split, &surface->normals, 3) &&
        split_attribute(&split, &surface->uvs[0], 2) && split_attribute(&split, &surface->uvs[1], 2) &&
        split_attribute(&split, &surface->colours, 4) && split_influences(&split, surface);
    pt_arena_release(&arena);
    return complete ? PT_OK : pt_fail_memory(error);
}

static pt_status split_binding(pt_binding *binding, pt_error *error)
{
    pt_mesh *mesh = pt_block_edit(binding->mesh);
    if (!mesh) {
        return pt_fail_memory(error);
    }
    binding->mesh = mesh;
    pt_surface *surfaces = pt_block_resize(mesh->surfaces, &pt_surfaces_type, pt_count(mesh->surfaces));
    if (!surfaces) {
        return pt_fail_memory(error);
    }
    mesh->surfaces = surfaces;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(surfaces); i++) {
        status = split_surface(&surfaces[i], error);
    }
    return status;
}

pt_status subdivide(const pt_document **document, pt_error *error)
{
    pt_object *object = pt_document_edit_object(document, 0);
    pt_binding *bindings =
        object ? pt_block_resize(object->bindings, &pt_bindings_type, pt_count(object->bindings)) : NULL;
    if (!bindings) {
        return pt_fail_memory(error);
    }
    object->bindings = bindings;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(bindings); i++) {
        status = split_binding(&bindings[i], error);
    }
    return status;
}
