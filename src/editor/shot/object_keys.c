#include "editor/shot/object_keys.h"

#include "anim/curve_edit.h"
#include "base/limits.h"
#include "editor/actions.h"
#include "editor/placement.h"
#include "editor/properties.h"
#include "ops/shot/holders.h"
#include "ops/shot/membership.h"

static pt_status join_shot_if_prop(pt_editor *editor, pt_error *error)
{
    const int active = editor->selection.object;
    const int around = pt_shot_around(editor->document, active);
    const int own = pt_shot_lead(editor->document, pt_editor_object(editor)->action);
    const bool joins = around != PT_NO_ACTION && pt_object_is_prop(pt_editor_object(editor)) &&
                       !pt_shot_has_parts(editor->document, own);
    return !joins || pt_shot_join(&editor->document, around, active) ? PT_OK : pt_fail_memory(error);
}

/* A prop's last key before a release steps to it. A new key that comes between the two takes over the step.
 * False if memory runs out. */
static bool hand_step_on(pt_editor *editor, pt_property property, float time)
{
    const pt_property_path path = {.property = property};
    const pt_curve *keyed = pt_curves_find(pt_editor_action(editor)->curves, path);
    const int key = pt_curve_key_at(keyed, time);
    if (key < 1 || key + 1 >= pt_count(keyed->times) ||
        !pt_hand_over_lets_go_at(editor->document, editor->selection.object, keyed->times[key + 1])) {
        return true;
    }
    const pt_time_range earlier = {keyed->times[key - 1], keyed->times[key - 1]};
    if (pt_curve_mode(keyed, key - 1) != PT_STEP) {
        return true;
    }
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    pt_curve *curve =
        action ? pt_curves_find_or_add(&action->curves, path, pt_property_width(property)) : NULL;
    return curve && pt_curve_set_mode(curve, earlier, PT_LINEAR);
}

static pt_status key_parts(pt_editor *editor, const pt_transform *placement, float time, pt_error *error)
{
    pt_status status = PT_OK;
    for (pt_property part = PT_TRANSLATION; status == PT_OK && part <= PT_SCALE; part++) {
        float value[4];
        pt_property_read(placement, part, value);
        status =
            pt_editor_key_property_at(editor, (pt_property_path){.property = PT_OBJECT_TRANSLATION + part},
                                      pt_property_width(part), value, time, error);
        if (status == PT_OK && !hand_step_on(editor, PT_OBJECT_TRANSLATION + part, time)) {
            status = pt_fail_memory(error);
        }
    }
    return status;
}

static pt_status fail_at_release(const pt_editor *editor, float time, pt_error *error)
{
    return pt_fail(
        error, PT_BAD_INPUT,
        "\"%s\" is let go at %.2f s, so its holder places it there; pose the holder, or key a later time",
        pt_editor_object(editor)->name, (double)time);
}

/* The only key whose value differs between two curves with the same times, or -1. */
static int only_changed_key(const pt_curve *old, const pt_curve *now)
{
    int changed = -1;
    int count = 0;
    for (int key = 0; pt_count(now->times) == pt_count(old->times) && key < pt_count(now->times); key++) {
        bool differs = false;
        for (int i = 0; i < now->width; i++) {
            differs |= fabsf(pt_curve_value(now, key)[i] - pt_curve_value(old, key)[i]) > 1e-5F;
        }
        count += differs + 2 * (now->times[key] != old->times[key]);
        changed = differs ? key : changed;
    }
    return count == 1 ? changed : -1;
}

pt_status pt_editor_check_release_keys(const pt_editor *editor, const pt_document *before, pt_error *error)
{
    const int object = editor->selection.object;
    const pt_action *action = pt_editor_action(editor);
    if (!action || pt_count(before->objects) != pt_count(editor->document->objects) ||
        before->objects[object].action != pt_editor_object(editor)->action) {
        return PT_OK;
    }
    for (pt_property property = PT_OBJECT_TRANSLATION; property <= PT_OBJECT_SCALE; property++) {
        const pt_property_path path = {.property = property};
        const pt_curve *old = pt_curves_find(pt_document_action_of(before, object)->curves, path);
        const pt_curve *now = pt_curves_find(action->curves, path);
        const int key = old && now ? only_changed_key(old, now) : -1;
        if (key >= 0 && pt_hand_over_lets_go_at(editor->document, object, now->times[key])) {
            return fail_at_release(editor, now->times[key], error);
        }
    }
    return PT_OK;
}

pt_status pt_editor_store_placement_key(pt_editor *editor, float time, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_transform placement = editor->posed.document->objects[editor->selection.object].placement;
    const bool is_carried = pt_editor_object_is_carried(editor);
    const bool is_moved =
        pt_action_animates(NULL, &(pt_action){.curves = pt_editor_object(editor)->edits}, PT_OWNER_OBJECT);
    if (is_moved && pt_hand_over_lets_go_at(editor->document, editor->selection.object, time)) {
        return fail_at_release(editor, time, error);
    }
    if (pt_editor_ensure_action(editor, error) != PT_OK || join_shot_if_prop(editor, error) != PT_OK ||
        (!is_carried && key_parts(editor, &placement, time, error) != PT_OK)) {
        return error->status;
    }
    const pt_object *object = pt_editor_object(editor);
    const bool keys_pose = is_carried || (pt_object_is_prop(object) && pt_object_has_edits(object));
    return keys_pose ? pt_editor_store_key(editor, NULL, time, error) : PT_OK;
}

static bool has_placement_key_at(const pt_editor *editor, float time)
{
    const pt_action *action = pt_editor_action(editor);
    const pt_curve *curve =
        action ? pt_curves_find(action->curves, (pt_property_path){.property = PT_OBJECT_TRANSLATION}) : NULL;
    return curve && pt_curve_key_at(curve, time) >= 0;
}

/* Moves to a time, where a free object stays as it was just keyed. */
static pt_status advance(pt_editor *editor, float time, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_transform keyed = editor->posed.document->objects[editor->selection.object].placement;
    editor->time = time;
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const bool stays =
        pt_editor_object_is_carried(editor) ||
        pt_transform_equal(&keyed, &editor->posed.document->objects[editor->selection.object].placement);
    return stays ? PT_OK : pt_editor_set_placement(editor, &keyed, error);
}

pt_status pt_editor_key_object(pt_editor *editor, const pt_key_request *request, pt_error *error)
{
    const float next = pt_minf(request->time + request->advance, PT_MAX_SECONDS);
    const bool replaces = has_placement_key_at(editor, request->time) && !editor->tools.autokey;
    const bool stays =
        request->advance == 0 || (request->avoids_keys && (replaces || has_placement_key_at(editor, next)));
    if (pt_editor_store_placement_key(editor, request->time, error) != PT_OK) {
        return error->status;
    }
    const pt_action *action = pt_editor_action(editor);
    pt_report(&editor->hooks.notices, "%s %s at %.2f s in \"%s\"", replaces ? "Replaced the key of" : "Keyed",
              pt_editor_object(editor)->name, (double)request->time,
              action->shot ? action->shot : action->name);
    editor->time = request->time;
    return stays ? PT_OK : advance(editor, next, error);
}
