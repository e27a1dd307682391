#include "tui/viewport/commands.h"

#include "commands/joint_arguments.h"
#include "editor/mode.h"
#include "editor/view/free_view.h"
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
    pt_orbit orbit = pt_editor_view(call->editor);
    pt_viewport_camera_focus(camera, skeleton, &goal, call->editor->time, &orbit);
    return pt_editor_set_view(call->editor, &orbit, call->error);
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
    const pt_canvas *canvas = call->context;
    pt_viewport *viewport = canvas->viewport;
    viewport->hides_side = !viewport->hides_side;
    viewport->side_place = PT_INSET_RIGHT;
    pt_report(&call->editor->hooks.notices,
              viewport->hides_side ? "No side view"
                                   : "The side view shows while a top corner is free of the character");
    return PT_OK;
}

static pt_status toggle_grid(const pt_call *call)
{
    const pt_canvas *canvas = call->context;
    pt_viewport *viewport = canvas->viewport;
    viewport->hides_grid = !viewport->hides_grid;
    if (!viewport->hides_grid && viewport->grid_spacing > 0) {
        pt_report(&call->editor->hooks.notices, "The grid's squares are %g wide",
                  (double)viewport->grid_spacing);
    }
    return PT_OK;
}

static pt_status toggle_rings(const pt_call *call)
{
    const pt_canvas *canvas = call->context;
    pt_viewport *viewport = canvas->viewport;
    const bool were_shown =
        viewport->rings == PT_RINGS_AUTO ? viewport->main.has_rings : viewport->rings == PT_RINGS_ON;
    viewport->rings = were_shown ? PT_RINGS_OFF : PT_RINGS_ON;
    return PT_OK;
}

static pt_status toggle_balance(const pt_call *call)
{
    const pt_canvas *canvas = call->context;
    pt_body_marks_view *view = &canvas->viewport->body_marks;
    view->shows_balance = !view->shows_balance;
    pt_report(&call->editor->hooks.notices,
              view->shows_balance
                  ? "Balance: green while the centre of mass is over the support, and red when it is not"
                  : "Balance is hidden");
    return PT_OK;
}

static pt_status choose_view(const pt_call *call)
{
    int choice = 0;
    if (pt_call_choice_argument(call, 0, PT_VIEW_MODE_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    pt_editor_set_view_mode(call->editor, (pt_view_mode)choice);
    return PT_OK;
}

static pt_status toggle_camera(const pt_call *call)
{
    pt_editor_toggle_camera_view(call->editor);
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
    {"toggle grid", "", "Show or hide the grid on the floor.", toggle_grid},
    {"toggle rings", "", "Show or hide the rings that the mouse rotates the target by.", toggle_rings},
    {"toggle balance", "", "Show or hide the centre of mass and the support polygon.", toggle_balance},
    {"toggle camera", "", "Look through the camera, with the frame of a render, or go back to a free view.",
     toggle_camera},
    {"view", PT_VIEW_MODE_NAMES,
     "Choose what the viewport looks through. With locked, the keys and the mouse move even a camera that "
     "has keys.",
     choose_view},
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
              viewport->shows_path ? "Path: the past in blue, the future in green, and keys in yellow"
                                   : "No path");
    return PT_OK;
}

const pt_command pt_motion_overlay_commands[] = {
    {"toggle ghosts", "", "Show or hide ghosts of the nearby keyframes.", toggle_ghosts},
    {"toggle path", "", "Show or hide the motion path of the active joint or object.", toggle_path},
    {0},
};
