/* The solvers side by side. */
#include <string.h>

#include "base/text.h"
#include "editor/editor.h"
#include "ik/solver_comparison.h"
#include "output/frame_writer.h"
#include "render/log_plot.h"

enum { MOST_TARGETS = 10000 };

typedef struct comparison {
    pt_ik_goal goal;
    int target_count;
    const char *plot; /* NULL, "text", or a PNG's path */
} comparison;

static bool read_comparison(const pt_call *call, comparison *asked)
{
    const pt_object *object = pt_editor_object(call->editor);
    pt_ik_goal *goal = &asked->goal;
    int has_rotation = 0;
    if (!(call->count ? pt_call_joint(call, pt_call_text(call, 0), &goal->joint)
                      : pt_call_active_joint(call, &goal->joint)) ||
        !pt_call_choice_option(call, "match", "position|both", &has_rotation) ||
        !pt_call_chain(call, pt_call_option(call, "chain", "body"), goal->joint, &goal->chain)) {
        return false;
    }
    goal->target.has_rotation = has_rotation;
    asked->plot = pt_call_option(call, "plot", NULL);
    if (!pt_call_count(call, pt_call_option(call, "targets", "200"), "targets", MOST_TARGETS,
                       &asked->target_count)) {
        return false;
    }
    if (asked->plot && strcmp(asked->plot, "text") != 0 && !pt_text_ends_with(asked->plot, ".png")) {
        return pt_call_fail(call, "plot must be text, or a name that ends in .png");
    }
    if (goal->chain == 0) {
        return pt_call_fail(call, "\"%s\" has no chain to solve", object->armature->bones[goal->joint].name);
    }
    return true;
}

static void write_table(const pt_editor *editor, const comparison *asked, const pt_solver_score *scores,
                        pt_buffer *text)
{
    pt_buffer_printf(text, "%d targets for %s, with a chain of %d\n", asked->target_count,
                     pt_editor_object(editor)->armature->bones[asked->goal.joint].name, asked->goal.chain);
    pt_buffer_printf(text, "  %-10s %8s %11s %13s\n", "solver", "success", "iterations", "microseconds");
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        const pt_solver_score *score = &scores[solver];
        pt_buffer_printf(text, "  %-10s %7.1f%% %11.1f %13.1f\n", pt_solver_name(solver),
                         100 * score->success, score->iterations, 1e6 * score->seconds);
    }
}

static pt_status write_png(const pt_plot *plot, const pt_editor *editor, const char *path, pt_error *error)
{
    const pt_destination destination = pt_editor_destination(editor, path, PT_OUTPUT_PNG);
    pt_picture picture = {0};
    pt_status status = pt_plot_draw(plot, editor->settings.width, editor->settings.height, &picture, error);
    if (status == PT_OK) {
        status = pt_frames_write_png(&picture, PT_PNG_STILL, NULL, &destination, error);
    }
    pt_picture_release(&picture);
    return status;
}

static pt_status report(const pt_call *call, const comparison *asked, const pt_solver_score *scores)
{
    pt_plot_curve curves[PT_SOLVER_COUNT];
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        curves[solver] = (pt_plot_curve){pt_solver_name(solver), scores[solver].errors};
    }
    const pt_plot plot = {
        .x_title = "iterations",
        .y_title = "error in chain lengths",
        .value_count = PT_TRACE_LENGTH,
        .lowest_power = -5,
        .curve_count = PT_SOLVER_COUNT,
        .curves = curves,
    };
    const bool in_text = asked->plot && strcmp(asked->plot, "text") == 0;
    if (asked->plot && !in_text && write_png(&plot, call->editor, asked->plot, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_buffer text = {0};
    write_table(call->editor, asked, scores, &text);
    if (in_text) {
        pt_buffer_append_text(&text, "\n");
        pt_plot_write_text(&plot, &text);
    }
    return pt_editor_print(call->editor, &text, call->error);
}

static pt_status compare(const pt_call *call)
{
    comparison asked = {0};
    pt_skeleton *skeleton = pt_editor_skeleton(call->editor, call->error);
    if (!skeleton || !read_comparison(call, &asked)) {
        return call->error->status;
    }
    pt_solver_score scores[PT_SOLVER_COUNT];
    if (!pt_ik_compare(skeleton, pt_editor_object(call->editor)->pose, &asked.goal, asked.target_count,
                       scores)) {
        return pt_fail_memory(call->error);
    }
    return report(call, &asked, scores);
}

const pt_command pt_compare_commands[] = {
    {"compare", "[JOINT] [targets=N] [chain=CHAIN] [match=position|both] [plot=text|FILE]",
     "Run every solver on the same targets, by default 200 for the body's chain, and print how each did. It "
     "can plot the error as text or in x.png.",
     compare},
    {0},
};
