#include "editor/view/path_dragging.h"

#include "editor/drag.h"
#include "editor/keying.h"
#include "editor/mode.h"
#include "editor/properties.h"
#include "editor/seeking.h"

static pt_status check_joint_is_free(const pt_editor *editor, float time, pt_error *error)
{
    const int joint = editor->selection.joint;
    const char *name = pt_editor_object(editor)->armature->bones[joint].name;
    if (pt_editor_target(editor, joint).pin.has_position) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is pinned at all times; `unpin` frees its path", name);
    }
    const pt_contact *contacts = pt_editor_action(editor)->contacts;
    const int contact = pt_contacts_find(contacts, name, time);
    if (contact >= 0 && pt_contact_length(&contacts[contact]) > 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is planted at %.2f s, so its contact decides where it is",
                       name, (double)time);
    }
    return PT_OK;
}

static pt_status check_movable(const pt_editor *editor, float time, pt_error *error)
{
    const pt_action *action = pt_editor_action(editor);
    const pt_mode mode = editor->tools.mode;
    if (mode != PT_MODE_OBJECT && (mode != PT_MODE_POSE || editor->selection.joint == PT_NO_BONE)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "a path is moved in pose mode, with a joint selected, or in object mode");
    }
    if (action && action->strips) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" is made of strips and has no keys; `bake NAME` makes an action that has",
                       action->name);
    }
    const pt_property_path position = {.property = PT_OBJECT_TRANSLATION};
    if (!action || (mode == PT_MODE_OBJECT && !pt_curves_find(action->curves, position))) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has no keys to move; `%s` makes one",
                       pt_editor_object(editor)->name, mode == PT_MODE_OBJECT ? "key object" : "key");
    }
    const float end = pt_maxf(pt_document_end(editor->document), editor->time);
    if (time > end + PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT, "%.2f s is after the path, which ends at %.2f s", (double)time,
                       (double)end);
    }
    return mode == PT_MODE_POSE ? check_joint_is_free(editor, time, error) : PT_OK;
}

/* Gives each object that plays an action the unkeyed edits that it has in `from`, or none if that is NULL. */
static pt_status replace_edits(pt_editor *editor, const pt_document *from, pt_error *error)
{
    for (int i = 0; i < pt_count(editor->document->objects); i++) {
        const pt_curve *edits = from ? from->objects[i].edits : NULL;
        if (editor->document->objects[i].action == PT_NO_ACTION ||
            editor->document->objects[i].edits == edits) {
            continue;
        }
        pt_object *object = pt_document_edit_object(&editor->document, i);
        if (!object) {
            return pt_fail_memory(error);
        }
        pt_block_release(object->edits);
        object->edits = pt_block_retain(edits);
    }
    return PT_OK;
}

/* Keys the bones that have unkeyed edits, and no others. */
static pt_status key_edited_bones(pt_editor *editor, pt_error *error)
{
    const pt_curve *edits = pt_editor_object(editor)->edits;
    int count = 0;
    for (int i = 0; i < pt_count(edits); i++) {
        count += pt_property_is_transform(edits[i].path.property);
    }
    if (count == 0) {
        return PT_OK;
    }
    pt_bone_mask *mask = pt_block_create(&pt_bone_mask_type, count);
    for (int i = 0, next = 0; mask && i < pt_count(edits); i++) {
        if (pt_property_is_transform(edits[i].path.property)) {
            mask[next++] = (pt_bone_mask){pt_block_retain(edits[i].path.bone), .alone = true};
        }
    }
    const pt_status status =
        mask ? pt_editor_store_key(editor, mask, editor->time, error) : pt_fail_memory(error);
    pt_block_release(mask);
    return status;
}

static pt_status key_edited_position(pt_editor *editor, pt_error *error)
{
    const pt_property_path path = {.property = PT_OBJECT_TRANSLATION};
    const pt_curve *edit = pt_curves_find(pt_editor_object(editor)->edits, path);
    if (!edit) {
        return PT_OK;
    }
    const float position[] = {edit->values[0], edit->values[1], edit->values[2]};
    return pt_editor_key_property(editor, path, PT_COUNT_OF(position), position, error);
}

/* A change that ends on frames adds no keys between those of a capture. */
static float nearest_frame_time(const pt_editor *editor, float time)
{
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    return pt_action_frame_time(pt_editor_action(editor), grid, round(pt_frame_at(grid, (double)time)));
}

static pt_status store(pt_editor *editor, const pt_path_move *move, pt_error *error)
{
    if (!pt_object_has_edits(pt_editor_object(editor))) {
        return PT_OK;
    }
    if (move->ease == 0) {
        return editor->tools.mode == PT_MODE_OBJECT ? key_edited_position(editor, error)
                                                    : key_edited_bones(editor, error);
    }
    const float end = pt_maxf(pt_document_end(editor->document), move->time);
    const pt_correction correction = {
        .whole = {pt_clampf(nearest_frame_time(editor, move->time - move->ease), 0, move->time),
                  pt_clampf(nearest_frame_time(editor, move->time + move->ease), move->time, end)},
        .full = {move->time, move->time},
        .time = move->time,
        .fps = pt_editor_frame_grid(editor).rate,
    };
    return pt_editor_store_correction(editor, &correction, error);
}

/* The editor is at the move's time. */
static pt_status solve_and_store(pt_editor *editor, const pt_path_move *move, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 from = pt_editor_handle(editor, pt_editor_skeleton(editor)).target.position;
    const pt_vec3 offset = move->is_offset ? move->vector : pt_vec3_sub(move->vector, from);
    if (pt_editor_move_handle(editor, offset, error) != PT_OK || store(editor, move, error) != PT_OK ||
        pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_vec3 reached = editor->tools.mode == PT_MODE_OBJECT
                                ? pt_skeleton_model_space(skeleton).origin
                                : skeleton->world[editor->selection.joint].origin;
    const float miss = pt_vec3_distance(reached, pt_vec3_add(from, offset));
    if (miss > 0.1F * editor->tools.default_step) {
        pt_report(&editor->load.warnings, "the key at %.2f s misses its target by %.3g", (double)move->time,
                  (double)miss);
    }
    return PT_OK;
}

/* A run of moves of one point is one drag, so a target that is out of reach is kept, and moving back restores
 * the pose. */
pt_status pt_editor_move_path_point(pt_editor *editor, const pt_path_move *move, pt_error *error)
{
    if (check_movable(editor, move->time, error) != PT_OK) {
        return error->status;
    }
    const float playhead = editor->time;
    const bool is_elsewhere = fabsf(move->time - playhead) > PT_KEY_TOLERANCE;
    const bool continues =
        pt_drag_is_active(&editor->drag, editor->document, move->time, editor->selection.joint);
    const pt_document *before = pt_block_retain(editor->document);
    pt_status status = is_elsewhere ? replace_edits(editor, NULL, error) : PT_OK;
    if (continues) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    editor->time = move->time;
    status = status == PT_OK ? solve_and_store(editor, move, error) : status;
    editor->time = playhead;
    status = status == PT_OK && is_elsewhere ? replace_edits(editor, before, error) : status;
    if (status == PT_OK && editor->tools.mode == PT_MODE_POSE) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    pt_block_release(before);
    return status;
}
