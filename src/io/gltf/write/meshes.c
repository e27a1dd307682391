/* Surfaces become primitives. Data that posetty tolerates and glTF forbids is corrected on the way. */
#include <stdlib.h>
#include <string.h>

#include "io/gltf/constants.h"
#include "io/gltf/write/source_file.h"

/* Normalizes normals, or tangents with their handedness. */
static void normalize_directions(float *normals, int count, int width)
{
    for (int i = 0; i < count; i += width) {
        const pt_vec3 normal = {normals[i], normals[i + 1], normals[i + 2]};
        if (fabsf(pt_vec3_length(normal) - 1) > 1e-4F) {
            const pt_vec3 unit = pt_vec3_normalize(normal);
            const pt_vec3 corrected = fabsf(pt_vec3_length(unit) - 1) < 1e-4F ? unit : pt_vec3_axis(1);
            memcpy(normals + i, &corrected, sizeof corrected);
        }
        if (width == 4) {
            normals[i + 3] = normals[i + 3] < 0 ? -1 : 1;
        }
    }
}

/* Returns the accessor. For PT_GLB_ZERO_UVS and PT_GLB_ZERO_OFFSETS, `block` is a surface's positions, which
 * give the count. */
static int add_attribute(pt_glb_writer *glb, const float *block, pt_glb_form form)
{
    static const int widths[] = {
        [PT_GLB_POSITIONS] = 3,         [PT_GLB_NORMALS] = 3,  [PT_GLB_UVS] = 2,
        [PT_GLB_COLOURS] = 4,           [PT_GLB_ZERO_UVS] = 2, [PT_GLB_ZERO_OFFSETS] = 3,
        [PT_GLB_DIRECTION_OFFSETS] = 3, [PT_GLB_TANGENTS] = 4};
    const int known = pt_glb_cache_find(glb, block, (int)form);
    if (known != PT_GLB_NONE) {
        return known;
    }
    const bool zero = form == PT_GLB_ZERO_UVS || form == PT_GLB_ZERO_OFFSETS;
    const int count = zero ? pt_count(block) / 3 * widths[form] : pt_count(block);
    float *values = pt_glb_allocated(glb, calloc((size_t)count + 1, sizeof *values));
    if (!values) {
        return PT_GLB_NONE;
    }
    for (int i = 0; !zero && i < count; i++) {
        values[i] = form == PT_GLB_COLOURS ? pt_clampf(block[i], 0, 1) : block[i];
    }
    if (form == PT_GLB_NORMALS || form == PT_GLB_TANGENTS) {
        normalize_directions(values, count, widths[form]);
    }
    const bool has_bounds = form == PT_GLB_POSITIONS || form == PT_GLB_ZERO_OFFSETS;
    const int index =
        pt_glb_add_floats(glb, (pt_glb_layout){PT_GLTF_VERTEX_DATA, widths[form], has_bounds}, values, count);
    free(values);
    return pt_glb_cache_add(glb, block, (int)form, index);
}

/* UV sets are numbered without gaps, and each set that the material names must exist. */
static void write_uvs(pt_glb_writer *glb, pt_buffer *json, const pt_surface *surface)
{
    const pt_texture_map *maps[] = {PT_MAPS_OF(surface->material)};
    int last = -1;
    for (int i = 0; i < PT_COUNT_OF(maps); i++) {
        last = maps[i]->image ? pt_max(last, maps[i]->uv_set) : last;
    }
    for (int set = 0; set < PT_UV_SETS; set++) {
        last = surface->uvs[set] ? pt_max(last, set) : last;
    }
    for (int set = 0; set <= last; set++) {
        const int accessor = surface->uvs[set] ? add_attribute(glb, surface->uvs[set], PT_GLB_UVS)
                                               : add_attribute(glb, surface->positions, PT_GLB_ZERO_UVS);
        pt_buffer_printf(json, ",\"TEXCOORD_%d\":%d", set, accessor);
    }
}

static int heavier_first(const void *a, const void *b)
{
    const pt_influence *first = a;
    const pt_influence *second = b;
    return first->weight != second->weight
               ? (first->weight < second->weight) - (first->weight > second->weight)
               : first->group - second->group;
}

/* A copy of the influences, heaviest first, for the caller to free. Many readers take only the first set. */
static pt_influence *rank_influences(const pt_surface *surface)
{
    const size_t size = (size_t)pt_count(surface->influences) * sizeof(pt_influence);
    pt_influence *ranked = malloc(size + 1);
    if (!ranked) {
        return NULL;
    }
    memcpy(ranked, surface->influences, size);
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        const int count = surface->influence_starts[vertex + 1] - surface->influence_starts[vertex];
        if (count > PT_GLTF_SET_SIZE) {
            qsort(ranked + surface->influence_starts[vertex], (size_t)count, sizeof *ranked, heavier_first);
        }
    }
    return ranked;
}

/* Fills one vertex's part of a set. The weights of all sets sum to 1 as nearly as floats can. */
static void fill_influences(const pt_influence *own, int count, int set, int *joints, float *weights)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += (double)own[i].weight;
    }
    for (int i = 0; i < PT_GLTF_SET_SIZE; i++) {
        const int index = set * PT_GLTF_SET_SIZE + i;
        weights[i] = 0;
        if (index < count) {
            weights[i] = sum > 0 ? (float)((double)own[index].weight / sum) : (float)(index == 0);
        }
        joints[i] = weights[i] > 0 ? own[index].group : 0;
    }
}

/* Two accessors, one after the other: the joints and the weights. */
static void add_influence_set(pt_glb_writer *glb, const pt_surface *surface, const pt_influence *ranked,
                              int set)
{
    const int count = PT_GLTF_SET_SIZE * pt_surface_vertex_count(surface);
    int *joints = pt_glb_allocated(glb, calloc((size_t)count + 1, sizeof *joints));
    float *weights = pt_glb_allocated(glb, calloc((size_t)count + 1, sizeof *weights));
    if (joints && weights) {
        int greatest = 0;
        for (int i = 0; i < count; i += PT_GLTF_SET_SIZE) {
            const int *start = &surface->influence_starts[i / PT_GLTF_SET_SIZE];
            fill_influences(ranked + start[0], start[1] - start[0], set, joints + i, weights + i);
        }
        for (int i = 0; i < count; i++) {
            greatest = pt_max(greatest, joints[i]);
        }
        if (greatest > UINT16_MAX) {
            pt_glb_fail(glb, "a glTF skin cannot have more than 65536 joints");
        }
        const pt_glb_layout layout = {PT_GLTF_VERTEX_DATA, PT_GLTF_SET_SIZE, false};
        pt_glb_add_ints(glb, layout, joints, count, greatest);
        pt_glb_add_floats(glb, layout, weights, count);
    }
    free(joints);
    free(weights);
}

static void write_influences(pt_glb_writer *glb, pt_buffer *json, const pt_surface *surface)
{
    int max_count = 0;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        max_count =
            pt_max(max_count, surface->influence_starts[vertex + 1] - surface->influence_starts[vertex]);
    }
    const int sets = pt_divide_up(max_count, PT_GLTF_SET_SIZE);
    int first = pt_glb_cache_find(glb, surface->influences, PT_GLB_ITSELF);
    if (first == PT_GLB_NONE) {
        first = pt_glb_cache_add(glb, surface->influences, PT_GLB_ITSELF, pt_count(glb->accessors));
        pt_influence *ranked = pt_glb_allocated(glb, rank_influences(surface));
        for (int set = 0; ranked && set < sets && !glb->failed; set++) {
            add_influence_set(glb, surface, ranked, set);
        }
        free(ranked);
    }
    for (int set = 0; set < sets; set++) {
        pt_buffer_printf(json, ",\"JOINTS_%d\":%d,\"WEIGHTS_%d\":%d", set, first + 2 * set, set,
                         first + 2 * set + 1);
    }
}

/* Returns the accessor for one of a morph target's arrays. */
static int add_offsets(pt_glb_writer *glb, const pt_surface *surface, const pt_morph *morph,
                       const float *offsets)
{
    if (!offsets) {
        return add_attribute(glb, surface->positions, PT_GLB_ZERO_OFFSETS);
    }
    if (!morph->vertices) {
        return add_attribute(glb, offsets,
                             offsets == morph->positions ? PT_GLB_POSITIONS : PT_GLB_DIRECTION_OFFSETS);
    }
    const int count = pt_surface_vertex_count(surface);
    const int known = pt_glb_cache_find(glb, offsets, PT_GLB_VARIANTS + count);
    return known != PT_GLB_NONE
               ? known
               : pt_glb_cache_add(glb, offsets, PT_GLB_VARIANTS + count,
                                  pt_glb_add_sparse_offsets(glb, morph->vertices, offsets, count));
}

/* Every primitive of a mesh has the same number of targets, and no target is empty. */
static void write_morphs(pt_glb_writer *glb, pt_buffer *json, const pt_surface *surface, int count)
{
    for (int i = 0; i < count; i++) {
        const pt_morph morph = i < pt_count(surface->morphs) ? surface->morphs[i] : (pt_morph){0};
        const int offsets = add_offsets(glb, surface, &morph, morph.positions);
        pt_buffer_printf(json, "%s{\"POSITION\":%d", i > 0 ? "," : ",\"targets\":[", offsets);
        if (morph.normals && surface->normals) {
            pt_buffer_printf(json, ",\"NORMAL\":%d", add_offsets(glb, surface, &morph, morph.normals));
        }
        if (morph.tangents && surface->tangents) {
            pt_buffer_printf(json, ",\"TANGENT\":%d", add_offsets(glb, surface, &morph, morph.tangents));
        }
        pt_buffer_append_text(json, i < count - 1 ? "}" : "}]");
    }
}

/* An index may not be the greatest of its type, and indices of one byte are slow on GPUs. */
static int add_indices(pt_glb_writer *glb, const pt_surface *surface, bool reversed)
{
    const int *indices =
        reversed ? pt_gltf_reversed_triangles(surface->indices) : pt_block_retain(surface->indices);
    if (!indices) {
        pt_glb_allocated(glb, NULL);
        return PT_GLB_NONE;
    }
    const int accessor =
        pt_glb_add_ints(glb, (pt_glb_layout){PT_GLTF_INDEX_DATA, 1, false}, indices, pt_count(indices),
                        pt_max(pt_surface_vertex_count(surface), UINT16_MAX));
    pt_block_release(indices);
    return accessor;
}

/* The caller closes the primitive's object. */
static void open_primitive(pt_glb_writer *glb, pt_buffer *json, const pt_surface *surface, bool skinned,
                           bool reversed, int morph_count)
{
    pt_buffer_printf(json, "{\"attributes\":{\"POSITION\":%d",
                     add_attribute(glb, surface->positions, PT_GLB_POSITIONS));
    if (surface->normals) {
        pt_buffer_printf(json, ",\"NORMAL\":%d", add_attribute(glb, surface->normals, PT_GLB_NORMALS));
    }
    if (surface->tangents) {
        pt_buffer_printf(json, ",\"TANGENT\":%d", add_attribute(glb, surface->tangents, PT_GLB_TANGENTS));
    }
    write_uvs(glb, json, surface);
    if (surface->colours) {
        pt_buffer_printf(json, ",\"COLOR_0\":%d", add_attribute(glb, surface->colours, PT_GLB_COLOURS));
    }
    if (skinned) {
        write_influences(glb, json, surface);
    }
    pt_buffer_printf(json, "},\"indices\":%d", add_indices(glb, surface, reversed));
    write_morphs(glb, json, surface, morph_count);
}

static void write_morph_names(pt_buffer *json, const pt_mesh *mesh, int count)
{
    for (int i = 0; mesh->morph_names && i < count; i++) {
        const char *name = pt_mesh_morph_name(mesh, i);
        pt_buffer_append_text(json, i > 0 ? "," : ",\"extras\":{\"targetNames\":[");
        pt_json_write_text(json, name ? name : "");
        pt_buffer_append_text(json, i < count - 1 ? "" : "]}");
    }
}

static bool reverses_any(const pt_mesh *mesh, const bool *is_reversed)
{
    bool any = false;
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        any |= is_reversed[i];
    }
    return any;
}

int pt_glb_mesh(pt_glb_writer *glb, int object, const pt_binding *binding, bool skinned)
{
    const bool *is_reversed =
        pt_gltf_winding_differences(&glb->objects[object].winding, binding, &glb->arena);
    if (!is_reversed) {
        pt_glb_allocated(glb, NULL);
        return PT_GLB_NONE;
    }
    const pt_mesh *mesh = binding->mesh;
    const bool has_groups = pt_count(binding->groups) > 0;
    const int morph_count = pt_count(binding->morph_weights);
    const int form =
        PT_GLB_VARIANTS + 8 * morph_count + 4 * reverses_any(mesh, is_reversed) + 2 * has_groups + skinned;
    const int known = pt_glb_cache_find(glb, mesh, form);
    if (known != PT_GLB_NONE) {
        return known;
    }
    const bool has_source = pt_glb_source_mesh_of(glb->sources[object], binding) != PT_GLB_NONE;
    pt_glb_list primitives = {0};
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        const pt_surface *surface = &mesh->surfaces[i];
        if (pt_surface_triangle_count(surface) > 0 && skinned == (has_groups && surface->influences)) {
            pt_glb_next(&primitives);
            open_primitive(glb, &primitives.json, surface, skinned, is_reversed[i], morph_count);
            if (has_source) {
                /* The merge finds the file's primitive, which has the material, by this key. */
                pt_buffer_printf(&primitives.json, ",\"" PT_GLTF_SURFACE_KEY "\":%d}", i);
            } else {
                pt_buffer_printf(&primitives.json, ",\"material\":%d}",
                                 pt_glb_material(glb, surface->material));
            }
        }
    }
    if (primitives.count == 0) {
        return PT_GLB_NONE;
    }
    pt_buffer *json = &glb->meshes.json;
    const int index = pt_glb_next(&glb->meshes);
    pt_buffer_append_text(json, "{\"name\":");
    pt_json_write_text(json, mesh->name);
    pt_glb_flush(glb, json, "primitives", &primitives);
    if (morph_count > 0) {
        /* Each node has its own weights too, but some readers look only here. */
        pt_buffer_append_text(json, ",\"weights\":");
        pt_json_write_floats(json, binding->morph_weights, morph_count);
        write_morph_names(json, mesh, morph_count);
    }
    pt_buffer_append_text(json, "}");
    return pt_glb_cache_add(glb, mesh, form, index);
}
