/* The meshes that nodes hold, as bindings. */
#include "base/limits.h"
#include "io/collada/reader.h"
#include "io/common/normal_repair.h"
#include "model/validate.h"
#include "skin/packed_surface.h"

/* Blender instances no morph controller: it only writes one on the same geometry. The result is by geometry.
 */
static const pt_xml_element **index_morphs(pt_xml *xml)
{
    const pt_xml_element **morphs = pt_xml_allocate_table(xml, sizeof(void *));
    for (const pt_xml_element *element = xml->root; morphs && element < xml->root->end; element++) {
        const pt_xml_element *base =
            pt_xml_is(element, "morph") ? pt_xml_resolve(xml, element, "source", "geometry") : NULL;
        if (base) {
            morphs[pt_xml_index(xml, base)] = element;
        }
    }
    return morphs;
}

/* The bindings that are being made. */
typedef struct binder {
    pt_collada_reader *reader;
    const pt_xml_element **morphs;    /* by geometry */
    const pt_collada_skin *next_skin; /* they come in the order in which their instances are met */
    int64_t vertices, triangles;
} binder;

static void finish_surface(pt_xml *xml, pt_collada_primitive *part, pt_surface *surface)
{
    const bool is_rigid = !surface->influences && !surface->morphs;
    if (is_rigid && part->rigid.material == surface->material) {
        *surface = part->rigid;
        pt_block_retain_links(&pt_surfaces_type, surface);
        return;
    }
    xml->failed = pt_validate_surface(surface, xml->error) != PT_OK ||
                  pt_xml_check_memory(xml, pt_surface_repair_normals(surface)) != PT_OK ||
                  pt_surface_pack(surface, xml->error) != PT_OK;
    if (is_rigid) {
        part->rigid = *surface;
    }
}

/* Appends the geometry's parts to a mesh's surfaces, and returns the first of them; NULL on failure. */
static pt_surface *append_parts(binder *state, const pt_xml_element *instance,
                                const pt_collada_geometry *geometry, pt_mesh *mesh)
{
    pt_xml *xml = state->reader->xml;
    const int first = pt_count(mesh->surfaces);
    pt_surface *surfaces = pt_block_resize(mesh->surfaces, &pt_surfaces_type, first + geometry->part_count);
    if (pt_xml_check_memory(xml, surfaces != NULL) != PT_OK) {
        return NULL;
    }
    mesh->surfaces = surfaces;
    for (int i = 0; i < geometry->part_count; i++) {
        pt_surface *surface = &surfaces[first + i];
        *surface = geometry->parts[i].surface;
        surface->material = pt_collada_material(state->reader, instance, geometry->parts[i].element);
        if (!geometry->has_paint || !surface->material ||
            !pt_classic_takes_vertex_colours(surface->material)) {
            surface->colours = NULL;
        }
        pt_block_retain_links(&pt_surfaces_type, surface);
        state->vertices += pt_surface_vertex_count(surface);
        state->triangles += pt_surface_triangle_count(surface);
    }
    if (state->vertices > PT_MAX_VERTICES || state->triangles > PT_MAX_TRIANGLES) {
        pt_xml_fail(xml, NULL, "the meshes are past the limit of %d vertices and %d triangles",
                    PT_MAX_VERTICES, PT_MAX_TRIANGLES);
    }
    return xml->failed ? NULL : surfaces + first;
}

/* The last binding, valid until the next is added, with a mesh that has no surfaces. NULL on failure. */
static pt_binding *append_binding(pt_collada_reader *reader, int node, pt_mesh **mesh)
{
    const char *name = reader->model.armature->bones[node].name;
    const int count = pt_count(reader->model.bindings);
    pt_binding *bindings = pt_block_resize(reader->model.bindings, &pt_bindings_type, count + 1);
    *mesh = pt_block_create(&pt_mesh_type, 1);
    if (pt_xml_check_memory(reader->xml, bindings && *mesh) != PT_OK) {
        return NULL;
    }
    (*mesh)->name = pt_block_retain(name);
    bindings[count] = (pt_binding){.mesh = *mesh, .node = pt_block_retain(name)};
    reader->model.bindings = bindings;
    return &bindings[count];
}

static const pt_collada_skin *take_skin(binder *state, int node, const pt_xml_element *instance)
{
    const pt_collada_skin *skin = state->next_skin;
    const bool is_its = skin && skin < state->reader->skins + state->reader->skin_count &&
                        skin->holder == node && skin->instance == instance;
    return is_its ? state->next_skin++ : NULL;
}

/* A node's rigid geometries make one mesh, `*rigid`. One with a skin or morphs has a mesh of its own. */
static void add_instance(binder *state, int node, const pt_xml_element *instance, pt_mesh **rigid)
{
    pt_collada_reader *reader = state->reader;
    const pt_collada_instance found = pt_collada_resolve_instance(reader, instance);
    const pt_collada_skin *skin = take_skin(state, node, instance);
    if (!found.geometry) {
        pt_report(&reader->source->options->warnings,
                  "%s: going on without the mesh \"%.80s\", which is not in this file", reader->source->path,
                  pt_xml_get_attribute(instance, "url"));
        return;
    }
    pt_collada_geometry *geometry = pt_collada_read_geometry(reader, found.geometry);
    if (!geometry || geometry->part_count == 0) {
        return;
    }
    const pt_xml_element *morph =
        found.morph ? found.morph : state->morphs[pt_xml_index(reader->xml, found.geometry)];
    pt_mesh *own = NULL;
    pt_mesh **mesh = skin || morph ? &own : rigid;
    pt_binding *binding = *mesh ? NULL : append_binding(reader, node, mesh);
    pt_surface *surfaces = reader->xml->failed ? NULL : append_parts(state, instance, geometry, *mesh);
    if (surfaces && skin) {
        pt_collada_add_skin(reader, skin, geometry, binding, surfaces);
    }
    if (surfaces && morph) {
        pt_collada_add_morphs(reader, morph, geometry, binding, own, surfaces);
        reader->nodes[node].morph = reader->nodes[node].morph ? reader->nodes[node].morph : morph;
    }
    for (int i = 0; surfaces && !reader->xml->failed && i < geometry->part_count; i++) {
        finish_surface(reader->xml, &geometry->parts[i], &surfaces[i]);
    }
}

void pt_collada_make_bindings(pt_collada_reader *reader)
{
    binder state = {reader, index_morphs(reader->xml), .next_skin = reader->skins};
    for (int node = 0; state.morphs && !reader->xml->failed && node < reader->node_count; node++) {
        pt_mesh *rigid = NULL;
        PT_XML_EACH (child, reader->nodes[node].element, NULL) {
            if (pt_xml_is(child, "instance_geometry") || pt_xml_is(child, "instance_controller")) {
                add_instance(&state, node, child, &rigid);
            }
        }
    }
}
