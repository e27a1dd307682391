#include "hand.h"

#include "bones.h"

static const pt_slice palm_slices[] = {
    {695, {1405, -15}, {15, 21}, 0.2F},    {720, {1404, -15}, {17.5F, 27}, 0.2F},
    {748, {1403, -16}, {16.5F, 36}, 0.3F}, {780, {1403.5F, -17}, {13.5F, 41}, 0.6F},
    {800, {1404, -17}, {11.5F, 41}, 0.7F},
};

static const pt_loft palm_loft = {0, {20, 22}, palm_slices, PT_COUNT_OF(palm_slices)};

static float finger(pt_vec3 p, int first_bone, float radius)
{
    const pt_vec3 knuckle = pt_bone_head(first_bone);
    const pt_vec3 middle = pt_bone_head(first_bone + 1);
    const pt_vec3 last = pt_bone_head(first_bone + 2);
    const pt_vec3 tip = pt_vec3_lerp(middle, last, 1.5F);

    /* A little deeper than wide, which leaves a gap between neighbours. */
    p.y = knuckle.y + (p.y - knuckle.y) * 0.88F;
    return pt_minf(pt_rod(p, knuckle, radius * 1.02F, middle, radius),
                   pt_rod(p, middle, radius, tip, radius * 0.88F));
}

static float thumb(pt_vec3 p)
{
    const pt_vec3 middle = pt_bone_head(THUMB + 1);
    const pt_vec3 last = pt_bone_head(THUMB + 2);
    const pt_vec3 tip = pt_vec3_lerp(middle, last, 1.6F);
    const float ball = pt_rod(p, (pt_vec3){737, 1396, 1}, 17, middle, 11.5F);
    return pt_join(ball, pt_rod(p, middle, 11, tip, 9.4F), 2);
}

float pt_hand_distance(pt_vec3 point)
{
    static const float radii[FINGER_COUNT] = {8.9F, 9, 8.6F, 7.9F};
    const float hollow = pt_bone_handle(point, (pt_vec3){775, 1388, -14}, (pt_vec3){38, 16, 30});
    const float palm = pt_loft_distance(&palm_loft, point) + 3 * hollow;

    /* Each digit blends with the palm alone, so that no web grows between them. */
    float distance = pt_join(palm, thumb(point), 20);
    for (int index = 0; index < FINGER_COUNT; index++) {
        const float digit = finger(point, INDEX + index * FINGER_BONES, radii[index]);
        distance = pt_join(distance, pt_join(palm + 1, digit, 12), 1.5F + 3 * pt_ramp(point.x, 845, 820));
    }
    return distance;
}
