/* The steps of the search for a humanoid's joints. The body faces +Z here, and points are in the grid's
 * cells. Factors that stand for human proportions only guide the search, or decide where the shape does not.
 */
#ifndef PT_AUTORIG_LANDMARK_SEARCH_H
#define PT_AUTORIG_LANDMARK_SEARCH_H

#include "autorig/geodesic_paths.h"
#include "autorig/landmarks.h"

typedef struct pt_landmark_search {
    pt_voxel_grid grid;
    float middle;     /* the X of the plane between left and right */
    float floor, top; /* Y */
    pt_vec3 core;     /* deep in the trunk, on the plane between left and right */
    float crotch;     /* Y */
    pt_body_landmarks found;
} pt_landmark_search;

static inline float pt_body_height(const pt_landmark_search *search)
{
    return search->top - search->floor;
}

static inline pt_vec3 pt_body_mirror(const pt_landmark_search *search, pt_vec3 point)
{
    return (pt_vec3){2 * search->middle - point.x, point.y, point.z};
}

/* The horizontal cross-section of the body that is nearest to a point. */
pt_cross_section pt_body_horizontal_section(const pt_landmark_search *search, pt_vec3 point);

/* The centreline of a leg, from the crotch to the sole. */
pt_centreline pt_leg_centreline(const pt_landmark_search *search, pt_side side);
void pt_find_leg_landmarks(pt_landmark_search *search, pt_side side);

/* The paths start from the centrelines of the trunk and the legs. False if that side has no arm. */
bool pt_find_arm_landmarks(pt_landmark_search *search, const pt_geodesic_paths *paths, pt_side side);

/* pt_find_body_core runs before the limbs are found, and pt_find_trunk_landmarks after. */
void pt_find_body_core(pt_landmark_search *search);
void pt_find_trunk_landmarks(pt_landmark_search *search);

/* Works in the mesh's space, on a finer grid of its own. False if memory runs out. */
bool pt_find_finger_landmarks(const pt_triangle_soup *mesh, const pt_vec3 arm[PT_LIMB_POINTS],
                              pt_vec3 fingers[PT_FINGER_COUNT][PT_FINGER_POINTS], bool *found);

#endif
