/* What an export must not lose: meshes that are hidden, and the names of buffer views and materials. */
#include <string.h>

#include "os/file.h"
#include "support/folder.h"
#include "support/gltf_json.h"
#include "support/rigs.h"

static const char MODEL[] =
    "{'asset':{'version':'2.0'},'buffers':[{'name':'data','extras':7,'byteLength':36,'uri':"
    "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"
    "'bufferViews':[{'buffer':0,'byteLength':36,'name':'points','extras':{'lod':2}},"
    "{'buffer':0,'byteLength':4,'name':'clock'}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
    "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
    "{'bufferView':1,'componentType':5126,'count':1,'type':'SCALAR'},"
    "{'bufferView':0,'componentType':5126,'count':1,'type':'VEC3'}],'materials':[{'name':'Gold'}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'_HEAT':1},'material':0}]}],"
    "'nodes':[{'mesh':0},{'name':'Spare','mesh':0,'extensions':{'KHR_node_visibility':{'visible':false}}}],"
    "'animations':[{'samplers':[{'input':2,'output':3}],"
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]}";

/* Writes MODEL as a.gltf in a new folder. */
static folder_path create_model_folder(void)
{
    pt_error error;
    pt_buffer text = {0};
    for (const char *at = MODEL; *at; at++) {
        pt_buffer_printf(&text, "%c", *at == '\'' ? '"' : *at);
    }
    const folder_path work = folder_create();
    assert_ok(pt_file_write(folder_file(&work, "a.gltf").text, &text, &error));
    pt_buffer_release(&text);
    return work;
}

static const pt_binding *binding_called(const fixture *at, const char *mesh)
{
    const pt_binding *bindings = pt_editor_object(&at->editor)->bindings;
    for (int i = 0; i < pt_count(bindings); i++) {
        if (strcmp(bindings[i].mesh->name, mesh) == 0) {
            return &bindings[i];
        }
    }
    fail_msg("no mesh is called %s", mesh);
    return bindings;
}

/* Returns the number of nodes. */
static int export_and_open(fixture *at, const char *path)
{
    fixture_run(at, "export %s\nopen %s", path, path);
    gltf_json file = gltf_json_open(path);
    const int count = gltf_json_count(&file, "nodes");
    gltf_json_close(&file);
    return count;
}

TEST(a_hidden_prop_comes_back_hidden_on_its_bone_and_can_be_shown)
{
    const folder_path work = folder_create();
    const folder_path path = folder_file(&work, "a.glb");
    fixture at;
    fixture_open(&at);
    pt_error error;
    pt_buffer triangle = {0};
    pt_buffer_append_text(&triangle, "o knife\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_ok(pt_file_write(folder_file(&work, "knife.obj").text, &triangle, &error));
    pt_buffer_release(&triangle);
    fixture_run(&at, "import %s/knife.obj\nobject knife\nobject hang RightHand\nset hidden on", work.text);
    const int node_count = export_and_open(&at, path.text);
    fixture_run(&at, "bone add Grip parent=Head\nbone delete Grip");
    assert_int_equal(export_and_open(&at, path.text), node_count);

    const pt_armature *armature = pt_editor_object(&at.editor)->armature;
    const pt_binding *knife = binding_called(&at, "knife");
    assert_true(knife->hidden);
    assert_true(pt_armature_is_above(armature, pt_armature_find(armature, "RightHand"),
                                     pt_armature_find(armature, knife->node)));
    fixture_run(&at, "set hidden off of=%s", knife->node);
    export_and_open(&at, path.text);
    assert_false(binding_called(&at, "knife")->hidden);
    fixture_close(&at);
    folder_remove(&work);
}

TEST(a_hidden_skinned_mesh_comes_back_hidden_and_can_be_shown)
{
    const folder_path work = folder_create();
    const folder_path path = folder_file(&work, "a.glb");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "set hidden on of=Mannequin");
    const int node_count = export_and_open(&at, path.text);
    assert_int_equal(export_and_open(&at, path.text), node_count);
    assert_true(binding_called(&at, "Mannequin")->hidden);
    assert_non_null(binding_called(&at, "Mannequin")->groups);
    fixture_run(&at, "set hidden off of=%s", binding_called(&at, "Mannequin")->node);
    export_and_open(&at, path.text);
    assert_false(binding_called(&at, "Mannequin")->hidden);
    fixture_close(&at);
    folder_remove(&work);
}

TEST(showing_a_files_hidden_node_changes_only_its_flag)
{
    const folder_path work = create_model_folder();
    const folder_path path = folder_file(&work, "a.glb");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s/a.gltf\nset hidden off of=Spare\nexport %s", work.text, path.text);
    gltf_json file = gltf_json_open(path.text);
    assert_true(cJSON_IsTrue(gltf_json_at(&file, "nodes/1/extensions/KHR_node_visibility/visible")));
    assert_int_equal(gltf_json_int(&file, "nodes/1/mesh"), 0);
    assert_int_equal(gltf_json_count(&file, "nodes"), 2);
    gltf_json_close(&file);
    fixture_close(&at);
    folder_remove(&work);
}

static const char *view_name(const gltf_json *file, const char *accessor_path)
{
    return gltf_json_name(file, "bufferViews", "accessors/%d/bufferView",
                          gltf_json_int(file, "%s", accessor_path));
}

TEST(buffers_and_views_keep_their_names_and_extras_and_an_obj_names_its_materials)
{
    pt_error error;
    pt_buffer text = {0};
    const folder_path work = create_model_folder();
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s/a.gltf\nsave %s/a.posetty\nopen %s/a.posetty", work.text, work.text, work.text);
    fixture_run(&at, "export %s/a.glb\nexport %s/a.obj", work.text, work.text);

    gltf_json file = gltf_json_open(folder_file(&work, "a.glb").text);
    assert_string_equal(view_name(&file, "meshes/0/primitives/0/attributes/POSITION"), "points");
    assert_string_equal(view_name(&file, "meshes/0/primitives/0/attributes/_HEAT"), "points");
    assert_string_equal(view_name(&file, "animations/0/samplers/0/input"), "clock");
    assert_int_equal(
        gltf_json_int(&file, "bufferViews/%d/extras/lod", gltf_json_find(&file, "bufferViews", "points", 0)),
        2);
    assert_string_equal(gltf_json_text(&file, "buffers/0/name"), "data");
    assert_int_equal(gltf_json_int(&file, "buffers/0/extras"), 7);
    gltf_json_close(&file);

    assert_ok(pt_file_read(folder_file(&work, "a.mtl").text, &text, &error));
    assert_contains(pt_buffer_text(&text), "newmtl Gold\n");
    pt_buffer_release(&text);
    fixture_close(&at);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hidden_prop_comes_back_hidden_on_its_bone_and_can_be_shown),
        cmocka_unit_test(a_hidden_skinned_mesh_comes_back_hidden_and_can_be_shown),
        cmocka_unit_test(showing_a_files_hidden_node_changes_only_its_flag),
        cmocka_unit_test(buffers_and_views_keep_their_names_and_extras_and_an_obj_names_its_materials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
