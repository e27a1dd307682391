/* Editing an armature: its bones, their rest positions and B-Bone settings, and fitting one to a bare mesh.
 */
#include "base/text.h"
#include "commands/coordinate_arguments.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/rigging/bone_add.h"
#include "editor/rigging/automatic_rig.h"
#include "editor/rigging/bbone_settings.h"
#include "editor/rigging/bone_structure.h"
#include "editor/rigging/bone_transforms.h"
#include "ops/rerig/reparent.h"
#include "rig/bbone.h"

enum { MAX_PIECES = 64, DEFAULT_SEGMENTS = 8 };

/* Begins an edit of the joints that the arguments from `first` on name, or with no such arguments of the
 * selected joints. The caller ends the edit, also on failure. */
static pt_status begin_on_joints(const pt_call *call, int first, pt_armature_edit *edit)
{
    int *joints = NULL;
    if (pt_armature_edit_begin(edit, call->editor, call->error) != PT_OK ||
        pt_call_joints(call, first, &joints) != PT_OK) {
        return call->error->status;
    }
    pt_block_release(edit->selection);
    edit->selection = joints;
    return PT_OK;
}

/* A name is for one bone, so with a name only the active bone is extruded. */
static pt_status run_extrude(const pt_call *call)
{
    const char *name = pt_call_text_or(call, 0, NULL);
    const bool has_tail = call->count == 4;
    pt_vec3 tail = {0};
    int active = PT_NO_BONE;
    pt_armature_edit edit;
    if (pt_armature_edit_begin(&edit, call->editor, call->error) != PT_OK ||
        pt_call_active_joint(call, &active) != PT_OK ||
        (name && pt_armature_edit_select(&edit, active, call->error) != PT_OK) ||
        (has_tail && pt_call_point(call, 1, &edit.rest, &tail) != PT_OK)) {
        return pt_armature_edit_end(&edit, call->error->status, call->error);
    }
    const pt_status status = pt_bones_extrude(&edit, name, has_tail ? &tail : NULL, call->error);
    return pt_armature_edit_end(&edit, status, call->error);
}

static pt_status run_subdivide(const pt_call *call)
{
    const char *text = pt_call_text_or(call, 0, "2");
    int pieces = 0;
    if (!pt_text_to_int(text, &pieces) || pieces < 2 || pieces > MAX_PIECES) {
        return pt_call_fail(call, "a bone is cut into 2 to %d pieces, not \"%s\"", MAX_PIECES, text);
    }
    pt_armature_edit edit;
    pt_status status = begin_on_joints(call, 1, &edit);
    if (status == PT_OK) {
        status = pt_bones_subdivide(&edit, pieces, call->error);
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

static pt_status run_mirror(const pt_call *call)
{
    pt_armature_edit edit;
    pt_status status = begin_on_joints(call, 0, &edit);
    if (status == PT_OK) {
        status = pt_bones_mirror(&edit, call->error);
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

static pt_status run_delete(const pt_call *call)
{
    pt_armature_edit edit;
    const pt_status status = begin_on_joints(call, 0, &edit);
    if (status == PT_OK) {
        pt_bones_delete(&edit);
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

static pt_status run_parent(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int keeps_motion = 0;
    int keeps_offset = 0;
    if (pt_call_choice_option(call, "actions", "follow|keep", &keeps_motion) != PT_OK ||
        pt_call_choice_argument(call, 0, "connected|offset", &keeps_offset) != PT_OK) {
        return call->error->status;
    }
    const pt_document *before = pt_block_retain(editor->document);
    pt_armature_edit edit;
    pt_status status = begin_on_joints(call, 1, &edit);
    if (status == PT_OK) {
        status = pt_bones_set_parent(&edit, !keeps_offset, call->error);
    }
    status = pt_armature_edit_end(&edit, status, call->error);
    if (status == PT_OK && keeps_motion) {
        status = pt_document_keep_motion(&editor->document, before, editor->selection.object, call->error);
    }
    pt_block_release(before);
    return status;
}

static pt_status run_join(const pt_call *call)
{
    return pt_editor_join_detached_parts(call->editor, call->error);
}

static pt_status run_unparent(const pt_call *call)
{
    int only_disconnects = 0;
    if (pt_call_choice_argument(call, 0, "clear|disconnect", &only_disconnects) != PT_OK) {
        return call->error->status;
    }
    pt_armature_edit edit;
    pt_status status = begin_on_joints(call, 1, &edit);
    if (status == PT_OK) {
        status = pt_bones_clear_parent(&edit, only_disconnects, call->error);
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

static pt_status run_use(const pt_call *call)
{
    int use = 0;
    if (pt_call_choice_argument(call, 0, PT_USE_NAMES, &use) != PT_OK) {
        return call->error->status;
    }
    pt_armature_edit edit;
    const pt_status status = begin_on_joints(call, 1, &edit);
    if (status == PT_OK) {
        pt_bones_set_use(&edit, (pt_bone_use)use);
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

static pt_status run_rename(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    pt_armature_edit edit;
    pt_status status = pt_armature_edit_begin(&edit, call->editor, call->error);
    if (status == PT_OK) {
        status = pt_bones_rename(&edit, joint, pt_call_text(call, 1), call->error);
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

const pt_command pt_bone_commands[] = {
    {"bone add", "[NAME] [X Y Z] [X Y Z] [parent=JOINT] [use=" PT_USE_NAMES "] " PT_FROM_USAGE,
     "Add a bone. The arguments are its name, the position of its head, and the position of its tail.",
     pt_run_bone_add},
    {"bone extrude", "[NAME] [X Y Z] " PT_FROM_USAGE,
     "Add a connected bone at each selected tail. With a point, add one from the active bone's tail to that "
     "point.",
     run_extrude},
    {"bone subdivide", "[PIECES] [JOINT...]",
     "Split bones into two or more pieces. The default is the selected bones.", run_subdivide},
    {"bone mirror", "[JOINT...]",
     "Add the missing counterparts of bones on the other side. The default is the selected bones.",
     run_mirror},
    {"bone delete", "[JOINT...]",
     "Delete the named or selected bones. Their weights and children go to their parents.", run_delete},
    {"bone parent", "connected|offset [JOINT...] [actions=follow|keep]",
     "Make the last or active joint the parent of the others. connected moves their heads to its tail, and "
     "offset leaves them in place. actions=keep preserves their motion in existing actions.",
     run_parent},
    {"bone join", "",
     "Give the body's loose parts their anatomical parents, as opening a model does. Actions look the same "
     "as before.",
     run_join},
    {"bone unparent", "clear|disconnect [JOINT...]",
     "Clear the parents of the named or selected bones, or only disconnect the bones from their parents' "
     "tails.",
     run_unparent},
    {"bone use", PT_USE_NAMES " [JOINT...]",
     "Choose whether autoweight gives weights to these joints. A control gets none, and dragging it moves no "
     "other joint.",
     run_use},
    {"rename", "JOINT NAME", "Rename a joint, also in vertex groups, constraints, actions and stored poses.",
     run_rename},
    {"bone rename", "JOINT NAME", "Rename a joint. This is the same as rename.", run_rename},
    {0},
};

/* The point of the arguments and options, with the end's present coordinates for any that are left out. */
static pt_status read_end(const pt_call *call, const pt_skeleton *rest, int joint, pt_grip end,
                          pt_vec3 *point)
{
    *point = end == PT_GRIP_HEAD ? rest->world[joint].origin : pt_skeleton_tail(rest, joint);
    if (call->count > 1 && pt_call_point(call, 1, rest, point) != PT_OK) {
        return call->error->status;
    }
    return pt_call_axis_options(call, point);
}

static pt_status set_end(const pt_call *call, pt_grip end)
{
    int joint = PT_NO_BONE;
    pt_vec3 point;
    pt_armature_edit edit;
    if (pt_armature_edit_begin(&edit, call->editor, call->error) != PT_OK ||
        pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        read_end(call, &edit.rest, joint, end, &point) != PT_OK) {
        return pt_armature_edit_end(&edit, call->error->status, call->error);
    }
    call->undo->is_repeatable = true;
    pt_bones_set_end(&edit, joint, end, point);
    return pt_armature_edit_end(&edit, PT_OK, call->error);
}

static pt_status run_head(const pt_call *call)
{
    return set_end(call, PT_GRIP_HEAD);
}

static pt_status run_tail(const pt_call *call)
{
    return set_end(call, PT_GRIP_TAIL);
}

static pt_status run_roll(const pt_call *call)
{
    int joint = PT_NO_BONE;
    double degrees = 0;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_call_number(call, pt_call_text(call, 1), &degrees) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    pt_armature_edit edit;
    const pt_status status = pt_armature_edit_begin(&edit, call->editor, call->error);
    if (status == PT_OK) {
        pt_bones_set_roll(&edit, joint, (float)pt_radians(fmod(degrees, 360)));
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

const pt_command pt_rest_commands[] = {
    {"bone head", "JOINT [X Y Z] [from=JOINT] " PT_AXIS_USAGE,
     "Move a bone's head in the rest pose. The mesh does not move.", run_head},
    {"bone tail", "JOINT [X Y Z] [from=JOINT] " PT_AXIS_USAGE,
     "Move a bone's tail in the rest pose. The heads of connected children move with it.", run_tail},
    {"bone roll", "JOINT DEGREES", "Set the rotation of a bone's axes about its length.", run_roll},
    {0},
};

/* Reads "IN,OUT", or one number for both, if the option is given. */
static pt_status read_ends(const pt_call *call, const char *option, double low, double high, double unit,
                           float *ends[2])
{
    const char *text = pt_call_option(call, option, NULL);
    double numbers[2] = {0};
    const int count = text ? pt_text_to_numbers(text, ',', numbers, 2) : 0;
    for (int i = 0; text && i < 2; i++) {
        const double number = numbers[count == 2 ? i : 0];
        if (count < 1 || !(number >= low && number <= high)) {
            return pt_call_fail(call, "%s must be IN,OUT or one number for both, from %g to %g, not \"%s\"",
                                option, low, high, text);
        }
        *ends[i] = (float)(number * unit);
    }
    return PT_OK;
}

static pt_status bend_bone(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    pt_bbone bbone = pt_editor_object(call->editor)->armature->bones[joint].bbone;
    if (bbone.segments < 2) {
        bbone = (pt_bbone){.segments = DEFAULT_SEGMENTS, .ease_in = 1, .ease_out = 1};
    }
    const char *segments = pt_call_option(call, "segments", NULL);
    if ((segments && pt_call_count(call, segments, "segments", PT_MAX_SEGMENTS, &bbone.segments) != PT_OK) ||
        read_ends(call, "ease", 0, PT_MAX_EASE, 1, (float *[]){&bbone.ease_in, &bbone.ease_out}) != PT_OK ||
        read_ends(call, "roll", -360, 360, pt_radians(1), (float *[]){&bbone.roll_in, &bbone.roll_out}) !=
            PT_OK) {
        return call->error->status;
    }

    /* A plain bone keeps no settings. */
    return pt_editor_set_bbone(call->editor, joint, bbone.segments > 1 ? &bbone : &(pt_bbone){0},
                               call->error);
}

const pt_command pt_bbone_commands[] = {
    {"bone bend", "JOINT [segments=N] [ease=IN,OUT] [roll=IN,OUT]",
     "Make a bendy bone, which curves between its connected parent and child. The default is 8 segments; 1 "
     "makes it an ordinary bone. To pose and key its curve, `set` its bend- properties.",
     bend_bone},
    {0},
};

static pt_status fit(const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    bool fingers = true;
    bool replaces = false;
    if (pt_call_switch_option(call, "fingers", &fingers) != PT_OK ||
        pt_call_switch_option(call, "replace", &replaces) != PT_OK) {
        return call->error->status;
    }
    if (!replaces && pt_armature_joint_count(object->armature) > 0) {
        return pt_call_fail(call, "\"%s\" has joints already; `fit replace=on` deletes them and their keys",
                            object->name);
    }
    return pt_editor_fit_skeleton(call->editor, fingers, call->error);
}

const pt_command pt_fit_commands[] = {
    {"fit", "[fingers=on|off] [replace=on|off]",
     "Fit the mannequin's skeleton inside an unrigged humanoid mesh that stands in a T-pose or an A-pose.",
     fit},
    {0},
};
