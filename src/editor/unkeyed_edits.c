#include "editor/unkeyed_edits.h"

#include <float.h>

#include "eval/action_scope.h"

/* A key's rotation is made a unit again when it is played, which can change its last bits. */
static bool differs(const pt_transform *a, const pt_transform *b, pt_property property)
{
    if (property != PT_ROTATION) {
        return !pt_property_equal(a, b, property);
    }
    const pt_quat between = pt_quat_mul(pt_quat_inverse(a->rotation), b->rotation);
    return !(pt_vec3_length((pt_vec3){between.x, between.y, between.z}) <= 2 * FLT_EPSILON);
}

static pt_status take_differences(pt_editor *editor, const pt_skeleton *wanted, const pt_transform *now,
                                  pt_error *error)
{
    for (int bone = 0; bone < pt_count(wanted->armature->bones); bone++) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            if (!differs(&wanted->locals[bone], &now[bone], property)) {
                continue;
            }
            const pt_transform *local = &wanted->locals[bone];
            if (!(pt_vec3_length(local->translation) + pt_vec3_length(local->scale) < 1e30F)) {
                return pt_fail(error, PT_BAD_INPUT, "that would take \"%s\" beyond what numbers can hold",
                               wanted->armature->bones[bone].name);
            }
            pt_channel *pose = pt_document_edit_pose(&editor->document, editor->selection.object);
            if (!pose) {
                return pt_fail_memory(error);
            }
            pt_pose_take(pose, wanted, bone, property);
        }
    }
    return PT_OK;
}

static bool overrules_pins(const pt_skeleton *wanted, const pt_transform *pinned,
                           const pt_transform *unpinned)
{
    for (int bone = 0; bone < pt_count(wanted->armature->bones); bone++) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            if (!pt_property_equal(&wanted->locals[bone], &pinned[bone], property) &&
                !pt_property_equal(&pinned[bone], &unpinned[bone], property)) {
                return true;
            }
        }
    }
    return false;
}

/* An edit to a bone that the pins have turned holds part of their work. It takes all the rest along, or they
 * would go on from a mixture and jump. */
static pt_status take(pt_editor *editor, const pt_skeleton *wanted, const pt_evaluation *now, pt_error *error)
{
    const pt_transform *pinned = now->unconstrained[editor->selection.object];
    const pt_transform *unpinned = now->unpinned[editor->selection.object];
    return take_differences(editor, wanted, overrules_pins(wanted, pinned, unpinned) ? unpinned : pinned,
                            error);
}

pt_status pt_editor_set_unconstrained_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error)
{
    pt_evaluation now = {0};
    pt_status status = pt_evaluate_bones(&now, editor->document, editor->time, error);
    if (status == PT_OK) {
        status = take(editor, wanted, &now, error);
    }
    pt_evaluation_release(&now);
    return status;
}

/* Changes a bone's own local as what is seen of it was changed. That is exact for constraints that act as a
 * parent would. */
static pt_transform carry_back(const pt_transform *own, const pt_transform *seen, const pt_transform *wanted)
{
    if (pt_transform_equal(own, seen)) {
        return *wanted;
    }
    const pt_quat back = pt_quat_mul(own->rotation, pt_quat_inverse(seen->rotation));
    pt_transform changed = *own;
    if (!pt_property_equal(seen, wanted, PT_ROTATION)) {
        changed.rotation = pt_quat_normalize(pt_quat_mul(back, wanted->rotation));
    }
    const pt_vec3 offset = pt_vec3_sub(wanted->translation, seen->translation);
    const bool is_carried = !pt_property_equal(own, seen, PT_TRANSLATION);
    changed.translation = pt_vec3_add(own->translation, is_carried ? pt_quat_rotate(back, offset) : offset);
    changed.scale = pt_vec3_add(own->scale, pt_vec3_sub(wanted->scale, seen->scale));
    return changed;
}

pt_status pt_editor_set_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error)
{
    pt_evaluation now = {0};
    pt_status status = pt_evaluate_bones(&now, editor->document, editor->time, error);
    if (status == PT_OK) {
        pt_skeleton *own = &now.skeletons[editor->selection.object];
        for (int bone = 0; bone < pt_count(own->armature->bones); bone++) {
            own->locals[bone] = carry_back(&now.unconstrained[editor->selection.object][bone],
                                           &own->locals[bone], &wanted->locals[bone]);
        }
        status = take(editor, own, &now, error);
    }
    pt_evaluation_release(&now);
    return status;
}

/* Of the active object, and of those that play an action. The others may well stand in a pose for good. */
static bool loses_edits(const pt_editor *editor, int index)
{
    const pt_object *object = &editor->document->objects[index];
    return (index == editor->selection.object || object->action != PT_NO_ACTION) &&
           pt_pose_has_edits(object->pose);
}

static pt_status drop_edits_of(pt_editor *editor, int object, pt_error *error)
{
    pt_channel *pose = pt_document_edit_pose(&editor->document, object);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pt_pose_drop_edits(pose);
    return PT_OK;
}

pt_status pt_editor_discard_active_edits(pt_editor *editor, pt_error *error)
{
    return loses_edits(editor, editor->selection.object)
               ? drop_edits_of(editor, editor->selection.object, error)
               : PT_OK;
}

pt_status pt_editor_discard_unkeyed_edits(pt_editor *editor, pt_error *error)
{
    bool dropped = false;
    for (int object = 0; object < pt_count(editor->document->objects); object++) {
        if (loses_edits(editor, object)) {
            dropped = true;
            if (drop_edits_of(editor, object, error) != PT_OK) {
                return error->status;
            }
        }
    }
    if (dropped) {
        pt_report(&editor->hooks.notices, "Dropped the unkeyed edits; undo brings them back");
    }
    return PT_OK;
}

pt_status pt_editor_assign_pending_to_action(pt_editor *editor, pt_error *error)
{
    const pt_document *before = pt_block_retain(editor->document);
    const bool good = pt_document_adopt_unassigned(&editor->document, editor->selection.object);
    if (good && !pt_document_same_content(before, editor->document)) {
        pt_report(&editor->hooks.notices,
                  "\"%s\" now has the pins and constraints that were made with no action",
                  pt_editor_action(editor)->name);
    }
    pt_block_release(before);
    return good ? PT_OK : pt_fail_memory(error);
}

static void override_curves(pt_channel *pose, const pt_armature *armature, const pt_curve *curves,
                            const pt_bone_mask *mask)
{
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(armature, curves[i].target);
        if (curves[i].property != PT_INFLUENCE && pt_bone_mask_contains(mask, armature, bone)) {
            pose[bone].edited[curves[i].property] = true;
        }
    }
}

/* What the current action animates is overridden, so that the rest pose holds at every time. */
pt_status pt_editor_reset_pose(pt_editor *editor, pt_error *error)
{
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->selection.object);
    if (!pose) {
        return pt_fail_memory(error);
    }
    const pt_armature *armature = pt_editor_object(editor)->armature;
    pt_pose_drop_edits(pose);
    for (int bone = 0; bone < pt_count(pose); bone++) {
        const pt_quat rest = armature->bones[bone].rest.rotation;
        const pt_quat allowed = pt_limits_clamp_rotation(&pose[bone].limits, rest, rest);
        pose[bone].pin = (pt_ik_target){0};
        pose[bone].pole = (pt_pole){0};
        pose[bone].frozen_rotation = pose[bone].frozen ? allowed : pose[bone].frozen_rotation;
        if (pose[bone].limits.limited && pt_quat_angle_between(allowed, rest) > 1e-5F) {
            pose[bone].edited[PT_ROTATION] = true;
            pose[bone].change.rotation = pt_quat_mul(pt_quat_inverse(rest), allowed);
        }
    }
    const pt_action *action = pt_editor_action(editor);
    if (action) {
        override_curves(pose, armature, action->curves, NULL);
    }
    for (int i = 0; action && i < pt_count(action->strips); i++) {
        override_curves(pose, armature, action->strips[i].curves, action->strips[i].mask);
    }
    return PT_OK;
}
