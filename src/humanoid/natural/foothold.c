#include "humanoid/natural/foothold.h"

#include "humanoid/natural/body_maths.h"

static const double COMFORTABLE_DORSIFLEXION = 0.68; /* radians */
static const float MAX_PITCH = 1.75F;

/* Solves |hip - (pivot + point, pitched)| = distance. The two pitches are `nearest` plus and minus `spread`.
 */
typedef struct pitch_range {
    float nearest, spread;
} pitch_range;

static pitch_range pitches_within(const pt_foothold *foothold, pt_vec3 point, pt_vec3 hip, float distance)
{
    const pt_vec3 to_hip = pt_vec3_sub(hip, foothold->pivot);
    const float along_axis = pt_vec3_dot(to_hip, foothold->axis) * pt_vec3_dot(point, foothold->axis);
    const float cosine_part = pt_vec3_dot(to_hip, point) - along_axis;
    const float sine_part = pt_vec3_dot(to_hip, pt_vec3_cross(foothold->axis, point));
    const float needed =
        (pt_vec3_dot(to_hip, to_hip) + pt_vec3_dot(point, point) - distance * distance) / 2 - along_axis;
    const float amplitude = pt_maxf(sqrtf(cosine_part * cosine_part + sine_part * sine_part), 1e-9F);
    return (pitch_range){(float)pt_atan2((double)sine_part, (double)cosine_part),
                         (float)pt_acos((double)(needed / amplitude))};
}

float pt_foothold_pitch_for_ankle(const pt_foothold *foothold, const pt_body_limb *leg, pt_vec3 hip)
{
    const pitch_range too_near = pitches_within(foothold, foothold->knee, hip, leg->upper);
    return too_near.nearest + too_near.spread;
}

static float needed_pitch(const pt_foothold *foothold, const pt_body_limb *leg, pt_vec3 hip)
{
    const float for_ankle = pt_clampf(pt_foothold_pitch_for_ankle(foothold, leg, hip), 0, MAX_PITCH);
    if (pt_vec3_distance(hip, pt_foothold_ankle(foothold, 0)) <= leg->longest + 1e-5F) {
        return for_ankle;
    }
    const pitch_range in_reach = pitches_within(foothold, foothold->ankle, hip, leg->longest);
    return pt_maxf(for_ankle, pt_minf(in_reach.nearest - in_reach.spread, PT_TIPTOE_PITCH));
}

float pt_foothold_pitch(const pt_foothold *foothold, const pt_body_limb *leg, pt_vec3 hip)
{
    const float needed = needed_pitch(foothold, leg, hip);
    return pt_maxf(foothold->chosen_pitch + needed * (1 - pt_maxf(foothold->chosen_pitch, 0) / MAX_PITCH), 0);
}

static pt_vec3 start_pivot(const pt_body *body, const pt_body_limb *leg)
{
    return pt_body_has(body, leg->end + 1)
               ? body->start.heads[leg->end + 1]
               : pt_body_point(&body->start, leg->end, (pt_vec3){0, -body->sole.depth, body->sole.tip});
}

pt_foothold pt_foothold_create(const pt_body *body, const pt_body_limb *leg)
{
    const pt_quat rotation = body->start.rotations[leg->end];
    const pt_quat upright = pt_quat_upright(rotation);
    const pt_vec3 forward = pt_quat_rotate(pt_quat_mul(pt_quat_inverse(upright), rotation), pt_vec3_axis(2));
    const float pitch = (float)pt_atan2((double)-forward.y, (double)forward.z);
    pt_foothold foothold = {
        .pivot = start_pivot(body, leg),
        .axis = pt_quat_rotate(upright, pt_vec3_axis(0)),
        .toes = pt_body_has(body, leg->end + 1) ? body->start.rotations[leg->end + 1] : rotation,
        .start_pitch = pitch > 1e-5F ? pitch : 0,
    };
    const pt_quat flatten = pt_foothold_rotation(&foothold, -foothold.start_pitch);
    foothold.flat = pt_quat_mul(flatten, rotation);
    foothold.ankle = pt_quat_rotate(flatten, pt_vec3_sub(body->start.heads[leg->end], foothold.pivot));
    const pt_vec3 shin = {0, (float)pt_cos(COMFORTABLE_DORSIFLEXION),
                          (float)pt_sin(COMFORTABLE_DORSIFLEXION)};
    foothold.knee = pt_vec3_mul_add(foothold.ankle, pt_quat_rotate(upright, shin), leg->lower);

    foothold.ankle_pitch =
        pt_maxf(pt_foothold_pitch_for_ankle(&foothold, leg, body->start.heads[leg->top]), 0);

    /* The inverse of pt_foothold_pitch, so that it gives the start's pitch at the start. */
    const float needed = needed_pitch(&foothold, leg, body->start.heads[leg->top]);
    const float extra = foothold.start_pitch - needed;
    foothold.chosen_pitch = extra > 0 ? extra / pt_maxf(1 - needed / MAX_PITCH, 1e-3F) : extra;
    return foothold;
}

void pt_foothold_move(pt_foothold *foothold, pt_vec3 centre, pt_quat rotation, pt_vec3 shift)
{
    const pt_vec3 from_centre = pt_quat_rotate(rotation, pt_vec3_sub(foothold->pivot, centre));
    foothold->pivot = pt_vec3_add(pt_vec3_add(centre, from_centre), shift);
    foothold->axis = pt_quat_rotate(rotation, foothold->axis);
    foothold->flat = pt_quat_mul(rotation, foothold->flat);
    foothold->toes = pt_quat_mul(rotation, foothold->toes);
    foothold->ankle = pt_quat_rotate(rotation, foothold->ankle);
    foothold->knee = pt_quat_rotate(rotation, foothold->knee);
}
