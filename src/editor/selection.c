#include "editor/selection.h"

#include <string.h>

#include "base/text.h"
#include "editor/editor.h"
#include "rig/limb.h"

pt_status pt_editor_activate_object(pt_editor *editor, int object, pt_error *error)
{
    editor->object = object;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, error);
    if (!skeleton) {
        return error->status;
    }
    pt_drag_release(&editor->drag);
    const int joint = pt_limb_first_handle(skeleton);
    return pt_editor_select(editor, &joint, 1, error);
}

static int place_among_left(const pt_editor *editor)
{
    int place = 0;
    while (place < pt_count(editor->remembered_joints) &&
           strcmp(editor->remembered_joints[place].object, pt_editor_object(editor)->name) != 0) {
        place++;
    }
    return place;
}

static int joint_named(const pt_armature *armature, const char *name)
{
    const int bone = pt_armature_find(armature, name);
    return bone != PT_NO_BONE && armature->bones[bone].is_joint ? bone : PT_NO_BONE;
}

pt_status pt_editor_switch_object(pt_editor *editor, int object, pt_error *error)
{
    static const pt_block_type addresses_type = PT_BLOCK_TYPE(
        pt_bone_reference, offsetof(pt_bone_reference, object), offsetof(pt_bone_reference, bone));
    int place = place_among_left(editor);
    pt_bone_reference *left = pt_block_resize(editor->remembered_joints, &addresses_type,
                                              pt_max(pt_count(editor->remembered_joints), place + 1));
    if (!left) {
        return pt_fail_memory(error);
    }
    editor->remembered_joints = left;
    const pt_bone_reference here = pt_document_reference_to(editor->document, PT_NO_OBJECT,
                                                            (pt_bone_handle){editor->object, editor->joint});
    pt_bone_reference_assign(&left[place], &here);
    if (pt_editor_activate_object(editor, object, error) != PT_OK) {
        return error->status;
    }
    place = place_among_left(editor);
    const char *name = place < pt_count(left) ? left[place].bone : NULL;
    const int joint = name ? joint_named(pt_editor_object(editor)->armature, name) : PT_NO_BONE;
    editor->joint = joint == PT_NO_BONE ? editor->joint : joint;
    return PT_OK;
}

pt_status pt_editor_select(pt_editor *editor, const int *joints, int count, pt_error *error)
{
    int *marks = count > 1 ? pt_block_create(&pt_ints_type, count - 1) : NULL;
    if (count > 1 && !marks) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < count - 1; i++) {
        marks[i] = joints[i];
    }
    editor->joint = joints[count - 1];
    editor->latched_joint = PT_NO_BONE;
    pt_block_release(editor->marks);
    editor->marks = marks;
    return PT_OK;
}

bool pt_editor_is_selected(const pt_editor *editor, int joint)
{
    bool selected = joint == editor->joint;
    for (int i = 0; i < pt_count(editor->marks); i++) {
        selected |= editor->marks[i] == joint;
    }
    return selected;
}

/* Puts a joint last in a list that has room for it, and returns the new count. */
static int put_last(int *joints, int count, int joint)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        joints[kept] = joints[i];
        kept += joints[i] != joint;
    }
    joints[kept] = joint;
    return kept + 1;
}

int *pt_editor_selection(const pt_editor *editor)
{
    int *joints = pt_block_create(&pt_ints_type, pt_count(editor->marks) + 1);
    int count = 0;
    for (int i = 0; joints && editor->joint != PT_NO_BONE && i < pt_count(joints); i++) {
        count = put_last(joints, count, i < pt_count(editor->marks) ? editor->marks[i] : editor->joint);
    }
    return joints ? pt_block_resize(joints, &pt_ints_type, count) : NULL;
}

int *pt_call_joints(const pt_call *call, int first)
{
    int joint = PT_NO_BONE;
    if (call->count <= first && !pt_call_active_joint(call, &joint)) {
        return NULL;
    }
    int *joints = call->count > first ? pt_block_create(&pt_ints_type, call->count - first)
                                      : pt_editor_selection(call->editor);
    if (!joints) {
        (void)pt_fail_memory(call->error);
        return NULL;
    }
    int count = call->count > first ? 0 : pt_count(joints);
    for (int i = first; i < call->count; i++) {
        if (!pt_call_joint(call, pt_call_text(call, i), &joint)) {
            pt_block_release(joints);
            return NULL;
        }
        count = put_last(joints, count, joint);
    }
    return pt_block_resize(joints, &pt_ints_type, count);
}

static int only_joint(const pt_armature *armature)
{
    int joint = pt_armature_joint_count(armature) == 1 ? pt_count(armature->bones) - 1 : PT_NO_BONE;
    while (joint != PT_NO_BONE && !armature->bones[joint].is_joint) {
        joint--;
    }
    return joint;
}

/* What follows the object's name and a slash; NULL if the text does not start so. */
static const char *after_object(const pt_object *object, const char *text)
{
    const size_t length = strlen(object->name);
    return strncmp(text, object->name, length) == 0 && text[length] == '/' ? text + length + 1 : NULL;
}

/* By a profile name, with or without its @. PT_NO_BONE if the armature has no such joint. */
static int joint_in_profile(const pt_armature *armature, const char *name)
{
    const pt_role role = pt_role_named(name + (*name == '@'));
    const bool is_exact = *name == '@' || strcmp(name, pt_role_name(role).text) == 0;
    return role != PT_ROLE_NONE && is_exact ? pt_armature_find_role(armature, role) : PT_NO_BONE;
}

/* Returns how many objects have it. */
static int find_elsewhere(const pt_editor *editor, const char *name,
                          int (*find)(const pt_armature *, const char *), pt_bone_handle *spot)
{
    int count = 0;
    for (int object = 0; object < pt_count(editor->document->objects); object++) {
        const int joint = find(editor->document->objects[object].armature, name);
        if (object != editor->object && joint != PT_NO_BONE && count++ == 0) {
            *spot = (pt_bone_handle){object, joint};
        }
    }
    return count;
}

static bool fail_to_find(const pt_call *call, const char *text, bool own_joints)
{
    const pt_document *document = call->editor->document;
    pt_suggestion suggestion = {.typed = text};
    pt_choice_name roles[PT_ROLE_COUNT];
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_bone *bones = document->objects[object].armature->bones;
        pt_suggestion_offer(&suggestion, document->objects[object].name);
        for (int bone = 0; (own_joints || object != call->editor->object) && bone < pt_count(bones); bone++) {
            if (bones[bone].is_joint) {
                pt_suggestion_offer(&suggestion, bones[bone].name);
            }
            if (bones[bone].role != PT_ROLE_NONE) {
                roles[bones[bone].role] = pt_role_name(bones[bone].role);
                pt_suggestion_offer(&suggestion, roles[bones[bone].role].text);
            }
        }
    }
    return pt_call_fail(call, "no %sjoint or object is called \"%s\"%s", own_joints ? "" : "other ", text,
                        pt_suggestion_phrase(&suggestion, "; another object's joint is OBJECT/JOINT"));
}

bool pt_call_target(const pt_call *call, const char *text, bool own_joints, pt_bone_handle *spot)
{
    const pt_editor *editor = call->editor;
    const pt_document *document = editor->document;
    if (own_joints &&
        (strcmp(text, ".") == 0 || joint_named(pt_editor_object(editor)->armature, text) != PT_NO_BONE)) {
        spot->object = editor->object;
        return pt_call_joint(call, text, &spot->bone);
    }
    spot->object = pt_document_object_named(document, text);
    if (spot->object != PT_NO_OBJECT) {
        spot->bone = only_joint(document->objects[spot->object].armature);
        return true;
    }
    for (spot->object = 0; spot->object < pt_count(document->objects); spot->object++) {
        const pt_object *object = &document->objects[spot->object];
        const char *joint = after_object(object, text);
        if (joint) {
            return pt_armature_find_joint(object->armature, joint, &spot->bone, call->error) == PT_OK;
        }
    }
    *spot = (pt_bone_handle){editor->object, joint_in_profile(pt_editor_object(editor)->armature, text)};
    if (own_joints && spot->bone != PT_NO_BONE) {
        return true;
    }
    int count = find_elsewhere(editor, text, joint_named, spot);
    if (count == 0) {
        count = find_elsewhere(editor, text, joint_in_profile, spot);
    }
    if (count > 1) {
        pt_error_set(call->error, PT_BAD_INPUT, "%d objects have a \"%s\"; say which, as in %s/%s", count,
                     text, document->objects[spot->object].name, text);
    }
    return count == 0 ? fail_to_find(call, text, own_joints) : count == 1;
}

void pt_bone_reference_write(pt_buffer *text, const pt_bone_reference *address)
{
    pt_buffer_printf(text, "%s%s%s", address->object ? address->object : "",
                     address->object && address->bone ? "/" : "", address->bone ? address->bone : "");
}
