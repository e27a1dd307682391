/* Selecting joints. */
#include <string.h>

#include "base/text.h"
#include "editor/editor.h"
#include "editor/selection.h"
#include "rig/limb.h"
#include "rig/symmetry.h"

static pt_status choose(const pt_call *call, int joint)
{
    call->editor->joint = joint;
    call->editor->latched_joint = PT_NO_BONE;
    return PT_OK;
}

static pt_status select_joints(const pt_call *call)
{
    int *joints = pt_call_joints(call, 0);
    const pt_status status =
        joints ? pt_editor_select(call->editor, joints, pt_count(joints), call->error) : call->error->status;
    pt_block_release(joints);
    return status;
}

static bool is_marked(const pt_editor *editor, int joint, int *place)
{
    for (*place = 0; *place < pt_count(editor->marks); ++*place) {
        if (editor->marks[*place] == joint) {
            return true;
        }
    }
    return false;
}

static pt_status toggle_mark(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    int place = 0;
    if (!pt_call_active_joint(call, &joint)) {
        return call->error->status;
    }
    const bool marked = is_marked(editor, joint, &place);
    int *marks = marked ? pt_block_remove(editor->marks, place)
                        : pt_block_resize(editor->marks, &pt_ints_type, place + 1);
    if (!marks) {
        return pt_fail_memory(call->error);
    }
    if (!marked) {
        marks[place] = joint;
    }
    editor->marks = marks;
    pt_report(&editor->hooks.notices,
              marked ? "Unmarked %s" : "Marked %s: it stays selected as you go on to others",
              pt_editor_object(editor)->armature->bones[joint].name);
    return PT_OK;
}

/* A joint that a search has found, and by which of its names. */
typedef struct match {
    int joint;
    pt_text_match likeness;
    size_t length;
} match;

/* Of the names that are most like what was typed, the shortest wins. */
static void consider(match *best, const char *typed, int joint, const char *name)
{
    const match own = {joint, pt_text_match_of(typed, name), strlen(name)};
    if (own.likeness > best->likeness || (own.likeness == best->likeness && own.length < best->length)) {
        *best = own;
    }
}

static pt_status find(const pt_call *call)
{
    const pt_bone *bones = pt_editor_object(call->editor)->armature->bones;
    pt_buffer typed = {0};
    for (int i = 0; i < call->count; i++) {
        pt_buffer_append_text(&typed, pt_call_text(call, i));
    }
    match found = {PT_NO_BONE, PT_MATCH_SUBSEQUENCE, SIZE_MAX};
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            consider(&found, pt_buffer_text(&typed), bone, bones[bone].name);
        }
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].role != PT_ROLE_NONE) {
            consider(&found, pt_buffer_text(&typed), bone, pt_role_name(bones[bone].role).text);
        }
    }
    int best = found.joint;
    pt_buffer_release(&typed);
    return best != PT_NO_BONE || pt_call_joint(call, pt_call_text(call, 0), &best) ? choose(call, best)
                                                                                   : call->error->status;
}

typedef bool joint_test(const pt_armature *armature, int joint, int from);

/* The first joint after the active one, going round, that passes the test. */
static pt_status go_round(const pt_call *call, int direction, joint_test *passes, const char *lack)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    const int count = pt_count(armature->bones);
    int from = PT_NO_BONE;
    if (!pt_call_active_joint(call, &from)) {
        return call->error->status;
    }
    for (int step = 1; step < count; step++) {
        const int joint = (from + count + direction * step) % count;
        if (armature->bones[joint].is_joint && passes(armature, joint, from)) {
            return choose(call, joint);
        }
    }
    return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" has no %s", armature->bones[from].name, lack);
}

/* From among the details one goes through them all. */
static bool is_on_the_way(const pt_armature *armature, int joint, int from)
{
    return !pt_joint_is_detail(armature, joint) || pt_joint_is_detail(armature, from);
}

static bool is_handle(const pt_armature *armature, int joint, int from)
{
    (void)from;
    return pt_joint_is_handle(armature, joint);
}

static bool is_parent(const pt_armature *armature, int joint, int from)
{
    return armature->bones[from].parent_joint == joint;
}

static bool is_child(const pt_armature *armature, int joint, int from)
{
    return armature->bones[joint].parent_joint == from;
}

static bool is_sibling(const pt_armature *armature, int joint, int from)
{
    return armature->bones[joint].parent_joint == armature->bones[from].parent_joint;
}

static pt_status next_joint(const pt_call *call)
{
    return go_round(call, 1, is_on_the_way, "other main joint beside it");
}

static pt_status previous_joint(const pt_call *call)
{
    return go_round(call, -1, is_on_the_way, "other main joint beside it");
}

static pt_status next_handle(const pt_call *call)
{
    return go_round(call, 1, is_handle, "other limb beside it");
}

static pt_status previous_handle(const pt_call *call)
{
    return go_round(call, -1, is_handle, "other limb beside it");
}

static pt_status go_to_parent(const pt_call *call)
{
    return go_round(call, -1, is_parent, "parent");
}

static pt_status go_to_child(const pt_call *call)
{
    return go_round(call, 1, is_child, "child");
}

static pt_status go_to_sibling(const pt_call *call)
{
    return go_round(call, 1, is_sibling, "sibling");
}

static pt_status go_across(const pt_call *call)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    pt_symmetry sides;
    int joint = PT_NO_BONE;
    if (!pt_call_active_joint(call, &joint)) {
        return call->error->status;
    }
    pt_arena_reset(&call->editor->scratch);
    if (!pt_symmetry_find(&sides, armature, &call->editor->scratch)) {
        return pt_fail_memory(call->error);
    }
    return sides.twins[joint] != joint
               ? choose(call, sides.twins[joint])
               : pt_fail(call->error, PT_BAD_INPUT, "\"%s\" has no other side", armature->bones[joint].name);
}

const pt_command pt_select_commands[] = {
    {"select", "JOINT...",
     "Select these joints alone. The last is the active joint, which any command can call by a lone full "
     "stop.",
     select_joints},
    {"toggle mark", "", "Keep the active joint selected while you go on to others, or no longer.",
     toggle_mark},
    {"find", "JOINT...", "Select the joint whose name, or humanoid name, has these letters in order.", find},
    {"next joint", "", "Select the next joint, passing over fingers and helpers unless one is selected.",
     next_joint},
    {"previous joint", "", "Select the previous joint.", previous_joint},
    {"next handle", "", "Select the next of the hands, feet, head and hips.", next_handle},
    {"previous handle", "", "Select the previous of the hands, feet, head and hips.", previous_handle},
    {"go parent", "", "Select the joint above.", go_to_parent},
    {"go child", "", "Select the first joint below; this is the way into the fingers.", go_to_child},
    {"go sibling", "", "Select the next joint that has the same parent.", go_to_sibling},
    {"go across", "", "Select the same joint on the other side.", go_across},
    {0},
};
