/* `posetty gif`, which joins frames that were rendered before. */
#include "support/shell.h"

#define SMALL " --size 96x96 --fps 6 "
#define TWO_ACTIONS \
    "posetty export -e 'action new a/b' -e 'key 0' -e 'nudge y 0.9' -e 'key 0.5' -o two.posetty"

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

#define TINY " --size 16x16 --threads 1 "

TEST(joined_frames_are_in_the_order_and_at_the_rate_of_their_render)
{
    shell_ok("rm -rf f; posetty render" TINY "--fps 6.1 -o whole.gif; posetty render" TINY
             "--fps 6.1 -o f/%%d.png; "
             "posetty gif f/*.png -o joined.gif && cmp whole.gif joined.gif");
    assert_contains(shell("posetty gif f/10.png f/9.png f/8.png -o back.gif")->err,
                    "f/9.png comes after f/10.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joined_frames_are_the_gif_of_one_run),
        cmocka_unit_test(frames_with_no_background_in_sight_join_alike),
        cmocka_unit_test(joined_frames_are_in_the_order_and_at_the_rate_of_their_render),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
