/* The faces of an OBJ file become meshes, with one index for all of a vertex's attributes. */
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/limits.h"
#include "base/sort.h"
#include "io/common/triangulate.h"
#include "io/obj/obj_data.h"

/* How many copies of a vertex are searched for a match, which keeps the time linear. */
enum { MAX_COPIES = 32 };

/* The face groups of one mesh, or of one of its surfaces. */
typedef struct group_range {
    const pt_obj_face_group *groups;
    int group_count;
} group_range;

typedef struct obj_vertex {
    int corner;    /* the file's corner that gives the attributes; PT_OBJ_NONE until one does */
    int next_copy; /* of the same position, or PT_OBJ_NONE */
} obj_vertex;

typedef struct obj_mesh_builder {
    const pt_obj_data *obj;
    const pt_vec3 *normals;  /* one a corner */
    int *vertex_of_position; /* plus one, in the current mesh; else 0 */
    int total_vertices;

    /* The current mesh. */
    pt_arena arena;
    obj_vertex *vertices;
    int vertex_count;
} obj_mesh_builder;

static int compare_texts(pt_token a, pt_token b)
{
    return a.length != b.length || a.length == 0 ? a.length - b.length
                                                 : memcmp(a.text, b.text, (size_t)a.length);
}

static int compare_meshes(const pt_obj_face_group *a, const pt_obj_face_group *b)
{
    return a->object != b->object ? a->object - b->object : compare_texts(a->name, b->name);
}

static int compare_groups(const void *left, const void *right)
{
    const pt_obj_face_group *a = left;
    const pt_obj_face_group *b = right;
    const int order =
        compare_meshes(a, b) ? compare_meshes(a, b) : compare_texts(a->material_name, b->material_name);
    return order ? order : a->first - b->first;
}

static int compare_ranges(const void *a, const void *b)
{
    return ((const group_range *)a)->groups->first - ((const group_range *)b)->groups->first;
}

/* Lists the meshes in the order of their first faces, and returns how many. */
static int find_meshes(const pt_obj_data *obj, group_range *meshes)
{
    qsort(obj->groups, (size_t)obj->group_count, sizeof *obj->groups, compare_groups);
    int count = 0;
    for (int i = 0; i < obj->group_count; i++) {
        if (i == 0 || compare_meshes(&obj->groups[i - 1], &obj->groups[i]) != 0) {
            meshes[count++] = (group_range){&obj->groups[i], 0};
        }
        meshes[count - 1].group_count++;
    }
    qsort(meshes, (size_t)count, sizeof *meshes, compare_ranges);
    return count;
}

/* Three of the file's corners for each triangle. NULL if memory runs out. */
static int *triangulate(const pt_obj_data *obj, const group_range *range, pt_arena *arena)
{
    int triangle_count = 0;
    int max_corners = 0;
    for (const pt_obj_face_group *group = range->groups; group < range->groups + range->group_count;
         group++) {
        for (int i = group->first; i < group->first + group->count; i++) {
            triangle_count += obj->faces[i].count - 2;
            max_corners = pt_max(max_corners, obj->faces[i].count);
        }
    }
    pt_polygon_corner *outline = pt_arena_allocate(arena, max_corners, sizeof *outline);
    int *indices = outline ? pt_block_create(&pt_ints_type, 3 * triangle_count) : NULL;
    int *next = indices;
    for (const pt_obj_face_group *group = range->groups;
         indices && group < range->groups + range->group_count; group++) {
        for (const pt_obj_face *face = obj->faces + group->first;
             face < obj->faces + group->first + group->count; face++) {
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
static bool number_positions(obj_mesh_builder *builder, const int *corners)
{
    int *used = pt_arena_allocate(&builder->arena, pt_count(corners), sizeof *used);
    builder->vertices = pt_arena_allocate(&builder->arena, pt_count(corners), sizeof *builder->vertices);
    if (!used || !builder->vertices) {
        return false;
    }
    builder->vertex_count = 0;
    for (int i = 0; i < pt_count(corners); i++) {
        const int position = builder->obj->corners[corners[i]].position;
        if (!builder->vertex_of_position[position]) {
            builder->vertex_of_position[position] = 1;
            used[builder->vertex_count++] = position;
        }
    }
    pt_sort_ints(used, (size_t)builder->vertex_count);
    for (int i = 0; i < builder->vertex_count; i++) {
        builder->vertex_of_position[used[i]] = i + 1;
        builder->vertices[i] = (obj_vertex){PT_OBJ_NONE, PT_OBJ_NONE};
    }
    return true;
}

static const float *uv_of(const pt_obj_data *obj, int corner)
{
    static const float none[2] = {0, 0};
    return obj->corners[corner].uv == PT_OBJ_NONE ? none : obj->uvs + 2 * obj->corners[corner].uv;
}

static bool corners_match(const obj_mesh_builder *builder, int a, int b)
{
    const float *uv_a = uv_of(builder->obj, a);
    const float *uv_b = uv_of(builder->obj, b);
    return uv_a[0] == uv_b[0] && uv_a[1] == uv_b[1] &&
           pt_vec3_equal(builder->normals[a], builder->normals[b]);
}

static int vertex_for(obj_mesh_builder *builder, int corner)
{
    obj_vertex *vertices = builder->vertices;
    const int first = builder->vertex_of_position[builder->obj->corners[corner].position] - 1;
    if (vertices[first].corner == PT_OBJ_NONE) {
        vertices[first].corner = corner;
    }
    int copy = first;
    for (int tried = 0; copy != PT_OBJ_NONE && tried < MAX_COPIES; tried++) {
        if (corners_match(builder, vertices[copy].corner, corner)) {
            return copy;
        }
        copy = vertices[copy].next_copy;
    }
    vertices[builder->vertex_count] = (obj_vertex){corner, vertices[first].next_copy};
    vertices[first].next_copy = builder->vertex_count;
    return builder->vertex_count++;
}

static bool fill_attributes(const obj_mesh_builder *builder, pt_surface *surface)
{
    const pt_obj_data *obj = builder->obj;
    bool has_uvs = false;
    for (int i = 0; i < builder->vertex_count; i++) {
        has_uvs |= obj->corners[builder->vertices[i].corner].uv != PT_OBJ_NONE;
    }
    float *positions = pt_block_create(&pt_floats_type, 3 * builder->vertex_count);
    float *normals = pt_block_create(&pt_floats_type, 3 * builder->vertex_count);
    float *uvs = has_uvs ? pt_block_create(&pt_floats_type, 2 * builder->vertex_count) : NULL;
    float *colours = obj->colours ? pt_block_create(&pt_floats_type, 4 * builder->vertex_count) : NULL;
    surface->positions = positions;
    surface->normals = normals;
    surface->uvs[0] = uvs;
    surface->colours = colours;
    if (!positions || !normals || (has_uvs && !uvs) || (obj->colours && !colours)) {
        return false;
    }
    for (int i = 0; i < builder->vertex_count; i++) {
        const int corner = builder->vertices[i].corner;
        const int position = obj->corners[corner].position;
        memcpy(positions + 3 * i, &obj->positions[position], sizeof(pt_vec3));
        memcpy(normals + 3 * i, &builder->normals[corner], sizeof(pt_vec3));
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

static bool fill_weights(const obj_mesh_builder *builder, pt_surface *surface)
{
    const pt_weight_rows *given = builder->obj->weights;
    pt_weight_rows rows = {0};
    bool good = true;
    for (int i = 0; good && i < builder->vertex_count; i++) {
        const int position = builder->obj->corners[builder->vertices[i].corner].position;
        for (int k = given->starts[position]; good && k < given->starts[position + 1]; k++) {
            good = pt_weight_rows_add(&rows, given->influences[k].group, given->influences[k].weight);
        }
        good = good && pt_weight_rows_end(&rows);
    }
    surface->influence_starts = rows.starts;
    surface->influences = rows.influences;
    return good;
}

static pt_status build_surface(obj_mesh_builder *builder, const group_range *range, pt_surface *surface,
                               pt_error *error)
{
    pt_arena_reset(&builder->arena);
    int *indices = triangulate(builder->obj, range, &builder->arena);
    surface->indices = indices;
    surface->material = pt_block_retain(range->groups->material);
    if (!indices || !number_positions(builder, indices)) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(indices); i++) {
        indices[i] = vertex_for(builder, indices[i]);
    }
    for (int i = 0; i < builder->vertex_count; i++) {
        builder->vertex_of_position[builder->obj->corners[builder->vertices[i].corner].position] = 0;
    }
    builder->total_vertices += builder->vertex_count;
    if (builder->total_vertices > PT_MAX_VERTICES) {
        return pt_fail(error, PT_BAD_INPUT,
                       "split at creases and seams, the vertices are past the limit of %d", PT_MAX_VERTICES);
    }
    return fill_attributes(builder, surface) && (!builder->obj->weights || fill_weights(builder, surface))
               ? PT_OK
               : pt_fail_memory(error);
}

static pt_status build_mesh(obj_mesh_builder *builder, const group_range *range,
                            pt_model_builder *model_builder, pt_error *error)
{
    const pt_token name = range->groups->name;
    pt_mesh *mesh = pt_model_builder_add_mesh(model_builder,
                                              name.length ? pt_token_name(name) : pt_block_from_text("mesh"));
    pt_status status = mesh ? PT_OK : pt_fail_memory(error);
    for (int first = 0, end = 0; status == PT_OK && first < range->group_count; first = end) {
        while (end < range->group_count &&
               compare_texts(range->groups[end].material_name, range->groups[first].material_name) == 0) {
            end++;
        }
        pt_surface *surfaces =
            pt_block_resize(mesh->surfaces, &pt_surfaces_type, pt_count(mesh->surfaces) + 1);
        mesh->surfaces = surfaces ? surfaces : mesh->surfaces;
        status = surfaces ? build_surface(builder, &(group_range){range->groups + first, end - first},
                                          &surfaces[pt_count(surfaces) - 1], error)
                          : pt_fail_memory(error);
    }
    return status;
}

pt_status pt_obj_build(const pt_obj_data *obj, pt_model_builder *model_builder, pt_error *error)
{
    pt_vec3 *normals = pt_obj_corner_normals(obj);
    group_range *meshes = calloc((size_t)obj->group_count, sizeof *meshes);
    obj_mesh_builder builder = {.obj = obj,
                                .normals = normals,
                                .vertex_of_position = calloc((size_t)obj->position_count, sizeof(int))};
    pt_status status = normals && meshes && builder.vertex_of_position ? PT_OK : pt_fail_memory(error);
    const int count = status == PT_OK ? find_meshes(obj, meshes) : 0;
    for (int i = 0; status == PT_OK && i < count; i++) {
        status = build_mesh(&builder, &meshes[i], model_builder, error);
    }
    pt_arena_release(&builder.arena);
    free(builder.vertex_of_position);
    free(meshes);
    free(normals);
    return status;
}
