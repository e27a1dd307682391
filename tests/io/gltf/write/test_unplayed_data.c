/* What an export keeps beside the keys and vertices that posetty writes anew: the names and extras of
 * accessors, and the channels that posetty does not play. */
#include "support/test.h"

#include "support/folder.h"
#include "support/gltf_file.h"
#include "support/gltf_json.h"
#include "support/rigs.h"

#define POINTER(path) "{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" path "'}}}"

enum { MOVE, COLOUR, LENS, FLAG }; /* the channels of the animation, before and after an export */

/* Over two seconds a joint moves, a colour goes from black to white, and a lens follows a cubic from 1 to 2.
 * A flag is set at one second. */
static const char BODY[] =
    "'extensionsUsed':['KHR_animation_pointer'],'materials':[{}],"
    "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':7,'material':0}]}],"
    "'nodes':[{'name':'joint','children':[1]},{'mesh':0},{'camera':0}],"
    "'animations':[{'name':'a','samplers':[{'input':1,'output':2,'extras':{'from':'sampler'}},"
    "{'input':1,'output':3},{'input':1,'output':4,'interpolation':'CUBICSPLINE'},"
    "{'input':5,'output':6,'interpolation':'STEP'}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'},'extras':{'from':'channel'}},"
    "{'sampler':1,'target':" POINTER(
        "/materials/0/emissiveFactor") "},"
                                       "{'sampler':2,'target':" POINTER(
                                           "/cameras/0/perspective/yfov") "},"
                                                                          "{'sampler':3,'target':" POINTER(
                                                                              "/materials/0/doubleSided") "}]"
                                                                                                          "}"
                                                                                                          "]";

static void add_named(gltf_file *file, const char *members, const void *bytes, size_t size)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "'bufferView':%d,%s", file->view_count, members);
    gltf_add_view(file, 0, bytes, size);
    gltf_add_accessor(file, pt_buffer_text(&text));
    pt_buffer_release(&text);
}

static void assemble(gltf_file *file)
{
    add_named(file, "'name':'corners','extras':{'unit':'m'},'componentType':5126,'count':3,'type':'VEC3'",
              GLTF_ARRAY(float, 1, 0, 0, 0, 1, 0, 0, 0, 1));
    add_named(file, "'name':'clock','componentType':5126,'count':2,'type':'SCALAR'", GLTF_ARRAY(float, 0, 2));
    add_named(file, "'name':'path','componentType':5126,'count':2,'type':'VEC3'",
              GLTF_ARRAY(float, 0, 0, 0, 2, 0, 0));
    add_named(file, "'name':'glow','componentType':5121,'normalized':true,'count':2,'type':'VEC3'",
              GLTF_ARRAY(uint8_t, 0, 0, 0, 255, 255, 255));
    gltf_add_floats(file, 1, 0, 1, 0, 0, 2, 0);
    gltf_add_floats(file, 1, 0, 1);
    gltf_add(file, GLTF_U8, 1, false, GLTF_ARRAY(uint8_t, 0, 1));
    add_named(file, "'name':'faces','componentType':5121,'count':3,'type':'SCALAR'",
              GLTF_ARRAY(uint8_t, 0, 1, 2));
    gltf_assemble_glb(file, BODY);
}

/* Opens the model, edits, saves, reopens and exports. */
static gltf_json export_after(const char *edits)
{
    const folder_path work = folder_create();
    gltf_file file = {0};
    assemble(&file);
    folder_write(&work, "in.glb", file.bytes.bytes, file.bytes.size);
    gltf_release(&file);
    const folder_path saved = folder_file(&work, "a.posetty");
    const folder_path exported = folder_file(&work, "out.glb");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s\naction a\n%s\nsave %s\nopen %s\nexport %s", folder_file(&work, "in.glb").text,
                edits, saved.text, saved.text, exported.text);
    fixture_close(&at);
    const gltf_json json = gltf_json_open(exported.text);
    folder_remove(&work);
    return json;
}

static int accessor_of(const gltf_json *file, int channel, const char *key)
{
    return gltf_json_int(file, "animations/0/samplers/%d/%s",
                         gltf_json_int(file, "animations/0/channels/%d/sampler", channel), key);
}

static float last_time(const gltf_json *file, int channel)
{
    const int input = accessor_of(file, channel, "input");
    return gltf_json_float(file, input, gltf_json_int(file, "accessors/%d/count", input) - 1);
}

TEST(accessors_that_are_written_anew_keep_their_names_and_extras)
{
    gltf_json file = export_after("");
    const int corners = gltf_json_int(&file, "meshes/0/primitives/0/attributes/POSITION");
    assert_string_equal(gltf_json_text(&file, "accessors/%d/name", corners), "corners");
    assert_string_equal(gltf_json_text(&file, "accessors/%d/extras/unit", corners), "m");
    assert_string_equal(gltf_json_name(&file, "accessors", "meshes/0/primitives/0/indices"), "faces");
    assert_string_equal(gltf_json_name(&file, "accessors", "animations/0/samplers/0/input"), "clock");
    assert_string_equal(gltf_json_name(&file, "accessors", "animations/0/samplers/0/output"), "path");
    assert_string_equal(gltf_json_text(&file, "animations/0/samplers/0/extras/from"), "sampler");
    assert_string_equal(gltf_json_text(&file, "animations/0/channels/0/extras/from"), "channel");
    assert_null(memmem(file.bytes.bytes, file.bytes.size, "posetty:", 8));
    gltf_json_close(&file);
}

TEST(unplayed_channels_follow_a_retime)
{
    gltf_json file = export_after("retime 0:2 6");
    for (int channel = MOVE; channel <= LENS; channel++) {
        assert_near(last_time(&file, channel), 6, 1e-6);
    }
    assert_near(last_time(&file, FLAG), 3, 1e-6);
    assert_string_equal(gltf_json_text(&file, "accessors/%d/name", accessor_of(&file, COLOUR, "output")),
                        "glow");
    const int flags = accessor_of(&file, FLAG, "output");
    assert_int_equal(gltf_json_int(&file, "accessors/%d/componentType", flags), GLTF_U8);
    assert_memory_equal(gltf_json_view(&file, gltf_json_int(&file, "accessors/%d/bufferView", flags)), "\0\1",
                        2);
    gltf_json_close(&file);
}

/* The lens is 1 + 3u^2 - 2u^3 with u = t / 2, so at half a second it is 1.15625 and rises by 0.5625 a second.
 */
TEST(unplayed_channels_follow_a_trim)
{
    gltf_json file = export_after("action trim 0.5:1.5");
    assert_near(last_time(&file, COLOUR), 1, 1e-6);
    assert_near(gltf_json_float(&file, accessor_of(&file, COLOUR, "output"), 0), 0.25, 1e-6);
    assert_near(gltf_json_float(&file, accessor_of(&file, COLOUR, "output"), 5), 0.75, 1e-6);
    assert_string_equal(gltf_json_text(&file, "animations/0/samplers/%d/interpolation", LENS), "CUBICSPLINE");
    assert_near(gltf_json_float(&file, accessor_of(&file, LENS, "output"), 1), 1.15625, 1e-5);
    assert_near(gltf_json_float(&file, accessor_of(&file, LENS, "output"), 2), 0.5625, 1e-5);
    assert_near(gltf_json_float(&file, accessor_of(&file, FLAG, "input"), 1), 0.5, 1e-6);
    gltf_json_close(&file);
}

TEST(retiming_chosen_joints_leaves_unplayed_channels_as_they_were)
{
    gltf_json file = export_after("retime 0:2 6 joints=joint");
    assert_near(last_time(&file, MOVE), 6, 1e-6);
    assert_near(last_time(&file, COLOUR), 2, 0);
    assert_int_equal(gltf_json_int(&file, "accessors/%d/componentType", accessor_of(&file, COLOUR, "output")),
                     GLTF_U8);
    gltf_json_close(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accessors_that_are_written_anew_keep_their_names_and_extras),
        cmocka_unit_test(unplayed_channels_follow_a_retime),
        cmocka_unit_test(unplayed_channels_follow_a_trim),
        cmocka_unit_test(retiming_chosen_joints_leaves_unplayed_channels_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
