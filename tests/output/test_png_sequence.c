/* Numbered frames: resuming, replacing, and keeping two renders apart. */
#include "support/shell.h"
#include "support/textured_models.h"

#define SMALL " --size 96x96 --fps 6 "
#define TWO_ACTIONS \
    "posetty export -e 'action new a/b' -e 'key 0' -e 'nudge y 0.9' -e 'key 0.5' -o two.posetty"

TEST(a_sequence_resumes)
{
    shell_ok("posetty render" SMALL
             "-o full/%%d.png && cp -r full part && rm part/3.png part/11.png && echo old >part/0.png && "
             "posetty render" SMALL "--skip-existing -o part/%%d.png && grep -q old part/0.png && cp "
             "full/0.png part && diff -r full part");
}

#define TINY " --size 16x16 --threads 1 "

static void start_empty(void)
{
    shell_ok("rm -rf ./*");
}

static void check_refused(const char *line, const char *message, const char *file)
{
    shell_ok("cp '%s' .before", file);
    const shell_result *ran = shell("%s", line);
    assert_int_equal(ran->status, 1);
    assert_contains(ran->err, message);
    shell_ok("cmp .before '%s'", file);
}

TEST(a_shorter_render_removes_the_old_tail_and_nothing_else)
{
    start_empty();
    shell_ok(
        "posetty render" TINY
        "--fps 6 -o 'f[1]/%%02d.png'; cd 'f[1]'; cp 11.png 011.png; cp 11.png 11b.png; echo mine >20.png; "
        "posetty render" TINY "-o 30.png");
    shell_ok("posetty render" TINY "--fps 2 --frames 0:1 -o 'f[1]/%%02d.png'; test -e 'f[1]/11.png'");
    assert_contains(shell("posetty render" TINY "--fps 2 -o 'f[1]/%%02d.png'")->err,
                    "are left among them: 2");
    assert_string_equal(shell_ok("cd 'f[1]'; LC_ALL=C ls | xargs"),
                        "00.png 01.png 011.png 02.png 03.png 11b.png 20.png 30.png\n");
    shell_ok("for fps in 6 1; do posetty render" TINY "--fps $fps -o d/v2-%%d/a%%d0.png; done");
    assert_string_equal(shell_ok("find d -type f | sort | xargs"), "d/v2-0/a00.png d/v2-1/a10.png\n");
}

TEST(frames_of_another_animation_are_neither_skipped_nor_joined)
{
    static const char *const CHANGES[] = {"-e 'rotate LeftIndexDistal z 1'", "--camera 0,0", "--style clay",
                                          "--ground off", "--fps 3"};
    for (int i = 0; i < PT_COUNT_OF(CHANGES); i++) {
        start_empty();
        shell_ok("R() { posetty render" TINY "--fps 2 \"$@\"; }; R -o f/%%d.png; cp -r f old; R %s -o "
                 "new/%%d.png; R %s --frames 0:1 -o f/%%d.png",
                 CHANGES[i], CHANGES[i]);
        assert_contains(shell("posetty gif f/*.png -o a.gif")->err,
                        "f/2.png is from another render than f/1.png");
        shell_ok("test ! -e a.gif && posetty gif old/*.png new/*.png -o both.gif");
        shell_ok("posetty render" TINY "--fps 2 %s --skip-existing -o f/%%d.png && diff -r f new",
                 CHANGES[i]);
    }
    shell_ok("rm f/1.png f/4.png f/5.png; ls -i f/0.png >inode");
    assert_string_equal(shell_ok("posetty run" TINY "--fps 3 -e 'print frames f/%%d.png'"),
                        "{\"frames\":6,\"fps\":3,\"missing\":[\"1:1\",\"4:5\"]}\n");
    shell_ok("posetty render" TINY "--fps 3 --skip-existing -o f/%%d.png && ls -i f/0.png | cmp - inode");
}

TEST(frames_with_no_origin_are_joined_only_with_their_like)
{
    start_empty();
    shell_ok("mkdir f; for n in 0 1 2 3; do convert -size 16x16 xc:red f/$n.png; done; posetty gif f/*.png "
             "-o a.gif");
    const shell_result *ran = shell("posetty render" TINY "--fps 1 -o f/%%d.png");
    assert_contains(ran->err, "from another program or version, are now backups that end in ~: 2");
    assert_contains(ran->err, "are left among them: 2");
    check_refused("posetty gif f/*.png -o a.gif", "f/2.png is from another program or version than f/1.png",
                  "a.gif");
    check_refused("posetty gif f/3.png f/0.png -o a.gif",
                  "f/3.png is from another program or version than f/0.png", "a.gif");
    shell_ok("mkdir g; cp f/0.png g");
    check_refused("posetty gif f/1.png g/0.png f/2.png -o a.gif", "f/2.png is from another", "a.gif");
    shell_ok(
        "rm f/3.png; mv f/2.png f/2b.png; posetty gif f/*.png -o a.gif; test $(identify a.gif | wc -l) = 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_resumes),
        cmocka_unit_test(a_shorter_render_removes_the_old_tail_and_nothing_else),
        cmocka_unit_test(frames_of_another_animation_are_neither_skipped_nor_joined),
        cmocka_unit_test(frames_with_no_origin_are_joined_only_with_their_like),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
