/* From Assimp's meshes, which have a vertex for each corner of a face, to surfaces. Assimp's own steps are
 * not used: it joins vertices that have different weights or morphs, and each version cuts polygons
 * differently. */
#include <assimp/scene.h>
#include <string.h>

#include "io/collada/reader.h"
#include "io/common/triangulate.h"

enum { MAX_COMPARISONS = 32 }; /* with earlier vertices of the same position */

/* Each array holds numbers of vertices plus one, so that 0 is none. */
typedef struct welding {
    const struct aiMesh *mesh;
    int *welded;            /* by corner */
    int *latest;            /* by position; all 0 between meshes */
    int *earlier;           /* by vertex: the one before it with the same position */
    int *corners, *origins; /* by vertex, as plain numbers: its first corner, and its position */
    int count;
} welding;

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

static int vertex_of(welding *state, int corner)
{
    if (state->welded[corner] > 0) {
        return state->welded[corner] - 1;
    }
    const struct aiVector3D *tag = &state->mesh->mTangents[corner];
    const int origin = (int)tag->x + PT_COLLADA_RADIX * (int)tag->y;
    int known = state->latest[origin];
    for (int i = 0; known > 0 && i < MAX_COMPARISONS; i++) {
        if (is_same_corner(state->mesh, state->corners[known - 1], corner)) {
            return known - 1;
        }
        known = state->earlier[known - 1];
    }
    state->earlier[state->count] = state->latest[origin];
    state->corners[state->count] = corner;
    state->origins[state->count] = origin;
    state->latest[origin] = ++state->count;
    return state->count - 1;
}

/* Appends a face's triangles, as numbers of the mesh's corners. `scratch` is for a face that is no fan. */
static void triangulate(const struct aiMesh *mesh, const struct aiFace *face, bool is_fan, pt_buffer *scratch,
                        pt_buffer *triangles)
{
    const int count = (int)face->mNumIndices;
    const size_t size = count < 3 ? 0 : 3 * (size_t)(count - 2) * sizeof(int);
    int *places = size > 0 ? (void *)pt_buffer_reserve(triangles, size) : NULL;
    pt_polygon_corner *corners = (void *)pt_buffer_reserve(scratch, (size_t)count * sizeof *corners);
    if (!places || !corners) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const struct aiVector3D *point = &mesh->mVertices[face->mIndices[i]];
        corners[i].point = (pt_vec3){point->x, point->y, point->z};
    }
    if (is_fan || count == 3) {
        for (int i = 0; i < 3 * (count - 2); i++) {
            places[i] = i % 3 == 0 ? 0 : i / 3 + i % 3;
        }
    } else {
        pt_polygon_triangulate(corners, count, places);
    }
    for (int i = 0; i < 3 * (count - 2); i++) {
        places[i] = (int)face->mIndices[places[i]];
    }
    triangles->size += size;
}

/* A block of indices. NULL if memory runs out. */
static const int *weld_triangles(welding *state, bool are_fans)
{
    pt_buffer scratch = {0};
    pt_buffer triangles = {0};
    for (unsigned face = 0; face < state->mesh->mNumFaces; face++) {
        triangulate(state->mesh, &state->mesh->mFaces[face], are_fans, &scratch, &triangles);
    }
    const int *corners = (const void *)triangles.bytes;
    const size_t count = triangles.size / sizeof *corners;
    const bool good = !scratch.failed && !triangles.failed && count <= INT32_MAX;
    int *indices = good ? pt_block_create(&pt_ints_type, (int)count) : NULL;
    for (size_t i = 0; indices && i < count; i++) {
        indices[i] = vertex_of(state, corners[i]);
        state->welded[corners[i]] = indices[i] + 1;
    }
    for (int vertex = 0; vertex < state->count; vertex++) {
        state->latest[state->origins[vertex]] = 0;
    }
    pt_buffer_release(&scratch);
    pt_buffer_release(&triangles);
    return indices;
}

/* A block of `width` numbers for each vertex, from `stride` for each corner. NULL if there are none. */
static float *gather(pt_xml *xml, const welding *state, const void *by_corner, int stride, int width)
{
    const ai_real *from = by_corner;
    float *values = from ? pt_block_create(&pt_floats_type, state->count * width) : NULL;
    for (int i = 0; values && i < state->count * width; i++) {
        const float value = from[state->corners[i / width] * stride + i % width];
        values[i] = isfinite(value) ? value : 0;
    }
    pt_xml_check_memory(xml, values || !from);
    return values;
}

static void gather_attributes(pt_xml *xml, const welding *state, pt_surface *surface)
{
    const struct aiMesh *mesh = state->mesh;
    surface->positions = gather(xml, state, mesh->mVertices, 3, 3);
    surface->normals = gather(xml, state, mesh->mNormals, 3, 3);
    for (int set = 0; set < PT_UV_SETS; set++) {
        float *uvs = gather(xml, state, mesh->mTextureCoords[set], 3, 2);
        for (int v = 1; v < pt_count(uvs); v += 2) {
            uvs[v] = 1 - uvs[v];
        }
        surface->uvs[set] = uvs;
    }
    float *colours = gather(xml, state, mesh->mColors[0], 4, 4);
    pt_classic_decode_colours(colours, pt_count(colours));
    surface->colours = colours;
}

/* `latest` is as in a welding. */
static void add_part(pt_xml *xml, const pt_xml_element *element, const struct aiMesh *mesh, int *latest,
                     pt_collada_geometry *geometry)
{
    const int corners = (int)mesh->mNumVertices;
    welding state = {.mesh = mesh,
                     .welded = pt_xml_allocate(xml, corners, sizeof(int)),
                     .earlier = pt_xml_allocate(xml, corners, sizeof(int)),
                     .corners = pt_xml_allocate(xml, corners, sizeof(int)),
                     .origins = pt_xml_allocate(xml, corners, sizeof(int))};
    state.latest = latest;
    const int *indices = xml->failed ? NULL : weld_triangles(&state, pt_xml_is(element, "trifans"));
    if (pt_xml_check_memory(xml, indices != NULL) == PT_OK && pt_count(indices) > 0) {
        pt_collada_primitive *part = &geometry->parts[geometry->part_count++];
        *part = (pt_collada_primitive){element, {.indices = indices}, .origins = state.origins};
        gather_attributes(xml, &state, &part->surface);
        geometry->has_paint |=
            pt_classic_has_visible_colours(part->surface.colours, pt_count(part->surface.colours));
    }
}

static void read_parts(pt_xml *xml, const pt_xml_element *mesh, pt_collada_geometry *geometry)
{
    bool has_faces = false;
    PT_XML_EACH (part, mesh, NULL) {
        has_faces = has_faces || pt_collada_has_faces(part);
    }
    const struct aiScene *scene =
        has_faces ? pt_collada_import_mesh(xml, mesh, geometry->positions.count) : NULL;
    if (!scene) {
        return;
    }
    const struct aiNode *root = scene->mRootNode;
    int *latest = pt_xml_allocate(xml, geometry->positions.count, sizeof *latest);
    geometry->parts = pt_xml_allocate(xml, (int)root->mNumChildren, sizeof *geometry->parts);
    unsigned index = 0;
    PT_XML_EACH (part, mesh, NULL) {
        if (!xml->failed && pt_collada_has_faces(part) && index < root->mNumChildren) {
            const struct aiNode *node = root->mChildren[index++];
            if (node->mNumMeshes > 0 && scene->mMeshes[node->mMeshes[0]]->mTangents) {
                add_part(xml, part, scene->mMeshes[node->mMeshes[0]], latest, geometry);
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
        read_parts(xml, mesh, &geometry);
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
