/* What an export keeps of any format: sparse morphs, tangents, the names of materials, and frame rates. */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "support/file_fixture.h"
#include "support/gltf_file.h"
#include "support/gltf_json.h"

enum { VERTICES = 3000, TARGETS = 40 };

static size_t size_of(const folder_path *folder, const char *name)
{
    pt_buffer bytes = {0};
    pt_error error;
    assert_ok(pt_file_read(folder_file(folder, name).text, &bytes, &error));
    const size_t size = bytes.size;
    pt_buffer_release(&bytes);
    return size;
}

/* Target t lifts vertex 70 t by 1, and rests at a weight of t. */
static void load_face(gltf_file *file)
{
    static float positions[3 * VERTICES];
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        positions[3 * vertex] = (float)vertex;
    }
    gltf_add(file, GLTF_FLOAT, 3, false, positions, sizeof positions);
    gltf_add_view(file, 0, GLTF_ARRAY(float, 0, 1, 0));
    pt_buffer body = {0};
    pt_buffer weights = {0};
    pt_buffer_append_text(&body,
                          GLTF_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[");
    for (int target = 0; target < TARGETS; target++) {
        char members[256];
        gltf_add_view(file, 0, GLTF_ARRAY(uint32_t, (uint32_t)(70 * target)));
        snprintf(members, sizeof members,
                 "'componentType':5126,'type':'VEC3','count':%d,'sparse':{'count':1,"
                 "'indices':{'bufferView':%d,'componentType':5125},'values':{'bufferView':1}}",
                 VERTICES, 2 + target);
        gltf_add_accessor(file, members);
        pt_buffer_printf(&body, "%s{'POSITION':%d}", target ? "," : "", 1 + target);
        pt_buffer_printf(&weights, "%s%d", target ? "," : "", target);
    }
    pt_buffer_printf(&body, "]}],'weights':[%s]}]", pt_buffer_text(&weights));
    gltf_load(file, pt_buffer_text(&body));
    pt_buffer_release(&body);
    pt_buffer_release(&weights);
}

TEST(sparse_morphs_stay_sparse_in_a_document_and_an_export)
{
    gltf_file file = {0};
    load_face(&file);
    const folder_path work = folder_create();
    const folder_path saved = folder_file(&work, "a.posetty");
    fixture at;
    fixture_open_on(&at, file.document);
    fixture_run(&at, "save %s\nopen %s\nexport %s", saved.text, saved.text, folder_file(&work, "a.glb").text);
    fixture_close(&at);
    assert_in_range(size_of(&work, "a.posetty"), 1, 2 * file.bytes.size);
    assert_in_range(size_of(&work, "a.glb"), 1, 2 * file.bytes.size);

    gltf_json exported = gltf_json_open(folder_file(&work, "a.glb").text);
    gltf_file copy = {0};
    assert_int_equal(gltf_read(&copy, exported.bytes.bytes, exported.bytes.size), PT_OK);
    gltf_pose(&copy, PT_NO_ACTION, 0);
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        const int lift = vertex % 70 == 0 && vertex / 70 < TARGETS ? vertex / 70 : 0;
        assert_vec3_near(gltf_position(&copy, 0, vertex), 0, (pt_vec3){(float)vertex, (float)lift, 0});
    }
    gltf_json_close(&exported);
    gltf_release(&copy);
    gltf_release(&file);
    folder_remove(&work);
}

/* Joint b rests 90 degrees about Z away from where it was bound, so editing weights moves the vertices there.
 */
TEST(tangents_rotate_with_a_mesh_that_is_bound_anew)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    gltf_add_floats(&file, 4, 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1);
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    gltf_add_floats(&file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    gltf_load(&file, "'nodes':[{'mesh':0,'skin':0},{'name':'a','children':[2]},{'name':'b','rotation':[0,0,0."
                     "7071068,0.7071068]}],"
                     "'skins':[{'joints':[1,2]}],'meshes':[{'primitives':[{'attributes':"
                     "{'POSITION':0,'NORMAL':1,'TANGENT':2,'JOINTS_0':3,'WEIGHTS_0':4}}]}]");
    const folder_path work = folder_create();
    fixture at;
    fixture_open_on(&at, file.document);
    fixture_run(&at, "weights assign a 1\nexport %s", folder_file(&work, "a.glb").text);
    fixture_close(&at);
    gltf_json exported = gltf_json_open(folder_file(&work, "a.glb").text);
    const int tangents = gltf_json_int(&exported, "meshes/0/primitives/0/attributes/TANGENT");
    static const float wanted[] = {1, 0, 0, -1, 0, 1, 0, -1};
    for (int i = 0; i < PT_COUNT_OF(wanted); i++) {
        assert_near(gltf_json_float(&exported, tangents, i), wanted[i], 1e-5);
    }
    gltf_json_close(&exported);
    gltf_release(&file);
    folder_remove(&work);
}

static void assert_exports_material(const folder_path *work, const char *model, const char *name)
{
    const folder_path saved = folder_file(work, "a.posetty");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s\nsave %s\nopen %s\nexport %s", model, saved.text, saved.text,
                folder_file(work, "a.glb").text);
    fixture_close(&at);
    gltf_json exported = gltf_json_open(folder_file(work, "a.glb").text);
    assert_string_equal(gltf_json_text(&exported, "materials/0/name"), name);
    gltf_json_close(&exported);
    folder_remove(work);
}

TEST(materials_of_obj_and_fbx_keep_their_names)
{
    folder_path work = folder_with(
        (const char *[]){"a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl old oak\nf 1 2 3\n",
                         "a.mtl", "newmtl old oak\nKd 1 0 0\n", NULL});
    assert_exports_material(&work, folder_file(&work, "a.obj").text, "old oak");
    work = folder_create();
    pt_buffer nameless = {0};
    pt_buffer named = {0};
    pt_error error;
    assert_ok(pt_file_read("tools/fuzz/seeds/fbx.7", &nameless, &error));
    const char *text = pt_buffer_text(&nameless);
    const char *rest = strstr(text, "Material::") + strlen("Material::");
    pt_buffer_printf(&named, "%.*sbrass%s", (int)(rest - text), text, rest);
    folder_write(&work, "a.fbx", named.bytes, named.size);
    assert_exports_material(&work, folder_file(&work, "a.fbx").text, "brass");
    pt_buffer_release(&nameless);
    pt_buffer_release(&named);
}

/* Runs the script, exports, and checks how the BVH counts its frames. */
static void assert_frames(const folder_path *work, const char *model, const char *script, const char *wanted)
{
    const folder_path path = folder_file(work, "out.bvh");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s\n%s\nexport %s", model, script, path.text);
    fixture_close(&at);
    pt_buffer text = {0};
    pt_error error;
    assert_ok(pt_file_read(path.text, &text, &error));
    assert_contains(pt_buffer_text(&text), wanted);
    pt_buffer_release(&text);
    assert_int_equal(remove(path.text), 0);
}

#define CLIP(frame_time)                                                                                     \
    "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 " \
    "0\n}\n}\n"                                                                                              \
    "MOTION\nFrames: 7\nFrame Time: " frame_time "\n0 0 0\n9 0 0\n3 0 0\n20 0 0\n1 0 0\n7 0 0\n2 0 0\n"

TEST(bvh_has_the_rate_of_its_clip_unless_one_is_given)
{
    const folder_path work =
        folder_with((const char *[]){"fast.bvh", CLIP("0.0078125"), "slow.bvh", CLIP("0.25"), NULL});
    const folder_path fast = folder_file(&work, "fast.bvh");
    assert_frames(&work, fast.text, "", "Frames: 7\nFrame Time: 0.007812500\n");
    assert_frames(&work, folder_file(&work, "slow.bvh").text, "", "Frames: 7\nFrame Time: 0.250000000\n");
    assert_frames(&work, fast.text, "set fps 25", "Frames: 3\nFrame Time: 0.040000000\n");
    assert_frames(&work, fast.text, "action 0\naction copy b", "Frames: 7\nFrame Time: 0.007812500\n");

    /* glTF states no rate, so it is read from the keys. Keys made by hand have none. */
    const folder_path glb = folder_file(&work, "fast.glb");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s\nexport %s", fast.text, glb.text);
    fixture_close(&at);
    assert_frames(&work, glb.text, "", "Frames: 7\nFrame Time: 0.007812500\n");
    assert_frames(&work, "@mannequin", "action new a\nkey 0\nkey 0.5\nkey 1\nkey 1.5\nkey 2",
                  "Frames: 51\nFrame Time: 0.040000000\n");
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparse_morphs_stay_sparse_in_a_document_and_an_export),
        cmocka_unit_test(tangents_rotate_with_a_mesh_that_is_bound_anew),
        cmocka_unit_test(materials_of_obj_and_fbx_keep_their_names),
        cmocka_unit_test(bvh_has_the_rate_of_its_clip_unless_one_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
