#include "humanoid/natural/prior.h"

#include "base/scalar.h"

/* A direction of the left limb and the way that its middle joint then points. Carrying that along great
 * circles gives a field whose only singularity is the opposite direction, which no person can reach. */
typedef struct swivel_frame {
    pt_vec3 axis, facing;
} swivel_frame;

static const swivel_frame ARM_FRAME = {{0.6F, 0, 0.8F}, {0.48F, -0.8F, -0.36F}};
static const swivel_frame LEG_FRAME = {{0.36F, -0.8F, 0.48F}, {0, 0.5145F, 0.8575F}};

static pt_vec3 on_side(pt_side side, pt_vec3 v)
{
    return (pt_vec3){side == PT_RIGHT ? -v.x : v.x, v.y, v.z};
}

static pt_vec3 carry(const swivel_frame *frame, pt_vec3 end)
{
    return pt_vec3_length(end) > 0 ? pt_quat_rotate(pt_quat_from_to(frame->axis, end), frame->facing)
                                   : frame->facing;
}

pt_quat pt_prior_collarbone(pt_side side, pt_vec3 hand, pt_vec3 up)
{
    (void)up;
    const pt_vec3 near = pt_vec3_scale(hand, 1 / pt_maxf(pt_vec3_length(hand), 1));
    const float sign = side == PT_RIGHT ? -1 : 1;
    return pt_quat_normalize((pt_quat){0, -0.1F * near.z * sign, 0.1F * near.y * (1 + near.y) * sign, 1});
}

pt_vec3 pt_prior_elbow(pt_side side, pt_vec3 hand, pt_vec3 up)
{
    (void)up;
    return on_side(side, carry(&ARM_FRAME, on_side(side, hand)));
}

pt_vec3 pt_prior_knee(pt_side side, pt_vec3 foot, pt_vec3 up)
{
    (void)up;
    return on_side(side, carry(&LEG_FRAME, on_side(side, foot)));
}
