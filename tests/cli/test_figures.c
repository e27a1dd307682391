/* Grids, overlays and contact sheets, through the real program. */
#include <stdlib.h>

#include "support/decoders.h"
#include "support/shell.h"

/* Four samples of two prompts, in MDM's layout: a figure with its arms out, which drifts sideways. */
static const char WRITE_RESULTS[] =
    "import numpy as np\n"
    "trunk = {0: .95, 3: 1.07, 6: 1.2, 9: 1.27, 12: 1.47, 15: 1.57}\n"
    "left = {1: (.08, .87, 0), 4: (.09, .48, .01), 7: (.09, .07, 0), 10: (.1, .01, .12),\n"
    "        13: (.07, 1.38, 0), 16: (.18, 1.41, 0), 18: (.44, 1.41, -.02), 20: (.69, 1.41, 0)}\n"
    "pose = np.zeros((22, 3))\n"
    "for j, y in trunk.items(): pose[j, 1] = y\n"
    "for j, (x, y, z) in left.items(): pose[j], pose[j + 1] = (x, y, z), (-x, y, z)\n"
    "motion = np.tile(pose[None, :, :, None], (4, 1, 1, 8))\n"
    "motion[:, :, 0] += np.arange(4)[:, None, None] * np.arange(8) * .02\n"
    "np.save(\"results.npy\", dict(motion=motion, text=[\"a person slides\", \"caf\\u00e9 %s\"] * 2,\n"
    "        lengths=np.array([8, 8, 5, 8]), num_samples=2, num_repetitions=2))\n"
    "np.save(\"one.npy\", motion[1])\n"
    "motion[0] = np.nan\n"
    "np.save(\"holed.npy\", motion)\n"
    "poses = np.full((3, 8, 72), .1)\n"
    "poses[1] = np.nan\n"
    "np.savez(\"turns.npz\", poses=poses)\n"
    "np.save(\"arm.npy\", np.tile(pose[[0, 3, 13, 20]], (8, 1, 1)))\n";

static int write_inputs(void **state)
{
    if (enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("posetty export -e 'walk 0 4 name=walk' -e 'action trim 1:2' -e 'walk 0 9 speed=1.4 name=run' "
             "-e 'action trim 1:2' -o hero.glb");
    shell_ok(
        "for a in wave walk run; do posetty export hero.glb --action $a --fps 5 -o $a.bvh || exit; done");
    shell_ok("posetty export -o whole.obj");
    shell_ok("/usr/bin/python3 -c '%s'", WRITE_RESULTS);
    return 0;
}

static void check_run(const char *line, int status, const char *words)
{
    const shell_result *ran = shell("%s", line);
    assert_contains(ran->err, words);
    assert_int_equal(ran->status, status);
}

static decoded_gif read_gif(const char *path)
{
    pt_buffer bytes = read_file(path);
    const decoded_gif gif = decode_gif(bytes.bytes, bytes.size);
    pt_buffer_release(&bytes);
    return gif;
}

typedef struct row_span {
    int top, bottom;
} row_span;

/* The rows that are not transparent in one of a picture's equal columns. */
static row_span opaque_rows(const pt_picture *picture, int column, int column_count)
{
    const int width = picture->width / column_count;
    row_span span = {picture->height, -1};
    for (int y = 0; y < picture->height; y++) {
        for (int x = column * width; x < (column + 1) * width; x++) {
            if (picture->pixels[y * picture->width + x].a > 127) {
                span = (row_span){y < span.top ? y : span.top, y};
            }
        }
    }
    return span;
}

static bool halves_match(const pt_picture *a, const pt_picture *b, int half)
{
    bool match = true;
    for (int i = 0; i < a->width * a->height; i++) {
        match &= (i % a->width >= a->width / 2) != half || pt_rgba_equal(a->pixels[i], b->pixels[i]);
    }
    return match;
}

static int count_pixels(const pt_picture *picture, pt_rgba colour)
{
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        count += pt_rgba_equal(picture->pixels[i], colour);
    }
    return count;
}

TEST(a_lone_panel_without_text_is_the_plain_render)
{
    shell_ok("posetty render hero.glb --action run --size 48x40 --fps 6 -o - >plain && "
             "posetty render hero.glb --action run --size 48x40 --fps 6 --grid 1x1 --captions off -o - | cmp "
             "- plain");
}

TEST(panels_have_one_scale_and_one_floor_line)
{
    shell_ok(
        "posetty export -e 'object scale 0.5' -o half.obj && posetty render whole.obj half.obj --grid 2x1 "
        "--size 300x200 --captions off --ground off --background none --camera 0,0 "
        "--projection orthographic -o scale.png");
    pt_picture picture = read_png("scale.png");
    const row_span whole = opaque_rows(&picture, 0, 2);
    const row_span half = opaque_rows(&picture, 1, 2);
    assert_true(whole.bottom - whole.top > 100);
    assert_true(abs(2 * (half.bottom - half.top) - (whole.bottom - whole.top)) <= 3);
    assert_true(abs(half.bottom - whole.bottom) <= 1);
    pt_picture_release(&picture);
}

TEST(a_character_in_other_units_is_not_shrunk_to_a_dot)
{
    shell_ok(
        "posetty export -e 'object scale 100' -o huge.obj && posetty render whole.obj huge.obj --grid 2x1 "
        "--size 160x100 --captions off --ground off --background none -o units.png");
    pt_picture picture = read_png("units.png");
    const row_span metres = opaque_rows(&picture, 0, 2);
    assert_true(metres.bottom - metres.top > 60);
    pt_picture_release(&picture);
}

TEST(the_longest_clip_sets_the_length_and_a_shorter_one_holds_its_last_pose)
{
    shell_ok(
        "posetty render --action wave --fps 5 --size 16x16 -o wave.gif && "
        "posetty run hero.glb -e 'set fps 5' -e 'set size 96x64' -e 'render both.gif run wave grid=2x1'");
    decoded_gif wave = read_gif("wave.gif");
    decoded_gif both = read_gif("both.gif");
    assert_int_equal(both.frame_count, wave.frame_count);
    assert_false(halves_match(&both.frames[0], &both.frames[1], 0));
    assert_true(halves_match(&both.frames[6], &both.frames[7], 0));
    assert_false(halves_match(&both.frames[6], &both.frames[7], 1));
    decoded_gif_release(&wave);
    decoded_gif_release(&both);
}

TEST(split_renders_and_thread_counts_agree)
{
    shell_ok("r() { posetty render @mannequin walk.bvh run.bvh --grid auto --size 131x77 --fps 4 \"$@\"; }; "
             "r --threads 1 -o - >whole && r --threads 3 --frames 0:1 -o - >parts && "
             "r --frames 2:$(($(wc -c <whole) / (131 * 77 * 4) - 1)) -o - >>parts && cmp whole parts");
}

TEST(frames_with_another_caption_are_not_taken_for_done)
{
    shell_ok("r() { posetty render hero.glb --grid 3x1 --size 150x70 --frames 0:0 --skip-existing -o "
             "f/%%d.png \"$@\"; }; "
             "r && cp f/0.png before.png && r --caption wave --caption other && ! cmp -s f/0.png before.png");
}

TEST(a_results_file_fills_a_grid_with_a_column_for_each_prompt)
{
    shell_ok("posetty render results.npy --size 400x120 -o auto.png && "
             "posetty render results.npy --size 400x120 --grid 2x2 -o asked.png && cmp auto.png asked.png && "
             "posetty render - --size 400x120 -o piped.png <results.npy && cmp auto.png piped.png");
    assert_contains(shell_ok("posetty show results.npy --gfx ascii"),
                    "1: a person slides\n2: caf\xc3\xa9 %s\n3: a person slides\n");
    assert_null(strstr(shell_ok("posetty show results.npy --action 1 --gfx ascii"), "2: "));
}

TEST(several_arrays_fill_a_grid_unless_commands_choose_one_motion)
{
    assert_contains(shell_ok("cp results.npy ours.npy && posetty show results.npy ours.npy --gfx ascii"),
                    "4: results: caf\xc3\xa9 %s\n5: ours: a person slides\n");
    assert_null(strstr(shell_ok("posetty show results.npy ours.npy -e 'action 1' --gfx ascii"), "2: "));
}

TEST(an_action_keeps_its_caption_in_a_document)
{
    shell_ok("posetty run -e 'action wave' -e 'action caption \"says hello\"' -e 'save captioned.posetty'");
    assert_contains(shell_ok("posetty show captioned.posetty --gfx ascii"), "says hello\n");
    assert_null(strstr(shell_ok("posetty show captioned.posetty -e 'action caption' --gfx ascii"), "hello"));
}

TEST(captions_are_in_the_panels_order_and_cannot_steer_the_terminal)
{
    assert_contains(shell_ok("posetty show @mannequin walk.bvh run.bvh --grid auto --gfx ascii "
                             "--caption \"$(printf 'a\\033[2Jb')\""),
                    "1: a?[2Jb\n2: run\n");
    assert_contains(
        shell_ok("posetty show walk.bvh run.bvh --grid auto --gfx ascii -e 'action caption hello'"),
        "1: walk: hello\n2: run: hello\n");
}

TEST(motions_and_captions_that_do_not_fit_are_reported)
{
    check_run("posetty show hero.glb --grid 2x1", 0, "motions 1 to 2 of 3; use a larger grid, or --page 2");
    assert_contains(shell_ok("posetty show hero.glb --grid 2x1 --page 2 --gfx ascii"), "1: run\n");
    check_run("posetty show hero.glb --grid 2x1 --page 3", 1, "there is no page 3: the last is 2");
    check_run("posetty show run.bvh --grid auto --caption a --caption b", 0, "2 captions for 1 motion");
    check_run("posetty render --grid 32x1 --size 64x64 -o x.png", 1, "too small for a 32x1 grid");
    check_run("posetty render --grid 0x2 -o x.png", 2, "--grid must be auto, or COLUMNSxROWS");
    check_run("posetty export --grid auto -o x.glb", 2, "go with `posetty render` or `posetty show`");
}

TEST(an_overlay_paints_each_clip_in_its_colour)
{
    shell_ok("posetty render @mannequin wave.bvh run.bvh --overlay --colours '#ff0000,#00ff00' --style flat "
             "--captions off --size 128x128 -o overlay.png");
    pt_picture picture = read_png("overlay.png");
    assert_true(count_pixels(&picture, (pt_rgba){255, 0, 0, 255}) > 150);
    assert_true(count_pixels(&picture, (pt_rgba){0, 255, 0, 255}) > 150);
    pt_picture_release(&picture);
}

TEST(an_overlay_pairs_the_samples_of_its_files)
{
    assert_contains(shell_ok("posetty show run.bvh results.npy --overlay --gfx ascii --colours red,blue"),
                    "#ff0000: run\n#0000ff: results\n1: a person slides\n2: caf");
    check_run("mkdir two && cp walk.bvh run.bvh two && posetty show results.npy two --overlay", 1,
              "results has 4 motions and two has 2");
}

TEST(a_contact_sheet_has_subfolders_and_survives_bad_files)
{
    shell_ok("mkdir -p clips/sub clips/.hidden && cp run.bvh clips/10.bvh && cp walk.bvh clips/9.bvh && "
             "cp wave.bvh clips/sub && cp wave.bvh clips/.hidden && echo junk >clips/bad.npy && "
             "mkfifo clips/pipe.bvh && ln -s .. clips/sub/loop");
    const shell_result *ran = shell("timeout 60 \"$POSETTY\" show clips --gfx ascii");
    assert_contains(ran->out, "1: 9.bvh\n2: 10.bvh\n3: sub/wave.bvh\n");
    assert_null(strstr(ran->out, "4: "));
    assert_contains(ran->err, "clips/bad.npy");
    assert_contains(ran->err, "2 files are left out");
    assert_int_equal(ran->status, 1);
    check_run("posetty show clips -e 'select Nose'", 1, "clips/9.bvh: -e 'select Nose'");
    check_run("mkdir empty && posetty show empty", 1, "empty: it has no models or motions");
}

TEST(a_character_before_a_folder_or_a_pipe_gets_no_panel_of_its_own)
{
    assert_contains(shell_ok("mkdir one && cp run.bvh one && posetty show @mannequin one --gfx ascii"),
                    "\n1: run.bvh\n");
    assert_null(strstr(shell_ok("posetty show @mannequin - --grid auto --gfx ascii <run.bvh"), "2: "));
}

TEST(a_grid_can_be_fitted_to_a_file_size)
{
    shell_ok("posetty render hero.glb --grid 3x1 --size 150x70 --fps 2 --max-size 3k -o small.gif");
    decoded_gif gif = read_gif("small.gif");
    assert_true(gif.frames[0].width < 150);
    decoded_gif_release(&gif);
    shell_ok("test $(wc -c <small.gif) -le 3000");
}

TEST(a_sample_of_nan_keeps_its_place)
{
    const shell_result *ran = shell("posetty show holed.npy --caption a --caption b --gfx ascii");
    assert_contains(ran->out, "1: a\n2: b\n3: holed_2\n4: holed_3\n");
    assert_contains(ran->err, "holed_0 has no motion");
    assert_contains(shell("cat holed.npy | posetty show - --gfx ascii")->out, "1: (NaN: no motion) ");
    assert_contains(shell("posetty show turns.npz --gfx ascii")->out,
                    "1: turns_0\n2: (NaN: no motion) turns_1\n3: turns_2\n");
    check_run("posetty render holed.npy results.npy --overlay --size 160x160 -o paired.png", 0, "no motion");
}

TEST(a_bad_file_does_not_shift_pairs_or_captions)
{
    shell_ok("mkdir gap && echo junk >gap/a.npy && cp one.npy gap/b.npy");
    check_run("posetty render gap --caption a --caption b -o gap.png", 1, "would shift");
    check_run("posetty render gap one.npy --overlay -o gap.png", 1, "would shift");
    shell_ok("test ! -e gap.png");
}

TEST(pins_constraints_and_edits_replace_the_arrays_positions)
{
    static const char *const EDITS[] = {"pin LeftHand", "constrain Head track LeftHand", "rotate Head x 30"};
    shell_ok("posetty render one.npy --style skeleton --size 60x60 -o raw.png");
    for (int i = 0; i < PT_COUNT_OF(EDITS); i++) {
        assert_contains(shell_ok("posetty run one.npy -e '%s' -e 'print motion'", EDITS[i]),
                        "\"from\":\"character\"");
        shell_ok("posetty render one.npy -e '%s' --style skeleton --size 60x60 -o edited.png && ! cmp -s "
                 "raw.png edited.png",
                 EDITS[i]);
    }
    assert_contains(shell_ok("posetty run one.npy -e 'pin LeftHand' -e 'unpin LeftHand' -e 'print motion'"),
                    "\"from\":\"array\"");
}

TEST(each_file_of_a_batch_gets_the_grid_that_it_gets_alone)
{
    shell_ok("mkdir each && cp results.npy each && echo 'set style toon' | posetty render --each each -s - "
             "--size 200x200 -o 'made/{name}.png'");
    shell_ok("posetty render results.npy -e 'set style toon' --size 200x200 -o alone.png && cmp alone.png "
             "made/results.png");
}

TEST(commands_that_write_files_do_not_run_for_each_panel)
{
    check_run("posetty show results.npy -e 'export z.bvh'", 1, "--action");
    check_run("posetty show results.npy -e 'render z.png frames=0:0'", 1, "--action");
    check_run("posetty show results.npy -e 'humanoid save z.json'", 1, "--action");
    check_run("echo 'save z.posetty' | posetty show results.npy -s -", 1, "--action");
    shell_ok(
        "! ls z.* 2>/dev/null && posetty show results.npy --action 1 -e 'export z.bvh' && test -s z.bvh");
}

TEST(a_skeleton_file_is_an_input_and_may_be_a_pipe)
{
    shell_ok("printf 'a -\\nb a\\nc b\\nd c\\n' >joints.png && cp arm.npy arm2.npy");
    check_run("posetty render arm.npy --skeleton joints.png -o joints.png", 1, "one of the inputs");
    assert_contains(
        shell_ok("cat joints.png | posetty show arm.npy arm2.npy --skeleton /dev/stdin --gfx ascii"),
        "1: arm\n2: arm2\n");
}

TEST(a_font_is_not_replaced_by_the_output)
{
    shell_ok("cp \"$(find /usr/share/fonts -name DejaVuSans.ttf | head -n 1)\" font.png");
    check_run("posetty render --caption a --font font.png -o font.png", 1, "one of the inputs");
    check_run("posetty render results.npy --font font.png -o font.png", 1, "one of the inputs");
    check_run("posetty render -e 'set font font.png' -o font.png", 1, "one of the inputs");
}

TEST(an_arrays_options_are_reported_if_there_is_no_array)
{
    check_run("posetty info run.bvh --rate 10", 0, "--rate has no effect");
    check_run("posetty info hero.glb run.bvh --layout kit", 0, "--layout has no effect");
    assert_string_equal(shell("cp one.npy plain && posetty info hero.glb plain --rate 10")->err, "");
}

TEST(info_names_a_caption_as_the_command_does)
{
    assert_contains(shell_ok("posetty info results.npy --json"), "\"caption\":\"a person slides\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_panel_without_text_is_the_plain_render),
        cmocka_unit_test(panels_have_one_scale_and_one_floor_line),
        cmocka_unit_test(a_character_in_other_units_is_not_shrunk_to_a_dot),
        cmocka_unit_test(the_longest_clip_sets_the_length_and_a_shorter_one_holds_its_last_pose),
        cmocka_unit_test(split_renders_and_thread_counts_agree),
        cmocka_unit_test(frames_with_another_caption_are_not_taken_for_done),
        cmocka_unit_test(a_results_file_fills_a_grid_with_a_column_for_each_prompt),
        cmocka_unit_test(several_arrays_fill_a_grid_unless_commands_choose_one_motion),
        cmocka_unit_test(an_action_keeps_its_caption_in_a_document),
        cmocka_unit_test(captions_are_in_the_panels_order_and_cannot_steer_the_terminal),
        cmocka_unit_test(motions_and_captions_that_do_not_fit_are_reported),
        cmocka_unit_test(an_overlay_paints_each_clip_in_its_colour),
        cmocka_unit_test(an_overlay_pairs_the_samples_of_its_files),
        cmocka_unit_test(a_contact_sheet_has_subfolders_and_survives_bad_files),
        cmocka_unit_test(a_character_before_a_folder_or_a_pipe_gets_no_panel_of_its_own),
        cmocka_unit_test(a_grid_can_be_fitted_to_a_file_size),
        cmocka_unit_test(a_sample_of_nan_keeps_its_place),
        cmocka_unit_test(a_bad_file_does_not_shift_pairs_or_captions),
        cmocka_unit_test(pins_constraints_and_edits_replace_the_arrays_positions),
        cmocka_unit_test(each_file_of_a_batch_gets_the_grid_that_it_gets_alone),
        cmocka_unit_test(commands_that_write_files_do_not_run_for_each_panel),
        cmocka_unit_test(a_skeleton_file_is_an_input_and_may_be_a_pipe),
        cmocka_unit_test(a_font_is_not_replaced_by_the_output),
        cmocka_unit_test(an_arrays_options_are_reported_if_there_is_no_array),
        cmocka_unit_test(info_names_a_caption_as_the_command_does),
    };
    return cmocka_run_group_tests(tests, write_inputs, leave_scratch_folder);
}
