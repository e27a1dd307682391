#include "tui/mouse.h"

#include "os/clock.h"

static void end_panel_drag(pt_poser *poser)
{
    pt_panel *panel = poser->layout.dragging;
    poser->layout.dragging = NULL;
    if (panel && panel->type->end_drag) {
        panel->type->end_drag(panel);
        poser->dirty.text = true;
    }
}

void pt_mouse_cancel_drag(pt_poser *poser)
{
    end_panel_drag(poser);
    pt_viewport_mouse_cancel(&poser->viewport_mouse);
}

/* A button that starts a drag ends any other drag. */
static void press(pt_poser *poser, const pt_mouse *event, float x, float y)
{
    pt_layout *layout = &poser->layout;
    pt_message_clear(&poser->message);
    poser->dirty.text = true;
    pt_runner_release_key(&poser->runner);
    if (pt_layout_press_mouse(layout, event, x, y)) {
        if (layout->dragging) {
            pt_viewport_mouse_cancel(&poser->viewport_mouse);
        }
    } else if (pt_area_contains(layout->viewport, (int)x, (int)y)) {
        layout->dragging = event->button <= PT_MOUSE_RIGHT ? NULL : layout->dragging;
        pt_viewport_mouse_press(&poser->viewport_mouse, event, x, y);
    }
}

/* During playback, motion with no drag scrubs through the action across the screen's width. */
static void move(pt_poser *poser, const pt_mouse *event, float x, float y)
{
    if (poser->viewport_mouse.drag != PT_MOUSE_DRAG_NONE) {
        pt_viewport_mouse_drag(&poser->viewport_mouse, x, y);
    } else if (!pt_layout_drag_mouse(&poser->layout, event, x, y) && poser->playback.playing) {
        const float fraction = (x - 0.5F) / (float)pt_max(poser->terminal.screen.columns - 1, 1);
        pt_playback_scrub(&poser->playback, poser->editor, fraction, pt_clock_now());
        poser->dirty.picture = true;
    }
}

void pt_mouse_dispatch(pt_poser *poser, const pt_mouse *event)
{
    pt_pager *pager = &poser->dialogs.pager;
    if (poser->steering.on) {
        return;
    }
    if (pager->open && (event->button == PT_MOUSE_WHEEL_UP || event->button == PT_MOUSE_WHEEL_DOWN)) {
        pt_pager_press(pager, event->button == PT_MOUSE_WHEEL_UP ? PT_KEY_UP : PT_KEY_DOWN);
        poser->dirty.text = true;
    }
    const bool has_picture = poser->canvas.image.height != 0;
    if (pager->open || poser->runner.confirms_quit || poser->dialogs.menu.count > 0 || !has_picture) {
        pt_mouse_cancel_drag(poser);
        return;
    }
    float x = 0;
    float y = 0;
    pt_terminal_mouse_position(&poser->terminal, event, &x, &y);
    if (event->action == PT_MOUSE_PRESS) {
        press(poser, event, x, y);
    } else if (event->action == PT_MOUSE_MOVE) {
        move(poser, event, x, y);
    } else {
        pt_viewport_mouse_release(&poser->viewport_mouse, x, y);
        end_panel_drag(poser);
    }
}
