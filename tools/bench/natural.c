/* The time of one nudge with natural posing, from the command's text to the stored pose and its undo step. */
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "commands/run.h"
#include "os/clock.h"

enum { NUDGES = 60, ROUNDS = 7, LINE_SIZE = 96 };

typedef struct drag {
    const char *label, *set_up;
    pt_vec3 travel; /* in the character's default steps */
} drag;

static const drag DRAGS[] = {
    {"A hand to the floor", "select @RightHand", {20, -66, 18}},
    {"A hand out of reach", "select @RightHand", {20, 0, 70}},
    {"A hand through the trunk", "select @RightHand", {45, -10, 2}},
    {"The hips to a kneel", "select @Hips", {0, -25, 18}},
    {"A foot to a high kick", "select @LeftFoot", {0, 45, 40}},
    {"The head, with pinned hands", "pin @LeftHand\npin @RightHand\nselect @Head", {0, -12, 12}},
    {"A hand to the floor, on a chair", "object add chair\nsit\nselect @RightHand", {-10, -30, 8}},
};

static pt_status time_round(const pt_document *document, const drag *own, int round, double times[][ROUNDS],
                            pt_error *error)
{
    pt_editor editor;
    pt_status status = pt_editor_init(&editor, document, NULL, NULL, error);
    editor.tools.natural = true;
    if (status == PT_OK) {
        status = pt_command_run_script(&pt_builtin_commands, &editor, "set-up", own->set_up,
                                       strlen(own->set_up), error);
    }
    /* The poser fits the objects' shapes for its first picture, before any nudge. */
    status = status == PT_OK ? pt_command_run(&pt_builtin_commands, &editor, "print balance", error) : status;
    const pt_vec3 step = pt_vec3_scale(own->travel, editor.tools.default_step / NUDGES);
    char line[LINE_SIZE];
    (void)snprintf(line, sizeof line, "slide %.9g %.9g %.9g", (double)step.x, (double)step.y, (double)step.z);
    for (int i = 0; status == PT_OK && i < NUDGES; i++) {
        const double start = pt_clock_now();
        status = pt_command_run(&pt_builtin_commands, &editor, line, error);
        times[i][round] = pt_clock_now() - start;
    }
    pt_editor_release(&editor);
    return status;
}

static pt_status print_row(const pt_document *document, const drag *own, pt_error *error)
{
    double rounds[NUDGES][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        if (time_round(document, own, round, rounds, error) != PT_OK) {
            return error->status;
        }
    }
    double times[NUDGES];
    for (int i = 0; i < NUDGES; i++) {
        times[i] = bench_median(rounds[i], ROUNDS);
    }
    const double median = bench_median(times, NUDGES);
    printf("| %s | %.2f | %.2f |\n", own->label, 1000 * median, 1000 * times[NUDGES - 1]);
    return PT_OK;
}

pt_status bench_natural(const bench_request *request, pt_error *error)
{
    const pt_document *document = NULL;
    pt_status status = bench_open(request->model, &document, error);
    printf("| Drag | Median nudge, ms | Slowest nudge, ms |\n|---|---|---|\n");
    for (int i = 0; status == PT_OK && i < PT_COUNT_OF(DRAGS); i++) {
        status = strstr(DRAGS[i].label, request->rows) ? print_row(document, &DRAGS[i], error) : PT_OK;
    }
    pt_block_release(document);
    return status;
}
