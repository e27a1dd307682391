#include "body.h"

#include "hand.h"
#include "head.h"

static const pt_slice trunk_slices[] = {
    {970, {0, -4}, {141, 93}, 0.05F}, {1030, {0, 2}, {134, 90}, 0.15F},  {1095, {0, 9}, {126, 85}, 0.2F},
    {1170, {0, 9}, {133, 92}, 0.2F},  {1250, {0, 4}, {147, 103}, 0.25F}, {1325, {0, 0}, {156, 105}, 0.3F},
};

static const pt_slice arm_slices[] = {
    {165, {1405, -15}, {51, 57}, 0},    {215, {1406, -15}, {52, 56}, 0}, {280, {1404, -15}, {46, 47}, 0},
    {345, {1403, -14}, {43, 46}, 0},    {410, {1404, -15}, {38, 40}, 0}, {460, {1405, -17}, {36, 38}, 0},
    {520, {1405, -15}, {38, 42}, 0},    {590, {1405, -15}, {31, 36}, 0}, {660, {1405, -15}, {22, 28}, 0.1F},
    {700, {1405, -15}, {19, 26}, 0.2F},
};

static const pt_slice leg_slices[] = {
    {70, {88, -22}, {29, 35}, 0},    {125, {88, -22}, {28, 33}, 0}, {200, {89, -22}, {35, 39}, 0},
    {290, {90, -24}, {49, 53}, 0},   {360, {91, -22}, {54, 59}, 0}, {440, {88, -10}, {49, 52}, 0},
    {500, {87, -1}, {50, 53}, 0.1F}, {570, {88, 3}, {57, 61}, 0},   {670, {90, 6}, {70, 75}, 0},
    {770, {91, 3}, {77, 84}, 0},     {850, {89, -2}, {78, 85}, 0},
};

static const pt_slice foot_slices[] = {
    {-38, {88, 25}, {29, 32}, 0.2F}, {0, {88, 32}, {31, 42}, 0.2F},   {40, {89, 26}, {36, 39}, 0.2F},
    {80, {91, 18}, {43, 29}, 0.25F}, {112, {92, 14}, {45, 20}, 0.4F},
};

static const pt_loft trunk_loft = {1, {152, 138}, trunk_slices, PT_COUNT_OF(trunk_slices)};
static const pt_loft arm_loft = {0, {70, 30}, arm_slices, PT_COUNT_OF(arm_slices)};
static const pt_loft leg_loft = {1, {30, 190}, leg_slices, PT_COUNT_OF(leg_slices)};
static const pt_loft foot_loft = {2, {30, 52}, foot_slices, PT_COUNT_OF(foot_slices)};

static float trunk(pt_vec3 point)
{
    const pt_vec3 p = pt_fold(point, 10);
    const float chest =
        pt_bone_handle(p, (pt_vec3){74, 1300, 100}, (pt_vec3){115, p.y < 1300 ? 85 : 130, 100});
    const float blade = pt_bone_handle(p, (pt_vec3){75, 1340, -100}, (pt_vec3){90, 130, 80});
    const float spine = pt_bone_handle(point, (pt_vec3){0, 1170, -90}, (pt_vec3){45, 230, 80});
    const float slope = pt_rod(p, (pt_vec3){10, 1458, -30}, 36, (pt_vec3){150, 1418, -18}, 30);
    const float neck = pt_rod(point, (pt_vec3){0, 1440, -18}, 49, (pt_vec3){0, 1580, -4}, 44);
    const float core = pt_loft_distance(&trunk_loft, point) - 12 * chest - 6 * blade + 5 * spine;
    return pt_join(pt_join(core, slope, 40), neck, 30);
}

static float arm(pt_vec3 p)
{
    const float elbow = pt_bone_handle(p, (pt_vec3){460, 1405, -55}, (pt_vec3){45, 35, 35});
    const float distance = pt_loft_distance(&arm_loft, p) - 5 * elbow;
    return p.x > 640 ? pt_join(distance, pt_hand_distance(p), 8) : distance;
}

static float foot(pt_vec3 p)
{
    static const struct {
        pt_vec3 tip;
        float radius;
    } toes[] = {
        {{62, 12, 166}, 14},   {{85, 9, 168}, 10},       {{101.5F, 8.5F, 163}, 9.5F},
        {{116.5F, 8, 154}, 9}, {{129, 7.5F, 141}, 8.5F},
    };
    float all_toes = INFINITY;
    for (int toe = 0; toe < PT_COUNT_OF(toes); toe++) {
        const pt_vec3 tip = toes[toe].tip;
        const pt_vec3 base = {tip.x + 0.1F * (90 - tip.x), tip.y + 5, tip.z - 50};
        all_toes = pt_join(all_toes, pt_rod(p, base, toes[toe].radius + 1, tip, toes[toe].radius), 5);
    }
    const float arch = pt_bone_handle(p, (pt_vec3){55, 0, 30}, (pt_vec3){50, 40, 75});

    /* The ball of the foot reaches furthest on the inner side. */
    p.z += 0.35F * pt_ramp(p.z, 40, 160) * (p.x - 78);
    return pt_join(pt_loft_distance(&foot_loft, p) + 9 * arch, all_toes, 8);
}

static float leg(pt_vec3 p)
{
    const float kneecap = pt_bone_handle(p, (pt_vec3){88, 500, 52}, (pt_vec3){45, 60, 45});
    const float ankle = pt_bone_handle(p, (pt_vec3){88, 76, -22}, (pt_vec3){90, 28, 28});
    const float distance = pt_loft_distance(&leg_loft, p) - 5 * kneecap;
    return p.y < 200 ? pt_carve(pt_join(distance, foot(p), 30) - 3 * ankle, p.y, 10) : distance;
}

static float hips(pt_vec3 point)
{
    const float seat = pt_bone_handle(pt_fold(point, 25), (pt_vec3){78, 908, -100}, (pt_vec3){115, 130, 110});
    return pt_join(trunk(point), leg(pt_fold(point, 8 * pt_ramp(point.y, 780, 900))),
                   14 + 26 * pt_ramp(point.y, 820, 900)) -
           25 * seat;
}

/* Each part is left out at heights that it cannot reach. */
float pt_body_distance(pt_vec3 point)
{
    const pt_vec3 left = pt_fold(point, 0);
    if (point.y < 640) {
        return leg(left);
    }
    if (point.y < 1150) {
        return hips(point);
    }
    if (left.x > 400) {
        return arm(left);
    }
    const float distance = pt_join(trunk(point), arm(left), 22 + 50 * pt_ramp(point.y, 1450, 1370));
    return point.y > 1450 ? pt_join(distance, pt_head_distance(point), 16) : distance;
}

float pt_body_edge_limit(pt_vec3 point)
{
    /* Skin that bends or shows an expression needs more vertices than its shape alone asks for. */
    static const struct {
        pt_vec3 centre;
        float reach, edge;
    } fine_regions[] = {
        {{0, 1600, 90}, 48, 5.5F},    {{170, 1400, -15}, 85, 14}, {{460, 1405, -15}, 55, 12},
        {{810, 1405, -10}, 75, 9.5F}, {{88, 495, 0}, 75, 15},     {{70, 880, 0}, 110, 18},
        {{0, 1620, 0}, 120, 13},      {{824, 1405, -18}, 18, 7},  {{85, 1612, 0}, 20, 8},
        {{50, 1310, 90}, 80, 18},     {{0, 830, 0}, 50, 12},      {{90, 10, 160}, 45, 11},
    };
    float limit = 30;
    for (int region = 0; region < PT_COUNT_OF(fine_regions); region++) {
        const float beyond =
            pt_vec3_distance(point, fine_regions[region].centre) - fine_regions[region].reach;
        limit = pt_minf(limit, fine_regions[region].edge + 0.25F * pt_maxf(beyond, 0));
    }
    return limit;
}
