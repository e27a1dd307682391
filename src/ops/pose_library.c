#include "ops/pose_library.h"

#include <string.h>

#include "anim/blend.h"
#include "anim/curve_edit.h"
#include "anim/keying.h"
#include "base/text.h"
#include "ops/retarget/between_objects.h"

/* The count of poses if no pose has the name. */
static int index_of(const pt_action *poses, const char *name)
{
    int index = 0;
    while (index < pt_count(poses) && strcmp(poses[index].name, name) != 0) {
        index++;
    }
    return index;
}

pt_status pt_pose_library_find(const pt_document *document, const char *name, int *pose, pt_error *error)
{
    const pt_action *poses = document->poses;
    *pose = index_of(poses, name);
    if (*pose < pt_count(poses)) {
        return PT_OK;
    }
    pt_suggestion suggestion = {.typed = name};
    for (int i = 0; i < pt_count(poses); i++) {
        pt_suggestion_offer(&suggestion, poses[i].name);
    }
    return pt_fail(error, PT_BAD_INPUT, "no pose is called \"%s\"%s", name,
                   pt_suggestion_phrase(&suggestion, "; `pose store` makes one"));
}

/* Retains the pose's name and curves. */
static pt_status insert(const pt_document **document, const pt_action *pose, pt_error *error)
{
    pt_document *edited = pt_document_edit(document);
    if (!edited) {
        return pt_fail_memory(error);
    }
    const int index = index_of(edited->poses, pose->name);
    const int count = pt_max(pt_count(edited->poses), index + 1);
    pt_action *poses = pt_block_resize(edited->poses, &pt_actions_type, count);
    if (!poses) {
        return pt_fail_memory(error);
    }
    edited->poses = poses;
    pt_block_release(poses[index].curves);
    poses[index].curves = pt_block_retain(pose->curves);
    pt_text_link_assign(&poses[index].name, pose->name);
    pt_text_link_assign(&poses[index].object, NULL);
    return PT_OK;
}

pt_status pt_pose_library_store(const pt_document **document, const char *name, pt_skeleton *skeleton,
                                const pt_bone_mask *mask, const pt_curve *face, pt_error *error)
{
    if (pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    pt_action pose = {.name = pt_block_from_text(name)};
    if (!pose.name) {
        return pt_fail_memory(error);
    }
    pt_status status =
        skeleton ? pt_action_key_pose(&pose, &(pt_pose){.skeleton = skeleton}, NULL, mask, 0, error) : PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(face); i++) {
        status = pt_curves_append_copy(&pose.curves, &face[i]) ? PT_OK : pt_fail_memory(error);
    }
    if (status == PT_OK) {
        status = insert(document, &pose, error);
    }
    pt_block_release(pose.name);
    pt_block_release(pose.curves);
    return status;
}

/* A pose stores no translation or scale that is at rest, so that it keeps the proportions of another rig. */
static void blend_unstored_to_rest(const pt_curve *curves, const pt_bone_mask *mask, float factor,
                                   pt_skeleton *skeleton)
{
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(skeleton->armature, curves[i].path.bone);
        if (curves[i].path.property != PT_ROTATION ||
            !pt_bone_mask_contains(mask, skeleton->armature, bone)) {
            continue;
        }
        const pt_transform *rest = &skeleton->armature->bones[bone].rest;
        pt_transform *local = &skeleton->locals[bone];
        if (!pt_curves_find(curves, pt_bone_path(curves[i].path.bone, PT_TRANSLATION))) {
            local->translation = pt_vec3_lerp(local->translation, rest->translation, factor);
        }
        if (!pt_curves_find(curves, pt_bone_path(curves[i].path.bone, PT_SCALE))) {
            local->scale = pt_vec3_lerp(local->scale, rest->scale, factor);
        }
    }
}

pt_status pt_pose_library_apply(const pt_document *document, int pose, int object, const pt_bone_mask *mask,
                                float factor, pt_skeleton *skeleton, const pt_curve **applied,
                                pt_error *error)
{
    const pt_action *stored = &document->poses[pose];
    const bool is_face_alone =
        pt_count(stored->curves) > 0 && !pt_action_animates(NULL, stored, PT_OWNER_BONE);
    if (!is_face_alone && pt_action_bound_curves(document->actions, stored, skeleton->armature) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "pose \"%s\" names no bone of the character", stored->name);
    }
    const pt_curve *curves = NULL;
    if (pt_retarget_stored_pose(document, pose, (pt_object_ref){document, object}, &curves, error) != PT_OK) {
        return error->status;
    }
    blend_unstored_to_rest(curves, mask, factor, skeleton);
    (void)pt_pose_blend(&(pt_pose){.skeleton = skeleton}, &(pt_layer){curves, 0, mask, factor, false});
    *applied = curves;
    return PT_OK;
}

pt_status pt_pose_library_delete(const pt_document **document, int pose, pt_error *error)
{
    pt_document *edited = pt_document_edit(document);
    const pt_action *fewer = edited ? pt_block_remove(edited->poses, pose) : NULL;
    if (!fewer) {
        return pt_fail_memory(error);
    }
    edited->poses = fewer;
    return PT_OK;
}

pt_status pt_pose_library_import(const pt_document **document, int object, const pt_document *source,
                                 pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(source->poses); i++) {
        pt_action pose = {.name = source->poses[i].name};
        status = pt_retarget_stored_pose(source, i, (pt_object_ref){*document, object}, &pose.curves, error);
        if (status == PT_OK) {
            status = insert(document, &pose, error);
        }
        pt_block_release(pose.curves);
    }
    return status;
}
