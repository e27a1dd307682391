/* An edit of one layer of a shot, such as the face or the contacts, leaves the others as they are. */
#include "support/shots.h"

TEST(a_slider_that_is_keyed_alone_starts_from_rest)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "time 2\nmorph smile 1\nkey morph smile\ntime 1.5");
    assert_contains(shot_printed(&at, "print morphs"), "\"smile\",\"weight\":0.5,");
    fixture_close(&at);
}

TEST(a_face_key_at_another_time_leaves_the_body)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "walk 0 3");
    const pt_vec3 hips = shot_bone_at(&at, "Hips", 2);
    fixture_run(&at, "morph smile 1\nkey 2");
    assert_at(shot_bone_at(&at, "Hips", 2), hips);
    assert_contains(shot_printed(&at, "print morphs"), "\"smile\",\"weight\":1,");
    fixture_close(&at);
}

TEST(cleaning_keeps_the_contacts_that_were_made_by_hand)
{
    static const char *const SCRIPTS[] = {
        "key 0\nik Hips 0 0.7 0\nkey 1\nik Hips 0 0.94 0\nkey 2\nplant LeftFoot 0:2\nplant RightFoot "
        "0:2\nclean feet",
        "pin LeftFoot\nkey 0\nselect Hips\nnudge y -0.3\nkey 1\nunpin\nclean loop trim=off",
    };
    for (int i = 0; i < PT_COUNT_OF(SCRIPTS); i++) {
        fixture at;
        fixture_open(&at);
        const pt_vec3 foot = shot_bone_at(&at, "LeftFoot", 0);
        fixture_run(&at, "%s", SCRIPTS[i]);
        for (int step = 0; step <= 10; step++) {
            assert_vec3_near(shot_bone_at(&at, "LeftFoot", 0.1F * (float)step), 0.005, foot);
        }
        fixture_close(&at);
    }
}

TEST(a_contact_on_a_treadmill_stands_still_to_its_end)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "walk 0 3\nclean feet\naction travel none");
    const pt_contact *contacts = pt_editor_action(&at.editor)->contacts;
    const float start = pt_contact_flat_range(&contacts[1]).first + 0.02F;
    fixture_run(&at, "plant LeftFoot %f:%f", start, start + 0.1F);
    assert_vec3_near(shot_bone_at(&at, "LeftFoot", start + 0.101F), 0.005,
                     shot_bone_at(&at, "LeftFoot", start));
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slider_that_is_keyed_alone_starts_from_rest),
        cmocka_unit_test(a_face_key_at_another_time_leaves_the_body),
        cmocka_unit_test(cleaning_keeps_the_contacts_that_were_made_by_hand),
        cmocka_unit_test(a_contact_on_a_treadmill_stands_still_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
