/* A file whose actions share a name. */
#include "support/folder.h"
#include "support/gltf_file.h"
#include "support/shell.h"

#define MOVE(output)                                          \
    "{'name':'move','samplers':[{'input':1,'output':" #output \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}"

TEST(action_all_gives_each_its_own_output)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 0);
    gltf_add_floats(&file, 3, 10, 0, 0);
    gltf_add_floats(&file, 3, 20, 0, 0);
    gltf_assemble_glb(&file, GLTF_MESH "," GLTF_NODE ",'animations':[" MOVE(2) "," MOVE(3) "]");
    folder_write(&(folder_path){"."}, "a.glb", file.bytes.bytes, file.bytes.size);
    shell_ok("posetty export a.glb --action all -o '{name}.obj'");
    assert_contains(shell_ok("cat move.obj"), "\nv 11 0 0");
    assert_contains(shell_ok("cat move.001.obj"), "\nv 21 0 0");
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(action_all_gives_each_its_own_output),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
