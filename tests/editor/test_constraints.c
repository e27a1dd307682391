/* Constraints, against positions that can be worked out by hand, and in any order. */
#include <stdio.h>
#include <string.h>

#include "support/posed_vertices.h"
#include "support/tube.h"

static const float ROOT_HALF = 0.70710678F;

/* A tube, and a control at (2, 1, 0) that points up. */
static void open_with_control(fixture *at, uint64_t seed)
{
    tube_open(at, seed);
    fixture_run(at, "bone add c 2 1 0 2 2 0 use=control");
}

static float scale_of(fixture *at, const char *joint)
{
    fixture_head(at, joint);
    const pt_skeleton *skeleton = &at->editor.posed.skeletons[at->editor.selection.object];
    return pt_vec3_length(skeleton->world[pt_armature_find(skeleton->armature, joint)].y);
}

PROPERTY_TEST(copy_location_by_axes_influence_and_spaces)
{
    fixture at;
    open_with_control(&at, 4);
    fixture_run(&at, "constrain j2 copy-location c");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){2, 2, 0});
    fixture_run(&at, "constraint set j2 along=1 influence=0.25");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){0.5F, 2, 0});
    fixture_run(&at, "constraint set j2 along=0 influence=1 axes=xz invert=x");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){-2, 2, 0});
    fixture_run(&at, "constraint set j2 axes=xyz invert=none mix=after");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){2, 3, 0});
    fixture_run(&at, "constraint delete j2\nobject copy twin\nobject move 0 0 5\nobject turn 0 90 0\n"
                     "constrain j2 copy-location tube/c space=pose");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){0, 1, 3});
    fixture_close(&at);
}

PROPERTY_TEST(copy_rotation_scale_and_transforms)
{
    fixture at;
    open_with_control(&at, 0);
    fixture_run(&at, "rotate c z 90\nrotate j0 z 30\nconstrain j2 copy-rotation c");
    const pt_vec3 elbow = fixture_head(&at, "j2");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){elbow.x - 1, elbow.y, 0});
    fixture_run(&at, "rotate j0 z -30\nconstraint set j2 influence=0.5");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){-ROOT_HALF, 2 + ROOT_HALF, 0});
    fixture_run(&at, "constraint set j2 influence=1 space=local invert=z");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){1, 2, 0});
    fixture_run(&at, "constraint set j2 invert=none mix=before\nlocal j2 angles x 90");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){0, 2, 1});
    fixture_run(&at, "constraint set j2 mix=after");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){-1, 2, 0});
    fixture_run(&at, "constraint delete j2\nlocal c scale y 3\nconstrain j2 copy-scale c");
    assert_near(scale_of(&at, "j2"), 3, 1e-5);
    fixture_run(&at, "constraint delete j2\nconstrain j2 copy-transforms c");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){-1, 1, 0});
    fixture_close(&at);
}

PROPERTY_TEST(track_limit_and_the_order_of_the_stack)
{
    fixture at;
    open_with_control(&at, 7);
    fixture_run(&at, "constrain j1 track c");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){1, 1, 0});
    fixture_close(&at);
    open_with_control(&at, 0);
    fixture_run(&at, "constrain j1 track c aim=-y");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){-1, 1, 0});
    fixture_run(&at, "constrain j1 limit-rotation z=-10:45");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){-ROOT_HALF, 1 + ROOT_HALF, 0});
    fixture_run(&at, "constraint set j1 limit-rotation order=1");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-5, (pt_vec3){-1, 1, 0});
    fixture_close(&at);
}

PROPERTY_TEST(child_of_does_not_jump_and_can_still_be_posed_and_keyed)
{
    fixture at;
    open_with_control(&at, 5);
    fixture_run(&at, "rotate c y 70\nconstrain j0 child-of c");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){0, 3, 0});
    fixture_run(&at, "rotate c z 90");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){0, -1, 0});
    fixture_run(&at, "ik j0 3 -2 1\nrotate j0 z 90\nkey");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){3, -5, 1});
    fixture_run(&at, "object move 0 10 0\nbone roll c 40");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){3, 5, 1});
    fixture_close(&at);
}

PROPERTY_TEST(ik_reaches_bends_toward_its_pole_and_keeps_to_its_chain)
{
    fixture at;
    open_with_control(&at, 6);
    const pt_vec3 base = fixture_head(&at, "j1");
    const pt_vec3 tip = fixture_head(&at, "j3");
    fixture_run(&at, "ik c 0 2.414214 0\nbone add p 0 2 5 use=control\nconstrain j3 ik c chain=2 pole=p");
    assert_vec3_near(fixture_head(&at, "j1"), 0, base);
    assert_vec3_near(fixture_head(&at, "j2"), 1e-4, (pt_vec3){0, 1 + ROOT_HALF, ROOT_HALF});
    fixture_run(&at, "ik p -5 2 0");
    assert_vec3_near(fixture_head(&at, "j2"), 1e-4, (pt_vec3){-ROOT_HALF, 1 + ROOT_HALF, 0});
    assert_contains(fixture_run_failing(&at, "ik j3 1 1 1"), "move \"c\"");
    fixture_run(&at, "constraint set j3 match=both\nrotate c x 50");
    assert_near(pt_quat_angle_between(fixture_rotation(&at, "j3"), fixture_rotation(&at, "c")), 0, 1e-3);
    fixture_run(&at, "influence j3 0");
    assert_vec3_near(fixture_head(&at, "j3"), 0, tip);
    fixture_close(&at);
}

TEST(ik_makes_its_own_controls_without_moving_the_limb)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "ik LeftHand 0.4 1.2 0.3");
    const float *before = vertices_at(&at, 0);
    const pt_vec3 foot = fixture_head(&at, "RightFoot");
    fixture_run(&at, "constrain RightFoot ik match=both pole=new\nconstrain LeftHand ik pole=new");
    assert_near(vertices_max_distance(before, vertices_at(&at, 0)), 0, 5e-4);
    fixture_run(&at, "nudge y 0.1");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, (pt_vec3){0.4F, 1.3F, 0.3F});
    fixture_run(&at, "select Hips\nnudge y -0.2");
    assert_vec3_near(fixture_head(&at, "RightFoot"), 1e-4, foot);
    pt_block_release(before);
    fixture_close(&at);
}

TEST(a_fading_goal_lets_go_of_a_shared_chain_smoothly)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "constrain RightHand ik chain=Spine\nnudge z 0.3\nconstrain LeftHand ik chain=Spine\n"
                     "slide -0.3 -0.4 0.4\ninfluence LeftHand 0");
    const float *without = vertices_at(&at, 0);
    fixture_run(&at, "influence LeftHand 0.002");
    assert_near(vertices_max_distance(without, vertices_at(&at, 0)), 0, 0.005);
    fixture_run(&at, "influence LeftHand 1");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-3, fixture_head(&at, "LeftHand.ik"));
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-3, fixture_head(&at, "RightHand.ik"));
    pt_block_release(without);
    fixture_close(&at);
}

/* The twin's control moves; the tube's control copies it; the tube reaches for that; a box hangs from its
 * tip; the twin's j0 copies the box; and the twin's j2 tracks the tube's elbow. */
PROPERTY_TEST(a_chain_through_two_objects_and_ik_is_exact_at_once_in_any_order)
{
    static const char *const LINKS[] = {
        "object twin\nconstrain j2 track tube/j2",       "object twin\nconstrain j0 copy-location box",
        "object box\nobject hang tube/j3 place=snap",    "object tube\nconstrain j3 ik c chain=2 pole=p",
        "object tube\nconstrain c copy-location twin/c",
    };
    rng rng = {9};
    int order[] = {0, 1, 2, 3, 4};
    for (int round = 0; round < 12; round++) {
        fixture at;
        open_with_control(&at, (uint64_t)round);
        fixture_run(&at, "bone add p 5 1 0 use=control\nobject copy twin\nik c 1 2 0\nobject add box");
        for (int i = 0; i < PT_COUNT_OF(order); i++) {
            fixture_run(&at, "%s", LINKS[order[i]]);
        }
        pt_error error;
        pt_evaluation fresh = {0};
        assert_ok(pt_evaluate_bones(&fresh, at.editor.document, 0, &error));
        const int tip = pt_armature_find(fresh.skeletons[1].armature, "j3");
        assert_vec3_near(fresh.skeletons[0].world[tip].origin, 1e-5, (pt_vec3){1, 2, 0});
        assert_vec3_near(fresh.skeletons[1].world[tip].origin, 1e-4, (pt_vec3){1, 3, 0});
        assert_vec3_near(fresh.skeletons[1].world[tip - 1].origin, 1e-5, (pt_vec3){1, 4, 0});
        pt_evaluation_release(&fresh);
        fixture_close(&at);
        for (int i = 0; i < PT_COUNT_OF(order); i++) {
            const int other = rng_below(&rng, i + 1);
            const int moved = order[i];
            order[i] = order[other];
            order[other] = moved;
        }
    }
}

TEST(pins_hold_under_a_constraint_and_what_aims_at_them_sees_the_result)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 foot = fixture_head(&at, "LeftFoot");
    fixture_run(
        &at, "bone add c parent=Root use=control\nbone add follower use=control\npin LeftFoot\n"
             "constrain follower copy-location LeftLowerLeg\nconstrain Hips copy-location c\nik c 0 0.7 0");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-4, foot);
    assert_true(fixture_head(&at, "follower").z > 0.2F);
    assert_vec3_near(fixture_head(&at, "follower"), 1e-6, fixture_head(&at, "LeftLowerLeg"));
    fixture_close(&at);
}

PROPERTY_TEST(influences_are_keyed_mixed_and_copied_and_keys_hold_the_pose_before_constraints)
{
    fixture at;
    open_with_control(&at, 0);
    fixture_run(&at, "constrain j3 copy-location c\nkey\ntime 2\ninfluence j3 0\nkey\ntime 0.5");
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){1.5F, 1.5F, 0});
    assert_null(pt_curves_find(pt_editor_action(&at.editor)->curves, pt_bone_path("j3", PT_TRANSLATION)));
    fixture_run(&at, "influence j3 0.1\ntime 1");
    assert_near(fixture_head(&at, "j3").x, 1, 1e-5);
    fixture_run(&at, "key copy 0:2\nkey paste 3\ntime 4.5");
    assert_near(fixture_head(&at, "j3").x, 0.5, 1e-5);
    fixture_run(&at, "action new mix\nstrip add Action speed=0.5 influence=0.5\ntime 4");
    assert_near(fixture_head(&at, "j3").x, 1, 1e-5);
    fixture_run(&at, "action Action\ntime 1\nkey influence j3 0.9\ntime 1.5\nprint constraints");
    assert_contains(pt_buffer_text(&at.printed), "\"influence\":0.449999");
    fixture_close(&at);
}

PROPERTY_TEST(loops_and_bad_settings_are_refused)
{
    fixture at;
    open_with_control(&at, 0);
    fixture_run(&at, "constrain c copy-location j3\nobject add box on=j2\nobject tube");
    assert_contains(fixture_run_failing(&at, "constrain j2 track c"),
                    "tube/j2 -> tube/c -> tube/j3 -> tube/j2");
    assert_contains(fixture_run_failing(&at, "constrain j3 ik c"),
                    "the IK from tube/j1 -> tube/c -> tube/j3");
    assert_contains(fixture_run_failing(&at, "constrain j1 copy-scale j1"), "tube/j1 -> tube/j1");
    assert_contains(fixture_run_failing(&at, "constrain j1 track box"), "-> box -> tube/j2");
    assert_contains(fixture_run_failing(&at, "object hang box"), "tube -> box/box -> box");
    assert_contains(fixture_run_failing(&at, "constrain j1 track"), "needs a target");
    assert_contains(fixture_run_failing(&at, "constrain j1 track bax"), "did you mean \"box\"");
    assert_contains(fixture_run_failing(&at, "constrain j1 track j0 chain=2"), "no use for chain=");
    assert_contains(fixture_run_failing(&at, "constrain j1 copy-scale j0 influence=2"), "from 0 to 1");
    assert_contains(fixture_run_failing(&at, "constrain j1 copy-scale j0 axes=xw"), "letters xyz");
    assert_contains(fixture_run_failing(&at, "constrain j1 limit-rotation"), "x=, y= or z=");
    assert_contains(fixture_run_failing(&at, "constrain c track j0 name=copy-location"), "already has");
    assert_contains(fixture_run_failing(&at, "constraint delete c copy-locaton"), "did you mean");
    assert_contains(fixture_run_failing(&at, "influence j0 1"), "no constraints");
    fixture_close(&at);
}

TEST(chains_and_points_outlast_a_subdivision)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "constrain LeftHand ik chain=2\nik . 0.3 1.2 0.3\n"
                     "constrain Jaw copy-location RightLowerArm along=0.8");
    const pt_vec3 jaw = fixture_head(&at, "Jaw");
    const pt_vec3 shoulder = fixture_head(&at, "LeftUpperArm");
    fixture_run(&at, "bone subdivide 3 LeftLowerArm RightLowerArm");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-3, (pt_vec3){0.3F, 1.2F, 0.3F});
    assert_vec3_near(fixture_head(&at, "Jaw"), 1e-5, jaw);
    fixture_run(&at, "bone delete LeftLowerArm LeftLowerArm.001 LeftLowerArm.002");
    assert_vec3_near(fixture_head(&at, "LeftUpperArm"), 1e-6, shoulder);
    fixture_close(&at);
}

TEST(a_new_constraint_is_not_taken_for_an_old_one_or_for_its_pole)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "constrain Head track LeftHand\nkey influence Head 0\nconstraint delete Head\n"
                     "constrain Head track RightHand aim=forward");
    const pt_vec3 gaze = pt_vec3_sub(fixture_head(&at, "RightHand"), fixture_head(&at, "Head"));
    const pt_vec3 eyes = pt_vec3_sub(fixture_head(&at, "LeftEye"), fixture_head(&at, "RightEye"));
    assert_near(pt_vec3_dot(pt_vec3_normalize(gaze), pt_vec3_normalize(eyes)), 0, 1e-4);
    assert_true(eyes.z > 0);
    fixture_run(&at, "bone add goal 0.3 1.2 0.3 use=control\nconstrain LeftHand ik . pole=new");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-3, (pt_vec3){0.3F, 1.2F, 0.3F});
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copy_location_by_axes_influence_and_spaces),
        cmocka_unit_test(copy_rotation_scale_and_transforms),
        cmocka_unit_test(track_limit_and_the_order_of_the_stack),
        cmocka_unit_test(child_of_does_not_jump_and_can_still_be_posed_and_keyed),
        cmocka_unit_test(ik_reaches_bends_toward_its_pole_and_keeps_to_its_chain),
        cmocka_unit_test(ik_makes_its_own_controls_without_moving_the_limb),
        cmocka_unit_test(a_fading_goal_lets_go_of_a_shared_chain_smoothly),
        cmocka_unit_test(a_chain_through_two_objects_and_ik_is_exact_at_once_in_any_order),
        cmocka_unit_test(pins_hold_under_a_constraint_and_what_aims_at_them_sees_the_result),
        cmocka_unit_test(influences_are_keyed_mixed_and_copied_and_keys_hold_the_pose_before_constraints),
        cmocka_unit_test(loops_and_bad_settings_are_refused),
        cmocka_unit_test(chains_and_points_outlast_a_subdivision),
        cmocka_unit_test(a_new_constraint_is_not_taken_for_an_old_one_or_for_its_pole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
