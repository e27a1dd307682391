/* Sequence figures, paths, trails and the skeleton style, through the real program. Arrays with known
 * positions are seen by a camera with a known projection. */
#include <stdlib.h>

#include "support/decoders.h"
#include "support/shell.h"

/* A figure with its arms out slides 3 m along X in one second. In spike.npy its left wrist is 0.9 m too high
 * in the middle frame, which no rotation can show. */
static const char WRITE_ARRAYS[] =
    "import numpy as np\n"
    "trunk = {0: .95, 3: 1.07, 6: 1.2, 9: 1.27, 12: 1.47, 15: 1.57}\n"
    "left = {1: (.08, .87, 0), 4: (.09, .48, .01), 7: (.09, .07, 0), 10: (.1, .01, .12),\n"
    "        13: (.07, 1.38, 0), 16: (.18, 1.41, 0), 18: (.44, 1.41, -.02), 20: (.69, 1.41, 0)}\n"
    "pose = np.zeros((22, 3))\n"
    "for j, y in trunk.items(): pose[j, 1] = y\n"
    "for j, (x, y, z) in left.items(): pose[j], pose[j + 1] = (x, y, z), (-x, y, z)\n"
    "motion = np.tile(pose, (21, 1, 1))\n"
    "np.save(\"stand.npy\", motion)\n"
    "motion[:, :, 0] += np.linspace(0, 3, 21)[:, None]\n"
    "np.save(\"slide.npy\", motion)\n"
    "np.save(\"far.npy\", motion + (40, 0, -70))\n"
    "motion[10, 20, 1] += .9\n"
    "np.save(\"spike.npy\", motion)\n";

#define CLEAR "--background none --ground off "

/* 100 pixels to the metre, with X from -1 to 4 and Y from -0.5 to 2.5. */
#define FRONT \
    CLEAR "--size 500x300 --projection orthographic --camera 0,0 --aim 1.5,1,0 --lens 24 --distance 3 "

/* The same from above, with Z = 0 where Y = 1 was. */
#define TOP FRONT "--camera 0,90 "

#define RED_TO_BLUE "--strobe-colours red,blue --style flat "

static int write_inputs(void **state)
{
    if (enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("/usr/bin/python3 -c '%s'", WRITE_ARRAYS);
    return 0;
}

static pt_picture render(const char *arguments)
{
    shell_ok("posetty render %s -o out.png", arguments);
    return read_png("out.png");
}

static pt_rgba at(const pt_picture *picture, double x, double y)
{
    return picture->pixels[(int)(250 - 100 * y) * picture->width + (int)(100 + 100 * x)];
}

/* Whether anything is drawn within a pixel above or below. */
static bool has_line(const pt_picture *picture, double x, double y)
{
    return at(picture, x, y - 0.01).a + at(picture, x, y).a + at(picture, x, y + 0.01).a > 0;
}

static bool is_blue(pt_rgba pixel)
{
    return pixel.a == 255 && pixel.b > pixel.r + 30;
}

static bool is_red(pt_rgba pixel)
{
    return pixel.a == 255 && pixel.r > pixel.b + 30;
}

static bool column_is_used(const pt_picture *picture, int x)
{
    bool is_used = false;
    for (int y = 0; y < picture->height; y++) {
        is_used |= picture->pixels[y * picture->width + x].a > 0;
    }
    return is_used;
}

/* How many runs of columns have something in them. */
static int count_figures(const pt_picture *picture)
{
    int count = 0;
    for (int x = 0; x < picture->width; x++) {
        count += column_is_used(picture, x) && (x == 0 || !column_is_used(picture, x - 1));
    }
    return count;
}

static void check_border_is_clear(const pt_picture *picture)
{
    assert_false(column_is_used(picture, 0) || column_is_used(picture, picture->width - 1));
    for (int x = 0; x < picture->width; x++) {
        assert_int_equal(picture->pixels[x].a, 0);
        assert_int_equal(picture->pixels[(picture->height - 1) * picture->width + x].a, 0);
    }
}

static double mean_column(const pt_picture *picture, bool (*matches)(pt_rgba pixel))
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        sum += matches(picture->pixels[i]) ? i % picture->width : 0;
        count += matches(picture->pixels[i]);
    }
    assert_true(count > 0);
    return sum / count;
}

static void check_run(const char *arguments, int status, const char *words)
{
    const shell_result *ran = shell("posetty render --size 40x40 -o out.png %s", arguments);
    assert_contains(ran->err, words);
    assert_int_equal(ran->status, status);
}

TEST(the_skeleton_style_shows_an_arrays_fault_where_it_is)
{
    pt_picture raw = render("spike.npy --style skeleton --time 0.5 " FRONT);
    assert_true(is_blue(at(&raw, 1.5 + 0.69, 2.31)));
    assert_true(is_red(at(&raw, 1.5 - 0.69, 1.41)));
    assert_int_equal(at(&raw, 1.5 + 0.69, 1.41).a, 0);
    assert_int_equal(at(&raw, 1.5 + 0.08, 1.15).a, 0); /* inside the mannequin's trunk */
    pt_picture body = render("spike.npy --time 0.5 " FRONT);
    assert_int_equal(at(&body, 1.5 + 0.69, 2.31).a, 0);
    pt_picture_release(&raw);
    pt_picture_release(&body);
}

TEST(the_skeleton_style_shows_a_rigs_joints_and_keeps_its_props)
{
    pt_picture picture = render("--style skeleton -e 'object add box size=0.4' -e 'object move 3 1 0' "
                                "-e 'object mannequin' -e 'ik LeftHand 0.4 1.7 0 chain=limb' " FRONT);
    assert_true(is_blue(at(&picture, 0.4, 1.7)));
    assert_int_equal(at(&picture, 0.08, 1.15).a, 0);
    assert_int_equal(at(&picture, 3.1, 1.1).a, 255);
    pt_picture_release(&picture);
}

TEST(raw_positions_far_from_the_origin_are_framed_and_followed)
{
    shell_ok("posetty render far.npy --style skeleton --size 120x120 --fps 2 " CLEAR "-o far%%d.png");
    for (int frame = 0; frame < 2; frame++) {
        pt_picture picture = read_png(frame == 0 ? "far0.png" : "far1.png");
        check_border_is_clear(&picture);
        assert_int_equal(count_figures(&picture), 1);
        assert_true(column_is_used(&picture, 40) && column_is_used(&picture, 80));
        pt_picture_release(&picture);
    }
}

TEST(poses_stand_where_they_happen_and_are_tinted_by_time)
{
    pt_picture picture =
        render("slide.npy --strobe 3 --strobe-colours red,blue --style skeleton --path off " FRONT);
    const pt_rgba middle = at(&picture, 1.5, 1.57);
    assert_int_equal(count_figures(&picture), 3);
    assert_true(is_red(at(&picture, 0, 1.57)) && is_blue(at(&picture, 3, 1.57)));
    assert_true(middle.a == 255 && abs(middle.r - middle.b) < 20 && middle.r > middle.g + 30);
    pt_picture_release(&picture);

    picture = render("slide.npy --strobe 2 --strobe-range 0.25,0.75 --style skeleton " FRONT);
    assert_true(at(&picture, 0.75, 1.57).a == 255 && at(&picture, 2.25, 1.57).a == 255);
    assert_true(at(&picture, 0, 1.57).a == 0 && at(&picture, 3, 1.57).a == 0);
    pt_picture_release(&picture);
}

PROPERTY_TEST(a_walk_in_any_direction_runs_from_left_to_right_inside_the_frame)
{
    rng random = {1};
    for (int i = 0; i < 3; i++) {
        const pt_vec3 goal =
            pt_quat_rotate(pt_quat_from_axis_angle(pt_vec3_axis(1), rng_between(&random, 0, 6.28F)),
                           (pt_vec3){0, 0, rng_between(&random, 3, 6)});
        shell_ok("posetty render -e 'walk %f %f' --strobe 2 --path off --size 200x100 " CLEAR RED_TO_BLUE
                 "-o walk.png",
                 (double)goal.x, (double)goal.z);
        pt_picture picture = read_png("walk.png");
        check_border_is_clear(&picture);
        assert_true(mean_column(&picture, is_red) < 60 && mean_column(&picture, is_blue) > 140);
        pt_picture_release(&picture);
    }
}

TEST(a_motion_in_place_becomes_a_row_and_says_so)
{
    check_run("stand.npy --strobe 5", 0, "stand in a row");
    pt_picture picture = render("stand.npy --strobe 5 --style skeleton --size 600x150 " CLEAR);
    assert_int_equal(count_figures(&picture), 5);
    check_border_is_clear(&picture);
    pt_picture_release(&picture);

    picture = render("stand.npy --strobe 5 --strobe-spread off --size 600x150 " CLEAR);
    assert_int_equal(count_figures(&picture), 1);
    pt_picture_release(&picture);
}

TEST(keys_of_the_camera_do_not_crop_a_sequence_figure)
{
    pt_picture picture = render("-e 'walk 0 5' -e 'key camera' --camera 90,10 --strobe 3 --path off "
                                "--size 300x150 " CLEAR);
    assert_int_equal(count_figures(&picture), 3);
    check_border_is_clear(&picture);
    pt_picture_release(&picture);
}

TEST(poses_on_a_long_path_have_shadows_at_their_feet)
{
    shell_ok(
        "posetty render -e 'walk 0 20' --strobe 2 --path off --size 600x200 --background none " RED_TO_BLUE
        "-o long.png");
    pt_picture picture = read_png("long.png");
    int darkest = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        const pt_rgba pixel = picture.pixels[i];
        darkest = pixel.r + pixel.g + pixel.b == 0 && pixel.a > darkest ? pixel.a : darkest;
    }
    assert_true(darkest > 50);
    pt_picture_release(&picture);
}

TEST(a_trail_follows_its_joint_for_its_length)
{
    pt_picture picture = render("spike.npy --style skeleton --time 1 --trails left_wrist " FRONT);
    assert_true(has_line(&picture, 1, 1.41) && has_line(&picture, 2.19, 2.305));
    assert_false(has_line(&picture, 2.19, 1.41) || has_line(&picture, 0, 1.41));
    pt_picture_release(&picture);

    /* The role names the same joint. A fifth of a second is 0.6 m. */
    picture = render("spike.npy --style skeleton --time 1 --trails LeftFoot --trail-length 0.2 " FRONT);
    assert_true(has_line(&picture, 3.09 - 0.55, 0.07));
    assert_false(has_line(&picture, 3.09 - 0.65, 0.07));
    pt_picture_release(&picture);
}

TEST(the_path_lies_on_the_floor_under_the_root)
{
    pt_picture picture = render("slide.npy --style skeleton --path on " FRONT);
    assert_true(has_line(&picture, 2, 0));
    assert_false(has_line(&picture, 2, 0.95) || has_line(&picture, 3.1, 0));
    pt_picture_release(&picture);

    picture = render("slide.npy --style skeleton --path on " TOP);
    assert_true(has_line(&picture, 2, 1));
    assert_false(has_line(&picture, 2, 1.1));
    pt_picture_release(&picture);
}

TEST(an_animation_leaves_its_poses_behind_on_any_number_of_threads)
{
    shell_ok("for n in 1 3; do posetty render slide.npy --strobe 3 --style skeleton --path off --fps 4 " FRONT
             "--threads $n -o $n.gif || exit; done; cmp 1.gif 3.gif");
    pt_buffer bytes = read_file("1.gif");
    decoded_gif gif = decode_gif(bytes.bytes, bytes.size);
    assert_int_equal(gif.frame_count, 5);
    for (int frame = 0; frame < gif.frame_count; frame++) {
        for (int place = 0; place < 5; place++) {
            const bool is_there = place == frame || (place < frame && place % 2 == 0);
            assert_int_equal(at(&gif.frames[frame], 0.75 * place, 1.57).a != 0, is_there);
        }
    }
    decoded_gif_release(&gif);
    pt_buffer_release(&bytes);
}

TEST(each_panel_of_a_grid_is_a_sequence_figure)
{
    pt_picture picture =
        render("slide.npy stand.npy --grid 2x1 --captions off --strobe 2 --path off --size 400x100 " CLEAR);
    assert_int_equal(count_figures(&picture), 4);
    pt_picture_release(&picture);
}

TEST(a_document_keeps_the_settings_and_undo_takes_them_back)
{
    shell_ok("posetty render spike.npy --size 160x80 -e 'set strobe 4' -e 'set trails hands head' "
             "-e 'set style skeleton' -e 'set strobe-range 0.1 0.9' -e 'set strobe-colours gold teal' "
             "-e 'save kept.posetty' -o direct.png");
    shell_ok("posetty render kept.posetty -o kept.png && cmp direct.png kept.png");
    shell_ok("posetty render kept.posetty -e 'set trails off' -o bare.png && ! cmp -s direct.png bare.png");
    shell_ok(
        "posetty render kept.posetty -e 'set trails off' -e undo -o undone.png && cmp direct.png undone.png");
}

TEST(what_cannot_be_drawn_is_named)
{
    check_run("slide.npy --strobe 1", 2, "from 2 to 64");
    check_run("slide.npy --trails hands,,feet", 2, "names with commas between");
    check_run("slide.npy --trails LeftHnad", 1, "LeftHand");
    check_run("slide.npy --style skeleton --trails LeftIndexDistal", 1, "the array has no joint");
    check_run("slide.npy --strobe 3 --strobe-range 5,6", 1, "the motion ends at 1 s");
    check_run("slide.npy --strobe-range 0,1", 0, "there is no --strobe");
    check_run("-e 'action new empty' --strobe 3", 0, "no motion");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_skeleton_style_shows_an_arrays_fault_where_it_is),
        cmocka_unit_test(the_skeleton_style_shows_a_rigs_joints_and_keeps_its_props),
        cmocka_unit_test(raw_positions_far_from_the_origin_are_framed_and_followed),
        cmocka_unit_test(poses_stand_where_they_happen_and_are_tinted_by_time),
        cmocka_unit_test(a_walk_in_any_direction_runs_from_left_to_right_inside_the_frame),
        cmocka_unit_test(a_motion_in_place_becomes_a_row_and_says_so),
        cmocka_unit_test(keys_of_the_camera_do_not_crop_a_sequence_figure),
        cmocka_unit_test(poses_on_a_long_path_have_shadows_at_their_feet),
        cmocka_unit_test(a_trail_follows_its_joint_for_its_length),
        cmocka_unit_test(the_path_lies_on_the_floor_under_the_root),
        cmocka_unit_test(an_animation_leaves_its_poses_behind_on_any_number_of_threads),
        cmocka_unit_test(each_panel_of_a_grid_is_a_sequence_figure),
        cmocka_unit_test(a_document_keeps_the_settings_and_undo_takes_them_back),
        cmocka_unit_test(what_cannot_be_drawn_is_named),
    };
    return cmocka_run_group_tests(tests, write_inputs, leave_scratch_folder);
}
