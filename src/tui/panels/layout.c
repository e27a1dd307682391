#include "tui/panels/layout.h"

#include <stdlib.h>
#include <string.h>

#include "tui/panels/table.h"

#define PANEL_ADDRESS(type) &(type),
static const pt_panel_type *const TYPES[] = {PT_PANEL_TABLE(PANEL_ADDRESS)};

enum { PANEL_COUNT = PT_COUNT_OF(TYPES) };

static pt_status create_state(pt_panel *panel, pt_error *error)
{
    const pt_panel_type *type = panel->type;
    if (type->state_size == 0) {
        return PT_OK;
    }
    panel->state = calloc(1, type->state_size);
    if (!panel->state) {
        return pt_fail_memory(error);
    }
    if (type->initial_state) {
        memcpy(panel->state, type->initial_state, type->state_size);
    }
    return PT_OK;
}

pt_status pt_layout_init(pt_layout *layout, const pt_panel_context *context, pt_error *error)
{
    *layout = (pt_layout){.context = *context, .commands = calloc(PANEL_COUNT, sizeof *layout->commands)};
    layout->context.panels = calloc(PANEL_COUNT, sizeof *layout->context.panels);
    if (!layout->commands || !layout->context.panels) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_panel *panel = &layout->context.panels[i];
        *panel = (pt_panel){.type = TYPES[i],
                            .context = &layout->context,
                            .is_hidden = TYPES[i]->starts_hidden,
                            .image.sender.kitty_id = PT_CANVAS_KITTY_ID + 1 + i};
        if (create_state(panel, error) != PT_OK) {
            return error->status;
        }
        layout->context.panel_count++;
    }
    return PT_OK;
}

void pt_layout_release(pt_layout *layout)
{
    for (int i = 0; i < layout->context.panel_count; i++) {
        pt_panel *panel = &layout->context.panels[i];
        if (panel->type->release) {
            panel->type->release(panel);
        }
        free(panel->state);
        pt_image_sender_release(&panel->image.sender);
        pt_buffer_release(&panel->image_bytes);
    }
    free(layout->context.panels);
    free(layout->commands);
    *layout = (pt_layout){0};
}

static void set_area(pt_layout *layout, pt_area *area, pt_area value)
{
    layout->has_changed |= !pt_area_equal(*area, value);
    *area = value;
}

/* Returns what the bars leave of the screen. */
static pt_area place_bars(pt_layout *layout)
{
    pt_area available = {0, 0, layout->context.screen_columns, layout->screen_rows};
    for (int i = PANEL_COUNT - 1; i >= 0; i--) {
        pt_panel *panel = &layout->context.panels[i];
        if (panel->type->side == PT_PANEL_BOTTOM) {
            const int rows =
                panel->is_hidden ? 0 : pt_min(panel->type->size(panel, available), available.rows);
            panel->area = pt_area_cut(&available, PT_PANEL_BOTTOM, rows);
        }
    }
    return available;
}

/* Tiles the panels whose bits are set, and leaves the viewport's area in `area`. `areas` gets each panel's
 * area. */
static bool tile(const pt_layout *layout, unsigned chosen, pt_area *area, pt_area areas[PANEL_COUNT])
{
    pt_panel_tile tiles[PANEL_COUNT];
    int count = 0;
    for (int i = 0; i < PANEL_COUNT; i++) {
        const pt_panel *panel = &layout->context.panels[i];
        const pt_panel_type *type = panel->type;
        if (chosen >> i & 1) {
            const int columns = type->size ? type->size(panel, *area) : type->min_columns;
            if (type->size && columns == 0) {
                return false;
            }
            tiles[count++] =
                (pt_panel_tile){type->side, columns, type->min_columns ? type->min_columns : columns,
                                type->min_rows, .growth = panel->growth};
        }
    }
    const bool fits = pt_panel_tiles_arrange(tiles, count, layout->dock_side, area);
    for (int i = 0, next = 0; fits && i < PANEL_COUNT; i++) {
        areas[i] = chosen >> i & 1 ? tiles[next++].area : (pt_area){0};
    }
    return fits;
}

static bool fits(const pt_layout *layout, unsigned chosen, pt_area available)
{
    pt_area areas[PANEL_COUNT];
    return tile(layout, chosen, &available, areas);
}

/* The index of the open panel that was used last, among those whose bits are clear; -1 if there is none. */
static int last_used_panel(const pt_layout *layout, unsigned skipped)
{
    const pt_panel *panels = layout->context.panels;
    int last = -1;
    for (int i = 0; i < PANEL_COUNT; i++) {
        const bool counts =
            !(skipped >> i & 1) && !panels[i].is_hidden && panels[i].type->side != PT_PANEL_BOTTOM;
        last = counts && (last < 0 || panels[i].last_used > panels[last].last_used) ? i : last;
    }
    return last;
}

static void report_no_room(const pt_panel *panel)
{
    const pt_panel_context *context = panel->context;
    const char *advice = panel->type->no_room_advice;
    if (panel->gives_way) {
        const pt_key key = pt_bindings_key(*context->bindings, context->editor->tools.mode, "next panel");
        pt_message_show(context->runner->message, "No room for the %s as well; %s goes back to it",
                        pt_panel_title(panel), key == PT_KEY_NONE ? ":next panel" : pt_key_to_name(key).text);
    } else {
        pt_message_show(context->runner->message, "No room for the %s; %s", pt_panel_title(panel),
                        advice ? advice : "it needs a larger terminal");
    }
}

/* Returns the bits of the panels that get room. */
static unsigned choose_panels(pt_layout *layout, pt_area available)
{
    unsigned chosen = 0;
    unsigned tried = 0;
    for (int i = last_used_panel(layout, 0); i >= 0; i = last_used_panel(layout, tried)) {
        pt_panel *panel = &layout->context.panels[i];
        const bool had_room = !panel->lacks_room;
        tried |= 1U << i;
        panel->lacks_room = !fits(layout, chosen | 1U << i, available);
        panel->gives_way = panel->lacks_room && fits(layout, 1U << i, available);
        chosen |= panel->lacks_room ? 0 : 1U << i;
        if (panel->lacks_room && (had_room || pt_panel_has_focus(panel))) {
            report_no_room(panel);
        }
        if (panel->lacks_room && pt_panel_has_focus(panel)) {
            layout->context.focused = NULL;
        }
    }
    return chosen;
}

static void arrange(pt_layout *layout)
{
    pt_panel *focused = layout->context.focused;
    if (focused && focused->last_used != layout->context.use_count) {
        focused->last_used = ++layout->context.use_count;
    }
    /* A bar's size may depend on which panels have room. */
    const unsigned chosen = choose_panels(layout, place_bars(layout));
    pt_area viewport = place_bars(layout);
    pt_area areas[PANEL_COUNT] = {0};
    tile(layout, chosen, &viewport, areas);
    for (int i = 0; i < PANEL_COUNT; i++) {
        if (TYPES[i]->side != PT_PANEL_BOTTOM) {
            set_area(layout, &layout->context.panels[i].area, areas[i]);
        }
    }
    set_area(layout, &layout->viewport, viewport);
}

bool pt_layout_update(pt_layout *layout, int columns, int rows)
{
    layout->context.screen_columns = columns;
    layout->screen_rows = rows;
    arrange(layout);
    const bool has_changed = layout->has_changed;
    layout->has_changed = false;
    return has_changed;
}

/* The viewport grows as every panel shrinks. */
static void grow(pt_layout *layout, int steps)
{
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_panel *panel = &layout->context.panels[i];
        if (pt_panel_has_focus(panel)) {
            panel->growth += steps;
        } else if (!layout->context.focused && !pt_area_is_empty(panel->area)) {
            panel->growth -= steps;
        }
    }
}

/* Before the first update, as in the config, there is no screen to set a limit. */
bool pt_layout_resize(pt_layout *layout, int direction)
{
    if (layout->screen_rows == 0) {
        grow(layout, direction);
        return true;
    }
    arrange(layout);
    const pt_area *area = layout->context.focused ? &layout->context.focused->area : &layout->viewport;
    const pt_area before = *area;
    grow(layout, direction);
    arrange(layout);
    if (!pt_area_equal(before, *area)) {
        return true;
    }
    grow(layout, -direction);
    arrange(layout);
    return false;
}

void pt_layout_draw(pt_layout *layout, pt_buffer *images)
{
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_panel *panel = &layout->context.panels[i];
        panel->shows_image = false;
        if (!pt_area_is_empty(panel->area)) {
            panel->type->draw(panel);
        }
        if (!panel->shows_image) {
            pt_image_sender_forget(&panel->image.sender, images);
        }
        if (panel->image_bytes.size > 0) {
            pt_buffer_append(images, panel->image_bytes.bytes, panel->image_bytes.size);
        }
        pt_buffer_clear(&panel->image_bytes);
    }
}

void pt_layout_clear_images(pt_layout *layout)
{
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_image_sender_forget(&layout->context.panels[i].image.sender,
                               &layout->context.canvas->tty->output_queue);
    }
}

double pt_layout_sharpen_time(const pt_layout *layout)
{
    const pt_pacer *pacer = &layout->context.canvas->tty->pacer;
    double time = (double)INFINITY;
    for (int i = 0; i < PANEL_COUNT; i++) {
        time = fmin(time, pt_image_sender_sharpen_time(&layout->context.panels[i].image.sender, pacer));
    }
    return time;
}

bool pt_layout_press_key(pt_layout *layout, pt_key key)
{
    pt_panel *panel = layout->context.focused;
    if (!panel) {
        return false;
    }
    if (panel->type->key && panel->type->key(panel, key)) {
        return true;
    }
    layout->context.focused = key == PT_KEY_ESCAPE ? NULL : layout->context.focused;
    return key == PT_KEY_ESCAPE;
}

static bool send_mouse(pt_panel *panel, const pt_mouse *event, float x, float y)
{
    const pt_panel_mouse mouse = {event, x - (float)panel->area.column, y - (float)panel->area.row};
    return panel->type->mouse && panel->type->mouse(panel, mouse);
}

bool pt_layout_press_mouse(pt_layout *layout, const pt_mouse *event, float x, float y)
{
    layout->context.focused = NULL;
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_panel *panel = &layout->context.panels[i];
        if (pt_area_contains(panel->area, (int)x, (int)y)) {
            layout->dragging = send_mouse(panel, event, x, y) ? panel : layout->dragging;
            return true;
        }
    }
    return false;
}

bool pt_layout_drag_mouse(pt_layout *layout, const pt_mouse *event, float x, float y)
{
    if (layout->dragging) {
        send_mouse(layout->dragging, event, x, y);
    }
    return layout->dragging != NULL;
}
