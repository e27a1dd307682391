/* Nodes become the armature's bones. */
#include "base/limits.h"
#include "humanoid/bone_map.h"
#include "io/common/animated_joints.h"
#include "io/gltf/read/reader.h"

static void link_children(pt_gltf_reader *gltf, int node)
{
    pt_gltf_node *tree = gltf->tree;
    int *last = &tree[node].first_child;
    for (const cJSON *item = pt_json_first(&gltf->json, gltf->nodes.items[node], "children"); item;
         item = item->next) {
        const int child = pt_json_index(&gltf->json, item, &gltf->nodes);
        if (child < 0) {
            return;
        }
        if (tree[child].parent >= 0) {
            pt_json_fail(&gltf->json, item, "nodes[%d] is already a child of nodes[%d]", child,
                         tree[child].parent);
            return;
        }
        tree[child].parent = node;
        *last = child;
        last = &tree[child].next_sibling;
    }
}

/* Numbers a tree depth first, so that parents come first and each limb's bones stand together. */
static int number_tree(pt_gltf_reader *gltf, int top, int next_bone)
{
    pt_gltf_node *tree = gltf->tree;
    for (int node = top; node >= 0;) {
        gltf->node_of_bone[next_bone] = node;
        tree[node].bone = next_bone++;
        if (tree[node].first_child >= 0) {
            node = tree[node].first_child;
            continue;
        }
        while (node >= 0 && tree[node].next_sibling < 0) {
            node = tree[node].parent;
        }
        node = node < 0 ? -1 : tree[node].next_sibling;
    }
    return next_bone;
}

static void read_tree(pt_gltf_reader *gltf)
{
    const int count = gltf->nodes.count;
    gltf->tree = pt_gltf_scratch(gltf, count, sizeof *gltf->tree);
    gltf->node_of_bone = pt_gltf_scratch(gltf, count, sizeof *gltf->node_of_bone);
    if (!gltf->tree || !gltf->node_of_bone) {
        return;
    }
    for (int node = 0; node < count; node++) {
        gltf->tree[node] =
            (pt_gltf_node){.parent = -1, .first_child = -1, .next_sibling = -1, .bone = PT_NO_BONE};
    }
    for (int node = 0; node < count; node++) {
        link_children(gltf, node);
    }
    int next_bone = 0;
    for (int node = 0; node < count; node++) {
        next_bone = gltf->tree[node].parent < 0 ? number_tree(gltf, node, next_bone) : next_bone;
    }
    for (int node = 0; node < count; node++) {
        if (gltf->tree[node].bone == PT_NO_BONE) {
            pt_json_fail(&gltf->json, gltf->nodes.items[node], "its parents form a loop");
        }
    }
}

static pt_transform read_transform(pt_json *json, const cJSON *node)
{
    static const char *const keys[] = {
        [PT_TRANSLATION] = "translation", [PT_ROTATION] = "rotation", [PT_SCALE] = "scale"};
    pt_transform transform = PT_TRANSFORM_IDENTITY;
    float values[16];
    if (pt_json_numbers(json, node, "matrix", values, 16)) {
        const pt_affine matrix = pt_gltf_affine(values);
        return pt_affine_decompose(&matrix);
    }
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        if (pt_json_numbers(json, node, keys[property], values, pt_property_width(property))) {
            pt_property_write(&transform, property, values);
        }
    }
    return transform;
}

/* False if no skin has a joint. */
static bool mark_skin_joints(pt_gltf_reader *gltf, pt_bone *bones)
{
    bool any = false;
    for (int skin = 0; skin < gltf->skins.table.count; skin++) {
        const cJSON *first = pt_json_first(&gltf->json, gltf->skins.table.items[skin], "joints");
        for (const cJSON *item = first; item; item = item->next) {
            const int node = pt_json_index(&gltf->json, item, &gltf->nodes);
            if (node >= 0) {
                bones[gltf->tree[node].bone].is_joint = true;
                any = true;
            }
        }
    }
    return any;
}

static void mark_animated_joints(pt_gltf_reader *gltf, pt_bone *bones)
{
    pt_node_traits *traits = pt_gltf_scratch(gltf, gltf->nodes.count, sizeof *traits);
    for (int node = 0; traits && node < gltf->nodes.count; node++) {
        const cJSON *item = gltf->nodes.items[node];
        const pt_gltf_node *own = &gltf->tree[node];
        traits[own->bone] = (pt_node_traits){
            .animated = own->has_transform_keys,
            .has_mesh = pt_json_member(item, "mesh") != NULL,
            .is_device = own->drives_face || pt_json_member(item, "camera") ||
                         pt_gltf_extension(gltf, item, "KHR_lights_punctual"),
        };
    }
    if (traits && !pt_bones_mark_animated_joints(bones, traits)) {
        pt_json_allocated(&gltf->json, NULL);
    }
}

static void adopt_vrm_map(pt_gltf_reader *gltf, pt_armature *armature)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    armature->map_is_given = pt_bone_map_is_humanoid(&map, armature);
    if (!armature->map_is_given) {
        pt_report(&gltf->source->options->warnings,
                  "%s: its VRM table of bones is not whole, so the map is guessed", gltf->source->path);
    }
}

static void read_armature(pt_gltf_reader *gltf, pt_model *model)
{
    pt_bone *bones = pt_gltf_block(gltf, &pt_bones_type, gltf->nodes.count);
    if (!bones) {
        return;
    }
    for (int node = 0; node < gltf->nodes.count; node++) {
        const cJSON *item = gltf->nodes.items[node];
        const pt_gltf_node *own = &gltf->tree[node];
        pt_bone *bone = &bones[own->bone];
        bone->name = pt_gltf_printable(gltf, pt_json_text(&gltf->json, item, "name", ""));
        bone->parent = own->parent < 0 ? PT_NO_BONE : gltf->tree[own->parent].bone;
        bone->rest = read_transform(&gltf->json, item);
    }
    const bool is_vrm = pt_gltf_read_vrm(gltf, bones);
    if (!mark_skin_joints(gltf, bones)) {
        mark_animated_joints(gltf, bones);
    }
    pt_gltf_assign_mesh_bones(gltf, &bones);
    if (gltf->json.failed) {
        pt_block_release(bones);
        return;
    }
    gltf->json.failed = pt_armature_create(bones, &model->armature, gltf->json.error) != PT_OK;
    if (is_vrm && !gltf->json.failed) {
        adopt_vrm_map(gltf, model->armature);
    }
}

void pt_gltf_read_nodes(pt_gltf_reader *gltf, pt_model *model)
{
    if (gltf->nodes.count == 0) {
        pt_json_fail(&gltf->json, NULL, "it has no nodes, so there is nothing to show");
    } else if (gltf->nodes.count > PT_MAX_NODES) {
        pt_json_fail(&gltf->json, NULL, "%d nodes are past the limit of %d", gltf->nodes.count, PT_MAX_NODES);
    }
    if (!gltf->json.failed) {
        read_tree(gltf);
    }
    if (!gltf->json.failed) {
        pt_gltf_mark_keyed_nodes(gltf);
        read_armature(gltf, model);
    }
}
