/* Dropping objects, against the heights that their sizes give. */
#include "mannequin_skin.h"
#include "support/shots.h"

static float height_of(const fixture *at, const char *prop)
{
    return shot_bone_at(at, prop, 0).y;
}

PROPERTY_TEST(props_stack_whether_they_start_above_or_sunk_in)
{
    rng random = {1};
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add box size=0.6\nobject move 2 %f 0\nobject turn y=%f\ndrop",
                (double)rng_between(&random, -1, 3), (double)rng_between(&random, 0, 90));
    assert_at(shot_bone_at(&at, "box", 0), (pt_vec3){2, 0.3F, 0});
    for (int i = 0; i < 2; i++) {
        fixture_run(&at, "%s\nobject move 2.1 %f 0\ndrop", i ? "" : "object add ball size=0.2",
                    i ? 0.63 : (double)rng_between(&random, 1, 3));
        assert_at(shot_bone_at(&at, "ball", 0), (pt_vec3){2.1F, 0.7F, 0});
    }
    fixture_run(&at, "drop box");
    assert_near(height_of(&at, "box"), 0.3, 2e-4);
    fixture_run(&at, "drop on=floor");
    assert_near(height_of(&at, "ball"), 0.1, 2e-4);
    fixture_close(&at);
}

TEST(a_ball_lands_on_a_chair_s_seat_or_under_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add chair size=1\nobject add ball size=0.1\ndrop on=chair");
    assert_near(height_of(&at, "chair"), 0.5, 2e-4);
    assert_near(height_of(&at, "ball"), 0.55, 2e-4);
    fixture_run(&at, "object move y=0.3\nsnap down");
    assert_near(height_of(&at, "ball"), 0.05, 2e-4);
    fixture_close(&at);
}

TEST(a_new_prop_falls_out_of_the_hand_and_a_chair_stays_under_its_sitter)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add box size=0.3\ndrop");
    assert_near(height_of(&at, "box"), 0.15, 2e-4);
    fixture_run(&at, "object delete\nobject add ball size=0.65\ndrop");
    assert_near(height_of(&at, "ball"), 0.325, 2e-4);
    fixture_run(&at, "object delete");
    fixture_run(&at, "object mannequin\nobject add chair size=0.9\nsit\ndrop chair");
    assert_near(height_of(&at, "chair"), 0.45, 2e-4);
    fixture_close(&at);
}

TEST(a_character_is_put_on_a_box_and_the_floor_stays)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object move y=2\ndrop");
    assert_near(part_bounds(&at, WHOLE_BODY).low.y, 0, 2e-4);
    fixture_run(&at, "object add box size=0.5\nobject move 2 1 0\ndrop\ndrop mannequin on=box");
    assert_near(part_bounds(&at, WHOLE_BODY).low.y, 0.5, 2e-4);
    fixture_run(&at, "object add ball size=0.2\nobject move 4 2 0\ndrop\ndrop box");
    assert_near(height_of(&at, "ball"), 0.1, 2e-4);
    assert_near(height_of(&at, "box"), 0.25, 2e-4);
    fixture_close(&at);
}

TEST(what_cannot_be_landed_on_is_named)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add box\nobject add ball on=box");
    assert_contains(fixture_run_failing(&at, "drop box on=ball"), "would fall too");
    assert_contains(fixture_run_failing(&at, "drop on=ball"), "would fall too");
    assert_contains(fixture_run_failing(&at, "drop bxo"), "box");
    fixture_run(&at, "mesh hide all");
    assert_contains(fixture_run_failing(&at, "drop"), "no surface");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_stack_whether_they_start_above_or_sunk_in),
        cmocka_unit_test(a_ball_lands_on_a_chair_s_seat_or_under_it),
        cmocka_unit_test(a_new_prop_falls_out_of_the_hand_and_a_chair_stays_under_its_sitter),
        cmocka_unit_test(a_character_is_put_on_a_box_and_the_floor_stays),
        cmocka_unit_test(what_cannot_be_landed_on_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
