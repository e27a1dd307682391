#include "rig/body_regions.h"

/* A bone with all that is below it. */
typedef struct body_branch {
    int joint_count;
    bool has_role;
    bool has_trunk; /* it holds the root, or a fork that limbs start from */
} body_branch;

static pt_body_region part_of_role(pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (left < PT_ROLE_SHOULDER) {
        return (pt_body_region){.kind = left < PT_ROLE_NECK ? PT_REGION_TRUNK : PT_REGION_HEAD};
    }
    const pt_body_region_kind upper = left < PT_ROLE_HAND ? PT_REGION_ARM : PT_REGION_HAND;
    return (pt_body_region){.kind = left < PT_ROLE_UPPER_LEG ? upper : PT_REGION_LEG,
                            .side = pt_role_side(role)};
}

static void measure_branches(const pt_armature *armature, body_branch *branches)
{
    for (int index = pt_count(armature->bones) - 1; index >= 0; index--) {
        const pt_bone *bone = &armature->bones[index];
        body_branch *own = &branches[index];
        own->joint_count += bone->is_joint;
        own->has_role |= bone->role != PT_ROLE_NONE;
        own->has_trunk |= bone->is_fork || index == armature->root;
        if (bone->parent != PT_NO_BONE) {
            branches[bone->parent].joint_count += own->joint_count;
            branches[bone->parent].has_role |= own->has_role;
            branches[bone->parent].has_trunk |= own->has_trunk;
        }
    }
}

pt_body_region *pt_body_regions(const pt_armature *armature, pt_arena *arena)
{
    const int count = pt_count(armature->bones);
    pt_body_region *parts = pt_arena_allocate_zeroed(arena, count, sizeof *parts);
    body_branch *branches = pt_arena_allocate_zeroed(arena, count, sizeof *branches);
    if (!parts || !branches) {
        return NULL;
    }
    measure_branches(armature, branches);
    for (int index = 0; index < count; index++) {
        const pt_bone *bone = &armature->bones[index];
        const body_branch *branch = &branches[index];
        const pt_body_region above = bone->parent == PT_NO_BONE ? (pt_body_region){0} : parts[bone->parent];
        const bool starts_limb = bone->is_joint && above.kind == PT_REGION_TRUNK && branch->joint_count > 1 &&
                                 !branch->has_role && !branch->has_trunk;
        if (bone->role != PT_ROLE_NONE) {
            parts[index] = part_of_role(bone->role);
        } else {
            parts[index] = starts_limb ? (pt_body_region){.kind = PT_REGION_LIMB, .top = index} : above;
        }
    }
    return parts;
}
