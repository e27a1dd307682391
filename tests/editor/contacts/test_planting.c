/* `plant` and the commands that change its contacts. Lengths are the mannequin's, in metres. */
#include "support/contacts.h"
#include "support/folder.h"

#define STILL 1e-4

/* The hips sink, move forward and turn for two seconds, and would take both feet along. */
static void open_lunge(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "action new Lunge\nkey 0\nik Hips 0.05 0.7 0.2\nrotate Hips y 25\nkey 2\ntime 0");
}

static void open_planted(fixture *at)
{
    open_lunge(at);
    fixture_run(at, "plant LeftFoot 0.5:1.5");
}

static void keep_warning(void *context, const char *line)
{
    pt_buffer_append_text(context, line);
}

TEST(a_planted_foot_keeps_its_place_and_rotation_and_only_its_leg_bends)
{
    fixture at;
    open_lunge(&at);
    const pt_vec3 start = head_at(&at, "LeftFoot", 0.5F);
    const pt_vec3 other = head_at(&at, "RightFoot", 1);
    const pt_vec3 hip = head_at(&at, "LeftUpperLeg", 1);
    const pt_vec3 before = head_at(&at, "LeftFoot", 0.29F);
    const pt_vec3 after = head_at(&at, "LeftFoot", 1.71F);
    assert_true(wander(&at, "LeftFoot", 0.5F, 1.5F) > 0.1F);
    fixture_run(&at, "plant LeftFoot 0.5:1.5");
    assert_vec3_near(head_at(&at, "LeftFoot", 1), STILL, start);
    assert_near(wander(&at, "LeftFoot", 0.5F, 1.5F), 0, STILL);
    assert_near(wander(&at, "LeftToes", 0.5F, 1.5F), 0, STILL);
    assert_vec3_near(head_at(&at, "RightFoot", 1), 0, other);
    assert_vec3_near(head_at(&at, "LeftUpperLeg", 1), 0, hip);
    assert_vec3_near(head_at(&at, "LeftFoot", 0.29F), 0, before);
    assert_vec3_near(head_at(&at, "LeftFoot", 1.71F), 0, after);
    assert_true(head_at(&at, "LeftLowerLeg", 1).z > hip.z + 0.1F);
    assert_true(longest_step(&at, "LeftFoot", 0, 2) < 0.025F);
    assert_true(longest_step(&at, "LeftLowerLeg", 0, 2) < 0.04F);
    fixture_close(&at);
}

TEST(a_foot_rolls_on_its_heel_and_on_its_ball)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "pin LeftFoot\nik Hips 0 0.85 0\nunpin\nkey 0\nkey 1\nplant LeftFoot 0:1 heel=0.2 "
                     "toe=0.4 toe-angle=40");
    const pt_vec3 flat = head_at(&at, "LeftFoot", 0.2F);
    const pt_quat level = rotation_at(&at, "LeftFoot", 0.2F);
    const pt_quat toes = rotation_at(&at, "LeftToes", 0.2F);
    assert_near(wander(&at, "LeftFoot", 0.2F, 0.6F), 0, STILL);
    assert_near(wander(&at, "LeftToes", 0.2F, 1), 0, STILL);
    assert_near(pt_quat_angle_between(rotation_at(&at, "LeftFoot", 1), level), pt_radians(40), 1e-3);
    assert_near(pt_quat_angle_between(rotation_at(&at, "LeftToes", 1), toes), 0, 1e-3);
    assert_true(head_at(&at, "LeftFoot", 1).y > flat.y + 0.05F);

    const pt_quat turn = pt_quat_mul(rotation_at(&at, "LeftFoot", 0), pt_quat_inverse(level));
    const pt_vec3 heel = {0, -0.075F, -0.045F};
    assert_near(pt_quat_angle_between(turn, PT_QUAT_IDENTITY), pt_radians(20), 1e-3);
    assert_vec3_near(pt_vec3_add(head_at(&at, "LeftFoot", 0), pt_quat_rotate(turn, heel)), 2e-3,
                     pt_vec3_add(flat, heel));
    assert_true(head_at(&at, "LeftToes", 0).y > 0.06F);
    fixture_close(&at);
}

TEST(a_foot_that_lands_on_its_heel_comes_down_where_it_is_at_the_start)
{
    fixture at;
    open_lunge(&at);
    fixture_run(&at, "plant LeftFoot 0:2 heel=0.5");
    assert_vec3_near(head_at(&at, "LeftFoot", 1), 2e-3, (pt_vec3){0.088F, 0.078F, -0.02F});
    fixture_close(&at);
}

TEST(a_foot_stays_in_the_world_while_the_object_moves)
{
    fixture at;
    open_lunge(&at);
    fixture_run(
        &at,
        "key object 0\ntime 2\nobject move 0.1 -0.1 0\nobject turn y=20\nkey object\nplant LeftFoot 0:2");
    assert_near(wander(&at, "LeftToes", 0, 2), 0, STILL);
    fixture_close(&at);
}

TEST(a_hand_follows_its_prop_and_a_prop_follows_a_planted_hand)
{
    fixture at;
    open_lunge(&at);
    fixture_run(&at, "ik LeftHand 0.1 1.1 0.3 chain=limb\nik RightHand -0.1 1.1 0.3 chain=limb\nkey\n"
                     "object add ball on=RightHand\nobject mannequin\n"
                     "plant RightHand 0:1\nplant LeftHand 0:1 on=ball\nobject rename actor");
    assert_near(wander(&at, "LeftHand", 0, 1), 0, STILL);
    assert_contains(fixture_run_failing(&at, "plant RightHand 0:1 on=ball"), "moves with its own limb");
    fixture_run(&at, "object ball\nobject rename orb\nrename ball core");
    assert_near(wander(&at, "core", 0, 1), 0, STILL);
    fixture_run(&at, "time 0\nobject drop\nkey object\ntime 1\nobject move -0.1 1.2 0.3\nkey object");
    const pt_vec3 travel = pt_vec3_sub(head_at(&at, "core", 1), head_at(&at, "core", 0));
    fixture_run(&at, "object actor");
    assert_vec3_near(pt_vec3_sub(head_at(&at, "LeftHand", 1), head_at(&at, "LeftHand", 0)), STILL, travel);
    fixture_run(&at, "object orb\nobject delete");
    assert_int_equal(contact_count(&at), 1);
    fixture_close(&at);
}

TEST(keys_leave_a_contact_where_it_is_seen_and_a_drag_moves_it)
{
    fixture at;
    open_planted(&at);
    const pt_vec3 place = head_at(&at, "LeftFoot", 1);
    fixture_run(&at, "time 0.8\nselect Hips\nnudge y -0.1");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), STILL, place);
    fixture_run(&at, "key\ntime 0.5\nnudge z 0.05\nkey");
    assert_vec3_near(head_at(&at, "LeftFoot", 1.4F), STILL, place);
    fixture_run(&at, "time 1\nselect LeftFoot\nnudge x 0.02\nnudge x 0.03");
    assert_vec3_near(head_at(&at, "LeftFoot", 0.6F), STILL, pt_vec3_add(place, (pt_vec3){0.05F, 0, 0}));
    const pt_quat rotation = rotation_at(&at, "LeftFoot", 1);
    fixture_run(&at, "rotate LeftFoot y 30");
    assert_near(pt_quat_angle_between(rotation_at(&at, "LeftFoot", 1.4F), rotation), pt_radians(30), 1e-3);
    fixture_close(&at);
}

TEST(the_last_pose_holds_past_the_end_until_the_limb_is_posed)
{
    fixture at;
    open_lunge(&at);
    fixture_run(&at, "plant LeftFoot 0:2");
    const pt_vec3 place = head_at(&at, "LeftFoot", 0);
    assert_vec3_near(head_at(&at, "LeftFoot", 2.5F), STILL, place);
    fixture_run(&at, "select LeftFoot\nnudge y 0.1\nkey");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-3, pt_vec3_add(place, (pt_vec3){0, 0.1F, 0}));
    assert_vec3_near(head_at(&at, "LeftFoot", 2), STILL, place);
    fixture_close(&at);
}

TEST(toggling_starts_and_ends_a_contact_while_posing_ahead)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at, "select LeftFoot\ntoggle plant\nkey advance=0.5\nselect Hips\nnudge y -0.3\nkey advance=0.5\n"
             "nudge z 0.2\nselect LeftFoot\ntoggle plant\nkey advance=0.5\nnudge y 0.2\nkey\nprint contacts");
    assert_contains(pt_buffer_text(&at.printed), "\"joint\":\"LeftFoot\",\"from\":0,\"to\":1,");
    assert_near(wander(&at, "LeftFoot", 0, 1), 0, STILL);
    assert_near(head_at(&at, "LeftFoot", 1.5F).y, 0.278, 2e-3);
    fixture_close(&at);
}

TEST(the_influence_is_keyed_like_any_property)
{
    fixture at;
    open_lunge(&at);
    const pt_vec3 loose = head_at(&at, "LeftFoot", 1);
    const pt_vec3 place = head_at(&at, "LeftFoot", 0);
    fixture_run(&at, "plant LeftFoot 0:2\nkey property contact-influence of=LeftFoot\ntime 2\n"
                     "key property contact-influence of=LeftFoot value=0");
    assert_vec3_near(head_at(&at, "LeftFoot", 1), STILL, pt_vec3_lerp(place, loose, 0.5F));
    fixture_close(&at);
}

TEST(contacts_are_cut_moved_and_changed)
{
    fixture at;
    open_planted(&at);
    const pt_vec3 place = head_at(&at, "LeftFoot", 1);
    fixture_run(&at, "unplant LeftFoot 0.8:1");
    assert_int_equal(contact_count(&at), 2);
    assert_vec3_near(head_at(&at, "LeftFoot", 1.2F), STILL, place);
    fixture_run(&at, "unplant LeftFoot 0.6\ncontact set LeftFoot at=1.2 range=1:1.8 out=0.1");
    assert_vec3_near(head_at(&at, "LeftFoot", 1.8F), STILL, place);
    fixture_run(&at, "contact move LeftFoot -1 at=1.2\nprint contacts");
    assert_contains(pt_buffer_text(&at.printed), "\"from\":0,\"to\":0.79999");
    assert_near(head_at(&at, "LeftFoot", 0.8F).y, 0.078, 1e-3);
    fixture_run(&at, "unplant");
    assert_int_equal(contact_count(&at), 0);
    fixture_close(&at);
}

TEST(bad_contacts_are_refused_and_unreachable_frames_are_named)
{
    fixture at;
    open_planted(&at);
    assert_contains(fixture_run_failing(&at, "plant LeftFoot 1:3"),
                    "outside \"Lunge\", which runs from 0 to 2 s");
    assert_contains(fixture_run_failing(&at, "plant LeftFoot 1"), "FROM:TO");
    assert_contains(fixture_run_failing(&at, "plant LeftFoot 0:1 heel=0.6 toe=0.6"), "the rolls take 1.2 s");
    assert_contains(fixture_run_failing(&at, "contact move LeftFoot 1 at=1"), "outside");
    assert_contains(fixture_run_failing(&at, "contact set RightFoot fade=1"), "no contact at");
    assert_contains(fixture_run_failing(&at, "unplant RightFoot"), "no such contact");

    pt_buffer warnings = {0};
    at.editor.load.warnings = (pt_reporter){keep_warning, &warnings};
    fixture_run(&at,
                "action new Jump\nreset\nkey 0\nkey 1\nselect Hips\nnudge y 0.5\nkey 2\nplant RightFoot 0:2");
    assert_contains(pt_buffer_text(&warnings), "\"RightFoot\" cannot reach its contact in frames 26 to 50");
    pt_buffer_release(&warnings);
    fixture_close(&at);
}

TEST(contacts_move_with_edits_in_time)
{
    fixture at;
    open_planted(&at);
    const pt_vec3 place = head_at(&at, "LeftFoot", 1);
    const pt_vec3 fading = head_at(&at, "LeftFoot", 1.6F);
    fixture_run(&at, "retime 0:2 4");
    assert_vec3_near(head_at(&at, "LeftFoot", 3), STILL, place);
    assert_vec3_near(head_at(&at, "LeftFoot", 3.2F), STILL, fading);
    fixture_run(&at, "key move 1 0:4");
    assert_vec3_near(head_at(&at, "LeftFoot", 4), STILL, place);
    fixture_run(&at, "action trim 3:5");
    assert_vec3_near(head_at(&at, "LeftFoot", 0), STILL, place);
    assert_vec3_near(head_at(&at, "LeftFoot", 1.2F), STILL, fading);
    fixture_run(&at, "key copy 0.5:2\nkey paste 3\nkey copy 0.5\nkey paste 6");
    assert_vec3_near(head_at(&at, "LeftFoot", 3.4F), STILL, place);
    assert_vec3_near(head_at(&at, "LeftFoot", 6), STILL, place);
    fixture_close(&at);
}

TEST(contacts_are_mirrored_copied_renamed_and_survive_bone_edits)
{
    fixture at;
    open_planted(&at);
    fixture_run(&at, "time 1\nselect LeftFoot\nnudge x 0.05\nrotate LeftFoot y 20");
    const pt_vec3 place = head_at(&at, "LeftToes", 1);
    const pt_vec3 mirrored = {-place.x, place.y, place.z};
    fixture_run(&at, "action copy Other\naction mirror");
    assert_vec3_near(head_at(&at, "RightToes", 1.4F), STILL, mirrored);
    fixture_run(&at, "rename RightFoot paw\nselect RightLowerLeg\nbone subdivide\nbone roll paw 40");
    assert_vec3_near(head_at(&at, "RightToes", 1.4F), STILL, mirrored);
    fixture_run(&at, "select paw\nbone delete");
    assert_int_equal(contact_count(&at), 0);
    fixture_close(&at);
}

TEST(contacts_act_in_each_repeat_of_a_strip_and_yield_to_higher_strips)
{
    fixture at;
    open_planted(&at);
    const pt_vec3 place = head_at(&at, "LeftFoot", 1);
    fixture_run(&at, "action new Stand\nreset\nkey 0\nkey 1\naction new Mix\nreset\ntime 0.1\ntime 0\n"
                     "strip add Lunge start=1 speed=2 repeat=2");
    assert_vec3_near(head_at(&at, "LeftFoot", 1.7F), STILL, place);
    assert_near(wander(&at, "LeftFoot", 2.25F, 2.75F), 0, STILL);
    fixture_run(&at, "strip set reverse=on");
    assert_vec3_near(head_at(&at, "LeftFoot", 2.3F), STILL, place);
    fixture_run(&at, "strip add Stand start=2 track=2");
    assert_near(head_at(&at, "LeftFoot", 2.5F).y, 0.078, 1e-3);
    fixture_close(&at);
}

TEST(contacts_are_saved_imported_and_retargeted)
{
    fixture at;
    open_planted(&at);
    const pt_vec3 place = head_at(&at, "LeftFoot", 1);
    const folder_path folder = folder_create();
    fixture_run(&at, "save %s/a.posetty\nopen @mannequin\nimport %s/a.posetty", folder.text, folder.text);
    assert_vec3_near(head_at(&at, "LeftFoot", 1.4F), STILL, place);
    fixture_run(&at, "rename LeftFoot paw\nbone head LeftLowerLeg 0.088 0.4 0.03\nretarget %s/a.posetty",
                folder.text);
    assert_int_equal(contact_count(&at), 1);
    assert_near(wander(&at, "paw", 0.5F, 1.5F), 0, 5e-4); /* a straight knee gives way by so much */
    folder_remove(&folder);
    fixture_close(&at);
}

TEST(an_export_holds_a_fast_contact_between_its_samples)
{
    static const char *const FILES[] = {"a.glb", "a.bvh"};
    const folder_path folder = folder_create();
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        fixture at;
        open_planted(&at);
        fixture_run(&at, "retime 0:2 0.4\nexport %s/%s\nopen %s/%s\naction 0", folder.text, FILES[i],
                    folder.text, FILES[i]);
        assert_null(pt_editor_action(&at.editor)->contacts);
        const float leg = pt_vec3_distance(fixture_head(&at, "LeftFoot"), fixture_head(&at, "LeftLowerLeg"));
        assert_near(wander(&at, "LeftFoot", 0.1F, 0.3F) / leg, 0, 0.01);
        fixture_close(&at);
    }
    folder_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planted_foot_keeps_its_place_and_rotation_and_only_its_leg_bends),
        cmocka_unit_test(a_foot_rolls_on_its_heel_and_on_its_ball),
        cmocka_unit_test(a_foot_that_lands_on_its_heel_comes_down_where_it_is_at_the_start),
        cmocka_unit_test(a_foot_stays_in_the_world_while_the_object_moves),
        cmocka_unit_test(a_hand_follows_its_prop_and_a_prop_follows_a_planted_hand),
        cmocka_unit_test(keys_leave_a_contact_where_it_is_seen_and_a_drag_moves_it),
        cmocka_unit_test(the_last_pose_holds_past_the_end_until_the_limb_is_posed),
        cmocka_unit_test(toggling_starts_and_ends_a_contact_while_posing_ahead),
        cmocka_unit_test(the_influence_is_keyed_like_any_property),
        cmocka_unit_test(contacts_are_cut_moved_and_changed),
        cmocka_unit_test(bad_contacts_are_refused_and_unreachable_frames_are_named),
        cmocka_unit_test(contacts_move_with_edits_in_time),
        cmocka_unit_test(contacts_are_mirrored_copied_renamed_and_survive_bone_edits),
        cmocka_unit_test(contacts_act_in_each_repeat_of_a_strip_and_yield_to_higher_strips),
        cmocka_unit_test(contacts_are_saved_imported_and_retargeted),
        cmocka_unit_test(an_export_holds_a_fast_contact_between_its_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
