/* The faces of an OBJ file become meshes, with one index for all of a vertex's attributes. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/limits.h"
#include "base/sort.h"
#include "io/common/triangulate.h"
#include "io/obj/obj_data.h"
#include "skin/packed_surface.h"

/* How many copies of a vertex are searched for a match, which keeps the time linear. */
enum { MOST_COPIES = 32 };

/* The runs of one mesh, or of one of its surfaces. */
typedef struct part {
    const pt_obj_face_group *runs;
    int run_count;
} part;

typedef struct vertex {
    int corner;    /* of the file, that gives its attributes; PT_OBJ_NONE until one does */
    int next_copy; /* of the same position, or PT_OBJ_NONE */
} vertex;

typedef struct builder {
    const pt_obj_data *obj;
    const pt_vec3 *normals;  /* one a corner */
    int *vertex_of_position; /* plus one, in the mesh at hand; else 0 */
    int total_vertices;

    /* Of the mesh at hand. */
    pt_arena arena;
    vertex *vertices;
    int vertex_count;
} builder;

static int compare_texts(pt_token a, pt_token b)
{
    return a.length != b.length || a.length == 0 ? a.length - b.length
                                                 : memcmp(a.text, b.text, (size_t)a.length);
}

static int compare_meshes(const pt_obj_face_group *a, const pt_obj_face_group *b)
{
    return a->object != b->object ? a->object - b->object : compare_texts(a->name, b->name);
}

static int compare_runs(const void *left, const void *right)
{
    const pt_obj_face_group *a = left;
    const pt_obj_face_group *b = right;
    const int order =
        compare_meshes(a, b) ? compare_meshes(a, b) : compare_texts(a->material_name, b->material_name);
    return order ? order : a->first - b->first;
}

static int compare_parts(const void *a, const void *b)
{
    return ((const part *)a)->runs->first - ((const part *)b)->runs->first;
}

/* In the order of their first faces. Returns how many. */
static int find_parts(const pt_obj_data *obj, part *parts)
{
    qsort(obj->runs, (size_t)obj->run_count, sizeof *obj->runs, compare_runs);
    int count = 0;
    for (int i = 0; i < obj->run_count; i++) {
        if (i == 0 || compare_meshes(&obj->runs[i - 1], &obj->runs[i]) != 0) {
            parts[count++] = (part){&obj->runs[i], 0};
        }
        parts[count - 1].run_count++;
    }
    qsort(parts, (size_t)count, sizeof *parts, compare_parts);
    return count;
}

/* Three of the file's corners for each triangle. NULL if memory runs out. */
static int *triangulate(const pt_obj_data *obj, const part *own, pt_arena *arena)
{
    int triangle_count = 0;
    int most_corners = 0;
    for (const pt_obj_face_group *run = own->runs; run < own->runs + own->run_count; run++) {
        for (int i = run->first; i < run->first + run->count; i++) {
            triangle_count += obj->faces[i].count - 2;
            most_corners = pt_max(most_corners, obj->faces[i].count);
        }
    }
    pt_polygon_corner *outline = pt_arena_allocate(arena, most_corners, sizeof *outline);
    int *indices = outline ? pt_block_create(&pt_ints_type, 3 * triangle_count) : NULL;
    int *next = indices;
    for (const pt_obj_face_group *run = own->runs; indices && run < own->runs + own->run_count; run++) {
        for (const pt_obj_face *face = obj->faces + run->first; face < obj->faces + run->first + run->count;
             face++) {
            for (int i = 0; i < face->count; i++) {
                outline[i].point = obj->positions[obj->corners[face->first + i].position];
            }
            pt_polygon_triangulate(outline, face->count, next);
            for (int i = 0; i < 3 * (face->count - 2); i++) {
                *next++ += face->first;
            }
        }
    }
    return indices;
}

/* Gives each position that the corners use a vertex, in the file's order. */
static bool number_positions(builder *build, const int *corners)
{
    int *used = pt_arena_allocate(&build->arena, pt_count(corners), sizeof *used);
    build->vertices = pt_arena_allocate(&build->arena, pt_count(corners), sizeof *build->vertices);
    if (!used || !build->vertices) {
        return false;
    }
    build->vertex_count = 0;
    for (int i = 0; i < pt_count(corners); i++) {
        const int position = build->obj->corners[corners[i]].position;
        if (!build->vertex_of_position[position]) {
            build->vertex_of_position[position] = 1;
            used[build->vertex_count++] = position;
        }
    }
    pt_sort_ints(used, (size_t)build->vertex_count);
    for (int i = 0; i < build->vertex_count; i++) {
        build->vertex_of_position[used[i]] = i + 1;
        build->vertices[i] = (vertex){PT_OBJ_NONE, PT_OBJ_NONE};
    }
    return true;
}

static const float *uv_of(const pt_obj_data *obj, int corner)
{
    static const float none[2] = {0, 0};
    return obj->corners[corner].uv == PT_OBJ_NONE ? none : obj->uvs + 2 * obj->corners[corner].uv;
}

static bool corners_match(const builder *build, int a, int b)
{
    const float *uv_a = uv_of(build->obj, a);
    const float *uv_b = uv_of(build->obj, b);
    return uv_a[0] == uv_b[0] && uv_a[1] == uv_b[1] && pt_vec3_equal(build->normals[a], build->normals[b]);
}

static int vertex_for(builder *build, int corner)
{
    vertex *vertices = build->vertices;
    const int first = build->vertex_of_position[build->obj->corners[corner].position] - 1;
    if (vertices[first].corner == PT_OBJ_NONE) {
        vertices[first].corner = corner;
    }
    int copy = first;
    for (int tried = 0; copy != PT_OBJ_NONE && tried < MOST_COPIES; tried++) {
        if (corners_match(build, vertices[copy].corner, corner)) {
            return copy;
        }
        copy = vertices[copy].next_copy;
    }
    vertices[build->vertex_count] = (vertex){corner, vertices[first].next_copy};
    vertices[first].next_copy = build->vertex_count;
    return build->vertex_count++;
}

static bool fill_attributes(const builder *build, pt_surface *surface)
{
    const pt_obj_data *obj = build->obj;
    bool has_uvs = false;
    for (int i = 0; i < build->vertex_count; i++) {
        has_uvs |= obj->corners[build->vertices[i].corner].uv != PT_OBJ_NONE;
    }
    float *positions = pt_block_create(&pt_floats_type, 3 * build->vertex_count);
    float *normals = pt_block_create(&pt_floats_type, 3 * build->vertex_count);
    float *uvs = has_uvs ? pt_block_create(&pt_floats_type, 2 * build->vertex_count) : NULL;
    float *colours = obj->colours ? pt_block_create(&pt_floats_type, 4 * build->vertex_count) : NULL;
    surface->positions = positions;
    surface->normals = normals;
    surface->uvs[0] = uvs;
    surface->colours = colours;
    if (!positions || !normals || (has_uvs && !uvs) || (obj->colours && !colours)) {
        return false;
    }
    for (int i = 0; i < build->vertex_count; i++) {
        const int corner = build->vertices[i].corner;
        const int position = obj->corners[corner].position;
        memcpy(positions + 3 * i, &obj->positions[position], sizeof(pt_vec3));
        memcpy(normals + 3 * i, &build->normals[corner], sizeof(pt_vec3));
        if (uvs) {
            memcpy(uvs + 2 * i, uv_of(obj, corner), 2 * sizeof *uvs);
        }
        if (colours) {
            memcpy(colours + 4 * i, &obj->colours[position], sizeof(pt_vec3));
            colours[4 * i + 3] = 1;
        }
    }
    return true;
}

static bool fill_weights(const builder *build, pt_surface *surface)
{
    const pt_weight_rows *given = build->obj->weights;
    pt_weight_rows rows = {0};
    bool good = true;
    for (int i = 0; good && i < build->vertex_count; i++) {
        const int position = build->obj->corners[build->vertices[i].corner].position;
        for (int k = given->starts[position]; good && k < given->starts[position + 1]; k++) {
            good = pt_weight_rows_add(&rows, given->influences[k].group, given->influences[k].weight);
        }
        good = good && pt_weight_rows_end(&rows);
    }
    surface->influence_starts = rows.starts;
    surface->influences = rows.influences;
    return good;
}

static pt_status build_surface(builder *build, const part *own, pt_surface *surface, pt_error *error)
{
    pt_arena_reset(&build->arena);
    int *indices = triangulate(build->obj, own, &build->arena);
    surface->indices = indices;
    surface->material = pt_block_retain(own->runs->material);
    if (!indices || !number_positions(build, indices)) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(indices); i++) {
        indices[i] = vertex_for(build, indices[i]);
    }
    for (int i = 0; i < build->vertex_count; i++) {
        build->vertex_of_position[build->obj->corners[build->vertices[i].corner].position] = 0;
    }
    build->total_vertices += build->vertex_count;
    if (build->total_vertices > PT_MAX_VERTICES) {
        return pt_fail(error, PT_BAD_INPUT,
                       "split at creases and seams, the vertices are past the limit of %d", PT_MAX_VERTICES);
    }
    return fill_attributes(build, surface) && (!build->obj->weights || fill_weights(build, surface))
               ? pt_surface_pack(surface, error)
               : pt_fail_memory(error);
}

static pt_status build_mesh(builder *build, const part *own, pt_model_builder *kit, pt_error *error)
{
    const pt_token name = own->runs->name;
    pt_mesh *mesh =
        pt_model_builder_add_mesh(kit, name.length ? pt_token_name(name) : pt_block_from_text("mesh"));
    pt_status status = mesh ? PT_OK : pt_fail_memory(error);
    for (int first = 0, end = 0; status == PT_OK && first < own->run_count; first = end) {
        while (end < own->run_count &&
               compare_texts(own->runs[end].material_name, own->runs[first].material_name) == 0) {
            end++;
        }
        pt_surface *surfaces =
            pt_block_resize(mesh->surfaces, &pt_surfaces_type, pt_count(mesh->surfaces) + 1);
        mesh->surfaces = surfaces ? surfaces : mesh->surfaces;
        status = surfaces ? build_surface(build, &(part){own->runs + first, end - first},
                                          &surfaces[pt_count(surfaces) - 1], error)
                          : pt_fail_memory(error);
    }
    return status;
}

pt_status pt_obj_build(const pt_obj_data *obj, pt_model_builder *kit, pt_error *error)
{
    pt_vec3 *normals = pt_obj_corner_normals(obj);
    part *parts = calloc((size_t)obj->run_count, sizeof *parts);
    builder build = {.obj = obj,
                     .normals = normals,
                     .vertex_of_position = calloc((size_t)obj->position_count, sizeof(int))};
    pt_status status = normals && parts && build.vertex_of_position ? PT_OK : pt_fail_memory(error);
    const int count = status == PT_OK ? find_parts(obj, parts) : 0;
    for (int i = 0; status == PT_OK && i < count; i++) {
        status = build_mesh(&build, &parts[i], kit, error);
    }
    pt_arena_release(&build.arena);
    free(build.vertex_of_position);
    free(parts);
    free(normals);
    return status;
}
