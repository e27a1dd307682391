/* Captions, counters, fonts, colour names and the paper look, through the program. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "render/text/labels.h"
#include "support/decoders.h"
#include "support/shell.h"

#define RENDER "posetty render --threads 1 --size 200x160 "

extern const uint8_t pt_built_in_font_bytes[];
extern const uint32_t pt_built_in_font_size;

static void write_font(const char *path, size_t size)
{
    pt_error error;
    pt_buffer bytes = {0};
    pt_buffer_append(&bytes, pt_built_in_font_bytes, size);
    assert_ok(pt_file_write(path, &bytes, &error));
    pt_buffer_release(&bytes);
}

/* One line of 10 pixels to the em is 13 high, with 6 above it and 2 below. */
TEST(the_scene_under_a_caption_is_a_whole_smaller_picture)
{
    enum { BAND = 21 };
    shell_ok(RENDER "--caption Hello --text-size 10 -o a.png && " RENDER "--size 200x139 -o b.png");
    pt_picture captioned = read_png("a.png");
    pt_picture plain = read_png("b.png");
    assert_memory_equal(captioned.pixels + BAND * 200, plain.pixels, sizeof(pt_rgba) * 200 * 139);
    int bright_count = 0;
    for (int i = 0; i < BAND * 200; i++) {
        bright_count += captioned.pixels[i].g > 128;
    }
    assert_in_range(bright_count, 20, 200);
    pt_picture_release(&captioned);
    pt_picture_release(&plain);
}

TEST(a_caption_is_text_as_an_option_a_command_and_in_a_document)
{
    write_font("own.ttf", pt_built_in_font_size);
    shell_ok(RENDER "--caption 'x=1 # %%s {name} $a \"b\"' -o a.png && " RENDER
                    "-e 'set caption \"x=1 # %%s {name} $a \\\"b\\\"\"' -o b.png && cmp a.png b.png");
    shell_ok("set -- --caption \"$(printf 'two\\nlines \\377')\" --font own.ttf --counter on --look paper "
             "--text-size 14 --text-colour navy; " RENDER
             "\"$@\" -o a.png && posetty export \"$@\" -o a.posetty && "
             "rm own.ttf && " RENDER "a.posetty -o b.png && cmp a.png b.png");
    shell_ok(RENDER "-o a.png && " RENDER
                    "-e 'set caption one' -e undo -o b.png && cmp a.png b.png && " RENDER
                    "--caption one -e 'set caption' -o b.png && cmp a.png b.png");
}

TEST(an_array_gives_the_default_caption_and_the_counters_frames)
{
    shell_ok(
        "/usr/bin/python3 -c \"import json, numpy, subprocess, os; "
        "run = lambda what: json.loads(subprocess.check_output([os.environ['POSETTY'], 'run', '-e', what])); "
        "at = {j['name']: j['position'] for j in run('print joints')['joints']}; role = run('print "
        "humanoid'); "
        "names = 'Hips LeftUpperLeg RightUpperLeg Spine LeftLowerLeg RightLowerLeg Chest LeftFoot RightFoot "
        "UpperChest LeftToes RightToes Neck LeftShoulder RightShoulder Head LeftUpperArm RightUpperArm "
        "LeftLowerArm RightLowerArm LeftHand RightHand'.split(); "
        "pose = numpy.array([at[role[n]] for n in names]); "
        "numpy.save('r.npy', {'motion': numpy.tile(pose[None, :, :, None], 5), 'text': ['stands still']})\"");
    shell_ok(RENDER "r.npy -o a.png && " RENDER "r.npy --caption 'stands still' -o b.png && cmp a.png b.png");
    shell_ok(RENDER "r.npy --caption '' -o b.png && " RENDER "r.npy --captions off -o c.png && "
                    "cmp b.png c.png && ! cmp -s a.png b.png");

    /* The array has 20 rows a second, and the output has 25 frames. */
    assert_contains(shell_ok("posetty show r.npy --gfx ascii --time 0.2 --counter frame"), "frame 4");
}

TEST(what_a_caption_loses_is_told)
{
    static const char *const CASES[][2] = {
        {"--caption '\u8d70'", "no U+8D70"},
        {"--caption \"$(seq -s ' ' 300)\"", "is cut short"},
        {"--caption a --size 20x20", "has no room"},
        {"--caption '\u05e9'", "right-to-left"},
        {"--caption a --caption b", "only the first"},
        {"--caption a --captions off", "--caption has no effect"},
        {"--counter on --sheet 1 --fps 1", "--counter has no effect"},
        {"--text-size 20", "--text-size has no effect"},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        const shell_result *ran = shell(RENDER "%s -o told.png", CASES[i][0]);
        assert_int_equal(ran->status, 0);
        assert_contains(ran->err, CASES[i][1]);
    }
    assert_string_equal(shell(RENDER "--caption \"$(seq -s ' ' 40)\" --counter on --fps 9 -o a.png")->err,
                        "");
}

TEST(a_file_that_is_no_sound_font_is_an_error)
{
    write_font("half.ttf", pt_built_in_font_size / 2);
    shell_ok(": >empty.ttf; echo words >text.ttf; mkdir -p folder.ttf");
    static const char *const FILES[] = {"half.ttf", "empty.ttf", "text.ttf", "folder.ttf", "absent.ttf"};
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        const shell_result *ran = shell(RENDER "--caption a --font %s -o never.png", FILES[i]);
        assert_int_equal(ran->status, 1);
        assert_contains(ran->err, FILES[i]);
    }
    shell_ok("test ! -e never.png");
}

TEST(the_counter_shows_each_frames_number_and_time)
{
    assert_string_equal(pt_counter_format(PT_COUNTER_ON, 61 / 20.0, 20).text, "3.05 s   frame 61");
    assert_string_equal(pt_counter_format(PT_COUNTER_FRAME, (double)0.28F, 25).text, "frame 7");
    assert_string_equal(pt_counter_format(PT_COUNTER_TIME, 0.999, 25).text, "1.00 s");
    shell_ok(
        "corner() { convert $1 -crop 60x20+0+140 rgb:- | cksum; }; " RENDER
        "--ground off --counter frame --frames 6:7 -o %%d.png && " RENDER
        "--ground off --counter frame --time 0.28 -o a.png && "
        "[ \"$(corner 7.png)\" = \"$(corner a.png)\" ] && [ \"$(corner 6.png)\" != \"$(corner a.png)\" ]");
}

TEST(a_gif_keeps_a_caption_clean)
{
    shell_ok("set -- --look paper --caption 'A person waves' --text-colour crimson --fps 2; " RENDER
             "\"$@\" -o a.gif && " RENDER "\"$@\" --frames 1:1 -o a.png");
    pt_buffer bytes = read_file("a.gif");
    decoded_gif gif = decode_gif(bytes.bytes, bytes.size);
    pt_picture exact = read_png("a.png");
    exact.height = gif.frames[1].height = 22;
    assert_true(picture_psnr(&exact, &gif.frames[1]) > 42);
    pt_picture_release(&exact);
    decoded_gif_release(&gif);
    pt_buffer_release(&bytes);
}

TEST(characters_in_a_terminal_get_the_caption_as_harmless_text)
{
    const char *out = shell_ok(
        "posetty show --gfx ascii --time 1 --counter frame --caption \"$(printf 'caf\u00e9\\n\\033x')\"");
    assert_contains(out, "\ncaf\u00e9\n?x\n");
    assert_contains(out, "\nframe 25");
}

/* ImageMagick marks the names of SVG, which CSS shares. Its plain greys are not those of CSS. */
TEST(colour_names_agree_with_imagemagick)
{
    const char *list = shell_ok(
        "convert -list color | tr '(,)' '   ' | "
        "awk '/SVG/ && $1 ~ /^[A-Za-z]+$/ && $2 == \"srgb\" { print $1, $3 * 65536 + $4 * 256 + $5 }'");
    int agreeing_count = 0;
    for (const char *line = list; *line; line = strchr(line, '\n') + 1) {
        char name[64];
        const int length = (int)strcspn(line, " ");
        snprintf(name, sizeof name, "%.*s", length, line);
        unsigned char rgb[3];
        if (pt_text_to_colour(name, rgb) && pt_text_choice(name, "gray|grey") < 0) {
            assert_int_equal(rgb[0] << 16 | rgb[1] << 8 | rgb[2], strtol(line + length, NULL, 10));
            agreeing_count++;
        }
    }
    assert_true(agreeing_count >= 140);
}

TEST(a_name_serves_wherever_a_colour_is_read)
{
    shell_ok(RENDER "--background '#ff6347' --key-light '0,40,#ffd700' -e 'set fill-light-colour #0000ff' -o "
                    "a.png && " RENDER "--background Tomato --key-light 0,40,gold -e 'set fill-light-colour "
                    "blue' -o b.png && cmp a.png b.png && " RENDER "--background '#1a3' -o a.png && " RENDER
                    "--background '#11aa33' -o b.png && cmp a.png b.png");
    assert_int_equal(shell(RENDER "--key-light 0,40,golden -o a.png")->status, 2);
}

TEST(the_paper_look_is_white_unless_a_background_is_chosen)
{
    assert_string_equal(
        shell_ok(RENDER "--look paper -o a.png && convert a.png -format '%%[fx:p{0,0}.b]' info:"), "1");
    shell_ok(RENDER "--look paper --background ivory -o a.png && " RENDER
                    "--background ivory --look paper -o b.png && cmp a.png b.png");
    shell_ok(RENDER "-o a.png && " RENDER "--look paper -e 'set look dark' -o b.png && cmp a.png b.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_under_a_caption_is_a_whole_smaller_picture),
        cmocka_unit_test(a_caption_is_text_as_an_option_a_command_and_in_a_document),
        cmocka_unit_test(an_array_gives_the_default_caption_and_the_counters_frames),
        cmocka_unit_test(what_a_caption_loses_is_told),
        cmocka_unit_test(a_file_that_is_no_sound_font_is_an_error),
        cmocka_unit_test(the_counter_shows_each_frames_number_and_time),
        cmocka_unit_test(a_gif_keeps_a_caption_clean),
        cmocka_unit_test(characters_in_a_terminal_get_the_caption_as_harmless_text),
        cmocka_unit_test(colour_names_agree_with_imagemagick),
        cmocka_unit_test(a_name_serves_wherever_a_colour_is_read),
        cmocka_unit_test(the_paper_look_is_white_unless_a_background_is_chosen),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
