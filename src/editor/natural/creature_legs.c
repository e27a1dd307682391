#include "editor/natural/creature_legs.h"

#include "ik/ik.h"

/* Fractions of a leg's length. */
static const float MAX_SPAN = 0.985F;        /* a leg stops short of straight, where its knees would snap */
static const float RELEASE_DISTANCE = 0.75F; /* beyond its reach, over which a leg lets go */
static const float FLAT_HEIGHT = 0.5F;       /* below which the sole turns toward the floor */
static const float MAX_LEAN = 0.35F;
static const float NO_DEPTH = 1e-5F;

/* Of the starting distance from a hip to its foot. Any nearer, the hip would whip the leg around. */
static const float MIN_SPAN = 0.35F;

/* Radians by which the trunk has turned when a planted foot starts to let go, and the range over which it
 * does: about the vertical, and about any axis. */
static const float RELEASE_YAW = 0.9F;
static const float RELEASE_ANGLE = 1.9F;
static const float RELEASE_RANGE = 1;

/* The least gain in nearness to the floor over which a sole turns all the way flat. */
static const float MIN_DESCENT = 0.25F;

enum { FLOOR_PASSES = 4 };

/* Where a foot is to be. */
typedef struct foot_goal {
    pt_vec3 position;
    float grip; /* 1 if the foot keeps its starting rotation in the world, down to 0 if the leg carries it */
    bool keeps_rotation; /* the present one */
    bool poses_anew;     /* the leg folds from its starting pose, and not from the present one */
} foot_goal;

static pt_quat rotation_of(const pt_skeleton *skeleton, int bone)
{
    return pt_affine_decompose(&skeleton->world[bone]).rotation;
}

static bool has_foot_joint(const pt_creature_part *leg)
{
    return pt_vec3_length(leg->chain.point) == 0;
}

/* 1 on the floor, and 0 high above it. */
static float nearness_to_floor(const pt_creature_part *leg, float height)
{
    return 1 - pt_smooth_step((height - leg->standing_height) / (FLAT_HEIGHT * leg->length));
}

/* The foot must have its starting local rotation. */
static pt_quat choose_foot_rotation(const pt_creature *creature, const pt_creature_part *leg,
                                    const foot_goal *goal)
{
    const int foot = leg->chain.end;
    const float near = nearness_to_floor(leg, creature->skeleton->world[foot].origin.y);
    const float was_near = nearness_to_floor(leg, creature->start.world[foot].origin.y);
    const float kept =
        leg->is_planted && was_near > 0 ? pt_minf(near / was_near, 1) : pt_minf(near, was_near);
    const pt_quat rotation = pt_quat_slerp(rotation_of(creature->skeleton, foot),
                                           rotation_of(&creature->start, foot), kept * goal->grip);
    const pt_quat levelling = pt_quat_from_to(pt_quat_rotate(rotation, leg->sole_normal), pt_vec3_axis(1));
    const float descent = (near - was_near) / pt_maxf(1 - was_near, MIN_DESCENT);
    const float landed = pt_maxf(descent, near * (1 - goal->grip));
    return pt_quat_mul(pt_quat_slerp(PT_QUAT_IDENTITY, levelling, landed), rotation);
}

/* A leg with limits goes to the general solver, which can only bring a joint to a point. */
static bool reach(const pt_creature *creature, const pt_creature_part *leg, pt_vec3 position)
{
    const pt_armature *armature = creature->skeleton->armature;
    if (pt_limb_fold(creature->skeleton, creature->rig, &leg->chain, position) || !has_foot_joint(leg)) {
        pt_creature_update_part(creature, leg);
        return true;
    }
    const pt_ik_goal goal = {
        .joint = leg->chain.end,
        .chain = pt_chain_longest(armature, leg->chain.end) - pt_chain_longest(armature, leg->chain.top),
        .target = {.has_position = true, .position = position},
    };
    const pt_ik_request request = {.goals = &goal, .goal_count = 1, .home = creature->start.locals};
    pt_ik_result result;
    return pt_ik_solve(creature->skeleton, creature->rig, &request, creature->scratch, &result);
}

/* Raising a foot also turns it, so its depth is measured again. A foot that is too low because the leg cannot
 * fold further is left there. */
static bool place_foot(const pt_creature *creature, const pt_creature_part *leg, foot_goal goal)
{
    pt_skeleton *skeleton = creature->skeleton;
    const int foot = leg->chain.end;
    const pt_quat present = rotation_of(skeleton, foot);
    for (int pass = 0; pass < FLOOR_PASSES; pass++) {
        if (goal.poses_anew && pass > 0) {
            pt_creature_reset_part(creature, leg, PT_NO_BONE, PT_NO_BONE);
            pt_creature_update_part(creature, leg);
        } else if (has_foot_joint(leg) && !goal.keeps_rotation) {
            skeleton->locals[foot].rotation = creature->start.locals[foot].rotation;
        }
        if (!reach(creature, leg, goal.position)) {
            return false;
        }
        if (has_foot_joint(leg)) {
            pt_creature_orient(creature, foot,
                               goal.keeps_rotation ? present : choose_foot_rotation(creature, leg, &goal));
            pt_creature_update_part(creature, leg);
        }
        const float shortfall = pt_maxf(goal.position.y - pt_fold_chain_point(skeleton, &leg->chain).y, 0);
        const float depth = leg->floor - pt_creature_end_bottom(creature, skeleton, leg) - shortfall;
        if (!(depth > NO_DEPTH * leg->length)) {
            break;
        }
        goal.position.y += depth;
    }
    return true;
}

/* 0 while the trunk has turned so little that a planted foot stays, and 1 when it has let go. */
static float release_by_turn(const pt_creature *creature, const pt_creature_part *leg)
{
    const int top = leg->chain.top;
    const pt_quat turn = pt_quat_mul(rotation_of(creature->skeleton, top),
                                     pt_quat_inverse(rotation_of(&creature->start, top)));
    const float yaw = (float)(2 * pt_atan2((double)fabsf(turn.y), (double)fabsf(turn.w)));
    const float angle = pt_quat_angle_between(turn, PT_QUAT_IDENTITY);
    return pt_smooth_step(pt_maxf(yaw - RELEASE_YAW, angle - RELEASE_ANGLE) / RELEASE_RANGE);
}

static float longest_span(const pt_creature *creature, const pt_creature_part *leg)
{
    const pt_vec3 foot = pt_fold_chain_point(&creature->start, &leg->chain);
    return pt_maxf(MAX_SPAN * leg->length,
                   pt_vec3_distance(creature->start.world[leg->chain.top].origin, foot));
}

bool pt_creature_plant_leg(const pt_creature *creature, const pt_creature_part *leg)
{
    pt_creature_reset_part(creature, leg, PT_NO_BONE, PT_NO_BONE);
    pt_creature_update_part(creature, leg);
    const float turned = release_by_turn(creature, leg);
    foot_goal goal = {.position = pt_fold_chain_point(creature->skeleton, &leg->chain),
                      .grip = 1 - turned,
                      .poses_anew = true};
    if (leg->is_planted) {
        const pt_vec3 top = creature->skeleton->world[leg->chain.top].origin;
        const pt_vec3 spot = pt_fold_chain_point(&creature->start, &leg->chain);
        const float excess = pt_maxf(pt_vec3_distance(top, spot) - longest_span(creature, leg), 0);
        const pt_vec3 nearest = pt_vec3_mul_add(spot, pt_vec3_normalize(pt_vec3_sub(top, spot)), excess);
        const float released = pt_maxf(pt_smooth_step(excess / (RELEASE_DISTANCE * leg->length)), turned);
        goal.position = pt_vec3_lerp(nearest, goal.position, released);
    }
    return place_foot(creature, leg, goal);
}

bool pt_creature_finish_dragged_leg(const pt_creature *creature, const pt_creature_part *leg,
                                    bool chosen_rotation)
{
    const foot_goal goal = {.position = pt_fold_chain_point(creature->skeleton, &leg->chain),
                            .grip = 1,
                            .keeps_rotation = chosen_rotation};
    return place_foot(creature, leg, goal);
}

/* How far a leg's top is inside a dome over its foot's spot. The dome's sides slope gently. */
static float depth_in_dome(float radius, pt_vec3 top, pt_vec3 spot)
{
    const pt_vec3 span = pt_vec3_sub(top, spot);
    return pt_maxf(radius - (span.x * span.x + span.z * span.z) / (4 * radius) - span.y, 0);
}

float pt_creature_room_for_legs(const pt_creature *creature)
{
    float lift = 0;
    for (int i = 0; i < creature->part_count; i++) {
        const pt_creature_part *leg = &creature->parts[i];
        if (leg->is_leg && leg->is_planted && !leg->is_held) {
            const pt_vec3 spot = pt_fold_chain_point(&creature->start, &leg->chain);
            const pt_vec3 start = creature->start.world[leg->chain.top].origin;
            const float radius = MIN_SPAN * pt_vec3_distance(start, spot);
            const float depth = depth_in_dome(radius, creature->skeleton->world[leg->chain.top].origin, spot);
            lift = radius > 0 ? pt_maxf(depth - depth_in_dome(radius, start, spot), lift) : lift;
        }
    }
    return lift;
}

pt_vec3 pt_creature_limit_shift(const pt_creature *creature, pt_vec3 shift)
{
    float shortest = INFINITY;
    for (int i = 0; i < creature->part_count; i++) {
        const pt_creature_part *leg = &creature->parts[i];
        shortest = leg->is_leg && leg->is_planted ? pt_minf(leg->length, shortest) : shortest;
    }
    const float length = pt_vec3_length(shift);
    if (shortest == INFINITY || length == 0) {
        return (pt_vec3){0, 0, 0};
    }
    shift = pt_vec3_scale(shift, pt_minf(MAX_LEAN * shortest / length, 1));
    for (int i = 0; i < creature->part_count; i++) {
        const pt_creature_part *leg = &creature->parts[i];
        if (leg->is_leg && leg->is_planted) {
            const pt_vec3 span = pt_vec3_sub(creature->skeleton->world[leg->chain.top].origin,
                                             pt_fold_chain_point(&creature->start, &leg->chain));
            const float level = pt_vec3_length((pt_vec3){span.x + shift.x, 0, span.z + shift.z});
            const float longest = longest_span(creature, leg);
            shift.y = pt_minf(shift.y, sqrtf(pt_maxf(longest * longest - level * level, 0)) - span.y);
        }
    }
    shift.y = pt_maxf(shift.y, -MAX_LEAN * shortest);
    return shift;
}
