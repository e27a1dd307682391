/* Bad input gives one clear line, or a document that can be posed. Best run with SANITIZE=1. */
#include "support/test.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "skin/packed_surface.h"
#include "support/gltf_file.h"

#define PRIMITIVE(members) GLTF_NODE ",'meshes':[{'primitives':[{" members "}]}]"
#define SAMPLER(members)                                                  \
    GLTF_NODE "," GLTF_MESH ",'animations':[{'samplers':[{" members "}]," \
              "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]"

static const char sample_body[] =
    "'scene':0,'scenes':[{'nodes':[0,1]}],'nodes':[{'name':'body','mesh':0,'skin':0,'weights':[0.5]},"
    "{'name':'hip','children':[2],'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1]},"
    "{'translation':[0,1,0],'rotation':[0,0,0,1],'scale':[1,2,1],'mesh':0}],"
    "'skins':[{'joints':[1,2],'inverseBindMatrices':4}],'meshes':[{'weights':[1],'primitives':[{'mode':4,"
    "'indices':1,'material':0,'targets':[{'POSITION':7}],"
    "'attributes':{'POSITION':0,'NORMAL':0,'COLOR_0':3,'JOINTS_0':2,'WEIGHTS_0':3}}]}],"
    "'materials':[{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,1],'baseColorTexture':"
    "{'index':0,'extensions':{'KHR_texture_transform':{'rotation':1,'texCoord':1}}}}}],"
    "'textures':[{'source':0,'sampler':0}],'samplers':[{'wrapS':33071}],'images':[{'bufferView':1}],"
    "'animations':[{'samplers':[{'input':5,'output':3},{'input':5,'output':5,'interpolation':'STEP'},"
    "{'input':6,'output':0,'interpolation':'CUBICSPLINE'}],'channels':["
    "{'sampler':0,'target':{'node':2,'path':'rotation'}},{'sampler':1,'target':{'node':0,'path':'weights'}},"
    "{'sampler':2,'target':{'node':2,'path':'scale'}}]}]";

/* With no skin, so that the keys make the joints. */
static const char extended_body[] =
    "'extensionsRequired':['KHR_texture_basisu'],'extensionsUsed':['EXT_texture_webp'],'extensions':"
    "{'VRMC_vrm_animation':{'humanoid':{'humanBones':{'hips':{'node':0}}},'lookAt':{'node':2}}},"
    "'nodes':[{'children':[1],'extensions':{'KHR_node_visibility':{'visible':false}}},{'mesh':0,"
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':3}}}},{'camera':0}],"
    "'meshes':[{'extras':{'targetNames':['a']},'primitives':[{'attributes':{'POSITION':0},"
    "'targets':[{'POSITION':0},{'POSITION':0}]}]}],'animations':[{'samplers':[{'input':5,'output':5},"
    "{'input':6,'output':5,'interpolation':'CUBICSPLINE'}],'channels':["
    "{'sampler':0,'target':{'extensions':{'KHR_animation_pointer':{'pointer':'/nodes/1/weights/0'}}}},"
    "{'sampler':1,'target':{'extensions':{'KHR_animation_pointer':{'pointer':'/nodes/1/weights/1'}}}},"
    "{'sampler':0,'target':{'extensions':{'KHR_animation_pointer':"
    "{'pointer':'/nodes/0/extensions/KHR_node_visibility/visible'}}}}]}]";

/* The accessors that both bodies name. */
static gltf_file sample_data(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add(&file, GLTF_U16, 1, false, GLTF_ARRAY(uint16_t, 0, 1, 2));
    gltf_add(&file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0));
    gltf_add_floats(&file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 0.25F, 0.75F, 0, 0);
    gltf_add_floats(&file, 16, [0] = 1, [5] = 1, [10] = 1, [15] = 1, 1, [21] = 1, [26] = 1, [31] = 1);
    gltf_add_floats(&file, 1, 0, 1, 2);
    gltf_add_floats(&file, 1, 0);
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,"
                             "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':0}}");
    return file;
}

static void assert_one_clear_line(const pt_error *error)
{
    assert_int_equal(error->status, PT_BAD_INPUT);
    assert_int_equal(strncmp(error->message, "tiny.glb: ", 10), 0);
    assert_true(strlen(error->message) > 20);
    for (const char *at = error->message; *at; at += pt_text_printable_length(at)) {
        assert_true(pt_text_printable_length(at) > 0);
    }
}

static void assert_consistent(const pt_surface *surface)
{
    const int count = pt_surface_vertex_count(surface);
    assert_non_null(surface->material);
    assert_true(!surface->normals || pt_count(surface->normals) == 3 * count);
    assert_true(!surface->colours || pt_count(surface->colours) == 4 * count);
    assert_in_range(surface->material->colour_map.uv_set, 0, PT_UV_SETS - 1);
    for (int i = 0; i < pt_count(surface->indices); i++) {
        assert_in_range(surface->indices[i], 0, count - 1);
    }
    const pt_packed_surface *packed = pt_surface_pack(surface);
    for (int i = 0; i < pt_count(surface->indices); i++) {
        assert_in_range(packed->indices[i], 0, packed->vertex_count - 1);
    }
    pt_block_release(packed);
}

/* Returns whether the file loaded. */
static bool try_bytes(gltf_file *file, const uint8_t *bytes, size_t size)
{
    if (gltf_read(file, bytes, size) != PT_OK) {
        assert_one_clear_line(&file->error);
        assert_null(file->document);
        return false;
    }
    for (int action = PT_NO_ACTION; action < pt_count(file->document->actions); action++) {
        gltf_pose(file, action, 0.4F);
    }
    for (int i = 0; i < file->posed.surface_count; i++) {
        assert_consistent(file->posed.surfaces[i].surface);
    }
    return true;
}

static void assemble_embedded(gltf_file *file, const char *body)
{
    pt_buffer uri = {0};
    pt_buffer_append_text(&uri, "data:application/octet-stream;base64,");
    append_base64(&uri, file->binary.bytes, file->binary.size);
    gltf_assemble_text(file, pt_buffer_text(&uri), body);
    pt_buffer_release(&uri);
}

static void assert_only_the_whole_loads(gltf_file *file)
{
    for (size_t size = 0; size <= file->bytes.size; size++) {
        assert_int_equal(try_bytes(file, file->bytes.bytes, size), size == file->bytes.size);
    }
}

TEST(every_truncation_is_refused)
{
    gltf_file file = sample_data();
    gltf_assemble_glb(&file, sample_body);
    assert_only_the_whole_loads(&file);
    assemble_embedded(&file, sample_body);
    assert_only_the_whole_loads(&file);
    gltf_release(&file);
}

PROPERTY_TEST(changed_bytes_are_refused_or_harmless)
{
    enum { ROUNDS = 4000 };
    gltf_file file = sample_data();
    rng rng = {1};
    int loaded = 0;
    for (int round = 0; round < ROUNDS; round++) {
        gltf_assemble_glb(&file, sample_body);
        const int size = (int)file.bytes.size;
        const int binary_size = (int)file.binary.size;
        for (int changes = 1 + rng_below(&rng, 3); changes > 0; changes--) {
            const int places[] = {rng_below(&rng, 20), rng_below(&rng, size),
                                  size - 1 - rng_below(&rng, binary_size + 8)};
            file.bytes.bytes[places[round % 3]] = rng_bits(&rng);
        }
        loaded += try_bytes(&file, file.bytes.bytes, file.bytes.size);
    }
    assert_in_range(loaded, ROUNDS / 10, ROUNDS * 9 / 10);
    gltf_release(&file);
}

/* Replaces the value that comes `place` values into the tree, breadth first. NULL removes it. */
static bool replace_value(cJSON *root, int place, const char *json)
{
    cJSON *queue[1024] = {root};
    int count = 1;
    for (int next = 0; next < count; next++) {
        for (cJSON *item = queue[next]->child; item; item = item->next) {
            if (count++ <= place) {
                queue[count - 1] = item;
            } else if (!json) {
                cJSON_Delete(cJSON_DetachItemViaPointer(queue[next], item));
                return true;
            } else {
                return item->string ? cJSON_ReplaceItemInObjectCaseSensitive(queue[next], item->string,
                                                                             cJSON_Parse(json))
                                    : cJSON_ReplaceItemViaPointer(queue[next], item, cJSON_Parse(json));
            }
        }
    }
    return false;
}

static void try_wrong_values(const char *body)
{
    static const char *const values[] = {
        NULL, "null", "true", "\"\\u001b\"", "[]",   "{}",   "[0]",  "-1",   "0",        "1",
        "2",  "3",    "7",    "0.5",         "5121", "5125", "3e38", "1e39", "60000000", "2147483647"};
    gltf_file file = sample_data();
    assemble_embedded(&file, body);
    assert_true(try_bytes(&file, file.bytes.bytes, file.bytes.size));
    int tried = 0;
    int loaded = 0;
    for (int i = 0; i < PT_COUNT_OF(values); i++) {
        bool more = true;
        for (int place = 0; more; place++) {
            cJSON *root = cJSON_Parse(pt_buffer_text(&file.bytes));
            more = replace_value(root, place, values[i]);
            char *text = cJSON_PrintUnformatted(root);
            loaded += try_bytes(&file, (const uint8_t *)text, strlen(text));
            tried++;
            free(text);
            cJSON_Delete(root);
        }
    }
    assert_true(tried > (body == sample_body ? 4000 : 3000));
    assert_in_range(loaded, tried / 10, tried * 9 / 10);
    gltf_release(&file);
}

TEST(any_json_value_may_be_missing_or_wrong)
{
    try_wrong_values(sample_body);
    try_wrong_values(extended_body);
}

TEST(an_error_names_the_location_and_the_cause)
{
    static const char *const cases[][2] = {
        {"'nodes':[{},]", "the JSON is not valid at line 5"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "nodes[0]: its parents form a loop"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]",
         "nodes[1].children[0]: nodes[2] is already a child"},
        {"'nodes':[{'mesh':4}]", "nodes[0].mesh: there is no meshes[4]: the file has 0"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale: must have 3 numbers, not 2"},
        {"'nodes':[{'scale':[1,1e39,1]}]", "nodes[0].scale[1]: must be a finite number"},
        {PRIMITIVE("'attributes':{'POSITION':3}"),
         "attributes.POSITION: must have 3 numbers an element, not 4"},
        {PRIMITIVE("'attributes':{'POSITION':0},'indices':5"), "accessors[5]: must hold unsigned integers"},
        {PRIMITIVE("'attributes':{'POSITION':0},'indices':8"),
         "primitives[0].indices: names vertex 3 of only 3"},
        {PRIMITIVE("'attributes':{'POSITION':0,'JOINTS_0':2}"), "attributes: has JOINTS_0 but no WEIGHTS_0"},
        {PRIMITIVE("'attributes':{'POSITION':9}"), "POSITION: accessors[9] holds NaN or infinity"},
        {PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':9}"),
         "NORMAL: has 1 elements, but there are 3 vertices"},
        {SAMPLER("'input':6,'output':0"), "animations[0].samplers[0]: 3 values do not fit its 1 keys"},
        {SAMPLER("'input':8,'output':0"), "samplers[0].input: time runs backward at key 2"},
        {"'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}],'meshes':[{'name':'m','primitives':["
         "{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3}}]}]",
         "mesh \"m\" has weights for joint 1, but its skin has only 1"},
    };
    gltf_file file = sample_data();
    gltf_add(&file, GLTF_U8, 1, false, GLTF_ARRAY(uint8_t, 0, 3, 2));
    gltf_add_floats(&file, 3, 0, NAN, 0);
    for (int i = 0; i < PT_COUNT_OF(cases); i++) {
        assert_contains(gltf_refusal(&file, cases[i][0]), cases[i][1]);
    }
    gltf_release(&file);
}

TEST(names_cannot_steer_a_terminal)
{
    gltf_file file = sample_data();
    file.path = "a\033b.glb";
    gltf_load(&file, "'nodes':[{'name':'\\u001b[2J','mesh':0},{'name':'\\u009b[2J'},{'name':'\\n[2J'}],"
                     "'meshes':[{'name':'tête\\n'}],'animations':[{'name':'\377\\r'}]");
    const pt_object *object = file.document->objects;
    assert_string_equal(object->name, "a?b");
    assert_string_equal(object->armature->bones[0].name, "?[2J");
    assert_null(strstr(object->armature->bones[1].name, "\302\233"));
    assert_int_not_equal(pt_armature_find(object->armature, object->armature->bones[2].name), 0);
    assert_string_equal(object->bindings[0].mesh->name, "tête?");
    assert_string_equal(file.document->actions[0].name, "%FF?");
    gltf_release(&file);
}

static void append_repeated(pt_buffer *body, const char *before, const char *item, int count,
                            const char *after)
{
    pt_buffer_append_text(body, before);
    for (int i = 0; i < count; i++) {
        pt_buffer_printf(body, "%s%s", i ? "," : "", item);
    }
    pt_buffer_append_text(body, after);
}

static void assert_too_much(gltf_file *file, pt_buffer *body)
{
    assert_contains(gltf_refusal(file, pt_buffer_text(body)), "far more data than a file of");
    pt_buffer_clear(body);
}

TEST(a_small_file_cannot_ask_for_gigabytes)
{
    gltf_file file = sample_data();
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':30000000");
    gltf_add(&file, GLTF_U32, 4, false, GLTF_ARRAY(uint32_t, [0] = 999999, [11] = 0));
    gltf_add_accessor(&file, "'componentType':5126,'type':'SCALAR','count':1000000");
    pt_buffer body = {0};
    pt_buffer_append_text(&body, PRIMITIVE("'attributes':{'POSITION':8}"));
    assert_too_much(&file, &body);

    append_repeated(&body, "'nodes':[", "{'mesh':0}", 100,
                    "],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':9,'WEIGHTS_0':3}}]}]");
    assert_too_much(&file, &body);

    append_repeated(&body, "'nodes':[{}],'animations':[{'samplers':[{'input':10,'output':10}],'channels':[",
                    "{'sampler':0,'target':{'node':0,'path':'weights'}}", 100, "]}]");
    assert_too_much(&file, &body);
    pt_buffer_release(&body);
    gltf_release(&file);
}

TEST(a_chain_of_very_many_nodes_needs_no_deep_stack)
{
    enum { DEPTH = 50000 };
    gltf_file file = sample_data();
    pt_buffer body = {0};
    pt_buffer_append_text(&body, GLTF_MESH ",'nodes':[");
    for (int node = 1; node <= DEPTH; node++) {
        pt_buffer_printf(&body, "{'name':'a','translation':[1,0,0],'children':[%d]},", node);
    }
    pt_buffer_append_text(&body, "{'mesh':0}]");
    gltf_load(&file, pt_buffer_text(&body));
    assert_near(gltf_position(&file, 0, 0).x, DEPTH + 1, 0);
    pt_buffer_release(&body);
    gltf_release(&file);
}

static void check_not_called_damage(gltf_file *file, const void *bytes, size_t size, const char *wanted)
{
    assert_int_equal(gltf_read(file, bytes, size), PT_BAD_INPUT);
    assert_contains(file->error.message, wanted);
    assert_null(strstr(file->error.message, "damaged"));
}

TEST(another_version_or_kind_of_file_is_named_and_not_called_damaged)
{
    static const char *const cases[][2] = {
        {"{\"asset\":{\"version\":\"1.0\"},\"nodes\":{}}",
         "it is glTF 1.0, and posetty reads glTF 2.0; `gltf-pipeline"},
        {"{\"asset\":{\"version\":0.8}}", "it is glTF 0.8, and posetty reads glTF 2.0; `gltf-pipeline"},
        {"{\"bufferViews\":{}}", "it is glTF 1.0"},
        {"{\"asset\":{\"version\":\"3.0\"}}", "it is glTF 3.0, and posetty reads glTF 2.0; export"},
        {"{\"asset\":{\"version\":\"2.1\",\"minVersion\":\"2.1\"}}", "it is glTF 2.1"},
        {"{\"metadata\":{}}", "this JSON is not glTF"},
        {"\n<!DOCTYPE html>", "a web page"},
        {"PK\3\4", "a ZIP archive"},
        {"\x1f\x8b\x08", "gunzip"},
        {"Not Found", "it is not glTF"},
        {"{\"min\":[NaN]}", "NaN and Infinity"},
        {"{\"min\":[-Infinity]}", "NaN and Infinity"},
        {"{\n// a note\n\"a\":1}", "line 2, byte 3: JSON has no comments"},
        {"{\"a\":1,\n}", "no comma may follow"},
        {"{\"a\":[1, ]}", "no comma may follow"},
        {"{'a':1}", "double quotes"},
        {"{\"a\":[\"b\\\"]}", "cut short"},
    };
    gltf_file file = {0};
    for (int i = 0; i < PT_COUNT_OF(cases); i++) {
        check_not_called_damage(&file, cases[i][0], strlen(cases[i][0]), cases[i][1]);
    }
    check_not_called_damage(&file, GLTF_ARRAY(uint8_t, 'g', 'l', 'T', 'F', 1, [19] = 0),
                            "it is binary glTF 1.0, and posetty reads glTF 2.0; `gltf-pipeline");
    check_not_called_damage(&file, "{\0}\0", 4, "UTF-16");
    char deep[2000] = "{\"a\":";
    memset(deep + strlen(deep), '[', 1500);
    check_not_called_damage(&file, deep, strlen(deep), "nests past the limit of 1000 levels");
    gltf_release(&file);
}

TEST(a_buffer_that_is_a_url_or_an_lfs_pointer_is_named)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_assemble_text(&file, "scheme:///a.bin", GLTF_MESH "," GLTF_NODE);
    check_not_called_damage(&file, file.bytes.bytes, file.bytes.size, "is a URL");
    gltf_assemble_text(&file, "data:;base64,dmVyc2lvbiBodHRwczovL2dpdC1sZnM=", GLTF_MESH "," GLTF_NODE);
    check_not_called_damage(&file, file.bytes.bytes, file.bytes.size, "is only a Git LFS pointer");
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(changed_bytes_are_refused_or_harmless),
        cmocka_unit_test(any_json_value_may_be_missing_or_wrong),
        cmocka_unit_test(an_error_names_the_location_and_the_cause),
        cmocka_unit_test(names_cannot_steer_a_terminal),
        cmocka_unit_test(a_small_file_cannot_ask_for_gigabytes),
        cmocka_unit_test(a_chain_of_very_many_nodes_needs_no_deep_stack),
        cmocka_unit_test(another_version_or_kind_of_file_is_named_and_not_called_damaged),
        cmocka_unit_test(a_buffer_that_is_a_url_or_an_lfs_pointer_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
