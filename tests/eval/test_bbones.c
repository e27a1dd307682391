#include "support/tube.h"

#include "eval/bbone_bindings.h"
#include "model/validate.h"
#include "rig/bbone.h"
#include "support/folder.h"
#include "support/packing.h"

static const char POSE[] = "rotate j1 z 50\nrotate j2 x -70\nrotate j2 y 40";

static int curve_of(fixture *at, int bone, pt_vec3 *points)
{
    return pt_bbone_points(fixture_skeleton(at), bone, points);
}

static const pt_packed_surface *packing(const fixture *at, int object)
{
    const pt_binding *const *skinned = pt_document_skinned_bindings(at->editor.document);
    const pt_packed_surface *packed = packing_of(skinned[object]->mesh->surfaces);
    pt_block_release(skinned);
    return packed;
}

TEST(even_turns_at_both_ends_give_a_circular_arc_in_equal_steps)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone bend j1 segments=8\nrotate j1 z -30\nrotate j2 z -30");

    /* A chord of 1 that meets its circle at 30 degrees is as long as the radius. */
    const pt_vec3 centre = {1, 1, 0};
    pt_vec3 points[PT_MAX_SEGMENT_JOINTS];
    assert_int_equal(curve_of(&at, 1, points), 9);
    for (int i = 0; i <= 8; i++) {
        const double angle = pt_radians(60) * i / 8;
        const pt_vec3 outward = {(float)-cos(angle), (float)sin(angle), 0};
        assert_vec3_near(points[i], 2e-4, pt_vec3_add(centre, outward));
        assert_vec3_near(tube_vertex(&at, 8 + i, 1), 2e-4, pt_vec3_mul_add(centre, outward, 0.9F));
    }
    assert_int_equal(curve_of(&at, 0, points), 2);
    assert_vec3_near(points[1], 1e-6, (pt_vec3){0, 1, 0});
    fixture_close(&at);
}

PROPERTY_TEST(no_ease_gives_a_straight_bone)
{
    fixture at;
    tube_open(&at, 3);
    fixture_run(&at, "bone bend j1 ease=0\n%s", POSE);
    for (int i = 0; i < 8; i++) {
        assert_vec3_near(tube_centre(&at, 8 + i), 2e-4,
                         pt_vec3_lerp(fixture_head(&at, "j1"), fixture_head(&at, "j2"), (float)i / 8));
    }
    fixture_close(&at);
}

PROPERTY_TEST(a_twist_of_the_child_or_of_the_bone_itself_spreads_evenly)
{
    fixture at;
    tube_open(&at, 5);
    fixture_run(&at, "bone bend j1 segments=4\nskinning dqs\nrotate j2 y 160");
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i <= 8; i++) {
            const double angle = pt_radians(20 * i);
            const pt_vec3 wanted = {(float)(0.1 * sin(angle)), 1 + (float)i / 8, (float)(0.1 * cos(angle))};
            assert_vec3_near(tube_vertex(&at, 8 + i, 0), 1e-4, wanted);
        }
        fixture_run(&at, "reset\nrotate j1 y 160");
    }
    fixture_close(&at);
}

PROPERTY_TEST(two_bendy_bones_meet_without_a_kink)
{
    fixture at;
    tube_open(&at, 7);
    fixture_run(&at, "bone bend j1 segments=32\nbone bend j2 segments=32\n%s", POSE);
    pt_vec3 before[PT_MAX_SEGMENT_JOINTS];
    pt_vec3 after[PT_MAX_SEGMENT_JOINTS];
    curve_of(&at, 1, before);
    curve_of(&at, 2, after);
    const pt_vec3 across = pt_vec3_normalize(pt_vec3_sub(fixture_head(&at, "j3"), fixture_head(&at, "j1")));
    assert_vec3_near(before[32], 1e-5, after[0]);
    assert_vec3_near(pt_vec3_normalize(pt_vec3_sub(before[32], before[31])), 0.06, across);
    assert_vec3_near(pt_vec3_normalize(pt_vec3_sub(after[1], after[0])), 0.06, across);
    fixture_close(&at);
}

PROPERTY_TEST(neither_the_bones_own_axes_nor_their_rolls_change_the_mesh)
{
    fixture plain;
    tube_open(&plain, 0);
    fixture_run(&plain, "bone bend j1 segments=5 ease=0.5,2\nbone bend j2\n%s", POSE);
    for (uint64_t seed = 1; seed < 6; seed++) {
        fixture odd;
        tube_open(&odd, seed);
        fixture_run(&odd, "bone bend j1 segments=5 ease=0.5,2 roll=30,-200\nbone bend j2\n%s", POSE);
        for (int ring = 0; ring < TUBE_RINGS; ring++) {
            assert_vec3_near(tube_vertex(&odd, ring, 1), 2e-5, tube_vertex(&plain, ring, 1));
        }
        fixture_close(&odd);
    }
    fixture_close(&plain);
}

PROPERTY_TEST(the_mesh_stays_at_rest_however_the_curves_lie_there)
{
    fixture at;
    fixture_open(&at);
    const pt_document *before = pt_block_retain(at.editor.document);
    const pt_bone *bones = before->objects[0].armature->bones;
    rng random = {11};
    for (int bone = 0; bone < pt_count(bones); bone += 1 + rng_below(&random, 5)) {
        if (bones[bone].is_joint) {
            fixture_run(&at, "bone bend %s segments=%d ease=%d,1.5 roll=70,-20", bones[bone].name,
                        2 + rng_below(&random, 31), rng_below(&random, 4));
        }
    }
    pt_evaluation plain = {0};
    pt_evaluation bendy = {0};
    pt_error error;
    assert_ok(pt_evaluate(&plain, before, 0, NULL, pt_isa_best(), &error));
    assert_ok(pt_evaluate(&bendy, at.editor.document, 0, NULL, pt_isa_best(), &error));
    assert_ptr_not_equal(plain.surfaces->packed, bendy.surfaces->packed);
    for (int i = 0; i < plain.surface_count; i++) {
        const pt_skinned_surface *a = &plain.surfaces[i];
        const pt_skinned_surface *b = &bendy.surfaces[i];
        assert_ok(pt_validate_surface(b->surface, &error));
        for (int vertex = 0; vertex < pt_surface_vertex_count(a->surface); vertex++) {
            assert_vec3_near(pt_skinned_position(b, b->packed->slots[vertex]), 2e-6,
                             pt_skinned_position(a, a->packed->slots[vertex]));
        }
    }
    assert_ptr_equal(at.editor.document->objects[0].bindings, before->objects[0].bindings);
    pt_evaluation_release(&plain);
    pt_evaluation_release(&bendy);
    pt_block_release(before);
    fixture_close(&at);
}

TEST(folded_and_flattened_neighbours_leave_the_mesh_finite)
{
    static const char *const poses[] = {"rotate j2 z 180", "rotate j1 x 180", "local j1 scale x 0",
                                        "local j2 scale y 0", "local j1 scale z -1"};
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone bend j1");
    for (int i = 0; i < 2 * PT_COUNT_OF(poses); i++) {
        fixture_run(&at, "reset\nbone bend j2 segments=%d\n%s", 1 + i % 2, poses[i / 2]);
        for (int ring = 0; ring < TUBE_RINGS; ring++) {
            assert_true(pt_vec3_length(tube_vertex(&at, ring, 0)) < 4);
        }
    }
    fixture_close(&at);
}

static void assert_same_block(const void *got, const void *wanted, size_t element_size)
{
    assert_int_equal(pt_count(got), pt_count(wanted));
    assert_memory_equal(got, wanted, (size_t)pt_count(wanted) * element_size);
}

/* The history keeps no packing, so an undo that changes the split packs the same again. */
TEST(a_mesh_is_packed_again_only_if_it_is_split_otherwise)
{
    fixture at;
    tube_open(&at, 0);
    const pt_packed_surface *own = packing(&at, 0);
    fixture_run(&at, "bone bend j1");
    const pt_packed_surface *split = pt_block_retain(packing(&at, 0));
    assert_ptr_not_equal(split, own);
    fixture_run(&at, "%s\nkey 1\nbone bend j1 ease=2 roll=10\nbone bend j3", POSE);
    assert_ptr_equal(packing(&at, 0), split);
    fixture_run(&at, "bone bend j1 segments=3");
    assert_ptr_not_equal(packing(&at, 0), split);
    fixture_run(&at, "undo");
    assert_same_block(packing(&at, 0)->slots, split->slots, sizeof(int));
    assert_same_block(packing(&at, 0)->bones.ids, split->bones.ids, sizeof(int));
    assert_same_block(packing(&at, 0)->bones.values, split->bones.values, sizeof(float));
    pt_block_release(split);
    fixture_run(&at, "bone bend j1 segments=1\nbone bend j3 segments=1");
    assert_ptr_equal(packing(&at, 0), own);
    fixture_close(&at);
}

PROPERTY_TEST(a_saved_document_bends_as_it_did_when_opened_or_imported)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "bent.posetty");
    fixture at;
    tube_open(&at, 2);
    fixture_run(&at, "bone bend j1 ease=2,0.5\n%s\nexport %s", POSE, path.text);
    const pt_vec3 wanted = tube_vertex(&at, 11, 0);
    fixture_run(&at, "bone bend j1 segments=1");
    assert_true(pt_vec3_distance(tube_vertex(&at, 11, 0), wanted) > 0.05F);
    fixture_run(&at, "import %s", path.text);
    assert_ptr_not_equal(packing(&at, 1),
                         packing_of(at.editor.document->objects[1].bindings->mesh->surfaces));
    fixture_run(&at, "open %s", path.text);
    assert_vec3_near(tube_vertex(&at, 11, 0), 0, wanted);
    fixture_close(&at);
    folder_remove(&folder);
}

TEST(copies_of_an_object_bend_alike_and_share_one_packing)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "object copy\nbone bend j1 segments=3");
    const pt_object *objects = at.editor.document->objects;
    assert_ptr_equal(objects[0].armature, objects[1].armature);
    assert_ptr_equal(packing(&at, 0), packing(&at, 1));
    assert_ptr_not_equal(packing(&at, 0), packing_of(objects->bindings->mesh->surfaces));
    fixture_close(&at);
}

PROPERTY_TEST(a_bendy_bone_outlasts_renaming_without_another_packing)
{
    fixture at;
    tube_open(&at, 6);
    fixture_run(&at, "bone bend j1\n%s", POSE);
    const pt_vec3 wanted = tube_vertex(&at, 12, 0);
    const pt_packed_surface *split = packing(&at, 0);
    fixture_run(&at, "rename j1 middle\nrename j2 top");
    assert_vec3_near(tube_vertex(&at, 12, 0), 1e-6, wanted);
    assert_ptr_equal(packing(&at, 0), split);
    fixture_close(&at);
}

TEST(with_symmetry_the_twin_gets_the_mirrored_settings)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "symmetry off\nbone bend LeftUpperArm\nsymmetry on\n"
                     "bone bend LeftLowerArm segments=3 ease=2,0 roll=30,0\nbone bend Neck roll=30");
    const pt_armature *armature = pt_editor_object(&at.editor)->armature;
    const pt_bbone *twin = &armature->bones[pt_armature_find(armature, "RightLowerArm")].bbone;
    assert_true(twin->segments == 3 && twin->ease_in == 2 && twin->ease_out == 0);
    assert_near(twin->roll_in, pt_radians(-30), 1e-6);
    assert_near(armature->bones[pt_armature_find(armature, "Neck")].bbone.roll_in, pt_radians(30), 1e-6);
    assert_int_equal(armature->bones[pt_armature_find(armature, "RightUpperArm")].bbone.segments, 0);
    fixture_close(&at);
}

TEST(settings_out_of_range_are_refused)
{
    fixture at;
    tube_open(&at, 0);
    assert_contains(fixture_run_failing(&at, "bone bend j1 segments=33"), "from 1 to 32");
    assert_contains(fixture_run_failing(&at, "bone bend j1 segments=0"), "from 1 to 32");
    assert_contains(fixture_run_failing(&at, "bone bend j1 segments=2.5"), "whole number");
    assert_contains(fixture_run_failing(&at, "bone bend j1 ease=1,-1"), "from 0 to 5");
    assert_contains(fixture_run_failing(&at, "bone bend j1 ease=1,1,1"), "IN,OUT");
    assert_contains(fixture_run_failing(&at, "bone bend j1 roll=361"), "from -360 to 360");
    assert_contains(fixture_run_failing(&at, "bone bend j9"), "j9");
    fixture_run(&at, "bone bend j1 segments=32 ease=0,5 roll=-360,360");
    pt_error error;
    assert_ok(pt_validate_document(at.editor.document, &error));
    assert_non_null(pt_schema_find_invalid(&pt_bones_schema, &(pt_bone){.bbone.segments = 33}, 1));
    assert_non_null(pt_schema_find_invalid(&pt_bones_schema, &(pt_bone){.bbone = {2, .ease_out = NAN}}, 1));
    fixture_close(&at);
}

PROPERTY_TEST(a_keyed_roll_and_bulge_twist_and_thicken_the_mesh_without_another_packing)
{
    fixture at;
    tube_open(&at, 5);
    fixture_run(&at, "bone bend j1");
    const pt_packed_surface *packed = packing(&at, 0);
    fixture_run(
        &at, "action new a\nkey\ntime 1\nset bend-roll 0 160 of=j1\nset bend-bulge 2 0 of=j1\nkey\ntime 0.5");
    for (int i = 0; i < 8; i++) {
        const double angle = pt_radians(10 * i);
        const double radius = 0.2 - 0.1 * i / 8;
        const pt_vec3 wanted = {(float)(radius * sin(angle)), 1 + (float)i / 8, (float)(radius * cos(angle))};
        assert_vec3_near(tube_vertex(&at, 8 + i, 0), 1e-4, wanted);
    }
    assert_ptr_equal(packing(&at, 0), packed);
    fixture_run(&at, "reset");
    assert_vec3_near(tube_vertex(&at, 12, 0), 1e-5, tube_rest_vertex(12, 0));
    fixture_close(&at);
}

PROPERTY_TEST(curve_offsets_bow_the_bone_and_a_posed_ease_adds_to_its_own)
{
    fixture at;
    tube_open(&at, 3);

    /* The middle of a cubic Bezier curve moves by 3/8 of each handle's offset. */
    fixture_run(&at, "bone bend j1\nselect j1\nset bend-curve-in 0.4 0\nset bend-curve-out 0.4 0");
    assert_near(pt_vec3_distance(tube_centre(&at, 12), (pt_vec3){0, 1.5F, 0}), 0.3, 1e-4);
    fixture_run(&at, "reset\nset bend-ease -1 -1\n%s", POSE);
    assert_vec3_near(tube_centre(&at, 12), 2e-4,
                     pt_vec3_lerp(fixture_head(&at, "j1"), fixture_head(&at, "j2"), 0.5F));
    assert_contains(fixture_run_failing(&at, "set bend-roll 0 90 of=j2"), "no bendy bone");
    fixture_close(&at);
}

/* How the bend moves the points that follow the middle one of a bone's 9 segment joints, in the world. */
static pt_affine middle_of(fixture *at, const char *name)
{
    const pt_skeleton *skeleton = fixture_skeleton(at);
    const int bone = pt_armature_find(skeleton->armature, name);
    pt_transform rest[PT_MAX_SEGMENT_JOINTS];
    pt_transform posed[PT_MAX_SEGMENT_JOINTS];
    pt_bbone_rest_joints(skeleton->armature, bone, rest);
    pt_bbone_joints(skeleton, bone, posed);
    const pt_affine local_rest = pt_affine_from_transform(&rest[4]);
    const pt_affine local = pt_affine_from_transform(&posed[4]);
    const pt_affine before = pt_affine_mul(&skeleton->world[bone], &local_rest);
    const pt_affine after = pt_affine_mul(&skeleton->world[bone], &local);
    pt_affine undone;
    assert_true(pt_affine_invert(&before, &undone));
    return pt_affine_mul(&after, &undone);
}

TEST(a_bend_is_mirrored_in_a_pose_in_an_action_and_by_symmetry)
{
    const char *const SCRIPTS[][2] = {{"", "mirror"}, {"", "key\naction mirror"}, {"symmetry on", ""}};
    for (int i = 0; i < PT_COUNT_OF(SCRIPTS); i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at,
                    "bone bend LeftLowerArm\nbone bend RightLowerArm\nselect LeftLowerArm\n%s\n"
                    "set bend-curve-in 0.3 0.5\nset bend-roll 20 90",
                    SCRIPTS[i][0]);
        const pt_affine left = middle_of(&at, "LeftLowerArm");
        const pt_vec3 moved = pt_affine_point(&left, (pt_vec3){0.5F, 1.3F, 0.1F});
        fixture_run(&at, "%s", SCRIPTS[i][1]);
        const pt_affine right = middle_of(&at, "RightLowerArm");
        assert_vec3_near(pt_affine_point(&right, (pt_vec3){-0.5F, 1.3F, 0.1F}), 1e-4,
                         (pt_vec3){-moved.x, moved.y, moved.z});
        fixture_close(&at);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_turns_at_both_ends_give_a_circular_arc_in_equal_steps),
        cmocka_unit_test(no_ease_gives_a_straight_bone),
        cmocka_unit_test(a_twist_of_the_child_or_of_the_bone_itself_spreads_evenly),
        cmocka_unit_test(two_bendy_bones_meet_without_a_kink),
        cmocka_unit_test(neither_the_bones_own_axes_nor_their_rolls_change_the_mesh),
        cmocka_unit_test(the_mesh_stays_at_rest_however_the_curves_lie_there),
        cmocka_unit_test(folded_and_flattened_neighbours_leave_the_mesh_finite),
        cmocka_unit_test(a_mesh_is_packed_again_only_if_it_is_split_otherwise),
        cmocka_unit_test(a_saved_document_bends_as_it_did_when_opened_or_imported),
        cmocka_unit_test(copies_of_an_object_bend_alike_and_share_one_packing),
        cmocka_unit_test(a_bendy_bone_outlasts_renaming_without_another_packing),
        cmocka_unit_test(with_symmetry_the_twin_gets_the_mirrored_settings),
        cmocka_unit_test(settings_out_of_range_are_refused),
        cmocka_unit_test(a_keyed_roll_and_bulge_twist_and_thicken_the_mesh_without_another_packing),
        cmocka_unit_test(curve_offsets_bow_the_bone_and_a_posed_ease_adds_to_its_own),
        cmocka_unit_test(a_bend_is_mirrored_in_a_pose_in_an_action_and_by_symmetry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
