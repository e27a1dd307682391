#include "support/test.h"

#include "support/gltf_file.h"

/* The triangle's node, at (0, 0, 5), has one channel with times in accessor 1 and values in accessor 2. */
#define ANIMATED(path, interpolation)                                                                   \
    "'nodes':[{'mesh':0,'translation':[0,0,5]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}," \
    "'targets':[{'POSITION':0},{'POSITION':0}]}]}],'animations':[{'samplers':[{'input':1,'output':2,"   \
    "'interpolation':'" interpolation "'}],'channels':[{'sampler':0,'target':{'node':0,'path':'" path   \
    "'}}]}]"

static gltf_file keyed_at_1_and_3(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 1, 3);
    return file;
}

/* Where the vertex (1, 0, 0) is. */
static pt_vec3 tip_at(gltf_file *file, float time)
{
    gltf_pose(file, 0, time);
    return gltf_position(file, 0, 0);
}

TEST(linear_keys_blend_and_clamp_and_leave_other_properties_alone)
{
    gltf_file file = keyed_at_1_and_3();
    gltf_add_floats(&file, 3, 2, 1, 1, 10, 1, 1);
    gltf_load(&file, ANIMATED("scale", "LINEAR"));
    assert_vec3_near(gltf_position(&file, 0, 0), 0, (pt_vec3){1, 0, 5});
    assert_vec3_near(tip_at(&file, 0), 0, (pt_vec3){2, 0, 5});
    assert_vec3_near(tip_at(&file, 1.5F), 0, (pt_vec3){4, 0, 5});
    assert_vec3_near(tip_at(&file, 99), 0, (pt_vec3){10, 0, 5});
    assert_near(pt_document_end(file.document), 3, 0);
    gltf_release(&file);
}

TEST(step_holds_the_earlier_key)
{
    gltf_file file = keyed_at_1_and_3();
    gltf_add_floats(&file, 3, 2, 0, 0, 10, 0, 0);
    gltf_load(&file, ANIMATED("translation", "STEP"));
    assert_vec3_near(tip_at(&file, 2.999F), 0, (pt_vec3){3, 0, 0});
    assert_vec3_near(tip_at(&file, 3), 0, (pt_vec3){11, 0, 0});
    gltf_release(&file);
}

TEST(a_rotation_goes_the_short_way_at_constant_speed_also_from_integers)
{
    /* From no rotation to 120 degrees about Z, stored on the far side of the sphere. */
    gltf_file file = keyed_at_1_and_3();
    gltf_add(&file, GLTF_I16, 4, true, GLTF_ARRAY(int16_t, 0, 0, 0, 32767, 0, 0, -28377, -16384));
    gltf_load(&file, ANIMATED("rotation", "LINEAR"));
    assert_vec3_near(tip_at(&file, 1.5F), 1e-4, (pt_vec3){sqrt(3) / 2, 0.5F, 5});
    assert_vec3_near(tip_at(&file, 2.5F), 1e-4, (pt_vec3){0, 1, 5});
    gltf_release(&file);
}

TEST(a_cubic_spline_scales_its_slopes_by_the_span)
{
    /* x = t^3 has values 1 and 27 and slopes 3 and 27 at the keys. The outer slopes play no part. */
    gltf_file file = keyed_at_1_and_3();
    gltf_add_floats(&file, 3, 50, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 60, 0, 0);
    gltf_load(&file, ANIMATED("translation", "CUBICSPLINE"));
    for (int step = 0; step <= 16; step++) {
        const double t = fmin(fmax(step / 4.0, 1), 3);
        assert_near(tip_at(&file, step / 4.0F).x, 1 + t * t * t, 1e-5);
    }
    gltf_release(&file);
}

TEST(a_cubic_rotation_is_normalised_and_gets_no_sign_fix)
{
    /* Halfway between (0, 0, 0, 1) and (0, 0, 0.8, -0.6) is (0, 0, 2, 1) / sqrt(5). */
    gltf_file file = keyed_at_1_and_3();
    gltf_add_floats(&file, 4, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.8F, -0.6F, 0, 0, 0, 0);
    gltf_load(&file, ANIMATED("rotation", "CUBICSPLINE"));
    assert_vec3_near(tip_at(&file, 2), 1e-6, (pt_vec3){-0.6F, 0.8F, 5});
    gltf_release(&file);
}

TEST(morph_keys_hold_a_weight_for_each_target)
{
    gltf_file file = keyed_at_1_and_3();
    gltf_add(&file, GLTF_U8, 1, true, GLTF_ARRAY(uint8_t, 0, 51, 255, 153));
    gltf_load(&file, ANIMATED("weights", "LINEAR"));
    assert_near(tip_at(&file, 1).x, 1 + 0.2, 1e-6);
    assert_near(tip_at(&file, 2).x, 1 + 0.5 + 0.4, 1e-6);
    gltf_release(&file);
}

TEST(cubic_morph_keys_group_slopes_and_values)
{
    gltf_file file = keyed_at_1_and_3();
    gltf_add_floats(&file, 1, 9, 9, 0, 1, 4, 0, 0, 8, 2, 1, 9, 9);
    gltf_load(&file, ANIMATED("weights", "CUBICSPLINE"));
    assert_near(tip_at(&file, 2).x, 1 + (1 + 4 / 4.0) + (1 - 8 / 4.0), 1e-6);
    gltf_release(&file);
}

TEST(samplers_have_their_own_times_and_a_channel_without_a_node_is_skipped)
{
    gltf_file file = keyed_at_1_and_3();
    gltf_add_floats(&file, 3, 0, 0, 0, 8, 0, 0);
    gltf_add_floats(&file, 1, 0, 8);
    gltf_load(&file,
              GLTF_MESH "," GLTF_NODE ",'animations':[{'samplers':[{'input':1,'output':2},"
                        "{'input':3,'output':2}],'channels':[{'sampler':0,'target':{'path':'rotation'}},"
                        "{'sampler':0,'target':{'node':0,'path':'translation'}},"
                        "{'sampler':1,'target':{'node':0,'path':'scale'}}]}]");
    assert_int_equal(pt_count(file.document->actions[0].curves), 2);
    assert_near(tip_at(&file, 2).x, 4 + 2, 1e-6);
    assert_near(pt_document_end(file.document), 8, 0);
    gltf_release(&file);
}

TEST(actions_that_share_a_name_get_numbers_that_the_file_does_not_use)
{
    static const char *const wanted[] = {"walk", "run", "walk.002", "walk.001", "walk.003", "run.001"};
    gltf_file file = keyed_at_1_and_3();
    gltf_load(&file, "'nodes':[{}],'animations':[{'name':'walk'},{'name':'run'},{'name':'walk'},"
                     "{'name':'walk.001'},{'name':'walk'},{'name':'run'}]");
    for (int i = 0; i < PT_COUNT_OF(wanted); i++) {
        assert_string_equal(file.document->actions[i].name, wanted[i]);
    }
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_keys_blend_and_clamp_and_leave_other_properties_alone),
        cmocka_unit_test(step_holds_the_earlier_key),
        cmocka_unit_test(a_rotation_goes_the_short_way_at_constant_speed_also_from_integers),
        cmocka_unit_test(a_cubic_spline_scales_its_slopes_by_the_span),
        cmocka_unit_test(a_cubic_rotation_is_normalised_and_gets_no_sign_fix),
        cmocka_unit_test(morph_keys_hold_a_weight_for_each_target),
        cmocka_unit_test(cubic_morph_keys_group_slopes_and_values),
        cmocka_unit_test(samplers_have_their_own_times_and_a_channel_without_a_node_is_skipped),
        cmocka_unit_test(actions_that_share_a_name_get_numbers_that_the_file_does_not_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
