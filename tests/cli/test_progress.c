/* The progress that a long job reports. */
#include <unistd.h>

#include "cli/progress.h"
#include "commands/run.h"
#include "editor/editor.h"
#include "support/shell.h"

typedef struct tally {
    int steps, total, finishes;
    int stop_at; /* a count of steps; 0 for never */
} tally;

static bool count_step(void *context, int done, int total)
{
    tally *seen = context;
    assert_in_range(done, 0, total);
    seen->total = total;
    return ++seen->steps != seen->stop_at;
}

static void count_finish(void *context)
{
    tally *seen = context;
    seen->finishes++;
}

TEST(a_bake_reports_its_frames_and_can_be_stopped)
{
    /* What makes an action that needs baking, the command that bakes it, and the file that it writes. */
    static const char *const LINES[][3] = {{"pin RightHand", "bake baked", "none"},
                                           {"pin RightHand", "export a.glb", "a.glb"},
                                           {"pin RightHand", "export a.bvh", "a.bvh"},
                                           {"strip add wave", "humanoid conform", "none"}};
    pt_error error;
    const pt_document *document = NULL;
    pt_editor editor;
    assert_ok(pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &document, &error));
    assert_ok(pt_editor_init(&editor, document, NULL, NULL, &error));
    for (int i = 0; i < PT_COUNT_OF(LINES); i++) {
        assert_ok(pt_command_run(&pt_builtin_commands, &editor, "action wave", &error));
        assert_ok(pt_command_run(&pt_builtin_commands, &editor, LINES[i][0], &error));
        tally seen = {.stop_at = 5};
        editor.hooks.progress = (pt_progress){count_step, count_finish, &seen};
        assert_int_equal(pt_command_run(&pt_builtin_commands, &editor, LINES[i][1], &error), PT_CANCELLED);
        assert_int_not_equal(access(LINES[i][2], F_OK), 0);
        assert_int_equal(seen.finishes, 1);

        seen = (tally){0};
        assert_ok(pt_command_run(&pt_builtin_commands, &editor, LINES[i][1], &error));
        assert_true(seen.total > 50 && seen.steps >= seen.total);
        assert_int_equal(seen.finishes, 1);
        editor.hooks.progress = (pt_progress){0};
    }
    pt_editor_release(&editor);
    pt_block_release(document);
}

TEST(the_time_left_is_from_the_pace_of_the_present_pass_alone)
{
    pt_frame_rate_estimate pace = {0};
    pt_frame_rate_estimate_update(&pace, 0, 0);
    pt_frame_rate_estimate_update(&pace, 1, 30);
    pt_frame_rate_estimate_update(&pace, 11, 40);
    assert_near(pt_frame_rate_estimate_seconds_left(&pace, 100), 89, 1e-9);
    pt_frame_rate_estimate_update(&pace, 100, 129);
    pt_frame_rate_estimate_update(&pace, 1, 140);
    assert_true(pt_frame_rate_estimate_seconds_left(&pace, 100) < 0);
    pt_frame_rate_estimate_update(&pace, 3, 141);
    assert_int_equal(pace.earlier_passes, 1);
    assert_near(pt_frame_rate_estimate_seconds_left(&pace, 100), 48.5, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bake_reports_its_frames_and_can_be_stopped),
        cmocka_unit_test(the_time_left_is_from_the_pace_of_the_present_pass_alone),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
