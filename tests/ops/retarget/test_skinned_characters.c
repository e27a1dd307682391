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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_that_was_saved_at_a_heading_faces_and_travels_to_the_front),
        cmocka_unit_test(a_motion_that_moves_no_mesh_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
