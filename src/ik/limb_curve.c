#include "ik/limb_curve.h"

/* Radians. A limb that has to turn further curls no more, and leaves the rest to the solver. */
static const float MAX_CHORD_ANGLE = 1.5F;

/* Two bones have a closed form, which keeps to the side that they are bent to. */
enum { MIN_JOINTS = 3 };

/* The number of joints that bend, up to and including the limb's top; 0 if the goal's chain is no curve. */
static int count_joints(const pt_armature *armature, pt_ik_rig rig, const pt_ik_goal *goal)
{
    const pt_bone *bones = armature->bones;
    const pt_limb_part end = bones[goal->joint].limb_part;
    if (end != PT_LIMB_TIP && end != PT_LIMB_HEAD && end != PT_LIMB_HAND) {
        return 0;
    }
    int joint = bones[goal->joint].parent_joint;
    for (int count = 1; count <= goal->chain && joint != PT_NO_BONE && pt_ik_rig_is_free(rig, joint);
         count++) {
        if (bones[joint].limb_part != PT_LIMB_CURVE) {
            return bones[joint].limb_part == PT_LIMB_TOP && count >= MIN_JOINTS ? count : 0;
        }
        joint = bones[joint].parent_joint;
    }
    return 0;
}

void pt_limb_curve_toward_goal(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_request *request)
{
    const pt_armature *armature = skeleton->armature;
    const pt_ik_goal *goal = &request->goals[0];
    const bool applies =
        request->solver == PT_SOLVER_AUTO && request->goal_count == 1 && goal->target.has_position;
    const int count = applies ? count_joints(armature, rig, goal) : 0;
    if (count == 0 || pt_ik_measure(skeleton, goal).reached) {
        return;
    }
    const pt_vec3 top = skeleton->world[pt_joint_ancestor(armature, goal->joint, count)].origin;
    const pt_vec3 turn = pt_quat_to_rotation_vector(pt_quat_from_to(
        pt_vec3_sub(skeleton->world[goal->joint].origin, top), pt_vec3_sub(goal->target.position, top)));

    /* An even bend turns the chord by the mean of the bones' turns. */
    const float angle = 2 * pt_minf(pt_vec3_length(turn), MAX_CHORD_ANGLE) / (float)(count + 1);
    const pt_quat bend = pt_quat_from_axis_angle(pt_vec3_normalize(turn), (double)angle);
    int joint = goal->joint;
    for (int step = 0; step < count; step++) {
        joint = armature->bones[joint].parent_joint;
        pt_skeleton_rotate(skeleton, joint, bend);
    }
    pt_skeleton_update(skeleton);
}
