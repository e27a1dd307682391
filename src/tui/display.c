#include "tui/display.h"
#include "tui/panels/table.h"

static void update_layout(pt_poser *poser)
{
    const pt_extent grid = poser->terminal.tty.grid;
    const bool layout_changed = pt_layout_update(&poser->layout, grid.width, grid.height);
    if (poser->dirty.screen || layout_changed || pt_canvas_needs_clearing(&poser->canvas)) {
        pt_screen_resize(&poser->terminal.screen, grid.width, grid.height);
        pt_canvas_clear(&poser->canvas);
        pt_layout_clear_images(&poser->layout);
        poser->dirty.picture = true;
    }
}

static void update_selected_key(pt_poser *poser)
{
    const pt_panel *focused = poser->layout.context.focused;
    const bool is_selected = (focused && focused->type == &pt_path_bar_panel) ||
                             poser->viewport_mouse.drag == PT_MOUSE_DRAG_PATH_KEY;
    poser->dirty.picture |= is_selected != poser->viewport.has_selected_key;
    poser->viewport.has_selected_key = is_selected;
}

static void update_body_marks(pt_poser *poser)
{
    poser->dirty.picture |= poser->viewport.body_marks.is_playing != poser->playback.playing;
    poser->viewport.body_marks.is_playing = poser->playback.playing;
}

/* The close-up belongs to the face panel, and ends when that closes. */
static void update_close_up(pt_poser *poser)
{
    pt_close_up *close_up = &poser->viewport.close_up;
    if (close_up->is_on && !pt_panel_is_shown(&poser->layout.context, &pt_face_panel)) {
        close_up->is_on = false;
        poser->dirty.picture = true;
    }
}

static pt_status draw_contents(pt_poser *poser, pt_buffer *image, pt_error *error)
{
    const pt_screen *screen = &poser->terminal.screen;
    if (poser->dialogs.pager.open) {
        pt_screen_move_cursor(0, -1);
        pt_pager_draw(&poser->dialogs.pager, screen, (pt_area){0, 0, screen->columns, screen->rows});
        return PT_OK;
    }
    pt_status status = PT_OK;
    if (poser->dirty.picture && poser->layout.viewport.rows > 0) {
        status = pt_canvas_draw(&poser->canvas, poser->editor, poser->layout.viewport, image, error);
    }
    pt_layout_draw(&poser->layout, image);
    return status;
}

pt_status pt_display_draw(pt_poser *poser, pt_error *error)
{
    /* No edit reaches the screen before it is on the disk. Playback alone makes no edits. */
    if (!poser->playback.playing || poser->dirty.text) {
        pt_recovery_write_journal(&poser->recovery, poser->editor, &poser->message);
    }
    update_layout(poser);
    update_selected_key(poser);
    update_body_marks(poser);
    update_close_up(poser);
    pt_buffer image = {0};
    pt_buffer text = {0};
    const pt_status status = draw_contents(poser, &image, error);
    pt_terminal_update_mouse_modes(&poser->terminal, poser->playback.playing, &text);
    pt_terminal_update_key_modes(&poser->terminal, &text);
    pt_screen_flush(&poser->terminal.screen, &text);
    poser->dirty = (pt_dirty_flags){0};
    if (status == PT_OK && text.size + image.size > 0) {
        pt_terminal_queue_frame(&poser->terminal, &text, &image);
    }
    pt_buffer_release(&image);
    pt_buffer_release(&text);
    return status == PT_OK ? pt_buffer_check(&poser->terminal.tty.output_queue, error) : status;
}

static pt_status redraw(const pt_call *call)
{
    pt_poser *poser = call->context;
    poser->dirty.screen = true;
    pt_viewport_reframe(&poser->viewport);
    return PT_OK;
}

const pt_command pt_display_commands[] = {
    {"redraw", "", "Frame the character again and redraw the screen.", redraw},
    {0},
};
