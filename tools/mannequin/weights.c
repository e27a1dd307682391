/* The hips start with all the weight. Down the skeleton, each bone takes from its parent a fraction that
 * eases from 0 to 1 across its joint. */
#include "weights.h"

#include "bones.h"
#include "expression.h"
#include "field.h"

/* How much a point belongs to one finger and not to its neighbours, of which the earlier have taken theirs.
 * The change is gradual on the palm and sudden between the fingers. */
static float finger_lane(pt_vec3 p, int bone)
{
    if (bone == LITTLE) {
        return 1;
    }
    const float gap = (pt_bone_head(bone).z + pt_bone_head(bone + FINGER_BONES).z) / 2;
    const float width = 1 + 9 * pt_ramp(p.x - pt_bone_head(bone).x, 22, 0);
    return pt_ramp(p.z - gap, -width, width);
}

/* `offset` is from the bone's head. The blend is wider on the palm's side, where the skin folds. */
static float finger_share(pt_vec3 offset, int joint)
{
    const float width = (joint == 0 ? 11.0F : 6.0F) + 3 * pt_ramp(offset.y, 5, -8);
    return pt_ramp(offset.x, -width, width);
}

static float thumb_share(pt_vec3 p, int joint)
{
    const pt_vec3 offset = pt_vec3_sub(p, pt_bone_head(THUMB + joint));
    const float along = 0.816F * offset.x + 0.577F * offset.z;
    const float inward = 0.577F * offset.x - 0.816F * offset.z;
    if (joint > 0) {
        return pt_ramp(along, -9, 9) * pt_ramp(inward, 22, 13);
    }
    const float free = pt_ramp(along, 35, 60);
    return pt_ramp(along, -14, 22) * pt_ramp(inward, 34 - 16 * free, 4 + 10 * free);
}

/* The crease of the groin rises outward, and the buttock follows only in part. */
static float thigh_share(pt_vec3 offset)
{
    const float below = -offset.y + 0.45F * pt_minf(offset.x, 20);
    const float width = 55 + 40 * pt_ramp(offset.z, 40, -70) + 12 * pt_ramp(offset.x, 20, 80);
    return pt_ramp(below, -width, width);
}

static float limb_share(pt_vec3 p, int bone)
{
    const pt_vec3 offset = pt_vec3_sub(p, pt_bone_head(bone));
    switch (bone) {
    case SHOULDER:
        return pt_ramp(p.x, 15, 150) * pt_ramp(offset.y + 0.3F * pt_maxf(p.x - 172, 0), -190, -20);
    case UPPER_ARM:
        return pt_ramp(offset.x + 0.15F * pt_minf(offset.y, 0), -55, 60) * pt_ramp(offset.y, -150, -40);
    case LOWER_ARM:
        return pt_ramp(offset.x / (24 + 14 * pt_ramp(offset.z, -20, 30)), -1, 1);
    case HAND:
        return pt_ramp(offset.x, -26, 20);
    case UPPER_LEG:
        return thigh_share(offset);
    case LOWER_LEG:
        return pt_ramp(offset.y / (40 + 15 * pt_ramp(offset.z, 20, -40)), 1, -1);
    case FOOT:
        return pt_ramp(offset.y - 0.3F * offset.z, 34, -38);
    case TOES:
        return pt_ramp(offset.z + 0.25F * offset.x, -16, 18);
    default:
        return 0;
    }
}

static float trunk_share(pt_vec3 p, int bone)
{
    const pt_vec3 offset = pt_vec3_sub(p, pt_bone_head(bone));
    switch (bone) {
    case NECK:
        return pt_ramp(offset.y + 0.35F * offset.z - 0.5F * pt_maxf(p.x - 45, 0), -30, 35);
    case HEAD:
        return pt_ramp(offset.y + 0.6F * pt_minf(offset.z, 70), -48, -4);
    case JAW:
        return pt_expression_jaw_share(p);
    default:
        return pt_ramp(offset.y, -85, 85);
    }
}

static void split_from_parent(float weights[], int bone, float fraction)
{
    const int parent = pt_rest_bone_at(bone).parent;
    weights[bone] = weights[parent] * fraction;
    weights[parent] -= weights[bone];
}

static void weigh_hand(float weights[], pt_vec3 p)
{
    for (int joint = 0; joint < FINGER_BONES; joint++) {
        split_from_parent(weights, THUMB + joint, thumb_share(p, joint));
    }
    float unclaimed = weights[HAND];
    weights[HAND] = 0;
    for (int first = INDEX; first <= LITTLE; first += FINGER_BONES) {
        const float lane = unclaimed * finger_lane(p, first);
        unclaimed -= lane;
        weights[first] = lane * finger_share(pt_vec3_sub(p, pt_bone_head(first)), 0);
        weights[HAND] += lane - weights[first];
        for (int joint = 1; joint < FINGER_BONES; joint++) {
            split_from_parent(weights, first + joint,
                              finger_share(pt_vec3_sub(p, pt_bone_head(first + joint)), joint));
        }
    }
}

/* The floor of the pelvis hangs between both thighs. Were it the hips' alone, a squat would leave it behind.
 */
static void share_crotch(float weights[], pt_vec3 p)
{
    const float middle = pt_ramp(p.x, 10 + 45 * pt_ramp(p.y, 800, 890), 0) * pt_ramp(p.y, 790, 815);
    const float moved = weights[UPPER_LEG] * middle;
    weights[HIPS] += 0.4F * moved;
    weights[pt_bone_twin(UPPER_LEG)] = 0.3F * moved;
    weights[UPPER_LEG] = weights[UPPER_LEG] - moved + 0.3F * moved;
}

/* Keeps the heaviest few, as whole numbers. Uses up `weights`. */
static pt_skin_weights round_weights(float weights[])
{
    int bones[MAX_INFLUENCES] = {0};
    float kept[MAX_INFLUENCES];
    float total = 0;
    for (int i = 0; i < MAX_INFLUENCES; i++) {
        for (int bone = 0; bone < BONE_COUNT; bone++) {
            bones[i] = weights[bone] > weights[bones[i]] ? bone : bones[i];
        }
        kept[i] = weights[bones[i]];
        weights[bones[i]] = 0;
        total += kept[i];
    }
    pt_skin_weights skin = {{(uint8_t)bones[0]}, {FULL_WEIGHT}};
    for (int i = 1; i < MAX_INFLUENCES; i++) {
        skin.weights[i] = (uint8_t)floorf(kept[i] / total * FULL_WEIGHT + 0.5F);
        skin.bones[i] = (uint8_t)(skin.weights[i] ? bones[i] : 0);
        skin.weights[0] = (uint8_t)(skin.weights[0] - skin.weights[i]);
    }
    return skin;
}

pt_skin_weights pt_weights_at(pt_vec3 point)
{
    float weights[BONE_COUNT] = {[HIPS] = 1};
    for (int bone = UPPER_LEG; bone <= TOES; bone++) {
        split_from_parent(weights, bone, limb_share(point, bone));
    }
    for (int bone = SPINE; bone <= JAW; bone++) {
        split_from_parent(weights, bone, trunk_share(point, bone));
    }
    for (int bone = SHOULDER; bone <= HAND; bone++) {
        split_from_parent(weights, bone, limb_share(point, bone));
    }
    weigh_hand(weights, point);
    share_crotch(weights, point);
    return round_weights(weights);
}
