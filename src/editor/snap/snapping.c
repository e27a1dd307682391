#include "editor/snap/snapping.h"

#include "editor/snap/propping.h"
#include "editor/snap/resting.h"
#include "editor/snap/sitting.h"
#include "ops/rest_measurements.h"

bool pt_editor_snaps_object(const pt_editor *editor)
{
    return editor->tools.mode == PT_MODE_OBJECT ||
           pt_armature_joint_count(pt_editor_object(editor)->armature) <= 1;
}

static pt_role role_of(const pt_snap_scene *scene, int joint)
{
    return scene->figure.humanoid && joint != PT_NO_BONE ? scene->figure.skeleton->armature->bones[joint].role
                                                         : PT_ROLE_NONE;
}

static bool is_own(const pt_snap_scene *scene, const pt_snap_request *request)
{
    return request->target.object == scene->editor->selection.object;
}

/* A knee or a foot that is snapped to the other knee crosses the legs. */
static bool crosses_legs(const pt_snap_scene *scene, const pt_snap_request *request)
{
    const pt_role role = role_of(scene, request->joint);
    const pt_role other_knee = pt_role_mirrored(pt_role_on(PT_ROLE_LOWER_LEG, pt_role_side(role)));
    if (pt_role_on(role, PT_LEFT) < PT_ROLE_UPPER_LEG || !is_own(scene, request)) {
        return false;
    }
    return request->kind == PT_SNAP_LANDMARK
               ? request->landmark == PT_SKIN_KNEE
               : request->kind == PT_SNAP_SURFACE && role_of(scene, request->target.bone) == other_knee;
}

static pt_status find_landmark_of_other(pt_snap_scene *scene, const pt_snap_request *request,
                                        const pt_snap_pad *pad, pt_snap_site *site, pt_error *error)
{
    const int object = request->target.object;
    pt_humanoid humanoid;
    if (pt_object_humanoid(scene->document, object, &humanoid, &scene->lasting, error) != PT_OK) {
        return error->status;
    }
    const pt_figure figure = {&humanoid, &scene->posed.skeletons[object]};
    const pt_vec3 offset = pt_vec3_sub(pad->centre, pt_figure_head(figure, PT_ROLE_HIPS));
    const bool is_at_left =
        pt_vec3_dot(offset, pt_figure_direction(figure, PT_ROLE_HIPS, (pt_vec3){1, 0, 0})) > 0;
    const pt_side nearer = is_at_left ? PT_LEFT : PT_RIGHT;
    *site = pt_skin_landmark_site(scene, object, figure, request->landmark,
                                  request->side == PT_SIDES ? nearer : request->side, PT_SIDES);
    return PT_OK;
}

static pt_status find_landmark(pt_snap_scene *scene, const pt_snap_request *request, const pt_snap_pad *pad,
                               pt_snap_site *site, pt_error *error)
{
    if (!is_own(scene, request) || !scene->figure.humanoid) {
        return find_landmark_of_other(scene, request, pad, site, error);
    }
    const pt_role role = role_of(scene, request->joint);
    const pt_side limb = pt_role_side(role);
    const pt_side side = request->side == PT_SIDES
                             ? pt_skin_landmark_side(scene->figure, request->landmark, limb)
                             : request->side;
    *site =
        pt_skin_landmark_site(scene, request->target.object, scene->figure, request->landmark, side, limb);
    return PT_OK;
}

static pt_status fail_same_limb(const pt_snap_scene *scene, int joint, pt_error *error)
{
    return pt_fail(error, PT_BAD_INPUT, "that moves with \"%s\"; select another joint, such as a hand",
                   scene->figure.skeleton->armature->bones[joint].name);
}

static bool moves_with(const pt_snap_scene *scene, pt_bone_handle target, int top)
{
    if (target.object == scene->editor->selection.object) {
        return target.bone == PT_NO_BONE ||
               pt_armature_is_above(scene->figure.skeleton->armature, top, target.bone);
    }
    return target.object != PT_NO_OBJECT && pt_snap_scene_is_carried(scene, target.object, top);
}

/* The request's kind becomes PT_SNAP_CENTRE if its target has no surface. */
static pt_status find_site(pt_snap_scene *scene, pt_snap_request *request, pt_snap_site *site,
                           pt_error *error)
{
    const pt_snap_pad pad = pt_snap_pad_of(scene, request->joint);
    if (request->kind >= PT_SNAP_SURFACE && moves_with(scene, request->target, pad.limb_top)) {
        return fail_same_limb(scene, request->joint, error);
    }
    if (request->kind == PT_SNAP_FLOOR) {
        *site = pt_snap_site_on_floor(scene, &pad);
    } else if (request->kind == PT_SNAP_DOWN) {
        *site = pt_snap_site_below(scene, &pad);
    } else if (request->kind == PT_SNAP_NEAR) {
        *site = pt_snap_site_nearest(scene, &pad);
    } else if (request->kind == PT_SNAP_SURFACE &&
               !pt_snap_site_on_target(scene, &pad, request->target, site)) {
        request->kind = PT_SNAP_CENTRE;
    } else if (request->kind == PT_SNAP_LANDMARK) {
        if (find_landmark(scene, request, &pad, site, error) != PT_OK) {
            return error->status;
        }
        return moves_with(scene, site->anchor, pad.limb_top) ? fail_same_limb(scene, request->joint, error)
                                                             : PT_OK;
    }
    return PT_OK;
}

/* A place on the same body moves away as the trunk bends toward it, unless it is on a leg. */
static pt_status reach_site(pt_snap_scene *scene, int joint, const pt_snap_site *site, float *miss,
                            pt_error *error)
{
    const bool is_on_self = scene->figure.humanoid && site->anchor.object == scene->editor->selection.object;
    if (is_on_self && pt_snap_rest_joint(scene, joint, site, PT_REACH_LIMB, miss, error) != PT_OK) {
        return error->status;
    }
    const bool needs_body =
        !is_on_self || (*miss > 0 && pt_snap_scene_has_role(scene, site->anchor, PT_LEG_AND_FOOT_ROLES));
    return needs_body ? pt_snap_rest_joint(scene, joint, site, PT_REACH_BODY, miss, error) : PT_OK;
}

/* A hand that goes to the head keeps its elbow on what the elbow rests on. */
static pt_status rest_on_site(pt_snap_scene *scene, int joint, const pt_snap_site *site, float *miss,
                              pt_error *error)
{
    const pt_role role = role_of(scene, joint);
    const pt_side side = pt_role_side(role);
    if (pt_role_on(role, PT_LEFT) == PT_ROLE_LOWER_ARM) {
        return pt_snap_lean_on_elbow(scene, side, site, miss, error);
    }
    pt_snap_site support;
    const bool is_to_head = pt_role_on(role, PT_LEFT) == PT_ROLE_HAND &&
                            pt_snap_scene_has_role(scene, site->anchor, PT_HEAD_ROLES);
    const bool leans = is_to_head && pt_snap_find_elbow_support(scene, side, &support);
    if (reach_site(scene, joint, site, miss, error) != PT_OK) {
        return error->status;
    }
    float elbow_miss = 0;
    return leans ? pt_snap_lean_on_elbow(scene, side, &support, &elbow_miss, error) : PT_OK;
}

static pt_status snap(pt_snap_scene *scene, pt_snap_request request, pt_error *error)
{
    if (crosses_legs(scene, &request)) {
        return pt_snap_cross_legs(scene, pt_role_side(role_of(scene, request.joint)), error);
    }
    pt_snap_site site = {0};
    if (find_site(scene, &request, &site, error) != PT_OK) {
        return error->status;
    }
    float miss = 0;
    const pt_status status = request.kind == PT_SNAP_CENTRE
                                 ? pt_snap_join_centres(scene, request.joint, request.target, &miss, error)
                                 : rest_on_site(scene, request.joint, &site, &miss, error);
    if (status == PT_OK && miss > 0) {
        pt_report(&scene->editor->load.warnings, "%s cannot reach that, and stops %.3g short",
                  scene->figure.skeleton->armature->bones[request.joint].name, (double)miss);
    }
    return status;
}

pt_status pt_editor_snap(pt_editor *editor, const pt_snap_request *request, pt_error *error)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const pt_role role = armature->bones[request->joint].role;
    if (request->kind == PT_SNAP_FLOOR && pt_role_on(role, PT_LEFT) == PT_ROLE_LOWER_LEG &&
        pt_armature_is_humanoid(armature)) {
        return pt_editor_kneel(editor, pt_role_side(role), error);
    }
    pt_snap_scene scene;
    pt_status status = pt_snap_scene_open(&scene, editor, false, error);
    if (status == PT_OK) {
        status = snap(&scene, *request, error);
    }
    return pt_snap_scene_close(&scene, status, error);
}
