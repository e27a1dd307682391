/* What the viewport draws over the mesh. */
#include <stdlib.h>

#include "support/rigs.h"
#include "tui/viewport/viewport.h"

enum { SIDE = 400 };

static const pt_rgba PIN = {255, 96, 220, 255};
static const pt_rgba FROZEN = {120, 235, 255, 255};

static bool is_like(pt_rgba a, pt_rgba b)
{
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) < 50;
}

/* How many pixels near a joint have a colour. */
static int count_near(fixture *made, const char *joint, pt_rgba colour)
{
    pt_error error;
    pt_viewport viewport = {.hides_bones = true, .hides_side = true};
    pt_vec3 at;
    assert_ok(pt_viewport_draw_pixels(&viewport, &made->editor, SIDE, SIDE, &error));
    assert_true(pt_viewport_project(&viewport, fixture_head(made, joint), &at));
    const pt_rgba *pixels = viewport.renderer.frame.picture.pixels;
    int count = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool is_near = hypotf((float)x - at.x * SIDE, (float)y - at.y * SIDE) < 10;
            count += is_near && is_like(pixels[y * SIDE + x], colour);
        }
    }
    pt_viewport_release(&viewport);
    return count;
}

TEST(a_strips_pin_and_frozen_joint_are_marked_while_the_strip_plays)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made,
                "action new squat\npin LeftFoot\nfreeze Head\nkey 0\nik Hips 0 0.7 0\nkey 1\ntime 0.5\n"
                "select RightHand");
    assert_true(count_near(&made, "LeftFoot", PIN) > 10);
    assert_true(count_near(&made, "Head", FROZEN) > 3);

    fixture_run(&made, "strip add squat\nstrip add wave start=1\ntime 0.5");
    assert_true(count_near(&made, "LeftFoot", PIN) > 10);
    assert_true(count_near(&made, "Head", FROZEN) > 3);

    fixture_run(&made, "time 2");
    assert_int_equal(count_near(&made, "LeftFoot", PIN), 0);
    assert_int_equal(count_near(&made, "Head", FROZEN), 0);
    fixture_close(&made);
}

TEST(an_overlap_is_marked_while_natural_posing_is_on)
{
    const pt_rgba red = {255, 60, 50, 255};
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "object add ball\nobject scale 0.06\nobject move 0.088 0.5 0\nobject mannequin");
    assert_int_equal(count_near(&made, "LeftLowerLeg", red), 0);
    fixture_run(&made, "natural on");
    assert_true(count_near(&made, "LeftLowerLeg", red) > 10);
    assert_int_equal(count_near(&made, "Head", red), 0);
    fixture_close(&made);
}

static int count_in_balance_view(fixture *made, pt_rgba colour)
{
    pt_error error;
    pt_viewport viewport = {.hides_bones = true, .hides_side = true, .body_marks.shows_balance = true};
    assert_ok(pt_viewport_draw_pixels(&viewport, &made->editor, SIDE, SIDE, &error));
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += is_like(viewport.renderer.frame.picture.pixels[i], colour);
    }
    pt_viewport_release(&viewport);
    return count;
}

TEST(the_balance_marks_are_green_only_over_the_support)
{
    const pt_rgba green = {70, 235, 170, 255};
    fixture made;
    fixture_open(&made);
    assert_true(count_in_balance_view(&made, green) > 30);
    fixture_run(&made, "ik LeftFoot 0.3 0.4 0");
    assert_int_equal(count_in_balance_view(&made, green), 0);
    fixture_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_balance_marks_are_green_only_over_the_support),
        cmocka_unit_test(an_overlap_is_marked_while_natural_posing_is_on),
        cmocka_unit_test(a_strips_pin_and_frozen_joint_are_marked_while_the_strip_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
