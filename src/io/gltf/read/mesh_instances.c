/* Which nodes show their meshes, and on which bones. A mesh is on its node's own bone, unless an extension
 * needs bones below that. Each node at or above the mesh that an animation hides or shows adds a visibility
 * bone, whose scale is 1 or 0. Below the visibility bones, each instance of EXT_mesh_gpu_instancing adds a
 * bone. */
#include <string.h>

#include "base/limits.h"
#include "io/gltf/read/reader.h"
#include "model/curve.h"

enum {
    NUMBERS_PER_BONE = 256, /* what an added bone costs in pt_gltf_charge_budget */
    MAX_STEM_LENGTH = 100,  /* bytes of a node's name that its instances repeat */
};

/* Marks the roots of the default scene, or else of the first scene. A file with no scene shows every node. */
static void mark_scene_roots(pt_gltf_reader *gltf)
{
    pt_json *json = &gltf->json;
    const pt_json_table scenes = pt_json_make_table(json, json->root, "scenes", &gltf->arena);
    if (scenes.count == 0) {
        for (int node = 0; node < gltf->nodes.count; node++) {
            gltf->tree[node].in_scene = true;
        }
        return;
    }
    const int chosen = pt_max(pt_json_reference(json, json->root, "scene", &scenes, false), 0);
    for (const cJSON *item = pt_json_first(json, scenes.items[chosen], "nodes"); item; item = item->next) {
        const int node = pt_json_index(json, item, &gltf->nodes);
        if (node >= 0) {
            gltf->tree[node].in_scene = true;
        }
    }
}

static bool is_visible_at_rest(pt_gltf_reader *gltf, int node)
{
    const cJSON *extension = pt_gltf_extension(gltf, gltf->nodes.items[node], "KHR_node_visibility");
    return !pt_json_member(extension, "visible") || pt_json_flag(&gltf->json, extension, "visible");
}

static int visibility_node_above(const pt_gltf_reader *gltf, int node)
{
    const int parent = gltf->tree[node].parent;
    return parent < 0 ? -1 : gltf->tree[parent].visibility_node;
}

static void inherit_visibility(pt_gltf_reader *gltf, int node)
{
    pt_gltf_node *own = &gltf->tree[node];
    own->hidden = !is_visible_at_rest(gltf, node) && !own->has_visibility_keys;
    own->visibility_node = own->has_visibility_keys ? node : visibility_node_above(gltf, node);
    if (own->parent >= 0) {
        own->in_scene |= gltf->tree[own->parent].in_scene;
        own->hidden |= gltf->tree[own->parent].hidden;
    }
}

/* Appends bones below the bone that holds the node's mesh, and moves the mesh to them. Returns the first
 * added bone, or NULL. */
static pt_bone *add_mesh_bones(pt_gltf_reader *gltf, pt_bone **bones, int node, int count, const char *kind)
{
    pt_gltf_node *own = &gltf->tree[node];
    const int first = pt_count(*bones);
    if (count > PT_MAX_NODES - first) {
        pt_json_fail(&gltf->json, NULL, "its nodes and their instances are past the limit of %d",
                     PT_MAX_NODES);
    }
    if (pt_gltf_charge_budget(gltf, gltf->nodes.items[node], (int64_t)count * NUMBERS_PER_BONE) != PT_OK) {
        return NULL;
    }
    pt_buffer text = {0};
    const char *stem = pt_json_text(&gltf->json, gltf->nodes.items[node], "name", "");
    pt_buffer_printf(&text, "%s_%s", *stem && strlen(stem) <= MAX_STEM_LENGTH ? stem : "node", kind);
    const char *name = pt_gltf_printable(gltf, pt_buffer_text(&text));
    pt_bone *grown = pt_json_allocated(
        &gltf->json, text.failed ? NULL : pt_block_resize(*bones, &pt_bones_type, first + count));
    for (int i = 0; grown && i < count; i++) {
        grown[first + i] = (pt_bone){
            .name = pt_block_retain(name), .parent = own->first_mesh_bone, .rest = PT_TRANSFORM_IDENTITY};
    }
    pt_block_release(name);
    pt_buffer_release(&text);
    *bones = grown ? grown : *bones;
    own->first_mesh_bone = first;
    own->mesh_bone_count = count;
    return gltf->json.failed ? NULL : *bones + first;
}

static void add_visibility_bones(pt_gltf_reader *gltf, pt_bone **bones, int node)
{
    for (int above = gltf->tree[node].visibility_node; above >= 0;
         above = visibility_node_above(gltf, above)) {
        pt_gltf_visibility_bone *entry = pt_gltf_scratch(gltf, 1, sizeof *entry);
        pt_bone *bone = entry ? add_mesh_bones(gltf, bones, node, 1, "visibility") : NULL;
        if (!bone) {
            return;
        }
        bone->rest.scale = pt_vec3_scale(bone->rest.scale, is_visible_at_rest(gltf, above) ? 1 : 0);
        *entry =
            (pt_gltf_visibility_bone){gltf->tree[node].first_mesh_bone, gltf->tree[above].visibility_bones};
        gltf->tree[above].visibility_bones = entry;
    }
}

/* Fills `values` with a borrowed block, or NULL, for each property. Returns the number of instances. */
static int read_instances(pt_gltf_reader *gltf, const cJSON *attributes, const float *values[PT_SCALE + 1])
{
    static const char *const names[] = {
        [PT_TRANSLATION] = "TRANSLATION", [PT_ROTATION] = "ROTATION", [PT_SCALE] = "SCALE"};
    static const int widths[] = {[PT_TRANSLATION] = 3, [PT_ROTATION] = 4, [PT_SCALE] = 3};
    int count = 0;
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        const cJSON *reference = pt_json_member(attributes, names[property]);
        const int width = widths[property];
        values[property] = pt_gltf_floats(gltf, reference, width, PT_GLTF_FINITE);
        count = pt_max(count, pt_count(values[property]) / width);
    }
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        const int found = pt_count(values[property]) / widths[property];
        if (values[property] && found != count) {
            pt_json_fail(&gltf->json, pt_json_member(attributes, names[property]),
                         "has %d elements, but there are %d instances", found, count);
        }
    }
    return gltf->json.failed ? 0 : count;
}

static void add_instances(pt_gltf_reader *gltf, pt_bone **bones, int node)
{
    const cJSON *item = gltf->nodes.items[node];
    const cJSON *extension = pt_gltf_extension(gltf, item, "EXT_mesh_gpu_instancing");
    if (extension && pt_json_member(item, "skin")) {
        pt_gltf_warn_once(gltf, PT_GLTF_SKINNED_INSTANCES,
                          "EXT_mesh_gpu_instancing: a skinned mesh is drawn once, where its joints are");
        return;
    }
    const float *values[PT_SCALE + 1];
    const int count = read_instances(gltf, pt_json_object(&gltf->json, extension, "attributes"), values);
    pt_bone *instances = count > 0 ? add_mesh_bones(gltf, bones, node, count, "instance") : NULL;
    for (pt_property property = PT_TRANSLATION; instances && property <= PT_SCALE; property++) {
        for (int i = 0; values[property] && i < count; i++) {
            pt_property_write(&instances[i].rest, property,
                              values[property] + i * pt_property_width(property));
        }
    }
}

/* Whether only the node's own flag hides its mesh, and hides nothing else. The mesh can then be shown. */
static bool is_hidden_alone(pt_gltf_reader *gltf, int node)
{
    const pt_gltf_node *own = &gltf->tree[node];
    return own->hidden && own->first_child < 0 && own->visibility_node < 0 &&
           (own->parent < 0 || (own->in_scene && !gltf->tree[own->parent].hidden)) &&
           !pt_gltf_extension(gltf, gltf->nodes.items[node], "EXT_mesh_gpu_instancing");
}

void pt_gltf_assign_mesh_bones(pt_gltf_reader *gltf, pt_bone **bones)
{
    mark_scene_roots(gltf);
    for (int bone = 0; bone < gltf->nodes.count && !gltf->json.failed; bone++) {
        const int node = gltf->node_of_bone[bone];
        pt_gltf_node *own = &gltf->tree[node];
        inherit_visibility(gltf, node);
        const int mesh =
            pt_json_reference(&gltf->json, gltf->nodes.items[node], "mesh", &gltf->meshes.table, false);
        own->shown_mesh = (own->in_scene && !own->hidden) || is_hidden_alone(gltf, node) ? mesh : -1;
        own->first_mesh_bone = bone;
        own->mesh_bone_count = 1;
        if (own->shown_mesh >= 0) {
            add_visibility_bones(gltf, bones, node);
            add_instances(gltf, bones, node);
        }
    }
}
