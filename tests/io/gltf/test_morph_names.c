/* The names of morph targets: read from glTF, listed, saved and exported. */
#include "support/test.h"

#include "cli/info.h"
#include "io/document/archive.h"
#include "io/gltf/write/glb_write.h"
#include "support/gltf_file.h"

#define MORPHED(on_primitive, on_mesh)                                                                       \
    GLTF_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'POSITION'" \
              ":0},{'POSITION':0}]" on_primitive "}]" on_mesh "}]"
#define NAMES ",'extras':{'targetNames':['smile',7,'blink','surplus']}"

static const pt_mesh *mesh_of(const gltf_file *file)
{
    return file->document->objects->bindings->mesh;
}

static void check_names(const gltf_file *file)
{
    assert_string_equal(pt_mesh_morph_name(mesh_of(file), 0), "smile");
    assert_null(pt_mesh_morph_name(mesh_of(file), 1));
    assert_string_equal(pt_mesh_morph_name(mesh_of(file), 2), "blink");
    assert_null(pt_mesh_morph_name(mesh_of(file), 3));
}

static gltf_file load(const char *body)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_load(&file, body);
    return file;
}

TEST(names_come_from_the_mesh_or_a_primitive)
{
    gltf_file file = load(MORPHED(",'extras':{'targetNames':['other']}", NAMES));
    check_names(&file);
    gltf_load(&file, MORPHED(NAMES, ""));
    check_names(&file);
    gltf_load(&file, MORPHED(",'extras':3", ",'extras':{'targetNames':'smile'}"));
    assert_null(mesh_of(&file)->morph_names);
    gltf_release(&file);
}

TEST(info_lists_them)
{
    gltf_file file = load(MORPHED("", NAMES));
    pt_buffer text = {0};
    pt_info_write_text(file.document, &text);
    pt_info_write_json(file.document, &text);
    assert_contains(pt_buffer_text(&text), "3 morph targets:\n    smile, (unnamed), blink\n");
    assert_contains(pt_buffer_text(&text), "\"morph_names\":[\"smile\",null,\"blink\"]");
    pt_buffer_release(&text);
    gltf_release(&file);
}

TEST(they_survive_a_document_and_a_glb)
{
    gltf_file file = load(MORPHED("", NAMES));
    pt_error error;
    pt_archive_writer writer = {0};
    pt_buffer bytes = {0};
    assert_ok(pt_archive_write(&writer, PT_DOCUMENT_MAGIC, file.document, &bytes, &error));
    pt_archive_writer_release(&writer);
    assert_int_equal(gltf_read(&file, bytes.bytes, bytes.size), PT_OK);
    check_names(&file);
    pt_buffer_clear(&bytes);
    assert_ok(pt_glb_write(file.document, &(pt_export_request){.path = "a.glb", .time = 0}, &bytes, &error));
    assert_int_equal(gltf_read(&file, bytes.bytes, bytes.size), PT_OK);
    check_names(&file);
    pt_buffer_release(&bytes);
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_come_from_the_mesh_or_a_primitive),
        cmocka_unit_test(info_lists_them),
        cmocka_unit_test(they_survive_a_document_and_a_glb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
