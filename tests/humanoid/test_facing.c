/* Which way a creature faces, and what its mirror image is, however it stands at rest. */
#include "support/humanoid_fixture.h"

static const char HORSE[] = "hips 0 130 -50\n"
                            " tail 0 125 -70\n"
                            " thigh.~ 15 120 -55\n  shin.~ 15 75 -45\n"
                            " chest 0 135 35\n  neck 0 150 60\n   head 0 195 90\n"
                            "  upper_arm.~ 15 115 50\n   forearm.~ 15 75 45\n"
                            "foot.~ 15 30 -35\n";

static const char NAMELESS[] = "hips 0 130 -50\n"
                               " a 0 125 -70\n"
                               " b~ 15 120 -55\n  c~ 15 75 -45\n   d~ 15 30 -35\n"
                               " e 0 135 35\n  f 0 150 60\n   g 0 195 90\n"
                               "  h~ 15 115 50\n   i~ 15 75 45\n";

static const char FISH[] = "body 0 0 0\n head 0 2 30\n back 0 1 -20\n  tail 0 0 -50\n";

static const char TABLE[] = "top 0 70 0\n a~ 40 70 40\n  b~ 40 0 40\n c~ 40 70 -40\n  d~ 40 0 -40\n";

static const char PERSON[] =
    "Hips 0 100 0\n UpperLeg.~ 9 95 0\n  LowerLeg.~ 9 52 2\n   Hock.~ 9 30 1\n    Foot.~ 9 8 0\n"
    " Spine 0 120 0\n  Head 0 160 0\n  UpperArm.~ 18 148 0\n   LowerArm.~ 45 148 -2\n"
    "    Hand.~ 70 148 0\n";

/* The pose that the script makes becomes its rest while its skin stays bound as it was. */
static void load_posed(fixture *made, const char *lines, const char *sides[2], const char *script)
{
    fixture written;
    body_open(&written, lines, sides[0], sides[1]);
    fixture_run(&written, "%s", script);
    const pt_skeleton *posed = fixture_skeleton(&written);
    pt_object *object = pt_document_edit_object(&written.editor.document, 0);
    pt_armature *armature = pt_block_edit(object->armature);
    pt_bone *bones = pt_armature_edit_bones(armature);
    object->armature = armature;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].rest = posed->locals[bone];
    }
    pt_object_drop_edits(pt_document_edit_object(&written.editor.document, 0));
    fixture_open_copy(made, &written, "posed.glb");
    fixture_close(&written);
}

static void load_turned(fixture *made, const char *lines, const char *sides[2], int degrees)
{
    pt_buffer rooted = {0};
    pt_buffer_append_text(&rooted, "origin 0 0 0 -\n");
    for (const char *at = lines; *at; at++) {
        pt_buffer_printf(&rooted, "%s%c", at == lines || at[-1] == '\n' ? " " : "", *at);
    }
    pt_buffer script = {0};
    pt_buffer_printf(&script, "rotate origin y %d", degrees);
    load_posed(made, pt_buffer_text(&rooted), sides, pt_buffer_text(&script));
    pt_buffer_release(&script);
    pt_buffer_release(&rooted);
}

static float facing_of(const fixture *at)
{
    return pt_editor_object(&at->editor)->armature->facing;
}

static pt_vec3 in_body(fixture *at, const char *joint, int degrees)
{
    return pt_quat_rotate(pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(-degrees)),
                          fixture_head(at, joint));
}

/* `joints` are one to turn, a left one that it moves, and that one's twin. */
static void check_mirror(fixture *at, const char *joints[3], int degrees)
{
    fixture_run(at, "rotate %s x 30\nrotate %s z 20\nrotate hips y 15", joints[0], joints[0]);
    const pt_vec3 left = in_body(at, joints[1], degrees);
    fixture_run(at, "mirror");
    assert_vec3_near(in_body(at, joints[2], degrees), 0.01, (pt_vec3){-left.x, left.y, left.z});
}

TEST(a_beast_faces_as_its_sides_tell_and_is_mirrored_across_them)
{
    static const int DEGREES[] = {0, 90, -90, 180, 35};
    for (int i = 0; i < PT_COUNT_OF(DEGREES); i++) {
        fixture at;
        load_turned(&at, HORSE, (const char *[]){"L", "R"}, DEGREES[i]);
        assert_near(facing_of(&at), DEGREES[i], 0.01);
        check_mirror(&at, (const char *[]){"thigh.L", "foot.L", "foot.R"}, DEGREES[i]);
        fixture_close(&at);

        /* With no names, nothing tells it from one that faces +Z. */
        load_turned(&at, NAMELESS, (const char *[]){"1", "2"}, DEGREES[i]);
        assert_near(facing_of(&at), DEGREES[i] % 180, 0.01);
        check_mirror(&at, (const char *[]){"b1", "d1", "d2"}, DEGREES[i]);
        fixture_close(&at);
    }
}

TEST(a_head_outweighs_the_names_of_the_sides_and_needs_none)
{
    fixture at;
    load_turned(&at, HORSE, (const char *[]){"R", "L"}, 90);
    assert_near(facing_of(&at), 90, 0);
    fixture_close(&at);
    load_turned(&at, "body 0 50 0\n arm.~ 20 50 0\n  hand.~ 40 50 0\n", (const char *[]){"R", "L"}, 0);
    assert_near(facing_of(&at), 0, 0);
    fixture_close(&at);
    load_turned(&at, FISH, (const char *[]){"", ""}, -90);
    assert_near(facing_of(&at), -90, 0);
    fixture_close(&at);
    load_turned(&at, TABLE, (const char *[]){"1", "2"}, 90);
    assert_near(facing_of(&at), 0, 0);
    fixture_close(&at);
}

TEST(a_facing_outlasts_saving_and_edits_of_the_rig)
{
    fixture at;
    fixture again;
    load_turned(&at, HORSE, (const char *[]){"L", "R"}, 90);
    fixture_run(&at, "bone delete tail");
    fixture_open_copy(&again, &at, "horse.posetty");
    assert_near(facing_of(&again), 90, 0);
    fixture_close(&again);
    fixture_close(&at);
}

TEST(a_body_that_rests_in_a_stance_goes_by_the_pose_that_it_was_bound_in)
{
    fixture first;
    fixture at;
    load_posed(&first, PERSON, (const char *[]){"L", "R"},
               "rotate Hips y 27\nrotate Spine z 10\nrotate UpperLeg.L x -30\nrotate Hock.L x 40\nrotate "
               "UpperArm.R z 70");
    fixture_open_copy(&at, &first, "stance.posetty");
    assert_near(facing_of(&at), 0, 0);
    const pt_vec3 hand = fixture_head(&at, "Hand.R");
    assert_true(hand.y < 110);
    fixture_run(&at, "mirror");
    assert_vec3_near(fixture_head(&at, "Hand.L"), 0.01, (pt_vec3){-hand.x, hand.y, hand.z});
    fixture_run(&at, "reset\ntpose");
    const pt_vec3 shin = pt_vec3_sub(fixture_head(&at, "Foot.L"), fixture_head(&at, "LowerLeg.L"));
    assert_vec3_near(pt_vec3_normalize(shin), 1e-4, (pt_vec3){0, -1, 0});
    const pt_vec3 shoulder = pt_vec3_sub(fixture_head(&at, "UpperArm.L"), fixture_head(&at, "Hips"));
    assert_vec3_near(shoulder, 0.01, (pt_vec3){18, 48, 0});
    fixture_close(&at);
    fixture_close(&first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beast_faces_as_its_sides_tell_and_is_mirrored_across_them),
        cmocka_unit_test(a_head_outweighs_the_names_of_the_sides_and_needs_none),
        cmocka_unit_test(a_facing_outlasts_saving_and_edits_of_the_rig),
        cmocka_unit_test(a_body_that_rests_in_a_stance_goes_by_the_pose_that_it_was_bound_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
