/* A limb is a long branch on one side of the body. Its chain leaves out the girdle above it and the digits
 * below it. */
#include "rig/anatomy/limbs.h"

/* The least lengths of a branch that has no limb's name. */
static const float MIN_LIMB = 0.12F;          /* of the body's size */
static const float MIN_HUMANOID_LIMB = 0.25F; /* of the body's size */
static const float MIN_AMONG_LIMBS = 0.35F;   /* of the longest branch on a side */
static const float MIN_IF_RISING = 0.7F;      /* the same, for a branch that rises like an ear or a horn */

/* Fractions of a limb's length. */
static const float MAX_GIRDLE = 0.3F; /* within which several limbs may share their joints */
static const float MIN_SHARING_LIMB = 0.6F;
static const float MAX_FOOT = 0.4F;
static const float MAX_NAMED_FOOT = 0.6F;
static const float FOOT_HEIGHT = 0.22F; /* of the leg's height */

/* Fractions of a limb's longest bone. */
static const float NO_BONE = 0.02F;
static const float SHORT_BONE = 0.3F;
static const float CROSSWISE_BONE = 0.6F;
static const float FOOT_BONE = 0.75F;

static const float CROSSWISE_COSINE = 0.35F;

typedef struct limb_joint {
    bool starts_limb;
    bool is_shared;    /* another limb branches off below it */
    float depth;       /* from the trunk, along the bones */
    float limb_length; /* 0 if the joint is in no limb */
} limb_joint;

/* The greatest reach among the branches that leave the trunk for a side. */
typedef struct longest_branches {
    float any, wing;
} longest_branches;

/* The joints from where a limb leaves the trunk or another limb, to its tip. */
typedef struct limb_path {
    const pt_body_tree *tree;
    const int *joints;
    int count;
    unsigned names;
    float longest_bone;
} limb_path;

static const pt_body_node *node_at(const limb_path *path, int index)
{
    return &path->tree->nodes[path->joints[index]];
}

static pt_vec3 position_at(const limb_path *path, int index)
{
    return pt_body_tree_position(path->tree, path->joints[index]);
}

static limb_path follow_limb(const pt_body_tree *tree, int base)
{
    limb_path path = {.tree = tree, .joints = tree->path};
    for (int joint = base; joint != PT_NO_BONE; joint = tree->nodes[joint].main_child) {
        tree->path[path.count++] = joint;
        path.names |= tree->nodes[joint].name;
        path.longest_bone = pt_maxf(path.longest_bone, joint == base ? 0 : tree->nodes[joint].length);
    }
    return path;
}

static bool may_start_limb(const pt_body_tree *tree, int joint)
{
    const pt_body_node *node = &tree->nodes[joint];
    return node->is_lateral && !node->is_ornament && node->part == PT_LIMB_NONE &&
           !(node->name & (PT_NAMED_DIGIT | PT_NAMED_TWIST | PT_NAMED_TAIL));
}

static bool leaves_the_trunk(const pt_body_tree *tree, int joint)
{
    return may_start_limb(tree, joint) && !tree->nodes[tree->nodes[joint].parent].is_lateral;
}

/* `longest` is the greatest reach of any branch on a side. */
static bool is_shaped_like_limb(const pt_body_tree *tree, int base, float longest)
{
    const pt_body_node *node = &tree->nodes[base];
    const float length = pt_body_tree_span(tree, base);
    const pt_vec3 extent =
        pt_vec3_sub(pt_body_tree_position(tree, node->tip), pt_body_tree_position(tree, node->parent));
    if (tree->is_humanoid) {
        return node->depth_below >= 2 && length >= MIN_HUMANOID_LIMB * tree->size &&
               fabsf(extent.x) > fabsf(extent.y);
    }
    const float fraction = extent.y > fabsf(extent.x) ? MIN_IF_RISING : MIN_AMONG_LIMBS;
    return (node->depth_below > 0 || longest == 0) && length >= MIN_LIMB * tree->size &&
           length >= fraction * longest;
}

static bool is_limb(const pt_body_tree *tree, int base, const longest_branches *longest)
{
    const pt_body_node *node = &tree->nodes[base];
    const unsigned names = follow_limb(tree, base).names;
    if (names & PT_NAMED_WING) {
        return node->reach >= MIN_AMONG_LIMBS * longest->wing;
    }
    if (names & PT_NAMED_ANY_LIMB) {
        return !tree->is_humanoid || node->depth_below >= 2;
    }
    return !((names | node->names_above) & PT_NAMED_TAIL) && !pt_body_tree_is_on_head(tree, base) &&
           is_shaped_like_limb(tree, base, longest->any);
}

/* Whether a side branch of a limb is a limb too, as where a spider's legs share one bone. */
static bool shares_a_girdle(const pt_body_tree *tree, const limb_joint *joints, int joint)
{
    const pt_body_node *node = &tree->nodes[joint];
    const limb_joint *parent = &joints[node->parent];
    return parent->limb_length > 0 && node->depth_below >= 2 &&
           parent->depth < MAX_GIRDLE * parent->limb_length &&
           parent->depth + pt_body_tree_span(tree, joint) >= MIN_SHARING_LIMB * parent->limb_length;
}

static longest_branches find_longest_branches(const pt_body_tree *tree)
{
    longest_branches longest = {0, 0};
    for (int joint = 0; joint < tree->count; joint++) {
        const pt_body_node *node = &tree->nodes[joint];
        if (leaves_the_trunk(tree, joint)) {
            longest.any = pt_maxf(longest.any, node->reach);
            longest.wing = pt_maxf(longest.wing, node->names_below & PT_NAMED_WING ? node->reach : 0);
        }
    }
    return longest;
}

static void find_limb_bases(const pt_body_tree *tree, limb_joint *joints)
{
    const longest_branches longest = find_longest_branches(tree);
    for (int joint = 0; joint < tree->count; joint++) {
        const pt_body_node *node = &tree->nodes[joint];
        if (!node->is_lateral) {
            continue;
        }
        limb_joint *own = &joints[joint];
        limb_joint *parent = &joints[node->parent];
        own->depth = parent->depth + node->length;
        if (leaves_the_trunk(tree, joint)) {
            own->starts_limb = is_limb(tree, joint, &longest);
        } else if (tree->nodes[node->parent].main_child == joint) {
            own->limb_length = parent->limb_length;
        } else if (may_start_limb(tree, joint) && shares_a_girdle(tree, joints, joint)) {
            own->starts_limb = true;
            parent->is_shared = true;
        }
        own->limb_length = own->starts_limb ? own->depth + node->reach : own->limb_length;
    }
}

/* Whether the bone that starts at this index only joins the limb to the trunk. */
static bool is_girdle(const limb_path *path, int index)
{
    const unsigned name = node_at(path, index)->name;
    const pt_body_node *next = node_at(path, index + 1);
    if (next->length < NO_BONE * path->longest_bone) {
        return true;
    }
    if ((name & PT_NAMED_UPPER_LIMB) || (next->name & PT_NAMED_LOWER_LIMB)) {
        return false;
    }
    const pt_vec3 bone = pt_vec3_sub(position_at(path, index + 1), position_at(path, index));
    const pt_vec3 onward = pt_vec3_sub(position_at(path, path->count - 1), position_at(path, index + 1));
    const bool is_crosswise =
        pt_vec3_dot(pt_vec3_normalize(bone), pt_vec3_normalize(onward)) < CROSSWISE_COSINE;
    return (name & PT_NAMED_GIRDLE) ||
           next->length < (is_crosswise ? CROSSWISE_BONE : SHORT_BONE) * path->longest_bone;
}

/* The index of the shoulder or hip. */
static int find_top(const limb_path *path, const limb_joint *joints)
{
    int top = 0;
    for (int index = 0; index < path->count - 1; index++) {
        top = joints[path->joints[index]].is_shared ? index + 1 : top;
    }
    while (top + 3 < path->count && is_girdle(path, top)) {
        top++;
    }
    return top;
}

/* The height below which a leg's joints belong to its foot. */
static float foot_height(const limb_path *path, int top)
{
    pt_box box = PT_BOX_EMPTY;
    for (int index = top; index < path->count; index++) {
        pt_box_include(&box, position_at(path, index));
    }
    const float height = pt_maxf(box.high.y - box.low.y, 0.5F * node_at(path, top)->reach);
    return box.low.y + FOOT_HEIGHT * height;
}

/* Whether a joint has only digits or short bones beyond it. A "foot" that is high on a leg of two bones is a
 * hock. */
static bool ends_the_limb(const limb_path *path, int top, int index, float max_height)
{
    const pt_body_node *node = node_at(path, index);
    const bool is_named = node->name & PT_NAMED_LIMB_END;
    const bool precedes_named = !is_named && (node_at(path, index + 1)->name & PT_NAMED_LIMB_END);
    if (node->reach > (is_named ? MAX_NAMED_FOOT : MAX_FOOT) * node_at(path, top)->reach || precedes_named ||
        (node->name & (PT_NAMED_TWIST | PT_NAMED_LOWER_LIMB))) {
        return false;
    }
    const bool has_digits = node->child_count > 1 && (node->names_below & PT_NAMED_DIGIT);
    const bool precedes_digit =
        is_named && index > top + 2 && (node_at(path, index + 1)->name & PT_NAMED_DIGIT);
    const bool may_be_end =
        max_height < INFINITY || index == top + 2; /* a longer limb in the air is a wing */
    const bool is_short =
        is_named || (may_be_end && node_at(path, index + 1)->length < FOOT_BONE * path->longest_bone);
    return has_digits || precedes_digit || (is_short && position_at(path, index).y <= max_height);
}

/* The index of the wrist or ankle. */
static int find_end(const limb_path *path, int top, bool is_leg)
{
    const float max_height = is_leg ? foot_height(path, top) : INFINITY;
    for (int index = top + 2; index < path->count - 1; index++) {
        if (ends_the_limb(path, top, index, max_height)) {
            return index;
        }
    }
    return path->count - 1;
}

/* Twist bones do not bend, and two joints in one place bend as one. */
static void mark_rigid_joints(const limb_path *path, int top, int end)
{
    for (int index = top + 1; index < end; index++) {
        const pt_body_node *node = node_at(path, index);
        if ((node->name & PT_NAMED_TWIST) || node->length < NO_BONE * path->longest_bone) {
            path->tree->nodes[path->joints[index]].part = PT_LIMB_SEGMENT;
        }
    }
}

static void mark_limb(const pt_body_tree *tree, const limb_joint *joints, int base)
{
    const limb_path path = follow_limb(tree, base);
    const bool is_wing = path.names & PT_NAMED_WING;
    const bool is_leg = !is_wing && pt_body_tree_is_low(tree, tree->nodes[base].tip);
    const int top = find_top(&path, joints);
    const int end = is_wing ? path.count - 1 : find_end(&path, top, is_leg);
    const int count = end - top + 1;
    if (count < 3) {
        pt_body_tree_mark(tree, path.joints + top, count, PT_LIMB_NONE, PT_LIMB_TIP);
    } else if (is_leg) {
        pt_body_tree_mark(tree, path.joints + top, count, PT_LIMB_KNEE, PT_LIMB_FOOT);
    } else {
        const pt_limb_part inner = count > (is_wing ? 3 : 4) ? PT_LIMB_CURVE : PT_LIMB_ELBOW;
        pt_body_tree_mark(tree, path.joints + top, count, inner, PT_LIMB_HAND);
    }
    mark_rigid_joints(&path, top, end);
    tree->nodes[tree->nodes[base].parent].has_limb_child = true;
    for (int above = base; above != PT_NO_BONE; above = tree->nodes[above].parent) {
        tree->nodes[above].carries_limb |= !is_wing;
        tree->nodes[above].carries_wing |= is_wing;
    }
}

int pt_anatomy_mark_limbs(const pt_body_tree *tree, pt_arena *arena)
{
    limb_joint *joints = pt_arena_allocate_zeroed(arena, tree->count, sizeof *joints);
    if (!joints) {
        return -1;
    }
    find_limb_bases(tree, joints);
    int count = 0;
    for (int joint = 0; joint < tree->count; joint++) {
        if (joints[joint].starts_limb) {
            mark_limb(tree, joints, joint);
            count++;
        }
    }
    return count;
}
