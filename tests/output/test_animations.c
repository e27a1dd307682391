/* What `posetty render` writes. */
#include <stdio.h>

#include "support/decoders.h"
#include "support/shell.h"

static decoded_gif read_gif(const char *path)
{
    pt_buffer file = read_file(path);
    const decoded_gif gif = decode_gif(file.bytes, file.size);
    pt_buffer_release(&file);
    return gif;
}

TEST(a_gif_loops_and_matches_its_frames)
{
    shell_ok("posetty render --size 160x120 --fps 10 -o a.gif && posetty render --size 160x120 --fps 10 -o "
             "new/%%02d.png");
    decoded_gif gif = read_gif("a.gif");
    assert_true(gif.loops);
    assert_int_equal(gif.frame_count, 20);
    assert_string_equal(shell_ok("ls new | sed -n '1p;$p'"), "00.png\n19.png\n");
    for (int frame = 0; frame < gif.frame_count; frame++) {
        char path[32];
        snprintf(path, sizeof path, "new/%02d.png", frame);
        pt_picture png = read_png(path);
        assert_int_equal(gif.delays[frame], 10);
        assert_true(foreground_psnr(&png, &gif.frames[frame]) > 40);
        pt_picture_release(&png);
    }
    decoded_gif_release(&gif);
}

TEST(frames_are_the_same_however_the_work_is_split)
{
    shell_ok("posetty render --size 96x96 --fps 5 --threads 1 -o whole/%%d.png");
    shell_ok("for range in 0:0 1:6 7:9; do posetty render --size 96x96 --fps 5 --threads 3 --frames $range "
             "-o parts/%%d.png; done");
    shell_ok("diff -r whole parts");
    shell_ok(
        "for n in 1 3; do posetty render --size 96x96 --fps 9 --threads $n -o $n.gif; done; cmp 1.gif 3.gif");
}

TEST(raw_frames_come_in_order_with_nothing_between)
{
    shell_ok("posetty render --size 50x40 --frames 2:6 --threads 3 -e 'print joints' -o - >raw");
    shell_ok("posetty render --size 50x40 --frames 5:5 -o fifth.png");
    pt_buffer raw = read_file("raw");
    pt_picture fifth = read_png("fifth.png");
    assert_int_equal(raw.size, 5 * 50 * 40 * 4);
    assert_memory_equal(raw.bytes + 3 * 50 * 40 * 4, fifth.pixels, 50 * 40 * 4);
    pt_buffer_release(&raw);
    pt_picture_release(&fifth);
}

TEST(a_fast_gif_drops_frames_and_keeps_its_length)
{
    shell_ok("posetty render --size 16x16 --fps 120 -o fast.gif");
    decoded_gif gif = read_gif("fast.gif");
    assert_int_equal(gif.frame_count, 100);
    for (int frame = 0; frame < gif.frame_count; frame++) {
        assert_int_equal(gif.delays[frame], 2);
    }
    decoded_gif_release(&gif);
}

TEST(an_action_that_does_not_loop_keeps_its_last_frame_and_then_holds_it)
{
    shell_ok("printf 'key 0\\nrotate Hips z 40\\nkey 1\\n' >lean; posetty render -s lean --size 40x40 --fps "
             "4 -o lean%%d.png");
    assert_string_equal(shell_ok("echo lean?.png"), "lean0.png lean1.png lean2.png lean3.png lean4.png\n");
    shell_ok("posetty render -s lean --size 40x40 --fps 4 --frames 9:9 -o late.png; cmp late.png lean4.png "
             "&& ! cmp late.png lean3.png");
}

TEST(the_background_is_exact)
{
    shell_ok("posetty render --size 40x30 --background '#102030' -o back.png");
    pt_picture picture = read_png("back.png");
    assert_true(pt_rgba_equal(picture.pixels[0], (pt_rgba){0x10, 0x20, 0x30, 255}));
    pt_picture_release(&picture);
}

TEST(a_long_render_shows_progress_and_a_signal_leaves_the_old_file)
{
    const shell_result *ran =
        shell("mkdir stop; echo old >stop/a.gif; \"$POSETTY\" render --size 64x64 --frames "
              "0:999999 -o stop/a.gif 2>log &\n"
              "for i in $(seq 400); do [ -s log ] || sleep 0.1; done; kill $!; wait $!");
    assert_int_equal(ran->status, 128 + 15);
    assert_contains(shell_ok("cat log"), " of 1000000");
    assert_string_equal(shell_ok("ls -A stop; cat stop/a.gif"), "a.gif\nold\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_loops_and_matches_its_frames),
        cmocka_unit_test(frames_are_the_same_however_the_work_is_split),
        cmocka_unit_test(raw_frames_come_in_order_with_nothing_between),
        cmocka_unit_test(a_fast_gif_drops_frames_and_keeps_its_length),
        cmocka_unit_test(an_action_that_does_not_loop_keeps_its_last_frame_and_then_holds_it),
        cmocka_unit_test(the_background_is_exact),
        cmocka_unit_test(a_long_render_shows_progress_and_a_signal_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
