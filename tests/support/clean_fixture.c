#include "support/clean_fixture.h"

#include "anim/curve_edit.h"

void clean_open(fixture *at, const capture_style *style)
{
    pt_error error;
    fixture_open(at);
    at->editor.hooks.summaries = at->editor.hooks.results;
    if (style) {
        assert_ok(capture_walk(&at->editor, style, &error));
    } else {
        fixture_run(at, "action new test");
    }
}

motion_trace clean_trace(const fixture *at, double fps)
{
    pt_error error;
    motion_trace trace;
    assert_ok(trace_record(&trace, at->editor.document, fps, &error));
    return trace;
}

const pt_curve *clean_curve(const fixture *at, const char *bone, pt_property property)
{
    const pt_curve *curve =
        pt_curves_find(pt_editor_action(&at->editor)->curves, pt_bone_path(bone, property));
    assert_non_null(curve);
    return curve;
}

void clean_set_key(fixture *at, const char *bone, pt_property property, float time, const float *value)
{
    pt_action *action = pt_document_edit_action(&at->editor.document, pt_editor_object(&at->editor)->action);
    const char *name = bone ? pt_block_from_text(bone) : NULL;
    const int width = property == PT_MORPH_WEIGHTS ? 2 : pt_property_width(property);
    pt_curve *curve = pt_curves_find_or_add(&action->curves, pt_bone_path(name, property), width);
    assert_true(curve && pt_curve_set_key(curve, time, value));
    pt_block_release(name);
}

int clean_key_count(const fixture *at)
{
    const pt_curve *curves = pt_editor_action(&at->editor)->curves;
    int count = 0;
    for (int i = 0; i < pt_count(curves); i++) {
        count += pt_count(curves[i].times);
    }
    return count;
}

int clean_key_time_count(const fixture *at)
{
    pt_arena arena = {0};
    int count = 0;
    assert_non_null(pt_action_key_times(pt_editor_action(&at->editor), &arena, &count));
    pt_arena_release(&arena);
    return count;
}
