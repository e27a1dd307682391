#include "humanoid/natural/posture.h"

#include "humanoid/natural/forearm_twist.h"
#include "humanoid/natural/limb_swivel.h"
#include "humanoid/natural/trunk_posture.h"

static pt_role role_of(const pt_skeleton *skeleton, const pt_ik_goal *goal)
{
    return skeleton->armature->bones[goal->joint].role;
}

static void prepare(const void *humanoid, pt_skeleton *skeleton, pt_ik_rig rig, pt_ik_goal *goal)
{
    const pt_posture_edit edit = {humanoid, skeleton, rig, goal, 1, skeleton->locals};
    const pt_role role = role_of(skeleton, goal);
    if (!goal->target.has_position) {
        return;
    }
    if (pt_role_on(role, PT_LEFT) == PT_ROLE_HAND) {
        pt_posture_lead_with_collarbone(&edit, goal, pt_role_side(role));
    } else if (role == PT_ROLE_HEAD && pt_posture_curve_spine(&edit, goal)) {
        goal->limb_first = false;
    }
}

/* The joints outside a goal's chain. A goal in the spine itself bends that on purpose, so the head goes
 * along. */
static void finish_other_joints(const pt_posture_edit *edit, const pt_ik_goal *goal)
{
    const pt_role role = role_of(edit->skeleton, goal);
    if (pt_role_on(role, PT_LEFT) == PT_ROLE_HAND && goal->target.has_rotation) {
        pt_posture_spread_twist(edit, pt_role_side(role));
    }
    if (goal->target.has_position && (role == PT_ROLE_HEAD || pt_role_has_side(role))) {
        pt_posture_level_head(edit, goal);
    }
}

static void finish(const void *humanoid, pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goals,
                   int goal_count, const pt_transform *start)
{
    const pt_posture_edit edit = {humanoid, skeleton, rig, goals, goal_count, start};
    for (int i = 0; i < goal_count; i++) {
        for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
            pt_posture_swivel_limb(&edit, &goals[i], pt_role_on(PT_ROLE_UPPER_ARM, side));
            pt_posture_swivel_limb(&edit, &goals[i], pt_role_on(PT_ROLE_UPPER_LEG, side));
        }

        /* A chain that is given as a number rotates those joints and no others. */
        if (!goals[i].bends_segments) {
            finish_other_joints(&edit, &goals[i]);
        }
    }
}

bool pt_human_posture_create(const pt_armature *armature, pt_arena *arena, const pt_ik_posture **posture)
{
    *posture = NULL;
    if (pt_armature_find_role(armature, PT_ROLE_HIPS) == PT_NO_BONE) {
        return true;
    }
    pt_humanoid *humanoid = pt_arena_allocate(arena, 1, sizeof *humanoid);
    pt_ik_posture *created = pt_arena_allocate(arena, 1, sizeof *created);
    if (!humanoid || !created) {
        return false;
    }

    /* A mesh matters only to the feet and the root, which a posture does not use. */
    pt_error error;
    const pt_status status = pt_humanoid_create(humanoid, armature, false, arena, &error);
    if (status == PT_OK) {
        *created = (pt_ik_posture){humanoid, prepare, finish};
        *posture = created;
    }
    return status == PT_OK || status == PT_BAD_INPUT;
}
