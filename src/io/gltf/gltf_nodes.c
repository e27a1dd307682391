/* Nodes become the armature's bones, and their meshes and skins become bindings. */
#include "base/limits.h"
#include "humanoid/map.h"
#include "io/gltf/gltf_reader.h"
#include "skin/packed.h"

/* How one node hangs in the tree, by node index; -1 for none. */
typedef struct node_links {
    int parent, first_child, next_sibling;
    bool in_scene;
} node_links;

static void link_children(pt_gltf *gltf, node_links *links, int node)
{
    int *last = &links[node].first_child;
    for (const cJSON *item = pt_json_first(&gltf->json, gltf->nodes.items[node], "children"); item;
         item = item->next) {
        const int child = pt_json_index(&gltf->json, item, &gltf->nodes);
        if (child < 0) {
            return;
        }
        if (links[child].parent >= 0) {
            pt_json_fail(&gltf->json, item, "nodes[%d] is already a child of nodes[%d]", child,
                         links[child].parent);
            return;
        }
        links[child].parent = node;
        *last = child;
        last = &links[child].next_sibling;
    }
}

/* Numbers a tree depth first, so that parents come first and each limb's bones stand together. */
static int number_tree(const node_links *links, int top, int *bone_of_node, int next_bone)
{
    for (int node = top; node >= 0;) {
        bone_of_node[node] = next_bone++;
        if (links[node].first_child >= 0) {
            node = links[node].first_child;
            continue;
        }
        while (node >= 0 && links[node].next_sibling < 0) {
            node = links[node].parent;
        }
        node = node < 0 ? -1 : links[node].next_sibling;
    }
    return next_bone;
}

static node_links *read_tree(pt_gltf *gltf)
{
    const int count = gltf->nodes.count;
    node_links *links = pt_gltf_scratch(gltf, count, sizeof *links);
    gltf->bone_of_node = pt_gltf_scratch(gltf, count, sizeof(int));
    if (!links || !gltf->bone_of_node) {
        return NULL;
    }
    for (int node = 0; node < count; node++) {
        links[node] = (node_links){-1, -1, -1, false};
        gltf->bone_of_node[node] = PT_NO_BONE;
    }
    for (int node = 0; node < count; node++) {
        link_children(gltf, links, node);
    }
    int next_bone = 0;
    for (int node = 0; node < count; node++) {
        next_bone =
            links[node].parent < 0 ? number_tree(links, node, gltf->bone_of_node, next_bone) : next_bone;
    }
    for (int node = 0; node < count; node++) {
        if (gltf->bone_of_node[node] == PT_NO_BONE) {
            pt_json_fail(&gltf->json, gltf->nodes.items[node], "its parents form a loop");
        }
    }
    return gltf->json.failed ? NULL : links;
}

/* From 16 floats by columns. */
static pt_affine to_affine(const float *m)
{
    return (pt_affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static pt_transform read_transform(pt_json *json, const cJSON *node)
{
    static const char *const keys[] = {
        [PT_TRANSLATION] = "translation", [PT_ROTATION] = "rotation", [PT_SCALE] = "scale"};
    pt_transform transform = PT_TRANSFORM_IDENTITY;
    float values[16];
    if (pt_json_numbers(json, node, "matrix", values, 16)) {
        const pt_affine matrix = to_affine(values);
        return pt_affine_decompose(&matrix);
    }
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        if (pt_json_numbers(json, node, keys[property], values, pt_property_width(property))) {
            pt_property_write(&transform, property, values);
        }
    }
    return transform;
}

static void mark_joint(pt_gltf *gltf, const cJSON *reference, pt_bone *bones)
{
    const int node = pt_json_index(&gltf->json, reference, &gltf->nodes);
    if (node >= 0) {
        bones[gltf->bone_of_node[node]].is_joint = true;
    }
}

static void mark_joints(pt_gltf *gltf, pt_bone *bones)
{
    pt_json *json = &gltf->json;
    for (int skin = 0; skin < gltf->skins.table.count; skin++) {
        for (const cJSON *item = pt_json_first(json, gltf->skins.table.items[skin], "joints"); item;
             item = item->next) {
            mark_joint(gltf, item, bones);
        }
    }

    /* VRM 0 lists its humanoid bones in an array and VRM 1 in an object; each entry has a "node". */
    static const char *const vrm_versions[] = {"VRM", "VRMC_vrm"};
    for (int i = 0; i < PT_COUNT_OF(vrm_versions); i++) {
        const cJSON *humanoid =
            pt_json_member(pt_gltf_extension(gltf, json->root, vrm_versions[i]), "humanoid");
        const cJSON *list = pt_json_member(humanoid, "humanBones");
        for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
            const cJSON *node = pt_json_member(item, "node");
            mark_joint(gltf, node && node->valueint >= 0 ? node : NULL, bones);
        }
    }
}

static void read_armature(pt_gltf *gltf, const node_links *links, pt_model *model)
{
    pt_bone *bones = pt_gltf_block(gltf, &pt_bones_type, gltf->nodes.count);
    if (!bones) {
        return;
    }
    for (int node = 0; node < gltf->nodes.count; node++) {
        const cJSON *item = gltf->nodes.items[node];
        pt_bone *bone = &bones[gltf->bone_of_node[node]];
        bone->name = pt_gltf_printable(gltf, pt_json_text(&gltf->json, item, "name", ""));
        bone->parent = links[node].parent < 0 ? PT_NO_BONE : gltf->bone_of_node[links[node].parent];
        bone->rest = read_transform(&gltf->json, item);
    }
    mark_joints(gltf, bones);
    if (gltf->json.failed) {
        pt_block_release(bones);
        return;
    }
    const bool is_vrm = pt_gltf_read_vrm(gltf, bones);
    gltf->json.failed = pt_armature_create(bones, &model->armature, gltf->json.error) != PT_OK;
    if (is_vrm && !gltf->json.failed) {
        const pt_map map = pt_map_of(model->armature);
        model->armature->map_is_given = pt_map_is_humanoid(&map, model->armature);
        if (!model->armature->map_is_given) {
            pt_report(&gltf->source->options->warnings,
                      "%s: its VRM table of bones is not whole, so the map is guessed", gltf->source->path);
        }
    }
}

static const pt_vertex_group *read_skin(pt_gltf *gltf, int index, const pt_bone *bones)
{
    if (gltf->skins.made[index]) {
        return gltf->skins.made[index];
    }
    const cJSON *skin = gltf->skins.table.items[index];
    const int count = cJSON_GetArraySize(pt_json_member(skin, "joints"));
    const float *matrices =
        pt_gltf_floats(gltf, pt_json_member(skin, "inverseBindMatrices"), 16, PT_GLTF_FINITE);
    if (matrices && pt_count(matrices) / 16 < count) {
        pt_json_fail(&gltf->json, skin, "has %d joints but only %d inverse bind matrices", count,
                     pt_count(matrices) / 16);
    }
    pt_vertex_group *groups = gltf->json.failed ? NULL : pt_gltf_block(gltf, &pt_vertex_groups_type, count);
    const cJSON *joint = pt_json_first(&gltf->json, skin, "joints");
    for (int i = 0; joint && i < pt_count(groups); i++, joint = joint->next) {
        groups[i].bone = pt_block_share(bones[gltf->bone_of_node[joint->valueint]].name);
        groups[i].inverse_bind = matrices ? to_affine(matrices + 16 * i) : PT_AFFINE_IDENTITY;
    }
    gltf->skins.made[index] = groups;
    return groups;
}

/* About how many it takes to pose one use of a mesh: its vertices, its matrices and its morph weights. */
static int64_t numbers_to_pose(const pt_mesh *mesh)
{
    int64_t numbers = 0;
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        const pt_surface *surface = &mesh->surfaces[i];
        numbers += (int64_t)pt_count(surface->packed->rest) + 12 * surface->packed->palette_size +
                   pt_count(surface->morphs);
    }
    return numbers;
}

static void read_binding(pt_gltf *gltf, int node, int mesh, const pt_bone *bones, pt_binding *binding)
{
    pt_json *json = &gltf->json;
    const cJSON *item = gltf->nodes.items[node];
    const int skin = pt_json_reference(json, item, "skin", &gltf->skins.table, false);
    binding->node = pt_block_share(bones[gltf->bone_of_node[node]].name);
    binding->groups = skin < 0 ? NULL : pt_block_share(read_skin(gltf, skin, bones));
    binding->mesh = pt_block_share(pt_gltf_mesh(gltf, mesh));
    if (!binding->mesh || !pt_gltf_spend(gltf, item, numbers_to_pose(binding->mesh))) {
        return;
    }
    const int morph_count = pt_mesh_measure(binding->mesh).morphs;
    float *weights = morph_count ? pt_gltf_block(gltf, &pt_floats_type, morph_count) : NULL;
    if (weights && !pt_json_numbers(json, item, "weights", weights, morph_count)) {
        pt_json_numbers(json, gltf->meshes.table.items[mesh], "weights", weights, morph_count);
    }
    binding->morph_weights = weights;
}

/* The default scene, else the first. A file with none shows every node. */
static void mark_scene(pt_gltf *gltf, node_links *links, const int *node_of_bone)
{
    pt_json *json = &gltf->json;
    const pt_json_table scenes = pt_json_make_table(json, json->root, "scenes", &gltf->arena);
    const int chosen =
        scenes.count ? pt_max(pt_json_reference(json, json->root, "scene", &scenes, false), 0) : -1;
    for (const cJSON *item = chosen < 0 ? NULL : pt_json_first(json, scenes.items[chosen], "nodes"); item;
         item = item->next) {
        const int node = pt_json_index(json, item, &gltf->nodes);
        if (node >= 0) {
            links[node].in_scene = true;
        }
    }
    for (int bone = 0; bone < gltf->nodes.count; bone++) {
        node_links *own = &links[node_of_bone[bone]];
        own->in_scene |= own->parent < 0 ? chosen < 0 : links[own->parent].in_scene;
    }
}

static void read_bindings(pt_gltf *gltf, node_links *links, pt_model *model)
{
    int *node_of_bone = pt_gltf_scratch(gltf, gltf->nodes.count, sizeof *node_of_bone);
    pt_binding *bindings = node_of_bone ? pt_gltf_block(gltf, &pt_bindings_type, gltf->nodes.count) : NULL;
    if (!bindings) {
        return;
    }
    for (int node = 0; node < gltf->nodes.count; node++) {
        node_of_bone[gltf->bone_of_node[node]] = node;
    }
    mark_scene(gltf, links, node_of_bone);
    int count = 0;
    for (int bone = 0; bone < gltf->nodes.count && !gltf->json.failed; bone++) {
        const int node = node_of_bone[bone];
        const int mesh =
            pt_json_reference(&gltf->json, gltf->nodes.items[node], "mesh", &gltf->meshes.table, false);
        if (mesh >= 0 && links[node].in_scene) {
            read_binding(gltf, node, mesh, model->armature->bones, &bindings[count++]);
        }
    }
    model->bindings = pt_block_resize(bindings, &pt_bindings_type, count);
}

void pt_gltf_read_nodes(pt_gltf *gltf, pt_model *model)
{
    if (gltf->nodes.count == 0) {
        pt_json_fail(&gltf->json, NULL, "it has no nodes, so there is nothing to show");
    } else if (gltf->nodes.count > PT_MAX_NODES) {
        pt_json_fail(&gltf->json, NULL, "%d nodes are past the limit of %d", gltf->nodes.count, PT_MAX_NODES);
    }
    node_links *links = gltf->json.failed ? NULL : read_tree(gltf);
    if (links) {
        read_armature(gltf, links, model);
    }
    if (links && !gltf->json.failed) {
        read_bindings(gltf, links, model);
    }
}
