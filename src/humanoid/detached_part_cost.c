/* The cost of attaching a detached part to a bone, from their distance and their names. */
#include <string.h>

#include "humanoid/detached_part_search.h"
#include "rig/side_names.h"

enum { MAX_ACCESSORY_JOINTS = 3 };

/* Fractions of the body's size. The first three are the farthest that a part may start from its parent bone,
 * by the evidence that they belong together. The last is added to the distance of a second choice. */
static const float NAMED_REACH = 0.45F;
static const float CHAIN_REACH = 0.12F;
static const float TOUCHING = 0.025F;
static const float SECOND_CHOICE = 0.15F;

/* The body parts that a detached part may be attached to, besides its own kind. */
typedef struct allowed_parents {
    uint64_t first, second;
} allowed_parents;

static const allowed_parents ALLOWED_PARENTS[PT_BODY_COUNT] = {
    [PT_BODY_HIP] = {PT_TRUNK_PARTS, PT_BODY_BIT(NONE)},
    [PT_BODY_SPINE] = {PT_TRUNK_PARTS, PT_BODY_BIT(NONE)},
    [PT_BODY_NECK] = {PT_BODY_BIT(SPINE), PT_TRUNK_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_HEAD] = {PT_BODY_BIT(NECK), PT_TRUNK_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_JAW] = {PT_BODY_BIT(HEAD), 0},
    [PT_BODY_EYE] = {PT_BODY_BIT(HEAD), 0},
    [PT_BODY_FACE] = {PT_BODY_BIT(HEAD), 0},
    [PT_BODY_COLLAR] = {PT_BODY_BIT(SPINE), PT_TRUNK_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_SHOULDER] = {PT_BODY_BIT(SPINE) | PT_SHOULDER_PARTS, PT_TRUNK_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_ARM] = {PT_SHOULDER_PARTS | PT_ARM_PARTS, PT_TRUNK_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_UPPER_ARM] = {PT_SHOULDER_PARTS, PT_TRUNK_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_LOWER_ARM] = {PT_ARM_PARTS, PT_BODY_BIT(SHOULDER)},
    [PT_BODY_WRIST] = {PT_BODY_BIT(LOWER_ARM) | PT_BODY_BIT(ARM), PT_ARM_PARTS},
    [PT_BODY_HAND] = {PT_BODY_BIT(LOWER_ARM) | PT_BODY_BIT(ARM) | PT_BODY_BIT(WRIST),
                      PT_ARM_PARTS | PT_LEG_PARTS},
    [PT_BODY_PALM] = {PT_HAND_PARTS | PT_BODY_BIT(FOOT) | PT_BODY_BIT(TOES), PT_ARM_PARTS},
    [PT_BODY_FINGER] = {PT_HAND_PARTS, PT_ARM_PARTS},
    [PT_BODY_THUMB] = {PT_HAND_PARTS, PT_ARM_PARTS},
    [PT_BODY_INDEX] = {PT_HAND_PARTS, PT_ARM_PARTS},
    [PT_BODY_MIDDLE] = {PT_HAND_PARTS, PT_ARM_PARTS},
    [PT_BODY_RING] = {PT_HAND_PARTS, PT_ARM_PARTS},
    [PT_BODY_LITTLE] = {PT_HAND_PARTS, PT_ARM_PARTS},
    [PT_BODY_LEG] = {PT_LEG_PARTS, PT_TRUNK_PARTS | PT_SHOULDER_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_UPPER_LEG] = {PT_TRUNK_PARTS | PT_SHOULDER_PARTS, PT_BODY_BIT(NONE)},
    [PT_BODY_LOWER_LEG] = {PT_LEG_PARTS, PT_BODY_BIT(HIP)},
    [PT_BODY_FOOT] = {PT_BODY_BIT(LOWER_LEG) | PT_BODY_BIT(LEG),
                      PT_LEG_PARTS | PT_ARM_PARTS | PT_BODY_BIT(NONE)},
    [PT_BODY_TOES] = {PT_BODY_BIT(FOOT), PT_LEG_PARTS | PT_HAND_PARTS},
    [PT_BODY_TAIL] = {PT_TRUNK_PARTS, PT_BODY_BIT(NONE)},
    [PT_BODY_APPENDAGE] = {PT_TRUNK_PARTS, PT_BODY_BIT(NONE)},
};

/* The direction of a bone with no child: along the same axis as its parent, or else along Y, as in
 * Blender. */
static pt_vec3 axis_of(const pt_part_search *job, const pt_skeleton *rest, int joint)
{
    const bool follows = !job->joints[joint].is_detached &&
                         job->body.joints[joint].above == pt_bone_mapper_parent(job->mapper, joint);
    const pt_vec3 local = follows ? rest->armature->bones[joint].tail : pt_vec3_axis(1);
    return pt_vec3_normalize(pt_affine_direction(&rest->world[joint], local));
}

/* Files store no tails. A bone with no child ends at the first detached part that it points at. */
pt_vec3 pt_part_search_tail(const pt_part_search *job, const pt_skeleton *rest, int joint)
{
    const pt_bone_mapper_joint *own = &job->mapper->joints[joint];
    if (own->main_child != PT_NO_BONE &&
        pt_bone_mapper_distance(job->mapper, joint, own->main_child) > 0.01F * job->body.size) {
        return job->mapper->joints[own->main_child].head;
    }
    const pt_vec3 axis = axis_of(job, rest, joint);
    const float most = NAMED_REACH * job->body.size;
    float length = most;
    for (int other = 0; other < job->count; other++) {
        const pt_vec3 span = pt_bone_mapper_offset(job->mapper, joint, other);
        const float along = pt_vec3_dot(span, axis);
        if (job->joints[other].is_detached && along > 0.005F * job->body.size &&
            pt_vec3_length(pt_vec3_reject(span, axis)) < 0.12F * along) {
            length = pt_minf(length, along);
        }
    }
    return pt_vec3_mul_add(own->head, axis, length < most ? length : TOUCHING * job->body.size);
}

static float distance_to_bone(const pt_part_search *job, int part_root, int parent)
{
    const pt_vec3 head = job->mapper->joints[parent].head;
    const pt_vec3 along = pt_vec3_sub(job->joints[parent].tail, head);
    const pt_vec3 offset = pt_bone_mapper_offset(job->mapper, parent, part_root);
    const float factor = pt_clampf(pt_vec3_dot(offset, along) / pt_vec3_dot(along, along), 0, 1);
    return pt_vec3_length(pt_vec3_mul_add(offset, along, -factor)) / job->body.size;
}

static bool is_in_head(const pt_part_search *job, int joint)
{
    while (joint != PT_NO_BONE && pt_part_search_bit(job, joint) != PT_BODY_BIT(HEAD)) {
        joint = job->body.joints[joint].above;
    }
    return joint != PT_NO_BONE;
}

/* A hat or a pair of eyes may be a small armature of its own. Nothing else of another armature is
 * attached. */
static float cost_across_armatures(const pt_part_search *job, int part_root, int parent)
{
    const float distance = distance_to_bone(job, part_root, parent);
    return job->body.joints[part_root].count <= MAX_ACCESSORY_JOINTS && distance <= CHAIN_REACH &&
                   is_in_head(job, parent)
               ? distance
               : INFINITY;
}

/* An unnamed part must lie on a bone, or be a chain that starts near a bone. A deform bone with no parent
 * lost its parent in the export, and may lie further out. A part on the floor is near the feet only by
 * chance. */
static float reach_by_shape(const pt_part_search *job, int part_root, int parent)
{
    if (job->mapper->joints[part_root].head.y - job->body.floor < CHAIN_REACH * job->body.size) {
        return TOUCHING;
    }
    if (job->body.has_deform_names) {
        return pt_bone_mapper_parent(job->mapper, part_root) == PT_NO_BONE ? NAMED_REACH : CHAIN_REACH;
    }
    const bool is_substantial = job->body.joints[part_root].count >= 3 ||
                                pt_part_search_bit(job, part_root) == PT_BODY_BIT(TWIST) ||
                                is_in_head(job, parent);
    return is_substantial ? CHAIN_REACH : TOUCHING;
}

static float cost_by_shape(const pt_part_search *job, int part_root, int parent, float distance)
{
    return pt_part_search_bit(job, part_root) != PT_BODY_BIT(ROOT) &&
                   distance <= reach_by_shape(job, part_root, parent)
               ? distance
               : INFINITY;
}

/* True for "lip.T.L" and "lip.T.L.001". Distance is not enough in a face, where unrelated bones touch too. */
static bool have_same_letters(const pt_part_search *job, int a, int b)
{
    const pt_bone *bones = job->mapper->armature->bones;
    return strcmp(pt_name_split(bones[a].name).letters, pt_name_split(bones[b].name).letters) == 0;
}

static float cost_by_name(const pt_part_search *job, int part_root, int parent, float distance)
{
    const pt_body_part named_part = pt_bone_mapper_part(job->mapper, part_root);
    const allowed_parents *allowed = &ALLOWED_PARENTS[named_part];
    const uint64_t bit = pt_part_search_bit(job, parent);
    const bool is_side_of_pelvis = bit == PT_BODY_BIT(HIP) && pt_part_search_side(job, parent) != 0;
    if (distance > NAMED_REACH ||
        (pt_part_search_side(job, part_root) == 0 && pt_part_search_side(job, parent) != 0 &&
         bit != pt_part_search_bit(job, part_root))) {
        return INFINITY;
    }
    if (bit == pt_part_search_bit(job, part_root)) {
        const bool is_chain = distance <= TOUCHING && named_part != PT_BODY_PALM &&
                              (allowed->second || have_same_letters(job, part_root, parent));
        return is_chain ? distance : distance + (allowed->second ? SECOND_CHOICE : INFINITY);
    }
    if ((bit & allowed->first) && !is_side_of_pelvis) {
        return named_part == PT_BODY_UPPER_LEG && parent == job->pelvis ? distance / 2 : distance;
    }
    return bit & (allowed->first | allowed->second) ? distance + SECOND_CHOICE : INFINITY;
}

/* Whether the part's parent is a control that lies on the joint, as a sword's control lies on a hand. */
static bool is_on_control_of(const pt_part_search *job, int part_root, int parent)
{
    const int control = pt_bone_mapper_parent(job->mapper, part_root);
    return control != PT_NO_BONE && job->mapper->joints[control].name_info.is_control &&
           pt_part_search_side(job, control) != 0 &&
           pt_bone_mapper_distance(job->mapper, control, parent) < TOUCHING / 4 * job->body.size;
}

float pt_part_search_cost(const pt_part_search *job, int part_root, int parent)
{
    if (job->body.joints[part_root].armature_node != job->body.joints[parent].armature_node) {
        return cost_across_armatures(job, part_root, parent);
    }
    if (job->joints[part_root].rigify_parent != PT_NO_BONE && !job->body.joints[part_root].can_parent) {
        return parent == job->joints[part_root].rigify_parent ? 0 : INFINITY;
    }
    if (pt_part_search_side(job, part_root) * pt_part_search_side(job, parent) < 0) {
        return INFINITY;
    }
    const pt_body_part named_part = pt_bone_mapper_part(job->mapper, part_root);
    const bool goes_on_a_limb = (ALLOWED_PARENTS[named_part].first & (PT_ARM_PARTS | PT_LEG_PARTS)) != 0;
    if (job->joints[part_root].rigify_parent != PT_NO_BONE && !goes_on_a_limb) {
        return parent == job->joints[part_root].rigify_parent ? 0 : INFINITY;
    }
    if (!ALLOWED_PARENTS[named_part].first && is_on_control_of(job, part_root, parent)) {
        return TOUCHING;
    }
    const float distance = distance_to_bone(job, part_root, parent);
    return ALLOWED_PARENTS[named_part].first ? cost_by_name(job, part_root, parent, distance)
                                             : cost_by_shape(job, part_root, parent, distance);
}
