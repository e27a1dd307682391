#include "editor/selection.h"

#include <string.h>

#include "editor/joint_search.h"

static const pt_block_type addresses_type =
    PT_BLOCK_TYPE(pt_bone_reference, offsetof(pt_bone_reference, object), offsetof(pt_bone_reference, bone));

void pt_selection_release(pt_selection *selection)
{
    pt_block_release(selection->marks);
    pt_block_release(selection->remembered_joints);
    *selection = (pt_selection){0};
}

void pt_selection_activate_joint(pt_selection *selection, int joint)
{
    selection->joint = joint;
    selection->latched_joint = PT_NO_BONE;
}

pt_status pt_selection_set_joints(pt_selection *selection, const int *joints, int count, pt_error *error)
{
    int *marks = count > 1 ? pt_block_create(&pt_ints_type, count - 1) : NULL;
    if (count > 1 && !marks) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(marks); i++) {
        marks[i] = joints[i];
    }
    pt_selection_activate_joint(selection, joints[count - 1]);
    pt_block_release(selection->marks);
    selection->marks = marks;
    return PT_OK;
}

/* The count of marks if the joint is not marked. */
static int find_mark(const pt_selection *selection, int joint)
{
    int index = 0;
    while (index < pt_count(selection->marks) && selection->marks[index] != joint) {
        index++;
    }
    return index;
}

bool pt_selection_is_marked(const pt_selection *selection, int joint)
{
    return find_mark(selection, joint) < pt_count(selection->marks);
}

pt_status pt_selection_toggle_mark(pt_selection *selection, int joint, pt_error *error)
{
    const int index = find_mark(selection, joint);
    const bool was_marked = index < pt_count(selection->marks);
    int *marks = was_marked ? pt_block_remove(selection->marks, index)
                            : pt_block_resize(selection->marks, &pt_ints_type, index + 1);
    if (!marks) {
        return pt_fail_memory(error);
    }
    if (!was_marked) {
        marks[index] = joint;
    }
    selection->marks = marks;
    return PT_OK;
}

bool pt_selection_contains(const pt_selection *selection, int joint)
{
    return joint == selection->joint || pt_selection_is_marked(selection, joint);
}

int pt_joint_list_move_to_end(int *joints, int count, int joint)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        joints[kept] = joints[i];
        kept += joints[i] != joint;
    }
    joints[kept] = joint;
    return kept + 1;
}

int *pt_selection_joints(const pt_selection *selection)
{
    const int mark_count = pt_count(selection->marks);
    int *joints = pt_block_create(&pt_ints_type, mark_count + 1);
    if (!joints) {
        return NULL;
    }
    int count = 0;
    for (int i = 0; selection->joint != PT_NO_BONE && i <= mark_count; i++) {
        count =
            pt_joint_list_move_to_end(joints, count, i < mark_count ? selection->marks[i] : selection->joint);
    }
    return pt_block_resize(joints, &pt_ints_type, count);
}

/* The active object's index in `remembered_joints`, or their count if the object has no entry. */
static int find_remembered(const pt_selection *selection, const pt_document *document)
{
    const char *name = document->objects[selection->object].name;
    int index = 0;
    while (index < pt_count(selection->remembered_joints) &&
           strcmp(selection->remembered_joints[index].object, name) != 0) {
        index++;
    }
    return index;
}

pt_status pt_selection_remember_joint(pt_selection *selection, const pt_document *document, pt_error *error)
{
    const int index = find_remembered(selection, document);
    const int count = pt_max(pt_count(selection->remembered_joints), index + 1);
    pt_bone_reference *remembered = pt_block_resize(selection->remembered_joints, &addresses_type, count);
    if (!remembered) {
        return pt_fail_memory(error);
    }
    selection->remembered_joints = remembered;
    const pt_bone_reference active = pt_document_reference_to(
        document, PT_NO_OBJECT, (pt_bone_handle){selection->object, selection->joint});
    pt_bone_reference_assign(&remembered[index], &active);
    return PT_OK;
}

void pt_selection_recall_joint(pt_selection *selection, const pt_document *document)
{
    const int index = find_remembered(selection, document);
    if (index == pt_count(selection->remembered_joints) || !selection->remembered_joints[index].bone) {
        return;
    }
    const int joint = pt_joint_with_name(document->objects[selection->object].armature,
                                         selection->remembered_joints[index].bone);
    if (joint != PT_NO_BONE) {
        selection->joint = joint;
    }
}
