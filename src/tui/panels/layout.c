#include "tui/panels/layout.h"

#include <stdlib.h>
#include <string.h>

#include "tui/panels/table.h"

#define PANEL_ADDRESS(type) &(type),
static const pt_panel_type *const TYPES[] = {PT_PANEL_TABLE(PANEL_ADDRESS)};

enum { PANEL_COUNT = PT_COUNT_OF(TYPES), MIN_VIEWPORT_COLUMNS = 36 };

/* A panel, and the commands that are made from its type. */
typedef struct pt_layout_slot {
    pt_panel panel;
    char toggle_name[48];
    pt_command commands[3]; /* toggle, focus, and the zeroed entry that ends them */
} pt_layout_slot;

static pt_status toggle_panel(const pt_call *call)
{
    pt_panel *panel = call->context;
    panel->is_hidden = !panel->is_hidden;
    if (panel->type->toggle_moves_focus) {
        panel->context->focused = panel->is_hidden ? NULL : panel;
    } else if (pt_panel_has_focus(panel)) {
        panel->context->focused = NULL;
    }
    return PT_OK;
}

static pt_status toggle_focus(const pt_call *call)
{
    pt_panel *panel = call->context;
    panel->is_hidden = false;
    panel->context->focused = pt_panel_has_focus(panel) ? NULL : panel;
    return PT_OK;
}

static void make_commands(pt_layout_slot *slot)
{
    const pt_panel_type *type = slot->panel.type;
    pt_command *next = slot->commands;
    if (type->toggle_summary) {
        snprintf(slot->toggle_name, sizeof slot->toggle_name, "toggle %s", type->name);
        *next++ = (pt_command){slot->toggle_name, "", type->toggle_summary, toggle_panel};
    }
    if (type->focus_command) {
        *next = (pt_command){type->focus_command, "", type->focus_summary, toggle_focus};
    }
}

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
    *layout = (pt_layout){.context = *context, .slots = calloc(PANEL_COUNT, sizeof *layout->slots)};
    if (!layout->slots) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_layout_slot *slot = &layout->slots[i];
        slot->panel =
            (pt_panel){.type = TYPES[i], .context = &layout->context, .is_hidden = TYPES[i]->starts_hidden};
        make_commands(slot);
        if (create_state(&slot->panel, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

void pt_layout_release(pt_layout *layout)
{
    for (int i = 0; layout->slots && i < PANEL_COUNT; i++) {
        free(layout->slots[i].panel.state);
    }
    free(layout->slots);
    *layout = (pt_layout){0};
}

void pt_layout_register_commands(pt_layout *layout, pt_command_table *table, pt_panel_help_section section)
{
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_layout_slot *slot = &layout->slots[i];
        const pt_command *const lists[] = {TYPES[i]->commands, slot->commands};
        for (int k = 0; TYPES[i]->help_section == section && k < PT_COUNT_OF(lists); k++) {
            if (lists[k] && lists[k]->name) {
                pt_command_table_add(table, (pt_command_group){NULL, lists[k], &slot->panel});
            }
        }
    }
}

/* A panel at the left or right collapses if it would leave the viewport too narrow. */
static int granted_size(const pt_panel *panel, pt_area available)
{
    const int wanted = panel->is_hidden ? 0 : panel->type->size(panel, available);
    if (panel->type->side == PT_PANEL_BOTTOM) {
        return pt_min(wanted, available.rows);
    }
    return available.columns - wanted >= MIN_VIEWPORT_COLUMNS ? wanted : 0;
}

/* Returns the strip that is cut from one side of the area. */
static pt_area cut_strip(pt_area *area, pt_panel_side side, int size)
{
    if (side == PT_PANEL_BOTTOM) {
        area->rows -= size;
        return (pt_area){area->column, area->row + area->rows, area->columns, size};
    }
    const int column = side == PT_PANEL_LEFT ? area->column : area->column + area->columns - size;
    area->column += side == PT_PANEL_LEFT ? size : 0;
    area->columns -= size;
    return (pt_area){column, area->row, size, area->rows};
}

static void report_no_room(const pt_panel *panel)
{
    const char *advice = panel->type->no_room_advice;
    pt_message_show(panel->context->runner->message, "No room for the %s%s%s", panel->type->name,
                    advice ? "; " : "", advice ? advice : "");
}

bool pt_layout_update(pt_layout *layout, int columns, int rows)
{
    pt_area available = {0, 0, columns, rows};
    layout->context.screen_columns = columns;
    for (int i = PANEL_COUNT - 1; i >= 0; i--) {
        pt_panel *panel = &layout->slots[i].panel;
        const int size = granted_size(panel, available);
        panel->area = cut_strip(&available, panel->type->side, size);
        if (size == 0 && pt_panel_has_focus(panel)) {
            report_no_room(panel);
            layout->context.focused = NULL;
        }
    }
    const bool has_changed = memcmp(&available, &layout->viewport, sizeof available) != 0;
    layout->viewport = available;
    return has_changed;
}

void pt_layout_draw(pt_layout *layout)
{
    for (int i = 0; i < PANEL_COUNT; i++) {
        pt_panel *panel = &layout->slots[i].panel;
        if (panel->area.columns > 0 && panel->area.rows > 0) {
            panel->type->draw(panel);
        }
    }
}

bool pt_layout_press_key(pt_layout *layout, pt_key key)
{
    pt_panel *panel = layout->context.focused;
    if (panel && key == PT_KEY_ESCAPE) {
        layout->context.focused = NULL;
        return true;
    }
    return panel && panel->type->key && panel->type->key(panel, key);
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
        pt_panel *panel = &layout->slots[i].panel;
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
