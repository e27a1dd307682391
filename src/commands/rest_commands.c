/* Where an armature's bones are at rest. */
#include "editor/armature_edit.h"

/* Only the end that moves is mirrored, so that a rig that is not quite even keeps its other ends. */
static void set_ends(pt_armature_edit *job, int joint, const pt_vec3 *head, const pt_vec3 *tail)
{
    pt_rig_edit *edit = &job->edit;
    const int twin = pt_armature_edit_twin(job, joint);
    if (twin != PT_NO_BONE) {
        pt_rig_edit_set_ends(edit, twin,
                             head ? pt_symmetry_reflect(&job->sides, *head) : pt_rig_edit_head(edit, twin),
                             tail ? pt_symmetry_reflect(&job->sides, *tail) : pt_rig_edit_tail(edit, twin));
    }
    pt_rig_edit_set_ends(edit, joint, head ? *head : pt_rig_edit_head(edit, joint),
                         tail ? *tail : pt_rig_edit_tail(edit, joint));
}

static void twist(pt_armature_edit *job, int joint, float angle)
{
    pt_rig_edit_twist(&job->edit, joint, angle);
    if (pt_armature_edit_twin(job, joint) != PT_NO_BONE) {
        pt_rig_edit_twist(&job->edit, pt_armature_edit_twin(job, joint), -angle);
    }
}

/* From where the bones were, so that an end that two of them share moves once. */
static pt_status move_selected(pt_armature_edit *job, const void *value)
{
    const pt_vec3 offset = pt_affine_direction(&job->into_armature, *(const pt_vec3 *)value);
    const pt_grip grip = job->call->editor->grip;
    for (int i = 0; i < pt_count(job->selection); i++) {
        const int joint = job->selection[i];
        const pt_affine matrix = pt_armature_rest_of(job->edit.before, joint);
        const pt_vec3 head = pt_vec3_add(matrix.origin, offset);
        const pt_vec3 tail =
            pt_vec3_add(pt_affine_point(&matrix, job->edit.before->bones[joint].tail), offset);
        set_ends(job, joint, grip == PT_GRIP_TAIL ? NULL : &head, grip == PT_GRIP_HEAD ? NULL : &tail);
    }
    return PT_OK;
}

pt_status pt_bones_move(const pt_call *call, pt_vec3 offset)
{
    return pt_call_rig_with(call, move_selected, &offset);
}

static pt_vec3 turn_about(const pt_armature_edit *job, pt_vec3 centre, pt_quat turn, pt_vec3 point)
{
    return pt_affine_point(&job->into_armature,
                           pt_vec3_add(centre, pt_quat_rotate(turn, pt_vec3_sub(point, centre))));
}

/* About the head of the highest of them. */
static pt_status turn_selected(pt_armature_edit *job, const void *value)
{
    const pt_quat turn = *(const pt_quat *)value;
    int top = job->call->editor->joint;
    for (int i = 0; i < pt_count(job->selection); i++) {
        top = pt_min(job->selection[i], top);
    }
    const pt_vec3 centre = job->rest.world[top].origin;
    for (int i = 0; i < pt_count(job->selection); i++) {
        const int joint = job->selection[i];
        const pt_vec3 head = turn_about(job, centre, turn, job->rest.world[joint].origin);
        const pt_vec3 tail = turn_about(job, centre, turn, pt_skeleton_tail(&job->rest, joint));
        set_ends(job, joint, joint == top ? NULL : &head, &tail);
    }
    return PT_OK;
}

pt_status pt_bones_turn(const pt_call *call, pt_quat turn)
{
    return pt_call_rig_with(call, turn_selected, &turn);
}

static pt_status twist_selected(pt_armature_edit *job, const void *value)
{
    for (int i = 0; i < pt_count(job->selection); i++) {
        const int joint = job->selection[i];
        if (!job->edit.bones[joint].moved) {
            twist(job, joint, *(const float *)value);
        }
    }
    return PT_OK;
}

pt_status pt_bones_twist(const pt_call *call, float angle)
{
    return pt_call_rig_with(call, twist_selected, &angle);
}

static pt_status place_end(pt_armature_edit *job, const void *value)
{
    const bool is_head = *(const pt_grip *)value == PT_GRIP_HEAD;
    int joint = PT_NO_BONE;
    if (!pt_call_joint(job->call, pt_call_text(job->call, 0), &joint)) {
        return job->call->error->status;
    }
    pt_vec3 point = is_head ? job->rest.world[joint].origin : pt_skeleton_tail(&job->rest, joint);
    if ((job->call->count > 1 && !pt_call_point(job->call, 1, &job->rest, &point)) ||
        !pt_call_axis_options(job->call, &point)) {
        return job->call->error->status;
    }
    point = pt_affine_point(&job->into_armature, point);
    job->call->undo->is_repeatable = true;
    set_ends(job, joint, is_head ? &point : NULL, is_head ? NULL : &point);
    return PT_OK;
}

static pt_status set_roll(pt_armature_edit *job)
{
    int joint = PT_NO_BONE;
    double degrees = 0;
    if (!pt_call_joint(job->call, pt_call_text(job->call, 0), &joint) ||
        !pt_call_number(job->call, pt_call_text(job->call, 1), &degrees)) {
        return job->call->error->status;
    }
    job->call->undo->is_repeatable = true;
    twist(job, joint, (float)pt_radians(fmod(degrees, 360)) - pt_rig_edit_roll(&job->edit, joint));
    return PT_OK;
}

static pt_status run_head(const pt_call *call)
{
    return pt_call_rig_with(call, place_end, &(pt_grip){PT_GRIP_HEAD});
}

static pt_status run_tail(const pt_call *call)
{
    return pt_call_rig_with(call, place_end, &(pt_grip){PT_GRIP_TAIL});
}

static pt_status run_roll(const pt_call *call)
{
    return pt_call_rig(call, set_roll);
}

const pt_command pt_rest_commands[] = {
    {"bone head", "JOINT [X Y Z] [from=JOINT] " PT_AXIS_USAGE,
     "Put a bone's head there at rest. The mesh stays where it is.", run_head},
    {"bone tail", "JOINT [X Y Z] [from=JOINT] " PT_AXIS_USAGE,
     "Put a bone's tail there at rest, with the heads that are connected to it.", run_tail},
    {"bone roll", "JOINT DEGREES", "Set how a bone's axes are turned about its length.", run_roll},
    {0},
};
