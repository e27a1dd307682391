/* The time that each clean-up takes, and what it achieves: on a generated capture at two lengths, and on the
 * model's first action if that is long enough. */
#include <stdio.h>
#include <time.h>

#include "anim/frame_rate.h"
#include "bench.h"
#include "commands/run.h"
#include "ops/rest_measurements.h"
#include "support/capture.h"

enum { ROUNDS = 3, LABEL_SIZE = 128 };

/* The metres that a character with no unit is taken to be tall, and the metres a second below which a foot
 * stands. */
static const float PERSON = 1.8F;
static const float STANDING_SPEED = 0.15F;

/* A capture before and after a command. */
typedef struct outcome {
    const pt_document *documents[2];
    motion_trace traces[2];
    float metre; /* in world units */
} outcome;

static void print_loop(const outcome *result)
{
    printf("keeps %.1f s; seam %.2f times as rough as around it, from %.0f",
           (double)pt_document_end(result->documents[1]), trace_seam_roughness(&result->traces[1]),
           trace_seam_roughness(&result->traces[0]));
}

static void print_smooth(const outcome *result)
{
    printf("jerk %.0f%% lower", 100 - 100 * trace_jerk(&result->traces[1]) / trace_jerk(&result->traces[0]));
}

static void print_reduce(const outcome *result)
{
    int keys[2] = {0, 0};
    int times[2] = {0, 0};
    pt_arena arena = {0};
    for (int side = 0; side < 2; side++) {
        const pt_action *action = pt_document_action_of(result->documents[side], 0);
        pt_action_key_times(action, &arena, &times[side]);
        for (int i = 0; i < pt_count(action->curves); i++) {
            keys[side] += pt_count(action->curves[i].times);
        }
    }
    pt_arena_release(&arena);
    const float error =
        trace_distance(&result->traces[0], &result->traces[1], 0, result->traces[0].frame_count - 1);
    printf("keeps %.1f%% of the keys and %.0f%% of the key times; error %.2f cm", 100.0 * keys[1] / keys[0],
           100.0 * times[1] / times[0], 100 * (double)(error / result->metre));
}

static void print_feet(const outcome *result)
{
    const motion_trace *traces = result->traces;
    const double before = trace_slide(&traces[0], &traces[0], 0, STANDING_SPEED * result->metre);
    const double after = trace_slide(&traces[1], &traces[0], 0, STANDING_SPEED * result->metre);
    printf("slide %.0f%% lower, from %.0f cm", 100 - 100 * after / before,
           100 * before / (double)result->metre);
}

typedef struct clean_up {
    const char *line;
    void (*print_quality)(const outcome *result);
} clean_up;

static const clean_up CLEAN_UPS[] = {{"clean loop", print_loop},
                                     {"clean smooth", print_smooth},
                                     {"clean reduce", print_reduce},
                                     {"clean feet", print_feet}};

/* Gives the median processor time, and a reference to the cleaned document. */
static pt_status time_command(const pt_document *document, const char *line, double *seconds,
                              const pt_document **cleaned, pt_error *error)
{
    double times[ROUNDS] = {0};
    pt_status status = PT_OK;
    for (int round = 0; status == PT_OK && round < ROUNDS; round++) {
        pt_editor editor;
        status = pt_editor_init(&editor, document, NULL, NULL, error);
        const clock_t start = clock();
        status = status == PT_OK ? pt_command_run(&pt_builtin_commands, &editor, line, error) : status;
        times[round] = (double)(clock() - start) / CLOCKS_PER_SEC;
        pt_block_release(*cleaned);
        *cleaned = pt_block_retain(editor.document);
        pt_editor_release(&editor);
    }
    *seconds = bench_median(times, ROUNDS);
    return status;
}

static pt_status print_row(const char *label, const pt_document *document, const clean_up *command,
                           pt_error *error)
{
    outcome result = {.documents = {document, NULL}};
    const double fps = pt_action_frame_rate(document->actions, pt_document_action_of(document, 0));
    double seconds = 0;
    float height = 0;
    pt_status status = time_command(document, command->line, &seconds, &result.documents[1], error);
    status = status == PT_OK ? pt_object_height(document, 0, &height, error) : status;
    for (int side = 0; status == PT_OK && side < 2; side++) {
        status = trace_record(&result.traces[side], result.documents[side], fps, error);
    }
    if (status == PT_OK) {
        result.metre = document->unit > 0 ? 1 / document->unit : height / PERSON;
        printf("| %s | %.0f | %.0f | ", label, 1000 * seconds,
               60000 * seconds / (double)pt_document_end(document));
        command->print_quality(&result);
        printf(" |\n");
    }
    trace_release(&result.traces[0]);
    trace_release(&result.traces[1]);
    pt_block_release(result.documents[1]);
    return status;
}

static pt_status print_rows(const bench_request *request, const char *name, const pt_document *document,
                            pt_error *error)
{
    const pt_action *action = pt_document_action_of(document, 0);
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < PT_COUNT_OF(CLEAN_UPS); i++) {
        char label[LABEL_SIZE];
        (void)snprintf(label, sizeof label, "%s, %.0f s, %d curves | `%s`", name,
                       (double)pt_document_end(document), pt_count(action->curves), CLEAN_UPS[i].line);
        status = strstr(label, request->rows) ? print_row(label, document, &CLEAN_UPS[i], error) : PT_OK;
    }
    return status;
}

static pt_status print_generated(const bench_request *request, const char *name, const capture_style *style,
                                 pt_error *error)
{
    const pt_document *mannequin = NULL;
    pt_editor editor = {0};
    pt_status status = bench_open(PT_MANNEQUIN, &mannequin, error);
    status = status == PT_OK ? pt_editor_init(&editor, mannequin, NULL, NULL, error) : status;
    status = status == PT_OK ? capture_walk(&editor, style, error) : status;
    status = status == PT_OK ? print_rows(request, name, editor.document, error) : status;
    pt_editor_release(&editor);
    pt_block_release(mannequin);
    return status;
}

static bool is_capture(const pt_document *document)
{
    const pt_action *action = pt_document_action_of(document, 0);
    return action && pt_document_end(document) > 3 && pt_action_frame_rate(document->actions, action) > 0;
}

pt_status bench_clean(const bench_request *request, pt_error *error)
{
    const capture_style minute = {.seconds = 60, .fps = 120, .noise = 0.05F, .sway = 3, .slip = 0.04F};
    capture_style noisy = minute;
    capture_style longer = minute;
    noisy.noise = 0.3F;
    longer.seconds = 300;
    printf("| Capture | Command | ms | ms for a minute | Result |\n|---|---|---|---|---|\n");
    if (print_generated(request, "Walk", &minute, error) != PT_OK ||
        print_generated(request, "Noisy walk", &noisy, error) != PT_OK ||
        print_generated(request, "Long walk", &longer, error) != PT_OK) {
        return error->status;
    }
    const pt_document *model = NULL;
    pt_status status = bench_open(request->model, &model, error);
    status = status == PT_OK && is_capture(model) ? print_rows(request, "The model", model, error) : status;
    pt_block_release(model);
    return status;
}
