/* Rigs as their tools export them: in several trees, with loose feet, or with no wrist. */
#include <stdio.h>
#include <string.h>

#include "anim/curve_edit.h"
#include "humanoid/bone_map.h"
#include "support/humanoid_fixture.h"

#define RIGIFY_SPINE(in)                                                                                    \
    in "DEF-spine 0 101 -5\n" in " DEF-spine.001 0 116 -2\n" in "  DEF-spine.002 0 129 0\n" in              \
       "   DEF-spine.003 0 147 -1\n" in "    DEF-spine.004 0 166 -1\n" in "     DEF-spine.005 0 172 1\n" in \
       "      DEF-spine.006 0 178 2\n"
#define RIGIFY_LEG(in)                                                                          \
    in "DEF-thigh.~ 10 107 -1\n" in " DEF-thigh.~.001 10 80 1\n" in "  DEF-shin.~ 10 53 3\n" in \
       "   DEF-shin.~.001 10 31 1\n" in "    DEF-foot.~ 10 9 -1\n" in "     DEF-toe.~ 10 2 9\n"
#define RIGIFY_ARM(in)                                                        \
    in "DEF-upper_arm.~ 19 158 -2\n" in " DEF-upper_arm.~.001 31 151 -5\n" in \
       "  DEF-forearm.~ 43 144 -8\n" in "   DEF-forearm.~.001 54 137 -6\n" in "    DEF-hand.~ 65 130 -4\n"

/* clang-format off */
static const char RIGIFY_WHOLE[] =
    "root 0 0 0 -\n" RIGIFY_SPINE(" ")
    "torso 0 108 -4 -\n"
    " ORG-spine 0 101 -5 -\n"
    "  DEF-pelvis.~ 0 101 -5\n"
    "  ORG-thigh.~ 10 107 -1 -\n   ORG-shin.~ 10 53 3 -\n    ORG-foot.~ 10 9 -1 -\n" RIGIFY_LEG("  ")
    " MCH-spine.002 0 129 0 -\n"
    "  ORG-spine.003 0 147 -1 -\n"
    "   DEF-satchel 30 110 -20\n"
    "   ORG-shoulder.~ 2 160 6 -\n    DEF-shoulder.~ 2 160 6\n" RIGIFY_ARM("    ")
    "  ORG-spine.006 0 178 2 -\n   ORG-face 0 178 2 -\n    jaw_master 0 187 6 -\n     DEF-chin 0 174 15\n"
    "foot_ik.~ 10 9 -1 -\n";

static const char RIGIFY_DEFORM[] =
    RIGIFY_SPINE("") RIGIFY_LEG("") RIGIFY_ARM("")
    "DEF-pelvis.~ 0 101 -5\nDEF-shoulder.~ 2 165 0\nDEF-breast.~ 13 150 5\nDEF-chin 0 168 9\nDEF-lip.B.~ 1 170 10\n"
    "DEF-bun 0 210 -15\nDEF-crate 0 5 30\n";

#define UPPER_BODY(in) \
    in "Abdomen 0 120 0\n" in " Head 0 160 0\n" in " UpperArm.~ 18 148 0\n" in "  LowerArm.~ 45 148 -2\n"
#define LEGS(in) in "UpperLeg.~ 9 95 0\n" in " LowerLeg.~ 9 52 2\n"

static const char LOOSE_FEET[] =
    "Bone 0 0 0 -\n Foot.~ 9 8 4\n PoleTarget.~ 9 52 60 -\n Sword 60 0 0\n Hat 0 172 4\n Body 0 100 0 -\n"
    LEGS("  ") UPPER_BODY("  ") "     Hand.~ 70 148 0\n";

static const char IK_ON_THE_HIPS[] =
    "Hips 0 100 0\n FootIK.~ 9 8 4\n Hand.~ 70 148 0\n" LEGS(" ") UPPER_BODY(" ");

static const char FLOOR_ROOT[] =
    "Root 0 0 0\n Pelvis 0 100 0\n" LEGS("  ") "    Foot.~ 9 8 0\n" UPPER_BODY(" ") "    Hand.~ 70 148 0\n";

static const char NAMELESS[] =
    "a 0 0 0 -\n s~ 9 9 2\n b 0 100 0\n  p~ 9 95 0\n   q~ 9 52 1\n"
    " c 0 106 0\n  d 0 140 0\n   e 0 155 0\n    f 0 163 1\n   g~ 18 148 0\n    h~ 44 148 -2\n     i~ 69 148 0\n";

static const char FLAT[] =
    "root 0 0 0 -\n hand_~ 70 148 0\n head 0 163 1\n foot_~ 9 8 0\n spine_02 0 135 0\n lowerarm_~ 45 148 -2\n"
    " calf_~ 9 52 2\n neck 0 155 0\n upperarm_~ 18 148 0\n thigh_~ 9 95 0\n spine_01 0 115 0\n pelvis 0 100 0\n";

static const char PALMS[] =
    "Hips 0 100 0\n" LEGS(" ") "   Foot.~ 9 8 0\n" UPPER_BODY(" ")
    "    Palm1.~ 70 148 0\n     Index.~ 78 148 2\n    Palm2.~ 70 148 0\n     Middle.~ 78 148 0\n    Thumb.~ 71 147 3\n";

static const char FINGERS_ALONE[] =
    "Hips 0 100 0\n" LEGS(" ") "   Foot.~ 9 8 0\n" UPPER_BODY(" ")
    "    Index.~ 78 148 2\n    Middle.~ 78 148 -2\n    Thumb.~ 73 147 4\n";

static const char NO_ENDS[] = "Hips 0 100 0\n" LEGS(" ") UPPER_BODY(" ");

static const char WEIGHTLESS_FEET[] =
    "Foot.~ 9 8 4 -\nHips 0 100 0\n" LEGS(" ") UPPER_BODY(" ") "    Hand.~ 70 148 0\n";

static const char NO_SPINE[] =
    "Body 0 100 0\n Hips 0 100 0\n" LEGS("  ") "    Foot.~ 9 8 0\n"
    " Head 0 160 0\n UpperArm.~ 18 148 0\n  LowerArm.~ 45 148 -2\n   Hand.~ 70 148 0\n";

static const char ARMS_ON_THE_HIPS[] =
    "Hips 0 100 0\n" LEGS(" ") "   Foot.~ 9 8 0\n Body 0 120 0\n  Head 0 160 0\n"
    " UpperArm.~ 18 148 0\n  LowerArm.~ 45 148 -2\n   Hand.~ 70 148 0\n";

static const char NO_HEAD[] =
    "Hips 0 100 0\n" LEGS(" ") "   Foot.~ 9 8 0\n Chest 0 120 0\n"
    "  UpperArm.~ 18 148 0\n   LowerArm.~ 45 148 -2\n    Hand.~ 70 148 0\n";

static const char ON_CONTROLS[] =
    "Armature 0 100 0 -\n body_ctrl 0 100 0 -\n  pelvis 0 100 0\n" LEGS("   ") "     Foot.~ 9 8 0\n"
    "  spine 0 110 0\n   neck 0 150 0\n    skull 0 160 0\n"
    "  torso_ctrl 0 150 0 -\n   UpperArm.~ 18 148 0\n    LowerArm.~ 45 148 -2\n     Hand.~ 70 148 0\n"
    "   hand_ctrl.~ 70 148 0 -\n    blade.~ 75 140 20\n";

/* Each pair is a joint and the parent that it must have. */
static const struct {
    const char *lines, *parents;
} BODIES[] = {
    {RIGIFY_WHOLE, "DEF-thigh.R DEF-spine DEF-shoulder.L DEF-spine.003 DEF-upper_arm.L DEF-shoulder.L "
                   "ORG-face DEF-spine.006 DEF-chin jaw_master DEF-satchel DEF-spine.003 ORG-thigh.L ORG-spine "
                   "@Hips root @Neck DEF-spine.003 @Head DEF-spine.005 @LeftHand DEF-forearm.L.001 "},
    {RIGIFY_DEFORM, "DEF-thigh.L DEF-spine DEF-pelvis.R DEF-spine DEF-shoulder.R DEF-spine.003 "
                    "DEF-upper_arm.R DEF-shoulder.R DEF-breast.L DEF-spine.003 DEF-chin DEF-spine.006 "
                    "DEF-lip.B.L DEF-spine.006 DEF-bun DEF-spine.006 "},
    {LOOSE_FEET, "@LeftFoot LowerLeg.L Foot.R LowerLeg.R Sword Bone Hat Head PoleTarget.L Bone UpperLeg.L Body "},
    {IK_ON_THE_HIPS, "FootIK.L LowerLeg.L Hand.R LowerArm.R "},
    {FLOOR_ROOT, "Abdomen Pelvis @Hips Root "},
    {NAMELESS, "c b sL qL sR qR @Hips a "},
    {FLAT, "hand_L lowerarm_L upperarm_R spine_02 foot_R calf_R thigh_L pelvis spine_02 spine_01 head neck "},
    {PALMS, "Palm2.L Palm1.L Thumb.R Palm1.R @LeftHand LowerArm.L "},
    {FINGERS_ALONE, "Index.L LeftHand Thumb.R RightHand @LeftHand LowerArm.L "},
    {NO_ENDS, "LeftHand LowerArm.L RightFoot LowerLeg.R "},
    {WEIGHTLESS_FEET, "Foot.L LowerLeg.L "},
    {NO_SPINE, "Body Hips @Spine Hips "},
    {NO_HEAD, "@Head Chest "},
    {ON_CONTROLS, "UpperArm.L spine spine pelvis blade.R Hand.R @Head neck "},
    {ARMS_ON_THE_HIPS, "UpperArm.L Body @Spine Hips "},
};
/* clang-format on */

static const pt_armature *armature_of(const fixture *at)
{
    return pt_editor_object(&at->editor)->armature;
}

static const char *parent_of(const fixture *at, const char *name)
{
    pt_error error;
    int joint = PT_NO_BONE;
    assert_ok(pt_armature_find_joint(armature_of(at), name, &joint, &error));
    const int parent = armature_of(at)->bones[joint].parent_joint;
    return parent == PT_NO_BONE ? "" : armature_of(at)->bones[parent].name;
}

static void check_parents(const fixture *at, const char *pairs)
{
    char joint[64];
    char parent[64];
    for (int used = 0; sscanf(pairs, "%63s %63s %n", joint, parent, &used) == 2; pairs += used) {
        assert_string_equal(parent_of(at, joint), parent);
    }
}

TEST(each_part_hangs_where_it_belongs_and_the_whole_is_a_humanoid)
{
    for (int i = 0; i < PT_COUNT_OF(BODIES); i++) {
        fixture at;
        body_load(&at, BODIES[i].lines, "L", "R");
        check_parents(&at, BODIES[i].parents);
        assert_true(pt_armature_is_humanoid(armature_of(&at)));
        assert_near(armature_of(&at)->facing, 0, 0);
        fixture_close(&at);
    }
}

TEST(a_skeleton_with_no_mesh_is_joined_by_its_names)
{
    fixture written;
    fixture at;
    skeleton_open(&written, RIGIFY_WHOLE, "L", "R");
    fixture_open_copy(&at, &written, "clip.glb");
    check_parents(&at, BODIES[0].parents);
    fixture_close(&at);
    fixture_close(&written);
}

TEST(rigify_is_known_by_names_that_a_converter_has_numbered)
{
    pt_buffer lines = {0};
    int serial = 10;
    for (const char *at = RIGIFY_WHOLE; *at; at += strcspn(at, "\n") + 1) {
        const int depth = (int)strspn(at, " ");
        const int end = depth + (int)strcspn(at + depth, " ");
        pt_buffer_printf(&lines, "%.*s_0%d%.*s\n", end, at, serial++, (int)strcspn(at + end, "\n"), at + end);
    }
    fixture at;
    body_load(&at, pt_buffer_text(&lines), "L", "R");
    check_parents(&at, "@LeftUpperLeg DEF-spine_011 @RightShoulder DEF-spine.003_014 ");
    fixture_close(&at);
    pt_buffer_release(&lines);
}

TEST(a_beast_gets_its_feet_and_a_prop_on_the_floor_stays_free)
{
    fixture at;
    body_load(
        &at,
        "body 0 60 0\n head 0 70 60\n rear_thigh.~ 10 55 -30\n  rear_shin.~ 10 30 -25\n"
        " front_thigh.~ 10 55 30\n  front_shin.~ 10 30 32\nrear_foot.~ 10 5 -30\nfront_foot.~ 10 5 30\n",
        "L", "R");
    check_parents(&at, "rear_foot.L rear_shin.L front_foot.R front_shin.R ");
    fixture_close(&at);
    body_load(&at, RIGIFY_DEFORM, "L", "R");
    assert_string_equal(parent_of(&at, "DEF-crate"), "");
    fixture_close(&at);
}

/* Every bone gets keys at its own times, some of them stepped. */
static void animate(fixture *at, uint64_t seed, float stretch)
{
    rng random = {seed};
    fixture_run(at, "action new wild");
    pt_action *action = pt_document_edit_action(&at->editor.document, 0);
    const pt_bone *bones = armature_of(at)->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        for (int key = 0; key < 4; key++) {
            const float time = 0.25F * (float)(key + rng_below(&random, 2));
            const pt_transform local = {pt_vec3_add(bones[bone].rest.translation, rng_point(&random, 2)),
                                        pt_quat_from_euler(rng_point(&random, 0.5F)),
                                        pt_vec3_add((pt_vec3){1, 1, 1}, rng_point(&random, stretch))};
            for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
                assert_true(pt_curves_set_key(&action->curves, bones[bone].name, property, time, &local));
            }
        }
    }
    pt_curve *curves = pt_curves_edit(&action->curves);
    for (int i = 0; i < pt_count(curves); i++) {
        curves[i].interpolation = rng_below(&random, 8) == 0 ? PT_STEP : PT_LINEAR;
    }
}

/* By whole matrices, so that a shear shows: at points 50 cm from each joint, to 1 mm. */
static void check_same_pose(fixture *got, fixture *wanted)
{
    const pt_skeleton *ours = fixture_skeleton(got);
    const pt_skeleton *theirs = fixture_skeleton(wanted);
    for (int bone = 0; bone < pt_count(theirs->armature->bones); bone++) {
        const int own = pt_armature_find(ours->armature, theirs->armature->bones[bone].name);
        for (int axis = 0; axis < 3; axis++) {
            const pt_vec3 point = pt_vec3_scale(pt_vec3_axis(axis), 50);
            assert_vec3_near(pt_affine_point(&ours->world[own], point), 0.1,
                             pt_affine_point(&theirs->world[bone], point));
        }
    }
}

static void check_same_motion(fixture *got, fixture *wanted)
{
    static const char *const TIMES[] = {"0", "0.07", "0.24999", "0.25", "0.41", "0.5", "0.63", "0.9", "1.2"};
    for (int i = 0; i < PT_COUNT_OF(TIMES); i++) {
        fixture_run(got, "action wild\ntime %s", TIMES[i]);
        fixture_run(wanted, "action wild\ntime %s", TIMES[i]);
        check_same_pose(got, wanted);
    }
}

PROPERTY_TEST(the_files_own_motion_is_kept_between_keys_and_through_save_and_export)
{
    for (int i = 0; i < 2 * PT_COUNT_OF(BODIES); i++) {
        fixture copies[4];
        body_open(&copies[0], BODIES[i / 2].lines, "L", "R");
        animate(&copies[0], (uint64_t)i + 1, i % 2 ? 0.1F : 0);
        fixture_open_copy(&copies[1], &copies[0], "file.glb");
        fixture_open_copy(&copies[2], &copies[1], "saved.posetty");
        fixture_open_copy(&copies[3], &copies[2], "again.glb");
        for (int copy = 1; copy < PT_COUNT_OF(copies); copy++) {
            check_parents(&copies[copy], BODIES[i / 2].parents);
            check_same_motion(&copies[copy], &copies[0]);
            assert_int_equal(pt_count(armature_of(&copies[copy])->bones),
                             pt_count(armature_of(&copies[1])->bones));
        }
        for (int copy = 0; copy < PT_COUNT_OF(copies); copy++) {
            fixture_close(&copies[copy]);
        }
    }
}

TEST(a_gentle_motion_gets_no_more_keys_and_an_even_scale_no_more_nodes)
{
    fixture written;
    fixture at;
    body_open(&written, LOOSE_FEET, "L", "R");
    fixture_run(&written, "key 0\nrotate UpperLeg.L x -20\nkey 0.5\nrotate LowerLeg.L x 20\nkey 1");
    fixture_open_copy(&at, &written, "step.glb");
    const pt_curve *curve =
        pt_curves_find(at.editor.document->actions[0].curves, pt_bone_path("Foot.L", PT_TRANSLATION));
    assert_int_equal(pt_count(curve->times), 3);
    assert_int_equal(pt_armature_find(armature_of(&at), "Foot.L.stretch"), PT_NO_BONE);
    fixture_close(&at);
    fixture_close(&written);
}

static float distance(fixture *at, const char *a, const char *b)
{
    return pt_vec3_distance(fixture_head(at, a), fixture_head(at, b));
}

TEST(a_body_poses_mirrors_and_walks_in_one_piece)
{
    static const char *const SCRIPTS[] = {
        "ik @LeftHand 30 130 35\nik @RightFoot -12 40 20\nrotate @Hips y 40\nmirror",
        "pin @LeftFoot\nselect @Hips\nnudge y -20",
        "tpose",
        "walk 0 300\ntime 1.3",
        "retarget @mannequin 0\ntime 0.4",
    };
    static const char *const LINKS[][2] = {
        {"@Hips", "@LeftUpperLeg"},       {"@Hips", "@Spine"},
        {"@LeftLowerLeg", "@LeftFoot"},   {"@RightUpperLeg", "@RightLowerLeg"},
        {"@RightLowerArm", "@RightHand"}, {"@RightUpperArm", "@RightLowerArm"}};
    for (int i = 0; i < PT_COUNT_OF(BODIES) * PT_COUNT_OF(SCRIPTS); i++) {
        fixture rest;
        fixture posed;
        body_load(&rest, BODIES[i / PT_COUNT_OF(SCRIPTS)].lines, "L", "R");
        fixture_open_on(&posed, rest.editor.document);
        fixture_run(&posed, "%s", SCRIPTS[i % PT_COUNT_OF(SCRIPTS)]);
        for (int link = 0; link < PT_COUNT_OF(LINKS); link++) {
            assert_near(distance(&posed, LINKS[link][0], LINKS[link][1]),
                        distance(&rest, LINKS[link][0], LINKS[link][1]), 0.01);
        }
        if (i % PT_COUNT_OF(SCRIPTS) == 0) {
            fixture_run(&posed, "mirror\nrotate @Hips y -40");
            assert_vec3_near(fixture_head(&posed, "@RightFoot"), 0.05, (pt_vec3){-12, 40, 20});
        }
        fixture_close(&posed);
        fixture_close(&rest);
    }
}

TEST(twist_bones_bend_only_in_a_chain_that_is_counted)
{
    fixture at;
    body_load(&at, RIGIFY_DEFORM, "L", "R");
    fixture_run(&at, "ik @LeftHand 25 135 20\npole @LeftHand 30 0 0");
    assert_near(pt_quat_angle_between(fixture_local(&at, "DEF-forearm.L.001"), PT_QUAT_IDENTITY), 0, 1e-6);
    assert_vec3_near(fixture_head(&at, "@LeftHand"), 0.01, (pt_vec3){25, 135, 20});
    assert_true(fixture_head(&at, "@LeftLowerArm").y < 138);
    fixture_run(&at, "ik @RightHand -55 140 5 chain=2");
    assert_vec3_near(fixture_head(&at, "@RightHand"), 0.01, (pt_vec3){-55, 140, 5});
    fixture_close(&at);
}

TEST(a_new_ankle_lies_near_the_end_of_the_mesh)
{
    fixture at;
    body_load(&at, NO_ENDS, "L", "R");

    /* The triangle on the shin goes on for half of the thigh's length. */
    assert_near(distance(&at, "LowerLeg.L", "LeftFoot"), 0.85 * 43 / 2, 0.2);
    fixture_close(&at);
}

PROPERTY_TEST(a_saved_rig_stays_as_it_was_until_its_parts_are_joined)
{
    fixture written;
    fixture at;
    body_open(&written, RIGIFY_DEFORM, "L", "R");
    animate(&written, 7, 0.1F);
    fixture_open_copy(&at, &written, "old.posetty");
    assert_string_equal(parent_of(&at, "DEF-thigh.L"), "");
    fixture_run(&at, "bone join");
    check_parents(&at, BODIES[1].parents);
    check_same_motion(&at, &written);
    fixture_close(&at);
    fixture_close(&written);
}

PROPERTY_TEST(a_mirrored_action_takes_the_stretch_to_the_other_side)
{
    fixture written;
    fixture at;
    body_open(&written, RIGIFY_DEFORM, "L", "R");
    animate(&written, 3, 0.2F);
    fixture_open_copy(&at, &written, "stretchy.glb");
    fixture_run(&at, "action wild\ntime 0.4");
    const pt_vec3 foot = fixture_head(&at, "@LeftFoot");
    fixture_run(&at, "action mirror\ntime 0.4");
    assert_vec3_near(fixture_head(&at, "@RightFoot"), 0.1, (pt_vec3){-foot.x, foot.y, foot.z});
    fixture_close(&at);
    fixture_close(&written);
}

TEST(a_machine_and_a_second_character_keep_their_parents)
{
    static const char MACHINE[] =
        "frame 0 0 0 -\n a 0 50 0\n  b~ 10 40 0\n   c~ 10 20 0\n    d~ 10 0 0\n e 0 51 0\n";
    fixture at;
    body_load(&at, MACHINE, "1", "2");
    check_parents(&at, "e frame ");
    fixture_close(&at);
    body_load(&at, "Hips 0 100 0\n" LEGS(" ") UPPER_BODY(" ") "Pelvis 0 100 0\n" LEGS(" ") UPPER_BODY(" "),
              "L", "R");
    assert_string_equal(parent_of(&at, "Hips"), "");
    assert_string_equal(parent_of(&at, "Pelvis"), "");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_hangs_where_it_belongs_and_the_whole_is_a_humanoid),
        cmocka_unit_test(a_skeleton_with_no_mesh_is_joined_by_its_names),
        cmocka_unit_test(rigify_is_known_by_names_that_a_converter_has_numbered),
        cmocka_unit_test(a_beast_gets_its_feet_and_a_prop_on_the_floor_stays_free),
        cmocka_unit_test(the_files_own_motion_is_kept_between_keys_and_through_save_and_export),
        cmocka_unit_test(a_gentle_motion_gets_no_more_keys_and_an_even_scale_no_more_nodes),
        cmocka_unit_test(a_body_poses_mirrors_and_walks_in_one_piece),
        cmocka_unit_test(twist_bones_bend_only_in_a_chain_that_is_counted),
        cmocka_unit_test(a_new_ankle_lies_near_the_end_of_the_mesh),
        cmocka_unit_test(a_saved_rig_stays_as_it_was_until_its_parts_are_joined),
        cmocka_unit_test(a_mirrored_action_takes_the_stretch_to_the_other_side),
        cmocka_unit_test(a_machine_and_a_second_character_keep_their_parents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
