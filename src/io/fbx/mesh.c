/* The meshes of the nodes, and their bindings. */
#include "io/common/normal_repair.h"
#include "io/fbx/geometry.h"

typedef struct object_list {
    const pt_fbx_object **objects;
    int count;
} object_list;

static object_list list_sources(pt_fbx_reader *reader, const pt_fbx_object *object, pt_fbx_class type)
{
    object_list list = {.objects =
                            pt_fbx_allocate(reader->file, &reader->scratch,
                                            pt_fbx_count_links(object->sources, type), sizeof(void *))};
    PT_FBX_EACH_LINK (link, list.objects ? object->sources : NULL, type) {
        list.objects[list.count++] = link->object;
    }
    return list;
}

static const pt_fbx_object *object_at(object_list list, int index)
{
    return index >= 0 && index < list.count ? list.objects[index] : NULL;
}

/* The number of polygons, from `first` on, that share its material and texture. */
static int run_length(const pt_fbx_geometry *geometry, const pt_fbx_polygon *first)
{
    const pt_fbx_polygon *end = first;
    while (end < geometry->polygons + geometry->polygon_count && end->material == first->material &&
           end->texture == first->texture) {
        end++;
    }
    return (int)(end - first);
}

static void finish_surface(pt_fbx_reader *reader, pt_surface *surface)
{
    pt_fbx_file *file = reader->file;
    if (!file->failed) {
        pt_fbx_check_memory(file, pt_surface_repair_normals(surface));
    }
}

static const pt_surface *make_surfaces(pt_fbx_reader *reader, const pt_fbx_node *node,
                                       const pt_fbx_geometry *geometry)
{
    const object_list materials = list_sources(reader, node->model, PT_FBX_MATERIAL);
    const object_list textures = list_sources(reader, node->model, PT_FBX_TEXTURE);
    int count = 0;
    for (int first = 0; first < geometry->polygon_count;
         first += run_length(geometry, &geometry->polygons[first])) {
        count++;
    }
    pt_surface *surfaces = pt_block_create(&pt_surfaces_type, count);
    const pt_fbx_polygon *first = geometry->polygons;
    for (int i = 0; pt_fbx_check_memory(reader->file, surfaces != NULL) == PT_OK && i < count; i++) {
        pt_fbx_material_slot slot = {.material = object_at(materials, first->material)};
        for (int map = 0; map < PT_FBX_MAP_COUNT; map++) {
            slot.textures[map] =
                object_at(textures, pt_fbx_attribute_index(geometry, &geometry->textures[map], first,
                                                           first->first_corner));
        }
        const int length = run_length(geometry, first);
        surfaces[i].material = pt_fbx_make_material(reader, &slot);
        if (surfaces[i].material) {
            pt_fbx_make_surface(reader, geometry, first, length, pt_fbx_uv_set_name(reader, &slot),
                                &surfaces[i]);
            finish_surface(reader, &surfaces[i]);
        }
        first += length;
    }
    return surfaces;
}

static const float *saved_weights(pt_fbx_file *file, pt_fbx_blend_channels blend_channels)
{
    float *weights =
        blend_channels.morph_count > 0 ? pt_block_create(&pt_floats_type, blend_channels.morph_count) : NULL;
    pt_fbx_check_memory(file, weights || blend_channels.morph_count == 0);
    for (const pt_fbx_blend_channel *own = blend_channels.channels;
         weights && own < blend_channels.channels + blend_channels.count; own++) {
        pt_fbx_blend_weights(own, own->saved, weights + own->first_morph);
    }
    return weights;
}

/* Leaves the binding without a mesh if the node has no polygons. */
static void make_mesh(pt_fbx_reader *reader, pt_fbx_node *node, pt_binding *binding)
{
    pt_arena_reset(&reader->scratch);
    pt_fbx_geometry geometry = pt_fbx_read_geometry(reader, node);
    if (geometry.polygon_count == 0 || reader->file->failed) {
        return;
    }
    pt_mesh *mesh = pt_block_create(&pt_mesh_type, 1);
    binding->mesh = mesh;
    if (pt_fbx_check_memory(reader->file, mesh != NULL) == PT_OK) {
        mesh->name = pt_block_retain(reader->model->armature->bones[node->bone].name);
        binding->groups = pt_fbx_read_skin(reader, node, &geometry);
        mesh->morph_names = pt_fbx_read_shapes(reader, node, &geometry);
        binding->morph_weights = saved_weights(reader->file, node->blend_channels);
        mesh->surfaces = make_surfaces(reader, node, &geometry);
    }
}

/* Whether two nodes with one geometry make the same mesh of it. */
static bool make_same_mesh(const pt_fbx_node *a, const pt_fbx_node *b)
{
    const pt_fbx_link *first = pt_fbx_find_link(a->model->sources, PT_FBX_MATERIAL);
    const pt_fbx_link *second = pt_fbx_find_link(b->model->sources, PT_FBX_MATERIAL);
    while (first && second && first->object == second->object) {
        first = pt_fbx_find_link(first->next, PT_FBX_MATERIAL);
        second = pt_fbx_find_link(second->next, PT_FBX_MATERIAL);
    }
    return !first && !second && pt_transform_equal(&a->transform.geometric, &b->transform.geometric) &&
           pt_vec3_equal(a->transform.origin, b->transform.origin);
}

/* The latest rigid mesh that was made of a geometry. */
typedef struct mesh_instance {
    const pt_fbx_node *node;
    const pt_mesh *mesh;
} mesh_instance;

static void bind_node(pt_fbx_reader *reader, pt_fbx_node *node, mesh_instance *latest, pt_binding *binding)
{
    if (latest->mesh && make_same_mesh(latest->node, node)) {
        binding->mesh = pt_block_retain(latest->mesh);
    } else {
        make_mesh(reader, node, binding);
    }
    if (binding->mesh) {
        binding->node = pt_block_retain(reader->model->armature->bones[node->bone].name);
        binding->hidden = node->is_hidden;
    }
    if (!binding->groups && !binding->morph_weights) {
        *latest = (mesh_instance){node, binding->mesh};
    }
}

void pt_fbx_make_bindings(pt_fbx_reader *reader)
{
    pt_fbx_file *file = reader->file;
    mesh_instance *instances =
        pt_fbx_allocate(file, &file->arena, reader->scene.object_count, sizeof *instances);
    pt_binding *bindings = instances ? pt_bindings_resize(NULL, reader->node_count) : NULL;
    reader->model->bindings = bindings;
    if (pt_fbx_check_memory(file, bindings != NULL) != PT_OK) {
        return;
    }
    int count = 0;
    for (pt_fbx_node *node = reader->nodes; !file->failed && node < reader->nodes + reader->node_count;
         node++) {
        if (node->geometry) {
            bind_node(reader, node, &instances[node->geometry->index], &bindings[count]);
            count += bindings[count].mesh != NULL;
        }
    }
    bindings = pt_bindings_resize(bindings, count);
    reader->model->bindings = bindings ? bindings : reader->model->bindings;
    pt_fbx_check_memory(file, bindings != NULL);
}
