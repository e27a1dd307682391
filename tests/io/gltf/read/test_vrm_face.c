/* The expected weights follow the VRM specification. */
#include "support/face_fixture.h"
#include "support/folder.h"

#define NODES                                                                                                \
    "'nodes':[{'name':'head','children':[1,2,3]},{'name':'eye.L','translation':[0.1,0,0]},{'name':'eye.R','" \
    "translation':[-0.1,0,0]},{'mesh':0}],"
#define MESH                                                                                          \
    "'materials':[{'name':'skin'}],'meshes':[{'name':'m','primitives':[{'material':0,'attributes':{'" \
    "POSITION':0},'targets':[" FACE_TARGETS_4 "]}]}],"
#define BIND(index) "'morphTargetBinds':[{'node':3,'index':" #index ",'weight':0.8}]"
#define VERSION1(members)                                                                                    \
    NODES MESH "'extensions':{'VRMC_vrm':{'humanoid':{'humanBones':{'head':{'node':0},'leftEye':{'node':1}," \
               "'rightEye':{'node':2}}}," members "}}"

static void open_body(fixture *at, const char *body)
{
    gltf_file file = face_file_start();
    face_fixture_open(at, &file, body);
}

static void open_with_overrides(fixture *at)
{
    open_body(at,
              VERSION1("'expressions':{'preset':{'happy':{" BIND(
                  0) ",'overrideBlink':'blend','overrideMouth':'block'},"
                     "'blink':{" BIND(1) "},'blinkLeft':{" BIND(2) ",'isBinary':true},'aa':{" BIND(
                         3) "}},"
                            "'custom':{'Pout':{" BIND(
                                3) "},'broken':{'morphTargetBinds':[{'node':9},{'node':3,'index':7},5]}}}"));
}

TEST(expressions_add_up_and_override_each_other)
{
    fixture at;
    open_with_overrides(&at);
    fixture_run(&at, "expression blink 1\nexpression Blink_L 0.6\nexpression A 0.5\nexpression pout "
                     "0.25\nexpression broken 1");
    assert_near(face_weight_at(&at, "m/2", 0), 0.8, 1e-6);
    assert_near(face_weight_at(&at, "m/3", 0), 0.6, 1e-6);
    fixture_run(&at, "expression Joy 0.25\nmorph m/0 0.1");
    assert_near(face_weight_at(&at, "m/0", 0), 0.3, 1e-6);
    assert_near(face_weight_at(&at, "m/1", 0), 0.6, 1e-6);
    assert_near(face_weight_at(&at, "m/2", 0), 0, 0);
    assert_near(face_weight_at(&at, "m/3", 0), 0.2, 1e-6);
    assert_contains(fixture_run_failing(&at, "expression hapy 1"), "did you mean \"happy\"");
    fixture_close(&at);
}

TEST(an_export_has_the_jump_of_a_binary_expression_between_two_frames)
{
    fixture at;
    open_with_overrides(&at);
    folder_path folder = folder_create();
    fixture_run(&at,
                "key expression blinkLeft 0\ntime 1.02\nkey expression blinkLeft 1\nexport %s/a.glb\nopen "
                "%s/a.glb\naction 0",
                folder.text, folder.text);
    assert_near(face_weight_at(&at, "m/2", 0.509F), 0, 0);
    assert_near(face_weight_at(&at, "m/2", 0.511F), 0.8, 1e-6);
    fixture_run(&at, "expression happy 1");
    assert_near(face_weight_at(&at, "m/0", 0), 0.8, 1e-6);
    folder_remove(&folder);
    fixture_close(&at);
}

static pt_material drawn_material(fixture *at)
{
    pt_error error;
    pt_evaluation posed = {0};
    assert_ok(pt_evaluate(&posed, at->editor.document, 0, NULL, PT_ISA_BASELINE, &error));
    const pt_material material = *posed.surfaces[0].surface->material;
    pt_evaluation_release(&posed);
    return material;
}

TEST(an_expression_tints_a_material_and_shifts_its_texture)
{
    fixture at;
    open_body(&at, VERSION1("'expressions':{'custom':{'blush':{'materialColorBinds':[{'material':0,'type':'"
                            "color','targetValue':[1,0,0.5,1]}],"
                            "'textureTransformBinds':[{'material':0,'scale':[3,1],'offset':[0,0.5]}]}}}"));
    fixture_run(&at, "expression blush 0.5");
    const pt_material material = drawn_material(&at);
    assert_vec3_near(material.colour, 1e-6, ((pt_vec3){1, 0.5F, 0.75F}));
    assert_near(material.colour_map.transform[0][0], 2, 1e-6);
    assert_near(material.colour_map.transform[1][2], 0.25, 1e-6);
    fixture_close(&at);
}

TEST(version_0_has_percentages_and_its_own_names)
{
    fixture at;
    open_body(&at, NODES MESH
              "'extensions':{'VRM':{'firstPerson':{'lookAtTypeName':'BlendShape','lookAtVerticalUp':{'xRange'"
              ":40,'yRange':1}},"
              "'blendShapeMaster':{'blendShapeGroups':[{'name':'Grin','presetName':'joy','binds':[{'mesh':0,'"
              "index':1,'weight':50}]},"
              "{'name':'Surprised','presetName':'unknown','materialValues':[{'materialName':'skin','"
              "propertyName':'_MainTex_ST','targetValue':[1,1,0,0.25]}]},"
              "{'name':'LookUp','presetName':'lookup','binds':[{'mesh':0,'index':2,'weight':100}]}]}}}");
    static const char *const NAMES[] = {"happy", "Joy", "grin"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        fixture_run(&at, "reset face\nexpression %s 1", NAMES[i]);
        assert_near(face_weight_at(&at, "m/1", 0), 0.5, 1e-6);
    }
    fixture_run(&at, "expression surprised 1\nset gaze 0 10 0");
    assert_near(drawn_material(&at).colour_map.transform[1][2], -0.25, 1e-6);
    assert_near(face_weight_at(&at, "m/2", 0), 0.25, 1e-6);
    fixture_close(&at);
}

TEST(an_animation_plays_expressions_and_a_gaze_through_the_range_maps)
{
    folder_path folder = folder_create();
    gltf_file clip = face_file_start();
    gltf_add_floats(&clip, 3, 0, 0, 0, 2, 0, 0);
    gltf_add_floats(&clip, 4, 0, 0, 0, 1, 0, 0.5F, 0, sqrtf(0.75F));
    face_file_save(&clip,
                   "'nodes':[{'name':'joy'},{'name':'eyes'}],'animations':[{'samplers':[{'input':1,'output':"
                   "2},{'input':1,'output':3}],"
                   "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':1,'target':"
                   "{'node':1,'path':'rotation'}}]}],"
                   "'extensions':{'VRMC_vrm_animation':{'expressions':{'preset':{'happy':{'node':0}}},'"
                   "lookAt':{'node':1}}}",
                   folder.text, "a.vrma");
    fixture at;
    open_body(&at, VERSION1("'expressions':{'preset':{'happy':{" BIND(
                       0) "}}},'lookAt':{'type':'bone',"
                          "'rangeMapHorizontalInner':{'inputMaxValue':90,'outputScale':9},'"
                          "rangeMapHorizontalOuter':{'inputMaxValue':20,'outputScale':12}}"));
    fixture_run(&at, "import %s/a.vrma\ntime 0.5", folder.text);
    assert_near(face_weight_at(&at, "m/0", 0.25F), 0.4, 1e-6);
    assert_near(face_weight_at(&at, "m/0", 0.75F), 0.8, 1e-6);
    assert_near(fixture_local(&at, "eye.L").y, sin(pt_radians(12) / 2), 1e-5);
    assert_near(fixture_local(&at, "eye.R").y, sin(pt_radians(3) / 2), 1e-5);
    folder_remove(&folder);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_add_up_and_override_each_other),
        cmocka_unit_test(an_export_has_the_jump_of_a_binary_expression_between_two_frames),
        cmocka_unit_test(an_expression_tints_a_material_and_shifts_its_texture),
        cmocka_unit_test(version_0_has_percentages_and_its_own_names),
        cmocka_unit_test(an_animation_plays_expressions_and_a_gaze_through_the_range_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
