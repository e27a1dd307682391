/* Opening a file joins its loose feet to the legs. An export has the file's own tree of nodes and keys again.
 */
#include "support/test.h"

#include <string.h>

#include "support/folder.h"
#include "support/gltf_json.h"
#include "support/rigs.h"

#define KICK "action new kick\nkey 0\nrotate LeftUpperLeg x -80\nrotate LeftLowerLeg x 50\nkey 1\n"

/* An editor on the mannequin as an IK rig would be exported, with its feet under the root. */
typedef struct loose_rig {
    folder_path folder, model, exported;
    fixture at;
    pt_buffer warnings;
} loose_rig;

static void keep_line(void *context, const char *line)
{
    pt_buffer_printf(context, "%s\n", line);
}

static void open_loose_rig(loose_rig *rig, const char *further_edits)
{
    *rig = (loose_rig){.folder = folder_create()};
    rig->model = folder_file(&rig->folder, "loose.glb");
    rig->exported = folder_file(&rig->folder, "out.glb");
    fixture_open(&rig->at);
    fixture_run(&rig->at,
                "bone parent offset LeftFoot Root\nbone parent offset RightFoot Root\n%s\n"
                "action new step\nkey 0\nlocal Hips location y -0.2\nrotate LeftUpperLeg x -30\n"
                "local LeftFoot location z 0.1\nkey 1\nexport %s\nopen %s",
                further_edits, rig->model.text, rig->model.text);
}

static void close_loose_rig(loose_rig *rig)
{
    fixture_close(&rig->at);
    pt_buffer_release(&rig->warnings);
    folder_remove(&rig->folder);
}

/* Applies the edits, saves and reopens the document, and exports it. */
static gltf_json edit_and_export(loose_rig *rig, const char *edits)
{
    const folder_path saved = folder_file(&rig->folder, "saved.posetty");
    fixture_run(&rig->at, "%s\nsave %s\nopen %s", edits, saved.text, saved.text);
    rig->at.editor.load.warnings = (pt_reporter){keep_line, &rig->warnings};
    fixture_run(&rig->at, "export %s", rig->exported.text);
    rig->at.editor.load.warnings = (pt_reporter){0};
    return gltf_json_open(rig->exported.text);
}

static const char *parent_name(const gltf_json *file, const char *name)
{
    const int node = gltf_json_find(file, "nodes", name, 0);
    for (int parent = 0; parent < gltf_json_count(file, "nodes"); parent++) {
        const cJSON *children = gltf_json_at(file, "nodes/%d/children", parent);
        for (const cJSON *child = children ? children->child : NULL; child; child = child->next) {
            if (child->valueint == node) {
                return gltf_json_text(file, "nodes/%d/name", parent);
            }
        }
    }
    return "";
}

/* The output accessor of a channel, which must be there. */
static int output_of(const gltf_json *file, const char *action, const char *bone, const char *path)
{
    const int animation = gltf_json_find(file, "animations", action, 0);
    for (int i = 0; i < gltf_json_count(file, "animations/%d/channels", animation); i++) {
        if (strcmp(gltf_json_name(file, "nodes", "animations/%d/channels/%d/target/node", animation, i),
                   bone) == 0 &&
            strcmp(gltf_json_text(file, "animations/%d/channels/%d/target/path", animation, i), path) == 0) {
            return gltf_json_int(file, "animations/%d/samplers/%d/output", animation, i);
        }
    }
    fail_msg("%s has no %s of %s", action, path, bone);
    return -1;
}

/* Reopens the export, and compares a joint with the editor's at times between the samples. */
static void assert_same_motion(loose_rig *rig, const char *action, const char *joint)
{
    fixture reopened;
    fixture_open(&reopened);
    fixture_run(&reopened, "open %s\naction %s", rig->exported.text, action);
    fixture_run(&rig->at, "action %s", action);
    for (int step = 0; step < 8; step++) {
        fixture_run(&reopened, "time %g", 0.141 * step);
        fixture_run(&rig->at, "time %g", 0.141 * step);
        assert_vec3_near(fixture_head(&reopened, joint), 5e-4, fixture_head(&rig->at, joint));
    }
    fixture_close(&reopened);
}

TEST(an_unedited_file_is_exported_as_it_was)
{
    loose_rig rig;
    open_loose_rig(&rig, "");
    const pt_armature *armature = rig.at.editor.document->objects[0].armature;
    const pt_bone *foot = &armature->bones[pt_armature_find(armature, "LeftFoot")];
    assert_string_equal(armature->bones[foot->parent].name, "LeftLowerLeg");
    gltf_json before = gltf_json_open(rig.model.text);
    gltf_json after = edit_and_export(&rig, "");
    assert_string_equal(parent_name(&after, "LeftFoot"), "Root");
    static const char *const LISTS[] = {"nodes", "skins", "scenes", "animations", "accessors"};
    for (int i = 0; i < PT_COUNT_OF(LISTS); i++) {
        assert_true(
            cJSON_Compare(gltf_json_at(&before, "%s", LISTS[i]), gltf_json_at(&after, "%s", LISTS[i]), true));
    }
    const int keys = output_of(&before, "step", "LeftFoot", "translation");
    for (int i = 0; i < 6; i++) {
        assert_near(gltf_json_float(&after, keys, i), gltf_json_float(&before, keys, i), 0);
    }
    gltf_json_close(&before);
    gltf_json_close(&after);
    close_loose_rig(&rig);
}

TEST(new_and_edited_actions_are_keyed_under_the_files_parents)
{
    loose_rig rig;
    open_loose_rig(&rig, "");
    gltf_json file = edit_and_export(&rig, "action step\ntime 0.5\nrotate LeftUpperLeg z 30\nkey\n" KICK);
    assert_string_equal(parent_name(&file, "LeftFoot"), "Root");
    assert_same_motion(&rig, "kick", "LeftToes");
    assert_same_motion(&rig, "step", "LeftToes");
    assert_same_motion(&rig, "step", "RightToes");
    assert_int_equal(rig.warnings.size, 0);
    gltf_json_close(&file);
    close_loose_rig(&rig);
}

TEST(edits_elsewhere_leave_a_loose_parts_keys_alone)
{
    loose_rig rig;
    open_loose_rig(&rig, "");
    gltf_json file =
        edit_and_export(&rig, "rename LeftFoot Paw\nbone add Tail 0 1 0 0 1 -0.5 parent=Hips\n"
                              "action step\ntime 0.5\nrotate LeftUpperArm z 30\nkey only=LeftUpperArm");
    assert_string_equal(parent_name(&file, "Paw"), "Root");
    assert_string_equal(parent_name(&file, "Tail"), "Hips");
    assert_int_equal(
        gltf_json_int(&file, "accessors/%d/count", output_of(&file, "step", "Paw", "translation")), 2);
    assert_same_motion(&rig, "step", "LeftToes");
    gltf_json_close(&file);
    close_loose_rig(&rig);
}

TEST(the_users_own_parents_and_rests_are_exported)
{
    loose_rig rig;
    open_loose_rig(&rig, "");
    gltf_json file = edit_and_export(
        &rig, "bone parent offset RightFoot RightUpperLeg\nbone head LeftFoot 0.1 0.2 0\n" KICK);
    assert_string_equal(parent_name(&file, "RightFoot"), "RightUpperLeg");
    assert_string_equal(parent_name(&file, "LeftFoot"), "Root");
    assert_same_motion(&rig, "kick", "LeftFoot");
    assert_same_motion(&rig, "step", "LeftToes");
    gltf_json_close(&file);
    close_loose_rig(&rig);
}

TEST(a_motion_that_would_be_sheared_keeps_the_parts_joined)
{
    loose_rig rig;
    open_loose_rig(&rig, "");
    gltf_json file = edit_and_export(
        &rig, "action new squash\nkey 0\nrotate LeftFoot x 40\nlocal LeftLowerLeg scale y 2\nkey 1");
    assert_string_equal(parent_name(&file, "LeftFoot"), "LeftLowerLeg");
    assert_contains(pt_buffer_text(&rig.warnings), "stay joined to the body, since \"squash\"");
    assert_same_motion(&rig, "squash", "LeftToes");
    gltf_json_close(&file);
    close_loose_rig(&rig);
}

TEST(a_joint_that_opening_added_is_left_out)
{
    loose_rig rig;
    open_loose_rig(&rig, "bone delete LeftHand RightHand");
    assert_int_not_equal(pt_armature_find(rig.at.editor.document->objects[0].armature, "LeftHand"),
                         PT_NO_BONE);
    gltf_json before = gltf_json_open(rig.model.text);
    gltf_json after = edit_and_export(&rig, KICK);
    assert_true(cJSON_Compare(gltf_json_at(&before, "nodes"), gltf_json_at(&after, "nodes"), true));
    assert_int_equal(gltf_json_count(&after, "skins"), gltf_json_count(&before, "skins"));
    gltf_json_close(&before);
    gltf_json_close(&after);
    close_loose_rig(&rig);
}

TEST(a_vrm_has_its_feet_on_its_legs)
{
    loose_rig rig;
    open_loose_rig(&rig, "");
    rig.exported = folder_file(&rig.folder, "out.vrm");
    gltf_json file = edit_and_export(&rig, "");
    assert_string_equal(parent_name(&file, "LeftFoot"), "LeftLowerLeg");
    gltf_json_close(&file);
    close_loose_rig(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unedited_file_is_exported_as_it_was),
        cmocka_unit_test(new_and_edited_actions_are_keyed_under_the_files_parents),
        cmocka_unit_test(edits_elsewhere_leave_a_loose_parts_keys_alone),
        cmocka_unit_test(the_users_own_parents_and_rests_are_exported),
        cmocka_unit_test(a_motion_that_would_be_sheared_keeps_the_parts_joined),
        cmocka_unit_test(a_joint_that_opening_added_is_left_out),
        cmocka_unit_test(a_vrm_has_its_feet_on_its_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
