/* Poses that a document keeps by name. */
#include <string.h>

#include "base/text.h"
#include "commands/mask_options.h"
#include "editor/editor.h"
#include "ops/retarget/between_objects.h"

/* The count of poses if there is none of that name. */
static int place_of(const pt_action *poses, const char *name)
{
    int place = 0;
    while (place < pt_count(poses) && strcmp(poses[place].name, name) != 0) {
        place++;
    }
    return place;
}

static bool find_pose(const pt_call *call, int *place)
{
    const pt_action *poses = call->editor->document->poses;
    *place = place_of(poses, pt_call_text(call, 0));
    if (*place < pt_count(poses)) {
        return true;
    }
    pt_suggestion suggestion = {.typed = pt_call_text(call, 0)};
    for (int i = 0; i < pt_count(poses); i++) {
        pt_suggestion_offer(&suggestion, poses[i].name);
    }
    return pt_call_fail(call, "no pose is called \"%s\"%s", suggestion.typed,
                        pt_suggestion_phrase(&suggestion, "; `pose store` makes one"));
}

/* In place of any that has its name. It shares the pose's blocks. */
static pt_status shelve(const pt_call *call, const pt_action *pose)
{
    pt_document *document = pt_document_edit(&call->editor->document);
    if (!document) {
        return pt_fail_memory(call->error);
    }
    const int place = place_of(document->poses, pose->name);
    const int count = pt_max(pt_count(document->poses), place + 1);
    pt_action *poses = pt_block_resize(document->poses, &pt_actions_type, count);
    if (!poses) {
        return pt_fail_memory(call->error);
    }
    document->poses = poses;
    pt_block_release(poses[place].name);
    pt_block_release(poses[place].curves);
    poses[place].name = pt_block_retain(pose->name);
    poses[place].curves = pt_block_retain(pose->curves);
    pt_text_link_assign(&poses[place].object, NULL);
    return PT_OK;
}

static pt_status store_pose(const pt_call *call)
{
    const pt_skeleton *seen = pt_editor_unconstrained(call->editor, call->error);
    const char *name = pt_call_text(call, 0);
    const pt_bone_mask *mask = NULL;
    if (pt_text_check_name(name, call->error) != PT_OK) {
        return call->error->status;
    }
    if (!seen || !pt_call_mask(call, &mask)) {
        return call->error->status;
    }
    pt_action pose = {.name = pt_block_from_text(name)};
    pt_status status =
        pose.name ? pt_action_key_skeleton(&pose, seen, mask, 0, call->error) : pt_fail_memory(call->error);
    if (status == PT_OK) {
        status = shelve(call, &pose);
        pt_report(&call->editor->hooks.notices, "Stored the pose \"%s\"", name);
    }
    pt_block_release(pose.name);
    pt_block_release(pose.curves);
    pt_block_release(mask);
    return status;
}

/* A pose stores no translation or scale that is at rest, so that it keeps the proportions of another rig. */
static void blend_unstored_to_rest(const pt_curve *curves, const pt_bone_mask *mask, float share,
                                   pt_skeleton *skeleton)
{
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(skeleton->armature, curves[i].target);
        if (curves[i].property != PT_ROTATION || !pt_bone_mask_contains(mask, skeleton->armature, bone)) {
            continue;
        }
        const pt_transform *rest = &skeleton->armature->bones[bone].rest;
        pt_transform *local = &skeleton->locals[bone];
        if (!pt_curves_find(curves, curves[i].target, PT_TRANSLATION)) {
            local->translation = pt_vec3_lerp(local->translation, rest->translation, share);
        }
        if (!pt_curves_find(curves, curves[i].target, PT_SCALE)) {
            local->scale = pt_vec3_lerp(local->scale, rest->scale, share);
        }
    }
}

static pt_status apply_pose(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_skeleton *skeleton = pt_editor_unconstrained(editor, call->error);
    int place = 0;
    double strength = 1;
    if (!skeleton || !find_pose(call, &place) ||
        (call->count > 1 && !pt_call_number(call, pt_call_text(call, 1), &strength))) {
        return call->error->status;
    }
    const pt_action *pose = &editor->document->poses[place];
    const pt_bone_mask *mask = NULL;
    if (fabs(strength) > 10) {
        return pt_fail(call->error, PT_BAD_INPUT, "a strength is from -10 to 10, where 1 gives the pose");
    }
    if (pt_action_bound_curves(pose, skeleton->armature) == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "pose \"%s\" names no bone of the character", pose->name);
    }
    const pt_curve *curves = NULL;
    if (!pt_call_mask(call, &mask) ||
        pt_retarget_stored_pose(editor->document, place, (pt_object_ref){editor->document, editor->object},
                                &curves, call->error) != PT_OK) {
        pt_block_release(mask);
        return call->error->status;
    }
    blend_unstored_to_rest(curves, mask, (float)strength, skeleton);
    pt_curves_blend(curves, 0, mask, (float)strength, skeleton);
    pt_block_release(curves);
    pt_block_release(mask);
    return pt_editor_set_unconstrained_pose(editor, skeleton, call->error);
}

static pt_status delete_pose(const pt_call *call)
{
    int place = 0;
    if (!find_pose(call, &place)) {
        return call->error->status;
    }
    pt_document *document = pt_document_edit(&call->editor->document);
    const pt_action *fewer = document ? pt_block_remove(document->poses, place) : NULL;
    if (!fewer) {
        return pt_fail_memory(call->error);
    }
    document->poses = fewer;
    return PT_OK;
}

static pt_status import_poses(const pt_call *call)
{
    const pt_document *other = NULL;
    if (pt_load(pt_call_text(call, 0), &call->editor->load, &other, call->error) != PT_OK) {
        return call->error->status;
    }
    const int count = pt_count(other->poses);
    pt_status status =
        count > 0 ? PT_OK
                  : pt_fail(call->error, PT_BAD_INPUT, "%s: it has no stored poses", pt_call_text(call, 0));
    for (int i = 0; status == PT_OK && i < count; i++) {
        const pt_object_ref character = {call->editor->document, call->editor->object};
        pt_action pose = {.name = other->poses[i].name};
        status = pt_retarget_stored_pose(other, i, character, &pose.curves, call->error);
        status = status == PT_OK ? shelve(call, &pose) : status;
        pt_block_release(pose.curves);
    }
    if (status == PT_OK) {
        pt_report(&call->editor->hooks.notices, "Brought in %d pose%s", count, count == 1 ? "" : "s");
    }
    pt_block_release(other);
    return status;
}

const pt_command pt_stored_pose_commands[] = {
    {"pose store", "NAME " PT_MASK_USAGE,
     "Keep the pose, or that of some joints and all below them, by name.", store_pose},
    {"pose apply", "POSE [STRENGTH] " PT_MASK_USAGE, "Go to a stored pose, or a share of the way there.",
     apply_pose},
    {"pose delete", "POSE", "Delete a stored pose.", delete_pose},
    {"pose import", "FILE", "Bring in the poses of another document, in place of any with the same names.",
     import_poses},
    {0},
};
