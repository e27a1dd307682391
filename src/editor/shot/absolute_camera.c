#include "editor/shot/absolute_camera.h"

#include "render/shot.h"

pt_status pt_editor_make_orbit_absolute(const pt_editor *editor, pt_orbit *orbit, pt_error *error)
{
    pt_framing framing = {.half_height = pt_orbit_camera_axes(orbit, 0).half_height};
    const bool needs_framing = !orbit->has_aim || orbit->distance <= 0;
    if (needs_framing && editor->hooks.framing && editor->hooks.framing->size > 0) {
        framing = *editor->hooks.framing;
        if (orbit->zoom == 1 && pt_vec3_length(orbit->pan) == 0) {
            /* As for a still: a scene that fills a wider viewport must fit the render's frame too. */
            const pt_render_settings *settings = &editor->document->settings;
            framing.distance =
                pt_maxf(framing.distance, framing.span * (float)settings->height / (float)settings->width);
        }
    } else if (needs_framing &&
               pt_shot_frame_animation(editor->document, editor->pool, &framing, error) != PT_OK) {
        return error->status;
    }
    const pt_framing now = pt_framing_at(&framing, editor->time);
    pt_framing_make_absolute(&now, orbit);
    return PT_OK;
}
