/* The skin deforms as the limb moves, and a site on the same body may move too, so the goal is measured again
 * after each solve. */
#include "editor/snap/resting.h"

#include "editor/drag.h"
#include "editor/snap/fingers.h"
#include "ops/snap/arms.h"
#include "ops/snap/sweep.h"
#include "rig/limb.h"

enum {
    AIMING_ROUNDS = 3, /* later rounds keep the rotation that the limits have allowed */
    MAX_ROUNDS = 8,
    MAX_RISES = 2,
};

/* In sizes of the pad. */
static const float SETTLED = 1e-3F;
static const float MAX_UNREPORTED_MISS = 0.05F;
static const float MAX_RISE = 0.5F;

static pt_vec3 head_of(const pt_snap_scene *scene, int joint)
{
    return scene->figure.skeleton->world[joint].origin;
}

static pt_role role_of(const pt_snap_scene *scene, int joint)
{
    return scene->figure.humanoid ? scene->figure.skeleton->armature->bones[joint].role : PT_ROLE_NONE;
}

static bool is_hand(const pt_snap_scene *scene, int joint)
{
    return pt_role_on(role_of(scene, joint), PT_LEFT) == PT_ROLE_HAND;
}

/* Fingers continue the forearm. Where that points at the surface, they point ahead on a level surface and up
 * on a wall. A foot keeps its heading. */
static pt_vec3 choose_direction(const pt_snap_scene *scene, const pt_snap_pad *pad, const pt_snap_site *site)
{
    const pt_figure figure = scene->figure;
    if (!is_hand(scene, pad->joint)) {
        return pt_quat_rotate(pt_quat_from_to(pad->facing, pt_vec3_scale(site->normal, -1)), pad->along);
    }
    if (pt_vec3_length(site->fingers) > 0) {
        return site->fingers;
    }
    const pt_vec3 forearm = pt_vec3_normalize(pt_figure_span(figure, role_of(scene, pad->joint) - 1));
    const float steepness = pt_maxf(-pt_vec3_dot(forearm, site->normal), 0);
    return pt_vec3_mul_add(forearm, pt_vec3_add(pt_figure_heading(figure), PT_UPWARD),
                           0.6F * steepness * steepness);
}

pt_vec3 pt_snap_touching_position(pt_snap_scene *scene, const pt_snap_pad *pad, const pt_snap_site *site,
                                  pt_quat rotation)
{
    const pt_vec3 inward = pt_vec3_scale(site->normal, -1);
    const pt_vec3 inward_now = pt_quat_rotate(pt_quat_inverse(rotation), inward);
    const float depth = pad->skin.count > 0 ? pt_patch_extent(pad->skin, pad->centre, inward_now) : 0;
    const pt_patch surface = pt_snap_site_surface(scene, site, pad);
    pt_vec3 centre = pt_vec3_mul_add(site->point, site->normal, depth);
    pt_patch_move(pad->skin, pad->centre, rotation, centre);

    /* A pad that has risen out of one surface may be in the next. */
    float gap = -pad->size;
    for (int i = 0; i < MAX_RISES && gap < -SETTLED * pad->size; i++) {
        gap = pt_patch_sweep(pad->skin, surface, inward, MAX_RISE * pad->size, &scene->memory);
        const pt_vec3 moved = pt_vec3_mul_add(centre, inward, gap < pad->size ? gap : 0);
        pt_patch_move(pad->skin, centre, PT_QUAT_IDENTITY, moved);
        centre = moved;
    }
    return pt_vec3_add(centre,
                       pt_quat_rotate(rotation, pt_vec3_sub(head_of(scene, pad->joint), pad->centre)));
}

/* The direction for the elbow, or zero to leave that to the solver. An elbow that is behind the surface would
 * take the forearm through it. */
static pt_vec3 choose_elbow(const pt_snap_scene *scene, int hand, const pt_snap_site *site, pt_vec3 wrist,
                            pt_snap_reach reach)
{
    const pt_role role = role_of(scene, hand);
    const pt_side side = pt_role_side(role);
    const float behind =
        pt_vec3_dot(pt_vec3_normalize(pt_figure_span(scene->figure, role - 1)), site->normal);
    const pt_vec3 now = pt_figure_elbow_direction(scene->figure, side);
    pt_vec3 elbow = site->elbow;
    if (pt_vec3_length(elbow) == 0 && (behind > 0 || reach == PT_REACH_LIMB)) {
        elbow = pt_vec3_mul_add(now, site->normal, 2 * pt_maxf(behind, 0));
    }
    return reach == PT_REACH_LIMB ? pt_figure_clear_elbow(scene->figure, &scene->shape, side, wrist, elbow)
                                  : elbow;
}

/* The joint's present goal, with as much of the body as may help. A chain that the user has set is kept. */
static pt_ik_goal start_goal(const pt_snap_scene *scene, int joint, pt_snap_reach reach)
{
    const pt_editor *editor = scene->editor;
    const pt_armature *armature = scene->figure.skeleton->armature;
    pt_ik_goal goal = pt_editor_ik_goal(editor, scene->figure.skeleton, joint);
    if (reach == PT_REACH_LIMB) {
        goal.chain = pt_chain_limb(armature, joint);
    } else if (pt_editor_object(editor)->joints[joint].chain == 0) {
        goal.chain = pt_chain_body(armature, joint);
    }
    goal.limb_first = true;
    return goal;
}

static pt_ik_goal goal_on_site(pt_snap_scene *scene, const pt_snap_pad *pad, const pt_snap_site *site,
                               int round, pt_snap_reach reach)
{
    pt_ik_goal goal = start_goal(scene, pad->joint, reach);
    pt_quat rotation = PT_QUAT_IDENTITY;
    if (pt_snap_pad_is_flat(pad) && round < AIMING_ROUNDS) {
        rotation = pt_rotation_between_frames(pad->facing, pad->along, pt_vec3_scale(site->normal, -1),
                                              choose_direction(scene, pad, site));
    }
    const pt_bone *bone = &scene->figure.skeleton->armature->bones[pad->joint];
    const pt_quat now = pt_affine_decompose(&scene->figure.skeleton->world[pad->joint]).rotation;
    goal.target.has_rotation = pt_snap_pad_is_flat(pad) || bone->limb_part == PT_LIMB_FOOT;
    goal.target.rotation = pt_quat_normalize(pt_quat_mul(rotation, now));
    goal.target.position = pt_snap_touching_position(scene, pad, site, rotation);
    if (is_hand(scene, pad->joint) && !goal.pole.given && (round > 0 || pt_vec3_length(site->elbow) > 0)) {
        const pt_vec3 elbow =
            pt_vec3_normalize(choose_elbow(scene, pad->joint, site, goal.target.position, reach));
        const pt_vec3 shoulder = head_of(scene, pad->limb_top);
        goal.pole = (pt_pole){
            pt_vec3_length(elbow) > 0,
            pt_vec3_mul_add(pt_vec3_lerp(shoulder, goal.target.position, 0.5F), elbow, 4 * pad->size)};
    }
    return goal;
}

static pt_status solve(pt_snap_scene *scene, const pt_ik_goal *goal, pt_error *error)
{
    const pt_status status = pt_editor_solve_ik(scene->editor, goal, PT_SOLVER_AUTO, error);
    return status == PT_OK ? pt_snap_scene_refresh(scene, error) : status;
}

/* The solver leaves the collarbone out of a goal for the arm alone. */
static pt_status prepare_hand(pt_snap_scene *scene, int hand, const pt_snap_site *site, pt_snap_reach reach,
                              bool lays_fingers, pt_error *error)
{
    const pt_side side = pt_role_side(role_of(scene, hand));
    if (reach == PT_REACH_LIMB) {
        pt_figure_set_collarbone(scene->figure, side, pt_snap_site_now(scene, site).point);
    }
    if (lays_fingers) {
        pt_figure_flatten_fingers(scene->figure, side);
    }
    return pt_snap_scene_store(scene, 0, error);
}

/* Leaves the last goal in *goal. A joint that no longer gets nearer has gone as far as it can. */
static pt_status approach(pt_snap_scene *scene, const pt_snap_site *site, pt_snap_reach reach,
                          pt_ik_goal *goal, pt_error *error)
{
    float last_distance = INFINITY;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        const pt_snap_pad pad = pt_snap_pad_of(scene, goal->joint);
        const pt_snap_site now = pt_snap_site_now(scene, site);
        *goal = goal_on_site(scene, &pad, &now, round, reach);
        const float distance = pt_vec3_distance(goal->target.position, head_of(scene, goal->joint));
        const float tolerance = SETTLED * pad.size;
        if (round > AIMING_ROUNDS && (distance < tolerance || distance > last_distance - tolerance)) {
            break;
        }
        last_distance = round < AIMING_ROUNDS ? INFINITY : distance;
        if (solve(scene, goal, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static pt_status drape_fingers(pt_snap_scene *scene, int hand, const pt_snap_site *site, pt_error *error)
{
    const pt_snap_pad pad = pt_snap_pad_of(scene, hand);
    const pt_snap_site now = pt_snap_site_now(scene, site);
    pt_figure_drape_fingers(scene->figure, pt_role_side(role_of(scene, hand)), &pad,
                            pt_snap_site_surface(scene, &now, &pad));
    return pt_snap_scene_store(scene, 0, error);
}

float pt_snap_miss(pt_snap_scene *scene, int joint, pt_vec3 target)
{
    const float distance = pt_vec3_distance(target, head_of(scene, joint));
    return distance > MAX_UNREPORTED_MISS * pt_snap_pad_of(scene, joint).size ? distance : 0;
}

pt_status pt_snap_rest_joint(pt_snap_scene *scene, int joint, const pt_snap_site *site, pt_snap_reach reach,
                             float *miss, pt_error *error)
{
    const pt_side side = pt_role_side(role_of(scene, joint));
    const bool lays_fingers = is_hand(scene, joint) && pt_figure_has_loose_fingers(scene->figure, side);
    if (is_hand(scene, joint) && prepare_hand(scene, joint, site, reach, lays_fingers, error) != PT_OK) {
        return error->status;
    }
    pt_ik_goal goal = {.joint = joint};
    if (approach(scene, site, reach, &goal, error) != PT_OK) {
        return error->status;
    }

    /* The last solve begins the drag, from the pose with the fingers in place. */
    if (lays_fingers &&
        (drape_fingers(scene, joint, site, error) != PT_OK || solve(scene, &goal, error) != PT_OK)) {
        return error->status;
    }
    *miss = pt_snap_miss(scene, joint, goal.target.position);
    return PT_OK;
}

pt_status pt_snap_join_centres(pt_snap_scene *scene, int joint, pt_bone_handle target, float *miss,
                               pt_error *error)
{
    pt_ik_goal goal = start_goal(scene, joint, PT_REACH_BODY);
    goal.target.has_rotation = pt_editor_target(scene->editor, joint).pin.has_rotation;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        const pt_vec3 position =
            pt_skeleton_space(&scene->posed.skeletons[target.object], target.bone)->origin;
        if (round > 0 && pt_vec3_equal(position, goal.target.position)) {
            break;
        }
        goal.target.position = position;
        if (solve(scene, &goal, error) != PT_OK) {
            return error->status;
        }
    }
    *miss = pt_snap_miss(scene, joint, goal.target.position);
    return PT_OK;
}
