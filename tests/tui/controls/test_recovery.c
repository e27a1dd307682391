/* Nothing that has reached the screen is lost. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "support/terminal.h"

static void start(terminal *term, const char *line)
{
    terminal_start(term, (terminal_traits){0}, line);
    terminal_wait_for(term, " RightHand ");
}

static void leave(terminal *term, const char *keys)
{
    terminal_type(term, keys);
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

static int count_journals(void)
{
    return shell_ok("ls .local/state/posetty 2>/dev/null | wc -l")[0] - '0';
}

/* The recovered pose is that of this script, with natural posing as in the poser. */
static void check_recovered(const char *file, const char *script)
{
    shell_ok("posetty run %s --recover -e 'print joints' >got; printf 'natural on\\n%s\\nprint joints' | "
             "posetty run -s - "
             "| cmp - got",
             file, script);
}

static void forget_journals(void)
{
    shell_ok("rm -rf .local");
}

TEST(the_look_is_asked_about_and_recovered_but_options_and_the_config_are_no_edits)
{
    forget_journals();
    shell_ok("mkdir -p .config/posetty && echo 'set ambient 2' >.config/posetty/config");
    terminal term;
    start(&term, "posetty --style clay --size 30x20");
    terminal_expect(&term, "u", "nothing to undo");
    leave(&term, ":q\r");
    assert_int_equal(count_journals(), 0);

    start(&term, "posetty --style clay");
    terminal_expect(&term, ":set style toon\r:set ambient 0.2\r:set size 40x30\r:q\r",
                    "Unsaved edits. Quit?");
    leave(&term, "y");
    start(&term, "posetty --style clay --recover");
    terminal_expect(&term, ":save look\r", "Saved");
    leave(&term, ":q\r");
    shell_ok(
        "rm -r .config && posetty render look.posetty -o got.png && "
        "posetty render --style toon --ambient 0.2 --size 40x30 -o wanted.png && cmp got.png wanted.png");
}

TEST(edits_outlive_a_kill_and_the_next_start_offers_them)
{
    forget_journals();
    terminal term;
    start(&term, "posetty");
    terminal_type(&term, "qqawwa");
    terminal_wait_for(&term, "2 keys");
    kill(term.child, SIGKILL);
    terminal_close(&term);
    check_recovered(
        "", "nudge x step\\nnudge x step\\nkey advance=0.5\\nnudge y step\\nnudge y step\\nkey advance=0.5");

    start(&term, "posetty");
    terminal_wait_for(&term, "Unsaved edits from ");
    terminal_type(&term, ":recover\r");
    terminal_wait_for(&term, "1.00 s  2 keys");
    assert_int_equal(count_journals(), 1);
    terminal_type(&term, ":q\r");
    terminal_wait_for(&term, "Unsaved edits. Quit?");
    leave(&term, "d");
    assert_int_equal(count_journals(), 0);
    assert_contains(shell("posetty info --recover")->err, "no unsaved edits");
}

TEST(a_dropped_connection_keeps_them_even_if_the_model_is_gone)
{
    forget_journals();
    shell_ok("mkdir -p 'my models'; posetty export -o 'my models/é.posetty'");
    terminal term;
    start(&term, "cd 'my models'; posetty ./é.posetty");
    terminal_type(&term, "e");
    terminal_wait_for(&term, "0 keys*");
    kill(term.child, SIGHUP);
    assert_int_equal(terminal_finish(&term), 128 + SIGHUP);
    terminal_close(&term);
    shell_ok("rm 'my models/é.posetty'");
    check_recovered("'my models/é.posetty'", "nudge z step");
}

TEST(two_posers_on_one_file_keep_their_own)
{
    forget_journals();
    terminal first;
    terminal second;
    start(&first, "posetty");
    start(&second, "posetty");
    terminal_type(&first, "q");
    terminal_wait_for(&first, "0 keys*");
    terminal_type(&second, "w");
    terminal_wait_for(&second, "0 keys*");
    terminal_close(&first);
    check_recovered("", "nudge x step");
    leave(&second, ":q!\r");
    check_recovered("", "nudge x step");
}

TEST(quitting_asks_and_keeps_unless_told)
{
    forget_journals();
    terminal term;
    start(&term, "posetty");
    terminal_type(&term, "q:q\r");
    terminal_wait_for(&term, "Unsaved edits. Quit?");
    terminal_type(&term, "n");
    terminal_wait_for(&term, "? help");
    leave(&term, "w:q\ry");
    check_recovered("", "nudge x step\\nnudge y step");
    start(&term, "posetty --recover");
    leave(&term, "\003");
    assert_int_equal(count_journals(), 1);
}

TEST(looking_playing_and_saved_work_leave_nothing_behind)
{
    forget_journals();
    terminal term;
    start(&term, "posetty -e 'nudge y 0.1' -e key");
    leave(&term, "\th+oqu:q\r");
    start(&term, "posetty");
    terminal_type(&term, "pp");
    leave(&term, ":q\r");
    start(&term, "posetty");
    terminal_type(&term, "q:q\rs");
    terminal_wait_for(&term, ":save mannequin.posetty");
    leave(&term, "\r:q\r");
    assert_int_equal(count_journals(), 0);
    shell_ok("posetty run mannequin.posetty -e 'print joints' >got; posetty run -e 'natural on' -e 'nudge x "
             "step' -e 'print "
             "joints' | cmp - got");
}

TEST(edits_after_a_save_are_found_under_either_name)
{
    forget_journals();
    terminal term;
    start(&term, "posetty");
    leave(&term, ":save kept.posetty\rq\003");
    check_recovered("kept.posetty", "nudge x step");
    check_recovered("", "nudge x step");
}

TEST(the_same_command_line_with_recover_and_an_undone_recovery_lose_nothing)
{
    forget_journals();
    terminal term;
    start(&term, "posetty --time 0");
    leave(&term, "w\003");
    start(&term, "posetty --time 0 --recover");
    terminal_wait_for(&term, "61 keys*");
    leave(&term, "\003");
    start(&term, "posetty");
    terminal_type(&term, ":recover\r");
    terminal_wait_for(&term, "Recovered");
    leave(&term, "u\003");
    check_recovered("", "action wave\\nnudge y step");
}

TEST(work_that_was_left_for_another_file_still_counts_and_keeps_its_own_name)
{
    forget_journals();
    shell_ok("posetty export -e key -o first.posetty");
    terminal term;
    start(&term, "posetty");
    terminal_type(&term, "w:open first.posetty\r:save\ru:save\r");
    terminal_wait_for(&term, "save needs a name");
    terminal_type(&term, "U:q\r");
    terminal_wait_for(&term, "Unsaved edits. Quit?");
    leave(&term, "y");
    check_recovered("", "nudge y step");
}

TEST(saving_over_another_document_keeps_the_old_one)
{
    shell_ok("posetty export -e key -o theirs.posetty; cp theirs.posetty before");
    terminal term;
    start(&term, "posetty");
    terminal_type(&term, "w:w theirs\r");
    terminal_wait_for(&term, "the old one is now theirs.posetty~");
    leave(&term, "w:wq\r");
    shell_ok("cmp before theirs.posetty~ && ! cmp before theirs.posetty");
}

TEST(a_journal_that_cannot_be_written_is_a_warning)
{
    terminal term;
    start(&term, "export XDG_STATE_HOME=/dev/null/none; posetty");
    terminal_type(&term, "q");
    terminal_wait_for(&term, "cannot be recovered after a crash");
    leave(&term, ":q!\r");
}

TEST(a_second_poser_cannot_save_over_what_the_first_saved)
{
    shell_ok("posetty export -o shared.posetty");
    terminal first;
    terminal second;
    start(&first, "posetty shared.posetty");
    start(&second, "posetty shared.posetty");
    leave(&first, "q:wq\r");
    shell_ok("cp shared.posetty firsts");
    terminal_type(&second, "w:wq\r");
    terminal_wait_for(&second, "has changed on disk");
    shell_ok("cmp firsts shared.posetty");
    leave(&second, ":w!\re:wq\r");
    shell_ok("cmp firsts shared.posetty~ && ! cmp firsts shared.posetty && test ! -e shared.posetty.~2~");
}

TEST(an_older_journal_cannot_be_saved_over_later_work)
{
    forget_journals();
    shell_ok("posetty export -o aged.posetty");
    terminal term;
    start(&term, "posetty aged.posetty");
    leave(&term, "q\003");
    shell_ok("posetty run aged.posetty -e key -e save; cp aged.posetty later");
    start(&term, "posetty aged.posetty --recover");
    leave(&term, "w\003");
    assert_contains(shell("posetty run aged.posetty --recover -e save")->err, "has changed on disk");
    shell_ok("cmp later aged.posetty && posetty run aged.posetty --recover -e w! && cmp later aged.posetty~");
}

TEST(a_journal_is_private_and_outlives_a_renamed_folder)
{
    forget_journals();
    shell_ok(
        "mkdir -p old .local/state/posetty; chmod 755 .local/state/posetty; posetty export -o old/a.posetty");
    terminal term;
    start(&term, "posetty old/a.posetty");
    leave(&term, "q\003");
    assert_string_equal(shell_ok("stat -c %%a .local/state/posetty .local/state/posetty/*"), "700\n600\n");
    shell_ok("mv old new; cp -rp new copy");
    assert_contains(shell("posetty run copy/a.posetty --recover")->err, "no unsaved edits");
    check_recovered("new/a.posetty", "nudge x step");
    shell_ok("posetty run new/a.posetty --recover -e save && test ! -e new/a.posetty~");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_look_is_asked_about_and_recovered_but_options_and_the_config_are_no_edits),
        cmocka_unit_test(edits_outlive_a_kill_and_the_next_start_offers_them),
        cmocka_unit_test(a_dropped_connection_keeps_them_even_if_the_model_is_gone),
        cmocka_unit_test(two_posers_on_one_file_keep_their_own),
        cmocka_unit_test(quitting_asks_and_keeps_unless_told),
        cmocka_unit_test(looking_playing_and_saved_work_leave_nothing_behind),
        cmocka_unit_test(edits_after_a_save_are_found_under_either_name),
        cmocka_unit_test(the_same_command_line_with_recover_and_an_undone_recovery_lose_nothing),
        cmocka_unit_test(work_that_was_left_for_another_file_still_counts_and_keeps_its_own_name),
        cmocka_unit_test(saving_over_another_document_keeps_the_old_one),
        cmocka_unit_test(a_journal_that_cannot_be_written_is_a_warning),
        cmocka_unit_test(a_second_poser_cannot_save_over_what_the_first_saved),
        cmocka_unit_test(an_older_journal_cannot_be_saved_over_later_work),
        cmocka_unit_test(a_journal_is_private_and_outlives_a_renamed_folder),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
