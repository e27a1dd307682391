#include "humanoid/natural/limb_swivel.h"

#include "base/scalar.h"
#include "humanoid/natural/prior.h"

static const float SEARCH_STEP = 0.1F;      /* radians, when looking for the first limit in the way */
static const float LIMIT_TOLERANCE = 2e-5F; /* radians */
enum { BISECTIONS = 12 };

typedef struct posture_limb {
    const pt_posture_edit *edit;
    pt_role role; /* of the top joint */
    int top, middle, end;
    pt_carried_axes axes;
    bool holds_end;       /* the end keeps its rotation in the world */
    pt_quat end_rotation; /* in the world, as the solver left it */
    pt_quat top_rotation; /* local, as the solver left it */
} posture_limb;

/* In the carrier's axes. */
typedef struct limb_state {
    pt_vec3 end;    /* from the top joint, in limb lengths */
    pt_vec3 facing; /* where the middle joint points */
} limb_state;

static bool is_leg(const posture_limb *limb)
{
    return pt_role_on(limb->role, PT_LEFT) == PT_ROLE_UPPER_LEG;
}

/* The facing is read from the hinge, since the middle joint's position says nothing on a straight limb. */
static limb_state measure_limb(const posture_limb *limb, const pt_transform *locals)
{
    const pt_posture_edit *edit = limb->edit;
    const pt_vec3 top = pt_posture_matrix(edit, &limb->axes, locals, limb->top).origin;
    const pt_vec3 middle = pt_posture_matrix(edit, &limb->axes, locals, limb->middle).origin;
    const pt_vec3 end = pt_posture_matrix(edit, &limb->axes, locals, limb->end).origin;
    const float length = pt_vec3_distance(top, middle) + pt_vec3_distance(middle, end);
    const pt_vec3 span = pt_vec3_scale(pt_vec3_sub(end, top), length > 0 ? 1 / length : 0);

    const pt_bone *bone = &edit->skeleton->armature->bones[limb->middle];
    const pt_affine parent = pt_posture_matrix(edit, &limb->axes, locals, bone->parent);
    const pt_affine rest = pt_affine_from_transform(&bone->rest);
    const pt_affine unbent = pt_affine_mul(&parent, &rest);
    const pt_vec3 along = pt_affine_direction(&unbent, pt_quat_rotate(bone->axes, pt_vec3_axis(1)));
    const pt_vec3 inward = pt_affine_direction(&unbent, pt_quat_rotate(bone->axes, pt_vec3_axis(2)));
    const pt_vec3 hinge = pt_vec3_cross(pt_vec3_normalize(inward), pt_vec3_normalize(along));
    return (limb_state){span, pt_vec3_normalize(pt_vec3_cross(hinge, span))};
}

static limb_state tpose_state(const posture_limb *limb)
{
    return is_leg(limb) ? (limb_state){{0, -1, 0}, {0, 0, 1}}
                        : (limb_state){{pt_side_sign(pt_role_side(limb->role)), 0, 0}, {0, 0, -1}};
}

static float angle_from_prior(const posture_limb *limb, const limb_state *state, pt_vec3 up)
{
    const pt_side side = pt_role_side(limb->role);
    const pt_vec3 prior =
        is_leg(limb) ? pt_prior_knee(side, state->end, up) : pt_prior_elbow(side, state->end, up);
    const float sine = pt_vec3_dot(pt_vec3_normalize(state->end), pt_vec3_cross(prior, state->facing));
    return (float)pt_atan2((double)sine, (double)pt_vec3_dot(prior, state->facing));
}

/* What is left at `end` of an angle at `anchor`. A larger angle fades over a longer way, which bounds how
 * fast the limb rolls. A limb that is a quarter turn from a person's at rest is built so, and stays so. */
static float fade_from(pt_vec3 anchor, float angle, pt_vec3 end)
{
    if (fabsf(angle) > (float)PT_PI / 2) {
        return angle;
    }
    const float radius = 0.1F + 0.6F * fabsf(angle);
    return angle * (1 - pt_smooth_step(pt_vec3_distance(anchor, end) / radius));
}

static float offset_from_usual(const posture_limb *limb, const pt_transform *locals)
{
    const pt_affine from_world = pt_posture_from_world(limb->edit, &limb->axes, locals);
    const pt_vec3 up = pt_vec3_normalize(from_world.y);
    const limb_state tpose = tpose_state(limb);
    const limb_state rest = measure_limb(limb, NULL);
    const limb_state now = measure_limb(limb, locals);
    const float at_tpose = angle_from_prior(limb, &tpose, up);
    const float at_rest =
        pt_wrap_angle(angle_from_prior(limb, &rest, up) - fade_from(tpose.end, at_tpose, rest.end));
    const float usual = fade_from(tpose.end, at_tpose, now.end) + fade_from(rest.end, at_rest, now.end);
    return angle_from_prior(limb, &now, up) - usual;
}

static bool is_within_limits(const pt_posture_edit *edit, int bone)
{
    const pt_quat rotation = edit->skeleton->locals[bone].rotation;
    const pt_quat clamped = pt_limits_clamp_rotation(
        &edit->rig.joints[bone].limits, edit->skeleton->armature->bones[bone].rest.rotation, rotation);
    return pt_quat_angle_between(rotation, clamped) <= LIMIT_TOLERANCE;
}

/* Swivels from the solver's pose about a unit axis in the space of the top's parent. Leaves the update to the
 * caller. Returns whether the limits allow the result. */
static bool try_swivel(const posture_limb *limb, pt_vec3 axis, float angle)
{
    pt_skeleton *skeleton = limb->edit->skeleton;
    skeleton->locals[limb->top].rotation =
        pt_quat_normalize(pt_quat_mul(pt_quat_from_axis_angle(axis, (double)angle), limb->top_rotation));
    if (limb->holds_end) {
        for (int bone = limb->top; bone <= limb->end; bone++) {
            pt_skeleton_update_bone(skeleton, bone);
        }
        pt_skeleton_orient(skeleton, limb->end, limb->end_rotation);
    }
    return is_within_limits(limb->edit, limb->top) &&
           (!limb->holds_end || is_within_limits(limb->edit, limb->end));
}

/* The part of an angle that comes before the first limit. */
static float allowed_angle(const posture_limb *limb, pt_vec3 axis, float wanted)
{
    const pt_joint_settings *joints = limb->edit->rig.joints;
    if (!joints[limb->top].limits.limited && !(limb->holds_end && joints[limb->end].limits.limited)) {
        return wanted;
    }
    float allowed = 0;
    float blocked = 0;
    do {
        allowed = blocked;
        if (allowed == wanted) {
            return wanted;
        }
        blocked = copysignf(pt_minf(fabsf(allowed) + SEARCH_STEP, fabsf(wanted)), wanted);
    } while (try_swivel(limb, axis, blocked));
    for (int i = 0; i < BISECTIONS; i++) {
        const float middle = (allowed + blocked) / 2;
        if (try_swivel(limb, axis, middle)) {
            allowed = middle;
        } else {
            blocked = middle;
        }
    }
    return allowed;
}

static bool is_free_to_swivel(const posture_limb *limb, const pt_ik_goal *goal)
{
    const pt_posture_edit *edit = limb->edit;
    const bool end_can_follow =
        pt_ik_rig_can_rotate(edit->rig, limb->end) && edit->rig.joints[limb->end].stiffness == 0;
    return goal->target.has_position && !goal->pole.given && pt_posture_chain_has(edit, goal, limb->top) &&
           pt_armature_is_above(edit->skeleton->armature, limb->end, goal->joint) &&
           !pt_ik_rig_target(edit->rig, limb->end)->pole.given &&
           edit->rig.joints[limb->top].stiffness == 0 && (end_can_follow || !limb->holds_end) &&
           !pt_posture_is_held(edit, limb->top, goal);
}

/* The line from the top joint to the end, in the space of the top's parent. A positive rotation about it is a
 * positive swivel in the carrier's axes. */
static pt_vec3 swivel_axis(const posture_limb *limb)
{
    const pt_skeleton *skeleton = limb->edit->skeleton;
    const int parent = skeleton->armature->bones[limb->top].parent;
    const pt_vec3 end = pt_armature_between(skeleton->armature, skeleton->locals, limb->end, parent).origin;
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_sub(end, skeleton->locals[limb->top].translation));
    const pt_affine space = pt_posture_matrix(limb->edit, &limb->axes, skeleton->locals, parent);
    return pt_vec3_scale(axis, pt_affine_is_mirrored(&space) ? -1.0F : 1.0F);
}

void pt_posture_swivel_limb(const pt_posture_edit *edit, const pt_ik_goal *goal, pt_role top)
{
    const pt_humanoid_bone *bones = edit->humanoid->bones;
    pt_skeleton *skeleton = edit->skeleton;
    const int end = bones[top + 2].joint;
    const posture_limb limb = {
        .edit = edit,
        .role = top,
        .top = bones[top].joint,
        .middle = bones[top + 1].joint,
        .end = end,
        .axes = pt_carried_axes_of(edit->humanoid, pt_limb_carrier(edit->humanoid, top)),
        .holds_end = goal->target.has_rotation || goal->joint != end,
        .end_rotation = pt_affine_decompose(&skeleton->world[end]).rotation,
        .top_rotation = skeleton->locals[bones[top].joint].rotation,
    };
    if (!is_free_to_swivel(&limb, goal)) {
        return;
    }
    const float angle =
        pt_wrap_angle(offset_from_usual(&limb, edit->start) - offset_from_usual(&limb, skeleton->locals));
    const pt_vec3 axis = swivel_axis(&limb);
    if (fabsf(angle) > PT_POSTURE_MIN_ANGLE && pt_vec3_length(axis) > 0) {
        try_swivel(&limb, axis, allowed_angle(&limb, axis, angle));
        pt_skeleton_update(skeleton);
    }
}
