/* Mirroring swaps the weights of left and right morph targets. */
#include "support/gltf_file.h"
#include "support/shell.h"

#define TARGET "{'POSITION':0}"
#define MESH(targets, names)                                                                                \
    "{'primitives':[{'attributes':{'POSITION':0},'targets':[" targets "]}],'extras':{'targetNames':[" names \
    "]}}"

/* A face, whose weights are keyed at 0 s and 1 s, and two eyes, of which the left is keyed. */
static void write_model(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 0, 1);
    gltf_add_floats(&file, 1, 0, 0, 0, 0, 0, 0, 1, 0.5F, 0.25F, 0.75F, 0.125F, 2);
    gltf_add_floats(&file, 1, 0, 1);
    gltf_assemble_glb(
        &file,
        "'meshes':[" MESH(TARGET "," TARGET "," TARGET "," TARGET "," TARGET "," TARGET,
                          "'eyeBlinkLeft','"
                          "jawOpen','"
                          "eyeBlinkRight','"
                          "brow_R','brow_L','"
                          "wink.L'") "," MESH(TARGET, "'pupil'") "],"
                                                                 "'nodes':[{'name':'face','mesh':0},{'name':'"
                                                                 "eye.L','mesh':1},{'name':'eye.R','"
                                                                 "mesh':1}],"
                                                                 "'animations':[{'samplers':[{'input':1,'"
                                                                 "output':2},{'input':1,'output':3}],'"
                                                                 "channels':["
                                                                 "{'sampler':0,'target':{'node':0,'path':'"
                                                                 "weights'}},{'sampler':1,'target':{'"
                                                                 "node':1,'path':'weights'}}]}]");
    pt_error error;
    assert_ok(pt_file_write("face.glb", &file.bytes, &error));
    gltf_release(&file);
}

static const char *weights_after(const char *commands, const char *node)
{
    return shell_ok("posetty run face.glb --action 0 %s -e 'print property morph-weights of=%s' >weights && "
                    "tr -d ' ' <weights",
                    commands, node);
}

TEST(poses_actions_and_pasted_keys_swap_paired_targets)
{
    static const char *const MIRRORS[] = {"-e 'time 1' -e mirror", "-e 'action mirror' -e 'time 1'",
                                          "-e 'key copy 0:1' -e 'key paste 2 mirror=on' -e 'time 3'"};
    write_model();
    for (int i = 0; i < PT_COUNT_OF(MIRRORS); i++) {
        assert_contains(weights_after(MIRRORS[i], "face"), "[0.25,0.5,1,0.125,0.75,2]");
        assert_contains(weights_after(MIRRORS[i], "eye.R"), "[1]");
    }
    assert_contains(weights_after(MIRRORS[0], "eye.L"), "[0]");
    assert_contains(weights_after(MIRRORS[1], "eye.L"), "[0]");
}

TEST(one_side_is_copied_to_the_other)
{
    write_model();
    assert_contains(weights_after("-e 'time 1' -e 'mirror from=left'", "face"), "[1,0.5,1,0.125,0.125,2]");
    assert_contains(weights_after("-e 'time 1' -e 'mirror from=right'", "face"),
                    "[0.25,0.5,0.25,0.75,0.75,2]");
    assert_contains(weights_after("-e 'time 1' -e 'mirror from=left'", "eye.L"), "[1]");
    assert_contains(weights_after("-e 'time 1' -e 'mirror from=left'", "eye.R"), "[1]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_actions_and_pasted_keys_swap_paired_targets),
        cmocka_unit_test(one_side_is_copied_to_the_other),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
