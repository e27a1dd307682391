/* How well a loose part fits on a bone: by their distance, and by what their names allow. */
#include <string.h>

#include "humanoid/detached_part_search.h"
#include "rig/side_names.h"

enum { MOST_JOINTS_OF_HAT = 3 };

/* Shares of the body's size: how far from a bone a part may start, by what speaks for their belonging
 * together; and what is added to the distance of a second choice. */
static const float NAMED_REACH = 0.45F;
static const float CHAIN_REACH = 0.12F;
static const float TOUCHING = 0.025F;
static const float SECOND_CHOICE = 0.15F;

/* The terms of the joints that a part may hang from, besides its own term. */
typedef struct holders {
    uint64_t first, second;
} holders;

static const holders HOLDERS[PT_BODY_COUNT] = {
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

/* Which way a bone with no child points: along the axis that its parent does, or else along Y, as in Blender.
 */
static pt_vec3 axis_of(const pt_part_search *job, const pt_skeleton *rest, int joint)
{
    const bool follows = !job->links[joint].is_loose &&
                         job->body.joints[joint].above == pt_bone_mapper_parent(job->mapper, joint);
    const pt_vec3 local = follows ? rest->armature->bones[joint].tail : pt_vec3_axis(1);
    return pt_vec3_normalize(pt_affine_direction(&rest->world[joint], local));
}

/* Files give no tails. A bone with no child ends at the first loose part that it points at. */
pt_vec3 pt_part_search_tail(const pt_part_search *job, const pt_skeleton *rest, int joint)
{
    const pt_bone_mapper_joint *own = &job->mapper->joints[joint];
    if (own->heir != PT_NO_BONE &&
        pt_bone_mapper_distance(job->mapper, joint, own->heir) > 0.01F * job->body.size) {
        return job->mapper->joints[own->heir].head;
    }
    const pt_vec3 axis = axis_of(job, rest, joint);
    const float most = NAMED_REACH * job->body.size;
    float length = most;
    for (int other = 0; other < job->count; other++) {
        const pt_vec3 span = pt_bone_mapper_offset(job->mapper, joint, other);
        const float along = pt_vec3_dot(span, axis);
        if (job->links[other].is_loose && along > 0.005F * job->body.size &&
            pt_vec3_length(pt_vec3_reject(span, axis)) < 0.12F * along) {
            length = pt_minf(length, along);
        }
    }
    return pt_vec3_mul_add(own->head, axis, length < most ? length : TOUCHING * job->body.size);
}

static float distance_to_bone(const pt_part_search *job, int part, int holder)
{
    const pt_vec3 head = job->mapper->joints[holder].head;
    const pt_vec3 along = pt_vec3_sub(job->links[holder].tail, head);
    const pt_vec3 offset = pt_bone_mapper_offset(job->mapper, holder, part);
    const float share = pt_clampf(pt_vec3_dot(offset, along) / pt_vec3_dot(along, along), 0, 1);
    return pt_vec3_length(pt_vec3_mul_add(offset, along, -share)) / job->body.size;
}

static bool is_in_head(const pt_part_search *job, int joint)
{
    while (joint != PT_NO_BONE && pt_part_search_bit(job, joint) != PT_BODY_BIT(HEAD)) {
        joint = job->body.joints[joint].above;
    }
    return joint != PT_NO_BONE;
}

/* A hat or a pair of eyes may be a small armature of its own. Nothing else of another armature is joined. */
static float cost_of_stranger(const pt_part_search *job, int part, int holder)
{
    const float distance = distance_to_bone(job, part, holder);
    return job->body.joints[part].count <= MOST_JOINTS_OF_HAT && distance <= CHAIN_REACH &&
                   is_in_head(job, holder)
               ? distance
               : INFINITY;
}

/* With no name to go by, a part must lie on a bone, or be a chain that starts near one. A deform bone with no
 * parent has lost it in the export, and may lie further out. What lies on the floor is near the feet by
 * chance. */
static float reach_by_shape(const pt_part_search *job, int part, int holder)
{
    if (job->mapper->joints[part].head.y - job->body.floor < CHAIN_REACH * job->body.size) {
        return TOUCHING;
    }
    if (job->body.has_deform_names) {
        return pt_bone_mapper_parent(job->mapper, part) == PT_NO_BONE ? NAMED_REACH : CHAIN_REACH;
    }
    const bool is_flesh = job->body.joints[part].count >= 3 ||
                          pt_part_search_bit(job, part) == PT_BODY_BIT(TWIST) || is_in_head(job, holder);
    return is_flesh ? CHAIN_REACH : TOUCHING;
}

static float cost_by_shape(const pt_part_search *job, int part, int holder, float distance)
{
    return pt_part_search_bit(job, part) != PT_BODY_BIT(ROOT) && distance <= reach_by_shape(job, part, holder)
               ? distance
               : INFINITY;
}

/* As "lip.T.L" and "lip.T.L.001" are. In a face, bones that have nothing to do with each other touch too. */
static bool are_spelt_alike(const pt_part_search *job, int a, int b)
{
    const pt_bone *bones = job->mapper->armature->bones;
    return strcmp(pt_name_split(bones[a].name).letters, pt_name_split(bones[b].name).letters) == 0;
}

static float cost_by_name(const pt_part_search *job, int part, int holder, float distance)
{
    const pt_body_part term = pt_bone_mapper_part(job->mapper, part);
    const holders *allowed = &HOLDERS[term];
    const uint64_t bit = pt_part_search_bit(job, holder);
    const bool is_side_of_pelvis = bit == PT_BODY_BIT(HIP) && pt_part_search_side(job, holder) != 0;
    if (distance > NAMED_REACH ||
        (pt_part_search_side(job, part) == 0 && pt_part_search_side(job, holder) != 0 &&
         bit != pt_part_search_bit(job, part))) {
        return INFINITY;
    }
    if (bit == pt_part_search_bit(job, part)) {
        const bool is_chain = distance <= TOUCHING && term != PT_BODY_PALM &&
                              (allowed->second || are_spelt_alike(job, part, holder));
        return is_chain ? distance : distance + (allowed->second ? SECOND_CHOICE : INFINITY);
    }
    if ((bit & allowed->first) && !is_side_of_pelvis) {
        return term == PT_BODY_UPPER_LEG && holder == job->pelvis ? distance / 2 : distance;
    }
    return bit & (allowed->first | allowed->second) ? distance + SECOND_CHOICE : INFINITY;
}

/* As a sword hangs from the control that lies on a hand. */
static bool is_on_control_of(const pt_part_search *job, int part, int holder)
{
    const int control = pt_bone_mapper_parent(job->mapper, part);
    return control != PT_NO_BONE && job->mapper->joints[control].meaning.is_control &&
           pt_part_search_side(job, control) != 0 &&
           pt_bone_mapper_distance(job->mapper, control, holder) < TOUCHING / 4 * job->body.size;
}

float pt_part_search_cost(const pt_part_search *job, int part, int holder)
{
    if (job->body.joints[part].holder_node != job->body.joints[holder].holder_node) {
        return cost_of_stranger(job, part, holder);
    }
    if (job->links[part].rigify_parent != PT_NO_BONE && !job->body.joints[part].can_hold) {
        return holder == job->links[part].rigify_parent ? 0 : INFINITY;
    }
    if (pt_part_search_side(job, part) * pt_part_search_side(job, holder) < 0) {
        return INFINITY;
    }
    const pt_body_part term = pt_bone_mapper_part(job->mapper, part);
    const bool goes_on_a_limb = (HOLDERS[term].first & (PT_ARM_PARTS | PT_LEG_PARTS)) != 0;
    if (job->links[part].rigify_parent != PT_NO_BONE && !goes_on_a_limb) {
        return holder == job->links[part].rigify_parent ? 0 : INFINITY;
    }
    if (!HOLDERS[term].first && is_on_control_of(job, part, holder)) {
        return TOUCHING;
    }
    const float distance = distance_to_bone(job, part, holder);
    return HOLDERS[term].first ? cost_by_name(job, part, holder, distance)
                               : cost_by_shape(job, part, holder, distance);
}
