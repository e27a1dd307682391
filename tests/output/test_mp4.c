/* MP4 through ffmpeg, read back by ffmpeg. */
#include "support/shell.h"

TEST(a_video_has_every_frame_and_its_colours)
{
    shell_ok("posetty render --size 63x47 --fps 6 --background '#c04020' -o a.mp4 && ffmpeg -v error -y -i "
             "a.mp4 v%%02d.png");
    assert_string_equal(shell_ok("ls v??.png | wc -l"), "12\n");
    pt_picture frame = read_png("v12.png");
    assert_true(frame.width == 64 && frame.height == 48);
    assert_near(frame.pixels[0].r, 0xc0, 4);
    assert_near(frame.pixels[0].g, 0x40, 4);
    pt_picture_release(&frame);
    assert_contains(shell("mkdir none; PATH=none \"$POSETTY\" render -o none/a.mp4")->err, "needs ffmpeg");
    assert_string_equal(shell_ok("ls -A none"), "");
}

#define TINY " --size 16x16 --threads 1 "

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_video_has_every_frame_and_its_colours),
        cmocka_unit_test(a_video_is_h264_and_only_a_real_failure_fails_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
