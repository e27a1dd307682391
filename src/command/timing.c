#include "command/timing.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "command/selection.h"

bool pt_call_seconds(const pt_call *call, const char *text, float *seconds)
{
    double number = 0;
    if (!pt_call_number(call, text, &number)) {
        return false;
    }
    if (number < 0 || number > PT_MAX_SECONDS) {
        pt_error_set(call->error, PT_BAD_INPUT, "%s is not a time from 0 to %d seconds", text,
                     PT_MAX_SECONDS);
        return false;
    }
    *seconds = (float)number;
    return true;
}

bool pt_call_shift(const pt_call *call, const char *text, float *seconds)
{
    double amount = 0;
    const bool good = pt_call_amount(call, text, (float)(1 / call->editor->settings.fps), &amount);
    *seconds = pt_clampf((float)amount, -PT_MAX_SECONDS, PT_MAX_SECONDS);
    return good;
}

bool pt_call_period(const pt_call *call, int argument, pt_period *period)
{
    double ends[2] = {(double)call->editor->time, 0};
    const int count =
        argument < call->count ? pt_text_to_numbers(pt_call_text(call, argument), ':', ends, 2) : 1;
    ends[1] = count == 1 ? ends[0] : ends[1];
    if (count == 0 || ends[0] < 0 || ends[1] < ends[0] || ends[1] > PT_MAX_SECONDS) {
        pt_error_set(call->error, PT_BAD_INPUT, "\"%s\" is neither a time nor FROM:TO, in seconds",
                     pt_call_text(call, argument));
        return false;
    }
    *period = (pt_period){(float)ends[0], (float)ends[1]};
    return true;
}

static bool add_to_mask(const pt_call *call, const char *name, bool alone, const pt_mask **mask)
{
    int joint = PT_NO_BONE;
    if (!pt_call_joint(call, name, &joint)) {
        return false;
    }
    pt_mask *grown = pt_block_resize(*mask, &pt_mask_type, pt_count(*mask) + 1);
    if (!grown) {
        (void)pt_fail_memory(call->error);
        return false;
    }
    grown[pt_count(grown) - 1].bone =
        pt_block_share(pt_editor_object(call->editor)->armature->bones[joint].name);
    grown[pt_count(grown) - 1].alone = alone;
    *mask = grown;
    return true;
}

static bool add_selection_to_mask(const pt_call *call, bool alone, const pt_mask **mask)
{
    const pt_bone *bones = pt_editor_object(call->editor)->armature->bones;
    int *joints = pt_call_joints(call, call->count);
    bool good = joints != NULL;
    for (int i = 0; good && i < pt_count(joints); i++) {
        good = add_to_mask(call, bones[joints[i]].name, alone, mask);
    }
    pt_block_release(joints);
    return good;
}

static bool add_option_to_mask(const pt_call *call, const char *option, bool alone, const pt_mask **mask)
{
    const char *text = pt_call_option(call, option, NULL);
    if (text && pt_armature_find(pt_editor_object(call->editor)->armature, text) != PT_NO_BONE) {
        return add_to_mask(call, text, alone, mask);
    }
    if (text && strcmp(text, "selected") == 0) {
        return add_selection_to_mask(call, alone, mask);
    }
    bool good = true;
    for (const char *rest = text && strcmp(text, "all") == 0 ? NULL : text; good && rest;) {
        char name[256];
        const size_t length = strcspn(rest, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        good = add_to_mask(call, name, alone, mask);
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return good;
}

bool pt_call_mask(const pt_call *call, const pt_mask **mask)
{
    *mask = NULL;
    const bool good =
        add_option_to_mask(call, "joints", false, mask) && add_option_to_mask(call, "only", true, mask);
    if (!good) {
        pt_block_release(*mask);
        *mask = NULL;
    }
    return good;
}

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

pt_status pt_editor_take_motion(pt_editor *editor, const char *name, const pt_curve *curves, pt_error *error)
{
    pt_action *made =
        pt_editor_leave_moment(editor, error) == PT_OK ? pt_editor_start_action(editor, name, error) : NULL;
    if (!made) {
        pt_block_release(curves);
        return error->status;
    }
    made->curves = curves;
    editor->time = 0;
    pt_report(&editor->hooks.notices, "\"%s\" is now current, with %.2f s", made->name,
              (double)pt_action_end(made));
    if (pt_pose_pin_count(pt_editor_object(editor)->pose) > 0) {
        pt_report(&editor->load.warnings, "pins hold their joints back; `unpin` lets them go");
    }
    return PT_OK;
}

pt_status pt_editor_check_new_name(const pt_editor *editor, const char *name, pt_error *error)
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
            pt_evaluate_influence(editor->document, (pt_spot){editor->object, bone}, i, editor->time);
        if ((channel->edited[PT_INFLUENCE] || pt_curves_find_like(action->curves, &like)) &&
            pt_action_key_value(action, &like, time, influence, &constraint->influence, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_editor_store_key(pt_editor *editor, const pt_mask *mask, float time, pt_error *error)
{
    const pt_skeleton *seen = pt_editor_unconstrained(editor, error);
    if (!seen || (pt_editor_object(editor)->action == PT_NO_ACTION &&
                  !pt_editor_start_action(editor, "Action", error))) {
        return error->status;
    }
    pt_action *action = pt_editor_edit_keys(editor, error);
    if (!action || pt_action_key_skeleton(action, seen, mask, time, error) != PT_OK) {
        return error->status;
    }
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (!pt_mask_holds(mask, seen->armature, bone)) {
            continue;
        }
        if (key_influences(editor, action, bone, time, error) != PT_OK) {
            return error->status;
        }
        pt_channel_drop_edits(&pose[bone]);
    }
    return pose ? PT_OK : pt_fail_memory(error);
}
