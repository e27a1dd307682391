/* Extensions that place, hide and animate meshes, and those that are passed over. Wanted values are worked
 * out from their specifications. */
#include "support/test.h"

#include "support/gltf_file.h"

#define INSTANCES(attributes) "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"
#define VISIBLE(flag) "'extensions':{'KHR_node_visibility':{'visible':" #flag "}}"
#define POINTER(sampler, pointer) \
    "{'sampler':" #sampler        \
    ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" pointer "'}}}}"
#define SHOWS(sampler, node) POINTER(sampler, "/nodes/" #node "/extensions/KHR_node_visibility/visible")
#define CLIP(samplers, channels) ",'animations':[{'samplers':[" samplers "],'channels':[" channels "]}]"

/* Each target moves a vertex by as much as it is from the origin. */
#define MORPHED_MESH                                                                                         \
    "'meshes':[{'weights':[0,0,0.25],'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{" \
    "'POSITION':0},{'POSITION':0}]}]}]"

/* Accessor 1 has the times 1 and 3. */
static gltf_file triangle(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 1, 3);
    return file;
}

static pt_vec3 tip_at(gltf_file *file, int surface, float time)
{
    gltf_pose(file, 0, time);
    return gltf_position(file, surface, 0);
}

static bool is_shown_at(gltf_file *file, int surface, float time)
{
    const pt_vec3 tip = tip_at(file, surface, time);
    return !pt_vec3_equal(tip, gltf_position(file, surface, 1));
}

TEST(instances_are_placed_inside_their_node_and_leave_its_children_alone)
{
    gltf_file file = triangle();
    gltf_add_floats(&file, 3, 0, 0, 0, 10, 0, 0);
    gltf_add(&file, GLTF_I16, 4, true, GLTF_ARRAY(int16_t, 0, 0, 0, 32767, 0, 0, 23170, 23170));
    gltf_add_floats(&file, 3, 1, 1, 1, 3, 1, 1);
    gltf_load(&file, GLTF_MESH ",'nodes':[{'mesh':0,'scale':[2,2,2],'children':[1]," INSTANCES(
                         "'TRANSLATION':2,'ROTATION':3,'SCALE':4,'_ID':1") "},{'mesh':0}]");
    assert_int_equal(file.posed.surface_count, 3);
    assert_vec3_near(gltf_position(&file, 0, 0), 1e-5, (pt_vec3){2, 0, 0});
    assert_vec3_near(gltf_position(&file, 1, 0), 1e-4, (pt_vec3){20, 6, 0});
    assert_vec3_near(gltf_position(&file, 2, 0), 1e-5, (pt_vec3){2, 0, 0});
    assert_contains(
        gltf_refusal(&file, GLTF_MESH ",'nodes':[{'mesh':0," INSTANCES("'TRANSLATION':0,'SCALE':4") "}]"),
        "attributes.SCALE: has 2 elements, but there are 3 instances");
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':900000");
    assert_contains(gltf_refusal(&file, GLTF_MESH ",'nodes':[{'mesh':0," INSTANCES("'TRANSLATION':5") "}]"),
                    "far more data than a file of");
    gltf_release(&file);
}

TEST(instances_follow_their_nodes_keys_and_are_not_joints)
{
    gltf_file file = triangle();
    gltf_add_floats(&file, 3, 0, 0, 0, 0, 8, 0);
    gltf_add_floats(&file, 1, 0, 0, 0, 2, 0, 0);
    gltf_load(&file, MORPHED_MESH ",'nodes':[{'mesh':0," INSTANCES("'TRANSLATION':2") "}]" CLIP(
                         "{'input':1,'output':2},{'input':1,'output':3}",
                         POINTER(0, "/nodes/0/translation") "," POINTER(1, "/nodes/0/weights")));
    assert_vec3_near(tip_at(&file, 0, 2), 1e-6, (pt_vec3){2, 4, 0});
    assert_vec3_near(tip_at(&file, 1, 2), 1e-6, (pt_vec3){2, 12, 0});
    assert_int_equal(pt_armature_joint_count(file.document->objects->armature), 1);
    gltf_release(&file);
}

TEST(a_hidden_node_hides_all_below_it)
{
    gltf_file file = triangle();
    gltf_load(&file, GLTF_MESH ",'nodes':[{'mesh':0,'children':[1]," VISIBLE(false) "},{'mesh':0," VISIBLE(
                         true) "},"
                               "{'mesh':0,'translation':[0,5,0],'extensions':{'KHR_node_visibility':{}}}]");
    assert_int_equal(file.posed.surface_count, 1);
    assert_vec3_near(gltf_position(&file, 0, 0), 0, (pt_vec3){1, 5, 0});
    gltf_release(&file);
}

TEST(keyed_visibility_shows_a_rigid_or_skinned_mesh_only_while_all_above_it_show)
{
    gltf_file file = triangle();
    gltf_add(&file, GLTF_U8, 1, false, GLTF_ARRAY(uint8_t, 0, 7));
    gltf_add_floats(&file, 1, 0, 4);
    gltf_add(&file, GLTF_U8, 1, false, GLTF_ARRAY(uint8_t, 1, 0));
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, [11] = 0));
    gltf_add_floats(&file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    gltf_load(&file,
              "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':6}}]}],'skins':["
              "{'joints':[2]}],"
              "'nodes':[{'mesh':0,'children':[1,2]," VISIBLE(false) "},{'mesh':0,'skin':0," VISIBLE(
                  true) "},{'translation':[0,5,0]}]" CLIP("{'input':1,'output':2,'interpolation':'STEP'},{'"
                                                          "input':3,'output':4,'interpolation':'STEP'}",
                                                          SHOWS(0, 0) "," SHOWS(1, 1)));
    assert_vec3_near(gltf_position(&file, 0, 0), 0, gltf_position(&file, 0, 1));
    assert_false(is_shown_at(&file, 0, 2.9F) || is_shown_at(&file, 1, 2.9F));
    assert_vec3_near(file.posed.skeletons->world[2].origin, 0, (pt_vec3){0, 5, 0});
    assert_vec3_near(tip_at(&file, 0, 3.5F), 0, (pt_vec3){1, 0, 0});
    assert_vec3_near(tip_at(&file, 1, 3.5F), 0, (pt_vec3){1, 5, 0});
    assert_true(is_shown_at(&file, 0, 4) && !is_shown_at(&file, 1, 4));
    gltf_release(&file);
}

TEST(pointers_drive_a_nodes_rotation_and_scale)
{
    gltf_file file = triangle();
    gltf_add_floats(&file, 4, 0, 0, 0, 1, 0, 0, 1, 0);
    gltf_add_floats(&file, 3, 1, 1, 1, 5, 1, 1);
    gltf_load(&file,
              GLTF_MESH "," GLTF_NODE CLIP("{'input':1,'output':2},{'input':1,'output':3}",
                                           POINTER(0, "/nodes/0/rotation") "," POINTER(1, "/nodes/0/scale")));
    assert_vec3_near(tip_at(&file, 0, 2), 1e-6, (pt_vec3){0, 3, 0});
    assert_contains(gltf_refusal(&file, GLTF_MESH "," GLTF_NODE CLIP("{'input':1,'output':2}",
                                                                     POINTER(0, "/nodes/1/rotation"))),
                    "there is no nodes[1]");
    gltf_release(&file);
}

#define TWO_WEIGHTS(first, second)                                                                  \
    MORPHED_MESH                                                                                    \
    "," GLTF_NODE CLIP("{'input':1," first "},{'input':3,'output':4,'interpolation':'" second "'}", \
                       POINTER(0, "/nodes/0/weights/0") "," POINTER(1, "/nodes/0/weights/1"))

/* The first weight is t or t^3 from 1 s to 3 s. The second goes from 10 at 0.5 s to 20 at 2.5 s. */
TEST(single_weights_keep_their_own_times_and_interpolation)
{
    static const char *const bodies[] = {TWO_WEIGHTS("'output':1", "LINEAR"),
                                         TWO_WEIGHTS("'output':1", "STEP"),
                                         TWO_WEIGHTS("'output':2,'interpolation':'CUBICSPLINE'", "LINEAR"),
                                         TWO_WEIGHTS("'output':2,'interpolation':'CUBICSPLINE'", "STEP")};
    gltf_file file = triangle();
    gltf_add_floats(&file, 1, 50, 1, 3, 27, 27, 60);
    gltf_add_floats(&file, 1, 0.5F, 2.5F);
    gltf_add_floats(&file, 1, 10, 20);
    for (int i = 0; i < PT_COUNT_OF(bodies); i++) {
        gltf_load(&file, bodies[i]);
        for (int step = 0; step <= 32; step++) {
            const double time = step / 8.0;
            const double first = pow(fmin(fmax(time, 1), 3), i < 2 ? 1 : 3);
            const double share = fmin(fmax((time - 0.5) / 2, 0), 1);
            const double second = 10 + 10 * (i % 2 ? floor(share) : share);
            assert_near(tip_at(&file, 0, (float)time).x, 1 + first + second + 0.25, 1e-4);
        }
    }
    assert_contains(gltf_refusal(&file, MORPHED_MESH "," GLTF_NODE CLIP("{'input':1,'output':1}",
                                                                        POINTER(0, "/nodes/0/weights/3"))),
                    "channels[0]: it drives morph target 3 of only 3");
    gltf_release(&file);
}

TEST(other_pointers_get_one_warning)
{
    gltf_file file = triangle();
    gltf_load(&file, GLTF_MESH
              "," GLTF_NODE CLIP("{'input':1,'output':1}",
                                 POINTER(0, "/materials/0/alphaCutoff") "," POINTER(0, "/nodes/0/extras/a")));
    assert_string_equal(pt_buffer_text(&file.warnings),
                        "tiny.glb: KHR_animation_pointer: only nodes and morph weights are animated, not "
                        "/materials/0/alphaCutoff and the like\n");
    gltf_release(&file);
}

TEST(an_extension_of_the_look_never_blocks_and_each_unread_one_is_named_once)
{
    gltf_file file = triangle();
    gltf_load(
        &file, GLTF_NODE
        ",'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'normalTexture':{'index':0}}],"
        "'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}],'images':[{'uri':'a.ktx2'}],"
        "'extensionsRequired':['KHR_texture_basisu','ACME_materials_fur','KHR_materials_unlit'],"
        "'extensionsUsed':['KHR_texture_basisu','ACME_hats','KHR_materials_unlit']");
    assert_string_equal(pt_buffer_text(&file.warnings),
                        "tiny.glb: going on without ACME_hats, ACME_materials_fur, KHR_texture_basisu, which "
                        "posetty does not read but keeps for exports\n");
    assert_int_equal(file.posed.surface_count, 1);
    assert_contains(gltf_refusal(&file, GLTF_MESH
                                 "," GLTF_NODE ",'extensionsRequired':['KHR_materials_sheen','ACME_hats']"),
                    "tiny.glb: it needs the extension ACME_hats");
    assert_int_equal(file.warnings.size, 0);
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_placed_inside_their_node_and_leave_its_children_alone),
        cmocka_unit_test(instances_follow_their_nodes_keys_and_are_not_joints),
        cmocka_unit_test(a_hidden_node_hides_all_below_it),
        cmocka_unit_test(keyed_visibility_shows_a_rigid_or_skinned_mesh_only_while_all_above_it_show),
        cmocka_unit_test(pointers_drive_a_nodes_rotation_and_scale),
        cmocka_unit_test(single_weights_keep_their_own_times_and_interpolation),
        cmocka_unit_test(other_pointers_get_one_warning),
        cmocka_unit_test(an_extension_of_the_look_never_blocks_and_each_unread_one_is_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
