/* Polygons into a surface. Corners become one vertex only if they are the same point with the same
 * attributes, so points that merely touch keep their own weights. */
#include "base/hash.h"
#include "base/hash_table.h"
#include "io/common/triangulate.h"
#include "io/fbx/geometry.h"

/* It has no padding, so that its bytes can be hashed and compared. */
typedef struct vertex {
    int point;
    float normal[3], uvs[PT_UV_SETS][2], colour[3];
} vertex;

typedef struct builder {
    pt_fbx_reader *reader;
    const pt_fbx_geometry *geometry;
    const pt_fbx_attribute *uvs[PT_UV_SETS], *colours; /* NULL for those that are not kept */
    vertex *vertices;
    int vertex_count;
    pt_hash_table table; /* of all vertices but each point's first */
    int *indices, index_count;

    /* For one polygon. */
    pt_polygon_corner *outline;
    int *corner_vertices;
} builder;

static pt_vec3 vec3_at(const float *values, int index)
{
    return (pt_vec3){values[3 * index], values[3 * index + 1], values[3 * index + 2]};
}

static void store_vec3(float *values, int index, pt_vec3 v)
{
    memcpy(values + 3 * index, &v, sizeof v);
}

/* What is missing or not finite stays zero. */
static void read_value(const builder *build, const pt_fbx_attribute *attribute, const pt_fbx_polygon *polygon,
                       int corner, float *value)
{
    const int index = attribute ? pt_fbx_attribute_index(build->geometry, attribute, polygon, corner) : -1;
    if (index >= 0 && index < attribute->values.count / attribute->width) {
        for (int i = 0; i < pt_min(attribute->width, 3); i++) {
            const float number = attribute->values.values[index * attribute->width + i];
            value[i] = isfinite(number) && number != 0 ? number : 0;
        }
    }
}

/* Most points have one vertex, and looking there first keeps a large mesh in the cache. What an earlier
 * surface left among the first vertices does not lead back to its point. */
static int find_or_add(builder *build, const vertex *own)
{
    int *first = &build->geometry->first_vertices[own->point];
    if (*first >= build->vertex_count || build->vertices[*first].point != own->point) {
        *first = build->vertex_count++;
        build->vertices[*first] = *own;
    }
    if (memcmp(&build->vertices[*first], own, sizeof *own) == 0) {
        return *first;
    }
    const uint64_t hash = pt_hash_words(own, sizeof *own);
    pt_hash_search search = pt_hash_table_search(&build->table, hash);
    while (pt_hash_search_next(&search)) {
        if (memcmp(&build->vertices[search.index], own, sizeof *own) == 0) {
            return search.index;
        }
    }
    (void)pt_fbx_check_memory(build->reader->file,
                              pt_hash_table_add(&build->table, hash, build->vertex_count));
    build->vertices[build->vertex_count] = *own;
    return build->vertex_count++;
}

static int vertex_of(builder *build, const pt_fbx_polygon *polygon, int corner)
{
    vertex own = {.point = pt_fbx_corner_point(build->geometry, corner)};
    read_value(build, &build->geometry->normals, polygon, corner, own.normal);
    read_value(build, build->colours, polygon, corner, own.colour);
    for (int set = 0; set < PT_UV_SETS; set++) {
        read_value(build, build->uvs[set], polygon, corner, own.uvs[set]);
    }
    return find_or_add(build, &own);
}

static void add_polygon(builder *build, const pt_fbx_polygon *polygon)
{
    int *triangles = build->indices + build->index_count;
    const int index_count = 3 * (polygon->corner_count - 2);
    for (int i = 0; i < polygon->corner_count; i++) {
        const int index = vertex_of(build, polygon, polygon->first_corner + i);
        build->corner_vertices[i] = index;
        build->outline[i].point = vec3_at(build->geometry->points.values, build->vertices[index].point);
    }
    pt_polygon_triangulate(build->outline, polygon->corner_count, triangles);
    for (int i = 0; i < index_count; i++) {
        triangles[i] = build->corner_vertices[triangles[i]];
    }
    build->index_count += index_count;
}

static pt_status weld(builder *build, const pt_fbx_polygon *polygons, int count, pt_surface *surface)
{
    pt_fbx_file *file = build->reader->file;
    pt_arena *arena = &build->reader->scratch;
    int corners = 0;
    int largest = 0;
    for (int i = 0; i < count; i++) {
        corners += polygons[i].corner_count;
        largest = pt_max(largest, polygons[i].corner_count);
    }
    build->outline = pt_fbx_allocate(file, arena, largest, sizeof *build->outline);
    build->corner_vertices = pt_fbx_allocate(file, arena, largest, sizeof(int));
    build->vertices = pt_arena_allocate(arena, corners, sizeof(vertex));
    surface->indices = build->indices = pt_block_create(&pt_ints_type, 3 * (corners - 2 * count));
    if (pt_fbx_check_memory(file, build->vertices && build->indices) != PT_OK) {
        return file->error->status;
    }
    for (int i = 0; i < count; i++) {
        add_polygon(build, &polygons[i]);
    }
    pt_hash_table_release(&build->table);
    for (int i = 0; pt_affine_is_mirrored(&build->geometry->matrix) && i < build->index_count; i += 3) {
        const int second = build->indices[i + 1];
        build->indices[i + 1] = build->indices[i + 2];
        build->indices[i + 2] = second;
    }
    return PT_OK;
}

/* NULL on failure, and if it is not wanted. */
static float *create_floats(const builder *build, bool is_wanted, int width)
{
    pt_fbx_file *file = build->reader->file;
    if (!is_wanted || pt_fbx_charge_budget(file, (int64_t)width * build->vertex_count) != PT_OK) {
        return NULL;
    }
    float *values = pt_block_create(&pt_floats_type, width * build->vertex_count);
    pt_fbx_check_memory(file, values != NULL);
    return values;
}

/* The inverse transpose, up to a positive factor. */
static pt_affine normal_matrix(const pt_affine *m)
{
    const pt_affine cofactors = {pt_vec3_cross(m->y, m->z), pt_vec3_cross(m->z, m->x),
                                 .z = pt_vec3_cross(m->x, m->y)};
    const float longest = pt_maxf(pt_vec3_length(cofactors.x),
                                  pt_maxf(pt_vec3_length(cofactors.y), pt_vec3_length(cofactors.z)));
    const float factor = (pt_affine_is_mirrored(m) ? -1.0F : 1.0F) / longest;
    if (!isfinite(factor) || factor == 0) {
        return PT_AFFINE_IDENTITY;
    }
    return (pt_affine){pt_vec3_scale(cofactors.x, factor), pt_vec3_scale(cofactors.y, factor),
                       .z = pt_vec3_scale(cofactors.z, factor)};
}

static void fill_shape(const builder *build, pt_surface *surface)
{
    const pt_fbx_geometry *geometry = build->geometry;
    const pt_affine turn = normal_matrix(&geometry->matrix);
    float *positions = create_floats(build, true, 3);
    float *normals = create_floats(build, geometry->normals.values.count > 0, 3);
    for (int i = 0; positions && i < build->vertex_count; i++) {
        const pt_vec3 point =
            pt_affine_point(&geometry->matrix, vec3_at(geometry->points.values, build->vertices[i].point));
        if (!pt_vec3_is_finite(point)) {
            pt_fbx_fail(build->reader->file, "a mesh is too large to work with");
        }
        store_vec3(positions, i, point);
    }
    for (int i = 0; normals && i < build->vertex_count; i++) {
        const pt_vec3 normal = pt_vec3_normalize(vec3_at(build->vertices[i].normal, 0));
        store_vec3(normals, i, pt_vec3_normalize(pt_affine_direction(&turn, normal)));
    }
    surface->positions = positions;
    surface->normals = normals;
}

static void fill_paint(const builder *build, pt_surface *surface)
{
    for (int set = 0; set < PT_UV_SETS; set++) {
        float *uvs = create_floats(build, build->uvs[set] != NULL, 2);
        for (int i = 0; uvs && i < build->vertex_count; i++) {
            uvs[2 * i] = build->vertices[i].uvs[set][0];
            uvs[2 * i + 1] = 1 - build->vertices[i].uvs[set][1];
        }
        surface->uvs[set] = uvs;
    }
    float *colours = create_floats(build, build->colours != NULL, 4);
    for (int i = 0; colours && i < build->vertex_count; i++) {
        memcpy(colours + 4 * i, build->vertices[i].colour, sizeof build->vertices[i].colour);
    }
    pt_classic_decode_colours(colours, pt_count(colours));
    surface->colours = colours;
}

static void fill_influences(const builder *build, pt_surface *surface)
{
    pt_fbx_file *file = build->reader->file;
    const int *from = build->geometry->influence_starts;
    int64_t total = 0;
    for (int i = 0; i < build->vertex_count; i++) {
        total += from[build->vertices[i].point + 1] - from[build->vertices[i].point];
    }
    if (total >= INT32_MAX / 2) {
        pt_fbx_fail(file, "a skin is past the limit of %d weights", INT32_MAX / 2);
    }
    if (pt_fbx_charge_budget(file, total) != PT_OK) {
        return;
    }
    int *starts = pt_block_create(&pt_ints_type, build->vertex_count + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, (int)total);
    for (int i = 0; starts && influences && i < build->vertex_count; i++) {
        const int *own = from + build->vertices[i].point;
        memcpy(influences + starts[i], build->geometry->influences + own[0],
               (size_t)(own[1] - own[0]) * sizeof *influences);
        starts[i + 1] = starts[i] + own[1] - own[0];
    }
    pt_fbx_check_memory(file, starts && influences);
    pt_surface_set_influences(surface, starts, influences);
}

/* Each point's vertices, as lists of indices plus one. */
typedef struct point_vertices {
    int *first, *next;
} point_vertices;

/* NULL if the offsets leave this surface alone. */
static const float *spread_offsets(const builder *build, point_vertices lists, pt_fbx_ints points,
                                   pt_fbx_floats offsets, const pt_affine *matrix)
{
    const int count = pt_min(points.count, offsets.count / 3);
    float *values = NULL;
    for (int i = 0; i < count && pt_fbx_charge_budget(build->reader->file, 1) == PT_OK; i++) {
        const int point = points.values[i];
        const pt_vec3 offset = pt_affine_direction(matrix, vec3_at(offsets.values, i));
        if (point < 0 || point >= build->geometry->point_count || !lists.first[point] ||
            !pt_vec3_is_finite(offset) || pt_vec3_equal(offset, (pt_vec3){0, 0, 0})) {
            continue;
        }
        values = values ? values : create_floats(build, true, 3);
        for (int own = lists.first[point]; values && own; own = lists.next[own - 1]) {
            store_vec3(values, own - 1, offset);
        }
    }
    return values;
}

static void fill_morphs(const builder *build, pt_surface *surface)
{
    pt_fbx_file *file = build->reader->file;
    const pt_fbx_geometry *geometry = build->geometry;
    if (pt_fbx_charge_budget(file, (int64_t)geometry->point_count + 4 * geometry->shape_count) != PT_OK) {
        return;
    }
    const point_vertices lists = {
        pt_fbx_allocate(file, &build->reader->scratch, geometry->point_count, sizeof(int)),
        pt_fbx_allocate(file, &build->reader->scratch, build->vertex_count, sizeof(int))};
    pt_morph *morphs = pt_block_create(&pt_morphs_type, geometry->shape_count);
    surface->morphs = morphs;
    if (pt_fbx_check_memory(file, morphs != NULL) != PT_OK || !lists.first || !lists.next) {
        return;
    }
    for (int i = 0; i < build->vertex_count; i++) {
        lists.next[i] = lists.first[build->vertices[i].point];
        lists.first[build->vertices[i].point] = i + 1;
    }
    const pt_affine turn = normal_matrix(&geometry->matrix);
    for (int i = 0; i < geometry->shape_count; i++) {
        const pt_fbx_shape *shape = &geometry->shapes[i];
        morphs[i].positions = spread_offsets(build, lists, shape->points, shape->offsets, &geometry->matrix);
        morphs[i].normals =
            surface->normals ? spread_offsets(build, lists, shape->points, shape->normals, &turn) : NULL;
        pt_fbx_check_memory(file, pt_morph_make_sparse(&morphs[i]));
    }
}

/* The set that the material names comes first. */
static void choose_uvs(builder *build, pt_token name)
{
    const pt_fbx_attribute *sets = build->geometry->uvs;
    int main_set = 0;
    for (int set = PT_FBX_MAX_UV_SETS - 1; set >= 0; set--) {
        main_set = name.length > 0 && pt_fbx_compare(sets[set].name, name) == 0 ? set : main_set;
    }
    const pt_fbx_attribute *chosen[PT_UV_SETS] = {&sets[main_set], &sets[main_set == 0]};
    for (int set = 0; set < PT_UV_SETS; set++) {
        build->uvs[set] = chosen[set]->values.count > 0 ? chosen[set] : NULL;
    }
}

void pt_fbx_make_surface(pt_fbx_reader *reader, const pt_fbx_geometry *geometry,
                         const pt_fbx_polygon *polygons, int polygon_count, pt_token uv_set,
                         pt_surface *surface)
{
    const pt_fbx_floats colours = geometry->colours.values;
    const bool is_painted = pt_classic_takes_vertex_colours(surface->material) &&
                            pt_classic_has_visible_colours(colours.values, colours.count);
    builder build = {reader, geometry, .colours = is_painted ? &geometry->colours : NULL};
    choose_uvs(&build, uv_set);
    if (weld(&build, polygons, polygon_count, surface) != PT_OK) {
        return;
    }
    fill_shape(&build, surface);
    fill_paint(&build, surface);
    if (geometry->influences) {
        fill_influences(&build, surface);
    }
    if (geometry->shape_count > 0) {
        fill_morphs(&build, surface);
    }
}
