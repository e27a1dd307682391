/* Where the poser's camera stands. */
#include "render/camera.h"
#include "tui/viewport/viewport.h"

/* Another file, object or action gets its own framing, but an action that was just started from this pose
 * does not. */
static bool is_another_scene(const pt_framed_scene *old, const pt_framed_scene *now)
{
    const bool switched =
        now->object == old->object && now->action != old->action && now->action_count == old->action_count;
    return switched || now->path != old->path || now->object_count != old->object_count ||
           now->at_rest != old->at_rest || now->lens != old->lens || now->follows != old->follows;
}

static pt_status keep_framing(pt_viewport *viewport, const pt_editor *editor, float aspect, float fill,
                              pt_error *error)
{
    const pt_framed_scene now = {
        .path = pt_block_retain(editor->document->path),
        .object = editor->object,
        .object_count = pt_count(editor->document->objects),
        .action = pt_editor_object(editor)->action,
        .action_count = pt_count(editor->document->actions),
        .at_rest = editor->mode == PT_MODE_EDIT && pt_document_end(editor->document) > 0,
        .lens = editor->settings.orbit.lens,
        .follows = editor->settings.follows && !editor->settings.orbit.has_aim,
    };
    /* The row that the timeline takes at the first key must not frame the pose of that moment. */
    const bool is_as_wide = aspect >= viewport->framed_aspect && aspect < 1.15F * viewport->framed_aspect;
    const bool keeps = is_as_wide && !is_another_scene(&viewport->framed, &now);
    pt_block_release(viewport->framed.path);
    viewport->framed = now;
    if (keeps) {
        return PT_OK;
    }
    viewport->framed_aspect = aspect;
    viewport->side_azimuth = NAN;
    viewport->framed_at = viewport->followed;
    pt_framing_request request = {.orbit = pt_default_orbit(editor->document),
                                  .aspect = aspect,
                                  .fill = fill,
                                  .whole_action = true,
                                  .follows = now.follows && !editor->preview};
    request.orbit.lens = now.lens;
    const pt_document *shown = pt_editor_displayed_document(editor);
    const pt_status status = shown ? pt_framing_fit(shown, &request, editor->pool, &viewport->framing, error)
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

/* What the keys move, with a margin, and the top of a head that may be carried along. */
static bool sees_the_move(const pt_editor *editor, const pt_skeleton *skeleton, const pt_camera *camera,
                          int width, int height)
{
    const bool poses = editor->mode == PT_MODE_POSE;
    const pt_vec3 moved =
        poses ? skeleton->world[editor->joint].origin : pt_editor_handle(editor, skeleton).target.position;
    const int head = poses ? pt_armature_find_role(skeleton->armature, PT_ROLE_HEAD) : PT_NO_BONE;
    return is_in_picture(camera, width, height, 0.04F * (float)pt_min(width, height), moved) &&
           (head == PT_NO_BONE || is_in_picture(camera, width, height, 0, pt_skeleton_tail(skeleton, head)));
}

/* Steps back until a move is in the picture, unless the user has chosen a closer look. */
static pt_status keep_move_in_view(pt_viewport *viewport, const pt_editor *editor, int width, int height,
                                   pt_error *error)
{
    enum { MOST_STEPS = 100 };
    const pt_orbit *orbit = &editor->settings.orbit;
    const bool moves = editor->mode == PT_MODE_POSE ? pt_editor_is_dragging(editor, editor->joint)
                                                    : pt_editor_has_handle(editor);
    if (!moves || orbit->zoom > 1.01F || pt_vec3_length(orbit->pan) > 0.01F || orbit->has_aim ||
        orbit->distance > 0) {
        return PT_OK;
    }
    pt_evaluation *posed = &viewport->renderer.posed;
    const pt_document *shown = pt_editor_displayed_document(editor);
    const pt_status status =
        shown ? pt_evaluate_bones(posed, shown, editor->time, error) : pt_fail_memory(error);
    for (int step = 0; status == PT_OK && step < MOST_STEPS; step++) {
        const pt_framing framing = pt_framing_at(&viewport->framing, editor->time);
        const pt_camera camera = pt_framing_camera(&framing, orbit, 0);
        if (sees_the_move(editor, &posed->skeletons[editor->object], &camera, width, height)) {
            break;
        }
        viewport->framing.distance *= 1.15F;
    }
    pt_block_release(shown);
    return status;
}

pt_status pt_viewport_frame(pt_viewport *viewport, const pt_editor *editor, int width, int height, float fill,
                            pt_error *error)
{
    if (keep_framing(viewport, editor, (float)width / (float)height, fill, error) != PT_OK) {
        return error->status;
    }
    if (!editor->preview) {
        return keep_move_in_view(viewport, editor, width, height, error);
    }
    pt_framing_translate(&viewport->framing, pt_vec3_sub(viewport->followed, viewport->framed_at));
    viewport->framed_at = viewport->followed;
    return PT_OK;
}

void pt_viewport_focus(const pt_viewport *viewport, const pt_skeleton *skeleton, const pt_ik_goal *goal,
                       float time, pt_orbit *orbit)
{
    const pt_framing framing = pt_framing_at(&viewport->framing, time);
    const float size = viewport->framing.size;
    const float reach = goal->chain > 0 ? pt_chain_length(skeleton, goal->joint, goal->chain) : size / 4;
    pt_framing_focus(&framing, goal->chain > 0 ? skeleton->world[goal->joint].origin : goal->target.position,
                     2.2F * pt_clampf(reach, size / 20, size), orbit);
}

bool pt_viewport_project(const pt_viewport *viewport, pt_vec3 point, pt_vec3 *projected)
{
    const pt_picture *picture = &viewport->renderer.frame.picture;
    if (picture->height == 0 ||
        !pt_camera_project(&viewport->main.camera, picture->width, picture->height, point, projected)) {
        return false;
    }
    projected->x /= (float)picture->height;
    projected->y /= (float)picture->height;
    return true;
}
