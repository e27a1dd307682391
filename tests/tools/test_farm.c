/* tools/farm.sh over two real sshd on loopback, one of which dies in the middle of a share. */
#include <limits.h>
#include <stdlib.h>

#include "support/background_process.h"
#include "support/shell.h"

#define FARM "PARALLEL_HOME=$PWD \"$FARM\" -p render-here \"$(cat hosts)\" "

static pid_t servers[2];

/* Its render-here notes each share. The second server's kills that server and the connection instead. */
static void start_server(int index)
{
    choose_free_port();
    shell_ok("mkdir -p %d/server/bin && cd %d && chmod a+x .. && printf '%%s\\n' '#!/bin/sh' 'echo share "
             ">>~/shares' "
             "'[ ! -e ~/doomed ] || { kill $(cat ~/doomed); kill $(ps -o ppid= -p $(ps -o sid= -p $$)); exit "
             "1; }' "
             "'exec ~/posetty \"$@\"' >server/bin/render-here && chmod +x server/bin/render-here",
             index, index);
    shell_ok("printf '%%s' \"%sssh -F /dev/null -p $PORT -i $PWD/%d/user_key -o IdentitiesOnly=yes -o "
             "IdentityAgent=none "
             "-o BatchMode=yes -o UserKnownHostsFile=$PWD/%d/known_hosts tester@127.0.0.1\" >>hosts",
             index > 0 ? "," : "", index, index);
    setenv("SERVER", index == 0 ? "0" : "1", 1);
    servers[index] = background_start("cd $SERVER/server; exec \"$SSHD_SCRIPT\" serve $PORT 2>../sshd.log");
    wait_for_success("grep -q 'Server listening' $SERVER/sshd.log");
}

static int start_servers(void **state)
{
    char path[PATH_MAX];
    if (setenv("SSHD_SCRIPT", realpath("tools/sshd.sh", path), 1) != 0 ||
        setenv("FARM", realpath("tools/farm.sh", path), 1) != 0 || enter_scratch_folder(state) != 0) {
        return -1;
    }
    start_server(0);
    start_server(1);
    return 0;
}

static int stop_servers(void **state)
{
    background_stop(&servers[0]);
    background_stop(&servers[1]);
    return leave_scratch_folder(state);
}

TEST(files_are_spread_and_a_bad_one_is_told)
{
    shell_ok("posetty export -o 'a b.glb' && cp 'a b.glb' c.glb && echo junk >bad.glb");
    const shell_result *ran = shell(FARM "'gifs/{name}.gif' ./*.glb -- --size 40x40 --fps 2");
    assert_int_equal(ran->status, 1);
    assert_contains(ran->err, "bad.glb");
    shell_ok("posetty render c.glb --size 40x40 --fps 2 -o c.gif && cmp c.gif gifs/c.gif && cmp c.gif "
             "'gifs/a b.gif'");
}

TEST(a_lost_hosts_frames_are_made_by_the_other)
{
    shell_ok("rm -f ?/server/shares; echo %d >1/server/doomed", (int)servers[1]);
    shell_ok("set -- -e 'rotate Head y 30'; " FARM
             "'far/%%02d.png' @mannequin \"$@\" -- --size 48x48 --fps 30 && "
             "posetty render \"$@\" --size 48x48 --fps 30 -o near/%%02d.png && diff -r near far");
    assert_string_equal(shell_ok("cat 0/server/shares 1/server/shares"), "share\nshare\nshare\n");
}

TEST(this_machine_is_a_host_and_another_animations_frames_are_not_kept)
{
    shell_ok("for fps in 5 2; do PARALLEL_HOME=$PWD \"$FARM\" -n 3 -p \"$POSETTY\" : 'my \"own\"/%%02d.png' "
             "@mannequin -- "
             "--size 16x16 --fps $fps || exit; done; posetty render --size 16x16 --fps 2 -o wanted/%%02d.png "
             "&& diff -r wanted my*");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_spread_and_a_bad_one_is_told),
        cmocka_unit_test(a_lost_hosts_frames_are_made_by_the_other),
        cmocka_unit_test(this_machine_is_a_host_and_another_animations_frames_are_not_kept),
    };
    return cmocka_run_group_tests(tests, start_servers, stop_servers);
}
