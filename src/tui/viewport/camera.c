#include "tui/viewport/camera.h"

#include "editor/drag.h"
#include "editor/mode.h"
#include "editor/properties.h"
#include "render/camera.h"

void pt_viewport_camera_release(pt_viewport_camera *camera)
{
    pt_block_release(camera->scene.path);
}

/* Another file, object or action gets its own framing, but an action that was just started from this pose
 * does not. */
static bool is_another_scene(const pt_framed_scene *old, const pt_framed_scene *now)
{
    const bool switched =
        now->object == old->object && now->action != old->action && now->action_count == old->action_count;
    return switched || now->path != old->path || now->object_count != old->object_count ||
           now->at_rest != old->at_rest || now->lens != old->lens || now->follows != old->follows;
}

static pt_status update_framing(pt_viewport_camera *camera, const pt_editor *editor, float aspect, float fill,
                                pt_error *error)
{
    const pt_framed_scene now = {
        .path = pt_block_retain(editor->document->path),
        .object = editor->selection.object,
        .object_count = pt_count(editor->document->objects),
        .action = pt_editor_object(editor)->action,
        .action_count = pt_count(editor->document->actions),
        .at_rest = editor->tools.mode == PT_MODE_EDIT && pt_document_end(editor->document) > 0,
        .lens = editor->document->settings.orbit.lens,
        .follows = editor->document->settings.follows && !editor->document->settings.orbit.has_aim,
    };
    /* The timeline appears with the first key and widens the aspect a little, which must not cause a new
     * framing. */
    const bool has_similar_aspect = aspect >= camera->aspect && aspect < 1.15F * camera->aspect;
    const bool is_current = has_similar_aspect && !is_another_scene(&camera->scene, &now);
    pt_block_release(camera->scene.path);
    camera->scene = now;
    if (is_current) {
        return PT_OK;
    }
    camera->aspect = aspect;
    camera->side_azimuth = NAN;
    camera->last_followed = camera->followed;
    pt_framing_request request = {.orbit = pt_default_orbit(editor->document),
                                  .aspect = aspect,
                                  .fill = fill,
                                  .whole_action = true,
                                  .follows = now.follows && !editor->preview};
    request.orbit.lens = now.lens;
    const pt_document *shown = pt_editor_displayed_document(editor);
    const pt_status status = shown ? pt_framing_fit(shown, &request, editor->pool, &camera->framing, error)
                                   : pt_fail_memory(error);
    pt_block_release(shown);
    return status;
}

static bool is_in_picture(const pt_camera *camera, int width, int height, float margin, pt_vec3 point)
{
    pt_vec3 at;
    return pt_camera_project(camera, width, height, point, &at) && pt_minf(at.x, at.y) >= margin &&
           at.x <= (float)width - margin && at.y <= (float)height - margin;
}

/* Whether the camera sees the moved point, with a margin, and the top of the head, which may move with it. */
static bool sees_moved_point(const pt_editor *editor, const pt_skeleton *skeleton, const pt_camera *camera,
                             int width, int height)
{
    const bool poses = editor->tools.mode == PT_MODE_POSE;
    const pt_vec3 moved = poses ? skeleton->world[editor->selection.joint].origin
                                : pt_editor_handle(editor, skeleton).target.position;
    const int head = poses ? pt_armature_find_role(skeleton->armature, PT_ROLE_HEAD) : PT_NO_BONE;
    return is_in_picture(camera, width, height, 0.04F * (float)pt_min(width, height), moved) &&
           (head == PT_NO_BONE || is_in_picture(camera, width, height, 0, pt_skeleton_tail(skeleton, head)));
}

/* Backs the camera away until the moved point is in the picture, unless the user has zoomed in, panned or
 * aimed. */
static pt_status keep_moved_point_in_view(pt_viewport_camera *camera, const pt_editor *editor, pt_extent size,
                                          pt_evaluation *scratch, pt_error *error)
{
    enum { MAX_STEPS = 100 };
    const pt_render_settings settings = pt_editor_settings(editor);
    const pt_orbit *orbit = &settings.orbit;
    const bool moves = editor->tools.mode == PT_MODE_POSE
                           ? pt_editor_is_dragging(editor, editor->selection.joint)
                           : pt_editor_has_handle(editor);
    if (!moves || orbit->zoom > 1.01F || pt_vec3_length(orbit->pan) > 0.01F || orbit->has_aim ||
        orbit->distance > 0) {
        return PT_OK;
    }
    const pt_document *shown = pt_editor_displayed_document(editor);
    const pt_status status =
        shown ? pt_evaluate_bones(scratch, shown, editor->time, error) : pt_fail_memory(error);
    for (int step = 0; status == PT_OK && step < MAX_STEPS; step++) {
        const pt_framing framing = pt_framing_at(&camera->framing, editor->time);
        const pt_camera candidate = pt_framing_camera(&framing, orbit, 0);
        if (sees_moved_point(editor, &scratch->skeletons[editor->selection.object], &candidate, size.width,
                             size.height)) {
            break;
        }
        camera->framing.distance *= 1.15F;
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
