#include "render/shown_joints.h"

#include "eval/raw_positions.h"
#include "rig/side_names.h"

/* From an adult's hip to the ankle. */
static const float LEG_METRES = 0.82F;

/* A character whose legs are within this factor of that length is taken to be in metres. */
static const float MAX_SIZE_RATIO = 2;

const pt_raw_motion *pt_object_raw_motion(const pt_document *document, int object)
{
    return pt_action_raw_motion(document, object, document->objects[object].action);
}

bool pt_document_has_raw_motion(const pt_document *document)
{
    bool has_raw = false;
    for (int object = 0; object < pt_count(document->objects); object++) {
        has_raw |= pt_object_raw_motion(document, object) != NULL;
    }
    return has_raw;
}

/* It depends on the character alone, so that two arrays on one character keep their relative size. */
static float units_per_metre(const pt_armature *armature)
{
    const int hip = pt_armature_find_role(armature, PT_ROLE_UPPER_LEG);
    const int ankle = pt_armature_find_role(armature, PT_ROLE_FOOT);
    if (hip == PT_NO_BONE || ankle == PT_NO_BONE) {
        return 1;
    }
    const float leg = pt_vec3_distance(pt_armature_rest_of(armature, hip).origin,
                                       pt_armature_rest_of(armature, ankle).origin);
    const float ratio = leg / LEG_METRES;
    return ratio > MAX_SIZE_RATIO || (ratio > 0 && ratio < 1 / MAX_SIZE_RATIO) ? ratio : 1;
}

pt_shown_joints pt_shown_joints_of(const pt_evaluation *posed, int object, float time, bool prefers_raw)
{
    pt_shown_joints joints = {.skeleton = &posed->skeletons[object],
                              .raw = prefers_raw ? pt_object_raw_motion(posed->document, object) : NULL,
                              .time = time};
    if (joints.raw) {
        const pt_armature *armature = joints.skeleton->armature;
        const float scale = units_per_metre(armature);
        const pt_transform onto_floor = {
            {0, -scale * joints.raw->floor, 0}, pt_armature_facing(armature), {scale, scale, scale}};
        const pt_affine raw_to_model = pt_affine_from_transform(&onto_floor);
        const pt_affine model_to_world = pt_skeleton_model_space(joints.skeleton);
        joints.raw_to_world = pt_affine_mul(&model_to_world, &raw_to_model);
    }
    return joints;
}

int pt_shown_joint_count(const pt_shown_joints *joints)
{
    return joints->raw ? pt_count(joints->raw->joints) : pt_count(joints->skeleton->armature->bones);
}

pt_vec3 pt_shown_joint_position(const pt_shown_joints *joints, int joint)
{
    return joints->raw ? pt_affine_point(&joints->raw_to_world,
                                         pt_raw_motion_sample(joints->raw, joints->time, joint))
                       : joints->skeleton->world[joint].origin;
}

int pt_shown_joint_parent(const pt_shown_joints *joints, int joint)
{
    return joints->raw ? joints->raw->joints[joint].parent
                       : joints->skeleton->armature->bones[joint].parent_joint;
}

pt_role pt_shown_joint_role(const pt_shown_joints *joints, int joint)
{
    return joints->raw ? joints->raw->joints[joint].role : joints->skeleton->armature->bones[joint].role;
}

pt_side pt_shown_joint_side(const pt_shown_joints *joints, int joint)
{
    /* The parents of raw joints come in any order, so the search is bounded. */
    for (int left = pt_shown_joint_count(joints); joint != PT_NO_BONE && left > 0; left--) {
        const pt_role role = pt_shown_joint_role(joints, joint);
        if (role != PT_ROLE_NONE) {
            return pt_role_has_side(role) ? pt_role_side(role) : PT_SIDES;
        }
        const int named = pt_name_side(joints->raw ? joints->raw->joints[joint].name
                                                   : joints->skeleton->armature->bones[joint].name);
        if (named != 0) {
            return named > 0 ? PT_LEFT : PT_RIGHT;
        }
        joint = pt_shown_joint_parent(joints, joint);
    }
    return PT_SIDES;
}

int pt_shown_joint_with_role(const pt_shown_joints *joints, pt_role role)
{
    return joints->raw ? pt_raw_motion_find_role(joints->raw, role)
                       : pt_armature_find_role(joints->skeleton->armature, role);
}

pt_vec3 pt_shown_joints_root(const pt_shown_joints *joints)
{
    if (!joints->raw) {
        return pt_skeleton_space(joints->skeleton, pt_armature_body(joints->skeleton->armature))->origin;
    }
    const int hips = pt_shown_joint_with_role(joints, PT_ROLE_HIPS);
    const int left = pt_shown_joint_with_role(joints, PT_ROLE_UPPER_LEG);
    const int right = pt_shown_joint_with_role(joints, pt_role_mirrored(PT_ROLE_UPPER_LEG));
    if (hips == PT_NO_BONE && left != PT_NO_BONE && right != PT_NO_BONE) {
        return pt_vec3_lerp(pt_shown_joint_position(joints, left), pt_shown_joint_position(joints, right),
                            0.5F);
    }
    return pt_shown_joint_position(joints, hips == PT_NO_BONE ? 0 : hips);
}
