/* A union-find structure: while groups are being joined, each bone of a group points at an earlier bone of
 * that group, or at itself. */
#include "ik/chain_groups.h"

#include "ik/pins.h"
#include "rig/limb.h"

pt_ik_goal pt_constraint_goal(const pt_armature *armature, int joint, const pt_constraint *constraint)
{
    return (pt_ik_goal){
        .joint = joint,
        .chain = pt_min(constraint->chain, pt_chain_longest(armature, joint)),
        .target = {.has_position = true, .has_rotation = constraint->matches_rotation},
        .pole.given = pt_bone_reference_is_given(&constraint->pole),
    };
}

int pt_goal_lowest_bone(const pt_armature *armature, const pt_ik_goal *goal)
{
    return goal->chain == 0 || goal->target.has_rotation ? goal->joint : armature->bones[goal->joint].parent;
}

static int find_first(int *groups, int bone)
{
    groups[bone] = groups[bone] == PT_NO_BONE ? bone : groups[bone];
    while (groups[bone] != bone) {
        groups[bone] = groups[groups[bone]];
        bone = groups[bone];
    }
    return bone;
}

static void join(int *groups, int a, int b)
{
    const int first = find_first(groups, a);
    const int second = find_first(groups, b);
    groups[pt_max(first, second)] = pt_min(first, second);
}

static void join_path(const pt_armature *armature, int *groups, int lowest, int top)
{
    for (int bone = lowest; bone >= top; bone = armature->bones[bone].parent) {
        join(groups, bone, lowest);
    }
}

/* Returns a bone of the group. */
static int join_chain(const pt_armature *armature, int *groups, const pt_ik_goal *goal, int chain)
{
    const int lowest = pt_goal_lowest_bone(armature, goal);
    join_path(armature, groups, lowest, pt_joint_ancestor(armature, goal->joint, chain));
    return lowest;
}

/* Adds the bones between two parts of one group, which could be evaluated neither before nor after the group.
 */
static void close_gaps(const pt_armature *armature, int *groups)
{
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        int above = groups[bone] == PT_NO_BONE ? PT_NO_BONE : armature->bones[bone].parent;
        while (above != PT_NO_BONE &&
               (groups[above] == PT_NO_BONE || find_first(groups, above) != find_first(groups, bone))) {
            above = armature->bones[above].parent;
        }
        if (above != PT_NO_BONE) {
            join_path(armature, groups, bone, above);
        }
    }
}

static void join_pins(const pt_armature *armature, pt_ik_rig rig, int *groups)
{
    int earlier = PT_NO_BONE;
    for (int joint = 0; joint < pt_count(rig.joints); joint++) {
        if (pt_ik_rig_target(rig, joint)->pin.has_position) {
            const pt_ik_goal goal = pt_pin_goal(armature, rig, joint);
            const int longest = rig.joints[joint].chain > 0 ? goal.chain : pt_chain_trunk(armature, joint);
            const int member = join_chain(armature, groups, &goal, longest);
            join(groups, member, earlier == PT_NO_BONE ? member : earlier);
            earlier = member;
        }
    }
}

int *pt_ik_find_groups(const pt_armature *armature, pt_ik_rig rig, pt_arena *arena)
{
    int *groups = pt_arena_allocate(arena, pt_count(rig.joints), sizeof *groups);
    if (!groups) {
        return NULL;
    }
    for (int bone = 0; bone < pt_count(rig.joints); bone++) {
        groups[bone] = PT_NO_BONE;
    }
    for (int joint = 0; joint < pt_count(rig.joints); joint++) {
        for (int i = 0; i < pt_count(rig.joints[joint].constraints); i++) {
            if (rig.joints[joint].constraints[i].kind == PT_IK) {
                const pt_ik_goal goal =
                    pt_constraint_goal(armature, joint, &rig.joints[joint].constraints[i]);
                join_chain(armature, groups, &goal, goal.chain);
            }
        }
    }
    join_pins(armature, rig, groups);
    close_gaps(armature, groups);
    for (int bone = 0; bone < pt_count(rig.joints); bone++) {
        groups[bone] = groups[bone] == PT_NO_BONE ? PT_NO_BONE : find_first(groups, bone);
    }
    return groups;
}

int pt_ik_group_of_pins(const pt_armature *armature, pt_ik_rig rig, const int *groups)
{
    for (int joint = 0; joint < pt_count(rig.joints); joint++) {
        if (pt_ik_rig_target(rig, joint)->pin.has_position) {
            const pt_ik_goal goal = pt_pin_goal(armature, rig, joint);
            return groups[pt_goal_lowest_bone(armature, &goal)];
        }
    }
    return PT_NO_BONE;
}
