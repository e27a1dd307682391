#include "support/face_fixture.h"
#include "support/folder.h"

static void collect(void *context, const char *text)
{
    pt_buffer_append_text(context, text);
}

/* A head alone, as face capture gives it. */
static void save_capture(const char *folder)
{
    gltf_file file = face_file_start();
    gltf_add_floats(&file, 1, 0, 0, 0, 0, 1, 0.5F, 0.25F, 0);
    face_file_save(
        &file,
        "'nodes':[{'name':'scan','mesh':0}],'meshes':[" FACE_MESH(
            "scan",
            "'blendShape1.eyeBlink_L','blendShape1.Smile','blendShape1.cheekPuff','blendShape1.tongueOut'",
            FACE_TARGETS_4) "],"
                            "'animations':[{'samplers':[{'input':1,'output':2}],'channels':[{'sampler':0,'"
                            "target':{'node':0,'path':'weights'}}]}]",
        folder, "capture.glb");
}

TEST(morphs_come_over_by_name_to_other_meshes_in_another_order)
{
    folder_path folder = folder_create();
    save_capture(folder.text);
    fixture at;
    gltf_file file = face_file_start();
    face_fixture_open(
        &at, &file,
        "'nodes':[{'name':'a','mesh':0},{'name':'b','mesh':1}],'meshes':[" FACE_MESH(
            "skin", "'smile','eyeBlinkRight'",
            FACE_TARGETS_2) "," FACE_MESH("lashes", "'eyeBlinkRight','eyeBlinkLeft'", FACE_TARGETS_2) "]");
    pt_buffer warnings = {0};
    at.editor.load.warnings = (pt_reporter){collect, &warnings};
    fixture_run(&at, "retarget %s/capture.glb", folder.text);
    assert_near(face_weight_at(&at, "eyeBlinkLeft", 0.5F), 0.5, 1e-6);
    assert_near(face_weight_at(&at, "eyeBlinkRight", 0.5F), 0, 0);
    assert_near(face_weight_at(&at, "smile", 0.5F), 0.25, 1e-6);
    assert_contains(pt_buffer_text(&warnings), "no match for blendShape1.cheekPuff, whose");
    pt_buffer_release(&warnings);
    fixture_close(&at);
    folder_remove(&folder);
}

TEST(a_face_comes_over_with_a_humanoids_motion_and_the_gaze_acts_once)
{
    static const char *const COMMANDS[] = {"retarget", "import"};
    folder_path folder = folder_create();
    save_capture(folder.text);
    for (int i = 0; i < PT_COUNT_OF(COMMANDS); i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(
            &at,
            "retarget %s/capture.glb\ntime 1\nrotate Head y 20\nset gaze 15 0 0\nexpression relaxed 1\nkey\n"
            "save %s/%d.posetty",
            folder.text, folder.text, i);
        const pt_quat eye = fixture_local(&at, "LeftEye");
        fixture_run(&at, "open @mannequin\n%s %s/%d.posetty\ntime 1", COMMANDS[i], folder.text, i);
        assert_near(face_weight_at(&at, "blink_left", 1), 1, 1e-6);
        assert_near(face_weight_at(&at, "smile", 1), 0.9, 1e-6);
        assert_near(pt_quat_angle_between(eye, fixture_local(&at, "LeftEye")), 0, 1e-3);
        fixture_close(&at);
    }
    folder_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(morphs_come_over_by_name_to_other_meshes_in_another_order),
        cmocka_unit_test(a_face_comes_over_with_a_humanoids_motion_and_the_gaze_acts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
