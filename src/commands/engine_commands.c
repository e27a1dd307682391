/* Making a character ready for a game engine: the profile's rig, and root motion. */
#include "editor/armature_edit.h"
#include "editor/keying.h"
#include "eval/bake_times.h"
#include "humanoid/root_motion.h"
#include "ops/rerig/set_rest_pose.h"

enum { TRAVEL_FPS = 30 };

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

static pt_status rest_in_tpose(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_humanoid figure;
    if (!pt_editor_figure(editor, &figure, call->error)) {
        return call->error->status;
    }
    pt_transform *locals = pt_skeleton_copy_locals(&figure.skeleton, &editor->scratch);
    if (!locals) {
        return pt_fail_memory(call->error);
    }
    const pt_humanoid_pose tpose = pt_humanoid_tpose(&figure);
    pt_humanoid_write_pose(&figure, &tpose, locals);
    int baked = 0;
    const pt_status status =
        pt_document_set_rest_pose(&editor->document, editor->object, locals, &baked, call->error);
    if (baked > 0) {
        pt_report(&editor->load.warnings, "baked %d mix%s, since strips build on the rest pose", baked,
                  baked == 1 ? "" : "es");
    }
    return status;
}

/* Its head, its tail and its size stay. */
static void take_profile_axes(pt_rig_edit *edit, int joint)
{
    pt_edit_bone *own = &edit->bones[joint];
    const pt_quat axes = pt_quat_mul(pt_quat_inverse(pt_armature_into_body(edit->before).rotation),
                                     pt_profile_axes(own->bone.role));
    const pt_transform old = pt_affine_decompose(&own->matrix);
    const pt_affine matrix = pt_affine_from_transform(
        &(pt_transform){old.translation, axes, {old.scale.y, old.scale.y, old.scale.y}});
    pt_affine inverse;
    if ((old.scale.x < 0 || pt_quat_angle_between(old.rotation, axes) > 1e-4F) &&
        pt_affine_invert(&matrix, &inverse)) {
        const pt_vec3 tail = pt_affine_point(&inverse, pt_rig_edit_tail(edit, joint));
        own->bone.tail = pt_vec3_length(tail) > 0 ? tail : pt_vec3_scale(pt_vec3_axis(1), 0.01F);
        own->matrix = matrix;
        own->moved = true;
    }
}

/* A bone that has a name which the profile gives to another becomes "Head.old". */
static pt_status give_way(pt_rig_edit *edit, const char *name, int joint, pt_error *error)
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

static pt_status take_profile(pt_armature_edit *job)
{
    pt_error *error = job->call->error;
    for (int joint = 0; joint < pt_count(job->edit.bones); joint++) {
        const pt_role role = job->edit.bones[joint].bone.role;
        const pt_choice_name name = pt_role_name(role);
        if (role == PT_ROLE_NONE) {
            continue;
        }
        take_profile_axes(&job->edit, joint);
        if (give_way(&job->edit, name.text, joint, error) != PT_OK ||
            (pt_rig_edit_find(&job->edit, name.text) != joint &&
             pt_rig_edit_rename(&job->edit, joint, name.text, error) != PT_OK)) {
            return error->status;
        }
    }
    return PT_OK;
}

static pt_status conform(const pt_call *call)
{
    if (check_even_scale(pt_editor_object(call->editor)->armature, call->error) != PT_OK ||
        rest_in_tpose(call) != PT_OK || pt_call_rig(call, take_profile) != PT_OK) {
        return call->error->status;
    }
    pt_report(&call->editor->hooks.notices, "The rig has the profile's names, axes and rest");
    return PT_OK;
}

/* On the ground, under the body. */
static pt_status add_root(pt_armature_edit *job)
{
    const pt_armature *armature = job->edit.before;
    const int body = pt_armature_body(armature);
    const pt_vec3 up =
        pt_quat_rotate(pt_quat_inverse(pt_armature_upright(armature).rotation), pt_vec3_axis(1));
    const pt_vec3 head = pt_vec3_reject(pt_rig_edit_head(&job->edit, body), up);
    const float length = 0.2F * pt_vec3_length(pt_affine_direction(
                                    &job->into_armature, (pt_vec3){0, pt_skeleton_size(&job->rest), 0}));
    int root = PT_NO_BONE;
    if (pt_rig_edit_add(&job->edit, "Root", PT_NO_BONE, head,
                        pt_vec3_mul_add(head, up, length > 0 ? length : 1), &root,
                        job->call->error) != PT_OK) {
        return job->call->error->status;
    }
    job->edit.bones[root].bone.use = PT_USE_CONTROL;
    const bool role_is_open = armature->bones[body].role == PT_ROLE_HIPS &&
                              pt_armature_find_role(armature, PT_ROLE_ROOT) == PT_NO_BONE;
    job->edit.bones[root].bone.role = role_is_open ? PT_ROLE_ROOT : PT_ROLE_NONE;
    job->edit.bones[root].bone.parent = armature->bones[body].parent;
    return pt_rig_edit_set_parent(&job->edit, body, root, false, job->call->error);
}

static pt_status check_travel(const pt_object *object, pt_root_motion travel, pt_error *error)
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

static pt_status set_travel(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int travel = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_ROOT_MOTION_NAMES, &travel) ||
        !pt_editor_edit_keys(editor, call->error)) {
        return call->error->status;
    }
    const pt_armature *armature = pt_editor_object(editor)->armature;
    if (check_travel(pt_editor_object(editor), (pt_root_motion)travel, call->error) != PT_OK) {
        return call->error->status;
    }
    if (travel == PT_ROOT_MOTION_ROOT && pt_root_motion_joint(armature) == PT_NO_BONE &&
        pt_call_rig(call, add_root) != PT_OK) {
        return call->error->status;
    }
    const float *times = pt_sample_times(editor->document, TRAVEL_FPS);
    pt_action *action = times ? pt_editor_edit_keys(editor, call->error) : NULL;
    const bool good = action && pt_action_set_root_motion(action, pt_editor_object(editor)->armature, times,
                                                          (pt_root_motion)travel);
    pt_block_release(times);
    if (!good) {
        return pt_fail_memory(call->error);
    }
    pt_report(&editor->hooks.notices, "The travel of \"%s\" is now: %s", action->name, pt_call_text(call, 0));
    return pt_editor_discard_unkeyed_edits(editor, call->error);
}

const pt_command pt_engine_commands[] = {
    {"humanoid conform", "",
     "Rewrite the rig to the profile's names, axes and T-pose rest. Its actions look as before.", conform},
    {"action travel", PT_ROOT_MOTION_NAMES,
     "Make the current action run in place, or put its travel on the root or on the hips.", set_travel},
    {0},
};
