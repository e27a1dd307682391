#include "editor/keying.h"

#include "base/text.h"
#include "eval/action_scope.h"
#include "model/joint_targets.h"

pt_action *pt_editor_edit_keys(pt_editor *editor, pt_error *error)
{
    const pt_action *current = pt_editor_action(editor);
    if (!current) {
        pt_error_set(error, PT_BAD_INPUT, "no action is current; `key` starts one, and `action` chooses one");
        return NULL;
    }
    if (pt_count(current->strips) > 0) {
        pt_error_set(error, PT_BAD_INPUT,
                     "\"%s\" is made of strips and has no keys; `bake NAME` makes an action that has",
                     current->name);
        return NULL;
    }
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    if (!action) {
        (void)pt_fail_memory(error);
    }
    return action;
}

pt_action *pt_editor_start_action(pt_editor *editor, const char *name, pt_error *error)
{
    const int index = pt_count(editor->document->actions);
    const bool good = pt_document_append_action(&editor->document, name) &&
                      pt_document_set_action(&editor->document, editor->object, index, error) == PT_OK;
    if (!good) {
        (void)pt_fail_memory(error);
        return NULL;
    }
    return pt_document_edit_action(&editor->document, index);
}

bool pt_editor_start_action_from_pose(pt_editor *editor, const char *name, pt_error *error)
{
    const bool had_none = !pt_editor_action(editor);
    if (!pt_editor_start_action(editor, name, error)) {
        return false;
    }
    pt_object *object = pt_document_edit_object(&editor->document, editor->object);
    const bool good = object && (!had_none || pt_pose_adopt_unassigned(&object->pose, object->action)) &&
                      pt_pose_inherit_constraints(&object->pose, object->action);
    if (!good) {
        (void)pt_fail_memory(error);
    }
    return good;
}

bool pt_editor_ensure_action(pt_editor *editor, pt_error *error)
{
    return pt_editor_action(editor) || pt_editor_start_action_from_pose(editor, "Action", error);
}

pt_status pt_editor_add_action_from_curves(pt_editor *editor, const char *name, const pt_curve *curves,
                                           pt_error *error)
{
    pt_action *made = pt_editor_discard_unkeyed_edits(editor, error) == PT_OK
                          ? pt_editor_start_action(editor, name, error)
                          : NULL;
    if (!made) {
        pt_block_release(curves);
        return error->status;
    }
    made->curves = curves;
    editor->time = 0;
    pt_report(&editor->hooks.notices, "\"%s\" is now current, and lasts %.2f s", made->name,
              (double)pt_action_end(made));
    return PT_OK;
}

pt_status pt_editor_check_action_name(const pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    if (pt_document_action_named(editor->document, name) != PT_NO_ACTION) {
        return pt_fail(error, PT_BAD_INPUT, "there is already an action called \"%s\"", name);
    }
    return PT_OK;
}

/* Those that are edited, or that the action has a curve for. */
static pt_status key_influences(const pt_editor *editor, pt_action *action, int bone, float time,
                                pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_channel *channel = &object->pose[bone];
    for (int i = 0; i < pt_count(channel->constraints); i++) {
        const pt_constraint *constraint = &channel->constraints[i];
        const pt_curve like = pt_influence_curve(object->armature->bones[bone].name, constraint->name);
        const float influence =
            pt_evaluate_influence(editor->document, (pt_bone_handle){editor->object, bone}, i, editor->time);
        const float rest = pt_constraint_default_influence(constraint, object->action);
        const bool is_edited =
            channel->edited[PT_INFLUENCE] &&
            pt_constraint_is_active(editor->document, (pt_bone_handle){editor->object, bone}, i);
        if ((is_edited || pt_curves_find_like(action->curves, &like)) &&
            pt_action_key_value(action, &like, time, &influence, &rest, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static pt_curve morph_curve_of(const pt_binding *binding)
{
    return (pt_curve){
        .target = binding->node, .property = PT_MORPH_WEIGHTS, .width = pt_count(binding->morph_weights)};
}

static bool animates_morphs(const pt_action *action, const pt_curve *like)
{
    const pt_curve *curve = like->width > 0 ? pt_curves_find_like(action->curves, like) : NULL;
    return curve && curve->width == like->width;
}

/* Those that the action has a curve for. All others are at rest. */
static pt_status key_morph_weights(pt_editor *editor, pt_action *action, const pt_bone_mask *mask, float time,
                                   pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const int count = pt_count(object->bindings);
    pt_arena *arena = &editor->posed.arena;
    const float **seen = pt_arena_allocate_zeroed(arena, count, sizeof *seen);

    /* Meshes on one node share a curve, so all are read before any is keyed. */
    bool good = seen != NULL;
    for (int i = 0; good && i < count; i++) {
        seen[i] = pt_evaluate_morph_weights(editor->document, editor->object, &object->bindings[i],
                                            editor->time, arena);
        good = seen[i] != NULL;
    }
    pt_status status = good ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < count; i++) {
        const pt_binding *binding = &object->bindings[i];
        const pt_curve like = morph_curve_of(binding);
        if (animates_morphs(action, &like) &&
            pt_bone_mask_contains(mask, object->armature,
                                  pt_armature_find(object->armature, binding->node))) {
            status = pt_action_key_value(action, &like, time, seen[i], binding->morph_weights, error);
        }
    }
    return status;
}

pt_status pt_editor_store_key(pt_editor *editor, const pt_bone_mask *mask, float time, pt_error *error)
{
    const pt_skeleton *seen = pt_editor_unconstrained(editor, error);
    if (!seen || !pt_editor_ensure_action(editor, error)) {
        return error->status;
    }
    pt_action *action = pt_editor_edit_keys(editor, error);
    if (!action || pt_action_key_skeleton(action, seen, mask, time, error) != PT_OK ||
        key_morph_weights(editor, action, mask, time, error) != PT_OK) {
        return error->status;
    }
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (!pt_bone_mask_contains(mask, seen->armature, bone)) {
            continue;
        }
        if (key_influences(editor, action, bone, time, error) != PT_OK) {
            return error->status;
        }
        pt_channel_drop_edits(&pose[bone]);
    }
    return pose ? PT_OK : pt_fail_memory(error);
}

static pt_status correct_influences(const pt_object *object, int bone, pt_action *action,
                                    const pt_correction *correction, pt_error *error)
{
    const pt_channel *channel = &object->pose[bone];
    for (int i = 0; channel->edited[PT_INFLUENCE] && i < pt_count(channel->constraints); i++) {
        const pt_constraint *constraint = &channel->constraints[i];
        const pt_curve like = pt_influence_curve(object->armature->bones[bone].name, constraint->name);
        const float rest = pt_constraint_default_influence(constraint, object->action);
        const float *wanted = &constraint->unkeyed_influence;
        if ((*wanted != rest || pt_curves_find_like(action->curves, &like)) &&
            pt_action_correct_values(action, &like, wanted, &rest, correction, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_editor_store_correction(pt_editor *editor, const pt_correction *correction, pt_error *error)
{
    const pt_skeleton *seen = pt_editor_unconstrained(editor, error);
    pt_action *action = seen ? pt_editor_edit_keys(editor, error) : NULL;
    if (!action) {
        return error->status;
    }
    const pt_object *object = pt_editor_object(editor);
    pt_status status = pt_action_correct(action, seen, object->pose, correction, error);
    for (int bone = 0; status == PT_OK && bone < pt_count(object->pose); bone++) {
        status = correct_influences(object, bone, action, correction, error);
    }
    for (int i = 0; status == PT_OK && i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        const pt_curve like = morph_curve_of(binding);
        if (object->pose[pt_armature_find(object->armature, binding->node)].edited[PT_MORPH_WEIGHTS] &&
            animates_morphs(action, &like)) {
            status = pt_action_correct_values(action, &like, binding->morph_weights, binding->morph_weights,
                                              correction, error);
        }
    }
    return status == PT_OK ? pt_editor_discard_active_edits(editor, error) : status;
}
