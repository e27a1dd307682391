/* The order of the search, which way the body faces, and whether it is a humanoid at all. */
#include <string.h>

#include "autorig/landmark_search.h"

enum { BODY_CELLS = 168 };

/* About Y, exactly. */
static pt_vec3 turned(pt_vec3 point, int quarter_turns)
{
    for (int i = 0; i < quarter_turns % 4; i++) {
        point = (pt_vec3){point.z, point.y, -point.x};
    }
    return point;
}

static pt_box box_of(const pt_triangle_soup *mesh)
{
    pt_box box = PT_BOX_EMPTY;
    for (int i = 0; i < 3 * mesh->count; i++) {
        pt_box_include(&box, mesh->corners[i]);
    }
    return box;
}

static float length_of(const pt_vec3 limb[PT_LIMB_POINTS])
{
    float length = 0;
    for (int i = 2; i < PT_LIMB_POINTS; i++) {
        length += pt_vec3_distance(limb[i - 1], limb[i]);
    }
    return length;
}

static bool fits_other_side(const pt_landmark_search *survey, const pt_vec3 *limb, int first, int last)
{
    bool fits = true;
    for (int i = first; i <= last; i++) {
        fits &= pt_voxel_grid_depth(&survey->solid, pt_body_mirror(survey, limb[i])) >=
                0.5F * pt_voxel_grid_depth(&survey->solid, limb[i]);
    }
    return fits;
}

/* Limbs that nearly mirror each other get their mean. Of two in one pose that differ more, the shorter is
 * taken for both, since the other holds something. `first` is the top joint. */
static void match_sides(const pt_landmark_search *survey, pt_vec3 limbs[PT_SIDES][PT_LIMB_POINTS], int first)
{
    float apart = 0;
    for (int i = first; i <= first + 2; i++) {
        apart =
            pt_maxf(apart, pt_vec3_distance(limbs[PT_LEFT][i], pt_body_mirror(survey, limbs[PT_RIGHT][i])));
    }
    const int shorter = length_of(limbs[PT_LEFT]) < length_of(limbs[PT_RIGHT]) ? PT_LEFT : PT_RIGHT;
    const bool alike = apart < 0.02F * pt_body_height(survey);
    if (!alike && !fits_other_side(survey, limbs[shorter], first, first + 2)) {
        return;
    }
    for (int i = first; i < PT_LIMB_POINTS; i++) {
        const pt_vec3 other = pt_body_mirror(survey, limbs[!shorter][i]);
        limbs[shorter][i] = pt_vec3_lerp(limbs[shorter][i], other, alike ? 0.5F : 0);
        limbs[!shorter][i] = pt_body_mirror(survey, limbs[shorter][i]);
    }
}

static bool find_routes(const pt_landmark_search *survey, pt_geodesic_paths *routes, pt_arena *arena)
{
    pt_vec3 sources[3 * PT_CENTRELINE_POINTS];
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        memcpy(sources + side * PT_CENTRELINE_POINTS, pt_leg_centreline(survey, side).points,
               PT_CENTRELINE_POINTS * sizeof *sources);
    }
    pt_vec3 point = survey->core;
    for (int i = 0; i < PT_CENTRELINE_POINTS; i++) {
        point.y = survey->core.y + (survey->top - survey->core.y) * (float)i / PT_CENTRELINE_POINTS;
        point.z = i % 4 ? point.z : pt_body_horizontal_section(survey, point).centre.z;
        sources[2 * PT_CENTRELINE_POINTS + i] = point;
    }
    return pt_geodesic_paths_find(routes, &survey->solid, sources, PT_COUNT_OF(sources), arena);
}

/* A skirt or a robe hides the crotch. The larger the head, the shorter the legs are drawn. */
static void correct_crotch(pt_landmark_search *survey, float shoulders)
{
    const float expected = shoulders * (0.16F + 0.53F * shoulders / pt_body_height(survey));
    const float found = survey->crotch - survey->floor;
    if (found < 0.72F * expected || found > 0.8F * shoulders) {
        survey->crotch = survey->floor + expected;
    }
}

/* The share of the solid whose mirror image is solid too, or nearly. */
static float symmetry_of(const pt_landmark_search *survey)
{
    const pt_voxel_grid *solid = &survey->solid;
    const int count = pt_voxel_grid_cell_count(solid);
    int inside = 1;
    int matched = 0;
    for (int cell = 0; cell < count; cell++) {
        if (solid->depths[cell] > PT_VOXEL_NEAR) {
            const int twin =
                pt_voxel_grid_cell(solid, pt_body_mirror(survey, pt_voxel_grid_centre(solid, cell)));
            matched += twin >= 0 && solid->depths[twin] != PT_VOXEL_OUTSIDE;
            inside++;
        }
    }
    return (float)matched / (float)inside;
}

/* Why it is no humanoid, or NULL. */
static const char *survey_body(pt_landmark_search *survey, const pt_geodesic_paths *routes)
{
    pt_body_landmarks *found = &survey->found;
    const float height = pt_body_height(survey);
    if (symmetry_of(survey) < 0.75F) {
        return "its left and right are not alike";
    }
    if (!pt_find_arm_landmarks(survey, routes, PT_LEFT) || !pt_find_arm_landmarks(survey, routes, PT_RIGHT)) {
        return "it has no two arms that stand clear of a trunk";
    }
    match_sides(survey, found->arms, PT_LANDMARK_SHOULDER);
    const pt_vec3 left = found->arms[PT_LEFT][PT_LANDMARK_SHOULDER];
    const pt_vec3 right = found->arms[PT_RIGHT][PT_LANDMARK_SHOULDER];
    const pt_vec3 between = pt_vec3_lerp(left, right, 0.5F);
    if (fabsf(left.y - right.y) > 0.1F * height || between.y < survey->floor + 0.3F * height ||
        fabsf(between.z - survey->core.z) > 0.2F * height || left.x <= right.x) {
        return "its limbs are not where arms would be";
    }
    if (survey->top - between.y < 0.08F * height) {
        return "it has no head above its arms";
    }
    correct_crotch(survey, between.y - survey->floor);
    pt_find_leg_landmarks(survey, PT_LEFT);
    pt_find_leg_landmarks(survey, PT_RIGHT);
    match_sides(survey, found->legs, PT_LANDMARK_HIP);
    pt_find_trunk_landmarks(survey);
    return NULL;
}

static void leave_grid(const pt_voxel_grid *solid, pt_vec3 *points, int count)
{
    for (int i = 0; i < count; i++) {
        points[i] = pt_voxel_grid_to_mesh(solid, points[i]);
    }
}

/* For a mesh that faces +Z. False if memory runs out. */
static bool survey_mesh(const pt_triangle_soup *mesh, pt_body_landmarks *anatomy, pt_arena *arena)
{
    const pt_box box = box_of(mesh);
    pt_landmark_search survey = {0};
    pt_geodesic_paths routes;
    if (!pt_voxel_grid_build(&survey.solid, mesh, &box, BODY_CELLS, arena)) {
        return false;
    }
    survey.floor = pt_voxel_grid_from_mesh(&survey.solid, box.low).y;
    survey.top = pt_voxel_grid_from_mesh(&survey.solid, box.high).y;
    pt_find_body_core(&survey);
    if (!find_routes(&survey, &routes, arena)) {
        return false;
    }
    survey.found.rejection = survey_body(&survey, &routes);
    *anatomy = survey.found;
    leave_grid(&survey.solid, &anatomy->floor, 1);
    leave_grid(&survey.solid, anatomy->trunk, PT_TRUNK_POINTS);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        leave_grid(&survey.solid, anatomy->arms[side], PT_LIMB_POINTS);
        leave_grid(&survey.solid, anatomy->legs[side], PT_LIMB_POINTS);
    }
    return true;
}

static bool feet_point_back(const pt_body_landmarks *anatomy)
{
    return !anatomy->rejection &&
           anatomy->legs[PT_LEFT][PT_LANDMARK_TOE_TIPS].z < anatomy->legs[PT_LEFT][PT_LANDMARK_ANKLE].z &&
           anatomy->legs[PT_RIGHT][PT_LANDMARK_TOE_TIPS].z < anatomy->legs[PT_RIGHT][PT_LANDMARK_ANKLE].z;
}

static void turn_points(pt_vec3 *points, int count, int quarter_turns)
{
    for (int i = 0; i < count; i++) {
        points[i] = turned(points[i], quarter_turns);
    }
}

/* Joints that nearly mirror each other get their mean. False if memory runs out. */
static bool add_fingers(const pt_triangle_soup *mesh, pt_body_landmarks *anatomy)
{
    bool good = true;
    anatomy->has_fingers = true;
    for (pt_side side = PT_LEFT; good && anatomy->has_fingers && side < PT_SIDES; side++) {
        good = pt_find_finger_landmarks(mesh, anatomy->arms[side], anatomy->fingers[side],
                                        &anatomy->has_fingers);
    }
    const float tolerance = 0.1F * pt_vec3_distance(anatomy->arms[PT_LEFT][PT_LANDMARK_WRIST],
                                                    anatomy->arms[PT_LEFT][PT_LANDMARK_FINGERTIPS]);
    for (int i = 0; anatomy->has_fingers && i < PT_FINGER_COUNT * PT_FINGER_POINTS; i++) {
        pt_vec3 *left = &anatomy->fingers[PT_LEFT][i / PT_FINGER_POINTS][i % PT_FINGER_POINTS];
        pt_vec3 *right = &anatomy->fingers[PT_RIGHT][i / PT_FINGER_POINTS][i % PT_FINGER_POINTS];
        const pt_vec3 mirrored = {2 * anatomy->floor.x - right->x, right->y, right->z};
        if (pt_vec3_distance(*left, mirrored) < tolerance) {
            *left = pt_vec3_lerp(*left, mirrored, 0.5F);
            *right = (pt_vec3){2 * anatomy->floor.x - left->x, left->y, left->z};
        }
    }
    return good;
}

/* `corners` is a copy of the mesh's, which gets turned to face +Z. */
static bool find_facing(pt_vec3 *corners, int count, bool with_fingers, pt_body_landmarks *anatomy,
                        pt_arena *arena)
{
    const pt_triangle_soup mesh = {corners, count};
    const pt_box box = box_of(&mesh);
    const pt_vec3 sides = pt_vec3_sub(box.high, box.low);
    if (!(sides.y > 0.4F * pt_box_longest_side(&box) && sides.y > 1e-20F && sides.y < 1e20F)) {
        *anatomy =
            (pt_body_landmarks){.rejection = "it does not stand upright; a file with Z up needs --up z"};
        return true;
    }

    /* The arms span the longer side. If neither is much the longer, both get a try. */
    int quarter_turns = sides.z > 1.4F * sides.x;
    turn_points(corners, 3 * count, 4 - quarter_turns);
    bool good = survey_mesh(&mesh, anatomy, arena);
    if (good && anatomy->rejection && sides.z > 0.5F * sides.x && sides.x > 0.5F * sides.z) {
        const char *first_doubt = anatomy->rejection;
        const int further = quarter_turns ? 3 : 1;
        quarter_turns = !quarter_turns;
        turn_points(corners, 3 * count, 4 - further);
        good = survey_mesh(&mesh, anatomy, arena);
        anatomy->rejection = anatomy->rejection ? first_doubt : NULL;
    }
    if (good && feet_point_back(anatomy)) {
        quarter_turns += 2;
        turn_points(corners, 3 * count, 2);
        good = survey_mesh(&mesh, anatomy, arena);
    }
    good = good && (anatomy->rejection || !with_fingers || add_fingers(&mesh, anatomy));
    anatomy->quarter_turns = quarter_turns;
    return good;
}

pt_status pt_body_landmarks_find(const pt_triangle_soup *mesh, bool with_fingers, pt_body_landmarks *anatomy,
                                 pt_error *error)
{
    pt_arena arena = {0};
    pt_vec3 *corners = pt_arena_allocate(&arena, 3 * mesh->count + 1, sizeof *corners);
    for (int i = 0; corners && i < 3 * mesh->count; i++) {
        corners[i] = mesh->corners[i];
    }
    const bool good = corners && find_facing(corners, mesh->count, with_fingers, anatomy, &arena);
    pt_arena_release(&arena);
    return good ? PT_OK : pt_fail_memory(error);
}
