/* What the parts of the search for joints share. The body faces +Z here, and points are in its solid's cells.
 * Shares that stand for human proportions only guide the search, or decide where the shape does not. */
#ifndef PT_AUTORIG_LANDMARK_SEARCH_H
#define PT_AUTORIG_LANDMARK_SEARCH_H

#include "autorig/body_landmarks.h"
#include "autorig/geodesic_paths.h"

typedef struct pt_landmark_search {
    pt_voxel_grid solid;
    float middle;     /* the X of the plane between left and right */
    float floor, top; /* Y */
    pt_vec3 core;     /* deep in the trunk, on that plane */
    float crotch;     /* Y */
    pt_body_landmarks found;
} pt_landmark_search;

static inline float pt_body_height(const pt_landmark_search *survey)
{
    return survey->top - survey->floor;
}

static inline pt_vec3 pt_body_mirror(const pt_landmark_search *survey, pt_vec3 point)
{
    return (pt_vec3){2 * survey->middle - point.x, point.y, point.z};
}

/* The level cut through the body nearest to a point. */
pt_cross_section pt_body_horizontal_section(const pt_landmark_search *survey, pt_vec3 point);

/* The middle line of a leg, from the crotch to the sole. */
pt_centreline pt_leg_centreline(const pt_landmark_search *survey, pt_side side);
void pt_find_leg_landmarks(pt_landmark_search *survey, pt_side side);

/* By routes that start from the middle lines of the trunk and the legs. False if that side has no arm. */
bool pt_find_arm_landmarks(pt_landmark_search *survey, const pt_geodesic_paths *routes, pt_side side);

/* The first comes before the limbs, and the second after them. */
void pt_find_body_core(pt_landmark_search *survey);
void pt_find_trunk_landmarks(pt_landmark_search *survey);

/* Unlike the rest, this works in the mesh's space, on a finer solid of its own. False if memory runs out. */
bool pt_find_finger_landmarks(const pt_triangle_soup *mesh, const pt_vec3 arm[PT_LIMB_POINTS],
                              pt_vec3 fingers[PT_FINGER_COUNT][PT_FINGER_POINTS], bool *found);

#endif
