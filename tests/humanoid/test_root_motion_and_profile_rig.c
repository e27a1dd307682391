/* The profile's rig, and root motion. */
#include "support/folder.h"
#include "support/humanoid_fixture.h"
#include "support/posed_vertices.h"

static const mannequin_variant NONE = {1, {0, 0, 0, 1}};

PROPERTY_TEST(a_conformed_rig_has_the_profile_and_moves_as_before)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        fixture at;
        const mannequin_variant worn = variant_open(&at, seed);
        fixture_run(
            &at,
            "rename @Spine Head\nlimits human\nkey 0 only=@Spine\nrotate @Spine x 30\nkey 1 only=@Spine\n"
            "rotate @LeftLowerArm x 40 axes=bone");
        pt_vec3 before[PT_ROLE_COUNT];
        for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
            before[role] = variant_head(&at, &worn, role);
        }
        fixture_run(&at, "humanoid conform");
        const pt_armature *armature = pt_block_retain(pt_editor_object(&at.editor)->armature);
        for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
            assert_vec3_near(variant_head(&at, &worn, role), 1e-4, before[role]);
            assert_string_equal(armature->bones[pt_armature_find_role(armature, role)].name,
                                pt_role_name(role).text);
        }
        fixture_run(&at, "rotate LeftLowerArm x -170 axes=local");
        assert_near(pt_vec3_distance(variant_head(&at, &worn, PT_ROLE_HAND),
                                     variant_head(&at, &worn, PT_ROLE_UPPER_ARM)),
                    pt_vec3_distance(before[PT_ROLE_HAND], before[PT_ROLE_LOWER_ARM]) +
                        pt_vec3_distance(before[PT_ROLE_LOWER_ARM], before[PT_ROLE_UPPER_ARM]),
                    1e-3);
        fixture_run(&at, "reset\nhumanoid conform");
        const pt_quat shin = pt_quat_mul(pt_quat_inverse(worn.facing), fixture_rotation(&at, "LeftLowerLeg"));
        assert_vec3_near(pt_quat_rotate(shin, (pt_vec3){0, 1, 2}), 1e-3, (pt_vec3){0, -1, -2});
        assert_near(variant_head(&at, &worn, PT_ROLE_HAND).y, variant_head(&at, &worn, PT_ROLE_UPPER_ARM).y,
                    1e-4);
        for (int bone = 0; bone < pt_count(armature->bones); bone++) {
            assert_true(pt_transform_equal(&armature->bones[bone].rest,
                                           &pt_editor_object(&at.editor)->armature->bones[bone].rest));
        }
        pt_block_release(armature);
        fixture_close(&at);
    }
}

PROPERTY_TEST(conforming_keeps_a_pose_that_has_no_keys)
{
    fixture at;
    const mannequin_variant worn = variant_open(&at, 3);
    fixture_run(&at, "rotate @LeftLowerArm x 60 axes=bone");
    const pt_vec3 hand = variant_head(&at, &worn, PT_ROLE_HAND);
    fixture_run(&at, "humanoid conform");
    assert_vec3_near(variant_head(&at, &worn, PT_ROLE_HAND), 1e-4, hand);
    fixture_close(&at);
}

TEST(a_root_that_moves_vertices_is_not_left_behind)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "bone use deform Root\nweights assign Root 0.5\nwalk 0 1");
    assert_contains(fixture_run_failing(&at, "action travel hips"), "would tear");
    fixture_close(&at);
}

TEST(the_mesh_of_a_mix_is_the_same_after_conforming_and_export)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "engine.glb");
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "bone roll LeftUpperArm 50\nbone head LeftHand y=1.3\nstrip add wave joints=RightShoulder "
                "blend=combine");
    const float *before = vertices_at(&at, 0.5F);
    fixture_run(&at, "humanoid conform\nexport %s", file.text);
    assert_true(vertices_max_distance(before, vertices_at(&at, 0.5F)) < 1e-4F);
    const pt_vec3 hand = (at.editor.time = 0.5F, fixture_head(&at, "RightHand"));
    fixture_run(&at, "open %s\naction Mix\ntime 0.5", file.text);
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-4, hand);
    pt_block_release(before);
    fixture_close(&at);
    folder_remove(&work);
}

TEST(travel_moves_between_the_bones_unseen_and_can_be_taken_out)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "bone delete Root\nwalk 0 4 3 6\ntime 3.01");
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "action travel root");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, hand);
    assert_vec3_near(fixture_head(&at, "@Root"), 0.06, (pt_vec3){hips.x, 0, hips.z});
    assert_near(fixture_head(&at, "@Root").y, 0, 1e-6);
    fixture_run(&at, "action travel hips");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, hand);
    assert_vec3_near(fixture_head(&at, "@Root"), 0.05, (pt_vec3){0, 0, 0});
    fixture_run(&at, "action travel root\naction travel none");
    assert_near(fixture_head(&at, "Hips").y, hips.y, 1e-5);
    for (int step = 0; step < 16; step++) {
        fixture_run(&at, "time %g", 0.5 * step);
        assert_vec3_near(variant_head(&at, &NONE, PT_ROLE_HIPS), 0.12, (pt_vec3){0, hips.y, 0});
    }
    fixture_close(&at);
}

TEST(a_cycle_in_place_ends_where_it_starts_and_keeps_its_sway)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "key 0\nik Hips 0.1 0.9 0.5\nkey 0.5\nik Hips 0 0.9 1\nkey 1\naction travel none\ntime 0");
    const pt_vec3 start = fixture_head(&at, "Hips");
    fixture_run(&at, "time 1");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-5, (pt_vec3){start.x, 0.9F, start.z});
    fixture_run(&at, "time 0.5");
    assert_near(fixture_head(&at, "Hips").x, 0.1, 1e-5);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_conformed_rig_has_the_profile_and_moves_as_before),
        cmocka_unit_test(conforming_keeps_a_pose_that_has_no_keys),
        cmocka_unit_test(a_root_that_moves_vertices_is_not_left_behind),
        cmocka_unit_test(the_mesh_of_a_mix_is_the_same_after_conforming_and_export),
        cmocka_unit_test(travel_moves_between_the_bones_unseen_and_can_be_taken_out),
        cmocka_unit_test(a_cycle_in_place_ends_where_it_starts_and_keeps_its_sway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
