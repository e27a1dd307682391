/* avatar0.gltf and avatar1.gltf are a VRM of each version. The second has a little of everything else too. */
#include "support/test.h"

#include <string.h>

#include "support/folder.h"
#include "support/gltf_json.h"
#include "support/rigs.h"

#define OLD_AVATAR "tests/io/gltf/avatar0.gltf"
#define AVATAR "tests/io/gltf/avatar1.gltf"
#define SPRINGS "extensions/VRMC_springBone/"
#define OLD_SPRINGS "extensions/VRM/secondaryAnimation/"
#define BODY "meshes/0/primitives/0/"

static void keep_line(void *context, const char *line)
{
    pt_buffer_printf(context, "%s\n", line);
}

/* Opens, edits, saves, reopens and exports. The export must open too. Gives the warnings of the export, if
 * asked. */
static gltf_json round_trip_with_warnings(const char *model, const char *edits, const char *name,
                                          pt_buffer *warnings)
{
    const folder_path work = folder_create();
    const folder_path saved = folder_file(&work, "a.posetty");
    const folder_path exported = folder_file(&work, name);
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s\n%s\nsave %s\nopen %s", model, edits, saved.text, saved.text);
    at.editor.load.warnings = (pt_reporter){warnings ? keep_line : NULL, warnings};
    fixture_run(&at, "export %s", exported.text);
    at.editor.load.warnings = (pt_reporter){0};
    fixture_run(&at, "open %s", exported.text);
    fixture_close(&at);
    const gltf_json file = gltf_json_open(exported.text);
    folder_remove(&work);
    return file;
}

static gltf_json round_trip(const char *model, const char *edits)
{
    return round_trip_with_warnings(model, edits, "a.vrm", NULL);
}

static void assert_same(const gltf_json *before, const gltf_json *after, const char *const *paths)
{
    for (; *paths; paths++) {
        if (!cJSON_Compare(gltf_json_at(before, "%s", *paths), gltf_json_at(after, "%s", *paths), true)) {
            fail_msg("%s has changed", *paths);
        }
    }
}

static int node_called(const gltf_json *file, const char *name)
{
    return gltf_json_find(file, "nodes", name, 0);
}

static const char *pointer_of(const gltf_json *file, int animation, int channel)
{
    return gltf_json_text(file, "animations/%d/channels/%d/target/extensions/KHR_animation_pointer/pointer",
                          animation, channel);
}

TEST(all_that_was_not_edited_is_there_at_its_old_index)
{
    static const char *const models[] = {OLD_AVATAR, AVATAR};
    for (int i = 0; i < PT_COUNT_OF(models); i++) {
        gltf_json before = gltf_json_open(models[i]);
        gltf_json after = round_trip(models[i], "action new Wave\nkey 0\nrotate leftUpperArm z 40\nkey 1");
        assert_same(&before, &after,
                    (const char *[]){"asset/copyright",
                                     "asset/extras",
                                     "extras",
                                     "extensions",
                                     "extensionsUsed",
                                     "scene",
                                     "scenes",
                                     "cameras",
                                     "materials",
                                     "textures",
                                     "samplers",
                                     "images/0/name",
                                     "meshes/0/extras",
                                     "meshes/0/primitives/0/extras",
                                     "meshes/0/primitives/1/material",
                                     "skins/0/name",
                                     "skins/0/joints",
                                     "skins/0/skeleton",
                                     "skins/0/extras",
                                     "nodes/0",
                                     "nodes/3",
                                     "nodes/17",
                                     "nodes/21",
                                     NULL});
        assert_int_equal(gltf_json_count(&after, "nodes"), gltf_json_count(&before, "nodes"));
        assert_int_equal(gltf_json_count(&after, "meshes"), gltf_json_count(&before, "meshes"));
        assert_int_equal(gltf_json_count(&after, "skins"), 1);
        assert_int_equal(gltf_json_find(&after, "animations", "Wave", 0), i);
        gltf_json_close(&before);
        gltf_json_close(&after);
    }
}

TEST(further_attributes_and_an_unknown_extension_keep_their_data)
{
    gltf_json file = round_trip(AVATAR, "");
    assert_near(gltf_json_float(&file, gltf_json_int(&file, BODY "attributes/TANGENT"), 3), -1, 0);
    assert_near(gltf_json_float(&file, gltf_json_int(&file, BODY "attributes/TEXCOORD_2"), 8), 0.5, 0);
    assert_near(gltf_json_float(&file, gltf_json_int(&file, BODY "attributes/_HEAT"), 5), 105, 0);
    assert_near(gltf_json_float(&file, gltf_json_int(&file, BODY "targets/0/TEXCOORD_0"), 11), 0.25, 0);
    const int colours =
        gltf_json_int(&file, "accessors/%d/bufferView", gltf_json_int(&file, BODY "attributes/COLOR_1"));
    assert_memory_equal(gltf_json_view(&file, colours) + 20, "\5\12\17\377", 4);
    assert_near(gltf_json_float(&file, gltf_json_int(&file, "extensions/ACME_rig/table"), 2), 4, 0);
    assert_memory_equal(gltf_json_view(&file, gltf_json_int(&file, "extensions/ACME_rig/blob")), "blob", 4);
    assert_int_equal(gltf_json_int(&file, "meshes/2/primitives/1/mode"), 3);

    /* Primitives that shared their vertices still do. */
    assert_true(cJSON_Compare(gltf_json_at(&file, BODY "attributes"),
                              gltf_json_at(&file, "meshes/0/primitives/1/attributes"), true));
    gltf_json_close(&file);
}

TEST(hidden_nodes_instances_webp_and_pointers_are_written_as_they_were)
{
    gltf_json before = gltf_json_open(AVATAR);
    gltf_json file = round_trip(AVATAR, "action Nod\nretime 0:1 2");
    assert_same(&before, &file,
                (const char *[]){"nodes/22", "nodes/23", "nodes/24/mesh", "nodes/25", "animations/0/extras",
                                 "extensionsRequired", NULL});
    const int places =
        gltf_json_int(&file, "nodes/24/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION");
    assert_near(gltf_json_float(&file, places, 3), 0.25, 0);
    assert_near(gltf_json_float(&file, gltf_json_int(&file, "meshes/1/primitives/0/attributes/POSITION"), 7),
                1.625, 0);
    assert_string_equal(gltf_json_text(&file, "images/1/mimeType"), "image/webp");
    assert_memory_equal(gltf_json_view(&file, gltf_json_int(&file, "images/1/bufferView")) + 8, "WEBP", 4);

    assert_int_equal(gltf_json_count(&file, "animations/0/channels"), 3);
    assert_string_equal(pointer_of(&file, 0, 1), pointer_of(&before, 0, 1));
    assert_string_equal(pointer_of(&file, 0, 2), pointer_of(&before, 0, 2));
    assert_near(gltf_json_float(&file, gltf_json_int(&file, "animations/0/samplers/1/input"), 1), 2, 1e-6);
    const int flags = gltf_json_int(&file, "animations/0/samplers/1/output");
    assert_memory_equal(gltf_json_view(&file, gltf_json_int(&file, "accessors/%d/bufferView", flags)), "\0\1",
                        2);
    gltf_json_close(&before);
    gltf_json_close(&file);
}

/* version5-gltf.posetty is avatar1.gltf, saved in format 5. It is frozen once that format is released. */
TEST(a_saved_sample_exports_as_its_model_does)
{
    gltf_json saved = round_trip("tests/io/document/version5-gltf.posetty", "");
    gltf_json fresh = round_trip(AVATAR, "");
    assert_true(cJSON_Compare(saved.root, fresh.root, true));
    gltf_json_close(&saved);
    gltf_json_close(&fresh);
}

TEST(a_second_round_trip_adds_nothing)
{
    const folder_path work = folder_create();
    gltf_json first = round_trip(AVATAR, "");
    folder_write(&work, "first.vrm", first.bytes.bytes, first.bytes.size);
    gltf_json second = round_trip(folder_file(&work, "first.vrm").text, "");
    assert_true(cJSON_Compare(first.root, second.root, true));
    gltf_json_close(&first);
    gltf_json_close(&second);
    folder_remove(&work);
}

TEST(references_follow_bones_that_are_renamed_added_and_given_other_parents)
{
    gltf_json before = gltf_json_open(AVATAR);
    gltf_json file =
        round_trip(AVATAR, "rename head Skull\nrename hair2 Lock\nbone add Tail 0 1 0 0 1 -0.5 parent=hips\n"
                           "bone parent offset hair1 spine\nbone subdivide 2 spine");
    assert_same(&before, &file,
                (const char *[]){"extensions", "scenes", "skins/0/joints", "nodes/17/extras", NULL});
    assert_string_equal(gltf_json_name(&file, "nodes", "extensions/VRMC_vrm/humanoid/humanBones/head/node"),
                        "Skull");
    assert_string_equal(gltf_json_name(&file, "nodes", SPRINGS "springs/0/joints/1/node"), "Lock");
    assert_true(node_called(&file, "Tail") >= gltf_json_count(&before, "nodes"));
    gltf_json_close(&before);
    gltf_json_close(&file);
}

TEST(what_is_about_a_deleted_bone_goes_with_it)
{
    gltf_json file = round_trip(AVATAR, "bone delete badge hair3");
    assert_int_equal(node_called(&file, "badge"), -1);
    assert_int_equal(gltf_json_count(&file, SPRINGS "colliders"), 1);
    assert_string_equal(gltf_json_name(&file, "nodes", SPRINGS "colliders/0/node"), "head");
    assert_int_equal(gltf_json_count(&file, SPRINGS "colliderGroups"), 1);
    assert_int_equal(gltf_json_int(&file, SPRINGS "colliderGroups/0/colliders/0"), 0);
    assert_int_equal(gltf_json_count(&file, SPRINGS "springs/0/colliderGroups"), 1);
    assert_int_equal(gltf_json_int(&file, SPRINGS "springs/0/colliderGroups/0"), 0);
    assert_int_equal(gltf_json_count(&file, SPRINGS "springs/0/joints"), 2);
    assert_null(gltf_json_at(&file, "nodes/%d/extensions/VRMC_node_constraint", node_called(&file, "twist")));
    assert_string_equal(gltf_json_name(&file, "nodes", "scenes/1/nodes/0"), "Stage");
    assert_string_equal(gltf_json_name(&file, "nodes", "extensions/ACME_rig/grip"), "rightHand");
    assert_non_null(gltf_json_at(&file, "nodes/%d/extensions/KHR_lights_punctual",
                                 gltf_json_int(&file, "extensions/ACME_rig/sockets/0/node")));
    assert_non_null(
        gltf_json_at(&file, "nodes/%d/extensions/EXT_mesh_gpu_instancing", node_called(&file, "Studs")));
    gltf_json_close(&file);

    file = round_trip(OLD_AVATAR, "bone delete badge hair1");
    assert_int_equal(gltf_json_count(&file, OLD_SPRINGS "boneGroups/0/bones"), 1);
    assert_string_equal(gltf_json_name(&file, "nodes", OLD_SPRINGS "boneGroups/0/bones/0"), "hair2");
    assert_int_equal(gltf_json_count(&file, OLD_SPRINGS "boneGroups/0/colliderGroups"), 1);
    assert_int_equal(gltf_json_int(&file, OLD_SPRINGS "boneGroups/0/center"), -1);
    assert_string_equal(gltf_json_name(&file, "nodes", OLD_SPRINGS "colliderGroups/0/node"), "head");
    assert_string_equal(gltf_json_name(&file, "nodes", "extensions/VRM/firstPerson/firstPersonBone"), "head");
    gltf_json_close(&file);
}

/* The cape's joints are hair2, hair3 and the head, which rest at heights of 1.5, 1.375 and 1.5. */
TEST(a_hidden_mesh_stays_in_place_when_its_joints_move_or_go)
{
    enum { HAIR2 = 16, HAIR3 = 17, BIND_HEIGHT = 13 };
    gltf_json file =
        round_trip(AVATAR, "bone delete hair3\nbone head hair2 0 1.25 -0.125\nbone tail hair2 0 1 -0.125");
    const int skin = gltf_json_int(&file, "nodes/%d/skin", node_called(&file, "Cape"));
    const int binds = gltf_json_int(&file, "skins/%d/inverseBindMatrices", skin);
    assert_int_equal(gltf_json_count(&file, "skins/%d/joints", skin), 20);
    assert_string_equal(gltf_json_name(&file, "nodes", "skins/%d/joints/%d", skin, HAIR3), "hair2");
    assert_near(fabsf(gltf_json_float(&file, binds, 16 * HAIR2 + BIND_HEIGHT)), 1.25, 1e-5);
    assert_near(fabsf(gltf_json_float(&file, binds, 16 * HAIR3 + BIND_HEIGHT)), 1.25, 1e-5);
    gltf_json_close(&file);
}

TEST(weights_can_be_edited_under_it_all)
{
    gltf_json before = gltf_json_open(AVATAR);
    gltf_json file = round_trip(AVATAR, "weights assign head 1 mesh=Body");
    assert_same(&before, &file,
                (const char *[]){"extensions", "materials", "meshes/0/extras", "nodes/21", NULL});
    const int joints =
        gltf_json_int(&file, "accessors/%d/bufferView", gltf_json_int(&file, BODY "attributes/JOINTS_0"));
    assert_string_equal(gltf_json_name(&file, "nodes", "skins/0/joints/%d", *gltf_json_view(&file, joints)),
                        "head");
    assert_near(gltf_json_float(&file, gltf_json_int(&file, BODY "attributes/_HEAT"), 5), 105, 0);
    assert_non_null(
        gltf_json_at(&file, "accessors/%d/sparse", gltf_json_int(&file, BODY "targets/0/POSITION")));
    gltf_json_close(&before);
    gltf_json_close(&file);
}

TEST(a_copy_has_its_own_nodes_and_springs_and_shares_the_rest)
{
    gltf_json file = round_trip(AVATAR, "object copy Twin");
    assert_int_equal(gltf_json_count(&file, "materials"), 3);
    assert_int_equal(gltf_json_count(&file, "meshes"), 4);
    assert_int_equal(gltf_json_int(&file, SPRINGS "springs/1/joints/0/node"),
                     gltf_json_find(&file, "nodes", "hair1", 1));
    assert_int_equal(gltf_json_int(&file, SPRINGS "springs/1/colliderGroups/0"), 2);
    assert_int_equal(gltf_json_int(&file, "nodes/%d/extensions/VRMC_node_constraint/constraint/roll/source",
                                   gltf_json_find(&file, "nodes", "twist", 1)),
                     gltf_json_find(&file, "nodes", "hair3", 1));
    const int cape = gltf_json_find(&file, "nodes", "Cape", 1);
    assert_int_equal(gltf_json_int(&file, "skins/%d/joints/0", gltf_json_int(&file, "nodes/%d/skin", cape)),
                     gltf_json_find(&file, "nodes", "hips", 1));
    assert_int_equal(gltf_json_count(&file, "scenes/0/nodes"), 2);
    assert_string_equal(gltf_json_name(&file, "nodes", "scenes/1/nodes/0"), "Stage");
    gltf_json_close(&file);
}

TEST(an_imported_file_keeps_its_references_and_its_credits)
{
    pt_buffer warnings = {0};
    gltf_json file =
        round_trip_with_warnings(OLD_AVATAR, "object add " AVATAR "\nobject add box", "a.glb", &warnings);
    assert_contains(pt_buffer_text(&warnings), "room for one VRM avatar, so that of \"avatar1\" is left out");
    assert_null(gltf_json_at(&file, "extensions/VRMC_vrm"));
    assert_string_equal(gltf_json_text(&file, "asset/copyright"), "CC BY 4.0 Old Maker; CC BY 4.0 New Maker");
    assert_string_equal(
        gltf_json_text(&file, "nodes/%d/extras/source/meta/name", node_called(&file, "avatar1")), "New");
    assert_int_equal(gltf_json_count(&file, "extensions/VRM/materialProperties"),
                     gltf_json_count(&file, "materials"));

    const int gold = gltf_json_find(&file, "materials", "Gold", 0);
    const int body = gltf_json_int(&file, "nodes/%d/mesh", gltf_json_find(&file, "nodes", "Body", 1));
    assert_int_equal(gold, 4);
    assert_int_equal(
        gltf_json_int(&file, "meshes/%d/primitives/1/extensions/KHR_materials_variants/mappings/0/material",
                      body),
        gold);
    assert_string_equal(pointer_of(&file, 0, gltf_json_count(&file, "animations/0/channels") - 1),
                        "/materials/4/extensions/KHR_materials_clearcoat/clearcoatFactor");
    const int texture =
        gltf_json_int(&file, "materials/4/extensions/KHR_materials_clearcoat/clearcoatTexture/index");
    const int image = gltf_json_int(&file, "textures/%d/extensions/EXT_texture_webp/source", texture);
    assert_string_equal(gltf_json_text(&file, "images/%d/mimeType", image), "image/webp");
    assert_int_equal(gltf_json_int(&file, "nodes/%d/camera", gltf_json_find(&file, "nodes", "Camera", 1)), 1);
    assert_near(
        gltf_json_float(&file, gltf_json_int(&file, "meshes/%d/primitives/0/attributes/_HEAT", body), 5), 105,
        0);
    gltf_json_close(&file);
    pt_buffer_release(&warnings);
}

TEST(a_clip_brings_its_copyright_and_extras)
{
    gltf_json file = round_trip_with_warnings("@mannequin", "retarget " AVATAR, "a.glb", NULL);
    assert_contains(gltf_json_text(&file, "asset/copyright"), "CC BY 4.0 New Maker");
    assert_non_null(
        gltf_json_at(&file, "animations/%d/extras/loop", gltf_json_count(&file, "animations") - 1));
    gltf_json_close(&file);
}

TEST(the_table_of_bones_follows_the_humanoid_map)
{
    gltf_json file = round_trip(AVATAR, "humanoid set Jaw hair1");
    assert_string_equal(gltf_json_name(&file, "nodes", "extensions/VRMC_vrm/humanoid/humanBones/jaw/node"),
                        "hair1");
    gltf_json_close(&file);
    file = round_trip(OLD_AVATAR, "humanoid set Jaw hair1");
    assert_string_equal(gltf_json_text(&file, "extensions/VRM/humanoid/humanBones/15/bone"), "jaw");
    assert_string_equal(gltf_json_name(&file, "nodes", "extensions/VRM/humanoid/humanBones/15/node"),
                        "hair1");
    gltf_json_close(&file);

    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open " AVATAR "\nbone delete leftHand");
    assert_contains(fixture_run_failing(&at, "export /nowhere/a.vrm"), "a VRM needs a LeftHand");
    fixture_run(&at, "open @box");
    assert_contains(fixture_run_failing(&at, "export /nowhere/a.vrm"), "a VRM holds a humanoid");
    fixture_close(&at);
}

TEST(any_humanoid_becomes_a_vrm_that_rests_in_a_t_pose_and_moves_as_before)
{
    const folder_path work = folder_create();
    const folder_path path = folder_file(&work, "a.vrm");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action 0\ntime 0.3\nexport %s", path.text);
    const pt_vec3 hand = fixture_head(&at, "@LeftHand");
    fixture_run(&at, "open %s", path.text);
    const pt_vec3 arm = pt_vec3_sub(fixture_head(&at, "@LeftHand"), fixture_head(&at, "@LeftUpperArm"));
    assert_vec3_near(pt_vec3_normalize(arm), 0.01, (pt_vec3){1, 0, 0});
    fixture_run(&at, "action 0\ntime 0.3");
    assert_vec3_near(fixture_head(&at, "@LeftHand"), 1e-4, hand);
    fixture_close(&at);
    gltf_json file = gltf_json_open(path.text);
    assert_string_equal(gltf_json_text(&file, "extensions/VRMC_vrm/specVersion"), "1.0");
    assert_string_equal(
        gltf_json_text(&file, "extensionsUsed/%d", gltf_json_count(&file, "extensionsUsed") - 1), "VRMC_vrm");
    assert_string_equal(
        gltf_json_name(&file, "nodes", "extensions/VRMC_vrm/humanoid/humanBones/leftHand/node"), "LeftHand");
    gltf_json_close(&file);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_was_not_edited_is_there_at_its_old_index),
        cmocka_unit_test(further_attributes_and_an_unknown_extension_keep_their_data),
        cmocka_unit_test(hidden_nodes_instances_webp_and_pointers_are_written_as_they_were),
        cmocka_unit_test(a_saved_sample_exports_as_its_model_does),
        cmocka_unit_test(a_second_round_trip_adds_nothing),
        cmocka_unit_test(references_follow_bones_that_are_renamed_added_and_given_other_parents),
        cmocka_unit_test(what_is_about_a_deleted_bone_goes_with_it),
        cmocka_unit_test(a_hidden_mesh_stays_in_place_when_its_joints_move_or_go),
        cmocka_unit_test(weights_can_be_edited_under_it_all),
        cmocka_unit_test(a_copy_has_its_own_nodes_and_springs_and_shares_the_rest),
        cmocka_unit_test(an_imported_file_keeps_its_references_and_its_credits),
        cmocka_unit_test(a_clip_brings_its_copyright_and_extras),
        cmocka_unit_test(the_table_of_bones_follows_the_humanoid_map),
        cmocka_unit_test(any_humanoid_becomes_a_vrm_that_rests_in_a_t_pose_and_moves_as_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
