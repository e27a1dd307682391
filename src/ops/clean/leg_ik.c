#include "ops/clean/leg_ik.h"

#include "ik/limb_reach.h"
#include "ops/clean/resampling.h"

enum { LEG_JOINTS = 3 };

/* Centimetres: an offset that is not worth keying, and the length of foot at which a rotation is judged. */
static const float NEGLIGIBLE = 0.002F;
static const float FOOT_LENGTH = 15;

bool pt_clip_find_leg(const pt_clip *clip, int node, pt_clip_leg *leg)
{
    if (node == PT_PLACEMENT_NODE || pt_clip_bone(clip, node)->limb_part != PT_LIMB_FOOT) {
        return false;
    }
    const pt_limb_joints limb = pt_limb_joints_of(clip->object->armature, pt_clip_bone_of(node));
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

typedef struct leg_solver {
    const pt_clip *clip;
    const pt_curve *curves;
    int nodes[LEG_JOINTS];
    pt_limb_joints limb;
    pt_skeleton skeleton; /* only the foot and its ancestors are posed */
} leg_solver;

static void pose_leg(leg_solver *leg, float time)
{
    const pt_clip *clip = leg->clip;
    pt_skeleton *skeleton = &leg->skeleton;
    const int top_parent = clip->nodes[leg->nodes[0]].parent;
    const pt_affine above = pt_clip_world(clip, leg->curves, top_parent, time);
    *(top_parent == PT_PLACEMENT_NODE ? &skeleton->placement
                                      : &skeleton->world[pt_clip_bone_of(top_parent)]) = above;
    for (int node = leg->nodes[LEG_JOINTS - 1]; node != top_parent; node = clip->nodes[node].parent) {
        skeleton->locals[pt_clip_bone_of(node)] = pt_clip_local(clip, leg->curves, node, time);
    }
    for (int bone = leg->limb.top; bone <= leg->limb.joint; bone++) {
        pt_skeleton_update_bone(skeleton, bone);
    }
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

/* Gives the three local rotations that move the foot by the offset. */
static void solve_leg(leg_solver *leg, float time, pt_foot_offset offset, pt_quat rotations[LEG_JOINTS])
{
    pt_skeleton *skeleton = &leg->skeleton;
    pose_leg(leg, time);
    const pt_transform foot = pt_affine_decompose(&skeleton->world[leg->limb.joint]);
    const pt_vec3 hip = skeleton->world[leg->limb.top].origin;
    const pt_vec3 wanted = pt_vec3_sub(pt_vec3_add(foot.translation, offset.position), hip);
    const float length = pt_minf(pt_vec3_length(wanted), pt_limb_length(skeleton, &leg->limb));
    const pt_ik_rig rig = {.joints = leg->clip->object->joints};
    pt_limb_reach(skeleton, rig, &leg->limb, pt_vec3_add(hip, aim_within(wanted, length)));
    const pt_quat tilt =
        pt_quat_from_axis_angle(pt_vec3_normalize(offset.rotation), (double)pt_vec3_length(offset.rotation));
    pt_skeleton_orient(skeleton, leg->limb.joint, pt_quat_mul(tilt, foot.rotation));
    for (int i = 0; i < LEG_JOINTS; i++) {
        rotations[i] = skeleton->locals[pt_clip_bone_of(leg->nodes[i])].rotation;
    }
}

/* Solves and keys a run of frames. */
static bool key_run(leg_solver *leg, pt_curve *curves, const pt_foot_move *run, pt_arena *arena)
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
    solver.limb = pt_limb_joints_of(clip->object->armature, pt_clip_bone_of(leg.foot));
    if (!pt_skeleton_init(&solver.skeleton, clip->object->armature, &clip->object->placement, &clip->arena)) {
        return false;
    }
    pt_skeleton_update(&solver.skeleton);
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
