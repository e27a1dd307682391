#include "editor/rigging/game_engine.h"

#include "base/text.h"
#include "editor/actions.h"
#include "editor/rigging/armature_edit.h"
#include "editor/unkeyed_edits.h"
#include "eval/bake_times.h"
#include "ops/contacts/conversion.h"
#include "ops/rerig/set_rest_pose.h"

enum { ROOT_MOTION_FPS = 30 };

/* Other axes under an uneven scale would need a shear, which no bone can hold. */
static pt_status check_even_scale(const pt_armature *armature, pt_error *error)
{
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const pt_affine rest = pt_armature_rest_of(armature, bone);
        const float x = pt_vec3_length(rest.x);
        const float unevenness = fabsf(pt_vec3_length(rest.y) - x) + fabsf(pt_vec3_length(rest.z) - x);
        if (armature->bones[bone].role != PT_ROLE_NONE && unevenness > 0.01F * x) {
            return pt_fail(error, PT_BAD_INPUT,
                           "\"%s\" is scaled unevenly at rest, so other axes would distort the mesh",
                           armature->bones[bone].name);
        }
    }
    return PT_OK;
}

static pt_status rest_in_tpose(pt_editor *editor, pt_error *error)
{
    pt_humanoid humanoid;
    if (pt_editor_humanoid(editor, &humanoid, error) != PT_OK) {
        return error->status;
    }
    pt_transform *locals = pt_skeleton_copy_locals(&humanoid.skeleton, &editor->scratch);
    if (!locals) {
        return pt_fail_memory(error);
    }
    const pt_humanoid_pose tpose = pt_humanoid_tpose(&humanoid);
    pt_humanoid_write_pose(&humanoid, &tpose, locals);
    int baked = 0;
    const pt_status status = pt_document_set_rest_pose(&editor->document, editor->selection.object, locals,
                                                       &editor->hooks.progress, &baked, error);
    pt_progress_finish(&editor->hooks.progress);
    if (status == PT_OK && baked > 0) {
        pt_report(&editor->load.warnings, "baked %d mix%s, since strips build on the rest pose", baked,
                  baked == 1 ? "" : "es");
    }
    return status;
}

/* The bone's head, tail and size stay. */
static void set_profile_axes(pt_rig_edit *edit, int joint)
{
    pt_edit_bone *bone = &edit->bones[joint];
    const pt_quat axes = pt_quat_mul(pt_quat_inverse(pt_armature_into_body(edit->before).rotation),
                                     pt_profile_axes(bone->bone.role));
    const pt_transform old = pt_affine_decompose(&bone->matrix);
    const pt_affine matrix = pt_affine_from_transform(
        &(pt_transform){old.translation, axes, {old.scale.y, old.scale.y, old.scale.y}});
    pt_affine inverse;
    if ((old.scale.x < 0 || pt_quat_angle_between(old.rotation, axes) > 1e-4F) &&
        pt_affine_invert(&matrix, &inverse)) {
        const pt_vec3 tail = pt_affine_point(&inverse, pt_rig_edit_tail(edit, joint));
        bone->bone.tail = pt_vec3_length(tail) > 0 ? tail : pt_vec3_scale(pt_vec3_axis(1), 0.01F);
        bone->matrix = matrix;
        bone->moved = true;
    }
}

/* A bone other than `joint` that has the name is renamed, as in "Head.old". */
static pt_status free_name(pt_rig_edit *edit, const char *name, int joint, pt_error *error)
{
    const int holder = pt_rig_edit_find(edit, name);
    if (holder == PT_NO_BONE || holder == joint) {
        return PT_OK;
    }
    pt_buffer other = {0};
    pt_buffer_append_text(&other, name);
    while (!other.failed && pt_rig_edit_find(edit, pt_buffer_text(&other)) != PT_NO_BONE) {
        pt_buffer_append_text(&other, ".old");
    }
    const pt_status status = other.failed ? pt_fail_memory(error)
                                          : pt_rig_edit_rename(edit, holder, pt_buffer_text(&other), error);
    pt_buffer_release(&other);
    return status;
}

static pt_status set_profile_names_and_axes(pt_rig_edit *rig, pt_error *error)
{
    for (int joint = 0; joint < pt_count(rig->bones); joint++) {
        const pt_role role = rig->bones[joint].bone.role;
        const pt_choice_name name = pt_role_name(role);
        if (role == PT_ROLE_NONE) {
            continue;
        }
        set_profile_axes(rig, joint);
        if (free_name(rig, name.text, joint, error) != PT_OK ||
            (pt_rig_edit_find(rig, name.text) != joint &&
             pt_rig_edit_rename(rig, joint, name.text, error) != PT_OK)) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_editor_conform_to_profile(pt_editor *editor, pt_error *error)
{
    if (check_even_scale(pt_editor_object(editor)->armature, error) != PT_OK ||
        rest_in_tpose(editor, error) != PT_OK) {
        return error->status;
    }
    pt_armature_edit edit;
    pt_status status = pt_armature_edit_begin(&edit, editor, error);
    if (status == PT_OK) {
        status = set_profile_names_and_axes(&edit.rig, error);
    }
    if (pt_armature_edit_end(&edit, status, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "The rig has the profile's names, axes and rest");
    return PT_OK;
}

/* The root stands on the ground, under the body. */
static pt_status add_root_bone(pt_armature_edit *edit, pt_error *error)
{
    const pt_armature *armature = edit->rig.before;
    const int body = pt_armature_body(armature);
    const pt_vec3 up =
        pt_quat_rotate(pt_quat_inverse(pt_armature_upright(armature).rotation), pt_vec3_axis(1));
    const pt_vec3 head = pt_vec3_reject(pt_rig_edit_head(&edit->rig, body), up);
    const pt_vec3 height = {0, pt_skeleton_size(&edit->rest), 0};
    const float length = 0.2F * pt_vec3_length(pt_affine_direction(&edit->into_armature, height));
    const pt_vec3 tail = pt_vec3_mul_add(head, up, length > 0 ? length : 1);
    int root = PT_NO_BONE;
    if (pt_rig_edit_add(&edit->rig, "Root", PT_NO_BONE, head, tail, &root, error) != PT_OK) {
        return error->status;
    }
    const bool takes_role = armature->bones[body].role == PT_ROLE_HIPS &&
                            pt_armature_find_role(armature, PT_ROLE_ROOT) == PT_NO_BONE;
    pt_bone *bone = &edit->rig.bones[root].bone;
    bone->use = PT_USE_CONTROL;
    bone->role = takes_role ? PT_ROLE_ROOT : PT_ROLE_NONE;
    bone->parent = armature->bones[body].parent;
    return pt_rig_edit_set_parent(&edit->rig, body, root, false, error);
}

static pt_status ensure_root_bone(pt_editor *editor, pt_error *error)
{
    if (pt_root_motion_joint(pt_editor_object(editor)->armature) != PT_NO_BONE) {
        return PT_OK;
    }
    pt_armature_edit edit;
    pt_status status = pt_armature_edit_begin(&edit, editor, error);
    if (status == PT_OK) {
        status = add_root_bone(&edit, error);
    }
    return pt_armature_edit_end(&edit, status, error);
}

static pt_status check_root_motion(const pt_object *object, pt_root_motion travel, pt_error *error)
{
    const pt_armature *armature = object->armature;
    const int body = pt_armature_body(armature);
    if (body == PT_NO_BONE) {
        return pt_fail(error, PT_BAD_INPUT, "no one joint carries the whole of \"%s\"", object->name);
    }
    if (travel == PT_ROOT_MOTION_HIPS && pt_count(object->bindings) > 0 && armature->root != body &&
        armature->root != PT_NO_BONE && armature->root == pt_root_motion_joint(armature)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" moves vertices, which would tear if it stayed behind",
                       armature->bones[armature->root].name);
    }
    return PT_OK;
}

static pt_status rewrite_travel(pt_editor *editor, pt_root_motion motion, pt_error *error)
{
    const pt_document *before = pt_block_retain(editor->document);
    const float *times = pt_sample_times(before, ROOT_MOTION_FPS);
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    const pt_status status =
        times && action &&
                pt_action_set_root_motion(action, pt_editor_object(editor)->armature, times, motion)
            ? pt_contacts_follow_travel(&editor->document, before, editor->selection.object, error)
            : pt_fail_memory(error);
    pt_block_release(times);
    pt_block_release(before);
    return status;
}

pt_status pt_editor_set_root_motion(pt_editor *editor, pt_root_motion motion, pt_error *error)
{
    pt_action *checked = NULL;
    if (pt_editor_edit_keys(editor, &checked, error) != PT_OK ||
        check_root_motion(pt_editor_object(editor), motion, error) != PT_OK ||
        (motion == PT_ROOT_MOTION_ROOT && ensure_root_bone(editor, error) != PT_OK)) {
        return error->status;
    }
    if (rewrite_travel(editor, motion, error) != PT_OK) {
        return error->status;
    }
    const pt_action *action = pt_editor_action(editor);
    if (pt_curves_find(action->curves, (pt_property_path){.property = PT_OBJECT_TRANSLATION})) {
        pt_report(&editor->load.warnings,
                  "\"%s\" also has keys of object-translation, which still move the object", action->name);
    }
    pt_report(&editor->hooks.notices, "The travel of \"%s\" is now: %s", action->name,
              pt_text_choice_name(PT_ROOT_MOTION_NAMES, (int)motion).text);
    return pt_editor_discard_unkeyed_edits(editor, error);
}
