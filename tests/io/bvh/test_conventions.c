/* One motion, written as the data sets write BVH, comes out as that motion. */
#include <stdlib.h>
#include <string.h>

#include "io/import.h"
#include "ops/merge.h"
#include "support/synthetic_motion.h"

typedef enum positions {
    OF_ROOT,
    OF_ALL,
    OF_ALL_LESS_OFFSETS,
    OF_ROOT_LESS_OFFSET,
    ONLY,
    ONLY_IN_WORLD
} positions;

typedef struct layout {
    bone_axes axes;
    positions positions;
    bool has_floor_root, has_six_numbers, has_no_offsets;
    float floor; /* its height, in centimetres */
} layout;

/* A skeleton with other proportions than the mannequin's, so that the motion is retargeted. */
static synthetic_motion *long_armed_person(int lean)
{
    synthetic_motion *motion = motion_of_humanoid(lean);
    motion_stretch(motion, "LeftLowerArm", 1.2F);
    motion_stretch(motion, "RightLowerArm", 1.2F);
    return motion;
}

static void print_vector(pt_buffer *text, pt_vec3 v)
{
    pt_buffer_printf(text, " %.4f %.4f %.4f", (double)v.x, (double)v.y, (double)v.z);
}

static pt_transform local_of(const synthetic_motion *motion, const layout *style, int frame, int joint)
{
    return motion_local(motion, &(export_style){style->axes, .size = 100}, frame, joint);
}

static bool has_positions(const layout *style, int joint)
{
    return joint == 0 || (style->positions != OF_ROOT && style->positions != OF_ROOT_LESS_OFFSET);
}

static void write_hierarchy(const synthetic_motion *motion, const layout *style, pt_buffer *text)
{
    pt_buffer_printf(text, "HIERARCHY\n%s",
                     style->has_floor_root ? "ROOT base\n{\nOFFSET 0 0 0\nCHANNELS 0\n" : "");
    for (int joint = 0; joint < motion->count; joint++) {
        pt_buffer_printf(text, "%s %s\n{\nOFFSET", joint || style->has_floor_root ? "JOINT" : "ROOT",
                         motion->names[joint]);
        print_vector(text, pt_vec3_scale(local_of(motion, style, BIND_POSE, joint).translation,
                                         !style->has_no_offsets));
        const bool turns = style->positions < ONLY;
        pt_buffer_printf(text, "%s\nCHANNELS %d%s%s\n", style->has_six_numbers ? " 90 -1.5e-06 .5" : "",
                         3 * (has_positions(style, joint) + turns),
                         has_positions(style, joint) ? " Xposition Yposition Zposition" : "",
                         turns ? " Zrotation Yrotation Xrotation" : "");
        const int next_parent = joint + 1 < motion->count ? motion->parents[joint + 1] : -1;
        for (int open = joint; open != next_parent; open = motion->parents[open]) {
            pt_buffer_append_text(text, "}\n");
        }
    }
    pt_buffer_append_text(text, style->has_floor_root ? "}\n" : "");
}

static pt_vec3 position_of(const synthetic_motion *motion, const layout *style, int frame, int joint)
{
    const pt_vec3 *heads = motion->heads[frame];
    pt_vec3 position = local_of(motion, style, frame, joint).translation;
    if (style->positions >= ONLY && joint > 0) {
        const bool is_local = style->positions == ONLY;
        position = pt_vec3_scale(
            pt_vec3_mul_add(heads[joint], heads[motion->parents[joint]], is_local ? -1.0F : 0), 100);
    }
    if (style->positions == OF_ALL_LESS_OFFSETS || style->positions == OF_ROOT_LESS_OFFSET) {
        position = pt_vec3_sub(position, local_of(motion, style, BIND_POSE, joint).translation);
    }
    position.y += joint == 0 ? style->floor : 0;
    return position;
}

static const pt_document *read_take(const synthetic_motion *motion, const layout *style)
{
    pt_buffer text = {0};
    write_hierarchy(motion, style, &text);
    pt_buffer_printf(&text, "MOTION\nFrames: %d\nFrame Time: %g\n", MOTION_FRAMES, 1.0 / MOTION_FPS);
    for (int i = 0; i < MOTION_FRAMES * motion->count; i++) {
        const int joint = i % motion->count;
        const pt_vec3 angles = pt_quat_to_euler(local_of(motion, style, i / motion->count, joint).rotation);
        if (has_positions(style, joint)) {
            print_vector(&text, position_of(motion, style, i / motion->count, joint));
        }
        if (style->positions < ONLY) {
            print_vector(&text, pt_vec3_scale((pt_vec3){angles.z, angles.y, angles.x}, (float)pt_degrees(1)));
        }
        pt_buffer_append_text(&text, joint == motion->count - 1 ? "\n" : "");
    }
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(pt_load_source(&(pt_source){"a.bvh", text.bytes, text.size, &(pt_load_options){0}}, &document,
                             &error));
    pt_buffer_release(&text);
    return document;
}

static void check_joints(const synthetic_motion *motion, const layout *style, fixture *at)
{
    fixture_run(at, "action 0");
    for (int frame = 0; frame < MOTION_FRAMES; frame += 3) {
        fixture_run(at, "time %g", (double)frame / MOTION_FPS);
        for (int joint = 0; joint < motion->count; joint++) {
            const pt_vec3 wanted =
                pt_vec3_mul_add((pt_vec3){0, style->floor, 0}, motion->heads[frame][joint], 100);
            assert_vec3_near(fixture_head(at, motion->names[joint]), 0.1, wanted);
        }
    }
}

static void check_tpose(fixture *at)
{
    const pt_vec3 arm = pt_vec3_sub(fixture_head(at, "@LeftHand"), fixture_head(at, "@LeftUpperArm"));
    const pt_vec3 body = pt_vec3_sub(fixture_head(at, "@Neck"), fixture_head(at, "@RightFoot"));
    assert_vec3_near(pt_vec3_normalize(arm), 0.06, (pt_vec3){1, 0, 0});
    assert_vec3_near(pt_vec3_normalize(body), 0.12, (pt_vec3){0, 1, 0});
    assert_near(fixture_head(at, "@LeftToes").y, 2, 3);
}

/* Checks the motion on its own skeleton, and on the mannequin, whose walk it is. */
static void check_person(const synthetic_motion *motion, const layout *style)
{
    pt_error error;
    const pt_document *clip = read_take(motion, style);
    fixture at;
    fixture_open_on(&at, clip);
    check_tpose(&at);
    check_joints(motion, style, &at);
    fixture_close(&at);
    fixture_open(&at);
    assert_ok(pt_document_merge(&at.editor.document, 0, clip, &error));
    assert_near(motion_limb_error(motion, &at), 0, 0.5);
    assert_near(motion_direction_error(motion, &at, "Spine", "Head"), 0, 4);
    assert_near(motion_direction_error(motion, &at, "RightUpperLeg", "LeftUpperLeg"), 0, 1);
    assert_near(motion_direction_error(motion, &at, "LeftFoot", "LeftToes"), 0, 8);
    assert_near(fixture_head(&at, "Hips").y, motion->heads[MOTION_FRAMES - 1][0].y, 0.025);
    fixture_close(&at);
    pt_block_release(clip);
}

TEST(bones_that_all_lie_along_one_axis_get_a_tpose_and_keep_their_lean)
{
    for (int lean = 0; lean <= 60; lean += 30) {
        synthetic_motion *motion = long_armed_person(lean);
        check_person(motion, &(layout){AXES_X_ALONG, .positions = OF_ROOT});
        check_person(motion, &(layout){AXES_Y_ALONG, .positions = OF_ROOT});
        check_person(motion, &(layout){AXES_X_MIRRORED, OF_ALL, .has_floor_root = true});
        check_person(motion, &(layout){AXES_X_MIRRORED, OF_ALL, .has_six_numbers = true});
        free(motion);
    }
}

TEST(a_body_that_lies_throughout_still_lies)
{
    synthetic_motion *motion = long_armed_person(0);
    const pt_quat forward = pt_quat_from_axis_angle(pt_vec3_axis(0), PT_PI / 2);
    for (int frame = 0; frame < MOTION_FRAMES; frame++) {
        const pt_quat turn = pt_quat_mul(forward, pt_quat_inverse(motion->turns[frame][0]));
        const pt_vec3 hips = motion->heads[frame][0];
        for (int joint = 0; joint < motion->count; joint++) {
            const pt_vec3 span = pt_quat_rotate(turn, pt_vec3_sub(motion->heads[frame][joint], hips));
            motion->heads[frame][joint] = pt_vec3_add(span, (pt_vec3){0, 0.3F, 2});
            motion->turns[frame][joint] = pt_quat_mul(turn, motion->turns[frame][joint]);
        }
    }
    pt_error error;
    const pt_document *clip = read_take(motion, &(layout){AXES_X_ALONG, .positions = OF_ROOT});
    fixture at;
    fixture_open(&at);
    assert_ok(pt_document_merge(&at.editor.document, 0, clip, &error));
    assert_near(motion_limb_error(motion, &at), 0, 0.5);
    assert_near(motion_direction_error(motion, &at, "Spine", "Head"), 0, 4);
    fixture_close(&at);
    pt_block_release(clip);
    free(motion);
}

TEST(positions_may_be_measured_from_the_offsets_or_stand_in_for_them)
{
    synthetic_motion *motion = long_armed_person(10);
    check_person(motion, &(layout){AXES_OF_WORLD, .positions = OF_ROOT_LESS_OFFSET});
    check_person(motion, &(layout){AXES_X_ALONG, OF_ROOT_LESS_OFFSET, .has_floor_root = true});
    check_person(motion, &(layout){AXES_OF_WORLD, .positions = OF_ALL_LESS_OFFSETS});
    check_person(motion, &(layout){AXES_OF_WORLD, OF_ALL, .has_no_offsets = true});
    free(motion);
}

TEST(the_floor_is_where_the_feet_stand)
{
    synthetic_motion *motion = long_armed_person(0);
    check_person(motion, &(layout){AXES_OF_WORLD, OF_ROOT, .floor = 60});
    check_person(motion, &(layout){AXES_X_ALONG, OF_ROOT, .floor = -200});
    free(motion);
}

TEST(positions_with_no_rotations_move_a_character)
{
    synthetic_motion *motion = long_armed_person(20);
    for (int i = 0; i < 4; i++) {
        const layout style = {AXES_OF_WORLD, i % 2 ? ONLY : ONLY_IN_WORLD, .has_no_offsets = i >= 2};
        check_person(motion, &style);
    }
    free(motion);
}

TEST(z_is_up_for_a_body_that_stands_along_it_anywhere)
{
    synthetic_motion *motion = long_armed_person(0);
    synthetic_motion *upright = long_armed_person(0);
    const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(0), PT_PI / 2);
    for (int i = 0; i < (MOTION_FRAMES + 1) * motion->count; i++) {
        pt_vec3 *head = &motion->heads[i / motion->count][i % motion->count];
        pt_quat *own = &motion->turns[i / motion->count][i % motion->count];
        *head = pt_quat_rotate(turn, pt_vec3_sub(*head, upright->heads[i / motion->count][0]));
        *own = pt_quat_mul(turn, pt_quat_mul(*own, pt_quat_inverse(turn)));
    }
    motion_stretch(motion, "LeftToes", 15);
    motion_stretch(motion, "RightToes", 15);
    const pt_document *clip = read_take(motion, &(layout){AXES_OF_WORLD, .positions = OF_ROOT});
    fixture at;
    fixture_open_on(&at, clip);
    fixture_run(&at, "action 0");
    assert_near(motion_limb_error(upright, &at), 0, 0.1);
    fixture_close(&at);
    pt_block_release(clip);
    free(motion);
    free(upright);
}

TEST(a_folded_beast_rests_in_its_mean_pose)
{
    synthetic_motion *motion = motion_of_quadruped();
    const layout style = {AXES_X_ALONG, .positions = OF_ROOT};
    const pt_document *clip = read_take(motion, &style);
    fixture at;
    fixture_open_on(&at, clip);
    assert_int_equal(pt_armature_find_role(pt_editor_object(&at.editor)->armature, PT_ROLE_HIPS), PT_NO_BONE);
    const pt_vec3 back = pt_vec3_sub(fixture_head(&at, "withers"), fixture_head(&at, "rump"));
    const pt_vec3 leg = pt_vec3_sub(fixture_head(&at, "fore3.L"), fixture_head(&at, "fore1.L"));
    assert_vec3_near(pt_vec3_normalize(back), 0.2, (pt_vec3){0, 0, 1});
    assert_vec3_near(pt_vec3_normalize(leg), 0.25, (pt_vec3){0, -1, 0});
    check_joints(motion, &style, &at);
    fixture_close(&at);
    pt_block_release(clip);
    free(motion);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bones_that_all_lie_along_one_axis_get_a_tpose_and_keep_their_lean),
        cmocka_unit_test(a_body_that_lies_throughout_still_lies),
        cmocka_unit_test(positions_may_be_measured_from_the_offsets_or_stand_in_for_them),
        cmocka_unit_test(the_floor_is_where_the_feet_stand),
        cmocka_unit_test(positions_with_no_rotations_move_a_character),
        cmocka_unit_test(z_is_up_for_a_body_that_stands_along_it_anywhere),
        cmocka_unit_test(a_folded_beast_rests_in_its_mean_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
