#include "ops/snap/arms.h"

#include "humanoid/natural/prior.h"
#include "humanoid/shape/segments.h"

enum { SWIVEL_STEP = 5, MAX_SWIVEL = 50 }; /* degrees */

static const float SQUEEZE = 0.3F; /* of the arm's radius */

static float arm_length(pt_figure figure, pt_side side)
{
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, side);
    return pt_vec3_length(pt_figure_span(figure, top)) + pt_vec3_length(pt_figure_span(figure, top + 1));
}

float pt_figure_arm_depth(pt_figure figure, const pt_body_shape *shape, pt_role role)
{
    const float length = arm_length(figure, pt_role_side(role));
    const float scale = pt_body_shape_size(shape, figure.skeleton) / shape->size;
    float deepest = -length;
    for (const pt_capsule_pair *pair = shape->pairs; pair < shape->pairs + shape->pair_count; pair++) {
        if (shape->capsules[pair->second].role == role &&
            pt_segment_of_role(shape->capsules[pair->first].role) == PT_ROLE_HIPS) {
            const pt_tapered_capsule arm = pt_body_shape_capsule(shape, figure.skeleton, pair->second);
            const pt_tapered_capsule trunk = pt_body_shape_capsule(shape, figure.skeleton, pair->first);
            const pt_separation apart = pt_capsule_from_capsule(&arm, &trunk);
            const float allowed = scale * pair->rest_depth + SQUEEZE * pt_capsule_radius(&arm, apart.along);
            deepest = pt_maxf(-apart.gap - allowed, deepest);
        }
    }
    return deepest / length;
}

pt_vec3 pt_figure_clear_elbow(pt_figure figure, const pt_body_shape *shape, pt_side side, pt_vec3 wrist,
                              pt_vec3 preferred)
{
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, side);
    pt_transform *upper = &figure.skeleton->locals[pt_figure_joint(figure, top)];
    pt_transform *lower = &figure.skeleton->locals[pt_figure_joint(figure, top + 1)];
    const pt_transform before[2] = {*upper, *lower};
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_sub(wrist, pt_figure_head(figure, top)));
    pt_vec3 best = preferred;
    float least = INFINITY;
    for (int i = 1; least > 0 && i / 2 * SWIVEL_STEP <= MAX_SWIVEL; i++) {
        const int degrees = i / 2 * (i % 2 ? SWIVEL_STEP : -SWIVEL_STEP);
        const pt_vec3 elbow = pt_quat_rotate(pt_quat_from_axis_angle(axis, pt_radians(degrees)), preferred);
        pt_figure_reach(figure, top, wrist, elbow);
        const float depth =
            pt_maxf(pt_figure_arm_depth(figure, shape, top), pt_figure_arm_depth(figure, shape, top + 1));
        best = depth < least ? elbow : best;
        least = pt_minf(depth, least);
    }
    *upper = before[0];
    *lower = before[1];
    pt_skeleton_update(figure.skeleton);
    return best;
}

pt_vec3 pt_figure_elbow_direction(pt_figure figure, pt_side side)
{
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, side);
    const pt_vec3 bend = pt_vec3_sub(pt_vec3_normalize(pt_figure_span(figure, top)),
                                     pt_vec3_normalize(pt_figure_span(figure, top + 1)));
    const pt_vec3 outward = pt_figure_side_direction(figure, PT_ROLE_HIPS, side, (pt_vec3){1, 0, -1});
    return pt_vec3_normalize(pt_vec3_mul_add(bend, outward, 0.05F));
}

void pt_figure_set_collarbone(pt_figure figure, pt_side side, pt_vec3 wrist)
{
    const pt_role collarbone = pt_role_on(PT_ROLE_SHOULDER, side);
    if (!pt_humanoid_has(figure.humanoid, collarbone)) {
        return;
    }
    const pt_role chest = figure.humanoid->bones[collarbone].above;
    const pt_affine axes = {pt_figure_direction(figure, chest, pt_vec3_axis(0)),
                            pt_figure_direction(figure, chest, PT_UPWARD),
                            pt_figure_direction(figure, chest, PT_FORWARD),
                            {0, 0, 0}};
    pt_affine into_chest = PT_AFFINE_IDENTITY;
    pt_affine_invert(&axes, &into_chest);
    pt_figure_orient(figure, collarbone, axes.y, axes.z);
    const pt_vec3 hand = pt_vec3_scale(pt_vec3_sub(wrist, pt_figure_head(figure, collarbone + 1)),
                                       1 / arm_length(figure, side));
    const pt_quat rotation = pt_prior_collarbone(side, pt_affine_direction(&into_chest, hand),
                                                 pt_affine_direction(&into_chest, PT_UPWARD));
    pt_figure_orient(figure, collarbone, pt_affine_direction(&axes, pt_quat_rotate(rotation, PT_UPWARD)),
                     pt_affine_direction(&axes, pt_quat_rotate(rotation, PT_FORWARD)));
}

void pt_figure_hang_arm(pt_figure figure, pt_side side)
{
    const pt_vec3 upper = pt_figure_side_direction(figure, PT_ROLE_HIPS, side, (pt_vec3){0.3F, -1, -0.05F});
    const pt_vec3 lower = pt_figure_side_direction(figure, PT_ROLE_HIPS, side, (pt_vec3){0.25F, -1, 0.3F});
    pt_figure_aim_limb(figure, pt_role_on(PT_ROLE_UPPER_ARM, side), upper, lower);
}
