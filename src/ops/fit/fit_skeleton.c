#include "ops/fit/fit_skeleton.h"

#include "ops/rerig/replace_armature.h"
#include "ops/weights/object_weights.h"

/* With more meshes than this, props are not looked for. */
enum { MAX_COMPARED_MESHES = 1000 };

/* An object's triangles at rest, in model space, by binding. */
typedef struct rest_mesh {
    pt_vec3 *corners;
    int *ends;     /* the end of each binding's corners */
    pt_box *boxes; /* by binding */
    int binding_count;
    pt_box box;
} rest_mesh;

static bool gather_rest_mesh(rest_mesh *own, const pt_document *document, int object, pt_arena *arena)
{
    const pt_binding *bindings = document->objects[object].bindings;
    const int count = pt_count(bindings);
    bool *included = pt_arena_allocate(arena, count + 1, sizeof *included);
    for (int i = 0; included && i < count; i++) {
        included[i] = !bindings[i].backdrop && !pt_binding_is_spare(bindings, i);
    }
    pt_object_weights gathered;
    if (!included || !pt_object_weights_gather(&gathered, document, object, included, arena)) {
        return false;
    }
    *own = (rest_mesh){pt_arena_allocate(arena, 3 * gathered.soup.triangle_count + 1, sizeof(pt_vec3)),
                       pt_arena_allocate(arena, count + 1, sizeof(int)),
                       pt_arena_allocate(arena, count + 1, sizeof(pt_box)), count, PT_BOX_EMPTY};
    if (!own->corners || !own->ends || !own->boxes) {
        return false;
    }
    const int *index = gathered.soup.indices;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        own->boxes[i] = PT_BOX_EMPTY;
        for (int64_t left = included[i] ? 3 * pt_mesh_measure(bindings[i].mesh).triangles : 0; left > 0;
             left--) {
            own->corners[kept] = gathered.soup.positions[*index++];
            pt_box_include(&own->boxes[i], own->corners[kept]);
            pt_box_include(&own->box, own->corners[kept++]);
        }
        own->ends[i] = kept;
    }
    return true;
}

static bool has_twin(const rest_mesh *own, const pt_box *box, float middle)
{
    const pt_vec3 low = {2 * middle - box->high.x, box->low.y, box->low.z};
    const pt_vec3 high = {2 * middle - box->low.x, box->high.y, box->high.z};
    for (int i = 0; i < own->binding_count; i++) {
        if (pt_vec3_distance(own->boxes[i].low, low) + pt_vec3_distance(own->boxes[i].high, high) <
            pt_box_longest_side(box) / 4) {
            return true;
        }
    }
    return false;
}

/* A mesh is a weapon or a shield if it is off to one side, deeper than a limb, and either very deep or
 * without a twin on the other side. The centre is that of the highest mesh. */
static bool is_prop(const rest_mesh *own, int binding)
{
    const pt_box *box = &own->boxes[binding];
    const float height = own->box.high.y - own->box.low.y;
    const float depth = box->high.z - box->low.z;
    if (own->binding_count > MAX_COMPARED_MESHES || depth < 0.25F * height) {
        return false;
    }
    int highest = 0;
    for (int i = 1; i < own->binding_count; i++) {
        highest = own->boxes[i].high.y > own->boxes[highest].high.y ? i : highest;
    }
    const float middle = pt_box_centre(&own->boxes[highest]).x;
    return pt_maxf(box->low.x - middle, middle - box->high.x) > 0.1F * height &&
           (depth > 0.5F * height || !has_twin(own, box, middle));
}

/* Copies the finite triangles to `corners`. */
static pt_triangle_soup shape_of(const rest_mesh *own, bool with_props, pt_vec3 *corners)
{
    int kept = 0;
    for (int binding = 0; binding < own->binding_count; binding++) {
        const int end = !with_props && is_prop(own, binding) ? 0 : own->ends[binding];
        for (int i = binding ? own->ends[binding - 1] : 0; i < end; i += 3) {
            bool finite = true;
            for (int k = 0; k < 3; k++) {
                corners[kept + k] = own->corners[i + k];
                finite &= pt_vec3_is_finite(own->corners[i + k]);
            }
            kept += finite ? 3 : 0;
        }
    }
    return (pt_triangle_soup){corners, kept / 3};
}

/* Retries with the props if the first search fails, since a supposed prop may be an arm. There must be a
 * binding. */
static pt_status find_anatomy(const rest_mesh *own, bool with_fingers, pt_body_landmarks *anatomy,
                              pt_arena *arena, pt_error *error)
{
    pt_vec3 *corners = pt_arena_allocate(arena, own->ends[own->binding_count - 1], sizeof *corners);
    if (!corners) {
        return pt_fail_memory(error);
    }
    const pt_triangle_soup without_props = shape_of(own, false, corners);
    const pt_status status = pt_body_landmarks_find(&without_props, with_fingers, anatomy, error);
    if (status != PT_OK || !anatomy->rejection) {
        return status;
    }
    const pt_triangle_soup whole = shape_of(own, true, corners);
    return whole.count > without_props.count ? pt_body_landmarks_find(&whole, with_fingers, anatomy, error)
                                             : PT_OK;
}

/* Sets a node's rest directly, in every object that has the armature, because a rig edit would keep the
 * meshes in place. */
static pt_status move_node(const pt_document **document, int object, const char *name,
                           const pt_transform *rest, pt_error *error)
{
    const pt_armature *old = pt_block_retain((*document)->objects[object].armature);
    pt_armature *moved = pt_block_edit(pt_block_retain(old));
    pt_bone *bones = moved ? pt_armature_edit_bones(moved) : NULL;
    if (bones) {
        bones[pt_armature_find(old, name)].rest = *rest;
    }
    const pt_status status =
        bones
            ? pt_document_replace_armature(document, old, moved, (*document)->objects[object].bindings, error)
            : pt_fail_memory(error);
    pt_block_release(moved ? moved : old);
    pt_block_release(old);
    return status;
}

/* Parents all of the object's bones to a new node, which then gets a rotation and an offset in model
 * space. */
static pt_status rotate_mesh(const pt_document **document, int object, pt_quat rotation, pt_vec3 offset,
                             pt_error *error)
{
    const pt_armature *armature = (*document)->objects[object].armature;
    const pt_quat upright = pt_armature_upright(armature).rotation;
    const pt_quat back = pt_quat_inverse(upright);
    const pt_transform rest = {
        pt_quat_rotate(back, offset), pt_quat_mul(back, pt_quat_mul(rotation, upright)), {1, 1, 1}};
    pt_rig_edit edit = {0};
    int node = PT_NO_BONE;
    pt_status status = pt_rig_edit_begin(&edit, armature, error);
    if (status == PT_OK) {
        status = pt_rig_edit_add_node(&edit, "Facing", PT_NO_BONE, &PT_AFFINE_IDENTITY, &node, error);
    }
    for (int bone = 0; bone < node; bone++) {
        int *parent = &edit.bones[bone].bone.parent;
        *parent = *parent == PT_NO_BONE ? node : *parent;
    }
    if (status == PT_OK) {
        status = pt_document_rerig(document, object, &edit, &(pt_rerig_report){0}, error);
    }
    if (status == PT_OK) {
        status = move_node(document, object, edit.bones[node].bone.name, &rest, error);
    }
    pt_rig_edit_release(&edit);
    return status;
}

static float distance_to_bone(const pt_rig_edit *edit, int bone, pt_vec3 point)
{
    const pt_vec3 head = pt_rig_edit_head(edit, bone);
    const pt_vec3 span = pt_vec3_sub(pt_rig_edit_tail(edit, bone), head);
    const pt_vec3 along = pt_vec3_normalize(span);
    const float reach = pt_clampf(pt_vec3_dot(pt_vec3_sub(point, head), along), 0, pt_vec3_length(span));
    return pt_vec3_distance(point, pt_vec3_mul_add(head, along, reach));
}

/* The new bone nearest to an old joint, the new root excepted. */
static int nearest_new_bone(const pt_rig_edit *edit, int joint)
{
    const pt_vec3 middle = pt_vec3_lerp(pt_rig_edit_head(edit, joint), pt_rig_edit_tail(edit, joint), 0.5F);
    int nearest = pt_count(edit->before->bones) + 1;
    for (int bone = nearest + 1; bone < pt_count(edit->bones); bone++) {
        nearest =
            distance_to_bone(edit, bone, middle) < distance_to_bone(edit, nearest, middle) ? bone : nearest;
    }
    return nearest;
}

static pt_status replace_joints(pt_rig_edit *edit, const pt_armature *mannequin,
                                const pt_body_landmarks *anatomy, pt_vec3 offset, pt_error *error)
{
    const pt_bone *old = edit->before->bones;
    for (int bone = 0; bone < pt_count(old); bone++) {
        edit->bones[bone].deleted = old[bone].is_joint;
    }
    if (pt_fit_bones(edit, mannequin, anatomy, offset, error) != PT_OK) {
        return error->status;
    }
    for (int bone = 0; bone < pt_count(old); bone++) {
        const int parent = old[bone].parent;
        if (old[bone].is_joint) {
            edit->bones[bone].bone.parent = nearest_new_bone(edit, bone);
        } else if (parent != PT_NO_BONE && old[parent].is_joint) {
            edit->bones[bone].bone.parent = edit->bones[parent].bone.parent;
        }
    }
    return PT_OK;
}

static pt_status analyse_mesh(const pt_document *document, int object, bool with_fingers,
                              pt_body_landmarks *anatomy, pt_box *box, pt_error *error)
{
    pt_arena arena = {0};
    rest_mesh own;
    pt_status status = gather_rest_mesh(&own, document, object, &arena) ? PT_OK : pt_fail_memory(error);
    if (status == PT_OK && !(pt_box_longest_side(&own.box) > 0 && isfinite(pt_box_longest_side(&own.box)))) {
        status = pt_fail(error, PT_BAD_INPUT, "\"%s\" has no mesh to fit a skeleton to",
                         document->objects[object].name);
    }
    if (status == PT_OK) {
        *box = own.box;
        status = find_anatomy(&own, with_fingers, anatomy, &arena, error);
    }
    pt_arena_release(&arena);
    return status;
}

pt_status pt_document_fit_skeleton(const pt_document **document, int object, const pt_armature *mannequin,
                                   bool with_fingers, pt_fit_report *report, pt_error *error)
{
    pt_body_landmarks anatomy;
    pt_box box;
    if (analyse_mesh(*document, object, with_fingers, &anatomy, &box, error) != PT_OK) {
        return error->status;
    }
    *report = (pt_fit_report){.rejection = anatomy.rejection};
    if (anatomy.rejection) {
        anatomy = pt_fit_in_box(mannequin, &box);
    }
    report->quarter_turns = anatomy.quarter_turns;
    report->has_fingers = anatomy.has_fingers;

    /* The mesh rotates about the point where it stands. */
    const pt_quat rotation = pt_quat_from_axis_angle(pt_vec3_axis(1), -PT_PI / 2 * anatomy.quarter_turns);
    const pt_vec3 offset =
        pt_vec3_sub(pt_quat_rotate(pt_quat_inverse(rotation), anatomy.floor), anatomy.floor);
    pt_status status = anatomy.quarter_turns ? rotate_mesh(document, object, rotation, offset, error) : PT_OK;
    pt_rig_edit edit = {0};
    if (status == PT_OK) {
        status = pt_rig_edit_begin(&edit, (*document)->objects[object].armature, error);
    }
    if (status == PT_OK) {
        status = replace_joints(&edit, mannequin, &anatomy, offset, error);
    }
    if (status == PT_OK) {
        status = pt_document_rerig(document, object, &edit, &report->rerig, error);
    }
    pt_rig_edit_release(&edit);
    return status;
}
