/* Buffers, accessors and primitives. */
#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

#include "support/folder.h"
#include "support/gltf_file.h"

static void assert_floats(const float *block, const float *wanted, size_t size)
{
    assert_int_equal(pt_count(block), size / sizeof *wanted);
    for (int i = 0; i < pt_count(block); i++) {
        assert_near(block[i], wanted[i], 1e-6);
    }
}

static void assert_indices(const gltf_file *file, int surface, const int *wanted, size_t size)
{
    const int *indices = file->posed.surfaces[surface].surface->indices;
    assert_int_equal(pt_count(indices), size / sizeof *wanted);
    assert_memory_equal(indices, wanted, size);
}

static const pt_surface *first_surface(const gltf_file *file)
{
    return file->document->objects[0].bindings[0].mesh->surfaces;
}

static pt_status read_text(gltf_file *file, const char *buffer_uri)
{
    gltf_assemble_text(file, buffer_uri, GLTF_MESH "," GLTF_NODE);
    return gltf_read(file, file->bytes.bytes, file->bytes.size);
}

TEST(offsets_add_up_and_a_stride_interleaves)
{
    gltf_file file = {0};
    gltf_add_view(&file, 0, GLTF_ARRAY(float, -1, -1));
    gltf_add_view(&file, 20, GLTF_ARRAY(float, 10, 11, 1, 2, 3, 12, 13, 4, 5, 6, 14, 15, 7, 8, 9));
    gltf_add_accessor(&file, "'bufferView':1,'byteOffset':8,'componentType':5126,'type':'VEC3','count':3");
    gltf_add_accessor(&file, "'bufferView':1,'componentType':5126,'type':'VEC2','count':3");
    gltf_load(&file, GLTF_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1}}]}]");
    assert_floats(first_surface(&file)->positions, GLTF_ARRAY(float, 1, 2, 3, 4, 5, 6, 7, 8, 9));
    assert_floats(first_surface(&file)->uvs[0], GLTF_ARRAY(float, 10, 11, 12, 13, 14, 15));
    assert_null(first_surface(&file)->normals);
    gltf_release(&file);
}

TEST(quantized_attributes_are_scaled_only_if_normalized)
{
    gltf_file file = {0};
    gltf_add_view(&file, 8, GLTF_ARRAY(int16_t, -32768, 300, 0, 77, 1, 2, 3, 77, 4, 5, 32767, 77));
    gltf_add_accessor(&file, "'bufferView':0,'componentType':5122,'type':'VEC3','count':3");
    gltf_add_view(&file, 4, GLTF_ARRAY(int8_t, -128, 0, 0, 9, 0, -127, 0, 9, 0, 64, 127, 9));
    gltf_add_accessor(&file, "'bufferView':1,'componentType':5120,'type':'VEC3','count':3,'normalized':true");
    gltf_add(&file, GLTF_I16, 2, true, GLTF_ARRAY(int16_t, -32768, -32767, 0, 32767, 4681, 0));
    gltf_add(&file, GLTF_U16, 2, true, GLTF_ARRAY(uint16_t, 0, 65535, 13107, 0, 0, 0));
    gltf_load(&file, GLTF_NODE ",'extensionsRequired':['KHR_mesh_quantization'],'meshes':[{'primitives':["
                               "{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TEXCOORD_1':3}}]}]");
    const pt_surface *surface = first_surface(&file);
    assert_floats(surface->positions, GLTF_ARRAY(float, -32768, 300, 0, 1, 2, 3, 4, 5, 32767));
    assert_floats(surface->normals, GLTF_ARRAY(float, -1, 0, 0, 0, -1, 0, 0, 0.503937F, 1));
    assert_floats(surface->uvs[0], GLTF_ARRAY(float, -1, -1, 0, 1, 1.0F / 7, 0));
    assert_floats(surface->uvs[1], GLTF_ARRAY(float, 0, 1, 0.2F, 0, 0, 0));
    gltf_release(&file);
}

TEST(vertex_colours_have_three_or_four_parts)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add(&file, GLTF_U8, 4, true, GLTF_ARRAY(uint8_t, 255, 0, 51, 102, 0, 0, 0, 0, 0, 255, 0, 255));
    gltf_load(&file, GLTF_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':0}},"
                               "{'attributes':{'POSITION':0,'COLOR_0':1}}]}]");
    assert_floats(first_surface(&file)[0].colours, GLTF_ARRAY(float, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1));
    assert_floats(first_surface(&file)[1].colours,
                  GLTF_ARRAY(float, 1, 0, 0.2F, 0.4F, 0, 0, 0, 0, 0, 1, 0, 1));
    gltf_release(&file);
}

#define SPARSE                                                                                   \
    "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,'values':{'bufferView':2," \
    "'byteOffset':4},'indices':{'bufferView':1,'byteOffset':2,'componentType':5123}}"

TEST(a_sparse_accessor_patches_its_base_or_zeros)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_view(&file, 0, GLTF_ARRAY(uint16_t, 0, 2));
    gltf_add_view(&file, 0, GLTF_ARRAY(float, -1, 7, 8, 9));
    gltf_add_accessor(&file, "'bufferView':0," SPARSE);
    gltf_add_accessor(&file, SPARSE);
    gltf_load(&file, GLTF_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':1}},"
                               "{'attributes':{'POSITION':2}},{'attributes':{'POSITION':0}}]}]");
    assert_floats(first_surface(&file)[0].positions, GLTF_ARRAY(float, 1, 0, 0, 0, 1, 0, 7, 8, 9));
    assert_floats(first_surface(&file)[1].positions, GLTF_ARRAY(float, 0, 0, 0, 0, 0, 0, 7, 8, 9));
    assert_floats(first_surface(&file)[2].positions, GLTF_ARRAY(float, 1, 0, 0, 0, 1, 0, 0, 0, 1));
    gltf_release(&file);
}

TEST(lists_strips_and_fans_become_triangles_with_or_without_indices)
{
    gltf_file file = {0};
    gltf_add_floats(&file, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0);
    gltf_add(&file, GLTF_U8, 1, false, GLTF_ARRAY(uint8_t, 4, 3, 2, 1));
    gltf_add(&file, GLTF_U16, 1, false, GLTF_ARRAY(uint16_t, 4, 3, 2, 1));
    gltf_add(&file, GLTF_U32, 1, false, GLTF_ARRAY(uint32_t, 4, 0, 2));
    gltf_load(&file, GLTF_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5},"
                               "{'attributes':{'POSITION':0},'mode':6},"
                               "{'attributes':{'POSITION':0},'mode':5,'indices':1},"
                               "{'attributes':{'POSITION':0},'mode':6,'indices':2},"
                               "{'attributes':{'POSITION':0},'indices':3}]}]");
    assert_indices(&file, 0, GLTF_ARRAY(int, 0, 1, 2, 1, 3, 2, 2, 3, 4));
    assert_indices(&file, 1, GLTF_ARRAY(int, 1, 2, 0, 2, 3, 0, 3, 4, 0));
    assert_indices(&file, 2, GLTF_ARRAY(int, 4, 3, 2, 3, 1, 2));
    assert_indices(&file, 3, GLTF_ARRAY(int, 3, 2, 4, 2, 1, 4));
    assert_indices(&file, 4, GLTF_ARRAY(int, 4, 0, 2));
    gltf_release(&file);
}

TEST(points_and_lines_are_left_out_with_one_warning)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_load(&file, GLTF_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0},"
                               "{'attributes':{'POSITION':0},'mode':3},{'attributes':{'POSITION':0}}]}]");
    assert_int_equal(file.posed.surface_count, 1);
    assert_string_equal(pt_buffer_text(&file.warnings), "tiny.glb: points and lines are not drawn\n");
    gltf_release(&file);
}

TEST(a_data_uri_is_base64)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);

    /* From coreutils' base64, of the floats 1 to 9. */
    assert_int_equal(read_text(&file, "data:application/gltf-buffer;base64,"
                                      "AACAPwAAAEAAAEBAAACAQAAAoEAAAMBAAADgQAAAAEEAABBB"),
                     PT_OK);
    assert_floats(first_surface(&file)->positions, GLTF_ARRAY(float, 1, 2, 3, 4, 5, 6, 7, 8, 9));
    assert_int_equal(read_text(&file, "data:;base64,AA*A"), PT_BAD_INPUT);
    assert_contains(file.error.message, "buffers[0]: character 15 of the data URI is not base64");
    gltf_release(&file);
}

TEST(a_path_is_relative_to_the_model_percent_decoded_and_may_hold_utf8)
{
    const folder_path folder = folder_create();
    const folder_path model = folder_file(&folder, "a.gltf");
    gltf_file file = {.path = model.text};
    gltf_add_triangle(&file);
    folder_write(&folder, "café 100%.bin", file.binary.bytes, file.binary.size);
    const char *const spellings[] = {"caf%C3%a9%20100%25.bin", "café 100%.bin", "./caf\\u00e9 100%.bin"};
    for (int i = 0; i < PT_COUNT_OF(spellings); i++) {
        assert_int_equal(read_text(&file, spellings[i]), PT_OK);
        assert_floats(first_surface(&file)->positions, GLTF_ARRAY(float, 1, 0, 0, 0, 1, 0, 0, 0, 1));
    }
    assert_int_equal(read_text(&file, "café 100%.bin%00.other"), PT_BAD_INPUT);
    assert_int_equal(read_text(&file, "gone.bin"), PT_BAD_INPUT);
    assert_contains(file.error.message, "gone.bin: cannot open");
    folder_write(&folder, "short.bin", file.binary.bytes, 20);
    assert_int_equal(read_text(&file, "short.bin"), PT_BAD_INPUT);
    assert_contains(file.error.message,
                    "a.gltf: bufferViews[0]: ends at byte 36, but buffers[0] has only 20");
    gltf_release(&file);
    folder_remove(&folder);
}

TEST(a_buffer_outside_the_models_folder_needs_permission)
{
    const folder_path folder = folder_create();
    const folder_path model = folder_file(&folder, "in/a.gltf");
    const folder_path outside = folder_file(&folder, "inn.bin");
    gltf_file file = {.path = model.text};
    gltf_add_triangle(&file);
    folder_write(&folder, "inn.bin", file.binary.bytes, file.binary.size);
    assert_int_equal(mkdir(folder_file(&folder, "in").text, 0700), 0);
    assert_int_equal(symlink(outside.text, folder_file(&folder, "in/link.bin").text), 0);
    const char *const ways[] = {"../inn.bin", "%2e%2e%2finn.bin", "link.bin", outside.text};
    for (int i = 0; i < PT_COUNT_OF(ways); i++) {
        file.outside_buffers = false;
        assert_int_equal(read_text(&file, ways[i]), PT_BAD_INPUT);
        assert_contains(file.error.message, "--outside-buffers");
        file.outside_buffers = true;
        assert_int_equal(read_text(&file, ways[i]), PT_OK);
    }
    gltf_release(&file);
    folder_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(offsets_add_up_and_a_stride_interleaves),
        cmocka_unit_test(quantized_attributes_are_scaled_only_if_normalized),
        cmocka_unit_test(vertex_colours_have_three_or_four_parts),
        cmocka_unit_test(a_sparse_accessor_patches_its_base_or_zeros),
        cmocka_unit_test(lists_strips_and_fans_become_triangles_with_or_without_indices),
        cmocka_unit_test(points_and_lines_are_left_out_with_one_warning),
        cmocka_unit_test(a_data_uri_is_base64),
        cmocka_unit_test(a_path_is_relative_to_the_model_percent_decoded_and_may_hold_utf8),
        cmocka_unit_test(a_buffer_outside_the_models_folder_needs_permission),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
