/* The camera, the lights and the styles, as options and as commands. */
#include <stdio.h>
#include <stdlib.h>

#include "support/rigs.h"
#include "support/shell.h"
#include "tui/viewport/viewport.h"

typedef struct outline {
    int left, top, width, height;
} outline;

/* The bounding box of the pixels that are not transparent. */
static outline measure(const char *arguments)
{
    char *text = NULL;
    outline found = {0};
    found.width =
        (int)strtol(shell_ok("posetty render --size 200x200 --ground off --background none %s -o m.png && "
                             "convert m.png -alpha extract -format %%@ info:",
                             arguments),
                    &text, 10);
    found.height = (int)strtol(text + 1, &text, 10);
    found.left = (int)strtol(text, &text, 10);
    found.top = (int)strtol(text, NULL, 10);
    return found;
}

static pt_rgba middle_of(const char *arguments)
{
    shell_ok("posetty render --size 9x9 %s -o m.png", arguments);
    pt_picture picture = read_png("m.png");
    const pt_rgba middle = picture.pixels[4 * 9 + 4];
    pt_picture_release(&picture);
    return middle;
}

/* The box's front is 1 high, and 4.5 from the eye. */
TEST(the_lens_distance_aim_and_roll_are_those_of_a_real_camera)
{
    const outline box = measure("@box --camera 0,0 --aim 0,0,0 --distance 5 --lens 54");
    assert_near(box.height, 200 * (54.0 / 24) / 4.5, 1);
    assert_near(box.left, 50, 1);
    assert_near(measure("@box --camera 0,0 --aim 0.5,0,0 --distance 5 --lens 54").left, 0, 1);
    assert_near(measure("@box --camera 0,0 --aim 0,0,0 --distance 5 --lens 54 --roll 45").width,
                100 * sqrt(2), 6); /* less its bevels */
    assert_near(
        measure("@box --camera 0,0 --aim 0,0,0 --distance 5 --lens 54 --projection orthographic").height, 90,
        1);
    assert_near(measure("@rod --camera 70,25 --projection orthographic").height, 0.86 * 200, 2);
    const outline rolled = measure("@box --camera 0,0 --aim 0,-0.5,0 --distance 9 --roll 90");
    assert_near(rolled.left + rolled.width, 100, 1);
}

TEST(a_light_comes_from_where_it_is_put_in_its_colour)
{
    const char *dark =
        "@box --style clay --camera 0,0 --ambient 0 --fill-light off --rim-light off --shadows off";
    char arguments[256];
    snprintf(arguments, sizeof arguments, "%s --key-light '0,0,1,#ff0000'", dark);
    const pt_rgba head_on = middle_of(arguments);
    snprintf(arguments, sizeof arguments, "%s -e 'set key-light 60 0 1 #ff0000'", dark);
    const pt_rgba aslant = middle_of(arguments);
    assert_true(head_on.r > 150 && head_on.g == 0 && aslant.g == 0);
    assert_near(pt_srgb_to_linear(aslant.r / 255.0F) / pt_srgb_to_linear(head_on.r / 255.0F), 0.5,
                0.08); /* and a highlight */
    assert_int_equal(shell("posetty render --key-light 0,91 -o a.png")->status, 2);
}

TEST(styles_do_what_they_say)
{
    assert_true(
        pt_rgba_equal(middle_of("@box --style flat"), middle_of("@box --style flat --camera 170,60")));
    assert_true(pt_rgba_equal(middle_of("@box --style toon --key-light 0,0"),
                              middle_of("@box --style toon --key-light 20,20")));
    shell_ok("printf 'v -1 -1 0 0 0 1\\nv 1 -1 0 0 0 1\\nv 0 2 0 0 0 1\\nf 1 2 3\\n' >blue.obj");
    assert_true(middle_of("blue.obj").r < 99 && middle_of("blue.obj --style clay").r > 150);
    assert_in_range(measure("@ball --style toon").width - measure("@ball").width, 1, 3);
}

TEST(the_look_is_saved_and_options_overrule_it)
{
    shell_ok("L='--style toon --lens 24 --roll 5 --aim 0,1,0 --distance 3 --rim-light 9,9,2 --ambient 2 "
             "--shadows off'; "
             "S='--size 40x40'; posetty export $L -o a.posetty && posetty render $L $S -o a.png && "
             "posetty render a.posetty $S -o b.png && cmp a.png b.png && posetty render $L --style clay $S "
             "-o a.png && "
             "! cmp -s a.png b.png && posetty render a.posetty --style clay $S -o b.png && cmp a.png b.png");
    shell_ok("posetty render --size 40x40 -o a.png; posetty render --size 40x40 --bones on -o b.png; ! cmp "
             "-s a.png b.png");
}

TEST(a_traveller_is_followed_and_its_loop_has_no_seam)
{
    assert_true(measure("-e 'walk 9 0' --frames 60:60").height > 140);
    assert_true(measure("-e 'walk 9 0' --frames 60:60 --follow off").height < 70);
    shell_ok("printf 'select Hips\\nkey 0\\nnudge z 3\\nkey 1\\n' >glide; G='-s glide --size 64x64 --fps 5'; "
             "posetty render $G -o g/%%d.png && posetty render $G --frames 5:5 -o end.png");
    assert_string_equal(shell_ok("ls g | wc -l"), "5\n");
    assert_string_equal(shell("compare -metric AE -fuzz 1.5%% g/0.png end.png null:")->err, "0");
    assert_true(strtol(shell("compare -metric AE -fuzz 0.5%% g/0.png g/1.png null:")->err, NULL, 10) > 50);
}

TEST(the_poser_and_render_give_the_same_picture)
{
    fixture at;
    pt_error error;
    pt_viewport viewport = {.hides_bones = true, .hides_side = true, .hides_grid = true};
    fixture_open(&at);
    at.editor.selection.joint = PT_NO_BONE;
    fixture_run(&at, "set size 120x90\nset style toon");
    for (int closer = 0; closer < 2; closer++) {
        assert_ok(pt_viewport_draw_pixels(&viewport, &at.editor, 120, 90, &error));
        fixture_run(&at, "render seen.png");
        pt_picture written = read_png("seen.png");
        assert_memory_equal(written.pixels, viewport.renderer.frame.picture.pixels,
                            sizeof(pt_rgba) * 120 * 90);
        pt_picture_release(&written);
        at.editor.hooks.framing = &viewport.camera.framing;
        fixture_run(&at, "rotate LeftUpperArm z 80\ncamera 100 40\nzoom 2");
    }
    pt_viewport_release(&viewport);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lens_distance_aim_and_roll_are_those_of_a_real_camera),
        cmocka_unit_test(a_light_comes_from_where_it_is_put_in_its_colour),
        cmocka_unit_test(styles_do_what_they_say),
        cmocka_unit_test(the_look_is_saved_and_options_overrule_it),
        cmocka_unit_test(a_traveller_is_followed_and_its_loop_has_no_seam),
        cmocka_unit_test(the_poser_and_render_give_the_same_picture),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
