/* The parts of an FBX mesh, unpacked into the reader's scratch arena. A mesh has points, which skins and
 * shapes move, and polygons, whose corners each name a point. */
#ifndef PT_IO_FBX_GEOMETRY_H
#define PT_IO_FBX_GEOMETRY_H

#include "io/fbx/reader.h"

enum { PT_FBX_MAX_UV_SETS = 8 };

typedef enum pt_fbx_map {
    PT_FBX_COLOUR_MAP,
    PT_FBX_OPACITY_MAP,
    PT_FBX_EMISSION_MAP,
    PT_FBX_NORMAL_MAP,
    PT_FBX_MAP_COUNT,
} pt_fbx_map;

typedef enum pt_fbx_mapping {
    PT_FBX_BY_CORNER,
    PT_FBX_BY_POINT,
    PT_FBX_BY_POLYGON,
    PT_FBX_ALL_SAME
} pt_fbx_mapping;

/* A LayerElement, such as the normals. An attribute with no values and no indices is absent. */
typedef struct pt_fbx_attribute {
    pt_token name;
    pt_fbx_mapping mapping;
    int width;
    pt_fbx_floats values;
    pt_fbx_ints indices; /* into the values; empty if they are stored directly */
} pt_fbx_attribute;

typedef struct pt_fbx_polygon {
    int index;
    int first_corner, corner_count;
    int material, texture; /* indices into the node's lists; only version 6 gives polygons textures */
} pt_fbx_polygon;

typedef struct pt_fbx_shape {
    pt_fbx_ints points;
    pt_fbx_floats offsets, normals;
} pt_fbx_shape;

typedef struct pt_fbx_geometry {
    pt_fbx_floats points;
    int point_count;
    int *first_vertices;      /* for each point: scratch for surface.c */
    pt_fbx_ints corners;      /* see pt_fbx_corner_point */
    pt_fbx_polygon *polygons; /* the drawable polygons, sorted by material and texture */
    int polygon_count;
    pt_fbx_attribute normals, colours, uvs[PT_FBX_MAX_UV_SETS];
    pt_fbx_attribute textures[PT_FBX_MAP_COUNT]; /* version 6 */
    pt_affine matrix;                            /* from the points' space to the bone's */

    /* The weights of each point, laid out as in a pt_surface. NULL for a rigid mesh. */
    const int *influence_starts;
    const pt_influence *influences;

    const pt_fbx_shape *shapes; /* one for each morph target */
    int shape_count;
} pt_fbx_geometry;

/* A polygon's last corner is stored inverted. */
static inline int pt_fbx_corner_point(const pt_fbx_geometry *geometry, int corner)
{
    const int stored = geometry->corners.values[corner];
    return stored < 0 ? ~stored : stored;
}

/* geometry.c: reads a node's mesh, without its skin and blend shapes. */
pt_fbx_geometry pt_fbx_read_geometry(pt_fbx_reader *reader, const pt_fbx_node *node);

/* The index of the attribute's value at a corner of a polygon. It may be out of range. */
int pt_fbx_attribute_index(const pt_fbx_geometry *geometry, const pt_fbx_attribute *attribute,
                           const pt_fbx_polygon *polygon, int corner);

/* skin.c: gives the geometry its influences, and returns a block of their groups; NULL for a rigid mesh. */
const pt_vertex_group *pt_fbx_read_skin(pt_fbx_reader *reader, const pt_fbx_node *node,
                                        pt_fbx_geometry *geometry);

/* blend_shapes.c: gives the geometry its shapes and the node its blend channels, and returns a block of
 * the shapes' names. */
const char **pt_fbx_read_shapes(pt_fbx_reader *reader, pt_fbx_node *node, pt_fbx_geometry *geometry);

/* The material and the textures of a run of polygons. Each may be NULL. */
typedef struct pt_fbx_material_slot {
    const pt_fbx_object *material;
    const pt_fbx_object *textures[PT_FBX_MAP_COUNT]; /* for maps that the material lacks */
} pt_fbx_material_slot;

/* material.c: returns a new reference to the slot's material, or NULL on failure. */
const pt_material *pt_fbx_make_material(pt_fbx_reader *reader, const pt_fbx_material_slot *slot);

/* The name of the UV set that the slot's colour map asks for; empty if the map names none. */
pt_token pt_fbx_uv_set_name(pt_fbx_reader *reader, const pt_fbx_material_slot *slot);

/* texture.c: follows a layered or nested texture to the first that has a picture; NULL if none has. */
const pt_fbx_object *pt_fbx_file_texture(pt_fbx_file *file, const pt_fbx_object *texture);

/* Fills a map with a texture's picture and placement. A picture that cannot be read is a warning. */
void pt_fbx_read_map(pt_fbx_reader *reader, const pt_fbx_object *texture, pt_texture_content content,
                     pt_classic_map *map);

/* surface.c: fills a surface, whose material is set, with a run of the geometry's polygons. */
void pt_fbx_make_surface(pt_fbx_reader *reader, const pt_fbx_geometry *geometry,
                         const pt_fbx_polygon *polygons, int polygon_count, pt_token uv_set,
                         pt_surface *surface);

#endif
