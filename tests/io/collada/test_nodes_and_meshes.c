/* Collada: units, XML as exporters write it, nodes, meshes and skins. */
#include <string.h>

#include "support/collada_fixture.h"

#define CORNER "0 0 0 1 0 0 0 1 0"

/* In centimetres. The arm turns a quarter about Z around a pivot 10 above its origin, and carries the hand.
 */
static const char FBX[] =
    "\xef\xbb\xbf; FBX 7.4.0 project file\nFBXHeaderExtension:  {\n FBXHeaderVersion: 1003\n FBXVersion: "
    "7400\n}\n"
    "GlobalSettings:  {\n Version: 1000\n Properties70:  {\n  P: \"UpAxis\", \"int\", \"Integer\", \"\",1\n"
    "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n }\n}\n"
    "Objects:  {\n"
    " Model: 1, \"Model::arm\", \"LimbNode\" {\n  Properties70:  {\n"
    "   P: \"RotationPivot\", \"Vector3D\", \"Vector\", \"\",0,10,0\n"
    "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,100,0\n  }\n }\n"
    " Model: 2, \"Model::hand\", \"LimbNode\" {\n  Properties70:  {\n"
    "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,50,0\n  }\n }\n"
    " AnimationStack: 4, \"AnimStack::mixamo.com\", \"\" {\n }\n"
    " AnimationLayer: 5, \"AnimLayer::\", \"\" {\n }\n"
    " AnimationCurveNode: 6, \"AnimCurveNode::R\", \"\" {\n }\n"
    " AnimationCurve: 7, \"AnimCurve::\", \"\" {\n  KeyTime: *2 {\n   a: 0,46186158000\n  }\n"
    "  KeyValueFloat: *2 {\n   a: 0,90\n  }\n }\n}\n"
    "Connections:  {\n C: \"OO\",1,0\n C: \"OO\",2,1\n C: \"OO\",5,4\n C: \"OO\",6,5\n"
    " C: \"OP\",6,1, \"Lcl Rotation\"\n C: \"OP\",7,6, \"d|Z\"\n}\n";

/* A triangle in inches, with Z up. */
static const char SAIL[] = DAE(ALL("<asset><unit meter='0.0254'/><up_axis>Z_UP</up_axis></asset>",
                                   TRIANGLE("g", "0 0 0 100 0 0 0 0 100")),
                               "<node id='sail'>" INSTANCE_GEOMETRY("g") "</node>");

TEST(units_are_kept_converted_and_exported_as_metres)
{
    collada_skip_if_unsupported();
    const folder_path work = folder_with((const char *[]){"swing.data", FBX, "sail.xml", SAIL, NULL});
    fixture at;
    fixture_open_file(&at, &work, "sail.xml");
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){0, 2.54F, 0}));
    fixture_close(&at);
    fixture_open_file(&at, &work, "swing.data");
    fixture_run(&at, "save %s/a.posetty\nopen %s/a.posetty\nexport %s/a.glb", work.text, work.text,
                work.text);
    fixture_run(&at, "import %s/sail.xml", work.text);
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){254, 0, 0}));
    fixture_close(&at);
    fixture_open_file(&at, &work, "a.glb");
    assert_vec3_near(fixture_head(&at, "hand"), 1e-5, (pt_vec3){0, 1.5F, 0});
    fixture_run(&at, "import %s/swing.data\ntime 1", work.text);
    assert_vec3_near(fixture_head(&at, "hand"), 1e-5, (pt_vec3){-0.4F, 1.1F, 0});
    fixture_close(&at);
    folder_remove(&work);
}

static void assert_vertex(const char *text, pt_vec3 place)
{
    collada_fixture file;
    collada_open(&file, text);
    assert_true(collada_has_vertex(&file, place));
    collada_close(&file);
}

static bool is_joint(const collada_fixture *file, const char *name)
{
    const pt_armature *armature = collada_object(file)->armature;
    const int bone = pt_armature_find(armature, name);
    return bone != PT_NO_BONE && armature->bones[bone].is_joint;
}

TEST(the_up_axis_is_the_files_unless_one_is_given)
{
    assert_vertex(DAE(ALL("<asset><up_axis> X_UP </up_axis></asset>", TRIANGLE("g", "0 0 0 2 0 0 0 0 1")),
                      NODE(INSTANCE_GEOMETRY("g"))),
                  (pt_vec3){0, 2, 0});
    collada_fixture file;
    collada_open(&file, SAIL);
    const pt_document *document = NULL;
    pt_error error;
    assert_ok(pt_load(folder_file(&file.folder, "model.dae").text, &(pt_load_options){.up = PT_UP_Y},
                      &document, &error));
    assert_vec3_near(pt_quat_rotate(document->objects->placement.rotation, (pt_vec3){0, 0, 1}), 1e-6,
                     (pt_vec3){0, 0, 1});
    assert_true(pt_quat_angle_between(document->objects->armature->bones[0].rest.rotation, PT_QUAT_IDENTITY) <
                1e-6F);
    pt_block_release(document);
    collada_close(&file);
}

TEST(numbers_are_read_as_exporters_print_them)
{
    assert_vertex(DAE(TRIANGLE("g", "\r\n\t0 0 0\r\n+1,5 -1.#IND00 2E0 <!-- a -- b --> nan 1 0 "),
                      NODE(INSTANCE_GEOMETRY("g"))),
                  (pt_vec3){1.5F, 0, 2});
    assert_vertex(DAE(ALL("<asset><unit meter='0,5'/></asset>",
                          MESH("g", 3, CORNER, TRIANGLES("g", 1, "\n 0\t1\r\n2 \n"))),
                      NODE(INSTANCE_GEOMETRY("g"))),
                  (pt_vec3){0.5F, 0, 0});
}

TEST(the_slips_of_printed_xml_are_forgiven)
{
    collada_fixture file;
    collada_open(
        &file, ALL("\xef\xbb\xbf\n ",
                   DAE("<asset><author>J\xf6rg & \x01 co</author></asset>",
                       JOINT("name='<A> & B&amp;\xc3\xa9'", "0 1 0", JOINT("name='\x8d\xb6'", "0 1 0", ""))),
                   "junk"));
    assert_true(is_joint(&file, "<A> & B&\xc3\xa9"));
    assert_true(is_joint(&file, "%8D%B6"));
    assert_contains(file.warnings, "UTF-8");
    collada_close(&file);
    collada_open(&file, ALL("<?xml version='1.0' encoding='ISO-8859-1'?><COLLADA>",
                            "<library_visual_scenes><visual_scene>", JOINT("name='\xe9'", "0 1 0", ""),
                            "</visual_scene></library_visual_scenes></COLLADA>"));
    assert_true(is_joint(&file, "\xc3\xa9"));
    collada_close(&file);
}

TEST(a_files_own_entities_are_never_expanded)
{
    collada_fixture file;
    collada_open(&file, ALL("<!DOCTYPE COLLADA [<!ENTITY e 'other'>]><COLLADA>",
                            "<library_visual_scenes><visual_scene>", JOINT("name='&e;'", "0 1 0", ""),
                            "</visual_scene></library_visual_scenes></COLLADA>"));
    assert_true(is_joint(&file, "&e;"));
    collada_close(&file);
}

TEST(what_is_refused_has_its_cause_named)
{
    collada_refuse("solid a\nfacet normal 0 0 1\n", "it is not Collada");
    collada_refuse("PK\x03\x04", "unpack it");
    collada_refuse("<COLLADA version='1.3.1'></COLLADA>", "Collada 1.3.1");
    collada_refuse("<COLLADA><asset>", "cut short");
    collada_refuse("<COLLADA>\n<!--\n-->\n<a></b></COLLADA>", "line 4: the XML is malformed");
    collada_refuse(DAE("", ""), "nothing to show");
    collada_refuse(DAE("", JOINT("id='a'", "0 x 0", "")), "line 2: \"x\" in <translate> is not a number");
    collada_refuse(DAE("", JOINT("id='a'", "0 0", "")), "<translate> needs 3 numbers, not 2");
    collada_refuse(DAE("", "<node id='a'><instance_node url='#a'/></node>"), "\"a\" is inside itself");
    collada_refuse(DAE(TRIANGLE("g", "0 0 0"), NODE(INSTANCE_GEOMETRY("g"))),
                   "has 3 numbers, but its accessor needs 9");
    collada_refuse(DAE(MESH("g", 3, CORNER, TRIANGLES("g", 1, "0 1 2.5")), NODE(INSTANCE_GEOMETRY("g"))),
                   "\"2.5\" in <p> is not a whole number");
    collada_refuse(DAE(MESH("g", 3, CORNER, TRIANGLES("g", 1, "0 1 7")), NODE(INSTANCE_GEOMETRY("g"))),
                   "cannot read the mesh \"g\"");
    collada_refuse(DAE(ALL(TRIANGLE("g", CORNER),
                           SKIN("s", "g", 2, "a b", MOVED(0, 0, 0) MOVED(0, 0, 0), "1 1 1", "0 0 0 0 1 0")),
                       JOINT("id='a'", "0 0 0", "") NODE(INSTANCE_CONTROLLER("s", ""))),
                   "the skin names \"b\"");
}

#define PART(kind, count, lists)                                                                       \
    "<" kind " count='" #count "'>" INPUT_AT("VERTEX", "g-v", 0) INPUT_AT("UNKNOWN", "g-xyz", 1) lists \
        "</" kind ">"

/* Its length is twice the triangle's area. */
static pt_vec3 doubled_normal(const pt_surface *surface, int triangle)
{
    const int *corners = surface->indices + 3 * triangle;
    const pt_vec3 first = pt_surface_position(surface, corners[0]);
    return pt_vec3_cross(pt_vec3_sub(pt_surface_position(surface, corners[1]), first),
                         pt_vec3_sub(pt_surface_position(surface, corners[2]), first));
}

TEST(every_kind_of_face_is_read_and_lines_are_not)
{
    collada_fixture file;
    collada_open(&file, DAE(MESH("g", 4, "0 0 0 1 0 0 1 1 0 0 1 0",
                                 ALL(PART("lines", 1, "<p>0 9 1 9</p>"), PART("triangles", 0, "<p/>"),
                                     PART("polylist", 1, "<vcount> 4 </vcount><p>0 9 1 9 2 9 3 9</p>"),
                                     PART("polygons", 2, "<p>0 9 1 9 2 9</p><p>0 9 2 9 3 9</p>"),
                                     PART("trifans", 1, "<p>0 9 1 9 2 9 3 9</p>"),
                                     PART("tristrips", 1, "<p>0 9 1 9 3 9 2 9</p>"))),
                            NODE(INSTANCE_GEOMETRY("g"))));
    const pt_surface *surfaces = collada_object(&file)->bindings->mesh->surfaces;
    assert_int_equal(pt_count(surfaces), 4);
    for (const pt_surface *surface = surfaces; surface < surfaces + 4; surface++) {
        assert_int_equal(pt_surface_vertex_count(surface), 4);
        assert_int_equal(pt_surface_triangle_count(surface), 2);
        assert_vec3_near(doubled_normal(surface, 0), 1e-6, (pt_vec3){0, 0, 1});
        assert_vec3_near(doubled_normal(surface, 1), 1e-6, (pt_vec3){0, 0, 1});
    }
    collada_close(&file);
}

TEST(a_concave_polygon_keeps_its_outline)
{
    collada_fixture file;
    collada_open(&file, DAE(MESH("g", 5, "0 0 0 2 0 0 2 2 0 1 0.5 0 0 2 0",
                                 PART("polygons", 1, "<p>0 9 1 9 2 9 3 9 4 9</p>")),
                            NODE(INSTANCE_GEOMETRY("g"))));
    const pt_surface *surface = collada_object(&file)->bindings->mesh->surfaces;
    float area = 0;
    for (int i = 0; i < pt_surface_triangle_count(surface); i++) {
        area += pt_vec3_length(doubled_normal(surface, i)) / 2;
    }
    assert_float_equal(area, 2.5, 1e-6);
    collada_close(&file);
}

TEST(an_instanced_node_appears_in_each_place)
{
    static const char TEXT[] =
        DAE(ALL(TRIANGLE("g", CORNER), "<library_nodes><node id='part'>", INSTANCE_GEOMETRY("g"),
                "</node></library_nodes>"),
            ALL("<node><translate>5 0 0</translate><instance_node url='#part'/>",
                "</node><node><scale>3 3 3</scale><instance_node url='#part'/></node>"));
    assert_vertex(TEXT, (pt_vec3){6, 0, 0});
    assert_vertex(TEXT, (pt_vec3){3, 0, 0});
}

#define SCALE_FIRST                                                                            \
    ALL("<node><scale sid='scale'>2 2 2</scale>", "<rotate sid='rotationZ'>0 0 1 90</rotate>", \
        "<translate sid='location'>5 0 0</translate>", INSTANCE_GEOMETRY("g"), "</node>")

TEST(transforms_apply_in_the_files_order_but_for_blenders_decomposed_ones)
{
    assert_vertex(DAE(TRIANGLE("g", CORNER), SCALE_FIRST), (pt_vec3){0, 12, 0});
    assert_vertex(DAE(ALL("<asset><contributor><authoring_tool>Blender 3.4.1</authoring_tool>",
                          "</contributor></asset>", TRIANGLE("g", CORNER)),
                      SCALE_FIRST),
                  (pt_vec3){5, 2, 0});
}

#define X_PLUS_Y "<skew>45 0 1 0 1 0 0</skew>"

TEST(a_skew_shears_a_nodes_meshes_its_children_and_its_skins)
{
    assert_vertex(DAE(TRIANGLE("g", CORNER), NODE(ALL(X_PLUS_Y, INSTANCE_GEOMETRY("g")))),
                  (pt_vec3){1, 1, 0});
    assert_vertex(DAE(TRIANGLE("g", CORNER),
                      ALL(NODE(INSTANCE_GEOMETRY("g")),
                          NODE(ALL(X_PLUS_Y, NODE(ALL("<translate>0 2 0</translate><rotate>0 0 1 90</rotate>",
                                                      INSTANCE_GEOMETRY("g"))))))),
                  (pt_vec3){3, 3, 0});
    assert_vertex(
        DAE(ALL(TRIANGLE("g", CORNER), SKIN("s", "g", 1, "j", MOVED(0, 1, 0), "1 1 1", "0 0 0 0 0 0")),
            ALL(JOINT("id='j' sid='j'", "0 0 5", X_PLUS_Y), NODE(INSTANCE_CONTROLLER("s", "")))),
        (pt_vec3){2, 2, 5});

    /* The axis (1, 1, 0) is rotated back to the Y axis. */
    assert_vertex(
        DAE(TRIANGLE("g", CORNER), NODE(ALL("<skew>-45 1 1 0 1 0 0</skew>", INSTANCE_GEOMETRY("g")))),
        (pt_vec3){-1, 1, 0});
}

TEST(a_skeleton_alone_opens_without_its_cameras_and_lights)
{
    collada_fixture file;
    collada_open(&file,
                 DAE("", ALL(JOINT("id='hips'", "0 1 0",
                                   "<node id='tip'/><node id='eye'><instance_camera url='#c'/></node>"),
                             "<node id='sun'><instance_light url='#l'/></node><node id='body'>",
                             INSTANCE_CONTROLLER("lost", ""), "</node>")));
    const pt_armature *armature = collada_object(&file)->armature;
    assert_int_equal(pt_armature_joint_count(armature), 2);
    assert_true(is_joint(&file, "tip"));
    assert_int_equal(pt_armature_find(armature, "eye"), PT_NO_BONE);
    assert_int_equal(pt_armature_find(armature, "sun"), PT_NO_BONE);
    assert_contains(file.warnings, "without the mesh \"#lost\"");
    collada_close(&file);
}

TEST(a_joint_has_its_name_where_its_id_is_something_else)
{
    collada_fixture file;
    collada_open(&file, DAE("", ALL(JOINT("id='Armature_hand_L' name='hand.L'", "0 1 0", ""),
                                    JOINT("id='mixamorig_Hips' name='mixamorig:Hips'", "0 1 0", ""),
                                    JOINT("id='left_tip' name='tip'", "0 1 0", ""),
                                    JOINT("id='right_tip' name='tip'", "0 1 0", ""),
                                    JOINT("sid='only'", "0 1 0", ""))));
    static const char *const WANTED[] = {"hand.L", "mixamorig_Hips", "left_tip", "right_tip", "only"};
    for (int i = 0; i < PT_COUNT_OF(WANTED); i++) {
        assert_true(is_joint(&file, WANTED[i]));
    }
    collada_close(&file);
}

#define FOLLOWS_BONE \
    ALL(TRIANGLE("g", CORNER), SKIN("s", "g", 1, "bone", MOVED(0, 0, 0), "1 1 1", "0 0 0 0 0 0"))

TEST(a_skin_finds_its_joints_in_its_own_skeleton)
{
    static const char NAMED[] =
        DAE(FOLLOWS_BONE, ALL(JOINT("id='a' sid='bone' name='bone'", "10 0 0", ""),
                              JOINT("id='b' sid='bone' name='bone'", "20 0 0", ""), "<node>",
                              INSTANCE_CONTROLLER("s", "<skeleton>#b</skeleton>"), "</node><node>",
                              INSTANCE_CONTROLLER("s", "<skeleton>#a</skeleton>"), "</node>"));
    static const char INSTANCED[] =
        DAE(ALL(FOLLOWS_BONE, "<library_nodes><node id='man'>", JOINT("id='bone'", "0 0 0", ""), "<node>",
                INSTANCE_CONTROLLER("s", "<skeleton>#bone</skeleton>"), "</node></node></library_nodes>"),
            ALL("<node><translate>10 0 0</translate><instance_node url='#man'/>",
                "</node><node><translate>20 0 0</translate>", "<instance_node url='#man'/></node>"));
    assert_vertex(NAMED, (pt_vec3){11, 0, 0});
    assert_vertex(NAMED, (pt_vec3){21, 0, 0});
    assert_vertex(INSTANCED, (pt_vec3){11, 0, 0});
    assert_vertex(INSTANCED, (pt_vec3){21, 0, 0});
}

TEST(nodes_that_share_even_an_id_have_their_own_keys_and_weights)
{
    collada_fixture file;
    collada_open(
        &file, DAE(ALL(TRIANGLE("g", CORNER),
                       SKIN("s", "g", 2, "bone bone", MOVED(0, 0, 0) MOVED(0, 0, 0), "1 1 1", "0 0 0 0 1 0"),
                       ANIMATIONS(ALL(KEYS("k", "bone/move.Z", "0 3"), KEYS("k", "bone/move.Z", "0 7")))),
                   ALL(JOINT("id='bone' sid='bone'", "0 0 0", ""), JOINT("id='bone' sid='bone'", "0 0 0", ""),
                       NODE(INSTANCE_CONTROLLER("s", "")))));
    assert_int_equal(pt_count(file.at.editor.document->actions), 1);
    fixture_run(&file.at, "action 0\ntime 1");
    assert_true(collada_has_vertex(&file, (pt_vec3){1, 0, 3}));
    assert_true(collada_has_vertex(&file, (pt_vec3){0, 1, 7}));
    collada_close(&file);
}

TEST(vertices_in_one_place_keep_their_own_weights_and_joint_minus_one_stays_put)
{
    static const char TEXT[] = DAE(
        ALL(MESH("g", 4, CORNER " 0 1 0", TRIANGLES("g", 2, "0 1 2 0 1 3")),
            SKIN("s", "g", 2, "a b", MOVED(0, 0, 0) MOVED(0, 0, 0), "1 1 1 1", "0 0 -1 0 0 0 1 0")),
        ALL(JOINT("id='a'", "0 0 3", ""), JOINT("id='b'", "0 0 7", ""), NODE(INSTANCE_CONTROLLER("s", ""))));
    assert_vertex(TEXT, (pt_vec3){0, 1, 3});
    assert_vertex(TEXT, (pt_vec3){0, 1, 7});
    assert_vertex(TEXT, (pt_vec3){1, 0, 0});
}

TEST(a_zero_byte_is_damage)
{
    static const char TEXT[] = "<COLLADA>\0</COLLADA>";
    collada_fixture file;
    collada_prepare(&file);
    folder_write(&file.folder, "a.dae", TEXT, sizeof TEXT);
    const pt_document *document = NULL;
    pt_error error;
    assert_int_equal(
        pt_load(folder_file(&file.folder, "a.dae").text, &(pt_load_options){0}, &document, &error),
        PT_BAD_INPUT);
    assert_contains(error.message, "zero byte");
    folder_remove(&file.folder);
}

#ifdef __SANITIZE_ADDRESS__
/* Each of the thousands of forks copies the page tables of the freed memory that ASan holds back, by default
 * 256 MB. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);

const char *__asan_default_options(void)
{
    return "quarantine_size_mb=8";
}
#endif

PROPERTY_TEST(damage_anywhere_gives_a_sound_document_or_a_message)
{
    static const char TEXT[] = DAE(FOLLOWS_BONE ANIMATIONS(KEYS("k", "bone/turn.ANGLE", "0 90")),
                                   JOINT("id='bone'", "0 0 0", "") NODE(INSTANCE_CONTROLLER("s", "")));
    collada_fixture file;
    collada_prepare(&file);
    collada_preload_libraries();
    assert_true(damage_file(&file.folder, "a.dae", "a.dae", TEXT) >= (int)strlen(TEXT) - 1);
    folder_remove(&file.folder);
}

TEST(a_given_up_axis_takes_an_x_up_file_as_written)
{
    collada_fixture file;
    collada_open(&file, DAE("<asset><up_axis>X_UP</up_axis></asset>", JOINT("id='hand'", "2 0 0", "")));
    for (pt_up_axis up = PT_UP_Y; up <= PT_UP_Z; up++) {
        const pt_document *document = NULL;
        pt_error error;
        assert_ok(pt_load(folder_file(&file.folder, "model.dae").text, &(pt_load_options){.up = up},
                          &document, &error));
        const pt_armature *armature = document->objects->armature;
        const pt_affine hand =
            pt_armature_between(armature, NULL, pt_armature_find(armature, "hand"), PT_NO_BONE);
        assert_vec3_near(hand.origin, 1e-6, (pt_vec3){2, 0, 0});
        pt_block_release(document);
    }
    collada_close(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_are_kept_converted_and_exported_as_metres),
        cmocka_unit_test(the_up_axis_is_the_files_unless_one_is_given),
        cmocka_unit_test(numbers_are_read_as_exporters_print_them),
        cmocka_unit_test(the_slips_of_printed_xml_are_forgiven),
        cmocka_unit_test(a_files_own_entities_are_never_expanded),
        cmocka_unit_test(what_is_refused_has_its_cause_named),
        cmocka_unit_test(every_kind_of_face_is_read_and_lines_are_not),
        cmocka_unit_test(a_concave_polygon_keeps_its_outline),
        cmocka_unit_test(an_instanced_node_appears_in_each_place),
        cmocka_unit_test(transforms_apply_in_the_files_order_but_for_blenders_decomposed_ones),
        cmocka_unit_test(a_skew_shears_a_nodes_meshes_its_children_and_its_skins),
        cmocka_unit_test(a_skeleton_alone_opens_without_its_cameras_and_lights),
        cmocka_unit_test(a_joint_has_its_name_where_its_id_is_something_else),
        cmocka_unit_test(a_skin_finds_its_joints_in_its_own_skeleton),
        cmocka_unit_test(nodes_that_share_even_an_id_have_their_own_keys_and_weights),
        cmocka_unit_test(vertices_in_one_place_keep_their_own_weights_and_joint_minus_one_stays_put),
        cmocka_unit_test(a_zero_byte_is_damage),
        cmocka_unit_test(damage_anywhere_gives_a_sound_document_or_a_message),
        cmocka_unit_test(a_given_up_axis_takes_an_x_up_file_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
