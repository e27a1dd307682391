/* The order of the search, which way the body faces, and whether it is a humanoid at all. */
#include "autorig/body_landmarks.h"

#include <string.h>

#include "autorig/landmark_search.h"

enum { BODY_CELLS = 168 };

/* Rotates about Y, with no rounding. */
static pt_vec3 rotated(pt_vec3 point, int quarter_turns)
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

static bool fits_other_side(const pt_landmark_search *search, const pt_vec3 *limb, int first, int last)
{
    bool fits = true;
    for (int i = first; i <= last; i++) {
        fits &= pt_voxel_grid_depth(&search->grid, pt_body_mirror(search, limb[i])) >=
                0.5F * pt_voxel_grid_depth(&search->grid, limb[i]);
    }
    return fits;
}

/* Limbs that nearly mirror each other get their mean. If they are in the same pose but differ more, the
 * shorter limb is used for both, since the longer one holds something. `first` is the top joint. */
static void symmetrise_limbs(const pt_landmark_search *search, pt_vec3 limbs[PT_SIDES][PT_LIMB_POINTS],
                             int first)
{
    float apart = 0;
    for (int i = first; i <= first + 2; i++) {
        apart =
            pt_maxf(apart, pt_vec3_distance(limbs[PT_LEFT][i], pt_body_mirror(search, limbs[PT_RIGHT][i])));
    }
    const int shorter = length_of(limbs[PT_LEFT]) < length_of(limbs[PT_RIGHT]) ? PT_LEFT : PT_RIGHT;
    const bool alike = apart < 0.02F * pt_body_height(search);
    if (!alike && !fits_other_side(search, limbs[shorter], first, first + 2)) {
        return;
    }
    for (int i = first; i < PT_LIMB_POINTS; i++) {
        const pt_vec3 other = pt_body_mirror(search, limbs[!shorter][i]);
        limbs[shorter][i] = pt_vec3_lerp(limbs[shorter][i], other, alike ? 0.5F : 0);
        limbs[!shorter][i] = pt_body_mirror(search, limbs[shorter][i]);
    }
}

static bool find_paths(const pt_landmark_search *search, pt_geodesic_paths *paths, pt_arena *arena)
{
    pt_vec3 sources[3 * PT_CENTRELINE_POINTS];
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        memcpy(sources + side * PT_CENTRELINE_POINTS, pt_leg_centreline(search, side).points,
               PT_CENTRELINE_POINTS * sizeof *sources);
    }
    pt_vec3 point = search->core;
    for (int i = 0; i < PT_CENTRELINE_POINTS; i++) {
        point.y = search->core.y + (search->top - search->core.y) * (float)i / PT_CENTRELINE_POINTS;
        point.z = i % 4 ? point.z : pt_body_horizontal_section(search, point).centre.z;
        sources[2 * PT_CENTRELINE_POINTS + i] = point;
    }
    return pt_geodesic_paths_find(paths, &search->grid, sources, PT_COUNT_OF(sources), arena);
}

/* A skirt or a robe hides the crotch. The larger the head, the shorter the legs are drawn. */
static void correct_crotch(pt_landmark_search *search, float shoulders)
{
    const float expected = shoulders * (0.16F + 0.53F * shoulders / pt_body_height(search));
    const float found = search->crotch - search->floor;
    if (found < 0.72F * expected || found > 0.8F * shoulders) {
        search->crotch = search->floor + expected;
    }
}

/* The fraction of inside cells whose mirror image is inside too, or nearly. */
static float symmetry_of(const pt_landmark_search *search)
{
    const pt_voxel_grid *grid = &search->grid;
    const int count = pt_voxel_grid_cell_count(grid);
    int inside = 1;
    int matched = 0;
    for (int cell = 0; cell < count; cell++) {
        if (grid->depths[cell] > PT_VOXEL_NEAR) {
            const int twin =
                pt_voxel_grid_cell(grid, pt_body_mirror(search, pt_voxel_grid_centre(grid, cell)));
            matched += twin >= 0 && grid->depths[twin] != PT_VOXEL_OUTSIDE;
            inside++;
        }
    }
    return (float)matched / (float)inside;
}

/* Returns why the shape is not a humanoid, or NULL. */
static const char *find_body(pt_landmark_search *search, const pt_geodesic_paths *paths)
{
    pt_body_landmarks *found = &search->found;
    const float height = pt_body_height(search);
    if (symmetry_of(search) < 0.75F) {
        return "its left and right are not alike";
    }
    if (!pt_find_arm_landmarks(search, paths, PT_LEFT) || !pt_find_arm_landmarks(search, paths, PT_RIGHT)) {
        return "it has no two arms that stand clear of a trunk";
    }
    symmetrise_limbs(search, found->arms, PT_LANDMARK_SHOULDER);
    const pt_vec3 left = found->arms[PT_LEFT][PT_LANDMARK_SHOULDER];
    const pt_vec3 right = found->arms[PT_RIGHT][PT_LANDMARK_SHOULDER];
    const pt_vec3 between = pt_vec3_lerp(left, right, 0.5F);
    if (fabsf(left.y - right.y) > 0.1F * height || between.y < search->floor + 0.3F * height ||
        fabsf(between.z - search->core.z) > 0.2F * height || left.x <= right.x) {
        return "its limbs are not where arms would be";
    }
    if (search->top - between.y < 0.08F * height) {
        return "it has no head above its arms";
    }
    correct_crotch(search, between.y - search->floor);
    pt_find_leg_landmarks(search, PT_LEFT);
    pt_find_leg_landmarks(search, PT_RIGHT);
    symmetrise_limbs(search, found->legs, PT_LANDMARK_HIP);
    pt_find_trunk_landmarks(search);
    return NULL;
}

static void grid_to_mesh(const pt_voxel_grid *grid, pt_vec3 *points, int count)
{
    for (int i = 0; i < count; i++) {
        points[i] = pt_voxel_grid_to_mesh(grid, points[i]);
    }
}

/* The mesh must face +Z. False if memory runs out. */
static bool search_mesh(const pt_triangle_soup *mesh, pt_body_landmarks *landmarks, pt_arena *arena)
{
    const pt_box box = box_of(mesh);
    pt_landmark_search search = {0};
    pt_geodesic_paths paths;
    if (!pt_voxel_grid_build(&search.grid, mesh, &box, BODY_CELLS, arena)) {
        return false;
    }
    search.floor = pt_voxel_grid_from_mesh(&search.grid, box.low).y;
    search.top = pt_voxel_grid_from_mesh(&search.grid, box.high).y;
    pt_find_body_core(&search);
    if (!find_paths(&search, &paths, arena)) {
        return false;
    }
    search.found.rejection = find_body(&search, &paths);
    *landmarks = search.found;
    grid_to_mesh(&search.grid, &landmarks->floor, 1);
    grid_to_mesh(&search.grid, landmarks->trunk, PT_TRUNK_POINTS);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        grid_to_mesh(&search.grid, landmarks->arms[side], PT_LIMB_POINTS);
        grid_to_mesh(&search.grid, landmarks->legs[side], PT_LIMB_POINTS);
    }
    return true;
}

static bool feet_point_back(const pt_body_landmarks *landmarks)
{
    return !landmarks->rejection &&
           landmarks->legs[PT_LEFT][PT_LANDMARK_TOE_TIPS].z < landmarks->legs[PT_LEFT][PT_LANDMARK_ANKLE].z &&
           landmarks->legs[PT_RIGHT][PT_LANDMARK_TOE_TIPS].z < landmarks->legs[PT_RIGHT][PT_LANDMARK_ANKLE].z;
}

static void rotate_points(pt_vec3 *points, int count, int quarter_turns)
{
    for (int i = 0; i < count; i++) {
        points[i] = rotated(points[i], quarter_turns);
    }
}

/* Joints that nearly mirror each other get their mean. False if memory runs out. */
static bool add_fingers(const pt_triangle_soup *mesh, pt_body_landmarks *landmarks)
{
    bool good = true;
    landmarks->has_fingers = true;
    for (pt_side side = PT_LEFT; good && landmarks->has_fingers && side < PT_SIDES; side++) {
        good = pt_find_finger_landmarks(mesh, landmarks->arms[side], landmarks->fingers[side],
                                        &landmarks->has_fingers);
    }
    const float tolerance = 0.1F * pt_vec3_distance(landmarks->arms[PT_LEFT][PT_LANDMARK_WRIST],
                                                    landmarks->arms[PT_LEFT][PT_LANDMARK_FINGERTIPS]);
    for (int i = 0; landmarks->has_fingers && i < PT_FINGER_COUNT * PT_FINGER_POINTS; i++) {
        pt_vec3 *left = &landmarks->fingers[PT_LEFT][i / PT_FINGER_POINTS][i % PT_FINGER_POINTS];
        pt_vec3 *right = &landmarks->fingers[PT_RIGHT][i / PT_FINGER_POINTS][i % PT_FINGER_POINTS];
        const pt_vec3 mirrored = {2 * landmarks->floor.x - right->x, right->y, right->z};
        if (pt_vec3_distance(*left, mirrored) < tolerance) {
            *left = pt_vec3_lerp(*left, mirrored, 0.5F);
            *right = (pt_vec3){2 * landmarks->floor.x - left->x, left->y, left->z};
        }
    }
    return good;
}

/* `corners` is a copy of the mesh's corners, and is rotated to face +Z. */
static bool find_facing(pt_vec3 *corners, int count, bool with_fingers, pt_body_landmarks *landmarks,
                        pt_arena *arena)
{
    const pt_triangle_soup mesh = {corners, count};
    const pt_box box = box_of(&mesh);
    const pt_vec3 sides = pt_vec3_sub(box.high, box.low);
    if (!(sides.y > 0.4F * pt_box_longest_side(&box) && sides.y > 1e-20F && sides.y < 1e20F)) {
        *landmarks =
            (pt_body_landmarks){.rejection = "it does not stand upright; a file with Z up needs --up z"};
        return true;
    }

    /* The arms span the longer horizontal side. If neither side is much longer, both are tried. */
    int quarter_turns = sides.z > 1.4F * sides.x;
    rotate_points(corners, 3 * count, 4 - quarter_turns);
    bool good = search_mesh(&mesh, landmarks, arena);
    if (good && landmarks->rejection && sides.z > 0.5F * sides.x && sides.x > 0.5F * sides.z) {
        const char *first_rejection = landmarks->rejection;
        const int further = quarter_turns ? 3 : 1;
        quarter_turns = !quarter_turns;
        rotate_points(corners, 3 * count, 4 - further);
        good = search_mesh(&mesh, landmarks, arena);
        landmarks->rejection = landmarks->rejection ? first_rejection : NULL;
    }
    if (good && feet_point_back(landmarks)) {
        quarter_turns += 2;
        rotate_points(corners, 3 * count, 2);
        good = search_mesh(&mesh, landmarks, arena);
    }
    good = good && (landmarks->rejection || !with_fingers || add_fingers(&mesh, landmarks));
    landmarks->quarter_turns = quarter_turns;
    return good;
}

pt_status pt_body_landmarks_find(const pt_triangle_soup *mesh, bool with_fingers,
                                 pt_body_landmarks *landmarks, pt_error *error)
{
    pt_arena arena = {0};
    pt_vec3 *corners = pt_arena_allocate(&arena, 3 * mesh->count + 1, sizeof *corners);
    for (int i = 0; corners && i < 3 * mesh->count; i++) {
        corners[i] = mesh->corners[i];
    }
    const bool good = corners && find_facing(corners, mesh->count, with_fingers, landmarks, &arena);
    pt_arena_release(&arena);
    return good ? PT_OK : pt_fail_memory(error);
}
