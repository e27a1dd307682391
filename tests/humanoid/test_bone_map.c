/* Finding the humanoid in a rig, and correcting what was found. */
#include <stdio.h>
#include <string.h>

#include "humanoid/bone_map.h"
#include "support/folder.h"
#include "support/humanoid_fixture.h"

static const char MIXAMO[] =
    "mixamorig1:Hips 0 100 0\n"
    " mixamorig1:Spine 0 110 -1\n  mixamorig1:Spine1 0 121 -2\n   mixamorig1:Spine2 0 134 -3\n"
    "    mixamorig1:Neck 0 150 -4\n     mixamorig1:Head 0 160 -1\n      mixamorig1:HeadTop_End 0 180 4\n"
    "    mixamorig1:~Shoulder 6 144 -4\n     mixamorig1:~Arm 19 143 -6\n      mixamorig1:~ForeArm 46 143 -6\n"
    "       mixamorig1:~Hand 74 143 -6\n"
    "        mixamorig1:~HandThumb1 77 141 -3\n         mixamorig1:~HandThumb2 80 139 -1\n          "
    "mixamorig1:~HandThumb3 83 137 1\n           mixamorig1:~HandThumb4 86 135 3\n"
    "        mixamorig1:~HandIndex1 86 143 -3\n         mixamorig1:~HandIndex2 90 143 -3\n          "
    "mixamorig1:~HandIndex3 93 143 -3\n           mixamorig1:~HandIndex4 96 143 -3\n"
    " mixamorig1:~UpLeg 9 93 0\n  mixamorig1:~Leg 9 53 0\n   mixamorig1:~Foot 9 10 -3\n    "
    "mixamorig1:~ToeBase 9 0 10\n     mixamorig1:~Toe_End 9 0 20\n";

static const char RIGIFY[] =
    "DEF-spine 0 100 0\n"
    " DEF-pelvis.~ 0.1 100 0\n"
    " DEF-spine.001 0 115 0\n  DEF-spine.002 0 129 0\n   DEF-spine.003 0 146 0\n"
    "    DEF-breast.~ 11 146 -5\n"
    "    DEF-spine.004 0 165 -1\n     DEF-spine.005 0 171 1\n      DEF-spine.006 0 178 2\n"
    "    DEF-shoulder.~ 2 160 6\n     DEF-upper_arm.~ 19 158 -2\n      DEF-upper_arm.~.001 31 151 -5\n"
    "       DEF-forearm.~ 43 144 -8\n        DEF-forearm.~.001 54 137 -6\n         DEF-hand.~ 65 130 -4\n"
    "          DEF-palm.01.~ 68 129 -2\n           DEF-f_index.01.~ 74 125 -1\n            DEF-f_index.02.~ "
    "77 122 0\n"
    "           DEF-thumb.01.~ 67 127 -1\n            DEF-thumb.02.~ 68 124 1\n"
    " DEF-thigh.~ 10 107 -1\n  DEF-thigh.~.001 10 80 1\n   DEF-shin.~ 10 53 3\n    DEF-shin.~.001 10 31 1\n"
    "     DEF-foot.~ 10 9 -1\n      heel.02.~ 6 0 -5\n      DEF-toe.~ 10 2 9\n";

static const char UNREAL[] =
    "root 0 0 0\n"
    " ik_foot_root 0 0 0\n  ik_foot_~ 17 13 -8\n ik_hand_root 0 0 0\n  ik_hand_gun -56 111 0\n   ik_hand_~ "
    "56 111 0\n"
    " pelvis 0 97 -1\n  spine_01 0 107 0\n   spine_02 0 115 0\n    spine_03 0 123 0\n     spine_04 0 131 0\n "
    "     spine_05 0 140 -2\n"
    "       neck_01 0 156 -6\n        neck_02 0 160 -5\n         head 0 165 -4\n"
    "       clavicle_~ 4 152 -3\n        upperarm_~ 17 149 -9\n         upperarm_twist_01_~ 18 148 -9\n"
    "         lowerarm_~ 37 126 -12\n          lowerarm_twist_01_~ 47 118 -6\n          hand_~ 56 111 0\n"
    "           index_metacarpal_~ 58 109 2\n            index_01_~ 63 103 7\n"
    "  thigh_~ 9 95 0\n   thigh_twist_01_~ 11 73 -1\n   calf_~ 14 53 -2\n    foot_~ 17 13 -8\n     ball_~ 18 "
    "3 8\n";

static const char BIPED[] =
    "Bip01 0 100 0\n"
    " Bip01_Footsteps 0 0 0\n Bip01_Pelvis 0 100 0\n  Bip01_Spine 0 109 0\n"
    "   Bip01_~_Thigh 9 100 0\n    Bip01_~_Calf 9 55 1\n     Bip01_~_Foot 9 10 0\n      Bip01_~_Toe0 9 0 "
    "13\n       Bip01_~_Toe0Nub 9 0 17\n"
    "   Bip01_Spine1 0 130 0\n    Bip01_Neck 0 152 0\n     Bip01_Head 0 160 1\n      Bip01_HeadNub 0 182 1\n"
    "     Bip01_~_Clavicle 3 152 0\n      Bip01_~_UpperArm 19 152 0\n       Bip01_~_Forearm 19 124 0\n       "
    " Bip01_~_Hand 19 96 1\n"
    "         Bip01_~_Finger0 18 93 4\n          Bip01_~_Finger01 18 90 6\n"
    "         Bip01_~_Finger2 19 86 0\n          Bip01_~_Finger21 19 82 0\n"
    "         Bip01_~_Finger1 19 86 3\n          Bip01_~_Finger11 19 82 3\n";

static const char DOOM[] =
    "origin 0 0 0\n Body 0 44 0\n  Hips 0 44 0\n"
    "   ~upleg 4 42 0\n    ~loleg 5 24 1\n     ~ankle_r 6 5 -1\n      ~ball_r 6 1 4\n"
    "  Waist 0 47 0\n   Chest 0 53 0\n    Shoulders 0 60 -1\n     Neck 0 65 -1\n      Head 0 68 0\n"
    "     ~shldr 2 62 -1\n      ~uparm 8 62 -2\n       ~loarm 16 54 -2\n        ~hand 23 46 0\n";

/* Wings that are longer than its arms, a tail, and braids down to its knees. */
static const char NAMELESS[] =
    "a 0 100 0\n"
    " t1 0 95 -10\n  t2 0 85 -40\n   t3 0 70 -70\n    t4 0 60 -95\n"
    " b 0 120 0\n  c 0 140 0\n   d 0 155 0\n    e 0 163 1\n"
    "     h1~ 8 172 -6\n      h2~ 10 152 -12\n       h3~ 10 131 -14\n        h4~ 10 113 -14\n"
    "   w1~ 5 142 -10\n    w2~ 20 165 -30\n     w3~ 45 160 -45\n"
    "   f~ 18 148 0\n    g~ 32 148 0\n     i~ 46 148 0\n      j~ 59 148 0\n       k~ 72 148 0\n"
    "        m~ 81 148 3\n        n~ 81 148 0\n        o~ 81 148 -3\n"
    " p~ 9 95 0\n  q~ 9 52 1\n   s~ 9 9 -2\n    u~ 9 1 11\n";

static const char HORSE[] =
    "hips 0 130 -50\n"
    " thigh.~ 15 120 -55\n  shin.~ 15 75 -45\n   foot.~ 15 35 -62\n    toe.~ 15 3 -55\n"
    " spine 0 132 -10\n  chest 0 135 35\n   neck 0 150 60\n    head 0 195 90\n"
    "   upper_arm.~ 15 115 50\n    forearm.~ 15 75 45\n     hand.~ 15 35 48\n";

/* `pairs` is roles and joints, with a space after each. */
static void check_map(const char *lines, const char *left, const char *right, const char *pairs)
{
    fixture at;
    skeleton_open(&at, lines, left, right);
    fixture_run(&at, "print humanoid");
    char role[32];
    char joint[64];
    for (int used = 0; sscanf(pairs, "%31s %63s %n", role, joint, &used) == 2; pairs += used) {
        char wanted[128];
        snprintf(wanted, sizeof wanted, "\"%s\":\"%s\"", role, joint);
        assert_contains(pt_buffer_text(&at.printed), wanted);
    }
    fixture_close(&at);
}

TEST(the_habits_of_rigging_tools_are_read)
{
    check_map(
        MIXAMO, "Left", "Right",
        "Hips mixamorig1:Hips UpperChest mixamorig1:Spine2 Head mixamorig1:Head RightShoulder "
        "mixamorig1:RightShoulder "
        "LeftUpperArm mixamorig1:LeftArm LeftLowerLeg mixamorig1:LeftLeg LeftToes mixamorig1:LeftToeBase "
        "LeftThumbMetacarpal mixamorig1:LeftHandThumb1 RightIndexDistal mixamorig1:RightHandIndex3 ");
    check_map(
        RIGIFY, "L", "R",
        "Hips DEF-spine Spine DEF-spine.001 UpperChest DEF-spine.003 Neck DEF-spine.004 Head DEF-spine.006 "
        "LeftUpperArm DEF-upper_arm.L LeftLowerArm DEF-forearm.L LeftHand DEF-hand.L RightLowerLeg "
        "DEF-shin.R "
        "LeftToes DEF-toe.L LeftIndexProximal DEF-f_index.01.L LeftThumbProximal DEF-thumb.02.L ");
    check_map(
        UNREAL, "l", "r",
        "Root root Hips pelvis Spine spine_01 Chest spine_03 UpperChest spine_05 Neck neck_01 Head head "
        "LeftLowerArm lowerarm_l RightHand hand_r LeftFoot foot_l LeftToes ball_l LeftIndexProximal "
        "index_01_l ");
    check_map(
        BIPED, "L", "R",
        "Root Bip01 Hips Bip01_Pelvis Spine Bip01_Spine Chest Bip01_Spine1 Neck Bip01_Neck Head Bip01_Head "
        "LeftShoulder Bip01_L_Clavicle RightToes Bip01_R_Toe0 LeftThumbMetacarpal Bip01_L_Finger0 "
        "LeftIndexProximal Bip01_L_Finger1 RightMiddleIntermediate Bip01_R_Finger21 ");
    check_map(DOOM, "L", "R",
              "Root origin Hips Body Spine Waist UpperChest Shoulders LeftShoulder Lshldr LeftFoot Lankle_r "
              "RightLowerArm Rloarm LeftToes Lball_r ");
}

TEST(a_prefix_that_means_something_is_left_out)
{
    pt_buffer lines = {0};
    for (const char *at = MIXAMO; *at;) {
        const bool is_prefix = strncmp(at, "mixamorig1:", 11) == 0;
        pt_buffer_printf(&lines, "%.*s", is_prefix ? 7 : 1, is_prefix ? "Target_" : at);
        at += is_prefix ? 11 : 1;
    }
    check_map(pt_buffer_text(&lines), "Left", "Right",
              "Head Target_Head LeftIndexDistal Target_LeftHandIndex3 ");
    pt_buffer_release(&lines);
}

TEST(the_hand_is_where_the_arm_ends)
{
    static const char LEGS[] = "a 0 100 0\n p~ 9 95 0\n  q~ 9 52 1\n   s~ 9 9 -2\n    u~ 9 1 11\n b 0 140 0\n"
                               "  c 0 155 0\n   d 0 163 1\n";
    char lines[600];
    snprintf(lines, sizeof lines, "%s%s", LEGS,
             "  ~_shoulder 18 148 0\n   ~_elbow 44 148 0\n    ~_wrist 69 148 0\n     ~_hand 78 148 0\n");
    check_map(lines, "left", "right", "LeftHand left_wrist ");
    snprintf(lines, sizeof lines, "%s%s", LEGS,
             "    h~ 14 172 -6\n     i~ 16 127 -8\n      j~ 18 82 -10\n"
             "  k~ 18 148 0\n   m~ 40 148 0\n    n~ 62 148 0\n     v~ 70 148 3\n     w~ 70 148 1\n"
             "     x~ 70 148 -1\n     y~ 70 148 -3\n");
    check_map(lines, "1", "2", "LeftHand n1 Head d ");
    snprintf(lines, sizeof lines, "%s%s", LEGS,
             "    ~髪1 14 172 -6\n     ~髪2 16 127 -8\n      ~髪3 18 82 -10\n"
             "  ~腕 18 148 0\n   ~ひじ 40 148 0\n    ~手首 62 148 0\n");
    check_map(lines, "左", "右", "RightHand 右手首 ");
}

TEST(named_limbs_are_found_although_a_part_is_odd)
{
    fixture at;
    skeleton_open(&at,
                  "Hips 0 100 0\n UpperLeg.~ 9 95 0\n  LowerLeg.~ 9 52 2\n   Foot.~ 9 8 0\n Head 0 160 0\n"
                  " UpperArm.L 18 148 0\n  LowerArm.L 58 148 0\n   Hand.L 98 148 0\n"
                  " UpperArm.R -18 148 0\n  LowerArm.R -43 148 0\n   Hand.R -68 148 0\n",
                  "L", "R");
    assert_contains(fixture_run_failing(&at, "tpose"), "it lacks Spine;");
    assert_contains(fixture_run_failing(&at, "rotate @RightElbow x 9"), "it calls that RightLowerArm");
    fixture_close(&at);
}

TEST(shape_alone_finds_limbs_among_twists_wings_and_braids)
{
    check_map(NAMELESS, "1", "2",
              "Hips a Spine b Chest c Neck d Head e LeftUpperArm f1 LeftLowerArm i1 LeftHand k1 "
              "RightUpperLeg p2 RightLowerLeg q2 RightFoot s2 RightToes u2 ");
}

TEST(toes_outweigh_sides_that_are_named_as_an_onlooker_sees_them)
{
    check_map(MIXAMO, "Right", "Left", "LeftHand mixamorig1:RightHand ");
}

/* Joints for the limbs under test go below it. */
static const char TRUNK[] = "Hips 0 100 0\n Thigh.~ 9 95 0\n  Shin.~ 9 52 2\n   Foot.~ 9 8 0\n%s"
                            " Spine 0 140 0\n  Neck 0 155 0\n   Head 0 163 1\n%s";

static void check_limbs(const char *below_feet, const char *arms, const char *pairs)
{
    pt_buffer lines = {0};
    pt_buffer_printf(&lines, TRUNK, below_feet, arms);
    check_map(pt_buffer_text(&lines), "L", "R", pairs);
    pt_buffer_release(&lines);
}

TEST(the_upper_arm_is_found_among_shoulders_and_helpers)
{
    check_limbs("", "  Shoulder.~ 5 148 0\n   Arm.~ 30 148 0\n    ForeArm.~ 42 148 0\n     Hand.~ 72 148 0\n",
                "LeftShoulder Shoulder.L LeftUpperArm Arm.L ");
    check_limbs("",
                "  clavicle.~ 4 148 0\n   shoulder.~ 18 148 0\n    bicep.~ 31 148 0\n     elbow.~ 44 148 0\n"
                "      wrist.~ 70 148 0\n",
                "LeftUpperArm shoulder.L LeftLowerArm elbow.L ");
    check_limbs(
        "",
        "  shoulder.~ 4 148 0\n   a.~ 8 148 0\n    b.~ 11 150 0\n     c.~ 14 152 0\n      arm.~ 18 148 0\n"
        "       elbow.~ 44 148 0\n        wrist.~ 70 148 0\n",
        "LeftUpperArm arm.L LeftHand wrist.L ");
    check_limbs("", "  a~ 0.5 146 0\n   b~ 28 150 0\n    c~ 52 148 -2\n     d~ 68 148 0\n",
                "LeftUpperArm bL LeftHand dL ");
}

TEST(an_end_marker_that_points_back_does_not_turn_the_body_round)
{
    check_limbs("    Foot.~_end 9 8 -20\n",
                "  UpperArm.~ 18 148 0\n   LowerArm.~ 44 148 0\n    Hand.~ 70 148 0\n", "LeftFoot Foot.L ");
}

TEST(names_map_a_body_that_rests_with_its_shoulders_turned)
{
    check_limbs("",
                "  UpperArm.L 1 148 -18\n   LowerArm.L 2 148 -44\n    Hand.L 3 148 -70\n"
                "  UpperArm.R -1 148 18\n   LowerArm.R -2 148 44\n    Hand.R -3 148 70\n",
                "LeftHand Hand.L LeftFoot Foot.L ");
}

TEST(a_hock_that_is_called_an_ankle_is_no_foot)
{
    check_map(
        "hips 0 147 0\n ~_leg 28 146 0\n  ~_knee 30 103 18\n   ~_ankle1 28 80 -10\n    ~_ankle 30 24 0\n"
        "     ~_toes 30 10 26\n spine 0 160 0\n  head 0 230 0\n"
        "  ~_arm 56 220 0\n   ~_elbow 76 168 -20\n    ~_wrist 88 100 13\n",
        "lf", "rt", "LeftFoot lf_ankle RightLowerLeg rt_knee ");
}

TEST(a_motion_file_that_rests_in_a_crouch_is_a_humanoid)
{
    check_map(
        "Hips 0 50 -20\n ~UpLeg 9 48 -20\n  ~Leg 12 50 20\n   ~Foot 12 10 0\n Spine 0 58 0\n  Head 0 75 45\n"
        "  ~Shoulder 5 68 30\n   ~Arm 18 68 30\n    ~ForeArm 22 42 28\n     ~Hand 22 20 40\n",
        "Left", "Right", "LeftHand LeftHand RightLowerLeg RightLeg ");
}

TEST(hair_makes_no_arms_and_more_legs_make_a_beast)
{
    static const char *const LIMBS[][2] = {
        {"", "  Hair1.~ 18 148 0\n   Hair2.~ 44 148 0\n    Hair3.~ 70 148 0\n"},
        {" HindThigh.~ 9 95 -30\n  HindShin.~ 9 52 -28\n   HindFoot.~ 9 8 -30\n",
         "  a.~ 18 148 0\n   b.~ 44 148 0\n    c.~ 70 148 0\n"},
    };
    for (int i = 0; i < PT_COUNT_OF(LIMBS); i++) {
        pt_buffer lines = {0};
        pt_buffer_printf(&lines, TRUNK, LIMBS[i][0], LIMBS[i][1]);
        fixture at;
        body_open(&at, pt_buffer_text(&lines), "L", "R");
        assert_false(pt_armature_is_humanoid(pt_editor_object(&at.editor)->armature));
        fixture_close(&at);
        pt_buffer_release(&lines);
    }
}

TEST(a_beast_is_no_humanoid_and_is_told_so)
{
    fixture at;
    skeleton_open(&at, HORSE, "L", "R");
    fixture_run(&at, "print humanoid");
    assert_string_equal(pt_buffer_text(&at.printed), "{}\n");
    static const char *const LINES[] = {"tpose", "limits human", "hand left fist", "retarget @mannequin"};
    for (int i = 0; i < PT_COUNT_OF(LINES); i++) {
        assert_contains(fixture_run_failing(&at, LINES[i]), "lacks Hips, Spine, Head, LeftUpperArm");
        assert_contains(at.error.message, "humanoid set");
    }
    fixture_close(&at);
}

PROPERTY_TEST(names_rolls_size_facing_and_rest_change_no_map)
{
    fixture real;
    fixture_open(&real);
    const pt_armature *armature = pt_editor_object(&real.editor)->armature;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        fixture at;
        const mannequin_variant worn = variant_open(&at, seed);
        const pt_armature *other = pt_editor_object(&at.editor)->armature;
        const pt_bone_map map = pt_bone_map_of(other);
        for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
            assert_int_equal(map.joints[role], pt_armature_find(armature, pt_role_name(role).text));
        }
        assert_near(pt_quat_angle_between(pt_armature_facing(other), worn.facing), 0, 1e-4);
        fixture_close(&at);
    }
    fixture_close(&real);
}

TEST(a_map_is_corrected_kept_in_a_file_and_follows_a_rename)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "map.json");
    fixture at;
    skeleton_open(&at, UNREAL, "l", "r");
    fixture_run(&at, "humanoid set Chest spine_02\nhumanoid clear Neck\nhumanoid save %s\nhumanoid find",
                file.text);
    assert_vec3_near(fixture_head(&at, "Chest"), 0, fixture_head(&at, "spine_03"));
    fixture_run(&at, "humanoid load %s\nrename spine_02 ribs\nrename head Chest", file.text);
    assert_vec3_near(fixture_head(&at, "@Chest"), 0, fixture_head(&at, "ribs"));
    assert_vec3_near(fixture_head(&at, "Chest"), 0, fixture_head(&at, "Head"));
    assert_contains(fixture_run_failing(&at, "select @Neck"), "no joint is the Neck");
    assert_contains(fixture_run_failing(&at, "select @LeftHnd"), "did you mean \"LeftHand\"");
    char line[sizeof file.text + 20];
    snprintf(line, sizeof line, "humanoid load %s", file.text);
    assert_contains(fixture_run_failing(&at, line), "Head is \"head\", which is no joint");
    fixture_run(&at, "humanoid set LeftFoot ik_foot_l");
    assert_contains(fixture_run_failing(&at, "tpose"), "LeftFoot must hang from LeftLowerLeg");
    fixture_close(&at);
    folder_remove(&work);
}

TEST(a_rig_becomes_a_humanoid_once_its_feet_hang_from_its_legs)
{
    fixture at;
    skeleton_open(&at,
                  "root 0 0 0\n Foot.~ 9 8 0\n Hips 0 100 0\n  UpperLeg.~ 9 95 0\n   LowerLeg.~ 9 52 2\n"
                  "  Spine 0 120 0\n   Head 0 160 0\n   UpperArm.~ 18 148 0\n    LowerArm.~ 45 148 0\n     "
                  "Hand.~ 70 148 0\n",
                  "L", "R");
    assert_contains(fixture_run_failing(&at, "tpose"), "it lacks LeftFoot, RightFoot;");
    fixture_run(&at, "key 0\nrotate UpperLeg.R x -40\nrotate root y 30\nkey 1\ntime 0.37");
    const pt_vec3 foot = fixture_head(&at, "Foot.R");
    fixture_run(&at, "symmetry on\nbone parent offset Foot.L LowerLeg.L actions=keep");
    assert_vec3_near(fixture_head(&at, "@RightFoot"), 0.01, foot);
    fixture_run(&at, "tpose");
    assert_near(fixture_head(&at, "@RightFoot").z, 0, 1e-4);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_habits_of_rigging_tools_are_read),
        cmocka_unit_test(a_prefix_that_means_something_is_left_out),
        cmocka_unit_test(the_hand_is_where_the_arm_ends),
        cmocka_unit_test(named_limbs_are_found_although_a_part_is_odd),
        cmocka_unit_test(shape_alone_finds_limbs_among_twists_wings_and_braids),
        cmocka_unit_test(toes_outweigh_sides_that_are_named_as_an_onlooker_sees_them),
        cmocka_unit_test(the_upper_arm_is_found_among_shoulders_and_helpers),
        cmocka_unit_test(an_end_marker_that_points_back_does_not_turn_the_body_round),
        cmocka_unit_test(names_map_a_body_that_rests_with_its_shoulders_turned),
        cmocka_unit_test(a_hock_that_is_called_an_ankle_is_no_foot),
        cmocka_unit_test(a_motion_file_that_rests_in_a_crouch_is_a_humanoid),
        cmocka_unit_test(hair_makes_no_arms_and_more_legs_make_a_beast),
        cmocka_unit_test(a_beast_is_no_humanoid_and_is_told_so),
        cmocka_unit_test(names_rolls_size_facing_and_rest_change_no_map),
        cmocka_unit_test(a_map_is_corrected_kept_in_a_file_and_follows_a_rename),
        cmocka_unit_test(a_rig_becomes_a_humanoid_once_its_feet_hang_from_its_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
