#include "rig/anatomy/anatomy.h"

#include "rig/anatomy/limbs.h"
#include "rig/anatomy/spine.h"
#include "rig/limb.h"

static const float RISING_SINE = 0.7F;

/* The most that a loose foot reaches, as a fraction of its distance from the root. */
static const float LOOSE_FOOT_REACH = 0.25F;

/* Whether the root only marks the body's place, as opposed to being its hips or its head. */
static bool has_marker_root(const pt_body_tree *tree)
{
    const int root = tree->armature->root;
    if (root == PT_NO_BONE || tree->nodes[root].main_child == PT_NO_BONE) {
        return false;
    }
    const int hips = tree->nodes[root].main_child;
    const float rise = pt_body_tree_position(tree, hips).y - pt_body_tree_position(tree, root).y;
    return (tree->nodes[root].name & PT_NAMED_ROOT) || rise > RISING_SINE * tree->nodes[hips].length;
}

/* A foot that hangs from the root, because it was the target of a leg's IK in the program that made the rig.
 */
static bool is_loose_foot(const pt_body_tree *tree, int joint)
{
    const pt_body_node *node = &tree->nodes[joint];
    return node->parent == tree->armature->root && node->is_lateral && !node->is_ornament &&
           node->reach < LOOSE_FOOT_REACH * node->length && pt_body_tree_is_low(tree, joint);
}

static void mark_floating_joints(const pt_body_tree *tree)
{
    const bool has_marker = has_marker_root(tree);
    for (int joint = 0; joint < tree->count; joint++) {
        const pt_bone *bone = &tree->armature->bones[joint];
        const bool stays = has_marker || tree->is_humanoid || bone->use == PT_USE_CONTROL;
        if ((bone->limb_part == PT_LIMB_FLOATING && stays) ||
            (has_marker && !tree->is_humanoid && is_loose_foot(tree, joint))) {
            tree->nodes[joint].part = PT_LIMB_FLOATING;
        }
    }
}

static bool is_middle(pt_limb_part part)
{
    return part == PT_LIMB_ELBOW || part == PT_LIMB_KNEE;
}

static bool is_in_mapped_limb(const pt_body_tree *tree, const pt_bone *bone)
{
    if (bone->role == PT_ROLE_NONE) {
        const pt_limb_part above =
            bone->parent_joint == PT_NO_BONE ? PT_LIMB_NONE : tree->nodes[bone->parent_joint].part;
        return above == PT_LIMB_TOP || above == PT_LIMB_SEGMENT || is_middle(above);
    }
    const pt_role left = pt_role_on(bone->role, PT_LEFT);
    return (left >= PT_ROLE_UPPER_ARM && left <= PT_ROLE_HAND) ||
           (left >= PT_ROLE_UPPER_LEG && left <= PT_ROLE_FOOT);
}

/* A humanoid's map has marked its own limbs. */
static void keep_mapped_parts(const pt_body_tree *tree)
{
    for (int joint = 0; joint < tree->count; joint++) {
        const pt_bone *bone = &tree->armature->bones[joint];
        if (bone->role == PT_ROLE_HEAD) {
            tree->nodes[joint].part = PT_LIMB_HEAD;
        } else if (tree->nodes[joint].is_mapped && is_in_mapped_limb(tree, bone)) {
            tree->nodes[joint].part = bone->limb_part;
        }
    }
}

/* An elbow's or a knee's axes depend on its part. */
static void store_parts(const pt_body_tree *tree, pt_bone *bones)
{
    for (int joint = 0; joint < tree->count; joint++) {
        const pt_body_node *node = &tree->nodes[joint];
        pt_bone *bone = &bones[joint];
        const bool was_middle = is_middle(bone->limb_part);
        bone->limb_part = node->part;
        bone->is_fork |= node->has_limb_child && !node->is_mapped;
        if (node->is_mapped || (!was_middle && node->part_child == PT_NO_BONE)) {
            continue;
        }
        pt_vec3 along = pt_affine_direction(&tree->world[joint], pt_quat_rotate(bone->axes, pt_vec3_axis(1)));
        if (node->part_child != PT_NO_BONE && tree->nodes[node->part_child].length > 0) {
            along = pt_vec3_sub(pt_body_tree_position(tree, node->part_child),
                                pt_body_tree_position(tree, joint));
        }
        bone->axes = pt_limb_joint_axes(bones, tree->world, joint, along);
    }
}

/* On a rig that is no creature: the ends of the branches outside its limbs. */
static bool mark_plain_tips(const pt_armature *armature, pt_bone *bones, pt_arena *arena)
{
    const int count = pt_count(bones);
    bool *goes_on = pt_arena_allocate_zeroed(arena, count, sizeof *goes_on);
    bool *is_in_limb = pt_arena_allocate_zeroed(arena, count, sizeof *is_in_limb);
    if (!goes_on || !is_in_limb) {
        return false;
    }
    for (int joint = 0; joint < count; joint++) {
        const int parent = bones[joint].parent_joint;
        const pt_limb_part part = bones[joint].limb_part;
        is_in_limb[joint] = (part != PT_LIMB_NONE && part != PT_LIMB_FLOATING) ||
                            (parent != PT_NO_BONE && is_in_limb[parent]);
    }
    for (int joint = count - 1; joint >= 0; joint--) {
        pt_bone *bone = &bones[joint];
        if (!bone->is_joint || pt_joint_is_detail(armature, joint)) {
            continue;
        }
        if (!goes_on[joint] && !is_in_limb[joint] && bone->limb_part == PT_LIMB_NONE) {
            bone->limb_part = PT_LIMB_TIP;
        }
        if (bone->parent_joint != PT_NO_BONE) {
            goes_on[bone->parent_joint] = true;
        }
    }
    return true;
}

static bool mark(const pt_armature *armature, pt_bone *bones, bool is_humanoid, pt_arena *arena)
{
    pt_body_tree tree;
    if (!pt_body_tree_init(&tree, armature, is_humanoid, arena)) {
        return false;
    }
    mark_floating_joints(&tree);
    if (is_humanoid) {
        keep_mapped_parts(&tree);
    }
    const int limbs = pt_anatomy_mark_limbs(&tree, arena);
    if (limbs < 0) {
        return false;
    }
    const bool has_limbs = limbs >= 2;
    const int heads = is_humanoid ? 1 : pt_anatomy_mark_heads(&tree, has_limbs);
    const int tails = pt_anatomy_mark_tails(&tree, has_limbs);
    if (!has_limbs && heads + tails == 0) {
        return mark_plain_tips(armature, bones, arena);
    }
    store_parts(&tree, bones);
    return true;
}

bool pt_anatomy_mark(pt_armature *armature, bool is_humanoid)
{
    pt_arena arena = {0};
    pt_bone *bones = pt_armature_edit_bones(armature);
    const bool good = bones && mark(armature, bones, is_humanoid, &arena);
    pt_arena_release(&arena);
    return good;
}
