#include "humanoid/humanoid_pose.h"

static pt_vec3 span(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_role from, pt_role to)
{
    return pt_quat_rotate(pose->rotations[from],
                          pt_vec3_sub(humanoid->bones[to].head, humanoid->bones[from].head));
}

pt_vec3 pt_humanoid_pose_head(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_role role)
{
    pt_vec3 head = pose->hips;
    for (; humanoid->bones[role].above != PT_ROLE_NONE; role = humanoid->bones[role].above) {
        head = pt_vec3_add(head, span(humanoid, pose, humanoid->bones[role].above, role));
    }
    return head;
}

pt_vec3 pt_humanoid_pose_hip_centre(const pt_humanoid *humanoid, const pt_humanoid_pose *pose)
{
    return pt_vec3_lerp(pt_humanoid_pose_head(humanoid, pose, PT_ROLE_UPPER_LEG),
                        pt_humanoid_pose_head(humanoid, pose, pt_role_mirrored(PT_ROLE_UPPER_LEG)), 0.5F);
}

void pt_humanoid_pose_sole(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_side side,
                           pt_vec3 points[3])
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_role toes = pt_humanoid_has(humanoid, foot + 1) ? foot + 1 : foot;
    const pt_sole *sole = &humanoid->sole;
    const pt_vec3 ankle = pt_humanoid_pose_head(humanoid, pose, foot);
    points[0] =
        pt_vec3_add(ankle, pt_quat_rotate(pose->rotations[foot], (pt_vec3){0, -sole->depth, sole->heel}));
    points[1] =
        pt_vec3_add(ankle, pt_quat_rotate(pose->rotations[foot], (pt_vec3){0, -sole->depth, sole->ball}));
    const pt_vec3 tip = pt_vec3_add(humanoid->bones[foot].head, (pt_vec3){0, -sole->depth, sole->tip});
    points[2] =
        pt_vec3_add(pt_humanoid_pose_head(humanoid, pose, toes),
                    pt_quat_rotate(pose->rotations[toes], pt_vec3_sub(tip, humanoid->bones[toes].head)));
}

float pt_humanoid_pose_clearance(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_side side)
{
    pt_vec3 points[3];
    pt_humanoid_pose_sole(humanoid, pose, side, points);
    return pt_minf(points[0].y, pt_minf(points[1].y, points[2].y)) - humanoid->floor;
}

void pt_humanoid_pose_relax(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_role role)
{
    const pt_humanoid_bone *bone = &humanoid->bones[role];
    const pt_quat from_rest =
        pt_quat_mul(pose->rotations[bone->above], humanoid->bones[bone->above].to_tpose);
    pose->rotations[role] = pt_quat_normalize(pt_quat_mul(from_rest, pt_quat_inverse(bone->to_tpose)));
}

static void swing(pt_quat *rotation, pt_vec3 from, pt_vec3 to)
{
    *rotation = pt_quat_normalize(pt_quat_mul(pt_quat_from_to(from, to), *rotation));
}

void pt_humanoid_pose_reach(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_role top, pt_vec3 target)
{
    const pt_role middle = top + 1;
    const pt_vec3 wanted = pt_vec3_sub(target, pt_humanoid_pose_head(humanoid, pose, top));
    const pt_vec3 now = pt_vec3_add(span(humanoid, pose, top, middle), span(humanoid, pose, middle, top + 2));
    swing(&pose->rotations[top], now, wanted);
    swing(&pose->rotations[middle], now, wanted);

    const pt_vec3 upper = span(humanoid, pose, top, middle);
    const pt_vec3 lower = span(humanoid, pose, middle, top + 2);
    const pt_vec3 line = pt_vec3_normalize(wanted);
    const float a = pt_vec3_length(upper);
    const float b = pt_vec3_length(lower);
    const float distance = pt_clampf(pt_vec3_length(wanted), fabsf(a - b) + 1e-3F * a, a + b);

    /* The elbow or knee points at right angles to both its hinge and the line, which holds for a straight
     * limb too. */
    const pt_vec3 hinge =
        pt_quat_rotate(pt_quat_mul(pose->rotations[top], pt_profile_axes(middle)), pt_vec3_axis(0));
    const pt_vec3 outward =
        pt_vec3_normalize(pt_vec3_mul_add(pt_vec3_reject(upper, line), pt_vec3_cross(line, hinge), a));
    const float along = (distance + (a - b) * (a + b) / distance) / 2;
    const pt_vec3 bend =
        pt_vec3_mul_add(pt_vec3_scale(line, along), outward, sqrtf(pt_maxf((a - along) * (a + along), 0)));
    swing(&pose->rotations[top], upper, bend);
    swing(&pose->rotations[middle], lower, pt_vec3_sub(pt_vec3_scale(line, distance), bend));
}
