/* FBX nodes: the transform chain, inherit types, axes, names, and which are joints. */
#include <stdio.h>
#include <string.h>

#include "support/fbx_fixture.h"

static const pt_bone *bone_named(const fbx_fixture *made, const char *name)
{
    const int bone = pt_armature_find(fbx_object(made)->armature, name);
    return bone == PT_NO_BONE ? NULL : &fbx_object(made)->armature->bones[bone];
}

static pt_vec3 turned(pt_vec3 point, int axis, double degrees)
{
    const float old[3] = {point.x, point.y, point.z};
    float new[3] = {point.x, point.y, point.z};
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    new[u] = (float)(old[u] * cos(pt_radians(degrees)) - old[v] * sin(pt_radians(degrees)));
    new[v] = (float)(old[u] * sin(pt_radians(degrees)) + old[v] * cos(pt_radians(degrees)));
    return (pt_vec3){new[0], new[1], new[2]};
}

static pt_vec3 turned_in_order(pt_vec3 point, const char *order, pt_vec3 degrees)
{
    const float angles[3] = {degrees.x, degrees.y, degrees.z};
    for (; *order; order++) {
        point = turned(point, *order - 'X', angles[*order - 'X']);
    }
    return point;
}

enum { T, R, S, R_OFFSET, R_PIVOT, PRE, POST, S_OFFSET, S_PIVOT, TERM_COUNT };

/* One step at a time, from the right of T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1. */
static pt_vec3 through_chain(pt_vec3 point, const pt_vec3 *term, const char *order)
{
    point = pt_vec3_add(pt_vec3_mul(pt_vec3_sub(point, term[S_PIVOT]), term[S]), term[S_PIVOT]);
    point = pt_vec3_sub(pt_vec3_add(point, term[S_OFFSET]), term[R_PIVOT]);
    point = turned_in_order(point, "ZYX", pt_vec3_scale(term[POST], -1));
    point = turned_in_order(turned_in_order(point, order, term[R]), "XYZ", term[PRE]);
    return pt_vec3_add(pt_vec3_add(point, term[R_PIVOT]), pt_vec3_add(term[R_OFFSET], term[T]));
}

PROPERTY_TEST(every_term_of_the_chain_acts_once_in_every_rotation_order_keyed_or_not)
{
    static const char *const ORDERS[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    static const char *const NAMES[TERM_COUNT] = {"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                                  "RotationOffset",  "RotationPivot", "PreRotation",
                                                  "PostRotation",    "ScalingOffset", "ScalingPivot"};
    rng rolls = {7};
    for (int round = 0; round < 12; round++) {
        pt_vec3 term[TERM_COUNT];
        pt_buffer body = {0};
        pt_buffer_printf(&body, "Properties70: {\nP: 'RotationOrder', 'enum', '', '', %d\n", round % 6);
        for (int i = 0; i < TERM_COUNT; i++) {
            const pt_vec3 any = rng_point(&rolls, i == R || i == PRE || i == POST ? 180 : 3);
            term[i] = (pt_vec3){roundf(8 * any.x) / 8, roundf(8 * any.y) / 8, roundf(8 * any.z) / 8};
            pt_buffer_printf(&body, "P: '%s', 'Vector3D', 'Vector', '', %g, %g, %g\n", NAMES[i], term[i].x,
                             term[i].y, term[i].z);
        }
        pt_buffer_append_text(&body, "}\n");
        fbx_scene scene = {0};
        const int arm = fbx_add(&scene, FBX_ROOT, round < 6 ? "Model::arm/LimbNode" : "Model::arm/Null",
                                pt_buffer_text(&body));
        fbx_add(&scene, arm, "Model::hand/LimbNode", FBX_PROPERTIES(FBX_AT(1, 2, 3)));
        fbx_animate(&scene, fbx_add_take(&scene, "turn", 0, 1), arm, "Lcl Rotation", "d|Y",
                    FBX_KEYS(FBX_LINEAR, 0, 0, 1, 100));
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        assert_vec3_near(fixture_head(&made.at, "hand"), 1e-4,
                         through_chain((pt_vec3){1, 2, 3}, term, ORDERS[round % 6]));
        term[R].y = 37;
        assert_vec3_near(fbx_head_at(&made, 0.37, "hand"), 5e-3,
                         through_chain((pt_vec3){1, 2, 3}, term, ORDERS[round % 6]));
        fbx_close(&made);
        pt_buffer_release(&body);
    }
}

TEST(a_pre_rotation_counts_only_while_it_is_active)
{
    fbx_scene scene = {0};
    const int arm =
        fbx_add(&scene, FBX_ROOT, "Model::arm/LimbNode",
                FBX_PROPERTIES(FBX_ENUM("RotationActive", 0) FBX_VECTOR("PreRotation", 0, 0, 90)));
    fbx_add(&scene, arm, "Model::hand/LimbNode", FBX_PROPERTIES(FBX_AT(1, 0, 0)));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_vec3_near(fixture_head(&made.at, "hand"), 1e-6, (pt_vec3){1, 0, 0});
    fbx_close(&made);
}

/* The upper arm stretches to three times along X. The forearm, at X = 1, is turned a quarter about Z. */
TEST(each_inherit_type_passes_an_uneven_scale_on_in_its_own_way)
{
    static const pt_vec3 HANDS[] = {{2, 3, 0}, {0, 1, 0}, {2, 1, 0}};
    for (int type = 0; type < 3; type++) {
        char body[256];
        snprintf(body, sizeof body,
                 FBX_PROPERTIES(FBX_AT(1, 0, 0) FBX_VECTOR("Lcl Rotation", 0, 0,
                                                           90) "P: 'InheritType', 'enum', '', '', %d\n"),
                 type);
        fbx_scene scene = {0};
        const int upper = fbx_add(&scene, FBX_ROOT, "Model::upper/LimbNode", "");
        fbx_add(&scene, fbx_add(&scene, upper, "Model::lower/LimbNode", body), "Model::hand/LimbNode",
                FBX_PROPERTIES(FBX_AT(1, 1, 0)));
        fbx_animate(&scene, fbx_add_take(&scene, "stretch", 0, 1), upper, "Lcl Scaling", "d|X",
                    FBX_KEYS(FBX_LINEAR, 0, 1, 1, 5));
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        assert_int_equal(pt_armature_joint_count(fbx_object(&made)->armature), 3);
        assert_vec3_near(fixture_head(&made.at, "hand"), 1e-5, (pt_vec3){0, 1, 0});
        assert_vec3_near(fbx_head_at(&made, 0.5, "hand"), 1e-3, HANDS[type]);
        fbx_close(&made);
    }
}

TEST(an_even_scale_is_compensated_with_no_further_bone)
{
    fbx_scene scene = {0};
    const int upper = fbx_add(&scene, FBX_ROOT, "Model::upper/LimbNode",
                              FBX_PROPERTIES(FBX_VECTOR("Lcl Scaling", 2, 2, 2)));
    const int lower = fbx_add(&scene, upper, "Model::lower/LimbNode",
                              FBX_PROPERTIES(FBX_AT(10, 0, 0) FBX_ENUM("InheritType", 2)));
    fbx_add(&scene, lower, "Model::hand/LimbNode", FBX_PROPERTIES(FBX_AT(10, 0, 0)));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_int_equal(pt_count(fbx_object(&made)->armature->bones), 3);
    assert_vec3_near(fixture_head(&made.at, "hand"), 1e-5, (pt_vec3){30, 0, 0});
    fbx_close(&made);
}

TEST(the_files_axes_become_right_up_and_front_and_its_unit_is_kept)
{
    static const struct {
        const char *settings;
        pt_vec3 place;
        float unit;
    } CASES[] = {
        {"", {1, 2, 3}, 0.01F},
        {FBX_ENUM("UpAxis", 2) FBX_ENUM("FrontAxis", 1) FBX_ENUM("FrontAxisSign", -1)
             FBX_NUMBER("UnitScaleFactor", 2.54),
         {1, 3, -2},
         0.0254F},
        {FBX_ENUM("UpAxis", 2) FBX_NUMBER("UnitScaleFactor", 100), {1, 3, -2}, 1},
        {FBX_ENUM("UpAxis", 2) FBX_ENUM("FrontAxis", 0) FBX_ENUM("CoordAxis", 1), {2, 3, 1}, 0.01F},
        {FBX_ENUM("FrontAxisSign", -1), {1, 2, -3}, 0.01F},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        fbx_scene scene = {.settings = CASES[i].settings};
        fbx_add(&scene, FBX_ROOT, "Model::a/LimbNode", FBX_PROPERTIES(FBX_AT(1, 2, 3)));
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        assert_vec3_near(fixture_head(&made.at, "a"), 1e-5, CASES[i].place);
        assert_near(made.at.editor.document->unit, CASES[i].unit, 1e-7);
        fbx_close(&made);
    }
}

TEST(bones_of_one_name_keep_their_own_keys)
{
    fbx_scene scene = {0};
    const int root = fbx_add(&scene, FBX_ROOT, "Model::root/LimbNode", "");
    const int layer = fbx_add_take(&scene, "part", 0, 1);
    for (int side = -1; side <= 1; side += 2) {
        const int bone = fbx_add(&scene, root, "Model::Bone/LimbNode", "");
        fbx_animate(&scene, layer, bone, "Lcl Translation", "d|X",
                    FBX_KEYS(FBX_LINEAR, 0, 0, 1, (float)side));
    }
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_vec3_near(fbx_head_at(&made, 1, "Bone"), 1e-6, (pt_vec3){-1, 0, 0});
    assert_vec3_near(fbx_head_at(&made, 1, "Bone.001"), 1e-6, (pt_vec3){1, 0, 0});
    fbx_close(&made);
}

TEST(cameras_lights_and_their_targets_are_left_out_with_their_keys)
{
    fbx_scene scene = {0};
    const int group = fbx_add(&scene, FBX_ROOT, "Model::Armature/Null", "");
    const int head = fbx_add(&scene, group, "Model::head/LimbNode", "");
    fbx_add(&scene, head, "Model::top/Null", FBX_PROPERTIES(FBX_AT(0, 1, 0)));
    fbx_add(&scene, head, "Model::lamp/Light", "");
    const int crane = fbx_add(&scene, FBX_ROOT, "Model::crane/Null", "");
    const int camera = fbx_add(&scene, crane, "Model::camera/Camera", "");
    fbx_connect(&scene, fbx_add(&scene, FBX_ROOT, "Model::aim/Null", ""), camera, "LookAtProperty");
    const int layer = fbx_add_take(&scene, "shot", 0, 9);
    fbx_animate(&scene, layer, crane, "Lcl Translation", "d|X", FBX_KEYS(FBX_LINEAR, 0, 0, 9, 500));
    fbx_animate(&scene, layer, head, "Lcl Rotation", "d|X", FBX_KEYS(FBX_LINEAR, 0, 0, 1, 10));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_int_equal(pt_count(fbx_object(&made)->armature->bones), 3);
    assert_true(bone_named(&made, "top")->is_joint && !bone_named(&made, "Armature")->is_joint);
    assert_near(pt_curves_end(made.at.editor.document->actions->curves), 1, 1e-6);
    fbx_close(&made);
}

TEST(a_rigid_part_is_a_joint_at_its_pivot)
{
    fbx_scene scene = {0};
    const int body = fbx_add_mesh(&scene, FBX_ROOT, "Model::body/Mesh", "", FBX_TRIANGLE);
    const int lid = fbx_add_mesh(&scene, body, "Model::lid/Mesh",
                                 FBX_PROPERTIES(FBX_VECTOR("RotationPivot", 0, 1, 0)), FBX_TRIANGLE);
    fbx_animate(&scene, fbx_add_take(&scene, "open", 0, 1), lid, "Lcl Rotation", "d|Z",
                FBX_KEYS(FBX_LINEAR, 0, 0, 1, 90));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_vec3_near(fixture_head(&made.at, "lid"), 1e-6, (pt_vec3){0, 1, 0});
    assert_vec3_near(fbx_head_at(&made, 1, "lid"), 1e-6, (pt_vec3){0, 1, 0});
    assert_true(fbx_has_vertex(&made, (pt_vec3){1, 2, 0}));
    fbx_close(&made);
}

TEST(names_that_are_not_utf8_stay_apart_with_one_warning)
{
    fbx_scene scene = {0};
    const int root = fbx_add(&scene, FBX_ROOT, "Model::\x8d\x98/LimbNode", "");
    fbx_add(&scene, root, "Model::\x93\xaa/LimbNode", "");
    fbx_add(&scene, root, "Model::caf\xc3\xa9/LimbNode", "");
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_true(bone_named(&made, "%8D%98") && bone_named(&made, "%93%AA") &&
                bone_named(&made, "caf\xc3\xa9"));
    const char *warnings = pt_buffer_text(&made.warnings);
    assert_contains(warnings, "not UTF-8");
    assert_string_equal(strchr(warnings, '\n'), "\n");
    fbx_close(&made);

    scene = (fbx_scene){0};
    fbx_add(&scene, FBX_ROOT, "Model::100%AB/LimbNode", "");
    fbx_open(&made, &scene);
    assert_int_equal(made.warnings.size, 0);
    fbx_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_term_of_the_chain_acts_once_in_every_rotation_order_keyed_or_not),
        cmocka_unit_test(a_pre_rotation_counts_only_while_it_is_active),
        cmocka_unit_test(each_inherit_type_passes_an_uneven_scale_on_in_its_own_way),
        cmocka_unit_test(an_even_scale_is_compensated_with_no_further_bone),
        cmocka_unit_test(the_files_axes_become_right_up_and_front_and_its_unit_is_kept),
        cmocka_unit_test(bones_of_one_name_keep_their_own_keys),
        cmocka_unit_test(cameras_lights_and_their_targets_are_left_out_with_their_keys),
        cmocka_unit_test(a_rigid_part_is_a_joint_at_its_pivot),
        cmocka_unit_test(names_that_are_not_utf8_stay_apart_with_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
