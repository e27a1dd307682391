/* Joined and fitted GIFs, video, sprite sheets and batches, read back by other programs. */
#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "support/decoders.h"
#include "support/shell.h"

#define SMALL " --size 96x96 --fps 6 "
#define TWO_ACTIONS \
    "posetty export -e 'action new a/b' -e 'key 0' -e 'nudge y 0.9' -e 'key 0.5' -o two.posetty"

static long size_of(const char *path)
{
    return strtol(shell_ok("wc -c <%s", path), NULL, 10);
}

TEST(joined_frames_are_the_gif_of_one_run)
{
    shell_ok("for back in none '#405060'; do rm -rf f; posetty render" SMALL "--background $back -o a.gif && "
             "for range in 0:4 5:11; do posetty render" SMALL
             "--background $back --frames $range -o f/%%02d.png; done && "
             "posetty gif f/*.png --fps 6 -o b.gif && cmp a.gif b.gif || exit; done");
    shell_ok("posetty render --size 8x8 -o f/odd.png");
    assert_contains(shell("posetty gif f/*.png -o c.gif")->err,
                    "f/odd.png: it is 8x8, and the first frame is 96x96");
    shell_ok("test ! -e c.gif");
}

TEST(frames_with_no_background_in_sight_join_alike)
{
    shell_ok("S='--size 64x64 --fps 3 --camera 0,70 --zoom 3'; posetty render $S -o a.gif && posetty render "
             "$S -o near/%%d.png && "
             "posetty gif near/*.png --fps 3 -o b.gif && cmp a.gif b.gif");
    assert_contains(shell("posetty gif near/[013].png -o b.gif")->err, "near/3.png comes after near/1.png");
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

static double number_in(const cJSON *object, const char *part, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(cJSON_GetObjectItem(object, part), key));
}

/* The lowest row of a frame's cell that has anything in it. */
static int sole_of(const pt_picture *sheet, const cJSON *frame)
{
    const int left = (int)number_in(frame, "frame", "x");
    const int top = (int)number_in(frame, "frame", "y");
    int sole = -1;
    for (int i = 0; i < 64 * 64; i++) {
        sole = sheet->pixels[(top + i / 64) * sheet->width + left + i % 64].a > 64 ? i / 64 : sole;
    }
    return sole;
}

TEST(a_sheet_has_a_row_a_direction_and_one_ground_point)
{
    shell_ok(TWO_ACTIONS "; S='--size 64x64 --fps 2 --camera 0,0 --sheet 4 --action'; posetty render "
                         "two.posetty $S all -o s.png "
                         "&& posetty render two.posetty $S wave -o one.png && convert s.png -crop "
                         "256x256+0+0 +repage top.png");
    assert_string_equal(shell("compare -metric AE one.png top.png null:")->err, "0");
    cJSON *json = cJSON_Parse(shell_ok("cat s.json"));
    const cJSON *frames = cJSON_GetObjectItem(json, "frames");
    pt_picture sheet = read_png("s.png");
    assert_true(sheet.width == 4 * 64 && sheet.height == 8 * 64);
    assert_int_equal(cJSON_GetArraySize(frames), 4 * (4 + 2));
    assert_int_equal(
        cJSON_GetArraySize(cJSON_GetObjectItem(cJSON_GetObjectItem(json, "animations"), "a/b/90")), 2);
    assert_true(number_in(cJSON_GetObjectItem(frames, "a/b/90/1"), "frame", "y") == 5 * 64);
    for (const cJSON *frame = frames->child; frame; frame = frame->next) {
        assert_near(sole_of(&sheet, frame) + 1, 64 * number_in(frame, "anchor", "y"), 1.5);
    }
    pt_picture_release(&sheet);
    cJSON_Delete(json);
    shell_ok("S='--sheet 2 --size 32x32 --fps 1'; posetty render $S -e 'key 0' -e 'key 1' -o here.png && "
             "posetty render $S "
             "-e 'select Hips' -e 'nudge x 5' -e 'key 0' -e 'key 1' -o away.png && compare -metric AE -fuzz "
             "3%% here.png away.png null:");
    assert_contains(shell("posetty render --sheet 8 --size 4000x4000 -o big.png")->err, "past the limit");
}

TEST(a_pin_made_with_no_action_holds_however_the_action_is_chosen)
{
    shell_ok("posetty run -e 'pin RightHand' -e 'pin LeftHand' -e 'save pinned'");
    shell_ok("S() { posetty render --sheet 1 --size 32x32 --fps 2 --threads 1 \"$@\"; }; "
             "S pinned.posetty -e 'action 0' -o chosen.png && S -o free.png && ! cmp chosen.png free.png && "
             "S pinned.posetty --action all -o all.png && cmp chosen.png all.png && "
             "S pinned.posetty --action 0 -o option.png && cmp chosen.png option.png && "
             "S pinned.posetty -o first.png && cmp chosen.png first.png");
    shell_ok("posetty run pinned.posetty -e 'action 0' -e 'time 1' -e 'print joints' >wanted && "
             "posetty run pinned.posetty --time 1 -e 'print joints' | cmp - wanted");
}

TEST(a_batch_goes_on_past_a_bad_file_and_skips_what_is_there)
{
    shell_ok("mkdir in; posetty export --action 0 -o in/a.bvh; posetty export @box -o in/a.glb; cp in/a.bvh "
             "in/z.bvh; "
             "echo junk >in/bad.glb; echo hello >in/notes.txt");
    const shell_result *ran =
        shell("echo 'camera 90 0' | posetty render --each in -s - --size 32x32 -o 'out/{name}.png'");
    assert_int_equal(ran->status, 1);
    assert_contains(ran->err, "failed: bad.glb\nposetty: 1 of 4 failed");
    assert_string_equal(shell_ok("LC_ALL=C ls out"), "a.bvh.png\na.glb.png\nz.png\n");
    assert_contains(
        shell("cp in/a.glb was; cp in/a.glb in/b.glb; posetty export --each in --up z -o 'in/{name}.glb'")
            ->err,
        "in/b.glb: it is one of the inputs");
    shell_ok("cmp was in/b.glb && rm in/b.glb in/z.glb in/a.*.glb");
    shell_ok("posetty render in/z.bvh --camera 90,0 --size 32x32 -o z.png && cmp z.png out/z.png");
    shell_ok("rm in/bad.glb out/z.png; echo old >out/a.bvh.png; "
             "posetty render @mannequin --each in --skip-existing --size 32x32 -o 'out/{name}.png' && "
             "posetty render @mannequin in/z.bvh --size 32x32 -o z.png && cmp z.png out/z.png && grep -q old "
             "out/a.bvh.png");
}

TEST(each_action_gets_an_output_under_a_safe_name)
{
    shell_ok(
        TWO_ACTIONS
        "; posetty render two.posetty --action all --size 32x32 --fps 2 -o 'all/{name}.gif' && "
        "posetty render two.posetty --action wave --size 32x32 --fps 2 -o a.gif && cmp a.gif all/wave.gif");
    assert_string_equal(shell_ok("ls all"), "a_b.gif\nwave.gif\n");
    assert_contains(shell("posetty render two.posetty --action all -o a.gif")->err, "needs {name}");
}

TEST(a_sequence_resumes)
{
    shell_ok("posetty render" SMALL
             "-o full/%%d.png && cp -r full part && rm part/3.png part/11.png && echo old >part/0.png && "
             "posetty render" SMALL "--skip-existing -o part/%%d.png && grep -q old part/0.png && cp "
             "full/0.png part && diff -r full part");
}

TEST(a_full_disk_or_a_closed_pipe_leaves_no_half_file)
{
    shell_ok("mkdir tight");
    static const char *const NAMES[] = {"a.gif", "a.png", "%d.png", "a.mp4"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        assert_int_equal(
            shell("ulimit -f 2; posetty render --size 128x128 --fps 4 -o tight/%s", NAMES[i])->status, 1);
        assert_string_equal(shell_ok("ls -A tight"), "");
    }
    assert_contains(shell("posetty render --size 200x200 -o - | true")->err, "Broken pipe");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joined_frames_are_the_gif_of_one_run),
        cmocka_unit_test(frames_with_no_background_in_sight_join_alike),
        cmocka_unit_test(a_clear_gif_has_no_blot_of_shadow_and_can_be_given_a_background),
        cmocka_unit_test(a_colour_that_no_sample_has_is_still_shown),
        cmocka_unit_test(a_flash_between_the_samples_keeps_its_colour_and_leaves_no_trace),
        cmocka_unit_test(ffmpeg_and_imagemagick_play_what_giflib_does),
        cmocka_unit_test(a_gif_gives_up_no_more_than_it_must_to_fit),
        cmocka_unit_test(a_video_has_every_frame_and_its_colours),
        cmocka_unit_test(a_sheet_has_a_row_a_direction_and_one_ground_point),
        cmocka_unit_test(a_pin_made_with_no_action_holds_however_the_action_is_chosen),
        cmocka_unit_test(a_batch_goes_on_past_a_bad_file_and_skips_what_is_there),
        cmocka_unit_test(each_action_gets_an_output_under_a_safe_name),
        cmocka_unit_test(a_sequence_resumes),
        cmocka_unit_test(a_full_disk_or_a_closed_pipe_leaves_no_half_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
