/* An export keeps springs as spring bones or in its keys, and opens with the same motion, swung only once. */
#include "eval/springs/apply.h"
#include "support/folder.h"
#include "support/gltf_json.h"
#include "support/humanoid_fixture.h"

#define OLD_AVATAR "open tests/io/gltf/avatar0.gltf\n"
#define AVATAR "open tests/io/gltf/avatar1.gltf\n"
#define SPRINGS "extensions/VRMC_springBone/"
#define OLD_SPRINGS "extensions/VRM/secondaryAnimation/"

#define TAILED_MANNEQUIN                                                                                    \
    "mode edit\nbone add Tail 0 1 -0.3 0 1 -0.9 parent=Hips\nbone subdivide 3 Tail\nmode pose\nspring add " \
    "Tail\n"

static const char DODGE[] = "action new dodge\nkey 0\nselect @Hips\nnudge x 0.3\nkey 0.3\nkey 0.6\n";

static void keep_line(void *context, const char *line)
{
    pt_buffer_printf(context, "%s\n", line);
}

/* The warnings of the export go to the fixture's printed text. */
static gltf_json export_json(fixture *at, const char *edits, const char *name)
{
    const folder_path work = folder_create();
    const folder_path path = folder_file(&work, name);
    fixture_open(at);
    fixture_run(at, "%s", edits);
    at->editor.load.warnings = (pt_reporter){keep_line, &at->printed};
    fixture_run(at, "export %s", path.text);
    const gltf_json file = gltf_json_open(path.text);
    folder_remove(&work);
    return file;
}

static double number_at(const gltf_json *file, const char *path)
{
    return cJSON_GetNumberValue(gltf_json_at(file, "%s", path));
}

static pt_vec3 swung_head(const fixture *at, const char *name, float time)
{
    pt_evaluation posed = {0};
    pt_error error;
    assert_ok(pt_evaluate_with_springs(&posed, at->editor.document, time, PT_SPRINGS_EXACT, &error));
    const pt_vec3 head = posed.skeletons[0].world[pt_armature_find(posed.skeletons[0].armature, name)].origin;
    pt_evaluation_release(&posed);
    return head;
}

/* Exports and opens under each name in turn. */
static void assert_swings_alike(const char *edits, const char *tip, const char *const *names)
{
    fixture original;
    fixture_open(&original);
    fixture_run(&original, "%s\n%s", edits, DODGE);
    original.editor.time = 0.1F;
    assert_true(pt_vec3_distance(swung_head(&original, tip, 0.1F), fixture_head(&original, tip)) > 0.01F);
    fixture at;
    fixture_open_on(&at, original.editor.document);
    for (; *names; names++) {
        fixture reopened;
        fixture_open_copy(&reopened, &at, *names);
        fixture_close(&at);
        fixture_open_on(&at, reopened.editor.document);
        fixture_close(&reopened);
        fixture_run(&at, "action dodge");
        for (int frame = 1; frame <= 6; frame++) {
            const float time = 0.1F * (float)frame;
            assert_vec3_near(swung_head(&at, tip, time), 5e-4, swung_head(&original, tip, time));
        }
    }
    fixture_close(&at);
    fixture_close(&original);
}

TEST(an_avatar_swings_alike_after_any_exports)
{
    static const char *const NAMES[] = {"a.vrm", "b.glb", "c.vrm", "d.glb", NULL};
    assert_swings_alike(AVATAR, "hair3", NAMES);
    assert_swings_alike(OLD_AVATAR, "hair3", NAMES);
}

TEST(edited_springs_swing_alike_in_a_vrm)
{
    static const char *const NAMES[] = {"a.vrm", NULL};
    assert_swings_alike(AVATAR "spring set hair2 stiffness=0.2 drag=0.1 gravity=0.3", "hair3", NAMES);
    assert_swings_alike(AVATAR "object scale 2", "hair3", NAMES);
    assert_swings_alike(OLD_AVATAR
                        "spring set all stiffness=0.2 drag=0.1\ncollider add head radius=0.1 x=-0.2 z=-0.1\n"
                        "spring set all colliders=all",
                        "hair3", NAMES);
    assert_swings_alike(TAILED_MANNEQUIN, "Tail.002", NAMES);
}

TEST(a_vrm_has_no_keys_of_the_swing_and_a_glb_has)
{
    static const char *const NAMES[] = {"a.vrm", "a.glb"};
    int channels[2];
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        fixture at;
        gltf_json file = export_json(
            &at, OLD_AVATAR "action new nod\nkey 0 only=head\nrotate head x 40\nkey 1 only=head", NAMES[i]);
        channels[i] = gltf_json_count(&file, "animations/0/channels");
        assert_int_equal(cJSON_IsTrue(gltf_json_at(&file, "animations/0/extras/springsAreBaked")), i);
        assert_int_equal(gltf_json_count(&file, OLD_SPRINGS "boneGroups"), 1);
        gltf_json_close(&file);
        fixture_close(&at);
    }
    assert_int_equal(channels[0], 1);
    assert_true(channels[1] >= 3);
}

TEST(a_new_chain_ends_in_a_node_and_is_in_metres)
{
    fixture at;
    gltf_json file = export_json(&at,
                                 TAILED_MANNEQUIN
                                 "spring set all stiffness=2 radius=0.05 centre=Hips\ncollider delete all\n"
                                 "collider add Spine to=Chest radius=0.1 name=back\nobject scale 3",
                                 "a.vrm");
    assert_int_equal(gltf_json_count(&file, SPRINGS "springs"), 1);
    assert_int_equal(gltf_json_count(&file, SPRINGS "springs/0/joints"), 4);
    assert_string_equal(gltf_json_name(&file, "nodes", SPRINGS "springs/0/joints/3/node"), "Tail.002_end");
    assert_string_equal(gltf_json_name(&file, "nodes", SPRINGS "springs/0/center"), "Hips");
    assert_near(number_at(&file, SPRINGS "springs/0/joints/1/hitRadius"), 0.15, 1e-6);
    assert_near(number_at(&file, SPRINGS "colliders/0/shape/capsule/radius"), 0.3, 1e-6);
    assert_string_equal(gltf_json_text(&file, SPRINGS "colliderGroups/0/name"), "back");
    assert_int_equal(gltf_json_int(&file, SPRINGS "springs/0/colliderGroups/0"), 0);
    assert_string_equal(
        gltf_json_text(&file, "extensionsUsed/%d", gltf_json_count(&file, "extensionsUsed") - 1),
        "VRMC_springBone");
    gltf_json_close(&file);
    fixture_close(&at);

    file = export_json(&at, TAILED_MANNEQUIN, "a.glb");
    assert_null(gltf_json_at(&file, "extensions/VRMC_springBone"));
    assert_int_equal(gltf_json_find(&file, "nodes", "Tail.002_end", 0), -1);
    gltf_json_close(&file);
    fixture_close(&at);
}

TEST(deleted_springs_stay_deleted)
{
    fixture at;
    gltf_json file = export_json(&at, AVATAR "object copy Twin\nspring delete all", "a.vrm");
    assert_int_equal(gltf_json_count(&file, SPRINGS "springs"), 1);
    assert_int_equal(gltf_json_int(&file, SPRINGS "springs/0/joints/0/node"),
                     gltf_json_find(&file, "nodes", "hair1", 0));
    gltf_json_close(&file);
    fixture_close(&at);

    file = export_json(&at, OLD_AVATAR "set spring-influence 0 of=head", "a.vrm");
    assert_null(gltf_json_at(&file, OLD_SPRINGS "boneGroups/0"));
    gltf_json_close(&file);
    fixture_close(&at);

    file = export_json(&at, OLD_AVATAR "spring delete all", "a.vrm");
    assert_null(gltf_json_at(&file, OLD_SPRINGS "boneGroups/0"));
    gltf_json_close(&file);
    fixture_close(&at);
}

TEST(version_0_gets_spheres_for_a_capsule_and_warns_of_what_it_cannot_hold)
{
    fixture at;
    gltf_json file = export_json(
        &at,
        OLD_AVATAR
        "collider delete all\ncollider add spine to=head radius=0.1 z=0.5\nspring set hair2 drag=0.9",
        "a.vrm");
    assert_int_equal(gltf_json_count(&file, OLD_SPRINGS "colliderGroups/0/colliders"), 4);
    assert_near(number_at(&file, OLD_SPRINGS "colliderGroups/0/colliders/3/offset/y"), 0.25, 1e-6);
    assert_near(number_at(&file, OLD_SPRINGS "colliderGroups/0/colliders/3/offset/z"), -0.5, 1e-6);
    assert_near(number_at(&file, OLD_SPRINGS "boneGroups/0/dragForce"), 0.4, 1e-6);
    assert_null(gltf_json_at(&file, "extensions/VRMC_springBone"));
    assert_contains(pt_buffer_text(&at.printed), "differ at \"hair2\"");
    gltf_json_close(&file);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_avatar_swings_alike_after_any_exports),
        cmocka_unit_test(edited_springs_swing_alike_in_a_vrm),
        cmocka_unit_test(a_vrm_has_no_keys_of_the_swing_and_a_glb_has),
        cmocka_unit_test(a_new_chain_ends_in_a_node_and_is_in_metres),
        cmocka_unit_test(deleted_springs_stay_deleted),
        cmocka_unit_test(version_0_gets_spheres_for_a_capsule_and_warns_of_what_it_cannot_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
