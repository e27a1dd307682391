/* The dope sheet's rows, and the commands that select and edit their keys. */
#include "editor/keys/sheet_selection.h"
#include <stdio.h>

#include "editor/seeking.h"
#include "model/validate.h"
#include "rig/body_regions.h"
#include "support/rigs.h"

/* Keys at frames 0, 10, 20 and 30 of 10 a second, in each of which the right hand is elsewhere. */
static void open_shot(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "select RightHand\nkey 0\naction rate 10\nnudge y -0.2\nkey 1\nnudge z 0.2\nkey 2\nnudge "
                    "y 0.3\nkey 3\ntime 0");
}

/* The frames of a row's keys, or of its selected keys, as in "0 10 20". */
static const char *frames_of(fixture *at, const char *name, bool only_selected)
{
    pt_sheet sheet;
    pt_error error;
    int row = 0;
    assert_ok(pt_editor_sheet(&at->editor, &sheet, &error));
    assert_ok(pt_sheet_find_row(&sheet, at->editor.selection.object, name, &row, &error));
    pt_buffer_clear(&at->printed);
    for (float time = -1; pt_sheet_next_key(&sheet, sheet.rows[row].tracks, time, 1, &time);) {
        if (pt_sheet_has_key(&sheet, sheet.rows[row].tracks, (pt_time_range){time, time}, only_selected)) {
            pt_buffer_printf(&at->printed, "%s%.4g", at->printed.size > 0 ? " " : "", (double)time * 10);
        }
    }
    pt_sheet_release(&sheet);
    return pt_buffer_text(&at->printed);
}

#define assert_keys(at, row, frames) assert_string_equal(frames_of(at, row, false), frames)
#define assert_selected(at, row, frames) assert_string_equal(frames_of(at, row, true), frames)

static pt_vec3 hand_at(fixture *at, double time)
{
    fixture_run(at, "time %.9g", time);
    return fixture_head(at, "RightHand");
}

static void add_contact(fixture *at, const char *joint, pt_time_range range, bool from_pin)
{
    const pt_armature *armature = pt_editor_object(&at->editor)->armature;
    pt_contact contact = pt_contact_make(armature->bones[pt_armature_find(armature, joint)].name, range);
    contact.from_pin = from_pin;
    pt_action *action = pt_document_edit_action(&at->editor.document, pt_editor_object(&at->editor)->action);
    assert_true(pt_contacts_add(&action->contacts, &contact));
}

TEST(rows_cover_objects_parts_the_camera_and_contacts)
{
    fixture at;
    open_shot(&at);
    add_contact(&at, "LeftFoot", (pt_time_range){1, 2}, false);
    fixture_run(&at, "key property zoom\nkey property ambient\nobject add ball\nkey object 0.5\nobject "
                     "mannequin\nprint sheet");
    const char *const rows[] = {
        "[\"all\",\"object:mannequin\",\"mannequin/contacts\",\"mannequin/contact:LeftFoot\"",
        "\"mannequin/contact:LeftFoot\",\"mannequin/trunk\"",
        "\"mannequin/head\",\"mannequin/joint:Neck\"",
        "\"mannequin/joint:LeftLowerArm\",\"mannequin/left-hand\",\"mannequin/joint:LeftHand\"",
        "\"object:ball\",\"ball/placement\",\"ball/placement:translation\"",
        "\"camera\",\"camera:zoom\",\"lights\",\"light:ambient\"]"};
    for (int i = 0; i < PT_COUNT_OF(rows); i++) {
        assert_contains(pt_buffer_text(&at.printed), rows[i]);
    }
    assert_keys(&at, "LeftFoot", "0 10 20 30");
    assert_keys(&at, "contact:LeftFoot", "10 20");
    assert_contains(fixture_run_failing(&at, "sheet select left-amr"), "left-arm");
    fixture_close(&at);
}

TEST(a_creature_has_a_limb_for_each_branch)
{
    const int parents[] = {-1, 0, 1, 0, 3, 4, 0, 6};
    const pt_vec3 offsets[] = {{0, 1, 0},  {1, 0, 0},  {1, 0, 0},  {0, 0, -1},
                               {0, 0, -1}, {0, 0, -1}, {-1, 0, 0}, {-1, 0, 0}};
    const int tops[] = {0, 1, 1, 3, 3, 3, 6, 6};
    pt_transform rests[PT_COUNT_OF(parents)];
    for (int i = 0; i < PT_COUNT_OF(parents); i++) {
        rests[i] = PT_TRANSFORM_IDENTITY;
        rests[i].translation = offsets[i];
    }
    rig body;
    rig_open(&body, rests, parents, PT_COUNT_OF(parents));
    const pt_body_region *parts = pt_body_regions(body.armature, &body.scratch);
    for (int i = 0; i < PT_COUNT_OF(parents); i++) {
        assert_int_equal(parts[i].kind, i == 0 ? PT_REGION_TRUNK : PT_REGION_LIMB);
        assert_int_equal(parts[i].top, tops[i]);
    }
    rig_close(&body);
}

TEST(selections_are_set_added_to_and_taken_from)
{
    fixture at;
    open_shot(&at);
    const unsigned steps = at.editor.history.recorded;
    fixture_run(
        &at,
        "sheet select left-arm 1:3 to=head\nsheet select Head 2 mode=remove\nsheet select Hips 0 mode=add");
    assert_selected(&at, "LeftIndexDistal", "10 20 30");
    assert_selected(&at, "Head", "10 30");
    assert_selected(&at, "trunk", "0");
    assert_selected(&at, "right-arm", "");
    fixture_run(&at, "sheet select all 1 mode=toggle");
    assert_selected(&at, "right-arm", "10");
    fixture_run(&at, "sheet select all 1 mode=toggle");
    assert_selected(&at, "all", "0 20 30");
    assert_contains(fixture_run_failing(&at, "sheet select all 0.5"), "no key");
    assert_selected(&at, "all", "0 20 30");
    assert_int_equal(at.editor.history.recorded, steps);
    fixture_run(&at, "sheet deselect");
    assert_contains(fixture_run_failing(&at, "sheet move 1"), "no keys are selected");
    fixture_close(&at);
}

TEST(keys_move_past_each_other_and_collide_only_aloud)
{
    fixture at;
    open_shot(&at);
    const pt_vec3 second = hand_at(&at, 1);
    fixture_run(&at, "sheet select right-arm 1\nsheet move 15f");
    assert_near(at.editor.time, 2.5, 0);
    assert_keys(&at, "right-arm", "0 20 25 30");
    assert_keys(&at, "left-arm", "0 10 20 30");
    assert_contains(fixture_run_failing(&at, "sheet move 5f"), "in the way at frame 30");
    assert_contains(fixture_run_failing(&at, "sheet move -26f"), "before the start");
    fixture_run(&at, "undo");
    assert_selected(&at, "right-arm", "10");
    fixture_run(&at, "sheet select all 1\nsheet place 3 replace=on");
    assert_keys(&at, "all", "0 20 30");
    assert_vec3_near(hand_at(&at, 3), 1e-6, second);
    fixture_run(&at, "undo\nsheet select all 0:1");
    assert_contains(fixture_run_failing(&at, "sheet move 15f"), "in the way at frame 20");
    fixture_close(&at);
}

TEST(the_summary_takes_props_the_camera_and_contacts_along)
{
    fixture at;
    open_shot(&at);
    add_contact(&at, "LeftFoot", (pt_time_range){1, 2}, false);
    fixture_run(&at,
                "time 2\nkey property zoom\nobject add ball\nkey object 1\nkey object 2\nobject mannequin");
    fixture_run(&at, "sheet select all 2:9\nsheet move 4f");
    assert_keys(&at, "ball", "10 24");
    assert_keys(&at, "camera", "24");
    assert_keys(&at, "contacts", "10 24");
    assert_keys(&at, "trunk", "0 10 24 34");
    fixture_close(&at);
}

TEST(contacts_move_and_resize_by_their_ends)
{
    fixture at;
    open_shot(&at);
    add_contact(&at, "LeftFoot", (pt_time_range){0.2F, 0.8F}, false);
    add_contact(&at, "LeftFoot", (pt_time_range){1.5F, 2}, false);
    fixture_run(
        &at, "sheet select contact:LeftFoot 2f:8f\nsheet move 2f\nsheet select contacts 10f\nsheet move 3f");
    assert_keys(&at, "contacts", "4 13 15 20");
    assert_contains(fixture_run_failing(&at, "sheet move 3f"), "contact of LeftFoot is in the way");
    assert_contains(fixture_run_failing(&at, "sheet move -9f"), "would end before it starts");
    assert_contains(fixture_run_failing(&at, "sheet delete"), "both its ends");
    fixture_run(&at, "sheet select contacts 15f:20f\nsheet duplicate 23f");
    assert_keys(&at, "contacts", "4 13 15 20 23 28");
    fixture_run(&at, "sheet select contacts 0:2\nsheet delete");
    assert_keys(&at, "contacts", "23 28");
    fixture_close(&at);
}

TEST(a_contact_from_a_pin_follows_its_joint)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "select LeftFoot\nnudge y 0.2\nkey 0\naction rate 10\nkey 3\ntime 1\nreset\npin "
                     "LeftFoot\nkey 1\nkey 2\nunpin");
    assert_keys(&at, "contacts", "10 20");
    fixture_run(&at, "sheet select left-leg 2\nsheet move 3f");
    assert_keys(&at, "contacts", "10 23");
    assert_true(pt_editor_action(&at.editor)->contacts[0].from_pin);
    fixture_close(&at);
}

TEST(scaling_keeps_the_shape_of_cubic_motion)
{
    fixture at;
    open_shot(&at);
    fixture_run(&at, "interpolate smooth 0:3\naction trim 0.2:2.7");
    const pt_vec3 early = hand_at(&at, 0.3);
    const pt_vec3 late = hand_at(&at, 2.2);
    fixture_run(&at, "sheet select all\nsheet scale 2");
    assert_vec3_near(hand_at(&at, 0.6), 1e-5, early);
    fixture_run(&at, "sheet stretch 2.5 end=first");
    assert_keys(&at, "all", "25 33 43 50");
    assert_vec3_near(hand_at(&at, 4.7), 1e-5, late);
    assert_contains(fixture_run_failing(&at, "sheet scale 0"), "above 0");
    assert_contains(fixture_run_failing(&at, "sheet scale 0.00001"), "in the way");
    fixture_run(&at, "sheet scale 0.3\nsheet snap");
    assert_keys(&at, "trunk", "25 27 30 33");
    fixture_close(&at);
}

TEST(copies_keep_their_poses_in_any_action)
{
    fixture at;
    open_shot(&at);
    const pt_vec3 second = hand_at(&at, 1);
    const pt_vec3 between = hand_at(&at, 1.5);
    fixture_run(&at, "sheet select all 1:2\nsheet copy\nsheet delete\nsheet paste 2.5");
    assert_keys(&at, "all", "0 25 35");
    assert_selected(&at, "all", "25 35");
    assert_vec3_near(hand_at(&at, 3), 1e-5, between);
    fixture_run(&at, "action new other\nsheet paste 0");
    assert_vec3_near(hand_at(&at, 0), 1e-6, second);
    fixture_run(&at, "sheet select all\nsheet delete");
    assert_int_equal(pt_count(pt_editor_action(&at.editor)->curves), 0);
    fixture_run(&at, "bone head RightHand -0.8 1.4 0");
    assert_contains(fixture_run_failing(&at, "sheet paste"), "another rest pose");
    fixture_close(&at);
}

TEST(deleting_a_key_keeps_the_spin_through_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key 0\nrotate Hips y 360\nkey 1\nrotate Hips y 360\nkey 2");
    const pt_vec3 turned = hand_at(&at, 0.25);
    fixture_run(&at, "sheet select all 1\nsheet delete");
    assert_vec3_near(hand_at(&at, 0.25), 1e-4, turned);
    fixture_close(&at);
}

TEST(moving_a_capture_changes_only_its_shared_times)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nbake dense");
    const pt_curve *before = pt_block_retain(pt_editor_action(&at.editor)->curves);
    const pt_time_range ends = {before[0].times[0], pt_curves_end(before)};
    fixture_run(&at, "sheet select all\nsheet move 500");
    for (int i = 0; i < 30; i++) {
        fixture_run(&at, "sheet move 1f");
    }
    fixture_run(&at, "sheet place 0");
    const pt_curve *after = pt_editor_action(&at.editor)->curves;
    for (int i = 0; i < pt_count(after); i++) {
        assert_ptr_equal(after[i].values, before[i].values);
    }
    assert_near(after[0].times[0], ends.first, 0);
    assert_near(pt_curves_end(after), ends.last, 1e-6);
    pt_block_release(before);
    fixture_close(&at);
}

/* The reference is one slot for each frame, which holds a key's value or 0. */
PROPERTY_TEST(moves_agree_with_an_array_of_frames)
{
    enum { FRAMES = 60 };
    rng random = {1};
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new zooming\naction rate 10");
    int values[FRAMES] = {0};
    for (int frame = 15; frame < 45; frame += 1 + rng_below(&random, 6)) {
        values[frame] = frame;
        fixture_run(&at, "time %df\nkey property zoom value=%d", frame, frame);
    }
    for (int round = 0; round < 40; round++) {
        const int from = rng_below(&random, FRAMES);
        const int to = rng_below(&random, FRAMES);
        if (values[from] != 0) {
            fixture_run(&at, "sheet select camera %df", from);
            char line[64];
            snprintf(line, sizeof line, "sheet move %df", to - from);
            if (values[to] != 0 && to != from) {
                fixture_run_failing(&at, line);
            }
            fixture_run(&at, "%s replace=on", line);
            const int moved = values[from];
            values[from] = 0;
            values[to] = moved;
        }
    }
    const pt_curve *curve = pt_editor_action(&at.editor)->curves;
    for (int frame = 0; frame < FRAMES; frame++) {
        const int key = pt_curve_key_at(curve, (float)frame / 10);
        assert_near(key < 0 ? 0 : curve->values[key], values[frame], 0);
    }
    fixture_close(&at);
}

PROPERTY_TEST(any_edits_leave_a_valid_document)
{
    static const char *const ROWS[] = {"all", "right-arm", "left-leg", "contacts", "ball", "camera"};
    static const char *const EDITS[] = {"sheet move",
                                        "sheet move replace=on",
                                        "sheet stretch replace=on",
                                        "sheet duplicate",
                                        "sheet paste",
                                        "sheet scale replace=on",
                                        "key offset row=left-leg spread=0.13",
                                        "key offset row=left-leg loop=on",
                                        "breakdown 1.4"};
    static const char *const BARE_EDITS[] = {"sheet copy", "sheet delete", "sheet snap replace=on", "undo",
                                             "sheet interpolate smooth"};
    rng random = {1};
    fixture at;
    pt_error error;
    open_shot(&at);
    add_contact(&at, "LeftFoot", (pt_time_range){0.2F, 0.8F}, false);
    add_contact(&at, "LeftFoot", (pt_time_range){1, 2}, true);
    add_contact(&at, "LeftFoot", (pt_time_range){2, PT_CONTACT_OPEN}, false);
    fixture_run(&at, "key property zoom\nobject add ball\nkey object 1\nkey object 2\nobject mannequin");
    int edits = 0;
    for (int round = 0; round < 120; round++) {
        char line[96];
        const int first = rng_below(&random, 30);
        snprintf(line, sizeof line, "sheet select %s %df:%df", ROWS[rng_below(&random, PT_COUNT_OF(ROWS))],
                 first, first + rng_below(&random, 30));
        pt_command_run(&pt_builtin_commands, &at.editor, line, &error);
        snprintf(line, sizeof line, "%s %.2f", EDITS[rng_below(&random, PT_COUNT_OF(EDITS))],
                 (double)rng_between(&random, -1, 2));
        const char *edit = round % 4 == 0 ? BARE_EDITS[rng_below(&random, PT_COUNT_OF(BARE_EDITS))] : line;
        edits += pt_command_run(&pt_builtin_commands, &at.editor, edit, &error) == PT_OK;
        assert_ok(pt_validate_document(at.editor.document, &error));
    }
    assert_true(edits > 0);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_cover_objects_parts_the_camera_and_contacts),
        cmocka_unit_test(a_creature_has_a_limb_for_each_branch),
        cmocka_unit_test(selections_are_set_added_to_and_taken_from),
        cmocka_unit_test(keys_move_past_each_other_and_collide_only_aloud),
        cmocka_unit_test(the_summary_takes_props_the_camera_and_contacts_along),
        cmocka_unit_test(contacts_move_and_resize_by_their_ends),
        cmocka_unit_test(a_contact_from_a_pin_follows_its_joint),
        cmocka_unit_test(scaling_keeps_the_shape_of_cubic_motion),
        cmocka_unit_test(copies_keep_their_poses_in_any_action),
        cmocka_unit_test(deleting_a_key_keeps_the_spin_through_it),
        cmocka_unit_test(moving_a_capture_changes_only_its_shared_times),
        cmocka_unit_test(moves_agree_with_an_array_of_frames),
        cmocka_unit_test(any_edits_leave_a_valid_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
