#include "render/skeleton_mesh.h"

#include "render/capsule_mesh.h"

static const pt_vec3 TINTS[] = {{0.2F, 0.4F, 0.78F}, {0.8F, 0.26F, 0.18F}, {0.72F, 0.68F, 0.6F}};

typedef struct capsule_builder {
    pt_capsule_mesh mesh;
    int *joints; /* that each capsule moves with */
} capsule_builder;

bool pt_skeleton_mesh_has_bone(const pt_armature *armature, bool has_hips, int bone)
{
    const pt_bone *bones = armature->bones;
    const int parent = bones[bone].parent_joint;
    const bool is_on_head = bones[bone].is_tip && parent != PT_NO_BONE && bones[parent].role == PT_ROLE_HEAD;
    int joint = bones[bone].is_joint && !is_on_head ? bone : PT_NO_BONE;
    while (has_hips && joint != PT_NO_BONE && bones[joint].role < PT_ROLE_HIPS) {
        joint = bones[joint].parent_joint;
    }
    return joint != PT_NO_BONE && bones[bone].role != PT_ROLE_ROOT;
}

float pt_skeleton_mesh_thickness(const pt_skeleton *skeleton)
{
    const pt_bone *bones = skeleton->armature->bones;
    const bool has_hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS) != PT_NO_BONE;
    float longest = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, bone)) {
            longest = pt_maxf(
                longest, pt_vec3_distance(skeleton->world[bone].origin, pt_skeleton_tail(skeleton, bone)));
        }
    }
    return 0.12F * longest;
}

static void add_capsule(capsule_builder *job, const pt_capsule_shape *shape, int joint)
{
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(shape->ends[1], shape->ends[0]));
    if (pt_vec3_length(along) != 0 && pt_capsule_mesh_add(&job->mesh, shape)) {
        job->joints[job->mesh.count - 1] = joint;
    }
}

static pt_vec3 tint_of(const pt_bone *bones, int joint)
{
    while (bones[joint].role == PT_ROLE_NONE && bones[joint].parent_joint != PT_NO_BONE) {
        joint = bones[joint].parent_joint;
    }
    return TINTS[pt_role_has_side(bones[joint].role) ? pt_role_side(bones[joint].role) : PT_SIDES];
}

/* The capsule from a joint to a child's head or to its own tail. */
static pt_capsule_shape capsule_from(const pt_skeleton *skeleton, int joint, pt_vec3 end, float thickness)
{
    const pt_bone *bones = skeleton->armature->bones;
    const pt_vec3 head = skeleton->world[joint].origin;
    if (bones[joint].role == PT_ROLE_HEAD) {
        const pt_vec3 up = pt_vec3_normalize(
            pt_affine_direction(&skeleton->world[joint], pt_quat_rotate(bones[joint].axes, pt_vec3_axis(1))));
        return (pt_capsule_shape){
            {pt_vec3_mul_add(head, up, 0.4F * thickness), pt_vec3_mul_add(head, up, 1.3F * thickness)},
            {1.35F * thickness, 1.65F * thickness},
            TINTS[PT_SIDES]};
    }
    const bool is_trunk = bones[joint].role >= PT_ROLE_HIPS && bones[joint].role <= PT_ROLE_UPPER_CHEST;
    const float radius = is_trunk
                             ? 1.05F * thickness
                             : pt_minf(thickness, 0.3F * thickness + 0.09F * pt_vec3_distance(head, end));
    const float small = pt_minf(radius, 0.6F * pt_vec3_distance(head, end));
    return (pt_capsule_shape){{head, end}, {small, 0.72F * small}, tint_of(bones, joint)};
}

bool pt_skeleton_mesh_build(const pt_skeleton *skeleton, pt_skeleton_mesh *mesh, pt_arena *arena)
{
    const pt_bone *bones = skeleton->armature->bones;
    const float thickness = pt_skeleton_mesh_thickness(skeleton);
    const bool has_hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS) != PT_NO_BONE;
    capsule_builder job = {.joints = pt_arena_allocate(arena, 2 * pt_count(bones), sizeof(int))};
    if (!job.joints || !pt_capsule_mesh_init(&job.mesh, 2 * pt_count(bones), arena)) {
        return false;
    }
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const int parent = bones[joint].parent_joint;
        if (bones[joint].is_joint && parent != PT_NO_BONE &&
            pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, parent)) {
            const pt_capsule_shape link =
                capsule_from(skeleton, parent, skeleton->world[joint].origin, thickness);
            add_capsule(&job, &link, parent);
        }
        if (bones[joint].is_tip && pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, joint)) {
            const pt_capsule_shape tip =
                capsule_from(skeleton, joint, pt_skeleton_tail(skeleton, joint), thickness);
            add_capsule(&job, &tip, joint);
        }
    }
    *mesh = (pt_skeleton_mesh){pt_capsule_mesh_item(&job.mesh), job.joints, PT_CAPSULE_TRIANGLES};
    return true;
}
