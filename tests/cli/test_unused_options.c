/* Odd names, options that do nothing, and the programs that posetty leans on. */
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

/* The ffmpeg in ./bin runs these lines, in which $real is the installed one. */
static const shell_result *render_with_ffmpeg(const char *lines)
{
    return shell(
        "mkdir -p bin; rm -f v.mp4; cat >bin/ffmpeg <<END\n#!/bin/sh\nreal=$(command -v ffmpeg)\nEND\n"
        "cat >>bin/ffmpeg <<'END'\n%s\nEND\nchmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH; posetty render" TINY
        "--fps 2 -o v.mp4",
        lines);
}

TEST(a_video_is_h264_and_only_a_real_failure_fails_it)
{
    assert_int_equal(
        render_with_ffmpeg("echo 'libfoo: no version information' >&2; echo \"$*\" >asked; exec $real \"$@\"")
            ->status,
        0);
    shell_ok("grep -q 'c:v libx264' asked && ffprobe -v error -show_streams v.mp4 | grep -q codec_name=h264");
    assert_contains(
        render_with_ffmpeg("$real \"$@\"; truncate -s -9 /proc/self/fd/3; echo 'No space left' >&2")->err,
        "No space left");
    shell_ok("test ! -e v.mp4");
    assert_contains(render_with_ffmpeg("echo \"$*\" >asked; echo 'Unknown encoder' >&2; exit 1")->err,
                    "libx264 or libopenh264");
    shell_ok("grep -q 'c:v libopenh264' asked");
}

TEST(an_option_with_no_effect_and_a_clamped_value_are_told)
{
    static const char *const CASES[][2] = {
        {"render" TINY "--time 1 --fps 2 -o a.gif", "--time has no effect"},
        {"export --action 0 --time 1 -o a.bvh", "--time has no effect"},
        {"render @box" TINY "--time 1 -o a.png", "nothing moves"},
        {"render" TINY "--time 9 -o a.png", "past the end at 2 s"},
        {"render" TINY "--fps 2 -o a.png", "--fps has no effect"},
        {"render" TINY "--turntable -o a.png", "--turntable has no effect"},
        {"render" TINY "--gfx sixel -o a.png", "--gfx has no effect"},
        {"render" TINY "--up z -o a.png", "--up has no effect"},
        {"export -e key --style toon -o a.glb", "--style has no effect"},
        {"info --skinning dqs", "--skinning has no effect"},
        {"render" TINY "--fps 60 --frames 0:3 -o a.gif", "at most 50"},
        {"render" TINY "--fps 1 --background none -o a.mp4", "cannot be transparent"},
        {"render" TINY "--camera 0,100 -o a.png", "from -90 to 90"},
        {"run -e 'camera 0 100'", "the elevation stops at 90"},
        {"run -e 'zoom 1000'", "the zoom stops at 200"},
        {"run -e 'pan -500 0'", "a pan stops at -100"},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        assert_contains(shell("posetty %s", CASES[i][0])->err, CASES[i][1]);
    }
    assert_string_equal(
        shell("posetty run" TINY "--fps 2 --turntable -e 'render a.gif'; posetty render" TINY
              "--time 2 -o a.png; "
              "posetty export --style toon -o style.posetty; posetty export --action 0 --fps 2 -o a.bvh")
            ->err,
        "");
}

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

TEST(joined_frames_are_in_the_order_and_at_the_rate_of_their_render)
{
    shell_ok("posetty render" TINY "--fps 6.1 -o whole.gif; posetty render" TINY "--fps 6.1 -o f/%%d.png; "
             "posetty gif f/*.png -o joined.gif && cmp whole.gif joined.gif");
    assert_contains(shell("posetty gif f/10.png f/9.png f/8.png -o back.gif")->err,
                    "f/9.png comes after f/10.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_files_name_cannot_steer_the_terminal),
        cmocka_unit_test(a_name_that_ends_in_a_backslash_leaves_an_obj_whole),
        cmocka_unit_test(a_tilde_is_the_home_folder),
        cmocka_unit_test(a_video_is_h264_and_only_a_real_failure_fails_it),
        cmocka_unit_test(an_option_with_no_effect_and_a_clamped_value_are_told),
        cmocka_unit_test(a_time_is_in_the_first_action_if_none_is_current),
        cmocka_unit_test(joined_frames_are_in_the_order_and_at_the_rate_of_their_render),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
