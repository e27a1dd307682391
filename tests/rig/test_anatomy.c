/* A creature's handles and their chains, with and without the help of names. */
#include <stdio.h>

#include "rig/limb.h"
#include "support/creatures.h"

/* A handle and the top of its chain. The body is its own top. */
typedef struct handle {
    const char *joint, *top;
} handle;

static const handle DOG_HANDLES[] = {
    {"hips", "hips"},      {"head", "neck1"},     {"paw.L", "upperarm.L"}, {"paw.R", "upperarm.R"},
    {"foot.L", "thigh.L"}, {"foot.R", "thigh.R"}, {"tail5", "tail1"},      {0},
};

static const handle DRAGON_HANDLES[] = {
    {"hips", "hips"},       {"head", "neck"},
    {"wing5.L", "wing1.L"}, {"wing5.R", "wing1.R"},
    {"arm3.L", "arm1.L"},   {"arm3.R", "arm1.R"},
    {"leg3.L", "leg1.L"},   {"leg3.R", "leg1.R"},
    {"tail4", "tail1"},     {0},
};

static const handle SPIDER_HANDLES[] = {
    {"body", "body"},         {"head", "body"},           {"front4.L", "front1.L"},
    {"front4.R", "front1.R"}, {"middle4.L", "middle1.L"}, {"middle4.R", "middle1.R"},
    {"rear4.L", "rear1.L"},   {"rear4.R", "rear1.R"},     {0},
};

static int count_handles(const pt_armature *armature)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        count += armature->bones[bone].is_joint && pt_joint_is_handle(armature, bone);
    }
    return count;
}

static void check_handles(const creature_joint *table, const handle *handles, creature_options options)
{
    fixture at;
    creature_open(&at, table, options);
    const pt_armature *armature = pt_editor_object(&at.editor)->armature;
    int count = 0;
    for (; handles[count].joint; count++) {
        const int joint = creature_joint_index(table, handles[count].joint);
        const int top = pt_joint_ancestor(armature, joint, pt_chain_limb(armature, joint));
        if (!pt_joint_is_handle(armature, joint) || top != creature_joint_index(table, handles[count].top)) {
            fail_msg("%s is no handle, or its chain ends at %s", handles[count].joint,
                     armature->bones[top].name);
        }
    }
    assert_int_equal(count_handles(armature), count);
    fixture_close(&at);
}

PROPERTY_TEST(the_handles_are_the_body_head_feet_and_tips_in_any_unit_and_axes)
{
    rng random = {1};
    for (int is_named = 1; is_named >= 0; is_named--) {
        const creature_options options = {rng_between(&random, 0.01F, 200), is_named, 1};
        check_handles(DOG, DOG_HANDLES, options);
        check_handles(DRAGON, DRAGON_HANDLES, options);
        check_handles(SPIDER, SPIDER_HANDLES, options);
    }
}

TEST(a_tail_that_carries_fins_bends_as_one_chain)
{
    static const creature_joint FISH[] = {
        {"pelvis", NULL, {0, 0.3F, 0.2F}, {0, 0.3F, 0.1F}},
        {"head", "pelvis", {0, 0.3F, 0.3F}, {0, 0.3F, 0.5F}},
        {"tail1", "pelvis", {0, 0.3F, 0.1F}, {0, 0.3F, -0.1F}},
        {"fin1.L", "tail1", {0.05F, 0.25F, 0.05F}, {0.15F, 0.15F, 0}},
        {"fin2.L", "fin1.L", {0.15F, 0.15F, 0}, {0.25F, 0.05F, -0.1F}},
        {"fin3.L", "fin2.L", {0.25F, 0.05F, -0.1F}, {0.27F, 0.02F, -0.12F}},
        {"tail2", "tail1", {0, 0.3F, -0.1F}, {0, 0.3F, -0.3F}},
        {"tail3", "tail2", {0, 0.3F, -0.3F}, {0, 0.3F, -0.5F}},
        {"tail4", "tail3", {0, 0.3F, -0.5F}, {0, 0.3F, -0.6F}},
        {0},
    };
    static const handle HANDLES[] = {{"pelvis", "pelvis"}, {"head", "pelvis"},   {"tail4", "tail1"},
                                     {"fin3.L", "fin1.L"}, {"fin3.R", "fin1.R"}, {0}};
    check_handles(FISH, HANDLES, (creature_options){1, true, 0});
}

static void add_chain(fixture *at, const char *name, const char *parent, pt_vec3 head, pt_vec3 step)
{
    for (int i = 0; i < 4; i++) {
        const pt_vec3 from = pt_vec3_mul_add(head, step, (float)i);
        char previous[32];
        snprintf(previous, sizeof previous, "%s%d", name, i - 1);
        fixture_run(at, "bone add %s%d %f %f %f parent=%s use=deform", name, i, (double)from.x,
                    (double)from.y, (double)from.z, i == 0 ? parent : previous);
    }
}

TEST(a_humanoid_gains_handles_for_a_tail_and_wings_but_not_for_hair_or_a_skirt)
{
    fixture at;
    fixture_open(&at);
    const int plain = count_handles(pt_editor_object(&at.editor)->armature);
    add_chain(&at, "Hair", "Head", (pt_vec3){0, 1.7F, -0.1F}, (pt_vec3){0, -0.2F, -0.05F});
    add_chain(&at, "Skirt", "Hips", (pt_vec3){0, 0.95F, -0.1F}, (pt_vec3){0, -0.2F, -0.05F});
    add_chain(&at, "Extra", "Hips", (pt_vec3){0.15F, 0.95F, 0}, (pt_vec3){0.05F, -0.2F, 0});
    assert_int_equal(count_handles(pt_editor_object(&at.editor)->armature), plain);

    add_chain(&at, "Tail", "Hips", (pt_vec3){0, 0.95F, -0.12F}, (pt_vec3){0, -0.15F, -0.1F});
    add_chain(&at, "Wing", "Chest", (pt_vec3){0.05F, 1.35F, -0.1F}, (pt_vec3){0.2F, 0.1F, -0.1F});
    const pt_armature *armature = pt_editor_object(&at.editor)->armature;
    assert_int_equal(count_handles(armature), plain + 2);
    static const char *const TIPS[] = {"Tail3", "Wing3"};
    for (int i = 0; i < PT_COUNT_OF(TIPS); i++) {
        assert_true(pt_joint_is_handle(armature, pt_armature_find(armature, TIPS[i])));
        assert_int_equal(pt_chain_limb(armature, pt_armature_find(armature, TIPS[i])), 3);
    }
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_handles_are_the_body_head_feet_and_tips_in_any_unit_and_axes),
        cmocka_unit_test(a_tail_that_carries_fins_bends_as_one_chain),
        cmocka_unit_test(a_humanoid_gains_handles_for_a_tail_and_wings_but_not_for_hair_or_a_skirt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
