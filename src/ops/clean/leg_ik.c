#include "ops/clean/leg_ik.h"

#include "ops/clean/resampling.h"
#include "ik/limb_reach.h"

enum { LEG_JOINTS = 3 };

/* Centimetres: an offset that is not worth keying, and the length of foot at which a rotation is judged. */
static const float NEGLIGIBLE = 0.002F;
static const float FOOT_LENGTH = 15;

/* The sine of the knee's angle below which its usual hinge counts for more than its present one. */
static const float NEARLY_STRAIGHT = 0.2F;


bool pt_clip_find_leg(const pt_clip *clip, int node, pt_clip_leg *leg)
{
    if (node == PT_PLACEMENT_NODE || pt_clip_bone(clip, node)->limb_part != PT_LIMB_FOOT) {
        return false;
    }
    const pt_limb_joints limb = pt_limb_joints_of(clip->object->armature, node - pt_clip_node_of(0));
    *leg = (pt_clip_leg){pt_clip_node_of(limb.top), pt_clip_node_of(limb.middle), node};
    return limb.middle != PT_NO_BONE && pt_clip_selects(clip, clip->nodes[leg->thigh].curves[PT_ROTATION]) &&
           pt_clip_selects(clip, clip->nodes[leg->shin].curves[PT_ROTATION]) &&
           pt_clip_selects(clip, clip->nodes[leg->foot].curves[PT_ROTATION]);
}

pt_foot_offset pt_foot_offset_between(const pt_transform *from, const pt_transform *to)
{
    return (pt_foot_offset){
        pt_vec3_sub(to->translation, from->translation),
        pt_quat_to_rotation_vector(pt_quat_mul(to->rotation, pt_quat_inverse(from->rotation)))};
}

/* The rotation of the shin that puts the ankle at a distance from the hip. A leg that would have to
 * straighten only approaches that, since a knee that locks snaps. */
static pt_quat bend_knee(pt_vec3 thigh, pt_vec3 shin, pt_vec3 hinge, float distance)
{
    const pt_vec3 axis = pt_vec3_normalize(hinge);
    const pt_vec3 upper = pt_vec3_reject(thigh, axis);
    const pt_vec3 lower = pt_vec3_reject(shin, axis);
    const double lengths = (double)pt_vec3_length(upper) * (double)pt_vec3_length(lower);
    if (!(lengths > 0) || pt_vec3_length(axis) == 0) {
        return PT_QUAT_IDENTITY;
    }
    const double angle =
        pt_atan2((double)pt_vec3_dot(pt_vec3_cross(upper, lower), axis), (double)pt_vec3_dot(upper, lower));
    const double present = (double)pt_vec3_length(pt_vec3_add(thigh, shin));
    const double slack = 1 - pt_cos(angle);
    const double taken = ((double)distance * (double)distance - present * present) / (2 * lengths);
    const double left =
        taken <= 0 ? slack - taken : slack * slack * slack / (slack * slack + slack * taken + taken * taken);
    const double bent = pt_acos(1 - left);
    return pt_quat_from_axis_angle(axis, bent - fabs(angle));
}

typedef struct leg_solver {
    const pt_clip *clip;
    const pt_curve *curves;
    int nodes[LEG_JOINTS];
    pt_vec3 usual_hinge; /* unit, in the thigh's orientation */
} leg_solver;

static pt_vec3 hinge_of(const pt_affine world[LEG_JOINTS])
{
    return pt_vec3_cross(pt_vec3_normalize(pt_vec3_sub(world[1].origin, world[0].origin)),
                         pt_vec3_normalize(pt_vec3_sub(world[2].origin, world[1].origin)));
}

static void pose_leg(const leg_solver *leg, float time, pt_affine world[LEG_JOINTS])
{
    for (int i = 0; i < LEG_JOINTS; i++) {
        world[i] = pt_clip_world(leg->clip, leg->curves, leg->nodes[i], time);
    }
}

static pt_vec3 find_usual_hinge(const leg_solver *leg, const pt_foot_move *move)
{
    pt_vec3 sum = {0, 0, 0};
    for (int i = 0; i < move->count; i += 1 + move->count / 64) {
        pt_affine world[LEG_JOINTS];
        pose_leg(leg, move->times[i], world);
        sum = pt_vec3_add(
            sum, pt_quat_rotate(pt_quat_inverse(pt_affine_decompose(&world[0]).rotation), hinge_of(world)));
    }
    return pt_vec3_normalize(sum);
}

/* Where a leg of this length points, from its hip. A standing leg that falls short lifts its foot, which
 * shows less than a skate. */
static pt_vec3 aim_within(pt_vec3 wanted, float length)
{
    const float squared_height = length * length - wanted.x * wanted.x - wanted.z * wanted.z;
    const float stands =
        pt_smooth_step(-4 * wanted.y / length - 2); /* 1 within about 40 degrees of straight down */
    const float lifted = -sqrtf(pt_maxf(squared_height, 0));
    return (pt_vec3){wanted.x, wanted.y + stands * (lifted - wanted.y), wanted.z};
}

/* Gives the three local rotations that move the foot by the correction. */
static void solve_leg(const leg_solver *leg, float time, pt_foot_offset correction,
                      pt_quat rotations[LEG_JOINTS])
{
    pt_affine world[LEG_JOINTS];
    pose_leg(leg, time, world);
    const pt_vec3 thigh = pt_vec3_sub(world[1].origin, world[0].origin);
    const pt_vec3 shin = pt_vec3_sub(world[2].origin, world[1].origin);
    const pt_vec3 wanted = pt_vec3_add(pt_vec3_add(thigh, shin), correction.position);

    /* A straight leg has no plane of its own, and bends as it does in the rest of the clip. */
    const pt_vec3 usual = pt_quat_rotate(pt_affine_decompose(&world[0]).rotation, leg->usual_hinge);
    const pt_quat bend = bend_knee(thigh, shin, pt_vec3_mul_add(hinge_of(world), usual, NEARLY_STRAIGHT),
                                   pt_vec3_length(wanted));
    const pt_vec3 reached = pt_vec3_add(thigh, pt_quat_rotate(bend, shin));
    const pt_quat swing = pt_quat_from_to(reached, aim_within(wanted, pt_vec3_length(reached)));
    const pt_quat tilt = pt_quat_from_axis_angle(pt_vec3_normalize(correction.rotation),
                                                 (double)pt_vec3_length(correction.rotation));
    const pt_quat turns[LEG_JOINTS] = {swing, bend,
                                       pt_quat_mul(pt_quat_inverse(pt_quat_mul(swing, bend)), tilt)};
    for (int i = 0; i < LEG_JOINTS; i++) {
        const pt_affine turned = pt_affine_rotated(&world[i], turns[i]);
        rotations[i] = pt_clip_local_for(leg->clip, leg->curves, leg->nodes[i], time, &turned).rotation;
    }
}

/* Solves and keys a run of frames. */
static bool key_run(const leg_solver *leg, pt_curve *curves, const pt_foot_move *run, pt_arena *arena)
{
    pt_quat *solved = pt_arena_allocate(arena, run->count, LEG_JOINTS * sizeof *solved);
    float *times = pt_arena_allocate(arena, run->count, sizeof *times);
    float *values = pt_arena_allocate(arena, run->count, sizeof(pt_quat));
    bool good = solved && times && values;
    for (int i = 0; good && i < run->count; i++) {
        solve_leg(leg, run->times[i], run->offsets[i], &solved[LEG_JOINTS * i]);
    }
    for (int joint = 0; good && joint < LEG_JOINTS; joint++) {
        pt_curve *curve = &curves[leg->clip->nodes[leg->nodes[joint]].curves[PT_ROTATION]];
        pt_samples samples = {times, values, 4, 0};
        for (int i = 0; i < run->count; i++) {
            if (run->adds_keys || pt_curve_key_at(curve, run->times[i]) >= 0) {
                times[samples.count] = run->times[i];
                memcpy(pt_sample_at(&samples, samples.count++), &solved[LEG_JOINTS * i + joint],
                       sizeof(pt_quat));
            }
        }
        good = pt_curve_write_samples(curve, &samples);
    }
    return good;
}

static bool is_significant(const pt_clip *clip, pt_foot_offset offset)
{
    return pt_vec3_length(offset.position) / clip->centimetre +
               FOOT_LENGTH * pt_vec3_length(offset.rotation) >
           NEGLIGIBLE;
}

bool pt_clip_move_foot(pt_clip *clip, pt_curve *curves, pt_clip_leg leg, const pt_foot_move *move,
                       bool *has_changed)
{
    leg_solver solver = {clip, curves, .nodes = {leg.thigh, leg.shin, leg.foot}};
    solver.usual_hinge = find_usual_hinge(&solver, move);
    *has_changed = false;
    for (int i = 1, first = 0; i < move->count; i++) {
        if (is_significant(clip, move->offsets[i])) {
            continue;
        }
        const pt_foot_move run = {move->times + first, move->offsets + first, i - first + 1, move->adds_keys};
        if (run.count > 2 && !key_run(&solver, curves, &run, &clip->arena)) {
            return false;
        }
        *has_changed |= run.count > 2;
        first = i;
    }
    return true;
}
