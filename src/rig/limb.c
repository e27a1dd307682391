#include "rig/limb.h"

int pt_chain_body(const pt_armature *armature, int joint)
{
    if (armature->bones[joint].role == PT_ROLE_HIPS) {
        return 0;
    }

    /* Without a common root, each tree's top joint is its own. */
    int distance = pt_chain_longest(armature, joint);
    if (armature->root != PT_NO_BONE) {
        const bool below = pt_armature_is_above(armature, armature->root, joint);
        distance = below ? distance - pt_chain_longest(armature, armature->root) : 0;
    }
    return distance > 1 ? distance - 1 : distance;
}

int pt_chain_trunk(const pt_armature *armature, int joint)
{
    const int body = pt_chain_body(armature, joint);
    if (armature->bones[joint].limb_part == PT_LIMB_FLOATING) {
        return 0;
    }
    const int top = pt_joint_ancestor(armature, joint, body);
    return body > 1 && armature->bones[top].limb_part == PT_LIMB_FLOATING ? body - 1 : body;
}

int pt_chain_limb(const pt_armature *armature, int joint)
{
    const int longest = pt_chain_trunk(armature, joint);
    int count = 0;
    while (count < longest && armature->bones[joint].limb_part != PT_LIMB_TOP) {
        /* The one child of a wrist is still the hand, and no finger. */
        const bool is_hand = count == 0 && armature->bones[joint].connected;
        joint = armature->bones[joint].parent_joint;
        const pt_bone *above = &armature->bones[joint];
        const bool splits = above->limb_part == PT_LIMB_HEAD
                                ? above->is_fork || above->role == PT_ROLE_NONE
                                : above->is_fork && above->limb_part == PT_LIMB_NONE;
        if (splits || (above->limb_part == PT_LIMB_HAND && !is_hand) || above->limb_part == PT_LIMB_FOOT) {
            break;
        }
        count++;
    }
    return pt_max(count, pt_min(longest, 1));
}

static bool is_limb_end(const pt_bone *bone)
{
    return bone->limb_part == PT_LIMB_HAND || bone->limb_part == PT_LIMB_FOOT;
}

static bool ends_a_humanoid(const pt_bone *bone)
{
    return bone->role == PT_ROLE_HEAD || pt_role_on(bone->role, PT_LEFT) == PT_ROLE_TOES;
}

/* An unconnected tip under a fork is a whole limb of a very simple rig. */
bool pt_joint_is_detail(const pt_armature *armature, int joint)
{
    const pt_bone *bone = &armature->bones[joint];
    const int parent = bone->parent_joint;
    if (parent != PT_NO_BONE && bone->role == PT_ROLE_NONE && ends_a_humanoid(&armature->bones[parent])) {
        return true;
    }
    if (bone->limb_part != PT_LIMB_NONE || joint == armature->root) {
        return bone->limb_part == PT_LIMB_SEGMENT;
    }
    if (!bone->deforms || parent == PT_NO_BONE) {
        return !bone->deforms || (armature->root != PT_NO_BONE && bone->use != PT_USE_DEFORM);
    }
    for (int above = parent; above != PT_NO_BONE; above = armature->bones[above].parent_joint) {
        if (armature->bones[above].limb_part == PT_LIMB_HAND) {
            return true;
        }
    }
    if (bone->use == PT_USE_DEFORM) {
        return false;
    }
    const bool is_loose = bone->is_tip && !bone->connected && !armature->bones[parent].is_fork;
    return is_loose ||
           (armature->root != PT_NO_BONE && !pt_armature_is_above(armature, armature->root, joint));
}

/* Whether a joint is only a marker, with the real hips below it. */
static bool carries_floating_hips(const pt_bone *bones, int joint)
{
    for (int child = joint + 1; child < pt_count(bones); child++) {
        if (bones[child].parent_joint == joint && bones[child].limb_part == PT_LIMB_FLOATING &&
            bones[child].is_fork) {
            return true;
        }
    }
    return false;
}

bool pt_joint_is_handle(const pt_armature *armature, int joint)
{
    const pt_bone *bone = &armature->bones[joint];
    if (is_limb_end(bone) || bone->limb_part == PT_LIMB_HEAD || bone->limb_part == PT_LIMB_TIP) {
        return true;
    }
    if (bone->role != PT_ROLE_NONE) {
        return bone->role == PT_ROLE_HIPS;
    }
    if (bone->limb_part == PT_LIMB_FLOATING) {
        return bone->deforms || bone->use == PT_USE_CONTROL;
    }
    return joint == armature->root && !carries_floating_hips(armature->bones, joint);
}

static int rank_as_handle(const pt_armature *armature, int joint)
{
    const pt_bone *bone = &armature->bones[joint];
    if (is_limb_end(bone)) {
        return 5 + (bone->limb_part == PT_LIMB_HAND) + (bone->role == pt_role_mirrored(PT_ROLE_HAND));
    }
    const bool has_chain = bone->parent_joint != PT_NO_BONE && bone->parent_joint != armature->root;
    if (has_chain && (bone->limb_part == PT_LIMB_TIP || bone->limb_part == PT_LIMB_HEAD)) {
        return 4;
    }
    return bone->deforms ? 1 + bone->is_tip + has_chain : 0;
}

/* The right side, the front and the top win. */
static float score_as_handle(const pt_skeleton *skeleton, int joint)
{
    const pt_vec3 head = pt_quat_rotate(pt_quat_inverse(pt_armature_facing(skeleton->armature)),
                                        skeleton->world[joint].origin);
    return 0.25F * (head.y + head.z) - head.x;
}

int pt_limb_first_handle(const pt_skeleton *skeleton)
{
    int best = PT_NO_BONE;
    int best_rank = -1;
    float best_score = 0;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        const int rank = rank_as_handle(skeleton->armature, bone);
        if (!skeleton->armature->bones[bone].is_joint || rank < best_rank) {
            continue;
        }
        const float score = score_as_handle(skeleton, bone);
        if (rank > best_rank || score > best_score) {
            best = bone;
            best_rank = rank;
            best_score = score;
        }
    }
    return best;
}
