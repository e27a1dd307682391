/* Through a real sshd and ssh on loopback, and inside real multiplexers. */
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/background_process.h"
#include "support/terminal.h"

#define SSH                                                                                          \
    "exec ssh -qt -F /dev/null -p $PORT -i user_key -o IdentitiesOnly=yes -o IdentityAgent=none -o " \
    "BatchMode=yes "                                                                                 \
    "-o UserKnownHostsFile=known_hosts -o StrictHostKeyChecking=yes tester@127.0.0.1 "
#define TMUX "tmux -u -S tmux.socket -f /dev/null "
#define SCREEN "mkdir -p -m 700 screens; export SCREENDIR=$PWD/screens; exec screen -U -c /dev/null "

static pid_t sshd;

static int start_server(void **state)
{
    char script[PATH_MAX];
    if (!realpath("tools/sshd.sh", script) || enter_scratch_folder(state) != 0) {
        return -1;
    }
    setenv("SSHD_SCRIPT", script, 1);
    setenv("SHELL", "/bin/sh", 1);
    choose_free_port();
    sshd = background_start("mkdir server; cd server; exec \"$SSHD_SCRIPT\" serve $PORT 2>../sshd.log");
    wait_for_success("cat sshd.log; grep -q 'Server listening' sshd.log");
    return 0;
}

static int stop_servers(void **state)
{
    background_stop(&sshd);
    shell(TMUX "kill-server; SCREENDIR=$PWD/screens screen -X quit");
    return leave_scratch_folder(state);
}

static void quit(terminal *term)
{
    terminal_type(term, "\003");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

TEST(sixel_and_keys_cross_ssh)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true}, SSH "./posetty");
    terminal_wait_for_images(&term, 1);
    const int images = term.image_count;
    terminal_type(&term, "www");
    terminal_wait_for(&term, "0 keys*");
    terminal_wait_for_images(&term, images + 1);
    assert_int_equal(term.lowest_image_edge, 22 * CELL_HEIGHT);
    terminal_resize(&term, 70, 30);
    while (term.lowest_image_edge != 28 * CELL_HEIGHT) {
        terminal_wait_for_images(&term, term.image_count + 1);
    }
    quit(&term);
}

TEST(a_dropped_connection_ends_the_poser)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, SSH "'echo $$ >pid; exec ./posetty'");
    terminal_wait_for(&term, " RightHand ");
    shell_ok("grep -q '^State:.[RSD]' /proc/$(cat server/pid)/status");
    terminal_close(&term);
    wait_for_success("! grep -q '^State:.[RSD]' /proc/$(cat server/pid)/status");
}

static void check_poses_in_braille(const char *line)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true}, line);
    terminal_wait_for(&term, " RightHand ");
    terminal_wait_for(&term, "⣿");
    terminal_type(&term, "w]");
    terminal_wait_for(&term, "step 0.05");
    terminal_wait_for(&term, "0 keys*");
    assert_int_equal(term.image_count, 0);
    terminal_type(&term, "\003");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

TEST(tmux_behind_ssh_gets_braille)
{
    check_poses_in_braille(SSH TMUX "new-session ./posetty");
}

TEST(screen_gets_braille)
{
    check_poses_in_braille(SCREEN "\"$POSETTY\"");
}

static void check_doctor_inside(const char *multiplexer, const char *finding)
{
    char line[512];
    snprintf(line, sizeof line,
             "%s sh -c '\"$POSETTY\" doctor; echo ready; read -r rest; echo \"[$rest]\"; read -r rest'",
             multiplexer);
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true, .columns = 100, .reply_delay = 0.1}, line);
    terminal_wait_for(&term, "ready");
    terminal_wait_for(&term, finding);
    terminal_wait_for(&term, "outside the multiplexer");
    terminal_run(&term, 0.4);
    terminal_type(&term, "\r");
    terminal_wait_for(&term, "[]");
    terminal_type(&term, "\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

TEST(doctor_names_the_multiplexer_and_leaves_no_reply_behind)
{
    check_doctor_inside("exec " TMUX "new-session", "tmux, so output is held");
    check_doctor_inside(SCREEN, "screen, so output is held");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixel_and_keys_cross_ssh),
        cmocka_unit_test(a_dropped_connection_ends_the_poser),
        cmocka_unit_test(tmux_behind_ssh_gets_braille),
        cmocka_unit_test(screen_gets_braille),
        cmocka_unit_test(doctor_names_the_multiplexer_and_leaves_no_reply_behind),
    };
    return cmocka_run_group_tests(tests, start_server, stop_servers);
}
