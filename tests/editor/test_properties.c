/* Every row of the property table is set, keyed, blended, undone and saved by the same code. */
#include <stdio.h>

#include "commands/property_arguments.h"
#include "editor/properties.h"
#include "support/folder.h"
#include "support/rigs.h"

enum { WIDEST = 4 };

typedef struct subject {
    fixture at;
    pt_property_path path;
    int width;
    char words[96]; /* the property's options */
    pt_choice_name name;
} subject;

static void add_expression(fixture *at, const char *name)
{
    pt_face *face = pt_block_create(&pt_face_type, 1);
    assert_non_null(pt_face_add_expression(face, name));
    pt_editor_edit_object(&at->editor)->face = face;
}

/* The sample has three joints, a morph target on "tip" and a constraint there. */
static void open_subject(subject *made, pt_property property)
{
    const bool on_bone = pt_property_is_on_bone(property);
    fixture_open(&made->at);
    fixture_run(&made->at, "open tests/io/document/version4-edits.posetty\ntime 0\naction new mine\nreset\n"
                           "constraint set tip influence=0");
    if (pt_property_is_bend(property)) {
        fixture_run(&made->at, "bone bend tip");
    }
    if (property == PT_EXPRESSION) {
        add_expression(&made->at, "mesh_0/0");
    }
    made->path = (pt_property_path){property, on_bone ? "tip" : NULL,
                                    property == PT_INFLUENCE ? "copy-rotation" : NULL,
                                    pt_property_is_named(property) ? "mesh_0/0" : NULL};
    made->width = pt_max(pt_property_width(property), 1);
    made->name = pt_property_typed_name(property);
    snprintf(made->words, sizeof made->words, "%s", on_bone ? "of=tip" : "");
    if (made->path.name) {
        snprintf(made->words, sizeof made->words, "of=%s", made->path.name);
    }
}

/* Two different values in the property's range. Rotations are about Z, by 0 and 120 degrees. */
static void choose_value(pt_property property, int which, float value[WIDEST])
{
    const pt_field *field = &pt_properties[property].field;
    const float least = pt_field_has_range(field) ? pt_maxf(field->minimum, 0) : 0;
    for (int i = 0; i < WIDEST; i++) {
        value[i] = least + (which ? 0.75F : 0.25F);
    }
    if (pt_property_is_rotation(property)) {
        memcpy(value, (float[]){0, 0, which ? sqrtf(0.75F) : 0, which ? 0.5F : 1}, WIDEST * sizeof *value);
    } else if (pt_properties[property].type == PT_VALUE_SWITCH) {
        value[0] = (float)which;
    }
}

static void set_value(subject *own, int which)
{
    float value[WIDEST];
    char text[96] = "";
    choose_value(own->path.property, which, value);
    for (int i = 0; i < own->width; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%.9g ", value[i]);
    }
    const bool is_switch = pt_properties[own->path.property].type == PT_VALUE_SWITCH;
    fixture_run(&own->at, "set %s %s %s", own->name.text, is_switch ? (which ? "on" : "off") : text,
                own->words);
}

static void assert_value(subject *own, const float *wanted)
{
    pt_error error;
    pt_property_handle handle;
    float value[WIDEST];
    assert_true(pt_property_resolve(own->at.editor.document, 0, own->path, &handle));
    assert_ok(pt_editor_get_property(&own->at.editor, handle, value, &error));
    for (int i = 0; i < own->width; i++) {
        if (fabsf(value[i] - wanted[i]) > 1e-5F) {
            fail_msg("number %d of %s is %g, not %g", i, own->name.text, value[i], wanted[i]);
        }
    }
}

static void assert_chosen(subject *own, int which)
{
    float wanted[WIDEST];
    choose_value(own->path.property, which, wanted);
    assert_value(own, wanted);
}

/* A rotation is then of 60 degrees. */
static void assert_halfway(subject *own, float switched)
{
    float first[WIDEST];
    float wanted[WIDEST];
    choose_value(own->path.property, 0, first);
    choose_value(own->path.property, 1, wanted);
    for (int i = 0; i < WIDEST; i++) {
        wanted[i] = (first[i] + wanted[i]) / 2;
    }
    if (pt_property_is_rotation(own->path.property)) {
        memcpy(wanted, (float[]){0, 0, 0.5F, sqrtf(0.75F)}, sizeof wanted);
    }
    assert_value(own, pt_properties[own->path.property].type == PT_VALUE_SWITCH ? &switched : wanted);
}

static void key_both_values(subject *own)
{
    for (int which = 0; which < 2; which++) {
        fixture_run(&own->at, "time %d", which);
        set_value(own, which);
        fixture_run(&own->at, "key property %s %s", own->name.text, own->words);
    }
}

TEST(every_property_is_keyed_saved_and_interpolated)
{
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        subject own;
        open_subject(&own, property);
        key_both_values(&own);
        folder_path place = folder_create();
        fixture_run(&own.at, "save %s/a.posetty\nexport %s/a.glb\nopen %s/a.glb\nopen %s/a.posetty",
                    place.text, place.text, place.text, place.text);
        assert_chosen(&own, 1);
        fixture_run(&own.at, "time 0.5");
        assert_halfway(&own, 0);
        fixture_run(&own.at, "time 0");
        assert_chosen(&own, 0);
        folder_remove(&place);
        fixture_close(&own.at);
    }
}

TEST(a_change_of_an_animated_property_is_an_unkeyed_edit_that_key_stores)
{
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        subject own;
        open_subject(&own, property);
        key_both_values(&own);
        set_value(&own, 0);
        assert_chosen(&own, 0);
        fixture_run(&own.at, "undo");
        assert_chosen(&own, 1);
        fixture_run(&own.at, "redo\ntime 0.5\ntime 1");
        assert_chosen(&own, 1);
        set_value(&own, 0);
        fixture_run(&own.at, "key\ntime 0.5\ntime 1");
        assert_chosen(&own, 0);
        fixture_close(&own.at);
    }
}

TEST(every_property_is_blended_by_strips_and_baked)
{
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        subject own;
        open_subject(&own, property);
        key_both_values(&own);
        fixture_run(&own.at, "action new mix\nstrip add mine start=2\n"
                             "strip add mine start=0 hold=on track=2 influence=0.5\ntime 2");
        assert_halfway(&own, 1);
        if (property != PT_INFLUENCE && property != PT_CONTACT_INFLUENCE && property != PT_SPRING_INFLUENCE) {
            fixture_run(&own.at, "bake flat\ntime 2");
            assert_halfway(&own, 1);
        }
        fixture_close(&own.at);
    }
}

TEST(a_key_has_its_own_tangents)
{
    fixture at;
    fixture_open(&at);
    const pt_property_path zoom = {.property = PT_CAMERA_ZOOM};
    fixture_run(&at, "action new a\nkey property zoom\ntime 1\nset zoom 2\nkey property zoom\n"
                     "time 2\nset zoom 4\nkey property zoom\ntime 1\nkey tangents zoom in=0");

    /* Hermite from 1 to 2, leaving with the slope that it had and arriving level. The next segment is
     * straight. */
    assert_near(fixture_value_at(&at, zoom, 0.5F), 1.5 + 1.0 / 8, 1e-6);
    assert_near(fixture_value_at(&at, zoom, 1.5F), 3, 1e-6);
    fixture_run(&at, "key tangents zoom out=-2");
    assert_near(fixture_value_at(&at, zoom, 0.5F), 1.5 + 1.0 / 8, 1e-6);
    assert_near(fixture_value_at(&at, zoom, 1.5F), 3 + (-2.0 - 2.0) / 8, 1e-6);
    fixture_run(&at, "time 0.3");
    assert_contains(fixture_run_failing(&at, "key tangents zoom in=1"), "no key at 0.30 s");
    fixture_close(&at);
}

TEST(a_colour_in_hexadecimal_is_srgb)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "set key-light-colour #ff8000\nkey property rim-light-colour value=#800000");
    assert_vec3_near(at.editor.document->settings.look.lights[PT_KEY_LIGHT].colour, 1e-4,
                     (pt_vec3){1, 0.21586F, 0});
    assert_near(fixture_value_at(&at, (pt_property_path){.property = PT_RIM_LIGHT_COLOUR}, 0), 0.21586, 1e-4);
    assert_contains(fixture_run_failing(&at, "set aim #ff8000"), "aim");
    fixture_close(&at);
}

TEST(the_camera_makes_no_undo_step_and_a_light_does)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "set key-light-strength 3\norbit 10 5\nzoom 2\nundo");
    assert_near(at.editor.document->settings.look.lights[PT_KEY_LIGHT].strength, 0.84, 1e-6);
    assert_near(at.editor.document->settings.orbit.zoom, 2, 0);
    assert_contains(fixture_run_failing(&at, "undo"), "nothing to undo");
    fixture_close(&at);
}

TEST(moving_a_keyed_object_or_camera_starts_from_where_it_is_seen)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "action new a\nkey property object-translation\nkey property zoom\ntime 1\n"
                     "object move 2 0 0\nzoom 3\nkey\ntime 0.5\nmode object\nnudge z 1\nzoom 2");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-5, pt_vec3_add(hips, (pt_vec3){1, 0, 1}));
    assert_near(pt_editor_settings(&at.editor).orbit.zoom, 4, 1e-6);
    fixture_run(&at, "action wave");
    assert_near(pt_editor_settings(&at.editor).orbit.zoom, 1, 0);
    assert_near(pt_editor_object(&at.editor)->placement.translation.x, 0, 0);
    fixture_close(&at);
}

TEST(an_unkeyed_move_leaves_the_pins_of_other_actions)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    fixture_run(&at, "action new a\npin LeftHand\naction new b\nkey property object-translation\n"
                     "object move 0 0 0.3\ntime 0\naction a");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, hand);
    fixture_close(&at);
}

TEST(an_edit_that_outlives_its_action_does_not_hide_later_changes)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "action new a\nkey property object-translation\nobject move 1 0 0\naction new b\n"
                     "object move 0 0 1");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-5, pt_vec3_add(hips, (pt_vec3){0, 0, 1}));
    fixture_close(&at);
}

TEST(the_camera_is_keyed_in_its_own_action_while_another_object_is_active)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new a\nkey property zoom\nobject add box\ntime 1\nset zoom 2\nkey\n"
                     "time 2\nkey property zoom value=4\ntime 0.5");
    assert_near(pt_editor_settings(&at.editor).orbit.zoom, 1.5, 1e-6);
    fixture_run(&at, "time 1.5");
    assert_near(pt_editor_settings(&at.editor).orbit.zoom, 3, 1e-6);
    fixture_close(&at);
}

TEST(a_props_placement_keys_do_not_move_the_character)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "object add box\naction new fly\nkey property object-translation value=0,3,0\n"
                     "object mannequin\naction fly");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-6, hips);
    fixture_close(&at);
}

TEST(a_keyed_camera_orbits_past_a_whole_circle)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new a\nkey property azimuth value=350\ntime 1\norbit 20 0\nkey\ntime 0.5");
    assert_near(pt_editor_settings(&at.editor).orbit.azimuth, 360, 1e-4);
    fixture_close(&at);
}

TEST(a_keyed_distance_stays_in_its_action_and_is_not_faded_from_automatic)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new cam\nkey property distance value=4\ntime 1\nkey property distance\n"
                     "action wave");
    assert_near(pt_editor_settings(&at.editor).orbit.distance, 0, 0);
    fixture_run(&at, "action new mix\nstrip add cam start=0 in=1\ntime 0.04");
    assert_near(pt_editor_settings(&at.editor).orbit.distance, 4, 0);
    fixture_close(&at);
}

TEST(typed_settings_carry_over_to_the_next_file_and_a_documents_do_not)
{
    fixture at;
    fixture_open(&at);
    folder_path folder = folder_create();
    fixture_run(&at, "set size 100x600\nset style toon\nsave %s/a.posetty", folder.text);
    fixture_close(&at);
    fixture_open(&at);
    fixture_run(&at, "set size 300x300\nset ground off\nopen %s/a.posetty", folder.text);
    assert_int_equal(at.editor.document->settings.height, 600);
    assert_int_equal(at.editor.document->settings.look.style, PT_STYLE_TOON);
    fixture_run(&at, "open @mannequin");
    assert_int_equal(at.editor.document->settings.width, 300);
    assert_int_equal(at.editor.document->settings.look.style, PT_STYLE_STUDIO);
    assert_false(at.editor.document->settings.ground);
    folder_remove(&folder);
    fixture_close(&at);
}

TEST(keying_the_camera_over_a_dense_clip_makes_no_spike_and_can_be_cleared)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nbake dense\ntime 0\nkey property zoom\ntime 1\nset zoom 2\nkey\ntime 0.5");
    assert_near(pt_editor_settings(&at.editor).orbit.zoom, 1.5, 1e-6);
    const int curves = pt_count(pt_editor_action(&at.editor)->curves);
    fixture_run(&at, "key clear zoom");
    assert_near(pt_editor_settings(&at.editor).orbit.zoom, 1, 0);
    assert_int_equal(pt_count(pt_editor_action(&at.editor)->curves), curves - 1);
    assert_contains(fixture_run_failing(&at, "key clear zoom"), "has no keys");
    fixture_close(&at);
}

TEST(bad_properties_and_values_are_named)
{
    fixture at;
    fixture_open(&at);
    assert_contains(fixture_run_failing(&at, "key property zom"), "zoom");
    assert_contains(fixture_run_failing(&at, "set scal 1 1 1"), "scale");
    assert_contains(fixture_run_failing(&at, "set scale 1 1"), "takes 3 numbers");
    assert_contains(fixture_run_failing(&at, "set rotation 0 0 0 0"), "quaternion");
    assert_contains(fixture_run_failing(&at, "set key-light-strength 21"), "from 0 to 20");
    assert_contains(fixture_run_failing(&at, "set azimuth 3 of=Head"), "belongs to the scene");
    assert_contains(fixture_run_failing(&at, "set hidden on of=sword"), "no mesh is called");
    assert_contains(fixture_run_failing(&at, "key property lens"), "automatic");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_property_is_keyed_saved_and_interpolated),
        cmocka_unit_test(a_change_of_an_animated_property_is_an_unkeyed_edit_that_key_stores),
        cmocka_unit_test(every_property_is_blended_by_strips_and_baked),
        cmocka_unit_test(a_key_has_its_own_tangents),
        cmocka_unit_test(a_colour_in_hexadecimal_is_srgb),
        cmocka_unit_test(the_camera_makes_no_undo_step_and_a_light_does),
        cmocka_unit_test(moving_a_keyed_object_or_camera_starts_from_where_it_is_seen),
        cmocka_unit_test(an_unkeyed_move_leaves_the_pins_of_other_actions),
        cmocka_unit_test(an_edit_that_outlives_its_action_does_not_hide_later_changes),
        cmocka_unit_test(the_camera_is_keyed_in_its_own_action_while_another_object_is_active),
        cmocka_unit_test(a_props_placement_keys_do_not_move_the_character),
        cmocka_unit_test(a_keyed_camera_orbits_past_a_whole_circle),
        cmocka_unit_test(a_keyed_distance_stays_in_its_action_and_is_not_faded_from_automatic),
        cmocka_unit_test(typed_settings_carry_over_to_the_next_file_and_a_documents_do_not),
        cmocka_unit_test(keying_the_camera_over_a_dense_clip_makes_no_spike_and_can_be_cleared),
        cmocka_unit_test(bad_properties_and_values_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
