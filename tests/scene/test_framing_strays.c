/* What strays from a body is no part of its picture: a root left behind, or a control.
 */
#include "support/shell.h"

static int export_skeleton(void **state)
{
    enter_scratch_folder(state);
    shell_ok("posetty export -e 'action wave' -o plain.bvh");
    return 0;
}

static void assert_same_picture(const char *first, const char *second)
{
    shell_ok("posetty render %s --size 64x64 -o a.png && posetty render %s --size 64x64 -o b.png && cmp "
             "a.png b.png",
             first, second);
}

TEST(a_joint_that_is_no_part_of_the_body_is_neither_drawn_nor_framed)
{
    assert_same_picture("plain.bvh", "plain.bvh -e 'bone add ik_hand 3 0 0 3 2 0' -e 'select Head'");
}

TEST(a_marker_on_the_head_has_no_rod_of_its_own)
{
    assert_same_picture("plain.bvh -e 'bone add top 0 1.9 0 0 2 0 parent=Head'",
                        "plain.bvh -e 'bone add top 0 1.9 0 0.2 1.9 0 parent=Head'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joint_that_is_no_part_of_the_body_is_neither_drawn_nor_framed),
        cmocka_unit_test(a_marker_on_the_head_has_no_rod_of_its_own),
    };
    return cmocka_run_group_tests(tests, export_skeleton, leave_scratch_folder);
}
