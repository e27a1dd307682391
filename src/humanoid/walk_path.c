#include "humanoid/walk_path.h"

static const float FRAME = 1.0F / PT_WALK_FPS;

/* In leg lengths, radians and seconds. */
static const float ACCELERATION = 1.6F;
static const float FASTEST_TURN = 1.7F;
static const float TURN_ACCELERATION = 7;
static const float PASSING_DISTANCE = 0.1F;
static const float LAST_APPROACH =
    0.3F; /* from here the body goes straight to the end, whichever way it faces */

static float toward(float value, float wanted, float max_step)
{
    return value + pt_clampf(wanted - value, -max_step, max_step);
}

static float angle_difference(float from, float to)
{
    const double angle = (double)to - (double)from;
    return (float)(angle - 2 * PT_PI * floor(angle / (2 * PT_PI) + 0.5));
}

static float distance_to_point(const pt_walk_path *path)
{
    return pt_vec3_distance(path->position, path->points[0]);
}

/* The highest speed from which the body can stop at the end, or take the next corner. */
static float speed_for_point(const pt_walk_path *path)
{
    float at_point = 0;
    if (path->points_left > 1) {
        const float onward = pt_heading_of(pt_vec3_sub(path->points[1], path->points[0]));
        at_point = path->wanted_speed *
                   pt_maxf(1 - fabsf(angle_difference(path->wanted_heading, onward)) / 2.2F, 0.15F);
    }
    return sqrtf(at_point * at_point + 1.2F * ACCELERATION * distance_to_point(path));
}

/* Sets the wanted heading toward the next waypoint. Returns the speed that the waypoints allow. */
static float aim(pt_walk_path *path)
{
    while (path->points_left > 1 && distance_to_point(path) < PASSING_DISTANCE) {
        path->points++;
        path->points_left--;
    }
    if (path->points_left == 0) {
        return path->wanted_speed;
    }
    if (path->points_left > 1 || distance_to_point(path) > LAST_APPROACH) {
        path->wanted_heading = pt_heading_of(pt_vec3_sub(path->points[0], path->position));
    }

    /* At a higher speed the body would circle the waypoint. */
    const float aside = fabsf((float)pt_sin((double)angle_difference(path->heading, path->wanted_heading)));
    const float turning = 0.4F * FASTEST_TURN * distance_to_point(path) / pt_maxf(aside, 0.01F);
    return pt_minf(path->wanted_speed, pt_minf(speed_for_point(path), pt_maxf(turning, PT_SLOWEST_WALK / 2)));
}

static void arrive(pt_walk_path *path)
{
    const float distance = distance_to_point(path);
    const float step = path->speed * FRAME;
    path->position =
        step < distance ? pt_vec3_lerp(path->position, path->points[0], step / distance) : path->points[0];
    if (step >= distance) {
        path->points_left = 0;
        path->speed = path->wanted_speed = 0;
    }
}

void pt_walk_path_advance(pt_walk_path *path)
{
    const float allowed = aim(path);
    const float error = angle_difference(path->heading, path->wanted_heading);
    path->turn_rate = toward(path->turn_rate, pt_clampf(3.5F * error, -FASTEST_TURN, FASTEST_TURN),
                             TURN_ACCELERATION * FRAME);
    path->heading += path->turn_rate * FRAME;
    path->speed =
        toward(path->speed, allowed * pt_smooth_step((1.7F - fabsf(error)) / 1.4F), ACCELERATION * FRAME);
    if (path->points_left == 1 && distance_to_point(path) <= LAST_APPROACH) {
        arrive(path);
    } else {
        const pt_vec3 forward = pt_quat_rotate(pt_heading_rotation(path->heading), pt_vec3_axis(2));
        path->position = pt_vec3_mul_add(path->position, forward, path->speed * FRAME);
    }
}

bool pt_walk_path_is_at_rest(const pt_walk_path *path)
{
    return path->points_left == 0 && path->wanted_speed == 0 && path->speed == 0 &&
           fabsf(angle_difference(path->heading, path->wanted_heading)) < 0.02F;
}
