/* Fingers: the five longest branches of the routes from the wrist. */
#include "autorig/landmark_search.h"

enum { HAND_CELLS = 112 };

typedef struct hand {
    pt_voxel_grid solid;
    pt_geodesic_paths routes;
    pt_vec3 wrist, ahead; /* in cells, and a unit vector */
    float length;
    float *branches; /* for each stop, its way back to the fingers found so far */
} hand;

static bool is_in_hand(pt_vec3 point, pt_vec3 wrist, pt_vec3 reach)
{
    const pt_vec3 offset = pt_vec3_sub(point, wrist);
    const float length = pt_vec3_length(reach);
    return pt_vec3_dot(offset, pt_vec3_normalize(reach)) > -0.1F * length &&
           pt_vec3_length(offset) < 1.3F * length;
}

static pt_box box_of_hand(const pt_triangle_soup *mesh, pt_vec3 wrist, pt_vec3 tip)
{
    pt_box box = PT_BOX_EMPTY;
    pt_box_include(&box, pt_vec3_lerp(wrist, tip, -0.15F));
    pt_box_include(&box, tip);
    for (int i = 0; i < 3 * mesh->count; i++) {
        if (is_in_hand(mesh->corners[i], wrist, pt_vec3_sub(tip, wrist))) {
            pt_box_include(&box, mesh->corners[i]);
        }
    }
    return box;
}

/* The stop at the end of the longest branch, whose route then counts as found; -1 if that is short. */
static int take_branch(hand *own)
{
    const pt_path_node *stops = own->routes.stops;
    int tip = -1;
    float longest = 0.25F * own->length;
    for (int i = 0; i < own->routes.count; i++) {
        const int previous = stops[i].previous;
        if (own->branches[i] > 0) {
            own->branches[i] =
                previous < 0 ? 0 : own->branches[previous] + stops[i].length - stops[previous].length;
        }
        if (own->branches[i] > longest && own->solid.depths[stops[i].cell] > PT_VOXEL_NEAR) {
            const pt_vec3 offset = pt_vec3_sub(pt_voxel_grid_centre(&own->solid, stops[i].cell), own->wrist);
            if (pt_vec3_dot(offset, own->ahead) > 0.2F * own->length) {
                longest = own->branches[i];
                tip = i;
            }
        }
    }
    for (int i = tip; i >= 0; i = stops[i].previous) {
        own->branches[i] = 0;
    }
    return tip;
}

/* How far from its tip a finger is thin and stands alone, in that its route is the middle of the cut. */
static float free_length(const hand *own, const pt_centreline *route)
{
    int distance = (int)(0.1F * own->length);
    for (; (float)distance < route->length; distance++) {
        const pt_cross_section section = pt_centreline_section(route, &own->solid, (float)distance);
        const float depth = pt_voxel_grid_depth(&own->solid, pt_centreline_at(route, (float)distance));
        if (section.area > 11 * depth * depth || depth > 0.12F * own->length) {
            break;
        }
    }
    return (float)distance;
}

/* Routes gather in the middle of the palm, so a finger's line is carried straight on from where it is free.
 */
static void place_finger(const hand *own, const pt_centreline *route, bool is_thumb,
                         pt_vec3 points[PT_FINGER_POINTS])
{
    const float length = (is_thumb ? 0.8F : 0.47F) * route->length;
    const float clear = pt_minf(free_length(own, route) - 2, length);
    const pt_vec3 inward = pt_centreline_direction(route, 0.7F * clear, 0.3F * clear);

    /* Of its length, from the tip. */
    const float shares[PT_FINGER_POINTS] = {1, 0.56F, 0.27F, 0.03F};
    for (int i = 0; i < PT_FINGER_POINTS; i++) {
        const float distance = shares[i] * length;
        pt_vec3 point = pt_vec3_mul_add(pt_centreline_at(route, pt_minf(distance, clear)), inward,
                                        pt_maxf(distance - clear, 0));
        if (pt_voxel_grid_depth(&own->solid, point) < 2 || (is_thumb && i == 0)) {
            point = pt_vec3_lerp(point, pt_centreline_at(route, distance), 0.6F);
        }
        points[i] = pt_voxel_grid_to_mesh(&own->solid, point);
    }
}

/* The thumb leaves the hand nearest to the wrist, and the others follow by their distance from it. */
static void sort_fingers(const hand *own, pt_centreline routes[PT_FINGER_COUNT])
{
    pt_vec3 from = own->wrist;
    for (int place = 0; place < PT_FINGER_COUNT; place++) {
        float least = INFINITY;
        for (int i = place; i < PT_FINGER_COUNT; i++) {
            const pt_centreline candidate = routes[i];
            const float distance =
                pt_vec3_distance(pt_centreline_at(&candidate, 0.25F * candidate.length), from);
            if (distance < least) {
                least = distance;
                routes[i] = routes[place];
                routes[place] = candidate;
            }
        }
        from = pt_centreline_at(&routes[place], 0.25F * routes[place].length);
    }
}

static bool find_fingers(hand *own, pt_vec3 fingers[PT_FINGER_COUNT][PT_FINGER_POINTS])
{
    for (int i = 0; i < own->routes.count; i++) {
        own->branches[i] = 1;
    }
    pt_centreline routes[PT_FINGER_COUNT];
    for (int i = 0; i < PT_FINGER_COUNT; i++) {
        const int tip = take_branch(own);
        if (tip < 0) {
            return false;
        }
        routes[i] = pt_geodesic_paths_trace(&own->routes, tip);
        if (free_length(own, &routes[i]) < 0.15F * own->length) {
            return false;
        }
    }
    sort_fingers(own, routes);
    for (int i = 0; i < PT_FINGER_COUNT; i++) {
        place_finger(own, &routes[i], i == 0, fingers[i]);
    }
    return true;
}

bool pt_find_finger_landmarks(const pt_triangle_soup *mesh, const pt_vec3 arm[PT_LIMB_POINTS],
                              pt_vec3 fingers[PT_FINGER_COUNT][PT_FINGER_POINTS], bool *found)
{
    pt_arena arena = {0};
    hand own = {0};
    const pt_box box = box_of_hand(mesh, arm[PT_LANDMARK_WRIST], arm[PT_LANDMARK_FINGERTIPS]);
    if (pt_voxel_grid_build(&own.solid, mesh, &box, HAND_CELLS, &arena)) {
        const pt_vec3 reach = pt_vec3_sub(arm[PT_LANDMARK_FINGERTIPS], arm[PT_LANDMARK_WRIST]);
        own.wrist = pt_voxel_grid_from_mesh(&own.solid, arm[PT_LANDMARK_WRIST]);
        own.ahead = pt_vec3_normalize(reach);
        own.length = pt_vec3_length(reach) / own.solid.cell;
        if (pt_geodesic_paths_find(&own.routes, &own.solid, &own.wrist, 1, &arena)) {
            own.branches = pt_arena_allocate(&arena, own.routes.count + 1, sizeof *own.branches);
        }
    }
    *found = own.branches && find_fingers(&own, fingers);
    pt_arena_release(&arena);
    return own.branches != NULL;
}
