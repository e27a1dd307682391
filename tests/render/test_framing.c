/* Where the camera and the ground go. */
#include "support/decoders.h"
#include "support/shell.h"

typedef struct extent {
    int left, right, top, bottom;
} extent;

static void widen(extent *found, const pt_picture *picture)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (picture->pixels[i].a > 0) {
            *found =
                (extent){pt_min(found->left, i % picture->width), pt_max(found->right, i % picture->width),
                         pt_min(found->top, i / picture->width), pt_max(found->bottom, i / picture->width)};
        }
    }
}

static decoded_gif read_gif(const char *path)
{
    pt_buffer file = read_file(path);
    const decoded_gif gif = decode_gif(file.bytes, file.size);
    pt_buffer_release(&file);
    return gif;
}

/* Over all frames the character nearly fills the picture one way, and never leaves it. */
static void check_framing(const char *options, int width, int height)
{
    shell_ok("posetty render --size %dx%d --fps 4 --background none --ground off %s -o framed.gif", width,
             height, options);
    decoded_gif gif = read_gif("framed.gif");
    extent found = {width, 0, height, 0};
    for (int frame = 0; frame < gif.frame_count; frame++) {
        widen(&found, &gif.frames[frame]);
    }
    assert_true(found.left > 0 && found.top > 0 && found.right < width - 1 && found.bottom < height - 1);
    assert_true(found.right - found.left > width * 3 / 4 || found.bottom - found.top > height * 3 / 4);
    decoded_gif_release(&gif);
}

TEST(the_whole_action_is_framed)
{
    check_framing("", 160, 120);
    check_framing("", 60, 200);
    check_framing("-e 'action new still'", 100, 140);
    check_framing("-e 'key 0' -e 'select Hips' -e 'nudge x 3' -e 'nudge y 1' -e 'key 1'", 160, 120);
    check_framing("-e 'camera 200 -50'", 160, 120);
}

TEST(a_lifted_character_leaves_the_ground)
{
    shell_ok("posetty render --size 60x60 -o down.png; posetty render --size 60x60 -e 'select Hips' -e "
             "'nudge y 0.5' -o up.png");
    pt_picture down = read_png("down.png");
    pt_picture up = read_png("up.png");
    assert_true(picture_psnr(&down, &up) < 30);
    pt_picture_release(&down);
    pt_picture_release(&up);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_action_is_framed),
        cmocka_unit_test(a_lifted_character_leaves_the_ground),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
