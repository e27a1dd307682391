/* Maps the root, the spine, the neck and the face, once the limbs are known. */
#include "humanoid/auto_map_steps.h"

enum { MAX_CHAIN_JOINTS = 16 };

/* Joints, each the parent of the next. */
typedef struct joint_chain {
    int joints[MAX_CHAIN_JOINTS];
    int count;
} joint_chain;

/* The joints after `base`, as far as `upper`. A chain that is too long loses joints from its middle. */
static joint_chain chain_between(const pt_bone_mapper *mapper, int base, int upper)
{
    int steps = 0;
    for (int joint = upper; joint != base; joint = pt_bone_mapper_parent(mapper, joint)) {
        steps++;
    }
    joint_chain result = {.count = pt_min(steps, MAX_CHAIN_JOINTS)};
    for (int joint = upper, index = steps - 1; joint != base;
         joint = pt_bone_mapper_parent(mapper, joint), index--) {
        result.joints[steps == result.count ? index : index * (result.count - 1) / (steps - 1)] = joint;
    }
    return result;
}

static bool is_in_limb(const pt_bone_mapper *mapper, int joint)
{
    static const pt_role TOPS[] = {PT_ROLE_UPPER_ARM, PT_ROLE_UPPER_LEG};
    bool is_in = false;
    for (int i = 0; i < 2 * PT_COUNT_OF(TOPS); i++) {
        const int top = mapper->map->joints[pt_role_on(TOPS[i / 2], (pt_side)(i % 2))];
        is_in |= pt_armature_is_above(mapper->armature, top, joint) ||
                 pt_armature_is_above(mapper->armature, joint, top);
    }
    return is_in;
}

static int find_named_head(const pt_bone_mapper *mapper)
{
    const int hips = mapper->map->joints[PT_ROLE_HIPS];
    for (int joint = hips + 1; joint < pt_count(mapper->armature->bones); joint++) {
        if (pt_bone_mapper_part(mapper, joint) == PT_BODY_HEAD &&
            pt_armature_is_above(mapper->armature, hips, joint) && !is_in_limb(mapper, joint)) {
            return joint;
        }
    }
    return PT_NO_BONE;
}

/* The child outside the limbs that points most nearly up; PT_NO_BONE if no child points up. */
static int rising_child(const pt_bone_mapper *mapper, int joint)
{
    int best = PT_NO_BONE;
    float most = 0;
    for (int child = mapper->joints[joint].first_child; child != PT_NO_BONE;
         child = mapper->joints[child].next_sibling) {
        const int main_child = mapper->joints[child].main_child;
        const bool goes_on = main_child != PT_NO_BONE && pt_bone_mapper_distance(mapper, joint, child) == 0;
        const pt_vec3 step = pt_bone_mapper_offset(mapper, joint, goes_on ? main_child : child);
        const float rise = pt_vec3_dot(step, mapper->up) - 2 * fabsf(pt_vec3_dot(step, mapper->left));
        if (rise > most && !pt_bone_mapper_is_extra(mapper, child) && !is_in_limb(mapper, child)) {
            best = child;
            most = rise;
        }
    }
    return best;
}

/* A leaf joint marks the top of the head if it moves no vertices, or its bone is far longer than a neck's. */
static bool is_crown(const pt_bone_mapper *mapper, int joint, int steps)
{
    if (steps < 2 || mapper->joints[joint].child_count > 0) {
        return false;
    }
    const int parent = pt_bone_mapper_parent(mapper, joint);
    return !mapper->armature->bones[joint].deforms ||
           (steps >= 3 &&
            pt_bone_mapper_distance(mapper, parent, joint) >
                1.4F * pt_bone_mapper_distance(mapper, pt_bone_mapper_parent(mapper, parent), parent));
}

/* Follows the joints up from the chest, to where they fork into a face or end. */
static int find_head(const pt_bone_mapper *mapper, int chest)
{
    int head = PT_NO_BONE;
    int next = rising_child(mapper, chest);
    for (int steps = 1; next != PT_NO_BONE && !is_crown(mapper, next, steps); steps++) {
        head = next;
        next = mapper->joints[head].child_count > 1 && steps > 1 ? PT_NO_BONE : rising_child(mapper, head);
    }
    return head;
}

static void map_spine(const pt_bone_mapper *mapper, int chest)
{
    int *joints = mapper->map->joints;
    const joint_chain spine = chain_between(mapper, joints[PT_ROLE_HIPS], chest);

    /* A second pelvis above the legs' fork is skipped. */
    const int first = spine.count > 1 && pt_bone_mapper_part(mapper, spine.joints[0]) == PT_BODY_HIP;
    const int count = spine.count - first;
    joints[PT_ROLE_SPINE] = count >= 1 ? spine.joints[first] : PT_NO_BONE;
    joints[PT_ROLE_CHEST] = count >= 2 ? spine.joints[first + count / 2] : PT_NO_BONE;
    joints[PT_ROLE_UPPER_CHEST] = count >= 3 ? chest : PT_NO_BONE;
}

static int find_neck(const pt_bone_mapper *mapper, int chest, int head)
{
    const joint_chain neck = chain_between(mapper, chest, pt_bone_mapper_parent(mapper, head));
    for (int i = 0; i < neck.count; i++) {
        if (pt_bone_mapper_part(mapper, neck.joints[i]) == PT_BODY_NECK) {
            return neck.joints[i];
        }
    }
    return neck.count > 0 ? neck.joints[0] : PT_NO_BONE;
}

static pt_role eye_role(const pt_bone_mapper *mapper, int head, int eye)
{
    const float aside = pt_vec3_dot(pt_bone_mapper_offset(mapper, head, eye), mapper->left);
    return pt_role_on(PT_ROLE_EYE, aside > 0 ? PT_LEFT : PT_RIGHT);
}

/* An unnamed face is accepted only as two eyes side by side, and perhaps a jaw. */
static void map_nameless_face(const pt_bone_mapper *mapper, int head)
{
    pt_bone_map face = *mapper->map;
    for (int child = mapper->joints[head].first_child; child != PT_NO_BONE;
         child = mapper->joints[child].next_sibling) {
        const pt_vec3 offset = pt_vec3_normalize(pt_bone_mapper_offset(mapper, head, child));
        const pt_role role =
            fabsf(pt_vec3_dot(offset, mapper->left)) > 0.1F ? eye_role(mapper, head, child) : PT_ROLE_JAW;
        if (pt_bone_mapper_part(mapper, child) != PT_BODY_NONE || face.joints[role] != PT_NO_BONE ||
            pt_vec3_dot(offset, mapper->forward) < 0.2F) {
            return;
        }
        face.joints[role] = child;
    }
    if (face.joints[PT_ROLE_EYE] != PT_NO_BONE && face.joints[PT_ROLE_RIGHT_EYE] != PT_NO_BONE) {
        *mapper->map = face;
    }
}

/* Each role goes to the topmost joint that is named for it, preferring a joint that moves vertices. */
static void map_face(const pt_bone_mapper *mapper, int head)
{
    map_nameless_face(mapper, head);
    for (int joint = pt_count(mapper->armature->bones) - 1; joint > head; joint--) {
        const pt_bone_name_info name_info = mapper->joints[joint].name_info;
        const bool is_eye = name_info.part == PT_BODY_EYE && name_info.side != 0;
        if ((is_eye || (name_info.part == PT_BODY_JAW && name_info.side == 0)) &&
            pt_armature_is_above(mapper->armature, head, joint)) {
            int *chosen = &mapper->map->joints[is_eye ? eye_role(mapper, head, joint) : PT_ROLE_JAW];
            const pt_bone *bones = mapper->armature->bones;
            *chosen =
                *chosen == PT_NO_BONE || bones[joint].deforms || !bones[*chosen].deforms ? joint : *chosen;
        }
    }
}

/* The nearest ancestor of the hips that is named as a root, or else the topmost. */
static int find_root(const pt_bone_mapper *mapper, int hips)
{
    int root = PT_NO_BONE;
    for (int joint = pt_bone_mapper_parent(mapper, hips); joint != PT_NO_BONE;
         joint = pt_bone_mapper_parent(mapper, joint)) {
        root = root != PT_NO_BONE && pt_bone_mapper_part(mapper, root) == PT_BODY_ROOT ? root : joint;
    }
    return root;
}

void pt_auto_map_trunk(const pt_bone_mapper *mapper, int arm_fork)
{
    int *joints = mapper->map->joints;
    const int named = find_named_head(mapper);
    const int head = named == PT_NO_BONE ? find_head(mapper, arm_fork) : named;
    int chest = head == PT_NO_BONE
                    ? arm_fork
                    : pt_bone_mapper_common_ancestor(mapper, arm_fork, pt_bone_mapper_parent(mapper, head));

    /* 3ds Max's Biped parents the collarbones to the neck. */
    while (chest != joints[PT_ROLE_HIPS] && pt_bone_mapper_part(mapper, chest) == PT_BODY_NECK) {
        chest = pt_bone_mapper_parent(mapper, chest);
    }
    joints[PT_ROLE_ROOT] = find_root(mapper, joints[PT_ROLE_HIPS]);
    map_spine(mapper, chest);
    if (head != PT_NO_BONE) {
        joints[PT_ROLE_HEAD] = head;
        joints[PT_ROLE_NECK] = find_neck(mapper, chest, head);
        map_face(mapper, head);
    }
}
