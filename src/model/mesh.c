#include "model/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

const pt_block_type pt_influences_type = {.element_size = sizeof(pt_influence)};
const pt_schema pt_influences_schema = {.type = &pt_influences_type};

#define SURFACE_FIELDS(ROW, T)                                                          \
    ROW(T, LINK, positions, "positions", .linked = &pt_floats_schema, .required = true) \
    ROW(T, LINK, normals, "normals", .linked = &pt_floats_schema)                       \
    ROW(T, LINK, tangents, "tangents", .linked = &pt_floats_schema)                     \
    ROW(T, LINK, uvs[0], "uvs0", .linked = &pt_floats_schema)                           \
    ROW(T, LINK, uvs[1], "uvs1", .linked = &pt_floats_schema)                           \
    ROW(T, LINK, colours, "colours", .linked = &pt_floats_schema)                       \
    ROW(T, LINK, indices, "indices", .linked = &pt_ints_schema, .required = true)       \
    ROW(T, LINK, influence_starts, "influence_starts", .linked = &pt_ints_schema)       \
    ROW(T, LINK, influences, "influences", .linked = &pt_influences_schema)             \
    ROW(T, LINK, morphs, "morphs", .linked = &pt_morphs_schema)                         \
    ROW(T, LINK, material, "material", .linked = &pt_material_schema, .required = true)

PT_DEFINE_SCHEMA(pt_surfaces_type, pt_surfaces_schema, pt_surface, SURFACE_FIELDS, PT_OWNER_NONE);

#define MESH_FIELDS(ROW, T)                                           \
    ROW(T, TEXT, name, "name", .required = true)                      \
    ROW(T, LINK, surfaces, "surfaces", .linked = &pt_surfaces_schema) \
    ROW(T, LINK, morph_names, "morph_names", .linked = &pt_texts_schema)

PT_DEFINE_SCHEMA(pt_mesh_type, pt_mesh_schema, pt_mesh, MESH_FIELDS, PT_OWNER_NONE);

#define GROUP_FIELDS(ROW, T)                     \
    ROW(T, TEXT, bone, "bone", .required = true) \
    ROW(T, FLOATS, inverse_bind, "inverse_bind")

PT_DEFINE_SCHEMA(pt_vertex_groups_type, pt_vertex_groups_schema, pt_vertex_group, GROUP_FIELDS,
                 PT_OWNER_NONE);

#define BINDING_FIELDS(ROW, T)                                              \
    ROW(T, LINK, mesh, "mesh", .linked = &pt_mesh_schema, .required = true) \
    ROW(T, TEXT, node, "node", .required = true)                            \
    ROW(T, LINK, groups, "groups", .linked = &pt_vertex_groups_schema)      \
    ROW(T, CHOICE, backdrop, "backdrop", .choices = PT_BACKDROP_NAMES)      \
    ROW(T, INT, source_bone, "source_bone")                                 \
    ROW(T, UNSAVED, morph_weights, "saved as a property")

PT_DEFINE_SCHEMA(pt_bindings_type, pt_bindings_schema, pt_binding, BINDING_FIELDS, PT_OWNER_MESH);

pt_binding *pt_bindings_resize(const pt_binding *bindings, int count)
{
    const int old_count = pt_count(bindings);
    pt_binding *resized = pt_block_resize(bindings, &pt_bindings_type, count);
    pt_binding blank;
    pt_schema_init(&pt_bindings_schema, &blank);
    for (int i = old_count; resized && i < count; i++) {
        resized[i] = blank;
    }
    return resized;
}

void pt_surface_set_influences(pt_surface *surface, const int *starts, const pt_influence *influences)
{
    pt_block_release(surface->influence_starts);
    pt_block_release(surface->influences);
    surface->influence_starts = starts;
    surface->influences = influences;
}

pt_mesh_size pt_mesh_measure(const pt_mesh *mesh)
{
    pt_mesh_size size = {0};
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        size.vertices += pt_surface_vertex_count(&mesh->surfaces[i]);
        size.triangles += pt_surface_triangle_count(&mesh->surfaces[i]);
        size.morphs = pt_max(size.morphs, pt_count(mesh->surfaces[i].morphs));
    }
    return size;
}

const char *pt_binding_morph_label(const pt_binding *binding, int morph)
{
    const char *name = pt_mesh_morph_name(binding->mesh, morph);
    if (name && pt_binding_find_morph(binding, name) == morph) {
        return pt_block_retain(name);
    }
    pt_buffer text = {0};
    pt_buffer_printf(&text, "%s/%d", binding->mesh->name, morph);
    const char *label = text.failed ? NULL : pt_block_from_text(pt_buffer_text(&text));
    pt_buffer_release(&text);
    return label;
}

int pt_binding_find_morph(const pt_binding *binding, const char *name)
{
    const pt_mesh *mesh = binding->mesh;
    const int count = pt_count(binding->morph_weights);
    for (int morph = 0; morph < pt_min(count, pt_count(mesh->morph_names)); morph++) {
        const char *own = mesh->morph_names[morph];
        if (own && *own == *name && strcmp(own, name) == 0) {
            return morph;
        }
    }
    const size_t length = strlen(mesh->name);
    int index = -1;
    const bool is_numbered = strncmp(name, mesh->name, length) == 0 && name[length] == '/' &&
                             pt_text_to_int(name + length + 1, &index);
    return is_numbered && index >= 0 && index < count ? index : -1;
}

/* Inserts into `count` influences that are sorted by group; a repeated group gets the sum. Returns the new
 * count. */
static int insert_influence(pt_influence *sorted, int count, pt_influence added)
{
    int index = count;
    while (index > 0 && sorted[index - 1].group >= added.group) {
        index--;
    }
    if (index < count && sorted[index].group == added.group) {
        sorted[index].weight += added.weight;
        return count;
    }
    for (int i = count; i > index; i--) {
        sorted[i] = sorted[i - 1];
    }
    sorted[index] = added;
    return count + 1;
}

static int compare_influences(const void *a, const void *b)
{
    const pt_influence *first = a;
    const pt_influence *second = b;
    return first->group != second->group ? first->group - second->group
                                         : memcmp(&first->weight, &second->weight, sizeof first->weight);
}

int pt_influences_normalize(pt_influence *influences, int count)
{
    enum { LONG_ROW = 64 }; /* for which insertion alone would be slow */
    if (count > LONG_ROW) {
        qsort(influences, (size_t)count, sizeof *influences, compare_influences);
    }
    int kept = 0;
    float sum = 0;
    for (int i = 0; i < count; i++) {
        if (influences[i].weight > 0) {
            sum += influences[i].weight;
            kept = insert_influence(influences, kept, influences[i]);
        }
    }
    if (kept == 0 || !isfinite(sum)) {
        influences[0].weight = 1;
        return 1;
    }
    for (int i = 0; i < kept; i++) {
        influences[i].weight /= sum;
    }
    return kept;
}

pt_surface *pt_binding_edit_surfaces(pt_binding *binding)
{
    pt_mesh *mesh = pt_block_edit(binding->mesh);
    if (!mesh) {
        return NULL;
    }
    binding->mesh = mesh;
    pt_surface *surfaces = pt_block_resize(mesh->surfaces, &pt_surfaces_type, pt_count(mesh->surfaces));
    mesh->surfaces = surfaces ? surfaces : mesh->surfaces;
    return surfaces;
}

bool pt_binding_is_spare(const pt_binding *bindings, int index)
{
    for (int i = 0; bindings[index].hidden && i < pt_count(bindings); i++) {
        if (!bindings[i].hidden && !bindings[i].backdrop && (bindings[i].groups || !bindings[index].groups)) {
            return true;
        }
    }
    return false;
}
