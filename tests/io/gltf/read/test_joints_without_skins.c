/* Which nodes of a glTF with no skin are joints. */
#include "support/test.h"

#include "support/gltf_file.h"

#define TURNS(node) "{'sampler':0,'target':{'node':" #node ",'path':'rotation'}}"
#define CLIP(channels) ",'animations':[{'samplers':[{'input':1,'output':2}],'channels':[" channels "]}]"
#define UP "'translation':[0,1,0]"

/* `wanted` has the joints' names in order, each with a space after it. */
static void check_joints(const char *body, const char *wanted)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 0, 1);
    gltf_add_floats(&file, 4, 0, 0, 0, 1, 0, 0, 1, 0);
    gltf_load(&file, body);
    pt_buffer names = {0};
    const pt_bone *bones = file.document->objects->armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            pt_buffer_printf(&names, "%s ", bones[bone].name);
        }
    }
    assert_string_equal(pt_buffer_text(&names), wanted);
    pt_buffer_release(&names);
    gltf_release(&file);
}

TEST(still_nodes_between_and_below_are_joints_and_wrappers_above_are_not)
{
    check_joints(
        "'nodes':[{'name':'RootNode','children':[1,6]},{'name':'Armature','children':[2]},"
        "{'name':'Hips','children':[3]," UP "},{'name':'Neck','children':[4]},"
        "{'name':'Head','children':[5]},{'name':'HeadTop_End'},{'name':'Body'}]" CLIP(TURNS(2) "," TURNS(4)),
        "Hips Neck Head HeadTop_End ");
}

TEST(a_clip_that_moves_one_arm_keeps_its_whole_skeleton)
{
    check_joints(
        "'nodes':[{'name':'Armature','children':[1]},{'name':'Hips','children':[2,4]," UP "},"
        "{'name':'Spine','children':[3]},{'name':'Arm'},{'name':'Leg','children':[5]},{'name':'Foot'}]" CLIP(
            TURNS(3)),
        "Hips Spine Arm Leg Foot ");
}

TEST(cameras_and_lights_are_not_joints_even_when_animated)
{
    check_joints("'nodes':[{'name':'Head','children':[1]},{'name':'Eye','camera':0},"
                 "{'name':'Dolly','children':[3]},{'name':'Camera','camera':0},"
                 "{'name':'Lamp','extensions':{'KHR_lights_punctual':{'light':0}}}]" CLIP(
                     TURNS(1) "," TURNS(2) "," TURNS(3) "," TURNS(4)),
                 "");
    check_joints(
        "'nodes':[{'name':'Neck','children':[1]},{'name':'Head','children':[2]},{'name':'Eye','camera':0},"
        "{'name':'Arm','children':[0,4]},{'name':'Hand'}]" CLIP(TURNS(2) "," TURNS(3)),
        "Arm Neck Head Hand ");
}

TEST(rigid_parts_are_joints_and_the_nodes_that_only_hold_their_meshes_are_not)
{
    check_joints(GLTF_MESH ",'nodes':[{'name':'Torso','mesh':0,'children':[1,3]},"
                           "{'name':'Arm','mesh':0,'children':[2]," UP "},{'name':'Hand','mesh':0," UP "},"
                           "{'name':'Leg','children':[4]},{'name':'LegShape','mesh':0," UP
                           "},{'name':'Floor','mesh':0}]" CLIP(TURNS(1) "," TURNS(3)),
                 "Torso Arm Hand Leg ");
}

TEST(the_pivot_nodes_that_assimp_adds_are_not_joints)
{
    check_joints(
        "'nodes':[{'name':'Hips_$AssimpFbx$_Rotation','children':[1]},{'name':'Hips','children':[2]},"
        "{'name':'Spine_$AssimpFbx$_Rotation','children':[3]},{'name':'Spine'}]" CLIP(TURNS(0) "," TURNS(2)),
        "Hips Spine ");
}

TEST(a_skin_alone_says_what_the_joints_are)
{
    check_joints(
        "'skins':[{'joints':[1]}],'nodes':[{'name':'Armature','children':[1]},{'name':'Hips','children':[2]},"
        "{'name':'Socket'}]" CLIP(TURNS(0) "," TURNS(1)),
        "Hips ");
}

TEST(the_face_of_a_vrm_animation_has_no_joints)
{
    check_joints("'extensions':{'VRMC_vrm_animation':{'humanoid':{'humanBones':{'hips':{'node':0}}},"
                 "'expressions':{'preset':{'happy':{'node':1}}},'lookAt':{'node':2}}},"
                 "'nodes':[{'name':'a'},{'name':'happy'},{'name':'gaze'}]" CLIP(TURNS(1) "," TURNS(2)),
                 "a ");
}

/* The names say nothing and its sides are swapped, so only the table can give this map. */
TEST(a_vrm_animation_brings_its_table_of_bones)
{
    static const struct {
        const char *role, *members;
    } NODES[] = {
        {"hips", "0,1,0],'children':[1,9,12"},
        {"spine", "0,0.2,0],'children':[2,3,6"},
        {"head", "0,0.5,0"},
        {"rightUpperArm", "0.2,0.3,0],'children':[4"},
        {"rightLowerArm", "0.3,0,0],'children':[5"},
        {"rightHand", "0.3,0,0"},
        {"leftUpperArm", "-0.2,0.3,0],'children':[7"},
        {"leftLowerArm", "-0.3,0,0],'children':[8"},
        {"leftHand", "-0.3,0,0"},
        {"rightUpperLeg", "0.1,0,0],'children':[10"},
        {"rightLowerLeg", "0,-0.5,0],'children':[11"},
        {"rightFoot", "0,-0.4,0"},
        {"leftUpperLeg", "-0.1,0,0],'children':[13"},
        {"leftLowerLeg", "0,-0.5,0],'children':[14"},
        {"leftFoot", "0,-0.4,0"},
    };
    pt_buffer body = {0};
    for (int i = 0; i < PT_COUNT_OF(NODES); i++) {
        pt_buffer_printf(&body, "%s{'translation':[%s]}", i ? "," : "'nodes':[", NODES[i].members);
    }
    pt_buffer_append_text(&body, "],'extensionsUsed':['VRMC_vrm_animation'],'extensions':{'VRMC_vrm_"
                                 "animation':{'humanoid':{'humanBones':");
    for (int i = 0; i < PT_COUNT_OF(NODES); i++) {
        pt_buffer_printf(&body, "%s'%s':{'node':%d}", i ? "," : "{", NODES[i].role, i);
    }
    pt_buffer_append_text(&body, "}}}}");
    gltf_file file = {0};
    gltf_load(&file, pt_buffer_text(&body));
    const pt_armature *armature = file.document->objects->armature;
    assert_true(armature->map_is_given);
    for (int i = 0; i < PT_COUNT_OF(NODES); i++) {
        assert_int_equal(pt_armature_find_role(armature, pt_role_named(NODES[i].role)), i);
    }
    assert_int_equal(file.warnings.size, 0);
    pt_buffer_release(&body);
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_nodes_between_and_below_are_joints_and_wrappers_above_are_not),
        cmocka_unit_test(a_clip_that_moves_one_arm_keeps_its_whole_skeleton),
        cmocka_unit_test(cameras_and_lights_are_not_joints_even_when_animated),
        cmocka_unit_test(rigid_parts_are_joints_and_the_nodes_that_only_hold_their_meshes_are_not),
        cmocka_unit_test(the_pivot_nodes_that_assimp_adds_are_not_joints),
        cmocka_unit_test(a_skin_alone_says_what_the_joints_are),
        cmocka_unit_test(the_face_of_a_vrm_animation_has_no_joints),
        cmocka_unit_test(a_vrm_animation_brings_its_table_of_bones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
