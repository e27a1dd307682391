/* Many objects: sharing, placing, parenting, and the references to them. */
#include <string.h>

#include "support/folder.h"
#include "support/posed_vertices.h"
#include "support/tube.h"

TEST(copies_share_their_rig_and_have_their_own_poses_and_actions)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(
        &at, "rotate j1 z 90\nkey\nobject copy\nobject move 5 0 0\naction new other\nrotate j1 z 180\nkey");
    const pt_object *objects = at.editor.document->objects;
    assert_string_equal(objects[1].name, "tube.001");
    assert_true(objects[0].armature == objects[1].armature && objects[0].bindings == objects[1].bindings);
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){7, 1, 0});
    fixture_run(&at, "select j2\nobject tube");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){-2, 1, 0});
    fixture_run(&at, "next object");
    assert_string_equal(objects[1].armature->bones[at.editor.selection.joint].name, "j2");
    fixture_run(&at, "object tube\nundo");
    assert_int_equal(at.editor.selection.object, 1);
    fixture_close(&at);
}

PROPERTY_TEST(an_object_is_moved_turned_and_scaled_with_its_pins)
{
    fixture at;
    tube_open(&at, 2);
    fixture_run(&at, "ik j3 1 2 0\npin j3\nmode object\nnudge x 1\nturn z 90\nobject scale 2");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-3, (pt_vec3){-3, 2, 0});
    fixture_run(&at, "object turn z=0\nobject move y=4\nobject scale x=-2");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-3, (pt_vec3){-1, 8, 0});
    assert_contains(fixture_run_failing(&at, "object scale 0"), "a scale is from");
    fixture_close(&at);
}

TEST(body_axes_turn_with_the_object)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object turn 0 90 0\nik LeftHand 0.1 0.2 0.2 from=Hips");
    const pt_vec3 offset = pt_vec3_sub(fixture_head(&at, "LeftHand"), fixture_head(&at, "Hips"));
    assert_vec3_near(pt_vec3_scale(offset, 1 / offset.y), 1e-3, (pt_vec3){1, 1, -0.5F});
    fixture_close(&at);
}

PROPERTY_TEST(a_prop_follows_its_bone_and_stays_when_let_go)
{
    fixture at;
    tube_open(&at, 3);
    fixture_run(&at, "object add ball size=0.5\nobject move 1 2 0\nobject hang j1\nobject tube\nrotate j1 z "
                     "90\nobject ball");
    assert_vec3_near(fixture_head(&at, "ball"), 1e-5, (pt_vec3){-1, 2, 0});
    const float *held = vertices_at(&at, 0);
    fixture_run(&at, "object drop");
    assert_near(vertices_max_distance(held, vertices_at(&at, 0)), 0, 1e-5);
    fixture_run(&at, "object tube\nreset\nobject ball");
    assert_vec3_near(fixture_head(&at, "ball"), 1e-5, (pt_vec3){-1, 2, 0});
    pt_block_release(held);
    fixture_close(&at);
}

TEST(deleting_an_object_frees_what_followed_it)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(
        &at,
        "object copy twin\nobject move 4 0 0\nconstrain j1 copy-rotation tube/j1\nobject add box on=tube/j3\n"
        "object tube\nobject rename first\nrotate j1 z 90\nobject twin");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){2, 1, 0});
    fixture_run(&at, "object delete first");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){4, 3, 0});
    fixture_run(&at, "object box");
    assert_vec3_near(fixture_head(&at, "box"), 1e-5, (pt_vec3){-2, 1, 0});
    assert_contains(fixture_run_failing(&at, "object rename twin"), "already an object");
    assert_contains(fixture_run_failing(&at, "object twim"), "did you mean \"twin\"");
    assert_contains(fixture_run_failing(&at, "object drop"), "hangs from nothing");
    fixture_run(&at, "object delete");
    assert_contains(fixture_run_failing(&at, "object delete"), "only object");
    fixture_close(&at);
}

TEST(a_saved_scene_comes_into_another_with_its_links)
{
    const folder_path work = folder_create();
    const folder_path scene = folder_file(&work, "scene.posetty");
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at,
                "object add box on=j3\nobject tube\nsave %s\nobject add %s\nobject move 0 0 7\n"
                "object box.001",
                scene.text, scene.text);
    assert_vec3_near(fixture_head(&at, "box"), 1e-5, (pt_vec3){0, 3, 7});
    fixture_close(&at);
    folder_remove(&work);
}

TEST(a_passed_prop_does_not_jump_and_then_follows_its_new_holder)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nobject add ball on=RightHand\nobject mannequin\ntime 0.5");
    const pt_vec3 early = fixture_head(&at, "RightHand");
    fixture_run(&at, "time 1");
    const pt_vec3 handed = fixture_head(&at, "RightHand");
    assert_true(pt_vec3_distance(early, handed) > 0.02F);
    fixture_run(&at, "object ball\npass ball LeftFoot");
    assert_vec3_near(fixture_head(&at, "ball"), 1e-5, handed);
    fixture_run(&at, "time 0.5");
    assert_vec3_near(fixture_head(&at, "ball"), 1e-5, early);
    fixture_run(&at, "time 1.9\nobject mannequin");
    const pt_vec3 foot = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "object ball\npass ball mannequin");
    assert_near(pt_vec3_distance(fixture_head(&at, "ball"), foot), pt_vec3_distance(handed, foot), 0.01);
    const pt_vec3 dropped = fixture_head(&at, "ball");
    fixture_run(&at, "time 3\nobject mannequin\nrotate Hips z 40\nobject ball");
    assert_vec3_near(fixture_head(&at, "ball"), 1e-5, dropped);
    fixture_close(&at);
}

TEST(editing_one_character_leaves_the_idle_actions_of_its_double)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add @mannequin name=double\naction mannequin\ntime 1");
    const pt_vec3 wanted = fixture_head(&at, "RightHand");
    assert_true(wanted.x > 1);
    fixture_run(&at,
                "action new idle\nobject mannequin\nrename RightUpperArm arm\nbone roll RightLowerArm 70\n"
                "object double\naction mannequin\ntime 1");
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-6, wanted);
    fixture_close(&at);
}

TEST(a_mirroring_scale_can_be_taken_back_and_pins_follow_a_holder)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 foot = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "object scale 1 -1 1\nobject scale y=1");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-6, foot);
    fixture_run(&at, "pin LeftFoot\nobject add box\nobject move 0 0 0\nobject mannequin\nobject hang box\n"
                     "object box\nobject move 0 3 0\nobject mannequin");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-4, pt_vec3_add(foot, (pt_vec3){0, 3, 0}));
    fixture_run(&at, "object box");
    assert_contains(fixture_run_failing(&at, "select Head"), "`object mannequin`");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_share_their_rig_and_have_their_own_poses_and_actions),
        cmocka_unit_test(an_object_is_moved_turned_and_scaled_with_its_pins),
        cmocka_unit_test(body_axes_turn_with_the_object),
        cmocka_unit_test(a_prop_follows_its_bone_and_stays_when_let_go),
        cmocka_unit_test(deleting_an_object_frees_what_followed_it),
        cmocka_unit_test(a_saved_scene_comes_into_another_with_its_links),
        cmocka_unit_test(a_passed_prop_does_not_jump_and_then_follows_its_new_holder),
        cmocka_unit_test(editing_one_character_leaves_the_idle_actions_of_its_double),
        cmocka_unit_test(a_mirroring_scale_can_be_taken_back_and_pins_follow_a_holder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
