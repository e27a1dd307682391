#include "commands/view/path_commands.h"

#include <string.h>

#include "commands/coordinate_arguments.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/view/motion_path.h"
#include "editor/view/path_dragging.h"
#include "io/common/json_write.h"

/* One changed key among dense keys would only make a spike. */
static const float DENSE_EASE = 0.3F;

static pt_status read_time_and_ease(const pt_call *call, pt_path_move *move)
{
    if (pt_call_check_handle(call) != PT_OK ||
        pt_call_seconds(call, pt_call_text(call, 0), &move->time) != PT_OK) {
        return call->error->status;
    }
    move->ease = pt_editor_path_is_dense_at(call->editor, move->time) ? DENSE_EASE : 0;
    if (pt_call_duration_option(call, "ease", &move->ease) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return move->ease <= PT_MAX_PATH_SECONDS
               ? PT_OK
               : pt_call_fail(call, "ease can be %d seconds at most", PT_MAX_PATH_SECONDS);
}

static pt_status move_key(const pt_call *call)
{
    pt_path_move move = {0};
    if (read_time_and_ease(call, &move) != PT_OK || pt_call_vec3(call, 1, &move.vector) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_move_path_point(call->editor, &move, call->error);
}

static pt_status nudge_key(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_path_move move = {.is_offset = true};
    double distance = 0;
    if (read_time_and_ease(call, &move) != PT_OK || pt_editor_evaluate(editor, call->error) != PT_OK ||
        pt_call_direction(call, pt_call_text(call, 1), pt_editor_skeleton(editor), editor->selection.joint,
                          &move.vector) != PT_OK ||
        pt_call_amount(call, pt_call_text(call, 2), editor->tools.step, &distance) != PT_OK) {
        return call->error->status;
    }
    move.vector = pt_vec3_scale(move.vector, (float)distance);
    return pt_editor_move_path_point(editor, &move, call->error);
}

static pt_status read_window(const pt_call *call, pt_path_window *window)
{
    const char *word = pt_call_text(call, 0);
    const bool is_longer = strcmp(word, "longer") == 0;
    *window = (pt_path_window){0, 0};
    if (call->count == 1 && strcmp(word, "auto") == 0) {
        return PT_OK;
    }
    if (call->count == 1 && (is_longer || strcmp(word, "shorter") == 0)) {
        const pt_path_window now = pt_editor_path_window(call->editor);
        const float longest = pt_maxf(now.before, now.after);
        const float factor =
            pt_clampf(longest * (is_longer ? 2 : 0.5F), 0.0625F, PT_MAX_PATH_SECONDS) / longest;
        *window = (pt_path_window){now.before * factor, now.after * factor};
        return PT_OK;
    }
    if (pt_call_duration(call, word, &window->before) != PT_OK ||
        pt_call_duration(call, pt_call_text_or(call, 1, word), &window->after) != PT_OK) {
        return call->error->status;
    }
    const float longest = pt_maxf(window->before, window->after);
    if (longest < 0.001F || longest > PT_MAX_PATH_SECONDS) {
        return pt_call_fail(call, "the path's window must be from 0.001 to %d seconds", PT_MAX_PATH_SECONDS);
    }
    return PT_OK;
}

static pt_status set_window(const pt_call *call)
{
    pt_path_window window;
    if (read_window(call, &window) != PT_OK) {
        return call->error->status;
    }
    call->editor->tools.path_window = window;
    window = pt_editor_path_window(call->editor);
    pt_report(&call->editor->hooks.notices, "The path shows %.3g s before the playhead, and %.3g s after it",
              (double)window.before, (double)window.after);
    return PT_OK;
}

static pt_status print_path(const pt_call *call)
{
    pt_motion_path path = {0};
    pt_buffer json = {0};
    const pt_status status = pt_motion_path_update(&path, call->editor, call->error);
    pt_buffer_append_text(&json, "{\"points\":[");
    const char *separator = "";
    for (int i = 0; i < path.count; i++) {
        const pt_path_point *point = &path.points[i];
        if (point->is_frame || point->is_key) {
            pt_buffer_printf(&json, "%s{\"time\":%.7g,\"key\":%s,\"position\":", separator,
                             (double)point->time, point->is_key ? "true" : "false");
            pt_json_write_vec3(&json, point->position);
            pt_buffer_append_text(&json, "}");
            separator = ",";
        }
    }
    pt_buffer_append_text(&json, "]}\n");
    pt_motion_path_release(&path);
    if (status != PT_OK) {
        pt_buffer_release(&json);
        return status;
    }
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_path_commands[] = {
    {"path move", "TIME X Y Z [ease=SECONDS]",
     "Bring the active joint or object to a point at another time, and key it there. The playhead stays. "
     "ease= "
     "spreads the change; it is 0.3 where every frame has a key.",
     move_key},
    {"path nudge", "TIME x|y|z DISTANCE [ease=SECONDS]", "As `path move`, by a distance along an axis.",
     nudge_key},
    {"path window", "BEFORE|longer|shorter|auto [AFTER]",
     "Set how many seconds the motion path shows on each side of the playhead.", set_window},
    {"print path", "", "Print the motion path's frames and keys as JSON.", print_path},
    {0},
};
