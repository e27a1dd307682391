#include "humanoid/natural/clearance_palm.h"

#include "humanoid/natural/body_maths.h"

/* In the model's unit: the palm lies flat once the hand would be this deep. */
static const float PRESSED = 0.09F;

/* Fingers that meet a surface head on bend back, as if they leant by this much already. */
static const float BACKWARD_LEAN = 0.4F;

/* Radians. A palm that faces further away than this turns less and less, so it never flips. */
static const double MAX_TWIST = 1.9;

/* The mean direction of the hand's contacts, which is shorter than 1 if they disagree. */
static pt_vec3 surface_normal(const pt_clearance_model *model, const pt_limb_contacts *contacts, pt_role hand,
                              float *deepest)
{
    pt_vec3 sum = {0, 0, 0};
    float total = 0;
    *deepest = 0;
    for (int i = 0; i < contacts->count; i++) {
        const pt_limb_contact *contact = &contacts->list[i];
        if (model->parts[model->spheres[contact->sphere].part].role == hand) {
            sum = pt_vec3_mul_add(sum, contact->direction, contact->depth);
            total += contact->depth;
            *deepest = pt_maxf(contact->depth, *deepest);
        }
    }
    return total > 0 ? pt_vec3_scale(sum, 1 / total) : sum;
}

/* In the hand's axes the fingers point along X, and the back of the hand faces up. */
pt_quat pt_palm_turn(const pt_clearance_model *model, const pt_limb_contacts *contacts,
                     const pt_body_limb *arm, const pt_body_pose *pose)
{
    float depth = 0;
    const pt_vec3 mean = pt_quat_rotate(pt_quat_inverse(pose->rotations[arm->end]),
                                        surface_normal(model, contacts, arm->end, &depth));
    const pt_vec3 normal = pt_vec3_normalize(mean);
    const pt_vec3 fingers = {pt_side_sign(arm->side), 0, 0};
    const float inward = pt_maxf(-pt_vec3_dot(fingers, normal), 0);
    const pt_vec3 heading = pt_vec3_reject(pt_vec3_mul_add(fingers, PT_UP, BACKWARD_LEAN * inward), normal);
    const pt_quat swing = inward > 0 ? pt_quat_from_to(fingers, heading) : PT_QUAT_IDENTITY;
    const pt_vec3 facing = pt_quat_rotate(pt_quat_inverse(swing), normal);
    const double angle = pt_atan2((double)facing.z, (double)facing.y);
    const float away = pt_smooth_step((float)((fabs(angle) - MAX_TWIST) / (PT_PI - MAX_TWIST)));
    const pt_quat flat =
        pt_quat_mul(swing, pt_quat_from_axis_angle(pt_vec3_axis(0), angle * (double)(1 - away)));
    const float certainty = pt_smooth_step(pt_vec3_length(heading) / BACKWARD_LEAN) * pt_vec3_dot(mean, mean);
    return pt_quat_slerp(PT_QUAT_IDENTITY, flat, certainty * pt_smooth_step(depth / (PRESSED * model->unit)));
}
