#include "humanoid/gait.h"

/* Fractions of a foot's cycle, which starts as the foot lands. */
static const float UNDER_BODY = 0.205F;
static const float HEEL_OFF = 0.31F;
static const float TOE_OFF = 0.585F;

/* Fractions of a swing. A foot lifts before it moves forward, and is over its placement before it comes
 * down. */
static const float DEPARTED = 0.025F;
static const float COMMITTED = 0.7F;
static const float ARRIVED = 0.9F;

/* Radians. */
static const float STEEPEST_PUSH = 0.92F;
static const float STEEPEST_LANDING = 0.3F;
static const float TOE_OUT = 0.07F;

static const float HIGHEST_LIFT = 0.05F;
static const float LAG =
    0.06F; /* seconds by which the arms trail the legs, and a foot trails a change of plan */

static float cycle_seconds(const pt_walk_path *path)
{
    return pt_clampf(1.03F - 0.3F * (path->speed - PT_WALK_SPEED), 0.82F, 1.15F);
}

static float cycle_of(const pt_gait *gait, pt_side side)
{
    const float cycle = gait->phase + (side == PT_LEFT ? 0 : 0.5F);
    return cycle - floorf(cycle);
}

static pt_foot_placement placement_beside(const pt_walk_path *path, float width, pt_side side)
{
    const pt_vec3 aside =
        pt_quat_rotate(pt_heading_rotation(path->heading), (pt_vec3){pt_side_sign(side) * width, 0, 0});
    return (pt_foot_placement){pt_vec3_add(path->position, aside),
                               path->heading + pt_side_sign(side) * TOE_OUT};
}

/* A point relative to the body, in the body's axes. */
static pt_vec3 from_body(const pt_walk_path *path, pt_vec3 point)
{
    return pt_quat_rotate(pt_heading_rotation(-path->heading), pt_vec3_sub(point, path->position));
}

pt_gait pt_gait_start(const pt_walk_path *path, float width)
{
    pt_gait gait = {.path = *path, .width = width, .phase = TOE_OFF - 0.06F};
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        gait.feet[side].from = gait.feet[side].to = placement_beside(path, width, side);
    }
    return gait;
}

/* The heel rises in proportion to how far the foot is behind the body. */
static float push_of(const pt_gait *gait, pt_side side, float cycle)
{
    const float behind = -from_body(&gait->path, gait->feet[side].from.position).z;
    const float factor = pt_clampf((cycle - HEEL_OFF) / (TOE_OFF - HEEL_OFF), 0, 1);
    return STEEPEST_PUSH * factor * sqrtf(factor) * pt_smooth_step((behind - 0.03F) / 0.42F);
}

/* The next placement of a foot: beside where the body will be when it passes over the foot. */
static pt_foot_placement plan_placement(const pt_gait *gait, pt_side side, float cycle)
{
    pt_walk_path ahead = gait->path;
    const float frames = (1 + UNDER_BODY - cycle) * cycle_seconds(&ahead) * PT_WALK_FPS;
    for (int frame = 0; frame < (int)frames; frame++) {
        pt_walk_path_advance(&ahead);
    }
    const pt_foot_placement before = placement_beside(&ahead, gait->width, side);
    pt_walk_path_advance(&ahead);
    const pt_foot_placement after = placement_beside(&ahead, gait->width, side);
    return (pt_foot_placement){pt_vec3_lerp(before.position, after.position, frames - floorf(frames)),
                               before.heading};
}

static bool has_feet_together(const pt_gait *gait)
{
    bool together = true;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const pt_foot_placement neutral = placement_beside(&gait->path, gait->width, side);
        together &= pt_vec3_distance(neutral.position, gait->feet[side].to.position) < 0.05F &&
                    fabsf(neutral.heading - gait->feet[side].to.heading) < 0.15F;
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
        foot->to = plan_placement(gait, side, cycle);
    } else if (swing < COMMITTED) {
        const pt_foot_placement planned = plan_placement(gait, side, cycle);
        const float factor = (1 - swing / COMMITTED) / (LAG * PT_WALK_FPS);
        foot->to = (pt_foot_placement){pt_vec3_lerp(foot->to.position, planned.position, factor),
                                       foot->to.heading + factor * (planned.heading - foot->to.heading)};
    }
}

/* Stepping stops only with both feet on the ground. */
static void take_steps(pt_gait *gait)
{
    const float old_cycles[PT_SIDES] = {cycle_of(gait, PT_LEFT), cycle_of(gait, PT_RIGHT)};
    const bool stands = old_cycles[PT_LEFT] < TOE_OFF && old_cycles[PT_RIGHT] < TOE_OFF;
    gait->stepping = !stands || !pt_walk_path_is_at_rest(&gait->path) || !has_feet_together(gait);
    if (gait->stepping) {
        gait->phase += 1 / (cycle_seconds(&gait->path) * PT_WALK_FPS);
        gait->phase -= floorf(gait->phase);
        move_foot(gait, PT_LEFT, old_cycles[PT_LEFT]);
        move_foot(gait, PT_RIGHT, old_cycles[PT_RIGHT]);
    }
}

void pt_gait_advance(pt_gait *gait)
{
    pt_walk_path_advance(&gait->path);
    take_steps(gait);
    const float lead = from_body(&gait->path, pt_gait_foot(gait, PT_LEFT).placement.position).z -
                       from_body(&gait->path, pt_gait_foot(gait, PT_RIGHT).placement.position).z;
    gait->swing += (lead - gait->swing) / (LAG * PT_WALK_FPS);
    gait->intensity = pt_clampf(gait->intensity + (gait->stepping ? 3.5F : -2.5F) / PT_WALK_FPS, 0, 1);
}

bool pt_gait_is_still(const pt_gait *gait)
{
    return gait->intensity == 0 && pt_walk_path_is_at_rest(&gait->path);
}

/* Rises from 0 at `from` to 1 and falls back to 0 at `to`, with no slope at either end. */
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
    const float progress = pt_smooth_step((swing - DEPARTED) / (ARRIVED - DEPARTED));
    pt_foot_pose foot_pose = {
        .placement = {pt_vec3_lerp(foot->from.position, foot->to.position, progress),
                      foot->from.heading + progress * (foot->to.heading - foot->from.heading)},
        .lift = HIGHEST_LIFT * (0.6F + 0.4F * stride) * (float)pt_sin(PT_PI * (double)swing),
        .pitch = foot->push * (1 + 1.5F * swing) * pt_smooth_step(1 - swing / 0.75F) -
                 STEEPEST_LANDING * stride * bump(swing, 0.62F, 1),
    };
    foot_pose.toe_pitch = foot_pose.pitch * pt_smooth_step(swing / 0.45F);

    /* On a curve, the straight line between placements may pass through the other leg. */
    const float inside =
        gait->width - pt_side_sign(side) * from_body(&gait->path, foot_pose.placement.position).x;
    const pt_vec3 outward =
        pt_quat_rotate(pt_heading_rotation(gait->path.heading), (pt_vec3){pt_side_sign(side), 0, 0});
    foot_pose.placement.position = pt_vec3_mul_add(foot_pose.placement.position, outward,
                                                   pt_maxf(inside, 0) * bump(swing, DEPARTED, ARRIVED));
    return foot_pose;
}
