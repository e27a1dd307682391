/* The config file, and opening another model from inside the poser. */
#include "support/terminal.h"

static void start(terminal *term, terminal_traits traits)
{
    terminal_start(term, traits, "posetty");
    terminal_wait_for(term, " RightHand ");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

TEST(the_config_file_rebinds_keys_and_its_faults_are_shown)
{
    shell_ok("mkdir -p .config/posetty; printf 'bind q select Head\\r\\nbnid w undo\\r\\n' "
             ">.config/posetty/config");
    terminal term;
    terminal_start(&term, (terminal_traits){.columns = 160}, "posetty");
    terminal_wait_for(&term, "config:2: no command is called \"bnid\"; did you mean \"bind\"?");
    terminal_type(&term, "q");
    terminal_wait_for(&term, " Head  x");
    leave(&term);
    shell_ok("rm .config/posetty/config");
}

TEST(another_model_opens_from_inside_and_undo_comes_back)
{
    shell_ok("posetty export -e 'select LeftToes' -e 'key 3' -o other.posetty");
    terminal term;
    start(&term, (terminal_traits){0});
    terminal_type(&term, "q\017oth\t\r");
    terminal_wait_for(&term, " LeftToes ");
    terminal_wait_for(&term, "3.00 s  1 key");
    terminal_type(&term, "u");
    terminal_wait_for(&term, "0 keys*");
    leave(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_config_file_rebinds_keys_and_its_faults_are_shown),
        cmocka_unit_test(another_model_opens_from_inside_and_undo_comes_back),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
