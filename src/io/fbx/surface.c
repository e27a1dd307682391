/* Converts polygons to a surface. Corners become one vertex only if they are the same point with the same
 * attributes, so points that merely touch keep their own weights. */
#include "base/hash.h"
#include "base/hash_table.h"
#include "io/common/triangulate.h"
#include "io/fbx/geometry.h"

/* The struct has no padding, so that its bytes can be hashed and compared. */
typedef struct fbx_vertex {
    int point;
    float normal[3], uvs[PT_UV_SETS][2], colour[3];
} fbx_vertex;

typedef struct fbx_surface_builder {
    pt_fbx_reader *reader;
    const pt_fbx_geometry *geometry;
    const pt_fbx_attribute *uvs[PT_UV_SETS], *colours; /* NULL for an attribute that is not kept */
    fbx_vertex *vertices;
    int vertex_count;
    pt_hash_table table; /* of all vertices but each point's first */
    int *indices, index_count;

    /* Scratch for one polygon. */
    pt_polygon_corner *outline;
    int *corner_vertices;
} fbx_surface_builder;

static pt_vec3 vec3_at(const float *values, int index)
{
    return (pt_vec3){values[3 * index], values[3 * index + 1], values[3 * index + 2]};
}

static void store_vec3(float *values, int index, pt_vec3 v)
{
    memcpy(values + 3 * index, &v, sizeof v);
}

/* A component that is missing or not finite stays zero. */
static void read_value(const fbx_surface_builder *builder, const pt_fbx_attribute *attribute,
                       const pt_fbx_polygon *polygon, int corner, float *value)
{
    const int index = attribute ? pt_fbx_attribute_index(builder->geometry, attribute, polygon, corner) : -1;
    if (index >= 0 && index < attribute->values.count / attribute->width) {
        for (int i = 0; i < pt_min(attribute->width, 3); i++) {
            const float number = attribute->values.values[index * attribute->width + i];
            value[i] = isfinite(number) && number != 0 ? number : 0;
        }
    }
}

/* Most points have one vertex, and looking there first keeps a large mesh in the cache. An entry of
 * first_vertices that an earlier surface left is recognised by its wrong point. */
static int find_or_add(fbx_surface_builder *builder, const fbx_vertex *own)
{
    int *first = &builder->geometry->first_vertices[own->point];
    if (*first >= builder->vertex_count || builder->vertices[*first].point != own->point) {
        *first = builder->vertex_count++;
        builder->vertices[*first] = *own;
    }
    if (memcmp(&builder->vertices[*first], own, sizeof *own) == 0) {
        return *first;
    }
    const uint64_t hash = pt_hash_words(own, sizeof *own);
    pt_hash_search search = pt_hash_table_search(&builder->table, hash);
    while (pt_hash_search_next(&search)) {
        if (memcmp(&builder->vertices[search.index], own, sizeof *own) == 0) {
            return search.index;
        }
    }
    (void)pt_fbx_check_memory(builder->reader->file,
                              pt_hash_table_add(&builder->table, hash, builder->vertex_count));
    builder->vertices[builder->vertex_count] = *own;
    return builder->vertex_count++;
}

static int vertex_of(fbx_surface_builder *builder, const pt_fbx_polygon *polygon, int corner)
{
    fbx_vertex own = {.point = pt_fbx_corner_point(builder->geometry, corner)};
    read_value(builder, &builder->geometry->normals, polygon, corner, own.normal);
    read_value(builder, builder->colours, polygon, corner, own.colour);
    for (int set = 0; set < PT_UV_SETS; set++) {
        read_value(builder, builder->uvs[set], polygon, corner, own.uvs[set]);
    }
    return find_or_add(builder, &own);
}

static void add_polygon(fbx_surface_builder *builder, const pt_fbx_polygon *polygon)
{
    int *triangles = builder->indices + builder->index_count;
    const int index_count = 3 * (polygon->corner_count - 2);
    for (int i = 0; i < polygon->corner_count; i++) {
        const int index = vertex_of(builder, polygon, polygon->first_corner + i);
        builder->corner_vertices[i] = index;
        builder->outline[i].point = vec3_at(builder->geometry->points.values, builder->vertices[index].point);
    }
    pt_polygon_triangulate(builder->outline, polygon->corner_count, triangles);
    for (int i = 0; i < index_count; i++) {
        triangles[i] = builder->corner_vertices[triangles[i]];
    }
    builder->index_count += index_count;
}

static pt_status weld(fbx_surface_builder *builder, const pt_fbx_polygon *polygons, int count,
                      pt_surface *surface)
{
    pt_fbx_file *file = builder->reader->file;
    pt_arena *arena = &builder->reader->scratch;
    int corners = 0;
    int largest = 0;
    for (int i = 0; i < count; i++) {
        corners += polygons[i].corner_count;
        largest = pt_max(largest, polygons[i].corner_count);
    }
    builder->outline = pt_fbx_allocate(file, arena, largest, sizeof *builder->outline);
    builder->corner_vertices = pt_fbx_allocate(file, arena, largest, sizeof(int));
    builder->vertices = pt_arena_allocate(arena, corners, sizeof(fbx_vertex));
    surface->indices = builder->indices = pt_block_create(&pt_ints_type, 3 * (corners - 2 * count));
    if (pt_fbx_check_memory(file, builder->vertices && builder->indices) != PT_OK) {
        return file->error->status;
    }
    for (int i = 0; i < count; i++) {
        add_polygon(builder, &polygons[i]);
    }
    pt_hash_table_release(&builder->table);
    for (int i = 0; pt_affine_is_mirrored(&builder->geometry->matrix) && i < builder->index_count; i += 3) {
        const int second = builder->indices[i + 1];
        builder->indices[i + 1] = builder->indices[i + 2];
        builder->indices[i + 2] = second;
    }
    return PT_OK;
}

/* A block of `width` floats for each vertex. NULL on failure, and unless `is_wanted`. */
static float *create_floats(const fbx_surface_builder *builder, bool is_wanted, int width)
{
    pt_fbx_file *file = builder->reader->file;
    if (!is_wanted || pt_fbx_charge_budget(file, (int64_t)width * builder->vertex_count) != PT_OK) {
        return NULL;
    }
    float *values = pt_block_create(&pt_floats_type, width * builder->vertex_count);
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

static void fill_positions_and_normals(const fbx_surface_builder *builder, pt_surface *surface)
{
    const pt_fbx_geometry *geometry = builder->geometry;
    const pt_affine normal_transform = normal_matrix(&geometry->matrix);
    float *positions = create_floats(builder, true, 3);
    float *normals = create_floats(builder, geometry->normals.values.count > 0, 3);
    for (int i = 0; positions && i < builder->vertex_count; i++) {
        const pt_vec3 point =
            pt_affine_point(&geometry->matrix, vec3_at(geometry->points.values, builder->vertices[i].point));
        if (!pt_vec3_is_finite(point)) {
            pt_fbx_fail(builder->reader->file, "a mesh is too large to work with");
        }
        store_vec3(positions, i, point);
    }
    for (int i = 0; normals && i < builder->vertex_count; i++) {
        const pt_vec3 normal = pt_vec3_normalize(vec3_at(builder->vertices[i].normal, 0));
        store_vec3(normals, i, pt_vec3_normalize(pt_affine_direction(&normal_transform, normal)));
    }
    surface->positions = positions;
    surface->normals = normals;
}

static void fill_uvs_and_colours(const fbx_surface_builder *builder, pt_surface *surface)
{
    for (int set = 0; set < PT_UV_SETS; set++) {
        float *uvs = create_floats(builder, builder->uvs[set] != NULL, 2);
        for (int i = 0; uvs && i < builder->vertex_count; i++) {
            uvs[2 * i] = builder->vertices[i].uvs[set][0];
            uvs[2 * i + 1] = 1 - builder->vertices[i].uvs[set][1];
        }
        surface->uvs[set] = uvs;
    }
    float *colours = create_floats(builder, builder->colours != NULL, 4);
    for (int i = 0; colours && i < builder->vertex_count; i++) {
        memcpy(colours + 4 * i, builder->vertices[i].colour, sizeof builder->vertices[i].colour);
    }
    pt_classic_decode_colours(colours, pt_count(colours));
    surface->colours = colours;
}

static void fill_influences(const fbx_surface_builder *builder, pt_surface *surface)
{
    pt_fbx_file *file = builder->reader->file;
    const int *from = builder->geometry->influence_starts;
    int64_t total = 0;
    for (int i = 0; i < builder->vertex_count; i++) {
        total += from[builder->vertices[i].point + 1] - from[builder->vertices[i].point];
    }
    if (total >= INT32_MAX / 2) {
        pt_fbx_fail(file, "a skin is past the limit of %d weights", INT32_MAX / 2);
    }
    if (pt_fbx_charge_budget(file, total) != PT_OK) {
        return;
    }
    int *starts = pt_block_create(&pt_ints_type, builder->vertex_count + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, (int)total);
    for (int i = 0; starts && influences && i < builder->vertex_count; i++) {
        const int *own = from + builder->vertices[i].point;
        memcpy(influences + starts[i], builder->geometry->influences + own[0],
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

/* Copies each point's offset to its vertices, in a new block. NULL if no offset touches this surface. */
static const float *spread_offsets(const fbx_surface_builder *builder, point_vertices lists,
                                   pt_fbx_ints points, pt_fbx_floats offsets, const pt_affine *matrix)
{
    const int count = pt_min(points.count, offsets.count / 3);
    float *values = NULL;
    for (int i = 0; i < count && pt_fbx_charge_budget(builder->reader->file, 1) == PT_OK; i++) {
        const int point = points.values[i];
        const pt_vec3 offset = pt_affine_direction(matrix, vec3_at(offsets.values, i));
        if (point < 0 || point >= builder->geometry->point_count || !lists.first[point] ||
            !pt_vec3_is_finite(offset) || pt_vec3_equal(offset, (pt_vec3){0, 0, 0})) {
            continue;
        }
        values = values ? values : create_floats(builder, true, 3);
        for (int own = lists.first[point]; values && own; own = lists.next[own - 1]) {
            store_vec3(values, own - 1, offset);
        }
    }
    return values;
}

static void fill_morphs(const fbx_surface_builder *builder, pt_surface *surface)
{
    pt_fbx_file *file = builder->reader->file;
    const pt_fbx_geometry *geometry = builder->geometry;
    if (pt_fbx_charge_budget(file, (int64_t)geometry->point_count + 4 * geometry->shape_count) != PT_OK) {
        return;
    }
    const point_vertices lists = {
        pt_fbx_allocate(file, &builder->reader->scratch, geometry->point_count, sizeof(int)),
        pt_fbx_allocate(file, &builder->reader->scratch, builder->vertex_count, sizeof(int))};
    pt_morph *morphs = pt_block_create(&pt_morphs_type, geometry->shape_count);
    surface->morphs = morphs;
    if (pt_fbx_check_memory(file, morphs != NULL) != PT_OK || !lists.first || !lists.next) {
        return;
    }
    for (int i = 0; i < builder->vertex_count; i++) {
        lists.next[i] = lists.first[builder->vertices[i].point];
        lists.first[builder->vertices[i].point] = i + 1;
    }
    const pt_affine normal_transform = normal_matrix(&geometry->matrix);
    for (int i = 0; i < geometry->shape_count; i++) {
        const pt_fbx_shape *shape = &geometry->shapes[i];
        morphs[i].positions =
            spread_offsets(builder, lists, shape->points, shape->offsets, &geometry->matrix);
        morphs[i].normals = surface->normals ? spread_offsets(builder, lists, shape->points, shape->normals,
                                                              &normal_transform)
                                             : NULL;
        pt_fbx_check_memory(file, pt_morph_make_sparse(&morphs[i]));
    }
}

/* The UV set that the material names comes first. */
static void choose_uvs(fbx_surface_builder *builder, pt_token name)
{
    const pt_fbx_attribute *sets = builder->geometry->uvs;
    int main_set = 0;
    for (int set = PT_FBX_MAX_UV_SETS - 1; set >= 0; set--) {
        main_set = name.length > 0 && pt_fbx_compare(sets[set].name, name) == 0 ? set : main_set;
    }
    const pt_fbx_attribute *chosen[PT_UV_SETS] = {&sets[main_set], &sets[main_set == 0]};
    for (int set = 0; set < PT_UV_SETS; set++) {
        builder->uvs[set] = chosen[set]->values.count > 0 ? chosen[set] : NULL;
    }
}

void pt_fbx_make_surface(pt_fbx_reader *reader, const pt_fbx_geometry *geometry,
                         const pt_fbx_polygon *polygons, int polygon_count, pt_token uv_set,
                         pt_surface *surface)
{
    const pt_fbx_floats colours = geometry->colours.values;
    const bool has_colours = pt_classic_takes_vertex_colours(surface->material) &&
                             pt_classic_has_visible_colours(colours.values, colours.count);
    fbx_surface_builder builder = {reader, geometry, .colours = has_colours ? &geometry->colours : NULL};
    choose_uvs(&builder, uv_set);
    if (weld(&builder, polygons, polygon_count, surface) != PT_OK) {
        return;
    }
    fill_positions_and_normals(&builder, surface);
    fill_uvs_and_colours(&builder, surface);
    if (geometry->influences) {
        fill_influences(&builder, surface);
    }
    if (geometry->shape_count > 0) {
        fill_morphs(&builder, surface);
    }
}
