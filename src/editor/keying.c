#include "editor/keying.h"

#include "base/limits.h"
#include "editor/actions.h"
#include "editor/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "model/joint_targets.h"

/* Keys the influences that are edited, or that the action has a curve for. */
static pt_status key_influences(const pt_editor *editor, pt_action *action, int bone, float time,
                                pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_channel *channel = &object->pose[bone];
    for (int i = 0; i < pt_count(channel->constraints); i++) {
        const pt_constraint *constraint = &channel->constraints[i];
        const pt_curve like = pt_influence_curve(object->armature->bones[bone].name, constraint->name);
        const float influence = pt_evaluate_influence(
            editor->document, (pt_bone_handle){editor->selection.object, bone}, i, editor->time);
        const float rest = pt_constraint_default_influence(constraint, object->action);
        const bool is_edited =
            channel->edited[PT_INFLUENCE] &&
            pt_constraint_is_active(editor->document, (pt_bone_handle){editor->selection.object, bone}, i);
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

/* Keys the morph weights that the action has a curve for. All other morphs are at rest. */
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
        seen[i] = pt_evaluate_morph_weights(editor->document, editor->selection.object, &object->bindings[i],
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
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK ||
        pt_editor_ensure_action(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *seen = pt_editor_skeleton(editor);
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK ||
        pt_action_key_skeleton(action, seen, mask, time, error) != PT_OK ||
        key_morph_weights(editor, action, mask, time, error) != PT_OK) {
        return error->status;
    }
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->selection.object);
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

static bool has_key_at(const pt_action *action, float time)
{
    bool found = false;
    for (int i = 0; action && !found && i < pt_count(action->curves); i++) {
        const pt_curve *curve = &action->curves[i];
        const int key = pt_curve_keys_up_to(curve, time + PT_KEY_TOLERANCE) - 1;
        found = key >= 0 && curve->times[key] >= time - PT_KEY_TOLERANCE;
    }
    return found;
}

/* Auto-key has already made the newest key, which is then no reason to stay. */
static bool replaces_key(const pt_editor *editor)
{
    const pt_action *action = pt_editor_action(editor);
    float later = 0;
    return has_key_at(action, editor->time) &&
           (!editor->tools.autokey || pt_action_key_after(action, editor->time, &later));
}

/* Takes along the pose that was just stored, which the editor's skeleton still has. `unkeyed` is the object's
 * pose from before that. */
static pt_status advance_keeping_pose(pt_editor *editor, float time, const pt_channel *unkeyed,
                                      pt_error *error)
{
    editor->time = time;
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->selection.object);
    if (!pose) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        pose[bone].edited[PT_MORPH_WEIGHTS] = unkeyed[bone].edited[PT_MORPH_WEIGHTS];
    }
    return pt_editor_set_unconstrained_pose(editor, pt_editor_skeleton(editor), error);
}

pt_status pt_editor_key_pose(pt_editor *editor, const pt_key_request *request, pt_error *error)
{
    const float next = pt_minf(request->time + request->advance, PT_MAX_SECONDS);
    const bool is_guarded = request->avoids_keys && request->advance > 0;
    const bool replaces = is_guarded && replaces_key(editor);
    const bool stays =
        request->advance == 0 || replaces || (is_guarded && has_key_at(pt_editor_action(editor), next));
    const pt_channel *unkeyed = pt_block_retain(pt_editor_object(editor)->pose);
    pt_status status = pt_editor_store_key(editor, request->mask, request->time, error);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "%s at %.2f s in \"%s\"",
                  replaces ? "Replaced the key" : "Keyed the pose", (double)request->time,
                  pt_editor_action(editor)->name);
        editor->time = request->time;
        status = stays ? PT_OK : advance_keeping_pose(editor, next, unkeyed, error);
    }
    pt_block_release(unkeyed);
    return status;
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
    pt_action *action = NULL;
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK ||
        pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *seen = pt_editor_skeleton(editor);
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

/* A channel's influences are edited together, so the other constraints take the values that they have now. */
pt_status pt_editor_set_influence(pt_editor *editor, int joint, int constraint, float influence,
                                  pt_error *error)
{
    const pt_bone_handle owner = {editor->selection.object, joint};
    pt_constraint *constraints = pt_document_edit_constraints(&editor->document, owner);
    if (!constraints) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(constraints); i++) {
        constraints[i].unkeyed_influence =
            i == constraint ? influence : pt_evaluate_influence(editor->document, owner, i, editor->time);
    }
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pose[joint].edited[PT_INFLUENCE] = true;
    return PT_OK;
}

pt_status pt_editor_key_influence(pt_editor *editor, int joint, int constraint, float influence,
                                  pt_error *error)
{
    if (pt_editor_ensure_action(editor, error) != PT_OK) {
        return error->status;
    }
    pt_constraint *constraints =
        pt_document_edit_constraints(&editor->document, (pt_bone_handle){editor->selection.object, joint});
    if (!constraints) {
        return pt_fail_memory(error);
    }
    constraints[constraint].unkeyed_influence = influence;
    const pt_curve like = pt_influence_curve(pt_editor_object(editor)->armature->bones[joint].name,
                                             constraints[constraint].name);
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    return pt_action_key_value(action, &like, editor->time, &influence, NULL, error);
}
