#include "tui/panels/layout_commands.h"

/* A panel that is open but has given way to another is brought back, and not closed. */
static pt_status toggle_panel(const pt_call *call)
{
    pt_panel *panel = call->context;
    const bool gave_way = !panel->is_hidden && panel->gives_way;
    const bool opens = panel->is_hidden || gave_way;
    panel->is_hidden = !opens;
    panel->lacks_room = false;
    panel->gives_way = false;
    panel->last_used = ++panel->context->use_count;
    if (opens && panel->type->toggle_moves_focus) {
        pt_panel_take_focus(panel);
    } else if (pt_panel_has_focus(panel) || gave_way) {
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

static void make_commands(const pt_panel_type *type, pt_panel_commands *commands)
{
    int count = 0;
    if (type->toggle_summary) {
        snprintf(commands->toggle_name, sizeof commands->toggle_name, "toggle %s", type->name);
        commands->list[count++] = (pt_command){commands->toggle_name, "", type->toggle_summary, toggle_panel};
    }
    if (type->focus_command) {
        commands->list[count] = (pt_command){type->focus_command, "", type->focus_summary, toggle_focus};
    }
}

static pt_status next_panel(const pt_call *call)
{
    pt_layout *layout = call->context;
    pt_panel_context *context = &layout->context;
    const int first = context->focused ? (int)(context->focused - context->panels) + 1 : 0;
    context->focused = NULL;
    for (int i = first; i < context->panel_count && !context->focused; i++) {
        pt_panel *panel = &context->panels[i];
        const bool takes_keys = panel->type->key && panel->type->side != PT_PANEL_BOTTOM;
        context->focused = takes_keys && !panel->is_hidden ? panel : NULL;
    }
    if (first == 0 && !context->focused) {
        return pt_call_fail(call, "no panel is open");
    }
    return PT_OK;
}

static pt_status resize_panel(const pt_call *call)
{
    pt_layout *layout = call->context;
    int is_smaller = 0;
    if (pt_call_choice_argument(call, 0, "larger|smaller", &is_smaller) != PT_OK) {
        return call->error->status;
    }
    if (!pt_layout_resize(layout, is_smaller ? -1 : 1)) {
        const pt_panel *panel = layout->context.focused;
        pt_report(&call->editor->hooks.notices, "The %s cannot be %s",
                  panel ? pt_panel_title(panel) : "viewport", pt_call_text(call, 0));
    }
    return PT_OK;
}

static pt_status choose_dock_side(const pt_call *call)
{
    pt_layout *layout = call->context;
    int choice = 0;
    if (pt_call_choice_argument(call, 0, PT_DOCK_SIDE_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    layout->dock_side = (pt_dock_side)choice;
    for (int i = 0; i < layout->context.panel_count; i++) {
        layout->context.panels[i].growth = 0;
    }
    return PT_OK;
}

static const pt_command LAYOUT_COMMANDS[] = {
    {"next panel", "", "Move the keyboard focus to the next open panel, and then back to the viewport.",
     next_panel},
    {"panel", "larger|smaller", "Resize the focused panel, or else the viewport.", resize_panel},
    {"layout", PT_DOCK_SIDE_NAMES,
     "Put the dope sheet and the curves beside the viewport or below it, and reset the panels' sizes.",
     choose_dock_side},
    {0},
};

void pt_layout_register_commands(pt_layout *layout, pt_command_table *table, pt_panel_help_section section)
{
    for (int i = 0; i < layout->context.panel_count; i++) {
        pt_panel *panel = &layout->context.panels[i];
        if (panel->type->help_section != section) {
            continue;
        }
        pt_panel_commands *made = &layout->commands[i];
        make_commands(panel->type, made);
        if (panel->type->commands) {
            pt_command_table_add(table, (pt_command_group){NULL, panel->type->commands, panel});
        }
        if (made->list[0].name) {
            pt_command_table_add(table, (pt_command_group){NULL, made->list, panel});
        }
    }
    if (section == PT_PANEL_HELP_VIEW) {
        pt_command_table_add(table, (pt_command_group){NULL, LAYOUT_COMMANDS, layout});
    }
}
