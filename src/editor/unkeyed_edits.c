#include "editor/unkeyed_edits.h"

#include <float.h>

#include "anim/curve_edit.h"
#include "anim/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "rig/symmetry.h"

/* A key's rotation is normalized when it is played, which can change its last bits. */
static bool differs(const pt_transform *a, const pt_transform *b, pt_property property)
{
    if (property != PT_ROTATION) {
        return !pt_property_equal(a, b, property);
    }
    const pt_quat between = pt_quat_mul(pt_quat_inverse(a->rotation), b->rotation);
    return !(pt_vec3_length((pt_vec3){between.x, between.y, between.z}) <= 2 * FLT_EPSILON);
}

pt_status pt_editor_edit_property(pt_editor *editor, pt_property_path path, int width, const float *value,
                                  pt_error *error)
{
    pt_object *object = pt_editor_edit_object(editor);
    return object && pt_object_set_edit(object, path, width, value) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_discard_edit(pt_editor *editor, pt_property_path path, pt_error *error)
{
    pt_object *object = pt_editor_edit_object(editor);
    return object && pt_curves_remove(&object->edits, path) ? PT_OK : pt_fail_memory(error);
}

/* Makes an edit of each part of a wanted local that differs from `current`. */
static pt_status edit_differences(pt_editor *editor, const pt_skeleton *wanted, const pt_transform *current,
                                  pt_transform_flags *flags, pt_error *error)
{
    bool any = false;
    for (int bone = 0; bone < pt_count(wanted->armature->bones); bone++) {
        const pt_transform *local = &wanted->locals[bone];
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            flags[bone][property] = differs(local, &current[bone], property);
            any |= flags[bone][property];
            if (flags[bone][property] &&
                !(pt_vec3_length(local->translation) + pt_vec3_length(local->scale) < 1e30F)) {
                return pt_fail(error, PT_BAD_INPUT, "that would take \"%s\" beyond what numbers can hold",
                               wanted->armature->bones[bone].name);
            }
        }
    }
    pt_object *object = any ? pt_editor_edit_object(editor) : NULL;
    return !any || (object && pt_object_set_bone_edits(object, wanted->locals, flags))
               ? PT_OK
               : pt_fail_memory(error);
}

static bool overrides_pins(const pt_skeleton *wanted, const pt_transform *pinned,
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

/* Whether a contact acts only because the last pose holds past the action's end. A new pose lets go of it. */
static bool is_held_by_last_pose(const pt_editor *editor, const pt_evaluation *now)
{
    bool found = false;
    for (int i = 0; i < now->planted_count; i++) {
        found |=
            now->planted[i].joint.object == editor->selection.object &&
            editor->time > pt_maxf(now->planted[i].contact->range.last, pt_document_end(editor->document)) +
                               PT_KEY_TOLERANCE;
    }
    return found;
}

/* An edit to a bone that the pins have rotated keeps part of their solution. The whole solution then becomes
 * edits, or the pins would start from a mixture and jump. */
static pt_status edit_towards(pt_editor *editor, const pt_skeleton *wanted, pt_evaluation *now,
                              pt_error *error)
{
    const pt_transform *pinned = now->unconstrained[editor->selection.object];
    const pt_transform *unpinned = now->unpinned[editor->selection.object];
    pt_transform_flags *flags =
        pt_arena_allocate(&now->arena, pt_count(wanted->armature->bones), sizeof *flags);
    if (!flags) {
        return pt_fail_memory(error);
    }
    const bool keeps_solution = overrides_pins(wanted, pinned, unpinned) || is_held_by_last_pose(editor, now);
    return edit_differences(editor, wanted, keeps_solution ? unpinned : pinned, flags, error);
}

pt_status pt_editor_set_unconstrained_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error)
{
    pt_evaluation now = {0};
    pt_status status = pt_evaluate_bones(&now, editor->document, editor->time, error);
    if (status == PT_OK) {
        status = edit_towards(editor, wanted, &now, error);
    }
    pt_evaluation_release(&now);
    return status;
}

/* Applies to a bone's unconstrained local the change that was made to its constrained local. That is exact
 * for constraints that act as a parent would. */
static pt_transform unconstrain_change(const pt_transform *own, const pt_transform *constrained,
                                       const pt_transform *wanted)
{
    if (pt_transform_equal(own, constrained)) {
        return *wanted;
    }
    const pt_quat to_unconstrained = pt_quat_mul(own->rotation, pt_quat_inverse(constrained->rotation));
    pt_transform changed = *own;
    if (!pt_property_equal(constrained, wanted, PT_ROTATION)) {
        changed.rotation = pt_quat_normalize(pt_quat_mul(to_unconstrained, wanted->rotation));
    }
    const pt_vec3 offset = pt_vec3_sub(wanted->translation, constrained->translation);
    const bool is_translated = !pt_property_equal(own, constrained, PT_TRANSLATION);
    changed.translation =
        pt_vec3_add(own->translation, is_translated ? pt_quat_rotate(to_unconstrained, offset) : offset);
    changed.scale = pt_vec3_add(own->scale, pt_vec3_sub(wanted->scale, constrained->scale));
    return changed;
}

pt_status pt_editor_set_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error)
{
    pt_evaluation now = {0};
    pt_status status = pt_evaluate_bones(&now, editor->document, editor->time, error);
    if (status == PT_OK) {
        pt_skeleton *own = &now.skeletons[editor->selection.object];
        for (int bone = 0; bone < pt_count(own->armature->bones); bone++) {
            own->locals[bone] = unconstrain_change(&now.unconstrained[editor->selection.object][bone],
                                                   &own->locals[bone], &wanted->locals[bone]);
        }
        status = edit_towards(editor, own, &now, error);
    }
    pt_evaluation_release(&now);
    return status;
}

/* The active object loses its edits, and so does any that plays an action. Other objects keep their poses. */
static bool loses_edits(const pt_editor *editor, int index)
{
    const pt_object *object = &editor->document->objects[index];
    return (index == editor->selection.object || object->action != PT_NO_ACTION) &&
           pt_object_has_edits(object);
}

static pt_status drop_edits_of(pt_editor *editor, int object, pt_error *error)
{
    pt_object *own = pt_document_edit_object(&editor->document, object);
    if (!own) {
        return pt_fail_memory(error);
    }
    pt_object_drop_edits(own);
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
            pt_open_document_note_dropped_edits(pt_editor_sync_open_document(editor),
                                                &editor->document->objects[object]);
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

/* Flags the bones' transforms that the curves animate, and overrides their bends and morph weights with the
 * rest values. A bone must be in both masks. */
static bool override_curves(pt_object *object, const pt_curve *curves, const pt_bone_mask *played,
                            const pt_bone_mask *mask, pt_transform_flags *flags)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(curves); i++) {
        const pt_property_path path = curves[i].path;
        const int bone = pt_armature_find(object->armature, path.bone);
        if (!pt_bone_mask_contains(played, object->armature, bone) ||
            !pt_bone_mask_contains(mask, object->armature, bone)) {
            continue;
        }
        if (pt_property_is_transform(path.property)) {
            flags[bone][path.property] = true;
        } else if (pt_property_is_bend(path.property)) {
            good =
                pt_object_set_edit(object, path, PT_BEND_WIDTH, pt_properties[path.property].field.initial);
        }
        for (int k = 0; good && path.property == PT_MORPH_WEIGHTS && k < pt_count(object->bindings); k++) {
            const pt_binding *binding = &object->bindings[k];
            if (pt_count(binding->morph_weights) == curves[i].width &&
                strcmp(binding->node, path.bone) == 0) {
                good = pt_object_set_edit(object, path, curves[i].width, binding->morph_weights);
            }
        }
    }
    return good;
}

/* Unpins a joint, and gives the local that is nearest to its rest within its limits. */
static bool reset_joint(pt_object *object, int bone, pt_transform *local, pt_transform_flags flags)
{
    const pt_joint_limits *limits = &object->joints[bone].limits;
    *local = object->armature->bones[bone].rest;
    const pt_quat allowed = pt_limits_clamp_rotation(limits, local->rotation, local->rotation);
    if (limits->limited && pt_quat_angle_between(allowed, local->rotation) > 1e-5F) {
        flags[PT_ROTATION] = true;
        local->rotation = allowed;
    }
    const pt_joint_target target = {.frozen = pt_object_target(object, bone)->frozen,
                                    .frozen_rotation = allowed};
    return pt_object_set_target(object, object->action, bone, &target);
}

/* What the current action animates is overridden, so that the rest pose holds at every time. */
static pt_status reset_masked(pt_editor *editor, const pt_bone_mask *mask, pt_error *error)
{
    const int count = pt_count(pt_editor_object(editor)->joints);
    pt_arena_reset(&editor->scratch);
    pt_transform *locals = pt_arena_allocate(&editor->scratch, count, sizeof *locals);
    pt_transform_flags *flags = pt_arena_allocate_zeroed(&editor->scratch, count, sizeof *flags);
    pt_object *object = locals && flags ? pt_editor_edit_object(editor) : NULL;
    if (!object) {
        return pt_fail_memory(error);
    }
    const pt_action *action = pt_editor_action(editor);
    bool good = pt_object_drop_masked_edits(object, mask) &&
                (!action || override_curves(object, action->curves, NULL, mask, flags));
    for (int i = 0; good && action && i < pt_count(action->strips); i++) {
        const pt_strip *strip = &action->strips[i];
        good = override_curves(object, pt_strip_curves(editor->document->actions, strip), strip->mask, mask,
                               flags);
    }
    for (int bone = 0; good && bone < count; bone++) {
        good = !pt_bone_mask_contains(mask, object->armature, bone) ||
               reset_joint(object, bone, &locals[bone], flags[bone]);
    }
    return good && pt_object_set_bone_edits(object, locals, flags) ? PT_OK : pt_fail_memory(error);
}

/* A new mask of the same bones on the other side. NULL if memory runs out. */
static pt_bone_mask *mask_of_twins(pt_editor *editor, const pt_bone_mask *mask)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    pt_symmetry sides;
    pt_arena_reset(&editor->scratch);
    pt_bone_mask *twins = pt_symmetry_find(&sides, armature, &editor->scratch)
                              ? pt_block_create(&pt_bone_mask_type, pt_count(mask))
                              : NULL;
    for (int i = 0; i < pt_count(twins); i++) {
        const int twin = sides.twins[pt_armature_find(armature, mask[i].bone)];
        twins[i] = (pt_bone_mask){pt_block_retain(armature->bones[twin].name), mask[i].alone};
    }
    return twins;
}

/* Symmetry repeats only new edits, so a reset, which drops edits, sees to the other side itself. */
pt_status pt_editor_reset_pose(pt_editor *editor, const pt_bone_mask *mask, pt_error *error)
{
    pt_status status = reset_masked(editor, mask, error);
    if (status == PT_OK && mask && editor->tools.symmetric) {
        const pt_bone_mask *twins = mask_of_twins(editor, mask);
        status = twins ? reset_masked(editor, twins, error) : pt_fail_memory(error);
        pt_block_release(twins);
    }
    return status;
}
