#include "rig/anatomy/spine.h"

/* Fractions of the body's size, for a branch that is not named as a tail. */
static const float MIN_TAIL = 0.1F;
static const float MIN_BEHIND = 0.04F;
static const float MIN_NOSE = 0.2F;

static const float MAX_HEAD = 0.6F;        /* of the length of the head and the neck */
static const float MIN_AMONG_TAILS = 0.6F; /* of the longest tail */

/* On a body with no limbs, and on a humanoid: the fraction of a tail's length that must lead backward. */
static const float MIN_BACKWARD = 0.55F;

/* The joints that it takes to tell a tail or a trunk from other branches, where little else does. */
enum { MIN_LONG_JOINTS = 4 };

/* The joints from a branch's base to its tip, in tree->path. */
typedef struct spine_path {
    int count;
    unsigned names;
    float length; /* from the base's parent */
    float behind; /* how far it gets behind the base's parent */
} spine_path;

/* A fish's tail carries fins, and is still a tail. */
static bool is_trunk(const pt_body_tree *tree, int joint)
{
    const pt_body_node *node = &tree->nodes[joint];
    return node->parent == PT_NO_BONE || node->is_mapped || node->part == PT_LIMB_FLOATING ||
           node->carries_limb || node->carries_head || (node->carries_wing && !(node->name & PT_NAMED_TAIL));
}

static bool leaves_the_trunk(const pt_body_tree *tree, int joint)
{
    const pt_body_node *node = &tree->nodes[joint];
    return node->is_member && !node->is_ornament && node->part == PT_LIMB_NONE && !is_trunk(tree, joint) &&
           is_trunk(tree, node->parent);
}

/* The child with the longest branch that stays on the joint's side of the body, or on its centre line. */
static int next_along_spine(const pt_body_tree *tree, int joint)
{
    int best = PT_NO_BONE;
    for (int child = tree->nodes[joint].first_child; child != PT_NO_BONE;
         child = tree->nodes[child].next_sibling) {
        const pt_body_node *node = &tree->nodes[child];
        const bool goes_on = node->is_lateral == tree->nodes[joint].is_lateral ||
                             ((node->name & PT_NAMED_TAIL) && !(node->name & PT_NAMED_ANY_SIDE));
        if (goes_on && !node->is_ornament && node->part == PT_LIMB_NONE &&
            (best == PT_NO_BONE || pt_body_tree_span(tree, child) > pt_body_tree_span(tree, best))) {
            best = child;
        }
    }
    return best;
}

static spine_path follow_spine(const pt_body_tree *tree, int base)
{
    const float start = pt_body_tree_position(tree, tree->nodes[base].parent).z;
    spine_path path = {0};
    for (int joint = base; joint != PT_NO_BONE; joint = next_along_spine(tree, joint)) {
        tree->path[path.count++] = joint;
        path.names |= tree->nodes[joint].name;
        path.length += tree->nodes[joint].length;
        path.behind = pt_maxf(path.behind, start - pt_body_tree_position(tree, joint).z);
    }
    return path;
}

/* The index of the first joint of tree->path with this name, if at least `least` have it; otherwise 0. */
static int first_named(const pt_body_tree *tree, int count, pt_part_name name, int least)
{
    int first = 0;
    int named = 0;
    for (int index = count - 1; index >= 0; index--) {
        if (tree->nodes[tree->path[index]].name & name) {
            first = index;
            named++;
        }
    }
    return named >= least ? first : 0;
}

static bool ends_a_neck(const pt_body_tree *tree, int joint)
{
    return is_trunk(tree, joint) || (tree->nodes[joint].names_below & PT_NAMED_TAIL);
}

static void mark_head(const pt_body_tree *tree, int head)
{
    int count = 1;
    for (int joint = head;
         tree->nodes[joint].parent != PT_NO_BONE && !ends_a_neck(tree, tree->nodes[joint].parent);
         joint = tree->nodes[joint].parent) {
        count++;
    }
    for (int index = count - 1, joint = head; index >= 0; index--, joint = tree->nodes[joint].parent) {
        tree->path[index] = joint;
    }
    const int top = first_named(tree, count, PT_NAMED_NECK, 2);
    if (tree->nodes[head].part == PT_LIMB_NONE) {
        pt_body_tree_mark(tree, tree->path + top, count - top, PT_LIMB_CURVE, PT_LIMB_HEAD);
    }
    for (int joint = head; joint != PT_NO_BONE; joint = tree->nodes[joint].parent) {
        tree->nodes[joint].carries_head = true;
    }
}

static bool is_named_head(const pt_body_tree *tree, int joint)
{
    const pt_body_node *node = &tree->nodes[joint];
    return (node->name & PT_NAMED_HEAD) && !node->is_ornament && !node->is_lateral &&
           (node->parent == PT_NO_BONE || !(tree->nodes[node->parent].names_above & PT_NAMED_HEAD));
}

/* On the branch in tree->path: the first fork, as of the jaw and the ears, or else the last bone. */
static int head_of_branch(const pt_body_tree *tree, const spine_path *path)
{
    int index = 0;
    while (index + 1 < path->count && tree->armature->bones[tree->path[index + 1]].deforms) {
        const pt_body_node *node = &tree->nodes[tree->path[index]];
        if (node->child_count > 1 && node->reach < MAX_HEAD * path->length) {
            break;
        }
        index++;
    }
    return tree->path[index];
}

/* The head of the branch that leads farthest forward and up; PT_NO_BONE if none does. */
static int find_unnamed_head(const pt_body_tree *tree)
{
    const pt_vec3 forward_and_up = {0, 0.5F, 1};
    int head = PT_NO_BONE;
    float farthest = -INFINITY;
    for (int base = 0; base < tree->count; base++) {
        if (!leaves_the_trunk(tree, base) || tree->nodes[base].is_lateral) {
            continue;
        }
        const spine_path path = follow_spine(tree, base);
        const float end =
            pt_vec3_dot(pt_body_tree_position(tree, tree->path[path.count - 1]), forward_and_up);
        const float start =
            pt_vec3_dot(pt_body_tree_position(tree, tree->nodes[base].parent), forward_and_up);
        if (!(path.names & (PT_NAMED_TAIL | PT_NAMED_GIRDLE)) && end >= start && end > farthest) {
            head = head_of_branch(tree, &path);
            farthest = end;
        }
    }
    return head;
}

int pt_anatomy_mark_heads(const pt_body_tree *tree, bool has_limbs)
{
    int count = 0;
    for (int joint = 0; joint < tree->count; joint++) {
        if (is_named_head(tree, joint)) {
            mark_head(tree, joint);
            count++;
        }
    }
    const int unnamed = count == 0 && has_limbs ? find_unnamed_head(tree) : PT_NO_BONE;
    if (unnamed != PT_NO_BONE) {
        mark_head(tree, unnamed);
        count++;
    }
    return count;
}

static bool is_long_nose(const pt_body_tree *tree, int base, const spine_path *path)
{
    return !tree->nodes[base].is_lateral && path->count >= MIN_LONG_JOINTS &&
           tree->nodes[base].reach >= MIN_NOSE * tree->size && path->behind < MIN_BACKWARD * path->length;
}

static bool is_shaped_like_tail(const pt_body_tree *tree, int base, const spine_path *path, bool has_limbs)
{
    if (tree->nodes[base].is_lateral || path->length < MIN_TAIL * tree->size) {
        return false;
    }
    if (has_limbs && !tree->is_humanoid) {
        const int tip = tree->path[path->count - 1];
        const bool leads_back = pt_body_tree_position(tree, tip).z <= pt_body_tree_position(tree, base).z;
        return path->count >= (leads_back ? 2 : MIN_LONG_JOINTS) && path->behind >= MIN_BEHIND * tree->size;
    }
    return path->count >= MIN_LONG_JOINTS && path->behind >= MIN_BACKWARD * path->length;
}

static bool is_on_a_head(const pt_body_tree *tree, int base)
{
    const pt_body_node *parent = &tree->nodes[tree->nodes[base].parent];
    return parent->part == PT_LIMB_HEAD && !parent->carries_limb && parent->parent != PT_NO_BONE;
}

/* The length that a branch with no tail's name needs: most of the longest such tail's. */
static float min_unnamed_tail(const pt_body_tree *tree, bool has_limbs)
{
    float longest = 0;
    for (int base = 0; base < tree->count; base++) {
        if (!leaves_the_trunk(tree, base) || is_on_a_head(tree, base)) {
            continue;
        }
        const spine_path path = follow_spine(tree, base);
        if (path.names & PT_NAMED_TAIL) {
            return INFINITY;
        }
        longest = is_shaped_like_tail(tree, base, &path, has_limbs) ? pt_maxf(longest, path.length) : longest;
    }
    return MIN_AMONG_TAILS * longest;
}

static bool is_tail(const pt_body_tree *tree, int base, const spine_path *path, bool has_limbs,
                    float min_unnamed)
{
    if (path->names & PT_NAMED_TAIL) {
        return path->count >= 2;
    }
    if (is_on_a_head(tree, base)) {
        return is_long_nose(tree, base, path);
    }
    return path->length >= min_unnamed && is_shaped_like_tail(tree, base, path, has_limbs);
}

int pt_anatomy_mark_tails(const pt_body_tree *tree, bool has_limbs)
{
    const float min_unnamed = min_unnamed_tail(tree, has_limbs);
    int count = 0;
    for (int base = 0; base < tree->count; base++) {
        if (!leaves_the_trunk(tree, base)) {
            continue;
        }
        const spine_path path = follow_spine(tree, base);
        if (is_tail(tree, base, &path, has_limbs, min_unnamed)) {
            const int top = first_named(tree, path.count, PT_NAMED_TAIL, 3);
            pt_body_tree_mark(tree, tree->path + top, path.count - top, PT_LIMB_CURVE, PT_LIMB_TIP);
            count++;
        }
    }
    return count;
}
