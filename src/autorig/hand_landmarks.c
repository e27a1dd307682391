/* Fingers: the five longest branches of the geodesic paths from the wrist. */
#include "autorig/landmark_search.h"

enum { HAND_CELLS = 112 };

typedef struct hand_search {
    pt_voxel_grid grid;
    pt_geodesic_paths paths;
    pt_vec3 wrist, ahead; /* a point in cells, and a unit direction */
    float length;
    float *branches; /* for each node: the length of its path back to the fingers found so far */
} hand_search;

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

/* The node at the end of the longest branch, whose path then counts as found; -1 if that branch is short. */
static int take_branch(hand_search *hand)
{
    const pt_path_node *nodes = hand->paths.nodes;
    int tip = -1;
    float longest = 0.25F * hand->length;
    for (int i = 0; i < hand->paths.count; i++) {
        const int previous = nodes[i].previous;
        if (hand->branches[i] > 0) {
            hand->branches[i] =
                previous < 0 ? 0 : hand->branches[previous] + nodes[i].length - nodes[previous].length;
        }
        if (hand->branches[i] > longest && hand->grid.depths[nodes[i].cell] > PT_VOXEL_NEAR) {
            const pt_vec3 offset = pt_vec3_sub(pt_voxel_grid_centre(&hand->grid, nodes[i].cell), hand->wrist);
            if (pt_vec3_dot(offset, hand->ahead) > 0.2F * hand->length) {
                longest = hand->branches[i];
                tip = i;
            }
        }
    }
    for (int i = tip; i >= 0; i = nodes[i].previous) {
        hand->branches[i] = 0;
    }
    return tip;
}

/* How far from its tip a finger is thin and stands alone, with its path in the middle of the cross-section.
 */
static float free_length(const hand_search *hand, const pt_centreline *path)
{
    int distance = (int)(0.1F * hand->length);
    for (; (float)distance < path->length; distance++) {
        const pt_cross_section section = pt_centreline_section(path, &hand->grid, (float)distance);
        const float depth = pt_voxel_grid_depth(&hand->grid, pt_centreline_at(path, (float)distance));
        if (section.area > 11 * depth * depth || depth > 0.12F * hand->length) {
            break;
        }
    }
    return (float)distance;
}

/* Paths converge in the middle of the palm, so a finger's line is extended straight from where the finger
 * stands alone. */
static void find_finger_joints(const hand_search *hand, const pt_centreline *path, bool is_thumb,
                               pt_vec3 points[PT_FINGER_POINTS])
{
    const float length = (is_thumb ? 0.8F : 0.47F) * path->length;
    const float clear = pt_minf(free_length(hand, path) - 2, length);
    const pt_vec3 inward = pt_centreline_direction(path, 0.7F * clear, 0.3F * clear);

    /* Of the finger's length, from the tip. */
    const float factors[PT_FINGER_POINTS] = {1, 0.56F, 0.27F, 0.03F};
    for (int i = 0; i < PT_FINGER_POINTS; i++) {
        const float distance = factors[i] * length;
        pt_vec3 point = pt_vec3_mul_add(pt_centreline_at(path, pt_minf(distance, clear)), inward,
                                        pt_maxf(distance - clear, 0));
        if (pt_voxel_grid_depth(&hand->grid, point) < 2 || (is_thumb && i == 0)) {
            point = pt_vec3_lerp(point, pt_centreline_at(path, distance), 0.6F);
        }
        points[i] = pt_voxel_grid_to_mesh(&hand->grid, point);
    }
}

/* The thumb is the finger nearest to the wrist, and each later finger is the nearest to the finger before it.
 */
static void sort_fingers(const hand_search *hand, pt_centreline paths[PT_FINGER_COUNT])
{
    pt_vec3 from = hand->wrist;
    for (int index = 0; index < PT_FINGER_COUNT; index++) {
        float best_score = INFINITY;
        for (int i = index; i < PT_FINGER_COUNT; i++) {
            const pt_centreline candidate = paths[i];
            const float distance =
                pt_vec3_distance(pt_centreline_at(&candidate, 0.25F * candidate.length), from);
            if (distance < best_score) {
                best_score = distance;
                paths[i] = paths[index];
                paths[index] = candidate;
            }
        }
        from = pt_centreline_at(&paths[index], 0.25F * paths[index].length);
    }
}

static bool find_fingers(hand_search *hand, pt_vec3 fingers[PT_FINGER_COUNT][PT_FINGER_POINTS])
{
    for (int i = 0; i < hand->paths.count; i++) {
        hand->branches[i] = 1;
    }
    pt_centreline paths[PT_FINGER_COUNT];
    for (int i = 0; i < PT_FINGER_COUNT; i++) {
        const int tip = take_branch(hand);
        if (tip < 0) {
            return false;
        }
        paths[i] = pt_geodesic_paths_trace(&hand->paths, tip);
        if (free_length(hand, &paths[i]) < 0.15F * hand->length) {
            return false;
        }
    }
    sort_fingers(hand, paths);
    for (int i = 0; i < PT_FINGER_COUNT; i++) {
        find_finger_joints(hand, &paths[i], i == 0, fingers[i]);
    }
    return true;
}

bool pt_find_finger_landmarks(const pt_triangle_soup *mesh, const pt_vec3 arm[PT_LIMB_POINTS],
                              pt_vec3 fingers[PT_FINGER_COUNT][PT_FINGER_POINTS], bool *found)
{
    pt_arena arena = {0};
    hand_search hand = {0};
    const pt_box box = box_of_hand(mesh, arm[PT_LANDMARK_WRIST], arm[PT_LANDMARK_FINGERTIPS]);
    if (pt_voxel_grid_build(&hand.grid, mesh, &box, HAND_CELLS, &arena)) {
        const pt_vec3 reach = pt_vec3_sub(arm[PT_LANDMARK_FINGERTIPS], arm[PT_LANDMARK_WRIST]);
        hand.wrist = pt_voxel_grid_from_mesh(&hand.grid, arm[PT_LANDMARK_WRIST]);
        hand.ahead = pt_vec3_normalize(reach);
        hand.length = pt_vec3_length(reach) / hand.grid.cell;
        if (pt_geodesic_paths_find(&hand.paths, &hand.grid, &hand.wrist, 1, &arena)) {
            hand.branches = pt_arena_allocate(&arena, hand.paths.count + 1, sizeof *hand.branches);
        }
    }
    *found = hand.branches && find_fingers(&hand, fingers);
    pt_arena_release(&arena);
    return hand.branches != NULL;
}
