#include "io/gltf/write/springs/plan.h"

#include <stdio.h>

#include "eval/assign_actions.h"
#include "eval/springs/spring_rig.h"
#include "io/gltf/vrm_roles.h"
#include "io/gltf/write/source_file.h"

/* Of a tail's length: a child that is nearer to the tail than this marks it. */
static const float SAME_POINT = 1e-3F;

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool have_same_colliders(const pt_spring *a, const pt_spring *b)
{
    bool same =
        a->hits_all_colliders == b->hits_all_colliders && pt_count(a->colliders) == pt_count(b->colliders);
    for (int i = 0; same && i < pt_count(a->colliders); i++) {
        same = is_same_text(a->colliders[i], b->colliders[i]);
    }
    return same;
}

bool pt_springs_share_surroundings(const pt_spring *a, const pt_spring *b)
{
    return is_same_text(a->centre, b->centre) && have_same_colliders(a, b);
}

bool pt_springs_share_numbers(const pt_spring *a, const pt_spring *b)
{
    return a->stiffness == b->stiffness && a->drag == b->drag && a->gravity == b->gravity &&
           pt_vec3_equal(a->gravity_direction, b->gravity_direction) &&
           a->rests_in_gravity == b->rests_in_gravity && a->metre == b->metre && a->radius == b->radius;
}

static bool are_same_colliders(const pt_collider *a, const pt_collider *b)
{
    bool same = pt_count(a) == pt_count(b);
    for (int i = 0; same && i < pt_count(a); i++) {
        same = is_same_text(a[i].name, b[i].name) && a[i].shape == b[i].shape && a[i].radius == b[i].radius &&
               pt_vec3_equal(a[i].offset, b[i].offset) && a[i].is_inside == b[i].is_inside &&
               (a[i].shape == PT_COLLIDER_SPHERE || pt_vec3_equal(a[i].tail, b[i].tail));
    }
    return same;
}

/* Whether a bone still has the spring that the file gave it, which may be none. */
static bool keeps_spring(const pt_glb_source *source, const pt_armature *armature, int bone,
                         const pt_glb_spring_bone *own, const pt_spring *old)
{
    if (!own->spring || !old) {
        return own->spring == old;
    }
    const int centre = own->origin.centre == PT_NO_BONE ? PT_NO_BONE : source->bones[own->origin.centre];
    const int tail = own->origin.tail == PT_NO_BONE ? PT_NO_BONE : source->bones[own->origin.tail];
    return pt_springs_share_numbers(own->spring, old) && have_same_colliders(own->spring, old) &&
           pt_armature_find(armature, own->spring->centre) == centre &&
           (tail == PT_NO_BONE || pt_armature_is_above(armature, bone, tail));
}

/* Gives the bones their origins, and tells whether they have what the file gave them. What a deleted bone had
 * does not count, since the merge removes that. */
static bool compare_with_file(pt_glb_writer *glb, int object, const pt_vrm_springs *file,
                              pt_glb_spring_bone *bones)
{
    const pt_glb_source *source = glb->sources[object];
    const pt_armature *armature = pt_glb_armature(glb, object);
    bool same = true;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const int old = file->joints
                            ? pt_passthrough_bone(source->passthrough, armature->bones[bone].source_bone)
                            : PT_NO_BONE;
        const pt_joint_settings *settings = old == PT_NO_BONE ? &(pt_joint_settings){0} : &file->joints[old];
        if (settings->spring) {
            bones[bone].origin = file->origins[old];
        }
        same = same && keeps_spring(source, armature, bone, &bones[bone], settings->spring) &&
               are_same_colliders(bones[bone].colliders, settings->colliders);
    }
    return same;
}

static const cJSON *extension_of(const pt_glb_source *source, const char *name)
{
    return source ? pt_json_get(pt_json_get(source->root, "extensions"), name) : NULL;
}

/* Reads the springs of the object's file again. Faulty ones count as none, as they did on opening. */
static pt_vrm_springs read_source(pt_glb_writer *glb, const pt_glb_source *source, pt_json *json)
{
    if (!extension_of(source, PT_VRM_SPRINGS) && !extension_of(source, "VRM")) {
        return (pt_vrm_springs){0};
    }
    const pt_passthrough *passthrough = source->passthrough;
    if (pt_json_parse(json, (const char *)passthrough->json, (size_t)pt_count(passthrough->json),
                      glb->error) != PT_OK) {
        glb->failed = true;
        return (pt_vrm_springs){0};
    }
    const pt_vrm_nodes nodes = {passthrough->bones, passthrough->nodes, passthrough->node_count};
    const pt_vrm_springs springs = pt_vrm_read_springs(json, nodes, &glb->arena);
    pt_json_recover(json);
    glb->failed |= json->failed;
    return springs;
}

/* The first source with a VRM extension gives the export its version. */
static bool exports_version_0(const pt_glb_writer *glb)
{
    for (int object = 0; object < pt_count(glb->document->objects); object++) {
        const pt_glb_source *source = glb->sources[object];
        if (source && pt_vrm_extension(source->root)) {
            return pt_vrm_extension(source->root) == extension_of(source, "VRM");
        }
    }
    return false;
}

/* Whether the bone, or one above it, has a stored influence of zero, which VRM cannot hold. */
static bool is_switched_off(const pt_object *object, int bone)
{
    while (bone != PT_NO_BONE && object->joints[bone].spring_influence > 0) {
        bone = object->armature->bones[bone].parent;
    }
    return bone != PT_NO_BONE;
}

/* NULL after a failure. */
static pt_glb_spring_bone *gather_bones(pt_glb_writer *glb, int object)
{
    const pt_object *own = &glb->document->objects[object];
    const pt_bone *bones = pt_glb_armature(glb, object)->bones;
    pt_glb_spring_bone *gathered =
        pt_glb_allocated(glb, pt_arena_allocate_zeroed(&glb->arena, pt_count(bones) + 1, sizeof *gathered));
    for (int bone = 0; gathered && bone < pt_count(bones); bone++) {
        const int posed = pt_armature_find(own->armature, bones[bone].name);
        if (posed == PT_NO_BONE) {
            continue;
        }
        const pt_spring *spring = own->joints[posed].spring;
        const pt_vec3 tail =
            spring ? pt_spring_tail(spring, &own->armature->bones[posed]) : (pt_vec3){0, 0, 0};
        gathered[bone] = (pt_glb_spring_bone){
            .spring = pt_vec3_length(tail) > 0 && !is_switched_off(own, posed) ? spring : NULL,
            .colliders = own->joints[posed].colliders,
            .tail = tail,
            .tail_node = PT_GLB_NONE};
    }
    return gathered;
}

static int add_tail_node(pt_glb_writer *glb, int node, pt_vec3 tail)
{
    const size_t size = strlen(glb->tree[node].name) + sizeof "_end";
    char *name = pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, 1, size));
    if (!name) {
        return PT_GLB_NONE;
    }
    snprintf(name, size, "%s_end", glb->tree[node].name);
    const int added = pt_glb_add_child_node(glb, node, name);
    glb->tree[added].transform.translation = tail;
    return added;
}

/* `head` is the child's, in its parent's space. */
static bool is_next_in_chain(const pt_glb_spring_bone *parent, const pt_glb_spring_bone *child, pt_vec3 head)
{
    return parent->spring && parent->tail_node == PT_GLB_NONE &&
           pt_vec3_distance(head, parent->tail) <= SAME_POINT * pt_vec3_length(parent->tail) &&
           (!child->spring || pt_springs_share_surroundings(parent->spring, child->spring));
}

/* In version 1 a tail is a node, and no node is in two chains. */
static void link_chains(pt_glb_writer *glb, int object, pt_glb_spring_bone *planned)
{
    const pt_bone *bones = pt_glb_armature(glb, object)->bones;
    const int first = glb->objects[object].first_bone;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].parent == PT_NO_BONE || glb->tree[first + bone].folded_into != first + bone) {
            continue;
        }
        pt_glb_spring_bone *above = &planned[bones[bone].parent];
        if (is_next_in_chain(above, &planned[bone], bones[bone].rest.translation)) {
            above->tail_node = first + bone;
            planned[bone].continues_chain = planned[bone].spring != NULL;
        }
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (planned[bone].spring && planned[bone].tail_node == PT_GLB_NONE) {
            planned[bone].tail_node = add_tail_node(glb, first + bone, planned[bone].tail);
        }
    }
}

/* The scale of the object and its parents, times the unit. */
static float find_scale(const pt_document *document, int object)
{
    float scale = document->unit > 0 ? document->unit : 1;
    pt_bone_handle at = {object, PT_NO_BONE};
    do {
        const pt_object *own = &document->objects[at.object];
        const pt_affine bone = pt_armature_rest_of(own->armature, at.bone);
        scale *= pt_vec3_length(bone.y) * fabsf(own->placement.scale.y);
    } while (pt_document_parent_of(document, at.object, &at));
    return scale;
}

void pt_glb_plan_springs(pt_glb_writer *glb, int object)
{
    pt_glb_spring_plan *plan = &glb->spring_plans[object];
    const pt_glb_source *source = glb->sources[object];
    const bool has_new_list = extension_of(source, PT_VRM_SPRINGS) != NULL;
    const bool has_old_list = extension_of(source, "VRM") != NULL;
    pt_glb_spring_bone *bones =
        glb->is_vrm || has_new_list || has_old_list || extension_of(source, "VRMC_vrm")
            ? gather_bones(glb, object)
            : NULL;
    if (!bones) {
        return;
    }
    plan->version = exports_version_0(glb) && !has_new_list ? 0 : 1;
    plan->scale = find_scale(glb->document, object);
    plan->is_in_export = pt_joints_have_springs(glb->document->objects[object].joints);
    const pt_vrm_springs file = read_source(glb, source, &plan->source);
    const bool is_unedited = compare_with_file(glb, object, &file, bones);
    const bool is_converted = plan->scale != 1 || (has_old_list && !exports_version_0(glb));
    pt_block_release(file.joints);
    if (!is_unedited || (is_converted && plan->is_in_export)) {
        plan->bones = bones;
    }
    if (plan->bones && plan->version == 1) {
        link_chains(glb, object, bones);
    }
}

static bool keys_influence(const pt_curve *curves)
{
    bool found = false;
    for (int i = 0; !found && i < pt_count(curves); i++) {
        found = curves[i].path.property == PT_SPRING_INFLUENCE;
    }
    return found;
}

static bool plays_keys_of_influence(const pt_document *playing, int object)
{
    const pt_action *action = pt_document_action_of(playing, object);
    bool found = action && keys_influence(action->curves);
    for (int i = 0; action && i < pt_count(action->strips); i++) {
        found |= keys_influence(pt_strip_curves(playing->actions, &action->strips[i]));
    }
    return found;
}

/* False if memory runs out. */
static bool remove_springs(const pt_document **playing, int object)
{
    pt_joint_settings *joints = pt_document_edit_joints(playing, object);
    for (int bone = 0; bone < pt_count(joints); bone++) {
        pt_block_release(joints[bone].spring);
        joints[bone].spring = NULL;
    }
    return joints != NULL;
}

static bool plays_own_animation(const pt_glb_writer *glb, const pt_document *playing, int object)
{
    const pt_glb_spring_plan *plan = &glb->spring_plans[object];
    const pt_action *action = pt_document_action_of(playing, object);
    const pt_passthrough *passthrough = playing->objects[object].armature->passthrough;
    return plan->is_in_export && !plan->bones && action && passthrough &&
           action->source_json == passthrough->json;
}

bool pt_glb_choose_baked_springs(pt_glb_writer *glb, const pt_document **playing)
{
    bool has_springs = false;
    bool bakes = !glb->is_vrm;
    for (int object = 0; object < pt_count((*playing)->objects); object++) {
        bakes &= !plays_own_animation(glb, *playing, object);
    }
    for (int object = 0; object < pt_count((*playing)->objects); object++) {
        has_springs |= glb->spring_plans[object].is_in_export;
        bakes |= plays_keys_of_influence(*playing, object);
    }
    for (int object = 0; !bakes && object < pt_count((*playing)->objects); object++) {
        if (glb->spring_plans[object].is_in_export && !remove_springs(playing, object)) {
            pt_glb_allocated(glb, NULL);
        }
    }
    return has_springs && bakes && pt_any_object_has_action(*playing);
}

void pt_glb_release_spring_plans(pt_glb_writer *glb)
{
    for (int object = 0; glb->spring_plans && object < pt_count(glb->document->objects); object++) {
        pt_json_release(&glb->spring_plans[object].source);
    }
}
