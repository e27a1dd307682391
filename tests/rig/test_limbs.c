/* Limbs and chains from shape alone. */
#include "rig/limb.h"
#include "support/rigs.h"

static void check_chain(const pt_armature *armature, const char *joint,
                        int (*chain_of)(const pt_armature *, int), const char *top)
{
    const int found = pt_armature_find(armature, joint);
    assert_string_equal(armature->bones[pt_joint_ancestor(armature, found, chain_of(armature, found))].name,
                        top);
}

TEST(a_person_has_arms_legs_fingers_a_neck_and_a_spine)
{
    static const char *const TOPS[][2] = {
        {"LeftHand", "LeftUpperArm"},
        {"RightFoot", "RightUpperLeg"},
        {"LeftLowerArm", "LeftUpperArm"},
        {"LeftIndexDistal", "LeftIndexProximal"},
        {"LeftToes", "LeftFoot"},
        {"Head", "Neck"},
        {"UpperChest", "Spine"},
        {"Spine", "Hips"},
        {"Hips", "Hips"},
        {"Root", "Root"},
    };
    fixture at;
    fixture_open(&at);
    const pt_armature *armature = pt_editor_object(&at.editor)->armature;
    for (int i = 0; i < PT_COUNT_OF(TOPS); i++) {
        check_chain(armature, TOPS[i][0], pt_chain_limb, TOPS[i][1]);
    }
    check_chain(armature, "LeftIndexDistal", pt_chain_body, "Spine");
    check_chain(armature, "LeftFoot", pt_chain_longest, "Root");
    assert_string_equal(armature->bones[at.editor.selection.joint].name, "RightHand");
    fixture_close(&at);
}

TEST(a_leg_that_stands_on_its_toes_ends_at_the_ground)
{
    enum { COUNT = 10, LEFT_TOES = 4, LEFT_HELPER = 5, RIGHT_TOES = 9 };
    const int parents[COUNT] = {-1, 0, 1, 2, 3, 1, 0, 6, 7, 8};
    const pt_vec3 offsets[COUNT] = {{0, 1, 0},         {0.2F, 0, 0},      {0, -0.3F, 0.2F}, {0, -0.3F, -0.3F},
                                    {0, -0.3F, 0.1F},  {0, -0.15F, 0.1F}, {-0.2F, 0, 0},    {0, -0.3F, 0.2F},
                                    {0, -0.3F, -0.3F}, {0, -0.3F, 0.1F}};
    pt_transform rests[COUNT];
    for (int i = 0; i < COUNT; i++) {
        rests[i] = (pt_transform){offsets[i], PT_QUAT_IDENTITY, {1, 1, 1}};
    }
    rig made;
    rig_open(&made, rests, parents, COUNT);
    assert_int_equal(made.armature->bones[LEFT_TOES].limb_part, PT_LIMB_FOOT);
    assert_int_equal(made.armature->bones[LEFT_HELPER].limb_part, PT_LIMB_NONE);
    assert_int_equal(pt_chain_limb(made.armature, LEFT_TOES), 3);
    assert_int_equal(pt_limb_first_handle(&made.skeleton), RIGHT_TOES);

    /* The knee folds backward and the hock forward, as they are bent at rest. */
    assert_true(pt_quat_rotate(made.armature->bones[2].axes, (pt_vec3){0, 0, 1}).z < 0);
    assert_true(pt_quat_rotate(made.armature->bones[3].axes, (pt_vec3){0, 0, 1}).z > 0);
    rig_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_person_has_arms_legs_fingers_a_neck_and_a_spine),
        cmocka_unit_test(a_leg_that_stands_on_its_toes_ends_at_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
