/* Files as other programs write them. */
#include <stdlib.h>
#include <string.h>

#include "support/file_fixture.h"
#include "support/shell.h"

static const folder_path HERE = {"."};

TEST(gltfpack_with_every_filter_keeps_the_motion)
{
#ifndef PT_MESHOPT_LIBRARY
    skip();
#endif
    shell_ok("posetty export -o a.glb && gltfpack -i a.glb -o b.glb -cc -kn -af 60");
    assert_contains(
        shell_ok("grep -ao 'QUATERNION\\|OCTAHEDRAL\\|EXPONENTIAL' b.glb | sort -u | tr -d '\\n'"),
        "EXPONENTIALOCTAHEDRALQUATERNION");
    fixture plain;
    fixture packed;
    fixture_open_file(&plain, &HERE, "a.glb");
    fixture_open_file(&packed, &HERE, "b.glb");
    fixture_run(&plain, "action 0\ntime 0.7");
    fixture_run(&packed, "action 0\ntime 0.7");
    assert_vec3_near(fixture_head(&packed, "RightHand"), 2e-3, fixture_head(&plain, "RightHand"));
    fixture_close(&plain);
    fixture_close(&packed);
    shell_ok("for f in a b; do posetty render $f.glb --size 200x200 --action 0 --time 0.7 -o $f.png; done");
    assert_true(strtod(shell("compare -metric PSNR a.png b.png null:")->err, NULL) > 33);
}

TEST(what_is_mistaken_for_a_model_is_named)
{
    shell_ok(
        "echo version https://git-lfs.github.com/spec/v1 >a.fbx; echo newmtl a >a.mtl; echo junk >a.vrm");
    assert_contains(shell("posetty info a.fbx")->err, "git lfs pull");
    assert_contains(shell("posetty info a.mtl")->err, "open the OBJ");
    assert_contains(shell("posetty info a.vrm")->err, "neither as a GLB nor as JSON");
    shell_ok("printf 'o a\\342\\200\\256b\\nv 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3\\n' >a.obj");
    assert_contains(shell_ok("posetty info a.obj"), "a???b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltfpack_with_every_filter_keeps_the_motion),
        cmocka_unit_test(what_is_mistaken_for_a_model_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
