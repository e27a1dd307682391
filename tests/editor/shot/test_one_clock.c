/* A character and its props play, retime and are copied as one shot. */
#include "support/shots.h"

TEST(edits_in_time_take_the_ball_along)
{
    static const struct {
        const char *edit;
        float before[3], after[3];
    } CASES[] = {
        {"retime 0:2 4", {0.5F, 1.5F, 2.5F}, {1, 3, 4.5F}},
        {"action trim 1.25:2.75", {1.25F, 1.75F, 2.5F}, {0, 0.5F, 1.25F}},
        {"key move 0.5 1:3", {1, 1.5F, 2.5F}, {1.5F, 2, 3}},
    };
    for (int i = 0; i < 2 * PT_COUNT_OF(CASES); i++) {
        fixture at;
        fixture edited;
        open_throw(&at);
        open_throw(&edited);
        fixture_run(&edited, "object %s\n%s", i % 2 ? "ball" : "mannequin", CASES[i / 2].edit);
        for (int k = 0; k < 3; k++) {
            assert_at(shot_bone_at(&edited, "ball", CASES[i / 2].after[k]),
                      shot_bone_at(&at, "ball", CASES[i / 2].before[k]));
        }
        assert_never_jumps(&edited, "ball");
        fixture_close(&at);
        fixture_close(&edited);
    }
}

TEST(a_shot_is_chosen_copied_renamed_and_deleted_whole)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "action wave");
    assert_at(shot_bone_at(&at, "ball", 3), (pt_vec3){-0.3F, 0.9F, 0.4F});
    fixture_run(&at, "object ball\naction throw\naction copy lob\nretime 0:3 6");
    assert_at(shot_bone_at(&at, "ball", 6), (pt_vec3){0, 0.1F, 3});
    fixture_run(&at, "object rename stone\nobject mannequin\naction throw\naction rename pitch");
    assert_at(shot_bone_at(&at, "ball", 3), (pt_vec3){0, 0.1F, 3});
    assert_contains(shot_printed(&at, "print shot"),
                    "{\"name\":\"pitch.stone\",\"object\":\"stone\",\"duration\":3}");
    fixture_run(&at, "action delete lob");
    assert_int_equal(pt_count(at.editor.document->actions), 3);
    fixture_run(&at, "object delete stone");
    assert_int_equal(pt_count(at.editor.document->actions), 2);
    fixture_close(&at);
}

TEST(a_prop_that_was_keyed_first_joins_the_characters_action)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add box\nobject move 0 0 1\nkey object 0\nobject move 2 0 1\nkey object 1\n"
                     "object mannequin\naction new push\nkey 0\nkey 1\nretime 0:1 2");
    assert_at(shot_bone_at(&at, "box", 1), (pt_vec3){1, 0, 1});
    fixture_close(&at);
}

TEST(a_catcher_joins_the_shot_and_keeps_its_clip)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "object copy partner\naction wave\nobject ball\ntime 2.5\npass ball partner/LeftHand");
    const pt_vec3 caught = shot_bone_at(&at, "ball", 2.75F);
    const float wave_end = pt_curves_end(at.editor.document->actions[0].curves);
    fixture_run(&at, "retime 0:1 2");
    assert_at(shot_bone_at(&at, "ball", 3.75F), caught);
    assert_near(pt_curves_end(at.editor.document->actions[0].curves), wave_end, 0);
    fixture_run(&at, "shot remove partner");
    assert_null(strstr(shot_printed(&at, "print shot"), "partner"));
    fixture_run(&at, "shot add partner");
    assert_contains(shot_printed(&at, "print shot"), "\"object\":\"partner\"");
    fixture_close(&at);
}

TEST(a_mirrored_throw_is_made_with_the_other_hand)
{
    fixture at;
    fixture mirrored;
    open_throw(&at);
    open_throw(&mirrored);
    fixture_run(&mirrored, "action copy other\naction trim 1.25:3\naction mirror");
    for (int step = 0; step <= 7; step++) {
        const pt_vec3 ball = shot_bone_at(&at, "ball", 1.25F + 0.25F * (float)step);
        assert_at(shot_bone_at(&mirrored, "ball", 0.25F * (float)step), (pt_vec3){-ball.x, ball.y, ball.z});
    }
    fixture_run(&mirrored, "action throw");
    assert_at(shot_bone_at(&mirrored, "ball", 1.5F), shot_bone_at(&at, "ball", 1.5F));
    fixture_close(&at);
    fixture_close(&mirrored);
}

TEST(a_strip_plays_the_whole_shot)
{
    fixture at;
    open_throw(&at);
    const pt_vec3 carried = shot_bone_at(&at, "ball", 1.5F);
    const pt_vec3 flying = shot_bone_at(&at, "ball", 2.5F);
    fixture_run(&at, "strip add throw start=1 speed=2 repeat=2");
    assert_at(shot_bone_at(&at, "ball", 1.75F), carried);
    assert_at(shot_bone_at(&at, "ball", 3.75F), flying);
    fixture_run(&at, "strip delete");
    assert_null(pt_document_action_of(at.editor.document, 1));
    fixture_close(&at);
}

TEST(baking_keeps_the_rate_and_the_place_in_the_shot)
{
    fixture at;
    open_throw(&at);
    const pt_vec3 carried = shot_bone_at(&at, "ball", 1.5F);
    fixture_run(&at, "object ball\nbake flight\nobject mannequin\naction rate 48\nbake body\nretime 0:3 6");
    assert_vec3_near(shot_bone_at(&at, "ball", 3), 0.002, carried);
    assert_near(pt_editor_action(&at.editor)->fps, 48, 0);
    fixture_close(&at);
}

TEST(a_mix_that_is_not_playing_follows_its_shot)
{
    fixture at;
    open_throw(&at);
    fixture_run(
        &at,
        "strip add throw\naction throw\nobject add box\nobject move 0 0 0\nkey object 0\nobject move 2 0 0\n"
        "key object 1\nobject mannequin\naction Mix");
    assert_at(shot_bone_at(&at, "box", 0.5F), (pt_vec3){1, 0, 0});
    fixture_close(&at);
}

TEST(a_pasted_range_brings_the_ball_along)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "key copy 0:3\nkey paste 4");
    for (int step = 0; step <= 6; step++) {
        assert_at(shot_bone_at(&at, "ball", 4 + 0.5F * (float)step),
                  shot_bone_at(&at, "ball", 0.5F * (float)step));
    }
    assert_contains(fixture_run_failing(&at, "action trim 8:9"), "after the action's end");
    assert_contains(fixture_run_failing(&at, "retime 8:9 2"), "after the action's end");
    fixture_close(&at);
}

TEST(a_new_prop_stands_for_the_shot_around_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "object add box\nkey object 0\nobject mannequin\naction wave\nobject add ball\nretime 0:2 4");
    assert_near(pt_curves_end(at.editor.document->actions[0].curves), 4, 1e-5);
    assert_string_equal(pt_document_action_of(at.editor.document, 1)->shot, "wave");
    assert_contains(fixture_run_failing(&at, "clean smooth"), "`object mannequin`");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_in_time_take_the_ball_along),
        cmocka_unit_test(a_shot_is_chosen_copied_renamed_and_deleted_whole),
        cmocka_unit_test(a_prop_that_was_keyed_first_joins_the_characters_action),
        cmocka_unit_test(a_catcher_joins_the_shot_and_keeps_its_clip),
        cmocka_unit_test(a_mirrored_throw_is_made_with_the_other_hand),
        cmocka_unit_test(a_strip_plays_the_whole_shot),
        cmocka_unit_test(baking_keeps_the_rate_and_the_place_in_the_shot),
        cmocka_unit_test(a_mix_that_is_not_playing_follows_its_shot),
        cmocka_unit_test(a_pasted_range_brings_the_ball_along),
        cmocka_unit_test(a_new_prop_stands_for_the_shot_around_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
