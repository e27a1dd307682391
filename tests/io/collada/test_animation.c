/* Collada: curves, clips, the rest pose and morphs. */
#include <string.h>

#include "support/collada_fixture.h"

#define ARM JOINT("id='arm.L'", "0 0 0", JOINT("id='hand'", "1 0 0", ""))
#define CURVED(kind, stride, in, out)                                                                 \
    CURVE("k", "hand/move.Y", 2, "0 1", 1, "0 8",                                                     \
          ALL(NAMES("i", kind " " kind), FLOATS("in", 2, stride, in), FLOATS("out", 2, stride, out)), \
          ALL(INPUT("INTERPOLATION", "i"), INPUT("IN_TANGENT", "in"), INPUT("OUT_TANGENT", "out")))

static void assert_hand(collada_fixture *file, const char *action, double time, pt_vec3 place)
{
    fixture_run(&file->at, "action %s\ntime %g", action, time);
    assert_vec3_near(fixture_head(&file->at, "hand"), 1e-3, place);
}

static void assert_played(const char *text, double time, pt_vec3 place)
{
    collada_fixture file;
    collada_open(&file, text);
    assert_hand(&file, "0", time, place);
    collada_close(&file);
}

static int action_count(const collada_fixture *file)
{
    return pt_count(file->at.editor.document->actions);
}

TEST(curves_keep_their_shape)
{
    assert_played(DAE(ANIMATIONS(CURVED("LINEAR", 1, "0 0", "0 0")), ARM), 0.2, (pt_vec3){1, 1.6F, 0});
    assert_played(DAE(ANIMATIONS(CURVED("STEP", 1, "0 0", "0 0")), ARM), 0.99, (pt_vec3){1, 0, 0});
    assert_played(DAE(ANIMATIONS(CURVED("STEP", 1, "0 0", "0 0")), ARM), 1, (pt_vec3){1, 8, 0});

    /* Level ends give 8 (3 t^2 - 2 t^3). */
    assert_played(DAE(ANIMATIONS(CURVED("BEZIER", 1, "0 8", "0 8")), ARM), 0.2, (pt_vec3){1, 0.832F, 0});
    assert_played(DAE(ANIMATIONS(CURVED("HERMITE", 1, "0 0", "0 0")), ARM), 0.2, (pt_vec3){1, 0.832F, 0});

    /* Half way along, the control points (0, 0), (0.6, 0), (1, 8), (1, 8) give (0.725, 4). */
    collada_fixture file;
    collada_open(&file, DAE(ANIMATIONS(CURVED("BEZIER", 2, "0 0 1 8", "0.6 0 1 8")), ARM));
    fixture_run(&file.at, "action 0\ntime 0.725");
    assert_vec3_near(fixture_head(&file.at, "hand"), 0.01, (pt_vec3){1, 4, 0});
    collada_close(&file);
}

TEST(an_angle_may_turn_many_times_between_two_keys)
{
    assert_played(DAE(ANIMATIONS(KEYS("k", "arm.L/turn.ANGLE", "0 720")), ARM), 0.625, (pt_vec3){0, 1, 0});
}

#define MATRIX_HAND ALL("<node id='hand' type='JOINT'><matrix sid='m'>", MOVED(1, 0, 0), "</matrix></node>")

TEST(a_channel_sets_a_whole_transform_or_one_of_its_numbers)
{
    assert_played(DAE(ANIMATIONS(CURVE("k", "hand/move", 2, "0 1", 3, "0 0 0 2 4 6", "", "")), ARM), 0.5,
                  (pt_vec3){1, 2, 3});
    assert_played(DAE(ANIMATIONS(CURVE("k", "hand/m", 2, "0 1", 16, MOVED(0, 0, 0) MOVED(2, 4, 6), "", "")),
                      MATRIX_HAND),
                  0.5, (pt_vec3){1, 2, 3});
    assert_played(DAE(ANIMATIONS(ALL(KEYS("k", "hand/m(3)(1)", "0 4"), KEYS("v", "hand/visibility", "1 0"))),
                      MATRIX_HAND),
                  0.5, (pt_vec3){1, 2, 0});
}

TEST(channels_of_any_length_play_together_under_the_files_name)
{
    collada_fixture file;
    collada_open(&file, DAE(ANIMATIONS(ALL(KEYS("a", "arm.L/move.Y", "0 2"),
                                           CURVE("b", "hand/move.Z", 2, "0 2", 1, "0 6", "", ""))),
                            ARM));
    assert_int_equal(action_count(&file), 1);
    assert_hand(&file, "model", 1, (pt_vec3){1, 2, 3});
    collada_close(&file);
}

#define CLIP(attributes, instances)                                      \
    "<library_animation_clips><animation_clip " attributes ">" instances \
    "</animation_clip></library_animation_clips>"

TEST(clips_have_their_names_their_channels_and_their_part_of_the_clock)
{
    collada_fixture file;
    collada_open(&file,
                 DAE(ALL(ANIMATIONS(ALL(CURVE("a", "hand/move.Y", 2, "0 4", 1, "0 8", "", ""),
                                        KEYS("b", "hand/move.Z", "0 6"))),
                         CLIP("name='Late' start='2' end='3'", "<instance_animation url='#a'/>"),
                         CLIP("id='Both'", "<instance_animation url='#a'/><instance_animation url='#b'/>")),
                     ARM));
    assert_int_equal(action_count(&file), 2);
    assert_hand(&file, "Late", 0, (pt_vec3){1, 4, 0});
    assert_hand(&file, "Late", 5, (pt_vec3){1, 6, 0});
    assert_hand(&file, "Both", 1, (pt_vec3){1, 2, 6});
    collada_close(&file);
}

TEST(channels_that_animate_the_same_thing_are_separate_takes)
{
    collada_fixture file;
    collada_open(&file, DAE(ANIMATIONS(ALL("<animation name='Rig'>", KEYS("a", "hand/move.Y", "0 2"),
                                           KEYS("b", "hand/move.Y", "0 5"), "</animation>")),
                            ARM));
    assert_hand(&file, "Rig", 1, (pt_vec3){1, 2, 0});
    assert_hand(&file, "Rig.001", 1, (pt_vec3){1, 5, 0});
    collada_close(&file);
    collada_open(&file,
                 DAE(ANIMATIONS(ALL("<animation name='Walk'>", KEYS("a", "hand/move.Y", "0 2"),
                                    "</animation><animation name='Run'>", KEYS("b", "hand/move.Y", "0 5"),
                                    KEYS("c", "arm.L/move.Z", "0 3"), "</animation>")),
                     ARM));
    assert_hand(&file, "Walk", 1, (pt_vec3){1, 2, 0});
    assert_hand(&file, "Run", 1, (pt_vec3){1, 5, 3});
    collada_close(&file);
}

TEST(bad_keys_are_refused)
{
    collada_refuse(DAE(ANIMATIONS(CURVE("k", "hand/move.Y", 2, "1 0", 1, "0 1", "", "")), ARM), "times fall");
    collada_refuse(DAE(ANIMATIONS(CURVE("k", "hand/move.Y", 2, "0 1e9", 1, "0 1", "", "")), ARM),
                   "past the limit");
    collada_refuse(DAE(ANIMATIONS(CURVE("k", "hand/turn.ANGLE", 2, "0 9e5", 1, "0 1e9", "", "")), ARM),
                   "past the limit");
}

#define TRIANGLE_MESH TRIANGLE("g", "0 0 0 1 0 0 0 1 0")

/* Bound along X at a height of 1, and saved higher, pointing up. */
#define BOUND_ARM                                                                                            \
    ALL(TRIANGLE_MESH, SKIN("s", "g", 3, "hips arm hand", MOVED(0, -1, 0) MOVED(-1, -1, 0) MOVED(-2, -1, 0), \
                            "1 1 1", "0 0 1 0 2 0"))
#define SAVED_ARM(degrees)                                                         \
    ALL(JOINT("id='hips'", "0 3 0",                                                \
              "<node id='arm'><translate>1 0 0</translate><rotate>0 0 1 " #degrees \
              "</rotate>" JOINT("id='hand'", "1 0 0", "") "</node>"),              \
        NODE(INSTANCE_CONTROLLER("s", "")))
#define SLIDE ANIMATIONS(KEYS("k", "hips/move.Z", "0 4"))

static void assert_rest(const char *text, pt_vec3 place)
{
    collada_fixture file;
    collada_open(&file, text);
    assert_vec3_near(fixture_head(&file.at, "hand"), 1e-5, place);
    collada_close(&file);
}

TEST(an_animated_file_rests_as_it_was_bound_and_plays_as_it_was_saved)
{
    assert_rest(DAE(BOUND_ARM SLIDE, SAVED_ARM(90)), (pt_vec3){2, 1, 0});
    assert_played(DAE(BOUND_ARM SLIDE, SAVED_ARM(90)), 1, (pt_vec3){1, 4, 4});
}

TEST(a_pose_with_no_keys_or_a_character_that_was_only_moved_stays)
{
    assert_rest(DAE(BOUND_ARM, SAVED_ARM(90)), (pt_vec3){1, 4, 0});
    assert_rest(DAE(BOUND_ARM SLIDE, SAVED_ARM(0)), (pt_vec3){2, 3, 0});
}

TEST(a_skin_that_was_bound_in_its_armatures_space_rests_there)
{
    assert_rest(DAE(BOUND_ARM SLIDE, "<node><rotate>1 0 0 90</rotate>" SAVED_ARM(90) "</node>"),
                (pt_vec3){2, 0, 1});
}

TEST(animated_nodes_are_joints_if_there_is_no_skin)
{
    collada_fixture file;
    collada_open(&file,
                 DAE(TRIANGLE_MESH SLIDE,
                     ALL("<node id='hips'><translate sid='move'>0 1 0</translate>", INSTANCE_GEOMETRY("g"),
                         "<node id='hand'><translate>1 0 0</translate></node></node>")));
    assert_hand(&file, "0", 1, (pt_vec3){1, 1, 4});
    collada_close(&file);
    collada_open(&file, DAE(ANIMATIONS(KEYS("k", "target/move.Z", "0 4")),
                            ALL(ARM, "<node id='target'><translate sid='move'>0 1 0</translate></node>")));
    assert_int_equal(pt_armature_joint_count(collada_object(&file)->armature), 2);
    collada_close(&file);
}

TEST(a_mixamo_clip_lands_on_joints_that_have_their_colons)
{
    static const char CLIP_FILE[] =
        DAE(ANIMATIONS(KEYS("k", "mixamorig_Arm/turn.ANGLE", "0 90")),
            JOINT("id='mixamorig_Arm' name='mixamorig_Arm'", "0 0 0", JOINT("id='hand'", "1 0 0", "")));
    collada_fixture file;
    collada_open(&file, DAE(TRIANGLE_MESH, JOINT("name='mixamorig:Arm'", "0 0 0",
                                                 JOINT("id='hand'", "1 0 0", NODE(INSTANCE_GEOMETRY("g"))))));
    folder_write(&file.folder, "Wave.dae", CLIP_FILE, strlen(CLIP_FILE));
    fixture_run(&file.at, "import %s/Wave.dae", file.folder.text);
    assert_hand(&file, "Wave", 1, (pt_vec3){0, 1, 0});
    collada_close(&file);
}

/* The second target, at half weight when saved, lifts the second vertex. */
#define MORPH(method, lifted)                                                                      \
    TRIANGLE_MESH MESH("frown", 3, "0 0 0 1 0 0 0 1 0", "")                                        \
        MESH("smile", 3, lifted,                                                                   \
             "") "<library_controllers><controller id='m'><morph source='#g' method='" method      \
                 "'>" NAMES("targets", "frown smile")                                              \
                     FLOATS("weights", 2, 1, "0 0.5") "<targets>" INPUT("MORPH_TARGET", "targets") \
                         INPUT("MORPH_WEIGHT",                                                     \
                               "weights") "</targets></morph></controller></"                      \
                                          "library_controllers>" ANIMATIONS(KEYS("k", "weights(1)", "0 1"))
#define LIFTED "0 0 0 1 0 4 0 1 0"
#define SKIN_ON(base) SKIN("s", base, 1, "bone", MOVED(0, 0, 0), "1 1 1", "0 0 0 0 0 0")
#define SKINNED JOINT("id='bone'", "0 0 0", "") NODE(INSTANCE_CONTROLLER("s", ""))

TEST(morphs_have_names_saved_weights_and_keys_however_they_are_linked)
{
    static const char *const FILES[] = {
        DAE(MORPH("NORMALIZED", LIFTED), NODE(INSTANCE_CONTROLLER("m", ""))),
        DAE(MORPH("RELATIVE", "0 0 0 0 0 4 0 0 0"), NODE(INSTANCE_CONTROLLER("m", ""))),
        DAE(MORPH("NORMALIZED", LIFTED), NODE(INSTANCE_GEOMETRY("g"))),
        DAE(MORPH("NORMALIZED", LIFTED) SKIN_ON("m"), SKINNED),
        DAE(MORPH("NORMALIZED", LIFTED) SKIN_ON("g"), SKINNED),
    };
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        collada_fixture file;
        collada_open(&file, FILES[i]);
        assert_string_equal(pt_mesh_morph_name(collada_object(&file)->bindings->mesh, 1), "smile");
        assert_true(collada_has_vertex(&file, (pt_vec3){1, 0, 2}));
        fixture_run(&file.at, "action 0\ntime 0.75");
        assert_true(collada_has_vertex(&file, (pt_vec3){1, 0, 3}));
        collada_close(&file);
    }
}

#define MATRIX_ARM                                                                   \
    ALL("<node id='arm' type='JOINT'><matrix sid='m'>", MOVED(0, 0, 0), "</matrix>", \
        JOINT("id='hand'", "1 0 0", ""), "</node>")
#define QUARTER_TURN "0 -1 0 0 1 0 0 0 0 0 1 0 0 0 0 1 "
#define FIRST_THIRD CLIP("start='0' end='1'", "")

/* A third of a quarter turn is 30 degrees, and the bone keeps its length. */
TEST(matrix_keys_turn_a_bone_without_shrinking_it)
{
    const pt_vec3 turned = {0.86603F, 0.5F, 0};
    assert_played(DAE(ALL(ANIMATIONS(CURVE("k", "arm/m", 2, "0 3", 16, MOVED(0, 0, 0) QUARTER_TURN, "", "")),
                          FIRST_THIRD),
                      MATRIX_ARM),
                  1, turned);
    assert_played(DAE(ALL(ANIMATIONS(CURVE("k", "arm/m", 3, "0 3 3", 16,
                                           MOVED(0, 0, 0) QUARTER_TURN MOVED(0, 0, 0), "", "")),
                          FIRST_THIRD),
                      MATRIX_ARM),
                  1, turned);
}

TEST(a_matrix_that_is_keyed_number_by_number_turns_likewise)
{
    assert_played(DAE(ANIMATIONS(ALL(KEYS("a", "arm/m(0)(0)", "1 0"), KEYS("b", "arm/m(0)(1)", "0 1"),
                                     KEYS("c", "arm/m(1)(0)", "0 -1"), KEYS("d", "arm/m(1)(1)", "1 0"),
                                     CURVE("e", "arm/m(3)(2)", 3, "0 0.5 1", 1, "0 2 0", "", ""))),
                      MATRIX_ARM),
                  0.5, (pt_vec3){0.70711F, 0.70711F, 2});
}

#define RISE(times) ANIMATIONS(CURVE("k", "hand/move.Y", 2, times, 1, "0 8", "", ""))

TEST(keys_before_time_zero_play_unless_a_clip_starts_later)
{
    assert_played(DAE(RISE("-2 -1"), ARM), 0.25, (pt_vec3){1, 2, 0});
    assert_played(DAE(RISE("1 2"), ARM), 1.25, (pt_vec3){1, 2, 0});
    assert_played(DAE(ALL(RISE("-1 1"), CLIP("id='c'", "")), ARM), 0.5, (pt_vec3){1, 2, 0});
    assert_played(DAE(ALL(RISE("-1 1"), CLIP("start='0'", "")), ARM), 0.5, (pt_vec3){1, 6, 0});
}

/* The hand was bound at Z = 2 in a Y-up file, and the hips are saved nearly a quarter turn from there. */
TEST(a_skin_that_was_bound_lying_down_rests_standing)
{
    assert_rest(
        DAE(ALL(TRIANGLE_MESH,
                SKIN("s", "g", 2, "hips hand", MOVED(0, 0, 0) MOVED(0, 0, -2), "1 1 1", "0 0 1 0 1 0"),
                SLIDE),
            ALL("<node id='hips'><translate sid='move'>0 0 0</translate><rotate>1 0 0 -80</rotate>",
                "<node id='hand'><translate>0 0 2</translate><rotate>1 0 0 20</rotate></node></node>",
                NODE(INSTANCE_CONTROLLER("s", "")))),
        (pt_vec3){0, 2, 0});
}

TEST(visibility_keys_hide_the_meshes_at_and_below_a_node)
{
    collada_fixture file;
    collada_open(&file, DAE(ALL(TRIANGLE("t", "0 0 0 1 0 0 0 1 0"),
                                ANIMATIONS(KEYS("k", "group/visibility", "1 0")
                                               KEYS("m", "steady/visibility", "1 1"))),
                            ALL("<node id='group'><node id='lamp'>", INSTANCE_GEOMETRY("t"), "</node></node>",
                                "<node id='steady'>", INSTANCE_GEOMETRY("t"), "</node>")));
    fixture_run(&file.at, "action 0");
    assert_int_equal(pt_count(file.at.editor.document->actions->curves), 1);
    assert_near(fixture_value_at(&file.at, pt_bone_path("lamp", PT_HIDDEN), 0.9F), 0, 0);
    assert_near(fixture_value_at(&file.at, pt_bone_path("lamp", PT_HIDDEN), 1), 1, 0);
    collada_close(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_keep_their_shape),
        cmocka_unit_test(an_angle_may_turn_many_times_between_two_keys),
        cmocka_unit_test(a_channel_sets_a_whole_transform_or_one_of_its_numbers),
        cmocka_unit_test(channels_of_any_length_play_together_under_the_files_name),
        cmocka_unit_test(clips_have_their_names_their_channels_and_their_part_of_the_clock),
        cmocka_unit_test(channels_that_animate_the_same_thing_are_separate_takes),
        cmocka_unit_test(bad_keys_are_refused),
        cmocka_unit_test(an_animated_file_rests_as_it_was_bound_and_plays_as_it_was_saved),
        cmocka_unit_test(a_pose_with_no_keys_or_a_character_that_was_only_moved_stays),
        cmocka_unit_test(a_skin_that_was_bound_in_its_armatures_space_rests_there),
        cmocka_unit_test(animated_nodes_are_joints_if_there_is_no_skin),
        cmocka_unit_test(a_mixamo_clip_lands_on_joints_that_have_their_colons),
        cmocka_unit_test(morphs_have_names_saved_weights_and_keys_however_they_are_linked),
        cmocka_unit_test(matrix_keys_turn_a_bone_without_shrinking_it),
        cmocka_unit_test(a_matrix_that_is_keyed_number_by_number_turns_likewise),
        cmocka_unit_test(keys_before_time_zero_play_unless_a_clip_starts_later),
        cmocka_unit_test(a_skin_that_was_bound_lying_down_rests_standing),
        cmocka_unit_test(visibility_keys_hide_the_meshes_at_and_below_a_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
