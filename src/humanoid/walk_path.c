#include "humanoid/walk_path.h"

static const float FRAME = 1.0F / PT_WALK_FPS;

/* In leg lengths, radians and seconds. */
static const float ACCELERATION = 1.6F;
static const float FASTEST_TURN = 1.7F;
static const float TURN_ACCELERATION = 7;
static const float PASSING_DISTANCE = 0.1F;
static const float LAST_APPROACH = 0.3F; /* from here it goes straight to the end, whichever way it faces */

static float toward(float value, float wanted, float most)
{
    return value + pt_clampf(wanted - value, -most, most);
}

static float shortest_turn(float from, float to)
{
    const double turn = (double)to - (double)from;
    return (float)(turn - 2 * PT_PI * floor(turn / (2 * PT_PI) + 0.5));
}

static float distance_to_point(const pt_walk_path *course)
{
    return pt_vec3_distance(course->position, course->points[0]);
}

/* Slow enough to stop at the end, or to take the next corner. */
static float speed_for_point(const pt_walk_path *course)
{
    float at_point = 0;
    if (course->points_left > 1) {
        const float onward = pt_heading_of(pt_vec3_sub(course->points[1], course->points[0]));
        at_point = course->wanted_speed *
                   pt_maxf(1 - fabsf(shortest_turn(course->wanted_heading, onward)) / 2.2F, 0.15F);
    }
    return sqrtf(at_point * at_point + 1.2F * ACCELERATION * distance_to_point(course));
}

/* Returns the speed that the points allow. */
static float aim(pt_walk_path *course)
{
    while (course->points_left > 1 && distance_to_point(course) < PASSING_DISTANCE) {
        course->points++;
        course->points_left--;
    }
    if (course->points_left == 0) {
        return course->wanted_speed;
    }
    if (course->points_left > 1 || distance_to_point(course) > LAST_APPROACH) {
        course->wanted_heading = pt_heading_of(pt_vec3_sub(course->points[0], course->position));
    }

    /* Any faster, and it would circle the point. */
    const float aside = fabsf((float)pt_sin((double)shortest_turn(course->heading, course->wanted_heading)));
    const float turning = 0.4F * FASTEST_TURN * distance_to_point(course) / pt_maxf(aside, 0.01F);
    return pt_minf(course->wanted_speed,
                   pt_minf(speed_for_point(course), pt_maxf(turning, PT_SLOWEST_WALK / 2)));
}

static void arrive(pt_walk_path *course)
{
    const float distance = distance_to_point(course);
    const float step = course->speed * FRAME;
    course->position = step < distance ? pt_vec3_lerp(course->position, course->points[0], step / distance)
                                       : course->points[0];
    if (step >= distance) {
        course->points_left = 0;
        course->speed = course->wanted_speed = 0;
    }
}

void pt_walk_path_advance(pt_walk_path *course)
{
    const float allowed = aim(course);
    const float error = shortest_turn(course->heading, course->wanted_heading);
    course->turn_rate = toward(course->turn_rate, pt_clampf(3.5F * error, -FASTEST_TURN, FASTEST_TURN),
                               TURN_ACCELERATION * FRAME);
    course->heading += course->turn_rate * FRAME;
    course->speed =
        toward(course->speed, allowed * pt_smooth_step((1.7F - fabsf(error)) / 1.4F), ACCELERATION * FRAME);
    if (course->points_left == 1 && distance_to_point(course) <= LAST_APPROACH) {
        arrive(course);
    } else {
        const pt_vec3 forward = pt_quat_rotate(pt_heading_rotation(course->heading), pt_vec3_axis(2));
        course->position = pt_vec3_mul_add(course->position, forward, course->speed * FRAME);
    }
}

bool pt_walk_path_is_at_rest(const pt_walk_path *course)
{
    return course->points_left == 0 && course->wanted_speed == 0 && course->speed == 0 &&
           fabsf(shortest_turn(course->heading, course->wanted_heading)) < 0.02F;
}
