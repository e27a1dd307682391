/* What comes through Assimp, and units. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/isolate.h"
#include "support/opened.h"

/* In centimetres. The arm turns a quarter about Z around a pivot 10 above its origin, and carries the hand.
 * One take is empty. */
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
    " AnimationStack: 3, \"AnimStack::Take 001\", \"\" {\n }\n"
    " AnimationStack: 4, \"AnimStack::mixamo.com\", \"\" {\n }\n"
    " AnimationLayer: 5, \"AnimLayer::\", \"\" {\n }\n"
    " AnimationCurveNode: 6, \"AnimCurveNode::R\", \"\" {\n }\n"
    " AnimationCurve: 7, \"AnimCurve::\", \"\" {\n  KeyTime: *2 {\n   a: 0,46186158000\n  }\n"
    "  KeyValueFloat: *2 {\n   a: 0,90\n  }\n }\n}\n"
    "Connections:  {\n C: \"OO\",1,0\n C: \"OO\",2,1\n C: \"OO\",5,4\n C: \"OO\",6,5\n"
    " C: \"OP\",6,1, \"Lcl Rotation\"\n C: \"OP\",7,6, \"d|Z\"\n}\n";

/* A triangle in inches, with Z up. */
static const char COLLADA[] =
    "<?xml version='1.0'?><COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>"
    "<asset><unit meter='0.0254'/><up_axis>Z_UP</up_axis></asset>"
    "<library_geometries><geometry id='g'><mesh><source id='p'>"
    "<float_array id='a' count='9'>0 0 0 100 0 0 0 0 100</float_array><technique_common>"
    "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
    "<param name='Z' type='float'/></accessor></technique_common></source>"
    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>"
    "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'>"
    "<node id='n' name='sail'><instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";

static folder_path samples(void)
{
    return folder_with((const char *[]){"swing.data", FBX, "sail.xml", COLLADA, NULL});
}

static void need_assimp(void)
{
#ifndef PT_ASSIMP_LIBRARY
    skip();
#endif
}

TEST(pivots_are_folded_in_and_a_take_is_named_after_its_file)
{
    need_assimp();
    const folder_path work = samples();
    desk at;
    desk_open_file(&at, &work, "swing.data");
    assert_int_equal(pt_armature_joint_count(pt_editor_object(&at.editor)->armature), 2);
    assert_int_equal(pt_count(at.editor.document->actions), 1);
    assert_vec3_near(desk_head(&at, "hand"), 1e-4, (pt_vec3){0, 150, 0});
    desk_run(&at, "action swing\ntime 1");
    assert_vec3_near(desk_head(&at, "hand"), 1e-3, (pt_vec3){-40, 110, 0});
    desk_close(&at);
    folder_remove(&work);
}

TEST(units_are_kept_converted_and_exported_as_metres)
{
    need_assimp();
    const folder_path work = samples();
    desk at;
    desk_open_file(&at, &work, "sail.xml");
    assert_true(desk_has_vertex(&at, &work, (pt_vec3){0, 2.54F, 0}));
    desk_close(&at);
    desk_open_file(&at, &work, "swing.data");
    desk_run(&at, "save %s/a.posetty\nopen %s/a.posetty\nexport %s/a.glb", work.text, work.text, work.text);
    desk_run(&at, "import %s/sail.xml", work.text);
    assert_true(desk_has_vertex(&at, &work, (pt_vec3){254, 0, 0}));
    desk_close(&at);
    desk_open_file(&at, &work, "a.glb");
    assert_vec3_near(desk_head(&at, "hand"), 1e-5, (pt_vec3){0, 1.5F, 0});
    desk_run(&at, "import %s/swing.data\ntime 1", work.text);
    assert_vec3_near(desk_head(&at, "hand"), 1e-5, (pt_vec3){-0.4F, 1.1F, 0});
    desk_close(&at);
    folder_remove(&work);
}

TEST(a_cut_file_is_refused)
{
    need_assimp();
    const folder_path work = samples();
    folder_write(&work, "cut.fbx", FBX, sizeof FBX / 2);
    const pt_document *document = NULL;
    pt_error error;
    assert_int_equal(pt_load(folder_file(&work, "cut.fbx").text, &(pt_load_options){0}, &document, &error),
                     PT_BAD_INPUT);
    assert_contains(error.message, "is never closed, so the file is cut short");
    folder_remove(&work);
}

static void behave(const void *context, pt_buffer *reply)
{
    if (strcmp(context, "crash") == 0) {
        raise(SIGSEGV);
    } else if (strcmp(context, "hang") == 0) {
        pause();
    }
    for (int i = 0; i < 100000; i++) {
        pt_buffer_append_text(reply, context);
    }
}

TEST(a_crash_or_a_hang_in_isolation_is_an_error)
{
    pt_buffer reply = {0};
    pt_error error;
    assert_int_equal(pt_isolate(behave, "crash", "It", (pt_allowance){30, 1 << 30}, &reply, &error),
                     PT_BAD_INPUT);
    assert_contains(error.message, "It crashed");
    assert_int_equal(pt_isolate(behave, "hang", "It", (pt_allowance){0.05, 1 << 30}, &reply, &error),
                     PT_BAD_INPUT);
    assert_contains(error.message, "It was stopped");
    assert_int_equal(pt_isolate(behave, "well", "It", (pt_allowance){30, 1 << 30}, &reply, &error), PT_OK);
    assert_int_equal(reply.size, 400000);
    pt_buffer_release(&reply);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pivots_are_folded_in_and_a_take_is_named_after_its_file),
        cmocka_unit_test(units_are_kept_converted_and_exported_as_metres),
        cmocka_unit_test(a_cut_file_is_refused),
        cmocka_unit_test(a_crash_or_a_hang_in_isolation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
