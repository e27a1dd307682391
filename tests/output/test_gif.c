/* GIFs: their colours, their transparency and their size limit, read back by other programs. */
#include <stdlib.h>

#include "support/decoders.h"
#include "support/shell.h"

#define SMALL " --size 96x96 --fps 6 "
#define TWO_ACTIONS \
    "posetty export -e 'action new a/b' -e 'key 0' -e 'nudge y 0.9' -e 'key 0.5' -o two.posetty"

static long size_of(const char *path)
{
    return strtol(shell_ok("wc -c <%s", path), NULL, 10);
}

TEST(a_clear_gif_has_no_blot_of_shadow_and_can_be_given_a_background)
{
    shell_ok(
        "S='--size 64x64 --fps 1 --camera 0,50 --background none'; posetty render $S -o clear/%%d.png && "
        "posetty gif clear/*.png -o a.gif && posetty gif clear/*.png --background '#ff0000' --size 32x99 -o "
        "b.gif");
    assert_string_equal(shell_ok("convert 'a.gif[0]' txt: | grep -c '#000000FF' || true"), "0\n");
    assert_string_equal(
        shell_ok(
            "convert 'b.gif[0]' -format '%%wx%%h %%[pixel:p{0,0}]' info: | sed 's/srgba*(255,0,0.*/red/'"),
        "32x32 red");
}

TEST(a_colour_that_no_sample_has_is_still_shown)
{
    shell_ok("mkdir flash; convert -size 4x4 xc:gray PNG24:g.png; for i in $(seq 10 39); do cp g.png "
             "flash/$i.png; done; "
             "convert -size 4x4 xc:red PNG24:flash/11.png; posetty gif flash/*.png -o a.gif");
    pt_buffer file = read_file("a.gif");
    decoded_gif gif = decode_gif(file.bytes, file.size);
    assert_true(gif.frames[1].pixels[0].r > 200 && gif.frames[1].pixels[0].g < 50);
    decoded_gif_release(&gif);
    pt_buffer_release(&file);
}

TEST(a_flash_between_the_samples_keeps_its_colour_and_leaves_no_trace)
{
    static const char *const BACKGROUNDS[] = {"none", "#405060"};
    for (int i = 0; i < PT_COUNT_OF(BACKGROUNDS); i++) {
        shell_ok("mkdir -p spark; convert -size 64x64 'xc:%s' -fill '#c0b090' -draw 'circle 32,32 32,4' "
                 "PNG32:calm.png; for i in $(seq 10 59); do cp calm.png spark/$i.png; done; "
                 "convert calm.png -fill '#d04090' -draw 'rectangle 20,20 44,44' PNG32:spark/12.png; "
                 "posetty gif spark/*.png -o a.gif && posetty gif spark/*.png --threads 1 -o b.gif && cmp "
                 "a.gif b.gif",
                 BACKGROUNDS[i]);
        pt_buffer file = read_file("a.gif");
        decoded_gif gif = decode_gif(file.bytes, file.size);
        assert_true(pt_rgba_equal(gif.frames[2].pixels[32 * 64 + 32], (pt_rgba){0xd0, 0x40, 0x90, 255}));
        assert_true(pt_rgba_equal(gif.frames[2].pixels[0], gif.frames[1].pixels[0]));
        assert_memory_equal(gif.frames[3].pixels, gif.frames[1].pixels, sizeof(pt_rgba) * 64 * 64);
        decoded_gif_release(&gif);
        pt_buffer_release(&file);
    }
}

TEST(ffmpeg_and_imagemagick_play_what_giflib_does)
{
    static const char *const BACKGROUNDS[] = {"none", "#405060"};
    for (int i = 0; i < PT_COUNT_OF(BACKGROUNDS); i++) {
        shell_ok("posetty render" SMALL
                 "--turntable --background '%s' -o a.gif && convert a.gif -coalesce -depth 8 rgba:magick "
                 "&& ffmpeg -v error -y -i a.gif -vsync 0 -f rawvideo -pix_fmt rgba ffmpeg",
                 BACKGROUNDS[i]);
        pt_buffer file = read_file("a.gif");
        decoded_gif gif = decode_gif(file.bytes, file.size);
        pt_buffer others[] = {read_file("magick"), read_file("ffmpeg")};
        for (int player = 0; player < 2; player++) {
            assert_int_equal(others[player].size, sizeof(pt_rgba) * 96 * 96 * 12);
            const pt_rgba *pixels = (const void *)others[player].bytes;
            for (int at = 0; at < 96 * 96 * 12; at++) {
                const pt_rgba wanted = gif.frames[at / (96 * 96)].pixels[at % (96 * 96)];
                assert_true(wanted.a == 0 ? pixels[at].a == 0 : pt_rgba_equal(pixels[at], wanted));
            }
            pt_buffer_release(&others[player]);
        }
        decoded_gif_release(&gif);
        pt_buffer_release(&file);
    }
}

TEST(a_gif_gives_up_no_more_than_it_must_to_fit)
{
    shell_ok("posetty render" SMALL "--turntable -o whole.gif && posetty render" SMALL
             "--turntable --max-size 1M -o "
             "roomy.gif && cmp whole.gif roomy.gif");
    const long whole = size_of("whole.gif");
    for (int thirds = 1; thirds <= 3; thirds++) {
        const long most = whole * thirds / 3 - 1;
        assert_contains(shell("posetty render" SMALL "--turntable --max-size %ld -o a.gif", most)->err,
                        "to fit");
        assert_in_range(size_of("a.gif"), most * 8 / 10, most);
    }
    assert_string_equal(shell_ok("identify -format '%%W ' 'a.gif[0]'"), "96 ");
    assert_contains(shell("posetty render --size 20x20 --fps 2 --max-size 50 -o b.gif")->err,
                    "fits in 50 bytes");
    assert_int_equal(shell("posetty render --max-size 1M -o a.png")->status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clear_gif_has_no_blot_of_shadow_and_can_be_given_a_background),
        cmocka_unit_test(a_colour_that_no_sample_has_is_still_shown),
        cmocka_unit_test(a_flash_between_the_samples_keeps_its_colour_and_leaves_no_trace),
        cmocka_unit_test(ffmpeg_and_imagemagick_play_what_giflib_does),
        cmocka_unit_test(a_gif_gives_up_no_more_than_it_must_to_fit),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
