#include "tui/viewport/camera.h"

#include "anim/unkeyed_edits.h"
#include "editor/drag.h"
#include "editor/mode.h"
#include "editor/view/free_view.h"
#include "render/camera.h"
#include "render/frustum_fit.h"
#include "rig/limb.h"

static const float HEAD_SIZE = 0.13F; /* above its joint, as a fraction of the skeleton */

void pt_viewport_camera_release(pt_viewport_camera *camera)
{
    pt_block_release(camera->scene.path);
    pt_block_release(camera->actions);
}

/* Another file, object or action gets its own framing, but an action that was just started from this pose
 * does not. */
static bool is_another_scene(const pt_framed_scene *old, const pt_framed_scene *now)
{
    const bool switched =
        now->object == old->object && now->action != old->action && now->action_count == old->action_count;
    return switched || now->path != old->path || now->object_count != old->object_count ||
           now->at_rest != old->at_rest || now->lens != old->lens || now->follows != old->follows ||
           now->is_render != old->is_render || (now->is_render && now->is_free != old->is_free);
}

/* A free view that started from the camera keeps the render's frame, to compose the next key in. */
static pt_framed_scene describe_scene(const pt_editor *editor)
{
    const pt_render_settings *settings = &editor->document->settings;
    const bool is_free = pt_editor_view_is_free(editor);
    return (pt_framed_scene){
        .path = pt_block_retain(editor->document->path),
        .object = editor->selection.object,
        .object_count = pt_count(editor->document->objects),
        .action = pt_editor_object(editor)->action,
        .action_count = pt_count(editor->document->actions),
        .at_rest = editor->tools.mode == PT_MODE_EDIT && pt_document_end(editor->document) > 0,
        .lens = settings->orbit.lens,
        .follows = settings->follows && !settings->orbit.has_aim,
        .is_render = !editor->preview && (is_free ? editor->tools.view.free_orbit.distance > 0
                                                  : pt_editor_view_is_camera(editor)),
        .is_free = is_free,
    };
}

/* A render is fitted to its action from the stored angles, unless the camera has its own aim and distance. */
static bool render_framing_is_stale(const pt_viewport_camera *camera, const pt_editor *editor)
{
    const pt_orbit shown = pt_editor_view(editor);
    const pt_orbit *stored = &editor->document->settings.orbit;
    const pt_orbit *old = &camera->stored_orbit;
    return !(shown.has_aim && shown.distance > 0) &&
           (camera->actions != editor->document->actions || old->azimuth != stored->azimuth ||
            old->elevation != stored->elevation || old->roll != stored->roll ||
            old->orthographic != stored->orthographic);
}

static pt_status fit(pt_viewport_camera *camera, const pt_editor *editor, float fill, pt_error *error)
{
    const pt_framed_scene *scene = &camera->scene;
    pt_block_release(camera->actions);
    camera->actions = scene->is_render ? pt_block_retain(editor->document->actions) : NULL;
    camera->stored_orbit = editor->document->settings.orbit;
    camera->side_azimuth = NAN;
    camera->checked.zoom = 0;
    camera->reach = (pt_scene_reach){0, 0};
    camera->last_followed = camera->followed;
    pt_framing_request request = {.orbit = scene->is_render ? camera->stored_orbit
                                                            : pt_default_orbit(editor->document),
                                  .aspect = camera->aspect,
                                  .fill = scene->is_render ? PT_DEFAULT_FILL : fill,
                                  .whole_action = true,
                                  .follows = scene->follows && !editor->preview};
    request.orbit.lens = scene->lens;
    const pt_document *shown = pt_editor_displayed_document(editor);
    const pt_status status = shown ? pt_framing_fit(shown, &request, editor->pool, &camera->framing, error)
                                   : pt_fail_memory(error);
    pt_block_release(shown);
    camera->base_distance = camera->framing.distance;
    return status;
}

static pt_status update_framing(pt_viewport_camera *camera, const pt_editor *editor, float aspect, float fill,
                                pt_error *error)
{
    const pt_framed_scene now = describe_scene(editor);

    /* A still takes this framing, so a panel that narrows the viewport must not take the camera further away.
     */
    const float render_aspect = pt_render_aspect(&editor->document->settings);
    const float wanted = now.is_render ? render_aspect : pt_maxf(aspect, render_aspect);

    /* The timeline appears with the first key and widens the aspect a little, which must not cause a new
     * framing. */
    const bool has_similar_aspect =
        wanted >= camera->aspect && wanted <= (now.is_render ? 1 : 1.15F) * camera->aspect;
    const bool is_same_scene = camera->aspect > 0 && !is_another_scene(&camera->scene, &now) &&
                               !(now.is_render && render_framing_is_stale(camera, editor));
    pt_block_release(camera->scene.path);
    camera->scene = now;
    if (is_same_scene && has_similar_aspect) {
        return PT_OK;
    }
    const float floor = camera->framing.ground_centre.y;
    camera->aspect = wanted;
    const pt_status status = fit(camera, editor, fill, error);

    /* A panel that opens must not move the floor down to a foot that has been dragged through it. */
    camera->framing.ground_centre.y = is_same_scene ? floor : camera->framing.ground_centre.y;
    return status;
}

static bool is_left_to_framing(const pt_viewport_camera *camera, const pt_orbit *orbit)
{
    return !camera->scene.is_render && orbit->zoom <= 1.01F && pt_vec3_length(orbit->pan) <= 0.01F &&
           !orbit->has_aim && orbit->distance == 0;
}

/* The planes that hold the posed scene, seen from the view's angles and relative to the pivot. */
static pt_frustum_fit bound_scene(const pt_viewport_camera *camera, const pt_editor *editor,
                                  const pt_evaluation *posed, float aspect, float fill)
{
    const pt_orbit orbit = pt_editor_view(editor);
    pt_camera axes = pt_orbit_camera_axes(&orbit, 0);
    axes.orthographic = orbit.orthographic;
    pt_frustum_fit bounds = pt_frustum_fit_start(&axes, aspect, fill);
    pt_frustum_fit_add_scene(&bounds, posed->document, posed,
                             pt_framing_at(&camera->framing, editor->time).pivot);
    return bounds;
}

/* The framing gives a rough width for the whole action, and the posed scene its reach at this moment. */
pt_scene_reach pt_viewport_camera_reach(pt_viewport_camera *camera, const pt_editor *editor,
                                        const pt_evaluation *posed, float fill)
{
    if (camera->reach.left == 0 && camera->reach.right == 0) {
        const float width = fill * camera->framing.span / camera->base_distance;
        const float least = pt_document_end(editor->document) > 0 ? width / 2 : width / 4;
        const pt_frustum_fit bounds = bound_scene(camera, editor, posed, width, 1);
        const float height = 2 * bounds.camera.half_height * camera->base_distance;
        camera->reach = (pt_scene_reach){pt_maxf(least, bounds.offsets[PT_FRUSTUM_LEFT] / height),
                                         pt_maxf(least, bounds.offsets[PT_FRUSTUM_RIGHT] / height)};
    }
    return camera->reach;
}

void pt_viewport_camera_fit_angles(pt_viewport_camera *camera, const pt_editor *editor,
                                   const pt_evaluation *posed, float aspect)
{
    static const float FILL = 0.97F;
    const pt_orbit orbit = pt_editor_view(editor);
    const pt_orbit *checked = &camera->checked;
    if (editor->preview || !is_left_to_framing(camera, &orbit) ||
        (checked->zoom > 0 && camera->checked_aspect == aspect && checked->azimuth == orbit.azimuth &&
         checked->elevation == orbit.elevation && checked->roll == orbit.roll &&
         checked->orthographic == orbit.orthographic)) {
        return;
    }
    camera->checked = orbit;
    camera->checked_aspect = aspect;
    const pt_frustum_fit bounds = bound_scene(camera, editor, posed, aspect, FILL);
    camera->framing.distance = camera->base_distance;
    for (int side = 0; side < PT_FRUSTUM_SIDES; side++) {
        camera->framing.distance =
            pt_maxf(camera->framing.distance, bounds.offsets[side] / bounds.slopes[side]);
    }
}

static bool is_in_picture(const pt_camera *camera, int width, int height, float margin, pt_vec3 point)
{
    pt_vec3 at;
    return pt_camera_project(camera, width, height, point, &at) && pt_minf(at.x, at.y) >= margin &&
           at.x <= (float)width - margin && at.y <= (float)height - margin;
}

/* Whether the camera sees the moved point and, in a pose, the hands, feet and head that may move with it.  */
static bool sees_moved_point(const pt_editor *editor, const pt_skeleton *skeleton, const pt_camera *camera,
                             int width, int height)
{
    const bool poses = editor->tools.mode == PT_MODE_POSE;
    const pt_vec3 moved = poses ? skeleton->world[editor->selection.joint].origin
                                : pt_editor_handle(editor, skeleton).target.position;
    bool sees = is_in_picture(camera, width, height, 0.04F * (float)pt_min(width, height), moved);
    for (int joint = 0; poses && sees && joint < pt_count(skeleton->armature->bones); joint++) {
        const pt_bone *bone = &skeleton->armature->bones[joint];
        if (bone->role == PT_ROLE_HEAD) {
            const pt_vec3 top = pt_vec3_mul_add(skeleton->world[joint].origin, (pt_vec3){0, 1, 0},
                                                HEAD_SIZE * pt_skeleton_size(skeleton));
            sees = is_in_picture(camera, width, height, 0, top) &&
                   is_in_picture(camera, width, height, 0, pt_skeleton_tail(skeleton, joint));
        } else if (editor->tools.natural && bone->deforms && pt_joint_is_handle(skeleton->armature, joint)) {
            sees = is_in_picture(camera, width, height, 0, pt_skeleton_tail(skeleton, joint));
        }
    }
    return sees;
}

/* Backs the camera away until the moved point is in the picture, unless the user has zoomed in, panned or
 * aimed. */
static pt_status keep_moved_point_in_view(pt_viewport_camera *camera, const pt_editor *editor, pt_extent size,
                                          pt_evaluation *scratch, pt_error *error)
{
    enum { MAX_STEPS = 100 };
    const pt_orbit orbit = pt_editor_view(editor);
    const bool moves = editor->tools.mode == PT_MODE_POSE
                           ? pt_editor_is_dragging(editor, editor->selection.joint) ||
                                 (editor->tools.natural && editor->selection.joint != PT_NO_BONE &&
                                  pt_object_has_edits(pt_editor_object(editor)))
                           : pt_editor_has_handle(editor);
    if (!moves || !is_left_to_framing(camera, &orbit)) {
        return PT_OK;
    }
    const pt_document *shown = pt_editor_displayed_document(editor);
    const pt_status status =
        shown ? pt_evaluate_bones(scratch, shown, editor->time, error) : pt_fail_memory(error);
    for (int step = 0; status == PT_OK && step < MAX_STEPS; step++) {
        const pt_framing framing = pt_framing_at(&camera->framing, editor->time);
        pt_camera candidate = pt_framing_camera(&framing, &orbit, 0);
        candidate.half_height *= pt_maxf(camera->scale, 1);
        if (sees_moved_point(editor, &scratch->skeletons[editor->selection.object], &candidate, size.width,
                             size.height)) {
            break;
        }
        camera->framing.distance *= 1.15F;
        camera->base_distance = camera->framing.distance;
    }
    pt_block_release(shown);
    return status;
}

pt_status pt_viewport_camera_update(pt_viewport_camera *camera, const pt_editor *editor, pt_extent size,
                                    float fill, pt_evaluation *scratch, pt_error *error)
{
    if (update_framing(camera, editor, (float)size.width / (float)size.height, fill, error) != PT_OK) {
        return error->status;
    }
    if (!editor->preview) {
        return keep_moved_point_in_view(camera, editor, size, scratch, error);
    }
    pt_framing_translate(&camera->framing, pt_vec3_sub(camera->followed, camera->last_followed));
    camera->last_followed = camera->followed;
    return PT_OK;
}

void pt_viewport_camera_focus(const pt_viewport_camera *camera, const pt_skeleton *skeleton,
                              const pt_ik_goal *goal, float time, pt_orbit *orbit)
{
    const pt_framing framing = pt_framing_at(&camera->framing, time);
    const float size = camera->framing.size;
    const float reach = goal->chain > 0 ? pt_chain_length(skeleton, goal->joint, goal->chain) : size / 4;
    pt_framing_focus(&framing, goal->chain > 0 ? skeleton->world[goal->joint].origin : goal->target.position,
                     2.2F * pt_clampf(reach, size / 20, size), orbit);
}
