#include "io/fbx/geometry.h"

#include <stdlib.h>

#include "base/limits.h"

static pt_fbx_mapping read_mapping(pt_fbx_file *file, const pt_fbx_record *record)
{
    const pt_token name = pt_fbx_field(file, record, "MappingInformationType").text;
    if (pt_fbx_token_equals(name, "ByVertice") || pt_fbx_token_equals(name, "ByVertex") ||
        pt_fbx_token_equals(name, "ByControlPoint")) {
        return PT_FBX_BY_POINT;
    }
    if (pt_fbx_token_equals(name, "ByPolygon")) {
        return PT_FBX_BY_POLYGON;
    }
    return pt_fbx_token_equals(name, "AllSame") ? PT_FBX_ALL_SAME : PT_FBX_BY_CORNER;
}

static pt_fbx_attribute read_attribute(pt_fbx_reader *reader, const pt_fbx_record *record, int width,
                                       const char *values, const char *indices)
{
    pt_fbx_file *file = reader->file;
    const bool is_direct =
        pt_fbx_token_equals(pt_fbx_field(file, record, "ReferenceInformationType").text, "Direct");
    return (pt_fbx_attribute){
        pt_fbx_field(file, record, "Name").text, read_mapping(file, record), width,
        pt_fbx_read_floats(file, pt_fbx_child(record, values), &reader->scratch),
        pt_fbx_read_ints(file, is_direct ? NULL : pt_fbx_child(record, indices), &reader->scratch)};
}

/* Reads a LayerElement whose values are objects that are connected to the node. */
static pt_fbx_attribute read_object_indices(pt_fbx_reader *reader, const pt_fbx_record *record,
                                            const char *indices)
{
    return (pt_fbx_attribute){
        .mapping = read_mapping(reader->file, record),
        .indices = pt_fbx_read_ints(reader->file, pt_fbx_child(record, indices), &reader->scratch)};
}

int pt_fbx_attribute_index(const pt_fbx_geometry *geometry, const pt_fbx_attribute *attribute,
                           const pt_fbx_polygon *polygon, int corner)
{
    const int elements[] = {[PT_FBX_BY_CORNER] = corner,
                            [PT_FBX_BY_POINT] = pt_fbx_corner_point(geometry, corner),
                            [PT_FBX_BY_POLYGON] = polygon->index,
                            [PT_FBX_ALL_SAME] = 0};
    const int element = elements[attribute->mapping];
    if (attribute->indices.count == 0) {
        return attribute->values.count > 0 ? element : -1;
    }
    return element < attribute->indices.count ? attribute->indices.values[element] : -1;
}

static void read_attributes(pt_fbx_reader *reader, const pt_fbx_record *mesh, pt_fbx_geometry *geometry)
{
    static const char *const TEXTURES[PT_FBX_MAP_COUNT] = {
        "LayerElementTexture", "LayerElementTransparentTextures", "LayerElementEmissive_Textures",
        "LayerElementNormalMapTextures"};
    geometry->normals =
        read_attribute(reader, pt_fbx_child(mesh, "LayerElementNormal"), 3, "Normals", "NormalsIndex");
    geometry->colours =
        read_attribute(reader, pt_fbx_child(mesh, "LayerElementColor"), 4, "Colors", "ColorIndex");
    int set = 0;
    for (const pt_fbx_record *child = mesh->children; child && set < PT_FBX_MAX_UV_SETS;
         child = child->next) {
        if (pt_fbx_token_equals(child->name, "LayerElementUV")) {
            geometry->uvs[set++] = read_attribute(reader, child, 2, "UV", "UVIndex");
        }
    }
    for (int map = 0; map < PT_FBX_MAP_COUNT; map++) {
        geometry->textures[map] = read_object_indices(reader, pt_fbx_child(mesh, TEXTURES[map]), "TextureId");
    }
}

/* Lines, and polygons with a corner that is not finite, cannot be drawn. */
static bool can_be_drawn(pt_fbx_file *file, const pt_fbx_geometry *geometry, const pt_fbx_polygon *polygon)
{
    for (int i = 0; i < polygon->corner_count; i++) {
        const int point = pt_fbx_corner_point(geometry, polygon->first_corner + i);
        if (point >= geometry->point_count) {
            pt_fbx_fail(file, "a polygon uses vertex %d of %d, so the file is damaged", point,
                        geometry->point_count);
            return false;
        }
        const float *xyz = geometry->points.values + 3 * point;
        if (!pt_vec3_is_finite((pt_vec3){xyz[0], xyz[1], xyz[2]})) {
            return false;
        }
    }
    return polygon->corner_count >= 3;
}

static int compare_polygons(const void *a, const void *b)
{
    const pt_fbx_polygon *first = a;
    const pt_fbx_polygon *second = b;
    if (first->material != second->material) {
        return first->material - second->material;
    }
    return first->texture != second->texture ? first->texture - second->texture
                                             : first->index - second->index;
}

/* A material index that the node lacks becomes 0, and such a texture index becomes none. */
static void list_polygons(pt_fbx_reader *reader, const pt_fbx_node *node, pt_fbx_geometry *geometry)
{
    const pt_fbx_attribute materials = read_object_indices(
        reader, pt_fbx_child(node->geometry->record, "LayerElementMaterial"), "Materials");
    const int material_count = pt_fbx_count_links(node->model->sources, PT_FBX_MATERIAL);
    const int texture_count = pt_fbx_count_links(node->model->sources, PT_FBX_TEXTURE);
    const pt_fbx_ints corners = geometry->corners;
    geometry->polygons =
        pt_fbx_allocate(reader->file, &reader->scratch, corners.count / 3, sizeof(pt_fbx_polygon));
    pt_fbx_polygon polygon = {0};
    bool is_sorted = true;
    for (int corner = 0; !reader->file->failed && corner < corners.count; corner++) {
        polygon.corner_count++;
        if (corners.values[corner] >= 0 && corner < corners.count - 1) {
            continue;
        }
        if (can_be_drawn(reader->file, geometry, &polygon)) {
            const int material = pt_fbx_attribute_index(geometry, &materials, &polygon, corner);
            const int texture =
                pt_fbx_attribute_index(geometry, &geometry->textures[PT_FBX_COLOUR_MAP], &polygon, corner);
            polygon.material = material > 0 && material < material_count ? material : 0;
            polygon.texture = texture >= 0 && texture < texture_count ? texture : -1;
            pt_fbx_polygon *added = &geometry->polygons[geometry->polygon_count++];
            *added = polygon;
            is_sorted &= added == geometry->polygons || compare_polygons(added - 1, added) < 0;
        }
        polygon = (pt_fbx_polygon){.index = polygon.index + 1, .first_corner = corner + 1};
    }
    if (!is_sorted) {
        qsort(geometry->polygons, (size_t)geometry->polygon_count, sizeof polygon, compare_polygons);
    }
}

pt_fbx_geometry pt_fbx_read_geometry(pt_fbx_reader *reader, const pt_fbx_node *node)
{
    pt_fbx_file *file = reader->file;
    const pt_fbx_record *mesh = node->geometry->record;
    pt_fbx_geometry geometry = {
        .points = pt_fbx_read_floats(file, pt_fbx_child(mesh, "Vertices"), &reader->scratch),
        .corners = pt_fbx_read_ints(file, pt_fbx_child(mesh, "PolygonVertexIndex"), &reader->scratch),
        .matrix = pt_affine_from_transform(&node->transform.geometric),
    };
    geometry.matrix.origin = pt_vec3_sub(geometry.matrix.origin, node->transform.origin);
    geometry.point_count = geometry.points.count / 3;
    if (geometry.point_count > PT_MAX_VERTICES || geometry.corners.count / 3 > PT_MAX_TRIANGLES) {
        pt_fbx_fail(file, "a mesh is past the limit of %d vertices or %d triangles", PT_MAX_VERTICES,
                    PT_MAX_TRIANGLES);
    }
    geometry.first_vertices = pt_fbx_allocate(file, &reader->scratch, geometry.point_count, sizeof(int));
    read_attributes(reader, mesh, &geometry);
    list_polygons(reader, node, &geometry);
    return geometry;
}
