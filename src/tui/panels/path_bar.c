/* The bar that has the focus while the keyboard drags the keys of the motion path. */
#include <string.h>

#include "editor/seeking.h"
#include "tui/controls/formatting.h"
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

static pt_viewport *viewport_of(const pt_panel *panel)
{
    return panel->context->canvas->viewport;
}

/* The index of the selected key in the path as it is now, or -1. Keys may arrive faster than pictures are
 * drawn. */
static int selected_key(const pt_panel *panel)
{
    pt_viewport *viewport = viewport_of(panel);
    pt_error ignored;
    if (pt_motion_path_update(&viewport->path, panel->context->editor, &ignored) != PT_OK) {
        return -1;
    }
    return pt_motion_path_nearest_key(&viewport->path, viewport->selected_key_time);
}

static int size(const pt_panel *panel, pt_area available)
{
    (void)available;
    return pt_panel_has_focus(panel) ? 1 : 0;
}

static void draw(pt_panel *panel)
{
    const pt_panel_context *context = panel->context;
    const int key = selected_key(panel);
    char text[160] = " No key of the path is near the playhead";
    if (key >= 0) {
        const pt_path_point *point = &viewport_of(panel)->path.points[key];
        const int decimals = pt_step_decimals(context->editor);
        snprintf(text, sizeof text, " Key at %.2f s, frame %.6g   x %.*f y %.*f z %.*f", (double)point->time,
                 round(10 * pt_frame_at(pt_editor_frame_grid(context->editor), (double)point->time)) / 10,
                 decimals, pt_without_minus_zero(point->position.x, decimals), decimals,
                 pt_without_minus_zero(point->position.y, decimals), decimals,
                 pt_without_minus_zero(point->position.z, decimals));
    }
    pt_screen_fill(context->screen, panel->area, PT_THEME_BAR);
    const pt_area rest = pt_screen_put_text(context->screen, panel->area, PT_THEME_MODE, " path ");
    pt_screen_put_text(context->screen, rest, PT_THEME_BAR, text);
}

static void select_neighbour(const pt_panel *panel, int key, int direction)
{
    pt_viewport *viewport = viewport_of(panel);
    const pt_motion_path *path = &viewport->path;
    pt_command_runner *runner = panel->context->runner;
    pt_runner_release_key(runner);
    for (int i = key + direction; i >= 0 && i < path->count; i += direction) {
        if (path->points[i].is_key) {
            viewport->selected_key_time = path->points[i].time;
            runner->dirty->picture = true;
            return;
        }
    }
    pt_message_show(runner->message, "The path shows no %s key; ) makes it longer",
                    direction > 0 ? "later" : "earlier");
}

static bool press_for_key(const pt_panel *panel, pt_key key, int selected)
{
    static const char NUDGES[] = "qweQWE";
    pt_viewport *viewport = viewport_of(panel);
    const char *nudge = key > 0 && key < 0x80 ? strchr(NUDGES, key) : NULL;
    const double time = (double)viewport->path.points[selected].time;
    char line[64];
    if (nudge) {
        viewport->selected_key_time = (float)time;
        snprintf(line, sizeof line, "path nudge %.9g %c %sstep", time, "xyz"[(nudge - NUDGES) % 3],
                 nudge - NUDGES < 3 ? "" : "-");
        pt_runner_run_for_key(panel->context->runner, key, line);
    } else if (key == PT_KEY_ENTER) {
        snprintf(line, sizeof line, "time %.9g", time);
        pt_runner_run(panel->context->runner, line);
    } else if (key == '<' || key == '>') {
        select_neighbour(panel, selected, key == '<' ? -1 : 1);
    } else {
        return false;
    }
    return true;
}

/* With no key to move, the letters that would move one must not pose the joint instead. */
static bool press_key(pt_panel *panel, pt_key key)
{
    if (key == '(' || key == ')') {
        pt_runner_run(panel->context->runner, key == '(' ? "path window shorter" : "path window longer");
        return true;
    }
    const int selected = selected_key(panel);
    if (selected < 0) {
        return key > 0 && key < 0x80 && strchr("qweQWE", key);
    }
    return press_for_key(panel, key, selected);
}

/* The selection starts on the key nearest to the playhead. */
static pt_status edit_path(const pt_call *call)
{
    pt_panel *panel = call->context;
    pt_viewport *viewport = viewport_of(panel);
    if (pt_panel_has_focus(panel)) {
        panel->context->focused = NULL;
        return PT_OK;
    }
    viewport->selected_key_time = call->editor->time;
    const int key = selected_key(panel);
    if (viewport->path.count == 0) {
        return pt_call_fail(call, "there is no path, since nothing is animated here; `key` starts an action");
    }
    viewport->selected_key_time = key >= 0 ? viewport->path.points[key].time : call->editor->time;
    viewport->shows_path = true;
    pt_panel_take_focus(panel);
    return PT_OK;
}

static const pt_command COMMANDS[] = {
    {"path edit", "", "Drag the keys of the motion path with the keyboard, while the playhead stays.",
     edit_path},
    {0},
};

static const pt_panel_key KEYS[] = {
    {"q w e", "move", "Move the selected key along X, Y or Z. Capitals move it back."},
    {"< >", "key", "Select the previous or the next key."},
    {"( )", "length", "Make the path shorter or longer."},
    {"Enter", "go there", "Move the playhead to the selected key."},
    {0},
};

static const pt_key COUNTED_KEYS[] = {'q', 'w', 'e', 'Q', 'W', 'E', '<', '>', '(', ')', PT_KEY_NONE};

const pt_panel_type pt_path_bar_panel = {
    .name = "path bar",
    .side = PT_PANEL_BOTTOM,
    .size = size,
    .draw = draw,
    .key = press_key,
    .commands = COMMANDS,
    .help_section = PT_PANEL_HELP_PLAYBACK,
    .keys = KEYS,
    .counted_keys = COUNTED_KEYS,
};
