/* What the poser shows, and how. */
#include "tui/state.h"

static pt_status focus(const pt_call *call)
{
    pt_poser *poser = call->context;
    const pt_skeleton *skeleton = pt_editor_shown_skeleton(call->editor, call->error);
    if (!skeleton || !pt_call_check_handle(call)) {
        return call->error->status;
    }
    if (poser->viewport.framed_aspect == 0 &&
        pt_viewport_frame(&poser->viewport, call->editor, 4, 3, 0.85F, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_ik_goal goal = pt_editor_handle(call->editor, skeleton);
    pt_viewport_focus(&poser->viewport, skeleton, &goal, call->editor->time, &call->editor->settings.orbit);
    return PT_OK;
}

static pt_status shading(const pt_call *call)
{
    pt_poser *poser = call->context;
    int choice = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_SHADING_NAMES, &choice)) {
        return call->error->status;
    }
    poser->viewport.shading = (pt_viewport_shading)choice;
    return PT_OK;
}

static pt_status next_shading(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->viewport.shading = (pt_viewport_shading)((poser->viewport.shading + 1) % PT_SHADING_COUNT);
    return PT_OK;
}

static pt_status gfx(const pt_call *call)
{
    pt_poser *poser = call->context;
    int choice = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_GFX_NAMES, &choice)) {
        return call->error->status;
    }
    poser->canvas.wanted.gfx = (pt_gfx)choice;
    return PT_OK;
}

/* An image that the terminal cannot show would spill over the screen, so those modes come only by way of
 * `auto`. */
static pt_status next_gfx(const pt_call *call)
{
    pt_poser *poser = call->context;
    pt_gfx *wanted = &poser->canvas.wanted.gfx;
    do {
        *wanted = (pt_gfx)((*wanted + 1) % PT_GFX_COUNT);
    } while (*wanted == PT_GFX_SIXEL || *wanted == PT_GFX_KITTY || *wanted == poser->canvas.gfx);
    pt_report(&call->editor->hooks.notices, "Picture: %s", pt_gfx_name(*wanted));
    return PT_OK;
}

static pt_status toggle_bones(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->viewport.hides_bones = !poser->viewport.hides_bones;
    return PT_OK;
}

static pt_status toggle_side(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->viewport.hides_side = !poser->viewport.hides_side;
    return PT_OK;
}

static pt_status toggle_outliner(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->panels.wants_outliner = !poser->panels.wants_outliner;
    poser->panels.keys = poser->panels.keys == PT_KEYS_IN_OUTLINER ? PT_KEYS_IN_VIEW : poser->panels.keys;
    return PT_OK;
}

static pt_status browse(const pt_call *call)
{
    pt_panels *panels = &((pt_poser *)call->context)->panels;
    panels->wants_outliner = true;
    panels->keys = panels->keys == PT_KEYS_IN_OUTLINER ? PT_KEYS_IN_VIEW : PT_KEYS_IN_OUTLINER;
    return PT_OK;
}

static pt_status toggle_values(const pt_call *call)
{
    pt_panels *panels = &((pt_poser *)call->context)->panels;
    panels->wants_values = !panels->wants_values;
    panels->keys = panels->wants_values ? PT_KEYS_IN_VALUES : PT_KEYS_IN_VIEW;
    return PT_OK;
}

static pt_status redraw(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->screen_is_spoilt = true;
    poser->viewport.framed_aspect = 0;
    return PT_OK;
}

const pt_command pt_view_commands[] = {
    {"focus", "", "Fill the picture with the active joint and its chain, and orbit about it.", focus},
    {"shading", PT_SHADING_NAMES, "Choose how the mesh is drawn.", shading},
    {"next shading", "", "Go on to the next shading.", next_shading},
    {"gfx", PT_GFX_NAMES, "Choose how the terminal shows the picture.", gfx},
    {"next gfx", "", "Go through auto and the modes that are made of text.", next_gfx},
    {"toggle bones", "", "Show the whole skeleton, or only the active chain.", toggle_bones},
    {"toggle side", "", "Show or hide the small view from the side.", toggle_side},
    {"toggle outliner", "",
     "Show or hide the list of objects, constraints, vertex groups, actions and joints.", toggle_outliner},
    {"browse", "", "Give the arrows and Enter to the outliner, or take them back.", browse},
    {"toggle values", "",
     "Edit the name and the numbers of the active joint or object in a panel, or close it.", toggle_values},
    {"redraw", "", "Frame the character anew, and draw the whole screen again.", redraw},
    {0},
};
