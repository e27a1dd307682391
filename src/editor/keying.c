#include "editor/keying.h"

#include "anim/curve_edit.h"
#include "anim/face/keys.h"
#include "anim/face/split.h"
#include "anim/frame_rate.h"
#include "anim/keying.h"
#include "anim/unkeyed_edits.h"
#include "base/limits.h"
#include "editor/actions.h"
#include "editor/contacts/planted_posing.h"
#include "editor/placement.h"
#include "editor/properties.h"
#include "editor/unkeyed_edits.h"
#include "eval/animate.h"
#include "ops/contacts/places.h"
#include "ops/shot/holders.h"
#include "ops/shot/membership.h"

/* The active object as a key stores it, retained while the document is edited. */
typedef struct captured_pose {
    const pt_document *rest, *animated; /* owned */
    pt_pose pose;
    const pt_curve *edits;
} captured_pose;

/* The caller releases the pose, also on failure. */
static pt_status capture_pose(pt_editor *editor, captured_pose *captured, pt_error *error)
{
    *captured = (captured_pose){0};
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    captured->rest = pt_block_retain(editor->document);
    captured->animated = pt_block_retain(editor->posed.document);
    captured->pose =
        (pt_pose){pt_editor_skeleton(editor), captured->rest, &captured->animated, editor->selection.object};
    captured->edits = pt_editor_object(editor)->edits;
    return PT_OK;
}

static void release_pose(const captured_pose *captured)
{
    pt_block_release(captured->rest);
    pt_block_release(captured->animated);
}

/* pt_editor_edit_keys_of, for changing one property's keys. A morph first gets a curve of its own. */
static pt_status edit_keys_for(pt_editor *editor, int object, pt_property_path path, pt_action **action,
                               pt_error *error)
{
    if (pt_editor_edit_keys_of(editor, object, action, error) != PT_OK) {
        return error->status;
    }
    const pt_binding *bindings = editor->document->objects[object].bindings;
    return pt_curves_isolate_morph(&(*action)->curves, bindings, path) ? PT_OK : pt_fail_memory(error);
}

/* Stores one key in an object's current action, and drops the object's edit of that property. */
static pt_status key_in_object(pt_editor *editor, int index, const pt_curve *value, float time,
                               pt_error *error)
{
    pt_action *action = NULL;
    if (edit_keys_for(editor, index, value->path, &action, error) != PT_OK ||
        pt_action_key_property(action, value, editor->document->objects[index].edits, time, error) != PT_OK) {
        return error->status;
    }
    pt_object *object = pt_document_edit_object(&editor->document, index);
    return object && pt_curves_remove(&object->edits, value->path) ? PT_OK : pt_fail_memory(error);
}

/* An edit of the camera or a light is held by the object whose action animates it, which need not be active.
 */
static pt_status key_scene_edits_of(pt_editor *editor, int object, float time, pt_error *error)
{
    const pt_action *action = pt_document_action_of(editor->document, object);
    if (object == editor->selection.object || !action || pt_count(action->strips) > 0) {
        return PT_OK;
    }
    const pt_curve *edits = pt_block_retain(editor->document->objects[object].edits);
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(edits); i++) {
        if (pt_properties[edits[i].path.property].owner == PT_OWNER_SCENE) {
            status = key_in_object(editor, object, &edits[i], time, error);
        }
    }
    pt_block_release(edits);
    return status;
}

/* `reset` leaves edits of zero on the face alone if the body was at rest. A key at another time then stores
 * the body too, unless it would break into a capture. */
static bool may_copy_pose(const pt_editor *editor, const pt_action *action, const pt_curve *edits, float time)
{
    bool is_reset = true;
    for (int i = 0; i < pt_count(edits); i++) {
        for (int k = 0; k < edits[i].width; k++) {
            is_reset &= edits[i].values[k] == 0;
        }
    }
    return time != editor->time && is_reset && !pt_action_is_dense_at(action, time);
}

/* Where only the face has changed, the body and the rest of the face keep their keys. */
static pt_status store_pose(const pt_editor *editor, pt_action *action, const captured_pose *captured,
                            const pt_bone_mask *mask, float time, pt_error *error)
{
    if (mask || may_copy_pose(editor, action, captured->edits, time) ||
        !pt_action_needs_only_face_keys(action, captured->edits, time)) {
        return pt_action_key_pose(action, &captured->pose, captured->edits, mask, time, error);
    }
    return pt_action_key_face(action, &captured->pose, captured->edits, false, time) ? PT_OK
                                                                                     : pt_fail_memory(error);
}

pt_status pt_editor_store_key(pt_editor *editor, const pt_bone_mask *mask, float time, pt_error *error)
{
    captured_pose captured;
    pt_action *action = NULL;
    const bool is_keyed =
        capture_pose(editor, &captured, error) == PT_OK && pt_editor_ensure_action(editor, error) == PT_OK &&
        pt_editor_edit_keys(editor, &action, error) == PT_OK &&
        store_pose(editor, action, &captured, mask, time, error) == PT_OK &&
        pt_editor_update_contacts_for_key(editor, captured.rest, mask, time, error) == PT_OK;
    release_pose(&captured);
    if (!is_keyed) {
        return error->status;
    }
    for (int other = 0; !mask && other < pt_count(editor->document->objects); other++) {
        if (key_scene_edits_of(editor, other, time, error) != PT_OK) {
            return error->status;
        }
    }
    pt_object *object = pt_editor_edit_object(editor);
    return object && pt_object_drop_masked_edits(object, mask) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_key_face_edit(pt_editor *editor, pt_property_path path, pt_error *error)
{
    captured_pose captured;
    pt_action *action = NULL;
    const pt_curve *edit = NULL;
    pt_status status =
        capture_pose(editor, &captured, error) == PT_OK && pt_editor_ensure_action(editor, error) == PT_OK
            ? pt_editor_edit_keys(editor, &action, error)
            : error->status;
    if (status == PT_OK && !(pt_curves_append(&edit, path, 1) &&
                             pt_action_key_face(action, &captured.pose, edit, false, editor->time))) {
        status = pt_fail_memory(error);
    }
    release_pose(&captured);
    pt_block_release(edit);
    return status == PT_OK ? pt_editor_discard_edit(editor, path, error) : status;
}

static bool has_key_at(const pt_action *action, float time)
{
    bool found = false;
    for (int i = 0; action && !found && i < pt_count(action->curves); i++) {
        found = pt_curve_key_at(&action->curves[i], time) >= 0;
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

/* Moves to a time and keeps the pose that was just keyed: the bones from the editor's skeleton, and all else
 * from `edits`, which are the unkeyed edits from before the key. */
static pt_status advance_keeping_pose(pt_editor *editor, float time, const pt_curve *edits, pt_error *error)
{
    editor->time = time;
    const pt_document *animated = pt_document_at_time(editor->document, time);
    pt_status status = animated ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < pt_count(edits); i++) {
        const pt_pose pose = {.rest = animated, .object = editor->selection.object};
        pt_property_handle handle;
        if (edits[i].path.property != PT_CONTACT_INFLUENCE &&
            pt_pose_resolve_curve(&pose, &edits[i], &handle) &&
            !pt_property_has_value(animated, handle, edits[i].values)) {
            status = pt_editor_edit_property(editor, edits[i].path, edits[i].width, edits[i].values, error);
        }
    }
    pt_block_release(animated);
    if (status != PT_OK) {
        return status;
    }
    return pt_editor_set_unconstrained_pose(editor, pt_editor_skeleton(editor), error);
}

/* A prop's pose is its placement, which a key stores only if it is an edit. While the prop is held, and at
 * the moment of its release, its holder places it. */
static pt_status edit_placement_of_prop(pt_editor *editor, float time, pt_error *error)
{
    const int object = editor->selection.object;
    if (!pt_object_is_prop(pt_editor_object(editor)) ||
        pt_hand_over_lets_go_at(editor->document, object, time)) {
        return PT_OK;
    }
    pt_status status = pt_editor_evaluate(editor, error);
    if (status != PT_OK || pt_editor_object_is_carried(editor)) {
        return status;
    }
    const pt_transform placement = editor->posed.document->objects[object].placement;
    for (pt_property part = PT_TRANSLATION; status == PT_OK && part <= PT_SCALE; part++) {
        const pt_property_path path = {.property = PT_OBJECT_TRANSLATION + part};
        float value[4];
        pt_property_read(&placement, part, value);
        if (!pt_curves_find(pt_editor_object(editor)->edits, path)) {
            status = pt_editor_edit_property(editor, path, pt_property_width(part), value, error);
        }
    }
    return status;
}

pt_status pt_editor_key_pose(pt_editor *editor, const pt_key_request *request, pt_error *error)
{
    const float next = pt_minf(request->time + request->advance, PT_MAX_SECONDS);
    const bool is_guarded = request->avoids_keys && request->advance > 0;
    const bool replaces = is_guarded && replaces_key(editor);
    const bool stays =
        request->advance == 0 || replaces || (is_guarded && has_key_at(pt_editor_action(editor), next));
    if (!request->mask && edit_placement_of_prop(editor, request->time, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *unkeyed = pt_block_retain(pt_editor_object(editor)->edits);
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

pt_status pt_editor_store_correction(pt_editor *editor, const pt_correction *correction, pt_error *error)
{
    captured_pose captured;
    pt_action *action = NULL;
    const bool is_stored =
        capture_pose(editor, &captured, error) == PT_OK &&
        pt_editor_edit_keys(editor, &action, error) == PT_OK &&
        pt_action_correct(action, &captured.pose, captured.edits, correction, error) == PT_OK &&
        pt_keep_contact_places(&editor->document, captured.rest, correction->whole, error) == PT_OK;
    release_pose(&captured);
    return is_stored ? pt_editor_discard_active_edits(editor, error) : error->status;
}

/* The active object, unless the path is the scene's. That is keyed where it is animated already, or else in
 * the lead of the shot. */
static int object_to_key(const pt_editor *editor, pt_property_path path, int width)
{
    const pt_document *document = editor->document;
    pt_property_handle handle = {path.property, editor->selection.object, PT_NO_BONE, .width = width};
    if (pt_properties[path.property].owner != PT_OWNER_SCENE) {
        return handle.object;
    }
    if (pt_property_is_animated(document, handle)) {
        pt_property_find_animating_object(document, &handle);
        return handle.object;
    }
    const int own = pt_editor_object(editor)->action;
    const int lead =
        own == PT_NO_ACTION ? pt_shot_around(document, handle.object) : pt_shot_lead(document, own);
    const int leader = lead == own ? PT_NO_OBJECT : pt_document_player_of(document, lead);
    return leader == PT_NO_OBJECT ? handle.object : leader;
}

pt_status pt_editor_key_property_at(pt_editor *editor, pt_property_path path, int width, const float *value,
                                    float time, pt_error *error)
{
    const int object = object_to_key(editor, path, width);
    if (object == editor->selection.object && pt_editor_ensure_action(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_curve key = {.path = path, .width = width, .values = value};
    const pt_document *before = pt_block_retain(editor->document);
    pt_status status = key_in_object(editor, object, &key, time, error);
    if (status == PT_OK && time == editor->time) {
        status = pt_keep_contact_places(&editor->document, before, (pt_time_range){time, time}, error);
    }
    pt_block_release(before);
    return status;
}

pt_status pt_editor_key_property(pt_editor *editor, pt_property_path path, int width, const float *value,
                                 pt_error *error)
{
    return pt_editor_key_property_at(editor, path, width, value, editor->time, error);
}

pt_status pt_editor_clear_property(pt_editor *editor, pt_property_path path, int width, pt_error *error)
{
    const int index = object_to_key(editor, path, width);
    pt_action *action = NULL;
    if (edit_keys_for(editor, index, path, &action, error) != PT_OK) {
        return error->status;
    }
    if (!pt_curves_find(action->curves, path)) {
        return pt_fail(error, PT_BAD_INPUT, "that property has no keys in \"%s\"", action->name);
    }
    pt_object *object =
        pt_curves_remove(&action->curves, path) ? pt_document_edit_object(&editor->document, index) : NULL;
    return object && pt_curves_remove(&object->edits, path) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_set_tangent(pt_editor *editor, pt_property_path path, int width, pt_tangent_side side,
                                const float *tangent, pt_error *error)
{
    pt_action *action = NULL;
    if (edit_keys_for(editor, object_to_key(editor, path, width), path, &action, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *found = pt_curves_find(action->curves, path);
    const int key = found && found->width == width ? pt_curve_key_at(found, editor->time) : -1;
    if (key < 0) {
        return pt_fail(error, PT_BAD_INPUT, "that property has no key at %.2f s", (double)editor->time);
    }
    pt_curve *curve = pt_curves_find_or_add(&action->curves, path, width);
    return curve && pt_curve_set_tangent(curve, key, side, tangent) ? PT_OK : pt_fail_memory(error);
}
