/* Many outputs from one command line: --each and --action all. */
#include "support/shell.h"

#define SMALL " --size 96x96 --fps 6 "
#define TWO_ACTIONS \
    "posetty export -e 'action new a/b' -e 'key 0' -e 'nudge y 0.9' -e 'key 0.5' -o two.posetty"

TEST(a_batch_goes_on_past_a_bad_file_and_skips_what_is_there)
{
    shell_ok("mkdir in; posetty export --action 0 -o in/a.bvh; posetty export @box -o in/a.glb; cp in/a.bvh "
             "in/z.bvh; "
             "echo junk >in/bad.glb; echo hello >in/notes.txt");
    const shell_result *ran =
        shell("echo 'camera 90 0' | posetty render --each in -s - --size 32x32 -o 'out/{name}.png'");
    assert_int_equal(ran->status, 1);
    assert_contains(ran->err, "failed: bad.glb\nposetty: 1 of 4 failed");
    assert_string_equal(shell_ok("LC_ALL=C ls out"), "a.bvh.png\na.glb.png\nz.png\n");
    assert_contains(
        shell("cp in/a.glb was; cp in/a.glb in/b.glb; posetty export --each in --up z -o 'in/{name}.glb'")
            ->err,
        "in/b.glb: it is one of the inputs");
    shell_ok("cmp was in/b.glb && rm in/b.glb in/z.glb in/a.*.glb");
    shell_ok("posetty render in/z.bvh --camera 90,0 --size 32x32 -o z.png && cmp z.png out/z.png");
    shell_ok("rm in/bad.glb out/z.png; echo old >out/a.bvh.png; "
             "posetty render @mannequin --each in --skip-existing --size 32x32 -o 'out/{name}.png' && "
             "posetty render @mannequin in/z.bvh --size 32x32 -o z.png && cmp z.png out/z.png && grep -q old "
             "out/a.bvh.png");
}

TEST(each_action_gets_an_output_under_a_safe_name)
{
    shell_ok(
        TWO_ACTIONS
        "; posetty render two.posetty --action all --size 32x32 --fps 2 -o 'all/{name}.gif' && "
        "posetty render two.posetty --action wave --size 32x32 --fps 2 -o a.gif && cmp a.gif all/wave.gif");
    assert_string_equal(shell_ok("ls all"), "a_b.gif\nwave.gif\n");
    assert_contains(shell("posetty render two.posetty --action all -o a.gif")->err, "needs {name}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_goes_on_past_a_bad_file_and_skips_what_is_there),
        cmocka_unit_test(each_action_gets_an_output_under_a_safe_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
