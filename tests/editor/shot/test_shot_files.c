/* The keyed camera, and shots in exports and imports. */
#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#include "editor/properties.h"
#include "render/shot.h"
#include "support/folder.h"
#include "support/shots.h"

static pt_camera camera_at(const pt_document *document, float time)
{
    float *times = pt_block_create(&pt_floats_type, 1);
    pt_camera camera;
    pt_error error;
    *times = time;
    assert_int_equal(pt_shot_track_camera(document, times, &camera, &error), PT_OK);
    pt_block_release(times);
    return camera;
}

static cJSON *read_glb_json(const char *path)
{
    FILE *file = fopen(path, "rb");
    uint32_t header[5];
    assert_non_null(file);
    assert_int_equal(fread(header, sizeof header, 1, file), 1);
    char *text = calloc(header[3] + 1, 1);
    assert_int_equal(fread(text, header[3], 1, file), 1);
    cJSON *json = cJSON_Parse(text);
    free(text);
    fclose(file);
    return json;
}

TEST(a_camera_key_holds_the_view_whatever_changes_later)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new look\nkey 0\nkey 1\ncamera 40 20\npan 0.1 0.2\nzoom 1.5");
    const pt_camera seen = camera_at(at.editor.document, 0);
    fixture_run(&at, "key camera 0\nzoom 2\nkey camera 1\nobject add box size=9\nset size 100x900");
    const pt_camera first = camera_at(at.editor.document, 0);
    const pt_camera last = camera_at(at.editor.document, 1);
    assert_at(first.eye, seen.eye);
    assert_at(first.forward, seen.forward);
    assert_near(first.half_height, seen.half_height, 1e-6);
    assert_near(last.half_height, seen.half_height, 1e-6);
    assert_at(last.eye, pt_vec3_lerp(first.eye, pt_editor_settings(&at.editor).orbit.aim, 0.5F));
    fixture_run(&at, "set lens 24\nkey camera");
    assert_near(camera_at(at.editor.document, 1).half_height, 0.5 / 1.5, 1e-6);
    fixture_close(&at);
}

TEST(a_shot_exports_as_one_animation_with_its_camera)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "shot.glb");
    fixture at;
    fixture reopened;
    open_throw(&at);
    fixture_run(&at, "key camera 0\norbit 70 10\nzoom 2\nkey camera 3\nexport %s", path.text);
    cJSON *json = read_glb_json(path.text);
    const cJSON *animations = cJSON_GetObjectItem(json, "animations");
    const cJSON *lens = cJSON_GetObjectItem(cJSON_GetObjectItem(json, "cameras")->child, "perspective");
    assert_int_equal(cJSON_GetArraySize(animations), 2);
    assert_string_equal(cJSON_GetObjectItem(animations->child->next, "name")->valuestring, "throw");
    assert_near(cJSON_GetObjectItem(lens, "yfov")->valuedouble, 2 * atan(0.2126), 1e-6);
    cJSON_Delete(json);
    fixture_open(&reopened);
    fixture_run(&reopened, "open %s\naction throw", path.text);
    for (int step = 0; step <= 12; step++) {
        const float time = 0.25F * (float)step;
        assert_at(shot_bone_at(&reopened, "ball", time), shot_bone_at(&at, "ball", time));
        assert_at(shot_bone_at(&reopened, "throw_camera", time), camera_at(at.editor.document, time).eye);
    }
    fixture_close(&at);
    fixture_close(&reopened);
    folder_remove(&folder);
}

TEST(a_saved_shot_imports_whole)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "shot.posetty");
    fixture at;
    fixture other;
    open_throw(&at);
    fixture_run(&at, "save %s", path.text);
    fixture_open(&other);
    fixture_run(&other, "action new throw\nkey 0\nimport %s\nretime 0:3 6", path.text);
    assert_contains(shot_printed(&other, "print shot"), "{\"name\":\"throw.001\"");
    assert_at(shot_bone_at(&other, "ball", 3), shot_bone_at(&at, "ball", 1.5F));
    fixture_run(&other, "retarget %s all", path.text);
    assert_at(shot_bone_at(&other, "Head", 1.5F), shot_bone_at(&at, "Head", 1.5F));
    fixture_close(&at);
    fixture_close(&other);
    folder_remove(&folder);
}

TEST(an_imported_shot_finds_its_bones_and_props_under_other_names)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "shot.posetty");
    fixture at;
    fixture other;
    open_throw(&at);
    fixture_run(&at, "time 0\nplant LeftHand 2:3 on=ball\nrename RightHand rig:RightHand\nsave %s",
                path.text);
    fixture_open(&other);
    fixture_run(&other, "import %s\nsave %s", path.text, folder_file(&folder, "again.posetty").text);
    assert_at(shot_bone_at(&other, "ball", 1.5F), shot_bone_at(&at, "ball", 1.5F));
    fixture_run(&other, "object add %s", path.text);
    assert_contains(shot_printed(&other, "print contacts"), "ball.001");
    fixture_close(&at);
    fixture_close(&other);
    folder_remove(&folder);
}

TEST(an_expression_and_a_muted_contact_come_over_as_they_were)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "face.posetty");
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "action new f\nexpression blinkLeft 0.4\nkey 0\nik Hips 0.1 0.96 0\nkey 1\nplant LeftFoot 0:1\n"
        "key property contact-influence of=LeftFoot value=0\nsave %s",
        path.text);
    const pt_vec3 foot = shot_bone_at(&at, "LeftFoot", 1);
    for (int i = 0; i < 2; i++) {
        fixture_run(&at, "%s %s", i ? "retarget" : "import", path.text);
        assert_contains(shot_printed(&at, "print morphs"), "\"blink_left\",\"weight\":0.4");
        assert_vec3_near(shot_bone_at(&at, "LeftFoot", 1), 0.01, foot);
    }
    fixture_close(&at);
    folder_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_key_holds_the_view_whatever_changes_later),
        cmocka_unit_test(a_shot_exports_as_one_animation_with_its_camera),
        cmocka_unit_test(a_saved_shot_imports_whole),
        cmocka_unit_test(an_imported_shot_finds_its_bones_and_props_under_other_names),
        cmocka_unit_test(an_expression_and_a_muted_contact_come_over_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
