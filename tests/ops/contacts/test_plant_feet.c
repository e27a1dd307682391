/* Finding and planting the feet of a walk that has been made to slide. */
#include "ops/contacts/plant_feet.h"
#include "support/contacts.h"

enum { FPS = 50 };

static pt_planting_report plant_feet(fixture *at, pt_time_range range)
{
    pt_error error;
    pt_planting_report report;
    const pt_key_selection all = {range, NULL, pt_editor_object(&at->editor)->armature};
    assert_ok(pt_plant_feet(&at->editor.document, 0, &all, &report, &error));
    return report;
}

static const pt_time_range WHOLE = {0, PT_MAX_SECONDS};

/* The generated walk has its feet still on the floor. The object's own motion then drags them along. */
static void open_sliding_walk(fixture *at, float dx, float dz)
{
    fixture_open(at);
    fixture_run(at, "walk 0 4");
    const float end = pt_document_end(at->editor.document);
    fixture_run(at, "key object 0\ntime %.9g\nobject move %g 0 %g\nkey object", (double)end,
                (double)(dx * end), (double)(dz * end));
}

/* Summed over the frames in which the toes of `reference` are on the floor and slow. */
static float toe_slide(fixture *at, fixture *reference)
{
    float slide = 0;
    for (int frame = 0; (float)(frame + 1) / FPS < pt_document_end(at->editor.document); frame++) {
        const float times[] = {(float)frame / FPS, (float)(frame + 1) / FPS};
        const pt_vec3 first = head_at(reference, "LeftToes", times[0]);
        if (first.y < 0.025F &&
            pt_vec3_distance(first, head_at(reference, "LeftToes", times[1])) < 0.02F / FPS) {
            slide += pt_vec3_distance(head_at(at, "LeftToes", times[0]), head_at(at, "LeftToes", times[1]));
        }
    }
    return slide;
}

PROPERTY_TEST(nine_tenths_of_the_slide_go_and_the_walk_stays_smooth)
{
    rng random = {1};
    fixture still;
    fixture at;
    open_sliding_walk(&still, 0, 0);
    open_sliding_walk(&at, rng_between(&random, 0.05F, 0.1F), rng_between(&random, -0.15F, 0.15F));
    const float before = toe_slide(&at, &still);
    const float step = longest_step(&at, "LeftFoot", 0, 3);
    const pt_curve *curves = pt_editor_action(&at.editor)->curves;
    const pt_planting_report report = plant_feet(&at, WHOLE);
    assert_true(before > 0.05F);
    assert_true(toe_slide(&at, &still) < 0.1F * before);
    assert_true(longest_step(&at, "LeftFoot", 0, 3) < 1.3F * step);
    assert_ptr_equal(pt_editor_action(&at.editor)->curves, curves);
    assert_int_equal(report.joint_count, 2);
    assert_int_equal(report.contact_count, contact_count(&at));
    assert_true(report.slide_after < 0.1F * report.slide_before && !report.is_in_place);
    assert_int_equal(plant_feet(&at, WHOLE).contact_count, report.contact_count);
    assert_int_equal(contact_count(&at), report.contact_count);
    fixture_close(&at);
    fixture_close(&still);
}

TEST(the_motion_outside_the_range_stays)
{
    fixture original;
    fixture at;
    open_sliding_walk(&original, 0.1F, 0);
    open_sliding_walk(&at, 0.1F, 0);
    assert_true(plant_feet(&at, (pt_time_range){1, 2}).contact_count >= 2);
    for (int frame = 0; frame < 3 * FPS; frame += frame == FPS ? FPS : 1) {
        const float time = (float)frame / FPS;
        assert_vec3_near(head_at(&at, "LeftFoot", time), 1e-3, head_at(&original, "LeftFoot", time));
        assert_vec3_near(head_at(&at, "RightFoot", time), 1e-3, head_at(&original, "RightFoot", time));
    }
    fixture_close(&at);
    fixture_close(&original);
}

static void assert_feet_within(fixture *at, fixture *original, float tolerance)
{
    for (int frame = 0; (float)frame / FPS < pt_document_end(at->editor.document); frame++) {
        const float time = (float)frame / FPS;
        assert_vec3_near(head_at(at, "LeftFoot", time), tolerance, head_at(original, "LeftFoot", time));
    }
}

TEST(a_walk_in_place_keeps_its_ground_moving)
{
    static const char SCRIPT[] = "walk 0 6\naction trim 1.5:3.5";
    fixture original;
    fixture at;
    fixture_open(&original);
    fixture_run(&original, "%s\naction travel none", SCRIPT);
    fixture_open(&at);
    fixture_run(&at, "%s\naction travel none", SCRIPT);
    const pt_planting_report report = plant_feet(&at, WHOLE);
    assert_true(report.is_in_place && report.contact_count >= 4);
    assert_feet_within(&at, &original, 0.05F);
    fixture_close(&at);

    fixture_open(&at);
    fixture_run(&at, "%s", SCRIPT);
    assert_false(plant_feet(&at, WHOLE).is_in_place);
    fixture_run(&at, "action travel none");
    assert_feet_within(&at, &original, 0.05F);
    fixture_close(&at);
    fixture_close(&original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nine_tenths_of_the_slide_go_and_the_walk_stays_smooth),
        cmocka_unit_test(the_motion_outside_the_range_stays),
        cmocka_unit_test(a_walk_in_place_keeps_its_ground_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
