/* Pins, frozen joints and constraints stay in the action that they were made for. */
#include <string.h>

#include "support/folder.h"
#include "support/humanoid_fixture.h"

/* Each command would change the action "Walk" if it leaked into that action. */
static const char *const HOLDS[] = {
    "pin LeftFoot",
    "freeze LeftUpperLeg",
    "constrain LeftFoot ik",
    "constrain LeftFoot ik pole=new match=both",
    "constrain LeftUpperLeg track RightHand",
    "constrain LeftFoot child-of Head",
    "constrain LeftFoot copy-location RightHand",
    "constrain LeftUpperLeg copy-rotation Head",
    "constrain LeftUpperLeg limit-rotation x=1",
};
enum { RIGGING_HOLDS = 3 /* the last commands, which with no action current apply to all actions */ };

/* The mannequin with the actions "wave" and "Walk", and none current. */
static void open_with_walk(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "walk 0 3\nnext action");
    assert_null(pt_editor_action(&at->editor));
}

static pt_vec3 foot_at(fixture *at, const char *action, double time)
{
    fixture_run(at, "action %s\ntime %g", action, time);
    return fixture_head(at, "LeftFoot");
}

static pt_vec3 free_foot(double time)
{
    fixture at;
    open_with_walk(&at);
    const pt_vec3 foot = foot_at(&at, "Walk", time);
    fixture_close(&at);
    return foot;
}

static void check_walk_is_free(fixture *at)
{
    static const char *const FILES[] = {"out.posetty", "out.glb"};
    const pt_vec3 wanted = free_foot(1.3);
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        fixture copy;
        fixture_open_copy(&copy, at, FILES[i]);
        fixture_run(&copy, "previous action\nnext action");
        assert_vec3_near(foot_at(&copy, "Walk", 1.3), 1e-5, wanted);

        /* The action still has its own curves, which were not baked. */
        assert_int_equal(pt_count(pt_editor_action(&copy.editor)->curves->times),
                         pt_count(at->editor.document->actions[1].curves->times));
        fixture_close(&copy);
    }
    assert_vec3_near(foot_at(at, "Walk", 1.3), 0, wanted);
}

TEST(what_is_made_in_a_new_action_leaves_the_others_alone)
{
    for (int i = 0; i < PT_COUNT_OF(HOLDS); i++) {
        fixture at;
        open_with_walk(&at);
        fixture_run(&at, "action new mine\n%s\nkey 0\nik Hips 0.1 0.8 0\nkey 1\ntime 0.5", HOLDS[i]);
        const pt_vec3 held = fixture_head(&at, "LeftFoot");
        check_walk_is_free(&at);
        assert_vec3_near(foot_at(&at, "mine", 0.5), 0, held);
        fixture copy;
        fixture_open_copy(&copy, &at, "out.glb");
        assert_vec3_near(foot_at(&copy, "mine", 0.5), 1e-4, held);
        fixture_close(&copy);
        fixture_close(&at);
    }
}

TEST(what_is_made_before_the_first_key_goes_with_that_key)
{
    for (int i = 0; i < PT_COUNT_OF(HOLDS) - RIGGING_HOLDS; i++) {
        fixture at;
        open_with_walk(&at);
        fixture_run(&at, "%s\nkey 0\nik Hips 0.1 0.8 0\nkey 1", HOLDS[i]);
        check_walk_is_free(&at);
        fixture_close(&at);
    }
    fixture at;
    open_with_walk(&at);
    const pt_vec3 rest = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "pin LeftFoot\nkey 0\nselect Hips\nnudge y -0.4\nkey 1\ntime 0.5");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-4, rest);
    fixture_close(&at);
}

TEST(a_pose_with_pins_is_exported_beside_untouched_actions)
{
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "pin LeftFoot\nconstrain RightFoot ik\nselect Hips\nnudge y -0.2");
    fixture copy;
    fixture_open_copy(&copy, &at, "out.glb");
    assert_vec3_near(foot_at(&copy, "Walk", 1.3), 1e-5, free_foot(1.3));
    assert_vec3_near(foot_at(&copy, "Pose", 0), 1e-4, fixture_head(&at, "LeftFoot"));
    fixture_close(&copy);
    fixture_close(&at);
}

TEST(rigging_and_what_is_asked_for_all_actions_act_in_all)
{
    for (int i = 0; i < PT_COUNT_OF(HOLDS); i++) {
        fixture at;
        open_with_walk(&at);
        const bool is_rigging = i >= PT_COUNT_OF(HOLDS) - RIGGING_HOLDS;
        fixture_run(&at, is_rigging ? "%s\nkey 0" : "action new mine\n%s actions=all", HOLDS[i]);
        assert_true(pt_vec3_distance(foot_at(&at, "Walk", 1.3), free_foot(1.3)) > 0.01F);
        fixture_close(&at);
    }
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "pin LeftFoot actions=all\nfreeze Hips actions=all\nconstrain LeftFoot ik actions=all\n"
                     "action wave\nunpin actions=all\nunfreeze Hips actions=all\n"
                     "constraint set LeftFoot actions=current");
    check_walk_is_free(&at);
    assert_contains(fixture_run_failing(&at, "constraint delete LeftFoot"), "are for other actions");
    assert_contains(fixture_run_failing(&at, "pin Head actions=some"), "current|all");
    fixture_close(&at);
}

TEST(a_hand_is_pinned_over_a_clip_before_or_after_choosing_it)
{
    static const char *const SCRIPTS[] = {"action wave\npin RightHand", "pin RightHand\naction wave",
                                          "pin RightHand\nstrip add wave",
                                          "action wave\npin RightHand\nstrip add wave"};
    for (int i = 0; i < PT_COUNT_OF(SCRIPTS); i++) {
        fixture at;
        open_with_walk(&at);
        fixture_run(&at, "%s", SCRIPTS[i]);
        const pt_vec3 hand = fixture_head(&at, "RightHand");
        fixture_run(&at, "time 0.9");
        assert_vec3_near(fixture_head(&at, "RightHand"), 1e-4, hand);
        fixture_run(&at, "action Walk\ntime 2");
        assert_true(pt_vec3_distance(fixture_head(&at, "RightHand"), hand) > 1);
        assert_int_equal(pt_ik_rig_pin_count(pt_object_ik_rig(pt_editor_object(&at.editor))), 0);
        fixture_close(&at);
    }
}

TEST(browsing_the_actions_is_no_edit_and_leaves_pins_where_they_are)
{
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "pin LeftFoot\nfreeze Head");
    const pt_document *pinned = pt_block_retain(at.editor.document);
    for (int i = 0; i < 3; i++) {
        fixture_run(&at, "next action");
        assert_int_equal(pt_ik_rig_pin_count(pt_object_ik_rig(pt_editor_object(&at.editor))), i == 2);
        assert_true(pt_document_same_content(pinned, at.editor.document));
    }
    fixture_run(&at, "unpin\nnext action");
    assert_false(pt_document_same_content(pinned, at.editor.document));
    pt_block_release(pinned);
    fixture_close(&at);
}

TEST(in_a_mix_pins_and_constraints_count_as_far_as_their_strip_does)
{
    static const char *const KINDS[] = {"pin LeftFoot", "constrain LeftFoot ik"};
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        fixture at;
        open_with_walk(&at);
        const pt_vec3 rest = fixture_head(&at, "LeftFoot");
        fixture_run(&at,
                    "action new squat\n%s\nkey 0\nik Hips 0 0.6 0\nkey 1\n"
                    "strip add squat\nstrip add Walk start=1 in=0.5",
                    KINDS[i]);
        assert_vec3_near(foot_at(&at, "Mix", 0.5), 1e-4, rest);
        assert_vec3_near(foot_at(&at, "Mix", 2.3), 1e-5, free_foot(1.3));
        fixture_run(&at, "strip set 1 hold=on");
        pt_vec3 last = foot_at(&at, "Mix", 0.9);
        for (int frame = 91; frame < 160; frame++) {
            const pt_vec3 foot = foot_at(&at, "Mix", frame / 100.0);
            assert_true(pt_vec3_distance(foot, last) < 0.06F);
            last = foot;
        }
        assert_vec3_near(last, 1e-5, free_foot(0.59));
        fixture_close(&at);
    }
}

static void keep_warning(void *warnings, const char *line)
{
    pt_buffer_append_text(warnings, line);
}

TEST(a_strips_pin_gives_way_to_a_drag_and_is_not_unpinned_in_silence)
{
    fixture at;
    open_with_walk(&at);
    at.editor.load.warnings = (pt_reporter){keep_warning, &at.printed};
    fixture_run(&at, "action wave\ntime 1\npin RightHand\nstrip add wave\ntime 0.7");
    const pt_vec3 hand = fixture_head(&at, "RightHand");
    fixture_run(&at, "select RightHand\nnudge y -0.1");
    assert_near(fixture_head(&at, "RightHand").y, hand.y - 0.1F, 1e-4);
    fixture_run(&at, "unpin LeftHand");
    assert_int_equal(at.printed.size, 0);
    fixture_run(&at, "unpin");
    assert_contains(pt_buffer_text(&at.printed), "still has its pin");
    fixture_close(&at);
}

TEST(a_mix_that_is_baked_for_a_new_rest_keeps_its_strips_pins)
{
    fixture at;
    open_with_walk(&at);
    const pt_vec3 rest = fixture_head(&at, "LeftFoot");
    fixture_run(
        &at, "bone tail LeftLowerArm 0.5 1 0\naction new squat\npin LeftFoot\nkey 0\nik Hips 0 0.6 0\nkey 1\n"
             "strip add squat\nhumanoid conform");
    assert_null(pt_editor_action(&at.editor)->strips);
    assert_vec3_near(foot_at(&at, "Mix", 0.5), 1e-4, rest);
    fixture_close(&at);
}

TEST(a_copied_action_has_its_own_pins_and_a_new_action_has_none)
{
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "action new first\npin RightFoot\nconstrain LeftFoot ik\nnudge y 0.3\nkey 0\n"
                     "key influence LeftFoot 1\ntime 1\nkey influence LeftFoot 0.5");
    const pt_vec3 lifted = foot_at(&at, "first", 0.5);
    fixture_run(&at, "action copy second");
    assert_vec3_near(foot_at(&at, "second", 0.5), 0, lifted);
    assert_int_equal(pt_ik_rig_pin_count(pt_object_ik_rig(pt_editor_object(&at.editor))), 1);
    fixture_run(&at, "action copy third\nconstraint delete LeftFoot\nunpin");
    assert_true(pt_vec3_distance(foot_at(&at, "third", 0.5), lifted) > 0.1F);
    fixture_run(&at, "action second\nconstraint set LeftFoot target=RightHand");
    assert_true(pt_vec3_distance(foot_at(&at, "second", 0.5), lifted) > 0.1F);
    assert_vec3_near(foot_at(&at, "first", 0.5), 0, lifted);

    fixture_run(&at, "action new fresh");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-5, lifted);
    assert_int_equal(pt_ik_rig_pin_count(pt_object_ik_rig(pt_editor_object(&at.editor))), 0);
    fixture_run(&at, "reset\nkey\naction delete wave\naction delete second\nprint constraints");
    assert_contains(pt_buffer_text(&at.printed), "\"actions\":[\"first\"]}]}");
    assert_null(strstr(pt_buffer_text(&at.printed), "RightHand"));
    assert_vec3_near(foot_at(&at, "first", 0.5), 0, lifted);
    assert_int_equal(pt_ik_rig_pin_count(pt_object_ik_rig(pt_editor_object(&at.editor))), 1);
    fixture_close(&at);
}

TEST(controls_made_at_rest_serve_every_action_that_is_started)
{
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "constrain LeftFoot ik\naction new one\nkey\naction new two\nnudge y 0.3\nkey");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-4, fixture_head(&at, "LeftFoot.ik"));
    check_walk_is_free(&at);
    fixture_run(&at, "action two\nwalk 0 3\ntime 2");
    assert_true(fixture_head(&at, "LeftFoot").z > 1);
    fixture_close(&at);
}

TEST(waiting_pins_follow_the_object_the_rig_and_a_merge)
{
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "action new squat\npin LeftFoot\nkey 0\nik Hips 0 0.6 0\nkey 1");
    const pt_vec3 foot = foot_at(&at, "squat", 0.5);
    const pt_vec3 toes = fixture_head(&at, "LeftToes");
    fixture_run(&at, "action wave\nobject move 2 0 0\nbone roll LeftFoot 70\nrename LeftLowerLeg shin");
    assert_vec3_near(foot_at(&at, "squat", 0.5), 1e-4, (pt_vec3){foot.x + 2, foot.y, foot.z});
    assert_vec3_near(fixture_head(&at, "LeftToes"), 1e-4, (pt_vec3){toes.x + 2, toes.y, toes.z});

    const folder_path folder = folder_create();
    fixture host;
    fixture_open(&host);
    fixture_run(&at, "action wave\nsave %s/guest.posetty", folder.text);
    fixture_run(&host, "object add %s/guest.posetty", folder.text);
    assert_vec3_near(foot_at(&host, "squat", 0.5), 1e-4, (pt_vec3){foot.x + 2, foot.y, foot.z});
    folder_remove(&folder);
    fixture_close(&host);
    fixture_close(&at);
}

TEST(loops_are_judged_in_each_action_by_itself)
{
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "action new one\nconstrain LeftHand copy-location RightHand\n"
                     "action new two\nconstrain RightHand copy-location LeftHand\naction wave");
    assert_contains(fixture_run_failing(&at, "constrain RightHand track LeftHand actions=all"),
                    "with one current");
    fixture_close(&at);
}

TEST(before_format_5_they_held_in_every_action_and_still_do)
{
    fixture at;
    open_with_walk(&at);
    fixture_run(&at, "open tests/io/document/version4-actions.posetty");
    for (int i = 0; i <= pt_count(at.editor.document->actions); i++) {
        assert_true(pt_editor_target(&at.editor, 0).frozen &&
                    pt_editor_target(&at.editor, 3).pin.has_position);
        fixture_run(&at, "next action");
    }
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_made_in_a_new_action_leaves_the_others_alone),
        cmocka_unit_test(what_is_made_before_the_first_key_goes_with_that_key),
        cmocka_unit_test(a_pose_with_pins_is_exported_beside_untouched_actions),
        cmocka_unit_test(rigging_and_what_is_asked_for_all_actions_act_in_all),
        cmocka_unit_test(a_hand_is_pinned_over_a_clip_before_or_after_choosing_it),
        cmocka_unit_test(browsing_the_actions_is_no_edit_and_leaves_pins_where_they_are),
        cmocka_unit_test(in_a_mix_pins_and_constraints_count_as_far_as_their_strip_does),
        cmocka_unit_test(a_strips_pin_gives_way_to_a_drag_and_is_not_unpinned_in_silence),
        cmocka_unit_test(a_mix_that_is_baked_for_a_new_rest_keeps_its_strips_pins),
        cmocka_unit_test(a_copied_action_has_its_own_pins_and_a_new_action_has_none),
        cmocka_unit_test(controls_made_at_rest_serve_every_action_that_is_started),
        cmocka_unit_test(waiting_pins_follow_the_object_the_rig_and_a_merge),
        cmocka_unit_test(loops_are_judged_in_each_action_by_itself),
        cmocka_unit_test(before_format_5_they_held_in_every_action_and_still_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
