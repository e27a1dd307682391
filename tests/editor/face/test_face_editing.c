#include <stdio.h>

#include "support/face_fixture.h"
#include "support/folder.h"
#include "support/posed_vertices.h"

#define TWO_MESHES                                                                                           \
    "'nodes':[{'name':'head','mesh':0},{'name':'teeth','mesh':1}],'meshes':[" FACE_MESH(                     \
        "head", "'jawOpen','smile','','smile'", FACE_TARGETS_4) "," FACE_MESH("teeth", "'tongue','jawOpen'", \
                                                                              FACE_TARGETS_2) "]"

static const char *printed(fixture *at, const char *command)
{
    pt_buffer_clear(&at->printed);
    fixture_run(at, "%s", command);
    return pt_buffer_text(&at->printed);
}

static int key_count(const fixture *at, pt_property_path path)
{
    const pt_curve *curve = pt_curves_find(pt_editor_action(&at->editor)->curves, path);
    return curve ? pt_count(curve->times) : 0;
}

TEST(a_morph_is_set_on_every_mesh_and_every_target_has_a_name)
{
    fixture at;
    gltf_file file = face_file_start();
    face_fixture_open(&at, &file, TWO_MESHES);
    fixture_run(&at, "morph jawopen 0.5\nmorph head/2 0.25\nmorph 3 -1");
    assert_contains(printed(&at, "print property morph-weights of=head"), "[0.5,0,0.25,-1]");
    assert_contains(printed(&at, "print property morph-weights of=teeth"), "[0,0.5]");
    assert_contains(printed(&at, "print morphs"),
                    "{\"name\":\"head/3\",\"weight\":-1,\"own\":-1,\"keyed\":false,\"edited\":true}");
    assert_contains(fixture_run_failing(&at, "morph smlie 1"), "did you mean \"smile\"");
    assert_contains(fixture_run_failing(&at, "morph head/4 1"), "no morph is called");
    assert_contains(fixture_run_failing(&at, "morph smile 50"), "from -10 to 10");
    assert_contains(fixture_run_failing(&at, "expression happy 1.5"), "from 0 to 1");
    assert_contains(fixture_run_failing(&at, "expression tongue 1"), "`morph`");
    assert_contains(fixture_run_failing(&at, "blink"), "closes its eyes");
    fixture_close(&at);
}

TEST(a_blink_leaves_the_keys_of_the_smile_and_the_body)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new a\nkey 0\nmorph smile 1\nkey 2\ntime 0.9\nmorph blink 0\nkey\n"
                     "time 1\nmorph blink 1\nkey\ntime 1.1\nkey morph blink 0");
    assert_int_equal(key_count(&at, pt_face_path(PT_MORPH, "blink")), 3);
    assert_int_equal(key_count(&at, pt_face_path(PT_MORPH, "smile")), 2);
    assert_int_equal(key_count(&at, pt_bone_path("Head", PT_ROTATION)), 2);
    assert_near(face_weight_at(&at, "blink", 1.05F), 0.5, 1e-5);
    assert_near(face_weight_at(&at, "smile", 0.5F), 0.25, 1e-6);

    /* A later change of the body does not take the blink's keys for poses. */
    fixture_run(&at, "time 2\nrotate Head y 40\nkey");
    assert_int_equal(key_count(&at, pt_bone_path("Head", PT_ROTATION)), 2);
    fixture_close(&at);
}

TEST(a_face_that_is_not_changed_holds_from_pose_to_pose)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new a\nmorph smile 1\nkey advance=1\nkey advance=1\nmorph smile 0\nkey");
    assert_near(face_weight_at(&at, "smile", 1), 1, 0);
    assert_near(face_weight_at(&at, "smile", 1.5F), 0.5, 1e-6);
    fixture_run(&at, "time 1\nreset");
    assert_near(face_weight_at(&at, "smile", 1), 0, 0);
    fixture_run(&at, "time 0\naction new b");
    assert_near(face_weight_at(&at, "smile", 0), 1, 0);
    fixture_close(&at);
}

TEST(morph_keys_on_a_dense_clip_run_from_one_to_the_next)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nbake dense\ntime 1\nmorph smile 1\nkey\n"
                     "time 1.8\nmorph smile 0.2\nrotate Head y 5\nkey");
    assert_near(face_weight_at(&at, "smile", 0.5F), 0.5, 1e-6);
    assert_near(face_weight_at(&at, "smile", 1.4F), 0.6, 1e-6);
    assert_near(face_weight_at(&at, "smile", 2), 0.2, 1e-6);
    fixture_close(&at);
}

/* The head opens its jaw and smiles. The teeth open as far as is given. */
static void open_keyed_meshes(fixture *at, float teeth)
{
    gltf_file file = face_file_start();
    gltf_add_floats(&file, 1, 0, 0, 0, 0, 1, 0.5F, 0, 0);
    gltf_add_floats(&file, 1, 0, 0, 0, teeth);
    face_fixture_open(at, &file,
                      TWO_MESHES ",'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':3}],"
                                 "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}},{'sampler':"
                                 "1,'target':{'node':1,'path':'weights'}}]}]");
    fixture_run(at, "action 0");
}

TEST(keying_one_morph_of_a_files_curve_keeps_the_rest_of_its_motion)
{
    for (int is_alike = 0; is_alike < 2; is_alike++) {
        fixture at;
        open_keyed_meshes(&at, is_alike ? 1 : 0.5F);
        fixture_run(&at, "time 0.5\nkey morph smile 1\ntime 0.75");
        assert_contains(printed(&at, "print property morph-weights of=head"), "[0.75,0.75,0,0]");
        assert_near(face_weight_at(&at, "jawOpen", 1), is_alike ? 1 : 0.5, 0);
        assert_int_equal(key_count(&at, pt_face_path(PT_MORPH, "jawOpen")), is_alike ? 2 : 0);
        fixture_close(&at);
    }
}

TEST(a_blink_is_laid_over_the_lids_own_motion)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "action new a\nkey morph blink 0\ntime 2\nkey morph blink 0.4\nblink 1\nblink 0\nblink 1.5 eye=left");
    assert_near(face_weight_at(&at, "blink", 0), 1, 0);
    assert_near(face_weight_at(&at, "blink", 0.5F), 0.1, 1e-6);
    assert_near(face_weight_at(&at, "blink", 1.02F), 1, 0);
    assert_near(face_weight_at(&at, "blink", 1.5F), 0.3, 1e-6);
    assert_near(face_weight_at(&at, "blink_left", 1.5F), 1, 0);
    assert_near(face_weight_at(&at, "blink_left", 1), 0, 0);
    fixture_run(&at, "morph blink_left 0.8\nexpression blinkLeft 1");
    assert_near(face_weight_at(&at, "blink_left", 1), 1, 0);
    fixture_close(&at);
}

TEST(stored_poses_hold_faces)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "morph smile 1\nrotate Head y 30\npose store all\npose store body face=off\npose store grin "
                "face=only\n"
                "pose store arm joints=LeftUpperArm\nreset\nmorph blink 1\npose apply body\npose apply arm");
    assert_near(face_weight_at(&at, "blink", 0), 1, 0);
    assert_near(face_weight_at(&at, "smile", 0), 0, 0);
    fixture_run(&at, "pose apply all 0.25");
    assert_near(face_weight_at(&at, "blink", 0), 0.75, 1e-6);
    assert_near(face_weight_at(&at, "smile", 0), 0.25, 1e-6);
    fixture_run(&at, "reset");
    const pt_quat head = fixture_rotation(&at, "Head");
    fixture_run(&at, "pose apply grin");
    assert_near(face_weight_at(&at, "smile", 0), 1, 0);
    assert_near(pt_quat_angle_between(head, fixture_rotation(&at, "Head")), 0, 1e-6);
    fixture_close(&at);
}

TEST(a_mirror_swaps_a_wink_and_the_gaze)
{
    const pt_property_path gaze = pt_face_path(PT_GAZE, NULL);
    for (int is_keyed = 0; is_keyed < 2; is_keyed++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "morph blink_left 1\nmorph smile 0.5\nset gaze 20 5 0\n%s",
                    is_keyed ? "key\naction mirror" : "mirror");
        assert_near(face_weight_at(&at, "blink_left", 0), 0, 0);
        assert_near(face_weight_at(&at, "blink_right", 0), 1, 0);
        assert_near(face_weight_at(&at, "smile", 0), 0.5, 0);
        assert_near(fixture_value_at(&at, gaze, 0), -20, 0);
        fixture_run(&at, "mirror from=right");
        assert_near(face_weight_at(&at, "blink_left", 0), 1, 0);
        assert_near(face_weight_at(&at, "blink_right", 0), 1, 0);
        fixture_close(&at);
    }
}

TEST(a_face_survives_saving_baking_strips_and_an_export)
{
    static const char *const STEPS[] = {"save %s/a.posetty\nopen %s/a.posetty", "bake flat",
                                        "action new mix\nstrip add a start=0\nbake flat",
                                        "export %s/a.glb\nopen %s/a.glb\naction a"};
    folder_path folder = folder_create();
    for (int step = 0; step < PT_COUNT_OF(STEPS); step++) {
        fixture at;
        fixture_open(&at);
        fixture_run(
            &at,
            "action new a\nkey 0\nexpression relaxed 1\nmorph mouth_open 1\nlook 1 1.8 2\nkey 1\nblink 0.4");
        const float *before = vertices_at(&at, 0.48F);
        char script[4096];
        snprintf(script, sizeof script, STEPS[step], folder.text, folder.text);
        fixture_run(&at, "%s", script);
        assert_near(vertices_max_distance(before, vertices_at(&at, 0.48F)), 0, 2e-5);
        assert_near(face_weight_at(&at, "smile", 0.48F), 0.4 * 0.48, 1e-5);
        pt_block_release(before);
        fixture_close(&at);
    }
    folder_remove(&folder);
}

TEST(a_character_that_becomes_a_vrm_takes_its_expressions_and_eyes)
{
    folder_path folder = folder_create();
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "export %s/a.vrm\nopen %s/a.vrm\nexpression fun 1", folder.text, folder.text);
    const pt_quat ahead = fixture_rotation(&at, "LeftEye");
    fixture_run(&at, "set gaze 20 0 0");
    assert_false(pt_editor_object(&at.editor)->face->is_derived);
    assert_near(face_weight_at(&at, "smile", 0), 0.4, 1e-6);
    assert_near(pt_degrees(pt_quat_angle_between(fixture_rotation(&at, "LeftEye"), ahead)), 20, 0.01);
    fixture_close(&at);
    folder_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_morph_is_set_on_every_mesh_and_every_target_has_a_name),
        cmocka_unit_test(a_blink_leaves_the_keys_of_the_smile_and_the_body),
        cmocka_unit_test(a_face_that_is_not_changed_holds_from_pose_to_pose),
        cmocka_unit_test(morph_keys_on_a_dense_clip_run_from_one_to_the_next),
        cmocka_unit_test(keying_one_morph_of_a_files_curve_keeps_the_rest_of_its_motion),
        cmocka_unit_test(a_blink_is_laid_over_the_lids_own_motion),
        cmocka_unit_test(stored_poses_hold_faces),
        cmocka_unit_test(a_mirror_swaps_a_wink_and_the_gaze),
        cmocka_unit_test(a_face_survives_saving_baking_strips_and_an_export),
        cmocka_unit_test(a_character_that_becomes_a_vrm_takes_its_expressions_and_eyes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
