/* The commands for springs, and how keys, pins, props, bone edits and files treat springs. */
#include "ops/springs/chains.h"
#include "support/folder.h"
#include "support/shots.h"
#include "support/tails.h"
#include "support/tube.h"

#define STILL ((pt_vec3){0, 0, 0})

static int spring_count(const fixture *at)
{
    return pt_object_count_springs(pt_editor_object(&at->editor), PT_NO_BONE);
}

TEST(names_show_what_a_chain_is)
{
    static const struct {
        const char *name;
        pt_spring_kind kind;
    } NAMES[] = {
        {"b_Tail01_012", PT_SPRING_TAIL},   {"TAIL.001", PT_SPRING_TAIL},
        {"LeftEar", PT_SPRING_TAIL},        {"LEar", PT_SPRING_TAIL},
        {"J_Sec_Hair1_01", PT_SPRING_HAIR}, {"PonyTail", PT_SPRING_HAIR},
        {"bangs.L", PT_SPRING_HAIR},        {"SkirtBack0", PT_SPRING_CLOTH},
        {"CoatTail", PT_SPRING_CLOTH},      {"LeftForeArm", PT_SPRING_UNKNOWN},
        {"forearm", PT_SPRING_UNKNOWN},     {"FOREARM", PT_SPRING_UNKNOWN},
        {"rear_leg", PT_SPRING_UNKNOWN},    {"detail", PT_SPRING_UNKNOWN},
        {"Chair", PT_SPRING_UNKNOWN},
    };
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        assert_int_equal(pt_spring_kind_of_name(NAMES[i].name), NAMES[i].kind);
    }
}

TEST(springs_are_added_and_removed_from_a_joint_down)
{
    fixture at;
    open_tailed(&at, (pt_vec3){0, 1, -0.9F}, 4);
    fixture_run(&at, "select Tail2\ntoggle spring");
    assert_int_equal(spring_count(&at), 5);
    fixture_run(&at, "spring delete all\nspring add Tail2");
    assert_int_equal(spring_count(&at), 3);
    fixture_run(&at, "spring delete all\nspring auto\nspring delete Tail3");
    assert_int_equal(spring_count(&at), 3);
    fixture_run(
        &at,
        "spring set all stiffness=2 drag=0.25 gravity=0.5 radius=0.125 colliders=body floor=off centre=Hips");
    assert_contains(
        shot_printed(&at, "print springs"),
        "{\"name\":\"Tail1\",\"stiffness\":2,\"drag\":0.25,\"gravity\":0.5,\"sag\":true,\"radius\":0.125,"
        "\"colliders\":[\"body\"],\"floor\":null,\"centre\":\"Hips\"");
    fixture_run(&at, "select Tip\ntoggle spring");
    assert_int_equal(spring_count(&at), 0);
    fixture_run(&at, "undo");
    assert_int_equal(spring_count(&at), 3);
    fixture_run(&at, "spring add Head"); /* without the eyes and the jaw */
    assert_int_equal(spring_count(&at), 4);
    fixture_close(&at);
}

TEST(a_tail_is_as_thick_as_its_skin_and_a_short_chain_lags_less)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone subdivide 3 j0\nautoweight\nspring add j1");
    const pt_object *object = pt_editor_object(&at.editor);
    const float skin = pt_vec3_length(pt_vec3_reject(tube_vertex(&at, 13, 0), pt_vec3_axis(1)));
    assert_near(object->joints[pt_armature_find(object->armature, "j1")].spring->radius, skin, 0.15 * skin);
    fixture_close(&at);

    open_tailed(&at, (pt_vec3){0, 1, -0.35F}, 1);
    fixture_run(&at, "spring add Tail\nkey object 0\nobject move 6 0 0\nkey object 2");
    assert_in_range(-1000 * tip_swing(&at, 1.5F).x, 5, 25); /* of 50 mm, at 3 m/s */
    fixture_close(&at);
}

TEST(bad_input_names_its_cause)
{
    static const char *const CASES[][2] = {
        {"spring add Hips", "carries the whole body"},
        {"spring add Tial", "did you mean \"Tail\""},
        {"spring add Tail like=rope", "tail|hair|cloth"},
        {"spring add Tail lag=0", "above 0"},
        {"spring add Tail lag=1 stiffness=1", "only one"},
        {"spring set Tail", "say what to change"},
        {"spring set Head drag=0", "\"Head\" has no springs"},
        {"spring set Tail drag=2", "from 0 to 1"},
        {"spring set Tail stiffness=-1", "from 0 to 1000"},
        {"spring set Tail radius=-1", "negative"},
        {"spring set Tail colliders=body,bodi", "did you mean \"body\""},
        {"spring set Tail floor=low", "a height or \"off\""},
        {"spring delete Head", "has no springs"},
        {"collider add Head", "needs radius"},
        {"collider add Head radius=1 name=all", "name="},
        {"collider delete hat", "no collider \"hat\""},
    };
    fixture at;
    fixture_open(&at);
    assert_contains(fixture_run_failing(&at, "spring auto"), "no joint is named");
    fixture_close(&at);
    open_sidestep(&at);
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        assert_contains(fixture_run_failing(&at, CASES[i][0]), CASES[i][1]);
    }
    fixture_close(&at);
}

TEST(with_no_action_nothing_swings)
{
    fixture at;
    open_tailed(&at, (pt_vec3){0, 1, -0.9F}, 4);
    fixture_run(&at, "spring add Tail gravity=5\nrotate Hips x 20");
    assert_vec3_near(tip_swing(&at, 0), 0, STILL);
    fixture_run(&at, "key");
    assert_true(tip_swing(&at, 0).y < -0.1F);
    fixture_close(&at);
}

TEST(keys_and_bakes_do_not_store_the_swing_twice)
{
    fixture at;
    open_sidestep(&at);
    const pt_vec3 swung = tip_at(&at, 0.52F);
    fixture_run(&at, "time 0.48\nkey\ntime 0.52\nkey\npose store kept\npose apply kept\nkey");
    assert_vec3_near(tip_at(&at, 0.52F), 1e-5, swung);
    fixture_run(&at, "bake flat");
    assert_vec3_near(shot_bone_at(&at, "Tip", 0.52F), 1e-5, swung);
    assert_vec3_near(tip_swing(&at, 0.52F), 0, STILL);
    fixture_run(&at, "bake flatter");
    assert_vec3_near(tip_at(&at, 0.52F), 1e-5, swung);
    fixture_run(&at, "action step");
    assert_vec3_near(tip_at(&at, 0.52F), 1e-5, swung);
    fixture_close(&at);
}

TEST(an_influence_fades_the_springs_below_its_joint)
{
    fixture at;
    open_sidestep(&at);
    const float whole = tip_swing(&at, 0.1F).x;
    fixture_run(&at, "key property spring-influence of=Hips value=0.5");
    assert_near(tip_swing(&at, 0.1F).x, whole / 2, 0.002);
    fixture_close(&at);
}

TEST(pins_and_contacts_win_over_springs)
{
    fixture at;
    open_sidestep(&at);
    fixture_run(&at, "pin Tail3");
    assert_vec3_near(swung_head(at.editor.document, "Tail3", 0.1F), 0, shot_bone_at(&at, "Tail3", 0.1F));
    fixture_run(&at, "unpin\nplant Tip 0.5:0.7");
    assert_vec3_near(tip_swing(&at, 0.55F), 0, STILL);
    assert_true(pt_vec3_length(tip_swing(&at, 0.1F)) > 0.05F);
    fixture_close(&at);
}

TEST(a_prop_follows_a_tail_while_feet_stay_planted_and_eyes_keep_their_gaze)
{
    fixture at;
    open_sidestep(&at);
    fixture_run(&at, "plant LeftFoot 0:1\nlook 3 1.6 1 head=0\nkey gaze");
    const int eye = pt_armature_find_role(pt_editor_object(&at.editor)->armature, PT_ROLE_RIGHT_EYE);
    const pt_quat gaze = fixture_skeleton(&at)->locals[eye].rotation;
    assert_true(
        pt_quat_angle_between(gaze, pt_editor_object(&at.editor)->armature->bones[eye].rest.rotation) > 0.1F);
    const pt_vec3 foot = shot_bone_at(&at, "LeftFoot", 0.1F);

    fixture_run(&at, "object add ball on=Tip\nobject mannequin");
    assert_vec3_near(swung_head(at.editor.document, "ball", 0.1F), 1e-5, tip_at(&at, 0.1F));
    assert_vec3_near(swung_head(at.editor.document, "LeftFoot", 0.1F), 1e-6, foot);
    assert_near(pt_quat_angle_between(fixture_skeleton(&at)->locals[eye].rotation, gaze), 0, 1e-5);
    fixture_close(&at);
}

TEST(a_tail_takes_and_drops_a_prop_without_a_jump)
{
    fixture at;
    open_sidestep(&at);
    fixture_run(&at, "object add ball\nobject move 0 1 -1\nobject mannequin\ntime 0.1\npass ball Tip\n"
                     "time 0.52\npass ball world");
    const pt_document *document = at.editor.document;
    assert_vec3_near(swung_head(document, "ball", 0.1005F), 2e-3, (pt_vec3){0, 1, -1});
    assert_vec3_near(swung_head(document, "ball", 0.5205F), 2e-3, swung_head(document, "ball", 0.5195F));
    fixture_close(&at);
}

TEST(springs_and_colliders_last_through_bone_edits)
{
    fixture at;
    open_sidestep(&at);
    fixture_run(&at, "spring set Tail centre=Spine gravity=3\ncollider add LeftUpperLeg to=RightUpperLeg "
                     "radius=0.2 y=-0.3 z=-0.7\nspring set Tail1 colliders=LeftUpperLeg");
    const pt_vec3 before = tip_at(&at, 0.5F);
    assert_true(before.y > 0.7F);
    fixture_run(&at, "rename Spine Back\nrename Tail1 Middle\nmode edit\nbone roll LeftUpperLeg 40\nbone "
                     "roll Middle 70\nmode pose");
    assert_contains(shot_printed(&at, "print springs"), "\"centre\":\"Back\"");
    assert_vec3_near(tip_at(&at, 0.5F), 1e-3, before);
    fixture_run(&at, "mode edit\nbone subdivide 2 Tail2\nbone delete Back\nmode pose");
    assert_contains(shot_printed(&at, "print springs"), "\"centre\":\"Hips\"");
    assert_int_equal(spring_count(&at), 6);
    fixture_close(&at);
}

TEST(a_document_keeps_springs_and_exports_bake_them)
{
    static const char *const NAMES[] = {"tail.posetty", "tail.glb", "tail.bvh"};
    const folder_path folder = folder_create();
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        fixture at;
        open_sidestep(&at);
        const pt_vec3 early = tip_at(&at, 0.2F);
        const pt_vec3 late = tip_at(&at, 0.6F);
        const folder_path path = folder_file(&folder, NAMES[i]);
        fixture_run(&at, "%s %s\nopen %s\naction %s", i == 0 ? "save" : "export", path.text, path.text,
                    i == 2 ? "0" : "step");
        assert_int_equal(spring_count(&at), i == 0 ? 5 : 0);
        assert_vec3_near(tip_at(&at, 0.2F), i == 0 ? 0 : 1e-4, early);
        assert_vec3_near(tip_at(&at, 0.6F), i == 0 ? 0 : 1e-4, late);
        fixture_close(&at);
    }
    folder_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_show_what_a_chain_is),
        cmocka_unit_test(springs_are_added_and_removed_from_a_joint_down),
        cmocka_unit_test(a_tail_is_as_thick_as_its_skin_and_a_short_chain_lags_less),
        cmocka_unit_test(bad_input_names_its_cause),
        cmocka_unit_test(with_no_action_nothing_swings),
        cmocka_unit_test(keys_and_bakes_do_not_store_the_swing_twice),
        cmocka_unit_test(an_influence_fades_the_springs_below_its_joint),
        cmocka_unit_test(pins_and_contacts_win_over_springs),
        cmocka_unit_test(a_prop_follows_a_tail_while_feet_stay_planted_and_eyes_keep_their_gaze),
        cmocka_unit_test(a_tail_takes_and_drops_a_prop_without_a_jump),
        cmocka_unit_test(springs_and_colliders_last_through_bone_edits),
        cmocka_unit_test(a_document_keeps_springs_and_exports_bake_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
