/* Meshes: primitives become surfaces. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/reader.h"
#include "skin/packed_surface.h"

static const float *read_colours(pt_gltf_reader *gltf, const cJSON *attributes, int vertex_count)
{
    if (pt_gltf_width(gltf, pt_json_member(attributes, "COLOR_0")) != 3) {
        return pt_block_retain(pt_gltf_attribute(gltf, attributes, "COLOR_0", 4, vertex_count));
    }
    const float *rgb = pt_gltf_attribute(gltf, attributes, "COLOR_0", 3, vertex_count);
    float *rgba = rgb ? pt_gltf_block(gltf, &pt_floats_type, 4 * vertex_count) : NULL;
    for (int i = 0; i < pt_count(rgba); i++) {
        rgba[i] = i % 4 == 3 ? 1 : rgb[i / 4 * 3 + i % 4];
    }
    return rgba;
}

/* The position of a triangle's corner in a primitive's list of indices. */
static int listed_corner(int mode, int triangle, int corner)
{
    if (mode == PT_GLTF_TRIANGLE_STRIP) {
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    }
    if (mode == PT_GLTF_TRIANGLE_FAN) {
        return corner == 2 ? 0 : triangle + 1 + corner;
    }
    return 3 * triangle + corner;
}

static const int *read_triangles(pt_gltf_reader *gltf, const cJSON *primitive, int mode, int vertex_count)
{
    const cJSON *reference = pt_json_member(primitive, "indices");
    const int *listed = pt_gltf_ints(gltf, reference, 1);
    const int listed_count = reference ? pt_count(listed) : vertex_count;
    const int count = mode == PT_GLTF_TRIANGLES ? listed_count / 3 : pt_max(listed_count - 2, 0);
    if (count > PT_MAX_TRIANGLES) {
        pt_json_fail(&gltf->json, primitive, "%d triangles are past the limit of %d", count,
                     PT_MAX_TRIANGLES);
    }
    int *indices = gltf->json.failed ? NULL : pt_gltf_block(gltf, &pt_ints_type, 3 * count);
    for (int i = 0; i < pt_count(indices); i++) {
        const int index = listed_corner(mode, i / 3, i % 3);
        indices[i] = listed ? listed[index] : index;
        if (indices[i] >= vertex_count) {
            pt_json_fail(&gltf->json, reference, "names vertex %d of only %d", indices[i], vertex_count);
        }
    }
    pt_block_release(listed);
    return indices;
}

/* Draco gives a list of triangles, whatever the primitive's mode and indices. */
static const int *copy_triangles(pt_gltf_reader *gltf, const cJSON *primitive, pt_span decoded,
                                 int vertex_count)
{
    int *indices = pt_gltf_block(gltf, &pt_ints_type, (int)(decoded.size / sizeof *indices));
    for (int i = 0; i < pt_count(indices); i++) {
        memcpy(&indices[i], decoded.bytes + (size_t)i * sizeof *indices, sizeof *indices);
        if (indices[i] < 0 || indices[i] >= vertex_count) {
            pt_json_fail(&gltf->json, primitive, "its Draco data names vertex %d of only %d", indices[i],
                         vertex_count);
        }
    }
    return indices;
}

static const cJSON *numbered_attribute(const cJSON *attributes, const char *stem, int set)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%d", stem, set);
    return pt_json_member(attributes, name);
}

/* Copies one JOINTS_n and WEIGHTS_n pair into rows of `row_length` influences a vertex. */
static void read_influence_set(pt_gltf_reader *gltf, const cJSON *attributes, int set, pt_influence *rows,
                               int row_length)
{
    const int vertex_count = pt_count(rows) / row_length;
    const cJSON *joints_reference = numbered_attribute(attributes, "JOINTS", set);
    const cJSON *weights_reference = numbered_attribute(attributes, "WEIGHTS", set);
    if (!weights_reference) {
        pt_json_fail(&gltf->json, attributes, "has JOINTS_%d but no WEIGHTS_%d", set, set);
    }
    const int *joints = pt_gltf_ints(gltf, joints_reference, PT_GLTF_SET_SIZE);
    const float *weights = pt_gltf_floats(gltf, weights_reference, PT_GLTF_SET_SIZE, PT_GLTF_ZERO_NON_FINITE);
    pt_gltf_check_vertex_count(gltf, joints_reference, joints, PT_GLTF_SET_SIZE, vertex_count);
    pt_gltf_check_vertex_count(gltf, weights_reference, weights, PT_GLTF_SET_SIZE, vertex_count);
    if (joints && weights && !gltf->json.failed) {
        for (int i = 0; i < pt_count(joints); i++) {
            const int index =
                i / PT_GLTF_SET_SIZE * row_length + set * PT_GLTF_SET_SIZE + i % PT_GLTF_SET_SIZE;
            rows[index] = (pt_influence){pt_min(joints[i], PT_MAX_NODES), weights[i]};
        }
    }
    pt_block_release(joints);
}

static void read_influences(pt_gltf_reader *gltf, const cJSON *attributes, pt_surface *surface)
{
    const int vertex_count = pt_surface_vertex_count(surface);
    int set_count = 0;
    while (numbered_attribute(attributes, "JOINTS", set_count)) {
        set_count++;
    }
    const int row_length = set_count * PT_GLTF_SET_SIZE;
    if ((int64_t)row_length * vertex_count > INT_MAX / 2) {
        pt_json_fail(&gltf->json, attributes, "has too many weights");
    }
    if (set_count == 0 || gltf->json.failed) {
        return;
    }
    pt_influence *influences = pt_gltf_block(gltf, &pt_influences_type, row_length * vertex_count);
    int *starts = pt_gltf_block(gltf, &pt_ints_type, vertex_count + 1);
    surface->influences = influences;
    surface->influence_starts = starts;
    for (int set = 0; set < set_count && !gltf->json.failed; set++) {
        read_influence_set(gltf, attributes, set, influences, row_length);
    }
    if (gltf->json.failed) {
        return;
    }
    for (int vertex = 0; vertex < vertex_count; vertex++) {
        pt_influence *row = influences + vertex * row_length;
        const int count = pt_influences_normalize(row, row_length);
        for (int i = 0; i < count; i++) {
            influences[starts[vertex] + i] = row[i];
        }
        starts[vertex + 1] = starts[vertex] + count;
    }
    surface->influences = pt_block_resize(influences, &pt_influences_type, starts[vertex_count]);
}

static const pt_material *read_material(pt_gltf_reader *gltf, const cJSON *primitive)
{
    const int index = pt_json_reference(&gltf->json, primitive, "material", &gltf->materials.table, false);
    return index < 0 ? pt_json_allocated(&gltf->json, pt_material_create())
                     : pt_block_retain(pt_gltf_material(gltf, index));
}

/* Primitives often differ only in their triangles and material, as in all that UniVRM writes. */
static bool has_same_vertices(const cJSON *a, const cJSON *b)
{
    const cJSON *targets = pt_json_member(a, "targets");
    const cJSON *others = pt_json_member(b, "targets");
    return cJSON_Compare(pt_json_member(a, "attributes"), pt_json_member(b, "attributes"), true) &&
           (targets ? cJSON_Compare(targets, others, true) : !others) &&
           !pt_json_member(pt_json_member(a, "extensions"), "KHR_draco_mesh_compression") &&
           !pt_json_member(pt_json_member(b, "extensions"), "KHR_draco_mesh_compression");
}

static void reuse_vertices(pt_gltf_reader *gltf, const cJSON *primitive, const pt_surface *twin,
                           pt_surface *surface)
{
    surface->colours = pt_block_retain(twin->colours);
    surface->morphs = pt_block_retain(twin->morphs);
    surface->influence_starts = pt_block_retain(twin->influence_starts);
    surface->influences = pt_block_retain(twin->influences);
    int64_t numbers = 0;
    for (int i = 0; i < pt_count(twin->morphs); i++) {
        numbers += pt_count(twin->morphs[i].positions) + pt_count(twin->morphs[i].normals) +
                   pt_surface_vertex_count(twin) / PT_BATCH;
    }
    pt_gltf_charge_budget(gltf, primitive, numbers + pt_count(twin->influences));
}

/* `twin` is an earlier surface with the same vertices, or NULL. */
static void read_surface(pt_gltf_reader *gltf, const cJSON *primitive, int mode, const pt_surface *twin,
                         pt_surface *surface)
{
    const cJSON *attributes = pt_json_member(primitive, "attributes");
    const pt_span decoded = pt_gltf_open_draco(gltf, primitive);
    surface->positions =
        pt_block_retain(pt_gltf_floats(gltf, pt_json_member(attributes, "POSITION"), 3, PT_GLTF_FINITE));
    const int vertex_count = pt_surface_vertex_count(surface);
    if (vertex_count > PT_MAX_VERTICES) {
        pt_json_fail(&gltf->json, primitive, "%d vertices are past the limit of %d", vertex_count,
                     PT_MAX_VERTICES);
    }
    surface->normals = pt_block_retain(pt_gltf_attribute(gltf, attributes, "NORMAL", 3, vertex_count));
    surface->uvs[0] = pt_block_retain(pt_gltf_attribute(gltf, attributes, "TEXCOORD_0", 2, vertex_count));
    surface->uvs[1] = pt_block_retain(pt_gltf_attribute(gltf, attributes, "TEXCOORD_1", 2, vertex_count));
    surface->tangents = pt_block_retain(pt_gltf_tangents(gltf, attributes, 4, vertex_count));
    surface->indices = decoded.bytes ? copy_triangles(gltf, primitive, decoded, vertex_count)
                                     : read_triangles(gltf, primitive, mode, vertex_count);
    surface->material = read_material(gltf, primitive);
    if (twin) {
        reuse_vertices(gltf, primitive, twin, surface);
    } else {
        surface->colours = read_colours(gltf, attributes, vertex_count);
        surface->morphs = pt_gltf_morphs(gltf, primitive, vertex_count);
        read_influences(gltf, attributes, surface);
    }
}

int pt_gltf_triangle_mode(pt_gltf_reader *gltf, const cJSON *primitive)
{
    const int mode = pt_json_unsigned(&gltf->json, primitive, "mode", PT_GLTF_TRIANGLES);
    if (mode > PT_GLTF_TRIANGLE_FAN) {
        pt_json_fail(&gltf->json, primitive, "%d is not a mode", mode);
    }
    if (mode < PT_GLTF_TRIANGLES) {
        pt_gltf_warn_once(gltf, PT_GLTF_POINTS_AND_LINES, "points and lines are not drawn");
    }
    const bool has_positions =
        pt_json_member(pt_json_object(&gltf->json, primitive, "attributes"), "POSITION");
    return mode >= PT_GLTF_TRIANGLES && has_positions && !gltf->json.failed ? mode : 0;
}

const pt_mesh *pt_gltf_mesh(pt_gltf_reader *gltf, int index)
{
    if (gltf->meshes.cached[index]) {
        return gltf->meshes.cached[index];
    }
    const cJSON *item = gltf->meshes.table.items[index];
    const pt_json_table primitives = pt_json_make_table(&gltf->json, item, "primitives", &gltf->arena);
    pt_mesh *mesh = pt_gltf_block(gltf, &pt_mesh_type, 1);
    gltf->meshes.cached[index] = mesh;
    pt_surface *surfaces = mesh ? pt_gltf_block(gltf, &pt_surfaces_type, primitives.count) : NULL;
    if (!surfaces) {
        return NULL;
    }
    int count = 0;
    const cJSON *last = NULL;
    for (int i = 0; i < primitives.count; i++) {
        const int mode = pt_gltf_triangle_mode(gltf, primitives.items[i]);
        if (mode) {
            const bool has_twin = last && has_same_vertices(last, primitives.items[i]);
            read_surface(gltf, primitives.items[i], mode, has_twin ? &surfaces[count - 1] : NULL,
                         &surfaces[count]);
            last = primitives.items[i];
            count++;
        }
    }
    mesh->name = pt_gltf_name(gltf, item, "mesh", index);
    mesh->surfaces = pt_block_resize(surfaces, &pt_surfaces_type, count);
    mesh->morph_names = pt_gltf_morph_names(gltf, item, &primitives, pt_mesh_measure(mesh).morphs);
    return gltf->json.failed ? NULL : mesh;
}
