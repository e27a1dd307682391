/* Springs against closed forms and the geometry of their obstacles. */
#include "support/shots.h"
#include "support/tails.h"

#define BACKWARD ((pt_vec3){0, 1, -0.9F})
#define DOWNWARD ((pt_vec3){0, 0.4F, -0.3F})

static pt_vec3 direction_at(const fixture *at, float time)
{
    return pt_vec3_sub(tip_at(at, time), swung_head(at->editor.document, "Tail", time));
}

TEST(a_free_bone_has_the_period_of_a_pendulum)
{
    fixture at;
    open_tailed(&at, DOWNWARD, 1);
    fixture_run(&at,
                "spring add Tail stiffness=0 drag=0 gravity=%.9g colliders=none\n"
                "key object 0\nobject move 0.02 0 0\nkey object 0.1",
                9.81 / 60);
    float crossings[7];
    int count = 0;
    for (int i = 20; count < PT_COUNT_OF(crossings) && i < 900; i++) {
        const float before = direction_at(&at, (float)i / 100).x;
        const float after = direction_at(&at, (float)(i + 1) / 100).x;
        if (before * after < 0) {
            crossings[count++] = ((float)i + before / (before - after)) / 100;
        }
    }
    assert_int_equal(count, PT_COUNT_OF(crossings));
    assert_near((crossings[6] - crossings[0]) / 3, 2 * PT_PI * sqrt(0.6 / 9.81), 0.003);
    fixture_close(&at);
}

TEST(a_bone_leans_until_its_stiffness_balances_drag_and_gravity)
{
    fixture at;
    open_tailed(&at, BACKWARD, 1);
    fixture_run(&at, "spring add Tail stiffness=2 drag=0.4 gravity=0.5 colliders=none\n"
                     "key object 0\nobject move 6 0 0\nkey object 4\ninterpolate slerp 0:4 joints=all");
    const pt_vec3 at_start = direction_at(&at, 0);
    assert_near(at_start.x, 0, 1e-5);
    assert_near(at_start.y / at_start.z, 0.5 / 2, 2e-3);
    const float speed = shot_bone_at(&at, "Tail", 3).x - shot_bone_at(&at, "Tail", 2).x;
    const pt_vec3 moving = direction_at(&at, 3);
    assert_near(moving.x / moving.z, 0.4 * speed / 2, 2e-3);
    assert_near(moving.y / moving.z, 0.5 / 2, 2e-3);

    fixture_run(&at, "spring set Tail centre=Hips");
    assert_vec3_near(direction_at(&at, 3), 1e-3, at_start);
    fixture_close(&at);
}

TEST(the_tip_of_any_chain_lags_by_the_given_time)
{
    for (int bones = 1; bones <= 16; bones *= 2) {
        fixture at;
        open_tailed(&at, BACKWARD, bones);
        fixture_run(
            &at, "spring add Tail lag=0.1\nspring delete Tip\nkey object 0\nobject move 2 0 0\nkey object 4");
        const float speed = shot_bone_at(&at, "Tail", 3).x - shot_bone_at(&at, "Tail", 2).x;
        const float counted =
            (float)(bones + 1) / (float)(bones + 2); /* "Tip" counts as a bone, and has no length */
        assert_near(-tip_swing(&at, 3).x / speed, 0.1 * counted, 0.003);
        fixture_close(&at);
    }
}

TEST(a_tail_lags_then_overshoots_and_comes_to_rest)
{
    fixture at;
    open_sidestep(&at);
    assert_vec3_near(tip_swing(&at, 0), 1e-5, (pt_vec3){0, 0, 0});
    assert_true(tip_swing(&at, 0.1F).x < -0.05F);
    assert_true(tip_swing(&at, 0.52F).x > 0.02F);
    assert_vec3_near(tip_swing(&at, 3), 1e-4, (pt_vec3){0, 0, 0});
    assert_vec3_near(tip_swing(&at, 1e6F), 1e-4, (pt_vec3){0, 0, 0});
    fixture_close(&at);
}

TEST(hair_keeps_its_shape_at_rest_and_hangs_when_its_head_tilts)
{
    fixture at;
    open_tailed(&at, (pt_vec3){0.1F, 0.6F, -0.4F}, 4);
    fixture_run(&at, "spring add Tail like=hair\nkey 0");
    assert_vec3_near(tip_swing(&at, 0), 1e-4, (pt_vec3){0, 0, 0});
    fixture_run(&at, "spring set Tail sag=on");
    assert_true(tip_swing(&at, 0).x < -0.03F);
    fixture_run(&at, "spring set Tail sag=off\nrotate Hips x 60\nkey 0");
    assert_true(tip_swing(&at, 0).y < -0.15F);
    fixture_close(&at);
}

/* The motion is the same in the object's own space, however that is scaled, mirrored or turned about the
 * vertical. */
TEST(springs_scale_with_their_object)
{
    fixture at;
    open_sidestep(&at);
    fixture_run(&at, "spring add Tail like=cloth");
    const pt_vec3 plain = tip_at(&at, 0.5F);
    fixture_run(&at, "set object-scale 100 100 100");
    assert_vec3_near(pt_vec3_scale(tip_at(&at, 0.5F), 0.01F), 1e-4, plain);
    fixture_run(&at, "set object-scale -1 1 1");
    assert_vec3_near(tip_at(&at, 0.5F), 1e-4, (pt_vec3){-plain.x, plain.y, plain.z});
    fixture_run(&at, "set object-scale 1 1 1\nobject turn y=90");
    assert_vec3_near(tip_at(&at, 0.5F), 1e-4, (pt_vec3){plain.z, plain.y, -plain.x});
    fixture_close(&at);
}

TEST(a_tail_comes_to_lie_on_a_sphere_a_capsule_and_the_floor)
{
    fixture at;
    open_tailed(&at, BACKWARD, 1);
    fixture_run(&at, "spring add Tail stiffness=0.2 gravity=2 radius=0.05 colliders=none\nkey 0\n"
                     "collider add Hips radius=0.2 y=-0.4 z=-0.8 name=ball\n"
                     "collider add LeftUpperLeg to=RightUpperLeg radius=0.3 y=-0.4 z=-0.8 name=bar");
    assert_true(tip_at(&at, 0).y < 0.45F);

    const pt_vec3 shift = {0, -0.4F, -0.8F};
    fixture_run(&at, "spring set Tail colliders=ball");
    assert_near(pt_vec3_distance(tip_at(&at, 0), pt_vec3_add(fixture_head(&at, "Hips"), shift)), 0.25, 0.005);

    fixture_run(&at, "spring set Tail colliders=bar");
    const pt_vec3 from_bar =
        pt_vec3_sub(tip_at(&at, 0), pt_vec3_add(fixture_head(&at, "LeftUpperLeg"), shift));
    assert_near(pt_vec3_length(pt_vec3_reject(from_bar, pt_vec3_axis(0))), 0.35, 0.005);

    fixture_run(&at, "spring set Tail colliders=none floor=0.7");
    assert_near(tip_at(&at, 0).y, 0.75, 1e-4);
    assert_near(pt_vec3_length(direction_at(&at, 0)), 0.6, 1e-5);
    fixture_close(&at);
}

TEST(the_body_pushes_cloth_away_by_default)
{
    fixture at;
    open_tailed(&at, (pt_vec3){0.09F, 0.4F, -0.3F}, 6);
    fixture_run(&at, "spring add Tail like=cloth\nkey 0\nrotate LeftUpperLeg x 50\nkey 1");
    const float pushed = tip_swing(&at, 1).z;
    assert_vec3_near(tip_swing(&at, 0), 1e-4, (pt_vec3){0, 0, 0});
    assert_true(pushed < -0.05F);
    fixture_run(&at, "collider delete body");
    assert_vec3_near(tip_swing(&at, 1), 1e-4, (pt_vec3){0, 0, 0});
    fixture_close(&at);
}

TEST(a_stepped_move_does_not_whip_the_tail)
{
    fixture at;
    open_tailed(&at, BACKWARD, 4);
    fixture_run(&at,
                "spring add Tail\nkey 0\nik Hips 5 0.95 0\nkey 0.5\nkey 1\ninterpolate step 0:1 joints=all");
    for (int frame = 0; frame < 25; frame++) {
        assert_vec3_near(tip_swing(&at, (float)frame / 25), 1e-3, (pt_vec3){0, 0, 0});
    }
    fixture_close(&at);
}

PROPERTY_TEST(no_setting_stretches_a_bone_or_takes_it_under_the_floor)
{
    rng rng = {1};
    for (int trial = 0; trial < 6; trial++) {
        fixture at;
        open_tailed(&at, BACKWARD, 3);
        const double stiffness = (double)rng_between(&rng, 0, trial % 2 ? 1000 : 1);
        const double drag = (double)rng_between(&rng, 0, 1);
        fixture_run(&at, "spring add Tail stiffness=%g drag=%g gravity=%g\nkey 0", stiffness, drag,
                    (double)rng_between(&rng, 0, 5));
        for (int key = 1; key <= 4; key++) {
            const pt_vec3 place = rng_point(&rng, 0.3F);
            fixture_run(&at, "ik Hips %g %g %g\nrotate Hips y %g\nkey %g", (double)place.x,
                        0.45 + (double)place.y, (double)place.z, (double)place.x * 400, key * 0.25);
        }
        for (int step = 0; step < 70; step++) {
            const float time = (float)step / 60;
            assert_near(pt_vec3_distance(tip_at(&at, time), swung_head(at.editor.document, "Tail2", time)),
                        0.2, 1e-5);
            assert_true(tip_at(&at, time).y > 0);
        }
        fixture_close(&at);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_bone_has_the_period_of_a_pendulum),
        cmocka_unit_test(a_bone_leans_until_its_stiffness_balances_drag_and_gravity),
        cmocka_unit_test(the_tip_of_any_chain_lags_by_the_given_time),
        cmocka_unit_test(a_tail_lags_then_overshoots_and_comes_to_rest),
        cmocka_unit_test(hair_keeps_its_shape_at_rest_and_hangs_when_its_head_tilts),
        cmocka_unit_test(springs_scale_with_their_object),
        cmocka_unit_test(a_tail_comes_to_lie_on_a_sphere_a_capsule_and_the_floor),
        cmocka_unit_test(the_body_pushes_cloth_away_by_default),
        cmocka_unit_test(a_stepped_move_does_not_whip_the_tail),
        cmocka_unit_test(no_setting_stretches_a_bone_or_takes_it_under_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
