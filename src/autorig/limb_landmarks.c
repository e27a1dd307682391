/* Legs, traced through horizontal cross-sections, and arms, traced along geodesic paths from their tips. */
#include "autorig/landmark_search.h"

enum { LEG_LEVELS = 33 };

/* As fractions of a limb's length: how far from straight a limb must be to count as bent, and how far the
 * middle of a straight limb is moved. */
static const float CLEAR_BEND = 0.06F;
static const float SLIGHT_BEND = 0.015F;

static float radius_of(float area)
{
    return sqrtf(area / (float)PT_PI);
}

/* The elbow or knee between two distances along a limb's centreline. It lies where the limb is bent, or else
 * at `factor`, moved a little toward `bend` so that IK knows which way to bend the limb. */
static pt_vec3 find_mid_joint(const pt_centreline *limb, float top, float end, float factor, pt_vec3 bend)
{
    const pt_vec3 from = pt_centreline_at(limb, top);
    const pt_vec3 chord = pt_vec3_sub(pt_centreline_at(limb, end), from);
    const pt_vec3 axis = pt_vec3_normalize(chord);
    const float length = pt_vec3_length(chord);
    pt_vec3 corner = from;
    float best = 0;
    for (int step = -10; step <= 10; step++) {
        const pt_vec3 point = pt_centreline_at(limb, top + (end - top) * (factor + (float)step / 100));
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
    const pt_vec3 straight = pt_vec3_mul_add(from, chord, factor);
    const pt_vec3 off = pt_vec3_sub(pt_centreline_at(limb, top + (end - top) * factor), straight);
    return pt_vec3_mul_add(straight, toward, pt_maxf(pt_vec3_dot(off, toward), SLIGHT_BEND * length));
}

static pt_cross_section leg_section(const pt_landmark_search *search, pt_side side, pt_vec3 point)
{
    const pt_vec3 outward = {pt_side_sign(side), 0, 0};
    const pt_section_plane plane = {
        point, {0, 1, 0}, pt_vec3_mul_add((pt_vec3){search->middle, 0, 0}, outward, 0.25F), outward};
    return pt_voxel_grid_section(&search->grid, &plane);
}

/* The deepest point of one side at a height, preferring the middle to the outside, where a hand may hang. */
static pt_vec3 deepest_in_leg(const pt_landmark_search *search, pt_side side, float y)
{
    pt_vec3 deepest = {search->middle, y, search->core.z};
    float best = 0;
    for (int away = 1; away < search->grid.size[0] / 2; away++) {
        for (int z = 0; z < search->grid.size[2]; z++) {
            const pt_vec3 point = {search->middle + pt_side_sign(side) * (float)away, y, (float)z};
            const float score =
                pt_voxel_grid_depth(&search->grid, point) / (1 + 8 * (float)away / pt_body_height(search));
            if (score > best) {
                best = score;
                deepest = point;
            }
        }
    }
    return deepest;
}

pt_centreline pt_leg_centreline(const pt_landmark_search *search, pt_side side)
{
    const float rise = pt_maxf(search->crotch - search->floor - 1, 0) / (LEG_LEVELS - 1);
    const int start = LEG_LEVELS * 3 / 4;
    pt_vec3 points[LEG_LEVELS];
    points[start] =
        leg_section(search, side, deepest_in_leg(search, side, search->crotch - rise * (float)start)).centre;
    for (int i = start - 1; i >= 0; i--) {
        points[i] = leg_section(search, side, pt_vec3_add(points[i + 1], (pt_vec3){0, rise, 0})).centre;
    }
    for (int i = start + 1; i < LEG_LEVELS; i++) {
        points[i] = leg_section(search, side, pt_vec3_sub(points[i - 1], (pt_vec3){0, rise, 0})).centre;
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

/* The ankle is where the cross-section has shrunk most of the way from the foot's to the shin's. */
static pt_vec3 find_ankle(const pt_landmark_search *search, pt_side side, const pt_centreline *leg,
                          float sole)
{
    const float length = search->crotch - sole;
    const int levels = (int)pt_minf(0.1F * pt_body_height(search), 0.45F * length);
    float foot = 0;
    float shin = INFINITY;
    for (int i = 1; i <= levels; i++) {
        const float area = leg_section(search, side, at_level(leg, sole + (float)i)).area;
        foot = 2 * i <= levels ? pt_maxf(foot, area) : foot;
        shin = 2 * i > levels ? pt_minf(shin, area) : shin;
    }
    int level = levels / 2;
    if (foot > 1.2F * shin) {
        level = levels * 2 / 5;
        while (level < levels * 3 / 4 && leg_section(search, side, at_level(leg, sole + (float)level)).area >
                                             shin + 0.3F * (foot - shin)) {
            level++;
        }
    }
    pt_vec3 ankle = at_level(leg, sole + 1.4F * (float)level);
    ankle.y = sole + pt_maxf((float)level, 1);
    return ankle;
}

static void find_foot(const pt_landmark_search *search, pt_side side, const pt_centreline *leg, float sole,
                      pt_vec3 *points)
{
    const pt_vec3 ankle = points[PT_LANDMARK_ANKLE];
    const pt_vec3 heel = {ankle.x, sole + pt_maxf((ankle.y - sole) / 4, 1), ankle.z};
    const pt_vec3 centre = leg_section(search, side, at_level(leg, heel.y)).centre;

    /* A foot that hardly leads the ankle says little of its direction. */
    const pt_vec3 lead = pt_vec3_sub(centre, heel);
    const pt_vec3 under = {centre.x, heel.y, heel.z};
    const float in_front = pt_voxel_grid_ray_length(&search->grid, under, (pt_vec3){0, 0, 1});
    const bool backward =
        lead.z < -1 && pt_voxel_grid_ray_length(&search->grid, under, (pt_vec3){0, 0, -1}) > 1.5F * in_front;
    const pt_vec3 ahead =
        pt_vec3_normalize((pt_vec3){lead.x, 0, backward ? lead.z - 2 : pt_maxf(lead.z, 0) + 2});
    const float reach = pt_maxf(pt_voxel_grid_ray_length(&search->grid, centre, ahead) - 1, 2);
    points[PT_LANDMARK_TOE_TIPS] = pt_vec3_mul_add(centre, ahead, reach);
    points[PT_LANDMARK_BALL] = pt_vec3_lerp(heel, points[PT_LANDMARK_TOE_TIPS], 0.65F);
}

void pt_find_leg_landmarks(pt_landmark_search *search, pt_side side)
{
    pt_vec3 *points = search->found.legs[side];
    const pt_centreline leg = pt_leg_centreline(search, side);
    float sole = search->floor;
    while (sole < (search->floor + search->crotch) / 2 &&
           leg_section(search, side, at_level(&leg, sole + 1)).area == 0) {
        sole++;
    }
    const pt_cross_section thigh = leg_section(search, side, pt_centreline_at(&leg, leg.length / 8));
    const float rise = pt_minf(0.9F * radius_of(thigh.area), (search->crotch - search->floor) / 4);
    pt_vec3 hip = {thigh.centre.x, search->crotch + rise, thigh.centre.z};
    hip.z = (hip.z + leg_section(search, side, hip).centre.z) / 2;
    points[PT_LANDMARK_HIP] = hip;
    points[PT_LANDMARK_ANKLE] = find_ankle(search, side, &leg, sole);

    pt_vec3 line[PT_CENTRELINE_POINTS + 2] = {hip};
    int count = 1;
    for (int i = 4; i < PT_CENTRELINE_POINTS && leg.points[i].y > points[PT_LANDMARK_ANKLE].y + 3; i++) {
        line[count++] = leg.points[i];
    }
    line[count++] = points[PT_LANDMARK_ANKLE];
    const pt_centreline limb = pt_centreline_through(line, count);
    points[PT_LANDMARK_KNEE] = find_mid_joint(&limb, 0, limb.length, 0.495F, (pt_vec3){0, 0, 1});
    find_foot(search, side, &leg, sole, points);
}

/* The node that is far along its path and far to the side. What sticks out forward or back, such as a sword
 * or a tail, scores lower. */
static int find_fingertip(const pt_landmark_search *search, const pt_geodesic_paths *paths, pt_side side)
{
    int tip = -1;
    float best = 0;
    for (int i = 0; i < paths->count; i++) {
        if (search->grid.depths[paths->nodes[i].cell] != PT_VOXEL_DEPTH_PER_CELL) {
            continue;
        }
        const pt_vec3 point = pt_voxel_grid_centre(&search->grid, paths->nodes[i].cell);
        const float out = pt_side_sign(side) * (point.x - search->middle);
        const float score = paths->nodes[i].length + out - 1.3F * fabsf(point.z - search->core.z);
        if (out > 0 && score > best) {
            best = score;
            tip = i;
        }
    }
    return tip;
}

/* A path runs from cell to cell. Moves it to the middle of each cross-section, unless that middle belongs to
 * another part. */
static pt_centreline centred(const pt_voxel_grid *grid, const pt_centreline *path, float length)
{
    pt_vec3 points[PT_CENTRELINE_POINTS / 4 + 1] = {path->points[0]};
    const int last = PT_COUNT_OF(points) - 1;
    for (int i = 1; i <= last; i++) {
        const float distance = length * (float)i / (float)last;
        const pt_vec3 point = pt_centreline_at(path, distance);
        const pt_vec3 centre = pt_centreline_section(path, grid, distance).centre;
        points[i] =
            pt_vec3_distance(point, centre) < 0.6F * pt_voxel_grid_depth(grid, point) ? centre : point;
    }
    return pt_centreline_through(points, last + 1);
}

/* The distance along an arm's path at which the flesh under it runs on into the trunk; 0 if it never does. */
static float find_armpit(const pt_landmark_search *search, const pt_centreline *path, pt_side side)
{
    /* In a stout body, much of the path lies deeper than any arm is thick. */
    const pt_voxel_grid *grid = &search->grid;
    int reach = 0;
    while ((float)reach < path->length &&
           pt_voxel_grid_depth(grid, pt_centreline_at(path, (float)reach)) < 0.11F * pt_body_height(search)) {
        reach++;
    }
    const float length = (float)reach;
    const pt_vec3 inward = pt_centreline_direction(path, 0.55F * length, 0.12F * length);
    const pt_vec3 under = pt_vec3_normalize(pt_vec3_cross((pt_vec3){0, 0, pt_side_sign(side)}, inward));
    float radius = 1;
    for (int i = 3; i <= 6; i++) {
        radius = pt_maxf(radius, pt_voxel_grid_depth(grid, pt_centreline_at(path, length * (float)i / 10)));
    }
    for (int distance = reach / 2; distance < (int)path->length; distance++) {
        if (pt_voxel_grid_ray_length(grid, pt_centreline_at(path, (float)distance), under) > 2.2F * radius) {
            return (float)distance;
        }
    }
    return 0;
}

/* The shoulder lies on the upper arm's own line; the path bends toward the middle of the chest before it gets
 * there. */
static pt_vec3 find_shoulder(const pt_voxel_grid *grid, const pt_centreline *arm)
{
    const float span = arm->length / 8;
    const pt_vec3 inward = pt_centreline_direction(arm, arm->length - span, span);
    const pt_vec3 start = arm->points[PT_CENTRELINE_POINTS - 1];
    const float radius = pt_voxel_grid_depth(grid, start);

    /* The lower the arm hangs, the further it is from the armpit to the joint. */
    const float wanted = radius * (0.6F + 2.6F * pt_maxf(inward.y, 0));
    return pt_vec3_mul_add(
        start, inward, pt_clampf(pt_voxel_grid_ray_length(grid, start, inward) - 1.2F * radius, 0, wanted));
}

/* The distance of the thinnest cross-section, about a hand's length from the tip. */
static float find_wrist(const pt_voxel_grid *grid, const pt_centreline *arm)
{
    float wrist = 0;
    float best_score = INFINITY;
    for (int step = -10; step <= 10; step++) {
        const float distance = arm->length * (0.27F + (float)step / 100);
        float area = 0;
        for (int near = -1; near <= 1; near++) {
            area += pt_centreline_section(arm, grid, distance + (float)near).area;
        }
        const float score = (area + 1) * (1 + (float)(step * step) / 150);
        if (score < best_score) {
            best_score = score;
            wrist = distance;
        }
    }
    return wrist;
}

bool pt_find_arm_landmarks(pt_landmark_search *search, const pt_geodesic_paths *paths, pt_side side)
{
    const pt_voxel_grid *grid = &search->grid;
    const int tip = find_fingertip(search, paths, side);
    if (tip < 0) {
        return false;
    }
    const pt_centreline path = pt_geodesic_paths_trace(paths, tip);
    const float armpit = find_armpit(search, &path, side);
    const float clear =
        armpit - pt_minf(pt_voxel_grid_depth(grid, pt_centreline_at(&path, 0.8F * armpit)), armpit / 4);
    const pt_centreline free_part = centred(grid, &path, clear);
    const float radius = pt_voxel_grid_depth(grid, pt_centreline_at(&free_part, 0.6F * free_part.length));
    if (armpit < 0.1F * pt_body_height(search) || armpit < 2.5F * radius) {
        return false;
    }
    pt_vec3 line[PT_CENTRELINE_POINTS + 1];
    for (int i = 0; i < PT_CENTRELINE_POINTS; i++) {
        line[i] = free_part.points[i];
    }
    line[PT_CENTRELINE_POINTS] = find_shoulder(grid, &free_part);
    const pt_centreline arm = pt_centreline_through(line, PT_COUNT_OF(line));
    const float wrist = find_wrist(grid, &arm);
    pt_vec3 *points = search->found.arms[side];
    points[PT_LANDMARK_SHOULDER] = line[PT_CENTRELINE_POINTS];
    points[PT_LANDMARK_ELBOW] = find_mid_joint(&arm, arm.length, wrist, 0.52F, (pt_vec3){0, 0, -1});
    points[PT_LANDMARK_WRIST] = pt_centreline_at(&arm, wrist);

    /* Through the middle of the hand, whichever finger the path took. */
    const pt_vec3 palm =
        pt_vec3_lerp(pt_centreline_at(&arm, 0.55F * wrist), pt_centreline_at(&arm, 0.1F * wrist), 0.15F);
    points[PT_LANDMARK_FINGERTIPS] = pt_vec3_lerp(points[PT_LANDMARK_WRIST], palm, 1.8F);
    return true;
}
