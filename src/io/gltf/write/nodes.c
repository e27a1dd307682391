/* Bones and segment joints become nodes. Other nodes are added only where glTF needs them: above an object,
 * for its placement, to set it apart from other objects or as its joints' common root; above all objects, if
 * the unit is not a metre; and below a bone that would otherwise show two meshes, be in one skin twice, or
 * hide its children with its mesh, or whose spring needs a tail. */
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "io/gltf/write/source_file.h"
#include "io/gltf/write/springs/plan.h"
#include "rig/bbone.h"

static int node_named(const pt_glb_writer *glb, int object, const char *name)
{
    return glb->objects[object].first_bone + pt_armature_find(pt_glb_armature(glb, object), name);
}

static bool is_at_origin(const pt_transform *transform)
{
    bool same = true;
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        same &= pt_property_equal(transform, &PT_TRANSFORM_IDENTITY, property);
    }
    return same;
}

/* For a bone of the object's own armature, which shapes the curve. */
static void add_segment_joints(pt_glb_writer *glb, int object, int bone)
{
    const pt_armature *armature = glb->document->objects[object].armature;
    pt_transform rest[PT_MAX_SEGMENT_JOINTS];
    const int count = pt_bbone_rest_joints(armature, bone, rest);
    if (count == 0) {
        return;
    }
    const int node = node_named(glb, object, armature->bones[bone].name);
    glb->tree[node].first_segment = glb->node_count;
    for (int i = 0; i < count; i++) {
        const size_t size = strlen(armature->bones[bone].name) + sizeof "_segment00";
        char *name = pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, 1, size));
        if (name) {
            snprintf(name, size, "%s_segment%02d", armature->bones[bone].name, i);
            pt_glb_attach(glb, pt_glb_add_node(glb, name, &rest[i]), node);
        }
    }
}

static bool needs_scale(const pt_glb_writer *glb)
{
    return glb->document->unit > 0 && glb->document->unit != 1;
}

/* Adds the node that scales the world to metres. PT_GLB_NONE if the world is in metres already, or has no
 * unit. */
static int add_scale(pt_glb_writer *glb)
{
    if (!needs_scale(glb) || glb->failed) {
        return PT_GLB_NONE;
    }
    pt_transform scaled = PT_TRANSFORM_IDENTITY;
    scaled.scale = pt_vec3_scale(scaled.scale, glb->document->unit);
    const int node = pt_glb_add_node(glb, "metres", &scaled);
    pt_glb_attach(glb, node, PT_GLB_NONE);
    return node;
}

/* Turns the bones that the reader added back into what its file had: instances, and nodes that are hidden. */
static void fold_added_bones(pt_glb_writer *glb, const pt_glb_source *source, int first)
{
    const pt_passthrough *passthrough = source->passthrough;
    for (int old = passthrough->node_count; old < pt_count(passthrough->bones); old++) {
        if (source->bones[old] == PT_NO_BONE) {
            continue;
        }
        pt_glb_node *node = &glb->tree[first + source->bones[old]];
        const pt_glb_source_node *owner =
            &source->nodes[passthrough->nodes[pt_passthrough_node_bone(passthrough, old)]];
        const int visibility_target = passthrough->nodes[old];
        if (!owner->is_split) {
            node->folded_into = first + owner->bone;
        }
        if (visibility_target != PT_INSTANCE_BONE && source->nodes[visibility_target].bone != PT_NO_BONE) {
            node->visibility_node = first + source->nodes[visibility_target].bone;
            node->transform.scale = node->transform.scale.x == 0 ? (pt_vec3){1, 1, 1} : node->transform.scale;
        }
    }
}

static bool has_placement_keys(const pt_document *document, const pt_object *object)
{
    bool found = pt_action_animates(NULL, &(pt_action){.curves = object->edits}, PT_OWNER_OBJECT);
    for (int action = 0; !found && action < pt_count(document->actions); action++) {
        found = pt_action_animates(document->actions, &document->actions[action], PT_OWNER_OBJECT);
    }
    return found;
}

/* attach_object attaches the object's top node later. */
static void add_bones(pt_glb_writer *glb, int index)
{
    const pt_object *object = &glb->document->objects[index];
    const pt_armature *armature = pt_glb_armature(glb, index);
    const pt_bone *bones = armature->bones;
    const int first = glb->node_count;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        glb->tree[pt_glb_add_node(glb, bones[bone].name, &bones[bone].rest)].is_bone = true;
    }
    const bool needs_top = needs_scale(glb) || pt_count(bones) == 0 || !is_at_origin(&object->placement) ||
                           pt_count(glb->document->objects) > 1 ||
                           has_placement_keys(glb->document, object) || pt_glb_needs_common_root(glb, index);
    const int top = needs_top ? pt_glb_add_node(glb, object->name, &object->placement) : PT_GLB_NONE;
    glb->objects[index] = (pt_glb_object){.first_bone = first, .first_segment = glb->node_count, .top = top};
    if (!pt_gltf_winding_init(&glb->objects[index].winding, armature, &glb->arena)) {
        pt_glb_allocated(glb, NULL);
    }
    const bool *is_outside_scene = pt_glb_find_roots_outside_scene(glb, index);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (!is_outside_scene || !is_outside_scene[bone]) {
            pt_glb_attach(glb, first + bone,
                          bones[bone].parent == PT_NO_BONE ? top : first + bones[bone].parent);
        }
    }
    for (int bone = 0; bone < pt_count(object->armature->bones); bone++) {
        add_segment_joints(glb, index, bone);
    }
    if (glb->sources[index] && !glb->failed) {
        fold_added_bones(glb, glb->sources[index], first);
        pt_glb_rebuild_source_skins(glb, index);
    }
    if (!glb->failed) {
        pt_glb_plan_springs(glb, index);
    }
}

/* Runs once all objects have their nodes, since an object's parent may be a later object. */
static void attach_object(pt_glb_writer *glb, int object, int world)
{
    int above = world;
    pt_bone_handle parent;
    if (pt_glb_parent_of(glb, object, &parent)) {
        const pt_glb_object *bone_node = &glb->objects[parent.object];
        above = parent.bone == PT_NO_BONE ? bone_node->top : bone_node->first_bone + parent.bone;
    }
    if (glb->objects[object].top != PT_GLB_NONE) {
        pt_glb_attach(glb, glb->objects[object].top, above);
    }
}

/* Gives a node the skinned or the rigid part of a binding's mesh. Returns whether the part has any triangle.
 */
static bool add_mesh_part(pt_glb_writer *glb, int object, const pt_binding *binding, bool skinned,
                          bool is_second)
{
    const int mesh = pt_glb_mesh(glb, object, binding, skinned);
    if (mesh == PT_GLB_NONE) {
        return false;
    }
    const int bone_node = node_named(glb, object, binding->node);
    const int own = glb->tree[bone_node].folded_into;
    if (own != bone_node && glb->tree[own].mesh == mesh) {
        return true; /* one more instance */
    }
    int index = own;
    pt_glb_reveal_bone_node(glb, object, binding, own);
    if (pt_glb_is_hideable(glb, object, binding)) {
        index = pt_glb_hideable_node(glb, object, binding, own);
    } else if (glb->tree[own].mesh != PT_GLB_NONE) {
        index = pt_glb_add_child_node(glb, own, binding->mesh->name);
    }
    pt_glb_node *node = &glb->tree[index];
    node->object = object;
    node->binding = binding;
    node->is_second_part = is_second;
    node->mesh = mesh;
    node->skin = skinned ? pt_glb_skin(glb, object, binding) : PT_GLB_NONE;
    node->morph_weights = pt_count(binding->morph_weights) > 0 ? binding->morph_weights : NULL;
    pt_glb_source *source = glb->sources[object];
    const int old = pt_glb_source_node_of(source, binding);
    if (source && old != PT_GLB_NONE && source->nodes[old].mesh_node == PT_GLB_NONE) {
        source->nodes[old].mesh_node = index;
    }
    return true;
}

static void write_transform(pt_buffer *json, const pt_transform *transform)
{
    if (!pt_vec3_equal(transform->translation, (pt_vec3){0, 0, 0})) {
        pt_json_write_vec3_field(json, "translation", transform->translation);
    }
    const pt_quat q = transform->rotation;
    if (q.x != 0 || q.y != 0 || q.z != 0) {
        pt_json_write_quat_field(json, "rotation", pt_quat_normalize(q));
    }
    if (!pt_vec3_equal(transform->scale, (pt_vec3){1, 1, 1})) {
        pt_json_write_vec3_field(json, "scale", transform->scale);
    }
}

static void write_node(pt_glb_writer *glb, const pt_glb_node *node)
{
    pt_buffer *json = &glb->nodes.json;
    pt_glb_next(&glb->nodes);
    pt_buffer_append_text(json, "{\"name\":");
    pt_json_write_text(json, node->name);
    write_transform(json, &node->transform);
    if (node->mesh != PT_GLB_NONE) {
        pt_buffer_printf(json, ",\"mesh\":%d", node->mesh);
    }
    if (node->skin != PT_GLB_NONE) {
        pt_buffer_printf(json, ",\"skin\":%d", node->skin);
    }
    if (node->camera != PT_GLB_NONE) {
        pt_buffer_printf(json, ",\"camera\":%d", node->camera);
    }
    if (node->morph_weights) {
        pt_buffer_append_text(json, ",\"weights\":");
        pt_json_write_floats(json, node->morph_weights, pt_count(node->morph_weights));
    }
    if (node->is_hideable) {
        pt_buffer_printf(json, ",\"extensions\":{\"KHR_node_visibility\":{\"visible\":%s}}",
                         node->binding->hidden ? "false" : "true");
    }
    if (node->bone_name) {
        pt_buffer_append_text(json, ",\"extras\":{\"" PT_GLTF_PARENT_KEY "\":");
        pt_json_write_text(json, node->bone_name);
        pt_buffer_append_text(json, "}");
    }
    pt_glb_list children = {0};
    for (int child = node->first_child; child != PT_GLB_NONE; child = glb->tree[child].next_sibling) {
        pt_glb_next(&children);
        pt_buffer_printf(&children.json, "%d", child);
    }
    pt_glb_flush(glb, json, "children", &children);
    pt_buffer_append_text(json, "}");
}

/* An upper bound on the nodes that will be made. Neighbouring bindings that share their vertex groups share a
 * skin. */
static int64_t max_node_count(const pt_glb_writer *glb)
{
    const pt_document *document = glb->document;
    int64_t count = pt_count(document->actions); /* cameras */
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_binding *bindings = glb->skinned_bindings[object];
        const pt_armature *armature = document->objects[object].armature;
        count += 1 + pt_count(armature->bones) + pt_bbone_joint_total(armature);
        count += pt_joints_have_springs(document->objects[object].joints) ? pt_count(armature->bones)
                                                                          : 0; /* tails */
        for (int i = 0; i < pt_count(bindings); i++) {
            const bool shares_skin = i > 0 && bindings[i].groups == bindings[i - 1].groups;
            count += 2 + (shares_skin ? 0 : pt_count(bindings[i].groups));
        }
        const pt_glb_items *skins = glb->sources[object] ? &glb->sources[object]->lists[PT_GLTF_SKINS] : NULL;
        for (int skin = 0; skins && skin < skins->count; skin++) {
            count += cJSON_GetArraySize(pt_json_get(skins->items[skin], "joints"));
        }
    }
    return count;
}

static bool will_have_skins(const pt_glb_writer *glb)
{
    bool has = false;
    for (int object = 0; object < pt_count(glb->document->objects); object++) {
        const pt_object *own = &glb->document->objects[object];
        has |= glb->sources[object] && glb->sources[object]->lists[PT_GLTF_SKINS].count > 0;
        for (int i = 0; i < pt_count(own->bindings); i++) {
            has |= pt_count(own->bindings[i].groups) > 0;
        }
        for (int bone = 0; !has && bone < pt_count(pt_glb_armature(glb, object)->bones); bone++) {
            has = pt_glb_joint_needs_skin(glb, object, bone);
        }
    }
    return has;
}

void pt_glb_write_nodes(pt_glb_writer *glb)
{
    const pt_object *objects = glb->document->objects;
    const int64_t capacity = max_node_count(glb) + needs_scale(glb);
    if (capacity > 16 * PT_MAX_NODES) {
        pt_glb_fail(glb, "it has too many nodes and vertex groups");
        return;
    }
    glb->has_skins = will_have_skins(glb);
    glb->tree = pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, (int)capacity, sizeof *glb->tree));
    glb->objects =
        pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, pt_count(objects), sizeof *glb->objects));
    glb->spring_plans = pt_glb_allocated(
        glb, pt_arena_allocate_zeroed(&glb->arena, pt_count(objects), sizeof *glb->spring_plans));
    for (int object = 0; object < pt_count(objects) && !glb->failed; object++) {
        const pt_binding *bindings = glb->skinned_bindings[object];
        add_bones(glb, object);
        for (int i = 0; i < pt_count(bindings) && !glb->failed; i++) {
            const bool has_skinned_part = add_mesh_part(glb, object, &bindings[i], true, false);
            add_mesh_part(glb, object, &bindings[i], false, has_skinned_part);
        }
        pt_glb_keep_unskinned_joints(glb, object);
    }
    const int world = add_scale(glb);
    for (int object = 0; object < pt_count(objects) && !glb->failed; object++) {
        attach_object(glb, object, world);
    }
    pt_glb_place_hidden_nodes(glb);
    pt_glb_add_cameras(glb);
    for (int node = 0; node < glb->node_count; node++) {
        write_node(glb, &glb->tree[node]);
    }
}
