/* Where the poser's camera stands. */
#include "tui/viewport.h"

/* Another character or action gets its own framing, but an action that was just started from this pose does
 * not. */
static pt_status keep_framing(pt_viewport *viewport, const pt_editor *editor, float aspect, float fill,
                              pt_error *error)
{
    const int action = pt_editor_object(editor)->action;
    const int action_count = pt_count(editor->document->actions);
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const bool switched =
        armature != viewport->framed_armature ||
        (action != viewport->framed_action && action_count == viewport->framed_action_count);
    pt_block_release(viewport->framed_armature);
    viewport->framed_armature = pt_block_share(armature);
    viewport->framed_action = action;
    viewport->framed_action_count = action_count;
    if (aspect == viewport->framed_aspect && !switched) {
        return PT_OK;
    }
    viewport->framed_aspect = aspect;
    viewport->side_azimuth = NAN;
    const pt_framing_request request = {
        .orbit = pt_settings_default().orbit, .aspect = aspect, .fill = fill, .whole_action = true};
    return pt_framing_fit(editor->document, &request, editor->pool, &viewport->framing, error);
}

/* Steps back until the active joint is in the picture, unless the user has chosen a closer look. */
static pt_status keep_joint_in_view(pt_viewport *viewport, const pt_editor *editor, int width, int height,
                                    pt_error *error)
{
    enum { MOST_STEPS = 100 };
    const pt_orbit *orbit = &editor->settings.orbit;
    if (!pt_drag_is_on(editor, editor->joint) || orbit->zoom > 1.01F || pt_vec3_length(orbit->pan) > 0.01F) {
        return PT_OK;
    }
    pt_evaluation *posed = &viewport->renderer.posed;
    if (pt_evaluate_bones(posed, editor->document, editor->time, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 joint = posed->skeletons[editor->object].world[editor->joint].origin;
    const float margin = 0.04F * (float)pt_min(width, height);
    for (int step = 0; step < MOST_STEPS; step++) {
        const pt_camera camera = pt_framing_camera(&viewport->framing, orbit, 0);
        pt_vec3 at;
        if (pt_camera_project(&camera, width, height, joint, &at) && pt_minf(at.x, at.y) >= margin &&
            at.x <= (float)width - margin && at.y <= (float)height - margin) {
            break;
        }
        viewport->framing.distance *= 1.15F;
    }
    return PT_OK;
}

pt_status pt_viewport_frame(pt_viewport *viewport, const pt_editor *editor, int width, int height, float fill,
                            pt_error *error)
{
    if (keep_framing(viewport, editor, (float)width / (float)height, fill, error) != PT_OK) {
        return error->status;
    }
    return keep_joint_in_view(viewport, editor, width, height, error);
}

void pt_viewport_focus(const pt_viewport *viewport, const pt_skeleton *skeleton, const pt_ik_goal *goal,
                       pt_orbit *orbit)
{
    const float size = viewport->framing.size;
    const float reach = goal->chain > 0 ? pt_chain_length(skeleton, goal->joint, goal->chain) : size / 2;
    pt_framing_focus(&viewport->framing, skeleton->world[goal->joint].origin,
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
