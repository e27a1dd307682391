#include "hand.h"

#include "bones.h"

static const pt_slice palm_slices[] = {
    {715, {1405, -15}, {16, 24}, 0.2F},
    {745, {1403, -16}, {15.5F, 34}, 0.4F},
    {780, {1403, -17}, {13, 40}, 0.7F},
    {798, {1403, -17}, {11.5F, 40}, 0.7F},
};

static const pt_loft palm_loft = {0, {20, 16}, palm_slices, PT_COUNT_OF(palm_slices)};

static float finger(pt_vec3 p, int first_bone, float radius)
{
    const pt_vec3 knuckle = pt_bone_head(first_bone);
    const pt_vec3 middle = pt_bone_head(first_bone + 1);
    const pt_vec3 last = pt_bone_head(first_bone + 2);
    const pt_vec3 tip = pt_vec3_lerp(middle, last, 1.62F);

    /* A little deeper than wide, which leaves a gap between neighbours. */
    p.y = knuckle.y + (p.y - knuckle.y) * 0.93F;
    return pt_minf(pt_rod(p, knuckle, radius * 1.06F, middle, radius),
                   pt_rod(p, middle, radius, tip, radius * 0.8F));
}

static float thumb(pt_vec3 p)
{
    const pt_vec3 middle = pt_bone_head(THUMB + 1);
    const pt_vec3 last = pt_bone_head(THUMB + 2);
    const pt_vec3 tip = pt_vec3_lerp(middle, last, 1.6F);
    const float ball = pt_rod(p, (pt_vec3){737, 1396, 1}, 17, middle, 11.5F);
    return pt_join(ball, pt_rod(p, middle, 11, tip, 8.6F), 3);
}

float pt_hand_distance(pt_vec3 point)
{
    static const float radii[FINGER_COUNT] = {8.7F, 8.8F, 8.4F, 7.6F};
    const float heel = pt_egg(point, (pt_vec3){752, 1395, -36}, (pt_vec3){36, 12, 15});
    const float palm = pt_join(pt_loft_distance(&palm_loft, point), heel, 10);

    /* Each digit blends with the palm alone, so that no web grows between them. */
    float distance = pt_join(palm, thumb(point), 14);
    for (int index = 0; index < FINGER_COUNT; index++) {
        const float digit = finger(point, INDEX + index * FINGER_BONES, radii[index]);
        distance = pt_join(distance, pt_join(palm + 1, digit, 12), 1.5F);
    }
    return distance;
}
