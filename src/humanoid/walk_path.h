/* Where a walker's body goes. Lengths are in its leg's, on the ground of the body's space; a heading is in
 * radians about Y, from +Z. */
#ifndef PT_HUMANOID_WALK_PATH_H
#define PT_HUMANOID_WALK_PATH_H

#include "base/quat.h"

/* With fewer, a planted foot would dip between the keys of a brisk walk. */
enum { PT_WALK_FPS = 100 };

/* Leg lengths a second. */
#define PT_WALK_SPEED 1.3F
#define PT_SLOWEST_WALK 0.2F
#define PT_FASTEST_WALK 1.9F

/* A copy can be run ahead to see where it will be. */
typedef struct pt_walk_path {
    pt_vec3 position;
    float heading, speed, turn_rate;

    /* What it wants: to go through points if it has any left, and else this way. */
    float wanted_speed, wanted_heading;
    const pt_vec3 *points; /* borrowed */
    int points_left;
} pt_walk_path;

/* By one frame. It slows down to turn, and comes to rest on the last point. */
void pt_walk_path_advance(pt_walk_path *course);

bool pt_walk_path_is_at_rest(const pt_walk_path *course);

static inline pt_quat pt_heading_rotation(float heading)
{
    return pt_quat_from_axis_angle(pt_vec3_axis(1), (double)heading);
}

static inline float pt_heading_of(pt_vec3 direction)
{
    return (float)pt_atan2((double)direction.x, (double)direction.z);
}

#endif
