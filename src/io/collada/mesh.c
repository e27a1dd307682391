/* The meshes that nodes hold, as bindings. */
#include "base/limits.h"
#include "io/collada/reader.h"
#include "io/common/normal_repair.h"
#include "model/validate.h"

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
typedef struct binding_builder {
    pt_collada_reader *reader;
    const pt_xml_element **morphs;    /* by geometry */
    const pt_collada_skin *next_skin; /* skins come in the order in which their instances are met */
    int64_t vertices, triangles;
} binding_builder;

/* `shear` is that of the surface's node, or NULL. */
static void finish_surface(pt_xml *xml, pt_collada_primitive *primitive, const pt_collada_shear *shear,
                           pt_surface *surface)
{
    if (shear && !surface->influences) {
        pt_collada_shear_surface(xml, shear, surface);
    }
    const bool is_rigid = !surface->influences && !surface->morphs && !shear;
    if (is_rigid && primitive->rigid.material == surface->material) {
        *surface = primitive->rigid;
        pt_block_retain_links(&pt_surfaces_type, surface);
        return;
    }
    xml->failed = xml->failed || pt_validate_surface(surface, xml->error) != PT_OK ||
                  pt_xml_check_memory(xml, pt_surface_repair_normals(surface)) != PT_OK;
    if (is_rigid) {
        primitive->rigid = *surface;
    }
}

/* Appends the geometry's primitives to a mesh's surfaces, and returns the first of them; NULL on failure. */
static pt_surface *append_primitives(binding_builder *builder, const pt_xml_element *instance,
                                     const pt_collada_geometry *geometry, pt_mesh *mesh)
{
    pt_xml *xml = builder->reader->xml;
    const int first = pt_count(mesh->surfaces);
    pt_surface *surfaces =
        pt_block_resize(mesh->surfaces, &pt_surfaces_type, first + geometry->primitive_count);
    if (pt_xml_check_memory(xml, surfaces != NULL) != PT_OK) {
        return NULL;
    }
    mesh->surfaces = surfaces;
    for (int i = 0; i < geometry->primitive_count; i++) {
        pt_surface *surface = &surfaces[first + i];
        *surface = geometry->primitives[i].surface;
        surface->material = pt_collada_material(builder->reader, instance, geometry->primitives[i].element);
        if (!geometry->has_colours || !surface->material ||
            !pt_classic_takes_vertex_colours(surface->material)) {
            surface->colours = NULL;
        }
        pt_block_retain_links(&pt_surfaces_type, surface);
        builder->vertices += pt_surface_vertex_count(surface);
        builder->triangles += pt_surface_triangle_count(surface);
    }
    if (builder->vertices > PT_MAX_VERTICES || builder->triangles > PT_MAX_TRIANGLES) {
        pt_xml_fail(xml, NULL, "the meshes are past the limit of %d vertices and %d triangles",
                    PT_MAX_VERTICES, PT_MAX_TRIANGLES);
    }
    return xml->failed ? NULL : surfaces + first;
}

/* Appends a binding whose mesh has no surfaces. The result is valid until the next call, and NULL on
 * failure. */
static pt_binding *append_binding(pt_collada_reader *reader, int node, pt_mesh **mesh)
{
    const char *name = reader->model.armature->bones[node].name;
    const int count = pt_count(reader->model.bindings);
    pt_binding *bindings = pt_bindings_resize(reader->model.bindings, count + 1);
    *mesh = pt_block_create(&pt_mesh_type, 1);
    if (pt_xml_check_memory(reader->xml, bindings && *mesh) != PT_OK) {
        return NULL;
    }
    (*mesh)->name = pt_block_retain(name);
    bindings[count].mesh = *mesh;
    bindings[count].node = pt_block_retain(name);
    reader->model.bindings = bindings;
    return &bindings[count];
}

static const pt_collada_skin *next_skin_of(binding_builder *builder, int node, const pt_xml_element *instance)
{
    const pt_collada_skin *skin = builder->next_skin;
    const bool matches = skin && skin < builder->reader->skins + builder->reader->skin_count &&
                         skin->instance_node == node && skin->instance == instance;
    return matches ? builder->next_skin++ : NULL;
}

/* A node's rigid geometries make one mesh, `*rigid`. A geometry with a skin or morphs has a mesh of its
 * own. */
static void add_instance(binding_builder *builder, int node, const pt_xml_element *instance, pt_mesh **rigid)
{
    pt_collada_reader *reader = builder->reader;
    const pt_collada_instance found = pt_collada_resolve_instance(reader, instance);
    const pt_collada_skin *skin = next_skin_of(builder, node, instance);
    if (!found.geometry) {
        pt_report(&reader->source->options->warnings,
                  "%s: going on without the mesh \"%.80s\", which is not in this file", reader->source->path,
                  pt_xml_get_attribute(instance, "url"));
        return;
    }
    pt_collada_geometry *geometry = pt_collada_read_geometry(reader, found.geometry);
    if (!geometry || geometry->primitive_count == 0) {
        return;
    }
    const pt_xml_element *morph =
        found.morph ? found.morph : builder->morphs[pt_xml_index(reader->xml, found.geometry)];
    pt_mesh *own = NULL;
    pt_mesh **mesh = skin || morph ? &own : rigid;
    pt_binding *binding = *mesh ? NULL : append_binding(reader, node, mesh);
    pt_surface *surfaces = reader->xml->failed ? NULL : append_primitives(builder, instance, geometry, *mesh);
    if (surfaces && skin) {
        pt_collada_add_skin(reader, skin, geometry, binding, surfaces);
    }
    if (surfaces && morph) {
        pt_collada_add_morphs(reader, morph, geometry, binding, own, surfaces);
        reader->nodes[node].morph = reader->nodes[node].morph ? reader->nodes[node].morph : morph;
    }
    for (int i = 0; surfaces && !reader->xml->failed && i < geometry->primitive_count; i++) {
        finish_surface(reader->xml, &geometry->primitives[i], reader->nodes[node].shear, &surfaces[i]);
    }
}

void pt_collada_make_bindings(pt_collada_reader *reader)
{
    binding_builder builder = {reader, index_morphs(reader->xml), .next_skin = reader->skins};
    for (int node = 0; builder.morphs && !reader->xml->failed && node < reader->node_count; node++) {
        pt_mesh *rigid = NULL;
        PT_XML_EACH (child, reader->nodes[node].element, NULL) {
            if (pt_xml_is(child, "instance_geometry") || pt_xml_is(child, "instance_controller")) {
                add_instance(&builder, node, child, &rigid);
            }
        }
    }
}
