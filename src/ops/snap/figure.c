#include "ops/snap/figure.h"

static pt_quat frame_of(pt_vec3 first, pt_vec3 side)
{
    const pt_vec3 x = pt_vec3_normalize(first);
    const pt_vec3 across = pt_vec3_reject(pt_vec3_normalize(side), x);
    const pt_vec3 y = pt_vec3_length(across) > 1e-4F ? pt_vec3_normalize(across) : pt_vec3_perpendicular(x);
    return pt_quat_from_axes(x, y, pt_vec3_cross(x, y));
}

pt_quat pt_rotation_between_frames(pt_vec3 from, pt_vec3 from_side, pt_vec3 to, pt_vec3 to_side)
{
    if (pt_vec3_length(from) == 0 || pt_vec3_length(to) == 0) {
        return PT_QUAT_IDENTITY;
    }
    return pt_quat_normalize(pt_quat_mul(frame_of(to, to_side), pt_quat_inverse(frame_of(from, from_side))));
}

pt_vec3 pt_direction_between(pt_vec3 from, pt_vec3 toward, float degrees)
{
    const double angle = pt_radians((double)degrees);
    return pt_vec3_mul_add(pt_vec3_scale(from, (float)pt_cos(angle)), toward, (float)pt_sin(angle));
}

pt_vec3 pt_direction_over(pt_vec3 level, float y)
{
    const float rise = pt_clampf(y, -1, 1);
    return pt_vec3_mul_add(pt_vec3_scale(level, sqrtf(1 - rise * rise)), PT_UPWARD, rise);
}

pt_role pt_role_at_or_above(const pt_armature *armature, int bone)
{
    while (bone != PT_NO_BONE && armature->bones[bone].role == PT_ROLE_NONE) {
        bone = armature->bones[bone].parent;
    }
    return bone == PT_NO_BONE ? PT_ROLE_NONE : armature->bones[bone].role;
}

pt_vec3 pt_figure_vector(pt_figure figure, pt_role role, pt_vec3 vector)
{
    const pt_humanoid_bone *bone = &figure.humanoid->bones[role];
    const pt_transform body = pt_armature_into_body(figure.skeleton->armature);
    const pt_affine into_body = pt_affine_from_transform(&body);
    pt_affine rest = pt_armature_rest_of(figure.skeleton->armature, bone->joint);
    rest = pt_affine_mul(&into_body, &rest);
    pt_affine into_bone = PT_AFFINE_IDENTITY;
    pt_affine_invert(&rest, &into_bone);
    const pt_vec3 at_rest = pt_quat_rotate(pt_quat_inverse(bone->to_tpose), vector);
    return pt_affine_direction(&figure.skeleton->world[bone->joint],
                               pt_affine_direction(&into_bone, at_rest));
}

pt_vec3 pt_figure_direction(pt_figure figure, pt_role role, pt_vec3 vector)
{
    return pt_vec3_normalize(pt_figure_vector(figure, role, vector));
}

pt_vec3 pt_figure_side_direction(pt_figure figure, pt_role role, pt_side side, pt_vec3 vector)
{
    vector.x *= pt_side_sign(side);
    return pt_figure_direction(figure, role, vector);
}

float pt_figure_leg_length(pt_figure figure)
{
    return pt_vec3_length(pt_figure_span(figure, PT_ROLE_UPPER_LEG)) +
           pt_vec3_length(pt_figure_span(figure, PT_ROLE_LOWER_LEG));
}

pt_vec3 pt_figure_hip_centre(pt_figure figure)
{
    return pt_vec3_lerp(pt_figure_head(figure, PT_ROLE_UPPER_LEG),
                        pt_figure_head(figure, pt_role_mirrored(PT_ROLE_UPPER_LEG)), 0.5F);
}

pt_vec3 pt_figure_heading(pt_figure figure)
{
    const pt_vec3 up = pt_figure_direction(figure, PT_ROLE_HIPS, PT_UPWARD);
    const pt_vec3 forward = pt_figure_direction(figure, PT_ROLE_HIPS, PT_FORWARD);
    const pt_vec3 level = pt_vec3_reject(pt_quat_rotate(pt_quat_from_to(up, PT_UPWARD), forward), PT_UPWARD);
    return pt_vec3_length(level) > 1e-3F ? pt_vec3_normalize(level) : PT_FORWARD;
}

void pt_figure_move(pt_figure figure, pt_vec3 offset)
{
    pt_skeleton *skeleton = figure.skeleton;
    const pt_vec3 hips = pt_vec3_add(pt_figure_head(figure, PT_ROLE_HIPS), offset);
    const int root = figure.humanoid->moving_root;
    if (root != PT_NO_BONE) {
        pt_skeleton_move(skeleton, root,
                         pt_vec3_add(skeleton->world[root].origin, pt_vec3_reject(offset, PT_UPWARD)));
        pt_skeleton_update(skeleton);
    }
    pt_skeleton_move(skeleton, pt_figure_joint(figure, PT_ROLE_HIPS), hips);
    pt_skeleton_update(skeleton);
}

void pt_figure_rotate(pt_figure figure, pt_role role, pt_quat rotation)
{
    if (pt_humanoid_has(figure.humanoid, role)) {
        pt_skeleton_rotate(figure.skeleton, pt_figure_joint(figure, role), rotation);
        pt_skeleton_update(figure.skeleton);
    }
}

void pt_figure_orient(pt_figure figure, pt_role role, pt_vec3 up, pt_vec3 forward)
{
    if (pt_humanoid_has(figure.humanoid, role)) {
        const pt_vec3 old_up = pt_figure_direction(figure, role, PT_UPWARD);
        const pt_vec3 old_forward = pt_figure_direction(figure, role, PT_FORWARD);
        pt_figure_rotate(figure, role, pt_rotation_between_frames(old_up, old_forward, up, forward));
    }
}

/* `hinge` is the axis that the lower bone bends about. In the T-pose an arm bends forward and a leg back. */
static void aim_about_hinge(pt_figure figure, pt_role top, pt_vec3 upper, pt_vec3 lower, pt_vec3 hinge)
{
    const pt_vec3 tpose_inward = {0, 0, pt_role_on(top, PT_LEFT) == PT_ROLE_UPPER_ARM ? 1 : -1};
    for (pt_role role = top; role <= top + 1; role++) {
        const pt_vec3 along = pt_vec3_normalize(role == top ? upper : lower);
        const pt_vec3 inward = pt_figure_direction(figure, role, tpose_inward);
        pt_figure_rotate(figure, role,
                         pt_rotation_between_frames(pt_figure_span(figure, role), inward, along,
                                                    pt_vec3_cross(hinge, along)));
    }
}

void pt_figure_aim_limb(pt_figure figure, pt_role top, pt_vec3 upper, pt_vec3 lower)
{
    aim_about_hinge(figure, top, upper, lower,
                    pt_vec3_cross(pt_vec3_normalize(upper), pt_vec3_normalize(lower)));
}

void pt_figure_reach(pt_figure figure, pt_role top, pt_vec3 target, pt_vec3 outward)
{
    const float a = pt_vec3_length(pt_figure_span(figure, top));
    const float b = pt_vec3_length(pt_figure_span(figure, top + 1));
    const pt_vec3 wanted = pt_vec3_sub(target, pt_figure_head(figure, top));
    const pt_vec3 line = pt_vec3_normalize(wanted);
    const pt_vec3 across = pt_vec3_normalize(pt_vec3_reject(outward, line));
    const float distance = pt_clampf(pt_vec3_length(wanted), fabsf(a - b) + 1e-3F * (a + b), a + b);
    const float along = (distance + (a - b) * (a + b) / distance) / 2;
    const pt_vec3 upper =
        pt_vec3_mul_add(pt_vec3_scale(line, along), across, sqrtf(pt_maxf((a - along) * (a + along), 0)));
    aim_about_hinge(figure, top, upper, pt_vec3_sub(pt_vec3_scale(line, distance), upper),
                    pt_vec3_cross(across, line));
}
