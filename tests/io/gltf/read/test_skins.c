/* Nodes, skins and morph targets. Wanted values are worked out by hand from the glTF 2.0 specification. */
#include "support/test.h"

#include <string.h>

#include "io/gltf/write/glb_write.h"
#include "support/gltf_file.h"

#define SKINNED_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]"
#define LIT_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}]"
#define QUARTER_ABOUT_Z "'rotation':[0,0,0.70710678,0.70710678]"
#define MOVE_MATRIX(x, y, z) 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1
#define assert_at(file, surface, vertex, ...) \
    assert_vec3_near(gltf_position(file, surface, vertex), 1e-4, (pt_vec3){__VA_ARGS__})

/* Vertex 0 follows joint 0, vertex 1 joint 1, and vertex 2 both, one to three. */
static gltf_file skinned_triangle(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0));
    gltf_add_floats(&file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 0.25F, 0.75F, 0, 0);
    return file;
}

static gltf_file lit_triangle(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 3, 0.6F, 0.8F, 0, 0, 0, 1, 1, 0, 0);
    return file;
}

TEST(a_skinned_node_and_its_ancestors_do_not_move_the_mesh_but_the_joints_ancestors_do)
{
    gltf_file file = skinned_triangle();
    gltf_load(&file,
              SKINNED_MESH ",'skins':[{'joints':[4,3],'skeleton':0}],'nodes':["
                           "{'children':[1],'scale':[9,9,9]},{'mesh':0,'skin':0,'translation':[70,0,0]},"
                           "{'children':[3,4],'translation':[0,0,10]},"
                           "{'translation':[0,4,0]},{'translation':[8,0,0]}]");
    assert_at(&file, 0, 0, 9, 0, 10);
    assert_at(&file, 0, 1, 0, 5, 10);
    assert_at(&file, 0, 2, 2, 3, 11);
    gltf_release(&file);
}

TEST(inverse_binds_belong_to_the_skin_and_act_before_the_joint)
{
    gltf_file file = skinned_triangle();
    gltf_add_floats(&file, 16, MOVE_MATRIX(2, 0, 0), MOVE_MATRIX(0, -1, 0));
    gltf_load(&file, SKINNED_MESH ",'skins':[{'joints':[0,1],'inverseBindMatrices':3},{'joints':[0,1]}],"
                                  "'nodes':[{" QUARTER_ABOUT_Z "},{'translation':[0,0,5]},"
                                  "{'mesh':0,'skin':0},{'mesh':0,'skin':1}]");
    assert_at(&file, 0, 0, 0, 3, 0);
    assert_at(&file, 0, 1, 0, 0, 5);
    assert_at(&file, 1, 0, 0, 1, 0);
    assert_at(&file, 1, 1, 0, 1, 5);
    gltf_release(&file);
}

TEST(an_animated_node_between_joints_applies_and_a_rigid_mesh_hangs_from_a_joint)
{
    gltf_file file = skinned_triangle();
    gltf_add_floats(&file, 1, 0, 2);
    gltf_add_floats(&file, 3, 0, 0, 0, 6, 0, 0);
    gltf_load(&file, "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]},"
                     "{'primitives':[{'attributes':{'POSITION':0}}]}],'skins':[{'joints':[1,3]}],"
                     "'nodes':[{'mesh':0,'skin':0},{'children':[2]," QUARTER_ABOUT_Z "},{'children':[3]},"
                     "{'children':[4]},{'mesh':1,'translation':[0,0,7]}],"
                     "'animations':[{'samplers':[{'input':3,'output':4}],"
                     "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]");
    gltf_pose(&file, 0, 1);
    assert_at(&file, 0, 0, 0, 1, 0);
    assert_at(&file, 0, 1, -1, 3, 0);
    assert_at(&file, 1, 0, 0, 4, 7);
    gltf_release(&file);
}

TEST(each_set_adds_four_influences_whatever_its_number_type)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0));
    gltf_add(&file, GLTF_U8, 4, true, GLTF_ARRAY(uint8_t, 51, 17, 17, 17, 255, 0, 0, 0, 255, 0, 0, 0));
    gltf_add(&file, GLTF_U16, 4, false, GLTF_ARRAY(uint16_t, 4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    gltf_add(&file, GLTF_U16, 4, true, GLTF_ARRAY(uint16_t, 13107, 26214, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    gltf_load(&file, "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,"
                     "'JOINTS_1':3,'WEIGHTS_1':4}}]}],'skins':[{'joints':[0,1,2,3,4,5]}],'nodes':["
                     "{'translation':[5,0,0]},{'translation':[15,0,0]},{'translation':[0,30,0]},"
                     "{'translation':[0,0,45]},{'translation':[0,50,0]},{'translation':[0,0,50]},"
                     "{'mesh':0,'skin':0}]");
    assert_at(&file, 0, 0, 1 + 1 + 1, 2 + 10, 3 + 20);
    assert_at(&file, 0, 1, 5, 1, 0);
    gltf_release(&file);
}

TEST(weights_that_sum_to_zero_or_to_more_than_one_are_repaired)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 1, 0, 0, 0, 0, 1, 0, 0, 1, 200, 1, 0));
    gltf_add_floats(&file, 4, 0, 0, 0, 0, 3, 1, 0, 0, 0.5F, 0, 0.5F, -1);
    gltf_load(&file, SKINNED_MESH ",'skins':[{'joints':[0,1]}],"
                                  "'nodes':[{},{'translation':[8,0,0]},{'mesh':0,'skin':0}]");
    assert_at(&file, 0, 0, 9, 0, 0);
    assert_at(&file, 0, 1, 2, 1, 0);
    assert_at(&file, 0, 2, 8, 0, 1);
    gltf_release(&file);
}

/* Vertex 0 is on the joint below a plain node, 1 has five weights, and 2 has weights that sum to a half. */
TEST(what_other_readers_get_wrong_stays_in_place)
{
    gltf_file file = {0};
    gltf_add_floats(&file, 3, 0, 2, 0, 1, 0, 0, 0, 0, 4);
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 1, 0, 0, 0, 0, 1, 2, 3, 0, 2, 0, 0));
    gltf_add_floats(&file, 4, 1, 0, 0, 0, 0.2F, 0.2F, 0.2F, 0.2F, 0.25F, 0.25F, 0, 0);
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0));
    gltf_add_floats(&file, 4, 0, 0, 0, 0, 0.2F, 0, 0, 0, 0, 0, 0, 0);
    gltf_add_floats(&file, 16, MOVE_MATRIX(0, 0, 0), MOVE_MATRIX(0, -1, 0), MOVE_MATRIX(0, 0, 0),
                    MOVE_MATRIX(0, 0, 0), MOVE_MATRIX(0, 0, 0));
    gltf_load(&file,
              "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,"
              "'JOINTS_1':3,'WEIGHTS_1':4}}]}],'skins':[{'joints':[0,2,3,4,5],'inverseBindMatrices':5}],"
              "'nodes':[{'children':[1]},{'children':[2],'translation':[0,1,0]},{},{},{},"
              "{'translation':[1,0,0]},{'mesh':0,'skin':0}]");
    assert_at(&file, 0, 0, 0, 2, 0);
    assert_at(&file, 0, 1, 1.2F, 0, 0);
    assert_at(&file, 0, 2, 0, 0, 4);
    gltf_release(&file);
}

TEST(a_matrix_is_read_by_columns_and_equals_its_scale_rotation_and_translation)
{
    gltf_file file = lit_triangle();
    gltf_load(&file, GLTF_MESH ",'nodes':[{'mesh':0,'matrix':[0,2,0,0, -3,0,0,0, 0,0,4,0, 10,20,30,1]},"
                               "{'mesh':0,'translation':[10,20,30],'scale':[2,3,4]," QUARTER_ABOUT_Z "}]");
    for (int surface = 0; surface < 2; surface++) {
        assert_at(&file, surface, 0, 10, 22, 30);
        assert_at(&file, surface, 1, 7, 20, 30);
        assert_at(&file, surface, 2, 10, 20, 34);
    }
    gltf_release(&file);
}

TEST(uneven_scale_above_a_rotated_child_shears_and_normals_follow_the_inverse_transpose)
{
    gltf_file file = lit_triangle();
    gltf_load(&file, LIT_MESH ",'nodes':[{'children':[1],'scale':[2,1,1]},"
                              "{'mesh':0,'rotation':[0,0,0.38268343,0.92387953]}]");
    assert_at(&file, 0, 0, M_SQRT2, M_SQRT1_2, 0);
    assert_at(&file, 0, 1, -M_SQRT2, M_SQRT1_2, 0);
    assert_vec3_near(gltf_normal(&file, 0, 2), 1e-6, (pt_vec3){1 / sqrt(5), 2 / sqrt(5), 0});
    gltf_release(&file);
}

TEST(a_mirror_reverses_the_winding_and_two_mirrors_restore_it)
{
    gltf_file file = lit_triangle();
    gltf_load(&file, LIT_MESH ",'nodes':[{'mesh':0,'children':[1],'scale':[1,-1,1]},"
                              "{'mesh':0,'matrix':[1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1]}]");
    assert_true(file.posed.surfaces[0].mirrored);
    assert_vec3_near(gltf_normal(&file, 0, 0), 1e-6, (pt_vec3){0.6F, -0.8F, 0});
    assert_false(file.posed.surfaces[1].mirrored);
    assert_at(&file, 1, 2, 0, 0, -1);
    assert_vec3_near(gltf_normal(&file, 1, 1), 1e-6, (pt_vec3){0, 0, -1});
    gltf_release(&file);
}

TEST(zero_scale_collapses_a_mesh_without_nan)
{
    gltf_file file = lit_triangle();
    gltf_load(&file,
              LIT_MESH ",'skins':[{'joints':[0,1]}],'nodes':["
                       "{'mesh':0,'children':[1],'scale':[0,0,0],'translation':[1,2,3]},"
                       "{'translation':[0,1,0]},{'mesh':0,'matrix':[0,1,0,0, 0,0,0,0, 0,0,1,0, 0,0,0,1]}]");
    assert_at(&file, 0, 0, 1, 2, 3);
    assert_vec3_near(gltf_normal(&file, 0, 0), 0, (pt_vec3){0, 0, 0});
    assert_at(&file, 1, 0, 0, 1, 0);
    assert_at(&file, 1, 1, 0, 0, 0);
    const pt_bone *bones = file.document->objects[0].armature->bones;
    for (int bone = 0; bone < 2; bone++) {
        assert_true(pt_vec3_is_finite(bones[bone].tail) && isfinite(bones[bone].roll));
    }
    gltf_release(&file);
}

TEST(a_normal_that_overflows_becomes_zero)
{
    gltf_file file = lit_triangle();
    gltf_load(&file, LIT_MESH ",'nodes':[{'mesh':0,'scale':[1e25,1e25,1e25]}]");
    assert_vec3_near(gltf_normal(&file, 0, 0), 0, (pt_vec3){0, 0, 0});
    gltf_release(&file);
}

TEST(morphs_apply_before_skinning)
{
    gltf_file file = skinned_triangle();
    gltf_add_floats(&file, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0);
    gltf_load(&file, "'meshes':[{'weights':[0.5],'primitives':[{'targets':[{'POSITION':3}],"
                     "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],'skins':[{'joints':[0,1]}],"
                     "'nodes':[{" QUARTER_ABOUT_Z "},{},{'mesh':0,'skin':0}]");
    assert_at(&file, 0, 0, 0, 3, 0);
    gltf_release(&file);
}

TEST(morph_weights_come_from_the_node_else_the_mesh_else_are_zero)
{
    gltf_file file = lit_triangle();
    gltf_load(&file, "'meshes':[{'weights':[2,0],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},"
                     "'targets':[{'POSITION':0},{'NORMAL':0}]}]},"
                     "{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}]}],"
                     "'nodes':[{'mesh':0,'weights':[5,-0.6]},{'mesh':0},{'mesh':1}]");
    assert_at(&file, 0, 0, 6, 0, 0);
    assert_vec3_near(gltf_normal(&file, 0, 0), 1e-6, (pt_vec3){0, 1, 0});
    assert_at(&file, 1, 0, 3, 0, 0);
    assert_at(&file, 2, 0, 1, 0, 0);
    gltf_release(&file);
}

TEST(only_the_default_scene_is_shown)
{
    gltf_file file = lit_triangle();
    gltf_load(&file, GLTF_MESH ",'scene':1,'scenes':[{'nodes':[0]},{'nodes':[2]}],"
                               "'nodes':[{'mesh':0},{'mesh':0},{'children':[1],'translation':[4,0,0]}]");
    assert_int_equal(file.posed.surface_count, 1);
    assert_at(&file, 0, 0, 5, 0, 0);
    gltf_release(&file);
}

TEST(nodes_with_one_name_or_none_stay_apart)
{
    gltf_file file = skinned_triangle();
    gltf_add_floats(&file, 1, 0);
    gltf_add_floats(&file, 3, 0, 0, 9);
    gltf_load(&file,
              SKINNED_MESH ",'skins':[{'joints':[1,2]}],'nodes':[{'name':'a','mesh':0,'skin':0},"
                           "{'name':'a','translation':[2,0,0]},{'name':'a'},{'mesh':0,'scale':[3,3,3]}],"
                           "'animations':[{'samplers':[{'input':3,'output':4}],"
                           "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]");
    gltf_pose(&file, 0, 0);
    assert_at(&file, 0, 0, 3, 0, 0);
    assert_at(&file, 0, 1, 0, 1, 9);
    assert_at(&file, 1, 2, 0, 0, 3);
    gltf_release(&file);
}

/* Whether the triangle's front is the side away from the origin. */
static bool faces_outward(const gltf_file *file)
{
    const pt_skinned_surface *posed = file->posed.surfaces;
    const int *corners = posed->surface->indices;
    const pt_vec3 first = gltf_position(file, 0, corners[0]);
    const pt_vec3 normal = pt_vec3_cross(pt_vec3_sub(gltf_position(file, 0, corners[1]), first),
                                         pt_vec3_sub(gltf_position(file, 0, corners[2]), first));
    return (pt_vec3_dot(normal, first) > 0) != posed->mirrored;
}

#define MIRRORED_ARMATURE(attributes, indices)                                                               \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2" attributes "}" indices \
    "}]}],"                                                                                                  \
    "'skins':[{'joints':[1,2],'inverseBindMatrices':3}],'nodes':[{'scale':[-1,1,1],'children':[1,2,3]},{},{" \
    "},{'mesh':0,'skin':0}]"
#define MIRROR_MATRIX -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1

/* As Blender writes it: the inverse binds undo the joints' mirror, and front faces wind clockwise. */
TEST(the_node_of_a_skinned_mesh_gives_its_winding_unless_its_normals_disagree)
{
    static const char *const bodies[] = {MIRRORED_ARMATURE("", ",'indices':4"),
                                         MIRRORED_ARMATURE(",'NORMAL':0", ",'indices':4"),
                                         MIRRORED_ARMATURE(",'NORMAL':0", "")};
    gltf_file file = skinned_triangle();
    gltf_add_floats(&file, 16, MIRROR_MATRIX, MIRROR_MATRIX);
    gltf_add(&file, GLTF_U8, 1, false, GLTF_ARRAY(uint8_t, 0, 2, 1));
    for (int i = 0; i < PT_COUNT_OF(bodies); i++) {
        gltf_load(&file, bodies[i]);
        assert_true(faces_outward(&file));
        pt_error error;
        pt_buffer exported = {0};
        assert_ok(
            pt_glb_write(file.document, &(pt_export_request){.path = "a.glb", .time = 0}, &exported, &error));
        assert_non_null(memmem(exported.bytes, exported.size, GLTF_ARRAY(uint16_t, 0, 2, 1)));
        assert_int_equal(gltf_read(&file, exported.bytes, exported.size), PT_OK);
        gltf_pose(&file, PT_NO_ACTION, 0);
        assert_true(faces_outward(&file));
        pt_buffer_release(&exported);
    }
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skinned_node_and_its_ancestors_do_not_move_the_mesh_but_the_joints_ancestors_do),
        cmocka_unit_test(inverse_binds_belong_to_the_skin_and_act_before_the_joint),
        cmocka_unit_test(an_animated_node_between_joints_applies_and_a_rigid_mesh_hangs_from_a_joint),
        cmocka_unit_test(each_set_adds_four_influences_whatever_its_number_type),
        cmocka_unit_test(weights_that_sum_to_zero_or_to_more_than_one_are_repaired),
        cmocka_unit_test(what_other_readers_get_wrong_stays_in_place),
        cmocka_unit_test(a_matrix_is_read_by_columns_and_equals_its_scale_rotation_and_translation),
        cmocka_unit_test(uneven_scale_above_a_rotated_child_shears_and_normals_follow_the_inverse_transpose),
        cmocka_unit_test(a_mirror_reverses_the_winding_and_two_mirrors_restore_it),
        cmocka_unit_test(zero_scale_collapses_a_mesh_without_nan),
        cmocka_unit_test(a_normal_that_overflows_becomes_zero),
        cmocka_unit_test(morphs_apply_before_skinning),
        cmocka_unit_test(morph_weights_come_from_the_node_else_the_mesh_else_are_zero),
        cmocka_unit_test(only_the_default_scene_is_shown),
        cmocka_unit_test(nodes_with_one_name_or_none_stay_apart),
        cmocka_unit_test(the_node_of_a_skinned_mesh_gives_its_winding_unless_its_normals_disagree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
