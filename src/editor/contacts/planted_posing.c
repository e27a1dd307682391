#include "editor/contacts/planted_posing.h"

#include "anim/curve_edit.h"
#include "editor/unkeyed_edits.h"
#include "eval/contacts/misses.h"
#include "ops/contacts/pinned_keys.h"
#include "ops/contacts/places.h"

static const pt_planted_joint *find_planted(const pt_editor *editor, int joint)
{
    for (int i = 0; i < editor->posed.planted_count; i++) {
        const pt_planted_joint *planted = &editor->posed.planted[i];
        if (planted->joint.object == editor->selection.object && planted->joint.bone == joint) {
            return planted;
        }
    }
    return NULL;
}

/* The limb keeps the pose that the contact gave it. */
static pt_status let_go(pt_editor *editor, int joint, pt_error *error)
{
    const pt_skeleton *seen = pt_editor_skeleton(editor);
    const pt_property_path path = pt_bone_path(seen->armature->bones[joint].name, PT_CONTACT_INFLUENCE);
    if (pt_editor_edit_property(editor, path, 1, (const float[]){0}, error) != PT_OK ||
        pt_editor_set_pose(editor, seen, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_evaluate(editor, error);
}

static pt_status move_contact(pt_editor *editor, int index, pt_vec3 shift, pt_quat turn, pt_error *error)
{
    const int object = editor->selection.object;
    pt_contact moved = pt_document_contacts_of(editor->document, object)[index];
    if (pt_contact_move_place(&moved, editor->document, object, &editor->posed, shift, turn, error) !=
        PT_OK) {
        return error->status;
    }
    const pt_contact **link = pt_document_edit_contacts(&editor->document, object);
    pt_contact *contacts = link ? pt_block_edit(*link) : NULL;
    if (!contacts) {
        return pt_fail_memory(error);
    }
    *link = contacts;
    contacts[index] = moved;
    pt_report(&editor->hooks.notices, "Moved the contact of %s that starts at %.2f s", moved.bone,
              (double)moved.range.first);
    return PT_OK;
}

pt_status pt_editor_move_planted_joint(pt_editor *editor, int joint, pt_vec3 shift, pt_quat turn,
                                       bool *is_done, pt_error *error)
{
    *is_done = false;
    const pt_planted_joint *planted = find_planted(editor, joint);
    const bool only_turns = pt_vec3_equal(shift, (pt_vec3){0, 0, 0});
    if (!planted || (only_turns && !planted->contact->holds_rotation)) {
        return PT_OK;
    }
    const pt_contact *contacts = pt_document_contacts_of(editor->document, editor->selection.object);
    const int index = pt_contacts_find(contacts, planted->contact->bone, editor->time);
    if (index >= 0 && !contacts[index].from_pin) {
        *is_done = true;
        const pt_vec3 seen = pt_editor_skeleton(editor)->world[joint].origin;
        const pt_vec3 from_goal = only_turns ? shift : pt_vec3_add(shift, pt_vec3_sub(seen, planted->goal));
        return move_contact(editor, index, from_goal, turn, error);
    }
    return index >= 0 || pt_editor_action(editor)->strips ? let_go(editor, joint, error) : PT_OK;
}

pt_status pt_editor_let_go_of_feet(pt_editor *editor, pt_error *error)
{
    static const pt_role ROLES[] = {PT_ROLE_FOOT, PT_ROLE_TOES};
    pt_status status = pt_editor_evaluate(editor, error);
    for (int i = 0; status == PT_OK && editor->posed.planted_count > 0 && i < PT_SIDES * PT_COUNT_OF(ROLES);
         i++) {
        const int joint = pt_armature_find_role(pt_editor_object(editor)->armature,
                                                pt_role_on(ROLES[i / PT_SIDES], (pt_side)(i % PT_SIDES)));
        const pt_planted_joint *planted = find_planted(editor, joint);
        status = planted && planted->contact->from_pin ? let_go(editor, joint, error) : PT_OK;
    }
    return status;
}

/* A foot is held by its ankle or, if its heel rises, by its toes. */
static pt_status hold_foot(pt_editor *editor, pt_side side, pt_time_range keys, pt_error *error)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const pt_bone_handle foot = {editor->selection.object,
                                 pt_armature_find_role(armature, pt_role_on(PT_ROLE_FOOT, side))};
    const pt_bone_handle toes = {foot.object,
                                 pt_armature_find_role(armature, pt_role_on(PT_ROLE_TOES, side))};
    bool is_same = false;
    const pt_status status = pt_hold_between_keys(&editor->document, foot, keys, true, &is_same, error);
    return status != PT_OK || is_same || toes.bone == PT_NO_BONE
               ? status
               : pt_hold_between_keys(&editor->document, toes, keys, false, &is_same, error);
}

/* Between two natural poses the hips go straight while the legs swing, which would take the feet through the
 * floor. */
static pt_status hold_standing_feet(pt_editor *editor, float time, pt_error *error)
{
    pt_time_range spans[] = {{time, time}, {time, time}};
    pt_action_key_before(pt_editor_action(editor), time, &spans[0].first);
    pt_action_key_after(pt_editor_action(editor), time, &spans[1].last);
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < PT_SIDES * PT_COUNT_OF(spans); i++) {
        status = hold_foot(editor, (pt_side)(i % PT_SIDES), spans[i / PT_SIDES], error);
    }
    return status;
}

/* The edit with which a contact from a pin has let go is no part of the key. False if memory runs out. */
static bool drop_let_go_keys(pt_editor *editor, const pt_document *before)
{
    const pt_action *old = pt_document_action_of(before, editor->selection.object);
    const pt_curve *edits = before->objects[editor->selection.object].edits;
    for (int i = 0; old && i < pt_count(edits); i++) {
        const pt_property_path path = edits[i].path;
        const int index = path.property == PT_CONTACT_INFLUENCE
                              ? pt_contacts_find(old->contacts, path.bone, editor->time)
                              : -1;
        if (index >= 0 && old->contacts[index].from_pin && edits[i].values[0] == 0 &&
            !pt_curves_find(old->curves, path)) {
            pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
            if (!action || !pt_curves_remove(&action->curves, path)) {
                return false;
            }
        }
    }
    return true;
}

pt_status pt_editor_update_contacts_for_key(pt_editor *editor, const pt_document *before,
                                            const pt_bone_mask *mask, float time, pt_error *error)
{
    const int object = editor->selection.object;
    pt_time_range changed = {time, time};
    if (!drop_let_go_keys(editor, before)) {
        return pt_fail_memory(error);
    }
    if ((pt_time_range_contains(changed, editor->time) &&
         pt_keep_contact_places(&editor->document, before, changed, error) != PT_OK) ||
        pt_note_pinned_key(&editor->document, object, mask, time, error) != PT_OK) {
        return error->status;
    }
    if (editor->tools.natural && pt_armature_is_humanoid(pt_editor_object(editor)->armature) &&
        hold_standing_feet(editor, time, error) != PT_OK) {
        return error->status;
    }
    if (!pt_editor_action(editor)->contacts) {
        return PT_OK;
    }
    pt_action_key_before(pt_editor_action(editor), time, &changed.first);
    pt_action_key_after(pt_editor_action(editor), time, &changed.last);
    return pt_warn_of_missed_contacts(editor->document, object, NULL, changed, &editor->load.warnings, error);
}

/* A change to a rig converts its actions' keys, which is no edit of the motion. */
pt_status pt_editor_fit_contacts_to_keys(pt_editor *editor, const pt_document *before, pt_error *error)
{
    const bool is_dragging = editor->drag.document == editor->document;
    const int count =
        pt_count(before->objects) == pt_count(editor->document->objects) ? pt_count(before->objects) : 0;
    for (int object = 0; object < count; object++) {
        const pt_action *old = pt_document_action_of(before, object);
        const pt_action *now = pt_document_action_of(editor->document, object);
        if (old && now && old->name == now->name && old->curves != now->curves &&
            before->objects[object].armature == editor->document->objects[object].armature &&
            pt_fit_pinned_contacts(&editor->document, object, error) != PT_OK) {
            return error->status;
        }
    }
    if (is_dragging) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    return PT_OK;
}
