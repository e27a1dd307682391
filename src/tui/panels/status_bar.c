/* The status bar: a row of the editor's state, over the message or the key hints. An open prompt replaces
 * both rows. */
#include <string.h>

#include "base/text.h"
#include "editor/mode.h"
#include "editor/natural/humanoid_posing.h"
#include "editor/seeking.h"
#include "editor/view/free_view.h"
#include "eval/action_scope.h"
#include "ik/pins.h"
#include "render/overlay/gizmos.h"
#include "tui/controls/formatting.h"
#include "tui/panels/key_hints.h"
#include "tui/panels/table.h"
#include "tui/screen/text_row.h"
#include "tui/screen/theme.h"

/* Counting the keys of a long capture sorts them all, which is too slow for each frame. */
typedef struct key_count_cache {
    const pt_curve *curves; /* owned */
    int count;
} key_count_cache;

/* Keeps the end of a long name, which tells more than a prefix such as "mixamorig:". */
static const char *shorten(const char *name, int columns)
{
    while (pt_screen_text_width(name, SIZE_MAX) > columns || pt_utf8_is_continuation(*name)) {
        name++;
    }
    return name;
}

static void add_target(pt_text_row *row, const pt_editor *editor, pt_vec3 target)
{
    const int decimals = pt_step_decimals(editor);
    const float position[] = {target.x, target.y, target.z};
    for (int axis = 0; axis < 3; axis++) {
        const bool latched = pt_selection_latched_axis(&editor->selection) == axis;
        const pt_cell_style letter = {pt_axis_colours[axis],
                                      latched ? (pt_rgba){0, 0, 0, 255} : PT_THEME_BAR_BACKGROUND, true,
                                      !latched};
        pt_text_row_add(row, 1, letter, " %c", "xyz"[axis]);
        pt_text_row_add(row, 1, PT_THEME_BAR, " %.*f", decimals,
                        pt_without_minus_zero(position[axis], decimals));
    }
}

static void add_miss(pt_text_row *row, const pt_editor *editor, const char *label, pt_ik_result miss)
{
    const int decimals = pt_step_decimals(editor) + 1;
    const bool rounds_to_zero = (double)miss.distance < pt_pow(10, -decimals) / 2 && miss.angle <= 0.01F;
    if (miss.reached || rounds_to_zero) {
        return;
    }
    pt_text_row_add(row, 0, PT_THEME_BAR_WARNING, "  %s %.*f", label, decimals, (double)miss.distance);
    if (miss.angle > 0.01F) {
        pt_text_row_add(row, 0, PT_THEME_BAR_WARNING, ", %.0f deg", pt_degrees((double)miss.angle));
    }
}

static void add_pin_miss(pt_text_row *row, const pt_editor *editor, const pt_skeleton *skeleton,
                         pt_ik_rig rig)
{
    const pt_pin_miss miss = pt_pins_worst_miss(skeleton, rig, editor->selection.joint);
    if (miss.joint != PT_NO_BONE) {
        char label[80];
        snprintf(label, sizeof label, "pin miss %s", shorten(skeleton->armature->bones[miss.joint].name, 14));
        add_miss(row, editor, label, miss.error);
    }
}

static void add_mode(pt_text_row *row, const pt_editor *editor)
{
    if (editor->tools.mode != PT_MODE_POSE) {
        pt_text_row_add(row, 0, PT_THEME_MODE, " %s ",
                        pt_text_choice_name(PT_MODE_NAMES, (int)editor->tools.mode).text);
    }
    if (editor->tools.mode == PT_MODE_OBJECT || pt_count(editor->document->objects) > 1) {
        const bool is_handle = editor->tools.mode == PT_MODE_OBJECT;
        pt_text_row_add(row, is_handle ? 0 : 3, is_handle ? PT_THEME_SELECTED : PT_THEME_BAR, " %s ",
                        shorten(pt_editor_object(editor)->name, 20));
    }
}

/* The active joint's pin and constraints, and the chain and solver that a drag would use. */
static void add_posing(pt_text_row *row, const pt_editor *editor, const pt_skeleton *skeleton,
                       const pt_ik_goal *goal)
{
    const pt_ik_rig rig = pt_evaluation_ik_rig(&editor->posed, editor->selection.object);
    const pt_joint_target *target = pt_ik_rig_target(rig, editor->selection.joint);
    add_pin_miss(row, editor, skeleton, rig);
    pt_text_row_add(
        row, 5, PT_THEME_BAR, "%s%s%s", target->pin.has_position ? "  pinned" : "",
        target->frozen ? "  frozen" : "",
        pt_active_constraint_count(editor->document,
                                   (pt_bone_handle){editor->selection.object, editor->selection.joint}) > 0
            ? "  constrained"
            : "");
    pt_text_row_add(row, 5, PT_THEME_BAR, "%s", rig.joints[editor->selection.joint].spring ? "  spring" : "");
    pt_text_row_add(row, 1, PT_THEME_BAR, "%s", pt_joints_have_human_limits(rig.joints) ? "  human" : "");
    pt_text_row_add(row, 1, PT_THEME_BAR, "%s", editor->tools.natural ? "  natural" : "");
    if (!pt_editor_moves_whole_body(editor, goal, editor->tools.solver)) {
        pt_text_row_add(row, 7, PT_THEME_BAR, "  chain %d", goal->chain);
    }
    if (editor->tools.solver != PT_SOLVER_AUTO) {
        pt_text_row_add(row, 4, PT_THEME_BAR, "  %s", pt_solver_name(editor->tools.solver));
    }
}

static void add_name(pt_text_row *row, const pt_editor *editor, int columns)
{
    int others = 0;
    for (int i = 0; i < pt_count(editor->selection.marks); i++) {
        others += editor->selection.marks[i] != editor->selection.joint;
    }
    pt_text_row_add(row, 0, PT_THEME_SELECTED, " %s ",
                    shorten(pt_editor_object(editor)->armature->bones[editor->selection.joint].name,
                            pt_clamp(columns / 3, 8, 40)));
    if (others > 0) {
        pt_text_row_add(row, 0, PT_THEME_SELECTED, "+%d ", others);
    }
    if (editor->tools.mode == PT_MODE_EDIT) {
        pt_text_row_add(row, 0, PT_THEME_BAR_WARNING, " %s",
                        pt_text_choice_name(PT_GRIP_NAMES, (int)editor->tools.grip).text);
    }
}

/* A body in the air is not off balance. */
static void add_body_marks(pt_text_row *row, pt_editor *editor, pt_body_marks_view view)
{
    pt_error ignored;
    pt_body_marks marks;
    if (pt_body_marks_find(&marks, view, editor, &editor->posed, &editor->posed.arena, &ignored) != PT_OK) {
        return;
    }
    if (marks.balance.corner_count > 0 && !marks.balance.is_supported) {
        pt_text_row_add(
            row, 1, PT_THEME_BAR_WARNING, "  off balance%s",
            editor->tools.natural && pt_ik_rig_pin_count(pt_editor_ik_rig(editor)) > 0 ? " (pins win)" : "");
    }
    if (marks.overlaps.count > 0) {
        pt_text_row_add(row, 3, PT_THEME_BAR_WARNING, "  overlap");
    }
}

static void add_handle(pt_text_row *row, pt_editor *editor, pt_body_marks_view view, int columns)
{
    pt_error ignored;
    if (!pt_editor_has_handle(editor) || pt_editor_evaluate_displayed(editor, &ignored) != PT_OK) {
        pt_text_row_add(row, 0, PT_THEME_SELECTED, " no joints ");
        pt_text_row_add(row, 1, PT_THEME_BAR, " :fit or :bone add gives it some");
        return;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_ik_goal goal = pt_editor_handle(editor, skeleton);
    if (editor->tools.mode != PT_MODE_OBJECT) {
        add_name(row, editor, columns);
    }
    add_target(row, editor, goal.target.position);
    if (editor->tools.mode == PT_MODE_POSE) {
        add_miss(row, editor, "miss", pt_ik_measure(skeleton, &goal));
    }
    add_body_marks(row, editor, view);
    pt_text_row_add(row, 2, PT_THEME_BAR, "  step %g", (double)editor->tools.step);
    if (editor->tools.mode == PT_MODE_WEIGHTS) {
        pt_text_row_add(row, 3, PT_THEME_BAR, "  radius %.2g", (double)editor->tools.brush.radius);
    }
    if (editor->tools.axes != PT_AXES_WORLD) {
        pt_text_row_add(row, 3, PT_THEME_BAR, "  %s", pt_axes_name(editor->tools.axes));
    }
    if (editor->tools.mode == PT_MODE_POSE) {
        add_posing(row, editor, skeleton, &goal);
    }
    if (editor->tools.mode != PT_MODE_OBJECT && editor->tools.symmetric) {
        pt_text_row_add(row, 0, PT_THEME_BAR_WARNING, "  both sides");
    }
}

static int count_keys(key_count_cache *cache, pt_editor *editor)
{
    const pt_action *action = pt_editor_action(editor);
    if (action && action->curves != cache->curves) {
        pt_block_release(cache->curves);
        *cache = (key_count_cache){pt_block_retain(action->curves), 0};
        pt_arena_reset(&editor->scratch);
        pt_action_key_times(action, &editor->scratch, &cache->count);
    }
    return action ? cache->count : 0;
}

static void add_time(pt_text_row *row, const pt_editor *editor, int keys, bool is_playing)
{
    const pt_action *action = pt_editor_action(editor);
    if (action) {
        const double frame = pt_frame_at(pt_editor_frame_grid(editor), (double)editor->time);
        pt_text_row_add(row, 2, PT_THEME_BAR, "  %.*ff", is_playing || frame == floor(frame) ? 0 : 1, frame);
    }
    pt_text_row_add(row, 0, PT_THEME_BAR, "  %s%.2f s", is_playing ? "> " : "", (double)editor->time);
    const int count = action && action->strips ? pt_count(action->strips) : keys;
    pt_text_row_add(row, 0, PT_THEME_BAR, "  %d %s%s%s", count, action && action->strips ? "strip" : "key",
                    count == 1 ? "" : "s", pt_object_has_edits(pt_editor_object(editor)) ? "*" : "");
    pt_text_row_add(row, 3, PT_THEME_BAR_WARNING, "%s", editor->tools.autokey ? "  auto" : "");
    if (action) {
        pt_text_row_add(row, 6, PT_THEME_BAR, "  %s", shorten(action->name, 24));
    }
}

static void add_walk(pt_text_row *row, const pt_steering *steering)
{
    const pt_walk_recorder *recorder = &steering->recorder;
    pt_text_row_add(row, 0, PT_THEME_MODE, " walk ");
    pt_text_row_add(row, 0, PT_THEME_BAR, " speed %.2f",
                    (double)(recorder->gait.path.wanted_speed / PT_WALK_SPEED));
    if (steering->is_recording) {
        pt_text_row_add(row, 0, PT_THEME_BAR_WARNING, "  recording %.1f s",
                        (double)pt_walk_recorder_frame_count(recorder) / PT_WALK_FPS);
    }
}

static void add_view(pt_text_row *row, const pt_editor *editor)
{
    if (pt_editor_view_is_free(editor)) {
        pt_text_row_add(row, 0, PT_THEME_BAR_HEADING, " free view ");
    } else if (pt_editor_view_is_camera(editor)) {
        pt_text_row_add(row, 0, PT_THEME_MODE,
                        editor->tools.view.mode == PT_VIEW_LOCKED ? " camera locked " : " camera ");
    }
}

static void add_state(pt_text_row *row, const pt_panel *panel, int columns)
{
    const pt_panel_context *context = panel->context;
    if (context->steering->on) {
        add_walk(row, context->steering);
        return;
    }
    add_view(row, context->editor);
    add_mode(row, context->editor);
    add_handle(row, context->editor, context->canvas->viewport->body_marks, columns);
    if (context->editor->tools.mode != PT_MODE_EDIT) {
        add_time(row, context->editor, count_keys(panel->state, context->editor), context->playback->playing);
    }
}

/* Breaks the message at a space, over both rows. */
static void draw_long_message(const pt_screen *screen, pt_area top, pt_area bottom, pt_cell_style style,
                              const pt_message *message)
{
    const char *space = memrchr(message->text, ' ', (size_t)top.columns);
    char first[sizeof message->text];
    snprintf(first, sizeof first, "%.*s", space ? (int)(space - message->text) : top.columns, message->text);
    pt_screen_fill(screen, top, PT_THEME_PLAIN);
    pt_screen_put_text(screen, top, style, first);
    pt_screen_put_text(screen, bottom, style, message->text + strlen(first) + (space != NULL));
}

static void draw_status(const pt_panel *panel)
{
    const pt_panel_context *context = panel->context;
    const pt_area area = panel->area;
    const pt_screen *screen = context->screen;
    const pt_message *message = context->message;
    const pt_cell_style style = message->is_error ? PT_THEME_ERROR : PT_THEME_PLAIN;
    const pt_area top = pt_area_row(area, 0);
    const pt_area bottom = {area.column, area.row + 1, area.columns, area.rows - 1};
    pt_screen_fill(screen, bottom, PT_THEME_PLAIN);
    if (pt_screen_text_width(message->text, SIZE_MAX) >= area.columns) {
        draw_long_message(screen, top, bottom, style, message);
        return;
    }
    pt_text_row row = {0};
    add_state(&row, panel, area.columns);
    pt_screen_fill(screen, top, PT_THEME_BAR);
    pt_text_row_draw(&row, screen, top);
    if (message->text[0]) {
        pt_screen_put_text(screen, bottom, style, message->text);
    } else {
        pt_key_hints_draw(context, bottom);
    }
}

static void draw(pt_panel *panel)
{
    const pt_panel_context *context = panel->context;
    if (context->prompt->open) {
        pt_prompt_draw(context->prompt, context->screen, panel->area);
    } else {
        pt_screen_move_cursor(0, -1);
        draw_status(panel);
    }
}

static int size(const pt_panel *panel, pt_area available)
{
    (void)panel;
    (void)available;
    return 2;
}

static void release(pt_panel *panel)
{
    const key_count_cache *cache = panel->state;
    pt_block_release(cache->curves);
}

const pt_panel_type pt_status_bar_panel = {
    .name = "status bar",
    .side = PT_PANEL_BOTTOM,
    .size = size,
    .state_size = sizeof(key_count_cache),
    .release = release,
    .draw = draw,
};
