#include "humanoid/missing_joints.h"

#include "humanoid/bone_mapper.h"

enum { LIMBS = 4 };

/* Fractions of the distance from an elbow to its nearest finger: where a new wrist goes, and how near two
 * joints must be to count as one point. */
static const float WRIST_FACTOR = 0.85F;
static const float SAME_POINT = 0.02F;

/* Where a new head goes, as a fraction of the distance from the hips to the shoulders. */
static const float HEAD_FACTOR = 1.15F;

typedef struct missing_joint_search {
    pt_bone_mapper mapper;
    pt_bone_map map;
} missing_joint_search;

static bool begin(missing_joint_search *job, const pt_armature *armature, pt_arena *scratch)
{
    job->map = pt_bone_map_of(armature);
    return pt_bone_mapper_init(&job->mapper, armature, scratch);
}

static bool is_digit(const pt_bone_mapper *mapper, int joint)
{
    const pt_body_part part = pt_bone_mapper_part(mapper, joint);
    return part >= PT_BODY_FINGER && part <= PT_BODY_LITTLE;
}

/* Whether a sibling finger or palm bone starts at this joint's head, as the bones of a palm fan out from a
 * wrist. */
static bool shares_its_head(const pt_bone_mapper *mapper, int joint)
{
    const int parent = pt_bone_mapper_parent(mapper, joint);
    for (int other = mapper->joints[parent].first_child; other != PT_NO_BONE;
         other = mapper->joints[other].next_sibling) {
        const bool is_of_hand = is_digit(mapper, other) || pt_bone_mapper_part(mapper, other) == PT_BODY_PALM;
        if (other != joint && is_of_hand &&
            pt_bone_mapper_distance(mapper, joint, other) <=
                SAME_POINT * pt_bone_mapper_distance(mapper, parent, joint)) {
            return true;
        }
    }
    return false;
}

/* How likely a child of the forearm is to be the wrist; 0 if it cannot be. */
static int rank_as_wrist(const pt_bone_mapper *mapper, int joint)
{
    const pt_body_part part = pt_bone_mapper_part(mapper, joint);
    if (part == PT_BODY_HAND || part == PT_BODY_WRIST) {
        return 5;
    }
    if (part == PT_BODY_PALM || part == PT_BODY_NONE) {
        return part == PT_BODY_PALM ? 4 : 3 * (mapper->joints[joint].child_count > 0);
    }
    return is_digit(mapper, joint) && shares_its_head(mapper, joint) ? 1 + (part != PT_BODY_THUMB) : 0;
}

/* PT_NO_BONE if the forearm's children are all fingers. */
static int find_wrist(const pt_bone_mapper *mapper, int forearm)
{
    int wrist = PT_NO_BONE;
    int best = 0;
    for (int child = mapper->joints[forearm].first_child; child != PT_NO_BONE;
         child = mapper->joints[child].next_sibling) {
        const int rank = rank_as_wrist(mapper, child);
        wrist = rank > best ? child : wrist;
        best = pt_max(rank, best);
    }
    return wrist;
}

/* The last joint of the lower arm, which may be a twist bone; PT_NO_BONE if the map has no such hand. */
static int forearm_of(const missing_joint_search *job, pt_side side)
{
    const int hand = job->map.joints[pt_role_on(PT_ROLE_HAND, side)];
    return hand == PT_NO_BONE ? PT_NO_BONE : pt_bone_mapper_parent(&job->mapper, hand);
}

/* False unless several fingers are children of the forearm, and none of the fingers can serve as the
 * wrist. */
static bool propose_wrist(const missing_joint_search *job, pt_side side, pt_missing_joint *end)
{
    const pt_bone_mapper *mapper = &job->mapper;
    const int forearm = forearm_of(job, side);
    if (forearm == PT_NO_BONE || find_wrist(mapper, forearm) != PT_NO_BONE) {
        return false;
    }
    const pt_vec3 elbow = pt_armature_rest_of(mapper->armature, forearm).origin;
    pt_vec3 sum = {0, 0, 0};
    float nearest = INFINITY;
    int count = 0;
    for (int child = mapper->joints[forearm].first_child; child != PT_NO_BONE;
         child = mapper->joints[child].next_sibling) {
        if (is_digit(mapper, child)) {
            sum = pt_vec3_add(sum, pt_vec3_sub(pt_armature_rest_of(mapper->armature, child).origin, elbow));
            nearest = pt_minf(nearest, pt_bone_mapper_distance(mapper, forearm, child));
            count++;
        }
    }
    *end = (pt_missing_joint){pt_role_on(PT_ROLE_HAND, side), forearm, true,
                              pt_vec3_mul_add(elbow, pt_vec3_normalize(sum), WRIST_FACTOR * nearest)};
    return count >= 2;
}

static bool lacks_end(const missing_joint_search *job, pt_role end)
{
    return job->map.joints[end] == PT_NO_BONE && job->map.joints[end - 1] != PT_NO_BONE &&
           job->map.joints[end - 2] != PT_NO_BONE;
}

/* An IK target with no weights that marks the end of a limb which lacks its last joint. PT_NO_BONE if there
 * is none. */
static int find_detached_end(const missing_joint_search *job, pt_role end)
{
    const pt_bone_mapper *mapper = &job->mapper;
    const int middle = job->map.joints[end - 1];
    const pt_body_part wanted = pt_role_on(end, PT_LEFT) == PT_ROLE_HAND ? PT_BODY_HAND : PT_BODY_FOOT;
    const float upper = pt_bone_mapper_distance(mapper, job->map.joints[end - 2], middle);
    for (int joint = 0; joint < pt_count(mapper->armature->bones); joint++) {
        const pt_bone_name_info name_info = mapper->joints[joint].name_info;
        const float lower = pt_bone_mapper_distance(mapper, middle, joint);
        if (name_info.part == wanted && name_info.side != 0 &&
            name_info.side == mapper->joints[middle].name_info.side && lower > upper / 2 &&
            lower < 2 * upper && !pt_armature_is_above(mapper->armature, joint, middle)) {
            return joint;
        }
    }
    return PT_NO_BONE;
}

/* A robot may have its face on its chest. The new joint goes a little above the shoulders. */
static bool propose_head(const missing_joint_search *job, pt_missing_joint *end)
{
    const pt_armature *armature = job->mapper.armature;
    const int left = job->map.joints[PT_ROLE_UPPER_ARM];
    const int right = job->map.joints[pt_role_mirrored(PT_ROLE_UPPER_ARM)];
    if (job->map.joints[PT_ROLE_HEAD] != PT_NO_BONE || job->map.joints[PT_ROLE_SPINE] == PT_NO_BONE) {
        return false;
    }
    const pt_vec3 hips = pt_armature_rest_of(armature, job->map.joints[PT_ROLE_HIPS]).origin;
    const pt_vec3 shoulders = pt_vec3_lerp(pt_armature_rest_of(armature, left).origin,
                                           pt_armature_rest_of(armature, right).origin, 0.5F);
    *end = (pt_missing_joint){PT_ROLE_HEAD, pt_bone_mapper_common_ancestor(&job->mapper, left, right), true,
                              pt_vec3_lerp(hips, shoulders, HEAD_FACTOR)};
    return true;
}

static pt_role limb_end(int index)
{
    return pt_role_on(index < PT_SIDES ? PT_ROLE_HAND : PT_ROLE_FOOT, (pt_side)(index % PT_SIDES));
}

int pt_missing_joints_find(pt_missing_joint ends[PT_MAX_MISSING_JOINTS], const pt_armature *armature,
                           pt_arena *scratch)
{
    missing_joint_search job;
    if (!begin(&job, armature, scratch)) {
        return -1;
    }
    int count = 0;
    for (int i = 0; i < LIMBS; i++) {
        const pt_role role = limb_end(i);
        if (lacks_end(&job, role) && find_detached_end(&job, role) == PT_NO_BONE) {
            ends[count++] = (pt_missing_joint){.role = role, .parent = job.map.joints[role - 1]};
        } else if (i < PT_SIDES) {
            count += propose_wrist(&job, (pt_side)i, &ends[count]);
        }
    }
    return count + propose_head(&job, &ends[count]);
}

static void attach_fingers(const missing_joint_search *job, pt_side side, int *parents)
{
    const pt_bone_mapper *mapper = &job->mapper;
    const int forearm = forearm_of(job, side);
    const int wrist = forearm == PT_NO_BONE ? PT_NO_BONE : find_wrist(mapper, forearm);
    for (int child = wrist == PT_NO_BONE ? PT_NO_BONE : mapper->joints[forearm].first_child;
         child != PT_NO_BONE; child = mapper->joints[child].next_sibling) {
        if (child != wrist &&
            (is_digit(mapper, child) || pt_bone_mapper_part(mapper, child) == PT_BODY_PALM)) {
            parents[child] = wrist;
        }
    }
}

/* The child of `fork` that is the joint or an ancestor of the joint. */
static int branch_toward(const pt_bone_mapper *mapper, int fork, int joint)
{
    while (pt_bone_mapper_parent(mapper, joint) != fork) {
        joint = pt_bone_mapper_parent(mapper, joint);
    }
    return joint;
}

static int fork_of(const missing_joint_search *job, pt_role role)
{
    return pt_bone_mapper_common_ancestor(&job->mapper, job->map.joints[role],
                                          job->map.joints[pt_role_mirrored(role)]);
}

/* For arms that are children of the hips joint: moves the arms up to a spine if there is one. Otherwise a
 * pelvis that is a child of the hips joint becomes its parent. */
static void separate_arms_from_hips(const missing_joint_search *job, int *parents)
{
    const pt_bone_mapper *mapper = &job->mapper;
    const int hips = job->map.joints[PT_ROLE_HIPS];
    const int head = job->map.joints[PT_ROLE_HEAD];
    if (head == PT_NO_BONE || job->map.joints[PT_ROLE_SPINE] != PT_NO_BONE ||
        fork_of(job, PT_ROLE_UPPER_ARM) != hips) {
        return;
    }
    int chest = pt_bone_mapper_parent(mapper, head);
    while (chest != hips && pt_bone_mapper_part(mapper, chest) == PT_BODY_NECK) {
        chest = pt_bone_mapper_parent(mapper, chest);
    }
    for (pt_side side = PT_LEFT; chest != hips && side < PT_SIDES; side++) {
        parents[branch_toward(mapper, hips, job->map.joints[pt_role_on(PT_ROLE_UPPER_ARM, side)])] = chest;
    }
    const int pelvis = fork_of(job, PT_ROLE_UPPER_LEG);
    if (chest == hips && pelvis != hips) {
        parents[pelvis] = parents[hips];
        parents[hips] = pelvis;
    }
}

int *pt_missing_links_find(const pt_armature *armature, pt_arena *arena)
{
    missing_joint_search job;
    int *parents = pt_arena_allocate(arena, pt_count(armature->bones), sizeof *parents);
    if (!parents || !begin(&job, armature, arena)) {
        return NULL;
    }
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        parents[bone] = armature->bones[bone].parent;
    }
    for (int i = 0; i < LIMBS; i++) {
        const int end = lacks_end(&job, limb_end(i)) ? find_detached_end(&job, limb_end(i)) : PT_NO_BONE;
        if (end != PT_NO_BONE) {
            parents[end] = job.map.joints[limb_end(i) - 1];
        }
    }
    attach_fingers(&job, PT_LEFT, parents);
    attach_fingers(&job, PT_RIGHT, parents);
    separate_arms_from_hips(&job, parents);
    return parents;
}
