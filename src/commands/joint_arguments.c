#include "commands/joint_arguments.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "editor/joint_search.h"
#include "editor/mode.h"
#include "rig/limb.h"

pt_status pt_call_active_joint(const pt_call *call, int *joint)
{
    if (call->editor->selection.joint == PT_NO_BONE) {
        return pt_call_fail(call, "\"%s\" has no joints yet; `fit` and `bone add` give it some",
                            pt_editor_object(call->editor)->name);
    }
    *joint = call->editor->selection.joint;
    return PT_OK;
}

pt_status pt_call_check_handle(const pt_call *call)
{
    int joint = PT_NO_BONE;
    return pt_editor_has_handle(call->editor) ? PT_OK : pt_call_active_joint(call, &joint);
}

pt_status pt_call_joint(const pt_call *call, const char *text, int *joint)
{
    const pt_object *active = pt_editor_object(call->editor);
    if (strcmp(text, ".") == 0 && pt_armature_find(active->armature, text) == PT_NO_BONE) {
        return pt_call_active_joint(call, joint);
    }
    const pt_status status = pt_armature_find_joint(active->armature, text, joint, call->error);
    const pt_object *objects = call->editor->document->objects;
    for (int other = 0; status != PT_OK && other < pt_count(objects); other++) {
        if (objects[other].armature != active->armature &&
            pt_armature_find(objects[other].armature, text) != PT_NO_BONE) {
            return pt_call_fail(
                call, "the active object, %s, has no joint \"%s\"; `object %s` goes to one that has",
                active->name, text, objects[other].name);
        }
    }
    return status;
}

pt_status pt_call_joint_argument(const pt_call *call, int argument, int *joint)
{
    return argument < call->count ? pt_call_joint(call, pt_call_text(call, argument), joint) : PT_OK;
}

static pt_status read_selected_joints(const pt_call *call, int **joints)
{
    int active = PT_NO_BONE;
    if (pt_call_active_joint(call, &active) != PT_OK) {
        return call->error->status;
    }
    *joints = pt_selection_joints(&call->editor->selection);
    return *joints ? PT_OK : pt_fail_memory(call->error);
}

pt_status pt_call_joints(const pt_call *call, int first, int **joints)
{
    if (call->count <= first) {
        return read_selected_joints(call, joints);
    }
    int *named = pt_block_create(&pt_ints_type, call->count - first);
    if (!named) {
        return pt_fail_memory(call->error);
    }
    int count = 0;
    for (int i = first; i < call->count; i++) {
        int joint = PT_NO_BONE;
        if (pt_call_joint_argument(call, i, &joint) != PT_OK) {
            pt_block_release(named);
            return call->error->status;
        }
        count = pt_joint_list_move_to_end(named, count, joint);
    }
    *joints = pt_block_resize(named, &pt_ints_type, count);
    return PT_OK;
}

pt_status pt_call_joint_or_selection(const pt_call *call, int argument, int **joints)
{
    const char *text = pt_call_text(call, argument);
    if (strcmp(text, "selected") == 0 &&
        pt_armature_find(pt_editor_object(call->editor)->armature, text) == PT_NO_BONE) {
        return read_selected_joints(call, joints);
    }
    pt_call one = *call;
    one.count = argument + 1;
    return pt_call_joints(&one, argument, joints);
}

/* PT_NO_BONE unless the armature has exactly one joint. */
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

/* The joint of a humanoid role, named with or without its @. PT_NO_BONE if the armature has no such joint. */
static int joint_with_role(const pt_armature *armature, const char *name)
{
    const pt_role role = pt_role_named(name + (*name == '@'));
    const bool is_exact = *name == '@' || strcmp(name, pt_role_name(role).text) == 0;
    return role != PT_ROLE_NONE && is_exact ? pt_armature_find_role(armature, role) : PT_NO_BONE;
}

/* Returns how many objects other than the active object have the joint, and sets *found to the first. */
static int find_in_other_objects(const pt_editor *editor, const char *name,
                                 int (*find)(const pt_armature *, const char *), pt_bone_handle *found)
{
    int count = 0;
    for (int object = 0; object < pt_count(editor->document->objects); object++) {
        const int joint = find(editor->document->objects[object].armature, name);
        if (object != editor->selection.object && joint != PT_NO_BONE && count++ == 0) {
            *found = (pt_bone_handle){object, joint};
        }
    }
    return count;
}

static pt_status fail_unknown_target(const pt_call *call, const char *text, bool own_joints)
{
    const pt_document *document = call->editor->document;
    pt_suggestion suggestion = {.typed = text};
    pt_choice_name roles[PT_ROLE_COUNT];
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_bone *bones = document->objects[object].armature->bones;
        pt_suggestion_offer(&suggestion, document->objects[object].name);
        for (int bone = 0; (own_joints || object != call->editor->selection.object) && bone < pt_count(bones);
             bone++) {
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

pt_status pt_call_target(const pt_call *call, const char *text, bool own_joints, pt_bone_handle *target)
{
    const pt_editor *editor = call->editor;
    const pt_document *document = editor->document;
    const pt_armature *armature = pt_editor_object(editor)->armature;
    if (own_joints && (strcmp(text, ".") == 0 || pt_joint_with_name(armature, text) != PT_NO_BONE)) {
        target->object = editor->selection.object;
        return pt_call_joint(call, text, &target->bone);
    }
    target->object = pt_document_object_named(document, text);
    if (target->object != PT_NO_OBJECT) {
        target->bone = only_joint(document->objects[target->object].armature);
        return PT_OK;
    }
    for (target->object = 0; target->object < pt_count(document->objects); target->object++) {
        const pt_object *object = &document->objects[target->object];
        const char *joint = after_object(object, text);
        if (joint) {
            return pt_armature_find_joint(object->armature, joint, &target->bone, call->error);
        }
    }
    *target = (pt_bone_handle){editor->selection.object, joint_with_role(armature, text)};
    if (own_joints && target->bone != PT_NO_BONE) {
        return PT_OK;
    }
    int count = find_in_other_objects(editor, text, pt_joint_with_name, target);
    if (count == 0) {
        count = find_in_other_objects(editor, text, joint_with_role, target);
    }
    if (count > 1) {
        return pt_call_fail(call, "%d objects have a \"%s\"; say which, as in %s/%s", count, text,
                            document->objects[target->object].name, text);
    }
    return count == 1 ? PT_OK : fail_unknown_target(call, text, own_joints);
}

void pt_bone_reference_write(pt_buffer *text, const pt_bone_reference *reference)
{
    pt_buffer_printf(text, "%s%s%s", reference->object ? reference->object : "",
                     reference->object && reference->bone ? "/" : "", reference->bone ? reference->bone : "");
}

pt_status pt_call_chain(const pt_call *call, const char *text, int joint, int *chain)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    const int longest = pt_chain_longest(armature, joint);
    const int named = pt_text_choice(text, "limb|body");
    if (named >= 0) {
        *chain = (named == 0 ? pt_chain_limb : pt_chain_body)(armature, joint);
        return PT_OK;
    }
    double number = 0;
    if (pt_text_to_number(text, &number)) {
        if (number < 1 || number != floor(number)) {
            return pt_call_fail(call, "a chain is a whole number of joints from 1, not %s", text);
        }
        *chain = (int)fmin(number, longest);
        return PT_OK;
    }
    int top = PT_NO_BONE;
    if (pt_call_joint(call, text, &top) != PT_OK) {
        return call->error->status;
    }
    if (top == joint || !pt_armature_is_above(armature, top, joint)) {
        return pt_call_fail(call, "\"%s\" is not above \"%s\"", armature->bones[top].name,
                            armature->bones[joint].name);
    }
    *chain = longest - pt_chain_longest(armature, top);
    return PT_OK;
}

static pt_status add_to_mask(const pt_call *call, const char *name, bool alone, const pt_bone_mask **mask)
{
    int joint = PT_NO_BONE;
    if (pt_call_joint(call, name, &joint) != PT_OK) {
        return call->error->status;
    }
    const int count = pt_count(*mask);
    pt_bone_mask *grown = pt_block_resize(*mask, &pt_bone_mask_type, count + 1);
    if (!grown) {
        return pt_fail_memory(call->error);
    }
    grown[count].bone = pt_block_retain(pt_editor_object(call->editor)->armature->bones[joint].name);
    grown[count].alone = alone;
    *mask = grown;
    return PT_OK;
}

static pt_status add_selection_to_mask(const pt_call *call, bool alone, const pt_bone_mask **mask)
{
    const pt_bone *bones = pt_editor_object(call->editor)->armature->bones;
    int *joints = NULL;
    pt_status status = read_selected_joints(call, &joints);
    for (int i = 0; status == PT_OK && i < pt_count(joints); i++) {
        status = add_to_mask(call, bones[joints[i]].name, alone, mask);
    }
    pt_block_release(joints);
    return status;
}

static pt_status add_option_to_mask(const pt_call *call, const char *option, bool alone,
                                    const pt_bone_mask **mask)
{
    const char *text = pt_call_option(call, option, NULL);
    if (text && pt_armature_find(pt_editor_object(call->editor)->armature, text) != PT_NO_BONE) {
        return add_to_mask(call, text, alone, mask);
    }
    if (!text || strcmp(text, "all") == 0) {
        return PT_OK;
    }
    if (strcmp(text, "selected") == 0) {
        return add_selection_to_mask(call, alone, mask);
    }
    pt_status status = PT_OK;
    for (const char *rest = text; status == PT_OK && rest;) {
        char name[256];
        const size_t length = strcspn(rest, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        status = add_to_mask(call, name, alone, mask);
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return status;
}

pt_status pt_call_mask(const pt_call *call, const pt_bone_mask **mask)
{
    *mask = NULL;
    if (add_option_to_mask(call, "joints", false, mask) != PT_OK ||
        add_option_to_mask(call, "only", true, mask) != PT_OK) {
        pt_block_release(*mask);
        *mask = NULL;
        return call->error->status;
    }
    return PT_OK;
}

pt_status pt_call_scope_option(const pt_call *call, pt_action_scope *scope)
{
    int choice = (int)*scope;
    const pt_status status = pt_call_choice_option(call, "actions", PT_SCOPE_NAMES, &choice);
    *scope = (pt_action_scope)choice;
    return status;
}
