/* Legs, followed through level slices; and arms, followed along routes from their tips. */
#include "autorig/landmark_search.h"

enum { LEG_LEVELS = 33 };

/* Of a limb's length: how far from straight it must be to count as bent, and how far a straight one is moved.
 */
static const float CLEAR_BEND = 0.06F;
static const float SLIGHT_BEND = 0.015F;

static float radius_of(float area)
{
    return sqrtf(area / (float)PT_PI);
}

/* The elbow or knee between two distances along a limb's middle line. It lies where the limb is bent or else
 * at `share`, where it is moved a little toward `bend` so that IK knows which way to fold it. */
static pt_vec3 find_hinge(const pt_centreline *limb, float top, float end, float share, pt_vec3 bend)
{
    const pt_vec3 from = pt_centreline_at(limb, top);
    const pt_vec3 chord = pt_vec3_sub(pt_centreline_at(limb, end), from);
    const pt_vec3 axis = pt_vec3_normalize(chord);
    const float length = pt_vec3_length(chord);
    pt_vec3 corner = from;
    float best = 0;
    for (int step = -10; step <= 10; step++) {
        const pt_vec3 point = pt_centreline_at(limb, top + (end - top) * (share + (float)step / 100));
        const float off = pt_vec3_length(pt_vec3_reject(pt_vec3_sub(point, from), axis));
        const float score = off * (1 - (float)(step * step) / 500);
        if (score > best) {
            best = score;
            corner = point;
        }
    }
    if (best > CLEAR_BEND * length) {
        return corner;
    }
    const pt_vec3 toward = pt_vec3_normalize(pt_vec3_reject(bend, axis));
    const pt_vec3 straight = pt_vec3_mul_add(from, chord, share);
    const pt_vec3 off = pt_vec3_sub(pt_centreline_at(limb, top + (end - top) * share), straight);
    return pt_vec3_mul_add(straight, toward, pt_maxf(pt_vec3_dot(off, toward), SLIGHT_BEND * length));
}

static pt_cross_section leg_section(const pt_landmark_search *survey, pt_side side, pt_vec3 point)
{
    const pt_vec3 outward = {pt_side_sign(side), 0, 0};
    const pt_section_plane slice = {
        point, {0, 1, 0}, pt_vec3_mul_add((pt_vec3){survey->middle, 0, 0}, outward, 0.25F), outward};
    return pt_voxel_grid_section(&survey->solid, &slice);
}

/* Of one side at a level, and rather near the middle than far, where a hand may hang. */
static pt_vec3 deepest_in_leg(const pt_landmark_search *survey, pt_side side, float y)
{
    pt_vec3 deepest = {survey->middle, y, survey->core.z};
    float best = 0;
    for (int away = 1; away < survey->solid.size[0] / 2; away++) {
        for (int z = 0; z < survey->solid.size[2]; z++) {
            const pt_vec3 point = {survey->middle + pt_side_sign(side) * (float)away, y, (float)z};
            const float score =
                pt_voxel_grid_depth(&survey->solid, point) / (1 + 8 * (float)away / pt_body_height(survey));
            if (score > best) {
                best = score;
                deepest = point;
            }
        }
    }
    return deepest;
}

pt_centreline pt_leg_centreline(const pt_landmark_search *survey, pt_side side)
{
    const float rise = pt_maxf(survey->crotch - survey->floor - 1, 0) / (LEG_LEVELS - 1);
    const int start = LEG_LEVELS * 3 / 4;
    pt_vec3 points[LEG_LEVELS];
    points[start] =
        leg_section(survey, side, deepest_in_leg(survey, side, survey->crotch - rise * (float)start)).centre;
    for (int i = start - 1; i >= 0; i--) {
        points[i] = leg_section(survey, side, pt_vec3_add(points[i + 1], (pt_vec3){0, rise, 0})).centre;
    }
    for (int i = start + 1; i < LEG_LEVELS; i++) {
        points[i] = leg_section(survey, side, pt_vec3_sub(points[i - 1], (pt_vec3){0, rise, 0})).centre;
    }
    return pt_centreline_through(points, LEG_LEVELS);
}

static pt_vec3 at_level(const pt_centreline *leg, float y)
{
    int below = 1;
    while (below < PT_CENTRELINE_POINTS - 1 && leg->points[below].y > y) {
        below++;
    }
    return (pt_vec3){leg->points[below].x, y, leg->points[below].z};
}

/* The ankle is where the cut has shrunk most of the way from the foot's to the shin's. */
static pt_vec3 find_ankle(const pt_landmark_search *survey, pt_side side, const pt_centreline *leg,
                          float sole)
{
    const float length = survey->crotch - sole;
    const int levels = (int)pt_minf(0.1F * pt_body_height(survey), 0.45F * length);
    float foot = 0;
    float shin = INFINITY;
    for (int i = 1; i <= levels; i++) {
        const float area = leg_section(survey, side, at_level(leg, sole + (float)i)).area;
        foot = 2 * i <= levels ? pt_maxf(foot, area) : foot;
        shin = 2 * i > levels ? pt_minf(shin, area) : shin;
    }
    int level = levels / 2;
    if (foot > 1.2F * shin) {
        level = levels * 2 / 5;
        while (level < levels * 3 / 4 && leg_section(survey, side, at_level(leg, sole + (float)level)).area >
                                             shin + 0.3F * (foot - shin)) {
            level++;
        }
    }
    pt_vec3 ankle = at_level(leg, sole + 1.4F * (float)level);
    ankle.y = sole + pt_maxf((float)level, 1);
    return ankle;
}

static void find_foot(const pt_landmark_search *survey, pt_side side, const pt_centreline *leg, float sole,
                      pt_vec3 *points)
{
    const pt_vec3 ankle = points[PT_LANDMARK_ANKLE];
    const pt_vec3 heel = {ankle.x, sole + pt_maxf((ankle.y - sole) / 4, 1), ankle.z};
    const pt_vec3 centre = leg_section(survey, side, at_level(leg, heel.y)).centre;

    /* A foot that hardly leads the ankle says little of its direction. */
    const pt_vec3 lead = pt_vec3_sub(centre, heel);
    const pt_vec3 under = {centre.x, heel.y, heel.z};
    const float in_front = pt_voxel_grid_ray_length(&survey->solid, under, (pt_vec3){0, 0, 1});
    const bool backward =
        lead.z < -1 && pt_voxel_grid_ray_length(&survey->solid, under, (pt_vec3){0, 0, -1}) > 1.5F * in_front;
    const pt_vec3 ahead =
        pt_vec3_normalize((pt_vec3){lead.x, 0, backward ? lead.z - 2 : pt_maxf(lead.z, 0) + 2});
    const float reach = pt_maxf(pt_voxel_grid_ray_length(&survey->solid, centre, ahead) - 1, 2);
    points[PT_LANDMARK_TOE_TIPS] = pt_vec3_mul_add(centre, ahead, reach);
    points[PT_LANDMARK_BALL] = pt_vec3_lerp(heel, points[PT_LANDMARK_TOE_TIPS], 0.65F);
}

void pt_find_leg_landmarks(pt_landmark_search *survey, pt_side side)
{
    pt_vec3 *points = survey->found.legs[side];
    const pt_centreline leg = pt_leg_centreline(survey, side);
    float sole = survey->floor;
    while (sole < (survey->floor + survey->crotch) / 2 &&
           leg_section(survey, side, at_level(&leg, sole + 1)).area == 0) {
        sole++;
    }
    const pt_cross_section thigh = leg_section(survey, side, pt_centreline_at(&leg, leg.length / 8));
    const float rise = pt_minf(0.9F * radius_of(thigh.area), (survey->crotch - survey->floor) / 4);
    pt_vec3 hip = {thigh.centre.x, survey->crotch + rise, thigh.centre.z};
    hip.z = (hip.z + leg_section(survey, side, hip).centre.z) / 2;
    points[PT_LANDMARK_HIP] = hip;
    points[PT_LANDMARK_ANKLE] = find_ankle(survey, side, &leg, sole);

    pt_vec3 line[PT_CENTRELINE_POINTS + 2] = {hip};
    int count = 1;
    for (int i = 4; i < PT_CENTRELINE_POINTS && leg.points[i].y > points[PT_LANDMARK_ANKLE].y + 3; i++) {
        line[count++] = leg.points[i];
    }
    line[count++] = points[PT_LANDMARK_ANKLE];
    const pt_centreline limb = pt_centreline_through(line, count);
    points[PT_LANDMARK_KNEE] = find_hinge(&limb, 0, limb.length, 0.495F, (pt_vec3){0, 0, 1});
    find_foot(survey, side, &leg, sole, points);
}

/* Far along its route and far to the side. What sticks out forward or back, as a sword or a tail, loses. */
static int find_fingertip(const pt_landmark_search *survey, const pt_geodesic_paths *routes, pt_side side)
{
    int tip = -1;
    float best = 0;
    for (int i = 0; i < routes->count; i++) {
        if (survey->solid.depths[routes->stops[i].cell] != PT_VOXEL_DEPTH_PER_CELL) {
            continue;
        }
        const pt_vec3 point = pt_voxel_grid_centre(&survey->solid, routes->stops[i].cell);
        const float out = pt_side_sign(side) * (point.x - survey->middle);
        const float score = routes->stops[i].length + out - 1.3F * fabsf(point.z - survey->core.z);
        if (out > 0 && score > best) {
            best = score;
            tip = i;
        }
    }
    return tip;
}

/* A route runs from cell to cell; this moves it to the middle of each cut, unless that is another part's. */
static pt_centreline centred(const pt_voxel_grid *solid, const pt_centreline *route, float length)
{
    pt_vec3 points[PT_CENTRELINE_POINTS / 4 + 1] = {route->points[0]};
    const int last = PT_COUNT_OF(points) - 1;
    for (int i = 1; i <= last; i++) {
        const float distance = length * (float)i / (float)last;
        const pt_vec3 point = pt_centreline_at(route, distance);
        const pt_vec3 centre = pt_centreline_section(route, solid, distance).centre;
        points[i] =
            pt_vec3_distance(point, centre) < 0.6F * pt_voxel_grid_depth(solid, point) ? centre : point;
    }
    return pt_centreline_through(points, last + 1);
}

/* The distance along an arm's route at which the flesh under it runs on into the trunk; 0 if it never does.
 */
static float find_armpit(const pt_landmark_search *survey, const pt_centreline *route, pt_side side)
{
    /* In a stout body, much of the route lies deeper than any arm is thick. */
    const pt_voxel_grid *solid = &survey->solid;
    int reach = 0;
    while ((float)reach < route->length && pt_voxel_grid_depth(solid, pt_centreline_at(route, (float)reach)) <
                                               0.11F * pt_body_height(survey)) {
        reach++;
    }
    const float length = (float)reach;
    const pt_vec3 inward = pt_centreline_direction(route, 0.55F * length, 0.12F * length);
    const pt_vec3 under = pt_vec3_normalize(pt_vec3_cross((pt_vec3){0, 0, pt_side_sign(side)}, inward));
    float radius = 1;
    for (int i = 3; i <= 6; i++) {
        radius = pt_maxf(radius, pt_voxel_grid_depth(solid, pt_centreline_at(route, length * (float)i / 10)));
    }
    for (int distance = reach / 2; distance < (int)route->length; distance++) {
        if (pt_voxel_grid_ray_length(solid, pt_centreline_at(route, (float)distance), under) >
            2.2F * radius) {
            return (float)distance;
        }
    }
    return 0;
}

/* On the upper arm's own line, since a route turns off toward the deep of the chest before it. */
static pt_vec3 find_shoulder(const pt_voxel_grid *solid, const pt_centreline *arm)
{
    const float span = arm->length / 8;
    const pt_vec3 inward = pt_centreline_direction(arm, arm->length - span, span);
    const pt_vec3 start = arm->points[PT_CENTRELINE_POINTS - 1];
    const float radius = pt_voxel_grid_depth(solid, start);

    /* The lower the arm hangs, the further it is from the armpit to the joint. */
    const float wanted = radius * (0.6F + 2.6F * pt_maxf(inward.y, 0));
    return pt_vec3_mul_add(
        start, inward, pt_clampf(pt_voxel_grid_ray_length(solid, start, inward) - 1.2F * radius, 0, wanted));
}

/* The thinnest place about a hand's length from the tip. */
static float find_wrist(const pt_voxel_grid *solid, const pt_centreline *arm)
{
    float wrist = 0;
    float least = INFINITY;
    for (int step = -10; step <= 10; step++) {
        const float distance = arm->length * (0.27F + (float)step / 100);
        float area = 0;
        for (int near = -1; near <= 1; near++) {
            area += pt_centreline_section(arm, solid, distance + (float)near).area;
        }
        const float score = (area + 1) * (1 + (float)(step * step) / 150);
        if (score < least) {
            least = score;
            wrist = distance;
        }
    }
    return wrist;
}

bool pt_find_arm_landmarks(pt_landmark_search *survey, const pt_geodesic_paths *routes, pt_side side)
{
    const pt_voxel_grid *solid = &survey->solid;
    const int tip = find_fingertip(survey, routes, side);
    if (tip < 0) {
        return false;
    }
    const pt_centreline route = pt_geodesic_paths_trace(routes, tip);
    const float armpit = find_armpit(survey, &route, side);
    const float clear =
        armpit - pt_minf(pt_voxel_grid_depth(solid, pt_centreline_at(&route, 0.8F * armpit)), armpit / 4);
    const pt_centreline free_part = centred(solid, &route, clear);
    const float radius = pt_voxel_grid_depth(solid, pt_centreline_at(&free_part, 0.6F * free_part.length));
    if (armpit < 0.1F * pt_body_height(survey) || armpit < 2.5F * radius) {
        return false;
    }
    pt_vec3 line[PT_CENTRELINE_POINTS + 1];
    for (int i = 0; i < PT_CENTRELINE_POINTS; i++) {
        line[i] = free_part.points[i];
    }
    line[PT_CENTRELINE_POINTS] = find_shoulder(solid, &free_part);
    const pt_centreline arm = pt_centreline_through(line, PT_COUNT_OF(line));
    const float wrist = find_wrist(solid, &arm);
    pt_vec3 *points = survey->found.arms[side];
    points[PT_LANDMARK_SHOULDER] = line[PT_CENTRELINE_POINTS];
    points[PT_LANDMARK_ELBOW] = find_hinge(&arm, arm.length, wrist, 0.52F, (pt_vec3){0, 0, -1});
    points[PT_LANDMARK_WRIST] = pt_centreline_at(&arm, wrist);

    /* Through the middle of the hand, whichever finger the route took. */
    const pt_vec3 palm =
        pt_vec3_lerp(pt_centreline_at(&arm, 0.55F * wrist), pt_centreline_at(&arm, 0.1F * wrist), 0.15F);
    points[PT_LANDMARK_FINGERTIPS] = pt_vec3_lerp(points[PT_LANDMARK_WRIST], palm, 1.8F);
    return true;
}
