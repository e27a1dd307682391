#include "tui/viewport/handle_mouse.h"

#include "editor/mode.h"

static pt_point in_pane(const pt_viewport *viewport, const pt_pane *pane, pt_vec3 cursor)
{
    const float height = (float)viewport->main.size.height;
    return (pt_point){cursor.x * height - (float)pane->left, cursor.y * height};
}

bool pt_handle_motion_measure(pt_handle_motion *motion, const pt_viewport *viewport, const pt_pane *pane,
                              pt_editor *editor, pt_vec3 from, pt_vec3 to)
{
    pt_error ignored;
    if (!pt_editor_has_handle(editor) || pt_editor_evaluate_shown_bones(editor, &ignored) != PT_OK) {
        return false;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    motion->picture = (pt_picture){.width = pane->size.width, .height = pane->size.height};
    motion->canvas = pt_gizmo_canvas_make(&pane->camera, &motion->picture, pane->is_dotted);
    motion->gizmo = (pt_handle_gizmo){
        .canvas = &motion->canvas,
        .origin = pt_editor_handle(editor, skeleton).target.position,
        .axes = pt_editor_axes_rotation(editor, skeleton, editor->selection.joint, editor->tools.axes),
        .has_rings = pane->has_rings,
    };
    motion->from = in_pane(viewport, pane, from);
    motion->to = in_pane(viewport, pane, to);
    pt_vec3 seen;
    return pt_viewport_project_in(viewport, pane, motion->gizmo.origin, &seen);
}

pt_gizmo_part pt_viewport_pick_gizmo(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor,
                                     float tolerance, float *distance)
{
    pt_handle_motion at;
    if (!viewport->main.has_gizmo ||
        !pt_handle_motion_measure(&at, viewport, &viewport->main, editor, cursor, cursor)) {
        return (pt_gizmo_part){PT_GIZMO_PART_NONE, 0};
    }
    const float height = (float)viewport->main.size.height;
    const pt_gizmo_part part = pt_handle_gizmo_pick(&at.gizmo, at.from, tolerance * height, distance);
    *distance /= height;
    return part;
}

pt_vec3 pt_handle_motion_offset(const pt_handle_motion *motion, int axis)
{
    const pt_handle_gizmo *gizmo = &motion->gizmo;
    if (axis >= 0) {
        return pt_vec3_scale(pt_quat_rotate(gizmo->axes, pt_vec3_axis(axis)),
                             pt_handle_gizmo_slide(gizmo, axis, motion->from, motion->to));
    }
    const pt_camera *camera = motion->canvas.camera;
    const float pixel = pt_gizmo_world_length(&motion->canvas, gizmo->origin, 1);
    return pt_vec3_mul_add(pt_vec3_scale(camera->right, (motion->to.x - motion->from.x) * pixel), camera->up,
                           (motion->from.y - motion->to.y) * pixel);
}

double pt_handle_motion_angle(const pt_handle_motion *motion, int axis)
{
    return pt_handle_gizmo_turn(&motion->gizmo, axis, motion->from, motion->to);
}
