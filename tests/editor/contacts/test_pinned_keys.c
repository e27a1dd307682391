/* A joint that is pinned in one place at two keys stays there between them. */
#include "support/contacts.h"

#define STILL 1e-3

static void open_crouch(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "pin LeftFoot\nkey 0\nselect Hips\nnudge y -0.5\nkey 1\nunpin");
}

TEST(a_foot_stays_on_the_floor_after_unpin)
{
    fixture at;
    open_crouch(&at);
    assert_near(head_at(&at, "LeftFoot", 0.5F).y, 0.078, STILL);
    assert_near(wander(&at, "LeftToes", 0, 1), 0, STILL);
    assert_true(wander(&at, "RightFoot", 0, 1) > 0.4F);
    fixture_close(&at);
}

TEST(the_joint_is_free_at_its_last_key_and_after_it)
{
    fixture at;
    open_crouch(&at);
    fixture_run(&at, "nudge y 0.8\nkey 2");
    assert_near(head_at(&at, "LeftFoot", 2).y, 0.878, STILL);
    assert_near(wander(&at, "LeftFoot", 0, 1), 0, STILL);
    fixture_close(&at);
}

TEST(the_hold_follows_every_edit_of_the_keys)
{
    static const struct {
        const char *script;
        float first, last;
    } CASES[] = {
        {"time 0.5\nnudge z 0.1\nkey", 0, 1},
        {"time 0.3\nrotate Head y 20\nkey joints=Head\ntime 0.6\nkey", 0, 1},
        {"pin LeftFoot\nnudge y 0.1\nkey\nunpin", 0, 1},
        {"key move 0.5 1", 0, 1.5F},
        {"key move 2 0:1", 2, 3},
        {"retime 0.2:0.7 1.5", 0, 2},
        {"interpolate ease 0:1", 0, 1},
        {"pin LeftFoot\nnudge y 0.4\nkey 2\nunpin\nkey delete 1", 0, 2},
        {"pin LeftFoot\nnudge y 0.4\nkey 2\nunpin\nkey delete 0", 1, 2},
        {"key copy 0\nkey paste 2", 0, 2},
        {"action trim 0.3:0.8", 0, 0.5F},
        {"time 0.5\nselect LeftFoot\nnudge y 0.1\nkey\nkey delete", 0, 1},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        fixture at;
        open_crouch(&at);
        fixture_run(&at, "%s", CASES[i].script);
        if (wander(&at, "LeftFoot", CASES[i].first, CASES[i].last) > STILL ||
            fabsf(head_at(&at, "LeftFoot", CASES[i].first).y - 0.078F) > STILL) {
            fail_msg("the foot moves after: %s", CASES[i].script);
        }
        fixture_close(&at);
    }
}

TEST(a_key_that_has_the_joint_elsewhere_ends_the_hold)
{
    fixture at;
    open_crouch(&at);
    fixture_run(&at, "time 0.5\nselect LeftFoot\nnudge y 0.1\nkey");
    assert_near(head_at(&at, "LeftFoot", 0.5F).y, 0.178, STILL);
    assert_int_equal(contact_count(&at), 0);
    assert_null(
        pt_curves_find(pt_editor_action(&at.editor)->curves, pt_bone_path("LeftFoot", PT_CONTACT_INFLUENCE)));
    fixture_run(&at, "undo\nundo\ntime 1\nnudge z 0.2\nkey");
    assert_int_equal(contact_count(&at), 0);
    assert_true(longest_step(&at, "LeftFoot", 0, 1.1F) < 0.01F);
    fixture_close(&at);
}

TEST(a_foot_that_turns_on_its_pin_meets_both_keys)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "pin LeftFoot\nkey 0\nselect Hips\nnudge y -0.3\nrotate LeftFoot y 40\nkey 1\nunpin");
    assert_near(wander(&at, "LeftFoot", 0, 1), 0, STILL);
    assert_near(pt_quat_angle_between(rotation_at(&at, "LeftFoot", 0.5F), rotation_at(&at, "LeftFoot", 0)),
                pt_radians(20), 1e-2);
    fixture_close(&at);
}

TEST(what_is_unplanted_does_not_grow_back)
{
    fixture at;
    open_crouch(&at);
    fixture_run(&at, "pin LeftFoot\nnudge y 0.4\nkey 2\nunpin\nunplant LeftFoot 1:2\nrotate Head y 10\nkey");
    assert_near(wander(&at, "LeftFoot", 0, 1), 0, STILL);
    assert_true(wander(&at, "LeftFoot", 1, 2) > 0.02F);
    fixture_close(&at);
}

TEST(a_control_that_is_keyed_on_a_dense_clip_holds)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nbake Dense\ntime 0.4\nconstrain LeftFoot ik\nnudge y 0.2\nkey");
    const pt_vec3 raised = fixture_head(&at, "LeftFoot");
    assert_near(raised.y, 0.278, 0.01);
    assert_vec3_near(head_at(&at, "LeftFoot", 1), STILL, raised);
    fixture_run(&at, "time 1.2\nnudge z 0.2\nkey");
    assert_near(head_at(&at, "LeftFoot", 0.8F).z, raised.z + 0.1F, STILL);
    assert_near(head_at(&at, "LeftFoot", 1.8F).z, raised.z + 0.2F, STILL);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foot_stays_on_the_floor_after_unpin),
        cmocka_unit_test(the_joint_is_free_at_its_last_key_and_after_it),
        cmocka_unit_test(the_hold_follows_every_edit_of_the_keys),
        cmocka_unit_test(a_key_that_has_the_joint_elsewhere_ends_the_hold),
        cmocka_unit_test(a_foot_that_turns_on_its_pin_meets_both_keys),
        cmocka_unit_test(what_is_unplanted_does_not_grow_back),
        cmocka_unit_test(a_control_that_is_keyed_on_a_dense_clip_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
