#include "editor/contacts/contact_clipboard.h"

#include "anim/contact_edit.h"
#include "anim/curve_edit.h"
#include "editor/mirroring.h"
#include "model/shot_parts.h"
#include "ops/contacts/pinned_keys.h"
#include "ops/contacts/places.h"

/* False if memory runs out. */
static bool key_held_limbs(const pt_curve **curves, const pt_evaluation *posed, int object)
{
    const pt_bone *bones = posed->skeletons[object].armature->bones;
    bool good = true;
    for (int bone = 0; good && posed->planted_count > 0 && bone < pt_count(bones); bone++) {
        const pt_transform *held = &posed->unconstrained[object][bone];
        good = pt_property_equal(held, &posed->unpinned[object][bone], PT_ROTATION) ||
               !pt_curves_find(*curves, pt_bone_path(bones[bone].name, PT_ROTATION)) ||
               pt_curves_set_key(curves, bones[bone].name, PT_ROTATION, 0, held);
    }
    return good;
}

static pt_status copy_held_pose(pt_editor *editor, float time, pt_error *error)
{
    const pt_document *unedited = pt_document_without_edits(editor->document, editor->selection.object);
    if (!unedited) {
        return pt_fail_memory(error);
    }
    pt_evaluation posed = {0};
    pt_status status = pt_evaluate_bones(&posed, unedited, time, error);
    if (status == PT_OK && !key_held_limbs(&editor->clipboard.curves, &posed, editor->selection.object)) {
        status = pt_fail_memory(error);
    }
    pt_evaluation_release(&posed);
    pt_block_release(unedited);
    return status;
}

pt_status pt_editor_copy_contacts(pt_editor *editor, const pt_key_selection *keys, pt_error *error)
{
    if (!pt_editor_action(editor)->contacts) {
        return PT_OK;
    }
    if (keys->range.first == keys->range.last) {
        return copy_held_pose(editor, keys->range.first, error);
    }
    const pt_document *split = pt_block_retain(editor->document);
    pt_status status = pt_split_contacts(&split, editor->selection.object, NULL, keys->range, error);
    editor->clipboard.contacts = pt_block_retain(pt_document_contacts_of(split, editor->selection.object));
    if (status == PT_OK && !pt_contacts_crop(&editor->clipboard.contacts, keys)) {
        status = pt_fail_memory(error);
    }
    pt_block_release(split);
    return status;
}

static bool moves_limb(const pt_curve *curves, const pt_armature *armature, const char *bone)
{
    const int joint = pt_armature_find(armature, bone);
    const int top = joint == PT_NO_BONE ? PT_NO_BONE : pt_limb_joints_of(armature, joint).top;
    return top != PT_NO_BONE && pt_curves_find(curves, pt_bone_path(armature->bones[top].name, PT_ROTATION));
}

/* A pasted pose is like a key: it ends a contact from a pin if it has the joint elsewhere, and leaves the
 * others. */
static pt_status make_room(pt_editor *editor, const pt_curve *pasted, pt_time_range range, pt_error *error)
{
    const int object = editor->selection.object;
    const pt_contact *old = pt_block_retain(pt_document_contacts_of(editor->document, object));
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(old); i = pt_contacts_end_of_bone(old, i)) {
        if (moves_limb(pasted, pt_editor_object(editor)->armature, old[i].bone)) {
            status = range.last > range.first
                         ? pt_clear_contacts(&editor->document, object, old[i].bone, range, error)
                         : pt_cut_pinned_contact(&editor->document, object, old[i].bone, range.first, error);
        }
    }
    pt_block_release(old);
    return status;
}

/* A contact on what no longer exists is left out. False if memory runs out. */
static bool append_moved(pt_editor *editor, const pt_contact *contacts, float time)
{
    const pt_contact **link = pt_document_edit_contacts(&editor->document, editor->selection.object);
    bool good = link != NULL;
    for (int i = 0; good && i < pt_count(contacts); i++) {
        pt_contact moved = contacts[i];
        pt_bone_handle carrier;
        moved.range = (pt_time_range){pt_minf(moved.range.first + time, PT_MAX_SECONDS),
                                      pt_minf(moved.range.last + time, PT_MAX_SECONDS)};
        good = !pt_document_resolve(editor->document, editor->selection.object, &moved.on, &carrier) ||
               pt_contacts_append(link, &moved);
    }
    return good && pt_contacts_sort(link);
}

pt_status pt_editor_paste_contacts(pt_editor *editor, const pt_curve *pasted, float time, bool mirrors,
                                   pt_error *error)
{
    if (make_room(editor, pasted, (pt_time_range){time, time + pt_curves_end(pasted)}, error) != PT_OK) {
        return error->status;
    }
    const pt_contact *contacts = pt_block_retain(editor->clipboard.contacts);
    const bool good = !contacts || ((!mirrors || pt_editor_mirror_contacts(editor, &contacts)) &&
                                    append_moved(editor, contacts, time));
    pt_block_release(contacts);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_split_shot_contacts(pt_editor *editor, pt_time_range range, pt_error *error)
{
    const int own = pt_editor_object(editor)->action;
    pt_status status = PT_OK;
    for (int object = 0;
         status == PT_OK && own != PT_NO_ACTION && object < pt_count(editor->document->objects); object++) {
        const int action = editor->document->objects[object].action;
        if (action != PT_NO_ACTION &&
            pt_shot_lead(editor->document, action) == pt_shot_lead(editor->document, own)) {
            status = pt_split_contacts(&editor->document, object, NULL, range, error);
        }
    }
    return status;
}
