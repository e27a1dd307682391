/* A clip moves a rig as it moves its own, whatever the two files' axes, units, names and rests. */
#include <stdlib.h>
#include <string.h>

#include "anim/curve_edit.h"
#include "eval/assign_actions.h"
#include "ops/merge.h"
#include "support/folder.h"
#include "support/synthetic_motion.h"

static const export_style PLAIN = {AXES_Y_ALONG, .rest = BIND_POSE};

/* Each takes over the documents. */
static void open_rig(fixture *at, const pt_document *rig)
{
    fixture_open_on(at, rig);
    pt_block_release(rig);
}

static void add_clip(fixture *at, const pt_document *clip)
{
    pt_error error;
    assert_ok(pt_document_merge(&at->editor.document, at->editor.selection.object, clip, &error));
    pt_block_release(clip);
}

static void check_heads(const synthetic_motion *motion, fixture *at, double tolerance)
{
    for (int frame = 0; frame < MOTION_FRAMES; frame += 3) {
        fixture_run(at, "time %g", (double)frame / MOTION_FPS);
        for (int joint = 0; joint < motion->count; joint++) {
            assert_vec3_near(fixture_head(at, motion->names[joint]), tolerance, motion->heads[frame][joint]);
        }
    }
}

/* In degrees: how far a joint's turn from rest ever is from the take's, which shows a twist too. */
static double turn_error(const synthetic_motion *motion, const export_style *style, fixture *at,
                         const char *joint)
{
    fixture resting;
    open_rig(&resting, motion_document(motion, style, false));
    const pt_quat rest = fixture_rotation(&resting, joint);
    fixture_close(&resting);
    float worst = 0;
    for (int frame = 0; frame < MOTION_FRAMES; frame += 3) {
        fixture_run(at, "time %g", (double)frame / MOTION_FPS);
        const pt_quat wanted = pt_quat_mul(motion->turns[frame][motion_joint(motion, joint)], rest);
        worst = pt_maxf(worst, pt_quat_angle_between(fixture_rotation(at, joint), wanted));
    }
    return pt_degrees((double)worst);
}

TEST(the_same_rig_from_another_exporter_moves_exactly_as_the_clip_does)
{
    static const export_style CLIPS[] = {
        {AXES_Y_ALONG, BIND_POSE, .has_wrapper = true},
        {AXES_Y_ALONG, BIND_POSE, "mixamorig1:", .size = 100},
        {AXES_Y_ALONG, 7, "mixamorig", .has_wrapper = true},
        {AXES_X_MIRRORED, BIND_POSE, "Armature|", .size = 39.37F},
        {AXES_AT_RANDOM, BIND_POSE, .has_wrapper = true},
        {AXES_OF_WORLD, .rest = BIND_POSE},
    };
    synthetic_motion *motions[] = {motion_of_humanoid(30), motion_of_quadruped()};
    for (int i = 0; i < 4 * PT_COUNT_OF(CLIPS); i++) {
        const synthetic_motion *motion = motions[i % 2];
        const export_style ours = {AXES_Y_ALONG, BIND_POSE, .has_wrapper = i / 2 % 2};
        fixture at;
        open_rig(&at, motion_document(motion, &ours, false));
        add_clip(&at, motion_document(motion, &CLIPS[i / 4], true));
        check_heads(motion, &at, 2e-4);
        for (int joint = 0; joint < motion->count; joint += 2) {
            assert_near(turn_error(motion, &ours, &at, motion->names[joint]), 0, 0.1);
        }
        fixture_close(&at);
    }
    free(motions[0]);
    free(motions[1]);
}

TEST(keys_that_fit_are_kept_as_they_are)
{
    synthetic_motion *motion = motion_of_humanoid(30);
    for (int rest = 5; rest <= BIND_POSE; rest += BIND_POSE - 5) {
        const pt_document *clip =
            motion_document(motion, &(export_style){AXES_Y_ALONG, rest, .space = "rig:"}, true);
        fixture at;
        open_rig(&at, motion_document(motion, &PLAIN, false));
        add_clip(&at, pt_block_retain(clip));
        const pt_curve *curves = pt_editor_action(&at.editor)->curves;
        assert_int_equal(pt_count(curves), pt_count(clip->actions->curves));
        assert_ptr_equal(
            pt_curves_find(curves, pt_bone_path("Chest", PT_ROTATION))->values,
            pt_curves_find(clip->actions->curves, pt_bone_path("rig:Chest", PT_ROTATION))->values);
        fixture_close(&at);
        pt_block_release(clip);
    }
    free(motion);
}

TEST(a_character_in_mid_pose_takes_its_own_clips_exactly)
{
    synthetic_motion *motions[] = {motion_of_humanoid(30), motion_of_quadruped()};
    for (int i = 0; i < PT_COUNT_OF(motions); i++) {
        fixture at;
        open_rig(&at, motion_document(motions[i], &(export_style){AXES_Y_ALONG, .rest = 1}, false));
        add_clip(&at, motion_document(motions[i],
                                      &(export_style){AXES_Y_ALONG, BIND_POSE, .has_wrapper = true}, true));
        check_heads(motions[i], &at, 2e-4);
        fixture_close(&at);
        free(motions[i]);
    }
}

TEST(axes_that_an_exporter_swapped_are_known_in_mid_pose)
{
    synthetic_motion *motion = motion_of_humanoid(30);
    const export_style ours = {AXES_X_ALONG, .rest = BIND_POSE};
    fixture at;
    open_rig(&at, motion_document(motion, &ours, false));
    add_clip(&at, motion_document(motion, &(export_style){AXES_Y_ALONG, .rest = 9}, true));
    check_heads(motion, &at, 2e-4);
    assert_near(turn_error(motion, &ours, &at, "LeftHand"), 0, 0.1);
    fixture_close(&at);
    free(motion);
}

TEST(a_beast_in_mid_pose_with_other_axes_still_reaches_its_places)
{
    synthetic_motion *motion = motion_of_quadruped();
    fixture at;
    open_rig(&at, motion_document(motion, &PLAIN, false));
    add_clip(&at, motion_document(motion, &(export_style){AXES_AT_RANDOM, 4, .has_wrapper = true}, true));
    check_heads(motion, &at, 2e-4);
    assert_near(turn_error(motion, &PLAIN, &at, "withers"), 0, 0.1);
    fixture_close(&at);
    free(motion);
}

TEST(a_beast_of_other_proportions_keeps_them)
{
    synthetic_motion *motion = motion_of_quadruped();
    synthetic_motion *longer = motion_of_quadruped();
    motion_stretch(longer, "withers", 1.5F);
    motion_stretch(longer, "skull", 1.8F);
    motion_stretch(longer, "tail2", 0.6F);
    for (int rest = 5; rest <= BIND_POSE; rest += BIND_POSE - 5) {
        fixture at;
        open_rig(&at, motion_document(longer, &PLAIN, false));
        add_clip(&at, motion_document(motion, &(export_style){AXES_Y_ALONG, rest, .size = 100}, true));
        check_heads(longer, &at, 2e-4);
        fixture_close(&at);
    }
    free(motion);
    free(longer);
}

TEST(a_person_in_mid_pose_keeps_its_lean_and_heading_on_another_build)
{
    synthetic_motion *motion = motion_of_humanoid(35);
    motion_stretch(motion, "LeftLowerArm", 1.2F);
    motion_stretch(motion, "RightLowerArm", 1.2F);
    for (bone_axes axes = AXES_OF_WORLD; axes <= AXES_AT_RANDOM; axes++) {
        fixture at;
        fixture_open(&at);
        add_clip(&at,
                 motion_document(motion, &(export_style){axes, 16, "mixamorig:", .has_wrapper = true}, true));
        assert_near(motion_limb_error(motion, &at), 0, 0.1);
        assert_near(motion_direction_error(motion, &at, "Spine", "Head"), 0, 5);
        assert_near(motion_direction_error(motion, &at, "RightUpperArm", "LeftUpperArm"), 0, 3);
        assert_near(fixture_head(&at, "Hips").y, motion->heads[MOTION_FRAMES - 1][0].y, 0.025);
        fixture_close(&at);
    }
    free(motion);
}

/* The rest leans by these degrees from the hips, and the motion makes up for that. */
static void check_upright_walk(double lean)
{
    synthetic_motion *motion = motion_of_humanoid(0);
    const int spine = motion_joint(motion, "Spine");
    const pt_quat tilt = pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians(lean));
    pt_vec3 *bind = motion->heads[BIND_POSE];
    for (int joint = spine; joint == spine || (joint < motion->count && motion->parents[joint] >= spine);
         joint++) {
        bind[joint] = pt_vec3_add(bind[spine], pt_quat_rotate(tilt, pt_vec3_sub(bind[joint], bind[spine])));
        for (int frame = 0; frame < MOTION_FRAMES; frame++) {
            motion->turns[frame][joint] = pt_quat_mul(motion->turns[frame][joint], pt_quat_inverse(tilt));
        }
    }
    fixture at;
    fixture_open(&at);
    add_clip(&at, motion_document(motion, &(export_style){AXES_OF_WORLD, .rest = BIND_POSE}, true));
    assert_near(motion_direction_error(motion, &at, "Hips", "Neck"), 0, 4);
    fixture_close(&at);
    free(motion);
}

TEST(a_rest_that_leans_does_not_tilt_the_character)
{
    check_upright_walk(-13);
    check_upright_walk(15);
}

TEST(a_character_in_mid_pose_adds_no_lean_of_its_own)
{
    synthetic_motion *bowed = motion_of_humanoid(35);
    synthetic_motion *upright = motion_of_humanoid(0);
    motion_stretch(upright, "LeftLowerArm", 1.2F);
    motion_stretch(upright, "RightLowerArm", 1.2F);
    fixture at;
    open_rig(&at, motion_document(bowed, &(export_style){AXES_X_ALONG, .rest = 2}, false));
    add_clip(&at, motion_document(upright, &PLAIN, true));
    assert_near(motion_limb_error(upright, &at), 0, 0.1);
    assert_near(motion_direction_error(upright, &at, "Spine", "Head"), 0, 5);
    fixture_close(&at);
    free(bowed);
    free(upright);
}

TEST(a_pelvis_that_pivots_ahead_of_its_spine_is_not_tipped)
{
    synthetic_motion *ours = motion_of_humanoid(0);
    synthetic_motion *theirs = motion_of_humanoid(0);
    motion_stretch(theirs, "LeftLowerArm", 1.2F);
    motion_stretch(theirs, "RightLowerArm", 1.2F);
    const float rise = ours->heads[BIND_POSE][motion_joint(ours, "Spine")].y - ours->heads[BIND_POSE][0].y;
    for (int frame = 0; frame <= BIND_POSE; frame++) {
        const pt_vec3 ahead = pt_quat_rotate(ours->turns[frame][0], pt_vec3_axis(2));
        ours->heads[frame][0] = pt_vec3_mul_add(ours->heads[frame][0], ahead, 0.9F * rise);
    }
    for (bone_axes axes = AXES_OF_WORLD; axes <= AXES_AT_RANDOM; axes++) {
        fixture at;
        open_rig(&at, motion_document(ours, &(export_style){axes, .rest = 2}, false));
        add_clip(&at, motion_document(theirs, &PLAIN, true));
        assert_near(turn_error(theirs, &(export_style){axes, .rest = BIND_POSE}, &at, "Hips"), 0, 5);
        fixture_close(&at);
    }
    free(ours);
    free(theirs);
}

/* Turns the frames from `first` on about the origin. */
static void turn_take(synthetic_motion *motion, int first, double degrees)
{
    const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(degrees));
    for (int frame = first; frame < MOTION_FRAMES; frame++) {
        for (int joint = 0; joint < motion->count; joint++) {
            motion->heads[frame][joint] = pt_quat_rotate(turn, motion->heads[frame][joint]);
            motion->turns[frame][joint] = pt_quat_mul(turn, motion->turns[frame][joint]);
        }
    }
}

TEST(a_bare_clip_that_was_captured_facing_away_faces_front)
{
    synthetic_motion *wanted = motion_of_humanoid(0);
    turn_take(wanted, 0, -20);
    for (int degrees = 90; degrees < 360; degrees += 90) {
        synthetic_motion *motion = motion_of_humanoid(0);
        motion_stretch(motion, "LeftLowerArm", 1.2F);
        turn_take(motion, 0, degrees - 20);
        fixture at;
        fixture_open(&at);
        add_clip(&at, motion_document(motion, &(export_style){AXES_Y_ALONG, .rest = 0}, true));
        assert_near(motion_limb_error(wanted, &at), 0, 0.1);
        fixture_close(&at);
        free(motion);
    }
    free(wanted);
}

TEST(a_bare_clip_that_was_saved_after_turning_round_starts_facing_front)
{
    synthetic_motion *motion = motion_of_humanoid(0);
    motion_stretch(motion, "LeftLowerArm", 1.2F);
    turn_take(motion, 10, 130);
    fixture at;
    fixture_open(&at);
    add_clip(&at, motion_document(motion, &(export_style){AXES_Y_ALONG, .rest = MOTION_FRAMES - 1}, true));
    assert_near(motion_limb_error(motion, &at), 0, 0.1);
    fixture_close(&at);
    free(motion);
}

/* Blender keys an armature's object as a node above the joints. */
TEST(travel_on_a_node_that_the_rig_lacks_comes_over)
{
    synthetic_motion *motion = motion_of_quadruped();
    const pt_document *clip = motion_document(motion, &PLAIN, true);
    pt_action *action = pt_document_edit_action(&clip, 0);
    const char *node = clip->objects[0].armature->bones[0].name;
    for (int frame = 0; frame < MOTION_FRAMES; frame++) {
        const pt_transform lifted = {.translation = {0, 0.1F * (float)frame, 0}};
        assert_true(
            pt_curves_set_key(&action->curves, node, PT_TRANSLATION, (float)frame / MOTION_FPS, &lifted));
    }
    fixture at;
    open_rig(&at,
             motion_document(motion, &(export_style){AXES_Y_ALONG, BIND_POSE, .has_wrapper = true}, false));
    add_clip(&at, clip);
    fixture_run(&at, "time 1.2");
    assert_vec3_near(fixture_head(&at, "skull"), 2e-4,
                     pt_vec3_add(motion->heads[12][motion_joint(motion, "skull")], (pt_vec3){0, 1.2F, 0}));
    fixture_close(&at);
    free(motion);
}

TEST(cubic_keys_keep_their_curve_under_other_axes)
{
    synthetic_motion *motion = motion_of_quadruped();
    const pt_document *clip =
        motion_document(motion, &(export_style){AXES_AT_RANDOM, .rest = BIND_POSE}, true);
    pt_action *action = pt_document_edit_action(&clip, 0);
    pt_curve *curve = pt_curves_find_or_add(&action->curves, pt_bone_path("withers", PT_ROTATION), 4);
    float *values = pt_block_create(&pt_floats_type, 12 * MOTION_FRAMES);
    for (int key = 0; key < MOTION_FRAMES; key++) {
        memcpy(values + 12 * key + 4, curve->values + 4 * key, 4 * sizeof *values);
        values[12 * key + 8] = 5;
    }
    pt_block_release(curve->values);
    curve->values = values;
    curve->interpolation = PT_CUBIC;
    assert_true(pt_curve_split_spline(curve));
    fixture source;
    fixture at;
    fixture_open_on(&source, clip);
    open_rig(&at, motion_document(motion, &PLAIN, false));
    add_clip(&at, clip);
    fixture_run(&source, "action 0\ntime 0.33");
    fixture_run(&at, "time 0.33");
    assert_vec3_near(fixture_head(&at, "fore3.L"), 2e-4, fixture_head(&source, "fore3.L"));
    fixture_close(&at);
    fixture_close(&source);
    free(motion);
}

static const char *refusal_of(const synthetic_motion *character, const synthetic_motion *source,
                              pt_error *error)
{
    const pt_document *rig = motion_document(character, &PLAIN, false);
    const pt_document *clip = motion_document(source, &PLAIN, true);
    assert_int_equal(pt_document_merge(&rig, 0, clip, error), PT_BAD_INPUT);
    assert_int_equal(pt_count(rig->actions), 0);
    pt_block_release(rig);
    pt_block_release(clip);
    return error->message;
}

TEST(another_skeleton_that_shares_some_names_is_refused)
{
    pt_error error;
    synthetic_motion *ours = motion_of_quadruped();
    synthetic_motion *theirs = motion_of_quadruped();
    synthetic_motion *person = motion_of_humanoid(0);
    assert_contains(refusal_of(ours, person, &error), "not a humanoid");
    assert_contains(refusal_of(person, ours, &error), "no action that names a bone");
    for (int joint = 1; joint < theirs->count; joint++) {
        memcpy(theirs->names[joint], ours->names[theirs->count - joint], sizeof theirs->names[0]);
    }
    assert_contains(refusal_of(ours, theirs, &error), "another skeleton");
    for (int joint = 3; joint < theirs->count; joint++) {
        theirs->names[joint][0] = 'x';
        theirs->names[joint][1] = (char)('a' + joint);
    }
    assert_contains(refusal_of(ours, theirs, &error), "only 3 of its 17 joints");
    free(ours);
    free(theirs);
    free(person);
}

TEST(a_model_whose_bones_only_share_names_stays_an_object)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "other.glb");
    static const char RIG[] =
        "open @box\nbone add a 0 0 0 0 0.1 0\nbone add b 0 0.1 0 0 0.2 0 parent=a\n"
        "bone add c 0.1 0.1 0 0.2 0.1 0 parent=%s\nbone add d 0.3 0.1 0 0.4 0.1 0 parent=%s\n"
        "autoweight\n";
    for (int is_same = 0; is_same < 2; is_same++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, RIG, is_same ? "b" : "a", is_same ? "c" : "a");
        fixture_run(&at, "key 0\nrotate b x 30\nkey 1\nexport %s", file.text);
        fixture_close(&at);
        fixture_open(&at);
        fixture_run(&at, RIG, "b", "c");
        fixture_run(&at, "import %s", file.text);
        assert_int_equal(pt_count(at.editor.document->objects), is_same ? 1 : 2);
        fixture_close(&at);
    }
    folder_remove(&work);
}

TEST(retarget_takes_a_beast_by_its_names)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "beast.glb");
    synthetic_motion *motion = motion_of_quadruped();
    fixture at;
    open_rig(&at,
             motion_document(motion, &(export_style){AXES_X_ALONG, BIND_POSE, .has_wrapper = true}, true));
    fixture_run(&at, "export %s", file.text);
    fixture_close(&at);
    open_rig(&at, motion_document(motion, &PLAIN, false));
    fixture_run(&at, "retarget %s", file.text);
    check_heads(motion, &at, 2e-4);
    fixture_close(&at);
    free(motion);
    folder_remove(&work);
}

TEST(one_objects_action_is_fitted_for_another)
{
    pt_error error;
    synthetic_motion *motion = motion_of_quadruped();
    const pt_document *other =
        motion_document(motion, &(export_style){AXES_X_ALONG, BIND_POSE, .has_wrapper = true}, true);
    fixture at;
    open_rig(&at, motion_document(motion, &PLAIN, false));
    assert_ok(pt_document_add_objects(&at.editor.document, other, &error));
    const pt_document *exported = pt_assign_action(at.editor.document, 0);
    assert_int_equal(exported->objects[0].action, PT_NO_ACTION);
    fixture_run(&at, "action clip\naction clip");
    assert_int_equal(pt_count(at.editor.document->actions), 2);
    assert_string_equal(pt_editor_action(&at.editor)->name, "clip.rig");
    check_heads(motion, &at, 2e-4);
    fixture_run(&at, "action delete clip.rig\nstrip add clip");
    check_heads(motion, &at, 2e-4);
    fixture_close(&at);
    pt_block_release(exported);
    pt_block_release(other);
    free(motion);
}

TEST(a_stored_pose_is_fitted_and_keeps_to_its_joints)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "poses.posetty");
    synthetic_motion *motion = motion_of_humanoid(0);
    motion_stretch(motion, "LeftLowerArm", 1.2F);
    fixture at;
    open_rig(&at, motion_document(motion, &(export_style){AXES_AT_RANDOM, .rest = BIND_POSE}, false));
    fixture_run(&at, "rotate LeftUpperArm z 70\npose store raised joints=LeftUpperArm\nsave %s", file.text);
    const pt_vec3 wanted = pt_vec3_sub(fixture_head(&at, "LeftLowerArm"), fixture_head(&at, "LeftUpperArm"));
    fixture_close(&at);
    fixture_open(&at);
    fixture_run(&at, "rotate RightUpperArm y 50");
    const pt_vec3 hand = fixture_head(&at, "RightHand");
    fixture_run(&at, "pose import %s\npose apply raised", file.text);
    const pt_vec3 got = pt_vec3_sub(fixture_head(&at, "LeftLowerArm"), fixture_head(&at, "LeftUpperArm"));
    assert_vec3_near(pt_vec3_normalize(got), 1e-3, pt_vec3_normalize(wanted));
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-5, hand);
    fixture_close(&at);
    free(motion);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_rig_from_another_exporter_moves_exactly_as_the_clip_does),
        cmocka_unit_test(keys_that_fit_are_kept_as_they_are),
        cmocka_unit_test(a_character_in_mid_pose_takes_its_own_clips_exactly),
        cmocka_unit_test(axes_that_an_exporter_swapped_are_known_in_mid_pose),
        cmocka_unit_test(a_beast_in_mid_pose_with_other_axes_still_reaches_its_places),
        cmocka_unit_test(a_beast_of_other_proportions_keeps_them),
        cmocka_unit_test(a_person_in_mid_pose_keeps_its_lean_and_heading_on_another_build),
        cmocka_unit_test(a_rest_that_leans_does_not_tilt_the_character),
        cmocka_unit_test(a_character_in_mid_pose_adds_no_lean_of_its_own),
        cmocka_unit_test(a_pelvis_that_pivots_ahead_of_its_spine_is_not_tipped),
        cmocka_unit_test(a_bare_clip_that_was_captured_facing_away_faces_front),
        cmocka_unit_test(a_bare_clip_that_was_saved_after_turning_round_starts_facing_front),
        cmocka_unit_test(travel_on_a_node_that_the_rig_lacks_comes_over),
        cmocka_unit_test(cubic_keys_keep_their_curve_under_other_axes),
        cmocka_unit_test(another_skeleton_that_shares_some_names_is_refused),
        cmocka_unit_test(a_model_whose_bones_only_share_names_stays_an_object),
        cmocka_unit_test(retarget_takes_a_beast_by_its_names),
        cmocka_unit_test(one_objects_action_is_fitted_for_another),
        cmocka_unit_test(a_stored_pose_is_fitted_and_keeps_to_its_joints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
