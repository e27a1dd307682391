#include "body.h"

#include "hand.h"
#include "head.h"

static const pt_slice trunk_slices[] = {
    {900, {0, -8}, {140, 86}, 0.1F},    {960, {0, -4}, {150, 94}, 0.2F},   {1020, {0, 4}, {138, 88}, 0.2F},
    {1095, {0, 10}, {122, 82}, 0.2F},   {1170, {0, 9}, {130, 91}, 0.25F},  {1250, {0, 4}, {144, 104}, 0.3F},
    {1320, {0, -2}, {152, 104}, 0.35F}, {1370, {0, -10}, {152, 92}, 0.3F}, {1385, {0, -12}, {151, 89}, 0.25F},
};

static const pt_slice arm_slices[] = {
    {200, {1405, -15}, {46, 46}, 0},       {270, {1403, -15}, {45, 44}, 0},
    {340, {1402, -14}, {41, 45}, 0},       {410, {1404, -15}, {35, 38}, 0},
    {460, {1405, -16}, {34, 34}, 0},       {520, {1405, -14}, {36, 41}, 0},
    {590, {1405, -15}, {29, 35}, 0},       {660, {1405, -15}, {20, 27}, 0.1F},
    {705, {1405, -15}, {17.5F, 25}, 0.2F},
};

static const pt_slice leg_slices[] = {
    {70, {88, -22}, {27, 34}, 0},    {125, {88, -22}, {26, 31}, 0}, {200, {89, -22}, {33, 37}, 0},
    {290, {90, -25}, {47, 52}, 0},   {360, {91, -24}, {53, 58}, 0}, {440, {88, -11}, {46, 49}, 0},
    {500, {87, -2}, {48, 51}, 0.1F}, {570, {88, 3}, {55, 59}, 0},   {670, {91, 7}, {69, 75}, 0},
    {780, {93, 5}, {79, 85}, 0},     {860, {92, 0}, {80, 86}, 0},   {900, {89, -2}, {78, 84}, 0},
};

static const pt_slice foot_slices[] = {
    {-42, {88, 27}, {29, 32}, 0.2F}, {-5, {88, 36}, {31, 44}, 0.2F},  {35, {89, 31}, {34, 38}, 0.2F},
    {75, {91, 21}, {41, 27}, 0.25F}, {110, {92, 15}, {46, 19}, 0.4F}, {124, {91, 14}, {45, 17}, 0.4F},
};

static const pt_loft trunk_loft = {1, {78, 85}, trunk_slices, PT_COUNT_OF(trunk_slices)};
static const pt_loft arm_loft = {0, {45, 25}, arm_slices, PT_COUNT_OF(arm_slices)};
static const pt_loft leg_loft = {1, {30, 120}, leg_slices, PT_COUNT_OF(leg_slices)};
static const pt_loft foot_loft = {2, {30, 22}, foot_slices, PT_COUNT_OF(foot_slices)};

static float trunk(pt_vec3 point)
{
    const pt_vec3 p = pt_fold(point, 12);
    const float chest = pt_egg(p, (pt_vec3){66, 1322, 62}, (pt_vec3){78, 62, 48});
    const float blade = pt_egg(p, (pt_vec3){72, 1340, -72}, (pt_vec3){62, 85, 38});
    const float buttock = pt_egg(p, (pt_vec3){64, 905, -52}, (pt_vec3){76, 88, 72});
    const float slope = pt_rod(p, (pt_vec3){20, 1462, -36}, 30, (pt_vec3){160, 1420, -20}, 28);
    const float collarbone = pt_rod(p, (pt_vec3){26, 1432, 42}, 8, (pt_vec3){150, 1440, 2}, 8);
    const float neck = pt_rod(point, (pt_vec3){0, 1440, -20}, 52, (pt_vec3){0, 1580, -4}, 45);
    float distance = pt_loft_distance(&trunk_loft, point);
    distance = pt_join(distance, chest, 25);
    distance = pt_join(distance, blade, 30);
    distance = pt_join(distance, buttock, 30);
    distance = pt_join(distance, slope, 35);
    distance = pt_join(distance, collarbone, 22);
    return pt_join(distance, neck, 25);
}

static float arm(pt_vec3 p)
{
    const float deltoid = pt_egg(p, (pt_vec3){212, 1413, -15}, (pt_vec3){80, 47, 53});
    const float elbow = pt_egg(p, (pt_vec3){460, 1405, -36}, (pt_vec3){24, 18, 16});
    const float distance = pt_join(pt_join(pt_loft_distance(&arm_loft, p), deltoid, 15), elbow, 15);
    return p.x > 640 ? pt_join(distance, pt_hand_distance(p), 10) : distance;
}

static float foot(pt_vec3 p)
{
    static const struct {
        pt_vec3 tip;
        float radius;
    } toes[] = {
        {{63, 12, 172}, 13.5F}, {{85, 9, 174}, 9.5F},  {{101, 8.5F, 168}, 9},
        {{116, 8, 159}, 8.5F},  {{129, 7.5F, 146}, 8},
    };
    float all_toes = INFINITY;
    for (int toe = 0; toe < PT_COUNT_OF(toes); toe++) {
        const pt_vec3 tip = toes[toe].tip;
        const pt_vec3 base = {tip.x, tip.y + 6, tip.z - 45};
        all_toes = pt_join(all_toes, pt_rod(p, base, toes[toe].radius + 1, tip, toes[toe].radius), 5);
    }
    const float arch = pt_egg(p, (pt_vec3){48, -6, 32}, (pt_vec3){32, 22, 55});
    const float ankle = pt_rod(p, (pt_vec3){70, 82, -18}, 12, (pt_vec3){107, 74, -24}, 12);
    const float distance = pt_join(pt_loft_distance(&foot_loft, p), all_toes, 12);
    return pt_join(pt_carve(distance, arch, 20), ankle, 12);
}

static float leg(pt_vec3 p)
{
    const float kneecap = pt_egg(p, (pt_vec3){88, 503, 34}, (pt_vec3){25, 32, 19});
    const float distance = pt_join(pt_loft_distance(&leg_loft, p), kneecap, 20);
    return p.y < 200 ? pt_carve(pt_join(distance, foot(p), 22), p.y, 6) : distance;
}

/* Each part is left out at heights that it cannot reach. */
float pt_body_distance(pt_vec3 point)
{
    const pt_vec3 left = pt_fold(point, 0);
    if (point.y < 700) {
        return leg(left);
    }
    if (point.y < 1150) {
        return pt_join(trunk(point), leg(pt_fold(point, 4)), 22);
    }
    if (left.x > 400) {
        return arm(left);
    }
    const float distance = pt_join(trunk(point), arm(left), 28);
    return point.y > 1450 ? pt_join(distance, pt_head_distance(point), 12) : distance;
}

float pt_body_edge_limit(pt_vec3 point)
{
    /* Skin that bends or shows an expression needs more vertices than its shape alone asks for. */
    static const struct {
        pt_vec3 centre;
        float reach, edge;
    } close_places[] = {
        {{0, 1595, 90}, 55, 5},    {{170, 1400, -15}, 85, 14}, {{460, 1405, -15}, 55, 12},
        {{810, 1405, -10}, 75, 7}, {{88, 495, 0}, 75, 15},     {{70, 880, 0}, 110, 18},
        {{0, 1620, 0}, 120, 13},
    };
    float limit = 26;
    for (int place = 0; place < PT_COUNT_OF(close_places); place++) {
        const float beyond = pt_vec3_distance(point, close_places[place].centre) - close_places[place].reach;
        limit = pt_minf(limit, close_places[place].edge + 0.25F * pt_maxf(beyond, 0));
    }
    return limit;
}
