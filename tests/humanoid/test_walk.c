/* The procedural walk, judged by the joints and the mesh at times between its keys. */
#include "support/humanoid_fixture.h"
#include "support/posed_vertices.h"

static const float STEP = 0.0137F; /* seconds */

static const char DWARF[] =
    "pelvis 0 45 0\n thigh.~ 14 48 0\n  shin.~ 15 33 1\n   foot.~ 16 10 -1\n"
    " spine 0 60 0\n  head 0 100 2\n  upperarm.~ 20 90 0\n   forearm.~ 36 74 -1\n    hand.~ 48 62 3\n";

static float leg_of(fixture *at)
{
    const pt_vec3 knee = fixture_head(at, "@LeftLowerLeg");
    return pt_vec3_distance(fixture_head(at, "@LeftUpperLeg"), knee) +
           pt_vec3_distance(knee, fixture_head(at, "@LeftFoot"));
}

static pt_vec3 on_ground(pt_vec3 point)
{
    return (pt_vec3){point.x, 0, point.z};
}

static pt_vec3 seat_of(fixture *at)
{
    return on_ground(
        pt_vec3_lerp(fixture_head(at, "@LeftUpperLeg"), fixture_head(at, "@RightUpperLeg"), 0.5F));
}

/* A joint is planted while it is within 0.3% of a leg of the height that it stands at. Returns how often it
 * was. */
static int check_planting(fixture *at, const char *joint)
{
    at->editor.time = 0;
    const float leg = leg_of(at);
    const float standing = fixture_head(at, joint).y;
    pt_vec3 planted = {0, INFINITY, 0};
    int stands = 0;
    for (int step = 0; (float)step * STEP < pt_curves_end(pt_editor_action(&at->editor)->curves); step++) {
        at->editor.time = (float)step * STEP;
        const pt_vec3 head = fixture_head(at, joint);
        assert_true(head.y > standing - 0.002F * leg);
        if (head.y > standing + 0.003F * leg) {
            planted.y = INFINITY;
        } else if (planted.y == INFINITY) {
            planted = on_ground(head);
            stands++;
        } else {
            assert_near(pt_vec3_distance(on_ground(head), planted) / leg, 0, 0.005);
        }
    }
    return stands;
}

static void check_route(fixture *at, const pt_vec3 *points, int count)
{
    const float leg = leg_of(at);
    int next = 0;
    for (int step = 0; (float)step * 0.05F < pt_curves_end(pt_editor_action(&at->editor)->curves); step++) {
        at->editor.time = (float)step * 0.05F;
        next += next < count && pt_vec3_distance(seat_of(at), points[next]) < 0.2F * leg;
        assert_true(pt_vec3_distance(fixture_head(at, "@LeftFoot"), fixture_head(at, "@RightFoot")) >
                    0.1F * leg);
    }
    at->editor.time = pt_curves_end(pt_editor_action(&at->editor)->curves);
    assert_int_equal(next, count);
    assert_vec3_near(seat_of(at), 0.005 * leg, points[count - 1]);
}

PROPERTY_TEST(feet_stay_put_on_any_route_and_any_body)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        fixture at;
        rng random = {seed};
        if (seed == 1) {
            skeleton_open(&at, DWARF, "L", "R");
        } else {
            variant_open(&at, seed);
        }
        fixture_run(&at, seed == 2 ? "object turn y=70\nobject scale 3\nobject move y=1" : "");
        pt_vec3 points[3];
        for (int i = 0; i < PT_COUNT_OF(points); i++) {
            points[i] = on_ground(rng_point(&random, 3 * leg_of(&at)));
        }
        fixture_run(&at, "walk %g %g %g %g %g %g speed=%g", points[0].x, points[0].z, points[1].x,
                    points[1].z, points[2].x, points[2].z, rng_between(&random, 0.6F, 1.45F));
        assert_true(check_planting(&at, "@LeftFoot") > 3 && check_planting(&at, "@RightFoot") > 3);
        assert_true(seed == 1 || check_planting(&at, "@LeftToes") > 3);
        check_route(&at, points, PT_COUNT_OF(points));
        fixture_close(&at);
    }
}

static float lowest_vertex(fixture *at, float time)
{
    const float *shape = vertices_at(at, time);
    float lowest = INFINITY;
    for (int i = 1; i < pt_count(shape); i += 3) {
        lowest = pt_minf(lowest, shape[i]);
    }
    pt_block_release(shape);
    return lowest;
}

TEST(the_soles_touch_the_ground_and_the_body_swings)
{
    fixture at;
    fixture_open(&at);
    const float ground = lowest_vertex(&at, 0);
    fixture_run(&at, "walk 0 5");
    float hips[2] = {INFINITY, 0};
    float against = 0;
    for (int step = 0; step < 40; step++) {
        at.editor.time = 1.5F + 2 * STEP * (float)step;
        assert_near(lowest_vertex(&at, at.editor.time), ground, 0.004);
        hips[0] = pt_minf(hips[0], fixture_head(&at, "Hips").y);
        hips[1] = pt_maxf(hips[1], fixture_head(&at, "Hips").y);
        against += (fixture_head(&at, "LeftHand").z - fixture_head(&at, "RightHand").z) *
                   (fixture_head(&at, "RightFoot").z - fixture_head(&at, "LeftFoot").z);
    }
    assert_near(hips[1] - hips[0], 0.04, 0.025);
    assert_true(against / 40 > 0.05F);
    fixture_close(&at);
}

TEST(a_walk_starts_where_the_character_is_and_bad_ones_are_refused)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "walk 1 1\ntime 100\nwalk 1 1 name=stand");
    assert_vec3_near(seat_of(&at), 0.005, (pt_vec3){1, 0, 1});
    assert_true(pt_curves_end(pt_editor_action(&at.editor)->curves) < 2);
    assert_contains(fixture_run_failing(&at, "walk 1 2 3"), "two numbers");
    assert_contains(fixture_run_failing(&at, "walk 1e30 0"), "more than 600 s");
    assert_contains(fixture_run_failing(&at, "walk 1 0 speed=9"), "speed is from");
    assert_contains(fixture_run_failing(&at, "walk 1 0 name=stand"), "already an action");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_stay_put_on_any_route_and_any_body),
        cmocka_unit_test(the_soles_touch_the_ground_and_the_body_swings),
        cmocka_unit_test(a_walk_starts_where_the_character_is_and_bad_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
