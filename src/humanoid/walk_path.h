/* Steering a walking body along a path. Lengths are in leg lengths, on the ground of body space. A heading is
 * in radians about Y, from +Z. */
#ifndef PT_HUMANOID_WALK_PATH_H
#define PT_HUMANOID_WALK_PATH_H

#include "base/quat.h"

/* At a lower rate, a planted foot would dip between the keys of a brisk walk. */
enum { PT_WALK_FPS = 100 };

/* Leg lengths a second. */
#define PT_WALK_SPEED 1.3F
#define PT_SLOWEST_WALK 0.2F
#define PT_FASTEST_WALK 1.9F

/* The steering state. A copy can be advanced to predict a later position. */
typedef struct pt_walk_path {
    pt_vec3 position;
    float heading, speed, turn_rate;

    /* The goal: the remaining waypoints or, with none left, this speed and heading. */
    float wanted_speed, wanted_heading;
    const pt_vec3 *points; /* borrowed */
    int points_left;
} pt_walk_path;

/* Advances by one frame. The body slows down for corners, and stops on the last waypoint. */
void pt_walk_path_advance(pt_walk_path *path);

bool pt_walk_path_is_at_rest(const pt_walk_path *path);

static inline pt_quat pt_heading_rotation(float heading)
{
    return pt_quat_from_axis_angle(pt_vec3_axis(1), (double)heading);
}

static inline float pt_heading_of(pt_vec3 direction)
{
    return (float)pt_atan2((double)direction.x, (double)direction.z);
}

#endif
