#include "editor/shot/camera_keys.h"

#include "editor/keying.h"
#include "editor/properties.h"
#include "editor/shot/absolute_camera.h"

/* Keys the scene's properties from `first` to `last`. */
static pt_status key_settings(pt_editor *editor, const pt_render_settings *settings, pt_property first,
                              pt_property last, float time, pt_error *error)
{
    const pt_document scene = {.settings = *settings};
    pt_status status = PT_OK;
    for (pt_property property = first; status == PT_OK && property <= last; property++) {
        const pt_property_handle handle = {property, .bone = PT_NO_BONE,
                                           .width = pt_property_width(property)};
        float value[PT_MAX_FIELD_FLOATS];
        pt_property_get(&scene, handle, value);
        status = pt_editor_key_property_at(editor, (pt_property_path){.property = property}, handle.width,
                                           value, time, error);
    }
    editor->time = time;
    return status;
}

pt_status pt_editor_key_camera(pt_editor *editor, const pt_orbit *orbit, float time, pt_error *error)
{
    pt_render_settings settings = {.orbit = *orbit};
    const bool is_keyed = pt_editor_camera_is_keyed(editor);
    if ((is_keyed ? pt_editor_dolly_for_zoom : pt_editor_make_orbit_absolute)(editor, &settings.orbit,
                                                                              error) != PT_OK ||
        key_settings(editor, &settings, PT_CAMERA_AZIMUTH, PT_CAMERA_AIM, time, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Keyed the camera at %.2f s", (double)time);
    return PT_OK;
}

pt_status pt_editor_key_lights(pt_editor *editor, float time, pt_error *error)
{
    const pt_render_settings settings = pt_editor_settings(editor);
    if (key_settings(editor, &settings, PT_AMBIENT, PT_RIM_LIGHT_COLOUR, time, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Keyed the lights at %.2f s", (double)time);
    return PT_OK;
}
