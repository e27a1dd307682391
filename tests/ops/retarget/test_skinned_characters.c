/* Motion from and to humanoids that have meshes. */
#include "ops/rerig/set_rest_pose.h"
#include "support/folder.h"
#include "support/rigs.h"

/* The mannequin goes a metre along its heading, and rests at its first frame with one arm down. */
static void export_turned_walk(const char *path, int heading)
{
    pt_error error;
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action delete wave");
    fixture_run(&at, "rotate Hips y %d axes=world\nrotate LeftUpperArm x 60 axes=bone\nkey 0", heading);
    const pt_vec3 step =
        pt_quat_rotate(pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(heading)), pt_vec3_axis(2));
    fixture_run(&at, "select Hips\nnudge x %g axes=world\nnudge z %g axes=world\nkey 1\ntime 0",
                (double)step.x, (double)step.z);
    const pt_transform *locals = fixture_skeleton(&at)->locals;
    int baked = 0;
    assert_ok(pt_document_set_rest_pose(&at.editor.document, 0, locals, NULL, &baked, &error));
    fixture_run(&at, "weights limit 1\nexport %s", path);
    fixture_close(&at);
}

TEST(a_mesh_that_was_saved_at_a_heading_faces_and_travels_to_the_front)
{
    static const int HEADINGS[] = {-110, 50, 169};
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "turned.glb");
    for (int i = 0; i < PT_COUNT_OF(HEADINGS); i++) {
        export_turned_walk(file.text, HEADINGS[i]);
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "retarget %s", file.text);
        const pt_vec3 start = fixture_head(&at, "Hips");
        const pt_vec3 left =
            pt_vec3_sub(fixture_head(&at, "LeftUpperLeg"), fixture_head(&at, "RightUpperLeg"));
        assert_vec3_near(pt_vec3_normalize(left), 1e-3, pt_vec3_axis(0));
        fixture_run(&at, "time 1");
        assert_vec3_near(pt_vec3_sub(fixture_head(&at, "Hips"), start), 1e-2, pt_vec3_axis(2));
        fixture_close(&at);
    }
    folder_remove(&work);
}

TEST(a_motion_that_moves_no_mesh_is_warned_of)
{
    const folder_path work = folder_create();
    const folder_path mesh = folder_file(&work, "statue.obj");
    const folder_path clip = folder_file(&work, "clip.bvh");
    const char *lines[][2] = {{"walk", "0 1"}, {"import", clip.text}, {"retarget", clip.text}};
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "export %s\nwalk 0 1\nexport %s\nopen %s\nfit", mesh.text, clip.text, mesh.text);
    at.editor.load.warnings = at.editor.hooks.results;
    for (int i = 0; i < PT_COUNT_OF(lines); i++) {
        pt_buffer_clear(&at.printed);
        fixture_run(&at, "%s %s", lines[i][0], lines[i][1]);
        assert_contains(pt_buffer_text(&at.printed), "only its skeleton moves; `autoweight`");
    }
    fixture_run(&at, "autoweight");
    pt_buffer_clear(&at.printed);
    for (int i = 0; i < PT_COUNT_OF(lines); i++) {
        fixture_run(&at, "%s %s", lines[i][0], lines[i][1]);
    }
    assert_string_equal(pt_buffer_text(&at.printed), "");
    fixture_close(&at);
    folder_remove(&work);
}

/* Exports the mannequin with the pose that these commands give as its rest, and opens that. */
static void open_resting_in(fixture *at, const char *commands, const char *path)
{
    pt_error error;
    fixture_open(at);
    fixture_run(at, "%s\nkey 0", commands);
    int baked = 0;
    assert_ok(pt_document_set_rest_pose(&at->editor.document, 0, fixture_skeleton(at)->locals, NULL, &baked,
                                        &error));
    fixture_run(at, "export %s\nopen %s", path, path);
}

static pt_vec3 direction(fixture *at, const char *from, const char *to)
{
    return pt_vec3_normalize(pt_vec3_sub(fixture_head(at, to), fixture_head(at, from)));
}

TEST(a_character_that_was_saved_in_mid_pose_moves_as_its_bind_pose_would)
{
    static const char *const BONES[][2] = {
        {"Hips", "Spine"}, {"Spine", "Neck"}, {"Neck", "Head"}, {"LeftUpperArm", "LeftLowerArm"}};
    const folder_path work = folder_create();
    const folder_path clip = folder_file(&work, "clip.bvh");
    fixture plain;
    fixture posed;
    fixture_open(&plain);
    fixture_run(&plain, "walk 0 2\nexport %s\nretarget %s\ntime 1", clip.text, clip.text);
    open_resting_in(
        &posed, "rotate Hips x 15\nrotate Chest x 25\nrotate LeftUpperArm z -50\nrotate RightUpperLeg x -40",
        folder_file(&work, "posed.glb").text);
    fixture_run(&posed, "retarget %s\ntime 1", clip.text);
    for (int i = 0; i < PT_COUNT_OF(BONES); i++) {
        assert_vec3_near(direction(&posed, BONES[i][0], BONES[i][1]), 0.01,
                         direction(&plain, BONES[i][0], BONES[i][1]));
    }
    fixture_close(&plain);
    fixture_close(&posed);
    folder_remove(&work);
}

/* Degrees forward, from the hips to the shoulders of a symmetric pose. */
static double lean(fixture *at)
{
    const pt_vec3 trunk = direction(at, "LeftUpperLeg", "LeftUpperArm");
    return pt_degrees(atan2((double)trunk.z, (double)trunk.y));
}

TEST(the_tpose_keeps_a_slight_lean_and_limits_a_hunch_without_tilting_the_head)
{
    static const char *const POSES[] = {"rotate Spine x 15", "rotate Spine x 55", "rotate Spine x -50"};
    const folder_path work = folder_create();
    for (int i = 0; i < PT_COUNT_OF(POSES); i++) {
        fixture at;
        open_resting_in(&at, POSES[i], folder_file(&work, "hunched.glb").text);
        const double modelled = lean(&at);
        const pt_vec3 neck = direction(&at, "Neck", "Head");
        assert_true((fabs(modelled) > 30) == (i > 0));
        fixture_run(&at, "tpose");
        assert_near(lean(&at), i == 0 ? modelled : copysign(18, modelled), 0.1);
        assert_vec3_near(direction(&at, "Neck", "Head"), 1e-3, neck);
        fixture_close(&at);
    }
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_that_was_saved_at_a_heading_faces_and_travels_to_the_front),
        cmocka_unit_test(a_motion_that_moves_no_mesh_is_warned_of),
        cmocka_unit_test(a_character_that_was_saved_in_mid_pose_moves_as_its_bind_pose_would),
        cmocka_unit_test(the_tpose_keeps_a_slight_lean_and_limits_a_hunch_without_tilting_the_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
