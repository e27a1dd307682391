/* Distances between capsules and boxes, against searches over the spheres that make up a capsule. */
#include "humanoid/shape/capsule.h"
#include "support/test.h"

enum { TRIALS = 150, SAMPLES = 200 };

static pt_tapered_capsule random_capsule(rng *random)
{
    const pt_vec3 from = rng_point(random, 1);
    const pt_vec3 to = rng_below(random, 8) == 0 ? from : rng_point(random, 1);
    return (pt_tapered_capsule){{from, to}, {rng_between(random, 0, 0.5F), rng_between(random, 0, 0.5F)}};
}

static float searched_gap(const pt_tapered_capsule *a, const pt_tapered_capsule *b)
{
    float least = INFINITY;
    for (int i = 0; i <= SAMPLES; i++) {
        for (int k = 0; k <= SAMPLES; k++) {
            const float s = (float)i / SAMPLES;
            const float t = (float)k / SAMPLES;
            least = fminf(least, pt_vec3_distance(pt_capsule_point(a, s), pt_capsule_point(b, t)) -
                                     pt_capsule_radius(a, s) - pt_capsule_radius(b, t));
        }
    }
    return least;
}

PROPERTY_TEST(two_capsules_are_as_far_apart_as_their_nearest_spheres)
{
    rng random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        const pt_tapered_capsule a = random_capsule(&random);
        pt_tapered_capsule b = random_capsule(&random);
        if (trial % 5 == 0) {
            b.ends[1] = pt_vec3_mul_add(b.ends[0], pt_vec3_sub(a.ends[1], a.ends[0]), 0.7F);
        }
        const float gap = pt_capsule_from_capsule(&a, &b).gap;
        const float searched = searched_gap(&a, &b);
        assert_true(gap <= searched + 1e-4F);
        assert_near(gap, searched, 0.02);
    }
}

PROPERTY_TEST(moving_along_the_normal_widens_the_gap_by_as_much)
{
    rng random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        pt_tapered_capsule a = random_capsule(&random);
        const pt_tapered_capsule b = random_capsule(&random);
        const pt_separation before = pt_capsule_from_capsule(&a, &b);
        if (before.gap > 0.05F) {
            a.ends[0] = pt_vec3_mul_add(a.ends[0], before.normal, 0.25F);
            a.ends[1] = pt_vec3_mul_add(a.ends[1], before.normal, 0.25F);
            assert_near(pt_capsule_from_capsule(&a, &b).gap, before.gap + 0.25F, 2e-3);
        }
    }
}

TEST(a_rounded_box_has_flat_faces_and_round_corners)
{
    const pt_rounded_box box = {{1, 0, 0}, {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, {1, 2, 3}, 0.5F};
    pt_vec3 normal;
    assert_near(pt_rounded_box_distance(&box, (pt_vec3){1, 3, 0}, &normal), 2, 1e-6);
    assert_vec3_near(normal, 1e-6, (pt_vec3){0, 1, 0});
    assert_near(pt_rounded_box_distance(&box, (pt_vec3){-1.25F, 0, 0}, &normal), -0.75, 1e-6);
    assert_vec3_near(normal, 1e-6, (pt_vec3){-1, 0, 0});
    assert_near(pt_rounded_box_distance(&box, (pt_vec3){4, 1, 2}, &normal), 0.5 * (sqrt(3) - 1), 1e-6);
}

PROPERTY_TEST(a_capsule_is_as_far_from_a_box_as_its_nearest_sphere)
{
    rng random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        const pt_tapered_capsule capsule = random_capsule(&random);
        const pt_quat rotation = rng_rotation(&random);
        pt_rounded_box box = {rng_point(&random, 1), .radius = rng_between(&random, 0, 0.1F)};
        for (int axis = 0; axis < 3; axis++) {
            box.axes[axis] = pt_quat_rotate(rotation, pt_vec3_axis(axis));
            box.half_size[axis] = rng_between(&random, 0.1F, 0.8F);
        }
        float least = INFINITY;
        for (int i = 0; i <= 10 * SAMPLES; i++) {
            const float along = (float)i / (10 * SAMPLES);
            pt_vec3 normal;
            least = fminf(least, pt_rounded_box_distance(&box, pt_capsule_point(&capsule, along), &normal) -
                                     pt_capsule_radius(&capsule, along));
        }
        assert_near(pt_capsule_from_box(&capsule, &box).gap, least, 2e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_capsules_are_as_far_apart_as_their_nearest_spheres),
        cmocka_unit_test(moving_along_the_normal_widens_the_gap_by_as_much),
        cmocka_unit_test(a_rounded_box_has_flat_faces_and_round_corners),
        cmocka_unit_test(a_capsule_is_as_far_from_a_box_as_its_nearest_sphere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
