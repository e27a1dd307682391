/* The copy "ACTION.OBJECT", which an object with another rig plays. */
#include "support/shell.h"

#define RUN "posetty run scene.posetty "
#define EDIT_ORIGINAL(edit) "-e 'object a' -e 'action Nod' -e '" edit "' -e 'object b' "
#define PRINT_POSE "-e 'time 0.5' -e 'print joints' "

/* Two rigs with the same bones, of which "b" rests in another pose and plays "Nod.b". */
static void write_scene(void)
{
    shell_ok("rm -f scene.posetty* && posetty export -e 'action delete 0' -e 'humanoid conform' -o b.glb");
    shell_ok(
        "posetty run -e 'object rename a' -e 'action new Nod' -e 'key 0' -e 'rotate Head x 40' -e 'key 2' "
        "-e 'object add b.glb name=b' -e 'action Nod' -e 'save scene'");
}

TEST(a_copy_follows_its_original_as_a_new_copy_would)
{
    static const char *const EDITS[] = {"retime 0:2 1", "action mirror' -e 'rotate Head y 50' -e 'key 0.5",
                                        "constrain Head copy-rotation Hips"};
    write_scene();
    shell_ok(RUN PRINT_POSE ">old");
    for (int i = 0; i < PT_COUNT_OF(EDITS); i++) {
        shell_ok(RUN EDIT_ORIGINAL("%s") PRINT_POSE ">followed && ! cmp -s old followed", EDITS[i]);
        shell_ok(RUN "-e 'action delete Nod.b' " EDIT_ORIGINAL("%s") "-e 'action Nod' " PRINT_POSE
                                                                     "| cmp - followed",
                 EDITS[i]);
    }
    shell_ok(RUN EDIT_ORIGINAL("retime 0:2 1' -e 'undo") PRINT_POSE "| cmp - old");
    shell_ok(RUN EDIT_ORIGINAL("action rename Bow' -e 'retime 0:2 1") PRINT_POSE ">renamed");
    shell_ok(RUN EDIT_ORIGINAL("retime 0:2 1") PRINT_POSE "| cmp - renamed");
}

TEST(an_edited_copy_is_kept_and_a_warning_says_that_it_does_not_follow)
{
    write_scene();
    assert_contains(shell(RUN "-e 'rotate Head y 20' -e 'key 1' -e save " PRINT_POSE ">own")->err,
                    "no longer follows \"Nod\"");
    assert_contains(shell(RUN EDIT_ORIGINAL("retime 0:2 1") "-e 'action Nod' " PRINT_POSE ">later")->err,
                    "\"Nod.b\", which does not follow \"Nod\"");
    shell_ok("test -s own && cmp own later");
}

TEST(a_copy_outlives_its_original_and_ignores_a_namesake)
{
    write_scene();
    shell_ok(RUN PRINT_POSE ">old");
    shell_ok(RUN
             "-e 'object a' -e 'action delete Nod' -e 'action new Nod' -e 'key 1' -e 'object b' " PRINT_POSE
             "| cmp - old");
    shell_ok(RUN "-e 'action rename Mine' " EDIT_ORIGINAL("retime 0:2 1") PRINT_POSE "| cmp - old");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_follows_its_original_as_a_new_copy_would),
        cmocka_unit_test(an_edited_copy_is_kept_and_a_warning_says_that_it_does_not_follow),
        cmocka_unit_test(a_copy_outlives_its_original_and_ignores_a_namesake),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
