#include "editor/curves/easing.h"

#include "anim/curve_edit.h"
#include "anim/key_shape.h"
#include "editor/actions.h"
#include "editor/curves/property_curve.h"
#include "editor/curves/turn_tracking.h"
#include "model/shot_parts.h"

typedef struct key_job key_job;

/* Changes the keys from `first` up to `end`, and adds their number to the job's count. */
typedef bool key_changer(key_job *job, pt_curve *curve, int first, int end);

struct key_job {
    pt_editor *editor;
    const pt_key_scope *scope;
    key_changer *change;
    pt_tangent_side side;
    float amount;
    pt_spin spin;
    int object; /* that plays the curve; PT_NO_OBJECT if none does */
    int count;
};

static bool change_curve(key_job *job, pt_curve *curve)
{
    const pt_time_range range = job->scope->range;
    return job->change(job, curve, pt_curve_keys_up_to(curve, range.first - PT_KEY_TOLERANCE),
                       pt_curve_keys_up_to(curve, range.last + PT_KEY_TOLERANCE));
}

static bool change_action(key_job *job, int index)
{
    job->object = index == pt_editor_object(job->editor)->action
                      ? job->editor->selection.object
                      : pt_document_player_of(job->editor->document, index);
    pt_action *action = pt_document_edit_action(&job->editor->document, index);
    pt_curve *curves = action ? pt_curves_edit(&action->curves) : NULL;
    bool good = curves != NULL;
    for (int i = 0; good && i < pt_count(curves); i++) {
        good = !pt_bone_mask_selects(job->scope->mask, pt_editor_object(job->editor)->armature,
                                     curves[i].path) ||
               change_curve(job, &curves[i]);
    }
    return good;
}

static pt_status change_actions(key_job *job, pt_error *error)
{
    pt_action *action = NULL;
    if (pt_editor_edit_keys(job->editor, &action, error) != PT_OK) {
        return error->status;
    }
    const int own = pt_editor_object(job->editor)->action;
    bool good = true;
    for (int i = pt_shot_next_action(job->editor->document, own, PT_NO_ACTION); good && i != PT_NO_ACTION;
         i = pt_shot_next_action(job->editor->document, own, i)) {
        good = (job->scope->mask && i != own) || change_action(job, i);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

static pt_status change_property(key_job *job, pt_error *error)
{
    const pt_property_handle handle = *job->scope->property;
    if (pt_properties[handle.property].type == PT_VALUE_SWITCH) {
        return pt_fail(error, PT_BAD_INPUT, "%s is on or off, so its keys always step",
                       pt_properties[handle.property].name);
    }
    pt_curve *curve = NULL;
    if (pt_editor_edit_curve(job->editor, handle, &curve, error) != PT_OK) {
        return error->status;
    }
    job->object = handle.object;
    return change_curve(job, curve) ? PT_OK : pt_fail_memory(error);
}

static pt_status run(key_job *job, pt_error *error)
{
    return job->scope->property ? change_property(job, error) : change_actions(job, error);
}

static pt_status run_on_some_key(key_job *job, pt_error *error)
{
    const pt_status status = run(job, error);
    return status == PT_OK && job->count == 0 ? pt_fail_no_curve_key(job->scope->range, error) : status;
}

static bool set_each(key_job *job, pt_curve *curve, int first, int end,
                     bool (*set)(pt_curve *, int, pt_tangent_side, float))
{
    bool good = true;
    for (int key = first; good && pt_properties[curve->path.property].type != PT_VALUE_SWITCH && key < end;
         key++) {
        good = set(curve, key, job->side, job->amount);
        job->count++;
    }
    return good;
}

static bool set_eases(key_job *job, pt_curve *curve, int first, int end)
{
    return set_each(job, curve, first, end, pt_curve_set_ease);
}

static bool set_overshoots(key_job *job, pt_curve *curve, int first, int end)
{
    return set_each(job, curve, first, end, pt_curve_set_overshoot);
}

pt_status pt_editor_set_ease(pt_editor *editor, const pt_key_scope *scope, pt_tangent_side side, float amount,
                             pt_error *error)
{
    return run_on_some_key(&(key_job){editor, scope, set_eases, side, .amount = amount}, error);
}

pt_status pt_editor_set_overshoot(pt_editor *editor, const pt_key_scope *scope, pt_tangent_side side,
                                  float amount, pt_error *error)
{
    return run_on_some_key(&(key_job){editor, scope, set_overshoots, side, .amount = amount}, error);
}

static bool is_named_in(const pt_bone_mask *mask, const char *bone)
{
    bool is_named = pt_count(mask) == 0;
    for (int i = 0; !is_named && i < pt_count(mask); i++) {
        is_named = strcmp(mask[i].bone, bone) == 0;
    }
    return is_named;
}

static bool set_spins(key_job *job, pt_curve *curve, int first, int end)
{
    pt_property_handle handle;
    if (!pt_property_is_rotation(curve->path.property) || !is_named_in(job->scope->mask, curve->path.bone) ||
        job->object == PT_NO_OBJECT ||
        !pt_property_resolve(job->editor->document, job->object, curve->path, &handle)) {
        return true;
    }
    const pt_vec3 turns = pt_quat_rotate(pt_editor_world_to_parent(job->editor, handle), job->spin.turns);
    bool good = true;
    for (int key = pt_max(first, 1); good && key < end; key++) {
        good = job->spin.takes_long_way ? pt_curve_take_long_way(curve, key)
                                        : pt_curve_set_whole_turns(curve, key, turns);
        job->count += !job->spin.takes_long_way || pt_curve_turns_into(curve, key);
    }
    return good;
}

pt_status pt_editor_set_spin(pt_editor *editor, const pt_key_scope *scope, pt_spin spin, pt_error *error)
{
    if (scope->property && !pt_property_is_rotation(scope->property->property)) {
        return pt_fail(error, PT_BAD_INPUT, "only a rotation can spin");
    }
    key_job job = {editor, scope, set_spins, .spin = spin};
    if (pt_editor_evaluate(editor, error) != PT_OK || run(&job, error) != PT_OK) {
        return error->status;
    }
    if (job.count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "no rotation %s an earlier key to a key at %s%.2f s",
                       spin.takes_long_way ? "changes from" : "goes from",
                       scope->range.last > scope->range.first ? "or after " : "", (double)scope->range.first);
    }
    return PT_OK;
}
