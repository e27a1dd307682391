/* `clean feet` stops a capture's slide, alone and after the other clean-ups. */
#include "eval/bake.h"
#include "support/clean_fixture.h"

static const capture_style SLIPPING = {.seconds = 1.6F, .fps = 60, .sway = 2, .slip = 0.04F};

TEST(the_slide_falls_by_nine_tenths_and_is_reported)
{
    fixture at;
    clean_open(&at, &SLIPPING);
    motion_trace before = clean_trace(&at, 60);
    fixture_run(&at, "clean feet");
    motion_trace after = clean_trace(&at, 60);
    const double slide = trace_slide(&before, &before, 0, 0.06F);
    assert_true(slide > 0.01);
    assert_true(trace_slide(&after, &before, 0, 0.06F) < 0.1 * slide);
    assert_contains(pt_buffer_text(&at.printed), "on 2 joints: slide");
    trace_release(&before);
    trace_release(&after);
    fixture_close(&at);
}

TEST(only_the_chosen_foot_is_planted_in_the_range)
{
    fixture at;
    clean_open(&at, &SLIPPING);
    fixture_run(&at, "clean feet 0.2:1.2 only=LeftFoot");
    const pt_contact *contacts = pt_editor_action(&at.editor)->contacts;
    assert_true(pt_count(contacts) > 0);
    for (int i = 0; i < pt_count(contacts); i++) {
        assert_string_equal(contacts[i].bone, "LeftFoot");
        assert_true(contacts[i].range.first > 0.199F && contacts[i].range.last < 1.201F);
    }
    assert_contains(fixture_run_failing(&at, "clean feet 1:9"), "is outside");
    fixture_close(&at);
}

TEST(a_loop_with_contacts_is_closed_in_either_order)
{
    static const char *const SCRIPTS[] = {"clean loop\nclean feet", "clean feet\nclean loop"};
    for (int i = 0; i < PT_COUNT_OF(SCRIPTS); i++) {
        fixture at;
        clean_open(&at, &SLIPPING);
        fixture_run(&at, "%s", SCRIPTS[i]);
        motion_trace trace = clean_trace(&at, 60);
        assert_true(pt_count(pt_editor_action(&at.editor)->contacts) >= 2);
        assert_near(trace_seam_roughness(&trace), 0, 1.25);
        const int last = trace.frame_count - 1;
        const int hips = pt_armature_body(trace.armature);
        for (pt_side side = PT_LEFT; side <= PT_RIGHT; side++) {
            const int foot = pt_armature_find_role(trace.armature, pt_role_on(PT_ROLE_FOOT, side));
            assert_vec3_near(pt_vec3_sub(trace_head(&trace, last, foot), trace_head(&trace, last, hips)),
                             1e-3, pt_vec3_sub(trace_head(&trace, 0, foot), trace_head(&trace, 0, hips)));
        }
        trace_release(&trace);
        fixture_close(&at);
    }
}

TEST(an_export_bakes_the_legs_and_keeps_the_thinned_arms)
{
    fixture at;
    clean_open(&at, &SLIPPING);
    fixture_run(&at, "clean reduce\nclean feet");
    const pt_baked *baked = NULL;
    pt_error error;
    assert_ok(pt_bake_scene(at.editor.document, NULL, &baked, &error));
    assert_ptr_equal(pt_curves_find(baked->curves, pt_bone_path("LeftUpperArm", PT_ROTATION))->values,
                     clean_curve(&at, "LeftUpperArm", PT_ROTATION)->values);
    assert_true(pt_count(pt_curves_find(baked->curves, pt_bone_path("LeftLowerLeg", PT_ROTATION))->times) >
                90);
    pt_block_release(baked);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slide_falls_by_nine_tenths_and_is_reported),
        cmocka_unit_test(only_the_chosen_foot_is_planted_in_the_range),
        cmocka_unit_test(a_loop_with_contacts_is_closed_in_either_order),
        cmocka_unit_test(an_export_bakes_the_legs_and_keeps_the_thinned_arms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
