/* Spring bones and colliders of both versions of VRM, against the values that their specifications give. */
#include <string.h>

#include "support/folder.h"
#include "support/rigs.h"

/* A head with a plait of three nodes, whose first has a second child, and a chest. */
#define NODES                                                                              \
    "\"nodes\":[{\"name\":\"chest\",\"children\":[1]},"                                    \
    "{\"name\":\"head\",\"translation\":[0,1,0],\"children\":[4]},"                        \
    "{\"name\":\"tip\",\"translation\":[0,-0.3,0.4]},"                                     \
    "{\"name\":\"middle\",\"translation\":[0,-0.2,0],\"scale\":[2,2,2],\"children\":[2]}," \
    "{\"name\":\"plait\",\"translation\":[0,0,-0.1],\"children\":[3,5]},"                  \
    "{\"name\":\"ribbon\",\"translation\":[0.1,0,0]}]"

static void keep_line(void *context, const char *line)
{
    pt_buffer_printf(context, "%s\n", line);
}

/* The warnings go to the fixture's printed text. */
static void open_with_extensions(fixture *at, const char *extensions)
{
    const folder_path work = folder_create();
    pt_buffer text = {0};
    pt_buffer_printf(&text, "{\"asset\":{\"version\":\"2.0\"}," NODES ",\"extensions\":{%s}}", extensions);
    folder_write(&work, "a.gltf", text.bytes, text.size);
    fixture_open(at);
    at->editor.load.warnings = (pt_reporter){keep_line, &at->printed};
    fixture_run(at, "open %s", folder_file(&work, "a.gltf").text);
    pt_buffer_release(&text);
    folder_remove(&work);
}

static const pt_joint_settings *settings_of(const fixture *at, const char *bone)
{
    const pt_object *object = pt_editor_object(&at->editor);
    return &object->joints[pt_armature_find(object->armature, bone)];
}

TEST(version_1_has_settings_for_each_joint_and_ends_in_a_tail)
{
    fixture at;
    open_with_extensions(
        &at,
        "\"VRMC_springBone\":{\"springs\":[{\"center\":0,\"colliderGroups\":[1,7,0],\"joints\":["
        "{\"node\":4,\"stiffness\":2,\"dragForce\":3,\"gravityPower\":0.5,\"gravityDir\":[1,0,0],"
        "\"hitRadius\":0.02},"
        "{\"node\":3},{\"node\":2}]}],"
        "\"colliderGroups\":[{\"name\":\"body\",\"colliders\":[0,1]},{\"colliders\":[1,2,9]}],\"colliders\":["
        "{\"node\":0,\"shape\":{\"capsule\":{\"offset\":[0,1,2],\"tail\":[3,4,5],\"radius\":0.25}}},"
        "{\"node\":1,\"shape\":{\"sphere\":{\"radius\":0.5}}},"
        "{\"node\":0,\"shape\":{\"sphere\":{\"radius\":9}},\"extensions\":{\"VRMC_springBone_extended_"
        "collider\":"
        "{\"shape\":{\"plane\":{\"normal\":[0,1,0]}}}}}]}");
    const pt_spring *first = settings_of(&at, "plait")->spring;
    assert_true(first->stiffness == 2 && first->drag == 1 && first->gravity == 0.5F &&
                first->radius == 0.02F);
    assert_vec3_near(first->gravity_direction, 0, (pt_vec3){1, 0, 0});
    assert_vec3_near(first->tail, 0, (pt_vec3){0, -0.2F, 0});
    assert_string_equal(first->centre, "chest");
    assert_int_equal(pt_count(first->colliders), 2);
    assert_string_equal(first->colliders[0], "head");
    assert_string_equal(first->colliders[1], "body");

    const pt_spring *second = settings_of(&at, "middle")->spring;
    assert_true(second->stiffness == 1 && second->drag == 0.5F && second->gravity == 0 &&
                second->radius == 0);
    assert_vec3_near(second->gravity_direction, 0, (pt_vec3){0, -1, 0});
    assert_null(settings_of(&at, "tip")->spring);
    assert_null(settings_of(&at, "ribbon")->spring);

    const pt_collider *chest = settings_of(&at, "chest")->colliders;
    assert_int_equal(pt_count(chest), 2);
    assert_true(chest[0].shape == PT_COLLIDER_CAPSULE && chest[0].radius == 0.25F);
    assert_vec3_near(chest[0].offset, 0, (pt_vec3){0, 1, 2});
    assert_vec3_near(chest[0].tail, 0, (pt_vec3){3, 4, 5});
    assert_true(chest[1].shape == PT_COLLIDER_PLANE && strcmp(chest[1].name, "head") == 0);
    assert_vec3_near(chest[1].tail, 0, (pt_vec3){0, 1, 0});
    assert_int_equal(pt_count(settings_of(&at, "head")->colliders), 2);
    fixture_close(&at);
}

TEST(a_joint_may_skip_nodes_but_not_leave_its_branch)
{
    fixture at;
    open_with_extensions(
        &at, "\"VRMC_springBone\":{\"springs\":[{\"joints\":[{\"node\":4},{\"node\":99},{\"node\":2}]},"
             "{\"joints\":[{\"node\":5},{\"node\":0}]}]}");
    assert_vec3_near(settings_of(&at, "plait")->spring->tail, 1e-6, (pt_vec3){0, -0.8F, 0.8F});
    assert_null(settings_of(&at, "middle")->spring);
    assert_null(settings_of(&at, "ribbon")->spring);
    fixture_close(&at);
}

TEST(version_0_swings_every_node_below_a_root_and_reverses_z)
{
    fixture at;
    open_with_extensions(
        &at,
        "\"VRM\":{\"secondaryAnimation\":{\"boneGroups\":[{\"bones\":[-1,4],\"center\":-1,\"stiffiness\":3,"
        "\"dragForce\":0.25,\"gravityPower\":1,\"gravityDir\":{\"x\":0,\"y\":0,\"z\":1},\"colliderGroups\":["
        "1]}],"
        "\"colliderGroups\":[{\"node\":1,\"colliders\":[{\"radius\":1}]},"
        "{\"node\":1,\"colliders\":[{\"offset\":{\"x\":1,\"y\":2,\"z\":3},\"radius\":0.5}]}]}}");
    static const char *const BONES[] = {"plait", "middle", "tip", "ribbon"};
    static const pt_vec3 TAILS[] = {{0, -0.2F, 0}, {0, -0.3F, 0.4F}, {0, -0.042F, 0.056F}, {0.07F, 0, 0}};
    const pt_collider *colliders = settings_of(&at, "head")->colliders;
    for (int i = 0; i < PT_COUNT_OF(BONES); i++) {
        const pt_spring *spring = settings_of(&at, BONES[i])->spring;
        assert_true(spring->stiffness == 3 && spring->drag == 0.25F && !spring->centre);
        assert_vec3_near(spring->tail, 1e-6, TAILS[i]);
        assert_vec3_near(spring->gravity_direction, 0, (pt_vec3){0, 0, -1});
        assert_string_equal(spring->colliders[0], colliders[1].name);
    }
    assert_null(settings_of(&at, "head")->spring);
    assert_string_not_equal(colliders[0].name, colliders[1].name);
    assert_vec3_near(colliders[1].offset, 0, (pt_vec3){1, 2, -3});
    fixture_close(&at);
}

TEST(faulty_springs_are_left_out_with_a_warning)
{
    fixture at;
    open_with_extensions(&at, "\"VRMC_springBone\":{\"springs\":[{\"joints\":[{\"node\":4},"
                              "{\"node\":3,\"stiffness\":\"high\"},{\"node\":2}]}]}");
    assert_contains(pt_buffer_text(&at.printed), "springs[0].joints[1].stiffness");
    assert_false(pt_joints_have_springs(pt_editor_object(&at.editor)->joints));
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_has_settings_for_each_joint_and_ends_in_a_tail),
        cmocka_unit_test(a_joint_may_skip_nodes_but_not_leave_its_branch),
        cmocka_unit_test(version_0_swings_every_node_below_a_root_and_reverses_z),
        cmocka_unit_test(faulty_springs_are_left_out_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
