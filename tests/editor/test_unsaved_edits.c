/* Every change that a user makes is saved, undone and counted as unsaved work, and none is lost to the next.
 */
#include "support/gltf_file.h"
#include "support/humanoid_fixture.h"

static const char *const SETTINGS[] = {
    "set style toon",         "next style",      "set key-light 10,20,2",
    "set rim-light off",      "set ambient 0.3", "set shadows off",
    "set size 320x200",       "set aa 1",        "set background none",
    "set background #102030", "set ground off",  "set fps 29.97",
    "set bones on",           "set follow off",  "set turntable on",
};

static bool is_unsaved(fixture *at)
{
    pt_editor_sync_open_document(&at->editor);
    return pt_open_documents_have_unsaved_edits(&at->editor.open_documents);
}

static const pt_render_settings *settings_of(const fixture *at)
{
    return &at->editor.document->settings;
}

static bool settings_match(const fixture *at, const pt_render_settings *wanted)
{
    return pt_document_same_content(&(pt_document){.settings = *settings_of(at)},
                                    &(pt_document){.settings = *wanted});
}

TEST(the_look_and_the_picture_are_undone_and_saved)
{
    for (int i = 0; i < PT_COUNT_OF(SETTINGS); i++) {
        fixture at;
        fixture_open(&at);
        const pt_render_settings first = *settings_of(&at);
        fixture_run(&at, "%s", SETTINGS[i]);
        const pt_render_settings changed = *settings_of(&at);
        assert_true(is_unsaved(&at) && !settings_match(&at, &first));
        fixture_run(&at, "undo");
        assert_true(!is_unsaved(&at) && settings_match(&at, &first));
        fixture_run(&at, "redo");
        fixture copy;
        fixture_open_copy(&copy, &at, "look.posetty");
        assert_true(settings_match(&copy, &changed) && !is_unsaved(&copy));
        assert_true(copy.editor.document->settings.fps == at.editor.document->settings.fps);
        fixture_close(&copy);
        fixture_close(&at);
    }
}

TEST(the_camera_makes_no_step_and_only_undoing_an_open_moves_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "camera 70 20\nset lens 35\nzoom 2\nset style studio");
    assert_true(pt_count(at.editor.history.past) == 0 && !is_unsaved(&at));
    fixture_run(&at, "set size 64x48\nset style clay\norbit 10 0\nundo");
    assert_true(settings_of(&at)->orbit.azimuth == 80 && settings_of(&at)->look.style == PT_STYLE_STUDIO);
    fixture_run(&at, "open tests/io/document/version4.posetty\nzoom 3");
    const float zoom = settings_of(&at)->orbit.zoom;
    assert_true(settings_of(&at)->orbit.roll == 5 && settings_of(&at)->look.style == PT_STYLE_TOON &&
                settings_of(&at)->width == 64);
    fixture_run(&at, "undo");
    assert_true(settings_of(&at)->orbit.azimuth == 80 && settings_of(&at)->orbit.zoom == 2 &&
                settings_of(&at)->orbit.roll == 0);
    assert_true(settings_of(&at)->look.style == PT_STYLE_STUDIO);
    fixture_run(&at, "redo");
    assert_true(settings_of(&at)->orbit.roll == 5 && settings_of(&at)->orbit.zoom == zoom);
    fixture_close(&at);
}

TEST(reset_works_on_a_mix)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 rest = fixture_head(&at, "RightHand");
    fixture_run(&at, "action wave\ntime 0.5\npin RightHand\nstrip add wave\ntime 0.9");
    assert_true(pt_vec3_distance(fixture_head(&at, "RightHand"), rest) > 0.1F);
    fixture_run(&at, "reset");
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-6, rest);
    fixture_close(&at);
}

/* A triangle whose one morph target has the weight 1 at 0, 1 and 2 seconds. */
static void open_morphing(fixture *at)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 0, 1, 2);
    gltf_add_floats(&file, 1, 1, 1, 1);
    gltf_load(&file, GLTF_NODE ",'meshes':[{'weights':[0.25],'primitives':[{'attributes':{'POSITION':0},"
                               "'targets':[{'POSITION':0}]}]}],'animations':[{'name':'smile','samplers':"
                               "[{'input':1,'output':2}],'channels':[{'sampler':0,'target':{'node':0,"
                               "'path':'weights'}}]}]");
    fixture_open_on(at, file.document);
    gltf_release(&file);
    fixture_run(at, "action smile");
}

static float weight_at(fixture *at, float time)
{
    const pt_binding *binding = pt_editor_object(&at->editor)->bindings;
    return fixture_value_at(at, pt_bone_path(binding->node, PT_MORPH_WEIGHTS), time);
}

TEST(reset_then_key_keys_the_morphs)
{
    fixture at;
    open_morphing(&at);
    fixture_run(&at, "time 1\nreset\nkey\ntime 0");
    assert_near(weight_at(&at, 0), 1, 0);
    assert_near(weight_at(&at, 0.5F), 0.625, 1e-6);
    assert_near(weight_at(&at, 1), 0.25, 0);
    assert_near(weight_at(&at, 2), 1, 0);
    fixture_run(&at, "time 2.5\nreset\nkey advance=0.5\nkey\ntime 0.5\nkey 4");
    assert_near(weight_at(&at, 3), 0.25, 0);
    assert_near(weight_at(&at, 4), 0.625, 1e-6);
    fixture_run(&at, "strip add smile\ntime 0\nreset");
    assert_near(weight_at(&at, 0), 0.25, 0);
    fixture_close(&at);
}

TEST(reset_then_correct_corrects_the_morphs)
{
    fixture at;
    open_morphing(&at);
    fixture_run(&at, "time 1\nreset\ncorrect 0.8:1.2 ease=0.4");
    assert_near(weight_at(&at, 0.3F), 1, 0);
    assert_near(weight_at(&at, 0.6F), 0.625, 1e-5);
    assert_near(weight_at(&at, 0.9F), 0.25, 1e-6);
    assert_near(weight_at(&at, 1.7F), 1, 0);
    fixture_close(&at);
}

TEST(correct_keeps_an_edited_influence)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "action wave\nconstrain Head track RightHand\ntime 1\ninfluence Head 0.2\ncorrect ease=0.4");
    const pt_property_path head = pt_influence_path("Head", "track");
    assert_near(fixture_value_at(&at, head, 0.5F), 1, 0);
    assert_near(fixture_value_at(&at, head, 0.8F), 0.6, 1e-5);
    assert_near(fixture_value_at(&at, head, 1), 0.2, 1e-6);
    fixture_close(&at);
}

TEST(a_key_that_is_replaced_does_not_lead_onto_the_next)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key advance=0.5\nnudge y 0.1\nkey advance=0.5\nnudge y 0.1\nkey advance=0.5");
    assert_near(at.editor.time, 1.5, 0);
    const pt_vec3 last = fixture_head(&at, "RightHand");
    fixture_run(&at, "time 0.5\nnudge z 0.2");
    const pt_vec3 replaced = fixture_head(&at, "RightHand");
    fixture_run(&at, "key advance=0.5\nkey advance=0.5");
    assert_near(at.editor.time, 0.5, 0);
    assert_false(pt_object_has_edits(pt_editor_object(&at.editor)));
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-6, replaced);

    fixture_run(&at, "key delete\nnudge z 0.1\nkey advance=0.5\nkey advance=0.5");
    assert_near(at.editor.time, 0.5, 0);
    fixture_run(&at, "time 1");
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-6, last);

    fixture_run(&at, "autokey on\ntime 2\nnudge y 0.1\nkey advance=0.5");
    assert_near(at.editor.time, 2.5, 0);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_look_and_the_picture_are_undone_and_saved),
        cmocka_unit_test(the_camera_makes_no_step_and_only_undoing_an_open_moves_it),
        cmocka_unit_test(reset_works_on_a_mix),
        cmocka_unit_test(reset_then_key_keys_the_morphs),
        cmocka_unit_test(reset_then_correct_corrects_the_morphs),
        cmocka_unit_test(correct_keeps_an_edited_influence),
        cmocka_unit_test(a_key_that_is_replaced_does_not_lead_onto_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
