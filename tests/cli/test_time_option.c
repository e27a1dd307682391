/* Which action --time refers to. */
#include "support/shell.h"

#define TINY " --size 16x16 --threads 1 "

TEST(a_time_is_in_the_first_action_if_none_is_current)
{
    shell_ok("posetty run --time 0.7 -e 'print joints' >got; posetty run --action 0 --time 0.7 -e 'print "
             "joints' | cmp - got && "
             "! posetty run -e 'print joints' | cmp - got");
    shell_ok("posetty export -e 'action new other' -e 'rotate Head y 30' -e 'key 1' -o two.glb");
    assert_contains(shell("posetty render two.glb" TINY "--time 0.7 -o a.png")->err,
                    "\"wave\", the first of 2");
    shell_ok("posetty render two.glb" TINY "--action 0 --time 0.7 -o b.png && cmp a.png b.png");
    shell_ok("posetty run -e 'rotate Head y 30' -e 'save posed' -e 'print joints' >got; "
             "posetty run posed.posetty --time 0 -e 'print joints' | cmp - got");
}

TEST(a_document_is_backed_up_if_a_move_in_time_dropped_its_unkeyed_edits)
{
    static const char *const MOVES[] = {"--action 0", "--time 1", "-e 'action 0'", "-e 'time 1'"};
    for (int i = 0; i < PT_COUNT_OF(MOVES); i++) {
        shell_ok("rm -f d.posetty*; posetty run -e 'rotate Head y 30' -e 'save d' && cp d.posetty posed");
        shell_ok("posetty run d.posetty %s -e save -e 'rotate Head x 5' -e save", MOVES[i]);
        assert_string_equal(shell_ok("cmp posed d.posetty~ && ls d.posetty*"), "d.posetty\nd.posetty~\n");
    }
    shell_ok("rm d.posetty~; posetty run d.posetty -e key -e 'rotate Head x 9' -e 'time 2' -e save");
    assert_string_equal(shell_ok("ls d.posetty*"), "d.posetty\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_document_is_backed_up_if_a_move_in_time_dropped_its_unkeyed_edits),
        cmocka_unit_test(a_time_is_in_the_first_action_if_none_is_current),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
