/* Bones and segment joints become nodes, and vertex groups skins. Other nodes are added only where glTF needs
 * them: one above an object, for its placement, its place among other objects or as its joints' common root;
 * one above all, if the unit is not a metre; and one below a bone that would otherwise show two meshes or be
 * in one skin twice. */
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "io/gltf/glb_writer.h"
#include "rig/bendy.h"
#include "scene/segmented.h"

static int add_node(pt_glb *glb, const char *name, const pt_transform *transform)
{
    glb->tree[glb->node_count] = (pt_glb_node){
        .name = name,
        .transform = *transform,
        .first_child = PT_GLB_NONE,
        .next_sibling = PT_GLB_NONE,
        .mesh = PT_GLB_NONE,
        .skin = PT_GLB_NONE,
        .in_skin = PT_GLB_NONE,
    };
    return glb->node_count++;
}

/* With no parent, it becomes a root of the scene. */
static void attach(pt_glb *glb, int node, int parent)
{
    if (parent == PT_GLB_NONE) {
        pt_glb_next(&glb->roots);
        pt_buffer_printf(&glb->roots.json, "%d", node);
        return;
    }
    pt_glb_node *above = &glb->tree[parent];
    if (above->first_child == PT_GLB_NONE) {
        above->first_child = node;
    } else {
        glb->tree[above->last_child].next_sibling = node;
    }
    above->last_child = node;
}

static int add_stand_in(pt_glb *glb, int parent, const char *name)
{
    const int node = add_node(glb, name, &PT_TRANSFORM_IDENTITY);
    attach(glb, node, parent);
    return node;
}

static int node_named(const pt_glb *glb, int object, const char *name)
{
    return glb->objects[object].first_bone + pt_armature_find(glb->document->objects[object].armature, name);
}

static bool is_at_origin(const pt_transform *transform)
{
    bool same = true;
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        same &= pt_property_equal(transform, &PT_TRANSFORM_IDENTITY, property);
    }
    return same;
}

/* Whether the joints, and the bones that vertex groups name, hang from more than one root. */
static bool has_scattered_joints(pt_glb *glb, const pt_object *object)
{
    const pt_bone *bones = object->armature->bones;
    bool *holds_joint =
        pt_glb_allocated(glb, pt_arena_zeroed(&glb->arena, pt_count(bones) + 1, sizeof(bool)));
    if (!holds_joint) {
        return false;
    }
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_vertex_group *groups = object->bindings[i].groups;
        for (int group = 0; group < pt_count(groups); group++) {
            holds_joint[pt_armature_find(object->armature, groups[group].bone)] = true;
        }
    }
    int roots = 0;
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        const bool holds = holds_joint[bone] || bones[bone].is_joint;
        if (bones[bone].parent == PT_NO_BONE) {
            roots += holds;
        } else {
            holds_joint[bones[bone].parent] |= holds;
        }
    }
    return roots > 1;
}

static void add_segment_joints(pt_glb *glb, const pt_armature *armature, int bone, int node)
{
    pt_transform rest[PT_MAX_SEGMENT_JOINTS];
    const int count = pt_bendy_joints(armature, NULL, bone, rest);
    glb->tree[node].first_segment = glb->node_count;
    for (int i = 0; i < count; i++) {
        const size_t size = strlen(armature->bones[bone].name) + sizeof "_segment00";
        char *name = pt_glb_allocated(glb, pt_arena_take(&glb->arena, 1, size));
        if (name) {
            snprintf(name, size, "%s_segment%02d", armature->bones[bone].name, i);
            attach(glb, add_node(glb, name, &rest[i]), node);
        }
    }
}

static bool needs_scale(const pt_glb *glb)
{
    return glb->document->unit > 0 && glb->document->unit != 1;
}

/* PT_GLB_NONE if the world is in metres already, or does not say. */
static int add_scale(pt_glb *glb)
{
    if (!needs_scale(glb) || glb->failed) {
        return PT_GLB_NONE;
    }
    pt_transform scaled = PT_TRANSFORM_IDENTITY;
    scaled.scale = pt_vec3_scale(scaled.scale, glb->document->unit);
    const int node = add_node(glb, "metres", &scaled);
    attach(glb, node, PT_GLB_NONE);
    return node;
}

/* The object's top node is left for hang_object. */
static void add_bones(pt_glb *glb, int index)
{
    const pt_object *object = &glb->document->objects[index];
    const pt_bone *bones = object->armature->bones;
    const int first = glb->node_count;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        glb->tree[add_node(glb, bones[bone].name, &bones[bone].rest)].is_bone = true;
    }
    const bool needs_top = needs_scale(glb) || pt_count(bones) == 0 || !is_at_origin(&object->placement) ||
                           pt_count(glb->document->objects) > 1 || has_scattered_joints(glb, object);
    const int top = needs_top ? add_node(glb, object->name, &object->placement) : PT_GLB_NONE;
    glb->objects[index] = (pt_glb_object){.first_bone = first, .first_segment = glb->node_count, .top = top};
    if (!pt_gltf_winding_init(&glb->objects[index].winding, object->armature, &glb->arena)) {
        pt_glb_allocated(glb, NULL);
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        attach(glb, first + bone, bones[bone].parent == PT_NO_BONE ? top : first + bones[bone].parent);
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        add_segment_joints(glb, object->armature, bone, first + bone);
    }
}

/* Once all objects have their nodes, since it may hang from a later one. */
static void hang_object(pt_glb *glb, int object, int world)
{
    int above = world;
    pt_spot parent;
    if (pt_document_parent_of(glb->document, object, &parent)) {
        const pt_glb_object *holder = &glb->objects[parent.object];
        above = parent.bone == PT_NO_BONE ? holder->top : holder->first_bone + parent.bone;
    }
    if (glb->objects[object].top != PT_GLB_NONE) {
        attach(glb, glb->objects[object].top, above);
    }
}

static int add_inverse_binds(pt_glb *glb, const pt_vertex_group *groups)
{
    const int known = pt_glb_recall(glb, groups, PT_GLB_ITSELF);
    if (known != PT_GLB_NONE) {
        return known;
    }
    float *matrices = pt_glb_allocated(glb, pt_arena_take(&glb->arena, pt_count(groups), 16 * sizeof(float)));
    if (!matrices) {
        return PT_GLB_NONE;
    }
    for (int group = 0; group < pt_count(groups); group++) {
        const pt_affine *m = &groups[group].inverse_bind;
        const pt_vec3 columns[4] = {m->x, m->y, m->z, m->origin};
        for (int i = 0; i < 4; i++) {
            const float column[4] = {columns[i].x, columns[i].y, columns[i].z, (float)(i == 3)};
            memcpy(matrices + 16 * group + 4 * i, column, sizeof column);
        }
    }
    const pt_glb_layout layout = {PT_GLB_OTHER_DATA, 16, false};
    return pt_glb_remember(glb, groups, PT_GLB_ITSELF,
                           pt_glb_add_floats(glb, layout, matrices, 16 * pt_count(groups)));
}

static void list_joint(pt_glb *glb, pt_glb_list *joints, int node, int skin)
{
    const int listed = glb->tree[node].in_skin == skin ? add_stand_in(glb, node, glb->tree[node].name) : node;
    glb->tree[listed].in_skin = skin;
    pt_glb_next(joints);
    pt_buffer_printf(&joints->json, "%d", listed);
}

/* The caller closes the skin's object. */
static int open_skin(pt_glb *glb, int object)
{
    const int skin = pt_glb_next(&glb->skins);
    pt_buffer_append_text(&glb->skins.json, "{\"name\":");
    pt_json_write_text(&glb->skins.json, glb->document->objects[object].name);
    return skin;
}

static int add_skin(pt_glb *glb, int object, const pt_vertex_group *groups)
{
    const int known = pt_glb_recall(glb, groups, PT_GLB_VARIANTS + object);
    if (known != PT_GLB_NONE) {
        return known;
    }
    const int skin = open_skin(glb, object);
    pt_glb_list joints = {0};
    for (int group = 0; group < pt_count(groups); group++) {
        const int bone = node_named(glb, object, groups[group].bone);
        const int segment = groups[group].segment;
        list_joint(glb, &joints, segment > 0 ? glb->tree[bone].first_segment + segment - 1 : bone, skin);
    }
    pt_glb_flush(glb, &glb->skins.json, "joints", &joints);
    pt_buffer_printf(&glb->skins.json, ",\"inverseBindMatrices\":%d}", add_inverse_binds(glb, groups));
    return pt_glb_remember(glb, groups, PT_GLB_VARIANTS + object, skin);
}

/* Only a skin makes a node a joint. So if some joint is in none, they all get one that no mesh uses. */
static void keep_idle_joints(pt_glb *glb, int object)
{
    const pt_bone *bones = glb->document->objects[object].armature->bones;
    const int first = glb->objects[object].first_bone;
    bool idle = false;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        idle |= bones[bone].is_joint && glb->tree[first + bone].in_skin == PT_GLB_NONE;
    }
    if (!idle) {
        return;
    }
    const int skin = open_skin(glb, object);
    pt_glb_list joints = {0};
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            list_joint(glb, &joints, first + bone, skin);
        }
        for (int i = 0; i < pt_bendy_joint_count(&bones[bone]); i++) {
            list_joint(glb, &joints, glb->tree[first + bone].first_segment + i, skin);
        }
    }
    pt_glb_flush(glb, &glb->skins.json, "joints", &joints);
    pt_buffer_append_text(&glb->skins.json, "}");
}

static void show_part(pt_glb *glb, int object, const pt_binding *binding, bool skinned)
{
    const int mesh = pt_glb_mesh(glb, object, binding, skinned);
    if (mesh == PT_GLB_NONE) {
        return;
    }
    const int own = node_named(glb, object, binding->node);
    const int node = glb->tree[own].mesh == PT_GLB_NONE ? own : add_stand_in(glb, own, binding->mesh->name);
    glb->tree[node].mesh = mesh;
    glb->tree[node].skin = skinned ? add_skin(glb, object, binding->groups) : PT_GLB_NONE;
    glb->tree[node].morph_weights = pt_count(binding->morph_weights) > 0 ? binding->morph_weights : NULL;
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

static void write_node(pt_glb *glb, const pt_glb_node *node)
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
    if (node->morph_weights) {
        pt_buffer_append_text(json, ",\"weights\":");
        pt_json_write_floats(json, node->morph_weights, pt_count(node->morph_weights));
    }
    pt_glb_list children = {0};
    for (int child = node->first_child; child != PT_GLB_NONE; child = glb->tree[child].next_sibling) {
        pt_glb_next(&children);
        pt_buffer_printf(&children.json, "%d", child);
    }
    pt_glb_flush(glb, json, "children", &children);
    pt_buffer_append_text(json, "}");
}

/* No fewer than will be made. Neighbours that share their vertex groups share a skin. */
static int64_t most_nodes(const pt_document *document)
{
    int64_t count = 0;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_binding *bindings = pt_object_skinned_bindings(&document->objects[object]);
        const pt_armature *armature = document->objects[object].armature;
        count += 1 + pt_count(armature->bones) + pt_bendy_joint_total(armature);
        for (int i = 0; i < pt_count(bindings); i++) {
            const bool shares_skin = i > 0 && bindings[i].groups == bindings[i - 1].groups;
            count += 2 + (shares_skin ? 0 : pt_count(bindings[i].groups));
        }
    }
    return count;
}

void pt_glb_write_nodes(pt_glb *glb)
{
    const pt_object *objects = glb->document->objects;
    const int64_t room = most_nodes(glb->document) + needs_scale(glb);
    if (room > 16 * PT_MAX_NODES) {
        pt_glb_fail(glb, "it has too many nodes and vertex groups");
        return;
    }
    glb->tree = pt_glb_allocated(glb, pt_arena_take(&glb->arena, (int)room, sizeof *glb->tree));
    glb->objects = pt_glb_allocated(glb, pt_arena_take(&glb->arena, pt_count(objects), sizeof *glb->objects));
    for (int object = 0; object < pt_count(objects) && !glb->failed; object++) {
        const pt_binding *bindings = pt_object_skinned_bindings(&objects[object]);
        add_bones(glb, object);
        for (int i = 0; i < pt_count(bindings) && !glb->failed; i++) {
            show_part(glb, object, &bindings[i], true);
            show_part(glb, object, &bindings[i], false);
        }
        keep_idle_joints(glb, object);
    }
    const int world = add_scale(glb);
    for (int object = 0; object < pt_count(objects) && !glb->failed; object++) {
        hang_object(glb, object, world);
    }
    for (int node = 0; node < glb->node_count; node++) {
        write_node(glb, &glb->tree[node]);
    }
}
