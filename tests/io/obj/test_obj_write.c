#include "support/test.h"

#include "io/export.h"
#include "support/folder.h"
#include "support/gltf_file.h"

static pt_status export_to(const gltf_file *file, float time, const folder_path *folder, const char *name,
                           pt_error *error)
{
    const folder_path path = folder_file(folder, name);
    return pt_export(file->document, &(pt_export_request){.path = path.text, .time = time}, error);
}

TEST(surfaces_are_written_posed_with_running_numbers_and_mirrors_rewound)
{
    gltf_file file = {0};
    gltf_add_floats(&file, 3, 9, 9, 9, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    gltf_add(&file, GLTF_U8, 1, false, GLTF_ARRAY(uint8_t, 3, 1, 2));
    gltf_add_floats(&file, 2, 9, 9, 0, 0, 1, 0.25F, 0.5F, 1);
    gltf_add_floats(&file, 1, 0, 4);
    gltf_add_floats(&file, 3, 0, 0, 0, 8, 0, 0);
    gltf_load(&file, "'meshes':[{'primitives':[{'indices':1,'attributes':{'POSITION':0,'TEXCOORD_0':2}}]},"
                     "{'primitives':[{'indices':1,'attributes':{'POSITION':0,'NORMAL':0}}]}],"
                     "'nodes':[{'name':'a\\nb','mesh':0,'scale':[-1,1,1]},{'name':'c','mesh':1}],"
                     "'animations':[{'samplers':[{'input':3,'output':4}],"
                     "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    gltf_pose(&file, 0, 0);
    const folder_path folder = folder_create();
    pt_error error;
    assert_ok(export_to(&file, 1, &folder, "x.OBJ", &error));
    folder_assert_text(
        &folder, "x.OBJ",
        "# Written by posetty\nmtllib x.mtl\n"
        "o a?b\nv 1 0 0\nvt 0 1\nv 2 1 0\nvt 1 0.75\nv 2 0 1\nvt 0.5 0\nusemtl Material\nf 2/2 1/1 3/3\n"
        "o c\nv 1 0 0\nvn 1 0 0\nv 0 1 0\nvn 0 1 0\nv 0 0 1\nvn 0 0 1\nusemtl Material.001\n"
        "f 6//3 4//1 5//2\n# crc32 de2947f5\n");
    folder_remove(&folder);
    gltf_release(&file);
}

TEST(an_unknown_format_and_a_pose_that_overflows_write_nothing)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_load(&file, GLTF_MESH ",'nodes':[{'scale':[1e30,1,1],'children':[1]},"
                               "{'name':'giant','mesh':0,'scale':[1e30,1,1]}]");
    const folder_path folder = folder_create();
    pt_error error;
    assert_int_equal(export_to(&file, 0, &folder, "x.stl", &error), PT_BAD_USAGE);
    assert_int_equal(export_to(&file, 0, &folder, "x.obj", &error), PT_BAD_INPUT);
    assert_contains(error.message, "x.obj: \"giant\" has vertices too far out");
    assert_int_equal(folder_entry_count(&folder), 0);
    folder_remove(&folder);
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_are_written_posed_with_running_numbers_and_mirrors_rewound),
        cmocka_unit_test(an_unknown_format_and_a_pose_that_overflows_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
