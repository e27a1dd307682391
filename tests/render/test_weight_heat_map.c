/* A bone's weights, shown as colours. */
#include "render/shot.h"
#include "support/rigs.h"
#include "support/tube.h"

static void check_heat_map(const fixture *made)
{
    pt_render_settings settings = pt_render_settings_default();
    settings.width = settings.height = 90;
    settings.orbit.elevation = 0;

    pt_error error;
    pt_shot shot;
    pt_renderer renderer = {0};
    assert_ok(pt_shot_plan_still(&shot, made->editor.document, &settings, 0, NULL, &error));
    shot.weights = (pt_weight_view){true, {0, 1}};
    assert_ok(pt_shot_draw(&shot, 0, &renderer, &error));
    const pt_rgba *column = renderer.frame.picture.pixels + 45;
    assert_true(column[45 * 90].r > 2 * column[45 * 90].b && column[45 * 90].r > 2 * column[45 * 90].g);
    assert_true(column[20 * 90].b > 2 * column[20 * 90].r && column[70 * 90].b > 2 * column[70 * 90].r);
    pt_renderer_release(&renderer);
    pt_shot_release(&shot);
}

TEST(the_heat_map_is_red_on_the_bone_and_blue_elsewhere_also_for_a_bendy_one)
{
    fixture d;
    tube_open(&d, 0);
    check_heat_map(&d);
    fixture_run(&d, "bone bend j1");
    check_heat_map(&d);
    fixture_close(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heat_map_is_red_on_the_bone_and_blue_elsewhere_also_for_a_bendy_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
