#include "tui/viewport/commands.h"

#include "commands/joint_arguments.h"
#include "editor/mode.h"
#include "editor/properties.h"
#include "tui/viewport/canvas.h"

static pt_status focus(const pt_call *call)
{
    pt_canvas *canvas = call->context;
    if (pt_editor_evaluate_displayed(call->editor, call->error) != PT_OK ||
        pt_call_check_handle(call) != PT_OK) {
        return call->error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor);
    pt_viewport_camera *camera = &canvas->viewport->camera;
    if (camera->aspect == 0 &&
        pt_viewport_camera_update(camera, call->editor, (pt_extent){4, 3}, 0.85F,
                                  &canvas->viewport->renderer.posed, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_ik_goal goal = pt_editor_handle(call->editor, skeleton);
    pt_orbit orbit = pt_editor_settings(call->editor).orbit;
    pt_viewport_camera_focus(camera, skeleton, &goal, call->editor->time, &orbit);
    return pt_editor_set_camera(call->editor, &orbit, call->error);
}

static pt_status shading(const pt_call *call)
{
    pt_canvas *canvas = call->context;
    int choice = 0;
    if (pt_call_choice_argument(call, 0, PT_SHADING_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    canvas->viewport->shading = (pt_viewport_shading)choice;
    return PT_OK;
}

static pt_status next_shading(const pt_call *call)
{
    pt_canvas *canvas = call->context;
    canvas->viewport->shading = (pt_viewport_shading)((canvas->viewport->shading + 1) % PT_SHADING_COUNT);
    return PT_OK;
}

static pt_status gfx(const pt_call *call)
{
    pt_canvas *canvas = call->context;
    int choice = 0;
    if (pt_call_choice_argument(call, 0, PT_GFX_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    canvas->wanted.gfx = (pt_gfx)choice;
    return PT_OK;
}

/* An image that the terminal cannot show would spill over the screen, so sixel and kitty are reached only
 * through `auto`. */
static pt_status next_gfx(const pt_call *call)
{
    pt_canvas *canvas = call->context;
    pt_gfx *wanted = &canvas->wanted.gfx;
    do {
        *wanted = (pt_gfx)((*wanted + 1) % PT_GFX_COUNT);
    } while (*wanted == PT_GFX_SIXEL || *wanted == PT_GFX_KITTY || *wanted == canvas->gfx);
    pt_report(&call->editor->hooks.notices, "Picture: %s", pt_gfx_name(*wanted));
    return PT_OK;
}

static pt_status toggle_bones(const pt_call *call)
{
    pt_canvas *canvas = call->context;
    canvas->viewport->hides_bones = !canvas->viewport->hides_bones;
    return PT_OK;
}

static pt_status toggle_side(const pt_call *call)
{
    pt_canvas *canvas = call->context;
    canvas->viewport->hides_side = !canvas->viewport->hides_side;
    return PT_OK;
}

const pt_command pt_viewport_commands[] = {
    {"focus", "", "Zoom in on the active joint and its chain. The camera then orbits around them.", focus},
    {"shading", PT_SHADING_NAMES, "Choose how the mesh is drawn.", shading},
    {"next shading", "", "Switch to the next shading: solid, wireframe or x-ray.", next_shading},
    {"gfx", PT_GFX_NAMES, "Choose how the terminal draws the picture.", gfx},
    {"next gfx", "", "Switch to the next graphics mode: auto or one of the text modes.", next_gfx},
    {"toggle bones", "", "Show the whole skeleton or only the chain.", toggle_bones},
    {"toggle side", "", "Show or hide the small side view.", toggle_side},
    {0},
};

static pt_status toggle_ghosts(const pt_call *call)
{
    pt_viewport *viewport = call->context;
    viewport->shows_ghosts = !viewport->shows_ghosts;
    pt_report(&call->editor->hooks.notices, viewport->shows_ghosts
                                                ? "Ghosts: the key before in blue, and the one after in green"
                                                : "No ghosts");
    return PT_OK;
}

static pt_status toggle_path(const pt_call *call)
{
    pt_viewport *viewport = call->context;
    viewport->shows_path = !viewport->shows_path;
    pt_report(&call->editor->hooks.notices,
              viewport->shows_path ? "Showing the active joint's path" : "No path");
    return PT_OK;
}

const pt_command pt_motion_overlay_commands[] = {
    {"toggle ghosts", "", "Show or hide ghosts of the nearby keyframes.", toggle_ghosts},
    {"toggle path", "", "Show or hide the active joint's motion path.", toggle_path},
    {0},
};
