#include "tui/viewport.h"

#include "term/braille.h"
#include "view/overlay.h"
#include "view/studio.h"

/* Dots are few, so they leave less room around the character. */
static const float FILL_OF_PIXELS = 0.82F;
static const float FILL_OF_DOTS = 0.92F;

void pt_viewport_release(pt_viewport *viewport)
{
    pt_renderer_release(&viewport->renderer);
    pt_picture_release(&viewport->marks);
}

/* Another action gets its own framing, but one that was just started from this pose does not. */
static pt_status keep_framing(pt_viewport *viewport, const pt_editor *editor, float aspect, float fill,
                              pt_error *error)
{
    const int action = pt_editor_object(editor)->action;
    const int action_count = pt_count(editor->document->actions);
    const bool switched = action != viewport->framed_action && action_count == viewport->framed_action_count;
    viewport->framed_action = action;
    viewport->framed_action_count = action_count;
    if (aspect == viewport->framed_aspect && !switched) {
        return PT_OK;
    }
    viewport->framed_aspect = aspect;
    const pt_framing_request request = {
        .orbit = pt_settings_default().orbit, .aspect = aspect, .fill = fill, .whole_action = true};
    return pt_framing_fit(editor->document, &request, editor->pool, &viewport->framing, error);
}

/* Steps back until the active joint is in the picture, unless the user has chosen a closer look. */
static pt_status keep_joint_in_view(pt_viewport *viewport, const pt_editor *editor, pt_frame_format format,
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
    const pt_vec3 joint = posed->skeletons[PT_CHARACTER].world[editor->joint].origin;
    const float margin = 0.04F * (float)pt_min(format.width, format.height);
    for (int step = 0; step < MOST_STEPS; step++) {
        const pt_camera camera = pt_framing_camera(&viewport->framing, orbit, 0);
        pt_vec3 at;
        if (pt_camera_project(&camera, format.width, format.height, joint, &at) &&
            pt_minf(at.x, at.y) >= margin && at.x <= (float)format.width - margin &&
            at.y <= (float)format.height - margin) {
            break;
        }
        viewport->framing.distance *= 1.15F;
    }
    return PT_OK;
}

static pt_status draw_scene(pt_viewport *viewport, const pt_editor *editor, const pt_settings *settings,
                            pt_frame_format format, pt_error *error)
{
    const float fill = format.keep_surfaces ? FILL_OF_DOTS : FILL_OF_PIXELS;
    if (keep_framing(viewport, editor, (float)format.width / (float)format.height, fill, error) != PT_OK ||
        keep_joint_in_view(viewport, editor, format, error) != PT_OK) {
        return error->status;
    }
    const pt_draw_list studio = pt_studio_set_up(settings, &viewport->framing, 0);
    viewport->camera = studio.camera;
    return pt_renderer_draw(&viewport->renderer, editor->document, editor->time, &studio, format, error);
}

static void draw_overlay(const pt_viewport *viewport, const pt_editor *editor, bool dots, pt_picture *picture)
{
    const pt_skeleton *skeleton = &viewport->renderer.posed.skeletons[PT_CHARACTER];
    pt_overlay overlay = {
        .skeleton = skeleton,
        .pose = pt_editor_object(editor)->pose,
        .all_bones = !viewport->hides_bones,
        .goal.joint = PT_NO_BONE,
        .floor = viewport->framing.ground_centre.y,
    };
    if (editor->joint != PT_NO_BONE) {
        overlay.goal = pt_drag_goal(editor, skeleton, editor->joint);
        overlay.axes = pt_axes_rotation(editor, skeleton, editor->joint, editor->axes);
    }
    pt_overlay_draw(&overlay, &viewport->camera, dots, picture);
}

pt_status pt_viewport_draw_pixels(pt_viewport *viewport, const pt_editor *editor, int width, int height,
                                  pt_error *error)
{
    pt_settings settings = editor->settings;
    settings.background = settings.background.a ? settings.background : pt_settings_default().background;
    if (draw_scene(viewport, editor, &settings, (pt_frame_format){width, height, settings.samples, false},
                   error) != PT_OK) {
        return error->status;
    }
    draw_overlay(viewport, editor, false, &viewport->renderer.frame.picture);
    return PT_OK;
}

pt_status pt_viewport_draw_dots(pt_viewport *viewport, const pt_editor *editor, bool ascii,
                                bool light_background, pt_cells *cells, pt_error *error)
{
    pt_settings settings = editor->settings;
    settings.background = (pt_rgba){0};
    settings.ground = false;
    const pt_frame_format format = {cells->columns * PT_BRAILLE_WIDTH, cells->rows * PT_BRAILLE_HEIGHT, 4,
                                    true};
    if (draw_scene(viewport, editor, &settings, format, error) != PT_OK ||
        pt_picture_resize(&viewport->marks, format.width, format.height, error) != PT_OK) {
        return error->status;
    }
    pt_picture_clear(&viewport->marks, (pt_rgba){0});
    draw_overlay(viewport, editor, true, &viewport->marks);
    const pt_frame *frame = &viewport->renderer.frame;
    const pt_text_source source = {&frame->picture,  frame->depths,    frame->normals,
                                   &viewport->marks, light_background, ascii};
    return pt_braille_draw(&source, cells, error);
}
