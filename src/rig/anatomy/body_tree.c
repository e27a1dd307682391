#include "rig/anatomy/body_tree.h"

#include "rig/skeleton.h"

enum { MAX_COMPARED_SIBLINGS = 64 };

static const float LOW_FRACTION = 0.2F;  /* of the body's height */
static const float OFF_CENTRE = 0.02F;   /* of the body's size: the least that a side's branch sticks out */
static const float ONE_SIDED = 3;        /* how much farther it sticks out to its own side */
static const float SIDEWAYS = 0.5F;      /* of its length: how far a branch with no twin must stick out */
static const float TWIN_LENGTH = 0.6F;   /* the least ratio of twins' lengths */
static const float TWIN_EXTENT = 0.4F;   /* the least ratio of how far they stick out */
static const float TWIN_DISTANCE = 0.7F; /* of their length: from one's tip to the other's mirror image */

static void find_mapped_joints(const pt_body_tree *tree)
{
    const pt_bone *bones = tree->armature->bones;
    for (int bone = tree->count - 1; bone >= 0; bone--) {
        tree->nodes[bone].is_mapped |= bones[bone].role != PT_ROLE_NONE;
        if (tree->nodes[bone].is_mapped && bones[bone].parent_joint != PT_NO_BONE) {
            tree->nodes[bones[bone].parent_joint].is_mapped = true;
        }
    }
}

static bool is_member(const pt_body_tree *tree, int joint)
{
    const pt_armature *armature = tree->armature;
    const pt_bone *bone = &armature->bones[joint];
    if (!bone->is_joint || bone->use == PT_USE_CONTROL) {
        return false;
    }
    if (bone->parent_joint == PT_NO_BONE || !tree->nodes[bone->parent_joint].is_member) {
        return joint == armature->root || (armature->root == PT_NO_BONE && bone->deforms);
    }
    const pt_bone *parent = &armature->bones[bone->parent_joint];
    return bone->deforms || (parent->deforms && parent->is_tip && bone->connected);
}

/* On a humanoid, only the trunk and the collarbones carry further limbs. */
static bool ends_the_trunk(pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    return left >= PT_ROLE_NECK && left != PT_ROLE_SHOULDER;
}

static void add_member(pt_body_tree *tree, int joint)
{
    const pt_bone *bone = &tree->armature->bones[joint];
    pt_body_node *node = &tree->nodes[joint];
    const pt_vec3 position = pt_body_tree_position(tree, joint);
    node->is_member = true;
    node->low_x = position.x;
    node->high_x = position.x;
    pt_box_include(&tree->bounds, position);
    if (bone->parent_joint != PT_NO_BONE && tree->nodes[bone->parent_joint].is_member) {
        const pt_body_node *parent = &tree->nodes[bone->parent_joint];
        node->parent = bone->parent_joint;
        node->length = pt_vec3_distance(position, pt_body_tree_position(tree, node->parent));
        node->is_ornament = parent->is_ornament;
        node->names_above = parent->names_above;
    }
    node->is_ornament |= tree->is_humanoid && ends_the_trunk(bone->role);
    node->name = node->is_mapped || node->is_ornament ? PT_NAMED_NOTHING : pt_part_name_parse(bone->name);
    node->names_below = node->name;
    node->names_above |= node->name;
}

/* A bone with an ornament's name, such as a rib cage, may still carry the limbs. */
static void add_to_parent(const pt_body_tree *tree, int joint)
{
    pt_body_node *node = &tree->nodes[joint];
    pt_body_node *parent = &tree->nodes[node->parent];
    node->is_ornament |= (node->name & PT_NAMED_TWIST) && node->main_child == PT_NO_BONE;
    node->is_ornament |= (node->name & PT_NAMED_ORNAMENT) &&
                         !(node->names_below & (PT_NAMED_ANY_LIMB | PT_NAMED_TAIL | PT_NAMED_HEAD));
    node->next_sibling = parent->first_child;
    parent->first_child = joint;
    parent->child_count++;
    if (node->is_ornament) {
        return;
    }
    parent->names_below |= node->names_below;
    parent->low_x = pt_minf(parent->low_x, node->low_x);
    parent->high_x = pt_maxf(parent->high_x, node->high_x);
    if (parent->main_child == PT_NO_BONE || pt_body_tree_span(tree, joint) >= parent->reach) {
        parent->main_child = joint;
        parent->tip = node->tip;
        parent->reach = pt_body_tree_span(tree, joint);
        parent->depth_below = node->depth_below + 1;
    }
}

/* How far a branch sticks out to the left of its parent, or negative to the right; 0 if it does both. */
static float one_sided_extent(const pt_body_tree *tree, int joint)
{
    const pt_body_node *node = &tree->nodes[joint];
    const float middle = pt_body_tree_position(tree, node->parent).x;
    const float left = node->high_x - middle;
    const float right = middle - node->low_x;
    if (left > pt_maxf(ONE_SIDED * right, OFF_CENTRE * tree->size)) {
        return left;
    }
    return right > pt_maxf(ONE_SIDED * left, OFF_CENTRE * tree->size) ? -right : 0;
}

static bool are_twins(const pt_body_tree *tree, int joint, int sibling)
{
    const float own = pt_body_tree_span(tree, joint);
    const float other = pt_body_tree_span(tree, sibling);
    pt_vec3 image = pt_body_tree_position(tree, tree->nodes[sibling].tip);
    image.x = 2 * pt_body_tree_position(tree, tree->nodes[joint].parent).x - image.x;
    const float extent = one_sided_extent(tree, joint);
    const float other_extent = one_sided_extent(tree, sibling);
    return extent * other_extent < 0 && fabsf(extent) > TWIN_EXTENT * fabsf(other_extent) &&
           pt_minf(own, other) > TWIN_LENGTH * pt_maxf(own, other) &&
           pt_vec3_distance(image, pt_body_tree_position(tree, tree->nodes[joint].tip)) < TWIN_DISTANCE * own;
}

static bool has_twin(const pt_body_tree *tree, int joint)
{
    int sibling = tree->nodes[tree->nodes[joint].parent].first_child;
    for (int tried = 0; sibling != PT_NO_BONE && tried < MAX_COMPARED_SIBLINGS; tried++) {
        if (are_twins(tree, joint, sibling)) {
            return true;
        }
        sibling = tree->nodes[sibling].next_sibling;
    }
    return false;
}

/* `sides` are those that any of the body's names have. */
static bool starts_a_side(const pt_body_tree *tree, int joint, unsigned sides)
{
    const pt_body_node *node = &tree->nodes[joint];
    const float extent = fabsf(one_sided_extent(tree, joint));
    const bool has_both_sides = (node->names_below & PT_NAMED_ANY_SIDE) == PT_NAMED_ANY_SIDE;
    if (node->is_mapped || (node->names_below & PT_NAMED_HEAD) || (has_both_sides && extent == 0)) {
        return false;
    }
    if ((node->name & PT_NAMED_ANY_SIDE) && sides == PT_NAMED_ANY_SIDE) {
        return true;
    }
    return extent > 0 && !has_both_sides && tree->nodes[node->parent].child_count > 1 &&
           (extent > SIDEWAYS * pt_body_tree_span(tree, joint) || has_twin(tree, joint));
}

static void spread_from_parents(const pt_body_tree *tree, unsigned sides)
{
    for (int joint = 0; joint < tree->count; joint++) {
        pt_body_node *node = &tree->nodes[joint];
        if (node->parent != PT_NO_BONE) {
            node->is_ornament |= tree->nodes[node->parent].is_ornament;
            node->is_lateral = tree->nodes[node->parent].is_lateral || starts_a_side(tree, joint, sides);
        }
    }
}

static void measure(pt_body_tree *tree)
{
    unsigned names = PT_NAMED_NOTHING;
    for (int joint = 0; joint < tree->count; joint++) {
        if (is_member(tree, joint)) {
            add_member(tree, joint);
            names |= tree->nodes[joint].name;
        }
    }
    tree->size = pt_box_longest_side(&tree->bounds);
    for (int joint = tree->count - 1; joint >= 0; joint--) {
        if (tree->nodes[joint].parent != PT_NO_BONE) {
            add_to_parent(tree, joint);
        }
    }
    spread_from_parents(tree, names & PT_NAMED_ANY_SIDE);
}

bool pt_body_tree_init(pt_body_tree *tree, const pt_armature *armature, bool is_humanoid, pt_arena *arena)
{
    const int count = pt_count(armature->bones);
    *tree = (pt_body_tree){.armature = armature,
                           .nodes = pt_arena_allocate(arena, count, sizeof *tree->nodes),
                           .count = count,
                           .is_humanoid = is_humanoid,
                           .bounds = PT_BOX_EMPTY,
                           .path = pt_arena_allocate(arena, count, sizeof *tree->path)};
    const pt_transform into_body = pt_armature_into_body(armature);
    pt_skeleton rest;
    if (!tree->nodes || !tree->path || !pt_skeleton_init(&rest, armature, &into_body, arena)) {
        return false;
    }
    pt_skeleton_update(&rest);
    tree->world = rest.world;
    for (int bone = 0; bone < count; bone++) {
        tree->nodes[bone] = (pt_body_node){.parent = PT_NO_BONE,
                                           .first_child = PT_NO_BONE,
                                           .next_sibling = PT_NO_BONE,
                                           .main_child = PT_NO_BONE,
                                           .tip = bone,
                                           .part_child = PT_NO_BONE};
    }
    if (is_humanoid) {
        find_mapped_joints(tree);
    }
    measure(tree);
    return true;
}

bool pt_body_tree_is_low(const pt_body_tree *tree, int joint)
{
    const float height = tree->bounds.high.y - tree->bounds.low.y;
    return pt_body_tree_position(tree, joint).y - tree->bounds.low.y <= LOW_FRACTION * height;
}

bool pt_body_tree_is_on_head(const pt_body_tree *tree, int joint)
{
    bool passed_head = false;
    for (int above = tree->nodes[joint].parent; above != PT_NO_BONE; above = tree->nodes[above].parent) {
        if (passed_head && tree->nodes[above].child_count > 1) {
            return true;
        }
        if (!passed_head && !(tree->nodes[above].names_above & PT_NAMED_HEAD)) {
            return false;
        }
        passed_head |= (tree->nodes[above].name & PT_NAMED_HEAD) != 0;
    }
    return false;
}

void pt_body_tree_mark(const pt_body_tree *tree, const int *path, int count, pt_limb_part inner,
                       pt_limb_part end)
{
    for (int i = 0; i < count - 1; i++) {
        tree->nodes[path[i]].part = i == 0 ? PT_LIMB_TOP : inner;
        tree->nodes[path[i]].part_child = path[i + 1];
    }
    tree->nodes[path[count - 1]].part = end;
}
