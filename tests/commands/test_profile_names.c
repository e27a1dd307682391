/* A profile name does what the rig's own name does, wherever a joint can be named. */
#include "support/rigs.h"

static const char *const ROLES[] = {"RightHand", "LeftHand", "Head", "Chest", "RightUpperArm"};

/* $0 to $4 stand for the joints of ROLES. */
static const char *const SCRIPTS[] = {
    "object add ball on=$0",
    "object add ball on=mannequin/$0",
    "object add ball\nobject hang $0 place=snap",
    "object add ball\nobject add box on=$1",
    "object add ball\nconstrain ball copy-location $0",
    "object add ball on=$0\ntime 1\npass ball $1",
    "constrain $2 track $0",
    "constrain $0 ik $1 pole=$2 chain=$4",
    "constrain $2 track $0\nconstraint set $2 target=$1\ninfluence $2 0.5\nkey influence $2 0.4",
    "object copy twin\nconstrain $2 track $0",
    "object copy twin\nconstrain $2 track mannequin/$0",
    "ik $0 0.1 0 0.2 from=$3 chain=$3",
    "pin $0\npole $0 0 0 0 from=$2\nfreeze $2\nunpin $0\nlook $1 1 1 1",
    "action wave\ntime 1\nkey 3 joints=$4,$2\nkey 4 only=$0\npose store kept joints=$4",
    "strip add wave joints=$4\ntime 1",
    "select $0 $1\ncamera aim $2\nbone parent offset $1 $0",
};

static void run_with(fixture *at, const char *script, const char *prefix)
{
    fixture_open(at);
    for (int i = 0; i < PT_COUNT_OF(ROLES); i++) {
        fixture_run(at, "rename %s rig:%s", ROLES[i], ROLES[i]);
    }
    pt_buffer lines = {0};
    for (const char *letter = script; *letter; letter++) {
        if (*letter == '$') {
            pt_buffer_printf(&lines, "%s%s", prefix, ROLES[*++letter - '0']);
        } else {
            pt_buffer_append(&lines, letter, 1);
        }
    }
    fixture_run(at, "%s\nprint objects\nprint constraints\nprint joints", pt_buffer_text(&lines));
    pt_buffer_release(&lines);
}

TEST(a_profile_name_is_as_good_as_the_rigs_own)
{
    for (int i = 0; i < 2 * PT_COUNT_OF(SCRIPTS); i++) {
        fixture own;
        fixture profile;
        run_with(&own, SCRIPTS[i / 2], "rig:");
        run_with(&profile, SCRIPTS[i / 2], i % 2 ? "@" : "");
        assert_string_equal(pt_buffer_text(&profile.printed), pt_buffer_text(&own.printed));
        fixture_close(&own);
        fixture_close(&profile);
    }
}

TEST(the_rigs_own_name_wins_and_an_ambiguous_name_is_an_error)
{
    fixture at;
    run_with(&at, "rename LeftFoot RightHand\nobject add ball on=RightHand\nobject add box on=@RightHand",
             "");
    assert_string_equal(at.editor.document->objects[1].parent.bone, "RightHand");
    assert_string_equal(at.editor.document->objects[2].parent.bone, "rig:RightHand");
    assert_contains(fixture_run_failing(&at, "object hang LeftHnd"), "\"LeftHand\"");
    fixture_run(&at, "object mannequin\nobject copy twin\nobject ball");
    assert_contains(fixture_run_failing(&at, "object hang LeftHand"), "2 objects have");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_name_is_as_good_as_the_rigs_own),
        cmocka_unit_test(the_rigs_own_name_wins_and_an_ambiguous_name_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
