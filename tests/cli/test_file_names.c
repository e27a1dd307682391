/* File names and object names with characters that need care. */
#include <string.h>

#include "support/shell.h"

#define TINY " --size 16x16 --threads 1 "

TEST(a_files_name_cannot_steer_the_terminal)
{
    const shell_result *ran =
        shell("mkdir in; E=$(printf '\\033'); echo junk >\"in/a$E[2J.glb\"; posetty render "
              "--each in -o '{name}.png'; "
              "posetty render --size 64x64 --max-size 6k -o \"b$E[2J.gif\"");
    assert_contains(ran->err, "failed: a?[2J.glb");
    assert_contains(ran->err, "b?[2J.gif: to fit");
    assert_null(strchr(ran->err, '\033'));
}

TEST(a_name_that_ends_in_a_backslash_leaves_an_obj_whole)
{
    shell_ok("posetty export @box -o box.glb && sed 's/\"box\"/\"b\\\\\\\\\"/g' box.glb >odd.glb && posetty "
             "export odd.glb -o odd.obj");
    assert_string_equal(shell_ok("grep '^o ' odd.obj"), "o b_\n");
}

TEST(a_tilde_is_the_home_folder)
{
    shell_ok("mkdir away; cd away; posetty render" TINY
             "-e 'save ~/x' -e 'export \"~/a b.glb\"' -e 'open ~/x.posetty' "
             "-e 'compare targets=1 plot=~/p.png' -e 'object add \"~/a b.glb\"' -e 'action new ~/walk' -e "
             "'save ~y' --output=~/c.png");
    shell_ok("test -s x.posetty -a -s 'a b.glb' -a -s p.png -a -s c.png && posetty info away/~y.posetty | "
             "grep -qF '~/walk'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_files_name_cannot_steer_the_terminal),
        cmocka_unit_test(a_name_that_ends_in_a_backslash_leaves_an_obj_whole),
        cmocka_unit_test(a_tilde_is_the_home_folder),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
