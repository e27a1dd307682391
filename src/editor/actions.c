#include "editor/actions.h"

#include "anim/frame_rate.h"
#include "base/text.h"
#include "editor/face/face_pose.h"
#include "editor/files.h"
#include "editor/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "eval/bake.h"
#include "model/action_source.h"
#include "model/joint_targets.h"
#include "ops/merge.h"
#include "ops/retarget/contact_match.h"
#include "ops/retarget/face_match.h"
#include "ops/retarget/retargeter.h"
#include "ops/shot/membership.h"
#include <string.h>

static const char DEFAULT_NAME[] = "Action";

/* "Action", or that with a number. */
static bool has_default_name(const pt_action *action)
{
    const size_t length = sizeof DEFAULT_NAME - 1;
    if (strncmp(action->name, DEFAULT_NAME, length) != 0) {
        return false;
    }
    const char *number = action->name + length;
    return strspn(number, ".0123456789") == strlen(number);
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

/* A prop that has just been added is active, and its character's action is then easily taken for the current
 * one. */
static pt_status fail_no_action(const pt_editor *editor, const char *advice, pt_error *error)
{
    const pt_document *document = editor->document;
    const int around = pt_shot_around(document, editor->selection.object);
    const int player = around == PT_NO_ACTION ? PT_NO_OBJECT : pt_document_player_of(document, around);
    if (player == PT_NO_OBJECT) {
        return pt_fail(error, PT_BAD_INPUT, "no action is current; %s", advice);
    }
    return pt_fail(
        error, PT_BAD_INPUT, "no action is current on %s; `object %s` goes to the one that plays \"%s\"",
        pt_editor_object(editor)->name, document->objects[player].name, document->actions[around].name);
}

pt_status pt_editor_check_has_action(const pt_editor *editor, pt_error *error)
{
    return pt_editor_action(editor) ? PT_OK : fail_no_action(editor, "`action` chooses one", error);
}

pt_status pt_editor_edit_keys_of(pt_editor *editor, int object, pt_action **action, pt_error *error)
{
    const pt_action *current = pt_document_action_of(editor->document, object);
    if (!current) {
        return fail_no_action(editor, "`key` starts one, and `action` chooses one", error);
    }
    if (pt_count(current->strips) > 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" is made of strips and has no keys; `bake NAME` makes an action that has",
                       current->name);
    }
    *action = pt_document_edit_action(&editor->document, editor->document->objects[object].action);
    return *action ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_edit_keys(pt_editor *editor, pt_action **action, pt_error *error)
{
    return pt_editor_edit_keys_of(editor, editor->selection.object, action, error);
}

pt_action *pt_editor_start_action(pt_editor *editor, const char *name)
{
    const int index = pt_count(editor->document->actions);
    pt_error no_memory;
    if (!pt_document_append_action(&editor->document, name) ||
        pt_document_switch_action(&editor->document, editor->selection.object, index, &no_memory) != PT_OK) {
        return NULL;
    }
    return pt_document_edit_action(&editor->document, index);
}

/* For an action that has just been started on the active object. */
static pt_status take_pins_and_constraints(pt_editor *editor, bool had_none, pt_error *error)
{
    pt_object *object = pt_document_edit_object(&editor->document, editor->selection.object);
    const bool good =
        object && (!had_none || pt_object_adopt_unassigned(object)) && pt_object_inherit_constraints(object);
    return good ? PT_OK : pt_fail_memory(error);
}

bool pt_editor_take_keyed_props(pt_editor *editor)
{
    bool good = true;
    for (int object = 0; good && object < pt_count(editor->document->objects); object++) {
        const pt_action *action = pt_document_action_of(editor->document, object);
        good = !action || !has_default_name(action) || action->shot ||
               pt_object_is_prop(pt_editor_object(editor)) ||
               !pt_object_is_prop(&editor->document->objects[object]) ||
               pt_shot_join(&editor->document,
                            pt_shot_lead(editor->document, pt_editor_object(editor)->action), object);
    }
    return good;
}

static pt_status start_with_pins_and_constraints(pt_editor *editor, const char *name, pt_error *error)
{
    const bool had_none = !pt_editor_action(editor);

    if (!pt_editor_start_action(editor, name) || (had_none && !pt_editor_take_keyed_props(editor))) {
        return pt_fail_memory(error);
    }
    return take_pins_and_constraints(editor, had_none, error);
}

pt_status pt_editor_ensure_action_in(pt_editor *editor, int lead, pt_error *error)
{
    if (pt_editor_action(editor)) {
        return PT_OK;
    }
    if (lead == PT_NO_ACTION || pt_document_owner_of(editor->document, &editor->document->actions[lead]) ==
                                    editor->selection.object) {
        return start_with_pins_and_constraints(editor, DEFAULT_NAME, error);
    }
    if (!pt_shot_play_part(&editor->document, lead, editor->selection.object)) {
        return pt_fail_memory(error);
    }
    return take_pins_and_constraints(editor, true, error);
}

pt_status pt_editor_ensure_action(pt_editor *editor, pt_error *error)
{
    return pt_editor_ensure_action_in(editor, pt_shot_around(editor->document, editor->selection.object),
                                      error);
}

pt_status pt_editor_rename_action(pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_editor_check_has_action(editor, error) != PT_OK ||
        pt_editor_check_action_name(editor, name, error) != PT_OK) {
        return error->status;
    }
    const int action = pt_editor_object(editor)->action;
    const int lead = pt_shot_lead(editor->document, action);
    const bool names_shot = pt_shot_part_has_default_name(editor->document, action) &&
                            has_default_name(&editor->document->actions[lead]);
    return pt_shot_rename(&editor->document, names_shot ? lead : action, name, error);
}

/* Whether a constraint that acted on the object in `before` no longer acts in `after`. */
static bool loses_constraints(const pt_document *before, const pt_document *after, int object)
{
    bool loses = false;
    for (pt_bone_handle at = {object, 0}; at.bone < pt_count(before->objects[object].joints); at.bone++) {
        for (int i = 0; i < pt_count(before->objects[object].joints[at.bone].constraints); i++) {
            loses |= pt_constraint_is_active(before, at, i) && !pt_constraint_is_active(after, at, i);
        }
    }
    return loses;
}

/* Makes unkeyed edits of the pose in the editor's last evaluation, which was of `before`. */
static pt_status keep_pose(pt_editor *editor, const pt_document *before, pt_error *error)
{
    const pt_skeleton *seen = pt_editor_skeleton(editor);
    pt_skeleton unconstrained = *seen;
    unconstrained.locals = editor->posed.unconstrained[editor->selection.object];
    if (pt_editor_set_unconstrained_pose(editor, &unconstrained, error) != PT_OK) {
        return error->status;
    }
    if (!loses_constraints(before, editor->document, editor->selection.object)) {
        return PT_OK;
    }
    return pt_editor_set_pose(editor, seen, error);
}

pt_status pt_editor_new_action(pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_editor_check_action_name(editor, name, error) != PT_OK ||
        pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_document *before = pt_block_retain(editor->document);
    const pt_curve *face = pt_editor_capture_face(editor);
    editor->time = 0;
    pt_status status = face ? start_with_pins_and_constraints(editor, name, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        status = pt_editor_apply_face(editor, face, 1, error);
    }
    pt_block_release(face);
    if (status == PT_OK) {
        status = keep_pose(editor, before, error);
    }
    pt_block_release(before);
    return status;
}

/* The action takes over the curves, also on failure. */
static pt_status start_with_curves(pt_editor *editor, const char *name, const pt_curve *curves,
                                   pt_error *error)
{
    pt_action *action = pt_editor_start_action(editor, name);
    if (!action) {
        pt_block_release(curves);
        return pt_fail_memory(error);
    }
    action->curves = curves;
    return PT_OK;
}

pt_status pt_editor_add_action_from_curves(pt_editor *editor, const char *name, const pt_curve *curves,
                                           pt_error *error)
{
    if (pt_editor_discard_unkeyed_edits(editor, error) != PT_OK) {
        pt_block_release(curves);
        return error->status;
    }
    if (start_with_curves(editor, name, curves, error) != PT_OK) {
        return error->status;
    }
    editor->time = 0;
    const pt_action *action = pt_editor_action(editor);
    pt_report(&editor->hooks.notices, "\"%s\" is now current, and lasts %.2f s", action->name,
              (double)pt_action_end(editor->document->actions, action));
    return PT_OK;
}

/* Makes a new action current in place of `source`, with a copy of each of that one's parts. */
static pt_status play_with_copied_parts(pt_editor *editor, int player, int source, int action,
                                        pt_error *error)
{
    pt_action *lead = pt_document_edit_action(&editor->document, action);
    if (!lead) {
        return pt_fail_memory(error);
    }
    pt_text_link_assign(&lead->object, lead->object ? editor->document->objects[player].name : NULL);
    if (pt_document_set_action(&editor->document, player, action, error) != PT_OK) {
        return error->status;
    }
    if (!pt_shot_copy_parts(&editor->document, source, action)) {
        return pt_fail_memory(error);
    }
    return pt_document_switch_action(&editor->document, player, action, error);
}

pt_status pt_editor_copy_action(pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_editor_check_has_action(editor, error) != PT_OK ||
        pt_editor_check_action_name(editor, name, error) != PT_OK) {
        return error->status;
    }
    const int source = pt_shot_lead(editor->document, pt_editor_object(editor)->action);
    const int copy = pt_count(editor->document->actions);
    const bool plays_part = pt_editor_object(editor)->action != source;
    const int player = plays_part ? pt_document_owner_of(editor->document, &editor->document->actions[source])
                                  : editor->selection.object;
    if (!pt_document_copy_action(&editor->document, source, name)) {
        return pt_fail_memory(error);
    }
    return play_with_copied_parts(editor, player, source, copy, error);
}

/* The new current action takes the place of `source` in its shot, or leads a copy of that one's parts. */
static pt_status succeed_in_shot(pt_editor *editor, int source, pt_error *error)
{
    const int active = editor->selection.object;
    const int action = pt_editor_object(editor)->action;
    const int lead = pt_shot_lead(editor->document, source);
    if (lead == source) {
        return play_with_copied_parts(editor, active, source, action, error);
    }
    const bool good = pt_shot_leave(&editor->document, source) &&
                      pt_shot_link_part(&editor->document, lead, active, action);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_bake_action(pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_editor_check_action_name(editor, name, error) != PT_OK) {
        return error->status;
    }
    const int source = pt_editor_object(editor)->action;
    const pt_render_settings *settings = &editor->document->settings;
    const double rate = source == PT_NO_ACTION || settings->fps_is_given
                            ? 0
                            : pt_action_frame_rate(editor->document->actions, pt_editor_action(editor));
    const pt_curve *curves = NULL;
    const pt_status status =
        pt_bake(editor->document, editor->selection.object, rate > 0 ? rate : settings->fps, PT_BAKE_SPRINGS,
                &editor->hooks.progress, &curves, error);
    pt_progress_finish(&editor->hooks.progress);
    pt_action *baked = NULL;
    if (status != PT_OK || start_with_curves(editor, name, curves, error) != PT_OK ||
        pt_editor_edit_keys(editor, &baked, error) != PT_OK) {
        return error->status;
    }
    baked->fps = (float)rate;
    pt_report(&editor->hooks.notices, "Baked into \"%s\", which is now current", name);
    return succeed_in_shot(editor, source, error);
}

static pt_status retarget_action(pt_editor *editor, pt_retargeter *retargeter,
                                 const pt_retarget_request *request, int action, pt_error *error)
{
    const pt_document *source = retargeter->source.document;
    const char *name = request->name ? request->name : pt_document_added_action_name(source, action);
    const pt_curve *curves = NULL;
    if (pt_retargeter_run(retargeter, action, request->locks_feet, &curves, error) != PT_OK ||
        pt_editor_add_action_from_curves(editor, name, curves, error) != PT_OK) {
        return error->status;
    }
    pt_action *added = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    if (!added) {
        return pt_fail_memory(error);
    }
    pt_action_inherit_source(added, &source->actions[action]);
    added->contacts = pt_block_retain(source->actions[action].contacts);
    const pt_armature *from = source->objects[retargeter->source.object].armature;
    return pt_contacts_retarget(&added->contacts, from, retargeter->armature) ? PT_OK : pt_fail_memory(error);
}

static void warn_of_lost_keys(const pt_editor *editor, const pt_retargeter *retargeter,
                              const pt_retarget_request *request)
{
    const pt_object *source = &request->source->objects[retargeter->source.object];
    if (!retargeter->by_name && !retargeter->by_role) {
        pt_report(&editor->load.warnings, "%s has other bones, so only its face comes over", source->name);
    }
    pt_warn_of_unmatched_face(request->source->actions + request->first_action, request->action_count,
                              source->bindings, pt_editor_object(editor), &editor->load.warnings);
}

static bool is_of_a_prop(pt_object_ref character, const pt_action *action)
{
    const int owner = pt_document_owner_of(character.document, action);
    return owner != character.object && pt_object_is_prop(&character.document->objects[owner]);
}

pt_status pt_editor_retarget(pt_editor *editor, const pt_retarget_request *request, pt_error *error)
{
    const pt_object_ref character = {editor->document, editor->selection.object};
    pt_retargeter retargeter = {0};
    pt_status status =
        pt_retargeter_open(&retargeter, pt_document_motion_source(request->source), character, false, error);
    if (status == PT_OK && request->locks_feet && !retargeter.by_role) {
        status = pt_fail(error, PT_BAD_INPUT, "feet=lock needs a humanoid on both sides");
    }
    const int first_added = pt_count(editor->document->actions);
    for (int i = request->first_action; status == PT_OK && i < request->first_action + request->action_count;
         i++) {
        const pt_action *action = &request->source->actions[i];
        if (!is_of_a_prop(retargeter.source, action)) {
            status = retarget_action(editor, &retargeter, request, i, error);
        } else if (request->action_count == 1) {
            status = pt_fail(error, PT_BAD_INPUT,
                             "\"%s\" moves a prop; `import` brings a shot with its props", action->name);
        }
    }
    if (status == PT_OK) {
        warn_of_lost_keys(editor, &retargeter, request);
    }
    pt_retargeter_release(&retargeter);
    if (status != PT_OK) {
        return status;
    }
    pt_warn_of_unbound_meshes(pt_editor_object(editor), &editor->load.warnings);
    if (pt_count(editor->document->actions) - first_added > 1) {
        pt_report(&editor->hooks.notices, "%d actions came over; \"%s\" is current",
                  pt_count(editor->document->actions) - first_added, pt_editor_action(editor)->name);
    }
    return PT_OK;
}
