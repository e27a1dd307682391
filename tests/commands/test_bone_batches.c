/* Lines of `bone add` that share one edit give what they give one by one. */
#include <string.h>

#include "support/rigs.h"

static pt_status run_last(fixture *at, const char *script)
{
    return pt_command_run_last_script(&pt_builtin_commands, &at->editor, "script", script, strlen(script),
                                      &at->error);
}

static void assert_same_rig(fixture *got, fixture *wanted)
{
    const pt_bone *ours = pt_editor_object(&got->editor)->armature->bones;
    const pt_bone *theirs = pt_editor_object(&wanted->editor)->armature->bones;
    assert_int_equal(pt_count(ours), pt_count(theirs));
    assert_int_equal(got->editor.selection.joint, wanted->editor.selection.joint);
    for (int bone = 0; bone < pt_count(ours); bone++) {
        assert_string_equal(ours[bone].name, theirs[bone].name);
        assert_int_equal(ours[bone].parent, theirs[bone].parent);
        assert_int_equal(ours[bone].use, theirs[bone].use);
        assert_int_equal(ours[bone].role, theirs[bone].role);
        assert_vec3_near(ours[bone].rest.translation, 1e-4, theirs[bone].rest.translation);
        assert_vec3_near(ours[bone].tail, 1e-4, theirs[bone].tail);
    }
}

/* Bone 0 is called B0, and every later bone may name that and the previous bone. */
static void write_random_line(pt_buffer *script, rng *rng, int index)
{
    static const char *const OPTIONS[] = {"",
                                          "parent=Head",
                                          "parent=@LeftHand",
                                          "parent=B0",
                                          "parent=.",
                                          "use=control",
                                          "from=Hips",
                                          "from=B0",
                                          "from=.",
                                          "\nbone add",
                                          "\nbone add parent=.",
                                          "\n\n# a comment",
                                          "\nselect Neck"};
    const pt_vec3 head = rng_point(rng, 1);
    pt_buffer_printf(script, "bone add B%d %f %f %f %s %s\n", index, (double)head.x, (double)head.y,
                     (double)head.z, rng_below(rng, 2) ? "2 2 2" : "",
                     OPTIONS[index > 0 ? rng_below(rng, PT_COUNT_OF(OPTIONS)) : 0]);
}

PROPERTY_TEST(a_batch_equals_its_lines_one_by_one)
{
    rng rng = {1};
    pt_buffer script = {0};
    for (int index = 0; index < 50; index++) {
        write_random_line(&script, &rng, index);
    }
    fixture batched;
    fixture single;
    fixture_open(&batched);
    fixture_open(&single);
    assert_int_equal(run_last(&batched, pt_buffer_text(&script)), PT_OK);
    assert_int_equal(pt_command_run_script(&pt_builtin_commands, &single.editor, "script",
                                           pt_buffer_text(&script), script.size, &single.error),
                     PT_OK);
    assert_same_rig(&batched, &single);
    fixture_close(&batched);
    fixture_close(&single);
    pt_buffer_release(&script);
}

TEST(many_bones_take_one_edit)
{
    pt_buffer script = {0};
    for (int index = 0; index < 2000; index++) {
        pt_buffer_append_text(&script, "bone add parent=Head\n");
    }
    fixture at;
    fixture_open(&at);
    assert_int_equal(run_last(&at, pt_buffer_text(&script)), PT_OK);
    assert_int_equal(at.editor.history.recorded, 1);
    assert_true(pt_armature_find(pt_editor_object(&at.editor)->armature, "Bone.1999") != PT_NO_BONE);
    fixture_close(&at);
    pt_buffer_release(&script);
}

static bool has_bone(const fixture *at, const char *name)
{
    return pt_armature_find(pt_editor_object(&at->editor)->armature, name) != PT_NO_BONE;
}

TEST(undo_takes_back_one_line)
{
    fixture at;
    fixture_open(&at);
    assert_int_equal(run_last(&at, "bone add A\nbone add B\nbone add C\nUNDO\nbone add D\nbone add E"),
                     PT_OK);
    assert_true(has_bone(&at, "B") && !has_bone(&at, "C") && has_bone(&at, "E"));
    fixture_close(&at);
}

TEST(an_error_names_its_own_line_and_keeps_the_lines_before)
{
    static const char *const CASES[][2] = {
        {"bone add A\nbone add B\nbone add A\nbone add D", "script:3: there is already a joint called \"A\""},
        {"bone add A\nbone add B\nbone add C 1 1 1 1 1 1\nbone add D",
         "script:3: \"C\" would have no length"},
        {"bone add A\nbone add B\nbone add C parent=D\nbone add D", "script:3: no joint is called \"D\""},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        fixture at;
        fixture_open(&at);
        assert_int_equal(run_last(&at, CASES[i][0]), PT_BAD_INPUT);
        assert_contains(at.error.message, CASES[i][1]);
        assert_true(has_bone(&at, "B") && !has_bone(&at, "D"));
        fixture_close(&at);
    }
}

TEST(symmetry_spells_the_left_side_as_the_rig_does)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "symmetry on\nbone add ear_rt -0.1 1.7 0 parent=Head");
    assert_true(has_bone(&at, "ear_lt"));
    fixture_run(&at, "bone add fin_lf 0.1 1.2 0 parent=Chest\nrename fin_rt wing_rt");
    assert_true(has_bone(&at, "wing_lf"));
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_equals_its_lines_one_by_one),
        cmocka_unit_test(many_bones_take_one_edit),
        cmocka_unit_test(undo_takes_back_one_line),
        cmocka_unit_test(an_error_names_its_own_line_and_keeps_the_lines_before),
        cmocka_unit_test(symmetry_spells_the_left_side_as_the_rig_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
