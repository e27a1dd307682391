#include "humanoid/natural/prior.h"

#include "base/scalar.h"
#include "humanoid/natural/prior_fit.h"

/* Radians of the collarbone. CMU's skeleton has next to no motion there, so these are not fitted. */
static const float ELEVATION = 0.3F;   /* with the hand overhead */
static const float PROTRACTION = 0.2F; /* with the hand far in front, or back with the hand far behind */
static const float DROOP = 0.12F;      /* forward, when the arm hangs from a level trunk */
static const float STRETCH = 0.2F;     /* toward a hand that is beyond the arm's reach */

/* A vector of the right side as the left side's, or the reverse. */
static pt_vec3 mirrored_for(pt_side side, pt_vec3 v)
{
    return (pt_vec3){pt_side_sign(side) * v.x, v.y, v.z};
}

static pt_vec3 within_reach(pt_vec3 end)
{
    return pt_vec3_scale(end, 1 / pt_maxf(pt_vec3_length(end), 1));
}

/* Rises smoothly from 0 at `low` to 1 at `high`. */
static float ramp(float value, float low, float high)
{
    return pt_smooth_step((value - low) / (high - low));
}

pt_quat pt_prior_collarbone(pt_side side, pt_vec3 hand, pt_vec3 up)
{
    const pt_vec3 end = within_reach(mirrored_for(side, hand));
    const float hanging = pt_maxf(-pt_vec3_dot(within_reach(hand), up), 0);
    const float ahead = ramp(0.85F * end.z - 0.5F * end.x, 0.4F, 1) - ramp(-end.z, 0.2F, 0.9F);
    const float stretch = STRETCH * ramp(pt_vec3_length(hand), 0.97F, 1.07F);
    const float forward = PROTRACTION * ahead - DROOP * hanging * up.z + stretch * end.z;
    const float upward = ELEVATION * ramp(end.y, 0, 1) + stretch * end.y;
    const float half = pt_side_sign(side) / 2;
    return pt_quat_normalize((pt_quat){0, -half * forward, half * upward, 1});
}

static float swivel_angle(const pt_swivel_fit *fit, pt_vec3 end, pt_vec3 up)
{
    const float terms[PT_SWIVEL_TERMS] = {
        1,
        end.x,
        end.y,
        end.z,
        end.x * end.x,
        end.x * end.y,
        end.x * end.z,
        end.y * end.y,
        end.y * end.z,
        end.z * end.z,
        up.x,
        up.y - 1,
        up.z,
    };
    float angle = 0;
    for (int i = 0; i < PT_SWIVEL_TERMS; i++) {
        angle += fit->weights[i] * terms[i];
    }
    return angle;
}

/* No field of directions on a sphere is continuous everywhere. Carrying one direction along great circles
 * leaves a single singularity, opposite to the fit's axis: between the shoulder blades for a hand, and up
 * through the back for a foot. */
static pt_vec3 predict_facing(const pt_swivel_fit *fit, pt_side side, pt_vec3 end, pt_vec3 up)
{
    const pt_vec3 left_end = within_reach(mirrored_for(side, end));
    const pt_vec3 axis = pt_vec3_length(left_end) > 0 ? pt_vec3_normalize(left_end) : fit->axis;
    const pt_vec3 carried = pt_quat_rotate(pt_quat_from_to(fit->axis, axis), fit->facing);
    const pt_quat swivel =
        pt_quat_from_axis_angle(axis, (double)swivel_angle(fit, left_end, mirrored_for(side, up)));
    return mirrored_for(side, pt_vec3_normalize(pt_vec3_reject(pt_quat_rotate(swivel, carried), axis)));
}

pt_vec3 pt_prior_elbow(pt_side side, pt_vec3 hand, pt_vec3 up)
{
    return predict_facing(&PT_ELBOW_FIT, side, hand, up);
}

pt_vec3 pt_prior_knee(pt_side side, pt_vec3 foot, pt_vec3 up)
{
    return predict_facing(&PT_KNEE_FIT, side, foot, up);
}

pt_vec3 pt_prior_spine_share(pt_role role)
{
    return PT_SPINE_FIT[role - PT_ROLE_SPINE];
}
