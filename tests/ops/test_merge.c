/* A clip moves a rig as it moves its own, whatever the two files' axes, units, names and rests. */
#include <stdlib.h>
#include <string.h>

#include "anim/curve_edit.h"
#include "ops/merge.h"
#include "scene/cast.h"
#include "support/folder.h"
#include "support/takes.h"

static const dialect PLAIN = {AXES_Y_ALONG, .rest = BIND_POSE};

/* Each takes over the documents. */
static void open_rig(desk *at, const pt_document *rig)
{
    desk_open_on(at, rig);
    pt_block_release(rig);
}

static void add_clip(desk *at, const pt_document *clip)
{
    pt_error error;
    assert_ok(pt_document_merge(&at->editor.document, at->editor.object, clip, &error));
    pt_block_release(clip);
}

static void check_heads(const take *motion, desk *at, double tolerance)
{
    for (int frame = 0; frame < TAKE_FRAMES; frame += 3) {
        desk_run(at, "time %g", (double)frame / TAKE_FPS);
        for (int joint = 0; joint < motion->count; joint++) {
            assert_vec3_near(desk_head(at, motion->names[joint]), tolerance, motion->heads[frame][joint]);
        }
    }
}

/* In degrees: how far a joint's turn from rest ever is from the take's, which shows a twist too. */
static double turn_error(const take *motion, const dialect *style, desk *at, const char *joint)
{
    desk resting;
    open_rig(&resting, take_document(motion, style, false));
    const pt_quat rest = desk_rotation(&resting, joint);
    desk_close(&resting);
    float worst = 0;
    for (int frame = 0; frame < TAKE_FRAMES; frame += 3) {
        desk_run(at, "time %g", (double)frame / TAKE_FPS);
        const pt_quat wanted = pt_quat_mul(motion->turns[frame][take_joint(motion, joint)], rest);
        worst = pt_maxf(worst, pt_quat_angle_between(desk_rotation(at, joint), wanted));
    }
    return pt_degrees((double)worst);
}

TEST(the_same_rig_from_another_exporter_moves_exactly_as_the_clip_does)
{
    static const dialect CLIPS[] = {
        {AXES_Y_ALONG, BIND_POSE, .has_wrapper = true},
        {AXES_Y_ALONG, BIND_POSE, "mixamorig1:", .size = 100},
        {AXES_Y_ALONG, 7, "mixamorig", .has_wrapper = true},
        {AXES_X_MIRRORED, BIND_POSE, "Armature|", .size = 39.37F},
        {AXES_AT_RANDOM, BIND_POSE, .has_wrapper = true},
        {AXES_OF_WORLD, .rest = BIND_POSE},
    };
    take *motions[] = {take_of_person(30), take_of_beast()};
    for (int i = 0; i < 4 * PT_COUNT_OF(CLIPS); i++) {
        const take *motion = motions[i % 2];
        const dialect ours = {AXES_Y_ALONG, BIND_POSE, .has_wrapper = i / 2 % 2};
        desk at;
        open_rig(&at, take_document(motion, &ours, false));
        add_clip(&at, take_document(motion, &CLIPS[i / 4], true));
        check_heads(motion, &at, 2e-4);
        for (int joint = 0; joint < motion->count; joint += 2) {
            assert_near(turn_error(motion, &ours, &at, motion->names[joint]), 0, 0.1);
        }
        desk_close(&at);
    }
    free(motions[0]);
    free(motions[1]);
}

TEST(keys_that_fit_are_kept_as_they_are)
{
    take *motion = take_of_person(30);
    for (int rest = 5; rest <= BIND_POSE; rest += BIND_POSE - 5) {
        const pt_document *clip =
            take_document(motion, &(dialect){AXES_Y_ALONG, rest, .space = "rig:"}, true);
        desk at;
        open_rig(&at, take_document(motion, &PLAIN, false));
        add_clip(&at, pt_block_share(clip));
        const pt_curve *curves = pt_editor_action(&at.editor)->curves;
        assert_int_equal(pt_count(curves), pt_count(clip->actions->curves));
        assert_ptr_equal(pt_curves_find(curves, "Chest", PT_ROTATION)->values,
                         pt_curves_find(clip->actions->curves, "rig:Chest", PT_ROTATION)->values);
        desk_close(&at);
        pt_block_release(clip);
    }
    free(motion);
}

TEST(a_character_in_mid_pose_takes_its_own_clips_exactly)
{
    take *motions[] = {take_of_person(30), take_of_beast()};
    for (int i = 0; i < PT_COUNT_OF(motions); i++) {
        desk at;
        open_rig(&at, take_document(motions[i], &(dialect){AXES_Y_ALONG, .rest = 1}, false));
        add_clip(&at,
                 take_document(motions[i], &(dialect){AXES_Y_ALONG, BIND_POSE, .has_wrapper = true}, true));
        check_heads(motions[i], &at, 2e-4);
        desk_close(&at);
        free(motions[i]);
    }
}

TEST(axes_that_an_exporter_swapped_are_known_in_mid_pose)
{
    take *motion = take_of_person(30);
    const dialect ours = {AXES_X_ALONG, .rest = BIND_POSE};
    desk at;
    open_rig(&at, take_document(motion, &ours, false));
    add_clip(&at, take_document(motion, &(dialect){AXES_Y_ALONG, .rest = 9}, true));
    check_heads(motion, &at, 2e-4);
    assert_near(turn_error(motion, &ours, &at, "LeftHand"), 0, 0.1);
    desk_close(&at);
    free(motion);
}

TEST(a_beast_in_mid_pose_with_other_axes_still_reaches_its_places)
{
    take *motion = take_of_beast();
    desk at;
    open_rig(&at, take_document(motion, &PLAIN, false));
    add_clip(&at, take_document(motion, &(dialect){AXES_AT_RANDOM, 4, .has_wrapper = true}, true));
    check_heads(motion, &at, 2e-4);
    assert_near(turn_error(motion, &PLAIN, &at, "withers"), 0, 0.1);
    desk_close(&at);
    free(motion);
}

TEST(a_beast_of_other_proportions_keeps_them)
{
    take *motion = take_of_beast();
    take *longer = take_of_beast();
    take_stretch(longer, "withers", 1.5F);
    take_stretch(longer, "skull", 1.8F);
    take_stretch(longer, "tail2", 0.6F);
    for (int rest = 5; rest <= BIND_POSE; rest += BIND_POSE - 5) {
        desk at;
        open_rig(&at, take_document(longer, &PLAIN, false));
        add_clip(&at, take_document(motion, &(dialect){AXES_Y_ALONG, rest, .size = 100}, true));
        check_heads(longer, &at, 2e-4);
        desk_close(&at);
    }
    free(motion);
    free(longer);
}

TEST(a_person_in_mid_pose_keeps_its_lean_and_heading_on_another_build)
{
    take *motion = take_of_person(35);
    take_stretch(motion, "LeftLowerArm", 1.2F);
    take_stretch(motion, "RightLowerArm", 1.2F);
    for (bone_axes axes = AXES_OF_WORLD; axes <= AXES_AT_RANDOM; axes++) {
        desk at;
        desk_open(&at);
        add_clip(&at, take_document(motion, &(dialect){axes, 16, "mixamorig:", .has_wrapper = true}, true));
        assert_near(take_limb_error(motion, &at), 0, 0.1);
        assert_near(take_direction_error(motion, &at, "Spine", "Head"), 0, 5);
        assert_near(take_direction_error(motion, &at, "RightUpperArm", "LeftUpperArm"), 0, 3);
        assert_near(desk_head(&at, "Hips").y, motion->heads[TAKE_FRAMES - 1][0].y, 0.025);
        desk_close(&at);
    }
    free(motion);
}

/* The rest leans by these degrees from the hips, and the motion makes up for that. */
static void check_upright_walk(double lean)
{
    take *motion = take_of_person(0);
    const int spine = take_joint(motion, "Spine");
    const pt_quat tilt = pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians(lean));
    pt_vec3 *bind = motion->heads[BIND_POSE];
    for (int joint = spine; joint == spine || (joint < motion->count && motion->parents[joint] >= spine);
         joint++) {
        bind[joint] = pt_vec3_add(bind[spine], pt_quat_rotate(tilt, pt_vec3_sub(bind[joint], bind[spine])));
        for (int frame = 0; frame < TAKE_FRAMES; frame++) {
            motion->turns[frame][joint] = pt_quat_mul(motion->turns[frame][joint], pt_quat_inverse(tilt));
        }
    }
    desk at;
    desk_open(&at);
    add_clip(&at, take_document(motion, &(dialect){AXES_OF_WORLD, .rest = BIND_POSE}, true));
    assert_near(take_direction_error(motion, &at, "Hips", "Neck"), 0, 4);
    desk_close(&at);
    free(motion);
}

TEST(a_rest_that_leans_does_not_tilt_the_character)
{
    check_upright_walk(-13);
    check_upright_walk(15);
}

TEST(a_character_in_mid_pose_adds_no_lean_of_its_own)
{
    take *bowed = take_of_person(35);
    take *upright = take_of_person(0);
    take_stretch(upright, "LeftLowerArm", 1.2F);
    take_stretch(upright, "RightLowerArm", 1.2F);
    desk at;
    open_rig(&at, take_document(bowed, &(dialect){AXES_X_ALONG, .rest = 2}, false));
    add_clip(&at, take_document(upright, &PLAIN, true));
    assert_near(take_limb_error(upright, &at), 0, 0.1);
    assert_near(take_direction_error(upright, &at, "Spine", "Head"), 0, 5);
    desk_close(&at);
    free(bowed);
    free(upright);
}

TEST(a_pelvis_that_pivots_ahead_of_its_spine_is_not_tipped)
{
    take *ours = take_of_person(0);
    take *theirs = take_of_person(0);
    take_stretch(theirs, "LeftLowerArm", 1.2F);
    take_stretch(theirs, "RightLowerArm", 1.2F);
    const float rise = ours->heads[BIND_POSE][take_joint(ours, "Spine")].y - ours->heads[BIND_POSE][0].y;
    for (int frame = 0; frame <= BIND_POSE; frame++) {
        const pt_vec3 ahead = pt_quat_rotate(ours->turns[frame][0], pt_vec3_axis(2));
        ours->heads[frame][0] = pt_vec3_along(ours->heads[frame][0], ahead, 0.9F * rise);
    }
    for (bone_axes axes = AXES_OF_WORLD; axes <= AXES_AT_RANDOM; axes++) {
        desk at;
        open_rig(&at, take_document(ours, &(dialect){axes, .rest = 2}, false));
        add_clip(&at, take_document(theirs, &PLAIN, true));
        assert_near(turn_error(theirs, &(dialect){axes, .rest = BIND_POSE}, &at, "Hips"), 0, 5);
        desk_close(&at);
    }
    free(ours);
    free(theirs);
}

/* Turns the frames from `first` on about the origin. */
static void turn_take(take *motion, int first, double degrees)
{
    const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(degrees));
    for (int frame = first; frame < TAKE_FRAMES; frame++) {
        for (int joint = 0; joint < motion->count; joint++) {
            motion->heads[frame][joint] = pt_quat_rotate(turn, motion->heads[frame][joint]);
            motion->turns[frame][joint] = pt_quat_mul(turn, motion->turns[frame][joint]);
        }
    }
}

TEST(a_bare_clip_that_was_captured_facing_away_faces_front)
{
    take *wanted = take_of_person(0);
    turn_take(wanted, 0, -20);
    for (int degrees = 90; degrees < 360; degrees += 90) {
        take *motion = take_of_person(0);
        take_stretch(motion, "LeftLowerArm", 1.2F);
        turn_take(motion, 0, degrees - 20);
        desk at;
        desk_open(&at);
        add_clip(&at, take_document(motion, &(dialect){AXES_Y_ALONG, .rest = 0}, true));
        assert_near(take_limb_error(wanted, &at), 0, 0.1);
        desk_close(&at);
        free(motion);
    }
    free(wanted);
}

TEST(a_bare_clip_that_was_saved_after_turning_round_starts_facing_front)
{
    take *motion = take_of_person(0);
    take_stretch(motion, "LeftLowerArm", 1.2F);
    turn_take(motion, 10, 130);
    desk at;
    desk_open(&at);
    add_clip(&at, take_document(motion, &(dialect){AXES_Y_ALONG, .rest = TAKE_FRAMES - 1}, true));
    assert_near(take_limb_error(motion, &at), 0, 0.1);
    desk_close(&at);
    free(motion);
}

/* Blender keys an armature's object as a node above the joints. */
TEST(travel_on_a_node_that_the_rig_lacks_comes_over)
{
    take *motion = take_of_beast();
    const pt_document *clip = take_document(motion, &PLAIN, true);
    pt_action *action = pt_document_edit_action(&clip, 0);
    const char *node = clip->objects[0].armature->bones[0].name;
    for (int frame = 0; frame < TAKE_FRAMES; frame++) {
        const pt_transform lifted = {.translation = {0, 0.1F * (float)frame, 0}};
        assert_true(
            pt_curves_set_key(&action->curves, node, PT_TRANSLATION, (float)frame / TAKE_FPS, &lifted));
    }
    desk at;
    open_rig(&at, take_document(motion, &(dialect){AXES_Y_ALONG, BIND_POSE, .has_wrapper = true}, false));
    add_clip(&at, clip);
    desk_run(&at, "time 1.2");
    assert_vec3_near(desk_head(&at, "skull"), 2e-4,
                     pt_vec3_add(motion->heads[12][take_joint(motion, "skull")], (pt_vec3){0, 1.2F, 0}));
    desk_close(&at);
    free(motion);
}

TEST(cubic_keys_keep_their_curve_under_other_axes)
{
    take *motion = take_of_beast();
    const pt_document *clip = take_document(motion, &(dialect){AXES_AT_RANDOM, .rest = BIND_POSE}, true);
    pt_action *action = pt_document_edit_action(&clip, 0);
    pt_curve *curve = pt_curves_take(&action->curves, pt_curves_find(action->curves, "withers", PT_ROTATION));
    float *values = pt_block_create(&pt_floats_type, 12 * TAKE_FRAMES);
    for (int key = 0; key < TAKE_FRAMES; key++) {
        memcpy(values + 12 * key + 4, curve->values + 4 * key, 4 * sizeof *values);
        values[12 * key + 8] = 5;
    }
    pt_block_release(curve->values);
    curve->values = values;
    curve->interpolation = PT_CUBIC;
    assert_true(pt_curve_split_spline(curve));
    desk source;
    desk at;
    desk_open_on(&source, clip);
    open_rig(&at, take_document(motion, &PLAIN, false));
    add_clip(&at, clip);
    desk_run(&source, "action 0\ntime 0.33");
    desk_run(&at, "time 0.33");
    assert_vec3_near(desk_head(&at, "fore3.L"), 2e-4, desk_head(&source, "fore3.L"));
    desk_close(&at);
    desk_close(&source);
    free(motion);
}

static const char *refusal_of(const take *character, const take *source, pt_error *error)
{
    const pt_document *rig = take_document(character, &PLAIN, false);
    const pt_document *clip = take_document(source, &PLAIN, true);
    assert_int_equal(pt_document_merge(&rig, 0, clip, error), PT_BAD_INPUT);
    assert_int_equal(pt_count(rig->actions), 0);
    pt_block_release(rig);
    pt_block_release(clip);
    return error->message;
}

TEST(another_skeleton_that_shares_some_names_is_refused)
{
    pt_error error;
    take *ours = take_of_beast();
    take *theirs = take_of_beast();
    take *person = take_of_person(0);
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
        desk at;
        desk_open(&at);
        desk_run(&at, RIG, is_same ? "b" : "a", is_same ? "c" : "a");
        desk_run(&at, "key 0\nrotate b x 30\nkey 1\nexport %s", file.text);
        desk_close(&at);
        desk_open(&at);
        desk_run(&at, RIG, "b", "c");
        desk_run(&at, "import %s", file.text);
        assert_int_equal(pt_count(at.editor.document->objects), is_same ? 1 : 2);
        desk_close(&at);
    }
    folder_remove(&work);
}

TEST(retarget_takes_a_beast_by_its_names)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "beast.glb");
    take *motion = take_of_beast();
    desk at;
    open_rig(&at, take_document(motion, &(dialect){AXES_X_ALONG, BIND_POSE, .has_wrapper = true}, true));
    desk_run(&at, "export %s", file.text);
    desk_close(&at);
    open_rig(&at, take_document(motion, &PLAIN, false));
    desk_run(&at, "retarget %s", file.text);
    check_heads(motion, &at, 2e-4);
    desk_close(&at);
    free(motion);
    folder_remove(&work);
}

TEST(one_objects_action_is_fitted_for_another)
{
    pt_error error;
    take *motion = take_of_beast();
    const pt_document *other =
        take_document(motion, &(dialect){AXES_X_ALONG, BIND_POSE, .has_wrapper = true}, true);
    desk at;
    open_rig(&at, take_document(motion, &PLAIN, false));
    assert_ok(pt_document_add_objects(&at.editor.document, other, &error));
    const pt_document *exported = pt_cast_action(at.editor.document, 0);
    assert_int_equal(exported->objects[0].action, PT_NO_ACTION);
    desk_run(&at, "action clip\naction clip");
    assert_int_equal(pt_count(at.editor.document->actions), 2);
    assert_string_equal(pt_editor_action(&at.editor)->name, "clip.rig");
    check_heads(motion, &at, 2e-4);
    desk_run(&at, "action delete clip.rig\nstrip add clip");
    check_heads(motion, &at, 2e-4);
    desk_close(&at);
    pt_block_release(exported);
    pt_block_release(other);
    free(motion);
}

TEST(a_stored_pose_is_fitted_and_keeps_to_its_joints)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "poses.posetty");
    take *motion = take_of_person(0);
    take_stretch(motion, "LeftLowerArm", 1.2F);
    desk at;
    open_rig(&at, take_document(motion, &(dialect){AXES_AT_RANDOM, .rest = BIND_POSE}, false));
    desk_run(&at, "rotate LeftUpperArm z 70\npose store raised joints=LeftUpperArm\nsave %s", file.text);
    const pt_vec3 wanted = pt_vec3_sub(desk_head(&at, "LeftLowerArm"), desk_head(&at, "LeftUpperArm"));
    desk_close(&at);
    desk_open(&at);
    desk_run(&at, "rotate RightUpperArm y 50");
    const pt_vec3 hand = desk_head(&at, "RightHand");
    desk_run(&at, "pose import %s\npose apply raised", file.text);
    const pt_vec3 got = pt_vec3_sub(desk_head(&at, "LeftLowerArm"), desk_head(&at, "LeftUpperArm"));
    assert_vec3_near(pt_vec3_normalize(got), 1e-3, pt_vec3_normalize(wanted));
    assert_vec3_near(desk_head(&at, "RightHand"), 1e-5, hand);
    desk_close(&at);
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
