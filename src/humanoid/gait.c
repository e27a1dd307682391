#include "humanoid/gait.h"

/* Shares of a foot's own cycle, which starts as it lands. */
static const float UNDER_BODY = 0.205F;
static const float HEEL_OFF = 0.31F;
static const float TOE_OFF = 0.585F;

/* Shares of a swing. A foot is up before it moves on, and over its print before it comes down. */
static const float DEPARTED = 0.025F;
static const float COMMITTED = 0.7F;
static const float ARRIVED = 0.9F;

/* Radians. */
static const float STEEPEST_PUSH = 0.92F;
static const float STEEPEST_LANDING = 0.3F;
static const float TOE_OUT = 0.07F;

static const float HIGHEST_LIFT = 0.05F;
static const float LAG =
    0.06F; /* seconds: of the arms behind the legs, and of a foot behind a change of plan */

static float cycle_seconds(const pt_walk_path *course)
{
    return pt_clampf(1.03F - 0.3F * (course->speed - PT_WALK_SPEED), 0.82F, 1.15F);
}

static float cycle_of(const pt_gait *gait, pt_side side)
{
    const float cycle = gait->phase + (side == PT_LEFT ? 0 : 0.5F);
    return cycle - floorf(cycle);
}

static pt_foot_placement print_beside(const pt_walk_path *course, float width, pt_side side)
{
    const pt_vec3 aside =
        pt_quat_rotate(pt_heading_rotation(course->heading), (pt_vec3){pt_side_sign(side) * width, 0, 0});
    return (pt_foot_placement){pt_vec3_add(course->position, aside),
                               course->heading + pt_side_sign(side) * TOE_OUT};
}

/* In the body's own axes. */
static pt_vec3 from_body(const pt_walk_path *course, pt_vec3 point)
{
    return pt_quat_rotate(pt_heading_rotation(-course->heading), pt_vec3_sub(point, course->position));
}

pt_gait pt_gait_start(const pt_walk_path *course, float width)
{
    pt_gait gait = {.course = *course, .width = width, .phase = TOE_OFF - 0.06F};
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        gait.feet[side].from = gait.feet[side].to = print_beside(course, width, side);
    }
    return gait;
}

/* The heel rises as far as the foot has been left behind. */
static float push_of(const pt_gait *gait, pt_side side, float cycle)
{
    const float behind = -from_body(&gait->course, gait->feet[side].from.position).z;
    const float share = pt_clampf((cycle - HEEL_OFF) / (TOE_OFF - HEEL_OFF), 0, 1);
    return STEEPEST_PUSH * share * sqrtf(share) * pt_smooth_step((behind - 0.03F) / 0.42F);
}

/* Beside where the body will be when it passes over that foot. */
static pt_foot_placement plan_print(const pt_gait *gait, pt_side side, float cycle)
{
    pt_walk_path ahead = gait->course;
    const float frames = (1 + UNDER_BODY - cycle) * cycle_seconds(&ahead) * PT_WALK_FPS;
    for (int frame = 0; frame < (int)frames; frame++) {
        pt_walk_path_advance(&ahead);
    }
    const pt_foot_placement before = print_beside(&ahead, gait->width, side);
    pt_walk_path_advance(&ahead);
    const pt_foot_placement after = print_beside(&ahead, gait->width, side);
    return (pt_foot_placement){pt_vec3_lerp(before.position, after.position, frames - floorf(frames)),
                               before.heading};
}

static bool has_feet_together(const pt_gait *gait)
{
    bool together = true;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const pt_foot_placement home = print_beside(&gait->course, gait->width, side);
        together &= pt_vec3_distance(home.position, gait->feet[side].to.position) < 0.05F &&
                    fabsf(home.heading - gait->feet[side].to.heading) < 0.15F;
    }
    return together;
}

static void move_foot(pt_gait *gait, pt_side side, float old_cycle)
{
    pt_foot_step *foot = &gait->feet[side];
    const float cycle = cycle_of(gait, side);
    const float swing = (cycle - TOE_OFF) / (1 - TOE_OFF);
    if (swing < 0) {
        foot->from = foot->to;
    } else if (old_cycle < TOE_OFF) {
        foot->push = push_of(gait, side, TOE_OFF);
        foot->to = plan_print(gait, side, cycle);
    } else if (swing < COMMITTED) {
        const pt_foot_placement planned = plan_print(gait, side, cycle);
        const float share = (1 - swing / COMMITTED) / (LAG * PT_WALK_FPS);
        foot->to = (pt_foot_placement){pt_vec3_lerp(foot->to.position, planned.position, share),
                                       foot->to.heading + share * (planned.heading - foot->to.heading)};
    }
}

/* It stops only with both feet on the ground. */
static void take_steps(pt_gait *gait)
{
    const float old_cycles[PT_SIDES] = {cycle_of(gait, PT_LEFT), cycle_of(gait, PT_RIGHT)};
    const bool stands = old_cycles[PT_LEFT] < TOE_OFF && old_cycles[PT_RIGHT] < TOE_OFF;
    gait->stepping = !stands || !pt_walk_path_is_at_rest(&gait->course) || !has_feet_together(gait);
    if (gait->stepping) {
        gait->phase += 1 / (cycle_seconds(&gait->course) * PT_WALK_FPS);
        gait->phase -= floorf(gait->phase);
        move_foot(gait, PT_LEFT, old_cycles[PT_LEFT]);
        move_foot(gait, PT_RIGHT, old_cycles[PT_RIGHT]);
    }
}

void pt_gait_advance(pt_gait *gait)
{
    pt_walk_path_advance(&gait->course);
    take_steps(gait);
    const float lead = from_body(&gait->course, pt_gait_foot(gait, PT_LEFT).place.position).z -
                       from_body(&gait->course, pt_gait_foot(gait, PT_RIGHT).place.position).z;
    gait->swing += (lead - gait->swing) / (LAG * PT_WALK_FPS);
    gait->vigour = pt_clampf(gait->vigour + (gait->stepping ? 3.5F : -2.5F) / PT_WALK_FPS, 0, 1);
}

bool pt_gait_is_still(const pt_gait *gait)
{
    return gait->vigour == 0 && pt_walk_path_is_at_rest(&gait->course);
}

/* From 0 up to 1 and back, level at both ends. */
static float bump(float value, float from, float to)
{
    return pt_smooth_step(1 - fabsf(2 * (value - from) / (to - from) - 1));
}

pt_foot_pose pt_gait_foot(const pt_gait *gait, pt_side side)
{
    const pt_foot_step *foot = &gait->feet[side];
    const float cycle = cycle_of(gait, side);
    const float swing = (cycle - TOE_OFF) / (1 - TOE_OFF);
    if (swing < 0) {
        return (pt_foot_pose){foot->from, .pitch = push_of(gait, side, cycle)};
    }
    const float stride = pt_minf(pt_vec3_distance(foot->from.position, foot->to.position), 1);
    const float way = pt_smooth_step((swing - DEPARTED) / (ARRIVED - DEPARTED));
    pt_foot_pose fall = {
        .place = {pt_vec3_lerp(foot->from.position, foot->to.position, way),
                  foot->from.heading + way * (foot->to.heading - foot->from.heading)},
        .lift = HIGHEST_LIFT * (0.6F + 0.4F * stride) * (float)pt_sin(PT_PI * (double)swing),
        .pitch = foot->push * (1 + 1.5F * swing) * pt_smooth_step(1 - swing / 0.75F) -
                 STEEPEST_LANDING * stride * bump(swing, 0.62F, 1),
    };
    fall.toe_pitch = fall.pitch * pt_smooth_step(swing / 0.45F);

    /* In a turn, the straight way may lead through the other leg. */
    const float inside = gait->width - pt_side_sign(side) * from_body(&gait->course, fall.place.position).x;
    const pt_vec3 outward =
        pt_quat_rotate(pt_heading_rotation(gait->course.heading), (pt_vec3){pt_side_sign(side), 0, 0});
    fall.place.position =
        pt_vec3_mul_add(fall.place.position, outward, pt_maxf(inside, 0) * bump(swing, DEPARTED, ARRIVED));
    return fall;
}
