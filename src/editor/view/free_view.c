#include "editor/view/free_view.h"

#include "editor/properties.h"
#include "render/camera.h"

bool pt_editor_camera_has_keys(const pt_editor *editor)
{
    for (pt_property property = PT_CAMERA_AZIMUTH; property <= PT_CAMERA_AIM; property++) {
        const pt_property_handle handle = {property, .bone = PT_NO_BONE,
                                           .width = pt_property_width(property)};
        if (pt_property_is_animated(editor->document, handle)) {
            return true;
        }
    }
    return false;
}

bool pt_editor_view_is_camera(const pt_editor *editor)
{
    const pt_view_mode mode = editor->tools.view.mode;
    return mode == PT_VIEW_CAMERA || (mode != PT_VIEW_FREE && pt_editor_camera_has_keys(editor));
}

pt_orbit pt_editor_view(const pt_editor *editor)
{
    return pt_editor_view_is_free(editor) ? editor->tools.view.free_orbit : pt_editor_settings(editor).orbit;
}

pt_status pt_editor_set_view(pt_editor *editor, const pt_orbit *orbit, pt_error *error)
{
    pt_view_settings *view = &editor->tools.view;
    if (view->is_navigating && view->mode != PT_VIEW_LOCKED && pt_editor_camera_has_keys(editor)) {
        view->mode = PT_VIEW_FREE;
    }
    if (view->mode != PT_VIEW_FREE) {
        return pt_editor_set_camera(editor, orbit, error);
    }
    /* A view that came from the camera moves as the camera would, so `key camera` stores just what is seen.
     */
    pt_orbit moved = *orbit;
    if (moved.distance > 0 && pt_editor_camera_is_keyed(editor) &&
        pt_editor_dolly_for_zoom(editor, &moved, error) != PT_OK) {
        return error->status;
    }
    view->free_orbit = moved;
    return PT_OK;
}

void pt_editor_set_view_mode(pt_editor *editor, pt_view_mode mode)
{
    pt_view_settings *view = &editor->tools.view;
    if (mode == PT_VIEW_FREE && view->free_orbit.zoom == 0) {
        const pt_orbit camera = pt_editor_settings(editor).orbit;
        view->free_orbit = pt_default_orbit(editor->document);
        view->free_orbit.azimuth = camera.azimuth;
        view->free_orbit.elevation = camera.elevation;
    }
    view->mode = mode;
}

void pt_editor_toggle_camera_view(pt_editor *editor)
{
    if (pt_editor_camera_has_keys(editor)) {
        pt_editor_set_view_mode(editor, pt_editor_view_is_camera(editor) ? PT_VIEW_FREE : PT_VIEW_AUTO);
    } else {
        pt_editor_set_view_mode(editor, pt_editor_view_is_camera(editor) ? PT_VIEW_AUTO : PT_VIEW_CAMERA);
    }
}
