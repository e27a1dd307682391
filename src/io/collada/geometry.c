/* From Assimp's meshes, which have a vertex for each corner of a face, to surfaces. Assimp's own steps are
 * not used: it joins vertices that have different weights or morphs, and each version cuts polygons
 * differently. */
#include <assimp/scene.h>
#include <string.h>

#include "io/collada/reader.h"
#include "io/common/triangulate.h"

enum { MAX_COMPARISONS = 32 }; /* with earlier vertices of the same position */

/* The first three arrays hold vertex indices plus one, so that 0 is none. */
typedef struct corner_welder {
    const struct aiMesh *mesh;
    int *welded;                     /* by corner */
    int *latest;                     /* by position; all 0 between meshes */
    int *earlier;                    /* by vertex: the previous vertex with the same position */
    int *corners, *position_indices; /* by vertex, as plain numbers: its first corner, and its position */
    int count;
} corner_welder;

static bool is_same(const void *values, size_t size, int a, int b)
{
    const char *bytes = values;
    return !bytes || memcmp(bytes + (size_t)a * size, bytes + (size_t)b * size, size) == 0;
}

static bool is_same_corner(const struct aiMesh *mesh, int a, int b)
{
    return is_same(mesh->mNormals, sizeof *mesh->mNormals, a, b) &&
           is_same(mesh->mTextureCoords[0], sizeof **mesh->mTextureCoords, a, b) &&
           is_same(mesh->mTextureCoords[1], sizeof **mesh->mTextureCoords, a, b) &&
           is_same(mesh->mColors[0], sizeof **mesh->mColors, a, b);
}

static int vertex_of(corner_welder *welder, int corner)
{
    if (welder->welded[corner] > 0) {
        return welder->welded[corner] - 1;
    }
    const struct aiVector3D *tag = &welder->mesh->mTangents[corner];
    const int position = (int)tag->x + PT_COLLADA_RADIX * (int)tag->y;
    int known = welder->latest[position];
    for (int i = 0; known > 0 && i < MAX_COMPARISONS; i++) {
        if (is_same_corner(welder->mesh, welder->corners[known - 1], corner)) {
            return known - 1;
        }
        known = welder->earlier[known - 1];
    }
    welder->earlier[welder->count] = welder->latest[position];
    welder->corners[welder->count] = corner;
    welder->position_indices[welder->count] = position;
    welder->latest[position] = ++welder->count;
    return welder->count - 1;
}

/* Appends a face's triangles, as numbers of the mesh's corners. `scratch` is for a face that is no fan. */
static void triangulate(const struct aiMesh *mesh, const struct aiFace *face, bool is_fan, pt_buffer *scratch,
                        pt_buffer *triangles)
{
    const int count = (int)face->mNumIndices;
    const size_t size = count < 3 ? 0 : 3 * (size_t)(count - 2) * sizeof(int);
    int *triangle_corners = size > 0 ? (void *)pt_buffer_reserve(triangles, size) : NULL;
    pt_polygon_corner *corners = (void *)pt_buffer_reserve(scratch, (size_t)count * sizeof *corners);
    if (!triangle_corners || !corners) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const struct aiVector3D *point = &mesh->mVertices[face->mIndices[i]];
        corners[i].point = (pt_vec3){point->x, point->y, point->z};
    }
    if (is_fan || count == 3) {
        for (int i = 0; i < 3 * (count - 2); i++) {
            triangle_corners[i] = i % 3 == 0 ? 0 : i / 3 + i % 3;
        }
    } else {
        pt_polygon_triangulate(corners, count, triangle_corners);
    }
    for (int i = 0; i < 3 * (count - 2); i++) {
        triangle_corners[i] = (int)face->mIndices[triangle_corners[i]];
    }
    triangles->size += size;
}

/* A block of indices. NULL if memory runs out. */
static const int *weld_triangles(corner_welder *welder, bool are_fans)
{
    pt_buffer scratch = {0};
    pt_buffer triangles = {0};
    for (unsigned face = 0; face < welder->mesh->mNumFaces; face++) {
        triangulate(welder->mesh, &welder->mesh->mFaces[face], are_fans, &scratch, &triangles);
    }
    const int *corners = (const void *)triangles.bytes;
    const size_t count = triangles.size / sizeof *corners;
    const bool good = !scratch.failed && !triangles.failed && count <= INT32_MAX;
    int *indices = good ? pt_block_create(&pt_ints_type, (int)count) : NULL;
    for (size_t i = 0; indices && i < count; i++) {
        indices[i] = vertex_of(welder, corners[i]);
        welder->welded[corners[i]] = indices[i] + 1;
    }
    for (int vertex = 0; vertex < welder->count; vertex++) {
        welder->latest[welder->position_indices[vertex]] = 0;
    }
    pt_buffer_release(&scratch);
    pt_buffer_release(&triangles);
    return indices;
}

/* A block of `width` numbers for each vertex, from `stride` for each corner. NULL if there are none. */
static float *gather(pt_xml *xml, const corner_welder *welder, const void *by_corner, int stride, int width)
{
    const ai_real *from = by_corner;
    float *values = from ? pt_block_create(&pt_floats_type, welder->count * width) : NULL;
    for (int i = 0; values && i < welder->count * width; i++) {
        const float value = from[welder->corners[i / width] * stride + i % width];
        values[i] = isfinite(value) ? value : 0;
    }
    pt_xml_check_memory(xml, values || !from);
    return values;
}

static void gather_attributes(pt_xml *xml, const corner_welder *welder, pt_surface *surface)
{
    const struct aiMesh *mesh = welder->mesh;
    surface->positions = gather(xml, welder, mesh->mVertices, 3, 3);
    surface->normals = gather(xml, welder, mesh->mNormals, 3, 3);
    for (int set = 0; set < PT_UV_SETS; set++) {
        float *uvs = gather(xml, welder, mesh->mTextureCoords[set], 3, 2);
        for (int v = 1; v < pt_count(uvs); v += 2) {
            uvs[v] = 1 - uvs[v];
        }
        surface->uvs[set] = uvs;
    }
    float *colours = gather(xml, welder, mesh->mColors[0], 4, 4);
    pt_classic_decode_colours(colours, pt_count(colours));
    surface->colours = colours;
}

/* `latest` is scratch: see corner_welder. */
static void add_primitive(pt_xml *xml, const pt_xml_element *element, const struct aiMesh *mesh, int *latest,
                          pt_collada_geometry *geometry)
{
    const int corners = (int)mesh->mNumVertices;
    corner_welder welder = {.mesh = mesh,
                            .welded = pt_xml_allocate(xml, corners, sizeof(int)),
                            .earlier = pt_xml_allocate(xml, corners, sizeof(int)),
                            .corners = pt_xml_allocate(xml, corners, sizeof(int)),
                            .position_indices = pt_xml_allocate(xml, corners, sizeof(int))};
    welder.latest = latest;
    const int *indices = xml->failed ? NULL : weld_triangles(&welder, pt_xml_is(element, "trifans"));
    if (pt_xml_check_memory(xml, indices != NULL) == PT_OK && pt_count(indices) > 0) {
        pt_collada_primitive *primitive = &geometry->primitives[geometry->primitive_count++];
        *primitive = (pt_collada_primitive){
            element, {.indices = indices}, .position_indices = welder.position_indices};
        gather_attributes(xml, &welder, &primitive->surface);
        geometry->has_colours |=
            pt_classic_has_visible_colours(primitive->surface.colours, pt_count(primitive->surface.colours));
    }
}

static void read_primitives(pt_xml *xml, const pt_xml_element *mesh, pt_collada_geometry *geometry)
{
    bool has_faces = false;
    PT_XML_EACH (primitive, mesh, NULL) {
        has_faces = has_faces || pt_collada_has_faces(primitive);
    }
    const struct aiScene *scene =
        has_faces ? pt_collada_import_mesh(xml, mesh, geometry->positions.count) : NULL;
    if (!scene) {
        return;
    }
    const struct aiNode *root = scene->mRootNode;
    int *latest = pt_xml_allocate(xml, geometry->positions.count, sizeof *latest);
    geometry->primitives = pt_xml_allocate(xml, (int)root->mNumChildren, sizeof *geometry->primitives);
    unsigned index = 0;
    PT_XML_EACH (primitive, mesh, NULL) {
        if (!xml->failed && pt_collada_has_faces(primitive) && index < root->mNumChildren) {
            const struct aiNode *node = root->mChildren[index++];
            if (node->mNumMeshes > 0 && scene->mMeshes[node->mMeshes[0]]->mTangents) {
                add_primitive(xml, primitive, scene->mMeshes[node->mMeshes[0]], latest, geometry);
            }
        }
    }
    pt_collada_release_scene(xml, scene);
}

pt_collada_geometry *pt_collada_read_geometry(pt_collada_reader *reader, const pt_xml_element *element)
{
    pt_xml *xml = reader->xml;
    pt_collada_geometry **known = &reader->geometries[pt_xml_index(xml, element)];
    if (*known) {
        return xml->failed ? NULL : *known;
    }
    pt_collada_geometry geometry = {.positions = pt_collada_read_positions(xml, element)};
    const pt_xml_element *mesh = pt_xml_child(element, "mesh");
    if (geometry.positions.count > 0) {
        read_primitives(xml, mesh, &geometry);
    }
    if (pt_xml_descendant(mesh, "h")) {
        pt_report(&reader->source->options->warnings,
                  "%s: line %ld: the holes in these polygons are filled; export the model as triangles",
                  reader->source->path, pt_xml_descendant(mesh, "h")->line);
    }
    *known = pt_xml_allocate(xml, 1, sizeof geometry);
    if (*known) {
        **known = geometry;
    }
    return *known;
}
