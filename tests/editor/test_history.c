/* What undo and the journal cost. */
#include <string.h>

#include "anim/curve_edit.h"
#include "base/block_usage.h"
#include "support/packing.h"
#include "support/rigs.h"

enum { KB = 1000, CAPTURE_FRAMES = 10 * 60 * 120 };

/* The history's bytes, without the blocks that the current document has too. */
static size_t history_bytes(const fixture *at)
{
    pt_block_usage usage = {0};
    pt_block_usage_count(&usage, at->editor.document);
    const pt_history *history = &at->editor.history;
    const size_t bytes =
        pt_block_usage_count(&usage, history->past) + pt_block_usage_count(&usage, history->past_base);
    pt_block_usage_release(&usage);
    return bytes;
}

static const pt_surface *skin_of(const fixture *at)
{
    return pt_editor_object(&at->editor)->bindings[0].mesh->surfaces;
}

static void paint_stroke(fixture *at, int index)
{
    fixture_run(at, "weights assign %s 0.1 mode=add at=%f,1.2,0.08 radius=0.06",
                index % 2 ? "Spine" : "Chest", 0.1 * sin(index));
}

TEST(the_cost_of_a_key_does_not_grow_with_the_keys_before_it)
{
    fixture at;
    fixture_open(&at);
    for (int i = 0; i < 1000; i++) {
        fixture_run(&at, "rotate LeftUpperArm z %d\nkey %f", i % 2 ? 20 : -20, i / 30.0);
    }
    assert_int_equal(pt_count(at.editor.history.past), 2000);
    assert_true(history_bytes(&at) < (size_t)1000 * 30 * KB);
    for (int i = 0; i < 2 * 400; i++) {
        fixture_run(&at, "undo");
    }
    assert_int_equal(pt_count(pt_editor_action(&at.editor)->curves[0].times), 600);
    assert_near(pt_curves_end(pt_editor_action(&at.editor)->curves), 599 / 30.0, 1e-4);
    fixture_close(&at);
}

static void assert_same_block(const void *got, const void *wanted)
{
    assert_int_equal(pt_count(got), pt_count(wanted));
    assert_memory_equal(got, wanted, (size_t)pt_count(got) * pt_block_type_of(got)->element_size);
}

TEST(a_stroke_costs_the_weights_that_it_changed)
{
    fixture at;
    fixture twin;
    fixture_open(&at);
    fixture_open(&twin);
    for (int i = 0; i < 20; i++) {
        paint_stroke(&at, i);
        if (i < 3) {
            paint_stroke(&twin, i);
        }
    }
    assert_int_equal(pt_count(at.editor.history.past), 20);
    assert_true(history_bytes(&at) < (size_t)20 * 20 * KB);
    for (int i = 3; i < 20; i++) {
        fixture_run(&at, "undo");
    }
    assert_same_block(skin_of(&at)->influences, skin_of(&twin)->influences);
    assert_same_block(skin_of(&at)->influence_starts, skin_of(&twin)->influence_starts);
    assert_same_block(packing_of(skin_of(&at))->bones.values, packing_of(skin_of(&twin))->bones.values);
    fixture_close(&at);
    fixture_close(&twin);
}

/* Replaces a block with a copy that has never been edited, like a block that was just loaded. */
static const float *fresh_copy(const float *block)
{
    const float *copy = pt_block_edit(pt_block_retain(block));
    pt_block_release(block);
    return copy;
}

/* Gives the current action's first curves a key on every frame. */
static void lengthen_to_a_capture(fixture *at)
{
    pt_action *action = pt_document_edit_action(&at->editor.document, pt_editor_object(&at->editor)->action);
    pt_curve *curves = pt_curves_edit(&action->curves);
    for (int frame = 1; frame < CAPTURE_FRAMES; frame++) {
        const pt_transform local = {
            {0, (float)frame, 0}, pt_quat_normalize((pt_quat){sinf((float)frame), 0, 0, 9}), {1, 1, 1}};
        for (int i = 0; i < 4; i++) {
            assert_true(pt_curve_key_transform(&curves[i], (float)frame / 120, &local));
        }
    }
    for (int i = 0; i < 4; i++) {
        curves[i].times = fresh_copy(curves[i].times);
        curves[i].values = fresh_copy(curves[i].values);
    }
}

static void append_to_journal(const fixture *at, pt_archive_writer *writer, pt_buffer *journal)
{
    pt_error error;
    const pt_view_state view_state = pt_editor_view_state(&at->editor);
    const pt_document *marked = pt_document_with_view_state(at->editor.document, &view_state);
    assert_ok(pt_archive_write(writer, PT_JOURNAL_MAGIC, marked, journal, &error));
    pt_block_release(marked);
}

TEST(a_key_on_a_long_capture_adds_little_to_history_and_journal)
{
    pt_error error;
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key 0");
    lengthen_to_a_capture(&at);
    fixture_run(&at, "key 1");
    pt_archive_writer writer = {0};
    pt_buffer journal = {0};
    append_to_journal(&at, &writer, &journal);
    const size_t sizes[] = {journal.size, history_bytes(&at)};
    for (int i = 0; i < 10; i++) {
        fixture_run(&at, "key %d.004", 1 + i * 257 % 599);
        append_to_journal(&at, &writer, &journal);
    }
    assert_true(journal.size - sizes[0] < (size_t)10 * 40 * KB);
    assert_true(history_bytes(&at) - sizes[1] < (size_t)10 * 60 * KB);

    const pt_document *recovered = NULL;
    assert_ok(pt_load_source(&(pt_source){"a.journal", journal.bytes, journal.size, &(pt_load_options){0}},
                             &recovered, &error));
    const pt_curve *wanted = pt_editor_action(&at.editor)->curves;
    assert_int_equal(pt_count(wanted[0].times), CAPTURE_FRAMES + 10);
    for (int i = 0; i < pt_count(wanted); i++) {
        assert_same_block(pt_document_action_of(recovered, 0)->curves[i].times, wanted[i].times);
        assert_same_block(pt_document_action_of(recovered, 0)->curves[i].values, wanted[i].values);
    }
    pt_block_release(recovered);
    pt_archive_writer_release(&writer);
    pt_buffer_release(&journal);
    fixture_close(&at);
}

/* The bytes of the document, the history and the saved state together. */
static size_t editor_bytes(const fixture *at)
{
    const pt_history *history = &at->editor.history;
    const void *const roots[] = {at->editor.document, at->editor.open_documents.list, history->past,
                                 history->past_base};
    pt_block_usage usage = {0};
    size_t bytes = 0;
    for (int i = 0; i < PT_COUNT_OF(roots); i++) {
        bytes += pt_block_usage_count(&usage, roots[i]);
    }
    pt_block_usage_release(&usage);
    return bytes;
}

TEST(the_first_keys_on_a_saved_capture_keep_no_second_copy_of_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key 0");
    lengthen_to_a_capture(&at);
    pt_history_release(&at.editor.history);
    pt_open_document_mark_saved(pt_editor_sync_open_document(&at.editor), NULL);
    for (int i = 0; i < 3; i++) {
        const size_t before = editor_bytes(&at);
        fixture_run(&at, "key %d.004", 1 + i * 257);
        assert_in_range(editor_bytes(&at), 0, before + (size_t)200 * KB);
    }
    assert_true(pt_open_documents_have_unsaved_edits(&at.editor.open_documents));
    fixture_run(&at, "undo\nundo\nundo");
    pt_editor_sync_open_document(&at.editor);
    assert_false(pt_open_documents_have_unsaved_edits(&at.editor.open_documents));
    fixture_close(&at);
}

TEST(past_its_budget_the_history_forgets_the_oldest_steps)
{
    fixture at;
    fixture_open(&at);
    at.editor.history.budget = (size_t)300 * KB;
    for (int i = 0; i < 100; i++) {
        fixture_run(&at, "key %d", i);
        assert_true(history_bytes(&at) < (size_t)310 * KB);
    }
    const int steps = pt_count(at.editor.history.past);
    assert_in_range(steps, 5, 50);
    for (int i = 0; i < steps; i++) {
        fixture_run(&at, "undo");
    }
    assert_near(pt_curves_end(pt_editor_action(&at.editor)->curves), 99 - steps, 0);
    assert_contains(fixture_run_failing(&at, "undo"), "nothing to undo");

    at.editor.history.budget = 1;
    fixture_run(&at, "key 200\nkey 201\nundo");
    assert_near(pt_curves_end(pt_editor_action(&at.editor)->curves), 200, 0);
    fixture_close(&at);
}

TEST(what_the_document_still_has_is_not_charged_to_the_history)
{
    fixture at;
    fixture_open(&at);
    at.editor.history.budget = (size_t)100 * KB;
    fixture_run(&at, "object copy\nobject copy\nobject delete\nobject delete");
    assert_int_equal(pt_count(at.editor.history.past), 4);
    fixture_close(&at);
}

TEST(undoing_back_to_the_saved_state_leaves_nothing_unsaved)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key 0\nkey 1");
    pt_open_document_mark_saved(pt_editor_sync_open_document(&at.editor), NULL);
    fixture_run(&at, "key 2\nbone add Tail\nkey 3\nundo\nundo");
    pt_editor_sync_open_document(&at.editor);
    assert_true(pt_open_documents_have_unsaved_edits(&at.editor.open_documents));
    fixture_run(&at, "undo");
    pt_editor_sync_open_document(&at.editor);
    assert_false(pt_open_documents_have_unsaved_edits(&at.editor.open_documents));
    fixture_close(&at);
}

TEST(a_copied_object_and_an_added_bone_cost_the_same_however_many_there_are)
{
    fixture at;
    fixture_open(&at);
    for (int i = 0; i < 300; i++) {
        fixture_run(&at, "bone add Hair%d %f 1.7 0 parent=Head", i, i / 1000.0);
    }
    const size_t of_bones = history_bytes(&at);
    assert_true(of_bones < (size_t)300 * 10 * KB);
    for (int i = 0; i < 300; i++) {
        fixture_run(&at, "object copy");
    }
    assert_true(history_bytes(&at) - of_bones < (size_t)300 * 2 * KB);
    assert_string_equal(pt_editor_object(&at.editor)->name, "mannequin.300");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cost_of_a_key_does_not_grow_with_the_keys_before_it),
        cmocka_unit_test(a_stroke_costs_the_weights_that_it_changed),
        cmocka_unit_test(a_key_on_a_long_capture_adds_little_to_history_and_journal),
        cmocka_unit_test(the_first_keys_on_a_saved_capture_keep_no_second_copy_of_it),
        cmocka_unit_test(past_its_budget_the_history_forgets_the_oldest_steps),
        cmocka_unit_test(what_the_document_still_has_is_not_charged_to_the_history),
        cmocka_unit_test(undoing_back_to_the_saved_state_leaves_nothing_unsaved),
        cmocka_unit_test(a_copied_object_and_an_added_bone_cost_the_same_however_many_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
