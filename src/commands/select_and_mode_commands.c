/* Selecting joints, and choosing the mode, grip, symmetry and brush. */
#include "base/text.h"
#include "commands/coordinate_arguments.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/handles/middle_joint.h"
#include "editor/joint_search.h"
#include "editor/mode.h"
#include "model/shot_parts.h"
#include "rig/symmetry.h"

static pt_status select_joints(const pt_call *call)
{
    int *joints = NULL;
    if (pt_call_joints(call, 0, &joints) != PT_OK) {
        return call->error->status;
    }
    const pt_status status =
        pt_selection_set_joints(&call->editor->selection, joints, pt_count(joints), call->error);
    pt_block_release(joints);
    return status;
}

static pt_status toggle_mark(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    if (pt_call_active_joint(call, &joint) != PT_OK ||
        pt_selection_toggle_mark(&editor->selection, joint, call->error) != PT_OK) {
        return call->error->status;
    }
    const bool is_marked = pt_selection_is_marked(&editor->selection, joint);
    pt_report(&editor->hooks.notices,
              is_marked ? "Marked %s: it stays selected as you go on to others" : "Unmarked %s",
              pt_editor_object(editor)->armature->bones[joint].name);
    return PT_OK;
}

static pt_status find(const pt_call *call)
{
    pt_buffer letters = {0};
    for (int i = 0; i < call->count; i++) {
        pt_buffer_append_text(&letters, pt_call_text(call, i));
    }
    int joint = pt_joint_best_match(pt_editor_object(call->editor)->armature, pt_buffer_text(&letters));
    pt_buffer_release(&letters);
    if (joint == PT_NO_BONE && pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    pt_selection_activate_joint(&call->editor->selection, joint);
    return PT_OK;
}

static pt_status go_to_related(const pt_call *call, int direction, pt_joint_relation relation)
{
    static const char *const NOUNS[] = {[PT_RELATION_MAIN_JOINT] = "other main joint beside it",
                                        [PT_RELATION_HANDLE] = "other limb beside it",
                                        [PT_RELATION_PARENT] = "parent",
                                        [PT_RELATION_CHILD] = "child",
                                        [PT_RELATION_SIBLING] = "sibling"};
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    int from = PT_NO_BONE;
    if (pt_call_active_joint(call, &from) != PT_OK) {
        return call->error->status;
    }
    const int joint = pt_joint_next_related(armature, from, direction, relation);
    if (joint == PT_NO_BONE) {
        return pt_call_fail(call, "\"%s\" has no %s", armature->bones[from].name, NOUNS[relation]);
    }
    pt_selection_activate_joint(&call->editor->selection, joint);
    return PT_OK;
}

static pt_status next_joint(const pt_call *call)
{
    return go_to_related(call, 1, PT_RELATION_MAIN_JOINT);
}

static pt_status previous_joint(const pt_call *call)
{
    return go_to_related(call, -1, PT_RELATION_MAIN_JOINT);
}

/* A prop has no other handle, so the next is the next object's. */
static pt_status next_handle(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const int count = pt_count(editor->document->objects);
    if (count > 1 && pt_object_is_prop(pt_editor_object(editor))) {
        return pt_editor_switch_object(editor, (editor->selection.object + 1) % count, call->error);
    }
    return go_to_related(call, 1, PT_RELATION_HANDLE);
}

static pt_status previous_handle(const pt_call *call)
{
    return go_to_related(call, -1, PT_RELATION_HANDLE);
}

static pt_status go_to_parent(const pt_call *call)
{
    return go_to_related(call, -1, PT_RELATION_PARENT);
}

static pt_status go_to_child(const pt_call *call)
{
    return go_to_related(call, 1, PT_RELATION_CHILD);
}

static pt_status go_to_sibling(const pt_call *call)
{
    return go_to_related(call, 1, PT_RELATION_SIBLING);
}

static pt_status go_across(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_armature *armature = pt_editor_object(editor)->armature;
    int joint = PT_NO_BONE;
    if (pt_call_active_joint(call, &joint) != PT_OK) {
        return call->error->status;
    }
    pt_symmetry sides;
    pt_arena_reset(&editor->scratch);
    if (!pt_symmetry_find(&sides, armature, &editor->scratch)) {
        return pt_fail_memory(call->error);
    }
    if (sides.twins[joint] == joint) {
        return pt_call_fail(call, "\"%s\" has no other side", armature->bones[joint].name);
    }
    pt_selection_activate_joint(&editor->selection, sides.twins[joint]);
    return PT_OK;
}

static pt_status go_to_middle(const pt_call *call)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    int joint = PT_NO_BONE;
    if (pt_call_active_joint(call, &joint) != PT_OK) {
        return call->error->status;
    }
    pt_limb_handle limb;
    for (int above = joint; above != PT_NO_BONE; above = armature->bones[above].parent_joint) {
        if (pt_limb_handle_find(armature, above, &limb)) {
            pt_selection_activate_joint(&call->editor->selection,
                                        joint == limb.middle ? limb.end : limb.middle);
            return PT_OK;
        }
    }
    return pt_call_fail(call, "\"%s\" is not in a humanoid's arm or leg", armature->bones[joint].name);
}

const pt_command pt_select_commands[] = {
    {"select", "JOINT...",
     "Select only these joints. The last becomes the active joint, which any command accepts as a single "
     "dot.",
     select_joints},
    {"toggle mark", "",
     "Mark or unmark the active joint. A marked joint stays selected when you select another.", toggle_mark},
    {"find", "JOINT...", "Select the joint whose name or humanoid role contains these letters in this order.",
     find},
    {"next joint", "",
     "Select the next joint. Fingers and helper bones are skipped unless one of them is selected.",
     next_joint},
    {"previous joint", "", "Select the previous joint.", previous_joint},
    {"next handle", "",
     "Select the next of the hips, feet, hands and head. From any other joint, select the end of its limb.",
     next_handle},
    {"previous handle", "", "Select the previous of the hips, feet, hands and head.", previous_handle},
    {"go parent", "", "Select the parent joint.", go_to_parent},
    {"go child", "", "Select the first child joint. On a hand, this reaches the fingers.", go_to_child},
    {"go sibling", "", "Select the next joint with the same parent.", go_to_sibling},
    {"go across", "", "Select the same joint on the other side.", go_across},
    {"go middle", "", "Select the limb's elbow or knee, or from there its hand or foot.", go_to_middle},
    {0},
};

static pt_status choose_mode(const pt_call *call)
{
    int mode = 0;
    if (pt_call_choice_argument(call, 0, PT_MODE_NAMES, &mode) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_mode(call->editor, (pt_mode)mode, call->error);
}

static pt_status toggle_mode(const pt_call *call)
{
    int mode = 0;
    if (pt_call_choice_argument(call, 0, PT_MODE_NAMES, &mode) != PT_OK) {
        return call->error->status;
    }
    const bool leaves = call->editor->tools.mode == (pt_mode)mode;
    return pt_editor_set_mode(call->editor, leaves ? PT_MODE_POSE : (pt_mode)mode, call->error);
}

static pt_status choose_grip(const pt_call *call)
{
    int grip = 0;
    if (pt_call_choice_argument(call, 0, PT_GRIP_NAMES, &grip) != PT_OK) {
        return call->error->status;
    }
    call->editor->tools.grip = (pt_grip)grip;
    return PT_OK;
}

static pt_status next_grip(const pt_call *call)
{
    call->editor->tools.grip = (pt_grip)((call->editor->tools.grip + 1) % PT_GRIP_COUNT);
    return PT_OK;
}

static pt_status set_symmetry(const pt_call *call, bool on)
{
    call->editor->tools.symmetric = on;
    pt_report(&call->editor->hooks.notices,
              on ? "Bones are now edited on both sides at once" : "Each side is edited alone");
    return PT_OK;
}

static pt_status symmetry(const pt_call *call)
{
    bool on = false;
    if (pt_call_switch(call, pt_call_text(call, 0), &on) != PT_OK) {
        return call->error->status;
    }
    return set_symmetry(call, on);
}

static pt_status toggle_symmetry(const pt_call *call)
{
    return set_symmetry(call, !call->editor->tools.symmetric);
}

static pt_status place_brush(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_vec3 position = editor->tools.brush.position;
    if (pt_editor_evaluate(editor, call->error) != PT_OK ||
        (call->count > 0 && pt_call_point(call, 0, pt_editor_skeleton(editor), &position) != PT_OK)) {
        return call->error->status;
    }
    const char *size = pt_call_option(call, "radius", NULL);
    const int change = size ? pt_text_choice(size, "larger|smaller") : -1;
    double radius = (double)editor->tools.brush.radius;
    if (change >= 0) {
        radius *= change == 0 ? 1.25 : 0.8;
    } else if (size && pt_call_number(call, size, &radius) != PT_OK) {
        return call->error->status;
    }
    if (!(radius >= 1e-20 && radius <= 1e20)) {
        return pt_call_fail(call, "a radius is from 1e-20 to 1e20, not %g", radius);
    }
    editor->tools.brush = (pt_brush){position, (float)radius};
    return PT_OK;
}

const pt_command pt_mode_commands[] = {
    {"mode", PT_MODE_NAMES,
     "Choose what nudge, slide, turn and swivel act on: the pose, the bones' rest pose, the object or the "
     "weight brush.",
     choose_mode},
    {"toggle mode", PT_MODE_NAMES, "Enter a mode, or leave it for pose mode.", toggle_mode},
    {"grip", PT_GRIP_NAMES, "Choose which part of the selected bones edit mode moves.", choose_grip},
    {"next grip", "", "Cycle through head, tail and whole bone.", next_grip},
    {"symmetry", "on|off", "Apply posing and bone edits to both sides at once.", symmetry},
    {"toggle symmetry", "", "Switch symmetry on or off.", toggle_symmetry},
    {"brush", "[X Y Z] [radius=larger|smaller|DISTANCE] " PT_FROM_USAGE, "Move or resize the weight brush.",
     place_brush},
    {0},
};
