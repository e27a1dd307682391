#include "humanoid/natural/footwork.h"

#include "humanoid/natural/body_maths.h"
#include "humanoid/natural/foothold.h"

/* In leg lengths. */
static const float MAX_DIP = 0.07F;
static const float DIP_FADING = 0.15F; /* hips that are lifted by this much no longer dip */

static const float MAX_TWIST = 0.7F; /* radians between the hips' heading and the feet's */

/* Feet that have begun to slide or to turn go this much faster than they must, until they are back under the
 * hips. */
static const float CATCHING_UP = 2.5F;

static float heading_from(pt_vec3 from, pt_vec3 to)
{
    return (float)pt_atan2((double)pt_vec3_cross(from, to).y, (double)pt_vec3_dot(from, to));
}

static pt_quat turn_of_feet(const pt_body *body, const pt_limb_task *limbs, pt_quat hips)
{
    const pt_vec3 start =
        pt_quat_rotate(pt_quat_upright(body->start.rotations[PT_ROLE_HIPS]), pt_vec3_axis(0));
    const float turn = heading_from(start, pt_quat_rotate(pt_quat_upright(hips), pt_vec3_axis(0)));
    const pt_vec3 feet = pt_vec3_add(limbs[PT_LEFT_LEG].foothold.axis, limbs[PT_RIGHT_LEG].foothold.axis);
    const float direction = copysignf(1, turn);
    const float spare = pt_maxf(MAX_TWIST - direction * heading_from(feet, start), 0);
    const float angle = pt_clampf(CATCHING_UP * (fabsf(turn) - spare), 0, fabsf(turn));
    return pt_quat_from_axis_angle(PT_UP, (double)(direction * angle));
}

/* How far an ankle must slide in a direction to come within a leg's length of the hip joint. */
static float slide_to_reach(pt_vec3 ankle, pt_vec3 hip, float length, pt_vec3 direction)
{
    const pt_vec3 span = pt_vec3_sub(hip, ankle);
    const pt_vec3 across = pt_vec3_reject(span, direction);
    return pt_vec3_dot(span, direction) - sqrtf(pt_maxf(length * length - pt_vec3_dot(across, across), 0));
}

static float needed_slide(const pt_limb_task *leg, pt_vec3 hip, pt_vec3 direction)
{
    const pt_vec3 dipped = pt_vec3_mul_add(hip, PT_UP, -MAX_DIP);
    const pt_vec3 flat = pt_foothold_ankle(&leg->foothold, leg->foothold.start_pitch);
    const pt_vec3 tiptoe = pt_foothold_ankle(&leg->foothold, PT_TIPTOE_PITCH);
    return pt_minf(slide_to_reach(flat, dipped, leg->limb.longest, direction),
                   slide_to_reach(tiptoe, dipped, leg->limb.longest, direction));
}

/* How far the hip joint is too high for a heel that stays where it is. */
static float needed_dip(const pt_limb_task *leg, pt_vec3 hip)
{
    const pt_vec3 ankle = pt_foothold_ankle(&leg->foothold, leg->foothold.start_pitch);
    return slide_to_reach(ankle, hip, leg->limb.longest, PT_UP);
}

static bool rests(const pt_limb_task *leg)
{
    return leg->mode == PT_LIMB_RESTS;
}

pt_vec3 pt_footwork_follow_hips(const pt_body *body, pt_limb_task *limbs, const pt_ik_target *hips)
{
    const pt_vec3 start = body->start.heads[PT_ROLE_HIPS];
    const pt_quat rotation = hips->has_rotation ? hips->rotation : body->start.rotations[PT_ROLE_HIPS];
    const pt_quat turn = turn_of_feet(body, limbs, rotation);
    const pt_vec3 travel = pt_horizontal(pt_vec3_sub(hips->position, start));
    const pt_vec3 direction = pt_vec3_normalize(travel);

    /* A lift is the user's wish to leave the floor, which no slide or dip should undo. */
    const float lift = pt_maxf(hips->position.y - start.y, 0);
    const pt_vec3 unlifted = pt_vec3_mul_add(hips->position, PT_UP, -lift);
    pt_vec3 joints[PT_SIDES];
    float slide = 0;
    for (int i = PT_LEFT_LEG; i <= PT_RIGHT_LEG; i++) {
        joints[i] = pt_vec3_add(unlifted, pt_quat_rotate(rotation, body->bones[limbs[i].limb.top].offset));
        pt_foothold_move(&limbs[i].foothold, start, turn, (pt_vec3){0, 0, 0});
        slide = rests(&limbs[i]) ? pt_maxf(needed_slide(&limbs[i], joints[i], direction), slide) : slide;
    }
    slide = pt_minf(CATCHING_UP * slide, pt_vec3_length(travel));
    float dip = 0;
    for (int i = PT_LEFT_LEG; i <= PT_RIGHT_LEG; i++) {
        pt_foothold_move(&limbs[i].foothold, start, PT_QUAT_IDENTITY, pt_vec3_scale(direction, slide));
        dip = rests(&limbs[i]) ? pt_maxf(needed_dip(&limbs[i], joints[i]), dip) : dip;
        limbs[i].is_kneeling = false;
        limbs[i].may_roll = true;
    }
    dip = dip > 1e-5F ? pt_minf(dip, MAX_DIP) * (1 - pt_smooth_step(lift / DIP_FADING)) : 0;
    return pt_vec3_mul_add(hips->position, PT_UP, -dip);
}
