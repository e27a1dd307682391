/* Playback by the clock, and ghosts and the motion path in a real terminal. */
#include <string.h>

#include "editor/keys/play_range.h"
#include "support/humanoid_fixture.h"
#include "support/terminal.h"
#include "tui/controls/playback.h"

/* The mannequin's action is two seconds long. The clock ticks unevenly. */
static double time_after(pt_repeat repeat, double speed, double seconds, bool still_playing)
{
    fixture at;
    pt_error error;
    fixture_open(&at);
    pt_playback playback = {.repeat = repeat, .speed = speed};
    assert_ok(pt_playback_start(&playback, &at.editor, 100, &error));
    for (int tick = 1; tick <= 7; tick++) {
        pt_playback_tick(&playback, &at.editor, 100 + seconds * tick * tick / 49);
    }
    assert_int_equal(playback.playing, still_playing);
    const double time = at.editor.time;
    fixture_close(&at);
    return time;
}

TEST(playback_follows_the_clock)
{
    assert_near(time_after(PT_REPEAT_LOOP, 1, 4.5, true), 0.5, 1e-5);
    assert_near(time_after(PT_REPEAT_LOOP, 0.25, 5, true), 1.25, 1e-5);
    assert_near(time_after(PT_REPEAT_PING_PONG, 1, 3.5, true), 0.5, 1e-5);
    assert_near(time_after(PT_REPEAT_PING_PONG, 2, 2.375, true), 0.75, 1e-5);
    assert_near(time_after(PT_REPEAT_ONCE, 1, 5, false), 2, 0);
}

static double time_in_range_after(pt_repeat repeat, double seconds)
{
    fixture at;
    pt_error error;
    fixture_open(&at);
    fixture_run(&at, "action wave");
    pt_playback playback = {.repeat = repeat, .speed = 1};
    pt_editor_set_play_range(&at.editor, (pt_time_range){0.5F, 1.5F});
    assert_ok(pt_playback_start(&playback, &at.editor, 0, &error));
    pt_playback_tick(&playback, &at.editor, seconds);
    const double time = at.editor.time;
    fixture_run(&at, "action copy other");
    pt_time_range range;
    assert_false(pt_editor_play_range(&at.editor, &range));
    fixture_close(&at);
    return time;
}

TEST(playback_keeps_to_the_play_range_of_its_action)
{
    assert_near(time_in_range_after(PT_REPEAT_LOOP, 2.25), 0.75, 1e-6);
    assert_near(time_in_range_after(PT_REPEAT_PING_PONG, 1.25), 1.25, 1e-6);
    assert_near(time_in_range_after(PT_REPEAT_ONCE, 3), 1.5, 0);
}

static void assert_play_range(const fixture *at, double first, double last)
{
    pt_time_range range;
    assert_true(pt_editor_play_range(&at->editor, &range));
    assert_near(range.first, first, 1e-6);
    assert_near(range.last, last, 1e-6);
}

TEST(the_play_range_follows_edits_in_time_and_is_saved)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nnudge y 0.1\nkey");
    pt_editor_set_play_range(&at.editor, (pt_time_range){0.5F, 1.5F});
    fixture_run(&at, "undo\nretime 0:1 3 joints=Head");
    assert_play_range(&at, 0.5, 1.5);
    fixture_run(&at, "undo\nretime 0:1 3");
    assert_play_range(&at, 1.5, 3.5);
    fixture_run(&at, "action trim 2:4");
    assert_play_range(&at, 0, 1.5);
    fixture_run(&at, "undo\nundo");
    assert_play_range(&at, 0.5, 1.5);
    fixture_run(&at, "redo");
    fixture reopened;
    fixture_open_copy(&reopened, &at, "range.posetty");
    assert_play_range(&reopened, 1.5, 3.5);
    fixture_close(&reopened);
    fixture_close(&at);
}

TEST(playing_does_not_swap_an_unkeyed_pose_for_the_first_clip)
{
    fixture at;
    pt_error error;
    fixture_open(&at);
    fixture_run(&at, "nudge y 0.2");
    const pt_document *posed = at.editor.document;
    pt_playback playback = {.speed = 1};
    assert_int_equal(pt_playback_start(&playback, &at.editor, 0, &error), PT_BAD_INPUT);
    assert_true(at.editor.document == posed && !pt_editor_action(&at.editor) && !playback.playing);
    assert_true(pt_object_has_edits(pt_editor_object(&at.editor)));

    fixture_run(&at, "undo\npin RightHand");
    const pt_vec3 hand = fixture_head(&at, "RightHand");
    assert_ok(pt_playback_start(&playback, &at.editor, 0, &error));
    pt_playback_tick(&playback, &at.editor, 0.9);
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-4, hand);
    fixture_close(&at);
}

static int count_of(terminal *term, const char *text)
{
    int count = 0;
    for (const char *at = strstr(terminal_text(term), text); at; at = strstr(at + 1, text)) {
        count++;
    }
    return count;
}

TEST(ghosts_and_the_path_add_to_the_picture_and_playing_keeps_redo)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty -e key -e 'nudge y -0.5' -e 'key 1' -e 'time 0'");
    terminal_wait_for(&term, " RightHand ");
    terminal_wait_for_quiet(&term);
    const int plain = count_of(&term, "\xe2");
    terminal_type(&term, "4 ");
    terminal_wait_for_quiet(&term);
    assert_true(count_of(&term, "\xe2") > plain + 8);
    terminal_type(&term, "4 6 ");
    terminal_wait_for_quiet(&term);
    assert_true(count_of(&term, "\xe2") > plain + 3);
    terminal_type(&term, "wuppU");
    terminal_wait_for(&term, "Redone: nudge");
    terminal_type(&term, ":q!\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playback_follows_the_clock),
        cmocka_unit_test(playback_keeps_to_the_play_range_of_its_action),
        cmocka_unit_test(the_play_range_follows_edits_in_time_and_is_saved),
        cmocka_unit_test(playing_does_not_swap_an_unkeyed_pose_for_the_first_clip),
        cmocka_unit_test(ghosts_and_the_path_add_to_the_picture_and_playing_keeps_redo),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
