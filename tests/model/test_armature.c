#include "support/test.h"

#include "model/armature.h"
#include "rig/armature_analysis.h"

typedef struct bone_plan {
    const char *name;
    int parent;
    bool is_joint;
    pt_vec3 head;
} bone_plan;

static pt_status create(const bone_plan *plans, int count, pt_armature **armature, pt_error *error)
{
    pt_bone *bones = pt_block_create(&pt_bones_type, count);
    for (int i = 0; i < count; i++) {
        bones[i] = (pt_bone){.name = pt_block_from_text(plans[i].name),
                             .parent = plans[i].parent,
                             .rest = PT_TRANSFORM_IDENTITY,
                             .is_joint = plans[i].is_joint};
        bones[i].rest.translation = plans[i].head;
    }
    return pt_armature_create(bones, armature, error);
}

/* The hips fork into a spine and, through a node that is no joint, a leg. The prop stands apart. */
static const bone_plan figure[] = {
    {"ground", -1, true, {0, 0, 0}}, {"hips", 0, true, {0, 4, 0}},  {"spine", 1, true, {0, 2, 0}},
    {"offset", 1, false, {1, 0, 0}}, {"thigh", 3, true, {1, 0, 0}}, {"prop", -1, true, {9, 0, 0}},
};

static pt_armature *shaped_figure(const bool *moves_vertices)
{
    pt_error error;
    pt_armature *armature = NULL;
    assert_ok(create(figure, PT_COUNT_OF(figure), &armature, &error));
    assert_ok(pt_armature_infer_tails(armature, &error));
    assert_ok(pt_armature_infer_shape(armature, moves_vertices, NULL, &error));
    return armature;
}

static int root_when(const bool *moves_vertices)
{
    const pt_armature *armature = shaped_figure(moves_vertices);
    const int root = armature->root;
    pt_block_release(armature);
    return root;
}

TEST(names_are_made_unique_and_joints_choose_first)
{
    const bone_plan plans[] = {{"arm", -1, false, {0, 0, 0}},   {"arm", 0, true, {0, 0, 0}},
                               {"arm.001", 0, true, {0, 0, 0}}, {"", 0, true, {0, 0, 0}},
                               {"", 0, false, {0, 0, 0}},       {"node_4", 0, false, {0, 0, 0}}};
    const char *const wanted[] = {"arm.002", "arm", "arm.001", "joint_3", "node_4.001", "node_4"};
    pt_error error;
    pt_armature *armature = NULL;
    assert_ok(create(plans, PT_COUNT_OF(plans), &armature, &error));
    for (int bone = 0; bone < PT_COUNT_OF(plans); bone++) {
        assert_string_equal(armature->bones[bone].name, wanted[bone]);
        assert_int_equal(pt_armature_find(armature, wanted[bone]), bone);
    }
    assert_int_equal(pt_armature_find(armature, "leg"), PT_NO_BONE);
    pt_block_release(armature);
}

TEST(a_parent_must_come_earlier)
{
    const bone_plan plans[] = {{"a", 1, true, {0, 0, 0}}, {"b", -1, true, {0, 0, 0}}};
    pt_error error;
    pt_armature *armature = NULL;
    assert_int_equal(create(plans, 2, &armature, &error), PT_BAD_INPUT);
    assert_contains(error.message, "bone 0: parent 1");
    assert_null(armature);
}

TEST(a_typed_name_must_be_a_joint)
{
    const pt_armature *armature = shaped_figure((const bool[6]){false});
    pt_error error;
    int joint = PT_NO_BONE;
    assert_ok(pt_armature_find_joint(armature, "thigh", &joint, &error));
    assert_int_equal(joint, 4);
    assert_int_equal(pt_armature_find_joint(armature, "offset", &joint, &error), PT_BAD_INPUT);
    assert_int_equal(pt_armature_find_joint(armature, "spin", &joint, &error), PT_BAD_INPUT);
    assert_contains(error.message, "did you mean \"spine\"?");
    pt_block_release(armature);
}

TEST(the_root_is_the_lowest_joint_over_all_that_move_vertices)
{
    assert_int_equal(root_when((const bool[6]){[2] = true, [4] = true}), 1);
    assert_int_equal(root_when((const bool[6]){[4] = true}), 4);
    assert_int_equal(root_when((const bool[6]){[3] = true}), 1);
    assert_int_equal(root_when((const bool[6]){[0] = true, [4] = true}), 0);
    assert_int_equal(root_when((const bool[6]){[2] = true, [5] = true}), PT_NO_BONE);
}

TEST(a_joint_ends_amid_its_child_joints_also_through_other_nodes)
{
    const pt_armature *armature = shaped_figure((const bool[6]){[2] = true, [4] = true});
    const pt_bone *bones = armature->bones;
    assert_int_equal(bones[4].parent_joint, 1);
    assert_vec3_near(bones[0].tail, 1e-6, (pt_vec3){0, 4, 0});
    assert_vec3_near(bones[1].tail, 1e-6, (pt_vec3){1, 1, 0});
    assert_true(bones[1].connected && !bones[2].connected);
    assert_true(bones[0].deforms && !bones[5].deforms);
    assert_true(pt_armature_is_above(armature, 1, 4) && !pt_armature_is_above(armature, 2, 4));
    pt_block_release(armature);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_made_unique_and_joints_choose_first),
        cmocka_unit_test(a_parent_must_come_earlier),
        cmocka_unit_test(a_typed_name_must_be_a_joint),
        cmocka_unit_test(the_root_is_the_lowest_joint_over_all_that_move_vertices),
        cmocka_unit_test(a_joint_ends_amid_its_child_joints_also_through_other_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
