#include "editor/snap/propping.h"

#include "editor/snap/landmarks.h"
#include "editor/snap/resting.h"
#include "ops/snap/crossed_legs.h"
#include "ops/snap/lean.h"
#include "ops/snap/sweep.h"

enum { LEAN_ROUNDS = 4 };

static const float HAND_TOUCH = 0.12F; /* from its skin, in lengths of the hand */
static const float ELBOW_TOUCH = 0.6F; /* from the joint, in sizes of its pad */

static pt_snap_pad pad_of_role(pt_snap_scene *scene, pt_role role, pt_side side)
{
    return pt_snap_pad_of(scene, pt_figure_joint(scene->figure, pt_role_on(role, side)));
}

/* Where a palm lies on a patch. */
static pt_patch_hit find_touch(pt_snap_scene *scene, const pt_snap_pad *hand, pt_patch patch)
{
    const pt_vec3 palm = pt_vec3_mul_add(hand->centre, hand->facing, 0.25F * hand->size);
    const pt_patch around = pt_patch_near(patch, palm, hand->size, &scene->memory);
    pt_patch_hit hit = pt_patch_nearest(around, palm);
    hit.found = pt_patch_sweep(hand->skin, around, hand->facing, hand->size / 2, &scene->memory) <
                HAND_TOUCH * hand->size;
    return hit;
}

static pt_patch_hit find_hand_support(pt_snap_scene *scene, pt_side side)
{
    const pt_snap_pad hand = pad_of_role(scene, PT_ROLE_HAND, side);
    return find_touch(scene, &hand, pt_snap_scene_apart_from(scene, hand.limb_top));
}

/* The head is tried first, since a hand on a beard or a low chin is near the chest too. */
static pt_hand_hold hold_of(pt_snap_scene *scene, pt_side side)
{
    const pt_snap_pad hand = pad_of_role(scene, PT_ROLE_HAND, side);
    const pt_patch head = pt_snap_scene_skin_of_roles(scene, scene->editor->selection.object,
                                                      PT_HEAD_ROLES | PT_ROLE_BIT(PT_ROLE_NECK));
    if (find_touch(scene, &hand, head).found) {
        return PT_HOLD_HEAD;
    }
    const pt_patch_hit hit = find_hand_support(scene, side);
    if (!hit.found) {
        return PT_HOLD_NONE;
    }
    const pt_role_set chest =
        PT_ROLE_BIT(PT_ROLE_CHEST) | PT_ROLE_BIT(PT_ROLE_UPPER_CHEST) | PT_BOTH_ROLE_BITS(PT_ROLE_SHOULDER);
    return pt_snap_scene_has_role(scene, hit.owner, chest) ? PT_HOLD_NONE : PT_HOLD_WORLD;
}

bool pt_snap_find_elbow_support(pt_snap_scene *scene, pt_side side, pt_snap_site *site)
{
    const pt_snap_pad pad = pad_of_role(scene, PT_ROLE_LOWER_ARM, side);
    const pt_patch others = pt_snap_scene_apart_from(scene, pt_figure_joint(scene->figure, PT_ROLE_SPINE));
    const pt_patch_hit hit = pt_patch_nearest(others, pad.centre);
    const bool is_own = hit.owner.object == scene->editor->selection.object;
    if (!(hit.distance < ELBOW_TOUCH * pad.size) || hit.normal.y < 0.5F ||
        (is_own && !pt_snap_scene_has_role(scene, hit.owner, PT_LEG_ROLES))) {
        return false;
    }
    *site = pt_snap_site_at(scene, hit.owner, hit.point, hit.normal);
    return true;
}

/* How far an elbow on a thigh may slide toward the hip: to the middle of the thigh. */
static pt_vec3 room_to_slide(const pt_snap_scene *scene, const pt_snap_site *site)
{
    if (!pt_snap_scene_has_role(scene, site->anchor, PT_LEG_ROLES)) {
        return (pt_vec3){0, 0, 0};
    }
    const pt_side side =
        pt_role_side(pt_role_at_or_above(scene->figure.skeleton->armature, site->anchor.bone));
    const pt_role role = pt_role_on(PT_ROLE_UPPER_LEG, side);
    const pt_vec3 thigh = pt_figure_span(scene->figure, role);
    const float along = pt_vec3_dot(pt_vec3_sub(site->point, pt_figure_head(scene->figure, role)), thigh) /
                        pt_vec3_dot(thigh, thigh);
    return pt_vec3_scale(thigh, pt_minf(0.5F - along, 0));
}

/* Each round leans from the same pose, to where the last round's skin says that the elbow touches. */
pt_status pt_snap_lean_on_elbow(pt_snap_scene *scene, pt_side side, const pt_snap_site *site, float *miss,
                                pt_error *error)
{

    const pt_transform *start = pt_skeleton_copy_locals(scene->figure.skeleton, &scene->lasting);
    if (!start) {
        return pt_fail_memory(error);
    }
    pt_lean_request request = {side, &scene->shape, .normal = site->normal,
                               .holds = {hold_of(scene, PT_LEFT), hold_of(scene, PT_RIGHT)}};
    if (request.holds[side] == PT_HOLD_HEAD) {
        request.slide = room_to_slide(scene, site);
    }
    pt_vec3 slid = {0, 0, 0};
    for (int round = 0; round < LEAN_ROUNDS; round++) {
        const pt_snap_pad pad = pad_of_role(scene, PT_ROLE_LOWER_ARM, side);
        pt_snap_site now = *site;
        now.ignored |= PT_ROLE_RANGE(PT_ROLE_HIPS, PT_ROLE_JAW); /* a belly is no armrest */
        now.point = pt_vec3_add(site->point, slid);
        request.elbow = pt_vec3_sub(pt_snap_touching_position(scene, &pad, &now, PT_QUAT_IDENTITY), slid);
        slid = pt_figure_lean(scene->figure, &request, start);
        if (pt_snap_scene_store(scene, PT_ARM_ROLES(side), error) != PT_OK) {
            return error->status;
        }
    }
    *miss = pt_snap_miss(scene, pt_figure_joint(scene->figure, pt_role_on(PT_ROLE_LOWER_ARM, side)),
                         pt_vec3_add(request.elbow, slid));
    return PT_OK;
}

/* After the legs have moved: puts back an elbow or a hand that was on them, on the upper leg. */
static pt_status return_arm_to_leg(pt_snap_scene *scene, pt_side side, bool leans, pt_role_set ignored,
                                   pt_error *error)
{
    const pt_skin_landmark landmark =
        leans || !pt_figure_crosses_leg(scene->figure, side) ? PT_SKIN_KNEE : PT_SKIN_THIGH;
    pt_snap_site site = pt_skin_landmark_site(scene, scene->editor->selection.object, scene->figure, landmark,
                                              pt_skin_landmark_side(scene->figure, landmark, side), side);
    site.ignored = ignored;
    const int hand = pt_figure_joint(scene->figure, pt_role_on(PT_ROLE_HAND, side));
    float miss = 0;
    return leans ? pt_snap_lean_on_elbow(scene, side, &site, &miss, error)
                 : pt_snap_rest_joint(scene, hand, &site, PT_REACH_LIMB, &miss, error);
}

/* The capsules that folded the legs are only near the skin. */
static pt_status settle_folded_legs(pt_snap_scene *scene, pt_error *error)
{
    const pt_figure figure = scene->figure;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const pt_role top = pt_role_on(PT_ROLE_UPPER_LEG, side);
        const pt_box skin =
            pt_patch_bounds(pt_snap_scene_skin_below(scene, pt_figure_joint(figure, top + 1)));
        const float lift = pt_box_is_empty(&skin) ? 0 : scene->floor_height - skin.low.y;
        const pt_vec3 instep = pt_figure_direction(figure, top + 2, PT_UPWARD);
        const pt_vec3 toes = pt_figure_direction(figure, top + 2, PT_FORWARD);
        pt_figure_reach(figure, top, pt_vec3_mul_add(pt_figure_head(figure, top + 2), PT_UPWARD, lift),
                        pt_figure_span(figure, top));
        pt_figure_orient(figure, top + 2, instep, toes);
    }
    return pt_snap_scene_store(scene, PT_LEG_AND_FOOT_ROLES, error);
}

static pt_status store_crossed_legs(pt_snap_scene *scene, pt_side side, pt_error *error)
{
    pt_figure_cross_leg(scene->figure, &scene->shape, side, scene->floor_height);
    if (pt_snap_scene_store(scene, PT_LEG_AND_FOOT_ROLES, error) != PT_OK) {
        return error->status;
    }
    return pt_figure_sits_on_floor(scene->figure, scene->floor_height) ? settle_folded_legs(scene, error)
                                                                       : PT_OK;
}

pt_status pt_snap_cross_legs(pt_snap_scene *scene, pt_side side, pt_error *error)
{
    if (!pt_figure_has_lap(scene->figure, side == PT_LEFT ? PT_RIGHT : PT_LEFT)) {
        return pt_fail(error, PT_BAD_INPUT, "the other thigh is too steep to carry a leg; `sit` first");
    }
    bool leans[PT_SIDES];
    bool rests[PT_SIDES];
    bool is_stacked[PT_SIDES]; /* on the other arm */
    for (pt_side arm = PT_LEFT; arm < PT_SIDES; arm++) {
        pt_snap_site under;
        const pt_patch_hit hit = find_hand_support(scene, arm);
        leans[arm] = pt_snap_find_elbow_support(scene, arm, &under) &&
                     pt_snap_scene_has_role(scene, under.anchor, PT_LEG_ROLES);
        rests[arm] = hit.found && pt_snap_scene_has_role(scene, hit.owner, PT_LEG_ROLES);
        is_stacked[arm] = hit.found && pt_snap_scene_has_role(scene, hit.owner,
                                                              PT_ARM_ROLES(PT_LEFT) | PT_ARM_ROLES(PT_RIGHT));
    }
    rests[PT_LEFT] |= is_stacked[PT_LEFT] && rests[PT_RIGHT];
    rests[PT_RIGHT] |= is_stacked[PT_RIGHT] && rests[PT_LEFT];
    pt_status status = store_crossed_legs(scene, side, error);

    /* The far arm goes first, so that the near one may lie on it. */
    const pt_side far = side == PT_LEFT ? PT_RIGHT : PT_LEFT;
    const bool moves_near = leans[side] || rests[side];
    if (status == PT_OK && (leans[far] || rests[far])) {
        status = return_arm_to_leg(scene, far, leans[far], moves_near ? PT_ARM_ROLES(side) : 0, error);
    }
    return status == PT_OK && moves_near ? return_arm_to_leg(scene, side, leans[side], 0, error) : status;
}
